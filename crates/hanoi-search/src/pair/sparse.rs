//! Search from both ends through single positions, keeping only those that could be on a path within
//! a trial length. Its cost goes with how loose the bounds are, and not with the size of the graph.
//!
//! A position at depth g from one end, with bound h to the other, is dropped when g + h + e exceeds the
//! trial length. Here e is the least by which the bound falls short on the other side's last layer:
//! every shortest path crosses that layer, and the bound drops by one a move at most. If a shortest
//! path is within the trial length, none of its positions is dropped, so the sides first meet exactly
//! on the shortest paths. If they cannot meet, the distance is greater, and a longer trial starts.
//! As trials get dearer, so do the tables that they are given.

use super::bounds::{Bounds, Reading, Tables};
use super::cuts;
use super::keys::{Depths, Key, Keys};
use super::known::{End, Known, Meeting};
use super::layer;
use crate::{Job, Reservation};
use hanoi_core::{Error, Peg, Position, Result};
use std::collections::hash_map::Entry;

const WHAT: &str = "the search from both ends";

/// The most cells of the first tables, and of any.
const FIRST_CELLS: usize = 1 << 12;
const MOST_CELLS: usize = 1 << 28;

pub(super) struct Sparse {
    keys: Keys,
    /// The start's side and the goal's.
    sides: [Side; 2],
    tables: Tables,
    group_size: usize,
    /// Whether larger tables were refused.
    is_cramped: bool,
    trial: u32,
    /// How much longer each trial is than the last, and what this one and the last have cost.
    stride: u32,
    trial_costs: [u64; 2],
    /// The distance is at least this.
    pub(super) at_least: u32,
    /// The cost so far, in about nanoseconds.
    pub(super) spent: u64,
    reservation: Reservation,
}

struct Side {
    end: Position,
    /// Bounds on the distance to this side's end.
    bounds: Bounds,
    seen: Depths,
    layer: Vec<Key>,
    depth: u32,
    /// The least by which `bounds` falls short of `depth` on the layer.
    shortfall: u32,
}

impl Sparse {
    pub(super) fn new(
        start: &Position,
        goal: &Position,
        at_least: u32,
        tables: &Tables,
        job: &Job,
    ) -> Result<Self> {
        let group_size = (FIRST_CELLS.ilog(start.pegs()) as usize).clamp(1, start.discs());
        let cuts = cuts::choose(start, goal, group_size);
        let side = |end: &Position| -> Result<_> {
            let bounds = Bounds::new(end, &cuts, tables, job)?;
            let (seen, layer) = Default::default();
            Ok(Side { end: end.clone(), bounds, seen, layer, depth: 0, shortfall: 0 })
        };
        let mut search = Self {
            keys: Keys::new(&[start, goal]),
            sides: [side(start)?, side(goal)?],
            tables: tables.clone(),
            group_size,
            is_cramped: false,
            trial: 0,
            stride: 1,
            trial_costs: [0, 0],
            at_least,
            spent: 0,
            reservation: job.reserve_nothing(),
        };
        search.begin_trial();
        Ok(search)
    }

    /// The cost of the next step.
    pub(super) fn next_cost(&self) -> u64 {
        let Keys { pegs, discs, .. } = self.keys;
        let classes = self.sides[0].layer.len().min(self.sides[1].layer.len());
        (classes * (100 + 10 * discs + 10 * pegs * pegs.min(discs))) as u64
    }

    /// Grows the side with the smaller layer, and gives the meeting if it is there.
    pub(super) fn step(&mut self, job: &Job) -> Result<Option<Meeting>> {
        self.spent += self.next_cost();
        self.trial_costs[0] += self.next_cost();
        let Self { keys, sides: [start, goal], trial, reservation, .. } = self;
        let (side, other) =
            if start.layer.len() <= goal.layer.len() { (start, goal) } else { (goal, start) };
        side.grow(keys, other, *trial, reservation, job)?;
        let classes: Vec<Key> =
            side.layer.iter().filter(|key| other.seen.contains_key(key)).cloned().collect();
        let is_over = side.layer.is_empty() || side.depth + other.depth >= *trial;
        if !classes.is_empty() {
            let [from_start, from_goal] = [0, 1].map(|side| self.sides[side].depth);
            self.at_least = from_start + from_goal;
            return Ok(Some(Meeting { classes, from_start, from_goal }));
        }
        if is_over {
            self.at_least = self.at_least.max(self.trial + 1);
            self.improve_bounds(job)?;
            self.begin_trial();
        }
        Ok(None)
    }

