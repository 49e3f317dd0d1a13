//! A level's matrices, laid out to carry a sparse side vector to one tile of another side.
//!
//! Flipping small discs changes a distance little, so the least cell of a square of 32 by 32, or of
//! one of its rows or columns, is a good lower bound. Those floors rule out most squares and most
//! rows of the rest before the matrix itself is read.

use super::level::Level;
use super::side::Leg;
use super::vector::{FAR, LANES, Lanes, Tile};
use crate::Team;
use fearless_simd::{Simd, prelude::*, u16x32};
use hanoi_core::Result;
use minplus::Matrix;
use rayon::prelude::*;

/// Both matrices of a level.
#[derive(Clone)]
pub(super) struct Tables {
    adj: Vec<Column>,
    skew: Vec<Column>,
}

/// The 32 columns of a matrix that lead to one tile.
#[derive(Clone, Default)]
pub(super) struct Column {
    floors: Vec<u16>,
    edges: Vec<Edges>,
    squares: Vec<Square>,
}

#[derive(Clone)]
#[repr(align(64))]
struct Square([Lanes; LANES]);

/// The floors of each row and each column of a square.
#[derive(Clone)]
#[repr(align(64))]
struct Edges {
    rows: Lanes,
    cols: Lanes,
}

/// The bytes of a square and its edges on their way to another rank.
const SENT: usize = size_of::<Square>() + size_of::<Edges>();

impl Tables {
    /// The bytes of the tables for `size` positions a side.
    pub(super) fn bytes(size: usize) -> usize {
        2 * (size / LANES).pow(2) * (size_of::<Square>() + size_of::<Edges>() + size_of::<u16>())
    }

    /// The level must have at least [`LANES`] rows.
    pub(super) fn new(level: &Level<u16>) -> Self {
        Self::share_of(level, 0, 1)
    }

    /// Only the columns of the tiles `rank`, `rank + ranks`, ... The others are left empty.
    pub(super) fn share_of(level: &Level<u16>, rank: usize, ranks: usize) -> Self {
        let columns = |matrix: &Matrix<u16>| {
            let tiles = (0..level.size() / LANES).into_par_iter().with_min_len(16);
            let own = |tile| (tile % ranks == rank).then(|| Column::new(matrix, tile));
            tiles.map(|tile| own(tile).unwrap_or_default()).collect()
        };
        Self { adj: columns(&level.adj), skew: columns(&level.skew) }
    }

    /// The whole tables, from the share of every rank.
    pub(super) fn gathered(&self, team: &Team) -> Result<Self> {
        let gather = |columns: &[Column]| -> Result<_> {
            let mut whole = Vec::with_capacity(columns.len());
            for round in columns.chunks(team.ranks()) {
                let own = round.get(team.rank()).map(Column::to_bytes).unwrap_or_default();
                let parcels = team.share(own)?;
                whole.extend(parcels[..round.len()].iter().map(|bytes| Column::from_bytes(bytes)));
            }
            Ok(whole)
        };
        Ok(Self { adj: gather(&self.adj)?, skew: gather(&self.skew)? })
    }

    /// The tiles of a side.
    pub(super) fn tiles(&self) -> usize {
        self.adj.len()
    }

    /// The positions of a side.
    pub(super) fn size(&self) -> usize {
        self.tiles() * LANES
    }

    /// The columns that lead to a tile, and whether they stand in reverse order.
    #[inline(always)]
    pub(super) fn column(&self, leg: Leg, tile: usize) -> (&Column, bool) {
        match leg {
            Leg::Adj { flip_cols: true, .. } => (&self.adj[self.tiles() - 1 - tile], true),
            Leg::Adj { .. } => (&self.adj[tile], false),
            Leg::Skew => (&self.skew[tile], false),
        }
    }
}

impl Column {
    fn new(matrix: &Matrix<u16>, tile: usize) -> Self {
        let lanes = |i: usize| matrix.row(i).as_chunks::<LANES>().0[tile];
        let square = |first| Square(std::array::from_fn(|i| lanes(first + i)));
        let squares: Vec<Square> = (0..matrix.rows()).step_by(LANES).map(square).collect();
        let least = |lanes: Lanes| lanes.into_iter().fold(FAR, u16::min);
        let lower = |a: Lanes, b: &Lanes| std::array::from_fn(|j| a[j].min(b[j]));
        let edges = |Square(rows): &Square| Edges {
            rows: rows.map(least),
            cols: rows.iter().fold([FAR; LANES], lower),
        };
        let edges: Vec<Edges> = squares.iter().map(edges).collect();
        Self { floors: edges.iter().map(|edges| least(edges.cols)).collect(), edges, squares }
    }

    /// For each square its rows, and then its two edges.
    fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(self.squares.len() * SENT + 1);
        for (Square(square), Edges { rows, cols }) in self.squares.iter().zip(&self.edges) {
            bytes.extend_from_slice(bytemuck::bytes_of(square));
            bytes.extend_from_slice(bytemuck::bytes_of(&[*rows, *cols]));
        }
        bytes
    }

    fn from_bytes(bytes: &[u8]) -> Self {
        let parts = || bytes.chunks(SENT).map(|sent| sent.split_at(size_of::<Square>()));
        let edges = parts().map(|(_, edges)| bytemuck::pod_read_unaligned::<[Lanes; 2]>(edges));
        let edges: Vec<Edges> = edges.map(|[rows, cols]| Edges { rows, cols }).collect();
        Self {
            floors: edges.iter().map(|edges| edges.cols.into_iter().fold(FAR, u16::min)).collect(),
            edges,
            squares: parts()
                .map(|(square, _)| Square(bytemuck::pod_read_unaligned(square)))
                .collect(),
        }
    }

    /// The sources from the first one on that might bring a value below `ceiling`.
    #[inline(always)]
    pub(super) fn without_hopeless_start<'a>(
        &self,
        sources: &'a [Tile],
        ceiling: u16,
    ) -> &'a [Tile] {
        &sources[sources.iter().take_while(|source| self.is_hopeless(source, ceiling)).count()..]
    }

    #[inline(always)]
    fn is_hopeless(&self, source: &Tile, ceiling: u16) -> bool {
        u32::from(source.floor) + u32::from(self.floors[usize::from(source.index)])
            >= ceiling.into()
    }

    /// Lowers `values`, the largest of which is `ceiling`, by the ways from `sources`.
    #[inline(always)]
    pub(super) fn relax<S: Simd>(
        &self,
        sources: &[Tile],
        mut values: u16x32<S>,
        ceiling: u16,
    ) -> u16x32<S> {
        let simd = values.simd;
        let load = |lanes: &Lanes| u16x32::load_array_ref(simd, lanes);
        for source in sources {
            if self.is_hopeless(source, ceiling) {
                continue;
            }
            let at = usize::from(source.index);
            let edges = &self.edges[at];
            let open = load(&edges.cols).saturating_add(source.floor).simd_lt(values);
            if !open.any_true() {
                continue;
            }
            let highest_open = open.select(values, u16x32::splat(simd, 0)).reduce_max();
            let best_cases = load(&source.values).saturating_add(load(&edges.rows));
            let mut rows = best_cases.simd_lt(highest_open).to_bitmask() as u32;
            let Square(square) = &self.squares[at];
            while rows != 0 {
                let i = rows.trailing_zeros() as usize;
                rows &= rows - 1;
                values = values.min(load(&square[i]).saturating_add(source.values[i]));
            }
        }
        values
    }
}
