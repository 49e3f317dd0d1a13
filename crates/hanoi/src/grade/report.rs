//! What grading finds.

use super::written::Reason;
use crate::moves::Format;
use crate::{Basis, Move, Position, UBig};
use serde_json::{Value, json};
use std::fmt;

/// The reward that reasoning-gym gives a legal list that stops short of the goal.
const UNFINISHED_SCORE: f64 = 0.05;

/// The judgement of an answer, from the best down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Verdict {
    /// It reaches the goal in the fewest moves, on the grade's `basis`.
    Optimal,
    /// It reaches the goal.
    Solved,
    /// Its moves are legal and end somewhere else.
    Unfinished,
    /// One of its moves is illegal.
    Illegal,
    /// It holds no list of moves, or one that cannot be read in full or can be read in two ways.
    Unreadable,
}

impl Verdict {
    /// Every verdict, in order.
    pub const ALL: [Self; 5] =
        [Self::Optimal, Self::Solved, Self::Unfinished, Self::Illegal, Self::Unreadable];

    /// The name in lower case.
    pub fn name(self) -> &'static str {
        ["optimal", "solved", "unfinished", "illegal", "unreadable"][self as usize]
    }

    /// Whether the answer is a solution.
    pub fn is_solution(self) -> bool {
        self <= Self::Solved
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// How much to find out. Distances can need a search, which a verdict on a tower never does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Detail {
    /// The verdict, the minimum and the first illegal move.
    Verdict,
    /// Also the distance left and the first wasteful move.
    #[default]
    Full,
    /// Also the distance after every legal move.
    EveryMove,
}

/// An illegal move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// Its place in the list, from 1.
    pub number: u64,
    /// Its line in the answer, from 1.
    pub line: u64,
    /// What is wrong.
    pub reason: Reason,
    /// The reason in words, with pegs named as the answer names them.
    pub explanation: String,
    /// The position in which it was tried.
    pub position: Position,
}

/// A legal move that does not bring the goal nearer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Waste {
    /// Its place in the list, from 1.
    pub number: u64,
    /// Its line in the answer, from 1.
    pub line: u64,
    /// The move.
    pub step: Move,
    /// The position in which it was made.
    pub position: Position,
}

/// How an answer was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HowRead {
    /// The format that the list's first move is a spelling of.
    pub format: Format,
    /// The number of the first peg, unless pegs were not numbered.
    pub first_peg: Option<u8>,
    /// The lines of the list's first and last move.
    pub lines: (u64, u64),
    /// The list trails off in dots, or its bracket never closes.
    pub cut_short: bool,
    /// The moves outside the list: in drafts, in remarks, or after the dots.
    pub set_aside: u64,
    /// The line of the first of those, unless it lies far down a long list.
    pub first_set_aside: Option<u64>,
    /// The line of an illegal move in the first draft before the list.
    pub illegal_draft: Option<u64>,
    /// The count that stood alone on a line before the list.
    pub declared: Option<u64>,
}

/// Everything that was found about one answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grade {
    /// The judgement.
    pub verdict: Verdict,
    /// The moves in the list.
    pub moves: u64,
    /// The moves that were made: those before the first illegal one, or all legal ones.
    pub legal_moves: u64,
    /// The illegal moves that were met.
    pub illegal_moves: u64,
    /// The moves that were made end at the goal.
    pub reached_goal: bool,
    /// The fewest moves that solve the puzzle, unless that is past a limit.
    pub minimum: Option<UBig>,
    /// What the minimum rests on.
    pub basis: Option<Basis>,
    /// The distance from `end` to the goal, if it was asked for and is within the limits.
    pub remaining: Option<UBig>,
    /// The position after the moves that were made.
    pub end: Position,
    /// The first illegal move.
    pub first_illegal: Option<Fault>,
    /// The first wasteful move.
    pub first_wasteful: Option<Waste>,
    /// Whether an empty `first_wasteful` means that there is none.
    pub waste_is_known: bool,
    /// The distance after each move that was made, for [`Detail::EveryMove`].
    pub distances: Option<Vec<UBig>>,
    /// The moves that `distances` is about, so that a list can be replayed.
    pub made: Vec<Move>,
    /// How the list was read, if there was one.
    pub how_read: Option<HowRead>,
    /// Why the answer is unreadable.
    pub why_unreadable: Option<String>,
    /// It is unreadable because it has two readings, with different verdicts.
    pub is_ambiguous: bool,
    /// The limit that left something unknown.
    pub limit: Option<String>,
}

