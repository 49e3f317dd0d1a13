//! The work-folder store, which keeps the results and checkpoints of every long job.
//!
//! With a folder from the user, everything is kept there. Without one, nothing is written until the
//! job has run long enough to be worth resuming; then it goes to the user's cache, and is removed
//! when the job succeeds.

mod folder;
mod manifest;
mod peek;
mod shared;
#[cfg(test)]
mod tests;

pub(crate) use peek::peek_text;
pub use peek::stored_files;

use crate::Job;
use folder::Folder;
use hanoi_core::Result;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

/// The files of one job. Only one store can be open on a folder at a time.
pub struct Store {
    job: Job,
    folder: Option<Folder>,
    /// The place in the user's cache to move into, until that has been tried.
    cache: Option<PathBuf>,
    opened: Instant,
}

impl Store {
    /// Opens the job's folder, or else the cache folder `name`, such as `verify-4-pegs`.
    pub fn open(job: &Job, name: &str) -> Result<Self> {
        if job.team().rank() > 0 {
            return Ok(Self::none(job));
        }
        Self::open_with_cache(job, dirs::cache_dir().map(|cache| cache.join("hanoi").join(name)))
    }

    /// A store that holds nothing and keeps nothing, as on every rank but the first.
    pub(crate) fn none(job: &Job) -> Self {
        Self { job: job.clone(), folder: None, cache: None, opened: Instant::now() }
    }

    fn open_with_cache(job: &Job, cache: Option<PathBuf>) -> Result<Self> {
        let folder = job.dir().map(|dir| Folder::open(dir, job)).transpose()?;
        let cache = cache.filter(|_| folder.is_none());
        let mut store = Self { job: job.clone(), folder, cache, opened: Instant::now() };
        if store.cache.as_ref().is_some_and(|cache| cache.exists()) {
            store.move_into_cache();
        }
        Ok(store)
    }

    /// Whether [`Store::write`] keeps anything yet. Once it does, write what was skipped so far.
    pub fn is_keeping(&mut self) -> bool {
        if self.opened.elapsed() >= self.job.checkpoint_after() {
            self.move_into_cache();
        }
        self.folder.is_some()
    }

    /// The folder in use, if any.
    pub fn path(&self) -> Option<&Path> {
        self.folder.as_ref().map(Folder::path)
    }

    /// The names of the files that were written here, in order. They may since have been damaged.
    pub fn names(&self) -> Vec<String> {
        self.folder.iter().flat_map(Folder::names).cloned().collect()
    }

    /// The SHA-256 that a file had when it was written, in hexadecimal.
    pub fn checksum(&self, name: &str) -> Option<&str> {
        self.folder.as_ref()?.checksum(name)
    }

    /// Whether a file is here just as it was written. If it was damaged, the user is told.
    pub fn is_sound(&self, name: &str) -> Result<bool> {
        self.folder.as_ref().map_or(Ok(false), |folder| folder.is_sound(name))
    }

    /// Reads a file, or gives `None` if it is not here or not sound and so has to be made again.
    pub fn read<T>(
        &self,
        name: &str,
        parse: impl FnOnce(&mut dyn Read) -> io::Result<T>,
    ) -> Result<Option<T>> {
        self.folder.as_ref().map_or(Ok(None), |folder| folder.read(name, parse))
    }

    /// Writes or replaces a file, all or nothing. Does nothing unless [`Store::is_keeping`].
    pub fn write(
        &mut self,
        name: &str,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        self.is_keeping();
        let written = self.folder.as_mut().map_or(Ok(()), |folder| folder.write(name, fill));
        match written {
            Err(cause) if self.job.dir().is_none() && self.job.check().is_ok() => {
                self.job.note(&format!("going on without checkpoints: {cause}"));
                // What is there is of no more use, and the disk may need the room.
                let _ = self.folder.take().map(Folder::clear);
                Ok(())
            }
            written => written,
        }
    }

    /// Removes a file, if it was written here.
    pub fn remove(&mut self, name: &str) -> Result<()> {
        self.folder.as_mut().map_or(Ok(()), |folder| folder.remove(name))
    }

    /// Ends a job that succeeded: a folder in the cache is removed, and the user's folder stays.
    pub fn finish(self) -> Result<()> {
        match self.folder {
            Some(folder) if self.job.dir().is_none() => folder.clear(),
            _ => Ok(()),
        }
    }

    /// The user did not ask for this folder, so trouble with it must not stop the job.
    fn move_into_cache(&mut self) {
        let Some(cache) = self.cache.take() else { return };
        match Folder::open(&cache, &self.job) {
            Ok(folder) => {
                self.folder = Some(folder);
                let place = cache.display();
                self.job.note(&format!(
                    "checkpoints are in {place}; the same command resumes from them"
                ));
            }
            Err(cause) => self.job.note(&format!("going on without checkpoints: {cause}")),
        }
    }
}