    /// Hands over the shortest paths through a meeting.
    pub(super) fn trace(&self, meeting: &Meeting, known: &mut Known, job: &Job) -> Result<()> {
        for (side, end) in self.sides.iter().zip([End::Start, End::Goal]) {
            let is_at =
                |places: &[Peg], depth| side.seen.get(&self.keys.key(places)) == Some(&depth);
            known.trace(&self.keys, meeting, end, is_at, job)?;
        }
        Ok(())
    }

    fn begin_trial(&mut self) {
        let [start, goal] = &self.sides;
        let bound =
            |from: &Side, to: &Side| to.bounds.read(from.end.places(), &mut Reading::default());
        self.at_least = self.at_least.max(bound(start, goal)).max(bound(goal, start));
        // Trials should about double in cost, so that the last one is most of the work.
        match self.trial_costs {
            [_, 0] => {}
            [last, before] if last < before * 3 / 2 => self.stride += self.stride.div_ceil(2),
            [last, before] if last > before * 3 => self.stride = self.stride.div_ceil(2),
            _ => {}
        }
        self.trial = self.at_least + self.stride - 1;
        self.trial_costs = [0, self.trial_costs[0]];
        for side in &mut self.sides {
            let key = self.keys.key(side.end.places());
            side.seen.clear();
            side.seen.insert(key.clone(), 0);
            (side.layer, side.depth, side.shortfall) = (vec![key], 0, 0);
        }
    }

    /// Takes the largest tables that cost no more than the search has so far.
    fn improve_bounds(&mut self, job: &Job) -> Result<()> {
        let Keys { pegs, discs, .. } = self.keys;
        let cost = |size: usize| {
            let cells = pegs.checked_pow(size as u32).filter(|&cells| cells <= MOST_CELLS)?;
            let tables = 6 * (discs / size) as u64;
            Some(tables * (2 * cells as u64 + 100_000)).filter(|&cost| cost <= self.spent)
        };
        let sizes = (self.group_size + 1..=discs).map_while(|size| Some((size, cost(size)?)));
        let Some((size, cost)) = sizes.last().filter(|_| !self.is_cramped) else { return Ok(()) };
        let cuts = cuts::choose(&self.sides[0].end, &self.sides[1].end, size);
        for side in &mut self.sides {
            match Bounds::new(&side.end, &cuts, &self.tables, job) {
                Ok(bounds) => side.bounds = bounds,
                Err(Error::Limit(_)) => self.is_cramped = true,
                Err(other) => return Err(other),
            }
        }
        self.spent += cost;
        (self.group_size, self.trial_costs) = (size, [0, 0]);
        Ok(())
    }
}

impl Side {
    fn grow(
        &mut self,
        keys: &Keys,
        other: &Side,
        trial: u32,
        room: &mut Reservation,
        job: &Job,
    ) -> Result<()> {
        let depth = self.depth + 1;
        // The shortfall is within the other side's depth, and the two depths are within the trial.
        let limit = trial - depth - other.shortfall;
        let expand =
            |seen: &Depths, readings: &mut [Reading; 2], places: &mut [Peg], found: &mut Vec<_>| {
                let [ahead, behind] = readings;
                other.bounds.read(places, ahead);
                self.bounds.read(places, behind);
                keys.distinct_moves(places, |step, after| {
                    if other.bounds.is_within(ahead, step, limit) {
                        let key = keys.key(after);
                        if !seen.contains_key(&key) {
                            found.push((key, self.bounds.after(behind, step)));
                        }
                    }
                });
            };
        let (mut next, mut greatest_bound) = (Vec::new(), 0);
        let file = |seen: &mut Depths, found: Vec<(Key, u32)>| {
            room.resize(keys.bytes(seen.len() + found.len() + other.seen.len()), WHAT)?;
            for (key, bound) in found {
                if let Entry::Vacant(entry) = seen.entry(key) {
                    next.push(entry.key().clone());
                    entry.insert(depth);
                    greatest_bound = greatest_bound.max(bound);
                }
            }
            Ok(())
        };
        layer::step(keys, &self.layer, &mut self.seen, expand, file, job)?;
        (self.layer, self.depth, self.shortfall) = (next, depth, depth - greatest_bound);
        Ok(())
    }
}
