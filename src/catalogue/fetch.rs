//! Fetching a catalogue's tables by name.

use super::Catalogue;
use crate::probe::Opening;
use crate::solving::{self, Fetched};
use crate::storage::{Folder, Remote, Storage, first_folder};
use crate::verify::is_verified;
use crate::{Cache, Error, OnProgress, Result};
use std::path::Path;
use std::sync::Arc;

impl Catalogue {
    /// Copies a table from a web host into its own folder in `tables`, with a manifest. With
    /// `max_counters`, it copies the endgames of at most so many counters a side.
    ///
    /// It downloads only the files that are missing or differ, and checks each before it appears.
    /// After a failure the same call carries on, even within a file. Progress is in bytes.
    ///
    /// # Errors
    /// [`Error::Missing`] if the host lacks what is asked for, [`Error::Damaged`] for a file that is
    /// damaged there, [`Error::Foreign`] if other rules made it than made the local table, and
    /// [`Error::Io`] if the network or the disk fails.
    pub fn fetch(
        &self,
        name: &str,
        from: &Arc<Remote>,
        tables: impl AsRef<Path>,
        max_counters: Option<u32>,
        watch: OnProgress<'_>,
    ) -> Result<Fetched> {
        let (name, tables) = (&self.canonical_name(name)?, [tables]);
        let tables = first_folder(&tables)?;
        let newest = || {
            from.forget(name);
            from.manifest(name).map_err(Error::io("read", &from.path(name)))
        };
        let copy = |manifest: Option<&_>| {
            let opening =
                Opening { built_in: Arc::default(), ..self.opening(from.clone(), Cache::new(0)) };
            let table = self.game(name)?.open(opening)?;
            let source = table.store();
            let manifest = manifest.ok_or_else(|| source.missing(source.stages.len() - 1))?;
            let is_source_verified = source.table.fingerprint != 0 && is_verified(source)?;
            let may_replace = || self.may_replace_local_table(name, tables, is_source_verified);
            solving::fetch(source, (from, manifest), tables, max_counters, may_replace, watch)
        };
        let first = newest()?;
        copy(first.as_deref()).or_else(|error| match error {
            Error::Interrupted => Err(error),
            // The table may have been replaced meanwhile.
            _ => match newest() {
                Ok(second) if second != first => copy(second.as_deref()),
                _ => Err(error),
            },
        })
    }

    /// Whether a download that differs from the local table is known to be the right one of the two.
    fn may_replace_local_table(&self, name: &str, tables: &Path, is_source_verified: bool) -> bool {
        let local = self.open_unverified(name, Folder::new(tables), Cache::new(0));
        let is_local_verified = local.and_then(|local| {
            local.store().require_any()?;
            is_verified(local.store())
        });
        match is_local_verified {
            Ok(true) => false,
            Err(Error::Outdated { .. } | Error::Missing(_)) => true,
            Ok(false) | Err(_) => is_source_verified,
        }
    }
}
