//! Finds everything in an answer that looks like a move, and notes what surrounds it.
//!
//! A move belongs to a list when only numbering, bullets and small words lead up to it on its line.
//! After other words it is only *mentioned*. The scanner decides nothing more: it marks the gaps
//! between moves, and leaves the choice of the list to [`super::choose`]. It keeps a few words of
//! state and looks a bounded way ahead, so text of any length can pass through it in pieces.

mod between;
mod familiar;
mod moves;
mod strays;

use super::actions::{Things, action};
use super::lexer::{Cursor, Token, Word};
use super::phrase;
use super::picture::Pictures;
use super::states::States;
use super::table::Table;
use super::terse;
use crate::Position;
use crate::grade::Options;
use crate::grade::written::{Gap, Place, Syntax, Written};
use crate::moves::Format;
use familiar::Familiar;
use strays::{Likeness, Margin, Stray};

/// The bits of [`Line::emphasis`]: bold type, a Markdown heading, the word "step", and a final colon.
const BOLD: u8 = 1;
const HEADING: u8 = 2;
const STEP: u8 = 4;
const COLON: u8 = 8;

/// For how many lines of prose words such as "final answer" hold.
const CUE_LINES: u8 = 2;

/// How much of a list the words so far on a line leave room for.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Lead {
    /// Anything, even two bare numbers, is a move of a list.
    #[default]
    List,
    /// After a colon or a full stop in prose, a sentence is.
    Clause,
    Prose,
}

#[derive(Clone, Copy, Default)]
struct Line {
    lead: Lead,
    tokens: usize,
    number: Option<i32>,
    /// The spelling of its first move. One in another spelling only restates it.
    syntax: Option<Syntax>,
    moves: usize,
    /// A bit for each way in which it is set like a heading.
    emphasis: u8,
    has_prose: bool,
    has_list_word: bool,
    has_cue: bool,
    /// The rest is a comment or a program, and holds no moves.
    muted: bool,
    /// The last colon or equals sign came straight after a name for the list.
    names_list: bool,
    /// The clause so far says that something is not done.
    denies: bool,
    illustrates: bool,
    margin: Margin,
    likeness: Likeness,
}

pub(super) struct Scanner<'a> {
    pub found: Vec<Written>,
    /// A number alone on a line before the first move.
    pub declared: Option<u64>,
    pub saw_program: bool,
    /// The first line that moves a disc between pegs whose names mean nothing here.
    pub first_unread: Option<u64>,
    /// How far a phrase can reach.
    pub lookahead: usize,
    pegs: usize,
    format: Option<Format>,
    things: Things,
    states: States<'a>,
    pictures: Pictures,
    familiar: Familiar,
    line_number: u64,
    line: Line,
    previous: Token,
    gap: Gap,
    /// For how many more lines of prose a cue holds.
    cue_lines: u8,
    last_number: i32,
    last_emphasis: u8,
    any_move: bool,
    /// The last move ran straight into dots, which cut the list only if no move follows.
    trailing_dots: bool,
    /// The open brackets of a `moves = [` block, and the spelling of its first move.
    depth: usize,
    block_syntax: Option<Syntax>,
    in_function: bool,
    /// A model's reasoning has begun, and neither its end nor a final answer has come.
    is_thinking: bool,
    /// The last line of prose announced an example.
    in_example: bool,
    table: Option<Table>,
    last_margin: Margin,
    strays: Vec<Stray>,
    /// A line numbered 1 or a broken row, which is a stray if the next move or row follows.
    opening_stray: Option<Stray>,
}

