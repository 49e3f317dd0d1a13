//! The little English that messages share.

/// A number with its noun: `1 move`, `2 moves`.
pub fn counted(number: impl ToString, noun: &str) -> String {
    let number = number.to_string();
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}
