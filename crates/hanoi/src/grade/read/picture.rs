//! Pictures of the pegs that are drawn with arrows: `A -> 3 2`, `B ->`, `C -> 1`.
//!
//! Each line on its own could pass for a move, so a picture is known as a whole: its pegs come in
//! order, and each is followed by nothing but discs.

use super::lexer::{Cursor, Token, Word};
use super::phrase;
use crate::grade::written::Place;

/// The pictures of one answer.
pub(super) struct Pictures {
    pegs: usize,
    discs: usize,
    /// There was one that could be nothing else.
    any: bool,
    /// How often the lines ahead were looked at.
    pub looks: u64,
}

/// What a picture shows on one peg.
struct Stack {
    discs: usize,
    /// No move is written like it.
    is_plain: bool,
}

impl Pictures {
    pub fn new(pegs: usize, discs: usize) -> Self {
        Self { pegs, discs, any: false, looks: 0 }
    }

    /// The end of the picture that begins at the cursor, if one does. `last_peg` is where the last
    /// move went: among moves between letters, even `A -> 3` alone is a picture.
    pub fn end<'t>(
        &mut self,
        mut cursor: Cursor<'t>,
        last_peg: Option<Place>,
    ) -> Option<Cursor<'t>> {
        let first = heading(&mut cursor)?;
        let in_letters = match first {
            Place::Letter(_) => true,
            Place::Number(0 | 1) => false,
            _ => return None,
        };
        let Stack { mut discs, mut is_plain } = self.stack(&mut cursor)?;
        self.looks += 1;
        let (mut last, mut shown) = (first, 1);
        while shown < self.pegs {
            let mut ahead = cursor;
            let mut next = ahead;
            while matches!(next.next_in_brackets(), Token::Separator(_) | Token::Dash | Token::Stop)
            {
                ahead = next;
            }
            (ahead.at, ahead.newlines) = (next.began, next.newlines);
            let follows = |peg: &Place| match (last, *peg) {
                (Place::Letter(last), Place::Letter(peg)) => last < peg,
                (Place::Number(last), Place::Number(peg)) => last + 1 == peg,
                _ => false,
            };
            let Some(peg) = heading(&mut ahead).filter(follows) else { break };
            let Some(stack) = self.stack(&mut ahead) else { break };
            (cursor, last, shown) = (ahead, peg, shown + 1);
            (discs, is_plain) = (discs + stack.discs, is_plain || stack.is_plain);
        }
        // Where pegs are numbered as discs are, only a whole position is beyond doubt.
        let is_picture = match in_letters {
            true => {
                discs > 1 || discs == 1 && (shown > 1 || matches!(last_peg, Some(Place::Letter(_))))
            }
            false => (shown, discs) == (self.pegs, self.discs) && (is_plain || self.any),
        };
        self.any |= is_picture && !in_letters;
        is_picture.then_some(cursor)
    }

    /// `3 2`, `[3, 2]`, `empty` or nothing, up to the end of the line or the next peg.
    fn stack(&self, cursor: &mut Cursor<'_>) -> Option<Stack> {
        let bracketed = cursor.eat_if(|token| matches!(token, Token::Open(_)));
        let mut discs = 0;
        while discs <= self.discs {
            let mut ahead = *cursor;
            ahead.eat_if(|token| discs > 0 && token == Token::Separator(b','));
            if ahead.take(phrase::number).is_none() || ahead.peek() == Token::Arrow {
                break;
            }
            (*cursor, discs) = (ahead, discs + 1);
        }
        if discs == 0 && !cursor.eat_word(&["empty", "none"]) {
            cursor.eat(Token::Dash);
        }
        let is_closed = !bracketed || cursor.eat(Token::Close);
        let mut ahead = *cursor;
        ahead.eat(Token::Stop);
        let ends = phrase::ends_phrase(ahead.peek())
            || matches!(cursor.peek(), Token::Separator(_))
            || heading(&mut { *cursor }).is_some();
        (is_closed && ends).then_some(Stack { discs, is_plain: bracketed || discs != 1 })
    }
}

/// `A ->` or `Peg 1 ->`.
fn heading(cursor: &mut Cursor<'_>) -> Option<Place> {
    let mut token = cursor.next();
    if token == Token::Word(Word::Peg) {
        token = cursor.next();
    }
    phrase::place(token).filter(|_| cursor.eat(Token::Arrow))
}
