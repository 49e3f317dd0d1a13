//! `hanoi solve --explain`: a plan as an outline.

use crate::output::counted;
use hanoi::moves::Transfer;
use hanoi::{PegName, Plan, Position};
use std::collections::HashMap;
use std::io::{self, Write};

pub(super) fn explain(
    out: &mut dyn Write,
    plan: &Plan,
    goal: &Position,
    levels: u8,
) -> io::Result<()> {
    let (start, moves) = (plan.start(), counted(plan.length(), "move"));
    let ends = start.tower_peg().zip(goal.tower_peg()).filter(|(from, to)| from != to);
    let discs = counted(start.discs(), "disc");
    match ends.map(|(from, to)| (PegName(from), PegName(to))) {
        Some((from, to)) => {
            writeln!(out, "{discs} from {from} to {to}, on {} pegs: {moves}", start.pegs())?
        }
        None => writeln!(out, "{start} to {goal}: {moves}")?,
    }
    outline(out, plan, plan.transfers(), "", levels, &mut HashMap::new())?;
    if let (3, Some(_), Some(first)) = (start.pegs(), ends, plan.moves().next()) {
        let (parity, aim) = match start.discs() % 2 {
            0 => ("even", "to the spare peg"),
            _ => ("odd", "straight to the goal"),
        };
        let (from, to, third) =
            (PegName(first.from), PegName(first.to), PegName(3 - first.from - first.to));
        writeln!(out, "\nThe number of discs is {parity}, so the first move goes {aim}, {to}.")?;
        writeln!(out, "Disc 1 moves at every other turn, always round {from}, {to}, {third}.")?;
        writeln!(out, "In between, make the one move that leaves it alone.")?;
    }
    Ok(())
}

fn outline(
    out: &mut dyn Write,
    plan: &Plan,
    transfers: &[Transfer],
    section: &str,
    levels: u8,
    lengths: &mut HashMap<(usize, u32), String>,
) -> io::Result<()> {
    let indent = "  ".repeat(section.matches('.').count());
    for (number, &transfer) in (1..).zip(transfers) {
        let (section, (smallest, largest)) =
            (format!("{section}{number}."), transfer.discs().into_inner());
        let (from, to) = transfer.ends();
        let way = format!("from {} to {}", PegName(from), PegName(to));
        if smallest == largest {
            writeln!(out, "{indent}{section} Disc {largest} {way}: 1 move")?;
            continue;
        }
        // A few sizes of pile come up again and again, and a huge count is slow to write out.
        let free = transfer.free_pegs();
        let moves = lengths
            .entry((free, largest - smallest))
            .or_insert_with(|| transfer.length().to_string());
        writeln!(
            out,
            "{indent}{section} Discs {smallest}-{largest} {way}, with {free} pegs free: {moves} moves"
        )?;
        if levels > 1 {
            outline(out, plan, &plan.outline(transfer), &section, levels - 1, lengths)?;
        }
    }
    Ok(())
}
