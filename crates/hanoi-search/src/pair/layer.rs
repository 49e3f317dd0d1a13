//! The step from one layer of classes to the next, shared among threads.
//!
//! Threads only read while they find the next classes of a batch; one thread then files them. So
//! the tables need no locks, and memory is checked before it grows by more than a batch.

use super::keys::{Key, Keys};
use crate::Job;
use hanoi_core::{Peg, Result};
use rayon::prelude::*;

/// About how many discs' places a thread unpacks in one piece of work.
const PIECE: usize = 1 << 13;

/// How many pieces make a batch.
const BATCH: usize = 64;

/// Runs `expand` on the places of each key of a layer, and `file` on each batch of what it finds.
///
/// Both get `state`, and each piece of work has a scratch value of its own.
pub(super) fn step<S: Sync, W: Default, T: Send>(
    keys: &Keys,
    layer: &[Key],
    state: &mut S,
    expand: impl Fn(&S, &mut W, &mut [Peg], &mut Vec<T>) + Sync,
    mut file: impl FnMut(&mut S, Vec<T>) -> Result<()>,
    job: &Job,
) -> Result<()> {
    let piece = PIECE.div_ceil(keys.discs + keys.pegs);
    for batch in layer.chunks(piece * BATCH) {
        job.advance(batch.len() as u64)?;
        let shared = &*state;
        let work = |piece: &[Key]| {
            let (mut places, mut scratch, mut found) = (Vec::new(), W::default(), Vec::new());
            for key in piece {
                keys.unpack(key, &mut places);
                expand(shared, &mut scratch, &mut places, &mut found);
            }
            found
        };
        let found: Vec<Vec<T>> = match batch.len() <= piece {
            true => vec![work(batch)],
            false => batch.par_chunks(piece).with_max_len(1).map(work).collect(),
        };
        found.into_iter().try_for_each(|found| file(state, found))?;
    }
    Ok(())
}
