//! Passing results back along the moves inside a slice, one depth at a time.

use super::cell::{self, Cell};
use super::scorer::TASK;
use crate::game::Game;
use crate::progress::Progress;
use crate::vector::fetch_soon;
use crate::{Error, Result};
use bitvec::prelude::*;
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU32, Ordering};

/// How many parents are gathered before their cells are read.
const AT_ONCE: usize = 512;

/// The offsets of positions, by the depth at which they are due to be decided.
#[derive(Default)]
pub(super) struct Agenda {
    /// Nearly all depths are small, and a search for each would be slow.
    shallow: Vec<Vec<u32>>,
    /// Depth and offset. A list for each depth could cost far more than its few positions.
    deep: Vec<(u32, u32)>,
}

impl Agenda {
    const SHALLOW: usize = 128;

    #[inline]
    pub fn add(&mut self, depth: u32, offset: u32) {
        match self.shallow.get_mut(depth as usize) {
            Some(due) => due.push(offset),
            None => self.add_at_new_depth(depth, offset),
        }
    }

    fn add_at_new_depth(&mut self, depth: u32, offset: u32) {
        if (depth as usize) < Self::SHALLOW {
            self.shallow.resize_with(depth as usize, Vec::new);
            self.shallow.push(vec![offset]);
        } else {
            self.deep.push((depth, offset));
        }
    }

    fn move_into(self, all: &mut BTreeMap<u32, Vec<Vec<u32>>>) {
        for (depth, due) in (0..).zip(self.shallow).filter(|(_, due)| !due.is_empty()) {
            all.entry(depth).or_default().push(due);
        }
        for alike in self.deep.chunk_by(|a, b| a.0 == b.0) {
            let lists = all.entry(alike[0].0).or_insert_with(|| vec![Vec::new()]);
            lists[0].extend(alike.iter().map(|&(_, offset)| offset));
        }
    }
}

pub(super) struct Retrograde<'a, G> {
    pub game: &'a G,
    pub first: u64,
    pub cells: &'a [AtomicU32],
    pub progress: &'a Progress<'a>,
}

impl<G: Game> Retrograde<'_, G> {
    pub fn run(&self, mut agendas: Vec<Agenda>) -> Result<()> {
        let mut due = BTreeMap::new();
        let mut frontier: BitVec = bitvec![0; self.cells.len()];
        loop {
            agendas.drain(..).for_each(|agenda| agenda.move_into(&mut due));
            let Some((depth, lists)) = due.pop_first() else { return Ok(()) };
            if depth == Cell::MAX_DEPTH {
                return Err(Error::BadGame(format!("a position {}", cell::LIMITS)));
            }
            let offsets = lists.iter().flatten().map(|&offset| offset as usize);
            let count: usize = lists.iter().map(Vec::len).sum();
            // A long, thin game must not pay for a sweep of the whole slice at each depth.
            if count < self.cells.len() / 1024 || count < 64 {
                agendas.push(self.pass_back(depth, offsets)?);
                continue;
            }
            // As bits the positions come in order, which keeps their parents near each other.
            offsets.for_each(|offset| frontier.set(offset, true));
            let words_per_task = (frontier.as_raw_slice().len() * (TASK / 4) / count).max(1);
            let sweep = |(task, words): (usize, &mut [usize])| {
                let first_bits =
                    (task * words_per_task * usize::BITS as usize..).step_by(usize::BITS as usize);
                let members = |(first, word): (usize, &mut usize)| {
                    crate::index::ones(std::mem::take(word) as u64)
                        .map(move |bit| first + bit as usize)
                };
                self.pass_back(depth, first_bits.zip(words).flat_map(members))
            };
            let tasks = frontier.as_raw_mut_slice().par_chunks_mut(words_per_task).enumerate();
            agendas = tasks.map(sweep).collect::<Result<_>>()?;
        }
    }

    /// Tells the parents of positions that are decided at `depth`, and returns those now due.
    fn pass_back(&self, depth: u32, mut offsets: impl Iterator<Item = usize>) -> Result<Agenda> {
        let (mut walk, mut agenda) = (self.game.walker(), Agenda::default());
        let (mut of_losses, mut of_wins) = (Vec::new(), Vec::new());
        let mut more = true;
        while more {
            more = offsets.any(|offset| {
                let child = Cell::load(&self.cells[offset]);
                // A win that became quicker has been passed back already.
                if child.due() == Some(depth) {
                    let parents = if child.is_won() { &mut of_wins } else { &mut of_losses };
                    let position = walk(self.first + offset as u64);
                    self.game.parents(position, |at| {
                        let offset = at.wrapping_sub(self.first);
                        fetch_soon(self.cells, offset as usize);
                        parents.push(offset);
                    });
                }
                of_losses.len() + of_wins.len() >= AT_ONCE
            });
            self.tell(&mut of_losses, &mut agenda, |cell| cell.with_winning_move(depth + 1))?;
            self.tell(&mut of_wins, &mut agenda, |cell| cell.with_losing_move(depth + 1))?;
        }
        self.progress.advance(0).map(|()| agenda)
    }

    #[cold]
    fn stray_parent(&self, parent: u64) -> Error {
        let slice = self.first..self.first + self.cells.len() as u64;
        let child = slice.map(self.game.walker()).find(|&child| {
            let mut is_listed = false;
            self.game.parents(child, |index| is_listed |= index == parent);
            is_listed
        });
        let child = child.map(|child| self.game.text(child)).unwrap_or_default();
        Error::BadGame(format!(
            "`parents` of {child:?} visits {parent}, which is outside its slice"
        ))
    }

    /// Applies `news` to the cells at `parents`, and empties that list.
    #[inline]
    fn tell(
        &self,
        parents: &mut Vec<u64>,
        agenda: &mut Agenda,
        news: impl Fn(Cell) -> Option<Cell>,
    ) -> Result<()> {
        // Most parents are decided already. Dropping those without a branch lets the reads overlap.
        let mut kept = 0;
        for at in 0..parents.len() {
            let offset = parents[at];
            let Some(cell) = usize::try_from(offset).ok().and_then(|at| self.cells.get(at)) else {
                return Err(self.stray_parent(offset.wrapping_add(self.first)));
            };
            parents[kept] = offset;
            kept += usize::from(news(Cell::load(cell)).is_some());
        }
        for &offset in &parents[..kept] {
            let update = |word| news(Cell(word)).map(|cell| cell.0);
            let cell = &self.cells[offset as usize];
            let before = cell.try_update(Ordering::Relaxed, Ordering::Relaxed, update);
            if let Some(due) = before.ok().map(Cell).and_then(&news).and_then(Cell::due) {
                agenda.add(due, offset as u32);
            }
        }
        parents.clear();
        Ok(())
    }
}
