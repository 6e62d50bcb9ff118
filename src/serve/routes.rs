//! The API's calls as HTTP requests, each answered on a thread that may wait for the disk.

use super::connections::Client;
use super::open_tables::OpenTables;
use super::reply::{Reply, no_such_path, respond};
use super::scheduler::is_search_cancelled;
use crate::Result;
use crate::api::{self, Call, Failure, Json, Kind, Request};
use crate::play::seed_or_new;
use axum::body::{Body, HttpBody, to_bytes};
use axum::extract::{FromRequestParts, Path, State};
use axum::http::request::Parts;
use axum::routing::{get, post};
use axum::{Extension, Router};
use serde::Deserialize;
use std::sync::{Arc, LazyLock};
use std::time::Instant;

const LARGEST_BODY: usize = 1 << 20;
const LARGEST_BATCH: usize = 10_000;

/// A batch of this size has about a hundred positions, and is not queued.
const MAX_CHEAP_BODY_BYTES: usize = 4 << 10;

static STARTED: LazyLock<Instant> = LazyLock::new(Instant::now);

pub fn routes() -> Router<Arc<OpenTables>> {
    let router = Router::new().route("/api/tables", get(list)).route("/api/{table}", post(batch));
    Call::ALL.iter().fold(router, |router, &call| {
        let path = format!("/api/{{table}}/{}", call.name);
        router.route(
            path.trim_end_matches('/'),
            get(move |asked, Extension(client)| answer(call, asked, client)),
        )
    })
}

/// A request about one table.
struct Asked {
    tables: Arc<OpenTables>,
    table: String,
    query: String,
}

impl FromRequestParts<Arc<OpenTables>> for Asked {
    type Rejection = Failure;

    async fn from_request_parts(
        parts: &mut Parts,
        tables: &Arc<OpenTables>,
    ) -> Result<Self, Failure> {
        let Path(table) =
            Path::from_request_parts(parts, tables).await.map_err(|_| no_such_path())?;
        let query = parts.uri.query().unwrap_or_default().into();
        Ok(Self { tables: tables.clone(), table, query })
    }
}

impl Asked {
    fn answer(&self, work: impl Fn(&Request) -> Result<Json>) -> Reply {
        let (query, seed, clock) = (&self.query, seed_or_new(None), || STARTED.elapsed());
        let is_cancelled = is_search_cancelled;
        let advise = &|error| self.tables.fitted(error);
        let json = self.tables.with(&self.table, |table| {
            work(&Request { table, query, seed, clock, is_cancelled, advise })
        })?;
        Ok(respond(json))
    }
}

async fn answer(call: Call, asked: Asked, client: Client) -> Reply {
    let queue = (call.is_long)(&asked.query).then(|| (call.name, asked.table.clone()));
    let tables = asked.tables.clone();
    tables.scheduler.run(queue, client, move || asked.answer(call.answer)).await
}

async fn list(
    State(tables): State<Arc<OpenTables>>,
    Extension(client): Extension<Client>,
) -> Reply {
    let queue = Some(("tables", String::new()));
    let listed = tables.clone();
    tables.scheduler.run(queue, client, move || Ok(respond(listed.list()?))).await
}

async fn batch(asked: Asked, Extension(client): Extension<Client>, body: Body) -> Reply {
    let too_large =
        || Failure::new(Kind::Limit, format!("a body has at most {LARGEST_BODY} bytes"));
    if body.size_hint().lower() > LARGEST_BODY as u64 {
        return Err(too_large());
    }
    let body = to_bytes(body, LARGEST_BODY).await.map_err(|_| too_large())?;
    client.set_waiting(true);
    let queue = (body.len() > MAX_CHEAP_BODY_BYTES).then(|| ("batch", asked.table.clone()));
    let tables = asked.tables.clone();
    let call = move || {
        let positions = read_batch(&body)?;
        asked.answer(|request| api::batch(request, &positions))
    };
    tables.scheduler.run(queue, client, call).await
}

#[derive(Deserialize)]
struct Batch {
    positions: Vec<String>,
}

fn read_batch(body: &[u8]) -> Result<Vec<String>, Failure> {
    let mut text = encoding_rs_io::DecodeReaderBytesBuilder::new();
    let text = std::io::BufReader::new(text.strip_bom(true).build(body));
    let Batch { positions } = serde_json::from_reader(text).map_err(|cause| {
        let example = r#"{"positions": ["w../w../.bb w"]}"#;
        Failure::new(Kind::Input, format!("bad body: {cause} (example: {example})"))
    })?;
    if positions.len() > LARGEST_BATCH {
        let error = format!("a batch has at most {LARGEST_BATCH} positions");
        return Err(Failure::new(Kind::Limit, error));
    }
    Ok(positions)
}
