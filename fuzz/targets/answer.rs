//! Any text as an answer: the grade fits a replay, and does not depend on the path that reads it.

#![no_main]

use hanoi::grade::{Detail, Options};
use hanoi::moves::Format;
use hanoi_fuzz::{GRADER, check_grade, puzzle};
use std::io::Read;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let &[size, from, to, choice, ref answer @ ..] = input else { return };
    let (start, goal) = puzzle([size, from, to]);
    let options = Options {
        format: Format::ALL.get(usize::from(choice % 16)).copied(),
        first_peg: (choice / 64).checked_sub(2),
        keep_going: choice & 16 != 0,
        detail: Detail::EveryMove,
        ..Options::default()
    };
    let grade = GRADER.grade(&start, &goal, answer, &options).unwrap();
    check_grade(&start, &goal, &grade);
    if answer.contains(&b'\r') {
        return;
    }
    // Lines that end in a carriage return alone take none of the fast paths, which begin late.
    let late = [&[b'\n'; 64], answer, answer].concat();
    let slow: Vec<u8> = late.iter().map(|&byte| if byte == b'\n' { b'\r' } else { byte }).collect();
    let (head, tail) = slow.split_at(usize::from(from).min(slow.len()));
    let streamed = GRADER.grade_stream(&start, &goal, &mut head.chain(tail), &options);
    assert_eq!(GRADER.grade(&start, &goal, late, &options), streamed);
});
