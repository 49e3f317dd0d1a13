//! Corridor lifting: verifies Frame-Stewart on five pegs and more. The manual has the proofs.
//!
//! A shortest solution is a *clearing* of the upper discs, one move, and the clearing backwards. The
//! *corridor* of k discs is the set of positions on clearings within a bound. The bounds are chosen
//! (`chain`, `lemma`) so that deleting a disc from such a clearing leaves one in the corridor below,
//! which therefore tells the search for k discs where it need not go (`admit`, `lift`). If the top
//! corridor is empty, no clearing beats Frame-Stewart.

mod admit;
mod archive;
mod certificate;
mod chain;
mod lemma;
mod lift;
mod members;
pub mod plain;
mod post;
mod shape;
mod table;
#[cfg(test)]
mod tests;
mod walk;

pub use certificate::{Certificate, Corridor, certificates};
pub use lemma::Lemma;

use crate::{Halt, Job};
use archive::{Archive, Kind};
use chain::{Level, frame_stewart_clearing};
use hanoi_core::{Error, Move, Position, Result, check_pegs, counted};
use lift::{Lift, Shard};
use members::{Members, Shelf};
use post::shards_for;
use rayon::prelude::*;
use shape::Shape;

/// What to verify.
#[derive(Clone, Copy, Debug)]
pub struct Question {
    /// The number of pegs.
    pub pegs: usize,
    /// The largest number of discs.
    pub discs: usize,
    /// Whether lemmas may sharpen the bounds. Without them the corridors are far larger.
    pub lemmas: bool,
    /// Look for a solution shorter than this many moves, in place of the Frame-Stewart number.
    /// Such a search leaves no certificate.
    pub beat: Option<u64>,
}

/// What the search found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// The lemmas and corridors.
    pub certificate: Certificate,
    /// The SHA-256 of the certificate's text, if it was left in the job's folder.
    pub checksum: Option<String>,
    /// A shortest solution that beats its bound. It has one disc more than the last corridor, and
    /// the search stopped there.
    pub shorter: Option<Vec<Move>>,
}

/// Proves that Frame-Stewart is the minimum for every size up to the question's, or finds better.
///
/// A halt holds the largest size that is proved.
pub fn verify(job: &Job, question: Question) -> std::result::Result<Finding, Halt<usize>> {
    check_pegs(question.pegs)?;
    let lemmas = useful_lemmas(question);
    // Refuses at once what is past a limit.
    levels_for(question, &lemmas)?;
    let mut proved = 0;
    let found = job.install(|| job.team().together(|| prove(job, question, lemmas, &mut proved)));
    found.map_err(|error| Halt { error, proved }.told(proved, job.dir().is_some(), job))
}

/// The lemmas that save more than their search costs.
fn useful_lemmas(Question { pegs, discs: goal, lemmas, .. }: Question) -> Vec<Lemma> {
    // The first size at which the Frame-Stewart clearing moves a disc four times.
    let four = Lemma { discs: (pegs - 2) * (pegs + 1) / 2 + 1, moves: 4 };
    match (pegs, goal) {
        // Keys cannot hold so many pegs, and with this lemma the sizes in reach need none.
        _ if pegs > shape::MAX_PEGS => vec![Lemma::twice(pegs)],
        _ if !lemmas => vec![],
        (5, 24..) => vec![four, Lemma { discs: 20, moves: 5 }],
        (4, 7..) | (5, 11..) | (6, 20..) | (7, 26..) => vec![four],
        (7, 22..) => vec![Lemma { moves: 3, ..four }],
        _ => vec![],
    }
}

fn levels_for(question: Question, lemmas: &[Lemma]) -> Result<Vec<Level>> {
    let discs = question.discs.saturating_sub(1);
    let clearing = frame_stewart_clearing(question.pegs, discs)?;
    let bound = match question.beat {
        None => clearing.saturating_sub(1),
        Some(moves) if discs > 0 && moves / 2 >= clearing && moves > 2 * clearing => moves / 2 - 1,
        Some(moves) => {
            let cause = "it needs 2 discs or more, and at least the Frame-Stewart number";
            return Err(Error::Input(format!(
                "cannot look for a solution that beats {moves} moves: {cause}"
            )));
        }
    };
    chain::levels(question.pegs, discs, bound, lemmas)
}

