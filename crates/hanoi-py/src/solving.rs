//! Counts, splits, distances and solutions.

use crate::convert::{Any, Big, LimitError, Size, positions, raise};
use crate::session::{check_room, is_small, shared};
use hanoi::frame_stewart::{BestSplits, Split};
use hanoi::moves::{Format, MoveWriter, Moves};
use hanoi::{Basis, Move, Plan, UBig, frame_stewart};
use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

/// The most moves of `Solution.text`, times the discs if each line is a position.
const MAX_TEXT_MOVES: u64 = 20_000_000;

type Triple = (u32, u8, u8);

fn triple(step: Move) -> Triple {
    (step.disc, step.from, step.to)
}

/// The Frame-Stewart number of a tower. `basis` says why no fewer moves will do.
///
/// With `split`, it is the moves of the solution that parks those piles, the smallest discs first.
///
/// >>> hanoi.count(pegs=5, discs=64)
/// 1535
/// >>> hanoi.count(pegs=4, discs=4, split=(3, 0))
/// 11
#[pyfunction]
#[pyo3(signature = (*, discs, pegs = Size(3), split = None))]
#[pyo3(text_signature = "(*, discs, pegs=3, split=None)")]
pub(crate) fn count(discs: Size, pegs: Size, split: Option<Vec<Size>>) -> PyResult<Big> {
    let moves = match split {
        Some(piles) => split_of(pegs.0, discs.0, &piles)?.moves(),
        None => frame_stewart::moves(pegs.0, discs.0),
    };
    moves.map(Big).map_err(raise)
}

fn split_of(pegs: u64, discs: u64, piles: &[Size]) -> PyResult<Split> {
    Split::new(pegs, discs, piles.iter().map(|pile| pile.0).collect()).map_err(raise)
}

/// What a puzzle's count or distance rests on: "theorem", "search" or "conjecture".
///
/// >>> hanoi.basis(pegs=5, discs=64)
/// 'conjecture'
#[pyfunction]
#[pyo3(signature = (start = None, goal = None, *, pegs = None, discs = None, notation = None))]
pub(crate) fn basis(
    py: Python<'_>,
    start: Option<&Any<'_>>,
    goal: Option<&Any<'_>>,
    pegs: Option<Size>,
    discs: Option<Size>,
    notation: Option<&str>,
) -> PyResult<&'static str> {
    if let (None, None, Some(discs)) = (start, goal, discs) {
        let pegs = pegs.map_or(3, |pegs| pegs.0);
        frame_stewart::moves(pegs, 0).map_err(raise)?;
        return Ok(Basis::of_tower(pegs, discs.0).0.name());
    }
    let (start, goal) = positions(start, goal, pegs, discs, notation)?;
    shared(py, true, |session| Ok(session.solver.oracle(&goal).basis(&start)?.0.name()))
}

/// The best splits of a tower. A split lists its piles, the one with the smallest discs first.
#[pyclass(module = "hanoi", frozen, get_all)]
#[derive(FromPyObject)]
pub(crate) struct Splits {
    /// The moves of a best split.
    moves: Big,
    /// Why no fewer moves will do: "theorem", "search" or "conjecture".
    basis: String,
    /// The best split that favours the piles with the most free pegs; None without discs.
    preferred: Option<Py<PyTuple>>,
    /// The best splits, up to the limit that was asked for.
    best: Vec<Py<PyTuple>>,
    /// The number of best splits; None if there are over 32 pegs and it is too much work.
    ties: Option<Big>,
    /// The fewest and the most discs that each pile has in a best split.
    ranges: Vec<(u64, u64)>,
    /// The cost of the preferred split, as a pupil would write it.
    working: Option<String>,
}

#[pymethods]
impl Splits {
    fn __repr__(&self) -> String {
        format!("<Splits: {}>", self.working.as_deref().unwrap_or("none"))
    }
}

/// The best splits of a tower, listing at most `limit` of them.
///
/// >>> hanoi.split(pegs=4, discs=4).best
/// [(2, 1), (1, 2)]
#[pyfunction]
#[pyo3(signature = (*, discs, pegs = Size(3), limit = Size(10_000)))]
#[pyo3(text_signature = "(*, discs, pegs=3, limit=10000)")]
pub(crate) fn split(py: Python<'_>, discs: Size, pegs: Size, limit: Size) -> PyResult<Splits> {
    let (pegs, discs) = (pegs.0, discs.0);
    let (best, moves) =
        (BestSplits::new(pegs, discs).map_err(raise)?, count(Size(discs), Size(pegs), None)?);
    let listed = best.listed(limit.get()).map_err(raise)?;
    let (ties, working) =
        py.detach(|| (best.count(), best.preferred().map(|split| split.equation())));
    let tuple = |split: Split| PyTuple::new(py, split.piles()).map(Bound::unbind);
    Ok(Splits {
        moves,
        basis: Basis::of_tower(pegs, discs).0.name().into(),
        preferred: best.preferred().map(tuple).transpose()?,
        best: listed.map(tuple).collect::<PyResult<_>>()?,
        ties: ties.map(Big),
        ranges: best.ranges().into_iter().map(|range| range.into_inner()).collect(),
        working: working.transpose().map_err(raise)?,
    })
}

