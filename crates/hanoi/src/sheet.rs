//! Tables as spreadsheets save them: commas, semicolons or tabs, headings in any letter case, and
//! perhaps a title above or blank rows between. And cells that are safe to give back to them.

use crate::puzzle::Object;
use crate::{Error, Result};
use csv::{ReaderBuilder, StringRecord, StringRecordsIntoIter, Trim};
use serde_json::Value;
use std::collections::HashSet;

/// The rows above the headings that are looked through.
const MAX_TITLE_ROWS: usize = 100;

/// As many as a spreadsheet has.
const MAX_COLUMNS: usize = 1 << 14;

/// The characters of a heading that are kept, since every row has a copy.
const MAX_HEADING: usize = 200;

/// The rows under the headings, each as its line number and its cells by their columns' names.
pub(crate) struct Sheet<'a> {
    records: StringRecordsIntoIter<&'a [u8]>,
    lines: Lines<'a>,
    headings: StringRecord,
    names: Vec<String>,
    /// The cells up to the last that is asked for, which a row has even if it ends sooner.
    least_cells: usize,
}

impl<'a> Sheet<'a> {
    /// Finds the row that names every `required` column. Those and the `optional` ones go by the
    /// names given here, however the sheet spells them.
    pub(crate) fn with_columns(
        text: &'a str,
        required: &[&str],
        optional: &[&str],
    ) -> Result<Self> {
        for delimiter in *b",;\t|" {
            let mut reader = ReaderBuilder::new();
            reader.has_headers(false).flexible(true).trim(Trim::All).delimiter(delimiter);
            let mut records = reader.from_reader(text.as_bytes()).into_records();
            let is_heading = |record: &StringRecord| {
                required.iter().all(|name| places(record, name).count() > 0)
            };
            let Some(headings) = records.by_ref().take(MAX_TITLE_ROWS).flatten().find(is_heading)
            else {
                continue;
            };
            if headings.len() > MAX_COLUMNS {
                let cause = format!("the table is past the limit of {MAX_COLUMNS} columns");
                return Err(Error::Limit(cause));
            }
            let (mut names, mut least_cells) = (distinct_names(&headings), 0);
            for &name in required.iter().chain(optional) {
                match places(&headings, name).collect::<Vec<_>>()[..] {
                    [] => {}
                    [at] => (names[at], least_cells) = (name.into(), least_cells.max(at + 1)),
                    _ => return Err(Error::Input(format!("two columns are headed {name:?}"))),
                }
            }
            let lines = Lines { text: text.as_bytes(), at: 0, line: 1 };
            return Ok(Self { records, lines, headings, names, least_cells });
        }
        let wanted = [required, optional].concat().join(",");
        Err(Error::Input(format!("no row has the column headings {wanted}")))
    }
}

fn places(record: &StringRecord, name: &str) -> impl Iterator<Item = usize> {
    (0..record.len()).filter(move |&at| record[at].trim_matches('"').eq_ignore_ascii_case(name))
}

/// The headings, with the column's number added to each that is empty or came before.
fn distinct_names(headings: &StringRecord) -> Vec<String> {
    let mut taken = HashSet::new();
    let name = |(column, heading): (usize, &str)| {
        let mut name: String = heading.chars().take(MAX_HEADING).collect();
        while name.is_empty() || !taken.insert(name.clone()) {
            name = format!("{}_{column}", if name.is_empty() { "column" } else { &name });
        }
        name
    };
    (1..).zip(headings).map(name).collect()
}

/// Whether a line among JSON lines is blank, a comment or the fence of a pasted block.
pub(crate) fn is_filler(line: &[u8]) -> bool {
    matches!(line.trim_ascii(), [] | [b'#', ..] | [b'/', b'/', ..] | [b'`', b'`', b'`', ..])
}

/// A value as the text of a cell. What a spreadsheet would run as a formula gets a leading quote.
pub fn spreadsheet_cell(value: &Value) -> String {
    let is_formula = |text: &str| {
        let is_negative_number = text.starts_with('-') && text.parse().is_ok_and(f64::is_finite);
        text.trim_start().starts_with(['=', '+', '-', '@']) && !is_negative_number
            || text.starts_with(['\t', '\r'])
    };
    match value {
        Value::Null => String::new(),
        Value::String(text) if is_formula(text) => format!("'{text}"),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

impl Iterator for Sheet<'_> {
    type Item = (usize, Result<Object>);

    fn next(&mut self) -> Option<Self::Item> {
        // Joined files repeat their headings.
        let is_data = |record: &StringRecord| {
            let is_fence = record.len() == 1 && record[0].starts_with("```");
            record.iter().any(|cell| !cell.is_empty()) && *record != self.headings && !is_fence
        };
        // Reading from memory that is known to be text, with rows of any length, cannot fail.
        let record = self.records.by_ref().flatten().find(is_data)?;
        let line = self.lines.of(record.position().map_or(0, |position| position.byte() as usize));
        if record.iter().skip(self.headings.len()).any(|cell| !cell.is_empty()) {
            let cause =
                "it has more cells than there are headings; put quotes around a cell with commas";
            return Some((line, Err(Error::Input(cause.into()))));
        }
        let padding = std::iter::repeat_n("", self.least_cells.saturating_sub(record.len()));
        let cells = record.iter().chain(padding).zip(&self.headings).zip(&self.names);
        let shown = cells.filter(|((cell, heading), _)| !(cell.is_empty() && heading.is_empty()));
        Some((line, Ok(shown.map(|((cell, _), name)| (name.clone(), cell.into())).collect())))
    }
}

/// Line numbers. The CSV reader's own are those of the blank lines before a row.
struct Lines<'a> {
    text: &'a [u8],
    at: usize,
    line: usize,
}

impl Lines<'_> {
    fn of(&mut self, offset: usize) -> usize {
        while self.at < offset || matches!(self.text.get(self.at), Some(b'\r' | b'\n')) {
            self.line += usize::from(
                matches!(self.text[self.at..], [b'\n', ..])
                    || self.text[self.at] == b'\r' && self.text.get(self.at + 1) != Some(&b'\n'),
            );
            self.at += 1;
        }
        self.line
    }
}
