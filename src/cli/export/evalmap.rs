//! The file of evaluations that the `dodgem-game` package plays from: gzipped JSON of the shape
//! `{order: {key: [score, depth searched]}}`.

use crate::cli::shell::create_thread_pool;
use crate::game::Side;
use crate::games::dodgem::Dodgem;
use crate::index::ones;
use crate::{Error, Outcome, Table, Value};
use flate2::{Compression, write::GzEncoder};
use rayon::prelude::*;
use std::io::Write;

/// The package trusts an entry that is at least as deep as its own search, which stops at 40.
const DEPTH_SEARCHED: u32 = 99;
/// The package takes this score or more as a win, and its negative or less as a loss.
const DECIDED: i64 = 100;
/// More plies than any game of order 3 or 4 lasts.
const HORIZON: i64 = 100;

/// The number of positions, and the file's bytes.
pub fn build(table: &Table) -> anyhow::Result<(u64, Vec<u8>)> {
    let prober =
        table.typed::<Dodgem>().filter(|_| ["dodgem-3", "dodgem-4"].contains(&table.name()));
    let prober = prober.ok_or_else(|| {
        let name = table.name();
        Error::BadArgument(format!("an evalmap is for dodgem-3 or dodgem-4, not {name}"))
    })?;
    let (game, order) = (prober.game(), prober.game().order());
    let layouts = layouts(order);
    // Finished games are listed too, or the package would score them by its own, lesser, scale.
    let with_white = |(white, white_key): &(u64, String)| {
        let mut entries = Vec::new();
        for (black, black_key) in layouts.iter().filter(|(black, _)| black & white == 0) {
            for (turn, side) in [Side::White, Side::Black].into_iter().enumerate() {
                if let Ok(position) = game.place(*white, *black, side) {
                    let score = score(prober.value(position)?)?;
                    let key = format_args!("[{white_key},{black_key},{turn}]");
                    entries.push(format!(r#""{key}":[{score},{DEPTH_SEARCHED}]"#));
                }
            }
        }
        Ok((entries.len() as u64, entries.join(",")))
    };
    let pieces = create_thread_pool()?
        .install(|| layouts.par_iter().map(with_white).collect::<Result<Vec<_>, Error>>())?;
    let (counts, texts): (Vec<u64>, Vec<String>) = pieces.into_iter().unzip();
    let mut file = GzEncoder::new(Vec::new(), Compression::new(3));
    write!(file, r#"{{"{order}":{{{}}}}}"#, texts.join(","))?;
    Ok((counts.iter().sum(), file.finish()?))
}

/// The package moves to the lowest score, so quicker losses score lower and it always makes
/// progress. Wins cannot be graded: it finds no move if all score above 102.
fn score(value: Value) -> Result<i64, Error> {
    match (value.outcome(), value.depth()) {
        (Outcome::Draw, _) => Ok(0),
        (Outcome::Win, _) => Ok(DECIDED),
        (Outcome::Loss, Some(depth)) => Ok(i64::from(depth) - HORIZON - DECIDED),
        (Outcome::Loss, None) => {
            Err(Error::BadArgument("this form has no depths, which an evalmap needs".into()))
        }
    }
}

/// Each way to place one side's counters: its bit set, and its cells as the package lists them,
/// numbered row by row from the top left.
fn layouts(order: u32) -> Vec<(u64, String)> {
    let layout = |cells: u64| {
        let bit = |cell| 1u64 << ((order - 1 - cell / order) * 8 + cell % order);
        let numbers: Vec<String> = ones(cells).map(|cell| cell.to_string()).collect();
        (ones(cells).map(bit).sum::<u64>(), format!("[{}]", numbers.join(",")))
    };
    (0..1u64 << (order * order)).filter(|cells| cells.count_ones() < order).map(layout).collect()
}
