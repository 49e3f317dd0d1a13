//! Being one of several processes that `mpirun` or `srun` started.

#[cfg(feature = "mpi")]
mod open_mpi;

use hanoi::proof::Link;
use hanoi::{Error, Job, Result};
use std::sync::Arc;

/// This process's place among the ranks. Dropping it leaves them.
#[derive(Default)]
pub(crate) struct Ranks {
    link: Option<Arc<dyn Link>>,
    #[cfg(feature = "mpi")]
    _session: Option<open_mpi::Session>,
}

/// How many processes the launcher says it started. A Slurm batch script is no launch.
fn launched() -> usize {
    let sizes = ["OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"].into_iter();
    sizes.filter_map(|name| std::env::var(name).ok()?.parse().ok()).next().unwrap_or(1)
}

impl Ranks {
    /// Joins the other ranks. A lone process does not start MPI, which would open ports.
    pub(crate) fn join() -> Result<Self> {
        match launched() {
            ..=1 => Ok(Self::default()),
            #[cfg(feature = "mpi")]
            ranks => {
                let (session, link) = open_mpi::start()?;
                if link.ranks() != ranks {
                    return Err(Error::Input(format!(
                        "{ranks} processes were started, but MPI joins only {}; \
                         start them with mpirun, or with srun --mpi=pmix",
                        link.ranks()
                    )));
                }
                Ok(Self { link: Some(link), _session: Some(session) })
            }
            #[cfg(not(feature = "mpi"))]
            ranks => Err(Error::Input(format!(
                "started as {ranks} ranks, but this hanoi was built without MPI; \
                 build it with: cargo build --release --features mpi"
            ))),
        }
    }

    /// Whether this is the one rank that prints.
    pub(crate) fn speaks(&self) -> bool {
        self.link.as_ref().is_none_or(|link| link.rank() == 0)
    }

    /// Among several ranks, a job whose default threads and memory are this rank's share of its machine.
    pub(crate) fn job(&self) -> Option<Job> {
        let link = self.link.as_ref()?;
        let alike = |mine: String| {
            let all = link.exchange(vec![mine.clone().into_bytes(); link.ranks()]);
            all.iter().filter(|&theirs| theirs == mine.as_bytes()).count()
        };
        let read = |path| std::fs::read_to_string(path).unwrap_or_default();
        let (machine, status) = (read("/proc/sys/kernel/hostname"), read("/proc/self/status"));
        let cores =
            status.lines().find(|line| line.starts_with("Cpus_allowed:")).unwrap_or_default();
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        let job = Job::new().with_threads(threads / alike(format!("{machine}{cores}")));
        Some(job.with_memory(Job::new().memory() / alike(machine) as u64).with_ranks(link.clone()))
    }
}
