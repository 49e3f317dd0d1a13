//! A position drawn in characters.

use crate::{Error, Peg, PegName, Position, Result};

/// The most discs of a picture.
const MAX_DISCS: usize = 64;

/// The pegs side by side with their numbered discs. Every picture of a puzzle has the same height.
///
/// ```
/// let picture = hanoi_core::picture::draw(&"AAC".parse()?)?;
/// assert_eq!(picture.lines().nth(3), Some("===3===    |      =1="));
/// # Ok::<(), hanoi_core::Error>(())
/// ```
pub fn draw(position: &Position) -> Result<String> {
    let discs = position.discs();
    if discs > MAX_DISCS {
        return Err(Error::Limit(format!(
            "{discs} discs is past the limit of {MAX_DISCS} for a picture"
        )));
    }
    let width = 2 * discs.max(1) + 1;
    let row = |cell: &dyn Fn(usize) -> String| {
        let cells: Vec<String> =
            (0..position.pegs()).map(|peg| format!("{:^width$}", cell(peg))).collect();
        cells.join(" ").trim_end().to_owned() + "\n"
    };
    let stacks = position.stacks();
    let level = |level: usize| {
        row(&|peg| match stacks[peg].get(level) {
            Some(&disc) => format!("{disc:=^0$}", 2 * disc as usize + 1),
            None => "|".into(),
        })
    };
    let names = row(&|peg| format!("{:-^width$}", PegName(peg as Peg).to_string()));
    Ok((0..=discs).rev().map(level).chain([names]).collect())
}
