//! The system's allocator, but a refusal ends the program with a message and exit status 3.
//!
//! The budget covers the engines' tables. This covers whatever else meets a `ulimit`, where Rust
//! would abort. The store survives an end at any moment, so nothing needs to be saved first.

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// A global allocator for a program that calls [`run`](crate::run).
pub struct Allocator;

/// Inside Python, only the command may end the process.
static IS_COMMAND: AtomicBool = AtomicBool::new(false);

pub(crate) fn report_refusals() {
    IS_COMMAND.store(true, Relaxed);
}

#[inline]
fn granted(memory: *mut u8) -> *mut u8 {
    if memory.is_null() && IS_COMMAND.load(Relaxed) { refused() } else { memory }
}

#[cold]
fn refused() -> ! {
    // Standard error has no buffer, so this allocates nothing.
    let _ = std::io::stderr().write_all(b"hanoi: the system refused this job more memory\n");
    std::process::exit(3)
}

// SAFETY: every call goes to `System` unchanged, and `refused` does not unwind.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the contract, which is the same as that of `System`.
        granted(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as in `alloc`.
        granted(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as in `alloc`; `memory` came from `System`.
        granted(unsafe { System.realloc(memory, layout, size) })
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        // SAFETY: as in `realloc`.
        unsafe { System.dealloc(memory, layout) }
    }
}
