//! Meander, Lewthwaite's game of sliding tiles until a line crosses the tray.
//!
//! This is a reconstruction, since the figure with the tile is lost. An `a` tile has quarter circles
//! round its north-west and south-east corners, and a `z` tile round the other two.

use super::chequered;
use crate::Outcome;
use crate::catalogue::{Entry, Family};
use crate::game::{
    Action, Costs, Grid, Indexing, Notation, Outline, Picture, Place, Point, Rules, Sweep,
};
use crate::index::{Faces, Tiles, Tray, ones};

/// The tables `meander-*`.
pub const MEANDER: Entry<Meander> = Entry {
    family: Family {
        name: "meander",
        summary: "slide tiles until a line joins two edges (a reconstruction)",
        sizes: "3 to 5",
        variants: &[],
        example: "meander-3",
    },
    build: |spec| Ok(Meander::new(spec.side(3..=5)?)),
};

/// Multiplying by this copies a board into both halves of a word.
const BOTH_HALVES: u64 = 1 << 32 | 1;

/// The game in one size and variant.
pub struct Meander {
    grid: Grid,
    /// The first kind is `a`.
    tray: Tray,
    /// The cells along the north, west, south and east edges.
    edges: [u64; 4],
}

impl Meander {
    fn new(order: u32) -> Self {
        let grid = Grid::new(order, order);
        let tray = Tray::new(grid, a_tiles(grid), order, Faces::Diagonal);
        let north = (1 << order) - 1;
        let west = ((1 << (order * order)) - 1) / north;
        let edges = [north, west, north << (order * (order - 1)), west << (order - 1)];
        Self { grid, tray, edges }
    }

    /// Whether a line through three or more tiles joins two edges.
    ///
    /// All lines are followed at once, a tile a step. The low half of each word follows those from
    /// the north and west towards the south and east, and the high half those from the north and
    /// south towards the west and east. That covers the six pairs of edges.
    #[inline]
    fn has_line(&self, tiles: Tiles) -> bool {
        let [north, west, south, east] = self.edges;
        let (a, z) = (tiles.first, self.tray.swapped(tiles).first);
        // An arc round a corner of the tray is the only line between two edges that is too short.
        let short = a & (north & west | south & east) | z & (north & east | south & west);
        let (a, z, order) = (a * BOTH_HALVES, z * BOTH_HALVES, self.grid.columns);
        let (mut from_north, mut from_west) = ((north & !short) * BOTH_HALVES, west & !short);
        let (mut from_south, mut from_east) = ((south & !short) << 32, 0);
        let mut arrived = 0;
        while arrived == 0 && from_north | from_west | from_south | from_east != 0 {
            let (to_west, to_east) =
                (from_north & a | from_south & z, from_north & z | from_south & a);
            let (to_north, to_south) =
                (from_west & a | from_east & z, from_west & z | from_east & a);
            arrived = to_south & south | to_east & (east * BOTH_HALVES) | to_west & west << 32;
            from_north = (to_south & !(south * BOTH_HALVES)) << order;
            from_south = (to_north & !(north * BOTH_HALVES)) >> order;
            from_west = to_east << 1;
            from_east = (to_west & !(west * BOTH_HALVES)) >> 1;
        }
        arrived != 0
    }

    /// The tiles of the line that enters `cell` from `edge`, and the points where it crosses their
    /// sides, if it wins. Sides count as edges do.
    fn line_from(&self, tiles: Tiles, edge: usize, mut cell: u32) -> Option<(u128, Vec<Point>)> {
        let (mut line, mut side, order) = (0u128, edge, self.grid.columns.cast_signed());
        let crossing = |cell: u32, side: usize| {
            let [x, y] = [cell % self.grid.columns, cell / self.grid.columns].map(f64::from);
            [[x, y - 0.5], [x - 0.5, y], [x, y + 0.5], [x + 0.5, y]][side]
        };
        let mut trace = vec![crossing(cell, side)];
        while cell != tiles.gap {
            line |= 1 << cell;
            let exit = side ^ if tiles.first >> cell & 1 == 1 { 1 } else { 3 };
            trace.push(crossing(cell, exit));
            if self.edges[exit] >> cell & 1 == 1 {
                return (exit != edge && line.count_ones() >= 3).then_some((line, trace));
            }
            (cell, side) = (cell.wrapping_add_signed([-order, -1, order, 1][exit]), exit ^ 2);
        }
        None
    }

