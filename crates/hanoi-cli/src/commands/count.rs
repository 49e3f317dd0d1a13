//! `hanoi count`.

use crate::outcome::{Outcome, Verdict};
use crate::output::{counted, results};
use crate::puzzle::TowerArgs;
use hanoi::shell::duration;
use hanoi::{Basis, frame_stewart};
use serde_json::json;

/// Count the fewest moves of a tower, at any size
#[derive(clap::Args)]
#[command(after_help = "Examples:
  hanoi count --discs 64
  hanoi count --pegs 4 --discs 64 --rate 10
  hanoi count --pegs 8 --discs 1e12 --json")]
pub(crate) struct Args {
    #[command(flatten)]
    tower: TowerArgs,
    /// Moves a second, for the time that they take
    #[arg(long, default_value = "1", allow_negative_numbers = true)]
    rate: f64,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(crate) fn run(self) -> Outcome {
        let (pegs, discs) = self.tower.size()?;
        let moves = frame_stewart::moves(pegs, discs)?;
        let time = duration(&moves, self.rate)?;
        let (basis, source) = Basis::of_tower(pegs, discs);
        results(|out| {
            if self.json {
                let report = json!({
                    "pegs": pegs,
                    "discs": discs,
                    "moves": moves.to_string(),
                    "basis": basis.name(),
                    "source": source,
                    "time": time,
                });
                writeln!(out, "{report}")?;
            } else {
                writeln!(out, "{}", claim(pegs, discs, &moves.to_string()))?;
                writeln!(out, "At {} a second that is {time}.", counted(self.rate, "move"))?;
            }
            Ok(Verdict::Done)
        })
    }
}

/// The count of a tower in two lines, which call it the fewest only where it is known to be.
pub(super) fn claim(pegs: u64, discs: u64, moves: &str) -> String {
    let size = format!("A tower of {} on {pegs} pegs", counted(discs, "disc"));
    let moves = counted(moves, "move");
    match Basis::of_tower(pegs, discs) {
        (Basis::Conjecture, source) => {
            format!("{size} can be moved in {moves}.\nThat no fewer will do rests on {source}.")
        }
        (basis, source) => format!("{size} takes {moves}.\nNo fewer will do ({basis}: {source})."),
    }
}
