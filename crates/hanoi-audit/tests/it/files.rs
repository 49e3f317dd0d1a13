//! Sound certificates, damaged files, and false statements in the text.

use crate::forgery::{Forgery, Memory, audit, name, prove, reason};
use hanoi_audit::{Choice, Refusal};
use hanoi_search::corridor::Lemma;
use std::fs;
use std::path::Path;

#[test]
fn what_the_search_leaves_is_accepted() {
    for (pegs, discs, lemmas, moves) in [
        (3, 7, true, 127),
        (4, 12, true, 81),
        (5, 0, true, 0),
        (5, 1, true, 1),
        (5, 13, false, 55),
        (5, 20, true, 111),
        (6, 16, true, 57),
        (7, 22, true, 79),
        (200, 250, true, 601),
    ] {
        let dir = tempfile::tempdir().unwrap();
        let certificate = prove(dir.path(), pegs, discs, lemmas);
        let claim = audit(dir.path()).unwrap();
        assert_eq!((claim.pegs, claim.discs, claim.goal, claim.moves), (pegs, discs, discs, moves));
        assert!(claim.members.iter().eq(certificate.corridors.iter().map(|level| &level.members)));
    }
}

#[test]
fn a_certificate_of_the_first_release_is_accepted_and_can_be_resumed() {
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/version-1");
    let claim = audit(&sample).unwrap();
    assert_eq!((claim.pegs, claim.discs, claim.moves), (3, 7, 127));
    let dir = tempfile::tempdir().unwrap();
    for file in fs::read_dir(sample).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), dir.path().join(file.file_name())).unwrap();
    }
    fs::remove_file(dir.path().join("3-pegs-7-discs-level-06.h")).unwrap();
    prove(dir.path(), 3, 7, true);
    assert_eq!(audit(dir.path()).unwrap().members, claim.members);
}

#[test]
fn an_unfinished_certificate_proves_only_what_it_has_reached() {
    let mut forgery = Forgery::up_to(9);
    let claim = forgery.audit().unwrap();
    assert_eq!((claim.discs, claim.goal, claim.moves), (10, 11, 49));
    forgery.text.proved = 11;
    assert!(reason(forgery.audit()).contains("does not follow from its 9 levels"));
}

#[test]
fn every_missing_cut_altered_or_foreign_file_is_rejected() {
    let (dir, other) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    prove(dir.path(), 3, 5, true);
    prove(other.path(), 3, 6, true);
    for path in fs::read_dir(dir.path()).unwrap().map(|entry| entry.unwrap().path()) {
        let (name, bytes) = (path.file_name().unwrap().to_str().unwrap(), fs::read(&path).unwrap());
        if name == "hanoi.lock" {
            continue;
        }
        let foreign = fs::read(other.path().join(name.replace("5-discs", "6-discs"))).unwrap();
        let cut = [0, bytes.len() / 2, bytes.len() - 1].map(|length| bytes[..length].to_vec());
        let altered = (0..bytes.len())
            .step_by(5)
            .map(|at| [&bytes[..at], &[bytes[at] ^ 1], &bytes[at + 1..]].concat());
        for damaged in cut.into_iter().chain(altered).chain([foreign]).filter(|new| *new != bytes) {
            fs::write(&path, damaged).unwrap();
            let reason = reason(audit(dir.path()));
            assert!(reason.contains(name) || name == "hanoi-manifest.txt", "{name}: {reason}");
        }
        fs::remove_file(&path).unwrap();
        let lead =
            if name == "hanoi-manifest.txt" { "the folder holds no certificate: " } else { "" };
        assert_eq!(reason(audit(dir.path())), format!("{lead}{name} is missing"));
        fs::write(&path, bytes).unwrap();
    }
    assert!(audit(dir.path()).is_ok());
}

