//! How a game's positions map to the integers `0..positions`, and the order they are solved in.

#[cfg(feature = "solve")]
use super::solver::{SliceSolver, VectorPath};
use super::{Endgames, Layers, Rules, Slice, Stage};
use crate::Value;
use std::ops::Range;

/// Where a position's value comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// The table holds it at this index.
    Stored(u64),
    /// The rules give it outright, so nothing is stored.
    Ruled(Value),
}

impl Place {
    pub(crate) fn index(self) -> Option<u64> {
        if let Self::Stored(index) = self { Some(index) } else { None }
    }
}

/// One thread's pass over some of a slice's positions, in rising order.
#[derive(Clone, Debug)]
pub struct Sweep {
    /// The indices of the whole slice.
    pub slice: Range<u64>,
    /// For the game's own use from one position to the next. It starts empty.
    pub memo: Vec<u64>,
}

/// Rough figures, for estimating a run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Costs {
    /// The compressed size to expect, with a margin. It decides whether a table fits the disk.
    pub bits_per_position: f64,
    /// What the general solver spends on a position, in the time of one core.
    pub nanoseconds_per_position: f64,
}

impl Default for Costs {
    fn default() -> Self {
        Self { bits_per_position: 3.0, nanoseconds_per_position: 100.0 }
    }
}

/// A dense index of a game's positions.
///
/// A game needs the first three methods, and either [`layers`](Self::layers) or
/// [`parents`](Self::parents). The others are for speed and for size.
///
/// Positions that are alike by symmetry may share an index. Every index has a position.
pub trait Indexing: Rules {
    /// Whether tests prove this code right, and its rules and index will never change. `generate`
    /// then does not check its tables, and a wrong value is taken for damage.
    const IS_TESTED: bool = false;

    /// Whether the game ships with this crate. Its position text then never needs escaping.
    #[doc(hidden)]
    const IS_BUILT_IN: bool = false;

    /// Whether the index is read from a file. Only the `try_` methods may then be used.
    #[doc(hidden)]
    const HAS_STORED_INDEX: bool = false;

    /// Whether each position that play reaches has an index to itself.
    #[doc(hidden)]
    const STORES_ALL_REACHED: bool = false;

    /// Whether two positions that play reaches share an index only if one is the other
    /// [`recoloured`](Self::recoloured), and `locate` rules only on finished games. Finding what play
    /// reaches then takes four bits for each index, and not a set of positions.
    const FOLDS_ONLY_COLOURS: bool = false;

    /// How many positions are stored.
    fn positions(&self) -> u64;

    /// Where the value of any legal position is found.
    fn locate(&self, position: Self::Position) -> Place;

    /// A position that [`locate`](Self::locate) sends to `index`.
    fn position(&self, index: u64) -> Self::Position;

    /// Visits the index of each position *of the same slice* that has a move to this stored
    /// position's index, once for each such move. Finished positions may be visited too.
    ///
    /// A game in which every move leaves its slice needs none.
    fn parents(&self, _position: Self::Position, _visit: impl FnMut(u64)) {}

    /// Whether a stored position is legal. An index may be simpler for having some that are not:
    /// they are solved like the rest, but no text names them, so a listing should pass them over.
    fn can_arise(&self, _position: Self::Position) -> bool {
        true
    }

    /// The position that shares this one's index with the colours exchanged, if there is one.
    fn recoloured(&self, position: Self::Position) -> Self::Position {
        position
    }

    /// The group that the statistics count a position in, if it is [`Place::Ruled`].
    fn ruled_group(&self, _position: Self::Position) -> Option<u32> {
        None
    }

    /// The value of every stored position that cannot arise, if they have one and no other position
    /// has it. The statistics then leave them out.
    fn value_that_cannot_arise(&self) -> Option<Value> {
        None
    }

    /// The layers of a game in which every move adds counters, or every move takes some. Its
    /// slices and groups follow from them, and it needs no [`parents`](Self::parents).
    fn layers(&self) -> Option<&Layers> {
        None
    }

    /// The slices of a stage, in order and without gaps. By default the stage is one slice.
    fn slices(&self, stage: &Stage) -> Vec<Slice> {
        let whole = || vec![Slice { range: stage.range.clone(), level: 0 }];
        self.layers().map_or_else(whole, Layers::slices)
    }

    /// Disjoint ranges that hold every child outside the slice. They are in memory while the
    /// slice is solved, so narrower is cheaper. By default, all that comes before it.
    fn below(&self, slice: &Slice) -> Vec<Range<u64>> {
        let all = || std::iter::once(0..slice.range.start).collect();
        self.layers().map_or_else(all, |layers| layers.below(slice))
    }

    /// [`position`](Self::position) with a memory, to be quicker on indices that rise.
    fn walker(&self) -> impl FnMut(u64) -> Self::Position {
        |index| self.position(index)
    }

    #[doc(hidden)]
    #[inline]
    fn try_locate(&self, position: Self::Position) -> crate::Result<Place> {
        Ok(self.locate(position))
    }

    #[doc(hidden)]
    #[inline]
    fn try_walker(&self) -> impl FnMut(u64) -> crate::Result<Self::Position> {
        let mut walk = self.walker();
        move |index| Ok(walk(index))
    }

    /// The solver's view of an unfinished position of the slice: visits the place of each child
    /// outside the slice, and returns the number of moves that stay inside.
    ///
    /// An override is a shortcut, which may visit a repeated place once. Verifying never uses it.
    #[inline]
    fn leave_slice(
        &self,
        position: Self::Position,
        sweep: &mut Sweep,
        mut visit: impl FnMut(Place),
    ) -> u32 {
        let mut inner_moves = 0;
        self.children(position, |child| match self.locate(child) {
            Place::Stored(index) if sweep.slice.contains(&index) => inner_moves += 1,
            place => visit(place),
        });
        inner_moves
    }

    /// The game's endgame tables, if it has any.
    #[inline]
    fn endgames(&self) -> Option<&dyn Endgames<Self::Position>> {
        None
    }

    /// What a position takes to solve and to store.
    fn costs(&self) -> Costs {
        Costs::default()
    }

    /// Whether most depths are below 15, with wins at the odd ones and losses at the even, or the
    /// other way about. The table is then written with two positions to a byte wherever that holds,
    /// in larger blocks: smaller and sooner, but slower to probe outside the cache.
    fn has_short_games(&self) -> bool {
        false
    }

    /// A solver of the game's own, to use in place of the general one.
    ///
    /// # Errors
    /// It cannot run on the vector path that was asked for.
    #[cfg(feature = "solve")]
    fn solver(
        &self,
        _path: Option<VectorPath>,
    ) -> crate::Result<Option<Box<dyn SliceSolver + '_>>> {
        Ok(None)
    }
}
