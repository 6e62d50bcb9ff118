//! The course of a run: explore, solve, sort and write.

use super::allowance::Allowance;
use super::explore::explore;
use super::keyed::Keys;
use super::order::sort;
use super::shelve::shelve;
use super::sweep::solve;
use crate::Result;
use crate::format::TableId;
use crate::game::Keyed;
use crate::game::turn_check::TurnCheck;
use crate::machine::start_pool;
use crate::probe::get_keyed_table_id;
use crate::solving::cluster::lead;
use crate::solving::folder::{Claim, check_name};
use crate::solving::generate::Generated;
use crate::solving::options::Options;
use crate::storage::{Folder, Storage};
use crate::value::{Deep, Span};
use crate::verify::MOVES_CHECKED;
use rayon::ThreadPool;
use std::path::Path;
use std::sync::Arc;

/// Solves the positions that play reaches from the start, into the game's own folder in `tables`.
///
/// All of them and their moves are held in memory, by one process. A table that is there already
/// is kept if it comes out the same, and else is mended or set aside. The bytes depend on no option.
///
/// # Errors
/// [`Error::TooLarge`](crate::Error::TooLarge) says how far the run got within its memory, and
/// [`Error::BadGame`](crate::Error::BadGame) names a method that is at fault, and a position. Or
/// another writer holds the table, or writing fails.
pub fn generate_keyed<G: Keyed>(
    game: &G,
    tables: impl AsRef<Path>,
    options: &Options<'_>,
) -> Result<Generated> {
    with_claim(&game.name(), tables.as_ref(), options, |tables, allowance, pool| {
        pool.install(|| make(game, tables, allowance))
    })
}

/// Checks the options, and has the leading process `make` the table while it holds its folder.
pub(super) fn with_claim(
    name: &str,
    tables: &Path,
    options: &Options<'_>,
    make: impl FnOnce(&Arc<Folder>, &Allowance<'_>, &ThreadPool) -> Result<Generated>,
) -> Result<Generated> {
    let tables = Folder::for_writing(tables)?;
    check_name(name)?;
    options.check_solver(name, false)?;
    options.stages_to_solve(Vec::new())?;
    let pool = start_pool(options.threads_to_use()?)?;
    let allowance =
        Allowance { table: name, memory: options.memory_to_use(), watch: options.watch };
    let generated = lead(options.cluster, || {
        let claim = Claim::take(&tables.path(name))?;
        let generated = make(&tables, &allowance, &pool);
        drop(claim);
        // It goes only if it is empty.
        std::fs::remove_dir(tables.path(name)).ok();
        generated
    })?;
    Ok(generated.unwrap_or_else(|| Generated::of(name)))
}

fn make<G: Keyed>(game: &G, tables: &Arc<Folder>, allowance: &Allowance<'_>) -> Result<Generated> {
    let turn_check = TurnCheck::for_game(game);
    let keyed = Keys { game, turn_check: turn_check.as_ref() };
    let explore =
        || explore(keyed.start()?, |key, children| keyed.expand(key, children), allowance);
    // A move may add a position to a set, which holds over three times its size while it grows.
    let affordable = allowance.take(0, 0)? / (4 * (size_of::<G::Position>() + 1));
    let check = || keyed.check_reachable(affordable.min(MOVES_CHECKED));
    // With this much room, the check is over long before exploring wants its memory.
    let (mut keys, graph) = if affordable >= 8 * MOVES_CHECKED {
        let (explored, checked) = rayon::join(explore, check);
        checked.and(explored)?
    } else {
        check().and_then(|()| explore())?
    };
    turn_check.iter().try_for_each(TurnCheck::finish)?;
    let keys = &mut keys[..graph.codes.len()];
    let (mut codes, mut deep) = solve(graph, size_of_val(keys), allowance)?;

    let deep_bytes = deep.len() * (size_of::<Deep>() + size_of::<G::Key>());
    allowance.take(2 * (size_of_val(keys) + codes.len()) + deep_bytes, keys.len())?;
    sort(keys, &mut codes, &mut deep)?;
    allowance.report(keys.len())?;
    let table = TableId { positions: keys.len() as u64, ..get_keyed_table_id(game) };
    shelve(tables, table, keys, Span { first: 0, codes: &codes, deep: &deep })
}
