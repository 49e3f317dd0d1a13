//! A damaged manifest never changes a result, and never costs a file that is not the product's.

#![no_main]

use hanoi::proof::Choice;
use hanoi::{audit, verify};
use hanoi_fuzz::{Folder, MANIFEST};
use std::fs;
use std::sync::LazyLock;

static GENUINE: LazyLock<Folder> =
    LazyLock::new(|| Folder::left_by(|job| drop(verify(3, 3, job).unwrap())));

libfuzzer_sys::fuzz_target!(|edits: &[u8]| {
    let (dir, job) = GENUINE.write();
    let list = Folder([(MANIFEST.into(), GENUINE.manifest().into())].into()).edited(edits);
    fs::write(dir.path().join(MANIFEST), &list.0[MANIFEST]).unwrap();
    fs::write(dir.path().join("notes.txt"), "mine").unwrap();
    audit(dir.path(), Choice::default(), &job).unwrap();
    assert!(hanoi::shell::stored_files(dir.path()).iter().all(|name| !name.contains('/')));
    assert!(verify(3, 3, &job).ok().is_none_or(|proof| proof.verified()));
    assert_eq!(fs::read(dir.path().join("notes.txt")).unwrap(), b"mine");
});
