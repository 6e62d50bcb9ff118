//! Ulam's triplet game, and Treblecross, its single row: place counters until three are in a line.
//!
//! Only the positions that take thought are stored. In normal play those are the *safe* ones, in
//! which no line has two counters: from any other the mover has lost, or wins at once. In misère
//! play they are the positions without a three.

mod board;

use super::misere::{beaten, wins_or_loses};
use crate::catalogue::{Entry, Family, Spec, size_name, suffix};
use crate::game::{Action, Costs, Grid, Indexing, Layers, Notation, Picture, Place, Rules, Sweep};
use crate::index::{Automaton, wide_ones};
use crate::{Outcome, Value};
use board::Board;

const MOST_CELLS: u32 = 120;
/// More than any disk holds, and few enough that no sum of them overflows.
const MOST_POSITIONS: u64 = 1 << 48;

/// The tables `triplet-*`.
pub const TRIPLET: Entry<Triplet> = Entry {
    family: Family {
        name: "triplet",
        summary: "place shared counters until three are in a line",
        sizes: "N or ROWSxCOLUMNS, up to about 9x9; misere to about 6x6",
        variants: &["misere", "squares"],
        example: "triplet-6",
    },
    build: |spec| Triplet::new(spec.rectangle(3..=MOST_CELLS)?, spec),
};

/// The tables `treblecross-*`.
pub const TREBLECROSS: Entry<Triplet> = Entry {
    family: Family {
        name: "treblecross",
        summary: "triplet on a single row",
        sizes: "3 to about 56; misere to about 36",
        variants: &["misere", "squares"],
        example: "treblecross-12",
    },
    build: |spec| Triplet::new(Grid::new(1, spec.length(3..=MOST_CELLS)?), spec),
};

/// Which placements are legal, and which positions are stored.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Play {
    Normal,
    Misere,
    /// Counters must keep their distance, and the game ends when there is no room for another.
    Squares {
        misere: bool,
    },
}

/// The game in one size and variant.
pub struct Triplet {
    board: Board,
    play: Play,
    /// For each cell, itself and the cells that cannot hold a counter with it in a stored position.
    shadows: Vec<u128>,
    stored: Automaton,
    layers: Layers,
}

impl Triplet {
    fn new(grid: Grid, spec: &Spec) -> Result<Self, String> {
        const TOO_LARGE: &str = "the table would have too many positions for any machine";
        let play = match (spec.has("squares"), spec.has("misere")) {
            (true, misere) => Play::Squares { misere },
            (false, true) => Play::Misere,
            (false, false) => Play::Normal,
        };
        let board = Board::new(grid);
        if grid.rows.max(grid.columns) < 3 {
            return Err("the board has no room for three in a line".into());
        }
        // Even counting the positions of such a board would take a while.
        if play == Play::Misere && (board.width > 6 || board.cells > 64) {
            return Err(TOO_LARGE.into());
        }
        let pairs_of = |line: u128| wide_ones(line).map(move |cell| line ^ 1 << cell);
        let mut banned: Vec<u128> = match play {
            Play::Normal => board.lines().flat_map(pairs_of).collect(),
            Play::Misere => board.lines().collect(),
            Play::Squares { .. } => board.close_pairs().collect(),
        };
        banned.sort_unstable();
        banned.dedup();
        let mut shadows: Vec<u128> = (0..board.cells).map(|cell| 1 << cell).collect();
        for &pair in banned.iter().filter(|set| set.count_ones() == 2) {
            wide_ones(pair).for_each(|cell| shadows[cell as usize] |= pair);
        }
        // Whole rows, and fewer of them where more of their contents are allowed.
        let rows = if play == Play::Misere && board.width > 1 { 6 } else { 9 } / board.width;
        let stored = Automaton::avoiding(board.cells, board.width * rows.max(1), &banned);
        let layers = Layers::filling(stored.counts().iter().copied());
        if layers.positions() > MOST_POSITIONS {
            return Err(TOO_LARGE.into());
        }
        Ok(Self { board, play, shadows, stored, layers })
    }

    fn misere(&self) -> bool {
        matches!(self.play, Play::Misere | Play::Squares { misere: true })
    }

    #[inline]
    fn empty(&self, counters: u128) -> u128 {
        ((1 << self.board.cells) - 1) & !counters
    }

    /// The cells on which another counter leads from one stored position to another.
    #[inline]
    fn quiet(&self, counters: u128) -> u128 {
        self.empty(match self.play {
            Play::Misere => counters | self.board.completing(counters),
            _ => wide_ones(counters).fold(0, |all, cell| all | self.shadows[cell as usize]),
        })
    }

    #[inline]
    fn legal(&self, counters: u128) -> u128 {
        match self.play {
            Play::Squares { .. } => self.quiet(counters),
            _ => self.empty(counters),
        }
    }

    fn action(&self, placed: u128) -> Action {
        self.board.grid.touch(self.board.to_grid(placed).ilog2())
    }
}

