//! Probing with a game's own positions.

use super::code_hash::compute_code_hash;
use super::fingerprint::fingerprint;
use super::{Analysis, Move, Reader};
use crate::format::{Cache, Store, TableId};
use crate::game::{Action, Game};
use crate::storage::{Memory, Storage};
use crate::text::{LONGEST_POSITION, quoted, unquoted};
use crate::{Error, Maker, Outcome, Result, Value};
use std::collections::HashSet;
use std::sync::Arc;

/// A drawn line stops here if no position has repeated.
const LONGEST_DRAWN_LINE: usize = 100_000;

/// An open table of one game, which any number of threads can probe at once.
///
/// ```
/// use backsolve::game::Rules;
/// use backsolve::games::dodgem::{Dodgem, Variant};
/// use backsolve::{Prober, Value};
///
/// let prober = Prober::open(Dodgem::new(3, Variant::default())?, "tablebases")?;
/// let start = prober.game().start();
/// assert_eq!(prober.value(start)?, Value::win(19));
///
/// let best = prober.best_move(start)?.expect("the game has just begun");
/// assert_eq!(prober.value(best.position)?, Value::loss(18));
/// # Ok::<(), backsolve::Error>(())
/// ```
pub struct Prober<G> {
    pub(crate) game: G,
    pub(crate) store: Store,
}

/// Where to look for a table.
pub(crate) struct Opening {
    pub storage: Arc<dyn Storage>,
    /// It answers if `storage` has no part of the table.
    pub built_in: Arc<Memory>,
    pub cache: Cache,
    pub maker: Maker,
}

pub(crate) fn table_id<G: Game>(game: &G) -> TableId {
    TableId {
        name: game.name(),
        positions: game.positions(),
        fingerprint: fingerprint(game),
        code_hash: if G::IS_TESTED { 0 } else { compute_code_hash::<G>(game.rules_version()) },
        index_digest: 0,
    }
}

pub(crate) fn open_store<G: Game>(
    game: &G,
    storage: Arc<dyn Storage>,
    cache: Cache,
) -> Result<Store> {
    let mut store = Store::new(table_id(game), game.stages(), storage, cache)?;
    store.charge_index(|last| game.endgames().map_or(0, |endgames| endgames.index_bytes(last)));
    Ok(store)
}

impl<G: Game> Prober<G> {
    pub(crate) fn new(
        game: G,
        Opening { storage, built_in, cache, maker }: Opening,
    ) -> Result<Self> {
        let mut store = open_store(&game, storage, cache.clone())?;
        if store.slots.is_empty() && built_in.list(&store.table.name).is_ok_and(|it| !it.is_empty())
        {
            store = open_store(&game, built_in, cache)?;
            store.is_built_in = true;
        }
        store.maker = maker;
        Ok(Self { game, store })
    }

    /// The game.
    pub fn game(&self) -> &G {
        &self.game
    }

