//! Solving a graph by its forward moves, for as long as that is the quicker way.
//!
//! One sweep from the last slice to the first solves a game whose moves all lead to later slices.
//! In any other, the sweep for a depth finds at least the values of that depth.

use super::allowance::Allowance;
use super::graph::{MoveGraph, OPEN, Run};
use super::remainder::solve_remainder;
use crate::Result;
use crate::value::{Deep, code};
use crate::vector::fetch_soon;
use rayon::prelude::*;
use std::sync::atomic::{AtomicI8, Ordering::Relaxed};

/// Taking a move back costs about as much as sweeping over it so many times.
const SWEEPS_PER_RETRACTION: usize = 16;

const ROWS_AHEAD: usize = 16;

/// The code of each position, and in order the depths that are too great for one. `held` is the
/// memory that the caller has in use.
pub(super) fn solve(
    mut graph: MoveGraph,
    held: usize,
    allowance: &Allowance<'_>,
) -> Result<(Vec<i8>, Vec<Deep>)> {
    let (held, mut own) = (held + graph.bytes(), std::mem::take(&mut graph.codes));
    let codes = AtomicI8::from_mut_slice(&mut own);
    let (mut open, mut lost_at) = ([usize::MAX; 3], 1);
    for depth in 1..code::WON - code::DEEP {
        allowance.report(codes.len())?;
        let has_wins = lost_at >> (depth - 1) & 1 == 1;
        let in_slice = |runs: &Vec<Run>| {
            let swept = runs.par_iter().map(|run| sweep(&graph, run, codes, depth, has_wins));
            swept.reduce(Swept::default, Swept::and)
        };
        let swept = graph.slices.iter().rev().map(in_slice).fold(Swept::default(), Swept::and);
        if swept.open == 0 {
            return Ok((own, Vec::new()));
        }
        // Many games have wins at odd depths only, so one idle sweep says nothing.
        (open, lost_at) = ([open[1], open[2], swept.open], lost_at | swept.lost_at);
        if open[0] - open[2] <= 2 * open[2] / SWEEPS_PER_RETRACTION {
            break;
        }
    }
    let deep = solve_remainder(&graph, codes, open[2], held, allowance)?;
    Ok((own, deep))
}

#[derive(Clone, Copy, Default)]
struct Swept {
    /// How many positions are left open.
    open: usize,
    /// A bit for each depth at which a loss was found.
    lost_at: u128,
}

impl Swept {
    fn and(self, other: Self) -> Self {
        Self { open: self.open + other.open, lost_at: self.lost_at | other.lost_at }
    }
}

/// Settles what it can, given that all values shallower than `depth` are known. Unless the depth
/// `has_wins`, one open child is enough to leave a position open.
fn sweep(graph: &MoveGraph, run: &Run, codes: &[AtomicI8], depth: i8, has_wins: bool) -> Swept {
    let (mut open, mut is_found) = (0, [false; 256]);
    let code_at = |position: &u32| codes[*position as usize].load(Relaxed);
    let rows = Vec::from_iter(graph.rows(run).filter(|row| codes[row.0].load(Relaxed) == OPEN));
    for (at, &(position, children)) in rows.iter().enumerate() {
        // The rows run backwards and have gaps, which the processor does not foresee.
        if let Some((_, later)) = rows.get(at + ROWS_AHEAD) {
            [0, later.len() / 2, later.len() - 1].into_iter().for_each(|at| fetch_soon(later, at));
        }
        if !has_wins && children.chunks(4).any(|few| few.iter().map(code_at).min() == Some(OPEN)) {
            open += 1;
            continue;
        }
        // Less one, the open code is the greatest and the others keep their order.
        let (mut least, mut greatest) = (i8::MAX, i8::MIN);
        for code in children.iter().map(|child| code_at(child).wrapping_sub(1)) {
            (least, greatest) = (least.min(code), greatest.max(code));
        }
        let worst = least.saturating_add(1);
        let code = worst.signum() - worst;
        let is_sure = (greatest != i8::MAX) | (code >= code::WON - depth);
        let code = if is_sure & !code::is_deep(code) { code } else { OPEN };
        codes[position].store(code, Relaxed);
        is_found[usize::from(code as u8)] = true;
        open += usize::from(code == OPEN);
    }
    let depths = (0..code::WON).filter(|depth| is_found[usize::from((depth - code::WON) as u8)]);
    Swept { open, lost_at: depths.map(|depth| 1 << depth).sum() }
}
