//! A hash of a game's behaviour on a sample of positions. It rejects most tables of other rules
//! without a full verification, and may detect changed data that the code hash cannot see.

use crate::game::{Game, Keyed, Place, Rules};
use crate::{Outcome, Result};
use std::collections::{HashSet, VecDeque};
use std::hash::Hasher;
use twox_hash::XxHash3_64;

/// So many stored positions are taken, and so many more from games that are played from the start.
const POSITIONS: u64 = 1024;

/// A sample also ends after this many moves, which bounds its time in a game with many moves.
const MAX_MOVES: usize = 1 << 14;

/// Tells an index from the outcomes, which are 0 to 2.
const STORED: u64 = 3;

/// It covers endings, moves and indices, but not text or the order of moves, which no table
/// depends on. It is 0 for a game that never changes.
pub(super) fn fingerprint<G: Game>(game: &G) -> u64 {
    if G::IS_TESTED {
        return 0;
    }
    let (mut sum, stages) = (XxHash3_64::new(), game.stages());
    // Indexing the later stages of a large game could take a long time.
    let stored = stages[0].range.end;
    // The odd multiplier scatters them, where an even spread would keep to one digit of an index.
    let index = |nth: u64| {
        if stored <= POSITIONS { nth } else { nth.wrapping_mul(0x9e37_79b9_7f4a_7c15) % stored }
    };
    let place = |position| match game.locate(position) {
        Place::Stored(index) => [STORED, index],
        Place::Ruled(value) => [value.outcome() as u64, value.depth().unwrap_or(0).into()],
    };
    let mut move_count = 0;
    for nth in 0..stored.min(POSITIONS) {
        move_count += add_moves(game, game.position(index(nth)), place, &mut sum).len();
        if move_count > MAX_MOVES {
            break;
        }
    }
    move_count = 0;
    let mut position = game.start();
    for _ in 0..if stages.len() == 1 { POSITIONS } else { 0 } {
        let children = add_moves(game, position, place, &mut sum);
        move_count += children.len();
        if move_count > MAX_MOVES {
            break;
        }
        // Positions that share an index can come in any order, so play goes on from the stored one.
        position = match choose(&children, &sum) {
            Some(&[STORED, index]) if index < stored => game.position(index),
            _ => game.start(),
        };
    }
    sum.finish().max(1)
}

/// The same for a game whose index is stored, from play alone and with keys for indices.
pub(super) fn keyed_fingerprint<G: Keyed>(game: &G) -> u64 {
    let place = |position| {
        let key: u128 = game.key(game.canonical(position)).into();
        [(key >> 64) as u64, key as u64]
    };
    let (mut sum, mut position) = (XxHash3_64::new(), game.start());
    let mut move_count = 0;
    for _ in 0..2 * POSITIONS {
        let children = add_moves(game, position, place, &mut sum);
        move_count += children.len();
        if move_count > 2 * MAX_MOVES {
            break;
        }
        let chosen = choose(&children, &sum).copied();
        let key = chosen.map(|[high, low]| u128::from(high) << 64 | u128::from(low));
        position =
            key.and_then(|key| key.try_into().ok()).map_or(game.start(), |key| game.position(key));
    }
    sum.finish().max(1)
}

/// The same for a game of strings: the positions nearest the start, and if there are more, some from
/// play. `turn` gives a position's ending and its children.
pub(crate) fn text_fingerprint(
    start: &str,
    mut turn: impl FnMut(&str) -> Result<(Option<Outcome>, Vec<String>)>,
) -> Result<u64> {
    let mut add = |position: &str, sum: &mut XxHash3_64| -> Result<Vec<String>> {
        let (ending, mut children) = turn(position)?;
        children.sort_unstable();
        for text in [position].into_iter().chain(children.iter().map(String::as_str)) {
            sum.write(text.as_bytes());
            sum.write(b"\n");
        }
        sum.write(&[ending.map_or(3, |outcome| outcome as u8)]);
        Ok(children)
    };
    let (mut sum, mut seen) = (XxHash3_64::new(), HashSet::from([start.to_owned()]));
    let (mut waiting, is_full) = (VecDeque::from([start.to_owned()]), |seen| seen == POSITIONS);
    let mut move_count = 0;
    while move_count <= MAX_MOVES
        && let Some(position) = waiting.pop_front()
    {
        for child in add(&position, &mut sum)? {
            move_count += 1;
            if !is_full(seen.len() as u64) && seen.insert(child.clone()) {
                waiting.push_back(child);
            }
        }
    }
    let mut position = start.to_owned();
    for _ in 0..if is_full(seen.len() as u64) { POSITIONS / 2 } else { 0 } {
        if move_count > 2 * MAX_MOVES {
            break;
        }
        let children = add(&position, &mut sum)?;
        move_count += children.len();
        position = choose(&children, &sum).map_or(start, String::as_str).into();
    }
    Ok(sum.finish().max(1))
}

fn choose<'a, T>(children: &'a [T], sum: &XxHash3_64) -> Option<&'a T> {
    children.get((sum.finish() % children.len().max(1) as u64) as usize)
}

/// Adds a position's ending and its children's places, and gives those in order.
fn add_moves<G: Rules>(
    game: &G,
    position: G::Position,
    place: impl Fn(G::Position) -> [u64; 2],
    sum: &mut XxHash3_64,
) -> Vec<[u64; 2]> {
    let (ending, mut children) = (game.ending(position), Vec::new());
    if ending.is_none() {
        game.children(position, |child| children.push(place(child)));
    }
    children.sort_unstable();
    let own = [ending.map_or(3, |outcome| outcome as u64), children.len() as u64];
    let words = [place(position), own].into_iter().chain(children.iter().copied());
    words.flatten().for_each(|word| sum.write(&word.to_le_bytes()));
    children
}
