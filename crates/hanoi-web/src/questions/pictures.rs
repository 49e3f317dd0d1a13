//! What the page draws: small graphs, the shortest paths through them, and boundary matrices.

use super::games::Puzzle;
use super::limits::{MATRIX_DISCS, PEGS, graph_discs, within};
use hanoi::graph::{Edge, Graph};
use hanoi::{Job, Peg, Position, Result};
use serde_json::{Value, json};

pub(super) fn graph(pegs: usize, discs: usize) -> Result<Value> {
    let graph = checked(pegs, discs)?;
    let drawing = graph.drawing()?;
    let words = (0..graph.vertex_count()).map(|vertex| graph.position(vertex).to_string());
    Ok(json!({
        "words": words.collect::<Vec<_>>(),
        "points": drawing.points,
        "edges": drawing.edges.into_iter().map(ends).collect::<Vec<_>>(),
        "height": drawing.height,
        "spacing": drawing.spacing,
    }))
}

/// The edges that lie on some shortest path.
pub(super) fn paths(puzzle: &Puzzle) -> Result<Value> {
    let (start, goal) = puzzle.read()?;
    let graph = checked(start.pegs(), start.discs())?;
    let paths = graph.shortest_paths(&start, &goal, &Job::new())?;
    let edges = graph.edges().filter(|edge| paths.has_edge(edge)).map(ends);
    Ok(json!({ "distance": paths.length(), "edges": edges.collect::<Vec<_>>() }))
}

/// Both matrices, row by row, with the position of each row and column.
pub(super) fn matrices(discs: usize) -> Result<Value> {
    within("discs", discs, 1..=MATRIX_DISCS)?;
    let level = hanoi::matrix::matrices(discs, &Job::new())?;
    let side = |pegs: [Peg; 2]| {
        let places = |index: usize| (0..discs).map(|disc| pegs[index >> disc & 1]).collect();
        let word = |index| Ok(Position::new(4, places(index))?.to_string());
        (0..1 << discs).map(word).collect::<Result<Vec<_>>>()
    };
    Ok(json!({
        "rows": side([0, 1])?,
        "adj": { "columns": side([0, 2])?, "cells": level.adj.cells() },
        "skew": { "columns": side([2, 3])?, "cells": level.skew.cells() },
    }))
}

fn checked(pegs: usize, discs: usize) -> Result<Graph> {
    within("pegs", pegs, PEGS)?;
    within("discs", discs, 1..=graph_discs(pegs))?;
    Graph::new(pegs, discs)
}

fn ends(edge: Edge) -> [u64; 2] {
    [edge.from, edge.to]
}
