//! The rules, the notation and the index, joined into a game.
//!
//! A game that Black opened is held as its mirror image, in which White did: the colours are
//! exchanged, and so are the rows and the columns. On a rectangle that is a game of another table.

use super::board::{Board, MOST_CELLS, pair};
use super::numbering::{Numbering, Row, lowest};
#[cfg(feature = "solve")]
use super::solver::VectorSolver;
use crate::catalogue::{Entry, Family, Spec, size_name};
#[cfg(feature = "solve")]
use crate::game::solver::{SliceSolver, VectorPath};
use crate::game::{
    Action, Costs, Grid, Indexing, Layers, Notation, Picture, Place, Rules, Side, Slice, Stage,
    Sweep,
};
use crate::games::misere::{beaten, wins_or_loses};
use crate::index::{ones, squeeze, widen};
use crate::{Outcome, Value};
use std::ops::Range;

/// The tables `hex-*`.
pub const HEX: Entry<Hex> = Entry {
    family: Family {
        name: "hex",
        summary: "join your two edges of a rhombus",
        sizes: "ROWSxCOLUMNS, up to 25 cells",
        variants: &[],
        example: "hex-3",
    },
    build: |spec| Hex::new(spec, false),
};

/// The tables `rex-*`.
pub const REX: Entry<Hex> = Entry {
    family: Family {
        name: "rex",
        summary: "Hex in which joining your edges loses",
        example: "rex-3",
        ..HEX.family
    },
    build: |spec| Hex::new(spec, true),
};

/// The game in one size and variant.
pub struct Hex {
    misere: bool,
    board: Board,
    numbering: Numbering,
}

/// A board and the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    white: u32,
    black: u32,
    counters: u32,
    /// Whether it is written with the colours exchanged, and the rows with the columns.
    mirrored: bool,
}

impl Position {
    fn side(self) -> Side {
        if self.counters.is_multiple_of(2) { Side::White } else { Side::Black }
    }

    fn occupied(self) -> u64 {
        (self.white | self.black).into()
    }

    fn row(self) -> Row {
        Row { counters: self.counters, occupied: self.occupied() }
    }
}

impl Hex {
    fn new(spec: &Spec, misere: bool) -> Result<Self, String> {
        let Grid { rows, columns, .. } = spec.rectangle(1..=MOST_CELLS)?;
        Ok(Self {
            misere,
            board: Board::new(rows, columns),
            numbering: Numbering::new(rows * columns),
        })
    }

    fn grid(&self) -> Grid {
        self.board.grid
    }

    fn name_on(&self, grid: Grid) -> String {
        format!("{}-{}", if self.misere { "rex" } else { "hex" }, size_name(grid))
    }

    #[inline]
    fn empty_cells(&self, occupied: u64) -> impl Iterator<Item = u32> {
        ones(lowest(self.numbering.cells) ^ occupied)
    }

    #[inline]
    fn joined(&self, position: Position) -> Option<Side> {
        self.board.joined(pair(position.white, position.black))
    }

    /// The value of a board on which the side to move has joined already.
    fn joined_already(&self) -> Value {
        Value::new(beaten(self.misere).reversed(), 0)
    }

    /// White's cells, Black's cells and the side to move, as they are written.
    fn written(&self, position: Position) -> ([u32; 2], Side) {
        let side = if position.mirrored { position.side().other() } else { position.side() };
        (mirror(&self.board, [position.white, position.black], position.mirrored), side)
    }

    fn action(&self, parent: Position, child: Position) -> Action {
        let cell = (parent.occupied() ^ child.occupied()).ilog2();
        let cell = if parent.mirrored { self.board.transposed(cell) } else { cell };
        let columns = self.grid().columns;
        // Rows are numbered from the top.
        let name = Grid::column_name(cell % columns) + &(cell / columns + 1).to_string();
        Action::at(name, cell as usize)
    }

    /// White's counters, with the empty cells squeezed out.
    #[inline]
    fn colouring(&self, position: Position) -> u64 {
        let empty = (0..).zip(self.empty_cells(position.occupied()));
        empty.fold(position.white.into(), |white, (gone, cell)| squeeze(white, cell - gone))
    }
}

/// White's and Black's cells of a board, or if `mirrored` those of its mirror image.
fn mirror(board: &Board, [white, black]: [u32; 2], mirrored: bool) -> [u32; 2] {
    let transposed = |set: u32| ones(set.into()).map(|cell| 1 << board.transposed(cell)).sum();
    if mirrored { [black, white].map(transposed) } else { [white, black] }
}

impl Rules for Hex {
    type Position = Position;

    fn start(&self) -> Position {
        Position { white: 0, black: 0, counters: 0, mirrored: false }
    }

    #[inline]
    fn ending(&self, position: Position) -> Option<Outcome> {
        let outcome = beaten(self.misere);
        let for_mover = |side| if side == position.side() { outcome.reversed() } else { outcome };
        self.joined(position).map(for_mover)
    }

    fn children(&self, position: Position, mut visit: impl FnMut(Position)) {
        let next = Position { counters: position.counters + 1, ..position };
        for cell in self.empty_cells(position.occupied()) {
            visit(match position.side() {
                Side::White => Position { white: next.white | 1 << cell, ..next },
                Side::Black => Position { black: next.black | 1 << cell, ..next },
            });
        }
    }
}

impl Notation for Hex {
    fn name(&self) -> String {
        self.name_on(self.grid())
    }

