//! Winning without a third repetition, and making progress without depths.
//!
//! Play never returns to a slice that it has left. So both are questions about the winner's ways
//! out of the present slice, which are explored until more of them could change nothing.

use super::graph::{Graph, Prospect, State};
use super::repetition::{is_drawn_by, occurrences};
use crate::format::Stored;
use crate::game::{Game, Place};
use crate::probe::Reader;
use crate::{Analysis, Move, Outcome, Prober, Result, Value};
use std::collections::HashMap;
use std::ops::{ControlFlow, Range};

/// Exploring stops after so many moves. The table's values then stand for what lies further on.
const MOST_MOVES: usize = 1 << 21;

/// A game's positions up to and with `latest`, which `earlier` may already end in.
pub(super) fn with_latest<P: Copy + Eq>(earlier: &[P], latest: P) -> Vec<P> {
    [earlier.trim_suffix(&[latest]), &[latest]].concat()
}

/// Whether one more visit would be the third.
pub(super) fn is_repeated<P: Copy + Eq>(game_so_far: &[P], position: P) -> bool {
    is_drawn_by(occurrences(game_so_far, &position) + 1)
}

impl<G: Game> Prober<G> {
    /// [`analyse`](Self::analyse), in a game that has passed through `earlier`, oldest first, and
    /// in which the third occurrence of a position is a draw.
    ///
    /// A win that must go round such a position has its longer depth, and one that cannot is a
    /// draw.
    ///
    /// # Errors
    /// As for [`value`](Self::value).
    pub fn analyse_after(
        &self,
        position: G::Position,
        earlier: &[G::Position],
    ) -> Result<Analysis<G::Position>> {
        self.find_way(position, earlier, false)
    }

    /// With `wants_progress`, the first of the moves that win without a depth brings the win nearer.
    pub(super) fn find_way(
        &self,
        position: G::Position,
        earlier: &[G::Position],
        wants_progress: bool,
    ) -> Result<Analysis<G::Position>> {
        let Analysis { value, moves } = self.analyse(position)?;
        let has_depths = !moves.iter().any(|step| step.value.lacks_depth());
        let needs_progress = wants_progress && !has_depths && value.outcome() == Outcome::Win;
        let (mut visits, mut repeated) = (HashMap::new(), Vec::new());
        for seen in with_latest(earlier, position) {
            let times = *visits.entry(seen).and_modify(|times| *times += 1).or_insert(1);
            repeated.extend(is_drawn_by(times + 1).then_some(seen));
        }
        if moves.is_empty() || repeated.is_empty() && !needs_progress {
            return Ok(Analysis { value, moves });
        }
        let mut detours = Detours {
            game: &self.game,
            reader: Reader::for_scanning(&self.game, &self.store),
            slice: self.slice_of(position)?,
            has_depths,
            safe_depth: u32::MAX,
            numbers: HashMap::new(),
            positions: Vec::new(),
            graph: Graph::default(),
        };
        repeated.into_iter().try_for_each(|position| detours.forbid(position))?;
        let is_barred = !detours.positions.is_empty();
        if !is_barred && !needs_progress {
            return Ok(Analysis { value, moves });
        }
        let mut starts = Vec::new();
        for step in &moves {
            let value = detours.reader.value(step.position)?;
            starts.push(detours.number(step.position, value)?);
        }
        let shown = |value: Value| if has_depths { value } else { value.without_depth() };
        let prospects = detours.explore(&starts, &|moves| {
            (!needs_progress || moves[0].sure == moves[0].hoped)
                && (!is_barred || moves.iter().all(|it| shown(it.sure) == shown(it.hoped)))
        })?;
        let valued = |it: &Prospect| Move { value: shown(it.hoped), ..moves[it.number] };
        let moves = Vec::from_iter(prospects.iter().map(valued));
        Ok(Analysis { value: moves[0].value, moves })
    }

    /// The indices of a position's slice, or of the whole table if the position has no index.
    fn slice_of(&self, position: G::Position) -> Result<Range<u64>> {
        let whole = 0..self.store.table.positions;
        let Place::Stored(index) = self.game.try_locate(position)? else { return Ok(whole) };
        let slices = self.game.slices(&self.store.stages[self.store.stage_at(index)]);
        Ok(slices.into_iter().map(|it| it.range).find(|it| it.contains(&index)).unwrap_or(whole))
    }
}

