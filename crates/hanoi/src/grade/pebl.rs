//! The Tower of Hanoi logs of PEBL, the psychology test battery, summed up a trial at a time.
//!
//! A log has a row for each position: step 0 is the start, and a disc that is put back repeats the
//! row before it.

use super::Grader;
use super::ruler::Ruler;
use crate::notation::Stacks;
use crate::puzzle::Object;
use crate::sheet::{Sheet, spreadsheet_cell};
use crate::{Error, Notation, Position, Result, UBig};
use indexmap::IndexMap;
use serde_json::{Value, json};
use std::collections::HashMap;
use std::io::{self, Write};

/// The largest step or time, under which a float holds every whole number.
const MAX_NUMBER: f64 = 1e15;

const COLUMNS: [&str; 6] = ["sub", "trial", "current", "end", "step", "trialtime"];

/// The measures of one trial.
#[derive(Clone, Debug, PartialEq)]
pub struct Trial {
    /// The participant, as the log names them.
    pub subject: String,
    /// The trial, as the log names it.
    pub trial: String,
    /// The position at step 0.
    pub start: Position,
    /// The goal.
    pub goal: Position,
    /// The last position.
    pub end: Position,
    /// The changes of position.
    pub moves: u64,
    /// The changes of position that no legal move makes. PEBL logs none, so they show damage.
    pub illegal_moves: u64,
    /// The discs that were picked up and put back.
    pub put_backs: u64,
    /// The fewest moves from the start to the goal, unless that is past a limit.
    pub minimum: Option<UBig>,
    /// The milliseconds from the start of the trial to its first move.
    pub first_move_time: Option<f64>,
    /// The milliseconds from the start of the trial to its last row.
    pub total_time: f64,
}

impl Trial {
    /// Whether legal moves end at the goal.
    pub fn solved(&self) -> bool {
        self.end == self.goal && self.illegal_moves == 0
    }

    /// The moves beyond the minimum, if the trial is solved.
    pub fn excess(&self) -> Option<u64> {
        self.moves.checked_sub(self.minimum.as_ref().filter(|_| self.solved())?.try_into().ok()?)
    }

    /// The measures under the names of the CSV columns.
    pub fn to_json(&self) -> Value {
        let time = |ms: f64| if ms.fract() == 0.0 { json!(ms as i64) } else { json!(ms) };
        json!({
            "sub": self.subject,
            "trial": self.trial,
            "pegs": self.start.pegs(),
            "discs": self.start.discs(),
            "from": self.start.to_string(),
            "to": self.goal.to_string(),
            "solved": self.solved(),
            "moves": self.moves.to_string(),
            "minimum": self.minimum.as_ref().map(UBig::to_string),
            "excess": self.excess().map(|excess| excess.to_string()),
            "first_move_ms": self.first_move_time.map(time),
            "total_ms": time(self.total_time),
            "put_backs": self.put_backs,
            "illegal_moves": self.illegal_moves.to_string(),
        })
    }

    fn visit(&mut self, position: Position, time: f64) {
        self.total_time = time;
        if position == self.end {
            self.put_backs += 1;
            return;
        }
        let is_legal =
            self.end.legal_moves().into_iter().any(|step| self.end.after(step) == position);
        self.illegal_moves += u64::from(!is_legal);
        self.first_move_time.get_or_insert(time);
        (self.end, self.moves) = (position, self.moves + 1);
    }
}

/// Writes a header and a row a trial. A name that a spreadsheet would run gets a leading quote.
pub fn write_csv(trials: &[Trial], out: &mut dyn Write) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let cell = |value: &Value| match value {
        Value::Bool(truth) => u8::from(*truth).to_string(),
        other => spreadsheet_cell(other),
    };
    for (i, trial) in trials.iter().enumerate() {
        let Value::Object(measures) = trial.to_json() else { continue };
        if i == 0 {
            writer.write_record(measures.keys())?;
        }
        writer.write_record(measures.values().map(cell))?;
    }
    out.write_all(&writer.into_inner().map_err(|error| error.into_error())?)
}

