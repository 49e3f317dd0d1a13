//! `hanoi grade`.

use crate::outcome::{Failure, Outcome, Verdict as Ending};
use crate::output::{counted, message, results, table};
use crate::puzzle::PuzzleArgs;
use crate::work::{WorkArgs, unused};
use crate::{input, number};
use hanoi::grade::batch::{Summary, Tally};
use hanoi::grade::{Detail, Grade, Grader, Options, Verdict, pebl};
use hanoi::moves::Format;
use hanoi::{Basis, Error, Position};
use std::io::{self, BufReader, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

const PUZZLE: [&str; 4] = ["discs", "from", "to", "problem"];

/// Judge a list of moves, as a person, a language model or a planner wrote it
#[derive(clap::Args)]
#[command(mut_arg("dir", unused))]
#[command(
    group = clap::ArgGroup::new("source").required(true),
    after_help = "Examples:
  hanoi grade --discs 5 reply.txt
  hanoi solve --from ABB --to BAA | hanoi grade --from ABB --to BAA --json -
  hanoi grade --problem problem.pddl plan.txt
  hanoi grade --batch answers.jsonl --json
  hanoi grade --pebl toh-log.csv"
)]
pub(crate) struct Args {
    /// The answer, or - for standard input
    #[arg(group = "source")]
    file: Option<PathBuf>,
    /// Grade JSON lines, each with a puzzle as `generate` writes it and an "answer"
    #[arg(long, group = "source", value_name = "FILE", conflicts_with = "pegs", conflicts_with_all = PUZZLE)]
    batch: Option<PathBuf>,
    /// Sum up a PEBL log, as one CSV row a trial
    #[arg(long, group = "source", value_name = "FILE", conflicts_with_all = PUZZLE)]
    pebl: Option<PathBuf>,
    /// Read only plain, words, triples, letters, pddl, states or jsonl [default: recognise it]
    #[arg(long)]
    format: Option<Format>,
    /// The number of the first peg, 0 or 1 [default: recognise it]
    #[arg(long, value_name = "NUMBER", allow_negative_numbers = true)]
    first_peg: Option<u8>,
    /// Pass over illegal moves and count them
    #[arg(long)]
    keep_going: bool,
    /// Give the distance to the goal after every move
    #[arg(long, alias = "trace")]
    distances: bool,
    /// Leave out the distance left and the first wasteful move, which can need a search
    #[arg(long, conflicts_with = "distances")]
    verdict_only: bool,
    /// Leave those unknown after searching this long for one answer [default: 10]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true, value_parser = number::word::<u64>)]
    search_time: Option<u64>,
    /// Print one JSON object, or one a line for a batch or a log
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    work: WorkArgs,
}

impl Args {
    pub(crate) fn run(self) -> Outcome {
        let detail = match (self.distances, self.verdict_only) {
            (true, _) => Detail::EveryMove,
            (_, true) => Detail::Verdict,
            _ => Detail::Full,
        };
        let (format, first_peg, keep_going) = (self.format, self.first_peg, self.keep_going);
        let search_time = self.search_time.map(Duration::from_secs);
        let options = Options { format, first_peg, keep_going, detail, search_time, names: None };
        // Nothing here is worth saving, so Ctrl-C simply ends the program, even while it waits for input.
        let job = self.work.job();
        job.check_device()?;
        let grader = Grader::new(&job);
        match (&self.file, &self.batch, &self.pebl) {
            (Some(file), ..) => self.one(&grader, file, options),
            (_, Some(file), _) => self.batch(&grader, file, &options),
            (.., Some(file)) => self.log(&grader, file),
            _ => unreachable!("one source is required"),
        }
    }

    fn one(&self, grader: &Grader, file: &Path, options: Options) -> Outcome {
        let (start, goal, names) = self.puzzle.named_positions()?;
        let options = Options { names, ..options };
        let grade = grader.grade_stream(&start, &goal, &mut input::open_text(file)?, &options)?;
        results(|out| match self.json {
            true => writeln!(out, "{}", grade.to_json()),
            false => write_report(out, &grade, self.keep_going),
        })?;
        match (grade.why_unreadable.filter(|_| grade.is_ambiguous), grade.limit) {
            (Some(why), _) => Err(Error::Input(format!("{}: {why}", file.display())).into()),
            _ if !grade.verdict.is_solution() => Ok(Ending::Negative),
            (_, Some(limit))
                if grade.minimum.is_none() || self.distances && grade.distances.is_none() =>
            {
                Err(Error::Limit(limit).into())
            }
            _ => Ok(Ending::Done),
        }
    }

    fn batch(&self, grader: &Grader, file: &Path, options: &Options) -> Outcome {
        let mut lines = BufReader::with_capacity(1 << 16, input::open_text(file)?);
        let summary = results(|out| {
            let summary = grader.grade_batch(&mut lines, options, |row| {
                match &row.grade {
                    _ if self.json => writeln!(out, "{}", row.to_json()),
                    Ok(grade) => {
                        writeln!(out, "line {}: {}{}", row.line, headline(grade), aside(grade))
                    }
                    Err(cause) => writeln!(out, "line {}: not graded: {cause}", row.line),
                }
                .map_err(Failure::from)
            })?;
            out.flush()?;
            match self.json {
                true => write_summary(&mut io::stderr(), &summary)?,
                false => write_summary(out, &summary)?,
            }
            Ok::<_, Failure>(summary)
        })?;
        let solutions: u64 = summary.all.verdicts[..=Verdict::Solved as usize].iter().sum();
        match summary.bad_lines {
            0 if summary.all.answers() == 0 => {
                Err(Error::Input(format!("{} holds no answers", file.display())).into())
            }
            0 if solutions == summary.all.answers() => Ok(Ending::Done),
            0 => Ok(Ending::Negative),
            bad => {
                Err(Error::Input(format!("{} could not be graded", counted(bad, "line"))).into())
            }
        }
    }

