//! PDDL problems: what is read writes back, and a plan in its names is graded as it was made.

#![no_main]

use hanoi::Move;
use hanoi::grade::{Detail, Options};
use hanoi::pddl::Problem;
use hanoi_core::Board;
use hanoi_fuzz::GRADER;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (text, plan) = text.split_once('\0').unwrap_or((text, ""));
    let Ok(problem) = Problem::parse(text) else { return };
    assert_eq!(Problem::parse(&problem.to_pddl("again").unwrap()).as_ref(), Ok(&problem));
    let Problem { start, goal, names } = problem;
    let options =
        Options { names: Some(names.clone()), detail: Detail::Verdict, ..Options::default() };
    GRADER.grade(&start, &goal, plan, &options).unwrap();
    for step @ Move { disc, to, .. } in start.legal_moves() {
        let board = Board::new(&start);
        let things = [disc, board.beneath(disc), board.top(to)];
        let [disc, old, new] = things.map(|thing| &names.things()[thing as usize - 1]);
        let plan = format!("(move {disc} {old} {new})\n");
        let grade = GRADER.grade(&start, &goal, &plan, &options).unwrap();
        assert_eq!(grade.end, start.after(step), "{plan}");
    }
});
