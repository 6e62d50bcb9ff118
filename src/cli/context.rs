//! What every command is given: the games and the places of tables.

use super::progress::with_bar_on_demand;
use super::shell::note;
use super::words::{BAD, paint};
use crate::storage::{self, Storage};
use crate::text::without_secrets;
use crate::{Cache, Catalogue, Error, ErrorKind, Maker, Remedy, Result, Table};
use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

const DEFAULT_FOLDER: &str = "tablebases";

#[derive(clap::Args)]
pub struct Tables {
    /// A folder of tables, or its URL. If repeated, the first that has a part answers [default: $BACKSOLVE_TABLES, or else ./tablebases]
    #[arg(long, value_name = "PLACE", display_order = 100)]
    pub tables: Vec<PathBuf>,
}

pub struct Context {
    pub catalogue: Catalogue,
    places: Vec<PathBuf>,
    /// Not if the variable names it, since that may have been set for one command alone.
    is_default_folder: bool,
}

impl Context {
    pub fn new(mut catalogue: Catalogue, Tables { tables }: Tables) -> Self {
        // Only this very program is known to have a user's game.
        if let (Maker::Library, Some(program)) = (&catalogue.maker, std::env::args_os().next()) {
            catalogue = catalogue.made_by(Maker::Program(program.to_string_lossy().into()));
        }
        let is_given = !tables.is_empty();
        let places = if is_given {
            tables.iter().map(storage::expand_home).collect()
        } else {
            vec![Table::default_folder()]
        };
        Self { catalogue, is_default_folder: !is_given && places[0] == *DEFAULT_FOLDER, places }
    }

    /// All the places, for reading.
    pub fn storage(&self) -> Result<Arc<dyn Storage>> {
        storage::at_each(&self.places)
    }

    /// The place for writing.
    pub fn folder(&self) -> Result<&Path> {
        storage::first_folder(&self.places)
    }

    /// The places as they may be printed.
    pub fn place_names(&self) -> Vec<String> {
        self.places.iter().map(|place| without_secrets(&place.to_string_lossy())).collect()
    }

    #[cfg(feature = "cli")]
    pub fn open(&self, name: &str, cache: Cache) -> Result<Table> {
        let table = self.open_if_any(name, cache)?;
        table.store().require_any()?;
        Ok(table)
    }

    /// [`open`](Self::open), except that a table with no parts opens too.
    pub fn open_if_any(&self, name: &str, cache: Cache) -> Result<Table> {
        self.open_verified(name, self.storage()?, cache)
    }

    /// Opens a table in the place for writing alone.
    #[cfg(feature = "cli")]
    pub fn open_written(&self, name: &str) -> Result<Table> {
        self.open_verified(name, storage::Folder::new(self.folder()?), Cache::default())
    }

    /// Opens a table. If other code wrote it, this says so and shows the verification's progress.
    pub fn open_verified(
        &self,
        name: &str,
        storage: Arc<dyn Storage>,
        cache: Cache,
    ) -> Result<Table> {
        let table = self.catalogue.open_unverified(name, storage, cache)?;
        let notice = format!("{} was made by other code, and is being verified", table.name());
        with_bar_on_demand("Verifying", &notice, |on_progress| {
            table.verify_provenance(on_progress)
        })?;
        Ok(table)
    }

    /// Has advice name the folder as the user did.
    pub fn localise(&self, remedy: Option<&mut Remedy>) {
        if let Some(remedy) = remedy {
            let folder = self.folder().unwrap_or(Path::new(DEFAULT_FOLDER));
            remedy.tables = (!self.is_default_folder).then(|| folder.into());
        }
    }

    /// Reports a failure, and gives the exit code.
    pub fn conclude(&self, result: anyhow::Result<()>) -> ExitCode {
        let Err(mut error) = result else { return ExitCode::SUCCESS };
        if error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        if let Some(error) = error.downcast_mut::<Error>() {
            #[cfg(feature = "solve")]
            self.catalogue.fit_advice(error);
            self.localise(error.remedy_mut());
        }
        note(format_args!("{} {error:#}", paint(BAD, "error:")));
        let kind = error.downcast_ref().map_or(ErrorKind::System, Error::kind);
        for place in self.place_names() {
            let last_name = Path::new(&place).file_name().unwrap_or_default().to_string_lossy();
            if kind == ErrorKind::Missing && self.catalogue.knows(&last_name) {
                note(format_args!("If {place} is the table itself, give the folder above it."));
            }
        }
        ExitCode::from(kind as u8)
    }
}
