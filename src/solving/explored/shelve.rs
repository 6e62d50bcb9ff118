//! Writing a solved table and its index, in place of any that is not the same.

use crate::format::{
    Cache, Effort, Form, Header, NewKey, Part, PartId, PartWriter, Store, TableId, write_index,
};
use crate::game::{Group, Stage};
use crate::solving::folder::set_aside;
use crate::solving::generate::Generated;
use crate::storage::{Access, Folder, Storage};
use crate::value::Span;
use crate::{Error, Result};
use std::path::PathBuf;
use std::sync::Arc;

/// How a file that is there already compares with the new one.
#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Absent,
    Same,
    /// It has the same values, but its header records other code or none.
    SameValues,
    Damaged,
    Outdated,
}

/// The keys must rise, and the caller must hold the claim on the table's folder.
pub(super) fn shelve<K: NewKey>(
    tables: &Arc<Folder>,
    mut table: TableId,
    keys: &[K],
    values: Span<'_>,
) -> Result<Generated> {
    let (root, id) = (&tables.path(""), PartId { form: Form::Full, range: 0..table.positions });
    let (index, index_digest) = write_index(root, &table, keys)?;
    table.index_digest = index_digest;
    let groups = |_| Group { id: 0, end: table.positions };
    let header = Header::new(table.clone(), id.clone());
    let mut writer = PartWriter::create(root, header, Effort::Quick, Some(&groups))?;
    writer.push(values)?;
    let (digest, part) = (writer.digest(), writer.finish(None)?);

    let stages = vec![Stage { range: id.range.clone(), max_counters: None }];
    let mut store = Store::new(table.clone(), stages, tables.clone(), Cache::new(0))?;
    store.has_index = true;
    let index_path = tables.path(&table.index_file());
    let mut old = vec![(
        index_path.clone(),
        compare_file(
            store.open_index().map(|index| index.expect("it has one")),
            index_digest,
            &table,
        )?,
    )];
    for slot in &store.slots {
        old.push((
            slot.path.clone(),
            compare_file(store.open(slot, Access::Sequential), digest, &table)?,
        ));
    }
    old.retain(|(_, state)| *state != State::Absent);

    let mut generated = Generated::of(&table.name);
    if old.iter().any(|(_, state)| *state == State::Outdated) {
        let files = Vec::from_iter(old.drain(..).map(|(path, _)| path));
        generated.outdated = set_aside(&files, &tables.path(&table.name))?;
    }
    for (path, file) in [(index_path, index), (tables.path(&table.file(&id)), part)] {
        let state = old.iter().find(|old: &&(PathBuf, _)| old.0 == path).map(|old| old.1);
        if state != Some(State::Same) {
            file.publish()?;
        }
        if matches!(state, Some(State::Same | State::SameValues)) {
            generated.kept += 1;
            continue;
        }
        generated.solved += 1;
        generated.mended.extend(state.map(|_| path));
    }
    Ok(generated)
}

fn compare_file(opened: Result<Part>, digest: u64, table: &TableId) -> Result<State> {
    match opened.and_then(|part| part.check().map(|()| part)) {
        Ok(part) if part.digest() != digest => Ok(State::Outdated),
        Ok(part) if part.header.is_index() || part.is_from_code_of(table) => Ok(State::Same),
        Ok(_) => Ok(State::SameValues),
        Err(Error::Outdated { .. }) => Ok(State::Outdated),
        Err(Error::Missing(_)) => Ok(State::Absent),
        Err(Error::Damaged { .. }) => Ok(State::Damaged),
        // An intact file of another table or a newer format is somebody's data.
        Err(other) => Err(other),
    }
}
