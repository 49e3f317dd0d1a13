//! Tests of the library as users call it, a module a topic.

mod generate;
mod grade;
mod misreading;
mod spellings;
