//! Checks a table's values against the game's forward moves.

use super::moves::Checker;
use crate::format::{Slot, Store};
use crate::game::Game;
use crate::game::turn_check::TurnCheck;
use crate::progress::Progress;
use crate::{Error, Result};

/// Whether `G` is a user's game in which positions may share an index.
fn has_unstored_positions<G: Game>() -> bool {
    !G::IS_TESTED && !G::STORES_ALL_REACHED
}

/// How many times [`check_values`] advances its progress for each position.
pub(super) fn count_passes<G: Game>() -> u64 {
    if has_unstored_positions::<G>() { 2 } else { 1 }
}

/// Checks `quota(slot)` positions of each part. `codes` are all the table's codes, if they are in
/// memory.
pub(super) fn check_values<G: Game>(
    game: &G,
    store: &Store,
    quota: &dyn Fn(&Slot) -> u64,
    seed: u64,
    codes: Option<&[i8]>,
    progress: &Progress<'_>,
) -> Result<()> {
    let turn_check = if G::IS_TESTED { None } else { TurnCheck::for_game(game) };
    let checker = Checker { game, store, codes, seed, progress, turn_check: turn_check.as_ref() };
    match run_checks(&checker, quota) {
        // A stored index lacks the start, or a successor.
        Err(Error::BadPosition(_)) => Err(Error::Outdated {
            file: store.slots[0].path.clone(),
            reason: "the start or a successor under the current rules is not in its index".into(),
        }),
        Err(error) => Err(error),
        Ok(()) => turn_check.iter().try_for_each(TurnCheck::finish),
    }
}

fn run_checks<G: Game>(checker: &Checker<'_, G>, quota: &dyn Fn(&Slot) -> u64) -> Result<()> {
    let slots = &checker.store.slots;
    if G::HAS_STORED_INDEX {
        checker.game.try_locate(checker.game.start())?;
    }
    slots.iter().try_for_each(|slot| checker.check_stored(slot, quota(slot)))?;
    // A mismatch can be attributed to `locate` only once the stored values are known to be right.
    if has_unstored_positions::<G>() {
        checker.check_reachable()?;
        slots.iter().try_for_each(|slot| checker.check_children(slot, quota(slot)))?;
    }
    Ok(())
}
