//! Prove, count, solve and grade the Tower of Hanoi, with any number of pegs.
//!
//! ```
//! use hanoi::{Job, Solver, Statement};
//!
//! // A job holds the threads, the memory budget and the work folder. Its clones can stop it.
//! let job = Job::new().with_memory(1 << 30);
//! assert!(hanoi::verify(5, 15, &job)?.verified());
//!
//! let puzzle = Statement { from: Some("ABBADD"), to: Some("BCCAAA"), ..Default::default() };
//! let (start, goal) = puzzle.positions()?;
//! let moves = Solver::new(&job).oracle(&goal).path(&start)?;
//! assert_eq!(moves.count(), 11);
//! # Ok::<(), hanoi::Error>(())
//! ```
//!
//! | to | use |
//! |---|---|
//! | prove a minimum, and check a certificate | [`verify`], [`audit`], [`proof`] |
//! | count and split a tower | [`frame_stewart`], with the [`Basis`] of the count |
//! | find distances and hints | [`Solver`], [`distance`] |
//! | make and write moves | [`solve`], [`moves`] |
//! | grade answers, and make puzzles | [`grade`], [`generate`], [`pddl`] |
//! | study a whole graph | [`survey()`], [`mod@survey`], [`graph`], [`matrix`] |
//!
//! Pegs count from 0 and discs from 1, the smallest. Whatever fails gives an [`Error`].

pub mod distance;
pub mod generate;
pub mod grade;
pub mod graph;
pub mod proof;
mod puzzle;
mod sheet;

pub use distance::{Oracle, Solver};
pub use hanoi_core::notation::Notation;
pub use hanoi_core::{Basis, Error, Illegal, Move, Peg, PegName, Plan, Position, Result, UBig};
pub use hanoi_search::survey::survey;
pub use hanoi_search::{Deadline, Device, Job, Progress};
pub use proof::{audit, verify};
pub use puzzle::{Statement, solve};

/// The Frame-Stewart numbers of towers, their best splits, and tables of both.
pub mod frame_stewart {
    pub use hanoi_core::frame_stewart::{moves, step};
    pub use hanoi_core::split::{BestSplits, Split};
    pub use hanoi_core::table::{Row, Table};
}

/// The boundary matrices of the four-peg graph.
pub mod matrix {
    #[doc(no_inline)]
    pub use hanoi_search::boundary::Matrix;
    pub use hanoi_search::boundary::{Level, MatrixRun, matrices, write_matrices};
}

/// The moves of a [`Plan`], and their text.
pub mod moves {
    pub use hanoi_core::{Format, MoveWriter, Moves, Transfer};
}

/// Positions from text.
pub mod notation {
    pub use hanoi_core::notation::{Stacks, pair, position, scrambled_pair, vertex};
}

/// Problems for planners.
pub mod pddl {
    pub use hanoi_core::pddl::{DOMAIN, Names, Problem};
}

/// Searches of a whole graph: its levels, its distance tables, its radius and diameter.
pub mod survey {
    pub use hanoi_search::survey::{
        Cells, DistanceTable, Extent, Survey, extent, survey_from_nearest,
    };
}

/// What the command, the page and the Python package share. It may change in any release.
#[doc(hidden)]
pub mod shell {
    pub use crate::puzzle::{GYM_KEYS, gym_item, is_puzzle_key, puzzle_of};
    pub use crate::sheet::spreadsheet_cell;
    pub use hanoi_core::{counted, duration, picture};
    pub use hanoi_search::stored_files;
}
