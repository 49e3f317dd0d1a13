//! Complete breadth-first search of a Hanoi graph: the positions at each depth, distance tables, and
//! the radius and diameter.
//!
//! From the bottom up: `block` moves the smallest discs in a bit set, `classes` numbers the largest
//! up to symmetry, `layout` joins the two, `shard` and `inlet` are the two phases of a level, and
//! `wave` runs them on threads. The other files ask questions of a wave.

mod block;
mod checkpoint;
mod classes;
mod extent;
mod forecast;
mod inlet;
mod layout;
mod shard;
mod table;
#[cfg(test)]
mod tests;
mod wave;
mod words;

pub use block::MAX_PEGS;
pub use extent::{Extent, extent};
pub use table::{Cell, Cells, DistanceTable, Table};

pub(crate) use {
    classes::each_move,
    layout::{Frame, Spot, Tiers},
    shard::Change,
    wave::{Wave, index_bytes},
    words::ones,
};

use crate::Job;
use checkpoint::Checkpoints;
use hanoi_core::{Error, Position, Result};

/// How many of the farthest positions a survey lists.
pub const FARTHEST_LISTED: usize = 8;

/// What a complete search found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Survey {
    /// The number of positions at each depth, from 0 to the greatest.
    pub levels: Vec<u64>,
    /// The first few positions at the greatest depth. Of those that differ only in the names of
    /// pegs that the start leaves empty, one is listed.
    pub farthest: Vec<Position>,
}

impl Survey {
    /// The greatest depth.
    pub fn depth(&self) -> usize {
        self.levels.len() - 1
    }

    /// The depth with the most positions; the least, if there are several.
    pub fn widest(&self) -> usize {
        (0..self.levels.len()).rev().max_by_key(|&depth| self.levels[depth]).unwrap_or(0)
    }

    /// The number of positions in the graph.
    pub fn positions(&self) -> u64 {
        self.levels.iter().sum()
    }
}

/// Searches the whole graph from `start`.
pub fn survey(start: &Position, job: &Job) -> Result<Survey> {
    survey_from_nearest(std::slice::from_ref(start), job)
}

/// Searches the whole graph, where a position's depth is its distance from the nearest of `starts`.
pub fn survey_from_nearest(starts: &[Position], job: &Job) -> Result<Survey> {
    common_puzzle(starts)?;
    let frame = Frame::around(starts)?;
    let tiers = frame.best_tiers();
    job.install(|| survey_with(frame, tiers, starts, job))
}

/// The first of some positions, once they are known to belong to one graph.
fn common_puzzle(starts: &[Position]) -> Result<&Position> {
    let first = starts.first().ok_or_else(|| Error::Input("no position to start from".into()))?;
    starts.iter().try_for_each(|start| first.check_same_puzzle(start))?;
    Ok(first)
}

fn survey_with(frame: Frame, tiers: Tiers, starts: &[Position], job: &Job) -> Result<Survey> {
    // A folder may hold the answer, or a search that is past its widest.
    let forecast = forecast::check(&frame, tiers, job);
    if job.dir().is_none_or(|dir| !dir.exists()) {
        forecast.clone()?;
    }
    let mut checkpoints = Checkpoints::open(&frame, starts, job)?;
    if let Some(survey) = checkpoints.result()? {
        return Ok(survey);
    }
    let mut wave = match checkpoints.resume(&frame, starts)? {
        Some(wave) => wave,
        None => forecast.and_then(|()| Wave::new(frame, tiers, starts, job))?,
    };
    let Frame { pegs, discs, .. } = wave.layout.frame;
    job.begin(format!("{pegs} pegs, {discs} discs"), wave.layout.frame.positions());
    job.advance(wave.levels.iter().sum())?;
    let mut farthest = Vec::new();
    while wave.unreached() > 0 {
        // The last level is whatever was still unreached before it.
        if wave.may_end_next() {
            farthest = wave.unreached_classes().take(FARTHEST_LISTED).collect();
        }
        if let Err(cause) = wave.advance(job) {
            return Err(checkpoints.stop(&wave, cause));
        }
        // A request to stop is met at the next level, where the search is saved.
        let _ = job.advance(wave.levels[wave.levels.len() - 1]);
        checkpoints.save_if_due(&wave)?;
    }
    let survey = Survey { levels: wave.levels, farthest };
    checkpoints.finish(&survey)?;
    Ok(survey)
}
