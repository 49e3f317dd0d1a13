//! Counts, steps and best splits over ranges of pegs and discs, a row at a time.

use crate::split::{BestSplits, Split};
use crate::{Basis, Error, Result, UBig, check_pegs, frame_stewart};
use std::ops::RangeInclusive;

/// The most characters of a table, judged by its longest rows.
const MAX_CHARACTERS: u64 = 1_000_000_000;

/// The most steps of the triangle.
const MAX_STEPS: u32 = 64;

/// A table whose size has been checked.
///
/// ```
/// # use hanoi_core::table::Table;
/// let table = Table::new(4..=4, 1..=6)?;
/// let moves: Vec<String> = table.rows().map(|row| row.moves.to_string()).collect();
/// assert_eq!(moves, ["1", "3", "5", "9", "13", "17"]);
/// assert_eq!(table.triangle(3)?, [(4, vec![1u8.into(), 2u8.into(), 3u8.into()])]);
/// # Ok::<(), hanoi_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Table {
    pegs: RangeInclusive<u64>,
    discs: RangeInclusive<u64>,
}

/// What is known about one tower.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// The number of pegs.
    pub pegs: u64,
    /// The number of discs.
    pub discs: u64,
    /// The Frame-Stewart number.
    pub moves: UBig,
    /// The moves that the last disc adds.
    pub step: UBig,
    /// The preferred split, unless there are no discs.
    pub split: Option<Split>,
    /// Why no fewer moves will do.
    pub basis: Basis,
}

impl Table {
    /// The table of every number of pegs with every number of discs.
    pub fn new(pegs: RangeInclusive<u64>, discs: RangeInclusive<u64>) -> Result<Self> {
        for (what, range) in [("pegs", &pegs), ("discs", &discs)] {
            if range.is_empty() {
                let (first, last) = (range.start(), range.end());
                return Err(Error::Input(format!(
                    "the range of {what} {first}..{last} is reversed; write {last}..{first}"
                )));
            }
        }
        check_pegs(*pegs.start() as usize)?;
        check_pegs(*pegs.end() as usize)?;
        let mut characters = 0.0;
        for pegs in pegs.clone() {
            let longest_row = 2 * frame_stewart::digits(pegs, *discs.end())? + 3 * pegs + 20;
            characters += longest_row as f64 * ((discs.end() - discs.start()) as f64 + 1.0);
        }
        if characters > MAX_CHARACTERS as f64 {
            return Err(Error::Limit(format!(
                "the table could run to {characters:.1e} characters, past the limit of \
                 {MAX_CHARACTERS:e}; ask for shorter ranges"
            )));
        }
        Ok(Self { pegs, discs })
    }

    /// Every row, by pegs and then by discs.
    pub fn rows(&self) -> impl Iterator<Item = Row> {
        self.pegs.clone().flat_map(|pegs| self.discs.clone().map(move |discs| row(pegs, discs)))
    }

    /// The last row for each number of pegs, which has the largest numbers.
    pub fn last_rows(&self) -> impl Iterator<Item = Row> {
        self.pegs.clone().map(|pegs| row(pegs, *self.discs.end()))
    }

    /// For each number of pegs, for how many discs in a row the step is 1, 2, 4 and so on.
    pub fn triangle(&self, steps: u32) -> Result<Vec<(u64, Vec<UBig>)>> {
        if steps > MAX_STEPS {
            return Err(Error::Limit(format!("{steps} steps is past the limit of {MAX_STEPS}")));
        }
        let runs =
            |pegs| (0..steps).map(move |level| frame_stewart::run_length(pegs, level.into()));
        self.pegs.clone().map(|pegs| Ok((pegs, runs(pegs).collect::<Result<_>>()?))).collect()
    }
}

fn row(pegs: u64, discs: u64) -> Row {
    const CHECKED: &str = "the table's largest rows were checked";
    Row {
        pegs,
        discs,
        moves: frame_stewart::moves(pegs, discs).expect(CHECKED),
        step: frame_stewart::step(pegs, discs).expect(CHECKED),
        split: BestSplits::new(pegs, discs).expect(CHECKED).preferred(),
        basis: Basis::of_tower(pegs, discs).0,
    }
}
