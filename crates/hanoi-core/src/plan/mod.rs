//! Solutions as short lists of transfers, from which moves are streamed and skipped.
//!
//! A transfer is made of three shorter ones, so a solution of any length is a small tree.

mod moves;
mod skip;
mod transfer;

pub use moves::Moves;
pub(crate) use moves::{Labels, Run};
pub use transfer::Transfer;

use crate::split::{BestSplits, Split};
use crate::{Error, Move, Peg, Position, Result, UBig};

/// A run of legal moves from a start, however long, in little memory.
///
/// ```
/// # use hanoi_core::{Plan, UBig};
/// let plan = Plan::tower(3, 100, 0, 2)?;
/// let (_, mut rest) = plan.skip(&(plan.length() / 2u8));
/// assert_eq!(rest.next().unwrap().to_string(), "disc 100 from A to C");
/// # Ok::<(), hanoi_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Plan {
    start: Position,
    /// The pegs that are neither end of the tower's journey, in the order that piles take them.
    spares: Vec<Peg>,
    transfers: Vec<Transfer>,
}

impl Plan {
    /// The Frame-Stewart solution with the preferred split, from one peg to another.
    pub fn tower(pegs: usize, discs: usize, from: Peg, to: Peg) -> Result<Self> {
        let start = Position::tower(pegs, discs, from)?;
        match BestSplits::new(pegs as u64, discs as u64)?.preferred() {
            Some(split) => Self::following(&split, from, to),
            None => Ok(Self::new(start, Vec::new())),
        }
    }

    /// The solution that parks the piles of `split`, and builds each in the preferred way.
    pub fn following(split: &Split, from: Peg, to: Peg) -> Result<Self> {
        let (pegs, discs) = (split.pegs() as usize, split.discs() as usize);
        let start = Position::tower(pegs, discs, from)?;
        if usize::from(to) >= pegs {
            return Err(Error::Input(crate::Illegal::NoSuchPeg(to).to_string()));
        }
        if from == to {
            return Ok(Self::new(start, Vec::new()));
        }
        let (height, free_pegs) = (discs as u32, pegs as Peg);
        let spares: Vec<Peg> = (0..free_pegs).filter(|&peg| peg != from && peg != to).collect();
        let whole = Transfer { smaller: 0, height, from, to, via: spares[0], free_pegs };
        Ok(Self { start, transfers: whole.by_split(split, &spares), spares })
    }

    /// The plan of some moves that are known to be legal.
    pub fn of_moves(start: Position, moves: impl IntoIterator<Item = Move>) -> Self {
        Self::new(start, moves.into_iter().map(Transfer::single).collect())
    }

    /// Single moves and towers on 3 pegs that are known to be legal.
    pub(crate) fn new(start: Position, mut transfers: Vec<Transfer>) -> Self {
        transfers.retain(|transfer| transfer.height > 0);
        Self { start, spares: Vec::new(), transfers }
    }

    /// The same moves from a start that has further, larger discs beneath those of this plan.
    #[doc(hidden)]
    pub fn on_top_of(self, start: &Position) -> Self {
        Self { start: start.clone(), ..self }
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The outline: which pile goes where.
    pub fn transfers(&self) -> &[Transfer] {
        &self.transfers
    }

    /// The outline of one of this plan's transfers, or of one from such an outline.
    pub fn outline(&self, transfer: Transfer) -> Vec<Transfer> {
        let best = BestSplits::new(transfer.free_pegs.into(), transfer.height.into());
        match best.ok().and_then(|best| best.preferred()) {
            Some(split) => transfer.by_split(&split, &self.spares),
            None => vec![transfer],
        }
    }

    /// The number of moves.
    pub fn length(&self) -> UBig {
        transfer::total_length(&self.transfers)
    }

    /// Every move, made as it is asked for.
    pub fn moves(&self) -> Moves {
        Moves::new(self.spares.clone(), moves::pending(&self.transfers))
    }
}

impl IntoIterator for Plan {
    type Item = Move;
    type IntoIter = Moves;

