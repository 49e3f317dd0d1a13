//! Plays a list, and finds its first illegal and its first wasteful move.
//!
//! A move changes the distance by at most one, so the moves made plus the distance left can never
//! fall, and the first wasteful move is where that sum first rises. It is enough to look at the sum
//! once in many moves, and to bisect the *window* of moves in which it rose.

use super::Options;
use super::report::{Detail, Fault, Grade, Verdict, Waste};
use super::ruler::Ruler;
use super::written::{Reading, Reason, Written};
use crate::distance::is_small;
use crate::{Basis, Move, Plan, Position, Result, UBig};
use hanoi_core::Board;

/// The moves between two looks at the distance, unless the discs make a look dearer.
const WINDOW: usize = 1 << 13;

/// The most moves that [`Detail::EveryMove`] gives a distance for.
const MAX_TRACED: usize = 1_000_000;

/// The most moves times discs, since a distance can have a binary digit for each disc.
const MAX_TRACED_DISCS: usize = 100_000_000;

#[derive(Clone, Copy)]
struct Made {
    step: Move,
    number: u64,
    line: u64,
}

pub(super) struct Judge {
    board: Board,
    keep_going: bool,
    detail: Detail,
    listed: u64,
    legal: u64,
    illegal: u64,
    first_illegal: Option<Fault>,
    first_wasteful: Option<Waste>,
    /// The latest legal moves. All before them are known to be good, unless `unchecked`.
    window: Vec<Made>,
    unchecked: bool,
    distances: Option<Vec<UBig>>,
    traced: Vec<Move>,
}

impl Judge {
    pub fn new(start: &Position, options: &Options, expected_moves: usize) -> Self {
        Self {
            board: Board::new(start),
            keep_going: options.keep_going,
            detail: options.detail,
            listed: 0,
            legal: 0,
            illegal: 0,
            first_illegal: None,
            first_wasteful: None,
            window: Vec::with_capacity(expected_moves.min(WINDOW)),
            unchecked: false,
            distances: (options.detail == Detail::EveryMove).then(Vec::new),
            traced: Vec::new(),
        }
    }

    pub fn listed(&self) -> u64 {
        self.listed
    }

    pub fn first_illegal_line(&self) -> Option<u64> {
        self.first_illegal.as_ref().map(|fault| fault.line)
    }

    pub fn solved(&self, goal: &Position) -> bool {
        self.illegal == 0 && self.board.places() == goal.places()
    }

    pub fn play(
        &mut self,
        moves: &[Written],
        reading: Reading,
        ruler: &mut Ruler<'_>,
    ) -> Result<()> {
        let (first, capacity) = (self.listed + 1, WINDOW.max(ruler.start.discs()));
        self.listed += moves.len() as u64;
        for (number, written) in (first..).zip(moves) {
            if self.illegal > 0 && !self.keep_going {
                break;
            }
            match reading.resolve(written, &self.board) {
                Ok(step) => {
                    if self.window.len() == capacity {
                        self.close_window(ruler, false)?;
                    }
                    self.board.make(step);
                    self.window.push(Made { step, number, line: written.line });
                    self.legal += 1;
                }
                Err(reason) => self.refuse(number, written, reading, reason),
            }
        }
        Ok(())
    }

    #[cold]
    fn refuse(&mut self, number: u64, written: &Written, reading: Reading, reason: Reason) {
        self.illegal += 1;
        self.first_illegal.get_or_insert_with(|| Fault {
            number,
            line: written.line,
            reason,
            explanation: reason
                .describe(written.to.is_number().then(|| reading.first_peg_of(written))),
            position: self.board.position(),
        });
    }

    /// The position after the first `made` moves of the window.
    fn position_after(&self, made: usize) -> Position {
        let mut places = self.board.places().to_vec();
        for Made { step, .. } in self.window[made..].iter().rev() {
            places[step.disc as usize - 1] = step.from;
        }
        Position::new(self.board.pegs(), places).expect("the moves were legal")
    }

    fn close_window(&mut self, ruler: &mut Ruler<'_>, is_last: bool) -> Result<()> {
        self.trace(ruler)?;
        if self.first_wasteful.is_none() && !self.unchecked {
            // With more pegs, a puzzle whose minimum outlasts a window is beyond any search.
            let is_cheap = is_last
                || self.board.pegs() == 3
                || ruler.minimum()?.is_some_and(|(minimum, _)| minimum < self.legal.into());
            if !is_cheap && self.detail != Detail::Verdict {
                ruler.note = Some(format!(
                    "on 4 pegs or more, no wasteful move is looked for past move {WINDOW}"
                ));
            }
            self.unchecked =
                self.detail == Detail::Verdict || !is_cheap || self.bisect(ruler)?.is_none();
        }
        self.window.clear();
        Ok(())
    }

