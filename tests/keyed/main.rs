//! Games that are solved from their rules alone.

mod altered;
mod catalogue;
mod files;
mod graphs;
mod limits;
mod mistakes;
mod provenance;
mod published;
mod questions;

#[path = "../../examples/connect_four.rs"]
#[expect(dead_code, reason = "its `main`")]
mod connect_four;
#[path = "../remote/host.rs"]
#[expect(dead_code, reason = "the tests of remote tables use the rest")]
mod host;
#[path = "../games/plain.rs"]
mod plain;
#[path = "../../examples/quixo.rs"]
#[expect(dead_code, reason = "its `main`")]
mod quixo;

use backsolve::Prober;
use backsolve::game::Keyed;
use backsolve::solve::{Options, generate_keyed};
use tempfile::TempDir;

/// The folder must outlive the prober.
fn solved<G: Keyed>(game: G) -> (Prober<backsolve::Explored<G>>, TempDir) {
    let tables = tempfile::tempdir().unwrap();
    generate_keyed(&game, &tables, &Options::default()).unwrap();
    (Prober::open_keyed(game, &tables).unwrap(), tables)
}
