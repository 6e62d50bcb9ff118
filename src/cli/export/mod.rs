//! `export`: a table's positions and values, in formats that other tools read.

mod evalmap;
mod rows;

use crate::cli::context::Context;
use crate::cli::destination::Destination;
use crate::cli::progress::with_bar;
use crate::cli::shell::{cache_of_up_to, note};
use crate::cli::units;
use crate::machine::free_disk;
use crate::{Cache, Error, Filter, Outcome, Query, Table};
use rows::Layout;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};

/// What an export leaves free on the disk, for everything else on the machine.
const SPARE_BYTES: u64 = 16 << 20;

/// Write positions and their values as CSV or JSON Lines, or for the dodgem-game package
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  backsolve export dodgem-4 --format csv --output dodgem-4.csv\n  \
    backsolve export dodgem-4 --format jsonl --outcome win --min-depth 20 --sample 1000\n  \
    backsolve export dodgem-4 --format csv --reachable --group 3v2 --only-move\n  \
    backsolve export dodgem-4 --format evalmap --output perfect.json.gz"
)]
pub struct Args {
    /// The table, such as dodgem-4
    table: String,
    #[arg(long, ignore_case = true)]
    format: Format,
    /// The file to write, which appears only once it is whole [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Each position that play reaches, with the colours as they arise, in place of the stored ones
    #[arg(long)]
    reachable: bool,
    /// Only this group of `stats`, such as 3v2
    #[arg(long, value_name = "NAME")]
    group: Option<String>,
    /// Only won or drawn positions in which exactly one move keeps the outcome
    #[arg(long)]
    only_move: bool,
    /// Only positions whose mover would get a better outcome if it could pass
    #[arg(long)]
    zugzwang: bool,
    /// Only these outcomes for the side to move, separated by commas
    #[arg(long, value_delimiter = ',', ignore_case = true)]
    outcome: Vec<Outcome>,
    /// Only wins and losses of exactly this depth
    #[arg(long, value_name = "PLIES", conflicts_with_all = ["min_depth", "max_depth"])]
    depth: Option<u32>,
    /// Only wins and losses of at least this depth
    #[arg(long, value_name = "PLIES")]
    min_depth: Option<u32>,
    /// Only wins and losses of at most this depth
    #[arg(long, value_name = "PLIES")]
    max_depth: Option<u32>,
    /// Only N distinct positions, drawn uniformly and written in random order
    #[arg(long, value_name = "N")]
    sample: Option<u64>,
    /// The same seed draws the same sample
    #[arg(long, default_value_t = 0, requires = "sample")]
    seed: u64,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// A header, then position,outcome,depth on each line
    Csv,
    /// One JSON object on each line
    Jsonl,
    /// The gzipped JSON that dodgem-game loads with --evalmap-path; dodgem-3 and dodgem-4 only
    Evalmap,
}

impl Args {
    pub fn run(self, context: &Context) -> anyhow::Result<()> {
        let table = context.open(&self.table, cache_of_up_to(Cache::DEFAULT_BYTES))?;
        let gzip_name =
            self.output.as_deref().and_then(Path::extension).is_some_and(|end| end == "gz");
        match self.format {
            Format::Csv | Format::Jsonl if gzip_name => {
                let advice =
                    "rows are written as plain text; leave out --output and pipe them into gzip";
                Err(Error::BadArgument(advice.into()).into())
            }
            Format::Csv => self.export_rows(&table, Layout::CSV),
            Format::Jsonl => self.export_rows(&table, Layout::JSON_LINES),
            Format::Evalmap => self.export_evalmap(&table),
        }
    }

    fn query(&self) -> Query {
        let values = Filter {
            outcomes: self.outcome.clone(),
            min_depth: self.min_depth.or(self.depth),
            max_depth: self.max_depth.or(self.depth),
        };
        let &Self { reachable, only_move, zugzwang, .. } = self;
        Query { values, reachable, group: self.group.clone(), only_move, zugzwang }
    }

    fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&file| file != "-")
    }

    fn export_rows(&self, table: &Table, layout: Layout) -> anyhow::Result<()> {
        let (query, coverage) = (self.query(), table.coverage());
        let selection = with_bar("Following play", |watch| table.select(&query, watch))?;
        if !coverage.is_complete() {
            note(format_args!("{} is not whole: {}", table.name(), units::coverage(&coverage)));
        }
        let sample = self
            .sample
            .map(|count| with_bar("Sampling", |watch| selection.sample(count, self.seed, watch)));
        let sample = sample.transpose()?;
        let rows =
            sample.as_ref().map_or_else(|| selection.expected_len(), |it| Ok(it.len() as u64))?;
        let about = if query.is_counted() || sample.is_some() { "" } else { "roughly " };
        let bytes = layout.expected_bytes(table, &query.values, rows)?;
        // Only now, since running out of memory for a sample would leave the file behind.
        let mut destination = announce(table, self.file(), about, rows, bytes)?;
        let on_screen = destination.is_terminal();
        let mut write = |watch: crate::OnProgress<'_>| match &sample {
            Some(sample) => {
                layout.write_sample(table, (&selection, sample), &mut destination, watch)
            }
            None => layout.write(table, &selection, &mut destination, watch),
        };
        // A bar would be drawn among the rows.
        if on_screen { write(crate::UNWATCHED) } else { with_bar("Exporting", write) }?;
        destination.finish()
    }

    fn export_evalmap(&self, table: &Table) -> anyhow::Result<()> {
        let refuse = |cause: &str| Err(Error::BadArgument(cause.into()).into());
        if self.query() != Query::default() || self.sample.is_some() {
            return refuse("an evalmap holds every position, so it takes no filter and no sample");
        }
        if self.file().is_none() && std::io::stdout().is_terminal() {
            return refuse("an evalmap is not text: add --output perfect.json.gz");
        }
        let (positions, gzipped) = evalmap::build(table)?;
        let mut destination = announce(table, self.file(), "", positions, gzipped.len() as u64)?;
        destination.write(&gzipped)?;
        destination.finish()
    }
}

/// Says how large the export will be, and opens its destination if there is room.
fn announce(
    table: &Table,
    file: Option<&Path>,
    about: &str,
    positions: u64,
    bytes: u64,
) -> anyhow::Result<Destination> {
    let (positions, size) = (units::counted(positions, "position"), units::size(bytes));
    note(format_args!("Exporting {about}{positions} of {}, about {size}", table.name()));
    Destination::open(file, |place| require_room(place, bytes))
}

fn require_room(place: &Path, bytes: u64) -> Result<(), Error> {
    let free = free_disk(place)?;
    if bytes.saturating_add(SPARE_BYTES) <= free {
        return Ok(());
    }
    Err(Error::Resources(format!(
        "an export of {} would fill the disk, which has {} free; narrow it with --sample, \
         --outcome or --max-depth, or pipe it into a compressor",
        units::size(bytes),
        units::size(free)
    )))
}
