//! Seeded, distinct puzzles of known difficulty.
//!
//! The puzzles depend only on the seed and on exact distances, never on which engine found those,
//! so they are the same on every machine and with any number of threads.
//!
//! ```
//! use hanoi::generate::{Request, generate};
//!
//! let request = Request { distance: Some(12u8.into()), ..Request::new(4, 6, 20) };
//! let made = generate(&request, &hanoi::Job::new())?;
//! assert!(made.puzzles.len() == 20 && made.puzzles[0].minimum == 12u8.into());
//! # Ok::<(), hanoi::Error>(())
//! ```

mod at_distance;
mod random;

use crate::{Basis, Error, Job, Peg, Position, Result, Solver, UBig};
use indexmap::IndexSet;
use random::Random;
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;
use serde_json::Value;
use std::fmt;

/// The most puzzles of one request.
const MAX_COUNT: usize = 1_000_000;

/// The most discs in all the puzzles of one request.
const MAX_TOTAL_DISCS: usize = 100_000_000;

/// The puzzles that are wanted.
#[derive(Clone, Debug)]
pub struct Request {
    /// The number of pegs.
    pub pegs: usize,
    /// The number of discs.
    pub discs: usize,
    /// The number of puzzles.
    pub count: usize,
    /// Equal requests with equal seeds give equal puzzles.
    pub seed: u64,
    /// The exact minimum of every puzzle. Without it, it is anything but 0.
    pub distance: Option<UBig>,
    /// The goal is any position, and not always the tower on the last peg.
    pub any_goal: bool,
}

impl Request {
    /// Puzzles that end in the tower on the last peg, at any distance, from seed 0.
    pub fn new(pegs: usize, discs: usize, count: usize) -> Self {
        Self { pegs, discs, count, seed: 0, distance: None, any_goal: false }
    }
}

/// A start, a goal and the distance between them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// The start.
    pub start: Position,
    /// The goal.
    pub goal: Position,
    /// The fewest moves.
    pub minimum: UBig,
    /// What the minimum rests on.
    pub basis: Basis,
}

impl Puzzle {
    /// The line that `hanoi generate` writes, and that the batch commands read.
    pub fn json_line(&self, with_prompt: bool) -> String {
        let Self { start, goal, minimum, basis } = self;
        let (pegs, discs) = (start.pegs(), start.discs());
        let prompt = with_prompt.then(|| format!(r#","prompt":{}"#, Value::from(self.prompt())));
        // Only the prompt has characters that JSON escapes.
        format!(
            concat!(
                r#"{{"pegs":{},"discs":{},"from":"{}","to":"{}","minimum":"{}","basis":"{}"{}}}"#,
                "\n"
            ),
            pegs,
            discs,
            start,
            goal,
            minimum,
            basis,
            prompt.unwrap_or_default()
        )
    }

    /// The puzzle as a question for a person or a model. It does not give the minimum away.
    pub fn prompt(&self) -> String {
        let pegs = |position: &Position| -> String {
            let line = |(peg, stack): (usize, Vec<u32>)| {
                let discs: Vec<String> = stack.iter().map(u32::to_string).collect();
                let discs = if discs.is_empty() { "empty".into() } else { discs.join(", ") };
                format!("  Peg {peg}: {discs}\n")
            };
            (1..).zip(position.stacks()).map(line).collect()
        };
        format!(
            "Solve this Tower of Hanoi puzzle in as few moves as you can.\n\
             Disks are numbered by size, and disk 1 is the smallest. A move takes the top disk of \
             one peg to another peg, which must be empty or have a larger disk on top.\n\
             Each peg is listed from bottom to top.\n\nStart:\n{}\nGoal:\n{}\n\
             Write one move a line, in this form: Move disk X from Peg Y to Peg Z\n",
            pegs(&self.start),
            pegs(&self.goal)
        )
    }
}

/// Why there are fewer puzzles than were asked for, with the number that there are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortfall {
    /// These are all that exist.
    NoMoreExist(usize),
    /// No more were found in a fixed number of tries.
    NoMoreFound(usize),
}

impl fmt::Display for Shortfall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoMoreExist(0) => write!(f, "no such puzzle exists"),
            Self::NoMoreExist(1) => write!(f, "only 1 such puzzle exists"),
            Self::NoMoreExist(count) => write!(f, "only {count} such puzzles exist"),
            Self::NoMoreFound(count) => {
                write!(
                    f,
                    "such puzzles are too rare to find: there were {count}, though more may exist"
                )
            }
        }
    }
}

