//! `hanoi generate`.

use crate::number;
use crate::outcome::{Failure, Outcome, Verdict};
use crate::output::{counted, message, results};
use crate::work::{WorkArgs, unused};
use hanoi::generate::{Puzzle, Request, generate};
use hanoi::pddl::{DOMAIN, Problem};
use hanoi::{Error, UBig};
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Make distinct puzzles of known difficulty, the same for a seed on every machine
#[derive(clap::Args)]
#[command(mut_arg("dir", unused))]
#[command(after_help = "Examples:
  hanoi generate --pegs 4 --discs 8 --count 100 --seed 1
  hanoi generate --discs 6 --distance 20 --goal any --count 50 --with-prompt
  hanoi generate --discs 5 --count 10 --format pddl --out problems")]
pub(crate) struct Args {
    /// The number of pegs
    #[arg(long, default_value = "3", allow_negative_numbers = true, value_parser = number::word::<usize>)]
    pegs: usize,
    /// The number of discs
    #[arg(long, alias = "disks", allow_negative_numbers = true, value_parser = number::word::<usize>)]
    discs: usize,
    /// The number of puzzles
    #[arg(long, default_value = "1", allow_negative_numbers = true, value_parser = number::word::<usize>)]
    count: usize,
    /// The seed
    #[arg(long, default_value = "0", allow_negative_numbers = true, value_parser = number::word::<u64>)]
    seed: u64,
    /// The exact minimum of every puzzle
    #[arg(long, value_name = "MOVES", allow_negative_numbers = true, value_parser = number::whole)]
    distance: Option<UBig>,
    /// Where the puzzles end: in the tower on the last peg, or anywhere
    #[arg(long, default_value = "tower", ignore_case = true)]
    goal: Goal,
    /// How to write them
    #[arg(long, default_value = "jsonl", ignore_case = true)]
    format: Form,
    /// Add the prompt text to each JSON line
    #[arg(long)]
    with_prompt: bool,
    /// Write a new file a puzzle in this folder, and for PDDL the domain
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The same as --format jsonl
    #[arg(long, conflicts_with = "format")]
    json: bool,
    #[command(flatten)]
    work: WorkArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Goal {
    Tower,
    #[value(alias = "anywhere")]
    Any,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Form {
    Jsonl,
    Pddl,
    #[value(alias = "text")]
    Prompt,
}

impl Args {
    pub(crate) fn run(self) -> Outcome {
        let request = Request {
            seed: self.seed,
            distance: self.distance.clone(),
            any_goal: self.goal == Goal::Any,
            ..Request::new(self.pegs, self.discs, self.count)
        };
        let made = self.work.run(|job| generate(&request, job))?;
        match &self.out {
            Some(dir) => self.write_files(dir, &made.puzzles)?,
            None => results(|out| {
                (1..).zip(&made.puzzles).try_for_each(|(number, puzzle)| {
                    let rule =
                        if number > 1 && self.format == Form::Prompt { "\n---\n\n" } else { "" };
                    Ok::<_, Failure>(write!(out, "{rule}{}", self.text(number, puzzle)?)?)
                })
            })?,
        }
        match made.shortfall {
            Some(shortfall) => {
                Err(Error::Limit(format!("asked for {}, but {shortfall}", self.count)).into())
            }
            None => Ok(Verdict::Done),
        }
    }

    fn text(&self, number: usize, puzzle: &Puzzle) -> hanoi::Result<String> {
        Ok(match self.format {
            Form::Jsonl => puzzle.json_line(self.with_prompt),
            Form::Pddl => {
                let problem = Problem::new(puzzle.start.clone(), puzzle.goal.clone());
                let text = problem.to_pddl(&format!("hanoi-{number}"))?;
                format!("; minimum: {} ({})\n{text}", puzzle.minimum, puzzle.basis)
            }
            Form::Prompt => puzzle.prompt(),
        })
    }

    /// Writes nothing if a file is in the way, unless it already holds what would be written.
    fn write_files(&self, dir: &Path, puzzles: &[Puzzle]) -> Result<(), Failure> {
        let (digits, extension) =
            (self.count.to_string().len(), ["json", "pddl", "txt"][self.format as usize]);
        let files = || {
            let domain =
                (self.format == Form::Pddl).then(|| (dir.join("domain.pddl"), Ok(DOMAIN.into())));
            domain.into_iter().chain((1..).zip(puzzles).map(|(number, puzzle)| {
                (
                    dir.join(format!("problem-{number:0digits$}.{extension}")),
                    self.text(number, puzzle),
                )
            }))
        };
        for (path, text) in files() {
            let text = text?;
            if path.exists() && fs::read_to_string(&path).ok() != Some(text) {
                return Err(Error::Input(format!(
                    "{} is in the way; choose another folder",
                    path.display()
                ))
                .into());
            }
        }
        let failed = |cause: io::Error| {
            Error::Machine(format!("cannot write in {}: {cause}", dir.display()))
        };
        fs::create_dir_all(dir).map_err(failed)?;
        for (path, text) in files().filter(|(path, _)| !path.exists()) {
            fs::File::create_new(path)
                .map_err(failed)?
                .write_all(text?.as_bytes())
                .map_err(failed)?;
        }
        message(&format!("wrote {} in {}", counted(puzzles.len(), "puzzle"), dir.display()));
        Ok(())
    }
}
