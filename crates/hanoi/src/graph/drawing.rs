//! Where to draw each vertex.
//!
//! The graph is one copy of the graph with a disc fewer for each peg of the largest disc. Each peg
//! gets a corner of a figure, and its copy is the whole figure shrunk towards that corner, and so on
//! down. The figure is a triangle, a tetrahedron seen from above, or a regular polygon, and the towers
//! end up at its corners.
//!
//! On 3 pegs the largest disc goes from A to B when the rest are on C, so each copy is mirrored to
//! swap its other two corners. Then every edge has the same length and none cross: the Sierpinski
//! triangle.

use super::{Edge, Graph};
use crate::{Error, Result};
use std::f64::consts::PI;

/// The most edges of a graph that is drawn.
const MAX_DRAWN_EDGES: u64 = 200_000;

/// A graph laid out in the plane.
#[derive(Clone, Debug, PartialEq)]
pub struct Drawing {
    /// The `[x, y]` of each vertex, with x from 0 to 1 and y from 0 at the top down to `height`.
    pub points: Vec<[f64; 2]>,
    /// Every edge.
    pub edges: Vec<Edge>,
    /// The height of the drawing, whose width is 1.
    pub height: f64,
    /// About the distance between the closest vertices, by which to size dots and labels.
    pub spacing: f64,
}

impl Graph {
    /// Lays the graph out so as to show how it is built.
    pub fn drawing(&self) -> Result<Drawing> {
        self.check_drawable()?;
        let corners = corners(self.pegs());
        let weights = weights(self.pegs(), self.discs());
        let point = |vertex| {
            let mut corner_of: Vec<usize> = (0..self.pegs()).collect();
            let mut point = if weights.is_empty() { [0.5, 0.0] } else { [0.0, 0.0] };
            for (&peg, weight) in self.position(vertex).places().iter().rev().zip(&weights) {
                let (peg, [x, y]) = (usize::from(peg), corners[corner_of[usize::from(peg)]]);
                point = [point[0] + weight * x, point[1] + weight * y];
                if self.pegs() == 3 {
                    corner_of.swap((peg + 1) % 3, (peg + 2) % 3);
                }
            }
            point
        };
        let points: Vec<[f64; 2]> = (0..self.vertex_count()).map(point).collect();
        let gap = |[x, y]: [f64; 2]| (x - corners[0][0]).hypot(y - corners[0][1]);
        let closest = corners[1..].iter().copied().map(gap).fold(1.0, f64::min);
        Ok(Drawing {
            height: points.iter().map(|&[_, y]| y).fold(0.0, f64::max),
            spacing: weights.last().map_or(1.0, |weight| weight * closest),
            points,
            edges: self.edges().collect(),
        })
    }

    pub(super) fn check_drawable(&self) -> Result<()> {
        if self.edge_count() <= MAX_DRAWN_EDGES.into() {
            return Ok(());
        }
        Err(Error::Limit(format!(
            "a picture of {} would need {} vertices and {} edges, and the limit is \
             {MAX_DRAWN_EDGES} edges",
            self.describe(),
            self.vertex_count(),
            self.edge_count(),
        )))
    }
}

/// The corner of each peg, in a figure of width 1 that touches the top and the left.
fn corners(pegs: usize) -> Vec<[f64; 2]> {
    let corners: Vec<[f64; 2]> = match pegs {
        // Opposite edges are at right angles, so the edges between copies do not hide one another.
        4 => {
            let mut base = corners(3);
            base.push([0.5, base[1][1] * 2.0 / 3.0]);
            base
        }
        _ => {
            let angles = (0..pegs).map(|peg| 2.0 * PI * peg as f64 / pegs as f64);
            angles.map(|angle| [-angle.sin(), 1.0 - angle.cos()]).collect()
        }
    };
    let left = corners.iter().map(|&[x, _]| x).fold(f64::MAX, f64::min);
    let width = corners.iter().map(|&[x, _]| x - left).fold(0.0, f64::max);
    corners.iter().map(|&[x, y]| [(x - left) / width, y / width]).collect()
}

/// How far each disc, largest first, pulls a vertex towards its peg's corner. They add up to 1.
fn weights(pegs: usize, discs: usize) -> Vec<f64> {
    let shrink = match pegs {
        3 => 0.5,
        4 => 0.36,
        // A little less than the ratio at which the circles around neighbouring copies touch.
        _ => 0.9 / (1.0 + 1.0 / (PI / pegs as f64).sin()),
    };
    let powers = (0..discs as i32).map(|disc| shrink.powi(disc));
    let total: f64 = powers.clone().sum();
    powers.map(|power| power / total).collect()
}
