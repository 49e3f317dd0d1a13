//! What every long computation is given: threads, a device, a memory budget, a work folder, a way to
//! report progress and a way to be stopped.

use crate::Deadline;
use crate::memory::{Budget, Reservation};
use crate::team::{Link, Team};
use crate::threads::Threads;
use hanoi_core::{Error, Result};
use minplus::{Cost, Device, Failure, Matrix, Multiplier, Product};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

/// The settings and controls of a computation.
///
/// Clones share their threads, budget, progress and cancellation, so one clone can watch or stop
/// the work that another is doing.
#[derive(Clone)]
pub struct Job {
    threads: Threads,
    multiplier: Arc<Multiplier>,
    budget: Arc<Budget>,
    dir: Option<PathBuf>,
    checkpoint_after: Duration,
    notes: Arc<dyn Fn(&str) + Send + Sync>,
    status: Arc<Status>,
    deadline: Option<Deadline>,
    team: Team,
}

#[derive(Default)]
struct Status {
    cancelled: AtomicBool,
    stage: Mutex<(String, u64)>,
    done: AtomicU64,
}

/// How far a job has come.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Progress {
    /// What it is working on, such as `matrices for 14 discs`.
    pub stage: String,
    /// The units of this stage that are done.
    pub done: u64,
    /// The units of this stage in all, or 0 if that is not known.
    pub total: u64,
}

impl Default for Job {
    fn default() -> Self {
        Self {
            threads: Threads::default(),
            multiplier: Arc::default(),
            budget: Arc::default(),
            dir: None,
            checkpoint_after: Duration::from_secs(30),
            notes: Arc::new(|_| {}),
            status: Arc::default(),
            deadline: None,
            team: Team::default(),
        }
    }
}

impl Job {
    /// A job that uses every core and most of the available memory, and says nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses this many threads, but at least one and no more than four a core.
    pub fn with_threads(self, threads: usize) -> Self {
        let threads = Threads::new(threads);
        self.budget.allow_for(&threads);
        Self { threads, ..self }
    }

    /// Runs the matrix products of the four-peg engine on this device.
    pub fn with_device(self, device: Device) -> Self {
        Self { multiplier: Arc::new(Multiplier::new(device)), ..self }
    }

    /// Keeps the job's tables within this many bytes, or what the machine has if that is less.
    pub fn with_memory(self, bytes: u64) -> Self {
        Self { budget: Arc::new(Budget::new(bytes, &self.threads)), ..self }
    }

    /// Keeps results and checkpoints in this folder, and goes on from those already there.
    pub fn with_dir(self, dir: impl Into<PathBuf>) -> Self {
        Self { dir: Some(dir.into()), ..self }
    }

    /// Sets how long a job without a folder runs before it checkpoints in the user's cache.
    #[cfg(test)]
    pub(crate) fn with_checkpoint_after(self, checkpoint_after: Duration) -> Self {
        Self { checkpoint_after, ..self }
    }

    /// Sends messages for the user, such as where the checkpoints are, to this function.
    pub fn with_notes(self, notes: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self { notes: Arc::new(notes), ..self }
    }

    /// Makes this job one rank of a verification that several processes share.
    ///
    /// Every rank must make the same call. Threads and memory are each rank's own.
    pub fn with_ranks(self, link: Arc<dyn Link>) -> Self {
        Self { team: Team::new(link), ..self }
    }

    /// Fails now, and not at the first product, if the device is [`Device::Cuda`] and cannot be used.
    ///
    /// Among ranks, all must call this, and all fail if one does.
    pub fn check_device(&self) -> Result<()> {
        self.team.together(|| self.multiplier.prepare(&*self.notes).map_err(device_error))
    }

    /// Stops the work of this clone, and of its own clones, when `deadline` is due.
    pub fn with_deadline(self, deadline: &Deadline) -> Self {
        Self { deadline: Some(deadline.clone()), ..self }
    }

    /// Asks the work to stop. It then fails with [`Error::Cancelled`].
    pub fn cancel(&self) {
        self.status.cancelled.store(true, Relaxed);
    }

    /// How far the work has come.
    pub fn progress(&self) -> Progress {
        let (stage, total) =
            self.status.stage.lock().unwrap_or_else(PoisonError::into_inner).clone();
        Progress { stage, done: self.status.done.load(Relaxed), total }
    }

    /// The work folder, if one was given.
    pub fn dir(&self) -> Option<&Path> {
        self.dir.as_deref()
    }

    /// The number of threads.
    pub fn threads(&self) -> usize {
        self.threads.count()
    }

    /// The memory budget in bytes.
    pub fn memory(&self) -> u64 {
        self.budget.limit()
    }
}

/// The side of a job that engines use.
#[doc(hidden)]
impl Job {
    /// Runs `work` with rayon's parallel calls confined to this job's threads.
    pub fn install<T: Send>(&self, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        self.threads.install(work)
    }

    /// Fails if the job was cancelled or is overdue. Cheap enough for an outer loop.
    pub fn check(&self) -> Result<()> {
        let is_overdue = self.deadline.as_ref().is_some_and(Deadline::is_due);
        if is_overdue || self.status.cancelled.load(Relaxed) {
            Err(Error::Cancelled)
        } else {
            Ok(())
        }
    }

    /// Starts a stage of `total` units, or of unknown length if that is 0.
    pub fn begin(&self, stage: impl Into<String>, total: u64) {
        *self.status.stage.lock().unwrap_or_else(PoisonError::into_inner) = (stage.into(), total);
        self.status.done.store(0, Relaxed);
    }

    /// Counts units of the current stage as done, and fails if the job was cancelled.
    pub fn advance(&self, units: u64) -> Result<()> {
        self.status.done.fetch_add(units, Relaxed);
        self.check()
    }

    /// The ranks that share this job.
    pub fn team(&self) -> &Team {
        &self.team
    }

    /// Lowers `out` by each product on the job's device, and counts their pairs as done.
    pub fn relax<T: Cost>(&self, out: &mut Matrix<T>, products: &[Product<'_, T>]) -> Result<()> {
        let watch = |pairs| self.advance(pairs).is_ok();
        self.multiplier.relax(out, products, &watch, &*self.notes).map_err(device_error)
    }

    /// Tells the user something.
    pub fn note(&self, message: &str) {
        (self.notes)(message);
    }

    /// Takes `bytes` from the budget until the reservation is dropped.
    ///
    /// `what` is the subject of the refusal: "`what` needs 4 GiB of memory, but ...".
    pub fn reserve(&self, bytes: u128, what: &str) -> Result<Reservation> {
        self.budget.reserve(bytes, what)
    }

    /// An empty reservation, to be resized as a table grows.
    pub fn reserve_nothing(&self) -> Reservation {
        self.budget.nothing()
    }

    /// The bytes of the budget that are not reserved.
    pub fn memory_left(&self) -> u64 {
        self.budget.left()
    }

    pub(crate) fn checkpoint_after(&self) -> Duration {
        self.checkpoint_after
    }
}

fn device_error(failure: Failure) -> Error {
    match failure {
        Failure::Stopped => Error::Cancelled,
        failure => Error::Machine(format!("{failure}; --device cpu does without the card")),
    }
}
