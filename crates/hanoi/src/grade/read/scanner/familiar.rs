//! Reads the lines of a list many times faster than a token at a time, with the same result.
//!
//! A long list has few different lines, whatever its spelling. What the scanner makes of a line
//! depends only on its text and on the [`Setting`]. So a line that gave one move and left the setting
//! as it was is remembered, and looked up the next time. Two kinds of list do not repeat themselves
//! enough for that: short ones, and lists of positions.

use super::{COLON, Margin, Scanner};
use crate::grade::read::lexer::{Cursor, Token};
use crate::grade::read::table::Table;
use crate::grade::read::terse;
use crate::grade::written::{Gap, Syntax, Written};
use rustc_hash::FxHashMap;

/// An answer with fewer lines is over before remembering any could pay.
const FIRST_LINE: u64 = 64;
const MAX_LINE: usize = 128;
const MAX_LINES: usize = 1 << 12;

/// All that bears on the reading of a line, when it follows a move with no gap.
#[derive(Clone, Copy, PartialEq)]
struct Setting {
    syntax: Syntax,
    number: i32,
    emphasis: u8,
    margin: Margin,
    in_example: bool,
    depth: usize,
    block_syntax: Option<Syntax>,
    table: Option<Table>,
    /// These change with every line that depends on the lines before or after it.
    positions_and_pictures: (u64, u64),
}

/// The moves of the lines that were read in one setting.
#[derive(Default)]
pub(super) struct Familiar {
    setting: Option<Setting>,
    moves: FxHashMap<Box<[u8]>, Written>,
}

impl Scanner<'_> {
    /// Reads some whole lines from the start of one, or perhaps none, and says where it stopped.
    pub(super) fn familiar_lines(&mut self, text: &[u8], at: usize, until: usize) -> usize {
        let after_common = self.common_lines(text, at, until);
        if after_common > at || self.line_number < FIRST_LINE {
            return after_common;
        }
        let Some(setting) = self.setting() else { return at };
        let after_known = match setting.syntax {
            Syntax::State => self.position_lines(text, at, until),
            _ if self.familiar.setting == Some(setting) => self.recall(text, at, until),
            _ => at,
        };
        if after_known > at { after_known } else { self.learn(text, at, until, setting) }
    }

    fn setting(&self) -> Option<Setting> {
        let last = self.found.last().filter(|last| !last.mentioned && !last.syntax.is_mark())?;
        let is_steady = self.is_quiet() && !self.trailing_dots && self.last_emphasis & COLON == 0;
        is_steady.then_some(Setting {
            syntax: last.syntax,
            number: self.last_number,
            emphasis: self.last_emphasis,
            margin: self.last_margin,
            in_example: self.in_example,
            depth: self.depth,
            block_syntax: self.block_syntax,
            table: self.table,
            positions_and_pictures: (self.states.seen, self.pictures.looks),
        })
    }

    /// Whether nothing since the last move waits to be settled by the next.
    fn is_quiet(&self) -> bool {
        self.gap == Gap::None && self.cue_lines == 0 && !self.in_function && !self.has_open_strays()
    }

    /// Whether the last move was not indented, stressed or bracketed.
    fn is_bare(&self) -> bool {
        let is_flush = self.last_margin == Margin::default() && self.last_emphasis == 0;
        is_flush && self.depth == 0 && !self.in_example && self.table.is_none()
    }

    fn recall(&mut self, text: &[u8], mut at: usize, until: usize) -> usize {
        while let Some(line) = first_line(&text[at..until])
            && let Some(written) = self.familiar.moves.get(line)
        {
            self.found.push(Written { line: self.line_number, ..*written });
            self.line_number += 1;
            at += line.len();
        }
        at
    }

    /// Reads one line the slow way, and remembers it if it is no more than one more move.
    fn learn(&mut self, text: &[u8], mut at: usize, until: usize, setting: Setting) -> usize {
        let Some(line) = first_line(&text[at..until]) else { return at };
        let (end, number, count) = (at + line.len(), self.line_number, self.found.len());
        while at < end {
            at = self.step_at(text, at);
        }
        let is_one_line = at == end && self.line_number == number + 1 && self.line.tokens == 0;
        if let [before, written] = self.found[count - 1..]
            && is_one_line
            && before.line < number
            && self.setting() == Some(setting)
            && closes_its_brackets(line)
        {
            let familiar = &mut self.familiar;
            if familiar.setting != Some(setting) || familiar.moves.len() == MAX_LINES {
                *familiar = Familiar { setting: Some(setting), ..Familiar::default() };
            }
            familiar.moves.insert(line.into(), written);
        }
        at
    }

    /// Lines that are each a word, after a line that was one.
    fn position_lines(&mut self, text: &[u8], mut at: usize, until: usize) -> usize {
        let discs = self.things.discs as usize;
        let length = discs + if text[..at].ends_with(b"\r\n") { 2 } else { 1 };
        let Some(mut before) = at.checked_sub(length).map(|begin| &text[begin..at]) else {
            return at;
        };
        if !self.is_bare() || !before.ends_with(b"\n") || !self.states.is_at(&before[..discs]) {
            return at;
        }
        while let Some(line) = text[at..until].get(..length)
            && let Some((disc, [from, to])) = self.states.after_line(before, line)
        {
            let written = Written::new(Syntax::State, Some(disc), from, to);
            self.found.push(Written { line: self.line_number, ..written });
            self.line_number += 1;
            (at, before) = (at + length, line);
        }
        at
    }

    /// Lines in the two commonest spellings, which are known from the first line on.
    fn common_lines(&mut self, text: &[u8], mut at: usize, until: usize) -> usize {
        let is_open = self.is_quiet() && self.is_bare();
        let mut last = self.found.last().map(|last| last.syntax);
        while is_open && at < until {
            let Some((syntax, disc, [from, to], length)) = terse::whole_line(&text[at..]) else {
                break;
            };
            let accepted = || self.format.is_none_or(|format| syntax.spells(format));
            if last.map_or_else(|| !accepted(), |last| last != syntax) {
                break;
            }
            self.found
                .push(Written { line: self.line_number, ..Written::new(syntax, disc, from, to) });
            (self.any_move, self.trailing_dots, last) = (true, false, Some(syntax));
            self.line_number += 1;
            at += length;
        }
        at
    }
}

/// The first line with its line feed, if it is short. The search takes eight bytes at a time.
#[inline]
fn first_line(text: &[u8]) -> Option<&[u8]> {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    for (index, &word) in text.as_chunks().0.iter().take(MAX_LINE / 8).enumerate() {
        let differences = u64::from_le_bytes(word) ^ (ONES * u64::from(b'\n'));
        let zeros = differences.wrapping_sub(ONES) & !differences & (ONES << 7);
        if zeros != 0 {
            return Some(&text[..8 * index + zeros.trailing_zeros() as usize / 8 + 1]);
        }
    }
    None
}

/// A bracket that stays open makes the line depend on the next.
fn closes_its_brackets(line: &[u8]) -> bool {
    let (mut cursor, mut depth) = (Cursor::new(line), 0usize);
    loop {
        match cursor.next() {
            Token::Open(_) => depth += 1,
            Token::Close => depth = depth.saturating_sub(1),
            Token::End => return depth == 0,
            _ => {}
        }
    }
}
