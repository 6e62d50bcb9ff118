//! Ensures that a table of a user's game matches the game's current code before it is probed.
//!
//! A table matches if every part's header records the current code hash. Otherwise all its values
//! are verified, and a pass is recorded as an empty *marker* file. The marker's name is a hash of
//! the code and of the table's contents, so a change to either invalidates it.

use super::cycles::check_cycles;
use super::reachable::each_reachable;
use super::values::{check_values, count_passes};
use crate::format::{Slot, Store};
use crate::game::Game;
use crate::game::turn_check::TurnCheck;
use crate::machine::{processors, start_pool};
use crate::progress::Progress;
use crate::{Error, OnProgress, Prober, Result};
use etcetera::BaseStrategy;
use std::fs;
use std::hash::Hasher;
use std::path::PathBuf;
use twox_hash::XxHash3_64;

/// The subdirectory of a table's directory that holds its markers.
const MARKER_DIRECTORY: &str = ".verified";

/// A game without a table can still be searched, so this many moves are checked for extra turns.
const TURN_CHECK_MOVES: usize = 1 << 12;

impl<G: Game> Prober<G> {
    /// Fails unless the table matches the game's current code. A repeated call returns at once.
    pub(crate) fn verify_provenance(&self, on_progress: OnProgress<'_>) -> Result<()> {
        if G::IS_TESTED || self.store.accepted_digests.get().is_some() {
            return Ok(());
        }
        let provenance = Provenance::read(&self.store)?;
        if self.store.slots.is_empty() {
            self.check_turns()?;
        } else if !provenance.is_verified() {
            // More threads would only contend for a text game's interpreter lock.
            let thread_count = if G::STORES_ALL_REACHED { 1 } else { processors() };
            start_pool(thread_count)?.install(|| self.check_all_values(on_progress))?;
            provenance.write_marker();
        }
        self.store.accepted_digests.set(provenance.digests).ok();
        Ok(())
    }

    fn check_all_values(&self, on_progress: OnProgress<'_>) -> Result<()> {
        let Self { game, store } = self;
        store.require_whole_stages()?;
        let count_positions = |slot: &Slot| slot.id.positions();
        let position_count = store.slots.iter().map(count_positions).fold(0, u64::saturating_add);
        let total_work = position_count.saturating_mul(count_passes::<G>());
        let progress = Progress::new(on_progress, total_work);
        progress.advance(0)?;
        #[cfg(feature = "solve")]
        let all_codes = store.all_codes()?;
        #[cfg(feature = "solve")]
        let codes = all_codes.as_ref().map(|all| &*all.codes);
        #[cfg(not(feature = "solve"))]
        let codes = None;
        check_values(game, store, &count_positions, 0, codes, &progress)?;
        let has_depths = store.ranges().all(|(_, form)| form.has_depths());
        // Every move of a layered game enters an earlier layer, so it has no cycles.
        if !has_depths && game.layers().is_none() {
            check_cycles(game, store, on_progress)?;
        }
        Ok(())
    }

    fn check_turns(&self) -> Result<()> {
        let Some(turn_check) = TurnCheck::for_game(&self.game) else { return Ok(()) };
        each_reachable(&self.game, 0, TURN_CHECK_MOVES, |position| {
            turn_check.record_reachable(&self.game, position);
            Ok(())
        })?;
        turn_check.finish()
    }
}

/// Whether the table is already known to match the code in `store.table`. No value is read.
#[cfg(feature = "solve")]
pub(crate) fn is_verified(store: &Store) -> Result<bool> {
    Ok(Provenance::read(store)?.is_verified())
}

/// Records that the table has just passed the full check under the code in `store.table`.
#[cfg(feature = "solve")]
pub(crate) fn record_verification(store: &Store) -> Result<()> {
    let provenance = Provenance::read(store)?;
    if !provenance.is_verified() {
        provenance.write_marker();
    }
    Ok(())
}

/// What the headers and trailers of a table's parts record.
struct Provenance<'a> {
    store: &'a Store,
    is_from_current_code: bool,
    digests: Vec<u64>,
    marker_name: String,
}

impl<'a> Provenance<'a> {
    fn read(store: &'a Store) -> Result<Self> {
        let table = &store.table;
        let mut hasher = XxHash3_64::new();
        for word in [table.code_hash, table.fingerprint, table.index_digest] {
            hasher.write_u64(word);
        }
        let mut is_from_current_code = true;
        let mut digests = Vec::new();
        let headers = store.together(&store.slots, |slot| {
            store.read(slot, |part| Ok((part.is_from_code_of(table), part.digest())))
        });
        for (slot, header) in store.slots.iter().zip(headers) {
            let (is_current, digest) = match header {
                // The error is reported by the probe or the verification that needs the part.
                Err(Error::Damaged { .. } | Error::Foreign { .. } | Error::Missing(_)) => continue,
                header => header?,
            };
            is_from_current_code &= is_current;
            digests.push(digest);
            hasher.write(slot.id.file_name().as_bytes());
            hasher.write_u64(digest);
        }
        let marker_name = format!("{:016x}", hasher.finish());
        Ok(Self { store, is_from_current_code, digests, marker_name })
    }

    fn is_verified(&self) -> bool {
        self.is_from_current_code
            || self.list_marker_directories().any(|it| it.join(&self.marker_name).exists())
    }

    /// If no directory is writable, the table is verified again when it is next opened.
    fn write_marker(&self) {
        for directory in self.list_marker_directories() {
            let marker = directory.join(&self.marker_name);
            if fs::create_dir_all(&directory).and_then(|()| fs::write(marker, "")).is_ok() {
                break;
            }
        }
    }

    /// The table's own directory, and then the user's cache for a remote or read-only table.
    fn list_marker_directories(&self) -> impl Iterator<Item = PathBuf> {
        let table = &self.store.table;
        let tables = self.store.places().iter().filter_map(|storage| storage.folder());
        let local = tables.map(|tables| tables.join(&table.name)).filter(|it| it.is_dir());
        let base = etcetera::choose_base_strategy().ok();
        let cache = base.map(|base| base.cache_dir().join("backsolve").join("verified"));
        let directories = local.map(|directory| directory.join(MARKER_DIRECTORY)).chain(cache);
        // A marker cannot identify code that has no hash.
        directories.filter(|_| table.code_hash != 0)
    }
}
