//! A puzzle as users state it, and its solution by whichever means fits.

use crate::frame_stewart::Split;
use crate::{Basis, Error, Notation, Peg, Plan, Position, Result, Solver, notation};
use serde_json::Value;
use std::borrow::Cow;

/// A row of a batch file.
pub(crate) type Object = serde_json::Map<String, Value>;

/// A puzzle in the user's own terms. What is left out takes its default.
///
/// ```
/// let statement = hanoi::Statement { discs: Some(3), from: Some("B"), ..Default::default() };
/// let (start, goal) = statement.positions()?;
/// assert_eq!(format!("{start} to {goal}"), "BBB to CCC");
/// # Ok::<(), hanoi::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Statement<'a> {
    /// The number of pegs: by default 3, or what the positions show.
    pub pegs: Option<usize>,
    /// The number of discs. With it, a position of one disc stands for the tower on that peg.
    pub discs: Option<usize>,
    /// The start: by default the tower on the first peg.
    pub from: Option<&'a str>,
    /// The goal: by default the tower on the last peg.
    pub to: Option<&'a str>,
    /// How the positions are written.
    pub notation: Notation,
}

impl Statement<'_> {
    /// The start and the goal.
    pub fn positions(self) -> Result<(Position, Position)> {
        let Some(discs) = self.discs else {
            let from = self
                .from
                .ok_or_else(|| Error::Input("a puzzle needs its discs or its start".into()))?;
            return notation::pair(from, self.to, self.notation, self.pegs);
        };
        let (from, to) = (("the start", self.from), ("the goal", self.to));
        let read = |(end, text): (&str, Option<&str>), pegs| {
            let position = |text: &str| match (self.notation, self.pegs, text.parse()) {
                (Notation::Sage, Some(pegs), Ok(number)) => notation::vertex(number, pegs, discs),
                _ => notation::position(text, self.notation, pegs),
            };
            text.map(position).transpose().map_err(|error| match error {
                Error::Input(cause) => Error::Input(format!("{end}: {cause}")),
                other => other,
            })
        };
        let pegs = match self.pegs {
            Some(pegs) => pegs,
            None => [read(from, None)?, read(to, None)?]
                .iter()
                .flatten()
                .map(Position::pegs)
                .max()
                .unwrap_or(3),
        };
        let end = |text, default: usize| match read(text, Some(pegs))? {
            None => Position::tower(pegs, discs, default as Peg),
            Some(position) if position.discs() == discs => Ok(position),
            Some(position) => match position.places() {
                &[peg] => Position::tower(pegs, discs, peg),
                _ => Err(Error::Input(format!("{position} does not have {discs} discs"))),
            },
        };
        Ok((end(from, 0)?, end(to, pegs.saturating_sub(1))?))
    }

    /// The start and the goal of a JSON object: one with the keys of a statement, as
    /// `hanoi generate` writes them, or an item of reasoning-gym, which also fixes the number of
    /// the first peg. Keys are in any letter case, and `self` gives the notation and usual pegs.
    pub(crate) fn positions_in(self, row: &Object) -> Result<((Position, Position), Option<u8>)> {
        let item = field(row, "metadata").and_then(Value::as_object).unwrap_or(row);
        let [pegs, discs, from, to] = GYM_KEYS.map(|key| whole_number(item, key));
        if let [Some(pegs), Some(discs), Some(from), Some(to)] = [pegs?, discs?, from?, to?] {
            return gym_item([pegs, discs, from, to]);
        }
        let [from, to] = ["from", "to"].map(|key| text(row, key));
        let pegs = whole_number(row, "pegs")?.or(self.pegs);
        let discs = whole_number(row, "discs")?.or(whole_number(row, "disks")?);
        let has = |key| field(row, key).is_some();
        if from.is_none() && (discs.is_none() || has("from") || has("start")) {
            return Err(Error::Input("there is no start under \"from\"".into()));
        }
        if let Some(key) = ["goal", "target", "end"].into_iter().find(|key| has(key) && !has("to"))
        {
            return Err(Error::Input(format!(
                "it has {key:?} and no \"to\"; the goal goes by that name"
            )));
        }
        let (from, to) = (from.as_deref(), to.as_deref());
        Ok((Statement { pegs, discs, from, to, notation: self.notation }.positions()?, None))
    }
}

