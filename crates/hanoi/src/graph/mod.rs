//! The Hanoi graph itself: its edges, the shortest paths through it, a drawing and file formats.
//!
//! A vertex is a position, numbered by its word read in base `pegs`, as Sage numbers it. Edges are
//! made as they are asked for, so a graph takes no memory.

mod drawing;
mod export;
mod svg;
#[cfg(test)]
mod tests;

pub use drawing::Drawing;
pub use export::{Export, Format};

use crate::survey::DistanceTable;
use crate::{Error, Job, Move, Peg, Position, Result};
use hanoi_core::counted;

/// The graph of all positions and moves for some numbers of pegs and discs.
///
/// ```
/// let graph = hanoi::graph::Graph::new(4, 3)?;
/// assert_eq!((graph.vertex_count(), graph.edges().count()), (64, 168));
/// assert_eq!(graph.position(19).to_string(), "BAD");
/// # Ok::<(), hanoi::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Graph {
    first: Position,
    vertices: u64,
}

/// An edge, from its lower vertex to its higher one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    /// The lower vertex.
    pub from: u64,
    /// The higher vertex.
    pub to: u64,
    /// The move that leads from the one to the other.
    pub step: Move,
}

impl Graph {
    /// The graph, if its vertices can be numbered in 64 bits.
    pub fn new(pegs: usize, discs: usize) -> Result<Self> {
        let first = Position::tower(pegs, discs, 0)?;
        let vertices = (pegs as u64).checked_pow(discs as u32).ok_or_else(|| {
            Error::Limit(format!(
                "the graph would have {pegs}^{discs} vertices, and the limit is 2^64 - 1"
            ))
        })?;
        Ok(Self { first, vertices })
    }

    /// The number of pegs.
    pub fn pegs(&self) -> usize {
        self.first.pegs()
    }

    /// The number of discs.
    pub fn discs(&self) -> usize {
        self.first.discs()
    }

    /// The number of vertices.
    pub fn vertex_count(&self) -> u64 {
        self.vertices
    }

    /// The number of edges: each pair of pegs allows one move wherever it holds a disc.
    pub fn edge_count(&self) -> u128 {
        let pegs = self.pegs() as u128;
        let holding = u128::from(self.vertices) - (pegs - 2).pow(self.discs() as u32);
        pegs * (pegs - 1) / 2 * holding / 2
    }

    /// The position of a vertex.
    pub fn position(&self, vertex: u64) -> Position {
        Position::from_index(self.pegs(), self.discs(), vertex).expect("the size was checked")
    }

    /// Every edge once, in the order of its lower vertex and then its higher one.
    pub fn edges(&self) -> Edges {
        let weights = (0..self.discs() as u32).map(|disc| (self.pegs() as u64).pow(disc)).collect();
        Edges {
            places: self.first.places().to_vec(),
            weights,
            covered: vec![false; self.pegs()],
            vertices: 0..self.vertices,
            pending: Vec::new(),
            given: 0,
        }
    }

    /// All the shortest paths between two positions of this graph.
    pub fn shortest_paths(
        &self,
        start: &Position,
        goal: &Position,
        job: &Job,
    ) -> Result<ShortestPaths> {
        self.first.check_same_puzzle(start)?;
        start.check_same_puzzle(goal)?;
        let table = |end| DistanceTable::new(std::slice::from_ref(end), job);
        let (from_start, from_goal) = (table(start)?, table(goal)?);
        let ends = [start, goal].map(|end| end.index().expect("the size was checked"));
        Ok(ShortestPaths { length: from_start.distance(goal)?, ends, from_start, from_goal })
    }

    fn describe(&self) -> String {
        format!("{} and {}", counted(self.pegs(), "peg"), counted(self.discs(), "disc"))
    }
}

/// The edges of a [`Graph`].
pub struct Edges {
    /// The places of the discs at the first of `vertices`.
    places: Vec<Peg>,
    weights: Vec<u64>,
    covered: Vec<bool>,
    vertices: std::ops::Range<u64>,
    pending: Vec<Edge>,
    given: usize,
}

impl Edges {
    fn list_next_vertex(&mut self) -> Option<()> {
        let vertex = self.vertices.next()?;
        self.pending.clear();
        self.given = 0;
        self.covered.fill(false);
        let pegs = self.covered.len() as Peg;
        for ((&from, &weight), disc) in self.places.iter().zip(&self.weights).zip(1..) {
            if !std::mem::replace(&mut self.covered[usize::from(from)], true) {
                for to in (from + 1..pegs).filter(|&to| !self.covered[usize::from(to)]) {
                    let (step, higher) = (Move { disc, from, to }, u64::from(to - from) * weight);
                    self.pending.push(Edge { from: vertex, to: vertex + higher, step });
                }
            }
        }
        for place in &mut self.places {
            *place = if *place + 1 < pegs { *place + 1 } else { 0 };
            if *place != 0 {
                break;
            }
        }
        Some(())
    }
}

impl Iterator for Edges {
    type Item = Edge;

    #[inline]
    fn next(&mut self) -> Option<Edge> {
        while self.given == self.pending.len() {
            self.list_next_vertex()?;
        }
        self.given += 1;
        Some(self.pending[self.given - 1])
    }
}

/// The vertices and edges that lie on some shortest path between two positions.
pub struct ShortestPaths {
    length: u32,
    ends: [u64; 2],
    from_start: DistanceTable,
    from_goal: DistanceTable,
}

impl ShortestPaths {
    /// The number of moves in each path.
    pub fn length(&self) -> u32 {
        self.length
    }

    /// The vertices of the start and the goal.
    pub fn ends(&self) -> [u64; 2] {
        self.ends
    }

    /// Whether some shortest path goes through this vertex of the graph.
    pub fn has_vertex(&self, vertex: u64) -> bool {
        self.joins(vertex, 0, vertex)
    }

    /// Whether some shortest path goes along this edge of the graph, either way.
    pub fn has_edge(&self, edge: &Edge) -> bool {
        self.joins(edge.from, 1, edge.to) || self.joins(edge.to, 1, edge.from)
    }

    fn joins(&self, earlier: u64, moves: u32, later: u64) -> bool {
        self.from_start.at(earlier as usize) + moves + self.from_goal.at(later as usize)
            == self.length
    }
}
