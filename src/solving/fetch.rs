//! Copying a table from a web host into a folder.

use super::download::{self, download};
use super::folder::{Claim, set_aside};
use super::listing::{describe, write_lists, write_manifest};
use super::pack::{endgames, find_outdated_files};
use crate::format::{Part, Store, TableId};
use crate::machine::free_disk;
use crate::progress::Progress;
use crate::storage::{Access, Contents, Folder, ListedFile, Manifest, Remote, Storage};
use crate::verify::Listed;
use crate::{Error, OnProgress, Result};
use bytesize::ByteSize;
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::fs::File;
use std::path::{Path, PathBuf};

/// As many as a browser makes to one host.
const CONNECTIONS: usize = 6;

/// What was copied.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fetched {
    /// The table's name, in its one spelling.
    pub table: String,
    /// The files that were downloaded.
    pub files: usize,
    /// Their size.
    pub bytes: u64,
    /// The files that the folder had already.
    pub kept: usize,
    /// The new paths of the files that other rules made, which were moved out of the table.
    pub outdated: Vec<PathBuf>,
}

/// Copies the files of `source`, a table that was opened on `from` when it had this `manifest`.
///
/// If `tables` has a table of other rules, `may_replace` decides whether to move it or to fail.
pub(crate) fn fetch(
    source: &Store,
    (from, manifest): (&Remote, &Manifest),
    tables: &Path,
    max_counters: Option<u32>,
    may_replace: impl FnOnce() -> bool,
    watch: OnProgress<'_>,
) -> Result<Fetched> {
    source.require_any()?;
    let endgames = endgames(source, max_counters)?;
    let source = endgames.as_ref().unwrap_or(source);
    // Only the names that a table's files can have are written.
    let names = BTreeSet::from_iter(source.file_names());
    let files =
        Vec::from_iter(manifest.files.iter().filter(|file| names.contains(&file.name)).cloned());

    let (table, folder) = (&source.table, tables.join(&source.table.name));
    let _claim = Claim::take(&folder)?;
    let conflicting_files = find_outdated_files(source, tables)?;
    if !conflicting_files.is_empty() && !may_replace() {
        let reason = format!(
            "was made by other rules than the table in {}, which is left unchanged; fetch into \
             another directory, or delete that table first",
            folder.display()
        );
        return Err(Error::Foreign { file: from.path(&table.name), reason });
    }
    let outdated = set_aside(&conflicting_files, &folder)?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(CONNECTIONS).build();
    let pool = pool.map_err(|cause| Error::Resources(format!("cannot start threads: {cause}")))?;
    pool.install(|| {
        let progress = Progress::new(watch, size(&files));
        let wanted = files.par_iter().filter_map(|file| match is_at_hand(table, &folder, file) {
            Ok(true) => progress.advance(file.size).err().map(Err),
            absent => Some(absent.map(|_| file.clone())),
        });
        let wanted: Vec<_> = wanted.collect::<Result<_>>()?;
        require_room(&folder, &wanted)?;
        if let Some(mark) = wanted.last().map(|last| folder.join(Listed::mark_for(last))) {
            File::create(&mark).map_err(Error::io("write", &mark))?;
        }
        // In order, so that a stopped run leaves the endgames.
        wanted
            .iter()
            .par_bridge()
            .try_for_each(|file| download(from, table, file, &folder, &progress))?;
        download::clear_away(&folder);
        let manifest = describe(source, tables, &files)?;
        write_manifest(tables, &manifest)?;
        if tables.join(Contents::FILE).exists() {
            write_lists(tables, &manifest)?;
        }
        let (bytes, kept) = (size(&wanted), files.len() - wanted.len());
        Ok(Fetched { table: table.name.clone(), files: wanted.len(), bytes, kept, outdated })
    })
}

fn size(files: &[ListedFile]) -> u64 {
    files.iter().map(|file| file.size).sum()
}

fn is_at_hand(table: &TableId, folder: &Path, file: &ListedFile) -> Result<bool> {
    let part = Part::open(&*Folder::new(folder), &file.name, Access::Sequential);
    match part.and_then(|part| part.expect(table).map(|()| part)) {
        Ok(part) => Ok(part.bytes() == file.size && part.listed()? == *file),
        // An intact file of another table or a newer format is somebody's data.
        Err(foreign @ Error::Foreign { .. }) => Err(foreign),
        Err(_) => Ok(false),
    }
}

fn require_room(folder: &Path, wanted: &[ListedFile]) -> Result<()> {
    let needed = wanted.iter().map(|file| download::bytes_to_come(folder, file)).sum();
    let [needed, free] = [needed, free_disk(folder)?].map(ByteSize);
    if needed <= free {
        return Ok(());
    }
    Err(Error::Resources(format!(
        "{} needs {} more of disk, and {} is free; make room, or fetch only endgames with --max-counters",
        folder.display(),
        needed.display().si(),
        free.display().si()
    )))
}