    fn parse(&self, text: &str) -> Result<Position, String> {
        let (sets, side) = self.grid().read_sides(text)?;
        let [whites, blacks] = sets.map(u128::count_ones);
        let mirrored = match (side, whites.cast_signed() - blacks.cast_signed()) {
            (Side::White, 0) | (Side::Black, 1) => false,
            (Side::Black, 0) | (Side::White, -1) => true,
            _ => {
                return Err(format!(
                    "the counters are {whites} white and {blacks} black, but {side}, who is to \
                     move, must have as many as {} or one fewer",
                    side.other()
                ));
            }
        };
        let [white, black] = mirror(&self.board, sets.map(|set| set as u32), mirrored);
        let position = Position { white, black, counters: whites + blacks, mirrored };
        let turned = Grid::new(self.grid().columns, self.grid().rows);
        if mirrored && turned.rows != turned.columns {
            let (table, mut image) = (self.name_on(turned), String::new());
            turned.write_sides([white, black].map(u128::from), side.other(), &mut image);
            return Err(format!(
                "Black has opened, and on a rectangle White does; with the colours exchanged, and \
                 the rows with the columns, this is \"{image}\" of {table}"
            ));
        }
        if !self.can_arise(position) {
            return Err(format!("{side} is to move, but has already joined both edges"));
        }
        Ok(position)
    }

    fn write(&self, position: Position, out: &mut String) {
        let (sets, side) = self.written(position);
        self.grid().write_sides(sets.map(u128::from), side, out);
    }

    fn moves(&self, parent: Position, mut visit: impl FnMut(Position, &dyn Fn() -> Action)) {
        self.children(parent, |child| visit(child, &|| self.action(parent, child)));
    }

    fn side_to_move(&self, position: Position) -> Option<Side> {
        Some(self.written(position).1)
    }

    fn rules(&self) -> String {
        format!(
            "Put a counter of your colour on an empty cell. White owns the top and bottom edges, \
             Black the left and right. The first whose counters form a chain between their own \
             two edges {}.",
            wins_or_loses(self.misere)
        )
    }

    fn picture(&self, position: Position) -> Picture {
        let (sets, side) = self.written(position);
        let chains = self.board.chains(pair(position.white, position.black));
        let [white, black] = mirror(&self.board, [chains, 0], position.mirrored);
        let verb = wins_or_loses(self.misere);
        let reason = format!("{} has joined both edges, and so {verb}", side.other());
        Picture::hexagons(self.grid(), sets.map(u128::from))
            .ended(self.ending(position).and(Some(reason)), (white | black).into())
    }
}

impl Indexing for Hex {
    const IS_TESTED: bool = true;
    const IS_BUILT_IN: bool = true;
    const FOLDS_ONLY_COLOURS: bool = true;

    fn positions(&self) -> u64 {
        self.numbering.layers.positions()
    }

    fn locate(&self, position: Position) -> Place {
        Place::Stored(self.numbering.index(position.row(), self.colouring(position)))
    }

    fn position(&self, index: u64) -> Position {
        self.walker()(index)
    }

    fn can_arise(&self, position: Position) -> bool {
        self.joined(position) != Some(position.side())
    }

    fn value_that_cannot_arise(&self) -> Option<Value> {
        Some(self.joined_already())
    }

    fn layers(&self) -> Option<&Layers> {
        Some(&self.numbering.layers)
    }

    fn slices(&self, _: &Stage) -> Vec<Slice> {
        self.numbering.slices()
    }

    fn below(&self, slice: &Slice) -> Vec<Range<u64>> {
        let children = self.numbering.children(self.numbering.band_of(slice));
        children.map(|(_, band)| self.numbering.range(band)).collect()
    }

    #[inline]
    fn walker(&self) -> impl FnMut(u64) -> Position {
        let mut walk = self.numbering.walker();
        move |index| {
            let (Row { counters, occupied }, colouring) = walk(index);
            let white = self.empty_cells(occupied).fold(colouring, widen);
            let [white, black] = [white as u32, (occupied ^ white) as u32];
            Position { white, black, counters, mirrored: false }
        }
    }

    #[inline]
    fn leave_slice(&self, position: Position, _: &mut Sweep, mut visit: impl FnMut(Place)) -> u32 {
        let (row, colouring) = (position.row(), self.colouring(position));
        let white = u64::from(position.side() == Side::White);
        for (empty_before, cell) in (0..).zip(self.empty_cells(row.occupied)) {
            let slot = cell - empty_before;
            let row = Row { counters: row.counters + 1, occupied: row.occupied | 1 << cell };
            visit(Place::Stored(self.numbering.index(row, widen(colouring, slot) | white << slot)));
        }
        0
    }

    fn costs(&self) -> Costs {
        let bits_per_position = if self.has_short_games() { 1.1 } else { 3.0 };
        Costs { bits_per_position, ..Costs::default() }
    }

    fn has_short_games(&self) -> bool {
        // So have smaller boards, but their tables are small enough in the blocks that probe faster.
        self.numbering.cells > 16
    }

    #[cfg(feature = "solve")]
    fn solver(&self, path: Option<VectorPath>) -> crate::Result<Option<Box<dyn SliceSolver + '_>>> {
        let solver = VectorSolver::new(&self.board, &self.numbering, self.joined_already(), path)?;
        Ok(Some(Box::new(solver)))
    }
}
