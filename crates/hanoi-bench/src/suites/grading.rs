//! Grading long lists and batches, and generating puzzles.

use crate::report::{best_of, figure, program, rate, seconds};
use hanoi::generate::{Request, generate};
use hanoi::moves::{Format, MoveWriter};
use hanoi::{Job, Plan, Solver};
use std::io::Write;

pub fn run() {
    for format in Format::ALL {
        let discs = if format == Format::Plain { 25 } else { 20 };
        let (plan, mut file) =
            (Plan::tower(3, discs, 0, 2).unwrap(), tempfile::NamedTempFile::new().unwrap());
        // A detour at the very end makes the whole list go through the check for wasteful moves.
        let last = plan.skip(&(plan.length() - 1u8)).1.next().unwrap();
        let moves = plan.moves().chain([last.reversed(), last]);
        MoveWriter::new(format, plan.start()).write(moves, &mut file).unwrap();
        let mut grade = program(&format!("grade --discs {discs} --json"));
        grade.arg(file.path());
        let (report, time) = best_of(2, || output(&mut grade));
        assert!(report.contains(&format!("\"first_wasteful\":{},", 1u64 << discs)), "{report}");
        figure(
            &format!("`grade`, `{format}`, {discs} discs"),
            &rate((1 << discs) as f64 / time, "moves"),
        );
    }
    for options in ["", " --goal any", " --distance 30", " --goal any --distance 30"] {
        let arguments = format!("generate --pegs 4 --discs 10 --count 10000{options}");
        let (lines, time) = best_of(2, || output(&mut program(&arguments)));
        assert_eq!(lines.lines().count(), 10_000);
        figure(&format!("`{arguments}`"), &seconds(time));
    }
    batch();
}

fn output(command: &mut std::process::Command) -> String {
    String::from_utf8(command.output().unwrap().stdout).unwrap()
}

fn batch() {
    const ANSWERS: usize = 20_000;
    let puzzles = generate(&Request::new(4, 9, ANSWERS), &Job::new()).unwrap().puzzles;
    let mut oracle = Solver::default().oracle(&puzzles[0].goal);
    let mut file = tempfile::NamedTempFile::new().unwrap();
    for puzzle in puzzles {
        let mut row: serde_json::Value = puzzle.json_line(false).parse().unwrap();
        let path = oracle.path(&puzzle.start).unwrap();
        let list: String =
            (1..).zip(path).map(|(number, step)| format!("{number}. Move {step}.\n")).collect();
        row["answer"] = format!("Here is my solution:\n\n{list}\nThat solves the puzzle.").into();
        file.write_all(format!("{row}\n").as_bytes()).unwrap();
    }
    let (report, time) = best_of(2, || output(program("grade --json --batch").arg(file.path())));
    assert_eq!(report.matches("\"optimal\"").count(), ANSWERS);
    figure(
        "`grade --batch`, replies in prose, 4 pegs, 9 discs",
        &rate(ANSWERS as f64 / time, "answers"),
    );
}