impl Grade {
    /// The moves made beyond the minimum, if they reach the goal.
    pub fn excess(&self) -> Option<u64> {
        let minimum = u64::try_from(self.minimum.as_ref().filter(|_| self.reached_goal)?).ok()?;
        self.legal_moves.checked_sub(minimum)
    }

    /// reasoning-gym's reward: minimum / moves for a solution, 0.05 if unfinished, and otherwise 0.
    ///
    /// It is unknown for a solution whose minimum is.
    pub fn score(&self) -> Option<f64> {
        Some(match self.verdict {
            Verdict::Optimal => 1.0,
            Verdict::Solved => self.minimum.as_ref()?.to_f64().value() / self.moves as f64,
            Verdict::Unfinished => UNFINISHED_SCORE,
            Verdict::Illegal | Verdict::Unreadable => 0.0,
        })
    }

    /// How the answer was read, in a sentence.
    pub fn reading(&self) -> String {
        let Some(how) = &self.how_read else {
            return match &self.why_unreadable {
                Some(why) => format!("The answer was not read: {why}."),
                None => "The answer holds no moves, and none are needed.".into(),
            };
        };
        let mut text = format!("Read as {}", how.format);
        if let Some(first) = how.first_peg {
            text += &format!(", with pegs from {first}");
        }
        text += &match how.lines {
            (first, last) if first == last => format!(", on line {first}."),
            (first, last) => format!(", on lines {first} to {last}."),
        };
        if how.cut_short && !self.verdict.is_solution() {
            text += " The list was cut short.";
        }
        if let Some(declared) = how.declared.filter(|&declared| declared != self.moves) {
            text += &format!(" The count before it says {declared}, but it holds {}.", self.moves);
        }
        text += &match (how.set_aside, how.first_set_aside) {
            (0, _) => String::new(),
            (1, Some(line)) => format!(" The move on line {line} was set aside."),
            (count, Some(line)) => {
                format!(" {count} moves were set aside, the first on line {line}.")
            }
            (count, None) => format!(" Moves outside it, which were set aside: {count}."),
        };
        if let Some(line) = how.illegal_draft {
            text += &format!(" Played from the start, line {line} would be illegal.");
        }
        text
    }

    /// The grade as `hanoi grade --json` prints it. Counts of moves are decimal strings.
    pub fn to_json(&self) -> Value {
        let text = |number: &Option<UBig>| number.as_ref().map(UBig::to_string);
        let how = self.how_read.as_ref();
        let unknown = [
            ("minimum", self.minimum.is_none()),
            ("remaining", self.remaining.is_none()),
            ("first_wasteful", !self.waste_is_known),
        ];
        let mut report = json!({
            "verdict": self.verdict.name(),
            "moves": self.moves.to_string(),
            "minimum": text(&self.minimum),
            "basis": self.basis.map(Basis::name),
            "excess": self.excess().map(|excess| excess.to_string()),
            "remaining": text(&self.remaining),
            "first_illegal": self.first_illegal.as_ref().map(|fault| fault.number),
            "first_wasteful": self.first_wasteful.as_ref().map(|waste| waste.number),
            "score": self.score(),
            "legal_moves": self.legal_moves.to_string(),
            "illegal_moves": self.illegal_moves.to_string(),
            "reached_goal": self.reached_goal,
            "end": self.end.to_string(),
            "illegal": self.first_illegal.as_ref().map(|fault| json!({
                "line": fault.line,
                "kind": fault.reason.kind(),
                "reason": fault.explanation,
                "position": fault.position.to_string(),
            })),
            "wasteful": self.first_wasteful.as_ref().map(|waste| json!({
                "line": waste.line,
                "move": waste.step.to_string(),
                "position": waste.position.to_string(),
            })),
            "format": how.map(|how| how.format.name()),
            "cut_short": how.is_some_and(|how| how.cut_short) && !self.verdict.is_solution(),
            "set_aside": how.map_or(0, |how| how.set_aside).to_string(),
            "reading": self.reading(),
            "unknown": unknown.iter().filter(|key| key.1).map(|key| key.0).collect::<Vec<_>>(),
        });
        if let Some(distances) = &self.distances {
            report["distances"] = distances.iter().map(UBig::to_string).collect();
        }
        if let Some(limit) = &self.limit {
            report["limit"] = json!(limit);
        }
        report
    }
}