    fn sets(&self, tiles: Tiles) -> [u128; 2] {
        [tiles.first.into(), self.tray.swapped(tiles).first.into()]
    }
}

fn a_tiles(grid: Grid) -> u32 {
    (grid.rows * grid.columns - 1) / 2
}

impl Rules for Meander {
    type Position = Tiles;

    fn start(&self) -> Tiles {
        chequered::start(self.grid)
    }

    #[inline]
    fn ending(&self, tiles: Tiles) -> Option<Outcome> {
        self.has_line(tiles).then_some(Outcome::Loss)
    }

    fn children(&self, tiles: Tiles, visit: impl FnMut(Tiles)) {
        self.tray.slides(tiles.gap).iter().map(|slide| slide.apply(tiles)).for_each(visit);
    }
}

impl Notation for Meander {
    fn name(&self) -> String {
        format!("meander-{}", self.grid.rows)
    }

    fn parse(&self, text: &str) -> Result<Tiles, String> {
        let sets = self.grid.read(text, *b"az")?;
        chequered::counted(self.grid, sets, a_tiles(self.grid), ["`a`", "`z`"])
    }

    fn write(&self, tiles: Tiles, out: &mut String) {
        self.grid.write(self.sets(tiles), *b"az", out);
    }

    fn moves(&self, parent: Tiles, mut visit: impl FnMut(Tiles, &dyn Fn() -> Action)) {
        self.children(parent, |child| visit(child, &|| self.grid.step(child.gap, parent.gap)));
    }

    fn after_pass(&self, tiles: Tiles) -> Option<Tiles> {
        Some(tiles)
    }

    fn all_actions(&self) -> Vec<Action> {
        chequered::all_slides(self.grid, &self.tray)
    }

    fn rules(&self) -> String {
        "Slide a straight run of tiles along a row or column into the gap. You win if a line \
         through three or more tiles then joins two different edges of the tray. Endless play is \
         a draw. The pattern on the tiles is a reconstruction."
            .into()
    }

    fn picture(&self, tiles: Tiles) -> Picture {
        let mut picture = Picture::squares(self.grid, self.sets(tiles), *b"az");
        picture.cells.iter_mut().for_each(|cell| cell.outline = Outline::Tile);
        let from = |edge| ones(self.edges[edge]).find_map(|cell| self.line_from(tiles, edge, cell));
        let Some((line, trace)) = (0..4).find_map(from) else { return picture };
        let picture = picture.ended(Some("A line joins two edges, and its maker wins"), line);
        picture.traced(trace)
    }
}

impl Indexing for Meander {
    const IS_TESTED: bool = true;
    const IS_BUILT_IN: bool = true;

    fn positions(&self) -> u64 {
        self.tray.count()
    }

    #[inline]
    fn locate(&self, tiles: Tiles) -> Place {
        Place::Stored(self.tray.rank(tiles))
    }

    fn position(&self, index: u64) -> Tiles {
        self.walker()(index)
    }

    #[inline]
    fn parents(&self, tiles: Tiles, visit: impl FnMut(u64)) {
        self.tray.parents(tiles, |_, _| true, visit);
    }

    #[inline]
    fn walker(&self) -> impl FnMut(u64) -> Tiles {
        self.tray.walker()
    }

    #[inline]
    fn leave_slice(&self, tiles: Tiles, _: &mut Sweep, _: impl FnMut(Place)) -> u32 {
        self.tray.slides(tiles.gap).len() as u32
    }

    fn costs(&self) -> Costs {
        Costs { bits_per_position: if self.grid.rows == 5 { 0.5 } else { 1.2 }, ..Costs::default() }
    }
}
