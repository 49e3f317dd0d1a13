//! What the fuzz targets share: a small job, small puzzles, and work folders to forge.

mod forgery;

pub use forgery::{Folder, MANIFEST};

use hanoi::grade::{Grade, Grader, Verdict};
use hanoi::{Job, Position};
use std::sync::LazyLock;

/// One thread, and so little memory that an honest but large puzzle is refused and is no hang.
pub static JOB: LazyLock<Job> = LazyLock::new(|| Job::new().with_threads(1).with_memory(1 << 20));

/// A grader that works within [`JOB`].
pub static GRADER: LazyLock<Grader> = LazyLock::new(|| Grader::new(&JOB));

/// A puzzle of 3 or 4 pegs and up to 4 discs. Half of them are towers, as most answers assume.
pub fn puzzle([size, from, to]: [u8; 3]) -> (Position, Position) {
    let (pegs, discs) = (3 + usize::from(size % 2), usize::from(size / 2 % 5));
    let end = |index: u8, peg: usize| match size {
        0..128 => Position::tower(pegs, discs, peg as u8).unwrap(),
        _ => Position::from_index(pegs, discs, index.into()).unwrap(),
    };
    (end(from, 0), end(to, pegs - 1))
}

/// Checks a grade against a replay of the moves that it says were made, and the plain search.
pub fn check_grade(start: &Position, goal: &Position, grade: &Grade) {
    let table = hanoi_core::plain::distances(std::slice::from_ref(goal)).unwrap();
    let distance = |position: &Position| table[position.index().unwrap() as usize];
    let (mut here, mut wasteful) = (start.clone(), None);
    for &step in &grade.made {
        let before = here.clone();
        here.play(step).expect("a move that was made is legal");
        if distance(&here) >= distance(&before) {
            wasteful.get_or_insert((before, step));
        }
    }
    let verdict = match (grade.illegal_moves, here == *goal, &wasteful) {
        (1.., ..) => Verdict::Illegal,
        (0, true, None) => Verdict::Optimal,
        (0, true, Some(_)) => Verdict::Solved,
        (0, false, _) => Verdict::Unfinished,
    };
    assert!(grade.verdict == verdict || grade.verdict == Verdict::Unreadable && grade.moves == 0);
    assert!(verdict == Verdict::Illegal || grade.moves == grade.made.len() as u64);
    assert_eq!(grade.end, here);
    assert_eq!(grade.minimum, Some(distance(start).into()));
    assert_eq!(grade.remaining, Some(distance(&here).into()));
    assert_eq!(grade.first_wasteful.clone().map(|waste| (waste.position, waste.step)), wasteful);
    assert_eq!(grade.to_json()["verdict"], grade.verdict.name());
}
