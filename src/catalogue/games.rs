//! The games that a program knows, by name.

use super::entry::{AnyGame, ByKey, ByText, Entry};
use super::name::{Family, Spec, spelled};
use crate::format::PartId;
use crate::game::{Game, Keyed, TextGame};
use crate::probe::{Opening, Script, compute_code_hash};
use crate::storage::{Memory, Storage};
use crate::text::quoted;
use crate::{Cache, Error, Maker, OnProgress, Result, Table, UNWATCHED};
use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

type Build = Arc<dyn Fn(&str) -> Result<Box<dyn AnyGame>> + Send + Sync>;

/// The games that tables' names can mean. The default has none.
///
/// ```
/// use backsolve::{Catalogue, games::hex::HEX};
///
/// let catalogue = Catalogue::default().with(HEX);
/// assert_eq!(catalogue.canonical_name("Hex 4x4")?, "hex-4");
/// assert!(catalogue.canonical_name("dodgem-4").is_err());
/// # Ok::<(), backsolve::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Catalogue {
    families: Vec<Family>,
    builders: Vec<Build>,
    /// A game that has one table, and belongs to no family.
    script: Option<Arc<Script>>,
    /// It is given with the script, so that a program with none links none of its code.
    script_builder: Option<Build>,
    /// Tables that answer where a storage has no part of them.
    pub(crate) built_in: Arc<Memory>,
    /// What advice names.
    pub(crate) maker: Maker,
}

impl Catalogue {
    /// Adds a family of games, in place of any of the same name.
    #[must_use]
    pub fn with<G: Game>(self, entry: Entry<G>) -> Self {
        self.add(entry.family, Arc::new(move |name| Ok(Box::new(entry.game(name)?))))
    }

    /// [`with`](Self::with), for games that are solved from their rules alone.
    #[must_use]
    pub fn with_keyed<G: Keyed>(self, entry: Entry<G>) -> Self {
        self.add(entry.family, Arc::new(move |name| Ok(Box::new(ByKey(entry.game(name)?)))))
    }

    /// The catalogue of one game of strings.
    pub fn of_text<G: TextGame>(game: G) -> Self {
        let code_hash = compute_code_hash::<G>(game.rules_version());
        let script =
            Arc::new(Script { game: Box::new(game), code_hash, fingerprint: OnceLock::new() });
        let shared = script.clone();
        let build: Build = Arc::new(move |_| Ok(Box::new(ByText(shared.clone()))));
        Self { script: Some(script), script_builder: Some(build), ..Self::default() }
    }

    /// The name of the table that [`of_text`](Self::of_text) gave it, and the game in a sentence.
    #[cfg(feature = "api")]
    pub(crate) fn text_game(&self) -> Option<(&str, &str)> {
        let game = &self.script.as_ref()?.game;
        Some((game.name(), game.rules().split_inclusive(". ").next().unwrap_or_default().trim()))
    }

    fn add(mut self, family: Family, build: Build) -> Self {
        if let Some(at) = self.place_of(family.name) {
            self.families.remove(at);
            self.builders.remove(at);
            self.built_in = Arc::default();
        }
        self.families.push(family);
        self.builders.push(build);
        self.made_by(Maker::Library)
    }

    /// Says what the advice in errors should name. Adding a game sets it back to the library.
    #[must_use]
    pub fn made_by(self, maker: Maker) -> Self {
        Self { maker, ..self }
    }

    /// The games, in the order in which they were added.
    pub fn families(&self) -> &[Family] {
        &self.families
    }

    fn place_of(&self, family: &str) -> Option<usize> {
        self.families.iter().position(|known| known.name == family)
    }

    pub(crate) fn knows(&self, name: &str) -> bool {
        self.script.as_ref().is_some_and(|script| script.game.name() == name)
            || Spec::parse(name, &self.families).is_ok()
    }