    #[inline]
    pub(crate) fn reader(&self) -> Reader<'_, G> {
        Reader::for_one_probe(&self.game, &self.store)
    }

    #[inline]
    pub(crate) fn require_index(&self, index: u64) -> Result<()> {
        if index >= self.store.table.positions {
            let message = format!("{} has no index {index}", self.store.table.name);
            return Err(Error::BadArgument(message));
        }
        if !self.store.absent.is_empty() {
            let stage = self.store.stage_at(index);
            if self.store.absent[stage] {
                return Err(self.store.missing(stage));
            }
        }
        Ok(())
    }

    /// Reads a position's text.
    ///
    /// # Errors
    /// [`Error::BadPosition`] names the cause and gives an example.
    #[inline]
    pub fn parse(&self, text: &str) -> Result<G::Position> {
        let parsed = if text.len() <= LONGEST_POSITION {
            self.game.parse(text)
        } else {
            Err(format!("it is longer than {} bytes", LONGEST_POSITION))
        };
        parsed.map_err(|cause| {
            let example = self.game.text(self.game.start());
            Error::BadPosition(format!(
                "bad position {}: {cause} (example: {example:?})",
                quoted(text)
            ))
        })
    }

    /// The position after the move with this name. Letter case and hyphens matter only where they
    /// tell two moves apart.
    ///
    /// # Errors
    /// [`Error::BadArgument`] lists the legal moves.
    pub fn play(&self, position: G::Position, name: &str) -> Result<G::Position> {
        let mut moves = Vec::new();
        self.game.actions(position, |action, child| moves.push((action, child)));
        let plain = |name: &str| unquoted(name).replace(['-', '–', ' '], "").to_lowercase();
        let wanted = plain(name);
        let reversed = |name: &str| plain(&name.rsplit('-').collect::<String>());
        let is_meant = |Action { name, gesture }: &Action| {
            plain(name) == wanted
                || gesture.is_some_and(|it| !it.directed && it.from != it.to)
                    && reversed(name) == wanted
        };
        let mut meant = moves.iter().filter(|(action, _)| is_meant(action));
        let alone = meant.next().filter(|first| meant.all(|other| other.1 == first.1));
        if let Some(&(_, child)) = moves.iter().find(|(action, _)| action.name == name).or(alone) {
            return Ok(child);
        }
        let names: Vec<String> = moves.into_iter().map(|(action, _)| action.name).collect();
        let instead = match names.as_slice() {
            [] => "the game is over".into(),
            names => format!("the legal moves are {}", names.join(" ")),
        };
        let at = self.game.text(position);
        Err(Error::BadArgument(format!("{} is no move in {at:?}: {instead}", quoted(name))))
    }

    /// The value for the side to move.
    ///
    /// # Errors
    /// The part that the position needs is missing or damaged.
    #[inline]
    pub fn value(&self, position: G::Position) -> Result<Value> {
        self.reader().value(position)
    }

    /// Win, draw or loss for the side to move, or `None` if the table does not reach so far.
    ///
    /// This is the call for a search. It takes the `wdl` form where that is at hand, and then takes
    /// no lock, and allocates only while the cache fills. A miss costs nothing.
    ///
    /// # Errors
    /// The part that the position needs is damaged.
    #[inline]
    pub fn outcome(&self, position: G::Position) -> Result<Option<Outcome>> {
        self.reader().outcome(position)
    }

    /// The first move that [`analyse`](Self::analyse) would list, found with fewer probes.
    ///
    /// `None` if the game is over. Also `None` for a win or a loss in a table without depths,
    /// where a move that keeps a win might go round in circles.
    ///
    /// # Errors
    /// As for [`value`](Self::value).
    pub fn best_move(&self, position: G::Position) -> Result<Option<Move<G::Position>>> {
        Ok(self.reader().best(position)?.1)
    }

    /// The value and every move, ranked.
    ///
    /// # Errors
    /// As for [`value`](Self::value).
    pub fn analyse(&self, position: G::Position) -> Result<Analysis<G::Position>> {
        self.reader().analyse(position)
    }

    /// The positions that follow from always playing the best move, until the game ends or a
    /// position repeats. `None` for a win or a loss in a table without depths.
    ///
    /// # Errors
    /// As for [`value`](Self::value).
    pub fn line(&self, mut position: G::Position) -> Result<Option<Vec<G::Position>>> {
        let (mut line, mut seen) = (Vec::new(), HashSet::new());
        loop {
            let (value, best) = self.reader().best(position)?;
            // A decided line cannot repeat, since `best` makes its depth fall at each step.
            let repeats = value == Value::DRAW
                && (!seen.insert(position) || line.len() == LONGEST_DRAWN_LINE);
            match best {
                Some(best) if !repeats => position = best.position,
                None if self.game.ending(position).is_none() => return Ok(None),
                _ => return Ok(Some(line)),
            }
            line.push(position);
        }
    }
}
