//! `hanoi solve`.

mod explain;

use crate::number::{self, Piles};
use crate::outcome::{Failure, Outcome, Verdict};
use crate::output::{counted, left_open, message, results, stream};
use crate::puzzle::PuzzleArgs;
use crate::work::{WorkArgs, unused};
use explain::explain;
use hanoi::frame_stewart::Split;
use hanoi::moves::{Format, MoveWriter, Moves};
use hanoi::notation::Stacks;
use hanoi::shell::picture;
use hanoi::{Basis, Error, Plan, Position, Solver, UBig};
use serde_json::json;
use std::io::{self, IsTerminal, Write};
use std::time::Duration;

/// Write the moves of a shortest solution
#[derive(clap::Args)]
#[command(mut_arg("dir", unused))]
#[command(after_help = "Examples:
  hanoi solve --discs 3
  hanoi solve --pegs 4 --discs 8 --from B --to A --format words
  hanoi solve --from ABB --to BAA --show
  hanoi solve --discs 64 --format states --skip 1e18 --limit 1
  hanoi solve --pegs 5 --discs 7 --split 3,2,1 --explain
  hanoi solve --problem problem.pddl --format pddl

A tower on 5 pegs or more is solved by the Frame-Stewart method. Where that is not proved to be
shortest, a line on standard error says so.")]
pub(crate) struct Args {
    /// plain, words, triples, letters, pddl, states or jsonl
    #[arg(long, default_value = "plain", conflicts_with = "view")]
    format: Format,
    /// Put the number of moves that follow on the first line
    #[arg(long, conflicts_with = "view")]
    with_count: bool,
    /// Start after this many moves, such as 1000, 1e18 or 2^63-1
    #[arg(long, value_name = "MOVES", default_value = "0", allow_negative_numbers = true, value_parser = number::whole)]
    skip: UBig,
    /// Stop after this many moves, or positions for --format states
    #[arg(long, value_name = "MOVES", allow_negative_numbers = true, value_parser = number::whole)]
    limit: Option<UBig>,
    /// Move a tower by this split: its piles, the one with the smallest discs first
    #[arg(long, value_name = "PILES", allow_hyphen_values = true, value_parser = number::piles)]
    split: Option<Piles>,
    /// Print the plan as an outline, this many levels deep [default: 1]
    #[arg(long, group = "view", value_name = "LEVELS", conflicts_with_all = ["skip", "limit"], value_parser = clap::value_parser!(u8).range(1..=64))]
    explain: Option<Option<u8>>,
    /// Draw the towers after each move
    #[arg(long, group = "view")]
    show: bool,
    /// On a terminal, the milliseconds that --show gives each move; 0 prints them one below another
    #[arg(long, value_name = "MS", default_value = "500", requires = "show")]
    delay: u64,
    /// Allow a start with larger discs on smaller ones
    #[arg(long, requires = "from", conflicts_with_all = ["discs", "split", "view"])]
    irregular: bool,
    /// Print one JSON object
    #[arg(long, group = "view")]
    json: bool,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    work: WorkArgs,
}

