//! Holding a table's files against its manifest.

use crate::format::{Part, Store};
use crate::storage::{ListedFile, Manifest};
use crate::{Error, Missing, Result};
use std::collections::{BTreeMap, BTreeSet};
use std::io::ErrorKind;
use std::path::PathBuf;

/// Ends the name of a file that `fetch` has begun.
pub(crate) const PARTIAL: &str = ".partial";
const AWAITED: &str = "awaiting-";

pub(crate) struct Listed {
    /// What the manifests list, by path. Where a table lies in several places, each may have one.
    files: BTreeMap<PathBuf, ListedFile>,
    /// The names of files that a download has set out to bring.
    awaited: BTreeSet<String>,
}

impl Listed {
    /// The name of an empty file, which shows that a download is unfinished while `last` is absent.
    pub fn mark_for(last: &ListedFile) -> String {
        format!("{AWAITED}{}{PARTIAL}", last.name)
    }

    pub fn of(store: &Store) -> Result<Self> {
        let (table, mut files) = (&store.table.name, BTreeMap::new());
        let mut awaited = BTreeSet::new();
        for place in store.places() {
            let path = |file: &str| place.path(&format!("{table}/{file}"));
            let manifest = place.manifest(table).map_err(|cause| match cause.kind() {
                ErrorKind::InvalidData => Error::damaged(&path(Manifest::FILE), cause.to_string()),
                _ => Error::io("read", &path(Manifest::FILE))(cause),
            })?;
            let listed = manifest.iter().flat_map(|manifest| &manifest.files);
            files.extend(listed.map(|file| (path(&file.name), file.clone())));
            let names = place.list(table).map_err(Error::io("read", &place.path(table)))?;
            let marked = |name: &String| name.strip_circumfix(AWAITED, PARTIAL).map(String::from);
            awaited.extend(names.iter().filter_map(marked));
        }
        Ok(Self { files, awaited })
    }

    pub fn exists(&self) -> bool {
        !self.files.is_empty()
    }

    /// Checks every checksum of a part, and its SHA-256 if that is listed. Gives its size.
    pub fn check(&self, part: &Part) -> Result<u64> {
        part.check()?;
        match self.files.get(&part.path) {
            Some(listed) if *listed != part.listed()? => {
                Err(Error::damaged(&part.path, "its SHA-256 is not the one in its manifest"))
            }
            _ => Ok(part.bytes()),
        }
    }

    /// Fails if a file is absent that should be there. A cut copy may look like an endgame table,
    /// but for its manifest.
    pub fn require_all(&self, store: &Store) -> Result<()> {
        let at_hand = BTreeSet::from_iter(store.file_names());
        let listed = BTreeSet::from_iter(self.files.values().map(|file| file.name.clone()));
        if let Some(last) = self.awaited.difference(&at_hand).next() {
            let what = format!("a download of {} was not finished: {last}", store.table.name);
            return Err(Error::Missing(Missing::of_a_copy(what).into()));
        }
        let absent = Vec::from_iter(listed.difference(&at_hand));
        let Some(&first) = absent.first() else { return Ok(()) };
        let mut missing = match store.require_whole_forms() {
            Err(Error::Missing(gap)) => gap,
            _ => Box::new(Missing::of_a_copy(first.clone())),
        };
        missing.what = format!(
            "this copy of {} is cut, with {} of the {} files in its manifest: {}",
            store.table.name,
            listed.len() - absent.len(),
            listed.len(),
            missing.what
        );
        Err(Error::Missing(missing))
    }
}
