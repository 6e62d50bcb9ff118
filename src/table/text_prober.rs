//! A prober of any game behind one type.

use super::{Answer, RankedMove, Report};
use crate::game::{Game, Picture, Place};
use crate::probe::Reader;
#[cfg(feature = "solve")]
use crate::verify::{Check, Verified};
use crate::{Analysis, Effort, Move, OnProgress, Prober, Result, Stats, Value};
#[cfg(feature = "solve")]
use crate::{Query, Selection};
use std::any::Any;
use std::collections::HashMap;

/// With more moves, matching each name to its ranked move by a search would take quadratic time.
const MAX_MOVES_FOR_LINEAR_SEARCH: usize = 128;

/// What a [`Table`](super::Table) answers.
///
/// Each method that takes a position fails with [`BadPosition`](crate::Error::BadPosition) for bad
/// text, and with [`Missing`](crate::Error::Missing), [`Damaged`](crate::Error::Damaged) or
/// [`Foreign`](crate::Error::Foreign) if it cannot read the part it needs.
pub trait TextProber: Any + Send + Sync {
    /// The position that play begins from.
    fn start(&self) -> String;

    /// The rules in a few sentences.
    fn rules(&self) -> String;

    /// What to draw of a position and its moves. It needs no part of the table.
    fn picture(&self, position: &str) -> Result<Picture>;

    /// The table's statistics. They are stored, so no block is read.
    fn stats(&self) -> Result<Stats>;

    /// The position after some moves. It needs no part of the table.
    fn play(&self, position: &str, moves: &[&str]) -> Result<String>;

    /// The index that holds a position's value, unless the rules give it or its stage is absent.
    /// Positions that are probed in the order of their indices share blocks, and so take less time.
    fn index(&self, position: &str) -> Result<Option<u64>>;

    /// The value for the side to move.
    fn value(&self, position: &str) -> Result<Value>;

    /// Win, draw or loss, or `None` past the table's reach, as [`Prober::outcome`] gives it.
    fn outcome(&self, position: &str) -> Result<Option<crate::Outcome>>;

    /// The value and the best move, with fewer probes than [`probe`](Self::probe) makes.
    fn answer(&self, position: &str) -> Result<Answer>;

    /// The best move and where it leads, as [`Prober::best_move`] gives it.
    fn best_move(&self, position: &str) -> Result<Option<RankedMove>>;

    /// The value and every move, ranked.
    fn probe(&self, position: &str) -> Result<Report>;

    /// Visits each move's name and value in the game's own order, and gives the position's value.
    /// It is quicker than [`probe`](Self::probe), which also ranks the moves and writes their positions.
    fn each_move(&self, position: &str, visit: &mut dyn FnMut(&str, Value)) -> Result<Value>;

    /// [`probe`](Self::probe) in a game that has passed through `earlier`, oldest first, and in
    /// which a third occurrence is a draw, as [`Prober::analyse_after`] gives it.
    fn probe_after(&self, position: &str, earlier: &[&str]) -> Result<Report>;

    /// [`probe_after`](Self::probe_after) where the table reaches, and elsewhere the findings of
    /// [`Prober::search`]. It needs no part of the table.
    fn search(
        &self,
        position: &str,
        earlier: &[&str],
        effort: &Effort,
    ) -> Result<Report<Option<Value>>>;

    /// The best line, as [`Prober::line`] gives it.
    fn line(&self, position: &str) -> Result<Option<Vec<RankedMove>>>;

    /// [`Table::entries`](super::Table::entries), without its type parameters.
    fn visit_entries(
        &self,
        indices: &mut dyn Iterator<Item = u64>,
        wanted: &dyn Fn(Value) -> bool,
        visit: &mut dyn FnMut(&str, Value),
    ) -> Result<()>;