/// The keys by which the metadata of a reasoning-gym item state its puzzle.
pub const GYM_KEYS: [&str; 4] = ["num_pegs", "num_disks", "start_peg", "target_peg"];

/// The towers that the values of [`GYM_KEYS`] state, and the number that the item's
/// question gives to the first peg.
pub fn gym_item([pegs, discs, from, to]: [usize; 4]) -> Result<((Position, Position), Option<u8>)> {
    let tower = |peg: usize| match (1..=pegs).contains(&peg) {
        true => Position::tower(pegs, discs, (peg - 1) as Peg),
        false => Err(Error::Input(format!("there is no peg {peg} among pegs 1 to {pegs}"))),
    };
    Ok(((tower(from)?, tower(to)?), Some(1)))
}

/// The keys that count in any other puzzle, if only to be refused.
const KEYS: [&str; 9] = ["from", "to", "pegs", "discs", "disks", "start", "goal", "target", "end"];

/// Whether [`puzzle_of`] would look at this key.
pub fn is_puzzle_key(name: &str) -> bool {
    KEYS.iter().any(|key| key.eq_ignore_ascii_case(name))
}

/// The start and the goal that some keys and their texts state, by the rules of a batch's row.
pub fn puzzle_of(fields: Vec<(String, Option<String>)>) -> Result<(Position, Position)> {
    let row = fields.into_iter().map(|(key, text)| (key, text.into())).collect();
    Ok(Statement::default().positions_in(&row)?.0)
}

/// The value under a key in any letter case.
pub(crate) fn field<'a>(row: &'a Object, key: &str) -> Option<&'a Value> {
    row.iter().find(|(name, _)| name.eq_ignore_ascii_case(key)).map(|(_, value)| value)
}

/// The value under a key as text, unless it is missing or empty.
fn text<'a>(row: &'a Object, key: &str) -> Option<Cow<'a, str>> {
    match field(row, key)? {
        Value::Null => None,
        Value::String(text) => Some(text.trim()).filter(|text| !text.is_empty()).map(Cow::from),
        other => Some(other.to_string().into()),
    }
}

fn whole_number(row: &Object, key: &str) -> Result<Option<usize>> {
    // Spreadsheets also write 4 as 4.0 or 4E+00.
    let number = |text: Cow<'_, str>| match text.parse::<f64>() {
        Ok(number) if number >= 0.0 && number.fract() == 0.0 => Ok(number as usize),
        _ => Err(Error::Input(format!("{key} is {text:.20?}, not a whole number"))),
    };
    text(row, key).map(number).transpose()
}

/// A solution, and why none is shorter. Only a `split` that is not among the best has no basis.
///
/// Towers are moved by the Frame-Stewart method, and anything else along an exact shortest path.
///
/// ```
/// let (plan, _) = hanoi::solve(&"ABB".parse()?, &"BAA".parse()?, None, &Default::default())?;
/// assert_eq!(plan.moves().count(), 5);
/// # Ok::<(), hanoi::Error>(())
/// ```
pub fn solve(
    start: &Position,
    goal: &Position,
    split: Option<&Split>,
    solver: &Solver,
) -> Result<(Plan, Option<Basis>)> {
    let mut oracle = solver.oracle(goal);
    let (basis, _) = oracle.basis(start)?;
    let ((from, to), split) = match (start.tower_peg().zip(goal.tower_peg()), split) {
        (None, None) => return Ok((oracle.plan(start)?, Some(basis))),
        (None, Some(_)) => return Err(Error::Input("a split needs a tower at both ends".into())),
        // This plan's outline is the textbook's, with the largest disc in the middle.
        (Some((from, to)), None) => {
            return Ok((Plan::tower(start.pegs(), start.discs(), from, to)?, Some(basis)));
        }
        (Some(ends), Some(split)) => (ends, split),
    };
    let split = Split::new(start.pegs() as u64, start.discs() as u64, split.piles().into())?;
    let plan = Plan::following(&split, from, to)?;
    let is_best = plan.length() == oracle.distance(start)?;
    Ok((plan, is_best.then_some(basis)))
}
