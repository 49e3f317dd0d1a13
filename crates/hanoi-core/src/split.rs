//! Splits: how the discs above the largest are parked in piles, and which ways are best.
//!
//! On p pegs the first pile is built with all p pegs free, the next with p - 1, and the last with 3.
//! Each pile's steps never fall as it grows, so a best split takes the cheapest steps on offer:
//! every step below some level, and any choice among those at that level. That gives each pile a
//! range, and the best splits are exactly the ways to make up the total within the ranges.

use crate::frame_stewart::{discs_below, level, moves};
use crate::{Error, Result, UBig, check_pegs};
use dashu_int::IBig;
use std::fmt;
use std::ops::RangeInclusive;

/// The most terms, times the number of piles, that counting the ties may take.
const MAX_COUNTING_WORK: usize = 1 << 20;

const MAX_LISTED: usize = 100_000;

/// One way to park all discs but the largest.
///
/// ```
/// # use hanoi_core::split::Split;
/// let split = Split::new(4, 4, vec![3, 0])?;
/// assert_eq!(split.working()?, "2*5 + 2*0 + 1 = 11");
/// # Ok::<(), hanoi_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Split {
    piles: Vec<u64>,
}

impl Split {
    /// Checks that `piles`, the one with the most free pegs first, is a split of this puzzle.
    pub fn new(pegs: u64, discs: u64, piles: Vec<u64>) -> Result<Self> {
        check_pegs(pegs as usize)?;
        let split = Self { piles };
        let parked: u128 = split.piles.iter().map(|&pile| u128::from(pile)).sum();
        let cause = if discs == 0 {
            "0 discs leave nothing to split".into()
        } else if split.pegs() != pegs {
            let (wanted, given) = (pegs - 2, split.piles.len());
            format!("a split on {pegs} pegs has {wanted} piles, but this one has {given}")
        } else if parked + 1 != discs.into() {
            format!(
                "the piles of {split} add up to {parked}, but must hold the {} discs above the \
                 largest",
                discs - 1
            )
        } else {
            return Ok(split);
        };
        Err(Error::Input(cause))
    }

    /// The discs in each pile, from the pile of the smallest discs, which has every peg free.
    pub fn piles(&self) -> &[u64] {
        &self.piles
    }

    /// The pegs of the puzzle.
    pub fn pegs(&self) -> u64 {
        self.piles.len() as u64 + 2
    }

    /// The discs of the puzzle, the largest included.
    pub fn discs(&self) -> u64 {
        self.piles.iter().sum::<u64>() + 1
    }

    /// The moves that it takes to build each pile.
    pub fn pile_moves(&self) -> Result<Vec<UBig>> {
        self.with_free_pegs().map(|(pegs, pile)| moves(pegs, pile)).collect()
    }

    /// The moves of the whole solution: each pile twice, and the largest disc once.
    pub fn moves(&self) -> Result<UBig> {
        Ok(self.pile_moves()?.into_iter().sum::<UBig>() * 2u8 + 1u8)
    }

    /// The cost in symbols, such as `2*S5(4) + 2*S4(1) + 2*S3(1) + 1`.
    pub fn formula(&self) -> String {
        let terms = self.with_free_pegs().map(|(pegs, pile)| format!("2*S{pegs}({pile}) + "));
        terms.collect::<String>() + "1"
    }

    /// The cost in numbers, such as `2*7 + 2*1 + 2*1 + 1 = 19`.
    pub fn working(&self) -> Result<String> {
        let terms: String = self.pile_moves()?.iter().map(|pile| format!("2*{pile} + ")).collect();
        Ok(format!("{terms}1 = {}", self.moves()?))
    }

    /// The working as a whole equation, such as `S5(7) = 2*7 + 2*1 + 2*1 + 1 = 19`.
    pub fn equation(&self) -> Result<String> {
        Ok(format!("S{}({}) = {}", self.pegs(), self.discs(), self.working()?))
    }

    fn with_free_pegs(&self) -> impl Iterator<Item = (u64, u64)> {
        (3..=self.pegs()).rev().zip(self.piles.iter().copied())
    }
}

impl fmt::Display for Split {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let piles: Vec<String> = self.piles.iter().map(u64::to_string).collect();
        f.pad(&format!("({})", piles.join(",")))
    }
}

