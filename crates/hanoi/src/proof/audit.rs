//! Runs the independent checker with a job's threads, memory and progress.

use crate::{Error, Job, Result};
use hanoi_audit::{Choice, Claim, Host, Refusal};
use std::path::Path;

/// The verdict on a certificate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Audit {
    /// It proves this claim.
    Accepted(Claim),
    /// It proves nothing, for this reason.
    Rejected(String),
}

/// Checks a certificate that [`verify`](super::verify) left in a folder. The folder is only read.
pub fn audit(dir: &Path, choice: Choice, job: &Job) -> Result<Audit> {
    if !dir.is_dir() {
        return Err(Error::Input(format!("there is no folder {}", dir.display())));
    }
    job.install(|| match hanoi_audit::audit(dir, choice, &Watched(job)) {
        Ok(claim) => Ok(Audit::Accepted(claim)),
        Err(Refusal::Rejected(reason)) => Ok(Audit::Rejected(reason)),
        Err(Refusal::Ambiguous(cause)) => Err(Error::Input(format!("{cause}; choose by the pegs"))),
        Err(Refusal::TooLarge(cause)) => Err(Error::Limit(cause)),
        Err(Refusal::Stopped) => Err(Error::Cancelled),
    })
}

struct Watched<'a>(&'a Job);

impl Host for Watched<'_> {
    fn memory(&self) -> u64 {
        self.0.memory_left()
    }

    fn begin(&self, stage: String, total: u64) {
        self.0.begin(stage, total);
    }

    fn advance(&self, units: u64) -> bool {
        self.0.advance(units).is_ok()
    }
}
