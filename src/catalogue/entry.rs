//! One family of games, and the same with the game's type erased.

use super::name::{Family, Spec};
use crate::game::{Game, Keyed};
use crate::probe::{Opening, Script};
#[cfg(feature = "solve")]
use crate::solving::{Estimate, Generated, Options};
use crate::{Prober, Result, Table};
use std::sync::Arc;

/// A family of games, and how to build one of them from a table's name.
pub struct Entry<G> {
    /// What the programs say about it.
    pub family: Family,
    /// Fails with the reason. It must be quick for any size, since every command calls it first.
    pub build: fn(&Spec) -> Result<G, String>,
}

impl<G> Entry<G> {
    /// The game of this family that a table's name means.
    ///
    /// # Errors
    /// [`Error::BadName`](crate::Error::BadName) says what is wrong with the name.
    /// [`Error::BadGame`](crate::Error::BadGame) if `build` asks for an undeclared variant.
    pub fn game(&self, name: &str) -> Result<G> {
        let spec = Spec::parse(name, &[self.family])?;
        let game = (self.build)(&spec);
        spec.check_requested_variants()?;
        game.map_err(|cause| spec.refuse(&cause))
    }
}

pub(super) trait AnyGame {
    fn name(&self) -> String;
    fn open(self: Box<Self>, opening: Opening) -> Result<Table>;
    #[cfg(feature = "solve")]
    fn generate(&self, tables: &std::path::Path, options: &Options<'_>) -> Result<Generated>;
    #[cfg(feature = "solve")]
    fn estimate(&self, tables: &std::path::Path, options: &Options<'_>) -> Result<Estimate>;
}

impl<G: Game> AnyGame for G {
    fn name(&self) -> String {
        crate::game::Notation::name(self)
    }

    fn open(self: Box<Self>, opening: Opening) -> Result<Table> {
        Prober::new(*self, opening).map(Table::from)
    }

    #[cfg(feature = "solve")]
    fn generate(&self, tables: &std::path::Path, options: &Options<'_>) -> Result<Generated> {
        crate::solving::generate(self, tables, options)
    }

    #[cfg(feature = "solve")]
    fn estimate(&self, tables: &std::path::Path, options: &Options<'_>) -> Result<Estimate> {
        crate::solving::estimate(self, tables, options)
    }
}

/// A game that is solved from its rules alone.
pub(super) struct ByKey<G>(pub G);

impl<G: Keyed> AnyGame for ByKey<G> {
    fn name(&self) -> String {
        self.0.name()
    }

    fn open(self: Box<Self>, opening: Opening) -> Result<Table> {
        Prober::new_keyed(self.0, opening).map(Table::from)
    }

    #[cfg(feature = "solve")]
    fn generate(&self, tables: &std::path::Path, options: &Options<'_>) -> Result<Generated> {
        crate::solving::generate_keyed(&self.0, tables, options)
    }

    #[cfg(feature = "solve")]
    fn estimate(&self, _: &std::path::Path, _: &Options<'_>) -> Result<Estimate> {
        Err(no_estimate(&self.0.name()))
    }
}

/// The same, with strings for positions.
pub(super) struct ByText(pub Arc<Script>);

impl AnyGame for ByText {
    fn name(&self) -> String {
        self.0.game.name().into()
    }

    fn open(self: Box<Self>, opening: Opening) -> Result<Table> {
        Prober::of_script(self.0, opening).map(Table::scripted)
    }

    #[cfg(feature = "solve")]
    fn generate(&self, tables: &std::path::Path, options: &Options<'_>) -> Result<Generated> {
        crate::solving::generate_script(&self.0, tables, options)
    }

    #[cfg(feature = "solve")]
    fn estimate(&self, _: &std::path::Path, _: &Options<'_>) -> Result<Estimate> {
        Err(no_estimate(self.0.game.name()))
    }
}

#[cfg(feature = "solve")]
fn no_estimate(table: &str) -> crate::Error {
    crate::Error::BadArgument(format!(
        "the size of {table} is known only once it has been explored; generating it stops if it \
         outgrows its memory"
    ))
}
