//! `verify`: checking a table's checksums and its values.

use crate::cli::context::Context;
use crate::cli::progress::with_bar;
use crate::cli::shell::{cache_of_up_to, create_thread_pool, print};
use crate::cli::units::{self, counted};
use crate::cli::words::{GOOD, paint};
use crate::verify::Check;
use std::time::Instant;

/// Holds all that the moves from one slice of Dodgem 6 reach, on several threads.
const CACHE_BYTES: u64 = 512 << 20;

/// Check a table's checksums and its manifest, and on request its values
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  backsolve verify dodgem-4 --full\n  backsolve verify dodgem-6 --sample 1000000"
)]
pub struct Args {
    /// The table, such as dodgem-4
    table: String,
    /// Also check every position against its moves
    #[arg(long, conflicts_with = "sample")]
    full: bool,
    /// Also check N random positions, from every part, against their moves
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    sample: Option<u64>,
    /// The same seed draws the same sample
    #[arg(long, default_value_t = 0, requires = "sample")]
    seed: u64,
}

impl Args {
    pub fn run(self, context: &Context) -> anyhow::Result<()> {
        let table = context.open(&self.table, cache_of_up_to(CACHE_BYTES))?;
        let check = match self.sample {
            Some(positions) => Check::Sample { positions, seed: self.seed },
            None if self.full => Check::Full,
            None => Check::Checksums,
        };
        let pool = create_thread_pool()?;
        let started = Instant::now();
        let verified = with_bar("Verifying", |watch| pool.install(|| table.verify(check, watch)))?;
        let files = counted(verified.files as u64, "file");
        let mut text = format!(
            "{}{} is {}: {}\n",
            if table.is_built_in() { "The built-in " } else { "" },
            table.name(),
            paint(GOOD, "sound"),
            units::coverage(&table.coverage())
        );
        text += &format!("  Every checksum holds in {files}, {}\n", units::size(verified.bytes));
        if verified.has_manifest {
            text += "  Every file of its manifest is there, with the same SHA-256\n";
        }
        if check != Check::Checksums {
            let (positions, time) =
                (counted(verified.positions, "position"), units::time(started.elapsed()));
            text +=
                &format!("  The moves give the stored value in {positions}, checked in {time}\n");
        }
        print(&text)
    }
}
