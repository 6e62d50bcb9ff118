//! The memory that open tables may use.

use super::block::Block;
use super::keys::StoredKey;
use crate::Result;
use quick_cache::{DefaultHashBuilder, OptionsBuilder, Weighter, sync};
use std::any::Any;
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

/// Keeps what tables hold in memory within a budget, for any number of threads and tables.
///
/// The budget covers blocks, parts' directories and the look-up tables of a game's index. A table
/// cannot do without the last, so it has them even if the budget is smaller.
///
/// A clone shares the blocks and the budget.
#[derive(Clone)]
pub struct Cache(Arc<Shared>);

struct Shared {
    /// By a part's number in this cache, then the high bits of an index.
    blocks: sync::Cache<(u64, u64), Cached, ByBytes>,
    parts: AtomicU64,
    budget: u64,
    /// The share of the budget that is not the evictable blocks'.
    reserved: AtomicU64,
}

/// A file's blocks are all of one kind.
#[derive(Clone)]
enum Cached {
    Values(Block),
    /// A list of an index's keys, and its bytes.
    Keys(Arc<dyn Any + Send + Sync>, usize),
}

#[derive(Clone)]
struct ByBytes;

impl Weighter<(u64, u64), Cached> for ByBytes {
    fn weight(&self, _: &(u64, u64), cached: &Cached) -> u64 {
        match cached {
            Cached::Values(block) => weight(block),
            Cached::Keys(_, bytes) => (bytes + BOOKKEEPING) as u64,
        }
    }
}

const BOOKKEEPING: usize = 256;

pub(super) fn weight(block: &Block) -> u64 {
    (block.bytes() + BOOKKEEPING) as u64
}

impl Cache {
    /// The default budget. Memory is taken only as blocks are read.
    pub const DEFAULT_BYTES: u64 = 256 << 20;

    /// A cache that holds at most `bytes`.
    pub fn new(bytes: u64) -> Self {
        let options = OptionsBuilder::new()
            .weight_capacity(bytes)
            .estimated_items_capacity((bytes >> 15).clamp(1, 1 << 20) as usize)
            // Each shard must hold many of the largest blocks.
            .shards((bytes >> 22).clamp(1, 16) as usize)
            .build()
            .expect("both capacities are given");
        let blocks = sync::Cache::with_options(
            options,
            ByBytes,
            DefaultHashBuilder::default(),
            <_>::default(),
        );
        Self(Arc::new(Shared {
            blocks,
            parts: AtomicU64::new(0),
            budget: bytes,
            reserved: AtomicU64::new(0),
        }))
    }

    /// The bytes now held.
    pub fn used_bytes(&self) -> u64 {
        self.0.blocks.weight() + self.0.reserved.load(Ordering::Relaxed)
    }

    /// What may be kept for good. The rest of the budget serves the tables that do not fit.
    pub(super) fn share(&self) -> u64 {
        self.0.budget / 4 * 3
    }

    pub(super) fn reserve_share(&self, bytes: u64) -> Option<Reserved> {
        self.reserve_within(bytes, self.share())
    }

    pub(super) fn reserve(&self, bytes: u64) -> Option<Reserved> {
        self.reserve_within(bytes, self.0.budget / 16 * 15)
    }

    /// For what a table cannot do without.
    pub(super) fn charge(&self, bytes: u64) -> Option<Reserved> {
        self.reserve_within(bytes, u64::MAX)
    }

    fn reserve_within(&self, bytes: u64, limit: u64) -> Option<Reserved> {
        let grow = |held: u64| held.checked_add(bytes).filter(|&held| held <= limit);
        self.0.reserved.try_update(Ordering::Relaxed, Ordering::Relaxed, grow).ok()?;
        self.resize();
        Some(Reserved { cache: self.clone(), bytes })
    }

    pub(super) fn has(&self, key: (u64, u64)) -> bool {
        self.0.blocks.contains_key(&key)
    }

    pub(super) fn forget(&self, key: (u64, u64)) {
        self.0.blocks.remove(&key);
    }

    fn resize(&self) {
        self.0
            .blocks
            .set_capacity(self.0.budget.saturating_sub(self.0.reserved.load(Ordering::Relaxed)));
    }

    pub(super) fn number_a_part(&self) -> u64 {
        self.0.parts.fetch_add(1, Ordering::Relaxed)
    }

    /// Threads that meet on a block wait for one load. If it fails, each tries for itself.
    #[inline]
    pub(super) fn block(
        &self,
        key: (u64, u64),
        load: impl FnOnce() -> Result<Block>,
    ) -> Result<Block> {
        match self.0.blocks.get_or_insert_with(&key, || load().map(Cached::Values))? {
            Cached::Values(block) => Ok(block),
            Cached::Keys(..) => unreachable!("a part has no keys"),
        }
    }

    /// [`block`](Self::block), for an index.
    pub(super) fn keys<K: StoredKey>(
        &self,
        key: (u64, u64),
        load: impl FnOnce() -> Result<Vec<K>>,
    ) -> Result<Arc<Vec<K>>> {
        let weighed = |keys: Vec<K>| {
            let bytes = keys.iter().map(K::bytes).sum();
            Cached::Keys(Arc::new(keys), bytes)
        };
        match self.0.blocks.get_or_insert_with(&key, || load().map(weighed))? {
            Cached::Keys(keys, _) => Ok(keys.downcast().expect("an index has one type of key")),
            Cached::Values(_) => unreachable!("an index has no values"),
        }
    }
}

/// Bytes of a cache's budget, which go back to it when this is dropped.
pub(super) struct Reserved {
    cache: Cache,
    bytes: u64,
}

impl Drop for Reserved {
    fn drop(&mut self) {
        self.cache.0.reserved.fetch_sub(self.bytes, Ordering::Relaxed);
        self.cache.resize();
    }
}

impl Default for Cache {
    fn default() -> Self {
        Self::new(Self::DEFAULT_BYTES)
    }
}

impl fmt::Debug for Cache {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Cache({} of {} bytes)", self.used_bytes(), self.0.budget)
    }
}
