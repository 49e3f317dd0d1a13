//! Grading answers, and making puzzles to be answered.

use crate::convert::{Any, Big, Size, positions, raise};
use crate::report::Grade;
use crate::session::{self, check_room, interruptibly, is_small, shared};
use hanoi::Position;
use hanoi::generate::Request;
use hanoi::grade::{self as library, Detail, Options, Verdict};
use hanoi::shell::{GYM_KEYS, gym_item, is_puzzle_key, puzzle_of};
use pyo3::exceptions::{PyUserWarning, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyFloat, PyList, PyString, PyTuple};

/// An answer this short is read too quickly to be worth a thread.
const BRIEF_ANSWER: usize = 1 << 16;

/// The ends of one of `generate`'s puzzles or of a reasoning-gym item, and its first peg's number.
fn ends_of(puzzle: &Bound<'_, PyDict>) -> PyResult<((Position, Position), Option<u8>)> {
    let py = puzzle.py();
    let metadata = puzzle.get_item(intern!(py, "metadata"))?;
    let item = metadata.as_ref().and_then(|item| item.cast::<PyDict>().ok()).unwrap_or(puzzle);
    if let Some(pegs) = item.get_item(intern!(py, GYM_KEYS[0]))? {
        let number = |key| Ok::<_, PyErr>(item.as_any().get_item(key)?.extract::<Size>()?.get());
        let (pegs, discs) = (pegs.extract::<Size>()?.get(), number(intern!(py, GYM_KEYS[1]))?);
        let (from, to) = (number(intern!(py, GYM_KEYS[2]))?, number(intern!(py, GYM_KEYS[3]))?);
        return gym_item([pegs, discs, from, to]).map_err(raise);
    }
    let mut fields = Vec::new();
    for (key, value) in puzzle {
        if let Some(key) = key.extract::<String>().ok().filter(|key| is_puzzle_key(key)) {
            fields.push((key, (!value.is_none()).then(|| spelled(&value, 2)).transpose()?));
        }
    }
    Ok((puzzle_of(fields).map_err(raise)?, None))
}

/// A move or a position as text. `str` of a tuple would spell its NumPy ints as `np.int64(1)`.
fn spelled(item: &Any<'_>, levels: u8) -> PyResult<String> {
    if levels == 0 || !item.is_instance_of::<PyTuple>() && !item.is_instance_of::<PyList>() {
        return Ok(item.str()?.to_string_lossy().into_owned());
    }
    let parts = item.try_iter()?.map(|part| spelled(&part?, levels - 1));
    Ok(format!("[{}]", parts.collect::<PyResult<Vec<_>>>()?.join(", ")))
}

fn graded(
    answer: &Any<'_>,
    (start, goal): (Position, Position),
    options: Options,
) -> PyResult<library::Grade> {
    let py = answer.py();
    let run = |text: &[u8]| {
        let grade = |options: &Options, is_brief| {
            shared(py, is_brief, |session| session.grader.grade(&start, &goal, text, options))
        };
        let is_short = text.len() < BRIEF_ANSWER;
        let is_between_towers = start.tower_peg().and(goal.tower_peg()).is_some();
        if !is_short || is_small(&start) || !is_between_towers {
            return grade(&options, is_short && is_small(&start));
        }
        // Between towers the verdict takes no search, and an optimal one leaves nothing to add.
        let verdict = grade(&Options { detail: Detail::Verdict, ..options.clone() }, true)?;
        match (options.detail, verdict.verdict) {
            (Detail::Verdict, _) | (Detail::Full, Verdict::Optimal) => Ok(verdict),
            _ => grade(&options, false),
        }
    };
    if let Ok(text) = answer.cast::<PyString>() {
        run(text.to_string_lossy().as_bytes())
    } else if let Ok(bytes) = answer.cast::<PyBytes>() {
        run(bytes.as_bytes())
    } else if answer.is_none() || answer.is_instance_of::<PyFloat>() {
        // An empty cell of a data frame is NaN.
        run(b"")
    } else {
        let mut text = String::new();
        for item in answer.try_iter()? {
            let line = spelled(&item?, 2)? + "\n";
            if text.len() + line.len() > text.capacity().max(BRIEF_ANSWER) {
                py.check_signals()?;
                check_room(2 * text.len() as u128, "the list of moves")?;
            }
            text += &line;
        }
        run(text.as_bytes())
    }
}

