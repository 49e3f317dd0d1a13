//! The moves of a plan, handed out a few thousand at a time.
//!
//! Transfers of equal height with equally many free pegs make the same moves, up to the names of
//! their pegs and discs. So each short kind is worked out once, as a *pattern*, and the tree of
//! transfers is only walked down to where a pattern fits.

use super::Transfer;
use crate::{Move, Peg};
use std::collections::HashMap;

/// Patterns of up to this many moves stay in the processor's first cache.
const MAX_PATTERN: usize = 4096;

/// The real peg for each peg of a pattern, where 0, 1 and 2 are `from`, `to` and `via`.
pub(crate) type Labels = [Peg; 256];

/// Moves in a row: part of a pattern, and how to rename it.
pub(crate) struct Run<'a> {
    pub pattern: &'a [Move],
    pub labels: &'a Labels,
    pub smaller: u32,
    /// Whole patterns of one plan with equal keys make the same moves between pegs.
    pub key: Option<(usize, [Peg; 3])>,
}

impl Run<'_> {
    #[inline]
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.pattern.iter().map(|&step| renamed(step, self.labels, self.smaller))
    }
}

#[inline]
fn renamed(step: Move, labels: &Labels, smaller: u32) -> Move {
    let label = |peg: Peg| labels[usize::from(peg)];
    Move { disc: step.disc + smaller, from: label(step.from), to: label(step.to) }
}

/// A transfer that is still to come, or the rest of one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pending {
    pub transfer: Transfer,
    /// On 3 pegs, the height of the opening that is already made. One entry so stands for all the
    /// levels above it, and a tall tower needs no entry for each disc.
    pub opened: u32,
}

impl Pending {
    pub fn whole(transfer: Transfer) -> Self {
        Self { transfer, opened: 0 }
    }
}

/// The transfers in the order in which they wait: the next one last.
pub(super) fn pending(transfers: &[Transfer]) -> Vec<Pending> {
    transfers.iter().rev().copied().map(Pending::whole).collect()
}

/// The moves of a [`Plan`](super::Plan), in memory that does not grow with their number.
#[derive(Clone, Debug)]
pub struct Moves {
    spares: Vec<Peg>,
    /// The transfers still to come, the next one last.
    pending: Vec<Pending>,
    patterns: Vec<Vec<Move>>,
    /// The pattern for each number of free pegs and height, or `None` where it would be too long.
    kinds: HashMap<(Peg, u32), Option<usize>>,
    current: usize,
    made: usize,
    labels: Labels,
    smaller: u32,
}

impl Moves {
    pub(super) fn new(spares: Vec<Peg>, pending: Vec<Pending>) -> Self {
        let mut labels = [0; 256];
        labels[3..].iter_mut().zip(spares.iter().rev()).for_each(|(label, &peg)| *label = peg);
        let patterns = vec![vec![Move { disc: 1, from: 0, to: 1 }]];
        let kinds = HashMap::new();
        Self { spares, pending, patterns, kinds, current: 0, made: 1, labels, smaller: 0 }
    }

    /// The next moves: at least one, and at most `most`.
    pub(crate) fn next_run(&mut self, most: usize) -> Option<Run<'_>> {
        if most == 0 {
            return None;
        }
        if self.made == self.patterns[self.current].len() {
            self.begin_next_transfer()?;
        }
        let whole = &self.patterns[self.current];
        let pattern = &whole[self.made..][..most.min(whole.len() - self.made)];
        self.made += pattern.len();
        let ends = [self.labels[0], self.labels[1], self.labels[2]];
        let key = (pattern.len() == whole.len()).then_some((self.current, ends));
        Some(Run { pattern, labels: &self.labels, smaller: self.smaller, key })
    }

    fn begin_next_transfer(&mut self) -> Option<()> {
        loop {
            let Pending { transfer, opened } = self.pending.pop()?;
            if opened > 0 {
                self.open(transfer, opened + 1, 1);
            } else if let Some(pattern) = self.pattern(transfer.free_pegs, transfer.height) {
                self.labels[..3].copy_from_slice(&[transfer.from, transfer.to, transfer.via]);
                (self.current, self.made, self.smaller) = (pattern, 0, transfer.smaller);
                return Some(());
            } else if transfer.free_pegs == 3 {
                self.open(transfer, MAX_PATTERN.ilog2() + 1, 0);
            } else {
                self.pending.extend(transfer.parts(&self.spares).map(Pending::whole).iter().rev());
            }
        }
    }

    /// Queues the opening of `height` discs of a transfer on 3 pegs, from part number `first` on.
    fn open(&mut self, transfer: Transfer, height: u32, first: usize) {
        self.pending
            .extend((height < transfer.height).then_some(Pending { transfer, opened: height }));
        let parts = transfer.opening(height).parts(&[]).map(Pending::whole);
        self.pending.extend(parts[first..].iter().rev());
    }

    /// The pattern of a kind of transfer. It recurses at most once for each peg and each doubling.
    fn pattern(&mut self, free_pegs: Peg, height: u32) -> Option<usize> {
        if height == 1 {
            return Some(0);
        }
        if height as usize > MAX_PATTERN {
            return None;
        }
        if let Some(&known) = self.kinds.get(&(free_pegs, height)) {
            return known;
        }
        let model = Transfer { smaller: 0, height, from: 0, to: 1, via: 2, free_pegs };
        let pattern = (model.length() <= MAX_PATTERN.into()).then(|| {
            let spares: Vec<Peg> = (3..=free_pegs).rev().collect();
            let mut labels: Labels = std::array::from_fn(|peg| peg as Peg);
            let mut moves = Vec::new();
            for part in model.parts(&spares) {
                let shorter = self.pattern(part.free_pegs, part.height).expect("a part is shorter");
                labels[..3].copy_from_slice(&[part.from, part.to, part.via]);
                let steps = self.patterns[shorter].iter();
                moves.extend(steps.map(|&step| renamed(step, &labels, part.smaller)));
            }
            self.patterns.push(moves);
            self.patterns.len() - 1
        });
        self.kinds.insert((free_pegs, height), pattern);
        pattern
    }
}

impl Iterator for Moves {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        if self.made == self.patterns[self.current].len() {
            self.begin_next_transfer()?;
        }
        self.made += 1;
        Some(renamed(self.patterns[self.current][self.made - 1], &self.labels, self.smaller))
    }
}
