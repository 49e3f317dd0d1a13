//! The report on one answer, as Python sees it.

use crate::convert::Big;
use hanoi::grade as library;
use pyo3::prelude::*;

/// Everything that was found about one answer. What a limit left unknown is None.
#[pyclass(module = "hanoi", frozen)]
#[derive(FromPyObject)]
pub(crate) struct Grade {
    /// "optimal", "solved", "unfinished", "illegal" or "unreadable".
    #[pyo3(get)]
    verdict: String,
    /// reasoning-gym's reward: minimum / moves for a solution, 0.05 if unfinished, otherwise 0.
    #[pyo3(get)]
    score: Option<f64>,
    /// The moves in the list.
    #[pyo3(get)]
    moves: u64,
    /// The moves that were made: those before the first illegal one, or all legal ones.
    #[pyo3(get)]
    legal_moves: u64,
    /// The illegal moves that were met.
    #[pyo3(get)]
    illegal_moves: u64,
    /// The fewest moves that solve the puzzle.
    #[pyo3(get)]
    minimum: Option<Big>,
    /// What the minimum rests on: "theorem", "search" or "conjecture".
    #[pyo3(get)]
    basis: Option<String>,
    /// The moves made beyond the minimum, if they reach the goal.
    #[pyo3(get)]
    excess: Option<u64>,
    /// The distance to the goal after the moves that were made.
    #[pyo3(get)]
    remaining: Option<Big>,
    /// The first illegal move, counted from 1.
    #[pyo3(get)]
    first_illegal: Option<u64>,
    /// Why the first illegal move is illegal.
    #[pyo3(get)]
    reason: Option<String>,
    /// The first legal move that does not bring the goal nearer, counted from 1.
    #[pyo3(get)]
    first_wasteful: Option<u64>,
    /// The distance after each move that was made, if it was asked for.
    #[pyo3(get)]
    distances: Option<Vec<Big>>,
    /// The limit that left something unknown.
    #[pyo3(get)]
    limit: Option<String>,
    _texts: Texts,
}

/// The sentence and the JSON cost more than grading does, so they are written only on demand.
enum Texts {
    Due(Box<library::Grade>),
    Unpickled { reading: String, json: String },
}

impl FromPyObject<'_, '_> for Texts {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        value.extract().map(|(reading, json)| Self::Unpickled { reading, json })
    }
}

impl Grade {
    pub(crate) fn new(found: library::Grade) -> Self {
        let fault = found.first_illegal.as_ref();
        Self {
            verdict: found.verdict.name().into(),
            score: found.score(),
            moves: found.moves,
            legal_moves: found.legal_moves,
            illegal_moves: found.illegal_moves,
            minimum: found.minimum.clone().map(Big),
            basis: found.basis.map(|basis| basis.name().into()),
            excess: found.excess(),
            remaining: found.remaining.clone().map(Big),
            first_illegal: fault.map(|fault| fault.number),
            reason: fault.map(|fault| fault.explanation.clone()),
            first_wasteful: found.first_wasteful.as_ref().map(|waste| waste.number),
            distances: found.distances.as_ref().map(|all| all.iter().cloned().map(Big).collect()),
            limit: found.limit.clone(),
            _texts: Texts::Due(Box::new(found)),
        }
    }
}

#[pymethods]
impl Grade {
    /// How the answer was read, in a sentence.
    #[getter]
    fn reading(&self) -> String {
        match &self._texts {
            Texts::Due(found) => found.reading(),
            Texts::Unpickled { reading, .. } => reading.clone(),
        }
    }

    /// The whole report, with lines and positions, as `hanoi grade --json` prints it.
    fn to_json(&self) -> String {
        match &self._texts {
            Texts::Due(found) => found.to_json().to_string(),
            Texts::Unpickled { json, .. } => json.clone(),
        }
    }

    #[getter]
    fn _texts(&self) -> (String, String) {
        (self.reading(), self.to_json())
    }

    fn __repr__(&self) -> String {
        format!("<Grade: {}, {} moves>", self.verdict, self.moves)
    }
}
