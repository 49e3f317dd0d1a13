//! Tables of moves, whose headings say which column is which.
//!
//! A row of bare numbers has no order of its own: `1 1 2 1` is one move under `Step Disk From To`
//! and another under `Step From To Disk`. So where there are headings, rows are cut into cells.

use super::lexer::{Cursor, Token, Word};
use super::phrase;
use super::terse;
use crate::grade::written::{Syntax, Written};

const MAX_HEADINGS: usize = 200;
const MAX_ROW: usize = 1024;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Table {
    delimiter: u8,
    columns: usize,
    disc: Option<usize>,
    pegs: Pegs,
}

/// Where a row names its pegs.
#[derive(Clone, Copy, PartialEq)]
enum Pegs {
    Apart {
        from: usize,
        to: usize,
    },
    /// In one cell, under a heading such as `From → To` or `Action`. This has a bit for each column
    /// that may be it, since `Move` also heads the column of the moves' numbers.
    Together(u64),
}

/// The line that `text` begins with, if it is shorter than `limit`.
fn first_line(text: &[u8], limit: usize) -> Option<&[u8]> {
    let line = text[..text.len().min(limit)].split(|b| b"\r\n".contains(b)).next()?;
    (line.len() < limit).then_some(line)
}

fn cells(line: &[u8], delimiter: u8) -> impl Iterator<Item = Cursor<'_>> {
    let line = if delimiter == b'|' { line.trim_ascii() } else { line };
    let line = line.strip_prefix(b"|").unwrap_or(line);
    let cells = line.split(move |&b| b == delimiter);
    cells.filter(move |cell| delimiter != b' ' || !cell.is_empty()).map(Cursor::new)
}

/// Whether a heading is one of these words, which are common in prose, with at most a noun after it.
fn names_a_peg(mut cell: Cursor<'_>, words: &[&str]) -> bool {
    cell.spells(words) && (cell.eat(Token::Word(Word::Peg)), cell.next()).1 == Token::End
}

fn heads_moves(mut cell: Cursor<'_>) -> bool {
    let is_chinese =
        ["動作", "动作", "操作"].iter().any(|word| cell.text.trim_ascii() == word.as_bytes());
    let is_named = cell.next() == Token::Word(Word::Move) || cell.spells(&["action", "movement"]);
    is_chinese || is_named && cell.next() == Token::End
}

fn move_in(mut cell: Cursor<'_>, discs: u32) -> Option<Written> {
    match cell.eat_if(|token| matches!(token, Token::Open(_))) {
        true => terse::group(&mut cell),
        false => phrase::sentence(&mut cell, false, discs),
    }
}

impl Table {
    /// The table whose headings are the first line of `text`.
    pub fn headed(text: &[u8]) -> Option<Self> {
        let line = first_line(text, MAX_HEADINGS)?;
        if line.iter().any(u8::is_ascii_digit) {
            return None;
        }
        let delimiter = b"|\t,; ".iter().copied().find(|mark| line.contains(mark))?;
        let (mut disc, mut from, mut to, mut columns) = (None, None, None, 0);
        let mut actions = 0;
        for mut cell in cells(line, delimiter) {
            actions |= u64::from(heads_moves(cell)).unbounded_shl(columns as u32);
            let (mut role, mut is_named, mut has_both) = (None, true, false);
            for words in 0.. {
                match cell.next() {
                    Token::End => break,
                    _ if words == 4 => return None,
                    // Such columns show what is on each peg.
                    _ if cell.spells(&["auxiliary", "aux", "spare", "helper"]) => return None,
                    _ if words == 0 && names_a_peg(cell, &["start", "origin", "frompeg"]) => {
                        role = Some(Word::From)
                    }
                    _ if words == 0 && names_a_peg(cell, &["end", "topeg"]) => {
                        role = Some(Word::To)
                    }
                    Token::Word(Word::Other) if words == 0 && delimiter == b',' => is_named = false,
                    _ if cell.spells(&["from", "source", "src", "從", "从"]) => {
                        role = Some(Word::From)
                    }
                    _ if cell.spells(&["to", "target", "destination", "dest", "dst", "到"]) => {
                        has_both = role == Some(Word::From);
                        role = role.or(Some(Word::To));
                    }
                    Token::Word(Word::Disc) => role = role.or(Some(Word::Disc)),
                    Token::Word(Word::Step | Word::Move) | Token::Hash => {}
                    _ if delimiter == b' ' => return None,
                    _ => {}
                }
            }
            match role.filter(|_| is_named) {
                Some(Word::From) if has_both => (from, to) = (Some(columns), Some(columns)),
                Some(Word::From) => from = from.or(Some(columns)),
                Some(Word::To) => to = to.or(Some(columns)),
                Some(_) => disc = disc.or(Some(columns)),
                None => {}
            }
            columns += 1;
        }
        let fits = delimiter != b' ' || (3..=5).contains(&columns);
        let pegs = match (from, to) {
            (Some(from), Some(to)) if from == to => Pegs::Together(1u64.unbounded_shl(from as u32)),
            (Some(from), Some(to)) => Pegs::Apart { from, to },
            // Without a column of discs, a row reads like any numbered line.
            (None, None) if actions != 0 && disc.is_some() && delimiter != b' ' => {
                Pegs::Together(actions)
            }
            _ => return None,
        };
        fits.then_some(Self { delimiter, columns, disc, pegs })
    }

    /// If the first line of `text` is a row that names a peg: its move if it is whole, and its length.
    pub fn row(&self, text: &[u8], discs: u32) -> Option<(Option<Written>, usize)> {
        let line = first_line(text, MAX_ROW)?;
        if self.delimiter == b' ' && cells(line, b' ').count() != self.columns
            || !line.contains(&self.delimiter)
        {
            return None;
        }
        let cell = |column| cells(line, self.delimiter).nth(column);
        let peg = |column| {
            let mut cell = cell(column)?;
            phrase::peg(&mut cell).filter(|_| cell.next() == Token::End)
        };
        let disc = self.disc.and_then(cell).and_then(|mut cell| {
            (0..3).find_map(|_| phrase::number(cell.next()).or(phrase::disc_by_size(&cell, discs)))
        });
        let (from, to) = match self.pegs {
            Pegs::Apart { from, to } => (peg(from), peg(to)),
            Pegs::Together(columns) => {
                let possible =
                    (0..self.columns.min(64)).filter(|column| columns >> column & 1 == 1);
                let Some(way) = possible.filter_map(cell).find_map(|cell| move_in(cell, discs))
                else {
                    return (disc.is_some() && self.delimiter == b'|')
                        .then_some((None, line.len()));
                };
                let agrees = way.disc.zip(disc).is_none_or(|(one, other)| one == other);
                // A triple counts its pegs from 0.
                let syntax = if way.syntax == Syntax::Triple { way.syntax } else { Syntax::Cells };
                let written = Written::new(syntax, disc.or(way.disc), way.from, way.to);
                return Some((
                    Some(if agrees { written } else { Written::without_pegs(Syntax::Garbled) }),
                    line.len(),
                ));
            }
        };
        let written = from.zip(to).map(|(from, to)| Written::new(Syntax::Cells, disc, from, to));
        from.or(to).map(|_| (written, line.len()))
    }
}
