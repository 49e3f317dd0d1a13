//! Exact distances to the goal that searches have found.
//!
//! Whenever a position is here, so is every position that a best move from it leads to, unless the
//! goal's ball holds that one. So hints, paths and counts from a known position need no search.

use super::keys::{Depths, Key, Keys};
use super::layer;
use crate::{Job, Reservation};
use hanoi_core::{Peg, Position, Result};
use rustc_hash::FxHashSet;

const WHAT: &str = "the set of shortest paths";

pub(super) struct Known {
    /// Renaming the pegs that the goal leaves empty changes no distance to it.
    pub(super) keys: Keys,
    distances: Depths,
    reservation: Reservation,
}

/// Where the searches from the two ends met.
pub(super) struct Meeting {
    /// The classes at which they met: one layer across all the shortest paths.
    pub(super) classes: Vec<Key>,
    pub(super) from_start: u32,
    pub(super) from_goal: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum End {
    Start,
    Goal,
}

impl Known {
    pub(super) fn new(goal: &Position, job: &Job) -> Result<Self> {
        let keys = Keys::new(&[goal]);
        let distances = Depths::from_iter([(keys.key(goal.places()), 0)]);
        Ok(Self { keys, distances, reservation: job.reserve_nothing() })
    }

    pub(super) fn distance(&self, places: &[Peg]) -> Option<u32> {
        self.distances.get(&self.keys.key(places)).copied()
    }

    pub(super) fn bytes(&self) -> u128 {
        self.keys.bytes(self.distances.len())
    }

    /// Learns the shortest paths from a meeting back to one end.
    ///
    /// `is_at` says whether a neighbour of a position one deeper lies at a depth from that end.
    /// After a failure, what is known is no longer whole, and must be dropped.
    pub(super) fn trace(
        &mut self,
        keys: &Keys,
        meeting: &Meeting,
        end: End,
        is_at: impl Fn(&[Peg], u32) -> bool + Sync,
        job: &Job,
    ) -> Result<()> {
        let Meeting { from_start, from_goal, .. } = *meeting;
        let (mut layer, mut places) = (meeting.classes.clone(), Vec::new());
        let mut room = job.reserve_nothing();
        for depth in (0..=if end == End::Start { from_start } else { from_goal }).rev() {
            let distance = if end == End::Start { from_start + from_goal - depth } else { depth };
            self.reservation.resize(self.keys.bytes(self.distances.len() + layer.len()), WHAT)?;
            for key in &layer {
                keys.unpack(key, &mut places);
                self.distances.insert(self.keys.key(&places), distance);
            }
            let Some(nearer) = depth.checked_sub(1) else { break };
            let expand = |_: &_, _: &mut (), places: &mut [Peg], found: &mut Vec<Key>| {
                keys.distinct_moves(places, |_, after| {
                    if is_at(after, nearer) {
                        found.push(keys.key(after));
                    }
                });
            };
            let file = |next: &mut FxHashSet<Key>, found: Vec<Key>| {
                next.extend(found);
                room.resize(keys.bytes(next.len()), WHAT)
            };
            let mut next = FxHashSet::default();
            layer::step(keys, &layer, &mut next, expand, file, job)?;
            layer = next.into_iter().collect();
        }
        Ok(())
    }
}
