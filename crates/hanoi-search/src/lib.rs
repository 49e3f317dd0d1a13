//! The search engines of `hanoi`, and the job control and work-folder store that they share.

pub mod boundary;
pub mod corridor;
mod deadline;
mod halt;
pub mod irregular;
mod job;
mod memory;
mod mirror;
mod npy;
pub mod pair;
mod store;
pub mod survey;
mod team;
mod threads;

pub use deadline::Deadline;
pub use halt::Halt;
pub use job::{Job, Progress};
pub use memory::{Reservation, show_bytes};
pub use minplus::Device;
pub use store::{Store, stored_files};
pub use team::{Link, Team, rehearse};
