//! Verifies a table's files, values and statistics.

use super::listed::Listed;
use super::values::{check_values, count_passes};
use crate::format::{DIGEST_BITS, Form, Slot, Store, Summary, tally};
use crate::game::Game;
use crate::progress::Progress;
use crate::storage::Access;
use crate::value::Values;
use crate::{Error, OnProgress, Prober, Result};
use rayon::prelude::*;
use std::ops::Range;

/// How far to check. Each level includes the checksums.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Check {
    /// Every byte against its checksum, and the files against the manifest if there is one.
    Checksums,
    /// Random positions, spread evenly over every part, against their forward moves.
    Sample {
        /// How many. Each part gives at least one.
        positions: u64,
        /// The same seed draws the same positions.
        seed: u64,
    },
    /// Every position against its forward moves, and the statistics against the values.
    Full,
}

/// What was checked and found right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verified {
    /// Part files, and any stored index.
    pub files: usize,
    /// Their size.
    pub bytes: u64,
    /// Positions checked against their moves.
    pub positions: u64,
    /// Whether the table has a manifest, against which its files were checked too.
    pub has_manifest: bool,
}

impl<G: Game> Prober<G> {
    /// Checks every part at hand, of every form, on all threads.
    ///
    /// Depth falls strictly along best play, so only the true depths of the stored positions pass
    /// [`Check::Full`]. In a game of your own it also checks positions that share their indices.
    /// docs/trust.md says exactly what that proves.
    ///
    /// # Errors
    /// [`Error::Damaged`], [`Error::Foreign`] or [`Error::Outdated`] names the first bad file, and
    /// [`Error::BadGame`] the method that is at fault. [`Error::Missing`] says that the files are
    /// sound, but that a part among them is absent.
    pub fn verify(&self, check: Check, watch: OnProgress<'_>) -> Result<Verified> {
        verify(self.game(), &self.store, check, watch)
    }
}

pub(crate) fn verify<G: Game>(
    game: &G,
    store: &Store,
    check: Check,
    watch: OnProgress<'_>,
) -> Result<Verified> {
    store.require_any()?;
    let stored: u128 = store.slots.iter().map(|slot| u128::from(slot.id.positions())).sum();
    let quota = |slot: &Slot| match check {
        Check::Checksums => 0,
        Check::Full => slot.id.positions(),
        Check::Sample { positions, .. } => {
            let share = (u128::from(positions) * u128::from(slot.id.positions())).div_ceil(stored);
            slot.id.positions().min(share as u64)
        }
    };
    let positions = store.slots.iter().map(quota).fold(0, u64::saturating_add);
    let work = positions.saturating_mul(count_passes::<G>());
    let progress = Progress::new(watch, work.saturating_add(store.slots.len() as u64));
    let listed = Listed::of(store)?;
    let sizes: Vec<Result<u64>> = (store.slots.par_iter())
        .map(|slot| {
            let bytes = listed.check(&store.open(slot, Access::Sequential)?)?;
            progress.advance(1).map(|()| bytes)
        })
        .collect();
    let index = store.open_index()?.map(|index| listed.check(&index));
    let files = sizes.len() + usize::from(index.is_some());
    let bytes = sizes.into_iter().chain(index).sum::<Result<u64>>()?;
    listed.require_all(store)?;
    store.require_whole_forms()?;
    let seed = if let Check::Sample { seed, .. } = check { seed } else { 0 };
    let all = (check == Check::Full).then(|| store.all_codes()).transpose()?.flatten();
    if check != Check::Checksums {
        let codes = all.as_ref().map(|all| &*all.codes);
        check_values(game, store, &quota, seed, codes, &progress)?;
    }
    if check == Check::Full {
        let mut full_parts = store.slots.iter().filter(|slot| slot.id.form == Form::Full);
        full_parts.try_for_each(|slot| check_summary(game, store, slot))?;
    }
    Ok(Verified { files, bytes, positions, has_manifest: listed.exists() })
}

fn check_summary<G: Game>(game: &G, store: &Store, slot: &Slot) -> Result<()> {
    let part = store.open(slot, Access::Sequential)?;
    let Range { start, end } = slot.id.range;
    let count = |piece: u64| {
        let range = start.max(piece << DIGEST_BITS)..end.min((piece + 1) << DIGEST_BITS);
        let mut values = Values::zeroed(&range)?;
        values.deep = part.read(range.start, &mut values.codes)?;
        Ok(tally(values.span(), &|at| game.group(at)))
    };
    let add = |mut sum: Summary, more| {
        sum.add(more);
        Ok(sum)
    };
    let counted = (start >> DIGEST_BITS..end.div_ceil(1 << DIGEST_BITS))
        .into_par_iter()
        .map(count)
        .try_reduce(Summary::default, add);
    if !part.summary()?.agrees_with(counted?) {
        return Err(Error::damaged(&slot.path, "its statistics do not match its values"));
    }
    Ok(())
}
