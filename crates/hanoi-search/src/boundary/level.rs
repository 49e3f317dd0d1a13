//! The two boundary matrices of one number of discs.

use super::side::{Leg, Side};
use minplus::{Cost, Matrix, View};

/// The distances between the sides of the four-peg graph. Both matrices are symmetric.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level<T> {
    /// From the positions on pegs A and B to those on A and C.
    pub adj: Matrix<T>,
    /// From the positions on pegs A and B to those on C and D.
    pub skew: Matrix<T>,
}

impl<T: Cost> Level<T> {
    /// Without discs there is one position, and it lies on every side.
    pub(super) fn empty() -> Self {
        let zero = Matrix::from_cells(1, 1, vec![T::default()]);
        Self { adj: zero.clone(), skew: zero }
    }

    /// The rows and columns of each matrix.
    pub(super) fn size(&self) -> usize {
        self.adj.rows()
    }

    pub(super) fn between(&self, from: Side, to: Side) -> View<'_, T> {
        match from.leg_to(to) {
            Leg::Adj { flip_rows, flip_cols } => self.adj.view().flipped(flip_rows, flip_cols),
            Leg::Skew => self.skew.view(),
        }
    }

    /// The matrices with `size` rows and columns, a power of two.
    ///
    /// A smaller size forgets where the smallest discs are, and each cell is the least of those it
    /// replaces. A larger size repeats cells.
    pub(super) fn resized(&self, size: usize) -> Self {
        Self { adj: resized(&self.adj, size), skew: resized(&self.skew, size) }
    }
}

fn resized<T: Cost>(matrix: &Matrix<T>, size: usize) -> Matrix<T> {
    let old = matrix.rows();
    let merged = (old / size).max(1);
    Matrix::from_rows(size, size, |i, row| {
        let first = i * old / size;
        let mut least = matrix.row(first).to_vec();
        for other in first + 1..first + merged {
            least
                .iter_mut()
                .zip(matrix.row(other))
                .for_each(|(cell, &other)| *cell = other.min(*cell));
        }
        for (cells, merged) in row.chunks_mut((size / old).max(1)).zip(least.chunks(merged)) {
            cells.fill(merged.iter().copied().fold(T::INFINITY, T::min));
        }
    })
}
