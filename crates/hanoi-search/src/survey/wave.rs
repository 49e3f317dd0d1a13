//! A breadth-first search in progress, which goes on a level at a time.
//!
//! A level has two phases, so that threads never write what another reads. First every shard that
//! is awake reads its neighbours for the positions that a move of a large disc brings in. Then every
//! shard grows on its own. Nothing changes until the first phase is over and the memory for the
//! second is reserved, so a search that has to stop is always whole, and can be saved.

use super::inlet::Inlet;
use super::layout::{Frame, Layout, Spot, Tiers};
use super::shard::{Arrival, Block, Change, Scratch, Shard, Stage};
use super::words::ones;
use crate::{Job, Reservation};
use hanoi_core::{Position, Result};
use rayon::prelude::*;
use std::sync::{Mutex, PoisonError};

/// With fewer words than this in the front, a level is over before another thread could help.
const WORDS_WORTH_SHARING: u64 = 1 << 14;

const NEXT_LEVEL: &str = "the next level of the search";

pub(crate) struct Wave {
    pub(crate) layout: Layout,
    /// The number of positions at each depth so far.
    pub(crate) levels: Vec<u64>,
    pub(super) shards: Vec<Stage<Shard>>,
    /// The shards that are waiting or growing, in order.
    awake: Vec<usize>,
    pub(super) sources: Vec<Spot>,
    reached: u64,
    held: Holdings,
    /// How many blocks and shards the last level began.
    begun: Holdings,
    scratch: Mutex<Vec<Scratch>>,
    index_bytes: u128,
    reservation: Reservation,
}

/// The numbers of growing blocks and growing shards.
#[derive(Clone, Copy, Default)]
pub(super) struct Holdings {
    pub(super) blocks: u64,
    pub(super) shards: u64,
}

/// The memory of the list of shards, which a search needs from the outset.
pub(crate) fn index_bytes(frame: &Frame, tiers: Tiers) -> u128 {
    frame.shards(tiers) as u128 * size_of::<Stage<Shard>>() as u128
}

impl Holdings {
    pub(super) fn bytes(self, frame: &Frame, tiers: Tiers) -> u128 {
        // The allocator's own headers and the lists of a level are in the constants.
        let block = frame.block_words(tiers) * 8 + 16;
        let shard = frame.pegs.pow(tiers.middle as u32) * (size_of::<Block>() + 4) + 160;
        u128::from(self.blocks) * block as u128 + u128::from(self.shards) * shard as u128
    }
}

impl Wave {
    /// A search from `sources` and the positions symmetric to them. It has reached nothing yet.
    pub(crate) fn new(frame: Frame, tiers: Tiers, sources: &[Position], job: &Job) -> Result<Self> {
        let index_bytes = index_bytes(&frame, tiers);
        let reservation = job.reserve(index_bytes, "the search")?;
        let layout = Layout::new(frame, tiers);
        let mut sources: Vec<Spot> =
            sources.iter().flat_map(|at| layout.locate_all(at.places())).collect();
        sources.sort_unstable();
        let mut shards = Vec::new();
        shards.resize_with(layout.shards(), Stage::default);
        let awake = sources.iter().map(|spot| spot.shard).filter(|&at| shards[at].wake()).collect();
        Ok(Self {
            layout,
            levels: Vec::new(),
            shards,
            awake,
            sources,
            reached: 0,
            held: Holdings::default(),
            begun: Holdings::default(),
            scratch: Mutex::default(),
            index_bytes,
            reservation,
        })
    }

    /// Works out the tallies again, after `levels` and `shards` were read from a file.
    pub(super) fn recount(&mut self) {
        self.reached = self.levels.iter().sum();
        self.awake = (0..self.shards.len()).filter(|&at| self.shards[at].is_awake()).collect();
        self.held = Holdings::default();
        for shard in &self.shards {
            if let Stage::Growing(shard) = shard {
                self.held.blocks += shard.holdings().blocks;
                self.held.shards += 1;
            }
        }
    }

    pub(crate) fn unreached(&self) -> u64 {
        self.layout.frame.positions() - self.reached
    }