/// Every best split of one puzzle. Without discs there is none.
///
/// ```
/// # use hanoi_core::split::BestSplits;
/// let best = BestSplits::new(4, 4)?;
/// assert_eq!(best.iter().map(|split| split.to_string()).collect::<Vec<_>>(), ["(2,1)", "(1,2)"]);
/// # Ok::<(), hanoi_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct BestSplits {
    /// The discs that each pile has below the deciding level.
    least: Vec<u64>,
    /// The discs that each pile can take at that level.
    room: Vec<u64>,
    /// The discs to be shared out at that level.
    loose: u64,
}

impl BestSplits {
    /// The best splits of a tower.
    pub fn new(pegs: u64, discs: u64) -> Result<Self> {
        check_pegs(pegs as usize)?;
        let Some(parked) = discs.checked_sub(1) else {
            return Ok(Self { least: Vec::new(), room: Vec::new(), loose: 0 });
        };
        // A pile is moved twice, so its discs lie one level below their level in the whole tower.
        let level = level(pegs, discs).saturating_sub(1);
        let free_pegs = || (3..=pegs).rev();
        let least: Vec<u64> = free_pegs().map(|free| discs_below(free, level) as u64).collect();
        let loose = parked - least.iter().sum::<u64>();
        let room = |(free, &least): (u64, &u64)| {
            (discs_below(free, level + 1) - u128::from(least)).min(loose.into()) as u64
        };
        Ok(Self { room: free_pegs().zip(&least).map(room).collect(), least, loose })
    }

    /// The best split that favours the piles with the most free pegs.
    pub fn preferred(&self) -> Option<Split> {
        self.iter().next()
    }

    /// Every best split, the preferred one first and then in falling order.
    pub fn iter(&self) -> impl Iterator<Item = Split> {
        let first = (!self.least.is_empty()).then(|| self.filled(Vec::new(), self.loose));
        let shares = std::iter::successors(first, |shares| self.next_shares(shares));
        shares.map(|shares| Split {
            piles: shares.iter().zip(&self.least).map(|(share, least)| share + least).collect(),
        })
    }

    /// The first `most` of them, for a list that is held or shown whole. Too many are refused.
    pub fn listed(&self, most: usize) -> Result<impl Iterator<Item = Split>> {
        if most > MAX_LISTED {
            return Err(Error::Limit(format!("{most} ties is past the limit of {MAX_LISTED}")));
        }
        Ok(self.iter().take(most))
    }

    /// The sizes that each pile has in some best split.
    pub fn ranges(&self) -> Vec<RangeInclusive<u64>> {
        let all_room = self.all_room();
        let range = |(&least, &room): (&u64, &u64)| {
            let forced = u128::from(self.loose).saturating_sub(all_room - u128::from(room));
            least + forced as u64..=least + room
        };
        self.least.iter().zip(&self.room).map(range).collect()
    }

    /// The number of best splits. With over 32 pegs it can be too much work, and is then `None`.
    ///
    /// With q piles it is the coefficient of x^loose in the product of all 1 - x^(room + 1), over
    /// (1 - x)^q. The product is kept as two halves of at most 2^(q/2) terms, and Vandermonde's
    /// identity, C(a - e, k) = sum of C(a, k - i) C(-e, i), joins them without pairing their terms.
    pub fn count(&self) -> Option<UBig> {
        let piles = self.room.len();
        if piles == 0 {
            return Some(UBig::ZERO);
        }
        // Sharing out the unused room instead gives the same count.
        let loose = u128::from(self.loose).min(self.all_room() - u128::from(self.loose));
        let half = |first: usize| {
            expand(self.room.iter().skip(first).step_by(2), loose, MAX_COUNTING_WORK / piles)
        };
        let (left, right) = (half(0)?, half(1)?);
        let mut right = right.into_iter().peekable();
        let (mut moments, mut total) = (vec![IBig::ZERO; piles], IBig::ZERO);
        for (exponent, coefficient) in left.into_iter().rev() {
            let rest = loose - exponent;
            while let Some((exponent, coefficient)) = right.next_if(|term| term.0 <= rest) {
                for (moment, entry) in moments.iter_mut().zip(binomials(-(exponent as i128))) {
                    *moment += entry * &coefficient;
                }
            }
            let entries = binomials(rest as i128 + piles as i128 - 1);
            let products = moments.iter().rev().zip(entries).map(|(moment, entry)| moment * entry);
            total += products.sum::<IBig>() * coefficient;
        }
        total.try_into().ok()
    }

    fn all_room(&self) -> u128 {
        self.room.iter().map(|&room| u128::from(room)).sum()
    }

    /// Completes the shares of the first piles, giving each later pile all that it can take.
    fn filled(&self, mut shares: Vec<u64>, mut loose: u64) -> Vec<u64> {
        for &room in &self.room[shares.len()..] {
            shares.push(room.min(loose));
            loose -= room.min(loose);
        }
        shares
    }

