//! Turning a game's positions into keys, and checking that they can stand for them.

use super::explore::MOST_MOVES;
use super::numbering::hash;
use crate::game::Keyed;
use crate::game::turn_check::TurnCheck;
use crate::verify::each_reachable;
use crate::{Error, Outcome, Result};

/// A symmetry is checked on a child of one stored position in so many.
const SAMPLED: u64 = 16;

pub(super) struct Keys<'a, G> {
    pub game: &'a G,
    pub turn_check: Option<&'a TurnCheck>,
}

impl<G: Keyed> Keys<'_, G> {
    pub fn start(&self) -> Result<G::Key> {
        let start = self.game.canonical(self.game.start());
        self.check_key(start).map(|()| self.game.key(start))
    }

    /// A stored position's ending, or else the keys of its children.
    #[inline]
    pub fn expand(&self, key: G::Key, children: &mut Vec<G::Key>) -> Result<Option<Outcome>> {
        let (game, before) = (self.game, children.len());
        let position = game.position(key);
        if game.canonical(position) != position {
            return Err(self.unsettled(position));
        }
        let ending = self.moves(position, children)?;
        if ending.is_none() && hash(key).is_multiple_of(SAMPLED) {
            let mut turn = hash(key) / SAMPLED % (children.len() - before) as u64;
            let mut chosen = position;
            game.children(position, |child| {
                chosen = if turn == 0 { child } else { chosen };
                turn = turn.wrapping_sub(1);
            });
            self.check_symmetry(chosen)?;
        }
        Ok(ending)
    }

    #[inline]
    fn moves(&self, position: G::Position, children: &mut Vec<G::Key>) -> Result<Option<Outcome>> {
        let (game, before) = (self.game, children.len());
        if let Some(outcome) = game.ending(position) {
            return Ok(Some(outcome));
        }
        let mut merged = None;
        let side = game.side_to_move(position);
        let mut may_keep_side = false;
        game.children(position, |child| {
            may_keep_side |= game.side_to_move(child) == side;
            let child = game.canonical(child);
            let key = game.key(child);
            if game.position(key) != child {
                merged = Some(child);
            }
            if children.len() - before <= MOST_MOVES {
                children.push(key);
            }
        });
        merged.map_or(Ok(()), |child| self.check_key(child))?;
        if let Some(turn_check) = self.turn_check
            && (may_keep_side || !turn_check.has_side_change())
        {
            turn_check.record_reachable(game, position);
        }
        let fault = match children.len() - before {
            1..=MOST_MOVES => return Ok(None),
            0 => "has no move, so `ending` must give its result".into(),
            _ => format!("has more than the {MOST_MOVES} moves that a position may have"),
        };
        Err(Error::BadGame(format!("{:?} {fault}", game.text(position))))
    }

    fn check_key(&self, position: G::Position) -> Result<()> {
        let unpacked = self.game.position(self.game.key(position));
        if unpacked == position {
            return Ok(());
        }
        let [packed, unpacked] = [position, unpacked].map(|position| self.game.text(position));
        Err(Error::BadGame(format!(
            "`key` packs {packed:?}, and `position` unpacks that as {unpacked:?}: a key must tell \
             its position from every other"
        )))
    }

    #[cold]
    fn unsettled(&self, position: G::Position) -> Error {
        let [first, then] = [position, self.game.canonical(position)].map(|it| self.game.text(it));
        Error::BadGame(format!("`canonical` gives {first:?}, and then turns that into {then:?}"))
    }

    /// Checks the symmetry on what play reaches: all of it, in a small game.
    pub fn check_reachable(&self, most_moves: usize) -> Result<()> {
        each_reachable(self.game, 0, most_moves, |position| self.check_symmetry(position))
    }

    /// Fails unless a position has the ending and the children of the one that is stored for it.
    fn check_symmetry(&self, position: G::Position) -> Result<()> {
        let twin = self.game.canonical(position);
        if twin == position {
            return Ok(());
        }
        let [mut own, mut twins] = [(); 2].map(|()| Vec::with_capacity(64));
        let ends_alike = self.moves(position, &mut own)? == self.moves(twin, &mut twins)?;
        // Equal sums spare the sorting. Unequal ones may come from moves that repeat.
        let sum = |keys: &[G::Key]| keys.iter().fold(0u64, |sum, &key| sum.wrapping_add(hash(key)));
        let set = |mut keys: Vec<G::Key>| {
            keys.sort_unstable();
            keys.dedup();
            keys
        };
        if ends_alike && (sum(&own) == sum(&twins) || set(own) == set(twins)) {
            return Ok(());
        }
        let [position, twin] = [position, twin].map(|position| self.game.text(position));
        let differing = if ends_alike { "moves" } else { "endings" };
        Err(Error::BadGame(format!(
            "`canonical` takes {position:?} for {twin:?} by a symmetry that the rules lack: their \
             {differing} differ"
        )))
    }
}
