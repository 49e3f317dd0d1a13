//! The boundary-matrix search as an engine that remembers its last pair.
//!
//! Once the shortest paths of a pair are traced, every question from a position on them is a
//! look-up. A step off them starts a new search, whose distance is known to within a move or two.

use super::engine::Engine;
use crate::{Job, Move, Position, Result};
use hanoi_search::boundary::{Ladders, Paths, Solved};
use rustc_hash::FxHashMap;
use std::ops::RangeInclusive;

pub(super) struct FourPegs {
    goal: Position,
    ladders: Ladders,
    job: Job,
    /// The last pair, until its paths are traced.
    solved: Option<(Position, Solved)>,
    /// The last traced paths, and the number of discs that move on them.
    paths: Option<(usize, Paths)>,
    /// The distances of positions that were found to be on those paths.
    on_paths: FxHashMap<Position, u32>,
    /// The last start, and what is known of its distance.
    last: Option<Position>,
    known: RangeInclusive<u32>,
}

impl FourPegs {
    pub(super) fn new(goal: &Position, ladders: &Ladders, job: &Job) -> Self {
        Self {
            goal: goal.clone(),
            ladders: ladders.clone(),
            job: job.clone(),
            solved: None,
            paths: None,
            on_paths: FxHashMap::default(),
            last: None,
            known: 0..=u32::MAX,
        }
    }

    /// Whether the answers about `start` are at hand.
    pub(super) fn knows(&self, start: &Position) -> bool {
        self.on_paths.contains_key(start)
    }

    fn trace(&mut self) -> Result<()> {
        if let Some((start, solved)) = self.solved.take() {
            let (discs, distance) = (start.differing_discs(&self.goal), solved.distance());
            self.on_paths.clear();
            self.paths = Some((discs, solved.into_paths(&self.job)?));
            self.on_paths.insert(start, distance);
        }
        Ok(())
    }

    /// The best moves from a position on the traced paths. Where they lead is on the paths too.
    fn onward(&mut self, here: &Position) -> Option<Vec<Move>> {
        let (nearer, (discs, paths)) =
            (self.on_paths.get(here)?.checked_sub(1), self.paths.as_ref()?);
        let small = here.smallest(*discs);
        let mut moves = small.legal_moves();
        moves.retain(|&step| nearer.is_some() && paths.moves_left(&small.after(step)) == nearer);
        self.on_paths.extend(moves.iter().filter_map(|&step| Some((here.after(step), nearer?))));
        Some(moves)
    }

    fn find(&mut self, start: &Position) -> Result<u32> {
        match &self.solved {
            Some((solved_start, solved)) if solved_start == start => return Ok(solved.distance()),
            _ => {}
        }
        let is_next =
            |last: &Position| last.legal_moves().into_iter().any(|step| last.after(step) == *start);
        let last = self.last.take().filter(is_next);
        let of_last = std::mem::replace(&mut self.known, 0..=u32::MAX);
        if let Some(last) = last {
            self.trace()?;
            // A move that is not a best one leaves the distance as it was or adds one.
            let gain = u32::from(self.onward(&last).is_none());
            self.known = of_last.start().saturating_sub(gain)..=of_last.end().saturating_add(1);
        }
        if let Some(&distance) = self.on_paths.get(start) {
            return Ok(distance);
        }
        let discs = start.differing_discs(&self.goal);
        if discs == 0 {
            return Ok(0);
        }
        let (from, to) = (start.smallest(discs), self.goal.smallest(discs));
        let solved = self.ladders.solve(&from, &to, &mut self.known, &self.job)?;
        Ok(self.solved.insert((start.clone(), solved)).1.distance())
    }
}

impl Engine for FourPegs {
    fn distance(&mut self, start: &Position) -> Result<u32> {
        let distance = match self.on_paths.get(start) {
            Some(&distance) => distance,
            None => self.find(start)?,
        };
        (self.last, self.known) = (Some(start.clone()), distance..=distance);
        Ok(distance)
    }

    fn best_moves(&mut self, start: &Position) -> Result<Vec<Move>> {
        if self.distance(start)? == 0 {
            return Ok(Vec::new());
        }
        if !self.on_paths.contains_key(start) {
            self.trace()?;
        }
        Ok(self.onward(start).expect("its paths are traced"))
    }

    fn at_least(&self) -> u32 {
        *self.known.start()
    }
}
