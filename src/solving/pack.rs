//! Writing a table out in a chosen form, ready to host or copy.

use super::folder::{Claim, set_aside};
use super::listing::{describe, write_lists, write_manifest};
use super::options::stages_up_to;
use crate::format::{Effort, Form, Header, Part, PartId, PartWriter, Slot, Store};
use crate::progress::Progress;
use crate::storage::{Access, Draft, Folder};
use crate::value::{Deep, Values, code};
use crate::verify::Listed;
use crate::{Error, OnProgress, Result, Table};
use rayon::prelude::*;
use std::cell::Cell;
use std::path::{Path, PathBuf};

/// The positions in memory at once, and those that one thread decompresses.
const IN_MEMORY: u64 = 1 << 24;
const TASK: usize = 1 << 18;

/// The slowest compression takes about a minute of one thread's time on a table this large.
const UTMOST_POSITIONS: u64 = 1 << 28;

/// How to pack. A [`Form`] will do for one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Packing {
    /// By default, every form that is at hand.
    pub form: Option<Form>,
    /// Blocks a quarter the size, which makes a probe that misses the cache two to three times as
    /// quick. The `wdl` form gains nothing, and is written as usual.
    pub small_blocks: bool,
    /// Only the endgames with at most so many counters a side.
    pub max_counters: Option<u32>,
}

impl From<Form> for Packing {
    fn from(form: Form) -> Self {
        Self { form: Some(form), ..Self::default() }
    }
}

/// What was written.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Packed {
    /// Part files, and any stored index.
    pub files: usize,
    /// Their size.
    pub bytes: u64,
    /// The positions in the parts, counted once for each form.
    pub positions: u64,
    /// The new paths of the files that other rules made, which were moved out of the table.
    pub outdated: Vec<PathBuf>,
}

/// Writes the parts at hand of `table` into its own folder in `tables`, as `packing` says, and
/// then a [`Manifest`](crate::storage::Manifest) of all that the folder has. It lists the table in
/// `tables.json` and `SHA256SUMS` there. It runs on all threads, and holds one part at a time.
/// Files there that other rules made are moved to `outdated/` in the table's folder.
///
/// # Errors
/// The table is damaged, lacks a part or holds less than the form needs, or writing fails.
pub fn pack(
    table: &Table,
    tables: impl AsRef<Path>,
    packing: impl Into<Packing>,
    watch: OnProgress<'_>,
) -> Result<Packed> {
    write(table, tables.as_ref(), packing.into(), watch)
}

/// The parts to write from.
fn sources(store: &Store, form: Option<Form>) -> Result<Vec<&Slot>> {
    let name = &store.table.name;
    store.require_any()?;
    let Some(form) = form else {
        return store.require_whole_forms().map(|()| store.slots.iter().collect());
    };
    store.require_whole_stages()?;
    if let Some(poorer) = store.chosen().find(|slot| slot.id.form > form && form.has_depths()) {
        let what = format!("{name} is at hand in the {} form, and the {form} form", poorer.id.form);
        let last = store.chosen().last().map_or(0, |slot| slot.id.range.start);
        return Err(store.lacks(what, store.stage_at(last), 0));
    }
    if store.chosen().map(|slot| slot.id.positions()).sum::<u64>()
        < store.held_in(&(0..store.table.positions))
    {
        let cause = "has overlapping parts that are cut differently; generate it, or keep one set";
        return Err(Error::BadArgument(format!("{name} {cause}")));
    }
    Ok(store.chosen().collect())
}

