//! `hanoi distance --batch`.

use super::{Args, with_answer};
use crate::input;
use crate::outcome::{Outcome, Verdict};
use crate::output::{counted, results, table};
use hanoi::distance::Answer;
use hanoi::distance::batch::{self, Batch, Row};
use hanoi::shell::spreadsheet_cell;
use hanoi::{Error, Solver};
use serde_json::{Value, json};
use std::collections::{HashMap, HashSet};
use std::io::{self, Write};
use std::path::Path;

/// The rows of a batch that are answered together, and then printed.
const ROWS_AT_ONCE: usize = 1 << 14;

/// The keys of a batch's own results, which no column of the user's may take.
const KEYS: [&str; 11] = [
    "line",
    "pegs",
    "from",
    "to",
    "moves",
    "basis",
    "best_moves",
    "paths",
    "error",
    "at_least",
    "at_most",
];

impl Args {
    pub(super) fn run_batch(&self, path: &Path) -> Outcome {
        let text = input::text(path)?;
        let others = OtherColumns::new(batch::other_columns(&text)?);
        let mut unread = batch::rows(&text, self.puzzle.notation, self.puzzle.pegs)?.peekable();
        if unread.peek().is_none() {
            return Err(Error::Input(format!("{} has no rows", path.display())).into());
        }
        let mut tally = Tally::default();
        self.work.run(|job| {
            let mut batch = Batch::new(&Solver::new(job), self.wanted());
            while unread.peek().is_some() {
                let rows: Vec<Row> = unread.by_ref().take(ROWS_AT_ONCE).collect();
                let answers = batch.answer(&rows)?;
                let part = Part { is_first: tally.rows == 0, is_last: unread.peek().is_none() };
                if let Err(cause) =
                    results(|out| self.write_rows(out, &rows, &answers, &others, part))
                {
                    return Ok(Err(cause));
                }
                rows.iter().zip(answers).for_each(|(row, answer)| tally.add(row, answer));
                job.check()?;
            }
            Ok(Ok(()))
        })??;
        tally.outcome()
    }

    fn write_rows(
        &self,
        out: &mut dyn Write,
        rows: &[Row],
        answers: &[Answer],
        others: &OtherColumns,
        Part { is_first, is_last }: Part,
    ) -> io::Result<()> {
        let objects = rows.iter().zip(answers).map(|(Row { line, puzzle, others: cells }, answer)| {
            let head = match puzzle {
                Ok((start, goal)) => json!({ "line": line, "pegs": goal.pegs(), "from": start.to_string(), "to": goal.to_string() }),
                Err(_) => json!({ "line": line }),
            };
            let mut object = with_answer(head, answer);
            for (name, cell) in cells {
                object[&others.headings[others.places[name.as_str()]]] = cell.clone();
            }
            object
        });
        if self.json {
            return { objects }.try_for_each(|object| writeln!(out, "{object}"));
        }
        let mut headings = vec!["line", "pegs", "from", "to", "moves", "basis"];
        headings.extend(self.paths.then_some("paths"));
        let may_fail = !(is_first && is_last) || answers.iter().any(Result::is_err);
        headings.extend((self.csv || may_fail).then_some("error"));
        headings.extend(others.headings.iter().map(String::as_str));
        if !self.csv {
            let shown: Vec<_> =
                headings.iter().map(|&heading| on_one_line(&heading.into())).collect();
            let lines =
                objects.map(|it| headings.iter().map(|&key| on_one_line(&it[key])).collect());
            let shown: Vec<&str> = shown.iter().map(String::as_str).collect();
            let mut text = Vec::new();
            table(&mut text, &shown, &lines.collect::<Vec<_>>())?;
            let mut lines =
                text.split_inclusive(|&byte| byte == b'\n').skip(usize::from(!is_first));
            return lines.try_for_each(|line| out.write_all(line));
        }
        let lines = objects.map(|object| {
            headings.iter().map(|&key| spreadsheet_cell(&object[key])).collect::<Vec<_>>()
        });
        let mut sheet = csv::Writer::from_writer(Vec::new());
        let top =
            is_first.then(|| headings.iter().map(|&it| spreadsheet_cell(&it.into())).collect());
        top.into_iter().chain(lines).try_for_each(|line| sheet.write_record(line))?;
        out.write_all(&sheet.into_inner().map_err(|cause| cause.into_error())?)
    }
}

/// Where some rows stand in their batch.
struct Part {
    is_first: bool,
    is_last: bool,
}

/// How the rows have fared.
#[derive(Default)]
struct Tally {
    rows: usize,
    failures: usize,
    /// The line and the fault of the first bad row, or else of the first that met a limit.
    worst: Option<(usize, Error)>,
}

impl Tally {
    fn add(&mut self, row: &Row, answer: Answer) {
        self.rows += 1;
        let Err(unanswered) = answer else { return };
        self.failures += 1;
        let is_bad = |error: &Error| matches!(error, Error::Input(_));
        if self.worst.as_ref().is_none_or(|worst| is_bad(&unanswered.error) && !is_bad(&worst.1)) {
            self.worst = Some((row.line, unanswered.error));
        }
    }

    fn outcome(self) -> Outcome {
        let Some((line, error)) = self.worst else { return Ok(Verdict::Done) };
        let (failures, rows) = (self.failures, counted(self.rows, "row"));
        let summary = format!("no answer for {failures} of {rows}; line {line}: {error}");
        Err(match error {
            Error::Input(_) => Error::Input(summary).into(),
            _ => Error::Limit(summary).into(),
        })
    }
}

/// The user's own columns of a batch.
struct OtherColumns {
    /// What they are called in the output.
    headings: Vec<String>,
    /// The place among those of each name in the file.
    places: HashMap<String, usize>,
}

impl OtherColumns {
    fn new(names: Vec<String>) -> Self {
        let mut taken = HashSet::from(KEYS.map(String::from));
        let heading = |name: &String| {
            let mut heading = name.clone();
            while !taken.insert(heading.clone()) {
                heading.insert_str(0, "input_");
            }
            heading
        };
        Self {
            headings: names.iter().map(heading).collect(),
            places: names.into_iter().zip(0..).collect(),
        }
    }
}

/// A value for a table on a terminal, where a control character would do harm.
fn on_one_line(value: &Value) -> String {
    let text = match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    };
    text.replace(char::is_control, " ")
}
