//! Forged matrix files never cause a panic or a large allocation.

#![no_main]

use hanoi_fuzz::Folder;
use hanoi_search::boundary::write_matrices;
use std::sync::LazyLock;

static GENUINE: LazyLock<Folder> =
    LazyLock::new(|| Folder::left_by(|job| drop(write_matrices(2, job).unwrap())));

libfuzzer_sys::fuzz_target!(|edits: &[u8]| {
    let (_dir, job) = GENUINE.edited(edits).write();
    assert!(write_matrices(3, &job).ok().is_none_or(|run| run.written == [3]));
});
