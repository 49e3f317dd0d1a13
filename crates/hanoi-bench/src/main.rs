//! The benchmarks. Each suite checks its answers, times its baseline in the same run, and prints the
//! table that the performance page shows.
//!
//! `cargo run --release -p hanoi-bench -- [SUITE...]` runs the named suites, or all of them.

mod report;
mod suites;

use std::process::ExitCode;

fn main() -> ExitCode {
    // Under the name `hanoi` this is the program itself, so suites time it as it was just built.
    if std::env::args().nth(1).as_deref() == Some("hanoi") {
        return hanoi_cli::run(std::env::args_os().skip(1)).into();
    }
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    let names: Vec<&str> = suites::ALL.iter().map(|&(name, ..)| name).collect();
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        eprintln!("there is no suite {unknown:?}; the suites are {}", names.join(", "));
        return ExitCode::from(2);
    }
    for &(name, suite, columns) in suites::ALL {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            report::heading(name, columns);
            suite();
        }
    }
    ExitCode::SUCCESS
}
