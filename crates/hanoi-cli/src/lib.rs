//! The `hanoi` command as a function: arguments in, text out, and no mathematics.

mod allocator;
#[cfg(unix)]
mod caps;
mod commands;
mod input;
mod number;
mod outcome;
mod output;
mod puzzle;
mod ranks;
mod work;

pub use allocator::Allocator;

use clap::Parser;
use std::ffi::OsString;

/// Prove, count, solve and grade the Tower of Hanoi, with any number of pegs.
#[derive(Parser)]
#[command(name = "hanoi", bin_name = "hanoi", version, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

/// Runs the program on its arguments, the program's name first, and gives the exit status.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    allocator::report_refusals();
    match Cli::try_parse_from(arguments) {
        Ok(cli) => outcome::exit_status(cli.command.run()),
        Err(usage) => {
            let _ = usage.print();
            usage.exit_code() as u8
        }
    }
}
