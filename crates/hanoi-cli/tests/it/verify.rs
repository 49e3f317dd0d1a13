use crate::program::{command, hanoi};
use serde_json::json;
use std::fs;
use std::time::Duration;
use tempfile::tempdir;

#[test]
fn every_number_of_pegs_is_verified_and_leaves_a_certificate() {
    for (pegs, discs, minimum, certified) in [
        (3, 70, "1180591620717411303423", 8),
        (4, 13, "97", 12),
        (5, 21, "127", 21),
        (6, 17, "65", 17),
        (7, 21, "71", 21),
        (30, 40, "101", 40),
    ] {
        let dir = tempdir().unwrap();
        let dir = dir.path().display();
        let report =
            hanoi(&format!("verify --pegs {pegs} --discs {discs} --dir {dir} --json")).json();
        assert_eq!(report["verified"], true);
        assert_eq!(report["method"], if pegs <= 8 { "search" } else { "counting" });
        let last = json!({"discs": discs, "minimum": minimum, "frame_stewart": minimum});
        assert_eq!(report["results"].as_array().unwrap()[discs - 1..], [last]);
        let audit = hanoi(&format!("audit {dir} --json")).json();
        assert_eq!([&audit["accepted"], &audit["pegs"]], [&json!(true), &json!(pegs)]);
        assert_eq!(report["certificate"], json!({"discs": certified, "sha256": audit["sha256"]}));
        assert_eq!(audit["discs"], certified);
    }
}

#[test]
fn a_bound_that_is_too_high_prints_the_moves_and_exits_with_1() {
    let run = hanoi("verify --pegs 5 --discs 12 --beat 50");
    let (_, moves) = run.stdout.split_once("12 discs take 47 moves, which beats 50:\n").unwrap();
    assert_eq!((run.status, moves.lines().count()), (1, 47));
    let report = hanoi("verify --pegs 5 --discs 12 --beat 50 --json").json();
    assert_eq!(report["verified"], false);
    assert_eq!(report["counterexample"].as_array().unwrap().len(), 47);
    assert_eq!(hanoi("verify --pegs 5 --discs 12 --beat 47").status, 0);
    hanoi("verify --pegs 5 --discs 12 --beat 46")
        .assert_fails(2, "at least the Frame-Stewart number");
}

#[test]
fn the_memory_budget_stops_the_proof_with_what_is_proved_and_audit_accepts_only_that() {
    let dir = tempdir().unwrap();
    let dir = dir.path().display();
    let run = hanoi(&format!("verify --pegs 5 --discs 22 --dir {dir} --memory 12M --threads 1"));
    run.assert_fails(3, "the minimum is proved for up to 20 discs");
    assert!(run.stdout.ends_with("   20      111            111    yes\n"), "{run:?}");
    let report = hanoi("verify --pegs 5 --discs 22 --memory 8M --json").json();
    assert_eq!(
        (&report["verified"], &report["results"][19]["minimum"]),
        (&false.into(), &"111".into())
    );
    assert!(report["results"][20].is_null() && report["stopped"].is_string());
    let audit = hanoi(&format!("audit {dir}")).stdout;
    assert!(
        audit.contains("22 discs is unfinished") && audit.contains("up to 20 discs"),
        "{audit}"
    );
    hanoi(&format!("audit {dir} --memory 100K")).assert_fails(3, "more memory");
}

#[test]
fn a_job_killed_at_many_points_ends_with_the_same_certificate() {
    let (killed, whole) = (tempdir().unwrap(), tempdir().unwrap());
    let verify = |dir: &tempfile::TempDir| {
        format!("verify --pegs 5 --discs 13 --no-lemmas --dir {}", dir.path().display())
    };
    for pause in 0..20 {
        let mut child = command(&verify(&killed)).spawn().unwrap();
        std::thread::sleep(Duration::from_millis(2 * pause));
        child.kill().and_then(|()| child.wait()).unwrap();
    }
    assert_eq!(hanoi(&verify(&killed)).stdout, hanoi(&verify(&whole)).stdout);
    assert_eq!(hanoi(&format!("audit {}", killed.path().display())).status, 0);
}

#[test]
fn a_damaged_certificate_is_rejected_with_exit_status_1() {
    let dir = tempdir().unwrap();
    let audit = format!("audit {} --json", dir.path().display());
    let reason = "the folder holds no certificate: hanoi-manifest.txt is missing";
    assert_eq!(hanoi(&audit).json()["reason"], reason);
    hanoi(&format!("verify --pegs 5 --discs 12 --dir {}", dir.path().display()));
    fs::write(dir.path().join("5-pegs-12-discs-level-02.h"), "").unwrap();
    let run = hanoi(&audit);
    assert_eq!((run.status, &run.json()["accepted"]), (1, &json!(false)));
    hanoi("audit no-such-folder").assert_fails(2, "there is no folder");
}

#[test]
fn sizes_past_a_limit_are_refused() {
    hanoi("verify --pegs 2 --discs 3").assert_fails(2, "pegs");
    for size in ["3 --discs 10001", "5 --discs 18446744073709551615", "9 --discs 37"] {
        hanoi(&format!("verify --pegs {size}")).assert_fails(3, "");
    }
}

#[test]
#[cfg(not(feature = "mpi"))]
fn a_build_without_mpi_refuses_to_be_several_ranks() {
    let dir = tempdir().unwrap();
    let mut verify = command(&format!("verify --pegs 5 --discs 12 --dir {}", dir.path().display()));
    let output = verify.env("OMPI_COMM_WORLD_SIZE", "2").output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("built without MPI"));
    assert_eq!(fs::read_dir(dir.path()).unwrap().count(), 0);
}
