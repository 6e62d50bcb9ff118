//! Giving each key a number, in the order in which the keys are met.

use crate::Result;
use crate::game::Word;
use crate::machine::Array;
use crate::vector::fetch_soon;
use foldhash::quality::FixedState;
use rayon::prelude::*;
use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// Stands for the number of a key that has none yet.
pub(super) const NEW: u32 = u32::MAX;

/// Keys are looked up so many at a time, a step for all before the next, so that reads overlap.
const AT_ONCE: usize = 128;

/// The slots in a line of the processor's cache.
const LINE: u32 = 16;

/// A hash table with open addressing, which any number of threads add to.
pub(super) struct Numbering<K> {
    /// 0, or one more than a key's number in the low bits, and some of its hash in the rest.
    slots: Array<u32>,
    keys: Array<K>,
    len: usize,
}

/// A numbering that threads share.
#[derive(Clone, Copy)]
pub(super) struct Shared<'a, K> {
    slots: &'a [AtomicU32],
    pub keys: &'a [K],
}

/// The slot that a new key has, and whether this mention of the key was the one to take it.
#[derive(Clone, Copy)]
pub(super) struct Claim {
    slot: u32,
    is_first: bool,
}

/// The search for one key.
#[derive(Clone, Copy, Default)]
struct Probe {
    home: u32,
    tries: u32,
    /// The high bits of its entry.
    tag: u32,
}

#[inline]
pub(super) fn hash(key: impl Word) -> u64 {
    FixedState::default().hash_one(key)
}

impl<K: Word> Numbering<K> {
    /// Three quarters of the most slots.
    pub const MOST_KEYS: usize = 3 << 30;

    /// It is never to take more than `memory`.
    pub fn new(first: K, memory: usize) -> Result<Self> {
        let keys = Array::zeroed((memory / (size_of::<K>() + 4)).clamp(1, Self::MOST_KEYS))?;
        let mut numbering = Self { slots: Array::zeroed(0)?, keys, len: 1 };
        numbering.keys[0] = first;
        numbering.reserve(1).map(|()| numbering)
    }

    pub fn len(&self) -> usize {
        self.len
    }

    fn slots_for(keys: usize) -> usize {
        (keys * 4).div_ceil(3).next_power_of_two().max(1 << 17)
    }

    /// The memory that so many keys take.
    pub fn bytes_for(keys: usize) -> usize {
        keys * size_of::<K>() + 4 * Self::slots_for(keys)
    }

    /// Makes room for so many keys in all.
    pub fn reserve(&mut self, keys: usize) -> Result<()> {
        let slots = Self::slots_for(keys);
        if slots <= self.slots.len() {
            return Ok(());
        }
        self.slots = Array::zeroed(slots)?;
        let shared = self.share();
        shared.keys.par_chunks(1 << 12).enumerate().for_each(|(task, keys)| {
            Shared { keys: &[], ..shared }
                .claim(shared.keys, task << 12..(task << 12) + keys.len());
        });
        Ok(())
    }

    pub fn share(&mut self) -> Shared<'_, K> {
        let slots = AtomicU32::from_mut_slice(&mut self.slots);
        Shared { slots, keys: &self.keys[..self.len] }
    }

    /// Gives the next numbers to the `fresh` keys that have made their claims.
    pub fn admit<'a>(&mut self, fresh: &[K], claims: impl Iterator<Item = &'a Claim>) {
        let (slots, keys) = (&mut *self.slots, &mut *self.keys);
        let mask = (slots.len() - 1) as u32;
        for (&key, claim) in fresh.iter().zip(claims).filter(|(_, claim)| claim.is_first) {
            keys[self.len] = key;
            self.len += 1;
            let slot = &mut slots[claim.slot as usize];
            *slot = *slot & !mask | self.len as u32;
        }
    }

    /// The keys by their numbers, and then unused room.
    pub fn into_keys(self) -> Array<K> {
        self.keys
    }
}

impl<K: Word> Shared<'_, K> {
    #[inline]
    fn mask(&self) -> u32 {
        (self.slots.len() - 1) as u32
    }

    /// Begins the search for each key.
    #[inline]
    fn aim(&self, keys: &[K], probes: &mut [Probe; AT_ONCE]) {
        for (probe, &key) in probes.iter_mut().zip(keys) {
            let hash = hash(key);
            let (home, tag) = ((hash >> 32) as u32 & self.mask(), hash as u32 & !self.mask());
            *probe = Probe { home, tries: 0, tag };
            fetch_soon(self.slots, home as usize);
        }
    }

    /// The next slot that is empty or whose entry has the probe's tag, and the number in it.
    #[inline]
    fn seek(&self, probe: &mut Probe) -> (u32, u32) {
        loop {
            // All of one line is tried before the next is waited for.
            let slot = (probe.home ^ (probe.tries % LINE)).wrapping_add(probe.tries / LINE * LINE);
            let (slot, mask) = (slot & self.mask(), self.mask());
            let entry = self.slots[slot as usize].load(Relaxed);
            probe.tries += 1;
            if (entry & !mask == probe.tag) | (entry == 0) {
                return (slot, (entry & mask).wrapping_sub(1));
            }
        }
    }

    /// The number of each key, or [`NEW`].
    pub fn find(self, keys: &[K]) -> Vec<u32> {
        let (mut numbers, mut probes) = (vec![0; keys.len()], [Probe::default(); AT_ONCE]);
        for (keys, numbers) in keys.chunks(AT_ONCE).zip(numbers.chunks_mut(AT_ONCE)) {
            self.aim(keys, &mut probes);
            for (number, probe) in numbers.iter_mut().zip(&mut probes) {
                *number = self.seek(probe).1;
                fetch_soon(self.keys, number.wrapping_add(u32::from(*number == NEW)) as usize);
            }
            for ((number, probe), key) in numbers.iter_mut().zip(&mut probes).zip(keys) {
                while self.keys.get(*number as usize).unwrap_or(key) != key {
                    *number = self.seek(probe).1;
                }
            }
        }
        numbers
    }

    /// Finds a slot for each of these `fresh` keys, which may repeat. Until they are admitted, the
    /// numbers past the last stand for places in `fresh`.
    pub fn claim(self, fresh: &[K], places: Range<usize>) -> Vec<Claim> {
        let (mut claims, mut probes) =
            (Vec::with_capacity(places.len()), [Probe::default(); AT_ONCE]);
        let mut entry = (self.keys.len() + places.start) as u32;
        for keys in fresh[places].chunks(AT_ONCE) {
            self.aim(keys, &mut probes);
            for (key, mut probe) in keys.iter().zip(probes) {
                entry += 1;
                claims.push(loop {
                    let (slot, number) = self.seek(&mut probe);
                    if number == NEW {
                        let empty = &self.slots[slot as usize];
                        match empty.compare_exchange(0, probe.tag | entry, Relaxed, Relaxed) {
                            Ok(_) => break Claim { slot, is_first: true },
                            Err(_) => probe.tries -= 1,
                        }
                    } else if fresh.get((number as usize).wrapping_sub(self.keys.len()))
                        == Some(key)
                    {
                        break Claim { slot, is_first: false };
                    }
                });
            }
        }
        claims
    }

    /// The number of a key that has been admitted.
    #[inline]
    pub fn number(&self, claim: Claim) -> u32 {
        (self.slots[claim.slot as usize].load(Relaxed) & self.mask()) - 1
    }
}
