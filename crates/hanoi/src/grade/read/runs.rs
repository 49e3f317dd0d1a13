//! Finds the last list of an answer, a *run* at a time: moves with no gap between them.
//!
//! Prose between two runs may be a heading within one list, or the end of a draft. Where the words
//! do not say, the game does: the later run is played both from where the list stands and from the
//! start. Only the last list counts, so offering several never helps an answer.
//!
//! [`Signs::role`] holds the rules, under the names that the manual's page on grading gives them.

use super::trial::{Reach, Trial};
use crate::Position;
use crate::grade::written::{Gap, Place, Reading, Syntax, Written};
use std::borrow::Cow;
use std::collections::HashSet;

/// The moves that show how a draft numbers its pegs.
const SAMPLE: usize = 64;

/// A list of moves.
#[derive(Default)]
pub(super) struct List<'w> {
    pub moves: Cow<'w, [Written]>,
    /// It trails off.
    pub cut: bool,
    /// Its bracket or tag has closed.
    pub closed: bool,
    /// How far it plays from the start, if it had to be played to be found.
    pub reach: Reach,
}

impl List<'_> {
    pub fn is_legal(&self) -> bool {
        self.reach.legal == self.moves.len()
    }

    pub fn solves(&self) -> bool {
        self.is_legal() && self.reach.at_goal && self.reach.legal > 0
    }
}

pub(super) fn last_list(
    found: &[Written],
    start: &Position,
    goal: &Position,
    first_peg: Option<i32>,
) -> List<'static> {
    let (mut growing, mut fresh) = (Growing::new(start, goal), Trial::new(start, goal));
    // Probes look past later headings. This keeps their total linear.
    let mut budget = 8 * found.len() + 1000;
    let last_move = found.iter().rposition(|written| !written.syntax.is_mark()).unwrap_or(0);
    let mut end = 0;
    for run in
        found.chunk_by(|a, b| b.gap == Gap::None && !a.syntax.is_mark() && !b.syntax.is_mark())
    {
        let (before, rest) = found.split_at(end);
        end += run.len();
        let list = &mut growing.list;
        match run[0].syntax {
            // Only dots that come straight after the list cut it short.
            Syntax::Ellipsis => {
                list.cut |= !list.closed && !before.is_empty() && before.last() == list.moves.last()
            }
            Syntax::Close => list.closed = true,
            // A block of nothing but placeholders shows the format.
            _ if run[0].gap == Gap::Block && run.iter().all(|w| w.syntax == Syntax::Garbled) => {}
            _ => {
                let ahead = &rest[..rest.len().min(budget.max(run.len()))];
                let reading = fresh.reading(&ahead[..ahead.len().min(SAMPLE)], first_peg);
                let from_start = fresh.probe(ahead, reading, true);
                let is_correction = growing.take_back_for(run);
                let is_last = end > last_move;
                let signs = growing.signs(run, ahead, from_start, is_last);
                budget = budget.saturating_sub(from_start.legal + signs.onward.legal);
                match if is_correction { Role::Sequel } else { signs.role() } {
                    Role::Remark => continue,
                    Role::NewList => growing.restart(reading),
                    Role::Sequel => {}
                }
                growing.extend(run, is_last);
            }
        }
    }
    growing.list
}

/// The list so far, and the board after as much of it as is legal.
struct Growing<'a> {
    list: List<'static>,
    trial: Trial<'a>,
    reading: Reading,
    /// Its moves, each also without the peg that it leaves.
    seen: HashSet<(Option<u32>, Place, Place)>,
}

impl<'a> Growing<'a> {
    fn new(start: &Position, goal: &'a Position) -> Self {
        let (list, reading, seen) = Default::default();
        Self { list, trial: Trial::new(start, goal), reading, seen }
    }

    fn restart(&mut self, reading: Reading) {
        (self.list, self.reading, self.seen) = (List::default(), reading, HashSet::new());
        self.trial.rewind(0);
    }

    fn extend(&mut self, run: &[Written], is_last: bool) {
        if self.list.is_legal() {
            self.trial.play(run, self.reading, false);
        }
        if !is_last {
            self.seen.extend(run.iter().flat_map(|w| [w.key(), (w.disc, Place::Unstated, w.to)]));
        }
        self.list.moves.to_mut().extend(run);
        self.list.cut = false;
        self.take_stock();
    }

    fn take_stock(&mut self) {
        self.list.reach = Reach { legal: self.trial.made.len(), at_goal: self.trial.is_at_goal() };
    }

    /// Cuts the list back if the run returns to one of its numbers to put it right, and says so.
    fn take_back_for(&mut self, run: &[Written]) -> bool {
        let Some(kept) = corrected(&self.list, &run[0]) else { return false };
        self.list.moves.to_mut().truncate(kept);
        self.trial.rewind(kept);
        self.take_stock();
        true
    }

