//! The minimum for a tower on three pegs, level by level.
//!
//! The graph of d + 1 discs is three copies of the graph of d, joined only at their corners, the
//! towers. A shortest path enters no copy twice. So from corner to corner it crosses two copies and
//! one joining move, or three copies and two, and each crossing is from one corner to another.

use crate::{Error, Result, UBig};

/// The list of results grows with the square of this.
const MAX_DISCS: usize = 10_000;

/// The distance between two corners for each of 1 to `discs` discs.
pub(super) fn minima(discs: usize) -> Result<impl Iterator<Item = UBig>> {
    if discs > MAX_DISCS {
        return Err(Error::Limit(format!("verifying on 3 pegs is limited to {MAX_DISCS} discs")));
    }
    let next = |crossing: &UBig| Some((crossing * 2u8 + 1u8).min(crossing * 3u8 + 2u8));
    Ok(std::iter::successors(Some(UBig::ZERO), next).skip(1).take(discs))
}
