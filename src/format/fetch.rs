//! Getting a table's blocks: from memory where they are, and else from their parts.

use super::block::Block;
use super::held::Held;
use super::resident::Resident;
use super::store::{Slot, Store};
use super::{Form, Part};
use crate::storage::Access;
use crate::{Error, Result, Value};
use arc_swap::ArcSwapOption;
use std::io::ErrorKind;
use std::panic::resume_unwind;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::{self, ScopedJoinHandle};

/// A part is busy after this many reads, and one more for each so many of its bytes. By then,
/// reading what can be kept of it costs little beside the reads that have been made.
const BUSY_READS: u64 = 16;
const BYTES_PER_READ: u64 = 1 << 16;

/// The most reads that a slow storage is given at once.
const SIDE_BY_SIDE: usize = 32;

/// Reads from a file that is kept open. If that fails the file is opened anew, once, since it may
/// have been replaced or mended.
#[inline]
pub(super) fn read_kept<F, T>(
    kept: &ArcSwapOption<F>,
    open: impl Fn() -> Result<F>,
    read: impl Fn(&Arc<F>) -> Result<T>,
) -> Result<T> {
    let is_final = |done: &Result<T>| done.as_ref().err().is_none_or(Error::is_pending);
    let afresh = || {
        // Windows lets nobody replace a file that is mapped, so a failed one is let go.
        kept.store(None);
        let file = Arc::new(open()?);
        let done = read(&file);
        kept.store(is_final(&done).then_some(file));
        done
    };
    let done = kept.load().as_ref().map(&read).unwrap_or_else(&afresh);
    if is_final(&done) { done } else { afresh() }
}

impl Store {
    /// A slot's part, for the caller alone.
    pub fn open(&self, slot: &Slot, access: Access) -> Result<Part> {
        match Part::open_as(&*self.storage, &self.table, &slot.id, access) {
            Err(Error::Io { cause, .. }) if cause.kind() == ErrorKind::NotFound => {
                let what = format!("part {} of {}", slot.id.file_name(), self.table.name);
                Err(self.lacks(what, self.stage_at(slot.id.range.start), 0))
            }
            Ok(part) if !self.is_accepted(&part) => Err(Error::Outdated {
                file: part.path,
                reason: "other code has replaced it since the table was opened".into(),
            }),
            opened => opened,
        }
    }

    fn is_accepted(&self, part: &Part) -> bool {
        let Some(digests) = self.accepted_digests.get() else { return true };
        part.is_from_code_of(&self.table) || digests.contains(&part.digest())
    }

    /// The stored index, for the caller alone, if the table's game needs one.
    pub fn open_index(&self) -> Result<Option<Part>> {
        // A web host would send all of it, even to a caller that wants only its size.
        let access = if self.is_slow() { Access::Random } else { Access::Sequential };
        let open = || match Part::open_index(&*self.storage, &self.table, access) {
            Err(Error::Io { cause, .. }) if cause.kind() == ErrorKind::NotFound => {
                Err(self.lacks(format!("the index of {}", self.table.name), 0, 0))
            }
            opened => opened,
        };
        self.has_index.then(open).transpose()
    }

    /// Reads from a slot's part, which is kept open for probing.
    #[inline]
    pub fn read<T>(&self, slot: &Slot, read: impl Fn(&Arc<Part>) -> Result<T>) -> Result<T> {
        let open = || {
            slot.reads.store(0, Relaxed);
            self.open(slot, Access::Random)
        };
        read_kept(&slot.part, open, read)
    }

    /// Counts a read, and keeps more of the part in memory once it is busy.
    #[inline]
    fn count_read(&self, slot: &Slot, part: &Arc<Part>) {
        let busy = BUSY_READS + part.bytes() / BYTES_PER_READ;
        if slot.reads.load(Relaxed) <= busy && slot.reads.fetch_add(1, Relaxed) == busy {
            self.keep(slot, part);
        }
    }

    #[cold]
    fn keep(&self, slot: &Slot, part: &Arc<Part>) {
        if self.is_slow() || slot.held.get().is_some() {
            return;
        }
        match (slot.id.form == Form::Wdl).then(|| Held::new(part.clone(), &self.cache)).flatten() {
            Some(held) => drop(slot.held.set(held)),
            None => drop(part.keep_directory(&self.cache)),
        }
    }

    /// The outcome at `index`, if a part of the `wdl` form has it.
    #[inline]
    pub fn quick_outcome(&self, index: u64) -> Result<Option<Value>> {
        self.quickest
            .find(index)
            .map(|&(_, number)| self.outcome(&self.slots[number], index))
            .transpose()
    }

    #[inline]
    pub(super) fn outcome(&self, slot: &Slot, index: u64) -> Result<Value> {
        match slot.held.get().and_then(|held| held.outcome(index)) {
            Some(outcome) => Ok(outcome),
            None => self.outcome_from_file(slot, index),
        }
    }

