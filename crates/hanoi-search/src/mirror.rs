//! The second half of a tower's solution is the first half backwards, with two pegs changing places.

use hanoi_core::{Move, Peg};

/// The solution from peg A to `goal` that begins as `opening` does, up to the names of the pegs.
/// An opening starts from the tower on A, and ends with the largest disc's first move.
pub(crate) fn solution(opening: &[Move], goal: Peg) -> Vec<Move> {
    let Some((&middle, clearing)) = opening.split_last() else { return Vec::new() };
    let gathering = clearing.iter().rev().map(|step| swapped(step.reversed(), 0, middle.to));
    opening.iter().copied().chain(gathering).map(|step| swapped(step, middle.to, goal)).collect()
}

fn swapped(step: Move, one: Peg, other: Peg) -> Move {
    let rename = |peg| if peg == one || peg == other { one ^ other ^ peg } else { peg };
    Move { from: rename(step.from), to: rename(step.to), ..step }
}
