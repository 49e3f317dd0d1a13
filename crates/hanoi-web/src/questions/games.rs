//! Hints and solutions for one puzzle.
//!
//! An oracle keeps what it learns about its goal, and a class mostly shares a few goals. So the
//! oracles of recent goals are kept, each behind its own lock: one pupil's new goal delays nobody.

use super::limits::{PEGS, play_discs, within};
use super::moves_json;
use hanoi::notation::{self, Notation};
use hanoi::{Oracle, Position, Result, Solver};
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

const KEPT_GOALS: usize = 32;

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
    recent: Mutex<VecDeque<(Position, Arc<Mutex<Oracle>>)>>,
}

impl Oracles {
    fn consult<T>(&self, goal: &Position, ask: impl FnOnce(&mut Oracle) -> T) -> T {
        let mut recent = self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        let known = recent.iter().position(|(known, _)| known == goal);
        let oracle = match known.and_then(|at| recent.remove(at)) {
            Some((_, oracle)) => oracle,
            None => Arc::new(Mutex::new(self.solver.oracle(goal))),
        };
        recent.push_front((goal.clone(), oracle.clone()));
        recent.truncate(KEPT_GOALS);
        drop(recent);
        ask(&mut oracle.lock().unwrap_or_else(PoisonError::into_inner))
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
    fn only_the_goals_that_were_used_last_are_kept() {
        let oracles = Oracles::default();
        let goal = |index| Position::from_index(4, 5, index).unwrap();
        for index in (1..200).flat_map(|index| [0, index]) {
            oracles.consult(&goal(index), |_| ());
        }
        let recent = oracles.recent.lock().unwrap();
        assert_eq!((recent.len(), &recent[0].0, &recent[1].0), (KEPT_GOALS, &goal(199), &goal(0)));
    }
}
