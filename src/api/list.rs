//! The call that lists tables and games.

use super::failure::Failure;
use super::request::{Json, to_json};
use crate::catalogue::Family;
use crate::storage::Storage;
use crate::{Cache, Catalogue, Error, Result, Table};
use serde_json::{Value, json};
use std::sync::Arc;

/// The tables at hand, with the failure of any that is damaged, and the catalogue's games.
///
/// # Errors
/// The storage cannot be listed.
pub fn list(catalogue: &Catalogue, storage: &Arc<dyn Storage>, cache: &Cache) -> Result<Json> {
    let entry = |name: String| match catalogue
        .open_unverified(&name, storage.clone(), cache.clone())
        .and_then(describe)
    {
        Err(Error::Missing { .. }) => None,
        Err(error) if !error.is_pending() => {
            Some(Ok(json!({"table": name, "failure": Failure::from(error)})))
        }
        described => Some(described),
    };
    // Every table is tried before any fails as pending, so that all are fetched side by side.
    let entries = Vec::from_iter(catalogue.tables_in(&**storage)?.into_iter().filter_map(entry));
    let tables: Vec<Value> = entries.into_iter().collect::<Result<_>>()?;
    let mut games = Vec::from_iter(catalogue.families().iter().map(game));
    games.extend(catalogue.text_game().map(|(name, summary)| {
        json!({"game": name, "summary": summary, "sizes": "", "variants": [], "example": name})
    }));
    Ok(to_json(&json!({"tables": tables, "games": games})))
}

fn describe(table: Table) -> Result<Value> {
    let bytes = match table.hosted_listing() {
        Some(listing) => listing.bytes,
        None => table.stats()?.bytes,
    };
    let coverage = table.coverage();
    Ok(json!({
        "table": table.name(),
        "positions": coverage.positions,
        "bytes": bytes,
        "complete": coverage.is_complete(),
        "forms": Vec::from_iter(coverage.forms.iter().map(|form| form.as_str())),
        "built_in": table.is_built_in(),
    }))
}

fn game(family: &Family) -> Value {
    json!({
        "game": family.name,
        "summary": family.summary,
        "sizes": family.sizes,
        "variants": family.variants,
        "example": family.example,
    })
}
