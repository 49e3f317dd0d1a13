//! Lines that stand in a list and cannot be read.
//!
//! To pass over one would grade another list than the one that was written. A line is a *stray* if
//! it begins like a move and is set like the move before it, with the next number or the same
//! margin. A heading is set otherwise, or the moves under it are.

use super::{CUE_LINES, Lead, Line, Scanner};
use crate::grade::read::MAX_HELD;
use crate::grade::read::lexer::{Cursor, Token, Word};
use crate::grade::read::phrase;
use crate::grade::written::{Gap, Syntax, Written};
use crate::moves::Format;

/// The bytes before a line's first token, and whether that is a dash.
pub(super) type Margin = (usize, bool);

/// How much a line without a move looks like one.
#[derive(Clone, Copy, Default)]
pub(super) struct Likeness {
    has_verb: bool,
    has_source: bool,
    has_target: bool,
    has_two_pegs: bool,
    /// It says `Move disk 2 from`, whatever it calls the pegs.
    lifts_a_disc: bool,
    /// It is a broken row of the table, or a move in a format other than the one asked for.
    pub is_refused: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Stray {
    line: u64,
    /// The line of the move that it stands beside.
    beside: u64,
    /// It matters only if the list goes on after it.
    is_prose: bool,
    /// It breaks off halfway, as the last line of a list that ran out of room does.
    is_torn: bool,
    number: Option<i32>,
    margin: Margin,
}

impl Scanner<'_> {
    /// The first stray of the list on these lines.
    pub(in crate::grade::read) fn stray_among(
        &self,
        (first, last): (u64, u64),
        is_solved: bool,
    ) -> Option<u64> {
        let belongs = |stray: &&Stray| {
            (first..last + u64::from(!stray.is_prose && (is_solved || !stray.is_torn)))
                .contains(&stray.beside)
        };
        self.strays.iter().find(belongs).map(|stray| stray.line)
    }

    /// Whether the next move could still change what is a stray.
    pub(super) fn has_open_strays(&self) -> bool {
        let last = self.strays.last().filter(|stray| self.line_number <= stray.line + 2);
        self.opening_stray.is_some() || last.is_some()
    }

    /// Notes whether a token that begins no move might have been meant to.
    pub(super) fn weigh(&mut self, token: Token, mut ahead: Cursor<'_>) {
        let (listed, is_numbered) = (self.line.lead == Lead::List, self.line.number.is_some());
        let opens_line = matches!(self.previous, Token::Newline | Token::Dash);
        let like = &mut self.line.likeness;
        match token {
            Token::Word(Word::Move) if listed && !ahead.spells(&["moving", "moved"]) => {
                like.has_verb |= is_numbered || opens_line;
            }
            Token::Word(Word::Disc) if listed => {
                let after_number = ahead.take(phrase::number).map(|_| ahead.next());
                like.has_verb |= is_numbered || opens_line && after_number == Some(Token::Colon);
                like.lifts_a_disc |= like.has_verb && after_number == Some(Token::Word(Word::From));
            }
            Token::Word(Word::From) if like.has_verb => {
                like.has_source |= phrase::peg(&mut ahead).is_some()
            }
            Token::Word(Word::To) | Token::Arrow if like.has_verb => {
                like.has_target |= like.lifts_a_disc
                    || phrase::place(self.previous).is_some()
                    || phrase::peg(&mut ahead).is_some();
            }
            Token::Number(_) | Token::Letter(_) if listed => {
                if ahead.eat(Token::Arrow) {
                    like.has_target |= !matches!(ahead.next(), Token::Open(_));
                } else {
                    ahead.eat_if(|token| matches!(token, Token::Separator(_)));
                    like.has_two_pegs |= ahead.take(phrase::place).is_some();
                }
            }
            _ => {}
        }
    }

    /// Judges a line that has ended without a move.
    pub(super) fn note_stray(&mut self, line: &Line) {
        let Line { likeness: like, number, margin, .. } = *line;
        let is_heading = self.previous == Token::Colon || line.has_cue;
        let is_attempt = (like.has_target || like.has_source) && !is_heading;
        let is_torn = like.has_source && !like.has_target;
        let is_spelled_out = is_attempt && like.lifts_a_disc && like.has_target;
        let stray =
            Stray { line: self.line_number, beside: 0, is_prose: false, is_torn, number, margin };
        if is_spelled_out {
            self.first_unread.get_or_insert(self.line_number);
        }
        if is_attempt && number == Some(1) || like.is_refused && self.table.is_some() {
            self.opening_stray = Some(stray);
        }
        let Some(last) = self.found.last().filter(|last| !last.syntax.is_mark() && !last.mentioned)
        else {
            return;
        };
        let is_terse =
            matches!(last.syntax, Syntax::Bare | Syntax::Row | Syntax::Pair | Syntax::Triple);
        let has_pegs = is_terse && like.has_two_pegs && !line.muted && !is_heading;
        let is_in_step = match last.number {
            0 => {
                self.gap == Gap::None
                    && margin == self.last_margin
                    && (has_pegs || number.is_none())
            }
            previous => self.gap < Gap::Cue && number == previous.checked_add(1),
        };
        // Some lists say each move in words, with pegs of other names, and then in short.
        let is_gloss = is_spelled_out
            && !like.has_source
            && last.syntax != Syntax::Sentence
            && self.first_unread.is_some_and(|first| first < last.line);
        let is_listed = (is_attempt && !is_gloss || has_pegs)
            && is_in_step
            && line.emphasis & !self.last_emphasis == 0;
        let is_row = like.is_refused && last.syntax == Syntax::Cells && self.gap == Gap::None;
        // The list before "final answer" must not be graded in place of one that cannot be read.
        let is_announced =
            is_spelled_out && self.cue_lines == CUE_LINES && number.is_none_or(|n| n == 1);
        let is_move = is_listed || is_row || is_announced;
        let is_strict = matches!(self.format, Some(Format::Plain | Format::Letters));
        if is_move || is_strict && (line.has_prose || like.is_refused) {
            let stray = Stray { beside: last.line, is_prose: !is_move, ..stray };
            self.keep_stray(stray);
            self.gap = self.gap.max(Gap::Soft);
        }
    }

    /// Judges the strays just before the first move of a line again, now that it is known.
    pub(super) fn review_strays(&mut self, next: &Written) {
        let margin = self.line.margin;
        let goes_on = |stray: &Stray| {
            stray.margin == margin && (next.number == 0 || stray.number == Some(next.number - 1))
        };
        if let Some(stray) = self.opening_stray.take()
            && match next.syntax {
                Syntax::Cells => next.line == stray.line + 1,
                _ => next.number == 2 && next.line <= stray.line + 2 && goes_on(&stray),
            }
        {
            self.keep_stray(Stray { beside: next.line, ..stray });
        }
        let last_line =
            self.found.last().filter(|last| !last.mentioned).map_or(0, |last| last.line);
        self.strays.pop_if(|stray| {
            // Only the first move under a line can show it to be a heading.
            let is_under = last_line < stray.line && next.line <= stray.line + 2;
            let is_heading = is_under && !goes_on(stray);
            let is_corrected = next.gap == Gap::Cue && stray.number == Some(next.number);
            !stray.is_prose && stray.beside < stray.line && (is_heading || is_corrected)
        });
    }

    fn keep_stray(&mut self, stray: Stray) {
        // The first may belong to a list that is still going on, and the last to a later one.
        if self.strays.len() == MAX_HELD {
            self.strays.drain(MAX_HELD / 4..MAX_HELD * 3 / 4);
        }
        self.strays.push(stray);
    }
}
