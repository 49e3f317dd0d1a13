//! A move as an answer wrote it, and what it means on a board.

use crate::moves::Format;
use crate::{Illegal, Move, Peg, PegName};
use hanoi_core::Board;

/// A peg as it was named.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Place {
    /// Counted from 0 or from 1: see [`Reading`].
    Number(i32),
    Letter(u16),
    /// Left, middle or right.
    Side(u8),
    /// What a disc lies on, in PDDL. 0 is an unknown name.
    Thing(u32),
    /// Wherever the disc is.
    Unstated,
}

impl Place {
    pub fn is_number(self) -> bool {
        matches!(self, Self::Number(_))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Syntax {
    /// `1 3`
    Bare,
    /// `2 1 3`, where the first column is the disc or the move's number.
    Row,
    /// A row of a table whose headings say what its cells are.
    Cells,
    /// `A -> C`
    Arrow,
    Sentence,
    /// `[1, 0, 2]`
    Triple,
    /// `[A C]`
    Pair,
    Action,
    Object,
    /// The change from one position to the next. Without a disc, several discs changed.
    State,
    /// An item of a bracketed list that is no move.
    Garbled,
    /// No move, but the mark of a list that trails off.
    Ellipsis,
    /// No move, but the mark of a list's closing bracket or tag.
    Close,
    /// No move, but the mark of `<answer>` or `</think>`: all before it was a draft.
    Answer,
    /// No move, but the mark of `moves = []`, which says the same unless it is part of a program.
    Empty,
}

impl Syntax {
    pub fn is_mark(self) -> bool {
        matches!(self, Self::Ellipsis | Self::Close | Self::Answer | Self::Empty)
    }

    pub fn format(self) -> Format {
        match self {
            Self::Bare | Self::Row | Self::Cells => Format::Plain,
            Self::Arrow | Self::Sentence => Format::Words,
            Self::Triple | Self::Garbled => Format::Triples,
            Self::Ellipsis | Self::Close | Self::Answer | Self::Empty => Format::Triples,
            Self::Pair => Format::Letters,
            Self::Action => Format::Pddl,
            Self::Object => Format::Jsonl,
            Self::State => Format::States,
        }
    }

    /// Whether this is one of the everyday spellings of a format.
    pub fn spells(self, format: Format) -> bool {
        match (self, format) {
            (Self::Bare | Self::Arrow | Self::Pair, Format::Plain | Format::Letters) => true,
            (Self::Row | Self::Cells, Format::Triples) => true,
            (Self::Cells, Format::Words | Format::Letters) => true,
            _ => self.format() == format,
        }
    }
}

/// What lies between a move and the one before it, from the least sign of a new list to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    None,
    /// A fence, a comment, a bracket, or numbering that starts again.
    Soft,
    Prose,
    /// Words such as "final answer".
    Cue,
    /// `moves = [`
    Block,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Written {
    pub syntax: Syntax,
    pub disc: Option<u32>,
    pub from: Place,
    pub to: Place,
    pub line: u64,
    pub gap: Gap,
    /// It stands in the middle of prose, so it may be no more than a remark.
    pub mentioned: bool,
    /// Words such as "for example" lead up to it.
    pub illustrates: bool,
    /// The number that its line begins with, or 0.
    pub number: i32,
}

impl Written {
    #[inline]
    pub fn new(syntax: Syntax, disc: Option<u32>, from: Place, to: Place) -> Self {
        Self {
            syntax,
            disc,
            from,
            to,
            line: 0,
            gap: Gap::None,
            mentioned: false,
            illustrates: false,
            number: 0,
        }
    }

    pub fn without_pegs(syntax: Syntax) -> Self {
        Self::new(syntax, None, Place::Unstated, Place::Unstated)
    }

    pub fn key(&self) -> (Option<u32>, Place, Place) {
        (self.disc, self.from, self.to)
    }

    /// Whether the two are one move, though one of them may leave out the disc or its peg.
    pub fn agrees_with(&self, other: &Self) -> bool {
        let same_disc = self.disc.zip(other.disc).map(|(a, b)| a == b);
        let is_unstated = self.from == Place::Unstated || other.from == Place::Unstated;
        self.to == other.to
            && if is_unstated {
                same_disc == Some(true)
            } else {
                self.from == other.from && same_disc != Some(false)
            }
    }
}

/// Why a written move cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// It breaks a rule of the game.
    Rule(Illegal),
    /// It names a peg by a number that none has.
    NoSuchPegNumber(i32),
    /// The puzzle has no such disc.
    NoSuchDisc(u32),
    /// It names something that is no disc or peg of the puzzle.
    UnknownName,
    /// A PDDL action is wrong about what its disc lies on.
    NotBeneath,
    /// A PDDL action lands on something that is covered.
    NotClear,
    /// More than one disc differs between a position and the next.
    SeveralDiscs,
    /// An item of the list is no move at all.
    NotAMove,
}

impl Reason {
    /// A name for programs, such as `empty_peg`.
    pub fn kind(self) -> &'static str {
        match self {
            Self::Rule(Illegal::NoSuchPeg(_)) | Self::NoSuchPegNumber(_) => "no_such_peg",
            Self::Rule(Illegal::SamePeg(_)) => "same_peg",
            Self::Rule(Illegal::EmptyPeg(_)) => "empty_peg",
            Self::Rule(Illegal::NotOnTop { .. }) => "not_on_top",
            Self::Rule(Illegal::OnSmaller { .. }) => "on_smaller",
            Self::NoSuchDisc(_) => "no_such_disc",
            Self::UnknownName => "unknown_name",
            Self::NotBeneath => "not_beneath",
            Self::NotClear => "not_clear",
            Self::SeveralDiscs => "several_discs",
            Self::NotAMove => "not_a_move",
        }
    }

