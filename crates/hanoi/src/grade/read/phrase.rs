//! The ways to write one move in words or with an arrow.
//!
//! Each function tries one family of spellings at a cursor, and on success leaves the cursor after
//! it. None looks more than a few tokens ahead, which keeps reading linear.

use super::lexer::{Cursor, Token, Word};
use crate::grade::written::{Place, Syntax, Written};

pub(super) fn place(token: Token) -> Option<Place> {
    match token {
        Token::Number(number) => Some(Place::Number(number)),
        Token::Letter(letter) => Some(Place::Letter(letter)),
        _ => None,
    }
}

pub(super) fn number(token: Token) -> Option<u32> {
    if let Token::Number(number) = token { Some(number as u32) } else { None }
}

pub(super) fn is_separator(token: Token) -> bool {
    matches!(token, Token::Separator(_))
}

/// Whether nothing more of a phrase can follow this token.
pub(super) fn ends_phrase(token: Token) -> bool {
    use Token::*;
    matches!(token, Newline | End | Close | Hash | Comment | Fence | AnswerEnds | Ellipsis)
}

/// `C`, `Peg 3`, `the right rod`, `source (A)`, `peg B (spare)`.
pub(super) fn peg(cursor: &mut Cursor<'_>) -> Option<Place> {
    if cursor.eat(Token::Word(Word::Filler)) {
        cursor.eat_word(&["empty"]);
    }
    let nouns = (0..2).take_while(|_| cursor.eat(Token::Word(Word::Peg))).count();
    let bracketed = nouns > 0 && cursor.eat(Token::Open(b'('));
    if nouns > 0 {
        cursor.eat_if(|token| matches!(token, Token::Hash | Token::Colon));
    }
    let place = match cursor.next() {
        Token::Word(Word::Side(side)) => {
            cursor.eat(Token::Word(Word::Peg));
            Place::Side(side)
        }
        Token::Dash if cursor.rest().first().is_some_and(u8::is_ascii_digit) && nouns > 0 => {
            Place::Number(-(cursor.take(number)? as i32))
        }
        token => place(token)?,
    };
    let mut ahead = *cursor;
    let role = [Token::Open(b'('), Token::Word(Word::Peg), Token::Close];
    if role[if bracketed { 2 } else { 0 }..].iter().all(|&token| ahead.eat(token)) {
        *cursor = ahead;
    }
    Some(place)
}

/// The disc that the last token names by its size, if that leaves no doubt.
pub(super) fn disc_by_size(cursor: &Cursor<'_>, discs: u32) -> Option<u32> {
    let is = |always: &[&str], among_three: &[&str], among_two: &[&str]| {
        cursor.spells(always)
            || discs <= 3 && cursor.spells(among_three)
            || discs == 2 && cursor.spells(among_two)
    };
    if is(&["smallest", "最小", "最小的"], &["small", "小"], &["smaller"]) {
        Some(1)
    } else if is(
        &["largest", "biggest", "最大", "最大的"],
        &["large", "big", "大"],
        &["larger", "bigger"],
    ) {
        Some(discs)
    } else {
        (cursor.spells(&["medium"]) && discs == 3).then_some(2)
    }
}

/// Passes over `(the largest)` or `, the red one,`.
fn skip_aside(cursor: &mut Cursor<'_>) {
    let mut ahead = *cursor;
    let end = match ahead.next() {
        Token::Open(b'(') => Token::Close,
        comma @ Token::Separator(b',') => comma,
        _ => return,
    };
    let describes = |token| matches!(token, Token::Word(Word::Filler | Word::Other | Word::Disc));
    if (0..5).take_while(|_| ahead.eat_if(describes)).count() > 0 && ahead.eat(end) {
        *cursor = ahead;
    }
}

/// `(disk 2)`, `(largest)` or `| disc 2 |` after the pegs of a move.
pub(super) fn disc_after(mut cursor: Cursor<'_>, discs: u32) -> Option<(u32, Cursor<'_>)> {
    match cursor.next() {
        Token::Open(_) | Token::Separator(b',' | b'|') | Token::Dash | Token::Colon => {}
        Token::Word(Word::Other) if cursor.spells(&["with"]) => {}
        Token::Word(Word::Disc) => cursor.at = cursor.began,
        _ => return None,
    }
    cursor.eat(Token::Word(Word::Move));
    let disc = if cursor.eat(Token::Word(Word::Disc)) {
        cursor.eat(Token::Hash);
        cursor.take(number)?
    } else {
        cursor.eat_word(&["the"]);
        cursor.next();
        let disc = disc_by_size(&cursor, discs)?;
        cursor.eat(Token::Word(Word::Disc));
        disc
    };
    let mut ahead = cursor;
    let ends = match ahead.next() {
        Token::Close => return Some((disc, ahead)),
        Token::Stop | Token::Separator(b'|') => ends_phrase(ahead.peek()),
        token => ends_phrase(token),
    };
    ends.then_some((disc, cursor))
}

