//! Pegs, positions, moves, notations and closed forms for the Tower of Hanoi.
//!
//! Nothing here touches a file or starts a thread, so the crate also builds for a browser.

mod basis;
mod board;
mod duration;
mod error;
mod format;
pub mod frame_stewart;
pub mod notation;
pub mod pddl;
pub mod picture;
pub mod plain;
mod plan;
mod position;
pub mod split;
pub mod table;
pub mod three_pegs;
mod words;
mod writer;

pub use basis::Basis;
pub use board::Board;
pub use dashu_int::UBig;
pub use duration::duration;
pub use error::{Error, Result};
pub use format::Format;
pub use plan::{Moves, Plan, Transfer};
pub use position::{Illegal, MAX_DISCS, MAX_PEGS, Move, Peg, PegName, Position, check_pegs};
pub use words::counted;
pub use writer::MoveWriter;
