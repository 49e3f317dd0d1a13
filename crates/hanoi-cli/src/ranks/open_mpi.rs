//! The exchange of parcels over MPI.
//!
//! Every rank starts all its sends without waiting, and then receives from each rank in turn, so no
//! order of arrival can deadlock. MPI keeps the messages between two ranks in order.

use hanoi::proof::Link;
use hanoi::{Error, Result};
use mpi::environment::{Threading, Universe};
use mpi::topology::SimpleCommunicator;
use mpi::traits::{Communicator, Destination, Source};
use std::sync::{Arc, Mutex, PoisonError};

/// MPI counts in 32 bits, so a parcel goes in pieces of this size and one last shorter piece.
const PIECE: usize = 1 << 30;

/// Keeps MPI running.
pub(super) struct Session(Universe);

impl Drop for Session {
    fn drop(&mut self) {
        // Ending MPI in good order waits for the other ranks, which would be waiting for this one.
        if std::thread::panicking() {
            self.0.world().abort(3);
        }
    }
}

struct World {
    rank: usize,
    ranks: usize,
    /// Any thread may call MPI, but only one at a time.
    turn: Mutex<()>,
}

pub(super) fn start() -> Result<(Session, Arc<dyn Link>)> {
    let started = mpi::initialize_with_threading(Threading::Serialized);
    let Some((universe, Threading::Serialized | Threading::Multiple)) = started else {
        return Err(Error::Machine("MPI cannot start with support for threads".into()));
    };
    let (rank, ranks) = (universe.world().rank() as usize, universe.world().size() as usize);
    Ok((Session(universe), Arc::new(World { rank, ranks, turn: Mutex::new(()) })))
}

impl Link for World {
    fn rank(&self) -> usize {
        self.rank
    }

    fn ranks(&self) -> usize {
        self.ranks
    }

    fn exchange(&self, mut parcels: Vec<Vec<u8>>) -> Vec<Vec<u8>> {
        let _turn = self.turn.lock().unwrap_or_else(PoisonError::into_inner);
        let world = SimpleCommunicator::world();
        let mut received = vec![Vec::new(); self.ranks];
        received[self.rank] = std::mem::take(&mut parcels[self.rank]);
        // Each rank starts with a different neighbour, so that they do not all crowd one.
        let others = (1..self.ranks).map(|step| (self.rank + step) % self.ranks);
        mpi::request::scope(|scope| {
            let mut sends = Vec::new();
            for to in others.clone() {
                for start in (0..=parcels[to].len()).step_by(PIECE) {
                    let piece = &parcels[to][start..parcels[to].len().min(start + PIECE)];
                    sends.push(world.process_at_rank(to as i32).immediate_send(scope, piece));
                }
            }
            for from in others.rev() {
                let next_piece = || world.process_at_rank(from as i32).receive_vec::<u8>().0;
                let mut parcel = next_piece();
                let mut last = parcel.len();
                while last == PIECE {
                    let piece = next_piece();
                    last = piece.len();
                    parcel.extend(piece);
                }
                received[from] = parcel;
            }
            sends.into_iter().for_each(|send| send.wait_without_status());
        });
        received
    }
}