    pub(super) fn game(&self, name: &str) -> Result<Box<dyn AnyGame>> {
        if let (Some(script), Some(build)) = (&self.script, &self.script_builder) {
            let own = script.game.name();
            if own == spelled(name) {
                return build(name);
            } else if self.families.is_empty() {
                return Err(Error::BadName(format!("the table is {own}, not {}", quoted(name))));
            }
        }
        let family = Spec::parse(name, &self.families)?.family.name;
        self.builders[self.place_of(family).expect("a parsed name has a family")](name)
    }

    /// The one spelling of a table's name, which its folder bears.
    ///
    /// # Errors
    /// [`Error::BadName`] says what is wrong, with a suggestion.
    pub fn canonical_name(&self, name: &str) -> Result<String> {
        Ok(self.game(name)?.name())
    }

    /// Opens a table.
    ///
    /// For a built-in game, only the names of its files are read. A table of a user's game that
    /// other code wrote is first verified in full, and a pass is remembered.
    ///
    /// # Errors
    /// [`Error::BadName`], [`Error::Missing`] if there is no part of the table, or
    /// [`Error::Outdated`] if it does not match the game's rules.
    pub fn open(&self, name: &str, storage: Arc<dyn Storage>, cache: Cache) -> Result<Table> {
        self.open_with_progress(name, storage, cache, UNWATCHED)
    }

    /// [`open`](Self::open), which calls `on_progress` only if it has to verify the table.
    ///
    /// # Errors
    /// As for [`open`](Self::open).
    pub fn open_with_progress(
        &self,
        name: &str,
        storage: Arc<dyn Storage>,
        cache: Cache,
        on_progress: OnProgress<'_>,
    ) -> Result<Table> {
        let table = self.open_unverified(name, storage, cache)?;
        table.verify_provenance(on_progress)?;
        table.store().require_any()?;
        Ok(table)
    }

    /// [`open`](Self::open), except that a table with no parts opens too. It knows its rules, and
    /// each probe fails with the advice that makes just what that position needs.
    ///
    /// # Errors
    /// [`Error::BadName`], or the storage cannot be read.
    pub fn open_if_any(
        &self,
        name: &str,
        storage: Arc<dyn Storage>,
        cache: Cache,
    ) -> Result<Table> {
        let table = self.open_unverified(name, storage, cache)?;
        table.verify_provenance(UNWATCHED)?;
        Ok(table)
    }

    /// Opens a table to list or copy its files. Call `verify_provenance` before reading any value.
    pub(crate) fn open_unverified(
        &self,
        name: &str,
        storage: Arc<dyn Storage>,
        cache: Cache,
    ) -> Result<Table> {
        self.game(name)?.open(self.opening(storage, cache))
    }

    pub(crate) fn opening(&self, storage: Arc<dyn Storage>, cache: Cache) -> Opening {
        Opening { storage, cache, built_in: self.built_in.clone(), maker: self.maker.clone() }
    }

    /// The names of the built-in tables and of those in a storage, in order.
    ///
    /// # Errors
    /// The storage cannot be listed.
    pub fn tables_in(&self, storage: &dyn Storage) -> Result<Vec<String>> {
        let mut names = BTreeSet::new();
        for storage in [storage, &*self.built_in] {
            names.extend(storage.list("").map_err(Error::io("read", &storage.path("")))?);
        }
        names.retain(|name| self.canonical_name(name).is_ok_and(|canonical| canonical == *name));
        Ok(names.into_iter().collect())
    }

    /// The names of the tables in a storage that are of no game in this catalogue, in order.
    ///
    /// # Errors
    /// The storage cannot be listed.
    pub fn unknown_tables_in(&self, storage: &dyn Storage) -> Result<Vec<String>> {
        let mut names = storage.list("").map_err(Error::io("read", &storage.path("")))?;
        let has_part =
            |files: Vec<String>| files.iter().any(|it| PartId::from_file_name(it).is_some());
        names.retain(|name| {
            self.canonical_name(name).is_err() && storage.list(name).is_ok_and(has_part)
        });
        names.sort();
        Ok(names)
    }
}