    /// Looks for the first wasteful move in the window. `None` means that a limit was in the way.
    fn bisect(&mut self, ruler: &mut Ruler<'_>) -> Result<Option<()>> {
        let Some((minimum, _)) = ruler.minimum()? else { return Ok(None) };
        let before = self.legal - self.window.len() as u64;
        let mut has_risen = |made: usize| -> Result<Option<bool>> {
            let total = UBig::from(before + made as u64);
            if total > minimum {
                return Ok(Some(true));
            }
            Ok(ruler.distance(&self.position_after(made))?.map(|left| left + total > minimum))
        };
        let (mut good, mut bad) = (0, self.window.len());
        match has_risen(bad)? {
            Some(true) => {}
            known => return Ok(known.map(|_| ())),
        }
        while bad - good > 1 {
            let middle = good.midpoint(bad);
            match has_risen(middle)? {
                Some(true) => bad = middle,
                Some(false) => good = middle,
                None => return Ok(None),
            }
        }
        let Made { step, number, line } = self.window[good];
        self.first_wasteful =
            Some(Waste { number, line, step, position: self.position_after(good) });
        Ok(Some(()))
    }

    fn trace(&mut self, ruler: &mut Ruler<'_>) -> Result<()> {
        let Some(mut distances) = self.distances.take() else { return Ok(()) };
        let most = MAX_TRACED.min(MAX_TRACED_DISCS / ruler.start.discs().max(1));
        if distances.len() + self.window.len() > most {
            let limit = format!("the distance after every move is given for at most {most} moves");
            ruler.note = Some(limit);
            return Ok(());
        }
        let mut position = self.position_after(0);
        for made in &self.window {
            position = position.after(made.step);
            let Some(distance) = ruler.distance(&position)? else { return Ok(()) };
            distances.push(distance);
        }
        self.distances = Some(distances);
        self.traced.extend(self.window.iter().map(|made| made.step));
        Ok(())
    }

    /// Whether the moves begin the Frame-Stewart solution, and that is known to be shortest.
    /// It spares a large puzzle the search.
    fn follows_the_plan(&self, ruler: &Ruler<'_>, basis: Basis) -> bool {
        let (start, is_whole) = (ruler.start, self.window.len() as u64 == self.legal);
        let Some((from, to)) = start.tower_peg().zip(ruler.goal.tower_peg()) else { return false };
        let agrees = |plan: Plan| {
            plan.moves().take(self.window.len()).eq(self.window.iter().map(|m| m.step))
        };
        is_whole
            && basis != Basis::Conjecture
            && start.pegs() > 3
            && !is_small(start)
            && Plan::tower(start.pegs(), start.discs(), from, to).is_ok_and(agrees)
    }

    pub fn finish(mut self, ruler: &mut Ruler<'_>) -> Result<Grade> {
        let (minimum, basis) = ruler.minimum()?.unzip();
        let (end, legal) = (self.board.position(), UBig::from(self.legal));
        let reached_goal = end == *ruler.goal;
        let is_shortest = reached_goal && minimum.as_ref().is_some_and(|minimum| legal <= *minimum);
        let is_brief = self.detail == Detail::Verdict;
        let on_plan = !reached_goal
            && !is_brief
            && basis.is_some_and(|basis| self.follows_the_plan(ruler, basis));
        let remaining = match &minimum {
            _ if reached_goal => Some(UBig::ZERO),
            Some(minimum) if on_plan => Some(minimum - legal),
            _ if is_brief => None,
            _ => ruler.distance(&end)?,
        };
        if is_shortest || on_plan || self.legal == 0 {
            (self.unchecked, ruler.note) = (false, ruler.note.take().filter(|_| !self.unchecked));
            self.trace(ruler)?;
        } else {
            self.close_window(ruler, true)?;
        }
        Ok(Grade {
            verdict: match self.illegal {
                1.. => Verdict::Illegal,
                0 if is_shortest => Verdict::Optimal,
                0 if reached_goal => Verdict::Solved,
                0 => Verdict::Unfinished,
            },
            moves: self.listed,
            legal_moves: self.legal,
            illegal_moves: self.illegal,
            reached_goal,
            minimum,
            basis,
            remaining,
            end,
            first_illegal: self.first_illegal,
            first_wasteful: self.first_wasteful,
            waste_is_known: !self.unchecked,
            made: if self.distances.is_some() { self.traced } else { Vec::new() },
            distances: self.distances,
            how_read: None,
            why_unreadable: None,
            is_ambiguous: false,
            limit: ruler.limit.take().or(ruler.note.take()),
        })
    }
}