    fn signs<'s>(
        &'s mut self,
        run: &'s [Written],
        ahead: &[Written],
        from_start: Reach,
        is_last: bool,
    ) -> Signs<'s> {
        let list = &self.list;
        let is_seen =
            |w: &Written| self.seen.contains(&w.key()) || self.seen.contains(&(None, w.from, w.to));
        // Prose that comes after every move is a commentary, and sets nothing apart.
        let is_commentary = run[0].gap == Gap::Prose
            && keeps_pace(&list.moves, &run[0])
            && !(from_start.at_goal || list.closed || list.cut);
        Signs {
            list,
            run,
            gap: match run[0].gap {
                _ if is_commentary => Gap::None,
                // Dots came before it, and they belong to a remark.
                Gap::None if !list.cut => Gap::Soft,
                gap => gap,
            },
            is_last,
            restates: run.len() * 2 <= list.moves.len() && run.iter().all(is_seen),
            from_start,
            onward: match list.is_legal() {
                true => self.trial.probe(ahead, self.reading, true),
                false => Reach::default(),
            },
        }
    }
}

/// The moves of the list that stay, if `next` goes back to one of its numbers to put it right.
fn corrected(list: &List<'_>, next: &Written) -> Option<usize> {
    let kept = usize::try_from(next.number - list.moves.first()?.number).ok()?;
    let old = list.moves.get(kept).filter(|old| kept > 0 && old.number == next.number)?;
    let has_cause = match next.gap {
        Gap::Cue => old.key() != next.key() || !list.is_legal(),
        Gap::Prose => list.reach.legal == kept,
        _ => false,
    };
    (has_cause && !list.closed && !next.illustrates && !next.mentioned).then_some(kept)
}

/// Whether `next` follows the list just as its last two moves did, with as much prose between.
fn keeps_pace(list: &[Written], next: &Written) -> bool {
    let pace = |a: &Written, b: &Written| (b.line - a.line, b.gap, b.syntax, b.mentioned);
    matches!(list, [.., a, b, c] if pace(a, b) == pace(b, c) && pace(b, c) == pace(c, next))
}

/// What a run is to the list before it.
enum Role {
    NewList,
    Sequel,
    Remark,
}

/// What is known about a run and the list before it.
struct Signs<'s> {
    list: &'s List<'static>,
    run: &'s [Written],
    gap: Gap,
    is_last: bool,
    /// The run is short, and all its moves are in the list already.
    restates: bool,
    /// How far the run and what follows it play from the start, and from where the list stands.
    from_start: Reach,
    onward: Reach,
}

impl Signs<'_> {
    /// Three questions, in this order. Within each, the order of the rules does not matter.
    fn role(&self) -> Role {
        if self.list.moves.is_empty() {
            Role::NewList
        } else if self.is_example() || self.is_recap() || self.is_quotation() {
            Role::Remark
        } else if self.is_announced() || self.is_second_attempt() || self.follows_a_false_start() {
            Role::NewList
        } else if self.finds_the_list_open() {
            Role::Sequel
        } else {
            Role::Remark
        }
    }

    fn list_is_finished(&self) -> bool {
        self.list.solves() || self.list.closed
    }

    fn is_example(&self) -> bool {
        let is_short = self.run.len() * 3 <= self.list.moves.len() * 2;
        self.run[0].illustrates && is_short && self.list_is_finished() && !self.from_start.at_goal
    }

    fn is_recap(&self) -> bool {
        let looks_back = match self.gap {
            Gap::None | Gap::Block => false,
            Gap::Soft | Gap::Cue => self.run[0].mentioned,
            Gap::Prose => self.run[0].mentioned || self.restates || self.retraces(),
        };
        looks_back && self.list.solves() && !self.from_start.at_goal
    }

    /// Whether the run goes through the list's first moves again, as a check of them does.
    fn retraces(&self) -> bool {
        let mut pairs = self.run.iter().zip(&*self.list.moves);
        self.run.len() < self.list.moves.len()
            && pairs.all(|(again, first)| again.agrees_with(first))
    }

    fn is_quotation(&self) -> bool {
        let stands_apart = match self.gap {
            Gap::Cue => self.run.len() == 1,
            Gap::Prose => self.run.len() <= 2 && self.is_last,
            _ => false,
        };
        stands_apart && self.restates && self.from_start.legal == 0 && self.onward.legal == 0
    }

    fn is_announced(&self) -> bool {
        // "Final phase" is a heading.
        let only_goes_on =
            self.from_start.legal == 0 && self.onward.legal > 0 && !self.list_is_finished();
        self.gap == Gap::Block || self.gap == Gap::Cue && !only_goes_on
    }

    fn is_second_attempt(&self) -> bool {
        let (restart, length, earlier) =
            (self.from_start.legal, self.run.len(), self.list.moves.len());
        let is_substantial = self.from_start.at_goal
            || restart >= self.list.reach.legal && restart * 2 > earlier
            || length > 1 && length * 2 >= earlier;
        let only_solves_onward = self.solves_onward() && !self.from_start.at_goal;
        let is_set_apart = matches!(self.gap, Gap::Soft | Gap::Prose) && !self.list.closed;
        is_set_apart && restart > self.onward.legal && is_substantial && !only_solves_onward
    }

    fn follows_a_false_start(&self) -> bool {
        let was_never_meant = match self.list.closed {
            true => self.list.moves[0].illustrates,
            false => self.gap == Gap::Prose && self.list.reach.legal == 0,
        };
        was_never_meant && self.run.len() > self.list.moves.len()
    }

    /// Dots need not end a list: it may go on after them with nothing left out.
    fn finds_the_list_open(&self) -> bool {
        !self.list.closed && (!self.list.cut || self.solves_onward() || self.gap == Gap::Cue)
    }

    fn solves_onward(&self) -> bool {
        self.onward.at_goal && self.onward.legal > 0
    }
}
