//! Generating a game whose code no test covers.
//!
//! Such a game is solved in a hidden folder, and its parts take their places only once they have
//! passed a full check. A table that is there already has to pass it too.

use super::Generated;
use super::cluster::{lead, mention_launcher};
use super::folder::{Claim, rename, set_aside, transfer};
use super::job::Job;
use crate::format::{Cache, Form, Store};
use crate::game::Game;
use crate::machine::start_pool;
use crate::probe::open_store;
use crate::storage::{Access, Folder, Storage};
use crate::verify::{Check, check_numbering, record_verification, verify};
use crate::{Error, Result};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// It lies in the table's folder.
const UNCHECKED: &str = ".unchecked";

pub(super) struct Trial<'a, G> {
    game: &'a G,
    /// It writes in `unchecked`.
    job: Job<'a>,
    tables: Arc<Folder>,
    unchecked: Arc<Folder>,
    /// The table's own folder in `tables`.
    folder: PathBuf,
}

/// What a check says of the parts that are there already.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Found {
    Sound,
    /// None, or damaged ones, or only some: no value has been looked at.
    Doubtful,
    Wrong,
}

impl<'a, G: Game> Trial<'a, G> {
    pub fn new(game: &'a G, mut job: Job<'a>) -> Self {
        let folder = job.folder();
        let unchecked = Folder::new(folder.join(UNCHECKED));
        let tables = std::mem::replace(&mut job.tables, unchecked.clone());
        Self { game, job, tables, unchecked, folder }
    }

    pub fn generate(self) -> Result<Generated> {
        let game = self.game;
        let tables = self.tables.clone();
        let cluster = self.job.options.cluster;
        let generated = self.generate_verified()?;
        // Parts that earlier code wrote may have been kept, and have just passed the full check.
        lead(cluster, || record_verification(&open_store(game, tables, Cache::new(0))?))?;
        Ok(generated)
    }

    fn generate_verified(self) -> Result<Generated> {
        let found = self.lead(|| self.examine())?;
        let is_done = found == Some(Found::Sound) && self.has_all_that_is_asked()?;
        if self.agree(is_done) {
            return Job { tables: self.tables, ..self.job }.generate();
        }
        let cluster = self.job.options.cluster;
        let claim =
            self.lead(|| Claim::take(&self.folder).map_err(|it| mention_launcher(cluster, it)))?;
        let mut generated = self.make(found.unwrap_or(Found::Doubtful));
        // A run that was stopped, or ran out of room, keeps its parts to resume from.
        if claim.is_some() && matches!(generated, Ok(_) | Err(Error::BadGame(_))) {
            self.discard_unchecked()?;
        }
        drop(claim);
        // It goes only if it is empty.
        fs::remove_dir(&self.folder).ok();
        if let Some(remedy) = generated.as_mut().err().and_then(Error::remedy_mut) {
            remedy.tables = self.tables.folder().map(Into::into);
        }
        generated
    }

    fn examine(&self) -> Result<Found> {
        match self.check(&self.tables) {
            Ok(()) => Ok(Found::Sound),
            Err(Error::Missing(_) | Error::Damaged { .. }) => Ok(Found::Doubtful),
            Err(Error::Outdated { .. } | Error::BadGame(_)) => Ok(Found::Wrong),
            Err(other) => Err(other),
        }
    }

    fn has_all_that_is_asked(&self) -> Result<bool> {
        let store = self.store(&self.tables)?;
        let full = store.ranges().take_while(|&(_, form)| form == Form::Full);
        Ok(full.last().is_some_and(|(range, _)| range.end >= self.job.last_stage().range.end))
    }

