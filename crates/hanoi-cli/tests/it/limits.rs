//! The manual's limits under a cap on memory and time: from both sides where inside is quick.
#![cfg(target_os = "linux")]

use crate::program::{Run, capped};
use std::io::Write;

/// A command with `_` for a number, the largest number that works, and what the refusal says.
const LIMITS: &[(&str, u64, &str)] = &[
    ("distance --discs 3 --pegs _", 255, "limit of 255"),
    ("solve --limit 9 --discs _", 1_000_000, "limit of 1000000"),
    ("solve --limit 9 --skip 1e300000 --discs _", 1_000_000, "limit of 1000000"),
    ("solve --limit 1 --show --discs _", 64, "limit of 64"),
    ("split --discs 9 --pegs _", 255, "limit of 255"),
    ("split --pegs 8 --discs 1e6 --list _", 100_000, "limit of 100000"),
    ("table --triangle _", 64, "limit of 64"),
    ("verify --pegs 3 --discs _", 10_000, "10000 discs"),
    ("verify --pegs 9 --discs _", 36, "settles up to 36 discs"),
    ("verify --pegs 255 --discs _", 32_385, "settles up to 32385 discs"),
    ("survey --discs 2 --pegs _", 64, "limit of 64"),
    ("graph --format svg --pegs 4 --discs _", 8, "200000"),
    ("pddl --discs _", 1000, "limit of 1000"),
];

/// Commands that are refused for their size alone, where just inside takes long or needs a cluster.
const REFUSED: &[(&str, &str)] = &[
    ("count --discs 33219285", "digits"),
    ("count --discs 3 --pegs 18446744073709551616", "2^64 - 1"),
    ("table --discs 1..50000", "characters"),
    ("matrix --dir levels --discs 18", "of memory"),
    ("verify --pegs 4 --discs 63", "of memory"),
    ("verify --pegs 5 --discs 1e18", "503 moves"),
    ("survey --pegs 4 --discs 31", "of memory"),
    ("survey --pegs 4 --discs 32", "2^64"),
    ("survey --pegs 4 --discs 13 --diameter", "16777216 positions"),
    ("graph --pegs 4 --discs 16", "4294967296 edges"),
    ("generate --discs 1000000 --count 101", "100000000 discs in all"),
    ("generate --discs 20 --count 1000001", "1000000 puzzles"),
];

fn run(arguments: &str) -> Run {
    capped("-v 1500000", arguments)
}

#[test]
fn a_limit_can_be_reached_and_not_passed() {
    for &(command, largest, refusal) in LIMITS {
        let inside = run(&command.replace('_', &largest.to_string()));
        assert!(inside.status == 0 && !inside.stdout.is_empty(), "{command}: {}", inside.stderr);
        run(&command.replace('_', &(largest + 1).to_string())).assert_fails(3, refusal);
    }
}

#[test]
fn a_scrambled_start_has_up_to_sixteen_discs_and_pegs() {
    let sort = |discs: u32, pegs: usize| {
        let upside_down = format!("{:?}", Vec::from_iter(1..=discs)).replace(' ', "");
        run(&format!("distance --irregular --from [{upside_down}{}]", ",[]".repeat(pegs - 1)))
    };
    assert!(
        sort(16, 3).stdout.contains("is 16 moves") && sort(2, 16).stdout.contains("is 2 moves")
    );
    sort(17, 3).assert_fails(3, "at most 16 discs");
    sort(2, 17).assert_fails(3, "16 pegs");
}

fn run_on(arguments: &str, text: &str) -> Run {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(text.as_bytes()).unwrap();
    run(&format!("{arguments} {}", file.path().display()))
}

#[test]
fn a_problem_is_read_up_to_its_size() {
    let problem = run("pddl --discs 1").stdout;
    let padded = |size: usize| problem.clone() + &" ".repeat(size - problem.len());
    assert_eq!(run_on("solve --problem", &padded(32 << 20)).stdout, "1 3\n");
    run_on("solve --problem", &padded((32 << 20) + 1)).assert_fails(3, "limit of 32 MiB");
}

#[test]
fn more_discs_leave_room_for_fewer_distances() {
    let (command, moves) = ("grade --discs 100000 --distances --json", "1 2\n2 1\n".repeat(500));
    let back = "grade --discs 100000 --from A --to A --distances --json";
    assert_eq!(run_on(back, &moves).json()["distances"][999], "0");
    let report = run_on(command, &(moves + "1 2\n")).json();
    assert!(
        report["distances"].is_null() && report["limit"].as_str().unwrap().contains("1000 moves")
    );
}

#[test]
fn a_batch_needs_little_more_memory_than_its_text() {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    write!(file, "from,to\n{}", "ABB,BAA\n".repeat(400_000)).unwrap();
    let answers = capped("-d 60000", &format!("distance --csv --batch {}", file.path().display()));
    assert!(answers.stdout.ends_with("400001,3,ABB,BAA,5,theorem,\n"), "{}", answers.stderr);
}

#[test]
fn a_batch_has_up_to_a_thousand_other_columns() {
    let sheet =
        |columns: usize| format!("from,to{}\nA,B{}\n", ",x".repeat(columns), ",1".repeat(columns));
    assert_eq!(run_on("distance --csv --batch", &sheet(1000)).status, 0);
    run_on("distance --csv --batch", &sheet(1001)).assert_fails(3, "1000 other columns");
}

#[test]
fn a_long_batch_is_one_table() {
    let table =
        run_on("distance --batch", &format!("from,to\n{}A,?\n", "AB,DD\n".repeat(17_000))).stdout;
    assert_eq!((table.lines().count(), table.matches("basis").count()), (17_002, 1));
    assert!(table.lines().next().unwrap().ends_with("error"));
}

#[test]
fn too_little_address_space_for_threads_is_no_panic() {
    for kibibytes in (16_000..40_000).step_by(2000) {
        let ending = capped(&format!("-v {kibibytes}"), "verify --pegs 5 --discs 12 --threads 8");
        assert!(matches!(ending.status, 0 | 3 | 127), "{kibibytes}: {ending:?}");
    }
}

#[test]
fn a_cap_on_time_or_file_size_stops_a_proof_with_what_is_proved() {
    for cap in ["-S -t 1", "-f 100"] {
        let stopped = capped(cap, "verify --pegs 5 --discs 23 --dir proof");
        stopped.assert_fails(3, "the minimum is proved for up to");
    }
}

#[test]
fn what_is_too_large_is_refused_before_any_output() {
    for (command, refusal) in REFUSED {
        let refused = run(command);
        refused.assert_fails(3, refusal);
        assert_eq!(refused.stdout, "", "{command}");
    }
}

#[test]
fn the_default_budget_keeps_within_a_ulimit() {
    for cap in ["-v 250000", "-d 100000"] {
        for command in [
            "verify --pegs 5 --discs 24",
            "verify --pegs 4 --discs 33",
            "survey --pegs 4 --discs 19",
            "matrix --discs 14 --dir levels",
            "generate --discs 100 --count 1000000",
        ] {
            capped(cap, command).assert_fails(3, "the budget is");
        }
    }
}

#[test]
fn memory_that_the_system_refuses_ends_the_program_with_a_message() {
    let refused = capped("-d 12000", "solve --pegs 255 --discs 1000000 --format pddl");
    refused.assert_fails(3, "refused this job more memory");
}
