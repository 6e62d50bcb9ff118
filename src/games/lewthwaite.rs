//! G. W. Lewthwaite's game: slide your own counters into the one gap, and do not get stuck.

use super::chequered;
use crate::Outcome;
use crate::catalogue::{Entry, Family, size_name, suffix};
use crate::game::{Action, Costs, Grid, Indexing, Notation, Picture, Place, Rules, Side, Sweep};
use crate::index::{Faces, Slide, Tiles, Tray};

/// The tables `lewthwaite-*`.
pub const LEWTHWAITE: Entry<Lewthwaite> = Entry {
    family: Family {
        name: "lewthwaite",
        summary: "slide your counters into the gap until one side is stuck",
        sizes: "N or ROWSxCOLUMNS, of 2 to 30 cells",
        variants: &["runs"],
        example: "lewthwaite-3",
    },
    // A larger board has more positions than one slice can hold.
    build: |spec| Ok(Lewthwaite::new(spec.rectangle(2..=30)?, spec.has("runs"))),
};

/// The game in one size and variant.
pub struct Lewthwaite {
    grid: Grid,
    runs: bool,
    /// For each side to move, the tray whose first kind is that side's counters.
    trays: [Tray; 2],
    /// Where the positions with Black to move begin. If the sides have equally many counters,
    /// swapping the colours makes them the same as White's, and this is 0.
    black_start: u64,
}

/// A board and the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    mover: Tiles,
    side: Side,
}

impl Lewthwaite {
    fn new(grid: Grid, runs: bool) -> Self {
        let counts = counters(grid);
        let longest_run = if runs { u32::MAX } else { 1 };
        let trays = counts.map(|count| Tray::new(grid, count, longest_run, Faces::Plain));
        let black_start = if counts[0] == counts[1] { 0 } else { trays[0].count() };
        Self { grid, runs, trays, black_start }
    }

    /// The tray of a side to move, and where its indices begin.
    #[inline]
    fn tray(&self, side: Side) -> (&Tray, u64) {
        match side {
            Side::White => (&self.trays[0], 0),
            Side::Black => (&self.trays[1], self.black_start),
        }
    }

    /// The counters of the other side.
    #[inline]
    fn others(&self, tiles: Tiles) -> Tiles {
        self.trays[0].swapped(tiles)
    }

    /// White's cells and Black's.
    fn sets(&self, Position { mover, side }: Position) -> [u128; 2] {
        let mut sets = [mover, self.others(mover)].map(|tiles| tiles.first.into());
        sets.swap(0, usize::from(side == Side::Black));
        sets
    }

    #[inline]
    fn slides(&self, mover: Tiles) -> impl Iterator<Item = &Slide> {
        self.trays[0].slides(mover.gap).iter().filter(move |slide| owns_ends(slide, mover))
    }
}

/// How many counters White and Black have.
fn counters(grid: Grid) -> [u32; 2] {
    let cells = grid.rows * grid.columns;
    [cells / 2, (cells - 1) / 2]
}

#[inline]
fn owns_ends(slide: &Slide, mover: Tiles) -> bool {
    slide.ends & !mover.first == 0
}

impl Rules for Lewthwaite {
    type Position = Position;

    fn start(&self) -> Position {
        Position { mover: self.others(chequered::start(self.grid)), side: Side::White }
    }

    #[inline]
    fn ending(&self, position: Position) -> Option<Outcome> {
        // Counting has no branch to guess wrongly, as looking for the first move would.
        (self.slides(position.mover).count() == 0).then_some(Outcome::Loss)
    }

    fn children(&self, Position { mover, side }: Position, mut visit: impl FnMut(Position)) {
        for slide in self.slides(mover) {
            visit(Position { mover: self.others(slide.apply(mover)), side: side.other() });
        }
    }
}

impl Notation for Lewthwaite {
    fn name(&self) -> String {
        format!("lewthwaite-{}{}", size_name(self.grid), suffix(self.runs, "runs"))
    }

    fn parse(&self, text: &str) -> Result<Position, String> {
        let (sets, side) = self.grid.read_sides(text)?;
        let white =
            chequered::counted(self.grid, sets, counters(self.grid)[0], ["white", "black"])?;
        Ok(Position { mover: if side == Side::White { white } else { self.others(white) }, side })
    }

    fn write(&self, position: Position, out: &mut String) {
        self.grid.write_sides(self.sets(position), position.side, out);
    }

    fn moves(&self, parent: Position, mut visit: impl FnMut(Position, &dyn Fn() -> Action)) {
        self.children(parent, |child| {
            visit(child, &|| self.grid.step(child.mover.gap, parent.mover.gap))
        });
    }

    fn side_to_move(&self, position: Position) -> Option<Side> {
        Some(position.side)
    }

    fn after_pass(&self, Position { mover, side }: Position) -> Option<Position> {
        Some(Position { mover: self.others(mover), side: side.other() })
    }

    fn all_actions(&self) -> Vec<Action> {
        chequered::all_slides(self.grid, &self.trays[0])
    }

    fn rules(&self) -> String {
        let turn = match self.runs {
            true => "a straight run of counters, with your colour at both its ends,",
            false => "one of your counters",
        };
        format!("Slide {turn} along a row or column into the gap. A player who cannot move loses.")
    }

    fn picture(&self, position: Position) -> Picture {
        let reason = format!("{} cannot slide into the gap, and so loses", position.side);
        Picture::squares(self.grid, self.sets(position), *b"wb")
            .ended(self.ending(position).and(Some(reason)), 1 << position.mover.gap)
    }
}

impl Indexing for Lewthwaite {
    const IS_TESTED: bool = true;
    const IS_BUILT_IN: bool = true;

    fn positions(&self) -> u64 {
        self.black_start + self.trays[1].count()
    }

    #[inline]
    fn locate(&self, position: Position) -> Place {
        let (tray, start) = self.tray(position.side);
        Place::Stored(start + tray.rank(position.mover))
    }

    fn position(&self, index: u64) -> Position {
        self.walker()(index)
    }

    #[inline]
    fn parents(&self, position: Position, mut visit: impl FnMut(u64)) {
        let (tray, start) = self.tray(position.side.other());
        tray.parents(self.others(position.mover), owns_ends, |rank| visit(start + rank));
    }

    #[inline]
    fn walker(&self) -> impl FnMut(u64) -> Position {
        let [mut white, mut black] = self.trays.each_ref().map(Tray::walker);
        let white_end = self.trays[0].count();
        move |index| match index.checked_sub(white_end) {
            None => Position { mover: white(index), side: Side::White },
            Some(rank) => Position { mover: black(rank), side: Side::Black },
        }
    }

    #[inline]
    fn leave_slice(&self, position: Position, _: &mut Sweep, _: impl FnMut(Place)) -> u32 {
        self.slides(position.mover).count() as u32
    }

    fn costs(&self) -> Costs {
        Costs { bits_per_position: 2.0, ..Costs::default() }
    }
}
