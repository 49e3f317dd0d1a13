//! Positions and the rule of the game.
//!
//! The discs on a peg are always in order, so a position is just one peg for each disc. A disc may
//! go from one peg to another exactly when no smaller disc is on either.

use crate::{Error, Result};
use std::fmt;

/// A peg, counted from 0. People see it as a letter: see [`PegName`].
pub type Peg = u8;

/// The most pegs that a [`Position`] can have.
pub const MAX_PEGS: usize = Peg::MAX as usize;

/// The most discs that a [`Position`] can have.
pub const MAX_DISCS: usize = 1_000_000;

/// Refuses a number of pegs that no [`Position`] can have.
pub fn check_pegs(pegs: usize) -> Result<()> {
    match pegs {
        0..3 => Err(Error::Input(format!("a puzzle needs at least 3 pegs, not {pegs}"))),
        3..=MAX_PEGS => Ok(()),
        _ => Err(Error::Limit(format!("{pegs} pegs is past the limit of {MAX_PEGS}"))),
    }
}

fn check_discs(discs: usize) -> Result<()> {
    if discs > MAX_DISCS {
        return Err(Error::Limit(format!("{discs} discs is past the limit of {MAX_DISCS}")));
    }
    Ok(())
}

/// Shows a peg as `A` to `Z`, and from there on as spreadsheets name columns: `AA`, `AB`, ...
#[derive(Clone, Copy, Debug)]
pub struct PegName(pub Peg);

impl fmt::Display for PegName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 >= 26 {
            write!(f, "{}", char::from(b'A' + self.0 / 26 - 1))?;
        }
        write!(f, "{}", char::from(b'A' + self.0 % 26))
    }
}

/// One disc going from one peg to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Move {
    /// The disc; 1 is the smallest.
    pub disc: u32,
    /// The peg that it leaves.
    pub from: Peg,
    /// The peg that it lands on.
    pub to: Peg,
}

impl Move {
    /// The move that undoes this one.
    pub fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, ..self }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "disc {} from {} to {}", self.disc, PegName(self.from), PegName(self.to))
    }
}

/// Why a move breaks the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Illegal {
    /// The puzzle has no such peg.
    NoSuchPeg(Peg),
    /// The move starts and ends on this peg.
    SamePeg(Peg),
    /// There is nothing on this peg to move.
    EmptyPeg(Peg),
    /// The move names a disc that is not the top one of its peg.
    NotOnTop {
        /// The disc named.
        disc: u32,
        /// The disc on top.
        top: u32,
    },
    /// The disc would cover a smaller one.
    OnSmaller {
        /// The disc moved.
        disc: u32,
        /// The smaller disc.
        beneath: u32,
    },
}

impl fmt::Display for Illegal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::NoSuchPeg(peg) => write!(f, "there is no peg {}", PegName(peg)),
            Self::SamePeg(peg) => write!(f, "it goes from peg {} to itself", PegName(peg)),
            Self::EmptyPeg(peg) => write!(f, "peg {} is empty", PegName(peg)),
            Self::NotOnTop { disc, top } => {
                write!(f, "disc {disc} is not on top of that peg; disc {top} is")
            }
            Self::OnSmaller { disc, beneath } => {
                write!(f, "disc {disc} cannot lie on the smaller disc {beneath}")
            }
        }
    }
}

/// Where every disc is. It prints as a word, largest disc first, and as stacks with `{:#}` or past
/// 26 pegs.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Position {
    pegs: Peg,
    places: Vec<Peg>,
}

impl Position {
    /// The position with disc `i + 1` on peg `places[i]`: smallest disc first.
    pub fn new(pegs: usize, places: Vec<Peg>) -> Result<Self> {
        check_pegs(pegs)?;
        check_discs(places.len())?;
        if let Some(i) = places.iter().rposition(|&peg| usize::from(peg) >= pegs) {
            let (disc, peg) = (i + 1, PegName(places[i]));
            return Err(Error::Input(format!(
                "disc {disc} is on peg {peg}, but there are only {pegs} pegs"
            )));
        }
        Ok(Self { pegs: pegs as Peg, places })
    }

    /// All discs on one peg.
    pub fn tower(pegs: usize, discs: usize, peg: Peg) -> Result<Self> {
        check_discs(discs)?;
        Self::new(pegs, vec![peg; discs])
    }

    /// The position whose word, read in base `pegs`, is `index`. Higher digits are ignored.
    pub fn from_index(pegs: usize, discs: usize, mut index: u64) -> Result<Self> {
        let mut position = Self::tower(pegs, discs, 0)?;
        for place in &mut position.places {
            *place = (index % pegs as u64) as Peg;
            index /= pegs as u64;
        }
        Ok(position)
    }

    /// The word read in base `pegs`, which is Sage's vertex number, if it fits.
    pub fn index(&self) -> Option<u64> {
        self.places.iter().rev().try_fold(0u64, |index, &peg| {
            index.checked_mul(self.pegs.into())?.checked_add(peg.into())
        })
    }

    /// The number of pegs.
    pub fn pegs(&self) -> usize {
        self.pegs.into()
    }

    /// The number of discs.
    pub fn discs(&self) -> usize {
        self.places.len()
    }

    /// The peg of each disc, smallest disc first.
    pub fn places(&self) -> &[Peg] {
        &self.places
    }

