//! An open table, whatever its game.

use super::TextProber;
use super::scripted::Scripted;
use crate::format::Store;
use crate::game::Game;
use crate::probe::Texts;
use crate::{Coverage, Prober, Result, Value};
use std::any::Any;
use std::ops::Deref;
use std::sync::Arc;

/// An open table of any game, which any number of threads can probe at once. A clone shares it.
///
/// Its calls on positions are those of [`TextProber`], which need not be imported.
///
/// ```
/// use backsolve::{Table, Value};
///
/// let table = Table::open("dodgem-3", Table::default_folder())?;
/// let report = table.probe("w../w../.bb w")?;
/// assert_eq!(report.value, Value::win(19));
/// assert_eq!(report.moves[0].name, "a3-b3");
/// # Ok::<(), backsolve::Error>(())
/// ```
#[derive(Clone)]
pub struct Table {
    pub(super) prober: Arc<dyn TextProber>,
    store: fn(&dyn Any) -> &Store,
    #[cfg_attr(not(feature = "probe-cli"), expect(dead_code))]
    is_built_in_game: bool,
}

impl<G: Game> From<Prober<G>> for Table {
    fn from(prober: Prober<G>) -> Self {
        fn store<G: Game>(prober: &dyn Any) -> &Store {
            &prober.downcast_ref::<Prober<G>>().expect("a table keeps its prober").store
        }
        Self { prober: Arc::new(prober), store: store::<G>, is_built_in_game: G::IS_BUILT_IN }
    }
}

impl Deref for Table {
    type Target = dyn TextProber;

    #[inline]
    fn deref(&self) -> &Self::Target {
        &*self.prober
    }
}

impl Table {
    pub(crate) fn scripted(prober: Prober<Texts>) -> Self {
        fn store(prober: &dyn Any) -> &Store {
            &prober.downcast_ref::<Scripted>().expect("a table keeps its prober").0.store
        }
        Self { prober: Arc::new(Scripted(Arc::new(prober))), store, is_built_in_game: false }
    }

    /// Whether a position or a move may hold any character, as in no built-in game.
    #[cfg(feature = "probe-cli")]
    pub(crate) fn has_free_text(&self) -> bool {
        !self.is_built_in_game
    }

    pub(crate) fn store(&self) -> &Store {
        (self.store)(&*self.prober)
    }

    /// The prober behind this table, if its game is `G`. It takes positions without any text.
    pub fn typed<G: Game>(&self) -> Option<&Prober<G>> {
        (&*self.prober as &dyn Any).downcast_ref()
    }

    /// The table's name, in its one spelling.
    pub fn name(&self) -> &str {
        &self.store().table.name
    }

    /// Whether this is a table that is compiled into the library.
    pub fn is_built_in(&self) -> bool {
        self.store().is_built_in
    }

    /// How much of the table is at hand.
    pub fn coverage(&self) -> Coverage {
        crate::probe::coverage(self.store())
    }

    /// What a web host lists of the table, if that is all that is at hand. There the statistics
    /// would take three requests for each part.
    #[cfg(feature = "api")]
    pub(crate) fn hosted_listing(&self) -> Option<crate::storage::Listing> {
        let hosts = self.store().places().iter().filter(|place| place.is_slow());
        let listings = hosts.filter_map(|host| host.manifest(self.name()).ok()?);
        listings.map(|it| it.table.clone()).find(|it| it.positions == self.coverage().positions)
    }

    /// Visits the position and value at each index, if the value is `wanted`. Rising indices are
    /// the quickest, and [`Coverage::ranges`] says which are at hand.
    ///
    /// # Errors
    /// An index is not at hand, or its part is damaged.
    pub fn entries(
        &self,
        indices: impl IntoIterator<Item = u64>,
        wanted: impl Fn(Value) -> bool,
        mut visit: impl FnMut(&str, Value),
    ) -> Result<()> {
        self.prober.visit_entries(&mut indices.into_iter(), &wanted, &mut visit)
    }
}
