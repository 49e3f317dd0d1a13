//! The files of `distance --batch` and `grade --batch`: rows come in order, and write back.

#![no_main]

use hanoi::Notation;
use hanoi::distance::batch;
use hanoi::grade::{Detail, Options};
use hanoi_fuzz::GRADER;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let rows = batch::rows(text, Notation::Standard, None).map(Vec::from_iter).unwrap_or_default();
    assert!(rows.is_sorted_by(|a, b| a.line < b.line));
    for (start, goal) in rows.iter().filter_map(|row| row.puzzle.as_ref().ok()) {
        start.check_same_puzzle(goal).unwrap();
        let (pegs, from, to) = (start.pegs(), start.stacks(), goal.stacks());
        for again in [
            format!("pegs,from,to\n{pegs},\"{from:?}\",\"{goal}\""),
            format!(r#"{{"from":{from:?},"to":{to:?}}}"#),
        ] {
            let rows = batch::rows(&again, Notation::Standard, None).map(Vec::from_iter).unwrap();
            assert_eq!(rows[0].puzzle, Ok((start.clone(), goal.clone())), "{again}");
        }
    }
    let (options, mut last) = (Options { detail: Detail::Verdict, ..Options::default() }, 0);
    let summary = GRADER.grade_batch(&mut text.as_bytes(), &options, |row| {
        assert!(std::mem::replace(&mut last, row.line) < row.line);
        Ok::<_, hanoi::Error>(())
    });
    let summary = summary.unwrap();
    assert!(summary.all.answers() + summary.bad_lines <= last);
});
