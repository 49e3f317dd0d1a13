//! The arguments that state a puzzle.

use crate::{input, number};
use hanoi::pddl::{Names, Problem};
use hanoi::{Error, Notation, Position, Result, Statement, UBig, notation};
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(next_help_heading = "Puzzle")]
pub(crate) struct PuzzleArgs {
    /// The number of pegs [default: 3, or what the positions show]
    #[arg(long, allow_negative_numbers = true, value_parser = number::word::<usize>)]
    pub(crate) pegs: Option<usize>,
    /// A tower of this many discs, from the first peg to the last unless --from or --to names one
    #[arg(long, alias = "disks", allow_negative_numbers = true, value_parser = number::word::<usize>)]
    pub(crate) discs: Option<usize>,
    /// The start: a word such as ABB, largest disc first, or stacks such as [[3],[2,1],[]]
    #[arg(long, value_name = "POSITION")]
    pub(crate) from: Option<String>,
    /// The goal [default: the tower on the last peg]
    #[arg(long, value_name = "POSITION")]
    pub(crate) to: Option<String>,
    /// Read positions as tuples: sage (largest disc first) or gym-hanoi (smallest first)
    #[arg(long, default_value = "standard", hide_default_value = true)]
    pub(crate) notation: Notation,
    /// Read the puzzle from a PDDL problem
    #[arg(long, value_name = "FILE", conflicts_with_all = ["pegs", "discs", "from", "to"])]
    pub(crate) problem: Option<PathBuf>,
}

impl PuzzleArgs {
    /// The start and the goal.
    pub(crate) fn positions(&self) -> Result<(Position, Position)> {
        self.named_positions().map(|(start, goal, _)| (start, goal))
    }

    /// The start, the goal, and what a PDDL problem calls the discs and pegs.
    pub(crate) fn named_positions(&self) -> Result<(Position, Position, Option<Names>)> {
        if let Some(path) = &self.problem {
            // Only a comment can be in another encoding, as names are ASCII.
            let problem = Problem::parse(&String::from_utf8_lossy(&input::bytes(path)?)).map_err(
                |error| match error {
                    Error::Input(cause) => Error::Input(format!("{}: {cause}", path.display())),
                    other => other,
                },
            )?;
            return Ok((problem.start, problem.goal, Some(problem.names)));
        }
        if self.discs.is_none() && self.from.is_none() {
            let choices = "--discs N, --from POSITION or --problem FILE";
            return Err(Error::Input(format!("give a puzzle: {choices}")));
        }
        let (from, to) = (self.from.as_deref(), self.to.as_deref());
        let statement =
            Statement { pegs: self.pegs, discs: self.discs, from, to, notation: self.notation };
        statement.positions().map(|(start, goal)| (start, goal, None))
    }

    /// A start that may have larger discs on smaller ones, and the goal.
    pub(crate) fn scrambled(&self) -> Result<(notation::Stacks, Position)> {
        let from = self.from.as_deref().unwrap_or_default();
        notation::scrambled_pair(from, self.to.as_deref(), self.notation, self.pegs)
    }
}

/// The size of a tower, for the closed forms, which take far more than a position can hold.
#[derive(clap::Args)]
pub(crate) struct TowerArgs {
    /// The number of pegs
    #[arg(long, default_value = "3", allow_negative_numbers = true, value_parser = number::whole)]
    pegs: UBig,
    /// The number of discs, such as 64 or 1e12
    #[arg(long, alias = "disks", allow_negative_numbers = true, value_parser = number::whole)]
    discs: UBig,
}

impl TowerArgs {
    /// The pegs and the discs.
    pub(crate) fn size(&self) -> Result<(u64, u64)> {
        Ok((number::size(&self.pegs, "pegs")?, number::size(&self.discs, "discs")?))
    }
}