/// The graph of the winner's winning moves and all the loser's replies, within one slice.
///
/// Without depths from the table, a depth here is the number of plies until play leaves the slice.
struct Detours<'a, G: Game> {
    game: &'a G,
    reader: Reader<'a, G>,
    slice: Range<u64>,
    has_depths: bool,
    /// Depths fall along best play, so from this one down it meets no forbidden position.
    safe_depth: u32,
    numbers: HashMap<G::Position, usize>,
    positions: Vec<G::Position>,
    graph: Graph,
}

impl<G: Game> Detours<'_, G> {
    fn is_outside(&self, position: G::Position) -> Result<bool> {
        let place = self.game.try_locate(position)?;
        Ok(matches!(place, Place::Stored(index) if !self.slice.contains(&index)))
    }

    fn add(&mut self, position: G::Position, value: Value, state: State) -> usize {
        self.numbers.insert(position, self.positions.len());
        self.positions.push(position);
        self.graph.add(value, state)
    }

    /// Makes a position a draw, if play can still reach it and it is not one already.
    fn forbid(&mut self, position: G::Position) -> Result<()> {
        if self.reader.is_absent(position) || self.is_outside(position)? {
            return Ok(());
        }
        let value = self.reader.value(position)?;
        if value != Value::DRAW {
            self.safe_depth = self.safe_depth.min(value.depth().unwrap_or(0));
            self.add(position, Value::DRAW, State::Settled);
        }
        Ok(())
    }

    fn number(&mut self, position: G::Position, value: Value) -> Result<usize> {
        if let Some(&number) = self.numbers.get(&position) {
            return Ok(number);
        }
        let state = if self.stands(position, value)? { State::Settled } else { State::Open };
        let depth = value.depth().filter(|_| self.has_depths).unwrap_or(0);
        Ok(self.add(position, Value::new(value.outcome(), depth), state))
    }

    /// Whether there is no need to look past the table's value for a position.
    fn stands(&self, position: G::Position, value: Value) -> Result<bool> {
        if let Some(&number) = self.numbers.get(&position) {
            let node = &self.graph.nodes[number];
            return Ok(node.state == State::Settled && node.value.outcome() == value.outcome());
        }
        Ok(value == Value::DRAW
            || self.has_depths && value.depth().is_some_and(|depth| depth <= self.safe_depth)
            || self.game.ending(position).is_some()
            || self.is_outside(position)?)
    }

    fn expand(&mut self, number: usize) -> Result<()> {
        let (position, has_depths) = (self.positions[number], self.has_depths);
        let (hope, mut children) = (self.graph.nodes[number].value, Vec::new());
        let is_won = hope.outcome() == Outcome::Win;
        self.reader.fetch_ahead(position);
        self.reader.each_child(position, |reader, child| {
            if !is_won {
                children
                    .push((child, if has_depths { reader.value(child)? } else { Value::win(0) }));
            } else if let Stored::Known(value) = reader.stored(child)?
                && value < Value::DRAW
            {
                children.push((child, value));
            }
            Ok(ControlFlow::Continue(()))
        })?;
        for &(child, value) in children.iter().filter(|_| is_won) {
            // The winner needs no other move than one that is sure to give all that was hoped.
            if (!has_depths || value.for_parent() == hope) && self.stands(child, value)? {
                children = vec![(child, value)];
                break;
            }
        }
        let numbers = children.into_iter().map(|(child, value)| self.number(child, value));
        let numbers = numbers.collect::<Result<Vec<_>>>()?;
        self.graph.join(number, &numbers);
        Ok(())
    }

    /// The moves to `starts`, best first, once they are known well enough.
    fn explore(
        &mut self,
        starts: &[usize],
        is_enough: &dyn Fn(&[Prospect]) -> bool,
    ) -> Result<Vec<Prospect>> {
        let mut next = 0;
        loop {
            let prospects = self.graph.rank(starts);
            if is_enough(&prospects) || self.graph.moves >= MOST_MOVES {
                return Ok(prospects);
            }
            let doubled = 2 * self.graph.moves;
            while next < self.positions.len() && self.graph.moves <= doubled {
                if self.graph.nodes[next].state == State::Open {
                    self.expand(next)?;
                }
                next += 1;
            }
        }
    }
}