/// `Move disk 1 from Peg 1 to Peg 3`, `ring 2: a -> b`, `disc 3 to C`, `move A C`, `1 → 3`.
///
/// In prose, `from 1 to 3` is rarely a move, so there it takes a verb, a disc or an arrow.
pub(super) fn sentence(cursor: &mut Cursor<'_>, in_prose: bool, discs: u32) -> Option<Written> {
    let word = |word| Token::Word(word);
    let verb = cursor.eat(word(Word::Move));
    let (mut disc, mut noun) = (None, false);
    let (mut sized, mut is_relative, mut goes) = (None, false, false);
    if verb {
        for _ in 0..3 {
            if !cursor.eat(word(Word::Filler)) {
                break;
            }
            // "The next largest" is some other disc.
            is_relative |= cursor.spells(&["next"]);
            sized = sized.or(disc_by_size(cursor, discs).filter(|_| !is_relative));
        }
        let mut ahead = *cursor;
        match (ahead.next(), ahead.peek()) {
            (Token::Letter(0) | Token::Number(1), Token::Word(Word::Disc)) => *cursor = ahead,
            (Token::Number(n), Token::Word(Word::From)) => {
                (*cursor, disc) = (ahead, Some(n as u32))
            }
            _ => {}
        }
    }
    let mut ahead = *cursor;
    let first = ahead.next();
    if let Some(named) = number(first).filter(|_| ahead.eat(word(Word::NumberedDisc))) {
        (*cursor, disc, noun) = (ahead, Some(named), true);
        cursor.eat(Token::Colon);
    } else if first == word(Word::Disc) {
        (*cursor, noun) = (ahead, true);
        cursor.eat_if(|t| {
            matches!(t, Token::Hash | Token::Colon | Token::Open(_)) || t == word(Word::Filler)
        });
        disc = cursor.take(number);
        cursor.eat(Token::Close);
        if !matches!(cursor.peek(), Token::Word(Word::From | Word::To)) {
            skip_aside(cursor);
            cursor.eat_if(|t| {
                matches!(t, Token::Colon | Token::Dash | Token::Open(_)) || is_separator(t)
            });
            goes = cursor.eat_word(&["goes"]);
            cursor.eat_if(|t| matches!(t, Token::Word(Word::Move | Word::List | Word::Filler)));
        }
    }
    // "Disk 3 goes to C only once" describes the list.
    let describes = |cursor: &Cursor<'_>| goes && cursor.peek() == word(Word::Other);
    let toward = |cursor: &mut Cursor<'_>| {
        let link =
            cursor.take(|t| matches!(t, Token::Arrow | Token::Word(Word::To)).then_some(t))?;
        cursor.eat(Token::Colon);
        Some(link)
    };
    if (disc.is_some() || noun) && toward(cursor).is_some() {
        let to = peg(cursor)?;
        let from = if cursor.eat(word(Word::From)) {
            peg(cursor)?
        } else {
            disc.map(|_| Place::Unstated)?
        };
        return (!describes(cursor)).then(|| Written::new(Syntax::Sentence, disc, from, to));
    }
    let has_from = cursor.eat(word(Word::From))
        || verb
            && noun
            && (cursor.eat_word(&["off", "on"]) || disc.is_none() && cursor.eat_word(&["of"]));
    if has_from {
        cursor.eat(Token::Colon);
    } else if noun && disc.is_none() {
        return None;
    }
    let from = peg(cursor)?;
    cursor.eat_if(|t| is_separator(t) || t == word(Word::Filler));
    let link = toward(cursor)
        .or_else(|| (!is_minus(cursor.rest()) && cursor.eat(Token::Dash)).then_some(Token::Dash))
        .or_else(|| (has_from && puts_it_down(cursor)).then_some(word(Word::To)));
    let mut to = peg(cursor)?;
    // `A->1->B` has its disc in the middle.
    if let (None, Place::Letter(_), Some(Token::Arrow), Place::Number(middle)) =
        (disc, from, link, to)
        && cursor.eat(Token::Arrow)
    {
        (disc, to) = (Some(middle as u32), peg(cursor)?);
    }
    let (explicit, after) = (verb || noun, cursor.peek());
    let fits = match link {
        _ if describes(cursor) => false,
        Some(Token::Arrow) if in_prose => true,
        _ if in_prose && !explicit => false,
        Some(Token::Dash) => disc.is_some() || ends_phrase(after) || is_separator(after),
        Some(_) => explicit || has_from || after != word(Word::Other),
        None => explicit && (disc.is_some() || ends_phrase(after)),
    };
    let syntax = if explicit || has_from { Syntax::Sentence } else { Syntax::Arrow };
    fits.then(|| match (disc.or(sized), from, to) {
        (None, Place::Number(disc), Place::Letter(_)) => {
            Written::new(Syntax::Sentence, Some(disc as u32), Place::Unstated, to)
        }
        (disc, ..) => Written::new(syntax, disc, from, to),
    })
}

/// Whether the dash that comes next is a number's sign, as in `1 -2`.
fn is_minus(text: &[u8]) -> bool {
    matches!(text, [b' ', b'-', b'0'..=b'9', ..])
}

/// `and place it on`.
fn puts_it_down(cursor: &mut Cursor<'_>) -> bool {
    let mut ahead = *cursor;
    ahead.eat(Token::Word(Word::Filler));
    let fits = ahead.eat(Token::Word(Word::Move))
        && ahead.eat_word(&["it"])
        && ahead.eat_word(&["on", "onto", "to"]);
    if fits {
        *cursor = ahead;
    }
    fits
}
