//! The `hanoi` program.

mod allocator;

#[global_allocator]
static ALLOCATOR: allocator::Reporting = allocator::Reporting;

fn main() -> std::process::ExitCode {
    hanoi_cli::run(std::env::args_os()).into()
}
