//! Probing a game of strings, through the list of them that is stored with its table.

use super::explored::open_indexed;
use super::fingerprint::text_fingerprint;
use super::prober::{Opening, Prober};
use crate::format::{Index, TableId};
use crate::game::{
    Action, Indexing, Notation, Picture, Place, Rules, Side, TextBoard, TextGame, Turn,
    checked_start,
};
use crate::text::{LONGEST_TEXT, quoted};
use crate::{Error, Outcome, Result};
use arc_swap::ArcSwapOption;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, OnceLock};

/// A game with its code hash, and its fingerprint once that has been computed.
pub(crate) struct Script {
    pub game: Box<dyn TextGame>,
    pub code_hash: u64,
    pub fingerprint: OnceLock<u64>,
}

impl Script {
    /// Returns the identity of the game's table, without the fields that its stored index determines.
    pub fn get_table_id(&self, fingerprint: u64) -> TableId {
        let name = self.game.name().into();
        TableId { name, fingerprint, code_hash: self.code_hash, ..TableId::default() }
    }
}

/// A string that can be copied, as a position must.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Text {
    len: usize,
    bytes: [u8; LONGEST_TEXT],
}

impl Text {
    fn new(text: &str) -> Self {
        let mut bytes = [0; LONGEST_TEXT];
        bytes[..text.len()].copy_from_slice(text.as_bytes());
        Self { len: text.len(), bytes }
    }

    fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..self.len]).expect("it was a string")
    }
}

/// The traits of a game have no way to fail, so its errors unwind, as far as [`caught`].
pub(crate) struct Texts {
    script: Arc<Script>,
    index: Index<Box<str>>,
    has_table: bool,
    /// A probe asks about its position several times.
    latest: ArcSwapOption<(Text, Turn)>,
}

/// Does `work` with a prober of [`Texts`].
pub(crate) fn caught<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|thrown| Err(*thrown.downcast().unwrap_or_else(|it| resume_unwind(it))))
}

fn or_throw<T>(result: Result<T>) -> T {
    result.unwrap_or_else(|error| resume_unwind(Box::new(error)))
}

impl Prober<Texts> {
    pub(crate) fn of_script(script: Arc<Script>, opening: Opening) -> Result<Self> {
        let (game, mut turn) = (&*script.game, Turn::default());
        let known = script.fingerprint.get().copied();
        let mut fingerprint = known.unwrap_or_default();
        if known.is_none() {
            game.hold(&mut || {
                fingerprint = text_fingerprint(checked_start(game)?, |position| {
                    turn.ask(game, position)?;
                    Ok((turn.ending, turn.children().map(String::from).collect()))
                })?;
                Ok(())
            })?;
        }
        script.fingerprint.set(fingerprint).ok();
        let (store, index) = open_indexed(script.get_table_id(fingerprint), opening)?;
        let (has_table, latest) = (!store.slots.is_empty(), ArcSwapOption::empty());
        Ok(Self { game: Texts { script, index, has_table, latest }, store })
    }
}

impl Texts {
    fn board<'a>(&'a self, position: &'a Text) -> Option<TextBoard<'a>> {
        TextBoard::of(position.as_str(), self.script.game.symbols())
    }

    fn turn(&self, position: Text) -> Arc<(Text, Turn)> {
        self.latest.load_full().filter(|latest| latest.0 == position).unwrap_or_else(|| {
            let mut turn = Turn::default();
            or_throw(turn.ask(&*self.script.game, position.as_str()));
            let latest = Arc::new((position, turn));
            self.latest.store(Some(latest.clone()));
            latest
        })
    }
}

impl Rules for Texts {
    type Position = Text;

    fn start(&self) -> Text {
        Text::new(self.script.game.start())
    }

    fn ending(&self, position: Text) -> Option<Outcome> {
        self.turn(position).1.ending
    }

    fn children(&self, position: Text, visit: impl FnMut(Text)) {
        self.turn(position).1.children().map(Text::new).for_each(visit);
    }
}

impl Notation for Texts {
    fn name(&self) -> String {
        self.script.game.name().into()
    }

    /// The game's code never sees a string that it did not make.
    fn parse(&self, text: &str) -> Result<Text, String> {
        let is_known = match self.has_table {
            true => or_throw(self.index.find(&text.into())).is_some(),
            false => text.len() <= LONGEST_TEXT,
        };
        is_known
            .then(|| Text::new(text))
            .ok_or_else(|| "play cannot reach it from the start".into())
    }

    fn write(&self, position: Text, out: &mut String) {
        out.push_str(position.as_str());
    }

    fn moves(&self, position: Text, mut visit: impl FnMut(Text, &dyn Fn() -> Action)) {
        let (_, turn) = &*self.turn(position);
        for (name, child) in turn.names().zip(turn.children()) {
            let placed = || self.board(&position)?.action(name);
            visit(Text::new(child), &|| placed().unwrap_or_else(|| name.to_owned().into()));
        }
    }

    fn side_to_move(&self, position: Text) -> Option<Side> {
        self.board(&position)?.side_to_move
    }

    fn after_pass(&self, position: Text) -> Option<Text> {
        let passed = or_throw(self.script.game.after_pass(position.as_str()))?;
        (passed.len() <= LONGEST_TEXT).then(|| Text::new(&passed))
    }

    fn picture(&self, position: Text) -> Picture {
        self.board(&position).and_then(|board| board.picture()).unwrap_or_default()
    }

    fn rules(&self) -> String {
        self.script.game.rules().into()
    }
}

impl Indexing for Texts {
    const HAS_STORED_INDEX: bool = true;
    const STORES_ALL_REACHED: bool = true;

    fn positions(&self) -> u64 {
        self.index.positions()
    }

    fn locate(&self, position: Text) -> Place {
        or_throw(self.try_locate(position))
    }

    fn position(&self, index: u64) -> Text {
        or_throw(self.try_walker()(index))
    }

    fn try_locate(&self, position: Text) -> Result<Place> {
        let text = position.as_str();
        self.index.find(&text.into())?.map(Place::Stored).ok_or_else(|| {
            Error::BadPosition(format!(
                "the table lacks {}, so the rules have changed; generate it again",
                quoted(text)
            ))
        })
    }

    fn try_walker(&self) -> impl FnMut(u64) -> Result<Text> {
        let mut text_at = self.index.walker();
        move |index| text_at(index).map(|text| Text::new(&text))
    }
}
