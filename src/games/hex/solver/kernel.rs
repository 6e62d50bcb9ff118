//! The vector kernel, written once for every instruction set.

use super::flood::Crossing;
use super::segments::{COLUMNS, Gather, ROOM, Segments, Shape};
use crate::games::hex::numbering::lowest;
use crate::index::{Combinations, ones, widen};
use crate::vector::{LANES, Row, padded, prefetch};
use fearless_simd::{i8x64, mask8x64, prelude::*};

/// How far ahead to ask for a child's row. Several are read by turns, which hides their strides.
const AHEAD: usize = 4096;

/// The row that a move leads to.
pub(super) struct Child<'a> {
    /// How many counters come before the new one.
    pub slot: u32,
    /// The row, and whatever follows it.
    pub codes: &'a [i8],
}

/// The codes of one segment.
#[repr(align(64))]
pub(super) struct Scratch([Row; ROOM / LANES]);

impl Scratch {
    pub fn new() -> Self {
        Self([[0; LANES]; _])
    }
}

pub(super) struct Kernel<'a, S> {
    pub simd: S,
    pub sets: &'a Combinations,
    pub segments: &'a Segments,
    pub crossing: &'a Crossing<'a>,
    /// The code of a board on which the side to move has joined already.
    pub joined_already: i8,
}

impl<S: Simd> Kernel<'_, S> {
    /// Fills `codes` with the row of the cells that are `occupied`.
    #[inline(always)]
    pub fn solve(
        &self,
        occupied: u64,
        children: &[Child<'_>],
        [worst, gathered]: &mut [Scratch; 2],
        mut codes: &mut [i8],
    ) {
        let Self { simd, segments, .. } = *self;
        let varying = ones(occupied).take(segments.varying as usize).map(|cell| 1 << cell).sum();
        for &first in &segments.firsts {
            let (first, shape) = (u64::from(first), segments.shape(first.into()));
            let vectors = shape.len.div_ceil(LANES);
            for (nth, child) in children.iter().enumerate() {
                let at = self.sets.rank(segments.child(first, child.slot)) as usize;
                let gather = &shape.gathers[child.slot.min(segments.varying) as usize];
                if nth == 0 {
                    self.gather(gather, &child.codes[at..], worst);
                    continue;
                }
                self.gather(gather, &child.codes[at..], gathered);
                for (worst, next) in worst.0[..vectors].iter_mut().zip(&gathered.0) {
                    self.load(worst).min(self.load(next)).store_array(worst);
                }
            }
            if children.is_empty() {
                // On a full board one side has joined: the other, unless it is the mover.
                worst.0.fill(i8x64::splat(simd, self.joined_already).into());
            }
            for worst in &mut worst.0[..vectors] {
                self.negate(self.load(worst)).store_array(worst);
            }
            let movers = segments.movers(first) | lowest(segments.varying);
            let empty = ones(!occupied & lowest(occupied.bit_width()));
            self.mark_joined(shape, empty.fold(movers, widen) & occupied, varying, worst);
            let segment = codes.split_off_mut(..shape.len).expect("segments make up the row");
            segment.copy_from_slice(&worst.0.as_flattened()[..shape.len]);
        }
    }

    #[inline(always)]
    fn load(&self, row: &Row) -> i8x64<S> {
        i8x64::load_array_ref(self.simd, row)
    }

    /// The lanes that a step has no use for are overwritten by the next.
    #[inline(always)]
    fn gather(&self, gather: &Gather, children: &[i8], out: &mut Scratch) {
        let (simd, width, out) = (self.simd, S::u8s::LEN, out.0.as_flattened_mut());
        for (step, lanes) in gather.steps.iter().zip(gather.lanes.chunks_exact(width)) {
            let [from, to] = step.map(usize::from);
            prefetch(simd, children, from + AHEAD);
            let window = match children.get(from..from + width) {
                Some(window) => S::i8s::from_slice(simd, window),
                None => S::i8s::from_slice(simd, &padded(&children[from..])[..width]),
            };
            let picked = window.swizzle_dyn(S::u8s::from_slice(simd, lanes));
            picked.store_slice(&mut out[to..to + width]);
        }
    }

    /// A position's code from its worst child's: the other outcome, one ply deeper. But if the side
    /// that moves next has joined in a child, it had before the move, and the game is over.
    #[inline(always)]
    fn negate(&self, child: i8x64<S>) -> i8x64<S> {
        let splat = |code| i8x64::splat(self.simd, code);
        let deeper = child.min(splat(1)).max(splat(-1));
        child.simd_eq(splat(self.joined_already)).select(splat(0), deeper) - child
    }

    /// Overwrites the columns in which the mover has joined. It has `cells` in some column.
    #[inline(always)]
    fn mark_joined(&self, shape: &Shape, cells: u64, varying: u64, codes: &mut Scratch) {
        let (simd, useful) = (self.simd, self.crossing.useful(cells));
        if useful == 0 {
            return;
        }
        let code = i8x64::splat(simd, self.joined_already);
        for (owned, codes) in
            shape.owned.iter().zip(codes.0.as_chunks_mut::<{ COLUMNS / LANES }>().0)
        {
            let joined = self.crossing.joined(simd, useful, varying, owned);
            for (codes, lanes) in codes.iter_mut().zip(joined) {
                let joined = mask8x64::from_bitmask(simd, lanes);
                joined.select(code, self.load(codes)).store_array(codes);
            }
        }
    }
}
