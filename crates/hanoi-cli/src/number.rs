//! Whole numbers and ranges as people type them: `64`, `1,000,000`, `1e12`, `2^64-1`, `3..8`.

use hanoi::{Error, UBig};
use std::ops::RangeInclusive;

/// The most bits of a typed power. No solution that can be streamed is longer.
const MAX_BITS: f64 = 2e6;

pub(crate) fn whole(text: &str) -> Result<UBig, String> {
    let text = text.trim();
    if text.starts_with('-') {
        return Err("the number cannot be negative".into());
    }
    let not_whole = || "write a whole number, such as 64, 1e12 or 2^64-1".to_owned();
    let number = |text: &str| digits(text).ok_or_else(not_whole);
    let power = |base: UBig, exponent: &str| {
        let exponent = u32::try_from(number(exponent)?).unwrap_or(u32::MAX);
        if base.to_f64().value().log2() * f64::from(exponent) > MAX_BITS {
            return Err(format!("a power can have at most {MAX_BITS} bits"));
        }
        Ok(base.pow(exponent as usize))
    };
    if let Some((base, rest)) = text.split_once('^') {
        let (exponent, offset) = rest.split_at(rest.find(['+', '-']).unwrap_or(rest.len()));
        let power = power(number(base)?, exponent)?;
        return match offset.split_at_checked(1) {
            None => Ok(power),
            Some(("+", more)) => Ok(power + number(more)?),
            Some((_, less)) if number(less)? <= power => Ok(power - number(less)?),
            Some(_) => Err("the number cannot be negative".into()),
        };
    }
    let Some((mantissa, exponent)) = text.split_once(['e', 'E']) else { return number(text) };
    let (units, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let scaled = number(&[units, decimals].concat())?
        * power(10u8.into(), exponent.strip_prefix('+').unwrap_or(exponent))?;
    let scale = UBig::from(10u8).pow(decimals.len());
    if (&scaled % &scale).is_zero() { Ok(scaled / scale) } else { Err(not_whole()) }
}

/// Digits, which may be grouped in threes.
fn digits(text: &str) -> Option<UBig> {
    let groups: Vec<&str> = text.split([',', '_']).collect();
    let grouped = !groups[0].is_empty() && groups[1..].iter().all(|group| group.len() == 3);
    let digits = groups.concat();
    (grouped && digits.bytes().all(|byte| byte.is_ascii_digit())).then(|| digits.parse().ok())?
}

/// A whole number that fits a machine word.
pub(crate) fn word<T: TryFrom<UBig>>(text: &str) -> Result<T, String> {
    T::try_from(whole(text)?).map_err(|_| "the number is too large".into())
}

/// A number of pegs or discs for the closed forms.
pub(crate) fn size(number: &UBig, what: &str) -> hanoi::Result<u64> {
    let too_many = |_| Error::Limit(format!("so many {what} are past the limit of 2^64 - 1"));
    number.try_into().map_err(too_many)
}

/// A range that includes both ends, or one number.
pub(crate) fn range(text: &str) -> Result<RangeInclusive<u64>, String> {
    let dashed = || text.split_once('-').filter(|ends| !ends.0.is_empty() && !text.contains('^'));
    let ends = text.split_once("..=").or(text.split_once("..")).or_else(dashed);
    let (first, last) = ends.unwrap_or((text, text));
    Ok(word(first)?..=word(last)?)
}

/// The piles of a split: `4,1,1`, `(4, 1, 1)` or `4+1+1`.
#[derive(Clone)]
pub(crate) struct Piles(pub(crate) Vec<u64>);

pub(crate) fn piles(text: &str) -> Result<Piles, String> {
    let inner = text.trim().trim_start_matches(['(', '[']).trim_end_matches([')', ']']);
    let piles = inner.split([',', '+', ' ']).filter(|pile| !pile.is_empty());
    piles.map(word).collect::<Result<_, _>>().map(Piles)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_whole_numbers() {
        for text in ["1000", " 1,000", "1_000", "1e3", "0.1E+4", "10^3", "2^10-24", "3^6+271"] {
            assert_eq!(word(text), Ok(1000u64), "{text}");
        }
        for text in
            ["", "-1", "2.5", "1,5", "1e-3", "1.25e1", "2^1-3", "2^", "9^9999999", "x", "1e30"]
        {
            assert!(word::<u64>(text).is_err(), "{text}");
        }
    }
}
