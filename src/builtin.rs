//! The front door: the only place that joins the built-in games to everything else.

use crate::format::Part;
use crate::game::{Game, Keyed};
use crate::games::{dodgem, get_even, hex, lewthwaite, meander, takeaway, triplet};
#[cfg(feature = "solve")]
use crate::solving::{Estimate, Generated, Options};
use crate::storage::{self, Access, Memory, Storage};
use crate::{Cache, Catalogue, Error, Explored, Maker, Prober, Result, Table, UNWATCHED};
use std::path::{Path, PathBuf};
use std::sync::Arc;

impl Catalogue {
    /// The games that are built in, with the tables of Dodgem 3 and 4.
    pub fn standard() -> Self {
        let mut tables = Memory::default();
        macro_rules! build_in {
            ($($file:literal)*) => {
                $(tables.add($file.into(), &include_bytes!(concat!("../tablebases/", $file))[..]);)*
            };
        }
        build_in!("dodgem-3/full-0-72.bst" "dodgem-3/full-72-1332.bst" "dodgem-4/full-0-240.bst");
        build_in!("dodgem-4/full-240-14520.bst" "dodgem-4/full-14520-276600.bst");
        let mut catalogue = Self::default()
            .with(dodgem::DODGEM)
            .with(takeaway::STAR_NIM)
            .with(get_even::GET_EVEN)
            .with(takeaway::CRAM)
            .with(triplet::TREBLECROSS)
            .with(triplet::TRIPLET)
            .with(hex::HEX)
            .with(hex::REX)
            .with(lewthwaite::LEWTHWAITE)
            .with(meander::MEANDER);
        catalogue.built_in = Arc::new(tables);
        catalogue.made_by(Maker::Program("backsolve".into()))
    }
}

impl Table {
    /// `$BACKSOLVE_TABLES`, or else `tablebases` in the working folder.
    pub fn default_folder() -> PathBuf {
        let set = std::env::var_os("BACKSOLVE_TABLES").filter(|folder| !folder.is_empty());
        set.map_or_else(|| "tablebases".into(), storage::expand_home)
    }

    /// Opens the table `name` in `tables`, a folder or its URL, or else the built-in one if there is one.
    /// [`Catalogue::open`] does the same for other games and other places.
    ///
    /// # Errors
    /// [`Error::BadName`], or [`Error::Missing`] if there is no part of the table.
    pub fn open(name: &str, tables: impl AsRef<Path>) -> Result<Self> {
        Self::open_with(name, tables, Cache::default())
    }

    /// [`open`](Self::open), with a cache of the caller's size, which tables can share.
    ///
    /// # Errors
    /// As for [`open`](Self::open).
    pub fn open_with(name: &str, tables: impl AsRef<Path>, cache: Cache) -> Result<Self> {
        Catalogue::standard().open(name, storage::at(tables)?, cache)
    }

    /// Opens a table from the contents of its files, in any order. They say which table it is.
    ///
    /// ```
    /// let table = backsolve::Table::from_bytes([
    ///     &include_bytes!("../tablebases/dodgem-3/full-0-72.bst")[..],
    ///     &include_bytes!("../tablebases/dodgem-3/full-72-1332.bst")[..],
    /// ])?;
    /// assert_eq!(table.value(&table.start())?.depth(), Some(19));
    /// # Ok::<(), backsolve::Error>(())
    /// ```
    ///
    /// # Errors
    /// A part is damaged, the parts are of different tables, or there is none.
    pub fn from_bytes<B>(parts: impl IntoIterator<Item = B>) -> Result<Self>
    where
        B: AsRef<[u8]> + Send + Sync + 'static,
    {
        let (storage, parts) = in_memory(parts)?;
        let first = parts.first().ok_or_else(|| Error::BadArgument("no parts are given".into()))?;
        let table =
            Catalogue::standard().open_if_any(&first.header.table.name, storage, Cache::default());
        let table = table.map_err(|cause| Error::Foreign {
            file: first.path.clone(),
            reason: format!("holds an unknown game: {cause}"),
        })?;
        parts.iter().try_for_each(|part| part.expect(&table.store().table)).map(|()| table)
    }
}

