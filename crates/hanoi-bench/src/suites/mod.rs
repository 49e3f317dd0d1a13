//! The suites, a file each.

mod corridors;
mod distance;
mod four_pegs;
mod gpu;
mod grading;
mod minplus;
mod pair;
mod plain;
mod survey;
mod tenfold;
mod towers;
mod web;

use crate::report::COLUMNS;

/// A name, what runs it, and the columns of its table.
type Suite = (&'static str, fn(), &'static [&'static str]);

pub const ALL: &[Suite] = &[
    ("plain", plain::run, COLUMNS),
    ("minplus", minplus::run, COLUMNS),
    ("gpu", gpu::run, COLUMNS),
    ("four-pegs", four_pegs::run, COLUMNS),
    ("corridors", corridors::run, COLUMNS),
    ("distance", distance::run, COLUMNS),
    ("towers", towers::run, COLUMNS),
    ("grading", grading::run, COLUMNS),
    ("survey", survey::run, COLUMNS),
    ("pair", pair::run, COLUMNS),
    ("web", web::run, COLUMNS),
    ("tenfold", tenfold::run, tenfold::COLUMNS),
];
