//! Move lists coming in and going out, in any format that the library knows.

use super::games::Puzzle;
use super::limits::{MAX_MOVES, within};
use super::moves_json;
use hanoi::grade::{Detail, Fault, Grader, Options, Reason};
use hanoi::moves::{Format, MoveWriter};
use hanoi::{Error, Illegal, Move, Result};
use serde_json::{Value, json};

/// The legal moves of a list, the ones among them that are wasted, and why the next is illegal.
pub(super) fn replay(puzzle: &Puzzle, text: &str) -> Result<Value> {
    let (start, goal) = puzzle.read()?;
    // A grader that lasted would keep a table for each of its recent goals.
    let grader = Grader::default();
    let grade =
        |detail| grader.grade(&start, &goal, text, &Options { detail, ..Options::default() });
    within("moves", grade(Detail::Verdict)?.legal_moves as usize, 0..=MAX_MOVES)?;
    let grade = grade(Detail::EveryMove)?;
    let (Some(minimum), Some(distances)) = (&grade.minimum, &grade.distances) else {
        return Err(Error::Limit(grade.limit.unwrap_or_else(|| grade.verdict.to_string())));
    };
    let before = std::iter::once(minimum).chain(distances);
    let wasteful = (1..).zip(before.zip(distances)).filter(|(_, (before, after))| after >= before);
    Ok(json!({
        "verdict": grade.verdict.name(),
        "moves": moves_json(grade.made.iter().copied()),
        "wasteful": wasteful.map(|(number, _)| number).collect::<Vec<u32>>(),
        "illegal": grade.first_illegal.as_ref().map(fault_json),
        "reading": grade.how_read.as_ref().map(|how| json!({
            "format": how.format.name(),
            "firstPeg": how.first_peg,
            "lines": how.lines,
            "isCutShort": how.cut_short && !grade.verdict.is_solution(),
            "declared": how.declared.filter(|&declared| declared != grade.moves),
            "setAside": how.set_aside,
        })),
        "whyUnreadable": grade.why_unreadable,
    }))
}

/// A fault goes as facts, which the page puts into its own language.
fn fault_json(fault: &Fault) -> Value {
    match fault.reason {
        Reason::Rule(Illegal::NoSuchPeg(_)) | Reason::NoSuchPegNumber(_) => {
            json!({ "kind": "noSuchPeg" })
        }
        Reason::Rule(Illegal::SamePeg(peg)) => json!({ "kind": "samePeg", "peg": peg }),
        Reason::Rule(Illegal::EmptyPeg(peg)) => json!({ "kind": "emptyPeg", "peg": peg }),
        Reason::Rule(Illegal::NotOnTop { disc, top }) => {
            json!({ "kind": "notOnTop", "disc": disc, "other": top })
        }
        Reason::Rule(Illegal::OnSmaller { disc, beneath }) => {
            json!({ "kind": "onSmaller", "disc": disc, "other": beneath })
        }
        Reason::NoSuchDisc(disc) => json!({ "kind": "noSuchDisc", "disc": disc }),
        Reason::UnknownName => json!({ "kind": "unknownName" }),
        Reason::NotBeneath => json!({ "kind": "notBeneath" }),
        Reason::NotClear => json!({ "kind": "notClear" }),
        Reason::SeveralDiscs => json!({ "kind": "severalDiscs" }),
        Reason::NotAMove => json!({ "kind": "notAMove" }),
    }
}

pub(super) fn export(puzzle: &Puzzle, moves: Vec<Move>, format: Format) -> Result<Value> {
    let (start, _) = puzzle.read()?;
    within("moves", moves.len(), 0..=MAX_MOVES)?;
    let mut position = start.clone();
    for (number, &step) in (1..).zip(&moves) {
        position.play(step).map_err(|why| Error::Input(format!("move {number}: {why}")))?;
    }
    let mut text = Vec::new();
    let written = MoveWriter::new(format, &start).write(moves, &mut text);
    written.map_err(|cause| Error::Machine(cause.to_string()))?;
    Ok(json!({ "text": String::from_utf8_lossy(&text) }))
}
