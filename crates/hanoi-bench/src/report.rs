//! Timing, and the rows of the table.

use std::process::Command;
use std::time::Instant;

/// The columns of [`figure`] and [`comparison`].
pub const COLUMNS: &[&str] = &["measured", "against", "ratio"];

pub fn heading(suite: &str, columns: &[&str]) {
    println!();
    row(&[&[suite], columns].concat());
    println!("|{}", "---|".repeat(columns.len() + 1));
}

pub fn row(cells: &[&str]) {
    println!("| {} |", cells.join(" | "));
}

/// A measurement that stands alone.
pub fn figure(work: &str, measured: &str) {
    println!("| {work} | {measured} | | |");
}

/// A measurement, what it is held against, and the ratio of its speed to that one's.
pub fn comparison(work: &str, measured: &str, against: &str, ratio: f64) {
    println!("| {work} | {measured} | {against} | {} |", three_digits(ratio));
}

/// The result of `work` and the seconds that it took.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    let result = std::hint::black_box(work());
    (result, start.elapsed().as_secs_f64())
}

/// The result and seconds of the fastest of some runs.
pub fn best_of<T>(runs: usize, mut work: impl FnMut() -> T) -> (T, f64) {
    (0..runs)
        .map(|_| timed(&mut work))
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .expect("at least one run")
}

/// The `hanoi` program with these arguments, which are split at white space.
pub fn program(arguments: &str) -> Command {
    let mut command = Command::new(std::env::current_exe().expect("the program has a path"));
    command.arg("hanoi").args(arguments.split_whitespace());
    command
}

/// A time for people: `1.23 s`, `45.6 ms`.
pub fn seconds(seconds: f64) -> String {
    match seconds {
        1.0.. => format!("{} s", three_digits(seconds)),
        1e-3.. => format!("{} ms", three_digits(seconds * 1e3)),
        _ => format!("{} µs", three_digits(seconds * 1e6)),
    }
}

/// A rate for people: `178e9 pairs/s`.
pub fn rate(per_second: f64, unit: &str) -> String {
    let exponent = (per_second.log10() / 3.0).floor() as i32 * 3;
    format!("{}e{exponent} {unit}/s", three_digits(per_second / 10f64.powi(exponent)))
}

fn three_digits(value: f64) -> String {
    let decimals = (2.0 - value.log10().floor()).clamp(0.0, 4.0) as usize;
    format!("{value:.decimals$}")
}