#[test]
fn each_false_statement_of_the_text_is_rejected() {
    type Change = fn(&mut Forgery);
    let changes: [(Change, &str); 12] = [
        (|it| it.text.pegs = 5, "misnamed: it is for 5 pegs and 11 discs"),
        (|it| it.text.goal = 12, "misnamed: it is for 4 pegs and 12 discs"),
        (|it| it.text.lemmas.push(Lemma { discs: 9, moves: 5 }), "a lemma is false"),
        (|it| it.text.lemmas[0].discs = 1 << 40, "outside the format"),
        (|it| it.text.lemmas.clear(), "has the bound"),
        (|it| it.text.corridors[5].bound -= 1, "has the bound"),
        (|it| it.text.corridors[5].discs = 7, "in place of 6"),
        (|it| it.text.corridors[5].members += 1, "does not have the members"),
        (|it| it.text.corridors[5].clearing = None, "does not have the members"),
        (|it| it.text.proved = 12, "claims 12 of 11"),
        (|it| it.text.goal = usize::MAX, "claims 11 of"),
        (|it| it.text.pegs = 0, "is for 0 pegs"),
    ];
    for (change, expected) in changes {
        let mut forgery = Forgery::up_to(10);
        change(&mut forgery);
        let reason = reason(forgery.audit());
        assert!(reason.contains(expected), "{reason}");
    }
}

#[test]
fn each_malformed_table_is_rejected() {
    // At this level a record is a key of one byte, eight bytes of bits, and the values.
    let with = |record: &[u8]| {
        let mut forgery = Forgery::up_to(5);
        forgery.files.get_mut(&name(5, 'g')).unwrap().extend(record);
        reason(forgery.audit())
    };
    let empty = |key: u8| [key, 0, 0, 0, 0, 0, 0, 0, 0];
    assert!(with(&empty(0o01)).ends_with("has a key twice"));
    for key in [0o02, 0o21, 0o14, 0o100] {
        assert!(with(&empty(key)).ends_with("not valid and canonical"), "{key:o}");
    }
    assert!(with(&[0o01, 255, 255, 255, 255, 255, 255, 255, 255]).ends_with("middle of a record"));
    let mut forgery = Forgery::up_to(5);
    *forgery.files.get_mut(&name(5, 'g')).unwrap().last_mut().unwrap() = 255;
    assert!(reason(forgery.audit()).ends_with("the value 255"));
    forgery.files.insert(name(5, 'g'), forgery.files[&name(5, 'h')].clone());
    assert!(reason(forgery.audit()).contains("does not start with"));
}

#[test]
fn random_bytes_under_valid_checksums_never_panic() {
    let mut random = fastrand::Rng::with_seed(5);
    let mut rejected = 0;
    for _ in 0..100 {
        let level = random.usize(1..=6);
        let mut forgery = Forgery::up_to(level);
        let file = forgery.files.get_mut(&name(level, ['g', 'h'][random.usize(..2)])).unwrap();
        let at = random.usize(45..file.len());
        file[at] ^= random.u8(1..);
        rejected += usize::from(matches!(forgery.audit(), Err(Refusal::Rejected(_))));
    }
    assert_eq!(rejected, 100);
}

#[test]
fn the_memory_limit_is_kept_and_one_of_several_certificates_can_be_chosen() {
    let dir = tempfile::tempdir().unwrap();
    for (pegs, discs) in [(3, 7), (3, 4), (5, 6)] {
        prove(dir.path(), pegs, discs, true);
    }
    let choose = |pegs, discs, memory| {
        hanoi_audit::audit(dir.path(), Choice { pegs, discs }, &Memory(memory))
            .map(|claim| claim.discs)
    };
    assert!(matches!(choose(None, None, 1 << 30), Err(Refusal::Ambiguous(_))));
    assert_eq!(choose(Some(3), None, 1 << 30), Ok(7));
    assert_eq!(choose(Some(3), Some(4), 1 << 30), Ok(4));
    assert_eq!(choose(Some(3), Some(5), 1 << 30), Ok(7));
    assert!(matches!(choose(Some(3), Some(8), 1 << 30), Err(Refusal::Rejected(_))));
    assert!(matches!(choose(Some(3), None, 500), Err(Refusal::TooLarge(_))));
}
