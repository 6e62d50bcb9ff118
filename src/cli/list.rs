//! `list`: the games, and the tables at hand.

use crate::catalogue::Family;
use crate::cli::context::Context;
use crate::cli::shell::{note, print};
use crate::cli::units;
use crate::cli::words::{BAD, STRONG, paint};
use crate::{Cache, Catalogue, Coverage, Error, Result, Table};
use serde_json::{Value as Json, json};

const UNKNOWN: &str = "a game that this program does not know";

/// Show the games, their sizes and variants, and the tables at hand
#[derive(clap::Args)]
#[command(after_help = "Example:\n  backsolve list --tables ~/tables")]
pub struct Args {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// A table's name, and what it holds or why that cannot be said.
type Row = (String, Result<Held, String>);

struct Held {
    coverage: Coverage,
    bytes: u64,
    digest: String,
    is_built_in: bool,
}

impl Args {
    pub fn run(self, context: &Context) -> anyhow::Result<()> {
        let (catalogue, storage) = (&context.catalogue, context.storage()?);
        let mut rows = Vec::new();
        for name in catalogue.tables_in(&*storage)? {
            let table = catalogue.open_unverified(&name, storage.clone(), Cache::new(0));
            match table.and_then(|table| held(&table)) {
                Err(Error::Missing(_)) => {}
                held => rows.push((name, held.map_err(|error| error.to_string()))),
            }
        }
        for place in storage.places().iter().chain([&storage]).filter(|it| it.places().is_empty()) {
            if place.is_slow() && place.list("").is_ok_and(|names| names.is_empty()) {
                note(format_args!(
                    "{} lists no tables; is it the folder that `pack` wrote?",
                    place.path("").display()
                ));
            }
        }
        let unknown = catalogue.unknown_tables_in(&*storage)?;
        rows.extend(unknown.into_iter().map(|name| (name, Err(UNKNOWN.into()))));
        print(&match self.json {
            true => format!("{}\n", as_json(catalogue, &rows)),
            false => games(catalogue) + &tables(context, &rows),
        })
    }
}

fn held(table: &Table) -> Result<Held> {
    let (bytes, digest) = match table.hosted_listing() {
        Some(listing) => (listing.bytes, listing.digest),
        None => table.stats().map(|stats| (stats.bytes, format!("{:016x}", stats.digest)))?,
    };
    Ok(Held { coverage: table.coverage(), bytes, digest, is_built_in: table.is_built_in() })
}

fn games(catalogue: &Catalogue) -> String {
    let mut text = paint(STRONG, "Games") + " (a table's name is GAME-SIZE, then any variants)\n";
    for Family { name, summary, sizes, variants, example } in catalogue.families() {
        let name = paint(STRONG, format!("{name:13}"));
        text += &format!("  {name}{summary}, as in {example}\n{:15}sizes: {sizes}\n", "");
        if !variants.is_empty() {
            text += &format!("{:15}variants: -{}\n", "", variants.join(" -"));
        }
    }
    if let Some((name, summary)) = catalogue.text_game() {
        text += &format!("  {} {summary}\n", paint(STRONG, format!("{name:12}")));
    }
    text
}

fn tables(context: &Context, rows: &[Row]) -> String {
    let places = context.place_names().join(", then ");
    let mut text = format!("\n{} (in {places})\n", paint(STRONG, "Tables at hand"));
    let width = rows.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    for (name, held) in rows {
        let (size, state) = match held {
            Ok(held) => {
                let origin = if held.is_built_in { ", built in" } else { "" };
                (units::size(held.bytes), units::coverage(&held.coverage) + origin)
            }
            Err(reason) if reason == UNKNOWN => (String::new(), reason.clone()),
            Err(reason) => (String::new(), paint(BAD, reason)),
        };
        text += &format!("  {:width$}  {size:>9}  {state}\n", name.escape_debug().to_string());
    }
    text
}

fn as_json(catalogue: &Catalogue, rows: &[Row]) -> Json {
    let families = catalogue.families().iter().map(|Family { name, summary, sizes, variants, example }| {
        json!({"name": name, "summary": summary, "sizes": sizes, "variants": variants, "example": example})
    });
    let own = catalogue.text_game().map(|(name, summary)| {
        json!({"name": name, "summary": summary, "sizes": null, "variants": [], "example": name})
    });
    let table = |(name, held): &Row| match held {
        Ok(Held { coverage, bytes, digest, is_built_in }) => json!({
            "table": name,
            "forms": Vec::from_iter(coverage.forms.iter().map(|form| form.as_str())),
            "positions": coverage.positions,
            "of_positions": coverage.of_positions,
            "complete": coverage.is_complete(),
            "has_gaps": coverage.has_gaps,
            "max_counters": coverage.max_counters,
            "bytes": bytes,
            "digest": digest,
            "built_in": is_built_in,
        }),
        Err(reason) => json!({"table": name, "error": reason}),
    };
    json!({"games": Vec::from_iter(families.chain(own)), "tables": Vec::from_iter(rows.iter().map(table))})
}
