//! Detects extra turns, which the solvers would evaluate as if the turn had passed.

use super::{Notation, Side};
use crate::text::quoted;
use crate::{Error, Result};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// The characters that may precede a trailing `w` or `b` that denotes the side to move.
const SIDE_SEPARATORS: [char; 5] = [' ', ',', ';', ':', '|'];

/// Records, from any thread, whether moves change the side to move.
///
/// A game has an extra turn if some moves change the side and others do not. If no move changes
/// it, the game normalises every position to one colour, which is valid.
#[derive(Default)]
pub(crate) struct TurnCheck {
    /// Whether the game reports the side itself. Otherwise it is inferred from the position text,
    /// and the inference holds only if every non-terminal position ends in a side.
    is_side_declared: bool,
    has_unmarked_position: AtomicBool,
    has_side_change: AtomicBool,
    /// The error message for the first move that kept the side.
    extra_turn: OnceLock<String>,
}

impl TurnCheck {
    pub fn new(is_side_declared: bool) -> Self {
        Self { is_side_declared, ..Self::default() }
    }

    /// Returns `None` if the start position has no side to move, declared or written.
    pub fn for_game<G: Notation>(game: &G) -> Option<Self> {
        let check = Self::new(game.side_to_move(game.start()).is_some());
        check.get_side(game, game.start()).is_some().then_some(check)
    }

    /// Whether a position has shown that the game's text does not end in the side to move.
    pub fn is_side_unknown(&self) -> bool {
        !self.is_side_declared && self.has_unmarked_position.load(Relaxed)
    }

    pub fn has_side_change(&self) -> bool {
        self.has_side_change.load(Relaxed)
    }

    /// Records the moves of a position that is reachable from the start.
    pub fn record_reachable<G: Notation>(&self, game: &G, position: G::Position) {
        if game.ending(position).is_some() {
            return;
        }
        let side = self.get_side(game, position);
        game.children(position, |child| {
            self.record_move(side, self.get_side(game, child), || {
                describe_move(&game.text(position), &game.move_name(position, child))
            });
        });
    }

    /// Records the moves of an indexed position that may be unreachable.
    ///
    /// A side that is derived from the piece counts need not alternate in such a position. So it
    /// counts only if the same board is also legal with the other side to move.
    pub fn record_indexed<G: Notation>(&self, game: &G, position: G::Position) {
        if game.ending(position).is_some() {
            return;
        }
        let side = self.get_side(game, position);
        let mut needs_recording = !self.has_side_change();
        game.children(position, |child| needs_recording |= self.get_side(game, child) == side);
        if needs_recording && is_side_independent(game, position) {
            self.record_reachable(game, position);
        }
    }

    /// Records one move. `describe` calls [`describe_move`], and runs at most once.
    #[inline]
    pub fn record_move(
        &self,
        side: Option<Side>,
        next_side: Option<Side>,
        describe: impl FnOnce() -> String,
    ) {
        match (side, next_side) {
            (None, _) => set_flag(&self.has_unmarked_position),
            (Some(_), None) => {}
            _ if side != next_side => set_flag(&self.has_side_change),
            _ => _ = self.extra_turn.get_or_init(describe),
        }
    }

    /// Returns [`Error::BadGame`] if the recorded moves include an extra turn.
    pub fn finish(&self) -> Result<()> {
        match self.extra_turn.get() {
            Some(message) if !self.is_side_unknown() && self.has_side_change() => {
                Err(Error::BadGame(message.clone()))
            }
            _ => Ok(()),
        }
    }

    #[inline]
    fn get_side<G: Notation>(&self, game: &G, position: G::Position) -> Option<Side> {
        if self.is_side_declared {
            game.side_to_move(position)
        } else {
            parse_trailing_side(&game.text(position))
        }
    }
}

/// Reads before it writes, so that threads do not contend for the cache line.
#[inline]
fn set_flag(flag: &AtomicBool) {
    if !flag.load(Relaxed) {
        flag.store(true, Relaxed);
    }
}

/// Returns the side that a position's text ends in, as in `x../.o./... w`.
#[inline]
pub(crate) fn parse_trailing_side(text: &str) -> Option<Side> {
    let side = match text.as_bytes().last()? {
        b'w' => Side::White,
        b'b' => Side::Black,
        _ => return None,
    };
    let board = text[..text.len() - 1].strip_suffix(SIDE_SEPARATORS)?;
    let separator = char::from(text.as_bytes()[board.len()]);
    // In `w,b,b` the last letter is a cell like the others.
    let is_cell = separator != ' ' && board.split(separator).any(|cell| matches!(cell, "w" | "b"));
    (!is_cell).then_some(side)
}

/// Whether the position's text round-trips with the other side to move.
fn is_side_independent<G: Notation>(game: &G, position: G::Position) -> bool {
    let mut text = game.text(position);
    let Some(side) = parse_trailing_side(&text) else {
        return game.after_pass(position).is_some();
    };
    text.pop();
    text.push(if side == Side::White { 'b' } else { 'w' });
    game.parse(&text).is_ok_and(|flipped| game.text(flipped) == text)
}

pub(crate) fn describe_move(position: &str, move_name: &str) -> String {
    format!(
        "move {} from {} keeps the side to move, but other moves change it; extra turns are not \
         supported, so give the opponent a position whose only move is a pass; if the turn does \
         pass, write the side that moves next, or leave the side out of every position",
        quoted(move_name),
        quoted(position)
    )
}
