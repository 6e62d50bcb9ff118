//! Checking the stored positions against their forward moves.

use super::blame::{check_index, explain};
use super::unpacked::confirms;
use crate::format::{Slot, Store, Stored};
use crate::game::Game;
use crate::game::turn_check::TurnCheck;
use crate::probe::Reader;
use crate::progress::Progress;
use crate::{Error, Result, Value};
use fastrand::Rng;
use rayon::prelude::*;
use std::ops::{ControlFlow, Range};

/// The positions that one thread checks at a time.
const TASK: u64 = 1 << 16;

/// The same for a text game, whose interpreter is about a hundred times slower.
const TEXT_GAME_TASK: u64 = 1 << 9;

pub(super) struct Checker<'a, G> {
    pub game: &'a G,
    pub store: &'a Store,
    /// All the table's codes, if they are in memory.
    pub codes: Option<&'a [i8]>,
    pub seed: u64,
    pub progress: &'a Progress<'a>,
    pub turn_check: Option<&'a TurnCheck>,
}

impl<G: Game> Checker<'_, G> {
    /// Cuts a part into `quota` equal ranges, draws an index from each, and hands them to `check`
    /// in rising runs, so that their children's blocks stay in the cache.
    pub fn spread(
        &self,
        slot: &Slot,
        quota: u64,
        check: impl Fn(&[u64]) -> Result<()> + Sync,
    ) -> Result<()> {
        let Range { start, end } = slot.id.range;
        let edge =
            |n: u64| start + (u128::from(n) * u128::from(end - start) / u128::from(quota)) as u64;
        let max_task_size = if G::STORES_ALL_REACHED { TEXT_GAME_TASK } else { TASK };
        let per_task = (TASK * 64 / ((end - start) / quota.max(1))).clamp(1, max_task_size);
        // Threads take tasks in turn, and so share the blocks that they both need.
        (0..quota).step_by(per_task as usize).par_bridge().try_for_each(|first| {
            let mut random = Rng::with_seed(self.seed.rotate_left(32) ^ edge(first));
            let draw =
                |n| if quota == end - start { start + n } else { random.u64(edge(n)..edge(n + 1)) };
            let indices: Vec<u64> = (first..quota.min(first + per_task)).map(draw).collect();
            check(&indices)?;
            self.progress.advance(indices.len() as u64)
        })
    }

    pub fn check_stored(&self, slot: &Slot, quota: u64) -> Result<()> {
        let Self { game, store, .. } = *self;
        self.spread(slot, quota, |indices| {
            let (mut reader, mut walk) = (Reader::for_scanning(game, store), game.try_walker());
            let mut block = store.block(slot, indices[0])?;
            for &index in indices {
                if !block.range.contains(&index) {
                    block = store.block(slot, index)?;
                }
                let position = walk(index)?;
                check_index(game, index, position)?;
                if !G::IS_TESTED {
                    self.record_sides(position);
                }
                let Some(reason) = self.disagreement(&mut reader, position, block.get(index))?
                else {
                    continue;
                };
                if G::IS_TESTED {
                    return Err(Error::damaged(&slot.path, reason));
                }
                if !G::HAS_STORED_INDEX && self.is_from_general_solver(slot)? {
                    explain(game, index)?;
                }
                return Err(Error::Outdated { file: slot.path.clone(), reason });
            }
            Ok(())
        })
    }

    /// Whether the general solver wrote the part from the game's current code. Only then can a
    /// wrong value be attributed to the methods that this solver calls.
    fn is_from_general_solver(&self, slot: &Slot) -> Result<bool> {
        #[cfg(feature = "solve")]
        if self.game.solver(None)?.is_some() {
            return Ok(false);
        }
        let table = &self.store.table;
        self.store.read(slot, |part| Ok(part.header.table.code_hash == table.code_hash))
    }

    #[inline]
    fn record_sides(&self, position: G::Position) {
        match self.turn_check {
            Some(check) if G::HAS_STORED_INDEX => check.record_reachable(self.game, position),
            Some(check) if self.game.can_arise(position) => {
                check.record_indexed(self.game, position);
            }
            _ => {}
        }
    }

    /// How what the table has for a position differs from what its moves give, if it does.
    #[inline]
    pub fn disagreement(
        &self,
        reader: &mut Reader<'_, G>,
        position: G::Position,
        stored: Stored,
    ) -> Result<Option<String>> {
        match (self.codes, stored) {
            (Some(codes), Stored::Known(value)) if confirms(self.game, codes, position, value) => {
                Ok(None)
            }
            _ => self.disagreement_by_probes(reader, position, stored),
        }
    }

    #[inline(never)]
    fn disagreement_by_probes(
        &self,
        reader: &mut Reader<'_, G>,
        position: G::Position,
        stored: Stored,
    ) -> Result<Option<String>> {
        let only_not_lost = matches!(stored, Stored::NotLost(_));
        // One lost child settles it, and spares a look at the moves of all the others.
        if only_not_lost && reader.has_lost_child(position)? {
            return Ok(None);
        }
        let mut best = self.game.ending(position).map(|outcome| Value::new(outcome, 0));
        let mut exact = true;
        reader.each_child(position, |reader, child| {
            let value = reader.value(child)?.for_parent();
            exact &= !value.lacks_depth();
            best = best.max(Some(value));
            let settled = only_not_lost && value >= Value::DRAW;
            Ok(if settled { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        let text = || self.game.text(position);
        let best = best.ok_or_else(|| {
            Error::BadGame(format!("`ending` gives no result for {:?}, which has no move", text()))
        })?;
        let claimed = match stored {
            Stored::Known(value) if value == best => return Ok(None),
            Stored::Known(value)
                if (value.lacks_depth() || !exact) && value.outcome() == best.outcome() =>
            {
                return Ok(None);
            }
            Stored::NotLost(_) if best >= Value::DRAW => return Ok(None),
            Stored::Known(value) => format!("a {value}"),
            Stored::NotLost(_) => "not lost".into(),
        };
        Ok(Some(format!("it has {:?} as {claimed}, but the moves give a {best}", text())))
    }
}
