//! Checking the positions that have no index of their own.
//!
//! `locate` gives each of them a stored position's value, or one from a rule. If it takes unlike
//! positions for alike, the stored values still agree with each other, and only these show it.
//! They can be far too many to list, so they are checked in two ways that are both bounded.

use super::moves::Checker;
use super::reachable::{MOVES_CHECKED, each_reachable};
use crate::format::Slot;
use crate::game::{Game, Place};
use crate::probe::Reader;
use crate::{Error, Result};
use fastrand::Rng;

impl<G: Game> Checker<'_, G> {
    /// Checks what play reaches: all of it, in a small game.
    pub fn check_reachable(&self) -> Result<()> {
        let mut reader = Reader::for_scanning(self.game, self.store);
        each_reachable(self.game, self.seed, MOVES_CHECKED, |position| {
            if let Some(turn_check) = self.turn_check {
                turn_check.record_reachable(self.game, position);
            }
            // The reader goes first, since it refuses an index that `position` must not be given.
            match reader.stored(position).and_then(|_| self.check_unstored(&mut reader, position)) {
                // An endgame table does not reach back to the start.
                Err(Error::Missing { .. }) => Ok(()),
                checked => checked,
            }
        })?;
        self.progress.advance(0)
    }

    /// Checks one random child of each of `quota` stored positions.
    pub fn check_children(&self, slot: &Slot, quota: u64) -> Result<()> {
        self.spread(slot, quota, |indices| {
            let mut reader = Reader::for_scanning(self.game, self.store);
            let (mut walk, mut random) =
                (self.game.try_walker(), Rng::with_seed(self.seed ^ indices[0]));
            let mut children = Vec::new();
            for &index in indices {
                let position = walk(index)?;
                children.clear();
                if self.game.can_arise(position) && self.game.ending(position).is_none() {
                    self.game.children(position, |child| children.push(child));
                }
                if let Some(&child) = random.choice(&children) {
                    self.check_unstored(&mut reader, child)?;
                }
            }
            Ok(())
        })
    }

    #[inline]
    fn check_unstored(&self, reader: &mut Reader<'_, G>, position: G::Position) -> Result<()> {
        let game = self.game;
        let twin = match game.try_locate(position)? {
            Place::Stored(index) if G::HAS_STORED_INDEX => Some(game.try_walker()(index)?),
            Place::Stored(index) => Some(game.position(index)),
            Place::Ruled(_) => None,
        };
        if twin == Some(position) {
            return Ok(());
        }
        let stored = reader.stored(position)?;
        let Some(reason) = self.disagreement(reader, position, stored)? else { return Ok(()) };
        let method = if G::HAS_STORED_INDEX { "canonical" } else { "locate" };
        Err(Error::BadGame(match twin.map(|twin| game.text(twin)) {
            Some(twin) => format!("`{method}` takes another position for {twin:?}: {reason}"),
            None => format!("`locate` rules on a position wrongly: {reason}"),
        }))
    }
}
