//! Many distance questions at once: reading them from CSV or JSON lines, and answering on threads.

use super::{Answer, Oracle, Solver, Unanswered, Wanted};
use crate::puzzle::{Object, field};
use crate::sheet::{Sheet, is_filler};
use crate::{Error, Notation, Position, Result, Statement};
use indexmap::IndexSet;
use rayon::prelude::*;
use serde_json::Value;
use serde_json::value::RawValue;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The columns that state the puzzle.
const COLUMNS: [&str; 3] = ["from", "to", "pegs"];

/// The most columns that come through beside the answers.
const MAX_OTHER_COLUMNS: usize = 1000;

/// An oracle is kept for later rows if its goal had this many, and at most so many are kept.
const COMMON: usize = 256;
const MOST_KEPT: usize = 32;

/// One row of a batch file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// Its line in the file, or its place in a JSON array, from 1.
    pub line: usize,
    /// Its start and goal, or what is wrong with it.
    pub puzzle: Result<(Position, Position)>,
    /// Its other cells or keys, such as an id, in the order of the file.
    pub others: Vec<(String, Value)>,
}

/// Reads CSV with the columns `pegs,from,to`, or JSON lines or a JSON array with those keys.
///
/// Without `pegs` there are `default_pegs`, or what the positions show. An empty `to` is the tower
/// on the last peg, but it must be there, so that a goal under another name is never passed over.
pub fn rows(
    text: &str,
    notation: Notation,
    default_pegs: Option<usize>,
) -> Result<impl Iterator<Item = Row>> {
    let usual = Statement { pegs: default_pegs, notation, ..Statement::default() };
    Ok(objects(text)?.map(move |(line, object)| match object {
        Ok(object) => Row {
            line,
            puzzle: match (field(&object, "from"), field(&object, "to")) {
                (Some(_), None) => Err(Error::Input("it has no \"to\"".into())),
                _ => usual.positions_in(&object).map(|(ends, _)| ends),
            },
            others: object.into_iter().filter(|(name, _)| is_other(name)).collect(),
        },
        Err(cause) => Row { line, puzzle: Err(cause), others: Vec::new() },
    }))
}

/// The names of [`Row::others`] in all the rows, in the order in which they first appear.
pub fn other_columns(text: &str) -> Result<Vec<String>> {
    let mut names = IndexSet::<String>::new();
    for object in objects(text)?.filter_map(|(_, object)| object.ok()) {
        names.extend(object.into_iter().map(|(name, _)| name).filter(|name| is_other(name)));
        if names.len() > MAX_OTHER_COLUMNS {
            let cause = format!("the batch is past the limit of {MAX_OTHER_COLUMNS} other columns");
            return Err(Error::Limit(cause));
        }
    }
    Ok(names.into_iter().collect())
}

fn is_other(name: &str) -> bool {
    !COLUMNS.iter().any(|column| column.eq_ignore_ascii_case(name))
}

/// Each row's line and its cells by name, read as they are asked for.
fn objects(text: &str) -> Result<Box<dyn Iterator<Item = (usize, Result<Object>)> + '_>> {
    let object = |(line, text): (usize, &str)| {
        let fault = |cause: serde_json::Error| {
            Error::Input(format!("it is not a JSON object (column {})", cause.column()))
        };
        (line, serde_json::from_str(text).map_err(fault))
    };
    if let Ok(items) = serde_json::from_str::<Vec<&RawValue>>(text) {
        return Ok(Box::new((1..).zip(items.into_iter().map(RawValue::get)).map(object)));
    }
    if !text.lines().any(|line| line.trim_start().starts_with('{')) {
        return Ok(Box::new(Sheet::with_columns(text, &COLUMNS[..2], &COLUMNS[2..])?));
    }
    let lines = (1..).zip(text.lines()).filter(|(_, text)| !is_filler(text.as_bytes()));
    Ok(Box::new(lines.map(object)))
}

/// Answers the rows of a batch, as many at a time as suits the caller.
pub struct Batch {
    solver: Solver,
    wanted: Wanted,
    /// The oracles of the goals that were common among the last rows, and so may come again.
    kept: Mutex<Vec<Oracle>>,
}

type Question<'a> = (usize, &'a (Position, Position));

impl Batch {
    /// A batch that finds this much about each row.
    pub fn new(solver: &Solver, wanted: Wanted) -> Self {
        Self { solver: solver.clone(), wanted, kept: Mutex::default() }
    }

    /// Answers every row, in order. Rows with the same goal share an oracle. If the job is
    /// cancelled, the rows that were not finished say so.
    pub fn answer(&mut self, rows: &[Row]) -> Result<Vec<Answer>> {
        let mut order: Vec<Question<'_>> =
            (0..).zip(rows).filter_map(|(at, row)| Some((at, row.puzzle.as_ref().ok()?))).collect();
        order.sort_by_key(|&(_, (_, goal))| goal);
        self.kept().retain(|kept| order.binary_search_by(|it| it.1.1.cmp(&kept.goal)).is_ok());
        self.kept().truncate(MOST_KEPT);
        let groups = order.par_chunk_by(|a, b| a.1.1 == b.1.1);
        let each = groups.flat_map_iter(|group| self.answer_group(group, rows.len()));
        let mut answers: Vec<(usize, Answer)> = self.solver.job.install(|| Ok(each.collect()))?;
        for (at, answer) in &mut answers {
            // The rows that ran beside this one had part of the budget.
            if let (Err(Unanswered { error: Error::Limit(_), .. }), Ok((start, goal)), 2..) =
                (&answer, &rows[*at].puzzle, order.len())
            {
                self.kept().clear();
                *answer = self.solver.oracle(goal).report(start, self.wanted);
            }
        }
        let unread =
            (0..).zip(rows).filter_map(|(at, row)| Some((at, row.puzzle.as_ref().err()?.clone())));
        answers.extend(unread.map(|(at, error)| (at, Err(error.into()))));
        answers.sort_by_key(|&(at, _)| at);
        Ok(answers.into_iter().map(|(_, answer)| answer).collect())
    }

    fn answer_group(&self, group: &[Question<'_>], rows: usize) -> Vec<(usize, Answer)> {
        let (goal, is_common) = (&group[0].1.1, group.len() >= COMMON.max(rows / MOST_KEPT));
        let kept = is_common.then(|| self.kept().extract_if(.., |kept| kept.goal == *goal).next());
        let mut oracle =
            kept.flatten().unwrap_or_else(|| self.solver.oracle(goal)).expecting(group.len());
        let answers =
            group.iter().map(|&(at, (start, _))| (at, oracle.report(start, self.wanted))).collect();
        if is_common {
            self.kept().push(oracle);
        }
        answers
    }

    fn kept(&self) -> MutexGuard<'_, Vec<Oracle>> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
