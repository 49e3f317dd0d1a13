//! The `hanoi` program.

#[global_allocator]
static ALLOCATOR: hanoi_cli::Allocator = hanoi_cli::Allocator;

fn main() -> std::process::ExitCode {
    hanoi_cli::run(std::env::args_os()).into()
}
