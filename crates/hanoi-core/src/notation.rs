//! Positions as people and other programs write them.
//!
//! Words and stacks are told apart by their look. A tuple of pegs is largest disc first in Sage and
//! smallest first in gym-hanoi, so it is read only when its [`Notation`] is named.

use crate::{Error, MAX_PEGS, Peg, Position, Result, check_pegs};
use std::fmt;
use std::str::FromStr;

/// How a position is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Notation {
    /// A word (`ABB`, `abb`, `122`) or stacks (`[[3],[2,1],[]]`).
    #[default]
    Standard,
    /// Sage's tuple: largest disc first, pegs from 0.
    Sage,
    /// gym-hanoi's tuple: smallest disc first, pegs from 0.
    Gym,
}

impl FromStr for Notation {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name.to_ascii_lowercase().as_str() {
            "standard" | "word" | "stacks" => Ok(Self::Standard),
            "sage" => Ok(Self::Sage),
            "gym" | "gym-hanoi" => Ok(Self::Gym),
            _ => Err(Error::Input(format!(
                "there is no notation {name:?}; the choices are standard, sage and gym-hanoi"
            ))),
        }
    }
}

/// The discs on each peg, bottom first, as they were written: each disc once, in any order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stacks {
    stacks: Vec<Vec<u32>>,
    /// Stacks list their empty pegs, so they state the number of pegs; words only hint at it.
    lists_all_pegs: bool,
}

impl Stacks {
    /// Checks that the lists hold each of the discs 1 to n once.
    pub fn new(stacks: Vec<Vec<u32>>) -> Result<Self> {
        check_pegs(stacks.len())?;
        let discs = stacks.iter().map(Vec::len).sum::<usize>();
        let mut list_of = vec![0; discs + 1];
        for (list, stack) in (1..).zip(&stacks) {
            for &disc in stack {
                match list_of.get_mut(disc as usize) {
                    _ if disc == 0 => {
                        return bad(format!("list {list} has a disc 0; the smallest disc is 1"));
                    }
                    Some(seen @ 0) => *seen = list,
                    Some(seen) => {
                        return bad(format!(
                            "disc {disc} is in list {seen} and again in list {list}"
                        ));
                    }
                    None => {}
                }
            }
        }
        if let Some(missing) = (1..=discs).find(|&disc| list_of[disc] == 0) {
            let largest = stacks.iter().flatten().max().unwrap_or(&0);
            return bad(format!("disc {missing} is missing, though there is a disc {largest}"));
        }
        Ok(Self { stacks, lists_all_pegs: true })
    }

    /// Reads a position without yet asking that its stacks be in order.
    pub fn parse(text: &str, notation: Notation) -> Result<Self> {
        let text = text.trim();
        let inner = unwrapped(text).map(str::trim_start);
        if inner.is_some_and(|inner| inner.starts_with(['[', '('])) {
            return Self::new(lists(inner.unwrap_or_default())?);
        }
        let largest_first = match notation {
            Notation::Standard if inner.is_some() || text.contains(',') => {
                return Err(flat_list(text));
            }
            Notation::Standard => word(text)?,
            Notation::Sage | Notation::Gym if inner.is_none() && text.parse::<u64>().is_ok() => {
                return bad(format!(
                    "{text} is not a tuple such as (0,1,1); a Sage vertex number needs --pegs and --discs"
                ));
            }
            Notation::Sage => tuple(inner.unwrap_or(text))?,
            Notation::Gym => tuple(inner.unwrap_or(text))?.into_iter().rev().collect(),
        };
        let pegs = largest_first.iter().max().map_or(0, |&peg| usize::from(peg) + 1).max(3);
        let position = Position::new(pegs, largest_first.into_iter().rev().collect())?;
        Ok(Self { stacks: position.stacks(), lists_all_pegs: false })
    }

    /// The number of pegs that the writing shows, and at least 3.
    pub fn pegs_shown(&self) -> usize {
        self.stacks.len()
    }

    /// The discs on each peg, bottom first.
    pub fn lists(&self) -> &[Vec<u32>] {
        &self.stacks
    }