    fn log(&self, grader: &Grader, file: &Path) -> Outcome {
        let trials = grader.grade_pebl(&input::text(file)?, self.puzzle.pegs)?;
        results(|out| match self.json {
            true => trials.iter().try_for_each(|trial| writeln!(out, "{}", trial.to_json())),
            false => pebl::write_csv(&trials, out),
        })?;
        let damaged = trials.iter().filter(|trial| trial.illegal_moves > 0).count();
        if damaged > 0 {
            message(&format!(
                "in {} a position is not one legal move from the last",
                counted(damaged, "trial")
            ));
        }
        Ok(Ending::Done)
    }
}

/// The verdict and its main fact, in a line.
fn headline(grade: &Grade) -> String {
    let moves = counted(grade.moves, "move");
    let fact = match (grade.verdict, &grade.first_illegal) {
        (_, Some(fault)) => {
            format!("move {}, on line {}: {}", fault.number, fault.line, fault.explanation)
        }
        (Verdict::Unreadable, _) => grade.why_unreadable.clone().unwrap_or_default(),
        (Verdict::Unfinished, _) => format!("the goal is not reached after {moves}"),
        (Verdict::Optimal, _) if grade.basis == Some(Basis::Conjecture) => {
            format!("{moves}, which is the fewest if the Frame-Stewart conjecture holds")
        }
        (Verdict::Optimal, _) => format!("{moves}, the fewest possible"),
        _ => grade
            .excess()
            .map_or(moves.clone(), |excess| format!("{moves}, {excess} more than needed")),
    };
    format!("{}: {fact}", grade.verdict)
}

/// What a batch's line adds if the answer held moves besides its list.
fn aside(grade: &Grade) -> String {
    match grade.how_read.as_ref().map_or(0, |how| how.set_aside) {
        0 => String::new(),
        moves => format!(" ({} set aside)", counted(moves, "other move")),
    }
}

fn write_report(out: &mut dyn Write, grade: &Grade, keep_going: bool) -> io::Result<()> {
    writeln!(out, "{}", headline(grade))?;
    let mut line = |name: &str, value: Option<String>| {
        value.map_or(Ok(()), |value| writeln!(out, "  {name:<15} {value}"))
    };
    let shown = |position: &Position| format!("{position:#}");
    line("moves", Some(grade.moves.to_string()))?;
    let minimum = grade.minimum.as_ref().zip(grade.basis);
    let name = if grade.basis == Some(Basis::Conjecture) { "best known" } else { "minimum" };
    line(name, minimum.map(|(minimum, basis)| format!("{minimum} ({basis})")))?;
    line("excess", grade.excess().map(|excess| excess.to_string()))?;
    line("illegal moves", keep_going.then(|| grade.illegal_moves.to_string()))?;
    let (fault, waste) = (grade.first_illegal.as_ref(), grade.first_wasteful.as_ref());
    line(
        "first illegal",
        fault.map(|fault| format!("move {}, at {}", fault.number, shown(&fault.position))),
    )?;
    line(
        "first wasteful",
        waste.map(|waste| {
            format!(
                "move {}, on line {}: {}, at {}",
                waste.number,
                waste.line,
                waste.step,
                shown(&waste.position)
            )
        }),
    )?;
    let remaining = grade.remaining.as_ref().filter(|_| !grade.reached_goal || fault.is_some());
    line(
        "distance left",
        remaining.map(|remaining| format!("{remaining}, at {}", shown(&grade.end))),
    )?;
    let distances = grade.distances.iter().flatten().map(|distance| distance.to_string());
    line(
        "after each move",
        grade.distances.as_ref().map(|_| distances.collect::<Vec<_>>().join(" ")),
    )?;
    line("not all known", grade.limit.clone())?;
    grade.how_read.as_ref().map_or(Ok(()), |_| writeln!(out, "{}", grade.reading()))
}

fn write_summary(out: &mut dyn Write, summary: &Summary) -> io::Result<()> {
    let row = |size: [String; 2], tally: &Tally| -> Vec<String> {
        let counts =
            [tally.answers()].into_iter().chain(tally.verdicts).map(|count| count.to_string());
        let score = tally.mean_score().map_or("-".into(), |score| format!("{score:.3}"));
        size.into_iter().chain(counts).chain([score]).collect()
    };
    let sizes = summary
        .by_size
        .iter()
        .map(|(size, tally)| row([size.0.to_string(), size.1.to_string()], tally));
    let rows: Vec<_> = sizes.chain([row(["all".into(), "all".into()], &summary.all)]).collect();
    let headings =
        [&["pegs", "discs", "answers"][..], &Verdict::ALL.map(Verdict::name), &["score"]];
    writeln!(out)?;
    table(out, &headings.concat(), &rows)
}
