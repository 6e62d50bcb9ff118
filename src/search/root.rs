//! Starting a search on its threads, and reading off what it proved.

use super::Effort;
use super::alpha_beta::{Candidate, Searcher, proof_of};
use super::detours::{is_repeated, with_latest};
use super::estimate::Estimate;
use super::tree::{GameTree, Memory, Tree, hash_of};
use crate::game::Game;
use crate::{Analysis, Error, Move, Outcome, Prober, Result, Value};
use std::cmp::Reverse;
use std::collections::HashSet;
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

impl<G: Game> Prober<G> {
    /// [`analyse_after`](Self::analyse_after) where the table reaches, and elsewhere a search that
    /// stops at the table and takes the game's [evaluation](crate::game::Rules::evaluate).
    ///
    /// The first move is the one to play. In a table without depths, any effort above none makes
    /// it one that brings a win nearer. A value is `None` unless it is proved, and has a depth only
    /// if that is exact. Past the table, a slow storage is read for the position's own moves alone.
    ///
    /// # Errors
    /// A part is damaged or cannot be read. One that is missing is no error.
    pub fn search(
        &self,
        position: G::Position,
        earlier: &[G::Position],
        effort: &Effort,
    ) -> Result<Analysis<G::Position, Option<Value>>> {
        let wants_progress = effort.expected_positions() > 0;
        if let Some(analysis) = at_hand(self.find_way(position, earlier, wants_progress))? {
            let known = |Move { position, value }| Move { position, value: Some(value) };
            let moves = analysis.moves.into_iter().map(known).collect();
            return Ok(Analysis { value: Some(analysis.value), moves });
        }
        let ending = |position| self.game.ending(position).map(|end| Value::new(end, 0));
        if let value @ Some(_) = ending(position) {
            return Ok(Analysis { value, moves: Vec::new() });
        }
        let (game_so_far, mut children) = (with_latest(earlier, position), Vec::new());
        self.game.children(position, |child| children.push(child));
        let known = |&child: &G::Position| match ending(child) {
            None if is_repeated(&game_so_far, child) => Ok(Some(Value::DRAW)),
            None => at_hand(self.value(child)),
            ended => Ok(ended),
        };
        // A storage that cannot block hears of every block before the first failure is returned.
        let known = Vec::from_iter(children.iter().map(known));
        let known = known.into_iter().map(|value| Ok(value?.map(Value::for_parent)));

        let memory =
            Memory::new(if effort.is_cancelled() { 0 } else { effort.expected_positions() });
        let new_tree = || Box::new(GameTree::new(self, &memory, position)) as Box<dyn Tree>;
        let hashes = Vec::from_iter(game_so_far.iter().map(hash_of));
        let Analysis { value, moves } =
            search(&new_tree, &known.collect::<Result<Vec<_>>>()?, hashes, effort)?;
        let placed = |Move { position, value }| Move { position: children[position], value };
        Ok(Analysis { value, moves: moves.into_iter().map(placed).collect() })
    }
}

fn at_hand<T>(probed: Result<T>) -> Result<Option<T>> {
    match probed {
        Err(Error::Missing(_)) => Ok(None),
        probed => probed.map(Some),
    }
}

/// Ranks the root's moves by their numbers. `known` has the values that need no search.
///
/// Every thread searches the whole tree, and gains from the others through their shared memory.
fn search<'a>(
    new_tree: &(dyn Fn() -> Box<dyn Tree + 'a> + Sync),
    known: &[Option<Value>],
    earlier: Vec<u64>,
    effort: &Effort,
) -> Result<Analysis<usize, Option<Value>>> {
    let (earlier, is_spent, is_over) =
        (HashSet::from_iter(earlier), effort.start(), AtomicBool::new(false));
    let must_stop = |visited| is_over.load(Relaxed) || is_spent(visited);
    let work = |thread: usize| {
        let candidate = |(number, value): (usize, &Option<Value>)| Candidate {
            number,
            estimate: value.map_or(Estimate::guess(0), Estimate::known),
        };
        let mut candidates = Vec::from_iter(known.iter().enumerate().map(candidate));
        // Threads that deepen in different strides seldom do the same work at the same time.
        let depth = Searcher::new(&mut *new_tree(), &earlier, &must_stop)
            .deepen(&mut candidates, 1 + thread % 2);
        is_over.store(true, Relaxed);
        Ok((depth?, candidates))
    };
    let findings = thread::scope(|scope| {
        let spawn = |nth| thread::Builder::new().spawn_scoped(scope, move || work(nth)).ok();
        let helpers = Vec::from_iter((1..effort.threads).map_while(spawn));
        let own = work(0);
        let theirs = helpers.into_iter().map(|it| it.join().unwrap_or_else(|it| resume_unwind(it)));
        theirs.chain([own]).collect::<Result<Vec<_>>>()
    })?;
    let merit = |(depth, candidates): &(u8, Vec<Candidate>)| {
        (proof_of(candidates).outcome().is_some(), *depth)
    };
    let (_, candidates) = findings.into_iter().max_by_key(merit).expect("one thread has searched");
    Ok(conclude(candidates, known))
}

fn conclude(
    mut candidates: Vec<Candidate>,
    known: &[Option<Value>],
) -> Analysis<usize, Option<Value>> {
    let outcome = proof_of(&candidates).outcome();
    // Whatever the scores say, a move that achieves what is proved comes first and a lost one last.
    candidates.sort_by_key(|Candidate { estimate: Estimate { proof, .. }, .. }| {
        Reverse((Some(proof.least) == outcome, proof.most > Outcome::Loss))
    });
    let bare = |outcome| Value::new(outcome, 0).without_depth();
    let valued = |&Candidate { number, estimate }: &Candidate| Move {
        position: number,
        value: known[number].or(estimate.proof.outcome().map(bare)),
    };
    let moves = Vec::from_iter(candidates.iter().map(valued));
    // A move that has no depth might be a quicker win, or a slower loss.
    let is_exact = moves[0].value == Some(Value::win(1))
        || known.iter().all(|value| value.is_some_and(|value| !value.lacks_depth()));
    Analysis { value: if is_exact { moves[0].value } else { outcome.map(bare) }, moves }
}