/// What a request gave.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generated {
    /// The puzzles, all different.
    pub puzzles: Vec<Puzzle>,
    /// Why they are too few, if they are.
    pub shortfall: Option<Shortfall>,
}

/// Draws the puzzles of a request.
pub fn generate(request: &Request, job: &Job) -> Result<Generated> {
    let Request { pegs, discs, count, .. } = *request;
    let tower = Position::tower(pegs, discs, pegs.saturating_sub(1) as Peg)?;
    if count > MAX_COUNT || count * discs > MAX_TOTAL_DISCS {
        return Err(Error::Limit(format!(
            "{count} puzzles of {discs} discs are past the limits of {MAX_COUNT} puzzles and \
             {MAX_TOTAL_DISCS} discs in all"
        )));
    }
    let _room = job.reserve((count * (discs * 9 / 4 + 320)) as u128, "this many puzzles")?;
    let (random, solver) = (Random(request.seed), Solver::new(job));
    let mut draw =
        Draw { request, job, solver, tower, random, pairs: IndexSet::default(), existing: None };
    match &request.distance {
        None => draw.at_any_distance()?,
        Some(distance) => draw.at_distance(distance)?,
    }
    let shortfall = match draw.pairs.len() {
        found if found == count => None,
        found if draw.existing == Some(found) => Some(Shortfall::NoMoreExist(found)),
        found => Some(Shortfall::NoMoreFound(found)),
    };
    Ok(Generated { puzzles: draw.measured()?, shortfall })
}

/// A request in progress.
struct Draw<'a> {
    request: &'a Request,
    job: &'a Job,
    solver: Solver,
    tower: Position,
    random: Random,
    pairs: IndexSet<(Position, Position), FxBuildHasher>,
    /// How many such puzzles there are, if that is known and is not huge.
    existing: Option<usize>,
}

impl Draw<'_> {
    fn is_done(&self) -> Result<bool> {
        self.job.check()?;
        Ok(self.pairs.len() >= self.request.count.min(self.existing.unwrap_or(usize::MAX)))
    }

    /// Keeps a pair if it is new.
    fn offer(&mut self, pair: (Position, Position)) -> bool {
        self.pairs.insert(pair)
    }

    fn positions(&self) -> Option<usize> {
        self.request.pegs.checked_pow(self.request.discs as u32)
    }

    fn any_position(&mut self) -> Result<Position> {
        self.random.position(self.request.pegs, self.request.discs)
    }

    fn goal(&mut self) -> Result<Position> {
        if self.request.any_goal { self.any_position() } else { Ok(self.tower.clone()) }
    }

    fn at_any_distance(&mut self) -> Result<()> {
        let goals = |positions| if self.request.any_goal { positions } else { 1 };
        self.existing = self.positions().and_then(|all| (all - 1).checked_mul(goals(all)));
        while !self.is_done()? {
            let (start, goal) = (self.any_position()?, self.goal()?);
            if start != goal {
                self.offer((start, goal));
            }
        }
        Ok(())
    }

    fn measured(self) -> Result<Vec<Puzzle>> {
        let Self { request, job, solver, pairs, .. } = self;
        job.begin("puzzles", pairs.len() as u64);
        let unmeasured =
            |(start, goal)| Puzzle { start, goal, minimum: UBig::ZERO, basis: Basis::Search };
        let mut puzzles: Vec<Puzzle> = pairs.into_iter().map(unmeasured).collect();
        let measure = |with_one_goal: &mut [Puzzle]| {
            let mut oracle = solver.oracle(&with_one_goal[0].goal).expecting(with_one_goal.len());
            with_one_goal.iter_mut().try_for_each(|Puzzle { start, minimum, basis, .. }| {
                *minimum = request.distance.clone().map_or_else(|| oracle.distance(start), Ok)?;
                *basis = oracle.basis(start)?.0;
                job.advance(1)
            })
        };
        // On 3 pegs an oracle learns nothing, so nothing is gained by sharing one.
        let shares_oracle = |a: &Puzzle, b: &Puzzle| request.pegs > 3 && a.goal == b.goal;
        job.install(|| puzzles.par_chunk_by_mut(shares_oracle).try_for_each(measure))?;
        Ok(puzzles)
    }
}