impl Rules for Triplet {
    type Position = u128;

    fn start(&self) -> u128 {
        0
    }

    #[inline]
    fn ending(&self, counters: u128) -> Option<Outcome> {
        let over = match self.play {
            Play::Squares { .. } => self.quiet(counters) == 0,
            _ => self.board.has_three(counters),
        };
        over.then(|| beaten(self.misere()))
    }

    fn children(&self, counters: u128, mut visit: impl FnMut(u128)) {
        wide_ones(self.legal(counters)).for_each(|cell| visit(counters | 1 << cell));
    }
}

impl Notation for Triplet {
    fn name(&self) -> String {
        let (grid, misere) = (self.board.grid, suffix(self.misere(), "misere"));
        match self.play {
            Play::Squares { .. } => format!("triplet-{}{misere}-squares", size_name(grid)),
            _ if grid.rows == 1 => format!("treblecross-{}{misere}", grid.columns),
            _ => format!("triplet-{}{misere}", size_name(grid)),
        }
    }

    fn parse(&self, text: &str) -> Result<u128, String> {
        let [written] = self.board.grid.read(text, *b"x")?;
        let counters = self.board.off_grid(written);
        if let Play::Squares { .. } = self.play {
            for cell in wide_ones(counters) {
                let close = counters & self.shadows[cell as usize] ^ 1 << cell;
                if let Some(other) = wide_ones(close).next() {
                    let [one, other] = [cell, other].map(|cell| self.action(1 << cell).name);
                    return Err(format!("{one} and {other} are within two cells along a line"));
                }
            }
        }
        Ok(counters)
    }

    fn write(&self, counters: u128, out: &mut String) {
        self.board.grid.write([self.board.to_grid(counters)], *b"x", out);
    }

    fn moves(&self, parent: u128, mut visit: impl FnMut(u128, &dyn Fn() -> Action)) {
        self.children(parent, |child| visit(child, &|| self.action(parent ^ child)));
    }

    fn after_pass(&self, counters: u128) -> Option<u128> {
        Some(counters)
    }

    fn rules(&self) -> String {
        let line = if self.board.width == 1 { "" } else { " along a row, column or diagonal" };
        let verb = wins_or_loses(self.misere());
        match self.play {
            Play::Squares { .. } => format!(
                "Put a counter on an empty cell, but not within two cells of another{line}. \
                 Whoever makes the last move {verb}."
            ),
            _ => format!(
                "Put a counter on an empty cell. Both players use the same counters. Whoever \
                 makes three side by side{line} {verb}."
            ),
        }
    }

    fn picture(&self, counters: u128) -> Picture {
        let three = self.board.lines().find(|line| line & !counters == 0);
        let state = if three.is_some() { "Three are in a line" } else { "There is no more room" };
        let reason = format!("{state}, and the last move {}", wins_or_loses(self.misere()));
        let shown = self.board.to_grid(three.unwrap_or(counters));
        Picture::squares(self.board.grid, [self.board.to_grid(counters)], *b"x")
            .ended(self.ending(counters).and(Some(reason)), shown)
    }
}

impl Indexing for Triplet {
    const IS_TESTED: bool = true;
    const IS_BUILT_IN: bool = true;

    fn positions(&self) -> u64 {
        self.layers.positions()
    }

    #[inline]
    fn locate(&self, counters: u128) -> Place {
        match self.stored.rank(counters) {
            Some(rank) => Place::Stored(self.layers.start(counters.count_ones()) + rank),
            None => Place::Ruled(match self.ending(counters) {
                Some(outcome) => Value::new(outcome, 0),
                None => Value::win(1),
            }),
        }
    }

    fn position(&self, index: u64) -> u128 {
        self.walker()(index)
    }

    fn ruled_group(&self, counters: u128) -> Option<u32> {
        Some(counters.count_ones())
    }

    fn layers(&self) -> Option<&Layers> {
        Some(&self.layers)
    }

    fn costs(&self) -> Costs {
        Costs { bits_per_position: 2.5, nanoseconds_per_position: 150.0 }
    }

    #[inline]
    fn walker(&self) -> impl FnMut(u64) -> u128 {
        let (mut find, mut unrank) = (self.layers.walker(), self.stored.walker());
        move |index| {
            let (counters, rank) = find(index);
            unrank(counters, rank)
        }
    }

    #[inline]
    fn leave_slice(&self, counters: u128, _: &mut Sweep, mut visit: impl FnMut(Place)) -> u32 {
        let quiet = self.quiet(counters);
        if quiet != 0 {
            let start = self.layers.start(counters.count_ones() + 1);
            self.stored.additions(counters, quiet, |rank| visit(Place::Stored(start + rank)));
        }
        match self.play {
            Play::Normal if quiet != self.empty(counters) => visit(Place::Ruled(Value::win(1))),
            Play::Misere if quiet != self.empty(counters) => visit(Place::Ruled(Value::win(0))),
            _ => {}
        }
        0
    }
}
