//! The bounds of a proof: how long a clearing of each size may be and still matter.
//!
//! Take the busiest disc out of a clearing of k discs within B(k) moves. What is left clears k - 1
//! discs within B(k - 1) moves, where B falls by what that disc is sure to have moved: the average,
//! or more where a [`Lemma`] says so. A lemma also says how many discs move that often, since any
//! `lemma.discs` of the k are a clearing of their own. That number is the level's *quorum*.

use super::lemma::Lemma;
use super::shape::{MAX_LARGE, MAX_PEGS, small_discs};
use hanoi_core::{Error, Result, frame_stewart};

/// Distances are kept in bytes, with a little room to count past the bound.
pub(super) const MAX_BOUND: u8 = 250;

/// What one corridor is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Level {
    pub discs: usize,
    /// The corridor holds the positions on clearings of at most this many moves.
    pub bound: u8,
    /// The fewest discs of such a clearing whose deletion leaves one within the bound below.
    pub quorum: u8,
}

/// The length of the Frame-Stewart clearing of `discs` discs, or `u64::MAX` if it is longer.
pub(super) fn frame_stewart_clearing(pegs: usize, discs: usize) -> Result<u64> {
    let moves = frame_stewart::moves(pegs as u64, discs as u64 + 1)?;
    Ok(u64::try_from(moves >> 1).unwrap_or(u64::MAX))
}

/// The levels to lift, from one disc up, to find every clearing of `discs` discs within `bound`.
///
/// They end at the first corridor that is empty if Frame-Stewart is right, as all above it then are
/// empty too. There are none if that is the first, where one disc would have to clear in no moves.
pub(super) fn levels(
    pegs: usize,
    discs: usize,
    mut bound: u64,
    lemmas: &[Lemma],
) -> Result<Vec<Level>> {
    let mut levels = Vec::new();
    for k in (1..=discs).rev() {
        let known = lemmas.iter().filter(|lemma| lemma.discs <= k);
        let average = bound.div_ceil(k as u64);
        let busiest = known.clone().map(|lemma| lemma.moves).fold(average, u64::max);
        // Never below what it takes to settle the smaller size as well.
        let least = frame_stewart_clearing(pegs, k - 1)?.saturating_sub(1);
        let below = bound.saturating_sub(busiest).max(least);
        let enough = known.filter(|lemma| bound.saturating_sub(lemma.moves) <= below);
        let quorum = enough.map(|lemma| k + 1 - lemma.discs).fold(1, usize::max);
        // Below a corridor that has members, every corridor has some.
        let has_members_below = k > 1 && below > least;
        if has_members_below || bound >= frame_stewart_clearing(pegs, k)? || least >= u64::MAX - 1 {
            check_limits(pegs, k, bound)?;
            levels.push(Level { discs: k, bound: bound as u8, quorum: quorum as u8 });
        }
        bound = below;
    }
    levels.reverse();
    Ok(levels)
}

fn check_limits(pegs: usize, discs: usize, bound: u64) -> Result<()> {
    let limit = if pegs > MAX_PEGS {
        format!("{MAX_PEGS} pegs; counting moves settles up to {} discs", pegs * (pegs - 1) / 2)
    } else if bound > MAX_BOUND.into() {
        format!("solutions of {} moves", 2 * u64::from(MAX_BOUND) + 3)
    } else if discs > MAX_LARGE + small_discs(pegs) {
        format!("{} discs on {pegs} pegs", MAX_LARGE + small_discs(pegs) + 1)
    } else {
        return Ok(());
    };
    Err(Error::Limit(format!("this size needs corridors, which are limited to {limit}")))
}
