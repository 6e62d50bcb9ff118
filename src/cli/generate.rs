//! `generate`: solving a table, or saying what that would take.

use crate::Error;
use crate::cli::context::Context;
use crate::cli::progress::with_bar;
use crate::cli::shell::{note, print, report_outdated};
use crate::cli::units;
use crate::cli::words::{STRONG, paint, verdict};
use crate::solving::{Estimate, Generated, Options, Solver, VectorPath};
use bytesize::ByteSize;
use std::process::ExitCode;
use std::time::{Duration, Instant};

/// Solve a game and write its table. Run it again to resume, extend or mend one
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  backsolve generate dodgem-5\n  \
    backsolve generate dodgem-8 --max-counters 3\n  backsolve generate dodgem-6 --memory 4GiB --estimate")]
pub struct Args {
    /// The table, such as dodgem-5
    table: String,
    /// Solve only the endgames with at most K counters a side
    #[arg(long, value_name = "K")]
    max_counters: Option<u32>,
    /// [default: one for each processor]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    /// The most memory to use, such as 4GiB [default: three quarters of what is free]
    #[arg(long, value_name = "SIZE", value_parser = parse_memory)]
    memory: Option<u64>,
    /// Print the positions, memory, disk and rough time, and solve nothing
    #[arg(long)]
    estimate: bool,
    /// Both write the same bytes [default: vector for Dodgem, Hex and Rex, general for the rest]
    #[arg(long)]
    solver: Option<Solver>,
    /// The vector solver's instructions [default: the widest that the processor has]
    #[arg(long, value_name = "PATH")]
    vector_path: Option<VectorPath>,
}

fn parse_memory(text: &str) -> Result<u64, String> {
    let size = text.trim().parse::<ByteSize>().map(|size| size.0);
    // A small bare number may mean megabytes or gigabytes.
    let has_unit = text.contains(char::is_alphabetic);
    size.ok()
        .filter(|&bytes| has_unit || bytes >= 1 << 20)
        .ok_or_else(|| "give a number and a unit, such as 4GiB or 500MB".into())
}

impl Args {
    pub fn run(self, context: &Context) -> ExitCode {
        let options = Options::default();
        // A failure is reported before MPI ends. After that, the first rank to exit kills the rest.
        #[cfg(feature = "mpi")]
        let mpi = match crate::solving::Mpi::join() {
            Ok(mpi) => mpi,
            Err(error) => return context.conclude(Err(error.into())),
        };
        #[cfg(feature = "mpi")]
        let options = mpi.as_ref().map_or(options, |cluster| Options { cluster, ..options });
        context.conclude(self.generate(context, options))
    }

    fn generate(self, context: &Context, defaults: Options<'_>) -> anyhow::Result<()> {
        let options = Options {
            max_counters: self.max_counters,
            threads: self.threads,
            memory: self.memory,
            solver: self.solver,
            vector_path: self.vector_path,
            ..defaults
        };
        let speaks = options.cluster.rank() == 0;
        if self.estimate {
            let mut estimate =
                context.catalogue.estimate(&self.table, context.folder()?, &options)?;
            context.localise(estimate.refusal.as_mut().and_then(|refusal| refusal.remedy.as_mut()));
            return if speaks { print(&describe_estimate(&estimate)) } else { Ok(()) };
        }
        let started = Instant::now();
        let generated = with_bar("Solving", |watch| {
            context.catalogue.generate(
                &self.table,
                context.folder()?,
                &Options { watch, ..options },
            )
        })?;
        for file in &generated.mended {
            note(format_args!("{} was damaged, and has been made again", file.display()));
        }
        report_outdated(&generated.outdated);
        if speaks { print(&summary(&generated, context, started.elapsed())?) } else { Ok(()) }
    }
}

fn summary(generated: &Generated, context: &Context, time: Duration) -> anyhow::Result<String> {
    let table = context.open_written(&generated.table)?;
    let (name, time) = (paint(STRONG, table.name()), units::time(time));
    let mut text = match (generated.solved, generated.kept) {
        (0, _) => format!("{name} is already solved, and its full form is sound\n"),
        (_, 0) => format!("Solved {name} in {time}\n"),
        (_, kept) => {
            format!("Solved {name} in {time}, keeping {}\n", units::counted(kept as u64, "part"))
        }
    };
    let stats = table.stats()?;
    match table.probe(&table.start()) {
        Ok(start) => {
            text += &format!("  Start        {}\n", verdict(start.value, start.side_to_move))
        }
        Err(Error::Missing { .. }) => {
            text += &format!("  Covers       {}\n", units::coverage(&stats.coverage))
        }
        Err(error) => return Err(error.into()),
    }
    Ok(text
        + &units::contents(&stats)
        + &format!("  Folder       {}\n", context.folder()?.join(table.name()).display()))
}

fn describe_estimate(estimate: &Estimate) -> String {
    let mut positions = units::count(estimate.positions);
    if estimate.positions_left < estimate.positions {
        positions += &format!(", with {} left to solve", units::count(estimate.positions_left));
    }
    let memory = estimate.memory.map_or("too large to plan".into(), |(least, ample)| {
        format!("at least {}, and {} for full speed", ByteSize(least), ByteSize(ample.max(least)))
    });
    let [disk, free] = [estimate.disk, estimate.disk_free].map(units::size);
    let threads = units::counted(estimate.threads as u64, "thread");
    let mut text = format!("{}\n  Positions  {positions}\n", paint(STRONG, &estimate.table));
    text += &format!("  Memory     {memory}; {} allowed\n", ByteSize(estimate.memory_allowed));
    text += &format!("  Disk       about {disk}; {free} free\n");
    text += &format!("  Time       roughly {} on {threads}\n", units::time(estimate.time));
    if let Some(speed_up) = estimate.speed_up {
        text += &format!(
            "  Speed-up   at most {speed_up:.1} times one thread, given a processor for each\n"
        );
    }
    match &estimate.refusal {
        Some(refusal) => text + &format!("It does not fit: {refusal}\n"),
        None => text + "It fits.\n",
    }
}
