//! The tables of one host, kept open from call to call.

use crate::boundary::clock;
use crate::host::Fetching;
use backsolve::api::{self, Call, Json, Request, to_json};
use backsolve::storage::{Layered, Manifest, Remote, Storage};
use backsolve::{Cache, Catalogue, Error, Result, Table};
use std::sync::Arc;

pub struct Library {
    catalogue: Catalogue,
    remote: Option<Arc<Remote>>,
    /// The host's tables, or none.
    storage: Arc<dyn Storage>,
    cache: Cache,
    open: Vec<Open>,
}

struct Open {
    table: Table,
    /// What it was opened by, if it is the host's.
    manifest: Option<Arc<Manifest>>,
}

impl Library {
    /// An empty address means no host.
    pub fn new(address: String, cache: Cache) -> Self {
        let (catalogue, nowhere) = (Catalogue::standard(), Layered::new(Vec::new()));
        let built_in = catalogue.tables_in(&*nowhere).unwrap_or_default();
        let remote =
            (!address.is_empty()).then(|| Remote::new(Arc::new(Fetching { address, built_in })));
        let storage = remote.clone().map_or(nowhere as Arc<dyn Storage>, |remote| remote);
        Self { catalogue, remote, storage, cache, open: Vec::new() }
    }

    /// Keeps a table that is made of these files, and gives its name.
    pub fn add(&mut self, parts: Vec<Vec<u8>>) -> Result<Json> {
        let table = Table::from_bytes(parts)?;
        let name = to_json(&table.name());
        self.open.push(Open { table, manifest: None });
        Ok(name)
    }

    /// Fails unless the table has a part.
    pub fn require(&self, name: &str) -> Result<Json> {
        let mut opened = self.catalogue.open(name, self.storage.clone(), self.cache.clone());
        if let (Err(Error::Missing(missing)), None) = (&mut opened, &self.remote) {
            missing.what.insert_str(0, "no `tables` option is given, so ");
        }
        opened.map(|_| to_json(&()))
    }

    pub fn call(&mut self, name: &str, call: &str, query: &str, seed: u64) -> Result<Json> {
        let answer = Call::named(call)?.answer;
        let ask = |table: &Table| {
            answer(&Request { table, query, seed, clock, is_cancelled: || false, advise: &|it| it })
        };
        if let Some(open) = self.find(name) {
            return ask(&open.table);
        }
        let table = self.catalogue.open_if_any(name, self.storage.clone(), self.cache.clone())?;
        // The host is asked again at each call for a table that it lacks.
        if self.remote.is_some() && table.coverage().positions == 0 {
            return ask(&table);
        }
        let manifest = self.storage.manifest(table.name()).ok().flatten();
        ask(&self.open.push_mut(Open { table, manifest }).table)
    }

    pub fn list(&self) -> Result<Json> {
        api::list(&self.catalogue, &self.storage, &self.cache)
    }

    /// Closes a table if the host now has another manifest for it, and says whether it did.
    pub fn close_if_changed(&mut self, name: &str) -> Result<Json> {
        let (Some(remote), Some(open)) = (&self.remote, self.find(name)) else {
            return Ok(to_json(&false));
        };
        let name = open.table.name().to_owned();
        remote.forget(&name);
        let has_changed = remote.manifest(&name).is_ok_and(|now| now != open.manifest);
        self.open.retain(|open| !(has_changed && open.table.name() == name));
        Ok(to_json(&has_changed))
    }

    fn find(&self, name: &str) -> Option<&Open> {
        let named = |name: &str| self.open.iter().find(|open| open.table.name() == name);
        named(name).or_else(|| named(&self.catalogue.canonical_name(name).ok()?))
    }
}
