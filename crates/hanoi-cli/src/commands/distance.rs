//! `hanoi distance`.

use crate::input;
use crate::outcome::{Outcome, Verdict};
use crate::output::{counted, results, table};
use crate::puzzle::PuzzleArgs;
use crate::work::WorkArgs;
use hanoi::distance::batch::{self, Row};
use hanoi::distance::{Answer, Report, Unanswered};
use hanoi::shell::spreadsheet_cell;
use hanoi::{Basis, Error, Move, PegName, Solver};
use serde_json::{Value, json};
use std::collections::{HashMap, HashSet};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// The rows of a batch that are answered together, and then printed.
const ROWS_AT_ONCE: usize = 1 << 14;

/// The most columns of a batch that come through beside the answers.
const MAX_OTHER_COLUMNS: usize = 1000;

/// The keys of a batch's own results, which no column of the user's may take.
const KEYS: [&str; 11] = [
    "line",
    "pegs",
    "from",
    "to",
    "moves",
    "basis",
    "best_moves",
    "paths",
    "error",
    "at_least",
    "at_most",
];

/// Find the exact distance between two positions, and every best first move
#[derive(clap::Args)]
#[command(mut_arg("dir", |dir| dir.hide(true)))]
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
    #[arg(long, requires = "from", conflicts_with = "discs")]
    irregular: bool,
    /// Answer every row of a CSV file with the columns pegs,from,to, or of JSON lines
    #[arg(long, value_name = "FILE", conflicts_with_all = ["discs", "from", "to", "problem"])]
    batch: Option<PathBuf>,
    /// Print a batch as CSV
    #[arg(long, requires = "batch", conflicts_with = "json")]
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
                .run(|job| Ok(Solver::new(job).oracle(&goal).report(&start, self.paths)))?;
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

    fn run_batch(&self, path: &Path) -> Outcome {
        let rows = batch::read(&input::text(path)?, self.puzzle.notation, self.puzzle.pegs)?;
        if rows.is_empty() {
            return Err(Error::Input(format!("{} has no rows", path.display())).into());
        }
        let (others, mut failures) = (OtherColumns::of(&rows)?, Vec::new());
        let written = self.work.run(|job| {
            let solver = Solver::new(job);
            for (index, rows) in rows.chunks(ROWS_AT_ONCE).enumerate() {
                let answers = solver.answer_all(rows, self.paths)?;
                if let Err(cause) =
                    results(|out| self.write_rows(out, rows, &answers, &others, index == 0))
                {
                    return Ok(Err(cause));
                }
                failures.extend(
                    rows.iter()
                        .zip(answers)
                        .filter_map(|(row, answer)| Some((row.line, answer.err()?.error))),
                );
                job.check()?;
            }
            Ok(Ok(()))
        })?;
        written?;
        // A bad row outranks one that is past a limit.
        let worst = failures
            .iter()
            .find(|failure| matches!(failure.1, Error::Input(_)))
            .or(failures.first());
        let Some((line, error)) = worst else { return Ok(Verdict::Done) };
        let summary = format!(
            "no answer for {} of {}; line {line}: {error}",
            failures.len(),
            counted(rows.len(), "row")
        );
        Err(if matches!(error, Error::Input(_)) {
            Error::Input(summary)
        } else {
            Error::Limit(summary)
        }
        .into())
    }

    fn write_rows(
        &self,
        out: &mut dyn Write,
        rows: &[Row],
        answers: &[Answer],
        others: &OtherColumns<'_>,
        is_first: bool,
    ) -> io::Result<()> {
        let objects = rows.iter().zip(answers).map(|(Row { line, puzzle, others: cells }, answer)| {
            let head = match puzzle {
                Ok((start, goal)) => json!({ "line": line, "pegs": goal.pegs(), "from": start.to_string(), "to": goal.to_string() }),
                Err(_) => json!({ "line": line }),
            };
            let mut object = with_answer(head, answer);
            for (name, cell) in cells {
                object[&others.headings[others.places[name.as_str()]]] = cell.clone();
            }
            object
        });
        if self.json {
            return { objects }.try_for_each(|object| writeln!(out, "{object}"));
        }
        let mut headings = vec!["line", "pegs", "from", "to", "moves", "basis"];
        headings.extend(self.paths.then_some("paths"));
        headings.extend((self.csv || answers.iter().any(Result::is_err)).then_some("error"));
        headings.extend(others.headings.iter().map(String::as_str));
        if !self.csv {
            let shown: Vec<_> =
                headings.iter().map(|&heading| on_one_line(&heading.into())).collect();
            let lines =
                objects.map(|it| headings.iter().map(|&key| on_one_line(&it[key])).collect());
            let shown: Vec<&str> = shown.iter().map(String::as_str).collect();
            return table(out, &shown, &lines.collect::<Vec<_>>());
        }
        let lines = objects.map(|object| {
            headings.iter().map(|&key| spreadsheet_cell(&object[key])).collect::<Vec<_>>()
        });
        let mut sheet = csv::Writer::from_writer(Vec::new());
        let top =
            is_first.then(|| headings.iter().map(|&it| spreadsheet_cell(&it.into())).collect());
        top.into_iter().chain(lines).try_for_each(|line| sheet.write_record(line))?;
        out.write_all(&sheet.into_inner().map_err(|cause| cause.into_error())?)
    }
}

/// The user's own columns of a batch, in the order in which they first appear.
#[derive(Default)]
struct OtherColumns<'a> {
    /// What they are called in the output.
    headings: Vec<String>,
    /// The place among those of each name in the file.
    places: HashMap<&'a str, usize>,
}

impl<'a> OtherColumns<'a> {
    fn of(rows: &'a [Row]) -> hanoi::Result<Self> {
        let (mut columns, mut taken) = (Self::default(), HashSet::from(KEYS.map(String::from)));
        for (name, _) in rows.iter().flat_map(|row| &row.others) {
            if columns.places.contains_key(name.as_str()) {
                continue;
            }
            if columns.headings.len() == MAX_OTHER_COLUMNS {
                let cause =
                    format!("the batch is past the limit of {MAX_OTHER_COLUMNS} other columns");
                return Err(Error::Limit(cause));
            }
            let mut heading = name.clone();
            while !taken.insert(heading.clone()) {
                heading.insert_str(0, "input_");
            }
            columns.places.insert(name, columns.headings.len());
            columns.headings.push(heading);
        }
        Ok(columns)
    }
}

/// A value for a table on a terminal, where a control character would do harm.
fn on_one_line(value: &Value) -> String {
    let text = match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    };
    text.replace(char::is_control, " ")
}

fn known(answer: &Answer) -> Option<&Report> {
    answer.as_ref().map_or_else(|unanswered| unanswered.report.as_deref(), Some)
}

fn with_answer(mut object: Value, answer: &Answer) -> Value {
    let step = |step: &Move| json!({ "disc": step.disc, "from": PegName(step.from).to_string(), "to": PegName(step.to).to_string() });
    object["moves"] = known(answer).map(|report| report.moves.to_string()).into();
    if let Some(report) = known(answer) {
        object["basis"] = report.basis.0.name().into();
        object["best_moves"] = report.best_moves.iter().map(step).collect();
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
    if !report.best_moves.is_empty() {
        let plural = if report.best_moves.len() == 1 { "" } else { "s" };
        let moves: Vec<String> = report.best_moves.iter().map(Move::to_string).collect();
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
