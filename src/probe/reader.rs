//! Turning what a table stores into values, with a look one move ahead for the packed forms.

use crate::format::{Cursor, Form, Store, Stored};
use crate::game::{Game, Place};
use crate::{Error, Outcome, Result, Value};
use std::cmp::Reverse;
use std::ops::ControlFlow;
use std::path::Path;

/// A move, given as the position that it leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move<P, V = Value> {
    /// The position after the move.
    pub position: P,
    /// The value for the player who makes the move, counting the move.
    pub value: V,
}

/// A position's value and all its moves. A search's values are `Option<Value>`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis<P, V = Value> {
    /// The value for the side to move.
    pub value: V,
    /// Best first, with ties in the game's own order. Empty if the game is over.
    pub moves: Vec<Move<P, V>>,
}

/// One thread's probing.
pub(crate) struct Reader<'a, G> {
    game: &'a G,
    store: &'a Store,
    cursor: Cursor<'a>,
}

impl<'a, G: Game> Reader<'a, G> {
    #[inline]
    pub fn for_one_probe(game: &'a G, store: &'a Store) -> Self {
        Self { game, store, cursor: Cursor::for_one_probe(store) }
    }

    pub fn for_scanning(game: &'a G, store: &'a Store) -> Self {
        Self { game, store, cursor: Cursor::for_nearby_probes(store) }
    }

    /// Whether none of a position's stage is at hand. Indexing such a stage could take a long time.
    #[inline]
    pub fn is_absent(&self, position: G::Position) -> bool {
        !self.store.absent.is_empty() && self.store.absent[self.game.stage_of(position)]
    }

    #[inline]
    pub fn stored(&mut self, position: G::Position) -> Result<Stored> {
        if self.is_absent(position) {
            return self.unstored(position);
        }
        self.stored_in(self.game.try_locate(position)?, position)
    }

    /// `None` for a stage that is absent.
    #[inline]
    pub fn place(&self, position: G::Position) -> Result<Option<Place>> {
        (!self.is_absent(position)).then(|| self.game.try_locate(position)).transpose()
    }

    #[inline(always)]
    fn stored_in(&mut self, place: Place, position: G::Position) -> Result<Stored> {
        match place {
            Place::Ruled(value) => Ok(self.ruled(value)),
            Place::Stored(index) => match self.cursor.get(index)? {
                Some(stored) => Ok(stored),
                None if index >= self.store.table.positions => {
                    Err(self.past_the_end(position, index))
                }
                None => self.unstored(position),
            },
        }
    }

    #[inline]
    fn ruled(&self, value: Value) -> Stored {
        Stored::Known(if self.store.has_depths() { value } else { value.without_depth() })
    }

    #[cold]
    fn past_the_end(&self, position: G::Position, index: u64) -> Error {
        let (text, positions) = (self.game.text(position), self.store.table.positions);
        Error::BadGame(format!(
            "`locate` sends {text:?} to {index}, but `positions` is {positions}"
        ))
    }

    #[cold]
    fn unstored(&self, position: G::Position) -> Result<Stored> {
        let Self { game, store, .. } = self;
        match game.ending(position) {
            Some(outcome) if !store.slots.is_empty() => Ok(self.ruled(Value::new(outcome, 0))),
            _ => Err(store.missing(game.stage_of(position))),
        }
    }

    #[inline]
    pub fn value(&mut self, position: G::Position) -> Result<Value> {
        let stored = self.stored(position)?;
        self.resolve(position, stored)
    }

    #[inline]
    pub fn outcome(&mut self, position: G::Position) -> Result<Option<Outcome>> {
        let Self { game, store, .. } = *self;
        if self.is_absent(position) {
            return Ok(game.ending(position));
        }
        let value = match game.try_locate(position)? {
            Place::Ruled(value) => value,
            Place::Stored(index) => match store.quick_outcome(index)? {
                Some(value) => value,
                None => return self.outcome_by_value(index, position),
            },
        };
        Ok(Some(value.outcome()))
    }

    fn outcome_by_value(&mut self, index: u64, position: G::Position) -> Result<Option<Outcome>> {
        let Some(stored) = self.cursor.get(index)? else { return Ok(self.game.ending(position)) };
        match self.resolve(position, stored) {
            Err(Error::Missing(_)) => Ok(None),
            value => Ok(Some(value?.outcome())),
        }
    }

    /// The value of a position that has been located already.
    #[inline]
    pub fn value_in(&mut self, place: Option<Place>, position: G::Position) -> Result<Value> {
        let stored = match place {
            Some(place) => self.stored_in(place, position)?,
            None => self.unstored(position)?,
        };
        self.resolve(position, stored)
    }

    /// In a form that keeps only losses, asking for a loss takes no look at the moves.
    #[inline]
    pub fn has_outcome(&mut self, position: G::Position, outcome: Outcome) -> Result<bool> {
        match self.stored(position)? {
            Stored::NotLost(_) if outcome == Outcome::Loss => Ok(false),
            stored => Ok(self.resolve(position, stored)?.outcome() == outcome),
        }
    }

    #[inline]
    fn resolve(&mut self, position: G::Position, stored: Stored) -> Result<Value> {
        match stored {
            Stored::Known(value) => Ok(value),
            Stored::NotLost(form) => self.win_or_draw(position, form),
        }
    }

