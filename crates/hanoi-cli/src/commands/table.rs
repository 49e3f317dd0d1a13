//! `hanoi table`.

use crate::number;
use crate::outcome::{Failure, Outcome, Verdict};
use crate::output::{message, results};
use hanoi::frame_stewart::Split;
use hanoi::frame_stewart::{Row, Table};
use hanoi::{Basis, Error, UBig};
use serde_json::json;
use std::io::{self, Write};
use std::ops::RangeInclusive;

const DEFAULT_STEPS: u32 = 8;

/// Tabulate the fewest moves, the step and the best split over ranges of pegs and discs
#[derive(clap::Args)]
#[command(after_help = "Examples:
  hanoi table --pegs 3..8 --discs 1..64
  hanoi table --pegs 4..6 --discs 1..20 --format csv
  hanoi table --pegs 4 --discs 0..1000 --format bfile
  hanoi table --pegs 3..8 --triangle")]
pub(crate) struct Args {
    /// The numbers of pegs, such as 4 or 3..8, both ends included
    #[arg(long, value_name = "RANGE", default_value = "3", allow_hyphen_values = true, value_parser = number::range)]
    pegs: RangeInclusive<u64>,
    /// The numbers of discs
    #[arg(long, alias = "disks", value_name = "RANGE", default_value = "1..20", allow_hyphen_values = true, value_parser = number::range)]
    discs: RangeInclusive<u64>,
    /// How to write the table
    #[arg(long, default_value = "text", ignore_case = true)]
    format: Layout,
    /// Print only Pascal's triangle of the steps' run lengths, for this many steps [default: 8]
    #[arg(long, value_name = "STEPS", value_parser = number::word::<u32>)]
    triangle: Option<Option<u32>>,
    /// Print one JSON object
    #[arg(long, conflicts_with = "format")]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Layout {
    Text,
    Csv,
    #[value(alias = "md")]
    Markdown,
    #[value(alias = "b-file")]
    Bfile,
}

impl Args {
    pub(crate) fn run(self) -> Outcome {
        let table = Table::new(self.pegs.clone(), self.discs.clone())?;
        let triangle = table.triangle(self.triangle.flatten().unwrap_or(DEFAULT_STEPS))?;
        let (layout, only_triangle) = (self.format, self.triangle.is_some());
        if layout == Layout::Bfile && (only_triangle || triangle.len() > 1) {
            let (first, last) = self.pegs.into_inner();
            let given =
                if only_triangle { "a triangle".into() } else { format!("{first}..{last}") };
            let cause = format!("a b-file holds the counts for one number of pegs, not {given}");
            return Err(Error::Input(cause).into());
        }
        results(|out| {
            let rows = table.rows();
            match layout {
                _ if self.json => write_json(out, rows.take_while(|_| !only_triangle), &triangle)?,
                Layout::Bfile => {
                    let mut unproved = None;
                    for row in rows {
                        writeln!(out, "{} {}", row.discs, row.moves)?;
                        unproved =
                            unproved.or((row.basis == Basis::Conjecture).then_some(row.discs));
                    }
                    if let Some(discs) = unproved {
                        message(&format!("from {discs} discs on, these are {}", Basis::CAVEAT));
                    }
                }
                _ if only_triangle => layout.write_triangle(out, &triangle)?,
                Layout::Csv => layout.write_counts(out, &table)?,
                Layout::Text | Layout::Markdown => {
                    layout.write_counts(out, &table)?;
                    if table.last_rows().any(|row| row.basis == Basis::Conjecture) {
                        writeln!(
                            out,
                            "\nA conjecture row is the Frame-Stewart number, which is not known to be the fewest."
                        )?;
                    }
                    writeln!(out, "\nFor how many discs in a row the step is 1, 2, 4, ...:\n")?;
                    layout.write_triangle(out, &triangle)?;
                }
            }
            Ok::<_, Failure>(Verdict::Done)
        })
    }
}

impl Layout {
    fn write_counts(self, out: &mut dyn Write, table: &Table) -> io::Result<()> {
        let split = |split: Split| match self {
            // A spreadsheet would read (7) as minus seven, and 4,100 as one number.
            Self::Csv => split.piles().iter().map(u64::to_string).collect::<Vec<_>>().join("+"),
            _ => split.to_string(),
        };
        let cells = |row: Row| {
            let numbers = [row.pegs.into(), row.discs.into(), row.moves, row.step];
            let words = [row.split.map(split).unwrap_or_default(), row.basis.to_string()];
            numbers.iter().map(UBig::to_string).chain(words).collect()
        };
        let headings = ["pegs", "discs", "moves", "step", "split", "basis"].map(String::from);
        self.write_grid(out, &headings, table.last_rows().map(cells), table.rows().map(cells))
    }

    fn write_triangle(self, out: &mut dyn Write, triangle: &[(u64, Vec<UBig>)]) -> io::Result<()> {
        let steps = (0..triangle[0].1.len()).map(|level| format!("step {}", 1u64 << level));
        let headings: Vec<String> = ["pegs".into()].into_iter().chain(steps).collect();
        let rows = triangle.iter().map(|(pegs, runs)| {
            [pegs.to_string()].into_iter().chain(runs.iter().map(UBig::to_string)).collect()
        });
        self.write_grid(out, &headings, rows.clone(), rows)
    }

    /// Streams `rows`, in columns that are wide enough for the `widest` of them.
    fn write_grid(
        self,
        out: &mut dyn Write,
        headings: &[String],
        widest: impl Iterator<Item = Vec<String>>,
        mut rows: impl Iterator<Item = Vec<String>>,
    ) -> io::Result<()> {
        let mut widths: Vec<usize> = headings.iter().map(String::len).collect();
        for row in widest {
            widths.iter_mut().zip(row).for_each(|(width, cell)| *width = cell.len().max(*width));
        }
        let mut line = |cells: &[String]| match self {
            Self::Csv => writeln!(out, "{}", cells.join(",")),
            Self::Markdown => writeln!(out, "| {} |", cells.join(" | ")),
            Self::Text | Self::Bfile => {
                let pad = |(cell, width): (&String, &usize)| {
                    " ".repeat(width.saturating_sub(cell.len())) + cell
                };
                writeln!(
                    out,
                    "{}",
                    cells.iter().zip(&widths).map(pad).collect::<Vec<_>>().join("  ")
                )
            }
        };
        line(headings)?;
        if self == Self::Markdown {
            line(&vec!["---:".into(); headings.len()])?;
        }
        rows.try_for_each(|row| line(&row))
    }
}

fn write_json(
    out: &mut dyn Write,
    rows: impl Iterator<Item = Row>,
    triangle: &[(u64, Vec<UBig>)],
) -> io::Result<()> {
    write!(out, "{{\"rows\":[")?;
    for (i, row) in rows.enumerate() {
        let row = json!({
            "pegs": row.pegs,
            "discs": row.discs,
            "moves": row.moves.to_string(),
            "step": row.step.to_string(),
            "split": row.split.as_ref().map(Split::piles),
            "basis": row.basis.name(),
        });
        write!(out, "{}{row}", if i == 0 { "" } else { "," })?;
    }
    let entry = |(pegs, runs): &(u64, Vec<UBig>)| json!({ "pegs": pegs, "runs": runs.iter().map(UBig::to_string).collect::<Vec<_>>() });
    writeln!(out, "],\"triangle\":{}}}", json!(triangle.iter().map(entry).collect::<Vec<_>>()))
}
