//! A game's part in a selection, with its type erased.

use crate::{Result, Value};
use foldhash::HashMap;
use std::ops::Range;

/// Numbers, each with a label of the caller's that is handed back in its place.
pub(super) type Labelled<'a> = &'a mut dyn Iterator<Item = (u64, u64)>;

/// What a selection needs of its game. Each passes over the numbers that the query does not admit.
pub(super) trait Source: Send + Sync {
    fn entries(&self, numbers: Labelled<'_>, visit: &mut dyn FnMut(u64, &str, Value))
    -> Result<()>;

    /// `wanted` is asked before the costly tests.
    fn sift(
        &self,
        numbers: Labelled<'_>,
        wanted: &dyn Fn(u64) -> bool,
        keep: &mut dyn FnMut(u64),
    ) -> Result<()>;

    /// Whether no number need be tried.
    fn admits_all(&self) -> bool;

    /// Whether the game's code is interpreted, so that work must be cut finely to be cancellable.
    fn is_interpreted(&self) -> bool;

    fn tally(&self, numbers: Range<u64>, tally: &mut Tally) -> Result<()>;

    fn group_name(&self, id: u32) -> String;
}

/// For each group and value, the positions that have it and the least of their numbers.
#[derive(Default)]
pub(super) struct Tally(pub HashMap<(u32, Value), (u64, u64)>);

impl Tally {
    #[inline]
    pub fn add(&mut self, group: u32, value: Value, (positions, number): (u64, u64)) {
        let (total, least) = self.0.entry((group, value)).or_insert((0, number));
        (*total, *least) = (*total + positions, number.min(*least));
    }
}
