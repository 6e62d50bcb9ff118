//! The command line, for any catalogue of games.

mod allocator;
mod batch;
mod board;
mod cell;
mod context;
mod describe;
mod destination;
#[cfg(unix)]
mod disposition;
mod input;
mod limits;
mod probe;
mod probe_program;
mod progress;
mod shell;
mod think;
mod words;

#[cfg(feature = "cli")]
mod annotate;
#[cfg(feature = "cli")]
mod export;
#[cfg(feature = "cli")]
mod fetch;
#[cfg(feature = "cli")]
mod generate;
#[cfg(feature = "cli")]
mod grundy;
#[cfg(feature = "cli")]
mod help;
#[cfg(feature = "cli")]
mod list;
#[cfg(feature = "cli")]
mod manual;
#[cfg(feature = "cli")]
mod pack;
#[cfg(feature = "cli")]
mod play;
#[cfg(feature = "cli")]
mod program;
#[cfg(feature = "cli")]
mod serve;
#[cfg(feature = "cli")]
mod signals;
#[cfg(feature = "cli")]
mod stats;
#[cfg(feature = "cli")]
mod units;
#[cfg(feature = "cli")]
mod verify;

pub use allocator::RecordingAllocator;
pub use describe::describe;
pub use probe_program::probe_main;
#[cfg(feature = "cli")]
pub use program::{main, main_with, run};
