//! A job's threads. Where the system refuses to start them, that is an error and not a panic.

use hanoi_core::{Error, Result};
use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};
use std::error::Error as _;
use std::sync::{Arc, OnceLock};

/// A number of threads, which start when they are first needed. Clones share them.
#[derive(Clone, Default)]
pub(crate) struct Threads {
    /// Without a number, the work runs on rayon's current pool.
    asked: Option<usize>,
    pool: Arc<OnceLock<Result<ThreadPool>>>,
}

impl Threads {
    pub(crate) fn new(asked: usize) -> Self {
        // Idle threads look to all the others for work, so a crowd costs the square of its size.
        let count = if asked <= 4 { asked.max(1) } else { asked.min(4 * cores()) };
        Self { asked: Some(count), pool: Arc::default() }
    }

    /// How many there are or will be. Asking rayon outside a pool would start its global one.
    pub(crate) fn count(&self) -> usize {
        static USUAL: OnceLock<usize> = OnceLock::new();
        let configured =
            || std::env::var("RAYON_NUM_THREADS").ok()?.parse().ok().filter(|&n| n > 0);
        self.asked.unwrap_or_else(|| match rayon::current_thread_index() {
            Some(_) => rayon::current_num_threads(),
            None => *USUAL.get_or_init(|| configured().unwrap_or_else(cores)),
        })
    }

    pub(crate) fn install<T: Send>(&self, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        static GLOBAL: OnceLock<Result<()>> = OnceLock::new();
        if let Some(count) = self.asked {
            let start = || ThreadPoolBuilder::new().num_threads(count).build().map_err(refused);
            return self.pool.get_or_init(start).as_ref().map_err(Error::clone)?.install(work);
        }
        if rayon::current_thread_index().is_none() {
            // An error with no cause beneath it says that the pool is running already.
            let start = || match ThreadPoolBuilder::new().build_global() {
                Err(error) if error.source().is_some() => Err(refused(error)),
                _ => Ok(()),
            };
            GLOBAL.get_or_init(start).clone()?;
        }
        // From outside the pool, each parallel call would have to wake it and then sleep.
        rayon::scope(|_| work())
    }
}

fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

fn refused(cause: ThreadPoolBuildError) -> Error {
    Error::Machine(format!("cannot start the job's threads: {cause}; try fewer with --threads"))
}
