//! A proof that stops short, and how far it had come.

use crate::Job;
use hanoi_core::Error;
use std::fmt;

/// Why a proof stopped, and what it had proved by then.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Halt<T> {
    /// The cause.
    pub error: Error,
    /// What holds all the same.
    pub proved: T,
}

impl<T> Halt<T> {
    /// Tells the user that `discs` discs are proved: in the error if that is a limit, and otherwise
    /// in a note. `is_kept` says whether a checkpoint holds them.
    pub(crate) fn told(self, discs: usize, is_kept: bool, job: &Job) -> Self {
        let resumes = if is_kept { "; the same command goes on from there" } else { "" };
        let progress = format!("the minimum is proved for up to {discs} discs{resumes}");
        match self.error {
            Error::Limit(cause) => {
                Self { error: Error::Limit(format!("{cause}; {progress}")), ..self }
            }
            Error::Input(_) => self,
            Error::Machine(_) | Error::Cancelled => {
                job.note(&progress);
                self
            }
        }
    }
}

impl<T: Default> From<Error> for Halt<T> {
    fn from(error: Error) -> Self {
        Self { error, proved: T::default() }
    }
}

impl<T> From<Halt<T>> for Error {
    fn from(halt: Halt<T>) -> Self {
        halt.error
    }
}

impl<T> fmt::Display for Halt<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.error.fmt(f)
    }
}

impl<T: fmt::Debug> std::error::Error for Halt<T> {}