impl Args {
    pub(crate) fn run(self) -> Outcome {
        let (plan, basis, goal, names) = if self.irregular {
            let (start, goal) = self.puzzle.scrambled()?;
            (self.sorting(&start, &goal)?, Some(Basis::Search), goal, None)
        } else {
            let (start, goal, names) = self.puzzle.named_positions()?;
            let (plan, basis) = self.plan(&start, &goal)?;
            (plan, basis, goal, names)
        };
        let start = plan.start();
        let is_unproved = basis == Some(Basis::Conjecture);
        if let Some(levels) = self.explain {
            results(|out| {
                explain(out, &plan, &goal, levels.unwrap_or(1))?;
                if is_unproved {
                    writeln!(out, "\nThis solution has {}.", Basis::CAVEAT)?;
                }
                io::Result::Ok(())
            })?;
            return Ok(Verdict::Done);
        }
        if is_unproved && !self.json {
            message(&format!("this solution has {}", Basis::CAVEAT));
        }
        let length = plan.length();
        if self.skip > length {
            let (skip, length) = (&self.skip, counted(length, "move"));
            return Err(
                Error::Input(format!("cannot skip {skip}: the solution has {length}")).into()
            );
        }
        let mut count = &length - &self.skip;
        match &self.limit {
            Some(lines) if self.format == Format::States && lines.is_zero() => {
                return Ok(Verdict::Done);
            }
            Some(lines) if self.format == Format::States => count = count.min(lines - 1u8),
            Some(moves) => count = count.min(moves.clone()),
            None => {}
        }
        let (limit, (here, moves)) = (u64::try_from(&count).ok(), plan.skip(&self.skip));
        if self.show {
            results(|out| self.draw(out, here, moves, limit, &length))?;
            return Ok(Verdict::Done);
        }
        let out = &mut stream()?;
        if self.json {
            let head = json!({
                "pegs": start.pegs(),
                "from": start.to_string(),
                "to": goal.to_string(),
                "moves": length.to_string(),
                "basis": basis.map(Basis::name),
                "skipped": self.skip.to_string(),
            });
            write!(out, "{},\"list\":", left_open(&head))?;
            MoveWriter::json_array(&here).write_plan(moves, limit, out)?;
            writeln!(out, "}}")?;
        } else {
            if self.with_count {
                writeln!(out, "{count}")?;
            }
            let writer = match names.filter(|_| self.format == Format::Pddl) {
                Some(names) => MoveWriter::pddl(&here, &names),
                None => MoveWriter::new(self.format, &here),
            };
            writer.write_plan(moves, limit, out)?;
        }
        out.flush()?;
        Ok(Verdict::Done)
    }

    /// The solution, and why none is shorter unless the user chose a worse split.
    fn plan(&self, start: &Position, goal: &Position) -> hanoi::Result<(Plan, Option<Basis>)> {
        let (pegs, discs) = (start.pegs() as u64, start.discs() as u64);
        let split = self.split.clone().map(|piles| Split::new(pegs, discs, piles.0)).transpose()?;
        self.work.run(|job| hanoi::solve(start, goal, split.as_ref(), &Solver::new(job)))
    }

    /// A position cannot hold the order of a scrambled stack, so only the moves can be shown.
    fn sorting(&self, start: &Stacks, goal: &Position) -> hanoi::Result<Plan> {
        if matches!(self.format, Format::States | Format::Pddl) {
            return Err(Error::Input(
                "the states and pddl formats cannot show a scrambled start".into(),
            ));
        }
        let moves = self.work.run(|job| hanoi::distance::sort_scrambled(start, goal, job))?.path;
        Ok(Plan::of_moves(start.sorted(goal.pegs())?, moves))
    }

    fn draw(
        &self,
        out: &mut dyn Write,
        mut here: Position,
        moves: Moves,
        limit: Option<u64>,
        length: &UBig,
    ) -> Result<(), Failure> {
        let animated = self.delay > 0 && io::stdout().is_terminal();
        let (mut made, mut drawing) = (self.skip.clone(), picture::draw(&here)?);
        let caption = if made.is_zero() { "Start".into() } else { format!("After move {made}") };
        write!(out, "{caption}\n{drawing}")?;
        for (_, step) in (0..limit.unwrap_or(u64::MAX)).zip(moves) {
            if animated {
                out.flush()?;
                std::thread::sleep(Duration::from_millis(self.delay));
                // Back to the caption, and clear from there down.
                write!(out, "\x1b[{}F\x1b[J", drawing.lines().count() + 1)?;
            } else {
                writeln!(out)?;
            }
            (here, made) = (here.after(step), made + 1u8);
            drawing = picture::draw(&here)?;
            write!(out, "Move {made} of {length}: {step}\n{drawing}")?;
        }
        Ok(())
    }
}
