//! The ways to write a move as data: in brackets, as a JSON object, or as bare pegs.
//!
//! Like those of [`super::phrase`], each function leaves the cursor after what it has read.

use super::lexer::{Cursor, Token, Word};
use super::phrase::{is_separator, number, peg, place, sentence};
use crate::grade::written::{Place, Syntax, Written};

/// After an opening bracket: `1, 0, 2]` or `A C]`.
pub(super) fn group(cursor: &mut Cursor<'_>) -> Option<Written> {
    let mut items = [Place::Unstated; 3];
    let mut count = 0;
    loop {
        let mut token = cursor.next_in_brackets();
        if count > 0 && is_separator(token) {
            token = cursor.next_in_brackets();
        }
        let item = match token {
            Token::Close => break,
            Token::Dash if cursor.rest().first().is_some_and(u8::is_ascii_digit) => {
                Place::Number(-(cursor.take(number)? as i32))
            }
            token => place(token)?,
        };
        *items.get_mut(count)? = item;
        count += 1;
    }
    match items[..count] {
        [Place::Number(disc), from, to] => {
            Some(Written::new(Syntax::Triple, Some(disc.max(0) as u32), from, to))
        }
        [from, to] if from.is_number() == to.is_number() => {
            Some(Written::new(Syntax::Pair, None, from, to))
        }
        _ => None,
    }
}

/// After a brace: `"disc":1,"from":"A","to":"C"}`, in any order and among other keys. A
/// `move` such as `"A->C"` may stand for the pegs.
pub(super) fn object(cursor: &mut Cursor<'_>, discs: u32) -> Option<Written> {
    let (mut disc, mut from, mut to, mut told) = (None, None, None, None::<Written>);
    let (mut key, mut is_garbled) = (&b""[..], false);
    for _ in 0..64 {
        match cursor.next_in_brackets() {
            Token::Close if is_garbled => {
                return from.or(to).map(|_| Written::without_pegs(Syntax::Garbled));
            }
            Token::Close if to.is_none() => {
                let (disc, told) = disc.zip(told)?;
                return Some(match told.disc.is_none_or(|again| again == disc) {
                    true => Written::new(Syntax::Object, Some(disc), told.from, told.to),
                    false => Written::without_pegs(Syntax::Garbled),
                });
            }
            Token::Close => {
                let from = from.or(disc.map(|_| Place::Unstated))?;
                return Some(Written::new(Syntax::Object, disc, from, to?));
            }
            Token::Open(_) | Token::End => return None,
            Token::Separator(_) => key = b"",
            Token::Colon => {
                let is = |names: &[&str]| {
                    let begins = |name: &&str| {
                        key.get(..name.len()).map(|k| k.eq_ignore_ascii_case(name.as_bytes()))
                    };
                    names.iter().any(|name| begins(name) == Some(true))
                };
                let mut ahead = *cursor;
                let is_read = if is(&["disc", "disk", "ring"]) {
                    disc = ahead.take(number);
                    disc.is_some()
                } else if is(&["from", "source", "src"]) {
                    from = peg(&mut ahead);
                    from.is_some()
                } else if is(&["to", "target", "dest", "dst"]) && !is(&["total"]) {
                    to = peg(&mut ahead);
                    to.is_some()
                } else {
                    if is(&["move", "action"]) {
                        told = quoted(ahead.rest())
                            .and_then(|text| sentence(&mut Cursor::new(text), false, discs))
                            .or(told);
                    }
                    true
                };
                if is_read { *cursor = ahead } else { is_garbled = true }
            }
            _ if key.is_empty() => key = cursor.lexeme(),
            _ => {}
        }
    }
    None
}

/// The string that `text` begins with.
fn quoted(text: &[u8]) -> Option<&[u8]> {
    let (quote @ (b'"' | b'\''), rest) = text.trim_ascii_start().split_first()? else {
        return None;
    };
    Some(&rest[..rest.iter().take(200).position(|byte| byte == quote)?])
}