    fn make(&self, found: Found) -> Result<Generated> {
        let mut outdated = Vec::new();
        let has_head_start = self.lead(|| {
            if found != Found::Wrong {
                transfer(
                    self.parts(&self.tables, |form| form == Form::Full)?.iter(),
                    &self.job.folder(),
                    link,
                )?;
                return Ok(self.job.folder().exists());
            }
            // A table that today's code refuses misleads nobody, and that code may be the fault.
            // So such a table stays until a new one has passed.
            if !self.is_refused_on_opening()? {
                outdated = self.set_aside(|_| true)?;
            }
            self.discard_unchecked().map(|()| false)
        })?;
        let mut solved = self.solve_and_check();
        // The parts that gave the head start may have come from earlier code.
        let starts_afresh = self.agree(has_head_start == Some(true) && is_wrong(&solved));
        if starts_afresh {
            self.lead(|| self.discard_unchecked())?;
            solved = self.solve_and_check();
        }
        let generated = self.explained(solved)?;
        self.lead(|| {
            let is_replaced = found == Found::Wrong || starts_afresh;
            // Nothing vouches for the packed forms of a table that was not sound.
            outdated.extend(
                self.set_aside(|form| is_replaced || form != Form::Full && found != Found::Sound)?,
            );
            transfer(self.parts(&self.unchecked, |_| true)?.iter(), &self.folder, rename)
        })?;
        let in_folder = |file: &PathBuf| self.folder.join(file.file_name().unwrap_or_default());
        let mended = generated.mended.iter().map(in_folder).collect();
        Ok(Generated { mended, outdated, ..generated })
    }

    fn solve_and_check(&self) -> Result<Generated> {
        let generated = self.job.generate()?;
        self.lead(|| self.check(&self.unchecked)).map(|_| generated)
    }

    /// Lays a wrong result on the game, whose index is the first suspect.
    fn explained(&self, solved: Result<Generated>) -> Result<Generated> {
        if is_wrong(&solved) {
            let game = self.game;
            let indices = 0..self.job.last_stage().range.end;
            start_pool(self.job.threads)?.install(|| check_numbering(game, indices))?;
        }
        solved.map_err(|error| match error {
            Error::Outdated { reason, .. } => Error::BadGame(format!(
                "its `solver` is wrong, or its rules change from call to call: {reason}"
            )),
            error => error,
        })
    }

    fn is_refused_on_opening(&self) -> Result<bool> {
        let store = self.store(&self.tables)?;
        let opened = store.slots.first().map(|slot| store.open(slot, Access::Random));
        Ok(match opened {
            Some(Ok(part)) => !part.is_from_code_of(&store.table),
            other => matches!(other, Some(Err(Error::Outdated { .. }))),
        })
    }

    fn parts(&self, tables: &Arc<Folder>, wanted: impl Fn(Form) -> bool) -> Result<Vec<PathBuf>> {
        let slots = self.store(tables)?.slots.into_iter();
        Ok(slots.filter(|slot| wanted(slot.id.form)).map(|slot| slot.path).collect())
    }

    fn set_aside(&self, wanted: impl Fn(Form) -> bool) -> Result<Vec<PathBuf>> {
        set_aside(&self.parts(&self.tables, wanted)?, &self.folder)
    }

    fn store(&self, tables: &Arc<Folder>) -> Result<Store> {
        open_store(self.game, tables.clone(), Cache::new(self.job.memory / 2))
    }

    fn check(&self, tables: &Arc<Folder>) -> Result<()> {
        let (game, store, watch) = (self.game, self.store(tables)?, self.job.options.watch);
        start_pool(self.job.threads)?.install(|| verify(game, &store, Check::Full, watch)).map(drop)
    }

    fn discard_unchecked(&self) -> Result<()> {
        let folder = self.folder.join(UNCHECKED);
        if folder.exists() {
            fs::remove_dir_all(&folder).map_err(Error::io("remove", &folder))
        } else {
            Ok(())
        }
    }

    fn lead<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<Option<T>> {
        lead(self.job.options.cluster, work)
    }

    /// Whether it holds for any process.
    fn agree(&self, holds: bool) -> bool {
        let mut flags = [holds];
        self.job.options.cluster.combine(&mut flags);
        flags[0]
    }
}

fn is_wrong(solved: &Result<Generated>) -> bool {
    matches!(solved, Err(Error::Outdated { .. } | Error::Damaged { .. } | Error::BadGame(_)))
}

/// Leaves the original to its readers. A part that a stopped run has made or mended stays.
fn link(from: &Path, to: &Path) -> std::io::Result<()> {
    if to.exists() || !from.exists() {
        return Ok(());
    }
    fs::hard_link(from.canonicalize()?, to).or_else(|_| fs::copy(from, to).map(drop))
}
