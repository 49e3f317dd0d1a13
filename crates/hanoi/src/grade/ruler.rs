//! Distances to one goal, asked for as seldom as possible.
//!
//! Towers have a formula, so a correct answer to one is graded without any search. A distance that
//! is past a limit comes back as unknown, and the rest of the grade stands.

use super::Grader;
use crate::distance::is_small;
use crate::{Basis, Deadline, Error, Oracle, Position, Result, UBig, frame_stewart};
use hanoi_core::three_pegs::Routes;
use std::time::{Duration, Instant};

/// The most oracles that a grader keeps for later answers, and the most of them for large puzzles.
const KEPT_ORACLES: usize = 256;
const KEPT_LARGE_ORACLES: usize = 16;

/// The last used last. An oracle is large, so each is boxed to be cheap to take out and put back.
pub(super) type IdleOracles = Vec<Box<TimedOracle>>;

/// An oracle, and the deadline of its searches.
pub(super) struct TimedOracle {
    goal: Position,
    oracle: Oracle,
    deadline: Deadline,
}

pub(super) struct Ruler<'a> {
    pub start: &'a Position,
    pub goal: &'a Position,
    /// The first limit that was met. No search is tried after it.
    pub limit: Option<String>,
    /// A limit that leaves later searches possible.
    pub note: Option<String>,
    grader: &'a Grader,
    oracle: Option<Box<TimedOracle>>,
    /// What is left of the time for distances other than the minimum.
    search_time: Duration,
    minimum: Option<Option<(UBig, Basis)>>,
}

impl<'a> Ruler<'a> {
    pub fn new(
        grader: &'a Grader,
        start: &'a Position,
        goal: &'a Position,
        search_time: Duration,
    ) -> Self {
        Self {
            start,
            goal,
            limit: None,
            note: None,
            grader,
            oracle: None,
            search_time,
            minimum: None,
        }
    }

    /// Fails if the job was cancelled.
    pub fn check(&self) -> Result<()> {
        self.grader.job.check()
    }

    /// The distance of the start.
    pub fn minimum(&mut self) -> Result<Option<(UBig, Basis)>> {
        if self.minimum.is_none() {
            self.minimum = Some(self.measure(self.start)?);
        }
        Ok(self.minimum.clone().flatten())
    }

    pub fn distance(&mut self, position: &Position) -> Result<Option<UBig>> {
        let measured = if position == self.start { self.minimum() } else { self.measure(position) };
        Ok(measured?.map(|(distance, _)| distance))
    }

    fn measure(&mut self, position: &Position) -> Result<Option<(UBig, Basis)>> {
        if position == self.goal {
            return Ok(Some((UBig::ZERO, Basis::Theorem)));
        }
        if position.tower_peg().is_some() && self.goal.tower_peg().is_some() {
            let (pegs, discs) = (position.pegs() as u64, position.discs() as u64);
            return Ok(Some((frame_stewart::moves(pegs, discs)?, Basis::of_tower(pegs, discs).0)));
        }
        if position.pegs() == 3 {
            return Ok(Some((Routes::new(position, self.goal).distance().clone(), Basis::Theorem)));
        }
        if self.limit.is_some() {
            return Ok(None);
        }
        let (grader, goal) = (self.grader, self.goal);
        let TimedOracle { oracle, deadline, .. } = &mut **self.oracle.get_or_insert_with(|| {
            let mut idle = grader.idle_oracles();
            let kept = idle.iter().rposition(|kept| kept.goal == *goal).map(|at| idle.remove(at));
            kept.unwrap_or_else(|| {
                let deadline = Deadline::never();
                let oracle = grader.solver.with_deadline(&deadline).oracle(goal);
                Box::new(TimedOracle { goal: goal.clone(), oracle, deadline })
            })
        });
        // The verdict needs the minimum, and no answer can make that dearer than it is.
        let began = (position != self.start && !is_small(goal)).then(Instant::now);
        if !is_small(goal) {
            deadline.allow(began.map_or(Duration::MAX, |_| self.search_time));
        }
        let mut distance = oracle.distance(position);
        // The oracles of other goals may hold the memory that was missing.
        if matches!(distance, Err(Error::Limit(_))) && grader.idle_oracles().drain(..).count() > 0 {
            distance = oracle.distance(position);
        }
        self.search_time =
            self.search_time.saturating_sub(began.map_or(Duration::ZERO, |began| began.elapsed()));
        self.limit = Some(match distance {
            Ok(distance) => return Ok(Some((distance, oracle.basis(position)?.0))),
            Err(Error::Limit(limit)) => limit,
            Err(Error::Cancelled) if grader.job.check().is_ok() => "the search time ran out".into(),
            Err(error) => return Err(error),
        });
        self.oracle = None;
        Ok(None)
    }
}

impl Drop for Ruler<'_> {
    fn drop(&mut self) {
        if let Some(oracle) = self.oracle.take() {
            let mut idle = self.grader.idle_oracles();
            let is_large = |kept: &TimedOracle| !is_small(&kept.goal);
            if is_large(&oracle) {
                let large: Vec<usize> = (0..idle.len()).filter(|&at| is_large(&idle[at])).collect();
                if large.len() == KEPT_LARGE_ORACLES {
                    idle.remove(large[0]);
                }
            }
            if idle.len() == KEPT_ORACLES {
                idle.remove(0);
            }
            idle.push(oracle);
        }
    }
}
