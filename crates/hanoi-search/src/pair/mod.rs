//! The exact distance between two positions, by search from both ends. It works for any number of
//! pegs and discs, and is quick when the graph is of modest size or the positions are near.
//!
//! Largest discs that are in place never move on a shortest path, so they are left out. Then `race`
//! runs two searches by turns: `sparse`, which is steered by the tables of `bounds`, and `ball`, which
//! is blind but works a machine word at a time. The winner hands all the shortest paths to `known`,
//! and every answer is a walk downhill through what is known.

mod ball;
mod bounds;
mod cuts;
mod keys;
mod known;
mod layer;
mod race;
mod sparse;
#[cfg(test)]
mod tests;

pub use bounds::Tables;

use crate::Job;
use crate::survey::each_move;
use hanoi_core::{Error, Move, Peg, Position, Result, UBig};
use keys::Key;
use race::{Runners, Target};
use rustc_hash::FxHashMap;

/// What is known from earlier questions is dropped once it takes this much memory.
const KEPT_BYTES: u128 = 1 << 30;

/// Answers questions about one goal, and keeps what it learns for the next.
pub struct PairSearch {
    goal: Position,
    tables: Tables,
    job: Job,
    /// Both, except where tests hold each to the plain search alone.
    runners: Runners,
    /// One for each number of smallest discs that has been searched.
    targets: Vec<Target>,
    at_least: u32,
}

impl PairSearch {
    /// A search for `goal`. It does no work until it is asked something.
    pub fn new(goal: &Position, tables: &Tables, job: &Job) -> Self {
        Self {
            goal: goal.clone(),
            tables: tables.clone(),
            job: job.clone(),
            runners: Runners::BOTH,
            targets: Vec::new(),
            at_least: 0,
        }
    }

    /// The fewest moves from `start` to the goal.
    pub fn distance(&mut self, start: &Position) -> Result<u32> {
        Ok(self.solve(start)?.distance)
    }

    /// Every move from `start` that brings the goal nearer, in the order of the legal moves.
    pub fn best_moves(&mut self, start: &Position) -> Result<Vec<Move>> {
        Ok(self.solve(start)?.best_moves())
    }

    /// The shortest path from `start` that takes the first best move each time.
    pub fn path(&mut self, start: &Position) -> Result<Vec<Move>> {
        let (mut walk, mut moves) = (self.solve(start)?, Vec::new());
        while let Some(&step) = walk.best_moves().first() {
            walk.places[step.disc as usize - 1] = step.to;
            walk.distance -= 1;
            moves.push(step);
        }
        Ok(moves)
    }

    /// The number of shortest paths from `start`.
    pub fn count_paths(&mut self, start: &Position) -> Result<UBig> {
        let job = self.job.clone();
        let walk = self.solve(start)?;
        job.install(|| walk.count_paths(&job))
    }

    /// What the last question proved about its distance, even if it failed: it is at least this.
    pub fn at_least(&self) -> u32 {
        self.at_least
    }

    /// Whether the answers about `start`, a position of the goal's puzzle, need no search.
    pub fn knows(&self, start: &Position) -> bool {
        self.recall(start).is_some()
    }

    /// The place of a target that knows the distance from `start`, and that distance.
    fn recall(&self, start: &Position) -> Option<(usize, u32)> {
        let discs = start.differing_discs(&self.goal);
        self.targets.iter().enumerate().find_map(|(at, target)| {
            let places = &start.places()[..target.goal.discs()];
            Some((at, (places.len() >= discs).then(|| target.distance(places))??))
        })
    }

    fn solve(&mut self, start: &Position) -> Result<Walk<'_>> {
        self.at_least = 0;
        start.check_same_puzzle(&self.goal)?;
        let (at, distance) = match self.recall(start) {
            Some(known) => known,
            None => self.search(&start.smallest(start.differing_discs(&self.goal)))?,
        };
        self.at_least = distance;
        let target = &self.targets[at];
        Ok(Walk { target, places: start.places()[..target.goal.discs()].to_vec(), distance })
    }

    /// Finds a distance, and gives the place of the target that knows it.
    fn search(&mut self, start: &Position) -> Result<(usize, u32)> {
        let pairs = start.places().iter().zip(self.goal.places());
        self.at_least = pairs.filter(|(here, there)| here != there).count() as u32;
        self.targets.retain(|target| target.known.bytes() < KEPT_BYTES);
        let mut found = self.race(start, self.runners);
        if self.runners == Runners::BOTH && matches!(found, Err(Error::Limit(_))) {
            // What did not fit side by side may fit alone. The balls are the quicker to find out.
            self.targets.clear();
            if self.target(start.discs())?.has_space() {
                self.tables.clear();
                found = self.race(start, Runners::BALLS);
                if matches!(found, Err(Error::Limit(_))) {
                    found = self.race(start, Runners::SPARSE);
                }
            }
        }
        let target = found?;
        let distance = target.distance(start.places()).expect("the search has found it");
        self.targets.push(target);
        Ok((self.targets.len() - 1, distance))
    }

    /// A target that knows the distance from `start`.
    fn race(&mut self, start: &Position, runners: Runners) -> Result<Target> {
        let mut target = self.target(start.discs())?;
        let Self { tables, job, at_least, .. } = self;
        if start.discs() > 0 {
            job.begin("search from both ends", 0);
            job.install(|| target.search(start, runners, tables, at_least, job))?;
        }
        Ok(target)
    }

    /// Takes out the target for this many smallest discs, or makes it.
    fn target(&mut self, discs: usize) -> Result<Target> {
        match self.targets.iter().position(|target| target.goal.discs() == discs) {
            Some(at) => Ok(self.targets.remove(at)),
            None => Target::new(self.goal.smallest(discs), &self.job),
        }
    }
}

/// A position whose distance a target knows.
struct Walk<'a> {
    target: &'a Target,
    places: Vec<Peg>,
    distance: u32,
}

impl Walk<'_> {
    fn best_moves(&mut self) -> Vec<Move> {
        let mut best = Vec::new();
        let Some(nearer) = self.distance.checked_sub(1) else { return best };
        each_move(self.target.goal.pegs(), &mut self.places, |step, after| {
            if self.target.is_at(after, nearer) {
                best.push(step);
            }
        });
        best
    }

    /// Carries down the number of paths that reach any member of each class. All members have the
    /// same number of best moves into each other class, so one of them can pass on the whole sum.
    fn count_paths(&self, job: &Job) -> Result<UBig> {
        const WHAT: &str = "counting the paths";
        let (keys, mut room) = (&self.target.known.keys, job.reserve_nothing());
        let mut counts = FxHashMap::from_iter([(keys.key(&self.places), UBig::ONE)]);
        for nearer in (0..self.distance).rev() {
            let expand = |_: &_, _: &mut (), places: &mut [Peg], found: &mut Vec<(Key, UBig)>| {
                let count = &counts[&keys.key(places)];
                each_move(keys.pegs, places, |_, after| {
                    if self.target.is_at(after, nearer) {
                        found.push((keys.key(after), count.clone()));
                    }
                });
            };
            let file = |next: &mut FxHashMap<Key, UBig>, found: Vec<(Key, UBig)>| {
                found.into_iter().for_each(|(key, count)| *next.entry(key).or_default() += count);
                room.resize(2 * keys.bytes(counts.len() + next.len()), WHAT)
            };
            let (layer, mut next) = (Vec::from_iter(counts.keys().cloned()), FxHashMap::default());
            layer::step(keys, &layer, &mut next, expand, file, job)?;
            counts = next;
        }
        Ok(counts.into_values().sum())
    }
}
