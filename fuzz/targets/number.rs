//! A typed number, range or split is read quickly, and its digits read the same.

#![no_main]

#[path = "../../crates/hanoi-cli/src/number.rs"]
mod number;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(whole) = number::whole(text) {
        assert_eq!(number::size(&whole, "discs").ok(), number::word(text).ok());
        assert_eq!(number::whole(&whole.to_string()), Ok(whole));
    }
    if let Ok(range) = number::range(text) {
        assert_eq!(number::range(&format!("{range:?}")), Ok(range));
    }
    if let Ok(number::Piles(piles)) = number::piles(text) {
        assert_eq!(number::piles(&format!("{piles:?}")).map(|again| again.0), Ok(piles));
    }
});
