//! The whole answer to one distance question, as the shells show it.

use super::{Bounds, Oracle};
use crate::distance::Sorting;
use crate::{Basis, Error, Move, Position, UBig};
use std::fmt;

/// The source of an answer whose basis is [`Basis::Search`].
pub(super) const SEARCH: (Basis, &str) = (Basis::Search, "exhaustive search");

/// How much of a [`Report`] is found. Each takes more work than the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wanted {
    /// The distance and its basis.
    Distance,
    /// Also the best first moves.
    BestMoves,
    /// Also the number of shortest paths.
    Paths,
}

/// Everything that `hanoi distance` reports about a pair.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    /// The fewest moves.
    pub moves: UBig,
    /// What that rests on, and its source in a few words.
    pub basis: (Basis, &'static str),
    /// Every best first move, if they were asked for.
    pub best_moves: Option<Vec<Move>>,
    /// The number of shortest paths, if it was asked for.
    pub paths: Option<UBig>,
}

/// Why a pair has no full [`Report`], and what is known all the same.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unanswered {
    /// The cause.
    pub error: Error,
    /// The bounds on the distance, if its search was cut short.
    pub bounds: Option<Bounds>,
    /// The rest of the report, if only counting the paths was cut short.
    pub report: Option<Box<Report>>,
}

/// The answer to one pair.
pub type Answer = Result<Report, Unanswered>;

impl From<Error> for Unanswered {
    fn from(error: Error) -> Self {
        Self { error, bounds: None, report: None }
    }
}

impl From<Unanswered> for Error {
    fn from(unanswered: Unanswered) -> Self {
        unanswered.error
    }
}

impl fmt::Display for Unanswered {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.error.fmt(f)
    }
}

impl std::error::Error for Unanswered {}

impl From<Sorting> for Report {
    fn from(Sorting { path, best_moves, paths }: Sorting) -> Self {
        Self {
            moves: path.len().into(),
            basis: SEARCH,
            best_moves: Some(best_moves),
            paths: Some(paths),
        }
    }
}

impl Oracle {
    /// As much as is wanted about `start`, or as much of that as could be found.
    pub fn report(&mut self, start: &Position, wanted: Wanted) -> Answer {
        let basis = self.basis(start)?;
        let best = (wanted >= Wanted::BestMoves).then(|| self.best_moves(start)).transpose();
        let found = best.and_then(|best| Ok((best, self.distance(start)?)));
        let (best_moves, moves) = found.map_err(|error| {
            let was_cut_short = matches!(error, Error::Limit(_) | Error::Cancelled);
            Unanswered { bounds: self.bounds(start).ok().filter(|_| was_cut_short), ..error.into() }
        })?;
        let report = Report { moves, basis, best_moves, paths: None };
        match (wanted == Wanted::Paths).then(|| self.count_paths(start)).transpose() {
            Ok(paths) => Ok(Report { paths, ..report }),
            Err(error) => Err(Unanswered { report: Some(Box::new(report)), ..error.into() }),
        }
    }
}
