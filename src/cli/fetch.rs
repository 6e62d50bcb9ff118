//! `fetch`: a copy of a table from a web host.

use crate::cli::context::Context;
use crate::cli::progress::with_bar;
use crate::cli::shell::{print, report_outdated};
use crate::cli::units::{self, counted};
use crate::storage::Remote;
use std::time::Instant;

/// Download a table that `pack` wrote, or carry on with a download
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  backsolve fetch dodgem-8 --from https://example.org/tables --max-counters 2"
)]
pub struct Args {
    /// The table, such as dodgem-5
    table: String,
    /// The URL of the folder of tables
    #[arg(long, value_name = "URL")]
    from: String,
    /// Fetch only the endgames with at most K counters a side
    #[arg(long, value_name = "K")]
    max_counters: Option<u32>,
}

impl Args {
    pub fn run(self, context: &Context) -> anyhow::Result<()> {
        let (from, folder, started) = (Remote::at(&self.from)?, context.folder()?, Instant::now());
        let fetched = with_bar("Fetching", |watch| {
            context.catalogue.fetch(&self.table, &from, folder, self.max_counters, watch)
        })?;
        report_outdated(&fetched.outdated);
        let table = context.open_written(&fetched.table)?;
        let (name, files) = (table.name(), counted(fetched.files as u64, "file"));
        let (size, time) = (units::size(fetched.bytes), units::time(started.elapsed()));
        let outcome = match (fetched.files, fetched.kept) {
            (0, _) => format!("{name} is up to date"),
            (_, 0) => format!("Fetched {name} in {time}: {files}, {size}"),
            (_, kept) => format!("Fetched {name} in {time}: {files}, {size}, keeping {kept}"),
        };
        let (folder, coverage) = (folder.join(name), units::coverage(&table.coverage()));
        print(&format!("{outcome}\n  In {}: {coverage}\n", folder.display()))
    }
}
