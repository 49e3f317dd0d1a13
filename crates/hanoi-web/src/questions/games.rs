//! Hints and solutions for one puzzle.
//!
//! An oracle keeps what it learns about its goal, up to a table of every position. A class mostly
//! shares the usual towers, and there are only so many of those, so their oracles are kept, each behind its
//! own lock. Any other goal is searched afresh, which takes milliseconds at these sizes. So however
//! many goals a class invents, they hold no memory and push out nobody's table.

use super::limits::{PEGS, play_discs, within};
use super::moves_json;
use crate::locked;
use hanoi::{Notation, notation};
use hanoi::{Oracle, Position, Result, Solver};
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::HashMap;
use std::sync::{Arc, Mutex};

/// A start and a goal as someone wrote them.
#[derive(Deserialize)]
pub(super) struct Puzzle {
    pegs: usize,
    from: String,
    to: Option<String>,
}

impl Puzzle {
    pub(super) fn read(&self) -> Result<(Position, Position)> {
        within("pegs", self.pegs, PEGS)?;
        let notation = Notation::default();
        let (start, goal) =
            notation::pair(&self.from, self.to.as_deref(), notation, Some(self.pegs))?;
        within("discs", start.discs(), 1..=play_discs(self.pegs))?;
        Ok((start, goal))
    }
}

#[derive(Default)]
pub(super) struct Oracles {
    solver: Solver,
    towers: Mutex<HashMap<Position, Arc<Mutex<Oracle>>>>,
}

impl Oracles {
    fn consult<T>(&self, goal: &Position, ask: impl FnOnce(&mut Oracle) -> T) -> T {
        if goal.tower_peg().is_none_or(|peg| usize::from(peg) + 1 < goal.pegs()) {
            return ask(&mut self.solver.oracle(goal));
        }
        let new = || Arc::new(Mutex::new(self.solver.oracle(goal)));
        let oracle = locked(&self.towers).entry(goal.clone()).or_insert_with(new).clone();
        ask(&mut locked(&oracle))
    }
}

/// One position as a word, however it was written.
pub(super) fn word(pegs: usize, text: &str) -> Result<Value> {
    within("pegs", pegs, PEGS)?;
    let position = notation::position(text, Notation::default(), Some(pegs))?;
    within("discs", position.discs(), 1..=play_discs(pegs))?;
    Ok(json!({ "word": position.to_string() }))
}

/// The puzzle as words, however it was written.
pub(super) fn tidy(puzzle: &Puzzle) -> Result<Value> {
    let (start, goal) = puzzle.read()?;
    Ok(json!({ "pegs": puzzle.pegs, "from": start.to_string(), "to": goal.to_string() }))
}

pub(super) fn hint(oracles: &Oracles, puzzle: &Puzzle) -> Result<Value> {
    let (start, goal) = puzzle.read()?;
    oracles.consult(&goal, |oracle| {
        let distance = u32::try_from(oracle.distance(&start)?).ok();
        Ok(json!({ "distance": distance, "best": moves_json(oracle.best_moves(&start)?) }))
    })
}

pub(super) fn solution(oracles: &Oracles, puzzle: &Puzzle) -> Result<Value> {
    let (start, goal) = puzzle.read()?;
    Ok(json!({ "moves": moves_json(oracles.consult(&goal, |oracle| oracle.path(&start))?) }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn of_all_the_goals_of_a_size_one_is_kept() {
        let oracles = Oracles::default();
        for index in 0..4u64.pow(5) {
            oracles.consult(&Position::from_index(4, 5, index).unwrap(), |_| ());
        }
        let kept: Vec<_> = locked(&oracles.towers).keys().map(Position::to_string).collect();
        assert_eq!(kept, ["DDDDD"]);
    }
}
