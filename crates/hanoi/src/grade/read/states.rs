//! Turns a list of positions into the moves between them.

use super::lexer::{Cursor, Token};
use super::phrase::ends_phrase;
use crate::grade::written::{Gap, Place, Syntax, Written};
use crate::notation::Stacks;
use crate::{Peg, Position};

pub(super) struct States<'a> {
    start: &'a Position,
    /// The pegs of the last position, smallest disc first; empty before the first.
    last: Vec<Peg>,
    next: Vec<Peg>,
    /// The format was named, so even a word of one or two letters is a position.
    demanded: bool,
    any_move: bool,
    /// The positions that were read.
    pub seen: u64,
}

impl<'a> States<'a> {
    pub fn new(start: &'a Position, demanded: bool) -> Self {
        Self { start, last: Vec::new(), next: Vec::new(), demanded, any_move: false, seen: 0 }
    }

    /// If the token just read is a position, or a move such as `AC`: the move that it makes, if any.
    ///
    /// With 2 discs the two look alike. A list of positions begins with the start, and the start
    /// read as a move would put disc 2 on disc 1, so the first word settles it.
    pub fn after_word(&mut self, cursor: Cursor<'_>, gap: Gap) -> Option<Option<Written>> {
        let (word, discs) = (cursor.lexeme(), self.start.discs());
        let is_pair = word.len() == 2 && word[0].is_ascii_alphabetic() && !cursor.long_names;
        if word.len() != discs && !is_pair || !self.stands_alone(cursor) {
            return None;
        }
        let first = match word[0] {
            b'0'..=b'9' if self.start.pegs() > 9 => return None,
            b'0'..=b'9' => b'1',
            _ => b'A',
        };
        self.next.clear();
        self.next.extend(word.iter().rev().map(|b| b.to_ascii_uppercase().wrapping_sub(first)));
        let strays = self.next.iter().filter(|&&peg| usize::from(peg) >= self.start.pegs()).count();
        let under_way = self.demanded || !self.last.is_empty();
        if word.len() == discs && (under_way || discs > 2 || self.next == self.start.places()) {
            // In a list that is under way, one stray capital is a wrong peg and not a word of prose.
            let allowed = usize::from(under_way && !word.iter().any(u8::is_ascii_lowercase));
            return (strays <= allowed).then(|| self.advance(gap));
        }
        let peg = |i: usize| Place::Letter(self.next[i].into());
        (is_pair && strays == 0).then(|| Some(Written::new(Syntax::Bare, None, peg(1), peg(0))))
    }

    fn stands_alone(&self, mut cursor: Cursor<'_>) -> bool {
        let word = cursor.lexeme();
        let mut token = cursor.next();
        if matches!(token, Token::Separator(_) | Token::Arrow | Token::Stop) {
            let is_numbering = token == Token::Stop && word[0].is_ascii_digit();
            token = if is_numbering { return false } else { cursor.next() };
        }
        // "12)" and "112) 1 3" number a line.
        let goes_on = || {
            !matches!(cursor.peek(), Token::Separator(_) | Token::Arrow | Token::Stop)
                && !ends_phrase(cursor.peek())
        };
        let is_numbering =
            token == Token::Close && word[0].is_ascii_digit() && (word.len() <= 2 || goes_on());
        ends_phrase(token) && !is_numbering
            || word.len() > 1
                && cursor.lexeme().len() == word.len()
                && cursor.lexeme()[0].is_ascii_digit() == word[0].is_ascii_digit()
    }

    /// If these lists show a position and are not moves: that position, unless it is impossible.
    pub fn in_stacks(&self, lists: Vec<Vec<u32>>) -> Option<Option<Position>> {
        let is_no_list_of_moves = lists.iter().any(|list| list.len() < 2);
        let position = Stacks::new(lists).and_then(|stacks| stacks.position(self.start.pegs()));
        let position = position.ok().filter(|position| position.discs() == self.start.discs());
        (is_no_list_of_moves || position.is_some()).then_some(position)
    }

    /// The move to a position that was written as stacks, if it makes one.
    pub fn after_stacks(&mut self, position: &Position, gap: Gap) -> Option<Written> {
        self.next.clear();
        self.next.extend(position.places());
        // Replies often quote the start and the goal this way, which makes no list.
        let changed = self.next.iter().zip(self.start.places()).filter(|(a, b)| a != b).count();
        (self.any_move || changed < 2).then(|| self.advance(gap))?
    }

    /// Whether this word in capitals is the last position.
    pub fn is_at(&self, word: &[u8]) -> bool {
        let pegs = word.iter().rev().map(|letter| letter.wrapping_sub(b'A'));
        let is_whole = self.last.iter().all(|&peg| usize::from(peg) < self.start.pegs());
        self.start.pegs() <= 26 && is_whole && pegs.eq(self.last.iter().copied())
    }

    /// The disc and pegs of the move between two lines that differ in just one peg's letter. The line
    /// `before` must begin with the [last position](Self::is_at).
    #[inline]
    pub fn after_line(&mut self, before: &[u8], line: &[u8]) -> Option<(u32, [Place; 2])> {
        // The smallest discs come last, and move most.
        let at = before.iter().zip(line).rposition(|(old, new)| old != new)?;
        let (disc, to) = (self.last.len().checked_sub(at + 1)?, line[at].wrapping_sub(b'A'));
        (usize::from(to) < self.start.pegs() && before[..at] == line[..at]).then_some(())?;
        let from = std::mem::replace(&mut self.last[disc], to);
        Some((disc as u32 + 1, [from, to].map(|peg| Place::Letter(peg.into()))))
    }

    fn advance(&mut self, gap: Gap) -> Option<Written> {
        self.seen += 1;
        if self.last.is_empty() || gap >= Gap::Prose && self.next == self.start.places() {
            self.last = self.start.places().to_vec();
        }
        std::mem::swap(&mut self.last, &mut self.next);
        let mut changes = (1..).zip(self.next.iter().zip(&self.last)).filter(|(_, (a, b))| a != b);
        let (disc, (&from, &to)) = changes.next()?;
        self.any_move = true;
        Some(match changes.next() {
            None => Written::new(
                Syntax::State,
                Some(disc),
                Place::Letter(from.into()),
                Place::Letter(to.into()),
            ),
            Some(_) => Written::without_pegs(Syntax::State),
        })
    }
}
