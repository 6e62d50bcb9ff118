//! What the explorer asks for: records, scenes, lines, the computer's moves and puzzles.

use super::failure::Failure;
use super::request::{Json, Request, to_json};
use super::scene::Scene;
use crate::json::{MarkedMove, Move, Verdict};
use crate::play::{Marked, Player, Puzzle, Record};
use crate::search::repetition::occurrences;
use crate::{Effort, Error, Report, Result, Table, Value};
use serde::Deserialize;
use serde_json::json;

/// A longer line is cut, and can be asked for again from its end.
const LONGEST_LINE: usize = 400;

/// Each move of a scene names the best ones, so without a limit its size would be quadratic.
const MAX_BEST_MOVES_SHOWN: usize = 16;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Query {
    position: Option<String>,
    /// A record.
    #[serde(default)]
    moves: String,
    /// The seconds to search for where the table does not reach.
    think: Option<f64>,
    strength: Option<String>,
    /// The game's positions before the record's, one a line or else joined by commas.
    #[serde(default)]
    earlier: String,
    seed: Option<u64>,
}

impl Query {
    fn record(&self, table: &Table) -> Result<Record> {
        Record::read(table, self.position.as_deref(), &self.moves)
    }

    fn effort(&self, request: &Request) -> Result<Option<Effort>> {
        self.think.map(|seconds| request.effort(seconds)).transpose()
    }
}

/// A record's first position, and all its moves with their values and marks.
pub fn record(request: &Request) -> Result<Json> {
    let table = request.table;
    let record = request.query::<Query>()?.record(table)?;
    let marked = record.marked(table);
    let first = table.search(&record.first, &[], &Effort::positions(0))?;
    Ok(to_json(&json!({
        "table": table.name(),
        "first": {
            "position": first.position,
            "is_start": first.position == table.start(),
            "side": first.side_to_move.map(|side| side.to_string()),
            "value": Verdict::from(first.value),
        },
        "moves": Vec::from_iter(marked?.into_iter().map(MarkedMove::from)),
        "parents": Vec::from_iter(record.steps.iter().map(|step| step.parent)),
    })))
}

/// The position at the end of a record. One that the table lacks has what a search can prove.
pub fn scene(request: &Request) -> Result<Json> {
    let (table, query) = (request.table, request.query::<Query>()?);
    let (record, effort) = (query.record(table)?, query.effort(request)?);
    let (position, earlier) = (record.position(record.last), record.positions(record.last));
    let (mut report, missing) = match table.probe_after(position, &earlier) {
        Err(missing @ Error::Missing(_)) => (
            table.search(position, &earlier, &effort.unwrap_or(Effort::positions(0)))?,
            Some(Failure::from((request.advise)(missing))),
        ),
        probed => (Report::from(probed?), None),
    };
    let repeated = record.is_drawn_by_repetition(record.last);
    if repeated {
        (report.value, report.moves) = (Some(Value::DRAW), Vec::new());
    }
    let guess = report.moves.first().filter(|_| effort.is_some() && report.value.is_none());
    let marked = Marked::mark_moves(&report, report.moves.iter(), MAX_BEST_MOVES_SHOWN);
    let names = Vec::from_iter(report.moves.iter().map(|step| &*step.name));
    Ok(to_json(&json!({
        "table": table.name(),
        "rules": table.rules(),
        "position": position,
        "value": Verdict::from(report.value),
        "moves": Vec::from_iter(marked.map(MarkedMove::from)),
        "repeated": repeated,
        "guess": guess.map(|step| &step.name),
        "missing": missing,
        "coverage": covered(table),
        "scene": Scene::new(table, &record, &names)?,
    })))
}

/// How much of the table is at hand. No part is read, so the page can ask often.
pub fn coverage(request: &Request) -> Result<Json> {
    Ok(to_json(&covered(request.table)))
}

fn covered(table: &Table) -> serde_json::Value {
    let coverage = table.coverage();
    json!({
        "positions": coverage.positions,
        "complete": coverage.positions > 0 && coverage.is_complete(),
        "max_counters": coverage.max_counters,
        "forms": Vec::from_iter(coverage.forms.iter().map(|form| form.as_str())),
    })
}

/// The best moves from the end of a record, until the game ends, a drawn position comes again or
/// the value is not known.
pub fn line(request: &Request) -> Result<Json> {
    let table = request.table;
    let record = request.query::<Query>()?.record(table)?;
    let mut game = Vec::from_iter(record.positions(record.last).into_iter().map(String::from));
    let mut line = Vec::new();
    let is_over = record.is_drawn_by_repetition(record.last);
    while !is_over && line.len() < LONGEST_LINE.min(Record::MOST_MOVES - record.steps.len()) {
        let earlier = Vec::from_iter(game.iter().map(String::as_str));
        // The least effort is enough to bring a win nearer in a table without depths.
        let report = table.search(earlier[earlier.len() - 1], &earlier, &Effort::positions(1))?;
        let best = report.moves.iter().zip(Marked::all(&report)).next();
        let Some((step, marked)) = best.filter(|_| report.value.is_some()) else { break };
        line.push(MarkedMove::from(marked));
        game.push(step.position.clone());
        if step.value == Some(Value::DRAW) && occurrences(&game, &step.position) > 1 {
            break;
        }
    }
    Ok(to_json(&json!({"line": line})))
}

pub fn computer_move(request: &Request) -> Result<Json> {
    let (table, query) = (request.table, request.query::<Query>()?);
    let strength = query.strength.as_deref().map(str::parse).transpose()?;
    let mut player = Player::new(strength.unwrap_or_default(), query.seed.unwrap_or(request.seed));
    let record = query.record(table)?;
    let separator = if query.earlier.contains('\n') { '\n' } else { ',' };
    let mut earlier = Vec::from_iter(query.earlier.split_terminator(separator));
    earlier.pop_if(|latest| *latest == record.first);
    earlier.extend(record.positions(record.last));
    let position = record.position(record.last);
    let chosen = match query.effort(request)? {
        Some(effort) => player.choose_or_search(table, position, &earlier, &effort)?,
        None => player.choose(table, position, &earlier)?.map(Into::into),
    };
    Ok(to_json(&json!({"reply": chosen.as_ref().map(Move::from)})))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PuzzleQuery {
    #[serde(default)]
    min_depth: u32,
    /// Earlier puzzles' positions, one a line.
    #[serde(default)]
    seen: String,
    seed: Option<u64>,
}

pub fn puzzle(request: &Request) -> Result<Json> {
    let PuzzleQuery { min_depth, seen, seed } = request.query()?;
    let (seed, seen) = (seed.unwrap_or(request.seed), Vec::from_iter(seen.lines()));
    let puzzle = Puzzle::pick_another(request.table, seed, min_depth, &seen)?;
    let described =
        |it: &Puzzle| json!({"position": it.position, "solution": Move::from(&it.solution)});
    Ok(to_json(&json!({"puzzle": puzzle.as_ref().map(described)})))
}