/// Grades an answer: text as a person or a model wrote it, or an iterable of moves.
///
/// `start` may also be a whole puzzle: a dict from `generate`, or a reasoning-gym item. `keep_going`
/// passes over illegal moves and counts them, `distances` adds the distance after every move, and
/// `verdict_only` leaves out what can need a search. That is otherwise left unknown after
/// `search_time` seconds, 10 by default.
///
/// >>> grade = hanoi.grade("[A B] [A B] [A C] [B C]", discs=2)
/// >>> grade.verdict, grade.first_illegal, grade.reason
/// ('illegal', 2, 'disc 2 cannot lie on the smaller disc 1')
#[pyfunction]
#[pyo3(signature = (
    answer, start = None, goal = None, *, pegs = None, discs = None, notation = None, format = None,
    first_peg = None, keep_going = false, distances = false, verdict_only = false,
    search_time = None,
))]
#[expect(clippy::too_many_arguments, reason = "they are Python's keyword arguments")]
pub(crate) fn grade(
    answer: &Any<'_>,
    start: Option<&Any<'_>>,
    goal: Option<&Any<'_>>,
    pegs: Option<Size>,
    discs: Option<Size>,
    notation: Option<&str>,
    format: Option<&str>,
    first_peg: Option<u8>,
    keep_going: bool,
    distances: bool,
    verdict_only: bool,
    search_time: Option<f64>,
) -> PyResult<Grade> {
    let (ends, usual_first_peg) = match start.and_then(|start| start.cast::<PyDict>().ok()) {
        Some(_) if goal.is_some() || pegs.is_some() || discs.is_some() => {
            return Err(PyValueError::new_err(
                "a whole puzzle leaves no room for goal, pegs or discs",
            ));
        }
        Some(puzzle) => ends_of(puzzle)?,
        None => (positions(start, goal, pegs, discs, notation)?, None),
    };
    let detail = match (distances, verdict_only) {
        (true, _) => Detail::EveryMove,
        (_, true) => Detail::Verdict,
        _ => Detail::Full,
    };
    let format = format.map(str::parse).transpose().map_err(raise)?;
    let first_peg = first_peg.or(usual_first_peg.filter(|_| answer.is_instance_of::<PyString>()));
    let search_time = search_time.map(std::time::Duration::try_from_secs_f64).transpose();
    let search_time =
        search_time.map_err(|cause| PyValueError::new_err(format!("search_time: {cause}")))?;
    graded(
        answer,
        ends,
        Options { format, first_peg, keep_going, detail, search_time, names: None },
    )
    .map(Grade::new)
}

/// The reward for an answer to a dict from `generate` or a reasoning-gym item.
///
/// It takes the arguments of reasoning-gym's `score_answer`, and gives its score on clean answers.
///
/// >>> hanoi.score("A->C, C->B, A->C, B->C", {"from": "AA", "to": "CC"})
/// 0.75
#[pyfunction]
pub(crate) fn score(answer: &Any<'_>, entry: &Bound<'_, PyDict>) -> PyResult<f64> {
    let (ends, first_peg) = ends_of(entry)?;
    let first_peg = first_peg.filter(|_| answer.is_instance_of::<PyString>());
    let grade =
        graded(answer, ends, Options { first_peg, detail: Detail::Verdict, ..Options::default() })?;
    grade.score().ok_or_else(|| raise(hanoi::Error::Limit(grade.limit.unwrap_or_default())))
}

/// Distinct puzzles, as dicts with the keys pegs, discs, from, to, minimum and basis.
///
/// They are those of `hanoi generate`. They end in the tower on the last peg unless `goal` is "any",
/// and `prompts` adds the key prompt. If there are fewer than `count`, a warning says so.
///
/// >>> [puzzle["minimum"] for puzzle in hanoi.generate(pegs=4, discs=6, count=3, distance=12)]
/// [12, 12, 12]
#[pyfunction]
#[pyo3(signature = (*, discs, pegs = Size(3), count = Size(1), seed = Size(0), distance = None, goal = "tower", prompts = false))]
#[pyo3(
    text_signature = "(*, discs, pegs=3, count=1, seed=0, distance=None, goal='tower', prompts=False)"
)]
#[expect(clippy::too_many_arguments, reason = "they are Python's keyword arguments")]
pub(crate) fn generate<'py>(
    py: Python<'py>,
    discs: Size,
    pegs: Size,
    count: Size,
    seed: Size,
    distance: Option<Big>,
    goal: &str,
    prompts: bool,
) -> PyResult<Vec<Bound<'py, PyDict>>> {
    if !matches!(goal, "tower" | "any") {
        return Err(PyValueError::new_err(format!("the goal is 'tower' or 'any', not {goal:?}")));
    }
    let request = Request {
        seed: seed.0,
        distance: distance.map(|distance| distance.0),
        any_goal: goal == "any",
        ..Request::new(pegs.get(), discs.get(), count.get())
    };
    let job = session::job();
    let made = interruptibly(py, &job, || hanoi::generate::generate(&request, &job))?;
    if let Some(shortfall) = made.shortfall {
        let text = std::ffi::CString::new(format!("asked for {}, but {shortfall}", count.0))?;
        PyErr::warn(py, &py.get_type::<PyUserWarning>(), &text, 1)?;
    }
    let each = 500 + u128::from(discs.0) * if prompts { 20 } else { 3 };
    check_room(made.puzzles.len() as u128 * each, "the list of puzzles")?;
    let as_dict = |puzzle: hanoi::generate::Puzzle| {
        let dict = PyDict::new(py);
        dict.set_item(intern!(py, "pegs"), pegs.0)?;
        dict.set_item(intern!(py, "discs"), discs.0)?;
        dict.set_item(intern!(py, "from"), puzzle.start.to_string())?;
        dict.set_item(intern!(py, "to"), puzzle.goal.to_string())?;
        dict.set_item(intern!(py, "minimum"), Big(puzzle.minimum.clone()))?;
        dict.set_item(intern!(py, "basis"), puzzle.basis.name())?;
        if prompts {
            dict.set_item(intern!(py, "prompt"), puzzle.prompt())?;
        }
        Ok(dict)
    };
    made.puzzles.into_iter().map(as_dict).collect()
}