    /// The position on `pegs` pegs with every disc on its peg, whatever the order within a stack.
    pub fn sorted(&self, pegs: usize) -> Result<Position> {
        if self.lists_all_pegs && pegs != self.stacks.len() {
            let listed = self.stacks.len();
            return bad(format!("the stacks list {listed} pegs, but the puzzle has {pegs}"));
        }
        let mut places = vec![0; self.stacks.iter().map(Vec::len).sum()];
        for (peg, stack) in self.stacks.iter().enumerate() {
            stack.iter().for_each(|&disc| places[disc as usize - 1] = peg as Peg);
        }
        Position::new(pegs, places)
    }

    /// The position on `pegs` pegs, refusing a larger disc on a smaller one.
    pub fn position(&self, pegs: usize) -> Result<Position> {
        for (list, stack) in (1..).zip(&self.stacks) {
            if let Some(&[beneath, disc]) = stack.windows(2).find(|pair| pair[0] < pair[1]) {
                return bad(format!(
                    "in list {list}, disc {disc} lies on the smaller disc {beneath}; write each \
                     peg bottom first (a start that really is scrambled needs --irregular)"
                ));
            }
        }
        self.sorted(pegs)
    }
}

impl fmt::Display for Stacks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&crate::position::stacks_text(&self.stacks))
    }
}

/// Reads a position. Without `pegs` it has as many as it shows, and at least 3.
pub fn position(text: &str, notation: Notation, pegs: Option<usize>) -> Result<Position> {
    let stacks = Stacks::parse(text, notation)?;
    stacks.position(pegs.unwrap_or(stacks.pegs_shown()))
}

/// The position that Sage gives this vertex number.
pub fn vertex(number: u64, pegs: usize, discs: usize) -> Result<Position> {
    let position = Position::from_index(pegs, discs, number)?;
    if position.index() != Some(number) {
        return bad(format!("the graph of {pegs} pegs and {discs} discs has no vertex {number}"));
    }
    Ok(position)
}

/// Reads a start and a goal, which is the tower on the last peg if not given.
///
/// Without `pegs` there are as many as the two show between them.
pub fn pair(
    from: &str,
    to: Option<&str>,
    notation: Notation,
    pegs: Option<usize>,
) -> Result<(Position, Position)> {
    let (start, goal) = scrambled_pair(from, to, notation, pegs)?;
    Ok((start.position(goal.pegs()).map_err(within("the start"))?, goal))
}

/// Like [`pair`], but the start may have larger discs on smaller ones.
pub fn scrambled_pair(
    from: &str,
    to: Option<&str>,
    notation: Notation,
    pegs: Option<usize>,
) -> Result<(Stacks, Position)> {
    let start = Stacks::parse(from, notation).map_err(within("the start"))?;
    let goal = to.map(|to| Stacks::parse(to, notation)).transpose().map_err(within("the goal"))?;
    let pegs = pegs.unwrap_or(start.pegs_shown().max(goal.as_ref().map_or(0, Stacks::pegs_shown)));
    check_pegs(pegs)?;
    let sorted = start.sorted(pegs).map_err(within("the start"))?;
    let goal = match goal {
        Some(goal) => goal.position(pegs).map_err(within("the goal"))?,
        None => Position::tower(pegs, sorted.discs(), (pegs - 1) as Peg)?,
    };
    sorted.check_same_puzzle(&goal)?;
    Ok((start, goal))
}

impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        position(text, Notation::Standard, None)
    }
}

fn bad<T>(cause: String) -> Result<T> {
    Err(Error::Input(cause))
}

fn within(place: &'static str) -> impl Fn(Error) -> Error {
    move |error| match error {
        Error::Input(cause) => Error::Input(format!("{place}: {cause}")),
        other => other,
    }
}

fn unwrapped(text: &str) -> Option<&str> {
    let between = |open, close| text.strip_prefix(open)?.strip_suffix(close);
    between('[', ']').or_else(|| between('(', ')'))
}

fn flat_list(text: &str) -> Error {
    Error::Input(if text.matches(['[', '(']).count() > 1 {
        "the brackets do not match; stacks look like [[3],[2,1],[]]".into()
    } else {
        "a list of pegs can be read in two ways; choose --notation sage (largest disc first) or \
         --notation gym-hanoi (smallest disc first), or write a word such as ABB"
            .into()
    })
}