/// Pegs with no word or bracket: `1 3`, `a,c`, `2 A B`, `| 4 | 3 | A | C |`.
///
/// `next_number` is what the line would be numbered, and `in_pairs` says that its earlier moves were
/// pairs.
pub(super) fn bare(cursor: &mut Cursor<'_>, next_number: i32, in_pairs: bool) -> Option<Written> {
    let mut ahead = *cursor;
    let mut items = [(place(ahead.next())?, ahead); 5];
    let separator = Some(ahead.peek()).filter(|&token| is_separator(token));
    let mut count = 1;
    while count < if in_pairs { 2 } else { 5 } && separator.is_none_or(|mark| ahead.eat(mark)) {
        if separator.is_some() {
            ahead.eat(Token::Word(Word::Peg));
        }
        let Some(item) = ahead.take(place) else { break };
        items[count] = (item, ahead);
        count += 1;
    }
    use Place::{Letter, Number};
    let (taken, disc) = match items.map(|item| item.0)[..count] {
        [Number(_), Number(disc), Letter(_), Letter(_), ..] => (4, Some(disc)),
        [Number(first), Number(disc), _, _]
            if first == next_number || first == 1 || separator.is_some() =>
        {
            (4, Some(disc))
        }
        [Number(disc), Letter(_), Letter(_), ..] | [Number(disc), Number(_), Number(_)] => {
            (3, Some(disc))
        }
        [from, to] | [from, to, _, _, ..] if from.is_number() == to.is_number() => (2, None),
        _ => return None,
    };
    let ((from, _), (to, mut after)) = (items[taken - 2], items[taken - 1]);
    *cursor = after;
    let fits = match after.next() {
        Token::Separator(b',') => !matches!(after.next(), Token::Word(_)),
        Token::Word(_) | Token::Colon | Token::Arrow | Token::Symbol => false,
        _ => true,
    };
    let syntax = if disc.is_some() { Syntax::Row } else { Syntax::Bare };
    fits.then(|| Written::new(syntax, disc.map(|disc| disc as u32), from, to))
}

/// `[3, 2], [], [1]`, with a list for each peg, and the outer closing bracket if `is_nested`.
pub(super) fn stacks(
    cursor: &mut Cursor<'_>,
    pegs: usize,
    is_nested: bool,
) -> Option<Vec<Vec<u32>>> {
    let (mut stacks, mut open) = (Vec::new(), None::<Vec<u32>>);
    while stacks.len() < pegs {
        match (cursor.next_in_brackets(), &mut open) {
            (Token::Open(_), None) => open = Some(Vec::new()),
            (Token::Number(disc @ 1..), Some(stack)) => stack.push(disc as u32),
            (Token::Close, Some(_)) => stacks.extend(open.take()),
            (Token::Separator(_), _) => {}
            _ => return None,
        }
    }
    (!is_nested || cursor.next_in_brackets() == Token::Close).then_some(stacks)
}

/// The two spellings that long lists come in, `1 3` and reasoning-gym's, each as a whole line.
///
/// It gives the parts of the move, for the caller to put together once: to copy a [`Written`] that
/// has just been filled in stalls the processor, which triples the time of the scan.
#[inline]
pub(super) fn whole_line(text: &[u8]) -> Option<(Syntax, Option<u32>, [Place; 2], usize)> {
    let peg = |digit: u8| Place::Number((digit - b'0').into());
    let (syntax, disc, pegs, rest) = match text {
        [from @ b'0'..=b'9', b' ', to @ b'0'..=b'9', rest @ ..] => {
            (Syntax::Bare, None, [peg(*from), peg(*to)], rest)
        }
        _ => {
            let (disc, rest) = match text.strip_prefix(b"Move disk ")? {
                [tens @ b'0'..=b'9', units @ b'0'..=b'9', rest @ ..] => {
                    ((tens - b'0') * 10 + (units - b'0'), rest)
                }
                [units @ b'0'..=b'9', rest @ ..] => (units - b'0', rest),
                _ => return None,
            };
            let [from @ b'0'..=b'9', rest @ ..] = rest.strip_prefix(b" from Peg ")? else {
                return None;
            };
            let [to @ b'0'..=b'9', rest @ ..] = rest.strip_prefix(b" to Peg ")? else {
                return None;
            };
            (Syntax::Sentence, Some(disc.into()), [peg(*from), peg(*to)], rest)
        }
    };
    match rest {
        [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..] | rest @ [] => {
            Some((syntax, disc, pegs, text.len() - rest.len()))
        }
        _ => None,
    }
}
