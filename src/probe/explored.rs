//! Probing a game through the index that is stored with its table.

use super::code_hash::compute_code_hash;
use super::fingerprint::keyed_fingerprint;
use super::prober::{Opening, Prober};
use crate::format::{Index, Part, Store, StoredKey, TableId};
use crate::game::{Action, Indexing, Keyed, Notation, Picture, Place, Rules, Side, Stage};
use crate::storage::Access;
use crate::{Error, Outcome, Result};
use std::io::ErrorKind::{NotADirectory, NotFound};

/// A [`Keyed`] game with the index of its table, as [`Prober::open_keyed`] opens it.
///
/// The index is read from a file, so [`locate`](Indexing::locate) and
/// [`position`](Indexing::position) panic where a prober gives an error.
pub struct Explored<G: Keyed> {
    game: G,
    index: Index<G::Key>,
}

impl<G: Keyed> Prober<Explored<G>> {
    pub(crate) fn new_keyed(game: G, opening: Opening) -> Result<Self> {
        let (store, index) = open_indexed(get_keyed_table_id(&game), opening)?;
        Ok(Self { game: Explored { game, index }, store })
    }
}

/// Returns the identity of the game's table, without the fields that its stored index determines.
pub(crate) fn get_keyed_table_id<G: Keyed>(game: &G) -> TableId {
    TableId {
        name: game.name(),
        fingerprint: keyed_fingerprint(game),
        code_hash: compute_code_hash::<G>(game.rules_version()),
        ..TableId::default()
    }
}

/// Opens a table whose size only its stored index knows.
pub(super) fn open_indexed<K: StoredKey>(
    mut table: TableId,
    opening: Opening,
) -> Result<(Store, Index<K>)> {
    let Opening { storage, cache, maker, .. } = opening;
    match Part::open_index(&*storage, &table, Access::Random) {
        Ok(index) => {
            table.positions = index.header.table.positions;
            table.index_digest = index.digest();
        }
        // The store says what is missing, and why if the folder is at fault.
        Err(Error::Io { cause, .. }) if [NotFound, NotADirectory].contains(&cause.kind()) => {
            table.positions = 1;
        }
        Err(other) => return Err(other),
    }
    let stages = vec![Stage { range: 0..table.positions, max_counters: None }];
    let mut store = Store::new(table.clone(), stages, storage.clone(), cache.clone())?;
    (store.maker, store.has_index) = (maker, true);
    if table.positions == 1 && !store.slots.is_empty() {
        store.open_index()?;
    }
    Ok((store, Index::new(table, storage, cache)))
}

impl<G: Keyed> Explored<G> {
    /// The game.
    pub fn inner(&self) -> &G {
        &self.game
    }
}

impl<G: Keyed> Indexing for Explored<G> {
    const HAS_STORED_INDEX: bool = true;

    fn positions(&self) -> u64 {
        self.index.positions()
    }

    fn locate(&self, position: G::Position) -> Place {
        self.try_locate(position).unwrap_or_else(|error| panic!("{error}"))
    }

    fn position(&self, index: u64) -> G::Position {
        self.try_walker()(index).unwrap_or_else(|error| panic!("{error}"))
    }

    fn try_locate(&self, position: G::Position) -> Result<Place> {
        let stored = self.game.canonical(position);
        let key = self.game.key(stored);
        // A position that play cannot reach may pack to the key of one that it can.
        let index = self.index.find(&key)?.filter(|_| self.game.position(key) == stored);
        index.map(Place::Stored).ok_or_else(|| {
            let (text, start) = (self.text(position), self.text(self.start()));
            Error::BadPosition(format!(
                "play cannot reach {text:?} from {start:?}, so the table has no value for it"
            ))
        })
    }

    fn try_walker(&self) -> impl FnMut(u64) -> Result<G::Position> {
        let mut key_at = self.index.walker();
        move |index| key_at(index).map(|key| self.game.position(key))
    }
}

impl<G: Keyed> Rules for Explored<G> {
    type Position = G::Position;

    fn start(&self) -> G::Position {
        self.game.start()
    }

    #[inline]
    fn ending(&self, position: G::Position) -> Option<Outcome> {
        self.game.ending(position)
    }

    #[inline]
    fn children(&self, position: G::Position, visit: impl FnMut(G::Position)) {
        self.game.children(position, visit);
    }

    #[inline]
    fn evaluate(&self, position: G::Position) -> i32 {
        self.game.evaluate(position)
    }
}

impl<G: Keyed> Notation for Explored<G> {
    fn name(&self) -> String {
        self.game.name()
    }

    fn parse(&self, text: &str) -> Result<G::Position, String> {
        self.game.parse(text)
    }

    fn write(&self, position: G::Position, out: &mut String) {
        self.game.write(position, out);
    }

    fn moves(&self, position: G::Position, visit: impl FnMut(G::Position, &dyn Fn() -> Action)) {
        self.game.moves(position, visit);
    }

    fn move_name(&self, parent: G::Position, child: G::Position) -> String {
        self.game.move_name(parent, child)
    }

    fn side_to_move(&self, position: G::Position) -> Option<Side> {
        self.game.side_to_move(position)
    }

    fn after_pass(&self, position: G::Position) -> Option<G::Position> {
        self.game.after_pass(position)
    }

    fn all_actions(&self) -> Vec<Action> {
        self.game.all_actions()
    }

    fn rules(&self) -> String {
        self.game.rules()
    }

    fn picture(&self, position: G::Position) -> Picture {
        self.game.picture(position)
    }
}
