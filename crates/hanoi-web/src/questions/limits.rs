//! The sizes that the page offers. It reads them from here, so they are stated once.

use crate::forecast;
use hanoi::moves::Format;
use hanoi::{Error, Result};
use serde_json::{Map, Value, json};
use std::ops::RangeInclusive;

/// The most bytes of a request.
pub(crate) const MAX_BYTES: usize = 1 << 20;

/// The numbers of pegs in every view.
pub(crate) const PEGS: RangeInclusive<usize> = 3..=8;

/// The most moves that are replayed or exported.
pub(super) const MAX_MOVES: usize = 10_000;
pub(super) const SPLIT_DISCS: usize = 64;
pub(super) const MATRIX_DISCS: usize = 9;

/// The most discs in a game, chosen so that even the first hint for a new goal comes at once.
pub(super) fn play_discs(pegs: usize) -> usize {
    match pegs {
        3 => 12,
        4 => 11,
        5 => 10,
        6 | 7 => 8,
        _ => 7,
    }
}

/// The most discs of a graph whose vertices can still be told apart on a screen.
pub(super) fn graph_discs(pegs: usize) -> usize {
    match pegs {
        3 => 6,
        4 | 5 => 4,
        _ => 3,
    }
}

pub(crate) fn all() -> Value {
    let by_pegs = |most: fn(usize) -> usize| {
        PEGS.map(|pegs| (pegs.to_string(), most(pegs).into())).collect::<Map<_, _>>()
    };
    json!({
        "pegs": [PEGS.start(), PEGS.end()],
        "play": by_pegs(play_discs),
        "graph": by_pegs(graph_discs),
        "split": SPLIT_DISCS,
        "matrices": MATRIX_DISCS,
        "proof": by_pegs(forecast::most_discs),
        "moves": MAX_MOVES,
        "formats": Format::ALL.map(Format::name),
    })
}

pub(crate) fn within(what: &str, number: usize, range: RangeInclusive<usize>) -> Result<()> {
    if range.contains(&number) {
        return Ok(());
    }
    let (least, most) = range.into_inner();
    Err(Error::Limit(format!("the page takes {least} to {most} {what} here, not {number}")))
}