    /// Whether so few positions are left that the next level could hold them all.
    pub(super) fn may_end_next(&self) -> bool {
        let most_moves = (self.layout.frame.pegs * (self.layout.frame.pegs - 1) / 2) as u64;
        self.levels.last().is_none_or(|last| self.unreached() <= last.saturating_mul(most_moves))
    }

    /// The words of the blocks that are growing.
    pub(crate) fn front_words(&self) -> u64 {
        self.held.blocks * self.layout.shape.words() as u64
    }

    /// About how many words the next level adds to them. Early on, each level begins far more than
    /// the last.
    pub(crate) fn new_words(&self) -> u64 {
        self.expected_to_begin().blocks * self.layout.shape.words() as u64
    }

    fn expected_to_begin(&self) -> Holdings {
        let expect = |begun: u64, held: u64, all: usize| {
            (begun * if 3 * begun > held { 3 } else { 1 }).min(all as u64 - held)
        };
        let (shards, blocks) = (self.shards.len(), self.shards.len() * self.layout.blocks());
        Holdings {
            blocks: expect(self.begun.blocks, self.held.blocks, blocks),
            shards: expect(self.begun.shards, self.held.shards, shards),
        }
    }

    /// About the nanoseconds that the next level takes on one thread. New memory is the dearest part.
    pub(crate) fn next_cost(&self) -> u64 {
        let pairs = (self.layout.frame.pegs * (self.layout.frame.pegs - 1) / 2) as u64;
        let links = 50 * self.awake.len() as u64 + 10 * self.held.blocks;
        5_000 + pairs * links + self.front_words() * (2 + pairs / 4) + 10 * self.new_words()
    }

    /// Reaches the next level. After a failure nothing has changed.
    pub(crate) fn advance(&mut self, job: &Job) -> Result<()> {
        self.advance_noting(&mut vec![(); self.shards.len()], |(), _, _| {}, job)
    }

    /// The same, and `record` gets each change, with the rank of its shard and that shard's notes.
    pub(crate) fn advance_noting<N: Send>(
        &mut self,
        notes: &mut [N],
        record: impl Fn(&mut N, usize, Change) + Sync,
        job: &Job,
    ) -> Result<()> {
        job.check()?;
        let depth = self.levels.len() as u32;
        // Pieces differ in cost, so each is a task (`with_max_len`). Left alone, rayon would make two
        // tasks a thread, and a core would wait at the end of every phase.
        let piece = match self.front_words() < WORDS_WORTH_SHARING {
            true => usize::MAX,
            false => self.awake.len().div_ceil(32 * rayon::current_num_threads()),
        };
        self.reserve_level()?;
        let (arrivals, _held): (Vec<_>, Vec<_>) =
            self.arrivals(depth, piece, job)?.into_iter().unzip();

        let (layout, pool) = (&self.layout, &self.scratch);
        let lock = || pool.lock().unwrap_or_else(PoisonError::into_inner);
        let shards = pick(&mut self.shards, &self.awake).zip(pick(notes, &self.awake));
        let mut work: Vec<_> =
            self.awake.iter().zip(shards).zip(arrivals.into_iter().flatten()).collect();
        let reports: Vec<Report> = (work.par_chunks_mut(piece).with_max_len(1))
            .map(|work| {
                let (mut report, mut scratch) =
                    (Report::default(), lock().pop().unwrap_or_default());
                for ((rank, (stage, notes)), arrivals) in work {
                    let arrivals = std::mem::take(arrivals);
                    let record = &mut |change: Change| record(notes, **rank, change);
                    report.grow(layout, depth, **rank, stage, &arrivals, &mut scratch, record);
                }
                lock().push(scratch);
                report
            })
            .collect();

        self.begun = Holdings::default();
        self.awake.retain(|&rank| self.shards[rank].is_awake());
        let positions = reports.iter().map(|report| report.positions).sum();
        for report in reports {
            self.begun.blocks += report.begun.blocks;
            self.begun.shards += report.begun.shards;
            self.held.blocks = self.held.blocks + report.begun.blocks - report.filled.blocks;
            self.held.shards = self.held.shards + report.begun.shards - report.filled.shards;
            self.awake.extend(report.next.into_iter().filter(|&rank| self.shards[rank].wake()));
        }
        self.awake.sort();
        self.levels.push(positions);
        self.reached += positions;
        Ok(())
    }