    /// The position of the `discs` smallest discs alone.
    #[doc(hidden)]
    pub fn smallest(&self, discs: usize) -> Self {
        Self { pegs: self.pegs, places: self.places[..discs.min(self.discs())].to_vec() }
    }

    /// The number of discs up to the largest that is on another peg in `other`. Larger discs than
    /// that never move on a shortest path.
    #[doc(hidden)]
    pub fn differing_discs(&self, other: &Self) -> usize {
        self.places.iter().zip(&other.places).rposition(|(a, b)| a != b).map_or(0, |i| i + 1)
    }

    /// The peg that holds every disc, if there are discs and one does.
    pub fn tower_peg(&self) -> Option<Peg> {
        let first = *self.places.first()?;
        self.places.iter().all(|&peg| peg == first).then_some(first)
    }

    /// The discs on each peg, bottom first.
    pub fn stacks(&self) -> Vec<Vec<u32>> {
        let mut stacks = vec![Vec::new(); self.pegs()];
        for (i, &peg) in self.places.iter().enumerate().rev() {
            stacks[usize::from(peg)].push(i as u32 + 1);
        }
        stacks
    }

    /// The top disc of a peg.
    pub fn top(&self, peg: Peg) -> Option<u32> {
        self.places.iter().position(|&place| place == peg).map(|i| i as u32 + 1)
    }

    /// Every legal move, ordered by disc and then by the peg that it lands on.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut free: Vec<Peg> = (0..self.pegs).collect();
        let mut moves = Vec::new();
        for (disc, &from) in (1..).zip(&self.places) {
            if free.len() < 2 {
                break;
            }
            if let Ok(at) = free.binary_search(&from) {
                free.remove(at);
                moves.extend(free.iter().map(|&to| Move { disc, from, to }));
            }
        }
        moves
    }

    /// Makes a move, or leaves the position as it is and says why the move is illegal.
    pub fn play(&mut self, step: Move) -> std::result::Result<(), Illegal> {
        let Move { disc, from, to } = step;
        if let Some(peg) = [from, to].into_iter().find(|&peg| peg >= self.pegs) {
            return Err(Illegal::NoSuchPeg(peg));
        }
        if from == to {
            return Err(Illegal::SamePeg(from));
        }
        let top = self.top(from).ok_or(Illegal::EmptyPeg(from))?;
        if top != disc {
            return Err(Illegal::NotOnTop { disc, top });
        }
        let (smaller, rest) = self.places.split_at_mut(disc as usize - 1);
        if let Some(i) = smaller.iter().position(|&peg| peg == to) {
            return Err(Illegal::OnSmaller { disc, beneath: i as u32 + 1 });
        }
        rest[0] = to;
        Ok(())
    }

    /// The position after a move that is known to be legal; [`Self::play`] checks one.
    ///
    /// # Panics
    ///
    /// If the puzzle has no such disc.
    pub fn after(&self, step: Move) -> Self {
        let mut next = self.clone();
        next.places[step.disc as usize - 1] = step.to;
        next
    }

    /// Refuses a goal that does not have this position's pegs and discs.
    #[doc(hidden)]
    pub fn check_same_puzzle(&self, goal: &Self) -> Result<()> {
        for (what, ours, theirs) in
            [("discs", self.discs(), goal.discs()), ("pegs", self.pegs(), goal.pegs())]
        {
            if ours != theirs {
                return Err(Error::Input(format!(
                    "the start and the goal differ in their number of {what}: {ours} and {theirs}"
                )));
            }
        }
        Ok(())
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.pegs > 26 || f.alternate() {
            return f.pad(&stacks_text(&self.stacks()));
        }
        let word: Vec<u8> = self.places.iter().rev().map(|&peg| b'A' + peg).collect();
        f.pad(str::from_utf8(&word).expect("letters are ASCII"))
    }
}

/// Stacks as they are typed: `[[3],[2,1],[]]`.
pub(crate) fn stacks_text(stacks: &[Vec<u32>]) -> String {
    let (mut text, mut digits) = (String::from("["), itoa::Buffer::new());
    for (peg, stack) in stacks.iter().enumerate() {
        text += if peg == 0 { "[" } else { ",[" };
        for (level, &disc) in stack.iter().enumerate() {
            text += if level == 0 { "" } else { "," };
            text += digits.format(disc);
        }
        text += "]";
    }
    text + "]"
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} on {} pegs", self.pegs)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn listed_moves_are_exactly_the_playable_ones() {
        for pegs in 3..=5u8 {
            for index in 0..u64::from(pegs).pow(4) {
                let position = Position::from_index(pegs.into(), 4, index).unwrap();
                assert_eq!(position.index(), Some(index));
                let playable: Vec<Move> = (0..=5)
                    .flat_map(|disc| (0..=pegs).map(move |from| (disc, from)))
                    .flat_map(|(disc, from)| (0..=pegs).map(move |to| Move { disc, from, to }))
                    .filter(|&step| position.clone().play(step).is_ok())
                    .collect();
                assert_eq!(position.legal_moves(), playable, "{position:?}");
            }
        }
    }

    #[test]
    fn the_index_is_sages_vertex_number() {
        assert_eq!(Position::from_index(4, 3, 19).unwrap().to_string(), "BAD");
    }
}
