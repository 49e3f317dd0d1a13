//! `hanoi distance`.

mod batch;

use crate::outcome::{Outcome, Verdict};
use crate::output::{counted, results};
use crate::puzzle::PuzzleArgs;
use crate::work::{WorkArgs, unused};
use hanoi::distance::{Answer, Report, Unanswered, Wanted};
use hanoi::{Basis, Move, PegName, Solver};
use serde_json::{Value, json};
use std::io::{self, Write};
use std::path::PathBuf;

/// Find the exact distance between two positions, and every best first move
#[derive(clap::Args)]
#[command(mut_arg("dir", unused))]
#[command(after_help = "Examples:
  hanoi distance --from ABB --to BAA
  hanoi distance --pegs 4 --from ABBADD --to BCCAAA --paths
  hanoi distance --from '(0,1,1)' --notation sage
  hanoi distance --from '[[2,3,1],[],[]]' --irregular
  hanoi distance --batch pairs.csv --csv

`hanoi solve` takes the same puzzles and writes the moves.")]
pub(crate) struct Args {
    /// Also count the shortest paths
    #[arg(long)]
    paths: bool,
    /// Allow a start with larger discs on smaller ones
    #[arg(long, requires = "from", conflicts_with_all = ["discs", "batch"])]
    irregular: bool,
    /// Answer every row of a CSV file with the columns pegs,from,to, or of JSON lines
    #[arg(long, value_name = "FILE", conflicts_with_all = ["discs", "from", "to", "problem"])]
    batch: Option<PathBuf>,
    /// Print a batch as CSV
    #[arg(long, requires = "batch", conflicts_with_all = ["json", "discs", "from", "to", "problem"])]
    csv: bool,
    /// Print one JSON object, or one a row of a batch
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    work: WorkArgs,
}

impl Args {
    pub(crate) fn run(self) -> Outcome {
        if let Some(path) = &self.batch {
            return self.run_batch(path);
        }
        let (from, goal, answer) = if self.irregular {
            let (start, goal) = self.puzzle.scrambled()?;
            let mut report = Report::from(
                self.work.run(|job| hanoi::distance::sort_scrambled(&start, &goal, job))?,
            );
            report.paths.take_if(|_| !self.paths);
            (start.to_string(), goal, Ok(report))
        } else {
            let (start, goal) = self.puzzle.positions()?;
            let answer = self
                .work
                .run(|job| Ok(Solver::new(job).oracle(&goal).report(&start, self.wanted())))?;
            (start.to_string(), goal, answer)
        };
        let to = goal.to_string();
        results(|out| {
            let pegs = goal.pegs();
            if self.json {
                return writeln!(
                    out,
                    "{}",
                    with_answer(json!({ "pegs": pegs, "from": from, "to": to }), &answer)
                );
            }
            let puzzle = format!("{} to {} on {pegs} pegs", short(&from), short(&to));
            match (known(&answer), &answer) {
                (Some(report), _) => describe(out, &puzzle, report),
                (_, Err(Unanswered { bounds: Some(bounds), .. })) => {
                    writeln!(out, "{puzzle}: {bounds}.")
                }
                _ => Ok(()),
            }
        })?;
        answer.map(|_| Verdict::Done).map_err(|unanswered| unanswered.error.into())
    }

    fn wanted(&self) -> Wanted {
        match self {
            Self { paths: true, .. } => Wanted::Paths,
            // A table has no column for the best moves.
            Self { batch: Some(_), json: false, .. } => Wanted::Distance,
            _ => Wanted::BestMoves,
        }
    }
}

fn known(answer: &Answer) -> Option<&Report> {
    answer.as_ref().map_or_else(|unanswered| unanswered.report.as_deref(), Some)
}

fn with_answer(mut object: Value, answer: &Answer) -> Value {
    let step = |step: &Move| json!({ "disc": step.disc, "from": PegName(step.from).to_string(), "to": PegName(step.to).to_string() });
    object["moves"] = known(answer).map(|report| report.moves.to_string()).into();
    if let Some(report) = known(answer) {
        object["basis"] = report.basis.0.name().into();
        object["best_moves"] = report.best_moves.iter().flatten().map(step).collect();
        object["paths"] = report.paths.as_ref().map(ToString::to_string).into();
    }
    if let Err(Unanswered { error, bounds, .. }) = answer {
        object["error"] = error.to_string().into();
        if let Some(bounds) = bounds {
            object["at_least"] = bounds.at_least.to_string().into();
            object["at_most"] = bounds.at_most.to_string().into();
        }
    }
    object
}

fn describe(out: &mut dyn Write, puzzle: &str, report: &Report) -> io::Result<()> {
    let (moves, source) = (counted(&report.moves, "move"), report.basis.1);
    match report.basis.0 {
        Basis::Conjecture => {
            writeln!(out, "{puzzle}: {moves} are enough; that none is spare rests on {source}.")?
        }
        basis => writeln!(out, "{puzzle}: the distance is {moves} ({basis}: {source}).")?,
    }
    let moves: Vec<String> = report.best_moves.iter().flatten().map(Move::to_string).collect();
    if !moves.is_empty() {
        let plural = if moves.len() == 1 { "" } else { "s" };
        writeln!(out, "Best first move{plural}: {}.", moves.join("; "))?;
    }
    report.paths.iter().try_for_each(|paths| writeln!(out, "Shortest paths: {paths}."))
}

/// A position for a sentence, with the middle of a long one left out.
fn short(position: &str) -> String {
    match position.len() {
        0 => "no discs".into(),
        1..=70 => position.into(),
        length => format!("{}...{}", &position[..20], &position[length - 20..]),
    }
}
