//! Running work so that other Python threads go on and Ctrl-C is obeyed.
//!
//! Only the interpreter's own thread can see a signal. So long work gets a thread of its own, while
//! the caller's waits without the GIL and looks for signals now and then.

use crate::convert::{Size, raise};
use hanoi::grade::Grader;
use hanoi::{Error, Job, Oracle, Position, Result, Solver};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError::Timeout};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// What calls share, so that a table is filled once.
pub(crate) struct Session {
    job: Job,
    pub solver: Solver,
    pub grader: Grader,
    /// The oracle of the last goal, since questions about one goal tend to come in a row.
    last: Mutex<Option<(Position, Oracle)>>,
}

impl Session {
    pub fn with_oracle<T>(&self, goal: &Position, ask: impl FnOnce(&mut Oracle) -> T) -> T {
        let last = || self.last.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = last().take().filter(|(other, _)| other == goal);
        let (goal, mut oracle) = kept.unwrap_or_else(|| (goal.clone(), self.solver.oracle(goal)));
        let answer = ask(&mut oracle);
        *last() = Some((goal, oracle));
        answer
    }
}

static SESSION: Mutex<Option<Arc<Session>>> = Mutex::new(None);

fn slot() -> MutexGuard<'static, Option<Arc<Session>>> {
    SESSION.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A job with threads of its own, since rayon's global ones do not survive a fork.
pub(crate) fn job() -> Job {
    Job::new().with_threads(std::thread::available_parallelism().map_or(1, usize::from))
}

/// A job with the resources that a caller asked for.
pub(crate) fn job_with(
    threads: Option<Size>,
    memory: Option<Size>,
    device: Option<&str>,
    dir: Option<PathBuf>,
) -> PyResult<Job> {
    let mut job = job();
    if let Some(threads) = threads {
        job = job.with_threads(threads.get());
    }
    if let Some(bytes) = memory {
        job = job.with_memory(bytes.0);
    }
    if let Some(dir) = dir {
        job = job.with_dir(dir);
    }
    if let Some(device) = device {
        job = job.with_device(device.parse().map_err(PyValueError::new_err)?);
        job.check_device().map_err(raise)?;
    }
    Ok(job)
}

/// Fails if `what`, which is about to be made in one piece, would not fit the default budget.
pub(crate) fn check_room(bytes: u128, what: &str) -> PyResult<()> {
    Job::new().reserve(bytes, what).map(drop).map_err(raise)
}

/// Forgets the parent's session, whose threads a forked child does not have.
#[pyfunction]
pub(crate) fn after_fork() {
    std::mem::forget(slot().take());
}

/// Whether any distance in this puzzle takes too little time to be worth a thread.
pub(crate) fn is_small(position: &Position) -> bool {
    position.pegs() == 3 && position.discs() <= 1000 || hanoi::distance::is_small(position)
}

/// Runs `work` in the shared session: at once if it `is_brief`, and otherwise as [`interruptibly`].
pub(crate) fn shared<T: Send>(
    py: Python<'_>,
    is_brief: bool,
    work: impl Fn(&Session) -> Result<T> + Sync,
) -> PyResult<T> {
    loop {
        let session = {
            let mut slot = slot();
            slot.take_if(|session| session.job.check().is_err());
            Arc::clone(slot.get_or_insert_with(|| {
                let job = job();
                let (solver, grader) = (Solver::new(&job), Grader::new(&job));
                Arc::new(Session { job, solver, grader, last: Mutex::default() })
            }))
        };
        match if is_brief { work(&session) } else { watched(py, &session.job, || work(&session))? }
        {
            // Ctrl-C was meant for another thread's call.
            Err(Error::Cancelled) => {}
            result => return result.map_err(raise),
        }
    }
}

/// Runs `work` without the GIL, and cancels `job` if a signal's handler raises.
pub(crate) fn interruptibly<T: Send>(
    py: Python<'_>,
    job: &Job,
    work: impl FnOnce() -> Result<T> + Send,
) -> PyResult<T> {
    watched(py, job, work)?.map_err(raise)
}

fn watched<T: Send>(py: Python<'_>, job: &Job, work: impl FnOnce() -> T + Send) -> PyResult<T> {
    py.detach(|| {
        let (working, finished) = mpsc::channel::<()>();
        std::thread::scope(|scope| {
            let worker =
                std::thread::Builder::new().stack_size(8 << 20).spawn_scoped(scope, || {
                    let _until_done = working;
                    work()
                })?;
            while finished.recv_timeout(Duration::from_millis(50)) == Err(Timeout) {
                Python::attach(|py| py.check_signals()).inspect_err(|_| job.cancel())?;
            }
            Ok(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    })
}
