//! Many distance questions at once: reading them from CSV or JSON lines, and answering on threads.

use super::{Answer, Solver, Unanswered};
use crate::puzzle::{Object, field};
use crate::sheet::{Sheet, is_filler};
use crate::{Error, Notation, Position, Result, Statement};
use rayon::prelude::*;
use serde_json::Value;

/// The columns that state the puzzle.
const COLUMNS: [&str; 3] = ["from", "to", "pegs"];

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
pub fn read(text: &str, notation: Notation, default_pegs: Option<usize>) -> Result<Vec<Row>> {
    let usual = Statement { pegs: default_pegs, notation, ..Statement::default() };
    let is_other = |name: &str| !COLUMNS.iter().any(|column| column.eq_ignore_ascii_case(name));
    let row = |(line, object): (usize, Result<Object>)| match object {
        Ok(object) => Row {
            line,
            puzzle: match (field(&object, "from"), field(&object, "to")) {
                (Some(_), None) => Err(Error::Input("it has no \"to\"".into())),
                _ => usual.positions_in(&object).map(|(ends, _)| ends),
            },
            others: object.into_iter().filter(|(name, _)| is_other(name)).collect(),
        },
        Err(cause) => Row { line, puzzle: Err(cause), others: Vec::new() },
    };
    if let Ok(objects) = serde_json::from_str::<Vec<Object>>(text) {
        return Ok((1..).zip(objects.into_iter().map(Ok)).map(row).collect());
    }
    if !text.lines().any(|line| line.trim_start().starts_with('{')) {
        return Ok(Sheet::with_columns(text, &COLUMNS[..2], &COLUMNS[2..])?.map(row).collect());
    }
    let object = |(line, text): (usize, &str)| {
        let fault = |cause: serde_json::Error| {
            Error::Input(format!("it is not a JSON object (column {})", cause.column()))
        };
        (line, serde_json::from_str(text).map_err(fault))
    };
    let lines = (1..).zip(text.lines()).filter(|(_, text)| !is_filler(text.as_bytes()));
    Ok(lines.map(object).map(row).collect())
}

impl Solver {
    /// Answers every row, in order. Rows with the same goal share an oracle. If the job is
    /// cancelled, the rows that were not finished say so.
    pub fn answer_all(&self, rows: &[Row], count_paths: bool) -> Result<Vec<Answer>> {
        let mut order: Vec<_> =
            (0..).zip(rows).filter_map(|(at, row)| Some((at, row.puzzle.as_ref().ok()?))).collect();
        order.sort_by_key(|&(_, (_, goal))| goal);
        let answer_group = |group: &[(usize, &(Position, Position))]| {
            let mut oracle = self.oracle(&group[0].1.1).expecting(group.len());
            group
                .iter()
                .map(|&(at, (start, _))| (at, oracle.report(start, count_paths)))
                .collect::<Vec<_>>()
        };
        let groups = order.par_chunk_by(|a, b| a.1.1 == b.1.1);
        let mut answers: Vec<(usize, Answer)> =
            self.job.install(|| Ok(groups.flat_map_iter(answer_group).collect()))?;
        for (at, answer) in &mut answers {
            // The rows that ran beside this one had part of the budget.
            if let (Err(Unanswered { error: Error::Limit(_), .. }), Ok((start, goal)), 2..) =
                (&answer, &rows[*at].puzzle, order.len())
            {
                *answer = self.oracle(goal).report(start, count_paths);
            }
        }
        let unread =
            (0..).zip(rows).filter_map(|(at, row)| Some((at, row.puzzle.as_ref().err()?.clone())));
        answers.extend(unread.map(|(at, error)| (at, Err(error.into()))));
        answers.sort_by_key(|&(at, _)| at);
        Ok(answers.into_iter().map(|(_, answer)| answer).collect())
    }
}
