//! The calls for scripts: probes, batches, rules and statistics.

use super::failure::Failure;
use super::request::{Json, Request, parse, to_json};
use crate::json::{self, Verdict};
use crate::{Answer, Error, ErrorKind, Result};
use serde::{Deserialize, Serialize};
use serde_json::json;

/// Unknown parameters are refused, since a mistyped `position` would get the start's answer.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Query {
    position: Option<String>,
    moves: Option<String>,
    line: Option<String>,
    think: Option<f64>,
}

impl Query {
    fn wants_line(&self) -> Result<bool> {
        match self.line.as_deref().map(str::to_ascii_lowercase).as_deref() {
            None | Some("false" | "0" | "no") => Ok(false),
            Some("" | "true" | "1" | "yes") => Ok(true),
            Some(_) => Err(Error::BadArgument("`line` is true or false".into())),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NoQuery {}

pub fn is_long(query: &str) -> bool {
    parse(query).is_ok_and(|it: Query| it.wants_line().unwrap_or(false))
}

pub fn probe(request: &Request) -> Result<Json> {
    let (table, query) = (request.table, request.query::<Query>()?);
    let wants_line = query.wants_line()?;
    let position = request.reached(query.position.as_deref(), query.moves.as_deref())?;
    let report = match query.think {
        Some(seconds) => table.search(&position, &[], &request.effort(seconds)?)?,
        None => table.probe(&position)?.into(),
    };
    let line = match wants_line.then(|| table.line(&position)) {
        Some(Err(Error::Missing(_))) if query.think.is_some() => Some(None),
        line => line.transpose()?,
    };
    Ok(to_json(&json::Probe::new(table.name(), &report, line.as_ref())))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GameQuery {
    position: Option<String>,
    #[serde(default)]
    moves: String,
}

/// What the rules alone can tell.
pub fn game(request: &Request) -> Result<Json> {
    let (table, query) = (request.table, request.query::<GameQuery>()?);
    Ok(to_json(&json!({
        "table": table.name(),
        "rules": table.rules(),
        "start": table.start(),
        "position": request.reached(query.position.as_deref(), Some(&query.moves))?,
    })))
}

pub fn stats(request: &Request) -> Result<Json> {
    let NoQuery {} = request.query()?;
    Ok(to_json(&json::stats(request.table.name(), &request.table.stats()?)))
}

#[derive(Serialize)]
struct Rows<'a> {
    table: &'a str,
    results: Vec<Row>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Row {
    Answered {
        position: String,
        #[serde(flatten)]
        value: Verdict,
        best_move: Option<String>,
    },
    Refused(Failure),
}

/// The value and best move of each position, or in its place why the position is refused.
///
/// # Errors
/// A part that is needed is missing or damaged.
pub fn batch(request: &Request, positions: &[String]) -> Result<Json> {
    let NoQuery {} = request.query()?;
    let row = |position: &String| match request.table.answer(position) {
        Ok(Answer { position, value, best_move, .. }) => {
            Ok(Row::Answered { position, value: value.into(), best_move })
        }
        Err(error) if error.kind() == ErrorKind::Input => Ok(Row::Refused(error.into())),
        Err(error) => Err(error),
    };
    let results = positions.iter().map(row).collect::<Result<_>>()?;
    Ok(to_json(&Rows { table: request.table.name(), results }))
}
