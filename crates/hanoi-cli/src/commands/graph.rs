//! `hanoi graph`.

use crate::outcome::{Outcome, Verdict};
use crate::output::stream;
use crate::puzzle::PuzzleArgs;
use crate::work::{WorkArgs, unused};
use hanoi::graph::{Format, Graph};

const EXAMPLES: &str = "\
Vertices are numbered as in Sage: the word read in base PEGS, with A as 0.

Examples:
  hanoi graph --pegs 4 --discs 10 > edges.txt
  hanoi graph --discs 3 --format dot | neato -Tpdf > graph.pdf
  hanoi graph --pegs 4 --discs 4 --format svg --paths > towers.svg
  hanoi graph --from ABB --to BAA --format svg > twice.svg";

/// Export the graph of all positions and moves, or draw it
#[derive(clap::Args)]
#[command(mut_arg("dir", unused), mut_arg("device", unused), after_help = EXAMPLES)]
pub(crate) struct Args {
    /// edges (two vertex numbers a line), dot, graphml or svg
    #[arg(long, default_value = "edges")]
    format: Format,
    /// Pick out the puzzle's shortest paths, as --from does too; edges then lists those alone
    #[arg(long)]
    paths: bool,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    work: WorkArgs,
}

impl Args {
    pub(crate) fn run(self) -> Outcome {
        let (start, goal) = self.puzzle.positions()?;
        let PuzzleArgs { from, to, problem, .. } = &self.puzzle;
        let names_ends = from.is_some() || to.is_some() || problem.is_some();
        let ends = (self.paths || names_ends).then_some((&start, &goal));
        let export =
            Graph::new(start.pegs(), start.discs())?.export(self.format, ends, &self.work.job())?;
        export.write(&mut stream()?)?;
        Ok(Verdict::Done)
    }
}
