//! The Python package: Python's values in, Python's values out, and no mathematics.
//!
//! The doc comments of what is exported are its docstrings.

mod convert;
mod grading;
mod proving;
mod report;
mod restoring;
mod searching;
mod session;
mod solving;

use pyo3::prelude::*;
use std::ffi::OsString;

#[global_allocator]
static ALLOCATOR: hanoi_cli::Allocator = hanoi_cli::Allocator;

/// Runs the `hanoi` command on these arguments, its name first, and gives the exit status.
#[pyfunction]
fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| hanoi_cli::run(arguments))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        convert::LimitError,
        grading::{generate, grade, score},
        proving::{Audit, Verification, audit, verify},
        report::Grade,
        restoring::restore,
        run_command,
        searching::{Survey, distance_table, matrices, survey},
        session::after_fork,
        solving::{Solution, Splits, basis, best_moves, count, distance, solve, split},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
