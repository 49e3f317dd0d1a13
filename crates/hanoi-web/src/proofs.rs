//! The proof that is running, and the ones that are finished.
//!
//! A proof belongs to the server and not to a request, so a page can be reloaded or closed while it
//! runs. Each number of pegs has a work folder, from which the library resumes; so to resume is
//! just to start again, even after the server itself was stopped. One proof runs at a time.

use crate::questions::limits::{PEGS, within};
use crate::questions::moves_json;
use crate::{Settings, forecast, locked};
use hanoi::proof::{Corridor, Size, Verification};
use hanoi::{Error, Job, Result};
use serde_json::{Value, json};
use std::fs::{self, DirEntry, File};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

/// The matrices that are left beside a four-peg proof: 2.7 MB of files, made in milliseconds.
const KEPT_MATRIX_DISCS: usize = 10;

pub(crate) struct Proofs {
    settings: Settings,
    latest: Mutex<Option<Arc<Run>>>,
}

struct Run {
    number: u64,
    pegs: usize,
    discs: usize,
    job: Job,
    started: Instant,
    ended: OnceLock<(Duration, Result<Verification>)>,
}

impl Proofs {
    pub(crate) fn new(settings: Settings) -> Self {
        Self { settings, latest: Mutex::default() }
    }

    pub(crate) fn start(&self, pegs: usize, discs: usize) -> Result<()> {
        within("pegs", pegs, PEGS)?;
        within("discs", discs, 1..=forecast::most_discs(pegs))?;
        let mut latest = locked(&self.latest);
        if latest.as_ref().is_some_and(|run| run.ended.get().is_none()) {
            return Err(Error::Input("a proof is already running; cancel it first".into()));
        }
        let job = self.settings.job(pegs);
        let run = Arc::new(Run {
            number: latest.as_ref().map_or(1, |run| run.number + 1),
            pegs,
            discs,
            job,
            started: Instant::now(),
            ended: OnceLock::new(),
        });
        let worker = run.clone();
        let thread = std::thread::Builder::new().spawn(move || worker.work());
        thread.map_err(|cause| Error::Machine(format!("cannot start the proof: {cause}")))?;
        *latest = Some(run);
        Ok(())
    }

    pub(crate) fn cancel(&self) {
        self.latest().inspect(|run| run.job.cancel());
    }

    /// The latest proof. The cause of a failure can name folders, so only the owner is told it.
    pub(crate) fn job(&self, is_owner: bool) -> Option<Value> {
        let run = self.latest()?;
        let ended = run.ended.get();
        let outcome = ended.map(|(_, outcome)| outcome);
        let state = match outcome {
            None => "running",
            Some(Ok(proof)) if proof.verified() => "verified",
            Some(Ok(_)) => "refuted",
            Some(Err(Error::Cancelled)) => "cancelled",
            Some(Err(Error::Limit(_))) => "limited",
            Some(Err(_)) => "failed",
        };
        let cause = outcome.and_then(|outcome| outcome.as_ref().err()).filter(|_| is_owner);
        let shorter = outcome.and_then(|outcome| outcome.as_ref().ok()?.counterexample.clone());
        let progress = run.job.progress();
        Some(json!({
            "number": run.number,
            "pegs": run.pegs,
            "discs": run.discs,
            "state": state,
            "stage": progress.stage,
            "done": progress.done,
            "total": progress.total,
            "seconds": ended.map_or_else(|| run.started.elapsed(), |ended| ended.0).as_secs_f64(),
            "cause": cause.map(Error::to_string),
            "counterexample": shorter.map(moves_json),
        }))
    }

    /// The sizes that are proved for a number of pegs, the files that show it, and what each size
    /// would take.
    pub(crate) fn finished(&self, pegs: usize) -> Result<Value> {
        within("pegs", pegs, PEGS)?;
        let job = self.settings.job(pegs);
        let run = self.latest().filter(|run| run.pegs == pegs);
        let outcome = run.as_ref().map(|run| run.ended.get().map(|(_, outcome)| outcome));
        let mut proof = hanoi::proof::proved_so_far(pegs, &self.settings.folder(pegs))?;
        // Not everything is kept in the folder: three pegs take no time to prove again.
        if let Some(Some(Ok(latest))) = outcome
            && latest.sizes.len() >= proof.sizes.len()
        {
            proof = latest.clone();
        }
        let size = |size: &Size| {
            json!({
                "discs": size.discs,
                "minimum": size.minimum.to_string(),
                "frame_stewart": size.frame_stewart.to_string(),
            })
        };
        let corridors = proof.certificate.iter().flat_map(|certificate| &certificate.corridors);
        let corridor = |it: &Corridor| json!({ "discs": it.discs, "members": it.members });
        let file = |entry: DirEntry| {
            let bytes = entry.metadata().ok()?.len();
            Some(json!({ "name": entry.file_name().to_str()?, "bytes": bytes }))
        };
        Ok(json!({
            "sizes": proof.sizes.iter().map(size).collect::<Vec<_>>(),
            "corridors": corridors.map(corridor).collect::<Vec<_>>(),
            "files": self.files(pegs).filter_map(file).collect::<Vec<_>>(),
            "forecasts": forecast::all(pegs, proof.sizes.len(), job.threads()),
            "budget": job.memory(),
        }))
    }

    /// One of the listed files, and its length. The name is only ever compared with theirs.
    pub(crate) fn open(&self, pegs: usize, name: &str) -> Option<(File, u64)> {
        let entry = self.files(pegs).find(|entry| entry.file_name() == name)?;
        let file = File::open(entry.path()).ok()?;
        let length = file.metadata().ok()?.len();
        Some((file, length))
    }

    fn latest(&self) -> Option<Arc<Run>> {
        locked(&self.latest).clone()
    }

    fn files(&self, pegs: usize) -> impl Iterator<Item = DirEntry> {
        let folder = self.settings.folder(pegs);
        let (entries, stored) = (fs::read_dir(&folder), hanoi::shell::stored_files(&folder));
        let is_result = move |entry: &DirEntry| {
            stored.iter().any(|name| entry.file_name() == name.as_str())
                && entry.file_type().is_ok_and(|kind| kind.is_file())
        };
        entries.into_iter().flatten().flatten().filter(is_result)
    }
}

impl Run {
    fn work(&self) {
        give_way();
        let prove = || {
            if self.pegs == 4 {
                hanoi::matrix::write_matrices(self.discs.min(KEPT_MATRIX_DISCS), &self.job)?;
            }
            hanoi::verify(self.pegs, self.discs, &self.job)
        };
        let outcome = catch_unwind(AssertUnwindSafe(prove))
            .unwrap_or_else(|_| Err(Error::Machine("the proof met a fault in hanoi".into())));
        let _ = self.ended.set((self.started.elapsed(), outcome));
    }
}

/// Lets hints go first. On Linux a priority belongs to one thread and those that it starts.
fn give_way() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(5);
}