    fn outcome_from_file(&self, slot: &Slot, index: u64) -> Result<Value> {
        self.read(slot, |part| part.outcome(index).inspect(|_| self.count_read(slot, part)))
    }

    #[inline]
    pub(super) fn resident(&self, index: u64) -> Option<&Block> {
        self.resident.get()?.get(index)
    }

    /// Brings values from memory into the processor's cache. No read here depends on another, so
    /// their waits overlap, where a probe of each would wait in turn.
    #[inline]
    pub fn warm(&self, indices: impl Iterator<Item = u64>) {
        let byte = |index| self.resident(index).map_or(0, |block| block.byte_of(index));
        std::hint::black_box(indices.map(byte).fold(0, |all, byte| all ^ byte));
    }

    /// The unpacked block that gives the value at `index`, if a part holds it.
    pub(super) fn cached_block(&self, index: u64) -> Result<Option<Block>> {
        let Some((range, number)) = self.richest.find(index) else { return Ok(None) };
        let slot = &self.slots[*number];
        self.read(slot, |part| {
            let bits = part.header.block_bits;
            let key = (slot.cache_number, index >> bits);
            let load = || part.block(index).inspect(|_| self.count_read(slot, part));
            let mut block = self.cache.block(key, load)?;
            // The file may have been replaced by one with blocks of another size.
            if !block.range.contains(&index) {
                block = load()?;
            }
            block.range = block.range.start.max(range.start)..block.range.end.min(range.end);
            if self.resident.get_or_init(|| self.lay_out(bits)).adopt(index, &block, &self.cache) {
                self.cache.forget(key);
            }
            Ok(Some(block))
        })
    }

    fn lay_out(&self, block_bits: u32) -> Resident {
        let (end, form) =
            (self.ranges().last().map_or(0, |(range, _)| range.end), self.slots[0].id.form);
        let bytes = if form == Form::Outcome { end / 8 } else { end };
        // The `wdl` form is unpacked only for a scan, and needs the room for its packed parts.
        Resident::new(
            end,
            block_bits,
            bytes <= self.cache.share() && form != Form::Wdl,
            &self.cache,
        )
    }

    /// The block that holds `index`, from the file.
    pub fn block(&self, slot: &Slot, index: u64) -> Result<Block> {
        self.read(slot, |part| part.block(index))
    }

    /// Asks a slow storage for the blocks of these indices side by side. A failure is met again by
    /// the probe that needs the block.
    pub fn fetch_together(&self, indices: &[u64]) {
        let mut wanted = Vec::from(indices);
        wanted.retain(|&index| self.resident(index).is_none());
        wanted.sort_unstable();
        // The parts come first, so that no two threads open the same one.
        let mut closed = Vec::from_iter(wanted.iter().filter_map(|&index| self.slot_of(index)));
        closed.retain(|slot| slot.part.load().is_none());
        closed.dedup_by_key(|slot| slot.cache_number);
        self.together(&closed, |slot| self.read(slot, |_| Ok(()))).for_each(drop);
        let block = |index: u64| {
            let slot = self.slot_of(index)?;
            let key = (slot.cache_number, index >> slot.part.load().as_ref()?.header.block_bits);
            (!self.cache.has(key)).then_some((key, index))
        };
        let mut blocks = Vec::from_iter(wanted.into_iter().filter_map(block));
        blocks.dedup_by_key(|(key, _)| *key);
        self.together(&blocks, |&(_, index)| self.cached_block(index)).for_each(drop);
    }

    /// What `read` gives for each item, in order. A slow storage is given many reads at once.
    pub fn together<T: Sync, R: Send>(
        &self,
        items: &[T],
        read: impl Fn(&T) -> R + Sync,
    ) -> impl Iterator<Item = R> {
        let at_once = if self.is_slow() { SIDE_BY_SIDE } else { 1 };
        items.chunks(at_once).flat_map(move |items| side_by_side(items, &read))
    }
}

fn side_by_side<T: Sync, R: Send>(items: &[T], work: &(impl Fn(&T) -> R + Sync)) -> Vec<R> {
    // A browser has no threads, and there a read only notes what it wants.
    if items.len() == 1 || cfg!(target_family = "wasm") {
        return items.iter().map(work).collect();
    }
    thread::scope(|scope| {
        let start =
            |item| thread::Builder::new().spawn_scoped(scope, move || work(item)).or(Err(item));
        let finish = |thread: ScopedJoinHandle<'_, R>| {
            thread.join().unwrap_or_else(|panic| resume_unwind(panic))
        };
        let started = Vec::from_iter(items.iter().map(start));
        started.into_iter().map(|started| started.map_or_else(work, finish)).collect()
    })
}
