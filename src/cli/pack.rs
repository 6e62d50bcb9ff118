//! `pack`: a copy of a table to hand on, in a chosen form.

use crate::cli::context::Context;
use crate::cli::progress::with_bar;
use crate::cli::shell::{create_thread_pool, print, report_outdated};
use crate::cli::units;
use crate::storage::expand_home;
use crate::{Form, solving};
use std::path::PathBuf;
use std::time::Instant;

/// Write a table into a folder that is ready to host or copy, with a manifest
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  backsolve pack dodgem-4 --to small --form compact\n  backsolve probe dodgem-4 --tables small"
)]
pub struct Args {
    /// The table, such as dodgem-4
    table: String,
    /// The folder of tables to write in
    #[arg(long, value_name = "DIR")]
    to: PathBuf,
    /// What to keep [default: all that is at hand]
    #[arg(long)]
    form: Option<Form>,
    /// Keep only the endgames with at most K counters a side
    #[arg(long, value_name = "K")]
    max_counters: Option<u32>,
    /// Use blocks a quarter the size, so that a probe that misses the cache is quicker
    #[arg(long)]
    small_blocks: bool,
}

impl Args {
    pub fn run(self, context: &Context) -> anyhow::Result<()> {
        let output_directory = expand_home(&self.to);
        let table = context.open(&self.table, crate::Cache::default())?;
        let coverage = table.coverage();
        let forms =
            self.form.map_or_else(|| units::forms(&coverage), |form| format!("{form} form"));
        let pool = create_thread_pool()?;
        let started = Instant::now();
        let packing = solving::Packing {
            form: self.form,
            small_blocks: self.small_blocks,
            max_counters: self.max_counters,
        };
        let packed = with_bar("Packing", |watch| {
            pool.install(|| solving::pack(&table, &output_directory, packing, watch))
        })?;
        report_outdated(&packed.outdated);
        print(&format!(
            "Packed {} in the {forms} in {}\n  {} in {}: {}\n",
            table.name(),
            units::time(started.elapsed()),
            units::counted(packed.files as u64, "file"),
            output_directory.join(table.name()).display(),
            units::density(packed.bytes, packed.positions),
        ))
    }
}
