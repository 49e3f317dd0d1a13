//! What the oracle asks of a search engine, and the simplest engine: a table of every distance.

use crate::survey::DistanceTable;
use crate::{Job, Move, Position, Result, UBig};
use hanoi_search::pair::PairSearch;
use rustc_hash::FxHashMap;

/// An engine for one goal. The positions that it is given are of the goal's puzzle.
pub(super) trait Engine {
    fn distance(&mut self, start: &Position) -> Result<u32>;

    /// In the order of the legal moves.
    fn best_moves(&mut self, start: &Position) -> Result<Vec<Move>>;

    /// What the last question proved of its distance, even if it failed.
    fn at_least(&self) -> u32 {
        0
    }

    /// The path that takes the first best move each time, so that every engine gives the same one.
    fn path(&mut self, start: &Position) -> Result<Vec<Move>> {
        let (mut here, mut moves) = (start.clone(), Vec::new());
        while let Some(&step) = self.best_moves(&here)?.first() {
            here = here.after(step);
            moves.push(step);
        }
        Ok(moves)
    }

    fn count_paths(&mut self, start: &Position, job: &Job) -> Result<UBig> {
        const WHAT: &str = "counting the paths";
        let mut layer = FxHashMap::from_iter([(start.clone(), UBig::ONE)]);
        let mut memory = job.reserve_nothing();
        for _ in 0..self.distance(start)? {
            let mut next = FxHashMap::<Position, UBig>::default();
            for (here, count) in &layer {
                for step in self.best_moves(here)? {
                    *next.entry(here.after(step)).or_default() += count;
                }
                memory
                    .resize(((layer.len() + next.len()) * (start.discs() + 200)) as u128, WHAT)?;
            }
            job.check()?;
            layer = next;
        }
        Ok(layer.into_values().sum())
    }
}

impl Engine for PairSearch {
    fn distance(&mut self, start: &Position) -> Result<u32> {
        self.distance(start)
    }

    fn best_moves(&mut self, start: &Position) -> Result<Vec<Move>> {
        self.best_moves(start)
    }

    fn at_least(&self) -> u32 {
        self.at_least()
    }

    fn path(&mut self, start: &Position) -> Result<Vec<Move>> {
        self.path(start)
    }

    fn count_paths(&mut self, start: &Position, _: &Job) -> Result<UBig> {
        self.count_paths(start)
    }
}

/// The table of the smallest discs, for starts whose larger discs are in place.
pub(super) struct Lookup {
    table: DistanceTable,
    discs: usize,
}

impl Lookup {
    pub(super) fn new(goal: &Position, job: &Job) -> Result<Self> {
        Ok(Self {
            table: DistanceTable::new(std::slice::from_ref(goal), job)?,
            discs: goal.discs(),
        })
    }

    pub(super) fn discs(&self) -> usize {
        self.discs
    }
}

impl Engine for Lookup {
    fn distance(&mut self, start: &Position) -> Result<u32> {
        self.table.distance(&start.smallest(self.discs))
    }

    fn best_moves(&mut self, start: &Position) -> Result<Vec<Move>> {
        let start = start.smallest(self.discs);
        let (index, pegs) = (start.index().expect("it has a table") as usize, start.pegs());
        let mut moves = start.legal_moves();
        moves.retain(|&Move { disc, from, to }| {
            let weight = pegs.pow(disc - 1);
            self.table.at(index - weight * usize::from(from) + weight * usize::from(to))
                < self.table.at(index)
        });
        Ok(moves)
    }
}
