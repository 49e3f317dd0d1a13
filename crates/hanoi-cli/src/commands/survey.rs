//! `hanoi survey`.

use crate::outcome::{Outcome, Verdict};
use crate::output::{counted, results, table};
use crate::work::{WorkArgs, unused};
use hanoi::survey::{DistanceTable, Extent, Survey};
use hanoi::{Error, Notation, Position, Result, notation};
use serde_json::json;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

const EXAMPLES: &str = "Examples:
  hanoi survey --pegs 4 --discs 15
  hanoi survey --pegs 5 --discs 12 --format csv > levels.csv
  hanoi survey --pegs 4 --from AABBAABB --json
  hanoi survey --pegs 4 --from BBBBBB --from CCCCCC --table nearest.npy
  hanoi survey --pegs 4 --discs 7 --diameter
  hanoi survey --pegs 4 --discs 20 --memory 12G --dir korf";

/// The most rows of the histogram, and the length of its longest bar.
const ROWS: usize = 30;
const BAR: u128 = 40;

/// Search a whole graph, and count the positions at each depth
#[derive(clap::Args)]
#[command(mut_arg("device", unused), after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The number of pegs [default: 3, or what the positions show]
    #[arg(long, allow_negative_numbers = true)]
    pegs: Option<usize>,
    /// The number of discs; without --from, the search starts from their tower on peg A
    #[arg(long, alias = "disks", allow_negative_numbers = true, required_unless_present = "from")]
    discs: Option<usize>,
    /// Start from this position. Given more than once, depth is the distance from the nearest
    #[arg(long, value_name = "POSITION")]
    from: Vec<String>,
    /// Read positions as tuples: sage (largest disc first) or gym-hanoi (smallest first)
    #[arg(long, default_value = "standard", hide_default_value = true)]
    notation: Notation,
    /// The form of the output
    #[arg(long, value_enum, default_value = "text", ignore_case = true)]
    format: Format,
    /// Print one JSON object, as --format json does
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// Also write every position's depth to this new .npy file, at its word read in base PEGS
    #[arg(long, value_name = "FILE")]
    table: Option<PathBuf>,
    /// Also find the radius and diameter of the graph
    #[arg(long, visible_alias = "radius")]
    diameter: bool,
    #[command(flatten)]
    work: WorkArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// A summary and a histogram
    Text,
    /// A row for each depth
    Csv,
    Json,
}

impl Args {
    pub(crate) fn run(self) -> Outcome {
        let format = if self.json { Format::Json } else { self.format };
        if self.diameter && format == Format::Csv {
            return Err(
                Error::Input("--diameter has no place in CSV; use text or JSON".into()).into()
            );
        }
        let starts = self.starts()?;
        let (pegs, discs) = (starts[0].pegs(), starts[0].discs());
        // What is likeliest to be refused comes first.
        let (extent, survey) = self.work.run(|job| {
            let extent =
                self.diameter.then(|| hanoi::survey::extent(pegs, discs, job)).transpose()?;
            if let Some(path) = &self.table {
                save(path, || DistanceTable::new(&starts, job))?;
            }
            Ok((extent, hanoi::survey::survey_from_nearest(&starts, job)?))
        })?;
        let report = Report { starts, survey, extent };
        results(|out| match format {
            Format::Text => report.write_text(out),
            Format::Csv => report.write_csv(out),
            Format::Json => report.write_json(out),
        })?;
        Ok(Verdict::Done)
    }

    fn starts(&self) -> Result<Vec<Position>> {
        let read = |pegs| -> Result<Vec<_>> {
            self.from.iter().map(|text| notation::position(text, self.notation, pegs)).collect()
        };
        let Some(pegs) = read(self.pegs)?.iter().map(Position::pegs).max() else {
            return Ok(vec![Position::tower(self.pegs.unwrap_or(3), self.discs.unwrap_or(0), 0)?]);
        };
        let starts = read(Some(pegs))?;
        let discs = self.discs.unwrap_or(starts[0].discs());
        match starts.iter().find(|start| start.discs() != discs) {
            Some(odd) => Err(Error::Input(format!(
                "{odd} has {}, not {discs}",
                counted(odd.discs(), "disc")
            ))),
            None => Ok(starts),
        }
    }
}