    fn reserve_level(&mut self) -> Result<()> {
        let new = self.expected_to_begin();
        let expected = Holdings {
            blocks: self.held.blocks + new.blocks,
            shards: self.held.shards + new.shards,
        };
        let lists = self.awake.len() * 80 + self.levels.capacity() * 16;
        let bytes = self.index_bytes + expected.bytes(&self.layout.frame, self.layout.tiers);
        self.reservation.resize(bytes + lists as u128, NEXT_LEVEL)
    }

    /// The arrivals of each shard that is awake, a piece at a time, with the memory that they take.
    fn arrivals(
        &self,
        depth: u32,
        piece: usize,
        job: &Job,
    ) -> Result<Vec<(Vec<Vec<Arrival>>, Reservation)>> {
        let gather = |ranks: &[usize]| {
            job.check()?;
            let mut inlet = Inlet::new(self, depth);
            let arrivals: Vec<_> = ranks.iter().map(|&rank| inlet.arrivals(rank)).collect();
            let bytes = arrivals.iter().map(|list| size_of_val(&list[..]) as u128).sum();
            Ok((arrivals, job.reserve(bytes, NEXT_LEVEL)?))
        };
        self.awake.par_chunks(piece).with_max_len(1).map(gather).collect()
    }

    /// The positions reached in a block.
    pub(crate) fn bits(&self, shard: usize, block: usize) -> &[u64] {
        match &self.shards[shard] {
            Stage::Asleep | Stage::Waiting => &self.layout.shape.empty,
            Stage::Growing(shard) => shard.blocks[block].bits(&self.layout.shape),
            Stage::Full(_) => &self.layout.shape.full,
        }
    }

    /// The positions not yet reached, one of each class, in the order of the search's own words.
    pub(super) fn unreached_classes(&self) -> impl Iterator<Item = Position> {
        let layout = &self.layout;
        let open = (0..layout.shards()).filter(|&at| !matches!(self.shards[at], Stage::Full(_)));
        open.flat_map(|shard| (0..layout.blocks()).map(move |block| (shard, block)))
            .flat_map(move |(shard, block)| {
                let words = self.bits(shard, block).iter().zip(&layout.shape.full).enumerate();
                words.flat_map(move |(word, (reached, all))| {
                    ones(all & !reached).map(move |bit| Spot { shard, block, word, bit })
                })
            })
            .filter(|&spot| layout.frame.is_first_of_its_class(&layout.named_places(spot)))
            .map(|spot| layout.position(spot))
    }
}

/// The items at these places, which are in increasing order.
fn pick<'a, T>(items: &'a mut [T], places: &[usize]) -> impl Iterator<Item = &'a mut T> {
    let (mut rest, mut passed) = (items.iter_mut(), 0);
    places.iter().filter_map(move |&at| rest.nth(at - std::mem::replace(&mut passed, at + 1)))
}

/// What a level did to some shards.
#[derive(Default)]
struct Report {
    positions: u64,
    begun: Holdings,
    filled: Holdings,
    /// The neighbours of the shards that were begun.
    next: Vec<usize>,
}

impl Report {
    #[expect(clippy::too_many_arguments)]
    fn grow(
        &mut self,
        layout: &Layout,
        depth: u32,
        rank: usize,
        stage: &mut Stage<Shard>,
        arrivals: &[Arrival],
        scratch: &mut Scratch,
        record: &mut dyn FnMut(Change),
    ) {
        if matches!(stage, Stage::Waiting) && !arrivals.is_empty() {
            *stage = Stage::Growing(Shard::new(vec![Block::Asleep; layout.blocks()].into()));
            self.begun.shards += 1;
            layout.classes.neighbours(rank, |neighbour| self.next.push(neighbour.rank));
        }
        let Stage::Growing(shard) = stage else { return };
        let growth = shard.advance(layout, depth, arrivals, scratch, record);
        self.positions += growth.positions * layout.classes.size(rank);
        self.begun.blocks += growth.blocks_begun;
        self.filled.blocks += growth.blocks_filled;
        if shard.is_full() {
            *stage = Stage::Full(depth);
            self.filled.shards += 1;
        }
    }
}
