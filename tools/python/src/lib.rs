//! The compiled half of the Python package.

mod arrays;
mod batch;
mod boards;
mod executor;
mod failure;
mod filters;
mod game;
mod moves;
mod places;
mod report;
mod rows;
mod source;
mod table;
mod watch;

use backsolve::solve::Options;
use backsolve::storage::{Remote, first_folder};
use backsolve::{Cache, Catalogue, Maker, OnProgress};
use failure::raise;
use places::{Places, absolute};
use pyo3::prelude::*;
use source::Source;
use std::ffi::OsString;
use std::process::ExitCode;
use table::Table;
use watch::{Cancellation, run_task, wait_for_detached_writers};

#[global_allocator]
static ALLOCATOR: backsolve::cli::RecordingAllocator = backsolve::cli::RecordingAllocator;

/// Open a table, such as "dodgem-5" or that of a Game, in `tables`: a folder, its URL, or a list of
/// those, of which the first that has a part answers for it.
///
/// The default is $BACKSOLVE_TABLES, or else ./tablebases. "dodgem-3" and "dodgem-4" are
/// built in. `cache_bytes` limits the memory for unpacked blocks, and is 256 MiB by default.
///
/// If other code than the Game's made the table, it is first verified in full, and a pass is
/// remembered. `progress` is then called as for `generate`; by default it prints to standard error.
#[pyfunction]
#[pyo3(signature = (name, tables=None, cache_bytes=None, *, progress=None))]
fn open(
    name: &Bound<'_, PyAny>,
    tables: Option<Places>,
    cache_bytes: Option<u64>,
    progress: Option<&Bound<'_, PyAny>>,
) -> PyResult<Table> {
    let py = name.py();
    let cache_bytes = cache_bytes.unwrap_or(Cache::DEFAULT_BYTES);
    Table::open(py, Source::new(name)?, absolute(py, tables)?, cache_bytes, progress)
}

/// Solve a game into the folder `tables`, and return its open table.
///
/// `progress(done, total)` is called on this thread about ten times a second. Ctrl-C, or an
/// exception from `progress`, stops the work, and the same call then resumes it. `memory` is in
/// bytes, and `max_counters` asks for the endgames with at most so many counters a side.
///
/// A Game is solved afresh each time. Until the end `total` is 0, and `done` counts its positions.
#[pyfunction]
#[pyo3(signature = (name, tables=None, *, max_counters=None, threads=None, memory=None, progress=None))]
fn generate(
    name: &Bound<'_, PyAny>,
    tables: Option<Places>,
    max_counters: Option<u32>,
    threads: Option<usize>,
    memory: Option<u64>,
    progress: Option<&Bound<'_, PyAny>>,
) -> PyResult<Table> {
    let py = name.py();
    let source = Source::new(name)?;
    let directory = first_folder(&absolute(py, tables)?).map_err(raise)?.to_owned();
    let locations = vec![directory.clone()];
    let Source { catalogue, name, .. } = source.clone();
    let work = move |watch: OnProgress<'_>| {
        let options = Options { max_counters, threads, memory, watch, ..Options::default() };
        catalogue.generate(&name, directory, &options)
    };
    wait_for_detached_writers(py)?;
    if source.game.is_none() {
        run_task(py, progress, Cancellation::DetachWriter, work)?;
        return Table::open(py, source, locations, Cache::DEFAULT_BYTES, None);
    }
    watch::on_this_thread(py, progress, work)?;
    let table = Table::open(py, source, locations, Cache::DEFAULT_BYTES, None)?;
    let positions = table.table().coverage().positions;
    progress.map(|progress| progress.call1((positions, positions))).transpose()?;
    Ok(table)
}

/// Copy a table from the folder of tables at `url` into the folder `tables`, and return it open.
///
/// Only the files that are missing or differ are downloaded, and the same call resumes after a
/// failure. `max_counters` and `progress` are as for `generate`, with the work counted in bytes.
#[pyfunction]
#[pyo3(signature = (name, url, tables=None, *, max_counters=None, progress=None))]
fn fetch(
    name: &Bound<'_, PyAny>,
    url: &str,
    tables: Option<Places>,
    max_counters: Option<u32>,
    progress: Option<&Bound<'_, PyAny>>,
) -> PyResult<Table> {
    let py = name.py();
    let source = Source::new(name)?;
    let remote = Remote::at(url).map_err(raise)?;
    let directory = first_folder(&absolute(py, tables)?).map_err(raise)?.to_owned();
    let locations = vec![directory.clone()];
    let Source { catalogue, name, .. } = source.clone();
    wait_for_detached_writers(py)?;
    let fetched = run_task(py, progress, Cancellation::DetachWriter, move |on_progress| {
        catalogue.fetch(&name, &remote, directory, max_counters, on_progress)
    })?;
    for file in fetched.outdated {
        let message = format!("a file that other rules made was moved to {}", file.display());
        py.import("warnings")?.call_method1("warn", (message,))?;
    }
    Table::open(py, source, locations, Cache::DEFAULT_BYTES, None)
}

/// The compiled half of `main`. `script` is the words that run the game's program.
#[pyfunction]
fn run_command(
    py: Python<'_>,
    game: Option<&Bound<'_, PyAny>>,
    script: Vec<OsString>,
    arguments: Vec<OsString>,
) -> PyResult<u8> {
    let script = script.iter().map(|word| word.to_string_lossy().into()).collect();
    let catalogue = match game {
        Some(game) => {
            Catalogue::of_text(game::PythonGame::new(game)?).made_by(Maker::Script(script))
        }
        None => Catalogue::standard(),
    };
    let exit = py.detach(|| backsolve::cli::main_with(catalogue, arguments));
    Ok((0..=u8::MAX).find(|&code| ExitCode::from(code) == exit).unwrap_or(1))
}

#[pymodule]
mod _backsolve {
    use pyo3::prelude::*;

    #[pymodule_export]
    use super::{
        Table, fetch, generate, moves::Move, open, report::Report, rows::Chunks, run_command,
    };

    #[pymodule_init]
    fn register_exit_handler(module: &Bound<'_, PyModule>) -> PyResult<()> {
        let handler = wrap_pyfunction!(super::watch::finish_detached_writers, module)?;
        module.py().import("atexit")?.call_method1("register", (handler,))?;
        Ok(())
    }

    #[pymodule_export]
    #[expect(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