    /// A position that is not lost is won if a child is lost, and is drawn otherwise.
    fn win_or_draw(&mut self, position: G::Position, form: Form) -> Result<Value> {
        self.fetch_ahead(position);
        let mut best = self.game.ending(position).map_or(Value::DRAW, |end| Value::new(end, 0));
        let mut exact = form.has_depths();
        self.each_child(position, |reader, child| {
            if let Stored::Known(value) = reader.stored(child)?
                && value < Value::DRAW
            {
                best = best.max(value.for_parent());
                exact &= !value.lacks_depth();
                if !exact {
                    return Ok(ControlFlow::Break(()));
                }
            }
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(if exact { best } else { best.without_depth() })
    }

    pub fn has_lost_child(&mut self, position: G::Position) -> Result<bool> {
        let mut found = false;
        self.each_child(position, |reader, child| {
            found = reader.has_outcome(child, Outcome::Loss)?;
            Ok(if found { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        Ok(found)
    }

    /// Has a slow storage read all that a position and its moves need at once.
    #[inline]
    pub fn fetch_ahead(&self, position: G::Position) {
        if self.store.is_slow() {
            self.fetch_with_moves(&[position]);
        }
    }

    /// The same for the moves that a form without wins has to look beyond.
    fn fetch_further(&mut self, position: G::Position) -> Result<()> {
        let mut unsettled = Vec::new();
        self.each_child(position, |reader, child| {
            unsettled.extend(matches!(reader.stored(child)?, Stored::NotLost(_)).then_some(child));
            Ok(ControlFlow::Continue(()))
        })
        .map(|()| self.fetch_with_moves(&unsettled))
    }

    fn fetch_with_moves(&self, positions: &[G::Position]) {
        let (game, mut indices) = (self.game, Vec::new());
        let mut note = |position| {
            if let Ok(Place::Stored(index)) = game.try_locate(position) {
                indices.push(index);
            }
        };
        for &position in positions.iter().filter(|&&position| !self.is_absent(position)) {
            note(position);
            if game.ending(position).is_none() {
                game.children(position, &mut note);
            }
        }
        self.store.fetch_together(&indices);
    }

    /// Visits the children, if the game is not over, until `visit` breaks or fails.
    #[inline]
    pub fn each_child(
        &mut self,
        position: G::Position,
        mut visit: impl FnMut(&mut Self, G::Position) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let game = self.game;
        let (mut going, mut failure) = (true, None);
        if game.ending(position).is_none() {
            game.children(position, |child| {
                if going {
                    match visit(self, child) {
                        Ok(flow) => going = flow.is_continue(),
                        Err(error) => (going, failure) = (false, Some(error)),
                    }
                }
            });
        }
        failure.map_or(Ok(()), Err)
    }

    /// A position's value, and the first move that achieves it.
    pub fn best(&mut self, position: G::Position) -> Result<(Value, Option<Move<G::Position>>)> {
        self.fetch_ahead(position);
        let value = self.value(position)?;
        if value.lacks_depth() {
            return Ok((value, None));
        }
        let mut best = None;
        self.each_child(position, |reader, child| {
            let reached = match reader.stored(child)? {
                Stored::NotLost(_) if value.outcome() == Outcome::Win => None,
                stored => Some(reader.resolve(child, stored)?.for_parent()),
            };
            best = (reached == Some(value)).then_some(Move { position: child, value });
            Ok(if best.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        if best.is_none() {
            // The game is over, a child lacks its depth, or the table contradicts itself.
            return Ok((self.analyse(position)?.value, None));
        }
        Ok((value, best))
    }

    pub fn analyse(&mut self, position: G::Position) -> Result<Analysis<G::Position>> {
        let mut analysis = self.unranked(position)?;
        analysis.moves.sort_by_key(|step| Reverse(step.value));
        Ok(analysis)
    }

    /// With the moves in the game's own order.
    pub fn unranked(&mut self, position: G::Position) -> Result<Analysis<G::Position>> {
        self.fetch_ahead(position);
        let (ending, mut places) = (self.game.ending(position), Vec::with_capacity(16));
        let own = self.place(position)?;
        self.each_child(position, |reader, child| {
            places.push((child, reader.place(child)?));
            Ok(ControlFlow::Continue(()))
        })?;
        self.store
            .warm(places.iter().map(|child| child.1).chain([own]).filter_map(|it| it?.index()));
        let mut value = self.value_in(own, position)?;
        if self.store.is_slow() && !self.store.is_all_full() {
            self.fetch_further(position)?;
        }
        let valued = |(position, place)| {
            Ok(Move { position, value: self.value_in(place, position)?.for_parent() })
        };
        let mut moves = places.into_iter().map(valued).collect::<Result<Vec<_>>>()?;
        // Moves with and without depths cannot be ranked together.
        let exact = !value.lacks_depth() && !moves.iter().any(|step| step.value.lacks_depth());
        let shown = |value: Value| if exact { value } else { value.without_depth() };
        value = shown(value);
        moves.iter_mut().for_each(|step| step.value = shown(step.value));

        let ending = ending.map(|end| shown(Value::new(end, 0)));
        if ending.or(moves.iter().map(|step| step.value).max()) != Some(value) {
            return Err(self.contradiction(position));
        }
        Ok(Analysis { value, moves })
    }

    #[cold]
    fn contradiction(&self, position: G::Position) -> Error {
        let Self { game, store, .. } = self;
        let slot = match game.try_locate(position) {
            Ok(Place::Stored(index)) => store.slot_of(index),
            _ => store.slots.first(),
        };
        let file = slot.map_or(Path::new(&store.table.name), |slot| &slot.path);
        let reason =
            format!("the value of {:?} does not follow from its moves", game.text(position));
        if !G::IS_TESTED {
            return Error::Outdated { file: file.into(), reason };
        }
        Error::damaged(
            file,
            reason + ", so this part or one below it is wrong, and a full `verify` finds which",
        )
    }
}
