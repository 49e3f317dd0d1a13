//! What the page asks the library: JSON in, JSON out, and no files or sockets.
//!
//! Anyone who can open the page can ask, so each question has a size up to which it is answered in
//! milliseconds, and is refused beyond it. Positions travel as words, pegs as numbers from 0, and
//! counts that can outgrow a double as decimal strings.

mod games;
pub(crate) mod limits;
mod lists;
mod pictures;
mod towers;

use games::{Oracles, Puzzle};
use hanoi::{Move, Result};
use serde::Deserialize;
use serde_json::{Value, json};

/// A question, read from JSON such as `{"ask": "hint", "pegs": 3, "from": "AA", "to": "CC"}`.
#[derive(Deserialize)]
pub(crate) struct Question(Kind);

impl Question {
    /// Whether it can take tens of milliseconds and of megabytes.
    pub(crate) fn is_heavy(&self) -> bool {
        matches!(self.0, Kind::Replay { .. } | Kind::Matrices { .. })
    }
}

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "lowercase")]
enum Kind {
    Limits,
    Position {
        pegs: usize,
        text: String,
    },
    Puzzle(Puzzle),
    Hint(Puzzle),
    Solution(Puzzle),
    Replay {
        #[serde(flatten)]
        puzzle: Puzzle,
        text: String,
    },
    Export {
        #[serde(flatten)]
        puzzle: Puzzle,
        moves: Vec<Step>,
        format: String,
    },
    Table {
        discs: usize,
    },
    Splits {
        pegs: usize,
        discs: usize,
    },
    Split {
        pegs: usize,
        discs: usize,
        piles: Vec<u64>,
    },
    Legend {
        rate: f64,
        seconds: f64,
    },
    Graph {
        pegs: usize,
        discs: usize,
    },
    Paths(Puzzle),
    Matrices {
        discs: usize,
    },
}

#[derive(Deserialize)]
struct Step {
    disc: u32,
    from: u8,
    to: u8,
}

/// Answers questions, and remembers what it learns about the towers.
#[derive(Default)]
pub(crate) struct Tutor {
    oracles: Oracles,
}

impl Tutor {
    /// The answer to a question.
    pub(crate) fn answer(&self, question: Question) -> Result<Value> {
        match question.0 {
            Kind::Limits => Ok(limits::all()),
            Kind::Position { pegs, text } => games::word(pegs, &text),
            Kind::Puzzle(puzzle) => games::tidy(&puzzle),
            Kind::Hint(puzzle) => games::hint(&self.oracles, &puzzle),
            Kind::Solution(puzzle) => games::solution(&self.oracles, &puzzle),
            Kind::Replay { puzzle, text } => lists::replay(&puzzle, &text),
            Kind::Export { puzzle, moves, format } => {
                let moves =
                    moves.into_iter().map(|Step { disc, from, to }| Move { disc, from, to });
                lists::export(&puzzle, moves.collect(), format.parse()?)
            }
            Kind::Table { discs } => towers::table(discs),
            Kind::Splits { pegs, discs } => towers::best_splits(pegs, discs),
            Kind::Split { pegs, discs, piles } => towers::own_split(pegs, discs, piles),
            Kind::Legend { rate, seconds } => towers::legend(rate, seconds),
            Kind::Graph { pegs, discs } => pictures::graph(pegs, discs),
            Kind::Paths(puzzle) => pictures::paths(&puzzle),
            Kind::Matrices { discs } => pictures::matrices(discs),
        }
    }
}

pub(crate) fn moves_json(moves: impl IntoIterator<Item = Move>) -> Value {
    let one = |Move { disc, from, to }| json!({ "disc": disc, "from": from, "to": to });
    moves.into_iter().map(one).collect()
}