/// The fewest moves from `start` to `goal`, which defaults to the tower on the last peg.
///
/// Between two large towers on 5 pegs or more this rests on a conjecture, and a warning says so.
///
/// >>> hanoi.distance("ABBADD", "BCCAAA", pegs=4)
/// 11
#[pyfunction]
#[pyo3(signature = (start = None, goal = None, *, pegs = None, discs = None, notation = None))]
pub(crate) fn distance(
    py: Python<'_>,
    start: Option<&Any<'_>>,
    goal: Option<&Any<'_>>,
    pegs: Option<Size>,
    discs: Option<Size>,
    notation: Option<&str>,
) -> PyResult<Big> {
    let (start, goal) = positions(start, goal, pegs, discs, notation)?;
    let (distance, basis) = shared(py, is_small(&start), |session| {
        session.with_oracle(&goal, |oracle| Ok((oracle.distance(&start)?, oracle.basis(&start)?.0)))
    })?;
    if basis == Basis::Conjecture {
        let text = std::ffi::CString::new(format!("this distance is {}", Basis::CAVEAT))?;
        PyErr::warn(py, &py.get_type::<PyUserWarning>(), &text, 1)?;
    }
    Ok(Big(distance))
}

/// Every move that brings the goal nearer, as (disc, from, to) with pegs from 0.
///
/// >>> hanoi.best_moves("AAA")
/// [(1, 0, 2)]
#[pyfunction]
#[pyo3(signature = (start = None, goal = None, *, pegs = None, discs = None, notation = None))]
pub(crate) fn best_moves(
    py: Python<'_>,
    start: Option<&Any<'_>>,
    goal: Option<&Any<'_>>,
    pegs: Option<Size>,
    discs: Option<Size>,
    notation: Option<&str>,
) -> PyResult<Vec<Triple>> {
    let (start, goal) = positions(start, goal, pegs, discs, notation)?;
    let best = shared(py, is_small(&start), |session| {
        session.with_oracle(&goal, |oracle| oracle.best_moves(&start))
    })?;
    Ok(best.into_iter().map(triple).collect())
}

/// A lazy iterator over moves, each (disc, from, to) with pegs from 0.
#[pyclass(module = "hanoi")]
pub(crate) struct Solution {
    plan: Plan,
    moves: Moves,
    skipped: UBig,
    taken: u64,
    /// Why no solution is shorter; None if it follows a split that is not among the best.
    #[pyo3(get)]
    basis: Option<&'static str>,
}

#[pymethods]
impl Solution {
    /// The moves of the whole solution.
    #[getter]
    fn length(&self) -> Big {
        Big(self.plan.length())
    }

    /// The position after the moves that have been skipped and taken.
    #[getter]
    fn position(&self) -> String {
        self.plan.skip(&(&self.skipped + self.taken)).0.to_string()
    }

    /// The moves still to come, or `limit` of them, in a format of `hanoi solve`. None is taken.
    #[pyo3(signature = (format = "plain", *, limit = None))]
    fn text(&self, py: Python<'_>, format: &str, limit: Option<Size>) -> PyResult<String> {
        let (format, limit) = (format.parse().map_err(raise)?, limit.map(|limit| limit.0));
        let (made, length) = (&self.skipped + self.taken, self.plan.length());
        let left =
            (&length - made.clone().min(length.clone())).min(limit.unwrap_or(u64::MAX).into());
        let width = if format == Format::States { self.plan.start().discs() / 32 + 1 } else { 1 };
        let most = MAX_TEXT_MOVES / width as u64;
        if left > most.into() {
            return Err(LimitError::new_err(format!(
                "one text holds at most {most} moves; give a limit"
            )));
        }
        // The text is there twice, and the first copy doubles as it grows.
        let line = match format {
            Format::Plain | Format::Letters => 8,
            Format::States => self.plan.start().to_string().len() + 1,
            _ => 48,
        };
        check_room(3 * u128::try_from(left * line).unwrap_or(0), "the text")?;
        let ((here, moves), mut text) = (self.plan.skip(&made), Vec::new());
        py.detach(|| MoveWriter::new(format, &here).write_plan(moves, limit, &mut text))?;
        Ok(String::from_utf8(text).expect("the formats are ASCII"))
    }

    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<Triple>> {
        // `list` and `sum` run no bytecode between items, and so would never see Ctrl-C.
        if self.taken.is_multiple_of(1 << 16) {
            py.check_signals()?;
        }
        Ok(self.moves.next().inspect(|_| self.taken += 1).map(triple))
    }
}

/// A shortest solution, made as it is iterated, from move `skip + 1` on.
///
/// A tower follows `split` if one is given.
///
/// >>> list(hanoi.solve(discs=2))
/// [(1, 0, 1), (2, 0, 2), (1, 1, 2)]
/// >>> next(hanoi.solve(discs=100, skip=2**99 - 1))
/// (100, 0, 2)
#[pyfunction]
#[pyo3(signature = (start = None, goal = None, *, pegs = None, discs = None, notation = None, skip = None, split = None))]
#[expect(clippy::too_many_arguments, reason = "they are Python's keyword arguments")]
pub(crate) fn solve(
    py: Python<'_>,
    start: Option<&Any<'_>>,
    goal: Option<&Any<'_>>,
    pegs: Option<Size>,
    discs: Option<Size>,
    notation: Option<&str>,
    skip: Option<Big>,
    split: Option<Vec<Size>>,
) -> PyResult<Solution> {
    let (start, goal) = positions(start, goal, pegs, discs, notation)?;
    let (pegs, discs) = (start.pegs() as u64, start.discs() as u64);
    let split = split.map(|piles| split_of(pegs, discs, &piles)).transpose()?;
    let skipped = skip.map_or(UBig::ZERO, |skip| skip.0);
    shared(py, is_small(&start), |session| {
        let (plan, basis) = hanoi::solve(&start, &goal, split.as_ref(), &session.solver)?;
        let (moves, skipped) = (plan.skip(&skipped).1, skipped.clone());
        Ok(Solution { plan, moves, skipped, taken: 0, basis: basis.map(Basis::name) })
    })
}
