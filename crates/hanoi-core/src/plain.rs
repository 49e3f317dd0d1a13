//! The plain breadth-first search: one queue and one array over all positions.
//!
//! It is the oracle of the tests and the baseline of the benchmarks, so it stays obvious.

use crate::{Error, Position, Result};
use std::collections::VecDeque;

/// The most positions that the plain search takes on.
const MAX_POSITIONS: u64 = 1 << 28;

/// The distance of every position from the nearest source, by [`Position::index`].
///
/// The sources must all have the same pegs and discs, and there must be at least one.
pub fn distances(sources: &[Position]) -> Result<Vec<u32>> {
    let first = sources.first().ok_or_else(|| Error::Input("no position to start from".into()))?;
    let (pegs, discs) = (first.pegs() as u32, first.discs() as u32);
    let size = u64::from(pegs).checked_pow(discs).filter(|&size| size <= MAX_POSITIONS);
    let size = size.ok_or_else(|| {
        Error::Limit(format!("{pegs} pegs and {discs} discs are too many for the plain search"))
    })?;
    let mut distance = vec![u32::MAX; size as usize];
    let mut queue = VecDeque::new();
    for source in sources {
        first.check_same_puzzle(source)?;
        let index = source.index().expect("the size was checked") as u32;
        distance[index as usize] = 0;
        queue.push_back(index);
    }
    let mut covered = vec![false; pegs as usize];
    while let Some(index) = queue.pop_front() {
        covered.fill(false);
        let (mut rest, mut weight) = (index, 1);
        for _ in 0..discs {
            let from = rest % pegs;
            if !std::mem::replace(&mut covered[from as usize], true) {
                for to in (0..pegs).filter(|&to| !covered[to as usize]) {
                    let next = index - from * weight + to * weight;
                    if distance[next as usize] == u32::MAX {
                        distance[next as usize] = distance[index as usize] + 1;
                        queue.push_back(next);
                    }
                }
            }
            rest /= pegs;
            weight *= pegs;
        }
    }
    Ok(distance)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_position_is_one_further_than_its_nearest_neighbour() {
        for pegs in 3..=5 {
            let source = Position::from_index(pegs, 5, 100).unwrap();
            let distance = distances(std::slice::from_ref(&source)).unwrap();
            for (index, &found) in distance.iter().enumerate() {
                let position = Position::from_index(pegs, 5, index as u64).unwrap();
                let beyond = |step| distance[position.after(step).index().unwrap() as usize] + 1;
                let nearest = position.legal_moves().into_iter().map(beyond).min().unwrap();
                assert_eq!(found, if position == source { 0 } else { nearest }, "{position:?}");
            }
        }
    }
}
