//! Distance tables: the depth of every position, at its word read in base `pegs`.
//!
//! With no peg spare, shards, blocks and bits lie in just that order. So each shard has its own
//! stretch of the table, and writes the depth there wherever a level sets a bit.

use super::common_puzzle;
use super::layout::{Frame, Tiers};
use super::shard::Change;
use super::wave::Wave;
use super::words::{ones, paint};
use crate::{Job, Reservation, npy};
use fearless_simd::dispatch;
use hanoi_core::{Error, Position, Result};
use std::io::{self, Write};

/// A type for the entries of a [`Table`]: `u8`, `u16` or `u32`.
pub trait Cell:
    bytemuck::Pod + npyz::AutoSerialize + TryFrom<u32> + Into<u32> + Send + Sync
{
}

impl Cell for u8 {}
impl Cell for u16 {}
impl Cell for u32 {}

/// The distance of every position from the nearest of some sources, in cells of a chosen type.
pub struct Table<T> {
    cells: Vec<T>,
    depth: u32,
    _reservation: Reservation,
}

impl<T: Cell> Table<T> {
    /// Fills a table. It is a limit if a distance does not fit a cell.
    pub fn new(sources: &[Position], job: &Job) -> Result<Self> {
        let narrow =
            || Error::Limit(format!("a distance does not fit {} bits", 8 * size_of::<T>()));
        Self::if_it_fits(sources, job)?.ok_or_else(narrow)
    }

    fn if_it_fits(sources: &[Position], job: &Job) -> Result<Option<Self>> {
        let frame = Frame::new(common_puzzle(sources)?, |_| false)?;
        let tiers = frame.best_tiers();
        job.install(|| Self::fill(frame, tiers, sources, job))
    }

    pub(super) fn fill(
        frame: Frame,
        tiers: Tiers,
        sources: &[Position],
        job: &Job,
    ) -> Result<Option<Self>> {
        let what = format!("a distance table of {} pegs and {} discs", frame.pegs, frame.discs);
        let bytes = u128::from(frame.positions()) * size_of::<T>() as u128;
        let reservation = job.reserve(bytes, &what)?;
        let mut cells = vec![T::zeroed(); frame.positions() as usize];
        let mut wave = Wave::new(frame, tiers, sources, job)?;
        let stretch = cells.len() / wave.layout.shards();
        let mut stretches: Vec<_> = cells.chunks_mut(stretch).collect();
        while wave.unreached() > 0 {
            let Ok(depth) = T::try_from(wave.levels.len() as u32) else { return Ok(None) };
            wave.advance_noting(
                &mut stretches,
                |cells, _, change| write(depth, change, cells),
                job,
            )?;
        }
        Ok(Some(Self { cells, depth: wave.levels.len() as u32 - 1, _reservation: reservation }))
    }

    /// The distances, by [`Position::index`].
    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    /// The greatest distance.
    pub fn depth(&self) -> u32 {
        self.depth
    }
}

/// Writes `depth` for the new positions of a block, in the cells of its shard.
fn write<T: Cell>(depth: T, Change { shape, block, old, new }: Change, cells: &mut [T]) {
    let cells = &mut cells[block * shape.positions()..];
    let mut done = 0;
    if let [depth] = *bytemuck::bytes_of(&depth) {
        let bytes = bytemuck::cast_slice_mut(cells);
        done = dispatch!(shape.level, simd => paint(simd, shape.word_bits, old, new, depth, bytes));
    }
    let words = cells.chunks_exact_mut(shape.word_bits);
    for ((old, new), cells) in old.iter().zip(new).zip(words).skip(done) {
        ones(new & !old).for_each(|bit| cells[bit] = depth);
    }
}

/// A [`Table`] with the narrowest cells that hold its distances.
pub struct DistanceTable {
    source: Position,
    table: AnyTable,
}

enum AnyTable {
    U8(Table<u8>),
    U16(Table<u16>),
    U32(Table<u32>),
}

/// The distances of a [`DistanceTable`], by [`Position::index`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cells<'a> {
    /// Every distance is below 256.
    U8(&'a [u8]),
    /// Every distance is below 65536.
    U16(&'a [u16]),
    /// Some distance is 65536 or more.
    U32(&'a [u32]),
}

impl DistanceTable {
    /// The distance of every position from the nearest of `sources`.
    pub fn new(sources: &[Position], job: &Job) -> Result<Self> {
        let table = if let Some(table) = Table::if_it_fits(sources, job)? {
            AnyTable::U8(table)
        } else if let Some(table) = Table::if_it_fits(sources, job)? {
            AnyTable::U16(table)
        } else {
            AnyTable::U32(Table::new(sources, job)?)
        };
        Ok(Self { source: sources[0].clone(), table })
    }

    /// All the distances.
    pub fn cells(&self) -> Cells<'_> {
        match &self.table {
            AnyTable::U8(table) => Cells::U8(table.cells()),
            AnyTable::U16(table) => Cells::U16(table.cells()),
            AnyTable::U32(table) => Cells::U32(table.cells()),
        }
    }

    /// The distance of the position with this [`Position::index`], which must be in the table.
    #[doc(hidden)]
    pub fn at(&self, index: usize) -> u32 {
        match self.cells() {
            Cells::U8(cells) => cells[index].into(),
            Cells::U16(cells) => cells[index].into(),
            Cells::U32(cells) => cells[index],
        }
    }

    /// The distance of a position.
    pub fn distance(&self, position: &Position) -> Result<u32> {
        self.source.check_same_puzzle(position)?;
        Ok(self.at(position.index().expect("the table has a cell for it") as usize))
    }

    /// Writes the table as a one-dimensional NumPy array.
    pub fn write_npy(&self, out: &mut dyn Write) -> io::Result<()> {
        match self.cells() {
            Cells::U8(cells) => npy::write(out, &[cells.len() as u64], cells),
            Cells::U16(cells) => npy::write(out, &[cells.len() as u64], cells),
            Cells::U32(cells) => npy::write(out, &[cells.len() as u64], cells),
        }
    }
}
