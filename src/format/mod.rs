//! The file format: one long array of values, cut into part files of compressed blocks.
//!
//! Nothing here knows a game's rules. docs/format.md specifies the bytes.
//!
//! What is kept in memory, all of it but the last within the [`Cache`]'s budget:
//!
//! | Where | What | For |
//! |---|---|---|
//! | `resident` | Unpacked blocks, for good | A table that fits |
//! | `cache` | Unpacked blocks, until they are evicted | One that does not |
//! | `held` | A whole part, still packed | A busy part of the `wdl` form |
//! | `part` | Its directory | Any other busy part |
//! | `cursor` | One thread's latest blocks | A scan |

mod atlas;
mod block;
mod cache;
mod cursor;
mod fetch;
mod form;
mod header;
mod held;
mod index;
mod keys;
mod layout;
mod nibbles;
mod part;
mod phrases;
mod resident;
mod stages;
mod store;
mod summary;
mod unpack;

pub(crate) use block::Stored;
pub use cache::Cache;
pub(crate) use cursor::Cursor;
pub use form::Form;
pub(crate) use index::Index;
pub(crate) use keys::StoredKey;
pub(crate) use layout::{MOST_POSITIONS, PartId, TableId};
pub(crate) use part::Part;
pub(crate) use store::{Slot, Store};
pub(crate) use summary::Summary;

#[cfg(feature = "solve")]
mod encode;
#[cfg(feature = "solve")]
mod frames;
#[cfg(feature = "solve")]
mod index_writer;
#[cfg(feature = "solve")]
mod scan;
#[cfg(feature = "solve")]
mod sha256;
#[cfg(feature = "solve")]
mod tally;
#[cfg(feature = "solve")]
mod writer;
#[cfg(feature = "solve")]
pub(crate) use {
    encode::Effort,
    header::Header,
    index_writer::write_index,
    keys::NewKey,
    tally::{DIGEST_BITS, tally},
    writer::{Groups, PartWriter},
};
