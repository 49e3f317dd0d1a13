//! The distance between any two positions on four pegs.
//!
//! The search needs a bound, and is much cheaper with one that is too low than with one that is too
//! high. So the bound rises in small steps until a path fits under it, and the window widens with it.

use super::ladder::Ladder;
use super::node::MAX_DISCS;
use super::search::{Search, Stage};
use crate::Job;
use hanoi_core::{Error, Position, Result};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex, PoisonError};

/// The tables that serve every four-peg pair. Clones share them.
#[derive(Clone, Default)]
pub struct Ladders(Arc<Mutex<BTreeMap<usize, Ladder>>>);

/// A pair whose distance has been found.
pub struct Solved {
    search: Search,
    stage: Stage,
}

impl Ladders {
    /// Finds the distance of two positions whose largest discs are on different pegs.
    ///
    /// `known` holds the distance for certain. Its start rises as the search goes, also if that
    /// then fails.
    pub fn solve(
        &self,
        start: &Position,
        goal: &Position,
        known: &mut RangeInclusive<u32>,
        job: &Job,
    ) -> Result<Solved> {
        self.solve_in_windows(
            start,
            goal,
            known,
            &|bound| window_for(start.discs(), bound, job),
            job,
        )
    }

    pub(super) fn solve_in_windows(
        &self,
        start: &Position,
        goal: &Position,
        known: &mut RangeInclusive<u32>,
        window_for: &(dyn Fn(u32) -> usize + Sync),
        job: &Job,
    ) -> Result<Solved> {
        let discs = start.discs();
        assert!(start.pegs() == 4 && start.differing_discs(goal) == discs && discs > 0);
        if discs > MAX_DISCS {
            return Err(Error::Limit(format!(
                "{discs} discs that move are past the limit of {MAX_DISCS}"
            )));
        }
        let mut raise = |least: u32| {
            *known = least.max(*known.start())..=*known.end();
            (*known.start(), (known.start() + known.start() / 32 + 2).min(*known.end()))
        };
        job.install(|| {
            let (mut least, mut bound);
            least = raise(0).0;
            loop {
                let window = window_for(least);
                let search = Search::between(&self.ladder(window, discs, job)?, start, goal, job)?;
                (least, bound) = raise(search.first_lower_bound(job)?);
                while window_for(least) <= window {
                    if let Some(stage) = search.down_to(
                        window.min(discs - 1),
                        search.begin(bound as u16, job)?,
                        job,
                    )? {
                        return Ok(Solved { search, stage });
                    }
                    (least, bound) = raise(bound + 1);
                }
            }
        })
    }

    /// The lock is not held while a ladder grows: a thread that waits for its parallel work may pick
    /// up another pair and come here again.
    fn ladder(&self, window: usize, discs: usize, job: &Job) -> Result<Ladder> {
        let ladders = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let mut ladder = ladders().get(&window).cloned().unwrap_or_else(|| Ladder::new(window));
        if ladder.height() < discs {
            ladder.raise(discs, job)?;
            ladders().insert(window, ladder.clone());
        }
        Ok(ladder)
    }
}

impl Solved {
    /// The fewest moves.
    pub fn distance(&self) -> u32 {
        self.stage.bound.into()
    }

    /// Follows the shortest paths down to single positions.
    pub fn into_paths(self, job: &Job) -> Result<Paths> {
        let last = job.install(|| self.search.down_to(0, self.stage, job))?;
        Ok(Paths {
            search: self.search,
            last: last.expect("a path within the bound survives every sweep"),
        })
    }
}

/// All the shortest paths of a pair.
pub struct Paths {
    search: Search,
    last: Stage,
}

impl Paths {
    /// The length of some real path from a position to the goal. Every position on a shortest path
    /// of the pair has one, and it is that position's distance.
    pub fn moves_left(&self, position: &Position) -> Option<u32> {
        self.search.moves_left(&self.last, position).map(u32::from)
    }
}

/// The fastest window for a distance, among those whose tables leave half of the budget free.
fn window_for(discs: usize, distance: u32, job: &Job) -> usize {
    let fastest = match distance {
        0..=45 => 7,
        46..=90 => 8,
        91..=140 => 9,
        141..=260 => 10,
        261..=450 => 11,
        451..=800 => 12,
        _ => 13,
    };
    let fits = |&window: &usize| 2 * Ladder::bytes(window, discs, 1) <= job.memory().into();
    (5..=fastest).rev().find(fits).unwrap_or(5)
}