/// The largest size up to `goal` that follows from some lemmas and the first `done` levels.
///
/// Those levels settle their own sizes, and so does any chain of bounds that ends among them.
fn reach(pegs: usize, goal: usize, lemmas: &[Lemma], done: usize) -> usize {
    let follows = |&discs: &usize| {
        let question = Question { pegs, discs, lemmas: true, beat: None };
        levels_for(question, lemmas).is_ok_and(|levels| levels.len() <= done)
    };
    if follows(&goal) { goal } else { Vec::from_iter(1..goal).partition_point(follows) }
}

fn prove(job: &Job, question: Question, lemmas: Vec<Lemma>, proved: &mut usize) -> Result<Finding> {
    let Question { pegs, discs: goal, .. } = question;
    let outright =
        |lemmas: &[Lemma]| reach(pegs, goal, &[lemmas, &[Lemma::twice(pegs)]].concat(), 0);
    let method = if question.lemmas { "" } else { "-averaging" };
    let mut archive = match question.beat {
        None => Archive::open(job, format!("{pegs}-pegs-{goal}-discs{method}"))?,
        Some(_) => Archive::none(job),
    };
    // A lemma is worth as much as all the corridors, so none is taken from the folder's word alone.
    let is_ours = |old: &Certificate| (old.pegs, old.goal, &old.lemmas) == (pegs, goal, &lemmas);
    let recalled = archive.recall()?.filter(is_ours);
    let mut certificate = match recalled {
        Some(certificate) => certificate,
        None => {
            for (known, &lemma) in lemmas.iter().enumerate() {
                *proved = outright(&lemmas[..known]);
                if !lemma::holds(job, pegs, lemma)? {
                    return Err(Error::Machine(format!("the search refutes {lemma:?}")));
                }
            }
            Certificate { pegs, goal, proved: 0, lemmas, corridors: Vec::new() }
        }
    };
    let levels = levels_for(question, &certificate.lemmas)?;
    match certificate.corridors.len() {
        0 => {}
        done if done < levels.len() => {
            job.note(&format!("going on from the corridor of {}", counted(done, "disc")))
        }
        _ => job.note("the folder already holds this proof; `hanoi audit` checks it"),
    }
    let mut below = None;
    loop {
        let done = certificate.corridors.len();
        certificate.proved = reach(pegs, goal, &certificate.lemmas, done);
        *proved = certificate.proved.max(*proved);
        let checksum = archive.note(&certificate)?;
        let Some(&level) = levels.get(done) else {
            archive.finish()?;
            return Ok(Finding { certificate, checksum, shorter: None });
        };
        let shards = shards_for(certificate.corridors.last().map_or(0, |last| last.members));
        if below.is_none() && done > 0 {
            job.begin(format!("reading the corridor of {done} discs"), 0);
            below = Some(archive.read(Shape::new(pegs, done), shards)?);
        }
        let (corridor, members) = lift(job, &mut archive, pegs, level, shards, below)?;
        let expected = frame_stewart_clearing(pegs, level.discs)?;
        let is_top = level.discs + 1 == goal;
        let beating = corridor.clearing.filter(|&moves| moves < expected || is_top);
        certificate.corridors.push(corridor);
        if let Some(moves) = beating {
            let shorter = Some(walk::solution(job.team(), &members, moves)?);
            return Ok(Finding { certificate, checksum: None, shorter });
        } else if level.discs == levels.len() && certificate.corridors[done].members > 0 {
            return Err(Error::Machine(
                "the last corridor has members but no short clearing".into(),
            ));
        }
        below = Some(members);
    }
}

fn lift(
    job: &Job,
    archive: &mut Archive,
    pegs: usize,
    level: Level,
    shards: usize,
    below: Option<Members>,
) -> Result<(Corridor, Members)> {
    job.begin(format!("corridor of {} discs", level.discs), 2 * u64::from(level.bound) + 2);
    let lift = Lift::forward(job, Shape::new(pegs, level.discs), level, shards, below)?;
    let g = archive.write(Kind::G, &lift.shape, &lift.shards, Shard::blocks)?;
    let members = lift.backward()?;
    let h = archive.write(Kind::H, &members.shape, &members.shelves, Shelf::blocks)?;
    let count = |(key, row)| members.shape.positions(key, table::filled(row));
    let own = members.shelves.par_iter().flat_map_iter(Shelf::blocks).map(count).sum();
    let tower = Position::tower(pegs, level.discs, 0)?;
    let corridor = Corridor {
        discs: level.discs,
        bound: level.bound.into(),
        members: job.team().sum([own])?[0],
        clearing: walk::distances(job.team(), &members, &[tower])?[0],
        checksums: [g, h],
    };
    Ok((corridor, members))
}
