//! Whole graphs: surveys, distance tables and boundary matrices.

use crate::convert::{Any, Size, array, positions};
use crate::session::{interruptibly, job_with};
use hanoi::Job;
use hanoi::survey::{Cells, DistanceTable};
use pyo3::prelude::*;
use std::path::PathBuf;

/// What a complete search found.
#[pyclass(module = "hanoi", frozen, get_all)]
#[derive(FromPyObject)]
pub(crate) struct Survey {
    /// The greatest depth.
    depth: usize,
    /// The number of positions at each depth, as a NumPy array.
    levels: Py<PyAny>,
    /// A few of the positions at the greatest depth.
    farthest: Vec<String>,
}

#[pymethods]
impl Survey {
    fn __repr__(&self) -> String {
        format!("<Survey: depth {}>", self.depth)
    }
}

/// Searches the whole graph from `start`, or from the tower of `discs` discs on the first peg.
///
/// >>> hanoi.survey(pegs=4, discs=2).levels.tolist()
/// [1, 3, 6, 6]
#[pyfunction]
#[pyo3(signature = (start = None, *, pegs = None, discs = None, threads = None, memory = None, dir = None))]
pub(crate) fn survey(
    py: Python<'_>,
    start: Option<&Any<'_>>,
    pegs: Option<Size>,
    discs: Option<Size>,
    threads: Option<Size>,
    memory: Option<Size>,
    dir: Option<PathBuf>,
) -> PyResult<Survey> {
    let ((start, _), job) =
        (positions(start, None, pegs, discs, None)?, job_with(threads, memory, None, dir)?);
    let found = interruptibly(py, &job, || hanoi::survey(&start, &job))?;
    let farthest = found.farthest.iter().map(ToString::to_string).collect();
    Ok(Survey { depth: found.depth(), levels: array(py, &found.levels)?.unbind(), farthest })
}

/// The distance of every position from `start`, indexed by its word read in base `pegs`.
///
/// >>> hanoi.distance_table(discs=2).tolist()
/// [0, 1, 1, 3, 3, 2, 3, 2, 3]
#[pyfunction]
#[pyo3(signature = (start = None, *, pegs = None, discs = None, threads = None, memory = None))]
pub(crate) fn distance_table<'py>(
    py: Python<'py>,
    start: Option<&Any<'_>>,
    pegs: Option<Size>,
    discs: Option<Size>,
    threads: Option<Size>,
    memory: Option<Size>,
) -> PyResult<Any<'py>> {
    let ((start, _), job) =
        (positions(start, None, pegs, discs, None)?, job_with(threads, memory, None, None)?);
    match interruptibly(py, &job, || DistanceTable::new(&[start], &job))?.cells() {
        Cells::U8(cells) => copied(py, cells, &job),
        Cells::U16(cells) => copied(py, cells, &job),
        Cells::U32(cells) => copied(py, cells, &job),
    }
}

/// An array whose copy of `cells` is within the job's budget.
fn copied<'py, T: bytemuck::Pod>(py: Python<'py>, cells: &[T], job: &Job) -> PyResult<Any<'py>> {
    let _room =
        job.reserve(size_of_val(cells) as u128, "the array").map_err(crate::convert::raise)?;
    array(py, cells)
}

/// The four-peg boundary matrices (adj, skew) of `discs` discs, each 2**discs square.
///
/// >>> adj, skew = hanoi.matrices(discs=8)
/// >>> int(adj[51, 131]), int(skew[0, 0])
/// (25, 33)
#[pyfunction]
#[pyo3(signature = (*, discs, threads = None, memory = None, device = None))]
pub(crate) fn matrices<'py>(
    py: Python<'py>,
    discs: Size,
    threads: Option<Size>,
    memory: Option<Size>,
    device: Option<&str>,
) -> PyResult<(Any<'py>, Any<'py>)> {
    let job = job_with(threads, memory, device, None)?;
    let hanoi::matrix::Level { adj, skew } =
        interruptibly(py, &job, || hanoi::matrix::matrices(discs.get(), &job))?;
    let shape = (adj.rows(), adj.cols());
    let square = |cells: Vec<u8>| copied(py, &cells, &job)?.call_method1("reshape", shape);
    Ok((square(adj.into_cells())?, square(skew.into_cells())?))
}
