//! A four-peg proof that goes on from a forged list or sweep gives the true minima or an error.

#![no_main]

use hanoi_fuzz::Folder;
use hanoi_search::boundary::prove_towers;
use std::sync::LazyLock;

static GENUINE: LazyLock<Folder> = LazyLock::new(|| {
    let mut folder = Folder::sample("crates/hanoi-search/src/boundary/tests/version-1");
    folder.0.retain(|name, _| name.starts_with("four-pegs"));
    folder
});

libfuzzer_sys::fuzz_target!(|edits: &[u8]| {
    let (_dir, job) = GENUINE.edited(edits).write();
    if let Ok(proofs) = prove_towers(5, &job) {
        assert!(proofs.iter().map(|proof| proof.minimum()).eq([1, 3, 5, 9, 13]), "{proofs:?}");
    }
});
