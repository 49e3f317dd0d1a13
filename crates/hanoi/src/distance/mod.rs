//! Exact distances and shortest paths between any two positions.
//!
//! An [`Oracle`] picks the engine for each question: the closed form on 3 pegs, the Frame-Stewart
//! formula between towers, a whole table where that is small or has come to pay, boundary matrices
//! on 4 pegs, and otherwise search from both ends.

pub mod batch;
mod detour;
mod engine;
mod four_pegs;
mod report;
#[cfg(test)]
mod tests;
mod towers;

pub use hanoi_search::irregular::{Sorting, sort as sort_scrambled};
pub use report::{Answer, Report, Unanswered, Wanted};

use crate::moves::Moves;
use crate::{Basis, Error, Job, Move, Plan, Position, Result, UBig};
use engine::{Engine, Lookup};
use four_pegs::FourPegs;
use hanoi_core::three_pegs::Routes;
use hanoi_search::boundary::{self, Ladders};
use hanoi_search::pair::{PairSearch, Tables};
use std::fmt;
use std::time::{Duration, Instant};
use towers::Towers;

/// A table this small is quicker than any search.
const TABLE_AT_ONCE: u64 = 1 << 17;
/// A table this small is filled as soon as a second start shows that the goal is in use.
const TABLE_ON_REUSE: u64 = 1 << 24;
/// A larger table is filled once the searches have taken, or will take, as long as it will.
const TABLE_POSITIONS_A_SECOND: f64 = 5e8;

/// Whether every distance of this puzzle takes too little time and memory to keep count of.
#[doc(hidden)]
pub fn is_small(position: &Position) -> bool {
    let positions = (position.pegs() as u64).checked_pow(position.discs() as u32);
    positions.is_some_and(|positions| positions <= TABLE_AT_ONCE)
}

/// Answers questions about distances. Clones share the tables that serve every goal.
///
/// ```
/// use hanoi::{Job, Notation, Solver, notation};
///
/// let (start, goal) = notation::pair("ABBADD", Some("BCCAAA"), Notation::Standard, Some(4))?;
/// let mut oracle = Solver::new(&Job::new()).oracle(&goal);
/// assert_eq!(oracle.distance(&start)?, 11u8.into());
/// assert_eq!(oracle.path(&start)?.count(), 11);
/// # Ok::<(), hanoi::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Solver {
    job: Job,
    ladders: Ladders,
    tables: Tables,
}

impl Solver {
    /// A solver that works within the threads and memory of `job`.
    pub fn new(job: &Job) -> Self {
        Self { job: job.clone(), ..Self::default() }
    }

    /// A solver with the same tables, whose searches are cancelled when `deadline` is due.
    pub fn with_deadline(&self, deadline: &crate::Deadline) -> Self {
        Self { job: self.job.clone().with_deadline(deadline), ..self.clone() }
    }

    /// An oracle for one goal. It does no work until it is asked something.
    pub fn oracle(&self, goal: &Position) -> Oracle {
        Oracle {
            table: None,
            four_pegs: FourPegs::new(goal, &self.ladders, &self.job),
            both_ends: PairSearch::new(goal, &self.tables, &self.job),
            first_start: None,
            searching: Searching::default(),
            unfinished: None,
            job: self.job.clone(),
            goal: goal.clone(),
        }
    }
}

/// Answers questions about one goal, and keeps what it learns for the next question.
///
/// A question that is past the memory budget fails with [`Error::Limit`], whose text gives the
/// [`Oracle::bounds`].
pub struct Oracle {
    job: Job,
    goal: Position,
    table: Option<Lookup>,
    four_pegs: FourPegs,
    both_ends: PairSearch,
    first_start: Option<Position>,
    searching: Searching,
    /// The start of the last question that was cut short, and the lower bound proved for it.
    unfinished: Option<(Position, u32)>,
}

/// What is proved about a distance that could not be found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bounds {
    /// No path is shorter.
    pub at_least: UBig,
    /// The length of a real path.
    pub at_most: UBig,
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { at_least, at_most } = self;
        write!(f, "the distance is at least {at_least}, and there is a path of {at_most} moves")
    }
}

impl Oracle {
    /// Says that about this many starts are to come, so that a table is filled as soon as it is
    /// clear that it will pay. It changes no answer.
    pub(crate) fn expecting(mut self, starts: usize) -> Self {
        self.searching.expected = starts;
        self
    }

    /// The fewest moves from `start` to the goal.
    ///
    /// Between two towers this is the Frame-Stewart number, which for many discs on 5 pegs or more
    /// is the fewest only by conjecture: see [`Oracle::basis`].
    pub fn distance(&mut self, start: &Position) -> Result<UBig> {
        match self.closed_form(start)? {
            Some(Closed::ThreePegs(routes)) => Ok(routes.distance().clone()),
            Some(Closed::Towers(towers)) => towers.distance(),
            None => self.measure(start, |engine| engine.distance(start)).map(UBig::from),
        }
    }

    /// What the answers about `start` rest on, and its source in a few words.
    pub fn basis(&self, start: &Position) -> Result<(Basis, &'static str)> {
        start.check_same_puzzle(&self.goal)?;
        Ok(match start.pegs() {
            3 => (Basis::Theorem, "the closed form for 3 pegs"),
            _ => Towers::between(start, &self.goal).map_or(report::SEARCH, |towers| towers.basis()),
        })
    }

    /// Every move from `start` that brings the goal nearer, in the order of the legal moves.
    pub fn best_moves(&mut self, start: &Position) -> Result<Vec<Move>> {
        match self.closed_form(start)? {
            Some(Closed::ThreePegs(routes)) => Ok(routes.best_moves()),
            Some(Closed::Towers(towers)) => Ok(towers.best_moves()),
            None => self.measure(start, |engine| engine.best_moves(start)),
        }
    }

