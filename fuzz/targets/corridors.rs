//! A proof that goes on from forged corridors gives the true minima or an error.

#![no_main]

use hanoi::proof::{Method, verify_by};
use hanoi_fuzz::Folder;
use std::sync::LazyLock;

const METHOD: Method = Method { corridors: true, no_lemmas: false, beat: None };

/// The text and the first five levels, from which the proof goes on.
static GENUINE: LazyLock<Folder> = LazyLock::new(|| {
    let mut folder = Folder::left_by(|job| drop(verify_by(METHOD, 4, 11, job).unwrap()));
    folder.0.retain(|name, _| name.split_once("level-").is_none_or(|(_, level)| level < "06"));
    assert_eq!(folder.0.len(), 11);
    folder
});

libfuzzer_sys::fuzz_target!(|edits: &[u8]| {
    let (_dir, job) = GENUINE.edited(edits).write();
    if let Ok(proof) = verify_by(METHOD, 4, 11, &job) {
        assert!(proof.verified() && proof.sizes.len() == 11, "{proof:?}");
    }
});
