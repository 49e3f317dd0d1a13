//! Folders that version 1 of each format left. Every later release must go on from them.

use crate::boundary::{
    checkpoint, ladder::Ladder, matrices, prove_towers, proved_towers, search::Search,
    write_matrices,
};
use crate::{Job, Store};
use std::{fs, path::Path};

fn copy_of_sample() -> (tempfile::TempDir, Job) {
    let dir = tempfile::tempdir().unwrap();
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/boundary/tests/version-1");
    for entry in fs::read_dir(sample).unwrap().map(Result::unwrap) {
        fs::copy(entry.path(), dir.path().join(entry.file_name())).unwrap();
    }
    let job = Job::new().with_dir(dir.path()).with_notes(|note| panic!("{note}"));
    (dir, job)
}

#[test]
fn stored_matrices_are_built_on() {
    let (dir, job) = copy_of_sample();
    assert_eq!(write_matrices(3, &job).unwrap().written, [3]);
    let expected = matrices(3, &job).unwrap().adj;
    assert!(fs::read(dir.path().join("adj3.npy")).unwrap().ends_with(expected.cells()));
}

#[test]
fn a_stored_proof_goes_on_from_its_sweep() {
    let (_dir, job) = copy_of_sample();
    let mut ladder = Ladder::new(7);
    ladder.raise(5, &job).unwrap();
    let stage = checkpoint::read_stage(
        &Store::open(&job, "").unwrap(),
        &Search::clearing(&ladder, 5, &job).unwrap(),
        &job,
    );
    assert_eq!(stage.unwrap().unwrap().level, 3);
    let working = crate::Store::open(&job, "").unwrap();
    assert_eq!(proved_towers(job.dir().unwrap()).unwrap().len(), 4);
    drop(working);
    let proofs = prove_towers(5, &job).unwrap();
    assert_eq!(proofs.iter().map(|proof| proof.minimum()).collect::<Vec<_>>(), [1, 3, 5, 9, 13]);
}
