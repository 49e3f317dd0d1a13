//! Many answers at once: JSON lines in, grades out in the same order, and a summary by size.
//!
//! Lines are read a few thousand at a time and graded on all threads, so memory does not grow with
//! the file. A bad line is reported in its place and costs no other.

use super::{Grade, Grader, Options, Verdict};
use crate::puzzle::field;
use crate::sheet::is_filler;
use crate::{Error, Result, Statement};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::io::{BufRead, Read};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The most bytes of one line.
const MAX_LINE: u64 = 256 << 20;

const LINES_AT_ONCE: usize = 4096;
const BYTES_AT_ONCE: usize = 8 << 20;

/// The outcome of one line.
#[derive(Clone, Debug)]
pub struct Row {
    /// Its line in the file, or its place in a JSON array, from 1.
    pub line: u64,
    /// Its `id`, if it has one.
    pub id: Option<Value>,
    /// The grade, or what is wrong with the line.
    pub grade: Result<Grade>,
}

impl Row {
    /// The row as `hanoi grade --batch --json` prints it.
    pub fn to_json(&self) -> Value {
        let mut report = self
            .grade
            .as_ref()
            .map_or_else(|cause| json!({ "error": cause.to_string() }), Grade::to_json);
        report["line"] = self.line.into();
        if let Some(id) = &self.id {
            report["id"] = id.clone();
        }
        report
    }
}

/// The grades of the answers for one size of puzzle.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    /// The answers with each of [`Verdict::ALL`].
    pub verdicts: [u64; Verdict::ALL.len()],
    total_score: f64,
    scored: u64,
}

impl Tally {
    /// The number of answers.
    pub fn answers(&self) -> u64 {
        self.verdicts.iter().sum()
    }

    /// The mean of the scores that are known.
    pub fn mean_score(&self) -> Option<f64> {
        (self.scored > 0).then(|| self.total_score / self.scored as f64)
    }

    fn add(&mut self, grade: &Grade) {
        self.verdicts[grade.verdict as usize] += 1;
        if let Some(score) = grade.score() {
            (self.total_score, self.scored) = (self.total_score + score, self.scored + 1);
        }
    }
}

/// What a batch came to.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Summary {
    /// By pegs and discs.
    pub by_size: BTreeMap<(usize, usize), Tally>,
    /// All sizes together.
    pub all: Tally,
    /// The lines that could not be graded.
    pub bad_lines: u64,
}

impl Grader {
    /// Grades JSON lines, or the items of a JSON array. Each holds a puzzle, as `hanoi generate` or
    /// reasoning-gym writes it, and its `answer`.
    pub fn grade_batch<E: From<Error>>(
        &self,
        input: &mut dyn BufRead,
        options: &Options,
        mut report: impl FnMut(Row) -> std::result::Result<(), E>,
    ) -> std::result::Result<Summary, E> {
        let (mut summary, mut lines_read) = (Summary::default(), 0);
        let unreadable = |cause| Error::Input(format!("cannot read the batch: {cause}"));
        let items = array_as_lines(input).map_err(unreadable)?;
        let mut input = Read::chain(&items[..], input);
        loop {
            let lines = read_lines(&mut input, &mut lines_read).map_err(unreadable)?;
            if lines.is_empty() {
                return Ok(summary);
            }
            let rows = self.grade_lines(&lines, options);
            self.job.check()?;
            for row in rows {
                match &row.grade {
                    Ok(grade) => {
                        summary
                            .by_size
                            .entry((grade.end.pegs(), grade.end.discs()))
                            .or_default()
                            .add(grade);
                        summary.all.add(grade);
                    }
                    Err(_) => summary.bad_lines += 1,
                }
                report(row)?;
            }
        }
    }

    /// These are threads of their own: a search that waits on rayon's could be handed a line that
    /// needs the very table that it is filling.
    fn grade_lines(&self, lines: &[(u64, Vec<u8>)], options: &Options) -> Vec<Row> {
        let next = AtomicUsize::new(0);
        let work = || -> Vec<Row> {
            let taken = std::iter::from_fn(|| lines.get(next.fetch_add(1, Relaxed)));
            taken.map(|(number, text)| self.grade_line(*number, text, options)).collect()
        };
        let mut rows = std::thread::scope(|scope| {
            let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, work).ok();
            let helpers: Vec<_> =
                (1..self.job.threads().min(lines.len())).filter_map(spawn).collect();
            let mut rows = work();
            rows.extend(
                helpers
                    .into_iter()
                    .flat_map(|helper| helper.join().expect("grading does not panic")),
            );
            rows
        });
        rows.sort_by_key(|row| row.line);
        rows
    }

    fn grade_line(&self, line: u64, text: &[u8], options: &Options) -> Row {
        let row = match serde_json::from_str(&String::from_utf8_lossy(text)) {
            _ if text.len() as u64 > MAX_LINE => {
                Err(Error::Limit(format!("the line is past the limit of {} MiB", MAX_LINE >> 20)))
            }
            Ok(Value::Object(row)) => Ok(row),
            Ok(_) => Err(Error::Input("the line is not a JSON object".into())),
            Err(cause) => Err(Error::Input(format!(
                "a batch has one JSON object a line, and this one breaks at character {}",
                cause.column()
            ))),
        };
        let id = row.as_ref().ok().and_then(|row| field(row, "id")).cloned();
        let grade = row.and_then(|row| {
            let ((start, goal), first_peg) = Statement::default().positions_in(&row)?;
            match field(&row, "answer") {
                None => Err(Error::Input("the line has no \"answer\"".into())),
                Some(Value::String(answer)) => {
                    let options =
                        Options { first_peg: options.first_peg.or(first_peg), ..options.clone() };
                    self.grade(&start, &goal, answer, &options)
                }
                Some(list) => self.grade(&start, &goal, format!("moves = {list}"), options),
            }
        });
        Row { line, id, grade }
    }
}

/// If the input is one JSON array, its items a line each. Otherwise whatever was read to find out.
fn array_as_lines(input: &mut dyn BufRead) -> std::io::Result<Vec<u8>> {
    let mut text = Vec::new();
    if input.fill_buf()?.trim_ascii_start().starts_with(b"[") {
        input.take(MAX_LINE).read_to_end(&mut text)?;
    }
    let lines = |items: Vec<Value>| items.iter().map(|item| format!("{item}\n")).collect();
    Ok(serde_json::from_slice(&text).map(lines).map_or(text, String::into_bytes))
}

/// The next lines that are not blank, with their numbers.
fn read_lines(
    input: &mut dyn BufRead,
    lines_read: &mut u64,
) -> std::io::Result<Vec<(u64, Vec<u8>)>> {
    let (mut lines, mut bytes) = (Vec::new(), 0);
    while lines.len() < LINES_AT_ONCE && bytes < BYTES_AT_ONCE {
        let mut line = Vec::new();
        if input.take(MAX_LINE + 1).read_until(b'\n', &mut line)? == 0 {
            break;
        }
        if !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
        }
        (*lines_read, bytes) = (*lines_read + 1, bytes + line.len());
        if !is_filler(&line) {
            lines.push((*lines_read, line));
        }
    }
    Ok(lines)
}