    /// A shortest path from `start` to the goal, as a plan that can skip ahead and be outlined.
    pub fn plan(&mut self, start: &Position) -> Result<Plan> {
        match self.closed_form(start)? {
            Some(Closed::ThreePegs(routes)) => Ok(routes.plans().next().expect("there is a route")),
            Some(Closed::Towers(towers)) => towers.plan(start),
            None => {
                let moves = self.measure(start, |engine| engine.path(start))?;
                Ok(Plan::of_moves(start.clone(), moves))
            }
        }
    }

    /// The moves of a shortest path from `start` to the goal, made as they are asked for.
    pub fn path(&mut self, start: &Position) -> Result<Moves> {
        Ok(self.plan(start)?.moves())
    }

    /// The number of shortest paths from `start` to the goal. Between towers this takes a search.
    pub fn count_paths(&mut self, start: &Position) -> Result<UBig> {
        match self.closed_form(start)? {
            Some(Closed::ThreePegs(routes)) => Ok(routes.count().into()),
            _ => {
                let job = self.job.clone();
                self.search(start, |engine| engine.count_paths(start, &job))
            }
        }
    }

    /// What is known of a distance without a search, or from the last one that was cut short.
    pub fn bounds(&self, start: &Position) -> Result<Bounds> {
        start.check_same_puzzle(&self.goal)?;
        let misplaced =
            start.places().iter().zip(self.goal.places()).filter(|(a, b)| a != b).count();
        let searched = self.unfinished.as_ref().filter(|(asked, _)| asked == start);
        let at_least = UBig::from(searched.map_or(0, |&(_, bound)| bound as usize).max(misplaced));
        Ok(Bounds { at_least, at_most: detour::length(start, &self.goal)? })
    }

    fn closed_form<'a>(&'a self, start: &'a Position) -> Result<Option<Closed<'a>>> {
        start.check_same_puzzle(&self.goal)?;
        if start.pegs() == 3 {
            return Ok(Some(Closed::ThreePegs(Routes::new(start, &self.goal))));
        }
        Ok(Towers::between(start, &self.goal).map(Closed::Towers))
    }

    fn search<T>(
        &mut self,
        start: &Position,
        ask: impl FnOnce(&mut dyn Engine) -> Result<T>,
    ) -> Result<T> {
        let discs = start.differing_discs(&self.goal);
        let is_known = self.four_pegs.knows(start) || self.both_ends.knows(start);
        if !is_known && self.table.as_ref().is_none_or(|table| table.discs() < discs) {
            self.consider_table(start, discs)?;
        }
        let engine: &mut dyn Engine = match &mut self.table {
            Some(table) if table.discs() >= discs => return ask(table),
            _ if start.pegs() == 4 && discs <= boundary::MAX_DISCS => &mut self.four_pegs,
            _ => &mut self.both_ends,
        };
        let began = Instant::now();
        let answer = ask(engine);
        self.searching.add(began.elapsed());
        if answer.is_err() {
            self.unfinished = Some((start.clone(), engine.at_least()));
        }
        answer
    }

    /// Like [`Oracle::search`], for a question that needs the distance: a limit gives the bounds.
    fn measure<T>(
        &mut self,
        start: &Position,
        ask: impl FnOnce(&mut dyn Engine) -> Result<T>,
    ) -> Result<T> {
        match self.search(start, ask) {
            Err(Error::Limit(cause)) => {
                Err(Error::Limit(format!("{cause}; {}", self.bounds(start)?)))
            }
            answer => answer,
        }
    }

    /// Fills a table of the smallest `discs` discs, or of all, if that is worth it and fits.
    fn consider_table(&mut self, start: &Position, discs: usize) -> Result<()> {
        let is_reused = self.first_start.get_or_insert_with(|| start.clone()) != start;
        let paid = (self.searching.cost().as_secs_f64() * TABLE_POSITIONS_A_SECOND) as u64;
        let worth = if is_reused { TABLE_ON_REUSE.max(paid) } else { TABLE_AT_ONCE };
        let pegs = self.goal.pegs() as u64;
        let is_worth =
            |&discs: &usize| pegs.checked_pow(discs as u32).is_some_and(|size| size <= worth);
        let Some(discs) = [self.goal.discs(), discs].into_iter().find(is_worth) else {
            return Ok(());
        };
        self.searching = Searching { expected: self.searching.expected, ..Default::default() };
        match Lookup::new(&self.goal.smallest(discs), &self.job) {
            Ok(table) => self.table = Some(table),
            // A search may well fit where the table does not.
            Err(Error::Limit(_)) => {}
            Err(other) => return Err(other),
        }
        Ok(())
    }
}

/// The searches since the last table was filled.
#[derive(Default)]
struct Searching {
    /// The first also fills the tables that the later ones use, so it says little about them.
    first: Option<Duration>,
    later: Duration,
    later_count: usize,
    expected: usize,
}

impl Searching {
    fn add(&mut self, time: Duration) {
        match self.first {
            None => self.first = Some(time),
            Some(_) => (self.later, self.later_count) = (self.later + time, self.later_count + 1),
        }
    }

    /// What they have cost, or will have when all that are expected are done.
    fn cost(&self) -> Duration {
        // A few searches are too small a sample to go by.
        let growth = if self.later_count < 4 { 1 } else { self.expected / self.later_count };
        self.first.unwrap_or_default() + self.later.saturating_mul(growth.clamp(1, 1 << 30) as u32)
    }
}

enum Closed<'a> {
    ThreePegs(Routes<'a>),
    Towers(Towers),
}