    /// Checks the table, as [`Prober::verify`] does.
    #[cfg(feature = "solve")]
    fn verify(&self, check: Check, watch: OnProgress<'_>) -> Result<Verified>;

    /// For [`Catalogue::open`](crate::Catalogue::open).
    #[doc(hidden)]
    fn verify_provenance(&self, on_progress: OnProgress<'_>) -> Result<()>;

    /// For [`Boards`](super::Boards).
    #[doc(hidden)]
    #[cfg(feature = "solve")]
    fn actions(&self) -> Result<Vec<String>>;

    /// For [`Table::select`](super::Table::select).
    #[doc(hidden)]
    #[cfg(feature = "solve")]
    fn selection(
        self: std::sync::Arc<Self>,
        query: &Query,
        watch: OnProgress<'_>,
    ) -> Result<Selection>;
}

impl<G: Game> TextProber for Prober<G> {
    fn start(&self) -> String {
        self.game.text(self.game.start())
    }

    fn rules(&self) -> String {
        self.game.rules()
    }

    fn picture(&self, position: &str) -> Result<Picture> {
        let position = self.parse(position)?;
        let mut picture = self.game.picture(position);
        self.game.actions(position, |action, _| picture.moves.push(action));
        picture.side_to_move = self.game.side_to_move(position);
        Ok(picture)
    }

    fn stats(&self) -> Result<Stats> {
        self.stats()
    }

    fn play(&self, position: &str, moves: &[&str]) -> Result<String> {
        let after = moves.iter().try_fold(self.parse(position)?, |at, name| self.play(at, name))?;
        Ok(self.game.text(after))
    }

    fn index(&self, position: &str) -> Result<Option<u64>> {
        Ok(self.reader().place(self.parse(position)?)?.and_then(Place::index))
    }

    fn value(&self, position: &str) -> Result<Value> {
        self.value(self.parse(position)?)
    }

    fn outcome(&self, position: &str) -> Result<Option<crate::Outcome>> {
        self.outcome(self.parse(position)?)
    }

    fn answer(&self, position: &str) -> Result<Answer> {
        let position = self.parse(position)?;
        let (value, best) = self.reader().best(position)?;
        let best_move = best.map(|best| self.game.move_name(position, best.position));
        Ok(Answer { position: self.game.text(position), value, best_move })
    }

    fn best_move(&self, position: &str) -> Result<Option<RankedMove>> {
        let position = self.parse(position)?;
        Ok(self.best_move(position)?.map(|best| self.named(position, best.position, best.value)))
    }

    fn probe(&self, position: &str) -> Result<Report> {
        let position = self.parse(position)?;
        Ok(self.report(position, self.analyse(position)?))
    }

    fn each_move(&self, position: &str, visit: &mut dyn FnMut(&str, Value)) -> Result<Value> {
        let position = self.parse(position)?;
        let Analysis { value, moves } = self.reader().unranked(position)?;
        let mut values = moves.iter().map(|step| step.value);
        self.game.actions(position, |action, _| {
            values.next().into_iter().for_each(|it| visit(&action.name, it))
        });
        Ok(value)
    }

    fn probe_after(&self, position: &str, earlier: &[&str]) -> Result<Report> {
        let position = self.parse(position)?;
        Ok(self.report(position, self.analyse_after(position, &self.parse_all(earlier))?))
    }

    fn search(
        &self,
        position: &str,
        earlier: &[&str],
        effort: &Effort,
    ) -> Result<Report<Option<Value>>> {
        let position = self.parse(position)?;
        Ok(self.report(position, self.search(position, &self.parse_all(earlier), effort)?))
    }

    fn line(&self, position: &str) -> Result<Option<Vec<RankedMove>>> {
        let mut parent = self.parse(position)?;
        let Some(line) = self.line(parent)? else { return Ok(None) };
        let step = |child| {
            let parent = std::mem::replace(&mut parent, child);
            Ok(self.named(parent, child, self.value(parent)?))
        };
        line.into_iter().map(step).collect::<Result<_>>().map(Some)
    }

    fn visit_entries(
        &self,
        indices: &mut dyn Iterator<Item = u64>,
        wanted: &dyn Fn(Value) -> bool,
        visit: &mut dyn FnMut(&str, Value),
    ) -> Result<()> {
        let (mut reader, mut walk, mut text) =
            (Reader::for_scanning(&self.game, &self.store), self.game.try_walker(), String::new());
        for index in indices {
            self.require_index(index)?;
            let position = walk(index)?;
            let value = reader.value_in(Some(Place::Stored(index)), position)?;
            if wanted(value) && self.game.can_arise(position) {
                text.clear();
                self.game.write(position, &mut text);
                visit(&text, value);
            }
        }
        Ok(())
    }

    #[cfg(feature = "solve")]
    fn verify(&self, check: Check, watch: OnProgress<'_>) -> Result<Verified> {
        self.verify(check, watch)
    }

    fn verify_provenance(&self, on_progress: OnProgress<'_>) -> Result<()> {
        self.verify_provenance(on_progress)
    }

    #[cfg(feature = "solve")]
    fn actions(&self) -> Result<Vec<String>> {
        self.actions()
    }

    #[cfg(feature = "solve")]
    fn selection(
        self: std::sync::Arc<Self>,
        query: &Query,
        watch: OnProgress<'_>,
    ) -> Result<Selection> {
        self.select(query, watch)
    }
}

impl<G: Game> Prober<G> {
    /// A text that is no position cannot be repeated, so it is passed over.
    fn parse_all(&self, texts: &[&str]) -> Vec<G::Position> {
        texts.iter().filter_map(|text| self.parse(text).ok()).collect()
    }

    fn report<V: Copy>(
        &self,
        position: G::Position,
        analysis: Analysis<G::Position, V>,
    ) -> Report<V> {
        let unnamed = |step: &Move<_, V>| RankedMove {
            name: String::new(),
            position: self.game.text(step.position),
            value: step.value,
        };
        let mut moves: Vec<_> = analysis.moves.iter().map(unnamed).collect();
        // Moves that reach the same child are tied, so they are ranked in the game's own order.
        if moves.len() <= MAX_MOVES_FOR_LINEAR_SEARCH {
            self.game.actions(position, |action, child| {
                let mut pairs = analysis.moves.iter().zip(&mut moves);
                if let Some((_, ranked)) =
                    pairs.find(|(step, it)| step.position == child && it.name.is_empty())
                {
                    ranked.name = action.name;
                }
            });
        } else {
            let mut names = Vec::with_capacity(moves.len());
            self.game.actions(position, |action, child| {
                names.push((self.game.text(child), action.name));
            });
            assign_move_names(&mut moves, names);
        }
        Report {
            position: self.game.text(position),
            side_to_move: self.game.side_to_move(position),
            value: analysis.value,
            moves,
        }
    }

    fn named(&self, parent: G::Position, child: G::Position, value: Value) -> RankedMove {
        RankedMove {
            name: self.game.move_name(parent, child),
            position: self.game.text(child),
            value,
        }
    }
}

/// Names ranked moves from pairs of a successor's text and a move's name, in the game's own order.
fn assign_move_names<V>(moves: &mut [RankedMove<V>], names: Vec<(String, String)>) {
    let mut names_by_successor = HashMap::<String, Vec<String>>::new();
    for (successor, name) in names.into_iter().rev() {
        names_by_successor.entry(successor).or_default().push(name);
    }
    for ranked in moves {
        let name = names_by_successor.get_mut(&ranked.position).and_then(Vec::pop);
        ranked.name = name.unwrap_or_default();
    }
}