    fn into_iter(self) -> Moves {
        self.moves()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::frame_stewart;
    use crate::three_pegs::Routes;

    /// Checks every move, and the result of skipping to some of them.
    fn replay(plan: &Plan, goal: Peg, random: &mut fastrand::Rng) {
        let all: Vec<Move> = plan.moves().collect();
        assert_eq!(plan.length(), all.len().into());
        let mut position = plan.start().clone();
        for (made, &step) in all.iter().enumerate() {
            if random.usize(..all.len()) < 8 {
                let (reached, rest) = plan.skip(&made.into());
                assert_eq!(reached, position);
                assert!(rest.eq(all[made..].iter().copied()), "{position:?} after {made}");
            }
            position.play(step).unwrap();
        }
        assert!(position.places().iter().all(|&peg| peg == goal));
        let (end, mut rest) = plan.skip(&(UBig::ONE << 70));
        assert_eq!((end, rest.next()), (position, None));
    }

    #[test]
    fn towers_are_solved_legally_in_the_frame_stewart_number() {
        let mut random = fastrand::Rng::with_seed(1);
        let small = (3..=9).flat_map(|pegs| (0..=14).map(move |discs| (pegs, discs)));
        for (pegs, discs) in small.chain([(4, 70), (5, 170), (8, 700), (30, 900), (255, 1500)]) {
            let from = random.u8(..pegs as Peg);
            let to = ((usize::from(from) + random.usize(1..pegs)) % pegs) as Peg;
            let plan = Plan::tower(pegs, discs, from, to).unwrap();
            assert_eq!(plan.length(), frame_stewart::moves(pegs as u64, discs as u64).unwrap());
            replay(&plan, to, &mut random);
        }
    }

    #[test]
    fn any_split_is_followed_at_its_cost() {
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..100 {
            let piles: Vec<u64> = (0..random.u8(1..6)).map(|_| random.u64(..9)).collect();
            let (pegs, discs) = (piles.len() as u64 + 2, piles.iter().sum::<u64>() + 1);
            let split = Split::new(pegs, discs, piles).unwrap();
            let plan = Plan::following(&split, 1, 0).unwrap();
            assert_eq!(plan.length(), split.moves().unwrap());
            replay(&plan, 0, &mut random);
        }
    }

    #[test]
    fn an_outline_adds_up_to_its_transfer() {
        let plan = Plan::tower(6, 50, 0, 5).unwrap();
        for &transfer in plan.transfers() {
            let parts = plan.outline(transfer);
            assert_eq!(parts.iter().map(|part| part.length()).sum::<UBig>(), transfer.length());
        }
    }

    #[test]
    fn a_tall_tower_on_three_pegs_is_the_textbooks() {
        fn textbook(disc: u32, from: Peg, to: Peg, moves: &mut Vec<Move>) {
            if disc > 0 {
                textbook(disc - 1, from, 3 - from - to, moves);
                moves.push(Move { disc, from, to });
                textbook(disc - 1, 3 - from - to, to, moves);
            }
        }
        let (plan, mut moves) = (Plan::tower(3, 18, 1, 0).unwrap(), Vec::new());
        textbook(18, 1, 0, &mut moves);
        assert!(plan.moves().eq(moves));
        replay(&plan, 0, &mut fastrand::Rng::with_seed(3));
    }

    #[test]
    fn skipping_along_a_long_path_leaves_the_rest_of_its_distance() {
        let mut random = fastrand::Rng::with_seed(4);
        for discs in [1, 2, 9, 64, 65, 130, 200_000] {
            let mut any = || Position::new(3, (0..discs).map(|_| random.u8(..3)).collect());
            let (start, goal) = (any().unwrap(), any().unwrap());
            let routes = Routes::new(&start, &goal);
            let plan = routes.plans().next().unwrap();
            for share in [0u8, 1, 3, 6, 7] {
                let made = routes.distance() * share / 7u8;
                let (here, mut rest) = plan.skip(&made);
                let onward = Routes::new(&here, &goal);
                assert_eq!(onward.distance() + &made, *routes.distance());
                assert_eq!(*Routes::new(&start, &here).distance(), made);
                assert!(rest.next().is_none_or(|step| onward.best_moves().contains(&step)));
            }
        }
    }

    #[test]
    fn a_million_discs_need_no_recursion() {
        let plan = Plan::tower(3, 1_000_000, 0, 2).unwrap();
        assert_eq!(plan.moves().next(), Some(Move { disc: 1, from: 0, to: 1 }));
        let (_, mut rest) = plan.skip(&((UBig::ONE << 500) - 1u8));
        assert_eq!(rest.next().unwrap().disc, 501);
    }
}
