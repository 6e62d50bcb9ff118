//! The one prober: a position's value, its ranked moves and the best line.

mod code_hash;
mod explored;
mod fingerprint;
mod prober;
mod reader;
mod stats;
mod texts;

pub(crate) use code_hash::compute_code_hash;
pub use explored::Explored;
#[cfg(feature = "solve")]
pub(crate) use explored::get_keyed_table_id;
#[cfg(feature = "solve")]
pub(crate) use fingerprint::text_fingerprint;
pub use prober::Prober;
#[cfg(feature = "solve")]
pub(crate) use prober::open_store;
pub(crate) use prober::{Opening, table_id};
pub(crate) use reader::Reader;
pub use reader::{Analysis, Move};
pub(crate) use stats::coverage;
pub use stats::{Counts, Coverage, GroupStats, LongestWin, Stats};
pub(crate) use texts::{Script, Texts, caught};
