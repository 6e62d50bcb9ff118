//! The course of a run: search on the caller's thread, then solve, sort and write on the others.

use super::acyclic::solve_acyclic;
use super::search::{BYTES_TO_FINISH, Moves, Reached};
use crate::format::TableId;
use crate::probe::Script;
use crate::solving::explored::allowance::Allowance;
use crate::solving::explored::generate::with_claim;
use crate::solving::explored::graph::MoveGraph;
use crate::solving::explored::shelve::shelve;
use crate::solving::explored::sweep::solve;
use crate::solving::generate::Generated;
use crate::solving::options::Options;
use crate::storage::Folder;
use crate::value::{Deep, Span, code};
use crate::{Result, Value};
use rayon::ThreadPool;
use rayon::prelude::*;
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

const TICK: Duration = Duration::from_millis(50);

pub(crate) fn generate_script(
    script: &Script,
    tables: &Path,
    options: &Options<'_>,
) -> Result<Generated> {
    with_claim(script.game.name(), tables, options, |tables, allowance, pool| {
        let mut reached = Reached::search(&*script.game, allowance, pool)?;
        let (found, fingerprint) = (reached.numbers.strings.len(), reached.fingerprint()?);
        let table = TableId { positions: found as u64, ..script.get_table_id(fingerprint) };
        let work = || finish(reached, table, tables, allowance);
        let generated = watched(pool, work, || _ = allowance.report(found))?;
        script.fingerprint.set(fingerprint).ok();
        Ok(generated)
    })
}

/// Does `work` in the pool while this thread ticks, since an interpreter hears Ctrl-C on no other.
fn watched<T: Send>(pool: &ThreadPool, work: impl FnOnce() -> T + Send, tick: impl Fn()) -> T {
    let (mut result, (running, ended)) = (None, channel::<()>());
    pool.in_place_scope(|scope| {
        scope.spawn(|_| {
            let _running = running;
            result = Some(work());
        });
        while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            tick();
        }
    });
    result.expect("a scope waits for its work")
}

fn finish(
    Reached { numbers, moves, .. }: Reached,
    table: TableId,
    tables: &Arc<Folder>,
    allowance: &Allowance<'_>,
) -> Result<Generated> {
    let strings = { numbers }.strings;
    let held = strings.bytes() + strings.len() * BYTES_TO_FINISH;
    let (values, order) = rayon::join(|| solve_all(moves, held, allowance), || strings.order());
    let values = values?;
    allowance.report(strings.len())?;
    let in_order = || {
        let (mut codes, mut deep) = (Vec::with_capacity(order.len()), Vec::new());
        for (index, &position) in (0..).zip(&order) {
            codes.push(code::encode(values[position as usize]));
            deep.extend(Deep::of(index, values[position as usize]));
        }
        (codes, deep)
    };
    let keys = || order.par_iter().map(|&position| strings.get(position)).collect::<Vec<_>>();
    let ((codes, deep), keys) = rayon::join(in_order, keys);
    shelve(tables, table, &keys, Span { first: 0, codes: &codes, deep: &deep })
}

fn solve_all(moves: Moves, held: usize, allowance: &Allowance<'_>) -> Result<Vec<Value>> {
    if let Some(values) = solve_acyclic(&moves) {
        return Ok(values);
    }
    let mut graph = MoveGraph::default();
    graph.append(&[&{ moves }.rows])?;
    let (codes, deep) = solve(graph, held, allowance)?;
    let mut depths = deep.iter().map(|deep| deep.depth);
    let value = |code| match code::is_deep(code) {
        true => Value::new(code::decode(code).outcome(), depths.next().expect("it is listed")),
        false => code::decode(code),
    };
    Ok(codes.into_iter().map(value).collect())
}
