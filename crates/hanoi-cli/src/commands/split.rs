//! `hanoi split`.

use super::count::claim;
use crate::number::{self, Piles};
use crate::outcome::{Failure, Outcome, Verdict};
use crate::output::{counted, left_open, results, table};
use crate::puzzle::TowerArgs;
use hanoi::frame_stewart::{BestSplits, Split};
use hanoi::{Basis, UBig, frame_stewart};
use serde_json::json;
use std::io::Write;

/// Find the best ways to split a tower into piles, and show the working
#[derive(clap::Args)]
#[command(after_help = "Examples:
  hanoi split --pegs 5 --discs 7
  hanoi split --pegs 4 --discs 4 --split 3,0
  hanoi split --pegs 8 --discs 1e6 --json")]
pub(crate) struct Args {
    #[command(flatten)]
    tower: TowerArgs,
    /// Also cost this split: its piles, the one with the smallest discs first
    #[arg(long, alias = "try", value_name = "PILES", allow_hyphen_values = true, value_parser = number::piles)]
    split: Option<Piles>,
    /// List at most this many ties [default: 50, or 10000 with --json]
    #[arg(long, value_name = "COUNT", allow_negative_numbers = true, value_parser = number::word::<usize>)]
    list: Option<usize>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

struct Answer {
    pegs: u64,
    discs: u64,
    moves: UBig,
    best: BestSplits,
    ties: Option<UBig>,
    /// The most ties that are listed.
    most: usize,
    /// The user's split, and its moves.
    proposed: Option<(Split, UBig)>,
}

impl Args {
    pub(crate) fn run(self) -> Outcome {
        let (pegs, discs) = self.tower.size()?;
        let most = self.list.unwrap_or(if self.json { 10_000 } else { 50 });
        let (best, moves) = (BestSplits::new(pegs, discs)?, frame_stewart::moves(pegs, discs)?);
        // A list that is too long is refused before anything is written.
        drop(best.listed(most)?);
        let proposed = self.split.map(|piles| Split::new(pegs, discs, piles.0)).transpose()?;
        let proposed =
            proposed.map(|split| split.moves().map(|moves| (split, moves))).transpose()?;
        let answer = Answer { pegs, discs, moves, ties: best.count(), best, most, proposed };
        results(|out| if self.json { answer.write_json(out) } else { answer.write_text(out) })?;
        Ok(Verdict::Done)
    }
}

impl Answer {
    fn lists_all(&self) -> bool {
        self.ties.as_ref().is_some_and(|ties| *ties <= self.most.into())
    }

    fn write_json(&self, out: &mut dyn Write) -> Result<(), Failure> {
        let preferred = self.best.preferred();
        let ranges = self.best.ranges().into_iter().map(|range| [*range.start(), *range.end()]);
        let mut report = json!({
            "pegs": self.pegs,
            "discs": self.discs,
            "moves": self.moves.to_string(),
            "basis": Basis::of_tower(self.pegs, self.discs).0.name(),
            "preferred": preferred.as_ref().map(Split::piles),
            "working": preferred.as_ref().map(Split::equation).transpose()?,
            "ties": self.ties.as_ref().map(UBig::to_string),
            "ranges": ranges.collect::<Vec<_>>(),
            "all_listed": self.lists_all(),
        });
        if let Some((split, moves)) = &self.proposed {
            report["proposed"] = json!({
                "split": split.piles(),
                "moves": moves.to_string(),
                "excess": (moves - &self.moves).to_string(),
                "working": split.working()?,
            });
        }
        // The list can be far longer than the rest, so it is streamed.
        write!(out, "{},\"best\":[", left_open(&report))?;
        for (at, split) in self.best.listed(self.most)?.enumerate() {
            write!(
                out,
                "{}{}",
                if at == 0 { "" } else { "," },
                serde_json::to_string(split.piles()).expect("numbers are JSON")
            )?;
        }
        Ok(writeln!(out, "]}}")?)
    }

    fn write_text(&self, out: &mut dyn Write) -> Result<(), Failure> {
        writeln!(out, "{}", claim(self.pegs, self.discs, &self.moves.to_string()))?;
        let Some(preferred) = self.best.preferred() else {
            return Ok(writeln!(out, "There is nothing to split.")?);
        };
        writeln!(out, "\nThe preferred split is {preferred}:")?;
        writeln!(out, "  S{}({}) = {}", self.pegs, self.discs, preferred.formula())?;
        writeln!(out, "  {}\n", preferred.equation()?)?;
        match &self.ties {
            Some(ties) if ties.is_one() => writeln!(out, "No other split is as good.")?,
            Some(ties) if self.lists_all() => {
                writeln!(out, "{ties} splits tie for best:")?;
                self.best.iter().try_for_each(|split| writeln!(out, "  {split}"))?;
            }
            ties => {
                let ties = ties.as_ref().map_or("Many".into(), UBig::to_string);
                let total = self.discs - 1;
                writeln!(
                    out,
                    "{ties} splits tie for best: all within these ranges that add up to {total}."
                )?;
                let ranges = (3..=self.pegs).rev().zip(self.best.ranges());
                let rows = ranges.map(|(free, range)| [free, *range.start(), *range.end()]);
                let rows: Vec<_> =
                    rows.map(|row| row.map(|cell| cell.to_string()).into()).collect();
                table(out, &["free pegs", "fewest discs", "most discs"], &rows)?;
            }
        }
        if let Some((split, moves)) = &self.proposed {
            let judgement = match moves - &self.moves {
                excess if excess.is_zero() => "is a best split".into(),
                excess => format!("takes {} more than the best", counted(excess, "move")),
            };
            writeln!(out, "\nYour split {split} {judgement}:")?;
            writeln!(out, "  {} = {}", split.formula(), split.working()?)?;
        }
        Ok(())
    }
}
