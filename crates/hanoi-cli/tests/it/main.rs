//! Tests of the program as users run it, a module a command.

mod device;
mod distance;
mod generate;
mod grade;
mod graph;
mod help;
mod limits;
mod manual;
mod matrix;
mod program;
mod survey;
mod towers;
mod verify;
mod verify_four_pegs;
