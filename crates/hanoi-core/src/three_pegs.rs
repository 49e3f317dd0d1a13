//! Any two positions on three pegs, in time linear in the discs.
//!
//! Largest discs that agree never move. The largest that differs moves once, with the smaller discs
//! gathered on the third peg, or twice, by way of the third peg. Gathering has one shortest way: a
//! disc k that is off its target costs 2^(k-1) moves, and sends the smaller ones to the third peg.

use crate::{Move, Peg, Plan, Position, Transfer, UBig};
use dashu_int::Word;
use std::hint::select_unpredictable;

/// The shortest paths between two positions of one puzzle with three pegs.
pub struct Routes<'a> {
    start: &'a Position,
    goal: &'a Position,
    distance: UBig,
    /// How often the largest differing disc moves on each shortest path: 0, 1 or 2 times.
    turns: Vec<u8>,
}

impl<'a> Routes<'a> {
    /// Compares the two routes. Both positions must have three pegs and the same discs.
    pub fn new(start: &'a Position, goal: &'a Position) -> Self {
        let Some(smaller) = start.differing_discs(goal).checked_sub(1) else {
            return Self { start, goal, distance: UBig::ZERO, turns: vec![0] };
        };
        let (from, to) = (start.places()[smaller], goal.places()[smaller]);
        let cost = |end: &Position, peg| gathering_cost(&end.places()[..smaller], peg);
        let once = cost(start, 3 - from - to) + cost(goal, 3 - from - to) + 1u8;
        let twice = cost(start, to) + cost(goal, from) + (UBig::ONE << smaller) + 1u8;
        let turns = [(1, once <= twice), (2, twice <= once)].into_iter().filter(|turn| turn.1);
        Self { start, goal, turns: turns.map(|turn| turn.0).collect(), distance: once.min(twice) }
    }

    /// The fewest moves.
    pub fn distance(&self) -> &UBig {
        &self.distance
    }

    /// The number of shortest paths, which is 1 or 2.
    pub fn count(&self) -> usize {
        self.turns.len()
    }

    /// Every shortest path.
    pub fn plans(&self) -> impl Iterator<Item = Plan> {
        self.turns.iter().map(|&turns| {
            let single = Transfer::single;
            let tower = |step: Move| {
                Transfer::on_three_pegs(step.disc - 1, 3 - step.from - step.to, step.to)
            };
            let (gathering, middle, scattering) = self.parts(turns);
            let mut transfers: Vec<Transfer> =
                gathering.into_iter().rev().flat_map(|step| [single(step), tower(step)]).collect();
            match middle[..] {
                [first, second] => {
                    let across = Transfer::on_three_pegs(first.disc - 1, second.to, first.from);
                    transfers.extend([single(first), across, single(second)]);
                }
                _ => transfers.extend(middle.into_iter().map(single)),
            }
            transfers.extend(scattering.into_iter().flat_map(|step| {
                let away = Transfer::on_three_pegs(step.disc - 1, step.to, 3 - step.from - step.to);
                [away, single(step.reversed())]
            }));
            Plan::new(self.start.clone(), transfers)
        })
    }

    /// The first move of each shortest path, in the order of the legal moves.
    pub fn best_moves(&self) -> Vec<Move> {
        let first = |&turns: &u8| {
            let (gathering, middle, _) = self.parts(turns);
            gathering.last().or(middle.first()).copied()
        };
        let mut moves: Vec<Move> = self.turns.iter().filter_map(first).collect();
        moves.sort();
        moves.dedup();
        moves
    }

    /// The misplaced discs of the start, the largest disc's moves, and those of the goal.
    fn parts(&self, turns: u8) -> (Vec<Move>, Vec<Move>, Vec<Move>) {
        let Some(smaller) = self.start.differing_discs(self.goal).checked_sub(1) else {
            return Default::default();
        };
        let (disc, from, to) =
            (smaller as u32 + 1, self.start.places()[smaller], self.goal.places()[smaller]);
        let third = 3 - from - to;
        let (before, middle, after) = match turns {
            1 => (third, vec![Move { disc, from, to }], third),
            _ => (to, vec![Move { disc, from, to: third }, Move { disc, from: third, to }], from),
        };
        let gather = |end: &Position, peg| misplaced(&end.places()[..smaller], peg).collect();
        (gather(self.start, before), middle, gather(self.goal, after))
    }
}

/// The moves that gather discs on `peg`: a binary digit for each disc, with no branch to mispredict.
fn gathering_cost(places: &[Peg], mut peg: Peg) -> UBig {
    let mut words = vec![0; places.len().div_ceil(Word::BITS as usize)];
    for (word, places) in words.iter_mut().zip(places.chunks(Word::BITS as usize)).rev() {
        for &place in places.iter().rev() {
            *word = *word << 1 | Word::from(place != peg);
            peg = select_unpredictable(place == peg, peg, 3u8.wrapping_sub(place + peg));
        }
    }
    UBig::from_words(&words)
}

/// From the largest down, the first move of each disc that is in the way of gathering on `peg`.
fn misplaced(places: &[Peg], mut peg: Peg) -> impl Iterator<Item = Move> {
    places.iter().enumerate().rev().filter_map(move |(i, &from)| {
        let to = peg;
        (from != to).then(|| {
            peg = 3 - from - to;
            Move { disc: i as u32 + 1, from, to }
        })
    })
}