fn word(text: &str) -> Result<Vec<Peg>> {
    let in_digits = text.starts_with(|first: char| first.is_ascii_digit());
    let peg = |(place, symbol): (usize, char)| match symbol {
        '1'..='9' if in_digits => Ok(symbol as Peg - b'1'),
        'A'..='Z' | 'a'..='z' if !in_digits => Ok(symbol.to_ascii_uppercase() as Peg - b'A'),
        '0' => bad(format!("character {place} is 0, but the pegs of a word count from 1 or A")),
        '[' | '(' => bad(format!("the bracket at character {place} is not closed at the end")),
        _ => bad(format!(
            "character {place} is {symbol:?}; a word is all letters (ABB) or all digits (122)"
        )),
    };
    (1..).zip(text.chars()).map(peg).collect()
}

fn numbers(text: &str) -> Result<Vec<u32>> {
    let items = text.split(|symbol: char| symbol == ',' || symbol.is_whitespace());
    let number = |(place, item): (usize, &str)| {
        item.parse().or_else(|_| bad(format!("item {place}, {item:.20?}, is not a whole number")))
    };
    (1..).zip(items.filter(|item| !item.is_empty())).map(number).collect()
}

fn tuple(text: &str) -> Result<Vec<Peg>> {
    let peg = |(place, peg): (usize, u32)| match peg as usize {
        0..MAX_PEGS => Ok(peg as Peg),
        _ => bad(format!("item {place} is peg {peg}, past the limit of {MAX_PEGS} pegs")),
    };
    (1..).zip(numbers(text)?).map(peg).collect()
}

fn lists(text: &str) -> Result<Vec<Vec<u32>>> {
    let pieces = text.split_inclusive([']', ')']);
    let pieces = pieces.map(|piece| piece.trim_start().trim_start_matches(',').trim());
    let list = |(place, piece): (usize, &str)| {
        let inner =
            unwrapped(piece).ok_or_else(|| Error::Input("its brackets do not match".into()));
        inner.and_then(numbers).or_else(|cause| bad(format!("list {place}: {cause}")))
    };
    (1..).zip(pieces.filter(|piece| !piece.is_empty())).map(list).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_gives_the_same_position() {
        for (text, notation) in [
            ("ABB", Notation::Standard),
            (" abb\r\n", Notation::Standard),
            ("122", Notation::Standard),
            ("[[3],[2,1],[]]", Notation::Standard),
            ("[ [3], [2, 1], [], ]", Notation::Standard),
            ("((3,), (2, 1), ())", Notation::Standard),
            ("(0, 1, 1)", Notation::Sage),
            ("[1, 1, 0]", Notation::Gym),
        ] {
            let found = position(text, notation, None).unwrap();
            assert_eq!((found.pegs(), found.places()), (3, &[1, 1, 0][..]), "{text}");
        }
    }

    #[test]
    fn faults_are_named_with_their_place() {
        for (from, to, pegs, message) in [
            ("(0,1,1)", None, None, "--notation sage"),
            ("A2B", None, None, "the start: character 2"),
            ("011", None, None, "count from 1"),
            ("ABB", Some("ABD"), Some(3), "the goal: disc 1 is on peg D"),
            ("ABB", Some("AB"), None, "number of discs: 3 and 2"),
            ("[[3],[1,2],[]]", None, None, "in list 2, disc 2 lies on the smaller disc 1"),
            ("[[3],[1],[]]", None, None, "disc 2 is missing"),
            ("[[2,1],[1],[]]", None, None, "disc 1 is in list 1 and again in list 2"),
            ("[[2,1],[x],[]]", None, None, "list 2: item 1"),
            ("[[2,1],[],[]", None, None, "list 3: its brackets"),
            ("[[2,1],[]]", None, None, "at least 3 pegs"),
            ("[[2,1],[],[]]", Some("DD"), None, "list 3 pegs, but the puzzle has 4"),
        ] {
            let error = pair(from, to, Notation::Standard, pegs).unwrap_err().to_string();
            assert!(error.contains(message), "{from}: {error}");
        }
    }

    #[test]
    fn the_pegs_default_to_what_both_positions_show() {
        let (start, goal) = pair("AB", Some("EA"), Notation::Standard, None).unwrap();
        assert_eq!((start.pegs(), goal.pegs()), (5, 5));
        assert_eq!(pair("AD", None, Notation::Standard, None).unwrap().1.to_string(), "DD");
    }
}
