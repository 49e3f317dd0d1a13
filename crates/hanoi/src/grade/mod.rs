//! Grades move lists as people, models and planners write them.
//!
//! An answer is only ever read, never run, and in time that is linear in its length.
//!
//! ```
//! use hanoi::grade::{Grader, Options, Verdict};
//!
//! let (start, goal) = ("AA".parse()?, "CC".parse()?);
//! let answer = "Sure!\n1. Move disk 1 from A to B.\n2. Move disk 2 from A to B.";
//! let grade = Grader::default().grade(&start, &goal, answer, &Options::default())?;
//! assert_eq!(grade.verdict, Verdict::Illegal);
//! assert_eq!(grade.first_illegal.unwrap().line, 3);
//! # Ok::<(), hanoi::Error>(())
//! ```

pub mod batch;
mod judge;
pub mod pebl;
mod read;
mod report;
mod ruler;
mod written;

pub use report::{Detail, Fault, Grade, HowRead, Verdict, Waste};
pub use written::Reason;

use crate::moves::Format;
use crate::pddl::Names;
use crate::{Error, Job, Position, Result, Solver};
use judge::Judge;
use read::{Found, Reader};
use ruler::{IdleOracles, Ruler};
use std::io::Read;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// How long the searches for one answer may take by default.
const SEARCH_TIME: Duration = Duration::from_secs(10);

/// How to read and judge an answer. The defaults find the format by themselves.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Read only this format, with pegs numbered as it numbers them.
    pub format: Option<Format>,
    /// The number of the first peg: 0 or 1.
    pub first_peg: Option<u8>,
    /// Pass over illegal moves and count them, as if the disc had been put back.
    pub keep_going: bool,
    /// How much to find out.
    pub detail: Detail,
    /// How long to search for distances other than the minimum, if not 10 seconds.
    pub search_time: Option<Duration>,
    /// What a PDDL plan calls the discs and pegs.
    pub names: Option<Names>,
}

/// Grades answers, and keeps what it learns about a goal for the next. Threads can share one.
pub struct Grader {
    job: Job,
    solver: Solver,
    idle_oracles: Mutex<IdleOracles>,
}

impl Default for Grader {
    fn default() -> Self {
        Self::new(&Job::new())
    }
}

impl Grader {
    /// A grader whose searches stay within the threads and memory of `job`.
    pub fn new(job: &Job) -> Self {
        Self { job: job.clone(), solver: Solver::new(job), idle_oracles: Mutex::default() }
    }

    /// Grades an answer. Nothing in the answer can make this fail.
    pub fn grade(
        &self,
        start: &Position,
        goal: &Position,
        answer: impl AsRef<[u8]>,
        options: &Options,
    ) -> Result<Grade> {
        let answer = answer.as_ref();
        self.grade_with(start, goal, options, answer.len(), |reader| reader.read_text(answer))
    }

    /// Grades an answer of any length, in constant memory.
    pub fn grade_stream(
        &self,
        start: &Position,
        goal: &Position,
        answer: &mut dyn Read,
        options: &Options,
    ) -> Result<Grade> {
        self.grade_with(start, goal, options, 0, |reader| reader.read_stream(answer))
    }

    fn grade_with(
        &self,
        start: &Position,
        goal: &Position,
        options: &Options,
        length: usize,
        read: impl FnOnce(Reader<'_, '_>) -> Result<Found>,
    ) -> Result<Grade> {
        start.check_same_puzzle(goal)?;
        if let Some(first @ 2..) = options.first_peg {
            return Err(Error::Input(format!("pegs count from 0 or from 1, not from {first}")));
        }
        let mut ruler = Ruler::new(self, start, goal, options.search_time.unwrap_or(SEARCH_TIME));
        let (why, is_ambiguous) = match read(Reader::new(options, &mut ruler, length))? {
            Found::List(played) => {
                return Ok(Grade {
                    how_read: Some(played.how),
                    ..played.judge.finish(&mut ruler)?
                });
            }
            Found::Nothing(why) => (why, false),
            Found::Ambiguous(why) => (why, true),
        };
        let no_moves = Judge::new(start, options, 0).finish(&mut ruler)?;
        if start == goal && !is_ambiguous {
            return Ok(no_moves);
        }
        Ok(Grade {
            verdict: Verdict::Unreadable,
            why_unreadable: Some(why),
            is_ambiguous,
            ..no_moves
        })
    }

    fn idle_oracles(&self) -> MutexGuard<'_, IdleOracles> {
        self.idle_oracles.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
