//! Asking the game about each position that play reaches, once.

use super::strings::{Numbers, Strings};
use crate::game::turn_check::{TurnCheck, describe_move, parse_trailing_side};
use crate::game::{TextGame, Turn, checked_start};
use crate::probe::text_fingerprint;
use crate::solving::explored::allowance::Allowance;
use crate::solving::explored::graph::{OPEN, Rows};
use crate::value::code;
use crate::{Result, Value};
use rayon::ThreadPool;

/// The watcher is told after so many positions or moves.
const UNWATCHED: usize = 128;

/// A batch fits in a processor's cache.
const BATCH_POSITIONS: usize = 1 << 11;
const BATCH_MOVES: usize = 1 << 14;

/// Fewer positions do not pay for waking a thread.
const LEAST_SHARED: usize = 64;

/// What is still to come for each position: its value, and its place in the order.
pub(super) const BYTES_TO_FINISH: usize = 64;

/// Positions by their numbers, of which the start's is 0.
pub(super) struct Reached {
    pub numbers: Numbers,
    pub moves: Moves,
    turn_check: TurnCheck,
}

pub(super) struct Moves {
    pub rows: Rows,
    /// Where the children of each position begin, and where the last one's end.
    starts: Vec<usize>,
}

impl Moves {
    #[inline]
    pub fn children(&self, position: u32) -> &[u32] {
        &self.rows.children[self.starts[position as usize]..self.starts[position as usize + 1]]
    }

    #[inline]
    pub fn ending(&self, position: u32) -> Option<Value> {
        Some(self.rows.codes[position as usize]).filter(|&code| code != OPEN).map(code::decode)
    }

    /// With room for the solver's copy.
    fn bytes(&self) -> usize {
        (8 + 2 * 3) * self.starts.len() + 2 * size_of_val(&*self.rows.children)
    }
}

/// Consecutive positions, and what the game says of them.
#[derive(Default)]
struct Batch {
    positions: Strings,
    /// There may be more of them than positions, to be used again.
    turns: Vec<Turn>,
    /// Of all their children.
    hashes: Vec<u32>,
}

impl Batch {
    /// Asks about its positions, and drops those that it has no room for.
    fn ask(&mut self, game: &dyn TextGame, report: impl Fn() -> Result<()>) -> Result<()> {
        self.turns.resize_with(self.turns.len().max(self.positions.len()), Turn::default);
        let mut moves = 0;
        for (at, turn) in self.turns[..self.positions.len()].iter_mut().enumerate() {
            if moves > BATCH_MOVES {
                self.positions.truncate(at);
                break;
            } else if at % UNWATCHED == UNWATCHED - 1 {
                report()?;
            }
            turn.ask_unchecked(game, self.positions.get(at as u32))?;
            moves += turn.children().len();
        }
        Ok(())
    }

    fn turns(&self) -> &[Turn] {
        &self.turns[..self.positions.len()]
    }

    fn record_sides(&self, turn_check: &TurnCheck) {
        for (index, turn) in (0..).zip(self.turns()) {
            let position = self.positions.get(index);
            let side = parse_trailing_side(position);
            for (name, child) in turn.names().zip(turn.children()) {
                let next_side = parse_trailing_side(child);
                turn_check.record_move(side, next_side, || describe_move(position, name));
            }
        }
    }

    /// Checks the turns, and has their children's slots fetched.
    fn prepare(&mut self, numbers: &Numbers) -> Result<()> {
        self.hashes.clear();
        for (at, turn) in (0..).zip(&self.turns[..self.positions.len()]) {
            turn.check(self.positions.get(at))?;
            self.hashes.extend(turn.children().map(|child| numbers.expect(child)));
        }
        Ok(())
    }
}

impl Reached {
    pub fn search(
        game: &dyn TextGame,
        allowance: &Allowance<'_>,
        pool: &ThreadPool,
    ) -> Result<Self> {
        let moves = Moves { rows: Rows::default(), starts: vec![0] };
        let start = checked_start(game)?;
        let turn_check = TurnCheck::new(!game.symbols().is_empty());
        let mut reached = Self { numbers: Numbers::new()?, moves, turn_check };
        reached.numbers.number(start, reached.numbers.expect(start))?;
        game.hold(&mut || reached.follow_moves(game, allowance, pool))?;
        reached.turn_check.finish()?;
        Ok(reached)
    }

    /// While this thread asks about one batch, another records the one before.
    fn follow_moves(
        &mut self,
        game: &dyn TextGame,
        allowance: &Allowance<'_>,
        pool: &ThreadPool,
    ) -> Result<()> {
        let (mut fresh, mut answered) = (&mut Batch::default(), &mut Batch::default());
        let mut next_check = 0;
        while self.moves.rows.codes.len() < self.numbers.strings.len() {
            let (recorded, found) = (self.moves.rows.codes.len(), self.numbers.strings.len());
            if self.moves.rows.children.len() >= next_check {
                next_check = self.moves.rows.children.len() + UNWATCHED;
                self.check_room(allowance)?;
            }
            // Half of what is left, so that there is something to ask about while that is recorded.
            let next = recorded + answered.positions.len();
            let count = (found - next).min((found - recorded).div_ceil(2)).min(BATCH_POSITIONS);
            fresh.positions.copy_from(&self.numbers.strings, next..next + count);
            let mut ask = || fresh.ask(game, || allowance.report(found));
            if count < LEAST_SHARED || pool.current_num_threads() == 1 {
                answered.prepare(&self.numbers)?;
                ask()?;
                self.record(answered)?;
            } else {
                let mut recording = Ok(());
                let asking = pool.in_place_scope(|scope| {
                    scope.spawn(|_| {
                        recording =
                            answered.prepare(&self.numbers).and_then(|()| self.record(answered));
                    });
                    ask()
                });
                asking.and(recording)?;
            }
            std::mem::swap(&mut fresh, &mut answered);
        }
        Ok(())
    }

    fn record(&mut self, batch: &Batch) -> Result<()> {
        if !self.turn_check.is_side_unknown() {
            batch.record_sides(&self.turn_check);
        }
        let (Moves { rows, starts }, mut hashes) = (&mut self.moves, batch.hashes.iter());
        for turn in batch.turns() {
            for (child, &hash) in turn.children().zip(&mut hashes) {
                rows.children.push(self.numbers.number(child, hash)?);
            }
            rows.codes.push(turn.ending.map_or(OPEN, |end| code::encode(Value::new(end, 0))));
            rows.moves.push(turn.children().len() as u16);
            starts.push(rows.children.len());
        }
        Ok(())
    }

    fn check_room(&self, allowance: &Allowance<'_>) -> Result<()> {
        let found = self.numbers.strings.len();
        allowance.report(found)?;
        if found > Numbers::MOST {
            return Err(allowance.refuse("the 2.1 billion strings that can be held", found));
        }
        let bytes = self.numbers.bytes() + self.moves.bytes() + found * BYTES_TO_FINISH;
        allowance.take(bytes, found).map(drop)
    }

    /// The game's fingerprint, from what it has said already.
    pub fn fingerprint(&mut self) -> Result<u64> {
        let Self { numbers, moves, .. } = self;
        let start = numbers.strings.get(0).to_owned();
        text_fingerprint(&start, |text| {
            let position = numbers.number(text, numbers.expect(text))?;
            let children = moves.children(position).iter();
            let children = children.map(|&child| numbers.strings.get(child).into());
            Ok((moves.ending(position).map(Value::outcome), children.collect()))
        })
    }
}
