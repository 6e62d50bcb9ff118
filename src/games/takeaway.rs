//! Star nim and cram, in which a move takes neighbouring counters from a ring or a row.
//!
//! A move never joins two runs or reaches across a gap, so a position's value depends on the
//! lengths of its runs alone. The 67 million rings of 26 cells share 2,437 indices.

use super::misere::{beaten, wins_or_loses};
use crate::Outcome;
use crate::catalogue::{Entry, Family, Spec, suffix};
use crate::game::{Action, Costs, Grid, Indexing, Layers, Notation, Picture, Place, Rules, Sweep};
use crate::index::{Runs, wide_ones};
use crate::text::unquoted;
use std::ops::RangeInclusive;

/// The tables `star-nim-*`.
pub const STAR_NIM: Entry<Takeaway> = Entry {
    family: Family {
        name: "star-nim",
        summary: "take one or two neighbours from a ring",
        sizes: "3 to 127 counters",
        variants: &["misere"],
        example: "star-nim-9",
    },
    build: |spec| Takeaway::new(spec, true, 1..=2),
};

/// The tables `cram-*`.
pub const CRAM: Entry<Takeaway> = Entry {
    family: Family {
        name: "cram",
        summary: "take three neighbours from a row",
        sizes: "3 to 127 counters",
        variants: &["misere"],
        example: "cram-14",
    },
    build: |spec| Takeaway::new(spec, false, 3..=3),
};

/// The game in one size and variant.
pub struct Takeaway {
    family: &'static str,
    grid: Grid,
    ring: bool,
    /// How many neighbours a move may take.
    takes: RangeInclusive<u32>,
    misere: bool,
    runs: Runs,
    layers: Layers,
}

impl Takeaway {
    fn new(spec: &Spec, ring: bool, takes: RangeInclusive<u32>) -> Result<Self, String> {
        let cells = spec.length(3..=Runs::MOST_CELLS)?;
        let runs = if ring { Runs::ring(cells) } else { Runs::row(cells) };
        let layers =
            Layers::emptying((0..=cells).map(|counters| runs.count(counters)), *takes.end());
        let (family, misere) = (spec.family.name, spec.has("misere"));
        Ok(Self { family, grid: Grid::new(1, cells), ring, takes, misere, runs, layers })
    }

    /// The cells at which `length` neighbouring counters begin.
    fn firsts(&self, counters: u128, length: u32) -> u128 {
        (1..length).fold(counters, |firsts, _| self.runs.followed(firsts))
    }

    fn action(&self, taken: u128) -> Action {
        let (low, high) = (taken.trailing_zeros(), taken.ilog2());
        let round_the_ring = high - low >= taken.count_ones();
        if round_the_ring { self.grid.span(high, low) } else { self.grid.span(low, high) }
    }
}

impl Rules for Takeaway {
    type Position = u128;

    fn start(&self) -> u128 {
        (1 << self.grid.columns) - 1
    }

    fn ending(&self, counters: u128) -> Option<Outcome> {
        (self.firsts(counters, *self.takes.start()) == 0).then(|| beaten(self.misere))
    }

    fn children(&self, counters: u128, mut visit: impl FnMut(u128)) {
        for length in self.takes.clone() {
            let taken = (1 << length) - 1;
            for first in wide_ones(self.firsts(counters, length)) {
                let past_the_end = taken >> (self.grid.columns - first);
                visit(counters & !(taken << first | past_the_end));
            }
        }
    }
}

impl Notation for Takeaway {
    fn name(&self) -> String {
        format!("{}-{}{}", self.family, self.grid.columns, suffix(self.misere, "misere"))
    }

    fn parse(&self, text: &str) -> Result<u128, String> {
        if unquoted(text).parse::<u32>().is_ok() {
            return Err(
                "a number alone could mean counters or empty cells; write `x` and `.`".into()
            );
        }
        self.grid.read(text, *b"x").map(|[counters]| counters)
    }

    fn write(&self, counters: u128, out: &mut String) {
        self.grid.write([counters], *b"x", out);
    }

    fn moves(&self, parent: u128, mut visit: impl FnMut(u128, &dyn Fn() -> Action)) {
        self.children(parent, |child| visit(child, &|| self.action(parent ^ child)));
    }

    fn after_pass(&self, counters: u128) -> Option<u128> {
        Some(counters)
    }

    fn rules(&self) -> String {
        let turn = match self.ring {
            true => "The counters stand in a ring. Take one counter, or two that are neighbours.",
            false => "The counters stand in a row. Take three that are side by side.",
        };
        format!("{turn} Whoever makes the last move {}.", wins_or_loses(self.misere))
    }

    fn picture(&self, counters: u128) -> Picture {
        let (picture, left) = match self.ring {
            true => (Picture::ring(self.grid, [counters], *b"x"), "No counter is"),
            false => (Picture::squares(self.grid, [counters], *b"x"), "No three neighbours are"),
        };
        let reason = format!("{left} left, and the last move {}", wins_or_loses(self.misere));
        picture.ended(self.ending(counters).and(Some(reason)), counters)
    }
}

impl Indexing for Takeaway {
    const IS_TESTED: bool = true;
    const IS_BUILT_IN: bool = true;

    fn positions(&self) -> u64 {
        self.layers.positions()
    }

    fn locate(&self, counters: u128) -> Place {
        Place::Stored(self.layers.start(counters.count_ones()) + self.runs.rank(counters))
    }

    fn position(&self, index: u64) -> u128 {
        let (counters, rank) = self.layers.find(index);
        self.runs.unrank(counters, rank)
    }

    fn layers(&self) -> Option<&Layers> {
        Some(&self.layers)
    }

    fn costs(&self) -> Costs {
        // Both the moves and the work of ranking each grow with the row.
        Costs {
            nanoseconds_per_position: f64::from(self.grid.columns.pow(2)) / 4.0,
            ..Costs::default()
        }
    }

    fn leave_slice(&self, counters: u128, _: &mut Sweep, mut visit: impl FnMut(Place)) -> u32 {
        let size = counters.count_ones();
        for taken in self.takes.clone().filter(|&taken| taken <= size) {
            let start = self.layers.start(size - taken);
            self.runs.removals(counters, taken, |rank| visit(Place::Stored(start + rank)));
        }
        0
    }
}
