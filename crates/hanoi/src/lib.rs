//! Prove, count, solve and grade the Tower of Hanoi, with any number of pegs.

mod distance;
pub mod generate;
pub mod grade;
pub mod graph;
mod puzzle;
mod sheet;
mod verify;

pub use distance::{Answer, Bounds, Oracle, Report, Solver, Unanswered, batch};
#[doc(hidden)]
pub use hanoi_core::counted;
pub use hanoi_core::notation::{self, Notation};
pub use hanoi_core::split::{BestSplits, Split};
pub use hanoi_core::{Basis, Format, MoveWriter, Moves, Plan, Transfer, duration};
pub use hanoi_core::{Error, Illegal, Move, Peg, PegName, Position, Result, UBig};
pub use hanoi_core::{frame_stewart, pddl, picture, table};
pub use hanoi_search::boundary::{Level, MatrixRun, matrices, write_matrices};
pub use hanoi_search::irregular::{Sorting, sort as sort_scrambled};
pub use hanoi_search::survey::{
    Cells, DistanceTable, Extent, Survey, extent, survey, survey_from_nearest,
};
pub use hanoi_search::{Deadline, Device, Halt, Job, Link, Progress, stored_files};
pub use puzzle::{Statement, solve};
pub use verify::{Audit, Certificate, Choice, Claim, Corridor, Lemma, Method, Size, Verification};
pub use verify::{audit, proved_so_far, verify, verify_by};
