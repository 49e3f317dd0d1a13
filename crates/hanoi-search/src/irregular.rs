//! Scrambled starts, where larger discs lie on smaller ones.
//!
//! The rule stays the same: a top disc may go to an empty peg or onto a larger top disc. A move that
//! takes a disc off a smaller one cannot be undone, so the graph is directed, and the search is a
//! plain breadth-first one from the start.

use crate::Job;
use hanoi_core::notation::Stacks;
use hanoi_core::{Error, Move, Peg, Position, Result, UBig};
use rustc_hash::{FxHashMap, FxHashSet};

/// The most discs of a scrambled start.
pub const MAX_DISCS: usize = 16;
/// The most pegs of a scrambled start.
pub const MAX_PEGS: usize = 16;

/// What lies beneath each disc, smallest disc first: a disc from 0, or [`MAX_DISCS`] plus a peg.
type State = [u8; MAX_DISCS];

/// A state in the hash set as it doubles, and in its layer.
const BYTES_A_STATE: u128 = 80;

/// The shortest ways to sort a scrambled start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sorting {
    /// One shortest path.
    pub path: Vec<Move>,
    /// The first move of every shortest path.
    pub best_moves: Vec<Move>,
    /// The number of shortest paths.
    pub paths: UBig,
}

/// Finds the shortest ways from a start, whose stacks may be in any order, to a position.
pub fn sort(start: &Stacks, goal: &Position, job: &Job) -> Result<Sorting> {
    start.sorted(goal.pegs())?.check_same_puzzle(goal)?;
    if goal.discs() > MAX_DISCS || goal.pegs() > MAX_PEGS {
        return Err(Error::Limit(format!(
            "a scrambled start can have at most {MAX_DISCS} discs and {MAX_PEGS} pegs"
        )));
    }
    let (first, last) = (state(start.lists()), state(&goal.stacks()));
    let (mut seen, mut layers) = (FxHashSet::from_iter([first]), vec![vec![first]]);
    let mut memory = job.reserve_nothing();
    job.begin("scrambled start", 0);
    while !seen.contains(&last) {
        let what = format!("the distance is at least {}, and searching on", layers.len());
        let mut next = Vec::new();
        for states in layers[layers.len() - 1].chunks(1024) {
            memory.resize(seen.len() as u128 * BYTES_A_STATE, &what)?;
            job.advance(states.len() as u64)?;
            let after = states.iter().flat_map(|state| moves(state, goal)).map(|(_, after)| after);
            next.extend(after.filter(|&after| seen.insert(after)));
        }
        assert!(!next.is_empty(), "three pegs are enough to sort any stacks");
        layers.push(next);
    }
    drop(seen);
    // The number of shortest paths on from each state that has one, for each depth from the last.
    let mut counts = vec![FxHashMap::from_iter([(last, UBig::ONE)])];
    for layer in layers.iter().rev().skip(1) {
        job.check()?;
        let onward = &counts[counts.len() - 1];
        let count = |state: &State| {
            moves(state, goal).filter_map(|(_, after)| onward.get(&after)).sum::<UBig>()
        };
        counts.push(
            layer
                .iter()
                .map(|state| (*state, count(state)))
                .filter(|(_, count)| !count.is_zero())
                .collect(),
        );
    }
    let paths = counts.pop().expect("the start has a count")[&first].clone();
    let (mut here, mut path, mut best_moves) = (first, Vec::new(), Vec::new());
    for onward in counts.iter().rev() {
        let mut best: Vec<_> =
            moves(&here, goal).filter(|(_, after)| onward.contains_key(after)).collect();
        best.sort();
        if path.is_empty() {
            best_moves = best.iter().map(|&(step, _)| step).collect();
        }
        path.push(best[0].0);
        here = best[0].1;
    }
    Ok(Sorting { path, best_moves, paths })
}

fn state(stacks: &[Vec<u32>]) -> State {
    let mut state = [0; MAX_DISCS];
    for (peg, stack) in stacks.iter().enumerate() {
        stack.iter().fold((MAX_DISCS + peg) as u8, |beneath, &disc| {
            state[disc as usize - 1] = beneath;
            disc as u8 - 1
        });
    }
    state
}

fn moves(state: &State, puzzle: &Position) -> impl Iterator<Item = (Move, State)> + use<> {
    let mut above = [None; MAX_DISCS + MAX_PEGS];
    (0..puzzle.discs()).for_each(|disc| above[usize::from(state[disc])] = Some(disc));
    // The top of an empty peg is the peg itself, which counts as larger than any disc.
    let top =
        |peg| std::iter::successors(Some(MAX_DISCS + peg), |&at| above[at]).last().unwrap_or(0);
    let (tops, state, pegs): ([usize; MAX_PEGS], _, _) =
        (std::array::from_fn(top), *state, puzzle.pegs());
    let pairs = (0..pegs).flat_map(move |from| (0..pegs).map(move |to| (from, to)));
    pairs.filter(move |&(from, to)| tops[from] < tops[to].min(MAX_DISCS)).map(move |(from, to)| {
        let mut after = state;
        after[tops[from]] = tops[to] as u8;
        (Move { disc: tops[from] as u32 + 1, from: from as Peg, to: to as Peg }, after)
    })
}
