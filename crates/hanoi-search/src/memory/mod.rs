//! The memory budget. Engines reserve before they allocate, so that a job that is too large ends
//! with a message instead of being killed.

mod machine;

use crate::threads::Threads;
use hanoi_core::{Error, Result};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// Any machine has this much, so small jobs need not spend time asking the system.
const ALWAYS_THERE: u64 = 16 << 20;

/// What is kept back for the program itself, its buffers and the allocator's slack.
const HEADROOM: u64 = 48 << 20;

#[derive(Default)]
pub(crate) struct Budget {
    asked: Option<u64>,
    /// The threads whose stacks and heaps count against a limit on address space.
    threads: Mutex<Threads>,
    limit: OnceLock<u64>,
    used: AtomicU64,
    /// The most that has been used since freed memory was last handed back.
    peak: AtomicU64,
}

/// A share of a job's memory budget, given back when this is dropped.
#[must_use]
pub struct Reservation {
    budget: Arc<Budget>,
    bytes: u64,
}

impl Budget {
    pub(crate) fn new(bytes: u64, threads: &Threads) -> Self {
        Self { asked: Some(bytes), threads: threads.clone().into(), ..Self::default() }
    }

    pub(crate) fn allow_for(&self, threads: &Threads) {
        *self.threads.lock().unwrap_or_else(PoisonError::into_inner) = threads.clone();
    }

    /// A budget that was asked for may come nearer to what the machine has than the default does.
    pub(crate) fn limit(&self) -> u64 {
        *self.limit.get_or_init(|| {
            let available = machine::available(
                self.threads.lock().unwrap_or_else(PoisonError::into_inner).count(),
            );
            let spare = available / if self.asked.is_some() { 16 } else { 8 };
            let most = available.saturating_sub(spare.max(HEADROOM)).max(ALWAYS_THERE);
            self.asked.unwrap_or(u64::MAX).min(most)
        })
    }

    pub(crate) fn left(&self) -> u64 {
        self.limit().saturating_sub(self.used.load(Relaxed))
    }

    pub(crate) fn nothing(self: &Arc<Self>) -> Reservation {
        Reservation { budget: self.clone(), bytes: 0 }
    }

    pub(crate) fn reserve(self: &Arc<Self>, bytes: u128, what: &str) -> Result<Reservation> {
        let surely = self.asked.unwrap_or(u64::MAX).min(ALWAYS_THERE);
        let fits = |used: u64| {
            let total = u64::try_from(bytes).ok()?.checked_add(used)?;
            (total <= surely || total <= self.limit()).then_some(total)
        };
        match self.used.fetch_update(Relaxed, Relaxed, fits) {
            Ok(before) => {
                self.hand_back_freed(before, before + bytes as u64);
                Ok(Reservation { budget: self.clone(), bytes: bytes as u64 })
            }
            Err(used) => {
                let budget = show_bytes(self.limit().into());
                let need = Some(show_bytes(bytes.saturating_add(used.into())))
                    .filter(|need| *need != budget);
                let need = need.unwrap_or_else(|| format!("over {budget}"));
                Err(Error::Limit(format!(
                    "{what} needs {need} of memory, but the budget is {budget}"
                )))
            }
        }
    }

    /// The allocator keeps freed small blocks, where a large new table cannot use them. The two
    /// together could pass the budget, so before use grows again after a fall, they are given up.
    fn hand_back_freed(&self, before: u64, after: u64) {
        let peak = self.peak.load(Relaxed);
        let freed = peak.saturating_sub(before);
        if freed > ALWAYS_THERE && freed > self.limit() / 8 {
            self.peak.store(after, Relaxed);
            machine::hand_back_freed();
        } else if after > peak {
            self.peak.fetch_max(after, Relaxed);
        }
    }
}

impl Reservation {
    /// Grows or shrinks the share to `bytes`. `what` is the subject of a refusal.
    pub fn resize(&mut self, bytes: u128, what: &str) -> Result<()> {
        match bytes.checked_sub(self.bytes.into()) {
            Some(0) => {}
            Some(more) => self.budget.reserve(more, what)?.bytes = 0,
            None => drop(self.budget.used.fetch_sub(self.bytes - bytes as u64, Relaxed)),
        }
        self.bytes = bytes as u64;
        Ok(())
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.budget.used.fetch_sub(self.bytes, Relaxed);
    }
}

/// A number of bytes for people: `1.5 GiB`.
pub fn show_bytes(bytes: u128) -> String {
    match u64::try_from(bytes) {
        Ok(bytes) => bytesize::ByteSize(bytes).to_string(),
        Err(_) => "over 16 EiB".into(),
    }
}

#[cfg(test)]
mod tests {
    use crate::Job;

    #[test]
    fn reservations_add_up_and_come_back() {
        let job = Job::new().with_memory(1000);
        let mut first = job.reserve(100, "a table").unwrap();
        first.resize(900, "a table").unwrap();
        first.resize(600, "a table").unwrap();
        let refusal = job.reserve(401, "a table").err().unwrap().to_string();
        assert_eq!(refusal, "a table needs 1001 B of memory, but the budget is 1000 B");
        drop(first);
        assert!(job.reserve(1000, "a table").is_ok());
        assert!(job.reserve(u128::MAX, "a table").is_err());
    }
}
