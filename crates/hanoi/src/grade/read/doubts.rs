//! Moves in the prose among a list that may have been meant as part of it.
//!
//! A sentence that repeats or announces one of the list's own moves is a remark. Any other move may
//! be a remark or a step, and if the verdict depends on which, the answer has two readings.
//! Moves that are set aside without a doubt are still named in the report.

use super::runs::List;
use super::trial::Trial;
use crate::grade::written::{Gap, Place, Reading, Written};
use crate::moves::Format;
use std::collections::HashSet;

/// How many lines after a list a sentence can still go on with it: past a fence and a blank line.
const REACH: u64 = 3;

/// The moves that are mentioned in words, and not as examples.
pub(super) fn mentions(found: &[Written]) -> Vec<Written> {
    let is_told = |w: &&Written| {
        w.mentioned && !w.illustrates && w.gap < Gap::Cue && w.syntax.format() == Format::Words
    };
    found.iter().filter(is_told).copied().collect()
}

/// The line of the first mention that would change the verdict if it were part of the list.
pub(super) fn first(
    mut mentions: Vec<Written>,
    list: &List<'_>,
    reading: Reading,
    mut trial: Trial<'_>,
) -> Option<u64> {
    let (first, last) = (list.moves.first()?.line, list.moves.last()?.line);
    let end = if list.closed || list.cut { last } else { last + REACH + 1 };
    mentions.retain(|mention| (first + 1..end).contains(&mention.line));
    if mentions.is_empty() {
        return None;
    }
    let without = trial.play(&list.moves, reading, false);
    if without.legal < list.moves.len() {
        return None;
    }
    let mut made = HashSet::new();
    for step in &trial.made {
        let (disc, from, to) =
            (Some(step.disc), Some(i32::from(step.from)), Some(i32::from(step.to)));
        made.extend([(disc, from, to), (None, from, to), (disc, None, to)]);
    }
    // A remark may count pegs as the list does, whatever is usual for its own spelling.
    let repeats = |mention: &Written, first_peg: i32| {
        let peg = |place| match place {
            Place::Number(number) => Some(number - first_peg),
            Place::Letter(letter) => Some(letter.into()),
            Place::Side(side) => Some(side.into()),
            Place::Thing(_) | Place::Unstated => None,
        };
        made.contains(&(mention.disc, peg(mention.from), peg(mention.to)))
    };
    let as_listed = reading.first_peg_of(&list.moves[0]);
    mentions.retain(|w| !repeats(w, as_listed) && !repeats(w, reading.first_peg_of(w)));
    let line = mentions.first()?.line;
    let mut all = [&list.moves[..], &mentions].concat();
    all.sort_by_key(|written| written.line);
    trial.rewind(0);
    let with = trial.play(&all, reading, false);
    (without.at_goal || with.at_goal || with.legal < all.len()).then_some(line)
}

/// The line of the first move that was found and is not in the list.
pub(super) fn first_set_aside(found: &[Written], list: &[Written]) -> Option<u64> {
    let mut listed = list.iter().map(|written| (written.line, written.key()));
    let mut moves = found.iter().filter(|written| !written.syntax.is_mark());
    moves.find(|w| listed.next() != Some((w.line, w.key()))).map(|written| written.line)
}

/// The line of an illegal move in the first draft, if there are moves above the line `list_begins`.
pub(super) fn fault_in_draft(
    found: &[Written],
    list_begins: u64,
    first_peg: Option<i32>,
    mut trial: Trial<'_>,
) -> Option<u64> {
    let above = &found[..found.partition_point(|written| written.line < list_begins)];
    let mut runs = above.chunk_by(|_, next| next.gap == Gap::None && !next.syntax.is_mark());
    let draft = runs.find(|run| !run[0].mentioned && !run[0].illustrates)?;
    let reading = trial.reading(draft, first_peg);
    let refused = draft.get(trial.play(draft, reading, false).legal)?;
    (refused.to != Place::Unstated && !refused.mentioned).then_some(refused.line)
}
