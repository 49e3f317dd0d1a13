//! Four pegs, by boundary matrices.
//!
//! The graph of d discs is four copies of the graph of d - 1, and they touch only along *sides*,
//! where the smaller discs use two pegs. So the distances from side to side are all that a larger
//! puzzle needs to know about its small discs.
//!
//! - `recurrence` makes those matrices, level by level, and [`matrices`] keeps them in a folder.
//! - `search` goes past the largest matrices with side vectors and lower bounds.
//! - `towers` and `pairs` put the two questions to that search.
//! - `ranks` shares the products and the side vectors among processes.

mod ceilings;
mod cell;
mod checkpoint;
mod end;
mod exit;
mod field;
mod ladder;
mod level;
mod matrices;
mod node;
mod pairs;
mod ranks;
mod recurrence;
mod search;
mod side;
mod sweep;
mod table;
#[cfg(test)]
mod tests;
mod towers;
mod vector;

pub use checkpoint::proved_towers;
pub use level::Level;
pub use matrices::{MatrixRun, matrices, write_matrices};
pub use minplus::Matrix;
pub use node::MAX_DISCS;
pub use pairs::{Ladders, Paths, Solved};
pub use towers::{TowerProof, prove_towers};
