//! Skipping to any move of a plan, in time about linear in the discs.
//!
//! Halving finds the transfer that holds the move, and a walk down that transfer's tree finds the
//! move. On 3 pegs the tree is as deep as the pile is high, but the binary digits spell the walk out.

use super::moves::{Pending, pending};
use super::transfer::total_length;
use super::{Moves, Plan, Transfer};
use crate::{Peg, Position, UBig};
use dashu_int::ops::BitTest;

impl Plan {
    /// The position after `count` moves, or at the end if there are fewer, and the moves from there.
    pub fn skip(&self, count: &UBig) -> (Position, Moves) {
        let mut left = count.clone();
        let (done, rest) = self.transfers.split_at(take_whole(&self.transfers, &mut left));
        let (mut places, mut pending) = (places_after(done, &self.start), pending(rest));
        while !left.is_zero() {
            let Some(Pending { transfer, .. }) = pending.pop() else { break };
            let length = transfer.length();
            if length <= left {
                left -= length;
                places[transfer.span()].fill(transfer.to);
            } else if transfer.free_pegs == 3 {
                enter_by_digits(transfer, &std::mem::take(&mut left), &mut places, &mut pending);
            } else {
                pending.extend(transfer.parts(&self.spares).into_iter().rev().map(Pending::whole));
            }
        }
        let position =
            Position::new(self.start.pegs(), places).expect("transfers stay on the pegs");
        (position, Moves::new(self.spares.clone(), pending))
    }
}

/// The number of transfers that `left` moves cover. Their moves are taken off `left`.
fn take_whole(transfers: &[Transfer], left: &mut UBig) -> usize {
    let (mut taken, mut most) = (0, transfers.len());
    while taken < most && !left.is_zero() {
        let middle = taken.midpoint(most);
        let length = total_length(&transfers[taken..=middle]);
        if length <= *left {
            *left -= length;
            taken = middle + 1;
        } else {
            most = middle;
        }
    }
    taken
}

/// Goes through the transfers backwards, so that a disc is placed once however often it moved.
fn places_after(transfers: &[Transfer], start: &Position) -> Vec<Peg> {
    let mut places = start.places().to_vec();
    let (mut is_placed, mut all_placed_below) = (vec![false; places.len()], 0);
    for transfer in transfers.iter().rev() {
        let span = transfer.span();
        for disc in span.start.max(all_placed_below)..span.end {
            if !std::mem::replace(&mut is_placed[disc], true) {
                places[disc] = transfer.to;
            }
        }
        if span.start <= all_placed_below {
            all_placed_below = all_placed_below.max(span.end);
        }
    }
    places
}

/// Makes `count` moves of a transfer on 3 pegs, which has more. The pile's disc k first moves at
/// move 2^(k-1), so each binary 1 of the count moves a disc and leaves the smaller ones to be fetched.
fn enter_by_digits(
    mut transfer: Transfer,
    count: &UBig,
    places: &mut [Peg],
    pending: &mut Vec<Pending>,
) {
    for height in (1..=count.bit_len() as u32).rev().filter(|&k| count.bit(k as usize - 1)) {
        let opening = transfer.opening(height);
        if height < transfer.height {
            places[opening.span().end..transfer.span().end].fill(transfer.from);
            pending.push(Pending { transfer, opened: height });
        }
        let [_, largest, fetch] = opening.parts(&[]);
        places[largest.span()].fill(largest.to);
        transfer = fetch;
    }
    places[transfer.span()].fill(transfer.from);
    pending.extend((transfer.height > 0).then(|| Pending::whole(transfer)));
}
