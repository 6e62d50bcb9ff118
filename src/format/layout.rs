//! The records of a part file, and its name.
//!
//! A file is a header, blocks, a directory of their offsets, counts, and a trailer. Each checksum
//! is seeded with the identity of what it covers, so bytes that are intact but misplaced fail too.

use super::Form;
use std::ops::Range;
use twox_hash::XxHash3_64;
use zerocopy::little_endian::{U32, U64};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

pub(super) const CHECKSUM_BYTES: usize = 8;

/// A depth that is too great for its position's byte.
#[derive(FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub(super) struct DeepRecord {
    pub offset: U32,
    pub depth: U32,
}

/// How many positions of one group are won and lost at one depth, or drawn. Or else, in place
/// of `positions`, the index of its longest win.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub(super) struct CountRecord {
    pub group: U32,
    pub depth: U32,
    pub outcome: u8,
    pub positions: U64,
}

/// A checksum follows it, and ends the file.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub(super) struct Trailer {
    pub directory_at: U64,
    pub counts_at: U64,
    pub longest_win_at: U64,
    pub digest: U64,
}

pub(super) fn checksum(seed: u64, bytes: &[u8]) -> u64 {
    XxHash3_64::oneshot_with_seed(seed, bytes)
}

/// Appends the checksum of the bytes from `start` on.
#[cfg(feature = "solve")]
pub(super) fn seal(seed: u64, bytes: &mut Vec<u8>, start: usize) {
    bytes.extend(checksum(seed, &bytes[start..]).to_le_bytes());
}

/// The bytes before a closing checksum, if they match it.
pub(super) fn unseal(seed: u64, sealed: &[u8]) -> Option<&[u8]> {
    let (bytes, sum) = sealed.split_last_chunk()?;
    (checksum(seed, bytes) == u64::from_le_bytes(*sum)).then_some(bytes)
}

/// The seed of a block's checksum, from the header's checksum and the block's number in the file.
pub(super) fn block_seed(identity: u64, block: u64) -> u64 {
    identity.wrapping_add(1).wrapping_add(block)
}

/// A table this large fits no file system, and even building its index would take long.
pub(crate) const MOST_POSITIONS: u64 = 1 << 48;

pub(super) const INDEX_FILE: &str = "index.bst";

/// Which table a file belongs to.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct TableId {
    pub name: String,
    pub positions: u64,
    /// Of the rules and the index, or 0 where the name alone fixes them.
    pub fingerprint: u64,
    /// Identifies the code or the pinned version of a user's game. 0 if it is unknown.
    pub code_hash: u64,
    /// The digest of the stored index that the values belong to. 0 if there is none or it is unknown.
    pub index_digest: u64,
}

impl TableId {
    /// What a storage calls one of its parts.
    pub fn file(&self, part: &PartId) -> String {
        format!("{}/{}", self.name, part.file_name())
    }

    /// The same for the stored index, in a table that has one.
    pub fn index_file(&self) -> String {
        format!("{}/{INDEX_FILE}", self.name)
    }
}

/// Which piece of a table a file holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PartId {
    pub form: Form,
    pub range: Range<u64>,
}

impl PartId {
    pub fn file_name(&self) -> String {
        format!("{}-{}-{}.bst", self.form, self.range.start, self.range.end)
    }

    /// `None` for any file that [`file_name`](Self::file_name) does not name.
    pub fn from_file_name(name: &str) -> Option<Self> {
        let (form, range) = name.strip_suffix(".bst")?.split_once('-')?;
        let (first, end) = range.split_once('-')?;
        let form = Form::ALL.into_iter().find(|known| known.as_str() == form)?;
        let id = Self { form, range: first.parse().ok()?..end.parse().ok()? };
        (!id.range.is_empty() && id.file_name() == name).then_some(id)
    }

    pub fn positions(&self) -> u64 {
        self.range.end - self.range.start
    }
}