impl Grader {
    /// The trials of a log, in the order in which they begin. The pegs default to those it shows.
    pub fn grade_pebl(&self, log: &str, pegs: Option<usize>) -> Result<Vec<Trial>> {
        let rows = rows(log)?;
        let pegs = pegs.map_or_else(|| pegs_shown(&rows), Ok)?;
        let (mut trials, mut open) = (Vec::<Trial>::new(), HashMap::new());
        if let Some([_, copy]) = rows.windows(2).find(|pair| pair[0].cells == pair[1].cells) {
            return Err(copy.fault(4, "the row repeats the one before it"));
        }
        for row in &rows {
            let position =
                |column| row.stacks(column)?.position(pegs).map_err(|e| row.fault(column, e));
            let (current, goal, step, time) =
                (position(2)?, position(3)?, row.number(4)?, row.number(5)?);
            current.check_same_puzzle(&goal).map_err(|cause| row.fault(2, cause))?;
            let (subject, trial) = (&row.cells[0], &row.cells[1]);
            if step == 0.0 {
                open.insert((subject, trial), (trials.len(), step));
                let minimum = Ruler::new(self, &current, &goal, super::SEARCH_TIME).minimum()?;
                trials.push(Trial {
                    subject: subject.clone(),
                    trial: trial.clone(),
                    start: current.clone(),
                    goal,
                    end: current,
                    moves: 0,
                    illegal_moves: 0,
                    put_backs: 0,
                    minimum: minimum
                        .filter(|found| found.1 != crate::Basis::Conjecture)
                        .map(|found| found.0),
                    first_move_time: None,
                    total_time: time,
                });
                continue;
            }
            match open.get_mut(&(subject, trial)) {
                None => {
                    let cause =
                        format!("no step 0 comes before it for sub {subject:?}, trial {trial:?}");
                    return Err(row.fault(4, cause));
                }
                Some((_, last)) if step < *last => {
                    return Err(row.fault(4, "the steps are out of order"));
                }
                Some((_, last)) if step != *last + 1.0 => {
                    let cause = format!("step {} should follow step {last}", *last + 1.0);
                    return Err(row.fault(4, cause));
                }
                Some((at, _)) if trials[*at].goal != goal => {
                    return Err(row.fault(3, "the goal changes within the trial"));
                }
                Some((at, last)) => {
                    *last = step;
                    trials[*at].visit(current, time);
                }
            }
        }
        Ok(trials)
    }
}

/// A log does not state its pegs, and one more peg changes every minimum. So a peg that only some
/// participants use, as after a typing error or in a second condition, is not taken to be everyone's.
fn pegs_shown(rows: &[Row]) -> Result<usize> {
    let mut by_subject = IndexMap::<&str, (usize, &Row)>::new();
    for row in rows {
        let shown = row.stacks(2)?.pegs_shown().max(row.stacks(3)?.pegs_shown());
        let most = by_subject.entry(&row.cells[0]).or_insert((shown, row));
        if shown > most.0 {
            *most = (shown, row);
        }
    }
    let by_pegs = || by_subject.values().copied();
    match (by_pegs().min_by_key(|it| it.0), by_pegs().max_by_key(|it| it.0)) {
        (Some((fewest, other)), Some((most, row))) if fewest < most => Err(Error::Input(format!(
            "line {} shows {most} pegs, but sub {:.40?} shows only {fewest}; say how many there \
             were with --pegs, and keep each number of pegs in a log of its own",
            row.line, other.cells[0]
        ))),
        (_, most) => Ok(most.map_or(3, |most| most.0)),
    }
}

/// The cells of one row, in the order of [`COLUMNS`].
struct Row {
    line: usize,
    cells: [String; COLUMNS.len()],
}

impl Row {
    fn fault(&self, column: usize, cause: impl std::fmt::Display) -> Error {
        let (name, cell) = (COLUMNS[column], &self.cells[column]);
        Error::Input(format!("line {}: {name} is {cell:.40?}: {cause}", self.line))
    }

    fn stacks(&self, column: usize) -> Result<Stacks> {
        match self.cells[column].as_str() {
            "" => Err(self.fault(column, "a position is missing")),
            word => Stacks::parse(word.strip_suffix(".0").unwrap_or(word), Notation::Standard)
                .map_err(|cause| self.fault(column, cause)),
        }
    }

    fn number(&self, column: usize) -> Result<f64> {
        let cell = &self.cells[column];
        // 1.500 is 1500 in much of the world.
        let is_ambiguous =
            cell.split_once('.').is_some_and(|(a, b)| a.len() <= 3 && b.len() == 3 && a != "0");
        let number = cell.parse().ok().filter(|n| (0.0..MAX_NUMBER).contains(n) && !is_ambiguous);
        number.ok_or_else(|| self.fault(column, "write a plain number, such as 1500"))
    }
}

fn rows(log: &str) -> Result<Vec<Row>> {
    let row = |(line, cells): (usize, Result<Object>)| match cells {
        Ok(cells) => {
            let cell = |name| cells.get(name).and_then(Value::as_str).unwrap_or_default().into();
            Ok(Row { line, cells: COLUMNS.map(cell) })
        }
        Err(cause) => Err(Error::Input(format!("line {line}: {cause}"))),
    };
    let rows: Vec<Row> =
        Sheet::with_columns(log, &COLUMNS, &[])?.map(row).collect::<Result<_>>()?;
    if rows.is_empty() { Err(Error::Input("the log has no trials".into())) } else { Ok(rows) }
}