    /// Takes one disc from the last pile that can hand one on to the piles after it.
    fn next_shares(&self, shares: &[u64]) -> Option<Vec<u64>> {
        let (mut later, mut has_room) = (0, false);
        for (pile, &share) in shares.iter().enumerate().rev() {
            if share > 0 && has_room {
                return Some(self.filled([&shares[..pile], &[share - 1]].concat(), later + 1));
            }
            later += share;
            has_room |= share < self.room[pile];
        }
        None
    }
}

/// The first pile of the preferred split of at least two discs.
pub(crate) fn first_pile(pegs: u64, discs: u64) -> u64 {
    let level = level(pegs, discs);
    let others = discs_below(pegs - 1, level);
    (u128::from(discs) - others).min(discs_below(pegs, level)) as u64
}

/// The terms up to x^`degree` of the product of all 1 - x^(room + 1), by rising exponent.
fn expand<'a>(
    rooms: impl Iterator<Item = &'a u64>,
    degree: u128,
    max_terms: usize,
) -> Option<Vec<(u128, IBig)>> {
    let mut terms = std::collections::BTreeMap::from([(0, IBig::ONE)]);
    for &room in rooms {
        let Some(highest) = degree.checked_sub(u128::from(room) + 1) else { continue };
        let low: Vec<_> = terms.range(..=highest).map(|(&power, c)| (power, c.clone())).collect();
        for (power, coefficient) in low {
            *terms.entry(power + u128::from(room) + 1).or_default() -= coefficient;
        }
        if terms.len() > max_terms {
            return None;
        }
    }
    Some(terms.into_iter().collect())
}

/// C(top, 0), C(top, 1) and so on, for a `top` of either sign.
fn binomials(top: i128) -> impl Iterator<Item = IBig> {
    (0..).scan(IBig::ONE, move |entry, i: i128| {
        let next = &*entry * (top - i) / (i + 1);
        Some(std::mem::replace(entry, next))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn every_split(piles: u64, parked: u64) -> Vec<Vec<u64>> {
        if piles == 1 {
            return vec![vec![parked]];
        }
        let starting_with = |first| {
            let rests = every_split(piles - 1, parked - first).into_iter();
            rests.map(move |rest| [vec![first], rest].concat())
        };
        (0..=parked).rev().flat_map(starting_with).collect()
    }

    #[test]
    fn the_best_splits_are_those_found_by_trying_all() {
        for (pegs, most) in [(3, 20), (4, 60), (5, 40), (6, 25), (7, 16), (8, 12)] {
            for discs in 1..=most {
                let fewest = moves(pegs, discs).unwrap();
                let all = every_split(pegs - 2, discs - 1).into_iter();
                let all = all.map(|piles| Split::new(pegs, discs, piles).unwrap());
                let tried: Vec<Split> = all.filter(|s| s.moves().unwrap() <= fewest).collect();
                let best = BestSplits::new(pegs, discs).unwrap();
                assert_eq!(best.iter().collect::<Vec<_>>(), tried, "{pegs} pegs, {discs} discs");
                assert_eq!(best.count(), Some(tried.len().into()));
                for (pile, range) in best.ranges().into_iter().enumerate() {
                    let sizes = || tried.iter().map(|split| split.piles[pile]);
                    assert_eq!(range, sizes().min().unwrap()..=sizes().max().unwrap());
                }
                if discs > 1 {
                    assert_eq!(first_pile(pegs, discs), tried[0].piles[0]);
                }
            }
        }
    }

    #[test]
    fn ties_are_counted_without_listing_them() {
        for (pegs, discs) in [(5, 3000), (6, 300), (8, 60), (12, 20), (20, 9)] {
            let best = BestSplits::new(pegs, discs).unwrap();
            assert_eq!(best.count(), Some(best.iter().count().into()));
        }
        for pegs in [8, 20] {
            let best = BestSplits::new(pegs, u64::MAX).unwrap();
            assert_eq!(best.preferred().unwrap().moves(), moves(pegs, u64::MAX));
            assert!(best.count().unwrap() > UBig::from(u64::MAX));
        }
    }

    #[test]
    fn the_working_is_as_a_pupil_writes_it() {
        let split = BestSplits::new(5, 7).unwrap().preferred().unwrap();
        assert_eq!(split.formula(), "2*S5(4) + 2*S4(1) + 2*S3(1) + 1");
        assert_eq!(split.working().unwrap(), "2*7 + 2*1 + 2*1 + 1 = 19");
    }
}