impl<'a> Scanner<'a> {
    pub fn new(start: &'a Position, options: &Options, expected_moves: usize) -> Self {
        Self {
            found: Vec::with_capacity(expected_moves),
            declared: None,
            saw_program: false,
            first_unread: None,
            lookahead: 4096 + 10 * start.discs(),
            pegs: start.pegs(),
            format: options.format,
            things: Things::new(start.discs(), options.names.as_ref()),
            states: States::new(start, options.format == Some(Format::States)),
            pictures: Pictures::new(start.pegs(), start.discs()),
            familiar: Familiar::default(),
            line_number: 1,
            line: Line::default(),
            previous: Token::Newline,
            gap: Gap::None,
            cue_lines: 0,
            last_number: 0,
            last_emphasis: 0,
            any_move: false,
            trailing_dots: false,
            depth: 0,
            block_syntax: None,
            in_function: false,
            is_thinking: false,
            in_example: false,
            table: None,
            last_margin: Margin::default(),
            strays: Vec::new(),
            opening_stray: None,
        }
    }

    /// Reads the tokens that begin in `text[at..until]`, and says where it stopped.
    pub fn scan(&mut self, text: &[u8], mut at: usize, until: usize) -> usize {
        while at < until {
            let begin = at;
            if self.line.tokens == 0 && !self.in_function {
                at = self.familiar_lines(text, at, until);
            }
            if at == begin {
                at = self.step_at(text, at);
            }
        }
        at
    }

    fn step_at(&mut self, text: &[u8], at: usize) -> usize {
        let text = &text[..text.len().min(at + self.lookahead)];
        let mut cursor = Cursor { text, at, began: at, newlines: 0, long_names: self.pegs > 26 };
        self.step(&mut cursor);
        self.line_number += cursor.newlines;
        cursor.at
    }

    pub fn finish(&mut self) {
        self.end_line();
        self.interrupt(Gap::Soft);
        if self.is_thinking {
            self.withdraw(Syntax::Answer);
        }
    }

    /// Reads one token, or the whole phrase that it begins.
    fn step(&mut self, cursor: &mut Cursor<'_>) {
        let before = *cursor;
        let token = cursor.next();
        let skipped = &cursor.text[before.at..cursor.began];
        if self.line.tokens == 0 && !matches!(token, Token::Newline | Token::End) {
            self.in_function &= skipped.first().is_some_and(u8::is_ascii_whitespace);
            self.line.muted = self.in_function;
            self.line.margin = (skipped.len(), token == Token::Dash);
            let table = self.table.filter(|_| !self.in_function && self.depth == 0);
            match table.and_then(|table| table.row(before.rest(), self.things.discs)) {
                Some((Some(written), length)) => {
                    self.push(written);
                    cursor.at = cursor.at.max(before.at + length);
                    (self.line.tokens, self.previous) = (2, Token::End);
                    return;
                }
                row => self.line.likeness.is_refused = row.is_some(),
            }
        }
        if self.line.syntax.is_none() && skipped.ends_with(b"**") {
            self.line.emphasis |= BOLD;
        }
        match token {
            Token::End => return,
            Token::Newline => {
                self.end_line();
                self.line_number += 1;
                return;
            }
            _ if self.line.muted => self.overhear(token, cursor),
            _ => match self.phrase(token, before, *cursor) {
                Some((written, after)) => {
                    *cursor = after;
                    if let Some(mut written) = written.filter(|w| !self.is_the_tower(w, after)) {
                        if written.disc.is_none()
                            && written.from != Place::Unstated
                            && let Some((disc, end)) = phrase::disc_after(after, self.things.discs)
                        {
                            (written.disc, *cursor) = (Some(disc), end);
                        }
                        self.push(written);
                    }
                    (self.line.tokens, self.previous) = (self.line.tokens + 2, Token::End);
                    return;
                }
                None => {
                    if self.line.tokens == 0 && !matches!(token, Token::Number(_)) {
                        self.table = Table::headed(before.rest()).or(self.table);
                    }
                    self.weigh(token, *cursor);
                    self.between_moves(token, cursor, skipped.is_empty());
                }
            },
        }
        (self.line.tokens, self.previous) = (self.line.tokens + 1, token);
    }

