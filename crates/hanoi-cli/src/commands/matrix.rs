//! `hanoi matrix`.

use crate::number;
use crate::outcome::{Outcome, Verdict};
use crate::output::results;
use crate::work::WorkArgs;
use hanoi::matrix::MatrixRun;
use serde_json::json;

/// Write the four-peg boundary matrices as NumPy files
#[derive(clap::Args)]
#[command(mut_arg("dir", |dir| dir.required(true).help("The folder for adj{d}.npy and skew{d}.npy")))]
#[command(after_help = "Examples:
  hanoi matrix --discs 10 --dir levels
  hanoi matrix --discs 14 --dir levels    (goes on from level 10)

Level d is two files of 4^d bytes each.")]
pub(crate) struct Args {
    /// Write every level up to this many discs
    #[arg(long, alias = "disks", allow_negative_numbers = true, value_parser = number::word::<usize>)]
    discs: usize,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    work: WorkArgs,
}

impl Args {
    pub(crate) fn run(self) -> Outcome {
        let discs = self.discs;
        let MatrixRun { resumed_from, written } =
            self.work.run(|job| hanoi::matrix::write_matrices(discs, job))?;
        let dir = self.work.dir.unwrap_or_default();
        let dir = dir.display();
        results(|out| match written[..] {
            _ if self.json => {
                writeln!(
                    out,
                    "{}",
                    json!({ "discs": discs, "resumed_from": resumed_from, "written": written })
                )
            }
            [] if resumed_from == 0 => {
                writeln!(out, "The levels start at 1 disc, so nothing was written.")
            }
            [] => writeln!(
                out,
                "{dir} is already finished up to level {resumed_from}, so nothing changed."
            ),
            _ => {
                let levels = written.iter().map(usize::to_string).collect::<Vec<_>>().join(", ");
                let plural = if written.len() == 1 { "" } else { "s" };
                writeln!(
                    out,
                    "Wrote level{plural} {levels}. {dir} holds adj and skew up to level {discs}."
                )
            }
        })?;
        Ok(Verdict::Done)
    }
}
