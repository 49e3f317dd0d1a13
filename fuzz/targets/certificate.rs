//! `audit` accepts a forged certificate only if its minimum and its corridors are the true ones.

#![no_main]

use hanoi::proof::{Audit, Choice, Method, verify_by};
use hanoi::{audit, frame_stewart};
use hanoi_fuzz::Folder;
use std::sync::LazyLock;

/// Each genuine folder, with the members of its corridors.
static GENUINE: LazyLock<[(Folder, Vec<u64>); 3]> = LazyLock::new(|| {
    [(3, 6), (4, 7), (5, 8)].map(|(pegs, discs)| {
        let (method, mut members) = (Method { corridors: true, ..Method::default() }, Vec::new());
        let folder = Folder::left_by(|job| {
            let certificate = verify_by(method, pegs, discs, job).unwrap().certificate.unwrap();
            members.extend(certificate.corridors.iter().map(|corridor| corridor.members));
        });
        (folder, members)
    })
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [which, edits @ ..] = input else { return };
    let (genuine, members) = &GENUINE[usize::from(*which) % GENUINE.len()];
    let (dir, job) = genuine.edited(edits).write();
    let Ok(Audit::Accepted(claim)) = audit(dir.path(), Choice::default(), &job) else { return };
    let minimum = frame_stewart::moves(claim.pegs as u64, claim.discs as u64).unwrap();
    assert_eq!(minimum, claim.moves.into());
    assert!(members.starts_with(&claim.members), "{claim:?}");
    assert!(claim.file.starts_with(&format!("{}-pegs-{}-discs", claim.pegs, claim.goal)));
});
