//! Proves the wins and losses of a table without depths.
//!
//! With depths, a table that agrees with its moves is right, because depth falls along best play.
//! Without them, a cycle of draws can also be labelled as alternating wins and losses that agree
//! with each other. So a decided position counts as *proved* only if it is terminal, or is a win
//! with a proved lost successor, or is a loss whose successors are all proved.
//!
//! Each pass is a depth-first search that evaluates positions in post-order, so an acyclic game
//! takes one pass. Passes repeat while they prove something. The state is two bits for each index.

use crate::format::Store;
use crate::game::{Game, Place};
use crate::probe::Reader;
use crate::{Error, OnProgress, Outcome, Result};
use bitvec::{bitvec, vec::BitVec};
use std::ops::ControlFlow;

/// Progress is reported once for this many evaluated positions.
const PROGRESS_INTERVAL: u64 = 256;

/// Fails unless every win and loss is proved. The values must already agree with their moves.
pub(super) fn check_cycles<G: Game>(
    game: &G,
    store: &Store,
    on_progress: OnProgress<'_>,
) -> Result<()> {
    let index_count = store.ranges().last().map_or(0, |(range, _)| range.end);
    let mut prover = Prover {
        game,
        reader: Reader::for_scanning(game, store),
        proved: bitvec![0; index_count as usize],
        proved_count: 0,
        evaluated_count: 0,
        on_progress,
    };
    while let Some(unproved) = prover.proved.first_zero() {
        let count_before = prover.proved_count;
        prover.run_pass()?;
        if prover.proved_count == count_before {
            let index = unproved as u64;
            let position = game.text(game.try_walker()(index)?);
            return Err(Error::Outdated {
                file: store.slot_of(index).unwrap_or(&store.slots[0]).path.clone(),
                reason: format!("it has {position:?} as decided, but the game can go on for ever"),
            });
        }
    }
    Ok(())
}

struct Prover<'a, G> {
    game: &'a G,
    reader: Reader<'a, G>,
    /// Draws are included, since they need no proof.
    proved: BitVec,
    proved_count: u64,
    evaluated_count: u64,
    on_progress: OnProgress<'a>,
}

enum Step {
    Enter(u64),
    Exit(u64),
}

impl<G: Game> Prover<'_, G> {
    fn run_pass(&mut self) -> Result<()> {
        let game = self.game;
        let mut get_position = game.try_walker();
        let mut visited = self.proved.clone();
        let mut stack = Vec::new();
        for root in 0..visited.len() as u64 {
            stack.push(Step::Enter(root));
            while let Some(step) = stack.pop() {
                let (Step::Enter(index) | Step::Exit(index)) = step;
                let is_entry = matches!(step, Step::Enter(_));
                if is_entry && visited.replace(index as usize, true) {
                    continue;
                }
                let dependencies = self.find_unproved_dependencies(get_position(index)?)?;
                if dependencies.is_empty() {
                    self.proved.set(index as usize, true);
                    self.proved_count += 1;
                } else if is_entry {
                    stack.push(Step::Exit(index));
                    let unvisited = dependencies.into_iter().filter(|&it| !visited[it as usize]);
                    stack.extend(unvisited.map(Step::Enter));
                }
                self.report_progress()?;
            }
        }
        Ok(())
    }

    /// Returns the successors that the position's proof waits for. There are none if it is proved.
    fn find_unproved_dependencies(&mut self, position: G::Position) -> Result<Vec<u64>> {
        let outcome = self.reader.value(position)?.outcome();
        let mut dependencies = Vec::new();
        if outcome == Outcome::Draw {
            return Ok(dependencies);
        }
        self.reader.each_child(position, |reader, child| {
            if outcome == Outcome::Win && !reader.has_outcome(child, Outcome::Loss)? {
                return Ok(ControlFlow::Continue(()));
            }
            match reader.place(child)? {
                Some(Place::Stored(index)) if !self.proved[index as usize] => {
                    dependencies.push(index);
                }
                _ if outcome == Outcome::Win => {
                    dependencies.clear();
                    return Ok(ControlFlow::Break(()));
                }
                _ => {}
            }
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(dependencies)
    }

    fn report_progress(&mut self) -> Result<()> {
        self.evaluated_count += 1;
        if self.evaluated_count.is_multiple_of(PROGRESS_INTERVAL)
            && (self.on_progress)(self.proved_count, self.proved.len() as u64).is_break()
        {
            return Err(Error::Interrupted);
        }
        Ok(())
    }
}
