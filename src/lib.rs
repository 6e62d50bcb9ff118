//! Retrograde endgame tablebases for Dodgem and other small games.
//!
//! A [`Table`] answers for any game, with positions as text:
//!
//! ```
//! use backsolve::{Outcome, Table};
//!
//! // Orders 3 and 4 of Dodgem are built in, so the folder need not exist.
//! let table = Table::open("dodgem-4", "tablebases")?;
//! let report = table.probe("w..b/.b../...w/..w. b")?;
//! assert_eq!(report.value.outcome(), Outcome::Win);
//! assert_eq!(report.value.depth(), Some(5));
//! println!("play {}", report.moves[0].name);
//! # Ok::<(), backsolve::Error>(())
//! ```
//!
//! A [`Prober`] does the same with a game's own positions, and builds no strings. The traits in
//! [`game`] define a new game, a [`Catalogue`] gives it a name, and a [`storage::Storage`] is a new
//! place for tables to lie.
//!
//! With default features off the crate only probes. The `solve` feature adds generating, verifying
//! and packing, `cli` the command line, and `http` tables at a URL.

#[cfg(feature = "api")]
pub mod api;
mod builtin;
pub mod catalogue;
#[cfg(feature = "probe-cli")]
pub mod cli;
pub mod diagram;
mod error;
mod format;
pub mod game;
pub mod games;
pub mod grundy;
pub mod index;
#[cfg(any(feature = "api", feature = "probe-cli"))]
mod json;
mod machine;
pub mod play;
mod probe;
mod progress;
#[cfg(feature = "solve")]
mod query;
mod search;
#[cfg(feature = "cli")]
pub mod serve;
#[cfg(feature = "solve")]
mod solving;
pub mod storage;
mod table;
mod text;
mod value;
#[cfg(feature = "solve")]
mod vector;
pub mod verify;

/// Generating tables, and packing them.
#[cfg(feature = "solve")]
pub mod solve {
    pub use crate::builtin::{estimate_named, generate_named};
    pub use crate::solving::*;
}

pub use catalogue::Catalogue;
pub use error::{Error, ErrorKind, Maker, Missing, Refusal, Remedy, Result};
pub use format::{Cache, Form};
pub use probe::{
    Analysis, Counts, Coverage, Explored, GroupStats, LongestWin, Move, Prober, Stats,
};
pub use progress::{OnProgress, UNWATCHED};
#[cfg(feature = "solve")]
pub use query::{Filter, Query, Selection};
pub use search::Effort;
#[cfg(feature = "solve")]
pub use table::Boards;
pub use table::{Answer, RankedMove, Report, Table, TextProber};
pub use text::LONGEST_POSITION;
pub use value::{Outcome, Value};

#[cfg(doctest)]
#[doc = include_str!("../docs/rust.md")]
struct ManualExamples;

#[cfg(doctest)]
#[doc = include_str!("../docs/search.md")]
struct SearchExamples;

#[cfg(all(doctest, feature = "cli"))]
#[doc = include_str!("../docs/own-game.md")]
struct OwnGameExamples;