    /// In words, naming pegs as the answer does: from `first_peg`, or else by letter.
    pub(super) fn describe(self, first_peg: Option<i32>) -> String {
        let name = |peg: Peg| match first_peg {
            Some(first) => (i32::from(peg) + first).to_string(),
            None => PegName(peg).to_string(),
        };
        match self {
            Self::Rule(Illegal::NoSuchPeg(peg)) => format!("there is no peg {}", name(peg)),
            Self::Rule(Illegal::SamePeg(peg)) => {
                format!("it goes from peg {} to itself", name(peg))
            }
            Self::Rule(Illegal::EmptyPeg(peg)) => format!("peg {} is empty", name(peg)),
            Self::Rule(illegal) => illegal.to_string(),
            Self::NoSuchPegNumber(i32::MAX) => "there is no peg with so large a number".into(),
            Self::NoSuchPegNumber(number) => format!("there is no peg {number}"),
            Self::NoSuchDisc(disc) => format!("there is no disc {disc}"),
            Self::UnknownName => "it names a disc or a peg that the puzzle does not have".into(),
            Self::NotBeneath => "the disc does not lie directly on the second thing named".into(),
            Self::NotClear => "the third thing named has a disc on it".into(),
            Self::SeveralDiscs => "more than one disc has changed its peg".into(),
            Self::NotAMove => "that item of the list is not a move".into(),
        }
    }
}

/// The choices that turn what was written into moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Reading {
    /// The number of the first peg, unless it is the custom of each spelling.
    pub first_peg: Option<i32>,
    /// The first column of a row counts the moves, and is not the disc.
    pub rows_are_numbered: bool,
}

impl Reading {
    #[inline]
    pub fn first_peg_of(self, written: &Written) -> i32 {
        self.first_peg.unwrap_or((written.syntax != Syntax::Triple).into())
    }

    /// The legal move that `written` is on this board. As a call it would double the time of a move.
    #[inline(always)]
    pub fn resolve(self, written: &Written, board: &Board) -> Result<Move, Reason> {
        let (places, pegs) = (board.places(), board.pegs());
        let peg_of = |disc: u32| places.get((disc as usize).wrapping_sub(1)).copied();
        let disc =
            written.disc.filter(|_| !(self.rows_are_numbered && written.syntax == Syntax::Row));
        let peg = |place: Place| match place {
            Place::Number(number) => Peg::try_from(number - self.first_peg_of(written))
                .map_err(|_| Reason::NoSuchPegNumber(number)),
            Place::Letter(letter) => Peg::try_from(letter).map_err(|_| Reason::UnknownName),
            Place::Side(side) if pegs == 3 => Ok(side),
            Place::Side(_) | Place::Thing(0) => Err(Reason::UnknownName),
            Place::Thing(thing) => peg_of(thing)
                .or_else(|| Peg::try_from(thing as usize - places.len() - 1).ok())
                .ok_or(Reason::UnknownName),
            Place::Unstated => match disc {
                Some(disc) => peg_of(disc).ok_or(Reason::NoSuchDisc(disc)),
                None if written.syntax == Syntax::State => Err(Reason::SeveralDiscs),
                None => Err(Reason::NotAMove),
            },
        };
        let (from, to) = (peg(written.from)?, peg(written.to)?);
        let step = board.check(disc, from, to).map_err(|illegal| match disc {
            Some(disc) if peg_of(disc).is_none() && written.syntax == Syntax::Action => {
                Reason::UnknownName
            }
            Some(disc) if peg_of(disc).is_none() => Reason::NoSuchDisc(disc),
            _ => Reason::Rule(illegal),
        })?;
        match (written.from, written.to) {
            (Place::Thing(old), _) if old != board.beneath(step.disc) => Err(Reason::NotBeneath),
            (_, Place::Thing(new)) if new != board.top(to) => Err(Reason::NotClear),
            _ => Ok(step),
        }
    }
}
