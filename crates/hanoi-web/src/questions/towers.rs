//! Counts and splits of towers, for the lesson and the worksheet.

use super::limits::{MAX_MOVES, PEGS, SPLIT_DISCS, within};
use super::moves_json;
use hanoi::frame_stewart::{BestSplits, Split};
use hanoi::frame_stewart::{Row, Table};
use hanoi::{Basis, Error, Plan, Result, UBig, frame_stewart};
use serde_json::{Value, json};

const LISTED_SPLITS: usize = 12;
const TRIANGLE_STEPS: u32 = 6;
const LEGEND_DISCS: usize = 64;

/// Every tower up to `discs`, and the lengths of the runs of equal steps.
pub(super) fn table(discs: usize) -> Result<Value> {
    within("discs", discs, 1..=SPLIT_DISCS)?;
    let table = Table::new(*PEGS.start() as u64..=*PEGS.end() as u64, 1..=discs as u64)?;
    let row = |row: Row| {
        Ok(json!({
            "pegs": row.pegs,
            "discs": row.discs,
            "moves": row.moves.to_string(),
            "step": row.step.to_string(),
            "basis": row.basis.name(),
            "split": row.split.as_ref().map(split_json).transpose()?,
            "ties": ties(&BestSplits::new(row.pegs, row.discs)?),
        }))
    };
    let runs = |(pegs, runs): (u64, Vec<UBig>)| json!({ "pegs": pegs, "runs": strings(&runs) });
    Ok(json!({
        "rows": table.rows().map(row).collect::<Result<Vec<_>>>()?,
        "triangle": table.triangle(TRIANGLE_STEPS)?.into_iter().map(runs).collect::<Vec<_>>(),
    }))
}

pub(super) fn best_splits(pegs: usize, discs: usize) -> Result<Value> {
    let (pegs, discs) = checked(pegs, discs)?;
    let best = BestSplits::new(pegs, discs)?;
    let (basis, source) = Basis::of_tower(pegs, discs);
    let listed = best.iter().take(LISTED_SPLITS).map(|split| pictured(&split));
    Ok(json!({
        "moves": frame_stewart::moves(pegs, discs)?.to_string(),
        "basis": basis.name(),
        "source": source,
        "ties": ties(&best),
        "best": listed.collect::<Result<Vec<_>>>()?,
    }))
}

/// The cost of any split, and its moves if there are few enough to watch.
pub(super) fn own_split(pegs: usize, discs: usize, piles: Vec<u64>) -> Result<Value> {
    let (pegs, discs) = checked(pegs, discs)?;
    within("piles", piles.len(), 0..=*PEGS.end())?;
    let split = Split::new(pegs, discs, piles)?;
    let moves = split.moves()?;
    let mut answer = pictured(&split)?;
    answer["excess"] = (&moves - frame_stewart::moves(pegs, discs)?).to_string().into();
    answer["solution"] =
        if moves <= MAX_MOVES.into() { moves_json(plan(&split)?) } else { Value::Null };
    Ok(answer)
}

/// The tower of the legend, after `seconds` of work at `rate` moves a second.
pub(super) fn legend(rate: f64, seconds: f64) -> Result<Value> {
    if !(rate > 0.0 && seconds >= 0.0) {
        return Err(Error::Input("the rate must be positive, and the time not negative".into()));
    }
    let plan = Plan::tower(3, LEGEND_DISCS, 0, 2)?;
    let made = UBig::from((rate * seconds).round() as u128).min(plan.length());
    let tower = |pegs: u64| {
        let moves = frame_stewart::moves(pegs, LEGEND_DISCS as u64)?;
        let seconds = moves.to_f64().value() / rate;
        let basis = Basis::of_tower(pegs, LEGEND_DISCS as u64).0.name();
        Ok(json!({ "pegs": pegs, "moves": moves.to_string(), "seconds": seconds, "basis": basis }))
    };
    Ok(json!({
        "made": made.to_string(),
        "position": plan.skip(&made).0.to_string(),
        "towers": (3..=5).map(tower).collect::<Result<Vec<_>>>()?,
    }))
}

fn checked(pegs: usize, discs: usize) -> Result<(u64, u64)> {
    within("pegs", pegs, PEGS)?;
    within("discs", discs, 1..=SPLIT_DISCS)?;
    Ok((pegs as u64, discs as u64))
}

fn ties(best: &BestSplits) -> Option<u64> {
    best.count()?.try_into().ok()
}

fn plan(split: &Split) -> Result<Plan> {
    Plan::following(split, 0, split.pegs() as u8 - 1)
}

/// A split with the position in which its piles are parked, half-way through the solution.
fn pictured(split: &Split) -> Result<Value> {
    let mut answer = split_json(split)?;
    answer["parked"] = plan(split)?.skip(&(split.moves()? / 2u8)).0.to_string().into();
    Ok(answer)
}

fn split_json(split: &Split) -> Result<Value> {
    Ok(json!({
        "piles": split.piles(),
        "costs": strings(&split.pile_moves()?),
        "moves": split.moves()?.to_string(),
    }))
}

fn strings(numbers: &[UBig]) -> Vec<String> {
    numbers.iter().map(UBig::to_string).collect()
}
