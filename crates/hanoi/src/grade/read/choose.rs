//! Picks the final list from all the moves that an answer holds.
//!
//! It takes three steps, which the manual's page on grading states for users: whether the answer is
//! in moves or in positions, what its last list is ([`super::runs`]), and whether that list needs
//! the moves that are only mentioned in sentences.

use super::runs::{List, last_list};
use crate::Position;
use crate::grade::written::{Gap, Syntax, Written};
use crate::moves::Format;

/// What choosing needs to know of the puzzle and the answer.
pub(super) struct Chooser<'a> {
    pub start: &'a Position,
    pub goal: &'a Position,
    pub first_peg: Option<i32>,
    /// Moves that are only mentioned cannot make a list: they may be a program's strings.
    pub distrust_mentions: bool,
}

impl Chooser<'_> {
    pub fn choose<'w>(&self, found: &'w [Written]) -> List<'w> {
        if found.iter().all(is_listed_move) && found.iter().skip(1).all(|w| w.gap == Gap::None) {
            return List { moves: found.into(), ..List::default() };
        }
        let in_states = is_in_states(found);
        let pick = |with_mentions: bool| {
            let counts = |w: &Written| {
                (w.syntax == Syntax::State) == in_states && (with_mentions || !w.mentioned)
            };
            last_list(&kept(found, counts), self.start, self.goal, self.first_peg)
        };
        let listed = pick(false);
        if listed.solves() || listed.closed && !listed.moves.is_empty() || !has_mentions(found) {
            return listed;
        }
        let told = pick(true);
        if self.needs_mentions(&listed, &told) { told } else { listed }
    }

    /// Whether the list that is `told` with the mentioned moves is meant, and not the one without.
    fn needs_mentions(&self, listed: &List<'_>, told: &List<'_>) -> bool {
        let Some(last) = listed.moves.last() else {
            // "Move the tower from A -> C" states the task.
            let is_vague = |w: &Written| w.disc.is_none() && w.syntax.format() == Format::Words;
            let is_task = !told.reach.at_goal && matches!(&told.moves[..], [w] if is_vague(w));
            return !self.distrust_mentions && !is_task;
        };
        let is_same_list = told.moves.iter().any(|written| written.line == last.line);
        let gets_further = !listed.is_legal() && told.reach.legal > listed.reach.legal;
        let fills_holes = is_same_list && (told.solves() || gets_further);
        let is_later_solution = told.solves()
            && told.moves[0].line > last.line
            && told.moves.len() > listed.moves.len();
        fills_holes || is_later_solution
    }
}

fn is_listed_move(written: &Written) -> bool {
    !written.mentioned && !written.syntax.is_mark() && written.syntax != Syntax::State
}

fn has_mentions(found: &[Written]) -> bool {
    found.iter().any(|written| written.mentioned)
}

/// Positions between moves illustrate them. They are the list only where moves are few.
fn is_in_states(found: &[Written]) -> bool {
    let mostly_states = |part: &[Written]| {
        let states = part.iter().filter(|written| written.syntax == Syntax::State).count();
        states > 2 * part.iter().filter(|written| is_listed_move(written)).count()
    };
    let last_cue = found.iter().rposition(|written| written.gap >= Gap::Cue).unwrap_or(0);
    mostly_states(&found[last_cue..]) || mostly_states(found)
}

/// The entries that `keep` accepts and the marks, with the gaps of the others passed on.
fn kept(found: &[Written], keep: impl Fn(&Written) -> bool) -> Vec<Written> {
    let mut passed = Gap::None;
    let keep = |written: &Written| {
        if written.syntax.is_mark() {
            return Some(*written);
        }
        let gap = std::mem::replace(&mut passed, Gap::None).max(written.gap);
        if !keep(written) {
            passed = gap.min(if written.mentioned { Gap::Cue } else { Gap::Block });
            return None;
        }
        Some(Written { gap, ..*written })
    };
    found.iter().filter_map(keep).collect()
}