impl<G: Game> Prober<G> {
    /// Opens the game's table in `tables`, a folder or its URL, or else the built-in one if there is one.
    ///
    /// Each file is checked as it is needed. A table of a user's game that other code wrote is first
    /// verified in full; see [`Rules::rules_version`](crate::game::Rules::rules_version).
    ///
    /// # Errors
    /// [`Error::Missing`] if there is no part of the table, and [`Error::Outdated`] if the game's
    /// rules or index have changed since it was made.
    pub fn open(game: G, tables: impl AsRef<Path>) -> Result<Self> {
        Self::open_with(game, tables, Cache::default())
    }

    /// [`open`](Self::open), with a cache of the caller's size, which tables can share.
    ///
    /// # Errors
    /// As for [`open`](Self::open).
    pub fn open_with(game: G, tables: impl AsRef<Path>, cache: Cache) -> Result<Self> {
        Self::open_in(game, storage::at(tables)?, cache)
    }

    /// [`open_with`](Self::open_with), for tables that lie anywhere.
    ///
    /// # Errors
    /// As for [`open`](Self::open).
    pub fn open_in(game: G, storage: Arc<dyn Storage>, cache: Cache) -> Result<Self> {
        let standard = G::IS_BUILT_IN.then(Catalogue::standard).filter(|it| it.knows(&game.name()));
        let prober = Self::new(game, standard.unwrap_or_default().opening(storage, cache))?;
        prober.verify_provenance(UNWATCHED)?;
        prober.store.require_any().map(|()| prober)
    }

    /// Opens a table from the contents of its files, in any order, as `include_bytes!` gives them.
    ///
    /// # Errors
    /// A part is damaged or holds another table, or there is none.
    pub fn from_bytes<B>(game: G, parts: impl IntoIterator<Item = B>) -> Result<Self>
    where
        B: AsRef<[u8]> + Send + Sync + 'static,
    {
        let ((storage, parts), table) = (in_memory(parts)?, crate::probe::table_id(&game));
        parts.iter().try_for_each(|part| part.expect(&table))?;
        Self::open_in(game, storage, Cache::default())
    }
}

impl<G: Keyed> Prober<Explored<G>> {
    /// [`open`](Self::open), for a game that was solved from its rules alone.
    ///
    /// # Errors
    /// [`Error::Missing`] if there is no table, and [`Error::Outdated`] if other rules made it.
    pub fn open_keyed(game: G, tables: impl AsRef<Path>) -> Result<Self> {
        let opening = Catalogue::default().opening(storage::at(tables)?, Cache::default());
        let prober = Self::new_keyed(game, opening)?;
        prober.verify_provenance(UNWATCHED)?;
        prober.store.require_any().map(|()| prober)
    }
}

/// Files under the names that their headers give them.
fn in_memory<B>(files: impl IntoIterator<Item = B>) -> Result<(Arc<Memory>, Vec<Part>)>
where
    B: AsRef<[u8]> + Send + Sync + 'static,
{
    let (mut memory, mut parts) = (Memory::default(), Vec::new());
    for bytes in files {
        memory.add(String::new(), bytes);
        let part = Part::open(&memory, "", Access::Random)?;
        memory.rename("", part.header.table.file(&part.header.id));
        parts.push(part);
    }
    Ok((Arc::new(memory), parts))
}

/// [`Catalogue::generate`] for a built-in game.
///
/// ```
/// use backsolve::solve::{Options, generate_named};
/// use backsolve::{Table, Value};
///
/// let tables = tempfile::tempdir()?;
/// generate_named("dodgem-3-misere", &tables, &Options::default())?;
///
/// let table = Table::open("dodgem-3-misere", &tables)?;
/// assert_eq!(table.value(&table.start())?, Value::loss(25));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[cfg(feature = "solve")]
pub fn generate_named(
    name: &str,
    tables: impl AsRef<Path>,
    options: &Options<'_>,
) -> Result<Generated> {
    Catalogue::standard().generate(name, tables, options)
}

/// [`Catalogue::estimate`] for a built-in game.
#[cfg(feature = "solve")]
pub fn estimate_named(
    name: &str,
    tables: impl AsRef<Path>,
    options: &Options<'_>,
) -> Result<Estimate> {
    Catalogue::standard().estimate(name, tables, options)
}
