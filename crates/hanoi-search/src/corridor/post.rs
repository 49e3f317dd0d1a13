//! Shards, and the letters between them.
//!
//! A table is split by hash into shards, and shard i belongs to rank i mod K. Only one thread at a
//! time works on a shard, so there are no locks: whoever has news for a key posts a letter to its
//! shard. Letters travel in rounds of bounded size, between threads and between ranks alike.

use super::table::{hash, shard_of};
use crate::{Job, Reservation};
use hanoi_core::Result;
use rayon::prelude::*;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Threads take the senders of a round in pieces of this many.
const PIECE: usize = 256;
/// The pieces for each thread in a round, whose letters should stay in the cache.
const PIECES: usize = 64;

/// A number of shards that suits a table of about this many positions, whatever the machine.
pub(super) fn shards_for(positions: u64) -> usize {
    (positions >> 21).clamp(64, 1 << 14).next_power_of_two() as usize
}

/// The letters that one thread has posted, by shard. Each is `N` words, of which the first is a key.
pub(super) struct Outbox<const N: usize>(Vec<Vec<[[u8; 16]; N]>>);

impl<const N: usize> Outbox<N> {
    #[inline(always)]
    pub fn post(&mut self, letter: [u128; N]) {
        let shard = shard_of(hash(letter[0]), self.0.len());
        self.0[shard].push(letter.map(u128::to_le_bytes));
    }
}

/// What letters are sent to.
pub(super) trait Recipient<const N: usize>: Send + Sync {
    fn receive(&mut self, letters: &[[[u8; 16]; N]]);

    /// The memory that it holds.
    fn bytes(&self) -> usize;
}

/// The post of one sharded table, which also keeps that table within the memory budget.
pub(super) struct Post<'a, const N: usize> {
    job: &'a Job,
    outboxes: Vec<Outbox<N>>,
    what: String,
    reserved: Reservation,
}

impl<'a, const N: usize> Post<'a, N> {
    /// `what` names the table in a refusal.
    pub fn new(job: &'a Job, shards: usize, what: String) -> Self {
        let outboxes = (0..job.threads()).map(|_| Outbox(vec![Vec::new(); shards])).collect();
        Self { job, outboxes, what, reserved: job.reserve_nothing() }
    }

    /// Lets each of this rank's `senders` post letters, and delivers the letters of all ranks.
    pub fn send<T: Sync>(
        &mut self,
        senders: &[Vec<T>],
        write: impl Fn(&[T], &mut Outbox<N>) + Sync,
        shards: &mut [impl Recipient<N>],
    ) -> Result<()> {
        let pieces: Vec<&[T]> = senders.iter().flat_map(|list| list.chunks(PIECE)).collect();
        let held = senders.iter().map(|list| list.capacity() * size_of::<T>()).sum();
        let per_round = self.outboxes.len() * PIECES.max(shards.len() / 8);
        let [rounds] = self.job.team().most([pieces.len().div_ceil(per_round) as u64])?;
        // Every rank spreads its pieces over all the rounds, so that none stands idle in the last.
        let mut pieces = pieces.chunks(pieces.len().div_ceil(rounds.max(1) as usize).max(1));
        for _ in 0..rounds {
            let (round, next) = (pieces.next().unwrap_or_default(), AtomicUsize::new(0));
            self.outboxes.par_iter_mut().for_each(|outbox| {
                while let Some(piece) = round.get(next.fetch_add(1, Relaxed)) {
                    write(piece, outbox);
                }
            });
            self.deliver(shards)?;
            self.account(shards, held)?;
        }
        Ok(())
    }

    /// Fails if the shards, the post and `besides` more bytes have outgrown the budget.
    pub fn account(&mut self, shards: &[impl Recipient<N>], besides: usize) -> Result<()> {
        let letters: usize = self.outboxes.iter().flat_map(|out| &out.0).map(Vec::capacity).sum();
        let table: usize = shards.iter().map(Recipient::bytes).sum();
        // Letters for other ranks are copied twice, and the allocator keeps a little for itself.
        let bytes = table + table / 16 + 3 * letters * N * 16 + besides;
        self.reserved.resize(bytes as u128, &self.what)?;
        self.job.check()
    }

    /// A parcel holds, for each shard of its rank in turn, a count and that many letters.
    fn deliver(&mut self, shards: &mut [impl Recipient<N>]) -> Result<()> {
        let team = self.job.team();
        let (rank, ranks, count) = (team.rank(), team.ranks(), shards.len());
        let posted = |shard: usize| self.outboxes.iter().map(move |outbox| &outbox.0[shard]);
        let parcel = |to: usize| {
            let theirs = (to..count).step_by(ranks).filter(|_| to != rank);
            let letters = |shard| posted(shard).map(Vec::len).sum::<usize>();
            let size: usize = theirs.clone().map(|shard| 8 + letters(shard) * N * 16).sum();
            let mut parcel = Vec::with_capacity(size + 1);
            for shard in theirs {
                parcel.extend((letters(shard) as u64).to_le_bytes());
                posted(shard).for_each(|list| parcel.extend(list.as_flattened().as_flattened()));
            }
            parcel
        };
        let parcels = team.exchange((0..ranks).into_par_iter().map(parcel).collect())?;
        let mut arrived = vec![Vec::new(); count.div_ceil(ranks)];
        for mut rest in parcels.iter().map(Vec::as_slice) {
            for arrived in &mut arrived {
                let Some((letters, after)) = rest.split_first_chunk() else { break };
                let (letters, after) =
                    after.split_at(u64::from_le_bytes(*letters) as usize * N * 16);
                arrived.push(letters.as_chunks::<16>().0.as_chunks::<N>().0);
                rest = after;
            }
        }
        shards.par_iter_mut().enumerate().skip(rank).step_by(ranks).for_each(|(number, shard)| {
            posted(number).for_each(|letters| shard.receive(letters));
            arrived[number / ranks].iter().for_each(|letters| shard.receive(letters));
        });
        self.outboxes.iter_mut().flat_map(|outbox| &mut outbox.0).for_each(Vec::clear);
        Ok(())
    }
}
