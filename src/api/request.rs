//! What a call is given, and what it gives.

use crate::play::Record;
use crate::{Effort, Error, Result, Table};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::time::Duration;

/// A search holds a thread of a server, or all of a page's.
const LONGEST_THOUGHT: Duration = Duration::from_secs(20);

/// An answer: one line of JSON, in UTF-8.
pub type Json = Vec<u8>;

/// Writes an answer.
///
/// # Panics
/// JSON cannot hold the value, as with a map whose keys are lists.
pub fn to_json(body: &impl Serialize) -> Json {
    let mut text = Vec::with_capacity(2048);
    serde_json::to_writer(&mut text, body).expect("an answer is plain data");
    text.push(b'\n');
    text
}

/// A question about one table, with what the transport lends to answer it.
pub struct Request<'a> {
    /// The table, which may have no parts.
    pub table: &'a Table,
    /// The parameters, written as in a URL.
    pub query: &'a str,
    /// For a query that gives no seed. A call that is made again after pending gets the same.
    pub seed: u64,
    /// The time since any fixed moment.
    pub clock: fn() -> Duration,
    /// Whether a search on this thread should end early.
    pub is_cancelled: fn() -> bool,
    /// Fits an error's advice to whoever keeps the tables.
    pub advise: &'a dyn Fn(Error) -> Error,
}

impl Request<'_> {
    pub(super) fn query<Q: DeserializeOwned>(&self) -> Result<Q> {
        parse(self.query)
    }

    /// A search on one thread for the seconds that a query gives as `think`.
    pub(super) fn effort(&self, seconds: f64) -> Result<Effort> {
        let most = LONGEST_THOUGHT.as_secs();
        let time = Duration::try_from_secs_f64(seconds).ok().filter(|&it| it <= LONGEST_THOUGHT);
        let time =
            time.ok_or_else(|| Error::BadArgument(format!("`think` is from 0 to {most} seconds")))?;
        Ok(Effort::time(time)
            .on_threads(1)
            .by_clock(self.clock)
            .with_cancellation(self.is_cancelled))
    }

    /// The position that a query names: the start if none, and after any moves.
    pub(super) fn reached(&self, position: Option<&str>, moves: Option<&str>) -> Result<String> {
        let position = position.map_or_else(|| self.table.start(), String::from);
        match moves {
            Some(moves) => Record::end_of(self.table, &position, moves),
            None => Ok(position),
        }
    }
}

pub(super) fn parse<Q: DeserializeOwned>(query: &str) -> Result<Q> {
    let pairs = form_urlencoded::parse(query.as_bytes());
    serde_path_to_error::deserialize(serde_urlencoded::Deserializer::new(pairs))
        .map_err(|cause| Error::BadArgument(format!("bad query: {cause}")))
}
