//! The actions of a PDDL plan, which name a disc and the things beneath it before and after.

use super::lexer::{Cursor, Token, Word};
use crate::grade::written::{Place, Syntax, Written};
use crate::pddl::Names;
use std::collections::HashMap;

/// The names in a PDDL plan, as [things](hanoi_core::Board::top).
pub(super) struct Things {
    pub discs: u32,
    /// A problem's own names. Without them, they are `d1` and `peg1` or the like.
    pub named: Option<HashMap<Vec<u8>, u32>>,
}

impl Things {
    pub fn new(discs: usize, names: Option<&Names>) -> Self {
        let numbered = |names: &Names| {
            names.things().iter().map(|name| name.clone().into_bytes()).zip(1..).collect()
        };
        Self { discs: discs as u32, named: names.map(numbered) }
    }

    /// The thing of this name, which is 0 if it is named like one and the puzzle has none such.
    fn find(&self, name: &[u8]) -> Option<u32> {
        if let Some(named) = &self.named {
            return named.get(String::from_utf8_lossy(name).to_lowercase().as_bytes()).copied();
        }
        let mut cursor = Cursor::new(name);
        let noun = cursor.next();
        cursor.eat(Token::Dash);
        let thing = match (noun, cursor.next()) {
            (Token::Word(Word::Disc), Token::Number(disc)) => {
                Some(disc as u32).filter(|&disc| disc <= self.discs)
            }
            (Token::Word(Word::Peg), Token::Number(peg @ 1..)) => Some(self.discs + peg as u32),
            (Token::Word(Word::Peg), Token::Number(_)) => None,
            (Token::Word(Word::Peg), Token::Letter(peg)) => Some(self.discs + 1 + u32::from(peg)),
            _ => return None,
        };
        cursor.rest().is_empty().then_some(thing.unwrap_or(0))
    }
}

/// `move d1 d2 peg3` and its closing bracket, if it has one, or `move(d1, d2, peg3)`.
pub(super) fn action(cursor: &mut Cursor<'_>, things: &Things, bracketed: bool) -> Option<Written> {
    let mut rest = &cursor.rest()[..cursor.rest().len().min(1024)];
    let length = rest.len();
    let mut name = || {
        let in_name = |b: &u8| b.is_ascii_alphanumeric() || b"-_".contains(b) || !b.is_ascii();
        let begin = rest.iter().position(|b| !b" \t,(".contains(b))?;
        let end = rest[begin..].iter().position(|b| !in_name(b)).map_or(rest.len(), |n| begin + n);
        let name = &rest[begin..end];
        rest = &rest[end..];
        (!name.is_empty()).then_some(name)
    };
    let verb = name()?;
    let is_move = verb.get(..4).is_some_and(|begin| begin.eq_ignore_ascii_case(b"move"));
    if !is_move && things.named.is_none() {
        return None;
    }
    let found = [name()?, name()?, name()?].map(|name| things.find(name));
    let closed = rest.iter().find(|b| !b" \t".contains(b)) == Some(&b')');
    let known = found.iter().flatten().count();
    if known < if is_move && bracketed && closed { 2 } else { 3 } {
        return None;
    }
    cursor.at += length - rest.len();
    cursor.eat(Token::Close);
    let [disc, from, to] = found.map(|thing| thing.unwrap_or(0));
    Some(Written::new(Syntax::Action, Some(disc), Place::Thing(from), Place::Thing(to)))
}