fn write(table: &Table, tables: &Path, packing: Packing, watch: OnProgress<'_>) -> Result<Packed> {
    let endgames = endgames(table.store(), packing.max_counters)?;
    let store = endgames.as_ref().unwrap_or(table.store());
    let (sources, small_blocks) = (sources(store, packing.form)?, packing.small_blocks);
    // A new manifest would pass a cut copy off as an endgame table, which only its owner may do.
    let is_target = |folder| same_file::is_same_file(folder, tables).unwrap_or(false);
    if endgames.is_none() && !store.places().iter().filter_map(|it| it.folder()).any(is_target) {
        Listed::of(store)?.require_all(store)?;
    }
    let positions = sources.iter().map(|slot| slot.id.positions()).sum();
    let effort =
        if store.table.positions <= UTMOST_POSITIONS { Effort::Utmost } else { Effort::Thorough };
    let progress = Progress::new(watch, positions);
    let target = &*Folder::for_writing(tables)?;
    let _claim = Claim::take(&tables.join(table.name()))?;
    let outdated = set_aside(&find_outdated_files(store, tables)?, &tables.join(table.name()))?;
    let mut files = Vec::new();
    let mut publish = |file: Draft, open_written: &dyn Fn() -> Result<Part>| {
        // An intact file of another table or a newer format is somebody's data.
        if let Err(foreign @ Error::Foreign { .. }) = open_written() {
            return Err(foreign);
        }
        file.publish()?;
        let written = open_written()?;
        // The source may have been overwritten in place while it was copied.
        written.check()?;
        written.listed().map(|file| files.push(file))
    };
    let index = store.table.index_file();
    if let Some(file) = store.open_index()?.map(|source| copy(&source, &tables.join(&index))) {
        publish(file?, &|| Part::open_index(target, &store.table, Access::Sequential))?;
    }
    for slot in sources {
        let form = packing.form.unwrap_or(slot.id.form);
        let source = store.open(slot, Access::Sequential)?;
        let id = PartId { form, range: slot.id.range.clone() };
        let name = store.table.file(&id);
        // Opening has verified a part that other code wrote, so its copy records the current code.
        let has_current_header = store.table.fingerprint == 0 || source.header.table == store.table;
        let has_requested_layout = slot.id.form == form && (!small_blocks || form == Form::Wdl);
        let file = if has_current_header && has_requested_layout {
            progress.advance(id.positions())?;
            copy(&source, &tables.join(&name))?
        } else {
            let mut header = Header::new(store.table.clone(), id.clone());
            if small_blocks {
                header = header.with_small_blocks();
            }
            let read = |first, codes: &mut [i8]| read_codes(table, &source, form, first, codes);
            header.train(|first, codes| read(first, codes).map(drop))?;
            let mut writer = PartWriter::create(tables, header, effort, None)?;
            convert(&id.range, read, &mut writer, &progress)?;
            writer.finish(Some(source.summary()?))?
        };
        // Windows would refuse to rename over a mapped file, if a table is packed onto itself.
        drop(source);
        publish(file, &|| Part::open_as(target, &store.table, &id, Access::Sequential))?;
    }
    let manifest = describe(store, tables, &files)?;
    write_manifest(tables, &manifest)?;
    write_lists(tables, &manifest)?;
    let bytes = files.iter().map(|file| file.size).sum();
    Ok(Packed { files: files.len(), bytes, positions, outdated })
}

/// Returns the files in `tables` that other rules made than those of `new`. They must not be read
/// beside its parts, or through its index.
pub(super) fn find_outdated_files(new: &Store, tables: &Path) -> Result<Vec<PathBuf>> {
    let old = new.elsewhere(Folder::new(tables))?;
    let index = tables.join(old.table.index_file());
    let old_index = Part::open_index(&*old.places()[0], &old.table, Access::Random);
    let has_other_index = matches!(old_index, Err(Error::Outdated { .. }));
    let has_changed = has_other_index || has_other_values(&old, new)?;
    let is_outdated = |slot: &&Slot| {
        has_changed || matches!(old.open(slot, Access::Random), Err(Error::Outdated { .. }))
    };
    let parts = old.slots.iter().filter(is_outdated).map(|slot| &slot.path);
    Ok(parts.chain(has_other_index.then_some(&index)).cloned().collect())
}

/// A change of a user's rules may miss the fingerprint. Every form of a part has the same digest.
fn has_other_values(old: &Store, new: &Store) -> Result<bool> {
    for slot in old.slots.iter().filter(|_| new.table.fingerprint != 0) {
        if let Some(twin) = new.slots.iter().find(|twin| twin.id.range == slot.id.range)
            && let Ok(part) = old.open(slot, Access::Random)
            && part.digest() != new.open(twin, Access::Random)?.digest()
        {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Only the endgames of a table, if they are asked for.
pub(super) fn endgames(store: &Store, max_counters: Option<u32>) -> Result<Option<Store>> {
    let stages = stages_up_to(store.stages.clone(), max_counters)?;
    max_counters.map(|_| store.endgames(stages.len())).transpose()
}

fn copy(source: &Part, to: &Path) -> Result<Draft> {
    let mut copy = Draft::create(to.into())?;
    source.each_piece(|bytes| copy.write(bytes))?;
    source.check().map(|()| copy)
}

/// The codes from `first` on, as far as `form` needs them.
fn read_codes(
    table: &Table,
    source: &Part,
    form: Form,
    first: u64,
    codes: &mut [i8],
) -> Result<Vec<Deep>> {
    let from = source.header.id.form;
    if from == Form::Full || from != Form::Outcome && form != Form::Wdl {
        return source.read(first, codes);
    }
    // Where a part has only losses, the prober tells a win from a draw by its moves.
    let (codes, next) = (Cell::from_mut(codes).as_slice_of_cells(), Cell::new(0));
    let keep = |value| {
        codes[next.replace(next.get() + 1)].set(code::encode(value));
        false
    };
    table.entries(first..first + codes.len() as u64, keep, |_, _| {}).map(|()| Vec::new())
}

fn convert(
    range: &std::ops::Range<u64>,
    read: impl Fn(u64, &mut [i8]) -> Result<Vec<Deep>> + Sync,
    writer: &mut PartWriter<'_>,
    progress: &Progress<'_>,
) -> Result<()> {
    for first in range.clone().step_by(IN_MEMORY as usize) {
        let mut values = Values::zeroed(&(first..range.end.min(first + IN_MEMORY)))?;
        let tasks = values.codes.par_chunks_mut(TASK).enumerate();
        let deep: Result<Vec<_>> =
            tasks.map(|(task, codes)| read(first + (task * TASK) as u64, codes)).collect();
        values.deep = deep?.concat();
        writer.push(values.span())?;
        progress.advance(values.codes.len() as u64)?;
    }
    Ok(())
}
