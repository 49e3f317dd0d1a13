//! The minimum for a tower on four pegs, size by size.
//!
//! Before the largest disc first moves the others are cleared off two pegs, after its last move they
//! are gathered again, and a clearing can be mirrored. So the minimum is twice the shortest clearing
//! plus one. The Frame-Stewart solution only bounds the search and watches over it: the result is
//! the length of a path that was found, and a sweep that loses the known solution is a fault.

use super::checkpoint;
use super::ladder::Ladder;
use super::node::MAX_DISCS;
use super::ranks::least;
use super::search::{Search, Stage};
use crate::{Halt, Job, Store, mirror, show_bytes};
use hanoi_core::{Error, Move, Plan, Position, Result};
use std::time::Instant;

/// The widest window whose tiles and tables the search can index.
const WIDEST_WINDOW: usize = 16;

/// The outcome of the search for one size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TowerProof {
    /// A shortest run of moves from the tower on A that ends with the largest disc's first move.
    pub opening: Vec<Move>,
}

impl TowerProof {
    /// The fewest moves that take the tower to another peg.
    pub fn minimum(&self) -> u64 {
        2 * self.opening.len() as u64 - 1
    }

    /// A shortest solution from peg A to peg D.
    pub fn solution(&self) -> Vec<Move> {
        mirror::solution(&self.opening, 3)
    }
}

const STORE: &str = "verify-4-pegs";

/// Finds the minimum for each of 1 to `discs` discs.
pub fn prove_towers(
    discs: usize,
    job: &Job,
) -> std::result::Result<Vec<TowerProof>, Halt<Vec<TowerProof>>> {
    // Once the search has begun, whether a checkpoint holds its proofs.
    let (mut proofs, mut is_kept) = (Vec::new(), None);
    let proved = job.team().together(|| {
        if job.team().any(job.team().rank() == 0 && job.dir().is_none_or(|dir| !dir.exists()))? {
            window_for(discs, job)?;
        }
        let mut store = Store::open(job, STORE)?;
        proofs = checkpoint::read_proofs(&store)?;
        if proofs.len() < discs {
            window_for(discs, job)?;
            let proved = job.install(|| extend(&mut proofs, discs, &mut store, job));
            proved.inspect_err(|_| is_kept = Some(store.path().is_some()))?;
        } else if discs > 0 {
            job.note("the folder already holds these minima, so nothing was searched");
        }
        // A smaller job must not clear away the checkpoints of a larger one.
        if proofs.len() == discs { store.finish() } else { Ok(()) }
    });
    proofs.truncate(discs);
    let Err(error) = proved else { return Ok(proofs) };
    let (reached, halt) = (proofs.len(), Halt { error, proved: proofs });
    Err(match is_kept {
        Some(is_kept) => halt.told(reached, is_kept, job),
        None => halt,
    })
}

fn extend(proofs: &mut Vec<TowerProof>, target: usize, store: &mut Store, job: &Job) -> Result<()> {
    let mut ladder = Ladder::new(0);
    for discs in proofs.len() + 1..=target {
        let window = window_for(discs, job)?;
        if window != ladder.window() {
            ladder = Ladder::new(window);
        }
        ladder.raise(discs, job)?;
        let search = Search::clearing(&ladder, discs, job)?;
        let last = sweep_down(&search, &known_opening(discs)?, proofs, store, job)?;
        proofs.push(opening(&search, &last, job)?);
        checkpoint::write_proofs(store, proofs)?;
        checkpoint::remove_stage(store)?;
    }
    Ok(())
}

/// The Frame-Stewart solution up to the largest disc's move.
pub(super) fn known_opening(discs: usize) -> Result<Vec<Move>> {
    let mut moves: Vec<Move> = Plan::tower(4, discs, 0, 3)?.moves().collect();
    moves.truncate(moves.len().div_ceil(2));
    Ok(moves)
}

pub(super) fn sweep_down(
    search: &Search,
    known: &[Move],
    proofs: &[TowerProof],
    store: &mut Store,
    job: &Job,
) -> Result<Stage> {
    let resumed = checkpoint::read_stage(store, search, job)?;
    let mut stage = resumed.map_or_else(|| search.begin(known.len() as u16, job), Ok)?;
    let mut saved = Instant::now();
    while stage.level > 0 {
        // Once a shorter path is found, the known one is rightly dropped.
        let is_due = usize::from(stage.bound) == known.len();
        stage = search.step(stage, job)?.ok_or_else(lost)?;
        if is_due && !search.holds(&stage, known, job)? {
            return Err(lost());
        }
        if job.team().any(saved.elapsed() >= job.checkpoint_after() / 2)? {
            checkpoint::write_proofs(store, proofs)?;
            checkpoint::write_stage(store, search, &stage, job)?;
            saved = Instant::now();
        }
    }
    Ok(stage)
}

fn lost() -> Error {
    Error::Machine(
        "the search lost a path that exists, through a fault in hanoi or in this machine".into(),
    )
}

/// Plays a shortest path move by move, so that the minimum is the length of real moves.
pub(super) fn opening(search: &Search, last: &Stage, job: &Job) -> Result<TowerProof> {
    let mut position = Position::tower(4, search.discs, 0)?;
    let mut opening = Vec::new();
    for left in (0..last.bound).rev() {
        let is_onward = |&step: &Move| search.moves_left(last, &position.after(step)) == Some(left);
        let choices = position.legal_moves();
        let onward = choices.iter().position(is_onward).map_or(u16::MAX, |at| at as u16);
        let step = choices.get(usize::from(least(job.team(), onward)?)).copied();
        let step = step.ok_or_else(lost)?;
        position = position.after(step);
        opening.push(step);
    }
    Ok(TowerProof { opening })
}

/// The fastest window that fits the budget. A window one wider makes the tables four times as large
/// and the sweeps about a third as large.
fn window_for(discs: usize, job: &Job) -> Result<usize> {
    let fastest = match discs {
        0..=20 => 7,
        21..=23 => 9,
        24..=28 => 10,
        29..=30 => 11,
        31..=33 => 12,
        34..=37 => 13,
        _ => (14 + (discs - 38) / 4).min(WIDEST_WINDOW),
    };
    // All ranks must choose alike.
    let (ranks, memory) = (job.team().ranks(), !job.team().most([!job.memory()])?[0]);
    let need = |&window: &usize| {
        Ladder::bytes(window, discs.min(MAX_DISCS), ranks)
            .saturating_add(sweep_bytes(window, discs) / ranks as u128)
    };
    if let Some(window) = (5..=fastest).rev().find(|window| need(window) <= memory.into()) {
        return Ok(window);
    }
    let least = show_bytes((5..=fastest).map(|window| need(&window)).min().unwrap_or(0));
    let budget = show_bytes(memory.into());
    Err(Error::Limit(format!(
        "{discs} discs on 4 pegs need an estimated {least} of memory, but the budget is {budget}"
    )))
}

/// The peak of the sweeps, fitted to measured runs. The sweeps also count their memory as they go.
fn sweep_bytes(window: usize, discs: usize) -> u128 {
    let growth: f64 = if discs < 30 { 1.8 } else { 2.0 };
    (300e6 * growth.powf(discs as f64 - 30.0) / 3f64.powf(window as f64 - 11.0)) as u128
}