/// Writes a table to a file that is not there yet. The name appears only when the file is whole.
fn save(path: &Path, make: impl FnOnce() -> Result<DistanceTable>) -> Result<()> {
    let failure = |cause: &dyn Display| format!("cannot write {}: {cause}", path.display());
    if path == Path::new("-") {
        return Err(Error::Input(
            "--table needs a file, as the survey goes to standard output".into(),
        ));
    }
    if path.symlink_metadata().is_ok() {
        return Err(Error::Input(failure(&"the file exists")));
    }
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    let partial = || {
        tempfile::Builder::new().suffix(".hanoi-partial").make_in(folder, |at| File::create_new(at))
    };
    // A folder that cannot be written is found now, and a kill during the search leaves nothing.
    drop(partial().map_err(|cause| Error::Input(failure(&cause)))?);
    let table = make()?;
    let written = partial().and_then(|mut file| {
        table.write_npy(&mut file)?;
        file.persist_noclobber(path).map_err(|refusal| refusal.error)
    });
    written.map(drop).map_err(|cause| Error::Machine(failure(&cause)))
}

struct Report {
    starts: Vec<Position>,
    survey: Survey,
    extent: Option<Extent>,
}

fn words(positions: &[Position]) -> Vec<String> {
    positions.iter().map(Position::to_string).collect()
}

impl Report {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let Self { starts, survey, .. } = self;
        self.write_histogram(out)?;
        let from = match &starts[..] {
            [start] if start.discs() == 0 => "the start".into(),
            [start] => start.to_string(),
            _ => format!("the nearest of {}", words(starts).join(", ")),
        };
        writeln!(
            out,
            "\n{} pegs and {} make {}, all within {} of {from}.",
            starts[0].pegs(),
            counted(starts[0].discs(), "disc"),
            counted(survey.positions(), "position"),
            counted(survey.depth(), "move"),
        )?;
        let holding = |depth: usize| counted(survey.levels[depth], "position");
        writeln!(
            out,
            "The widest level is depth {}, with {}.",
            survey.widest(),
            holding(survey.widest())
        )?;
        if survey.depth() > 0 {
            let is_all = survey.levels.last() == Some(&(survey.farthest.len() as u64));
            let (lead, listed) = (if is_all { ":" } else { ", such as" }, words(&survey.farthest));
            writeln!(
                out,
                "The last level has {}{lead} {}.",
                holding(survey.depth()),
                listed.join(", ")
            )?;
        }
        if let Some(Extent { radius, centre, diameter, ends: [one, other] }) = &self.extent {
            if *diameter == 0 {
                return writeln!(out, "The radius and the diameter are 0.");
            }
            writeln!(out, "The radius is {radius}, around {centre}.")?;
            writeln!(out, "The diameter is {diameter}, from {one} to {other}.")?;
        }
        Ok(())
    }

    fn write_histogram(&self, out: &mut dyn Write) -> io::Result<()> {
        let levels = &self.survey.levels;
        let span = levels.len().div_ceil(ROWS);
        let sums: Vec<u64> = levels.chunks(span).map(|levels| levels.iter().sum()).collect();
        let most = u128::from(sums.iter().copied().max().unwrap_or(1));
        let row = |(first, &sum): (usize, &u64)| {
            let last = (first + span).min(levels.len()) - 1;
            let depths = if first == last { first.to_string() } else { format!("{first}-{last}") };
            let bar = "#".repeat(((u128::from(sum) * BAR + most / 2) / most) as usize);
            vec![depths, sum.to_string(), format!("{bar:<width$}", width = BAR as usize)]
        };
        let rows: Vec<_> = (0..).step_by(span).zip(&sums).map(row).collect();
        table(out, &["depth", "positions", ""], &rows)
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let (pegs, discs) = (self.starts[0].pegs(), self.starts[0].discs());
        writeln!(out, "pegs,discs,depth,positions")?;
        let mut levels = self.survey.levels.iter().enumerate();
        levels.try_for_each(|(depth, count)| writeln!(out, "{pegs},{discs},{depth},{count}"))
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let Self { starts, survey, extent } = self;
        let mut object = json!({
            "pegs": starts[0].pegs(),
            "discs": starts[0].discs(),
            "from": words(starts),
            "positions": survey.positions(),
            "depth": survey.depth(),
            "widest": survey.widest(),
            "farthest": words(&survey.farthest),
            "levels": survey.levels,
        });
        if let Some(extent) = extent {
            object["radius"] = extent.radius.into();
            object["centre"] = extent.centre.to_string().into();
            object["diameter"] = extent.diameter.into();
            object["ends"] = words(&extent.ends).into();
        }
        writeln!(out, "{object}")
    }
}
