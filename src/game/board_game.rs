//! The text, picture, key and symmetries of a game of two colours on a small board.

use super::action::Action;
use super::grid::Grid;
use super::keyed::Keyed;
use super::notation::Notation;
use super::picture::Picture;
use super::rules::Rules;
use super::side::Side;
use super::symmetries::Symmetries;
use crate::Outcome;

/// Rules that are the same for both colours, on at most 32 cells.
///
/// `counters` are the cells of the side to move, and then those of its opponent.
pub trait BoardRules: Send + Sync + 'static {
    /// The result for the side to move if the game is over. If it is not, there must be a move.
    fn ending(&self, counters: [u32; 2]) -> Option<Outcome>;

    /// Visits the counters after each move, still with the mover's first, and the means to name
    /// the move: `visit([own | 1 << cell, other], &|| grid.touch(cell))`.
    fn moves(&self, counters: [u32; 2], visit: impl FnMut([u32; 2], &dyn Fn() -> Action));

    /// The counters that play begins from. White moves first.
    fn start(&self) -> [u32; 2] {
        [0, 0]
    }

    /// The rules in a few sentences, for a player.
    fn rules(&self) -> String {
        String::new()
    }

    /// Pins a version of the rules, as [`Rules::rules_version`] does.
    fn rules_version(&self) -> Option<&str> {
        None
    }

    /// A guess for a search, as [`Rules::evaluate`] gives it.
    fn evaluate(&self, _counters: [u32; 2]) -> i32 {
        0
    }
}

/// A whole game, made from its [`BoardRules`]. A position is written as `w../.b./... w`.
pub struct BoardGame<R> {
    name: String,
    symmetries: Symmetries<u32>,
    rules: R,
}

impl<R: BoardRules> BoardGame<R> {
    /// `name` is the table's, and the rules must treat the images under `symmetries` alike.
    pub fn new(name: String, symmetries: Symmetries<u32>, rules: R) -> Self {
        Self { name, symmetries, rules }
    }
}

/// Turns the mover's and the opponent's cells into White's and Black's, and back.
fn by_colour<T>([first, second]: [T; 2], to_move: Side) -> [T; 2] {
    if to_move == Side::White { [first, second] } else { [second, first] }
}

impl<R: BoardRules> Rules for BoardGame<R> {
    type Position = ([u32; 2], Side);

    fn start(&self) -> Self::Position {
        (self.rules.start(), Side::White)
    }

    #[inline]
    fn ending(&self, (counters, _): Self::Position) -> Option<Outcome> {
        self.rules.ending(counters)
    }

    #[inline]
    fn children(&self, position: Self::Position, mut visit: impl FnMut(Self::Position)) {
        self.moves(position, |child, _| visit(child));
    }

    fn evaluate(&self, (counters, _): Self::Position) -> i32 {
        self.rules.evaluate(counters)
    }

    fn rules_version(&self) -> Option<&str> {
        self.rules.rules_version()
    }
}

impl<R: BoardRules> Notation for BoardGame<R> {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn parse(&self, text: &str) -> Result<Self::Position, String> {
        let (sets, side) = self.symmetries.grid().read_sides(text)?;
        Ok((by_colour(sets.map(|set| set as u32), side), side))
    }

    fn write(&self, (counters, side): Self::Position, out: &mut String) {
        self.symmetries.grid().write_sides(by_colour(counters.map(u128::from), side), side, out);
    }

    #[inline]
    fn moves(
        &self,
        (counters, side): Self::Position,
        mut visit: impl FnMut(Self::Position, &dyn Fn() -> Action),
    ) {
        self.rules.moves(counters, |[own, other], name| visit(([other, own], side.other()), name));
    }

    fn side_to_move(&self, (_, side): Self::Position) -> Option<Side> {
        Some(side)
    }

    fn rules(&self) -> String {
        self.rules.rules()
    }

    fn picture(&self, (counters, side): Self::Position) -> Picture {
        Picture::squares(self.symmetries.grid(), by_colour(counters.map(u128::from), side), *b"wb")
    }
}

impl<R: BoardRules> Keyed for BoardGame<R> {
    type Key = u64;

    #[inline]
    fn key(&self, ([own, other], _): Self::Position) -> u64 {
        u64::from(own) << 32 | u64::from(other)
    }

    #[inline]
    fn position(&self, key: u64) -> Self::Position {
        ([(key >> 32) as u32, key as u32], Side::White)
    }

    #[inline(always)]
    fn canonical(&self, (counters, _): Self::Position) -> Self::Position {
        (self.symmetries.least(counters), Side::White)
    }
}

impl Grid {
    /// Each set of `length` cells in a row, a column or a diagonal.
    pub fn lines(self, length: u32) -> impl Iterator<Item = u128> {
        let line = move |cell: u32, [down, across]: [i32; 2]| {
            let on_board = |step: i32| {
                let row = (cell / self.stride).checked_add_signed(step * down)?;
                let column = (cell % self.stride).checked_add_signed(step * across)?;
                (row < self.rows && column < self.columns)
                    .then(|| 1 << (row * self.stride + column))
            };
            (0..length as i32).map(on_board).sum::<Option<u128>>()
        };
        let directions = [[0, 1], [1, 0], [1, 1], [1, -1]];
        self.cells().flat_map(move |cell| directions.map(|way| line(cell, way))).flatten()
    }
}
