//! The open tables: few at a time, on one cache, and reopened when their files change.

use super::scheduler::Scheduler;
use crate::api::{self, Json};
use crate::storage::Storage;
use crate::{Cache, Catalogue, Error, ErrorKind, Maker, Result, Table};
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

const MOST_OPEN: usize = 32;

/// A table that answers is compared with its folder at most so often.
const TRUSTED_FOR: Duration = Duration::from_millis(250);

pub struct OpenTables {
    catalogue: Catalogue,
    storage: Arc<dyn Storage>,
    cache: Cache,
    open: quick_cache::sync::Cache<String, Arc<Open>>,
    pub scheduler: Scheduler,
}

struct Open {
    table: Arc<Table>,
    files: Listing,
    checked: Instant,
}

/// Each file's name and, in a folder, its size and time of change.
type Listing = Vec<(String, Option<(u64, SystemTime)>)>;

impl OpenTables {
    pub fn new(mut catalogue: Catalogue, storage: Arc<dyn Storage>, cache: Cache) -> Self {
        // A client learns no path, not even the program's.
        if let Maker::Program(path) = &catalogue.maker {
            let program = path.rsplit(['/', '\\']).next().unwrap_or_default().into();
            catalogue = catalogue.made_by(Maker::Server(program));
        } else if let Maker::Script(_) = catalogue.maker {
            catalogue = catalogue.made_by(Maker::ServedScript);
        }
        let open = quick_cache::sync::Cache::new(MOST_OPEN);
        Self { catalogue, storage, cache, open, scheduler: Scheduler::new() }
    }

    pub fn list(&self) -> Result<Json> {
        api::list(&self.catalogue, &self.storage, &self.cache)
    }

    /// Does `work` on a table. If a part is missing or damaged, the folder is read again first.
    pub fn with<T>(&self, name: &str, work: impl Fn(&Table) -> Result<T>) -> Result<T> {
        let trusted = self.open.get(name).filter(|open| open.checked.elapsed() < TRUSTED_FOR);
        let done = trusted.map(|open| work(&open.table));
        let is_final =
            |done: &Result<T>| done.as_ref().err().is_none_or(|it| it.kind() == ErrorKind::Input);
        done.filter(is_final)
            .unwrap_or_else(|| work(&*self.current(name)?))
            .map_err(|it| self.fitted(it))
    }

    /// The error, with advice that the server's machine can follow.
    pub fn fitted(&self, mut error: Error) -> Error {
        self.catalogue.fit_advice(&mut error);
        if let Some(remedy) = error.remedy_mut() {
            remedy.tables = None;
        }
        error
    }

    /// The table as its folder now has it.
    fn current(&self, name: &str) -> Result<Arc<Table>> {
        let name = self.catalogue.canonical_name(name)?;
        // Listed before it is opened, so that a change in between is seen the next time.
        let files = self.listing(&name);
        let same = self.open.get(&name).filter(|open| open.files == files);
        let reopen = || self.catalogue.open_if_any(&name, self.storage.clone(), self.cache.clone());
        let table = same.map_or_else(|| reopen().map(Arc::new), |open| Ok(open.table.clone()))?;
        self.open
            .insert(name, Arc::new(Open { table: table.clone(), files, checked: Instant::now() }));
        Ok(table)
    }

    /// Empty for a folder that cannot be read: opening the table then says why.
    fn listing(&self, table: &str) -> Listing {
        let stamp = |file: &str| {
            let metadata = self.storage.folder()?.join(table).join(file).metadata().ok()?;
            Some((metadata.len(), metadata.modified().ok()?))
        };
        let mut files = self.storage.list(table).unwrap_or_default();
        files.sort();
        files.into_iter().map(|file| (file.clone(), stamp(&file))).collect()
    }
}
