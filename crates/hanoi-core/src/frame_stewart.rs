//! The Frame-Stewart numbers, in closed form.
//!
//! On p pegs the *step* from one disc to the next is 2^t for C(t+p-3, p-3) discs in a row, and t is
//! the *level* of those discs. Summing a column of Pascal's triangle, C(t+p-3, p-2) discs lie below
//! level t. So a count needs one search for the level and one short sum, never a table.

use crate::{Error, Result, UBig};
use dashu_int::IBig;

/// The most decimal digits of a number of moves.
const MAX_DIGITS: u64 = 10_000_000;

/// The number of moves that the Frame-Stewart method takes for a tower.
///
/// ```
/// # use hanoi_core::frame_stewart::moves;
/// assert_eq!(moves(4, 1000)?.to_string(), "932385860354049");
/// # Ok::<(), hanoi_core::Error>(())
/// ```
pub fn moves(pegs: u64, discs: u64) -> Result<UBig> {
    let level = checked_level(pegs, discs)?;
    let top_run = u128::from(discs) - discs_below(pegs, level);
    Ok(moves_below(pegs, level) + (UBig::from(top_run) << level as usize))
}

/// The moves that the last disc adds to the count, which is 0 without discs.
pub fn step(pegs: u64, discs: u64) -> Result<UBig> {
    let level = checked_level(pegs, discs)?;
    Ok(UBig::from(discs.min(1)) << level as usize)
}

/// For how many discs in a row the step is 2^`level`: an entry of Pascal's triangle.
pub(crate) fn run_length(pegs: u64, level: u64) -> Result<UBig> {
    check_enough(pegs)?;
    let (fewer, more) = (level.min(pegs - 3), level.max(pegs - 3));
    Ok((1..=fewer).fold(UBig::ONE, |entry, i| entry * (u128::from(more) + u128::from(i)) / i))
}

/// A bound on the decimal digits of [`moves`], found without computing it.
pub(crate) fn digits(pegs: u64, discs: u64) -> Result<u64> {
    let level = checked_level(pegs, discs)?;
    Ok((level as f64 * std::f64::consts::LOG10_2 + (discs as f64 + 1.0).log10()) as u64 + 1)
}

fn check_enough(pegs: u64) -> Result<()> {
    if pegs < 3 { crate::check_pegs(pegs as usize) } else { Ok(()) }
}

fn checked_level(pegs: u64, discs: u64) -> Result<u64> {
    check_enough(pegs)?;
    let level = level(pegs, discs);
    let digits = (level as f64 * std::f64::consts::LOG10_2) as u64 + 1;
    if digits > MAX_DIGITS {
        return Err(Error::Limit(format!(
            "the moves of {discs} discs on {pegs} pegs run to about {digits} digits, past the \
             limit of {MAX_DIGITS}"
        )));
    }
    Ok(level)
}

/// The level of the last of `discs` discs.
pub(crate) fn level(pegs: u64, discs: u64) -> u64 {
    let reached = |level| discs_below(pegs, level) < u128::from(discs);
    let (mut low, mut high) = (0, 1u64);
    while reached(high) {
        (low, high) = (high, high.saturating_mul(2));
    }
    while high - low > 1 {
        let middle = low.midpoint(high);
        if reached(middle) { low = middle } else { high = middle }
    }
    low
}

/// The number of discs below `level`. It is exact up to 2^64, and at least that otherwise.
pub(crate) fn discs_below(pegs: u64, level: u64) -> u128 {
    let Some(last) = level.checked_sub(1) else { return 0 };
    let (fewer, more) = (last.min(pegs - 2), last.max(pegs - 2));
    let grown = |entry: u128, i: u64| {
        let entry = entry.checked_mul(u128::from(more) + u128::from(i))? / u128::from(i);
        (entry >> 64 == 0).then_some(entry)
    };
    (1..=fewer).try_fold(1, grown).unwrap_or(1 << 64)
}

/// The sum of the steps below level t, by whichever of two sums has fewer terms. With r = p - 3,
///
/// ```text
/// sum over i < t of 2^i C(i+r, r)  =  2^t (sum over j <= r of (-1)^(r-j) C(t+j-1, j)) - (-1)^r
/// ```
fn moves_below(pegs: u64, level: u64) -> UBig {
    let r = pegs - 3;
    let mut entry = UBig::ONE;
    if level <= r {
        let mut total = UBig::ZERO;
        for i in 0..level {
            total += &entry << i as usize;
            entry = entry * (u128::from(r) + u128::from(i) + 1) / (i + 1);
        }
        return total;
    }
    let mut alternating = IBig::ONE;
    for j in 1..=r {
        entry = entry * (u128::from(level) + u128::from(j) - 1) / j;
        alternating = &entry - alternating;
    }
    let total: IBig = (alternating << level as usize) - if r.is_multiple_of(2) { 1 } else { -1 };
    total.try_into().expect("a sum of steps is not negative")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_closed_form_obeys_the_recurrence() {
        let mut fewer_pegs: Vec<UBig> = (0..=300).map(|n| (UBig::ONE << n) - 1u8).collect();
        for pegs in 3..=14 {
            let mut counts = vec![UBig::ZERO];
            for n in 1..=300 {
                let best = (0..n).map(|k| &counts[k] * 2u8 + &fewer_pegs[n - k]).min().unwrap();
                let expected = if pegs == 3 { fewer_pegs[n].clone() } else { best };
                assert_eq!(moves(pegs, n as u64).unwrap(), expected, "{pegs} pegs, {n} discs");
                assert_eq!(step(pegs, n as u64).unwrap(), &expected - &counts[n - 1]);
                counts.push(expected);
            }
            fewer_pegs = counts;
        }
    }

    #[test]
    fn large_counts_are_the_sums_of_their_runs() {
        for (pegs, discs) in [
            (4, 10_000),
            (8, 10u64.pow(12)),
            (30, u64::MAX),
            (1000, u64::MAX),
            (u64::MAX, u64::MAX),
        ] {
            let (mut total, mut left) = (UBig::ZERO, UBig::from(discs));
            for level in 0..=level(pegs, discs) {
                let run = run_length(pegs, level).unwrap().min(left.clone());
                left -= &run;
                total += run << level as usize;
            }
            assert_eq!((left, &total), (UBig::ZERO, &moves(pegs, discs).unwrap()));
            assert!(total.to_string().len() as u64 <= digits(pegs, discs).unwrap());
        }
    }

    #[test]
    fn known_counts() {
        // The rows with 4 and 5 pegs are in OEIS A007664 and A007665.
        for (pegs, discs, count) in [
            (3, 0, "0"),
            (3, 32, "4294967295"),
            (3, 64, "18446744073709551615"),
            (4, 15, "129"),
            (4, 20, "289"),
            (5, 20, "111"),
        ] {
            assert_eq!(moves(pegs, discs).unwrap().to_string(), count);
        }
        assert_eq!(moves(4, 10_000).unwrap() >> 148, UBig::ONE);
    }

    #[test]
    fn impossible_and_endless_counts_are_refused() {
        assert!(matches!(moves(2, 5), Err(Error::Input(cause)) if cause.contains("not 2")));
        assert!(matches!(moves(3, 40_000_000), Err(Error::Limit(_))));
        assert!(matches!(moves(3, u64::MAX), Err(Error::Limit(_))));
        assert!(matches!(moves(4, u64::MAX), Err(Error::Limit(_))));
    }
}
