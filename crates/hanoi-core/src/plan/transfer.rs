//! A *transfer* takes a pile of consecutive discs to another peg by the Frame-Stewart method: park
//! its top part, move the rest with one peg fewer, and fetch the top part. Those three are transfers
//! again, and the length of each is known in closed form.

use crate::split::{Split, first_pile};
use crate::{Move, Peg, UBig, frame_stewart};
use dashu_int::Word;
use std::ops::{Range, RangeInclusive};

/// A pile of consecutive discs going from one peg to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transfer {
    /// The number of discs smaller than the pile's.
    pub(super) smaller: u32,
    pub(super) height: u32,
    pub(super) from: Peg,
    pub(super) to: Peg,
    /// Where the top part is parked. The other free pegs are the last of the plan's spare pegs.
    pub(super) via: Peg,
    pub(super) free_pegs: Peg,
}

impl Transfer {
    /// The `discs` smallest discs of a puzzle with 3 pegs, going as a tower.
    pub(crate) fn on_three_pegs(discs: u32, from: Peg, to: Peg) -> Self {
        Self { smaller: 0, height: discs, from, to, via: 3 - from - to, free_pegs: 3 }
    }

    /// The discs of the pile, from the smallest.
    pub fn discs(self) -> RangeInclusive<u32> {
        self.smaller + 1..=self.smaller + self.height
    }

    /// The peg that the pile leaves, and the one that it ends on.
    pub fn ends(self) -> (Peg, Peg) {
        (self.from, self.to)
    }

    /// The number of pegs that it may use, those two included.
    pub fn free_pegs(self) -> usize {
        self.free_pegs.into()
    }

    /// The number of moves.
    pub fn length(self) -> UBig {
        match self.height {
            0 | 1 => self.height.into(),
            height => frame_stewart::moves(self.free_pegs.into(), height.into())
                .expect("a position has too few discs to pass the limit of digits"),
        }
    }

    /// Parking the `top` discs, moving the rest, and fetching them.
    fn around(self, top: u32, spares: &[Peg]) -> [Self; 3] {
        let Self { from, to, via, .. } = self;
        let park = Self { height: top, to: via, via: to, ..self };
        let fetch = Self { height: top, from: via, via: from, ..self };
        let rest = Self {
            smaller: self.smaller + top,
            height: self.height - top,
            // With 3 pegs free the rest is a single disc, which needs no third peg.
            via: spares.get(spares.len() + 3 - self.free_pegs()).copied().unwrap_or(via),
            free_pegs: self.free_pegs - 1,
            ..self
        };
        [park, rest, fetch]
    }

    /// The three parts of at least two discs, by the preferred split.
    pub(super) fn parts(self, spares: &[Peg]) -> [Self; 3] {
        let top = match self.free_pegs {
            3 => self.height - 1,
            pegs => first_pile(pegs.into(), self.height.into()) as u32,
        };
        self.around(top, spares)
    }

    /// Each pile parked in turn, the largest disc, and each pile fetched.
    pub(super) fn by_split(mut self, split: &Split, spares: &[Peg]) -> Vec<Self> {
        let (mut transfers, mut fetches) = (Vec::new(), Vec::new());
        for &pile in split.piles() {
            let [park, rest, fetch] = self.around(pile as u32, spares);
            transfers.push(park);
            fetches.push(fetch);
            self = rest;
        }
        transfers.push(self);
        transfers.extend(fetches.into_iter().rev());
        transfers.retain(|transfer| transfer.height > 0);
        transfers
    }

    /// On 3 pegs, the transfer of the `height` smallest discs with which this one opens.
    pub(super) fn opening(self, height: u32) -> Self {
        match (self.height - height) % 2 {
            0 => Self { height, ..self },
            _ => Self { height, to: self.via, via: self.to, ..self },
        }
    }

    /// Where the pile's discs stand in a list of places.
    pub(super) fn span(self) -> Range<usize> {
        self.smaller as usize..(self.smaller + self.height) as usize
    }

    pub(crate) fn single(Move { disc, from, to }: Move) -> Self {
        Self { smaller: disc - 1, height: 1, from, to, via: to, free_pegs: 2 }
    }
}

/// The moves of some transfers together.
///
/// A path on 3 pegs can hold a tower of every height. Their lengths, each 2^height - 1, are added
/// as binary digits, since a long number for each would take quadratic time.
pub(super) fn total_length(transfers: &[Transfer]) -> UBig {
    let (mut total, mut towers, mut powers) = (UBig::ZERO, 0u64, Vec::<Word>::new());
    for transfer in transfers {
        if transfer.free_pegs != 3 {
            total += transfer.length();
            continue;
        }
        let (mut at, mut carry) =
            ((transfer.height / Word::BITS) as usize, 1 << (transfer.height % Word::BITS));
        while carry != 0 {
            powers.resize(powers.len().max(at + 1), 0);
            let (sum, overflowed) = powers[at].overflowing_add(carry);
            (powers[at], at, carry) = (sum, at + 1, overflowed.into());
        }
        towers += 1;
    }
    total + UBig::from_words(&powers) - towers
}
