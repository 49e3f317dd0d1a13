//! Reads a solution out of a corridor that has members.
//!
//! From the tower, some move always leads to a member whose h is one less. That ends in a cleared
//! position. The largest disc then crosses, and the clearing runs backwards with A and the last peg
//! changing places.

use super::members::Members;
use crate::{Team, mirror};
use hanoi_core::{Error, Move, Peg, Position, Result};

/// The h of each position, where it is a member. Every rank must call this.
pub(super) fn distances(
    team: &Team,
    members: &Members,
    of: &[Position],
) -> Result<Vec<Option<u64>>> {
    let places =
        [of.iter().map(|position| members.shape.locate(position.places())).collect::<Vec<_>>()];
    let answers = members.ask(team, &places, |&(key, _)| key)?;
    let rows = members.rows(team, &answers, 0, places[0].iter().map(|&(key, _)| key));
    let h = |(row, &(_, cell)): (Option<&[u8]>, &(_, usize))| u64::from(row?[cell]).checked_sub(1);
    Ok(rows.into_iter().zip(&places[0]).map(h).collect())
}

/// A shortest way to move a tower of one more disc from A to the last peg.
pub(super) fn solution(team: &Team, members: &Members, clearing: u64) -> Result<Vec<Move>> {
    let (pegs, discs) = (members.shape.pegs, members.shape.small + members.shape.large);
    let broken = || Error::Machine("a corridor does not lead to a cleared position".into());
    let mut position = Position::tower(pegs, discs, 0)?;
    let mut moves = Vec::new();
    for left in (0..clearing).rev() {
        let choices = position.legal_moves();
        let mut after: Vec<_> = choices.iter().map(|&step| position.after(step)).collect();
        let nearer = distances(team, members, &after)?.iter().position(|&h| h == Some(left));
        let nearer = nearer.ok_or_else(broken)?;
        moves.push(choices[nearer]);
        position = after.swap_remove(nearer);
    }
    let last = pegs as Peg - 1;
    let empty = (1..=last).find(|peg| !position.places().contains(peg)).ok_or_else(broken)?;
    moves.push(Move { disc: discs as u32 + 1, from: 0, to: empty });
    Ok(mirror::solution(&moves, last))
}