    /// Whether this is the stack in "[3, 2, 1] on peg C", which only looks like a move.
    fn is_the_tower(&self, written: &Written, after: Cursor<'_>) -> bool {
        let top = matches!(
            (written.syntax, written.disc, self.things.discs),
            (Syntax::Triple, Some(3), 3) | (Syntax::Pair, None, 2)
        );
        top && (written.from, written.to) == (Place::Number(2), Place::Number(1))
            && self.depth == 0
            && self.line.has_prose
            && self.line.moves == 0
            && matches!(after.peek(), Token::Word(Word::Other))
    }

    /// The move that begins with `token`, or no move for a position that adds none, and its end.
    fn phrase<'t>(
        &mut self,
        token: Token,
        before: Cursor<'t>,
        after: Cursor<'t>,
    ) -> Option<(Option<Written>, Cursor<'t>)> {
        let attempt = |mut cursor: Cursor<'t>,
                       read: &dyn Fn(&mut Cursor<'t>) -> Option<Written>| {
            read(&mut cursor).map(|written| (Some(written), cursor))
        };
        let listed = self.line.lead == Lead::List;
        let may_be_state = listed && self.line.syntax.is_none_or(|syntax| syntax == Syntax::State);
        let at_token = Cursor { at: after.began, ..before };
        if matches!(token, Token::Letter(_) | Token::Number(0 | 1) | Token::Word(Word::Peg))
            && let Some(end) = self.pictures.end(at_token, self.found.last().map(|last| last.to))
        {
            return Some((None, end));
        }
        let discs = self.things.discs;
        let sentence = || attempt(at_token, &|cursor| phrase::sentence(cursor, !listed, discs));
        match token {
            Token::Open(b'{') => attempt(after, &|cursor| terse::object(cursor, discs))
                .or_else(|| attempt(after, &terse::group)),
            Token::Open(_) => {
                let is_nested = matches!(after.peek(), Token::Open(_) | Token::Newline);
                let mut ahead = if is_nested { after } else { at_token };
                let lists = (self.depth == 0)
                    .then(|| terse::stacks(&mut ahead, self.pegs, is_nested))
                    .flatten();
                let holds_all = |lists: &Vec<Vec<u32>>| {
                    lists.iter().map(Vec::len).sum::<usize>() == self.things.discs as usize
                };
                let lists =
                    lists.filter(|lists| is_nested || ahead.newlines == 0 && holds_all(lists));
                if let Some(position) = lists.and_then(|lists| self.states.in_stacks(lists)) {
                    let position = position.filter(|_| may_be_state);
                    return Some((
                        position.and_then(|p| self.states.after_stacks(&p, self.gap)),
                        ahead,
                    ));
                }
                attempt(after, &terse::group)
                    .or_else(|| attempt(after, &|cursor| action(cursor, &self.things, true)))
            }
            Token::Word(Word::Move) => {
                attempt(at_token, &|cursor| action(cursor, &self.things, false)).or_else(sentence)
            }
            Token::Word(Word::Disc | Word::Peg | Word::From | Word::Side(_)) => sentence(),
            Token::Number(_) | Token::Letter(_) | Token::Word(_) => {
                let may_be_word = listed
                    && self.line.syntax.is_none_or(|s| matches!(s, Syntax::State | Syntax::Bare));
                if may_be_word && let Some(written) = self.states.after_word(after, self.gap) {
                    self.line.syntax.get_or_insert(written.map_or(Syntax::State, |w| w.syntax));
                    return Some((written, after));
                }
                let in_pairs =
                    self.line.syntax == Some(Syntax::Bare) || self.format == Some(Format::Letters);
                let next_number = self.last_number.saturating_add(1);
                let bare =
                    || attempt(at_token, &|cursor| terse::bare(cursor, next_number, in_pairs));
                let found = sentence().or_else(|| listed.then(bare).flatten())?;
                if let (Token::Number(number), Some(Written { syntax: Syntax::Row, .. })) =
                    (token, found.0)
                    && (number == next_number || number == 1 && self.gap > Gap::None)
                {
                    self.last_number = number;
                }
                Some(found)
            }
            _ => None,
        }
    }
}
