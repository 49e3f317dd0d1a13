//! Puzzles at an exact distance.
//!
//! Towards a tower on 3 pegs the distance's binary digits spell the positions out. A graph that fits
//! a table is sampled from the table's level, which also tells how many such puzzles exist. In a
//! larger graph each start is found on a shortest path from a position that is further away.

use super::Draw;
use crate::survey::{Cells, DistanceTable};
use crate::{Basis, Error, Peg, Position, Result, UBig, frame_stewart};
use dashu_int::ops::BitTest;

// These sizes decide how a seed is used, so to change one is to change the puzzles.
const MAX_TABLE: usize = 1 << 24;
/// The positions in all the tables that sampling towards any goal aims to fill, and may fill.
const TABLE_WORK: usize = 1 << 28;
const MAX_CENSUS_WORK: usize = 1 << 30;
/// The tries in a row that may give nothing new.
const PATIENCE: usize = 32;
/// The starts that are tried for one goal.
const TRIES: usize = 8;

impl Draw<'_> {
    pub(super) fn at_distance(&mut self, distance: &UBig) -> Result<()> {
        let (pegs, discs) = (self.request.pegs, self.request.discs);
        let fits =
            |discs: usize| pegs.checked_pow(discs as u32).is_some_and(|size| size <= MAX_TABLE);
        // No two positions are more than 2^n - 1 moves apart.
        if distance.bit_len() > discs {
            self.existing = Some(0);
            return Ok(());
        }
        match (pegs, self.request.any_goal) {
            (3, false) => return self.spelled_out(distance),
            (3, true) if discs > 8 => {
                return self.until_stuck(32 * PATIENCE, |draw| draw.cut_from_a_path(distance));
            }
            _ => {}
        }
        let Ok(steps) = u32::try_from(distance) else {
            return Err(Error::Limit(format!(
                "a distance of {distance} is past any search on {pegs} pegs"
            )));
        };
        // Gathering a further disc takes at most its own move and one move of the smaller tower.
        let mut gathering = UBig::ZERO;
        let ways = if self.request.any_goal { 2u8 } else { 1 };
        let reaches = |smaller| {
            gathering += frame_stewart::moves(pegs as u64, smaller).unwrap_or_default() + 1u8;
            &gathering * ways >= *distance
        };
        if steps > 0 && !(0..discs as u64).any(reaches) {
            self.existing = Some(0);
            return Ok(());
        }
        // Disc m + 1 cannot leave a tower in fewer moves than half the solution for m + 1 discs.
        let out_of_reach = |&m: &usize| {
            frame_stewart::moves(pegs as u64, m as u64 + 1).is_ok_and(|all| all >= distance * 2u8)
        };
        let moving = (0..discs).take_while(|&m| fits(m)).find(out_of_reach).unwrap_or(discs);
        match self.request.any_goal {
            false if fits(moving) => self.around_the_tower(moving, steps),
            true if fits(discs) => self.around_any_goal(steps),
            _ => self.until_stuck(PATIENCE, |draw| draw.walked_back(steps)),
        }
    }

    fn until_stuck(
        &mut self,
        patience: usize,
        attempt: impl Fn(&mut Self) -> Result<Option<(Position, Position)>>,
    ) -> Result<()> {
        let mut failures = 0;
        while !self.is_done()? && failures < patience {
            failures =
                if attempt(self)?.is_some_and(|pair| self.offer(pair)) { 0 } else { failures + 1 };
        }
        Ok(())
    }

    fn spelled_out(&mut self, distance: &UBig) -> Result<()> {
        self.existing = 1usize.checked_shl(distance.count_ones() as u32);
        while !self.is_done()? {
            let start = self.on_three_pegs(distance, 2)?;
            self.offer((start, self.tower.clone()));
        }
        Ok(())
    }

    /// A disc that is off its target costs its power of two, and sends the smaller discs to the
    /// third peg.
    fn on_three_pegs(&mut self, distance: &UBig, mut target: Peg) -> Result<Position> {
        let mut places = vec![0; self.request.discs];
        for (i, place) in places.iter_mut().enumerate().rev() {
            *place = target;
            if distance.bit(i) {
                *place = (target + 1 + self.random.below(2) as Peg) % 3;
                target = 3 - target - *place;
            }
        }
        Position::new(3, places)
    }

    fn cut_from_a_path(&mut self, distance: &UBig) -> Result<Option<(Position, Position)>> {
        for _ in 0..TRIES {
            let (far, goal) = (self.any_position()?, self.any_position()?);
            let mut oracle = self.solver.oracle(&goal);
            let length = oracle.distance(&far)?;
            if length >= *distance {
                return Ok(Some((oracle.plan(&far)?.skip(&(length - distance)).0, goal)));
            }
        }
        // Random pairs seldom reach the greatest distances, but a tower has a start at each.
        let peg = self.random.below(3) as Peg;
        let pair =
            (self.on_three_pegs(distance, peg)?, Position::tower(3, self.request.discs, peg)?);
        Ok(Some(if self.random.below(2) == 0 { pair } else { (pair.1, pair.0) }))
    }

    /// Scatters ever more of the goal's smallest discs until that is far enough, and walks back.
    fn walked_back(&mut self, distance: u32) -> Result<Option<(Position, Position)>> {
        let discs = self.request.discs;
        let goal = match self.request.any_goal && self.random.below(4) == 0 {
            true => self.near_a_tower()?,
            false => self.goal()?,
        };
        let mut oracle = self.solver.oracle(&goal);
        for scattered in 0..discs + TRIES {
            let mut here = match scattered.checked_sub(discs) {
                Some(1..) => self.near_a_tower()?,
                _ => self.scattered(&goal, scattered)?,
            };
            let (length, basis) = (oracle.distance(&here)?, oracle.basis(&here)?.0);
            if length >= distance.into() && basis != Basis::Conjecture {
                for _ in distance..u32::try_from(length).unwrap_or(u32::MAX) {
                    here = here.after(*self.random.pick(&oracle.best_moves(&here)?));
                }
                return Ok(Some((here, goal)));
            }
        }
        Ok(None)
    }

    /// `position` with its smallest `discs` discs anywhere.
    fn scattered(&mut self, position: &Position, discs: usize) -> Result<Position> {
        let top = self.random.position(position.pegs(), discs)?;
        Position::new(position.pegs(), [top.places(), &position.places()[discs..]].concat())
    }

    /// Random pairs seldom reach the greatest distances, which lie between positions like these.
    fn near_a_tower(&mut self) -> Result<Position> {
        let (pegs, discs) = (self.request.pegs, self.request.discs);
        let tower = Position::tower(pegs, discs, self.random.below(pegs) as Peg)?;
        let loose = self.random.below(discs + 1);
        self.scattered(&tower, loose)
    }

    /// The indices of the positions at `distance` from `goal`, in order.
    fn level(&self, goal: &Position, distance: u32) -> Result<Vec<u32>> {
        fn indices<T: Copy + Into<u32>>(cells: &[T], distance: u32) -> Vec<u32> {
            (0..).zip(cells).filter(|&(_, &cell)| cell.into() == distance).map(|(i, _)| i).collect()
        }
        // On 3 pegs the levels are so many and so thin that the plain search is the quicker.
        if goal.pegs() == 3 {
            return Ok(indices(
                &hanoi_core::plain::distances(std::slice::from_ref(goal))?,
                distance,
            ));
        }
        Ok(match DistanceTable::new(std::slice::from_ref(goal), self.job)?.cells() {
            Cells::U8(cells) => indices(cells, distance),
            Cells::U16(cells) => indices(cells, distance),
            Cells::U32(cells) => indices(cells, distance),
        })
    }

    fn position(&self, index: u32) -> Result<Position> {
        Position::from_index(self.request.pegs, self.request.discs, index.into())
    }

    fn around_the_tower(&mut self, moving: usize, distance: u32) -> Result<()> {
        let (pegs, level) =
            (self.request.pegs, self.level(&self.tower.smallest(moving), distance)?);
        self.existing = Some(level.len());
        while !self.is_done()? {
            let top = Position::from_index(pegs, moving, (*self.random.pick(&level)).into())?;
            let start =
                Position::new(pegs, [top.places(), &self.tower.places()[moving..]].concat())?;
            self.offer((start, self.tower.clone()));
        }
        Ok(())
    }

    /// Each table gives a share of the puzzles, with pegs renamed and ends swapped for variety.
    fn around_any_goal(&mut self, distance: u32) -> Result<()> {
        let positions = self.positions().unwrap_or(MAX_TABLE);
        let share = self.request.count.div_ceil((TABLE_WORK / positions).min(4096));
        let mut failures = 0;
        while !self.is_done()? && failures < PATIENCE {
            let goal = if failures > 1 { self.near_a_tower()? } else { self.any_position()? };
            let (level, before) = (self.level(&goal, distance)?, self.pairs.len());
            for _ in 0..if level.is_empty() { 0 } else { share.min(self.request.count - before) } {
                let index = *self.random.pick(&level);
                let pair = self.random.renamed(&self.position(index)?, &goal)?;
                let is_swapped = self.random.below(2) == 1;
                self.offer(if is_swapped { (pair.1, pair.0) } else { pair });
            }
            // Once most draws are repeats, the puzzles may be running out.
            failures = if (self.pairs.len() - before) * 4 > share { 0 } else { failures + 1 };
        }
        if self.is_done()? { Ok(()) } else { self.by_census(positions, distance) }
    }

    /// Counts the pairs over one goal of each kind, up to the names of the pegs, and draws from them.
    fn by_census(&mut self, positions: usize, distance: u32) -> Result<()> {
        let mut goals = Vec::new();
        for index in 0..positions as u32 {
            goals.extend(renamings(&self.position(index)?).map(|count| (index, count)));
            if goals.len().saturating_mul(positions) > MAX_CENSUS_WORK {
                return Ok(());
            }
        }
        let (mut pairs, mut existing) = (Vec::new(), 0usize);
        for (goal, renamings) in goals {
            let level = self.level(&self.position(goal)?, distance)?;
            existing = existing.saturating_add(level.len().saturating_mul(renamings));
            pairs.extend(level.into_iter().map(|start| (start, goal)));
        }
        self.existing = Some(existing);
        while !self.is_done()? {
            let &(start, goal) = self.random.pick(&pairs);
            let pair = self.random.renamed(&self.position(start)?, &self.position(goal)?)?;
            self.offer(pair);
        }
        Ok(())
    }
}

/// The positions that renaming pegs makes of this one, if it uses its pegs in their order.
fn renamings(position: &Position) -> Option<usize> {
    let (mut used, mut count) = (0, 1usize);
    for &peg in position.places() {
        if peg > used {
            return None;
        } else if peg == used {
            count = count.saturating_mul(position.pegs() - usize::from(used));
            used += 1;
        }
    }
    Some(count)
}
