//! An open table.

use crate::arrays::results;
use crate::executor::{BatchExecutor, pool_of};
use crate::failure::raise;
use crate::moves::Move;
use crate::report::{Report, Shared};
use crate::rows::{Chunks, Rows};
use crate::source::Source;
use crate::watch::{Cancellation, run_interruptibly, run_task};
use crate::{batch, boards, filters};
use backsolve::play::Record;
use backsolve::storage::{at_each, has_credentials, is_url};
use backsolve::verify::Check;
use backsolve::{Boards, Cache, Coverage, Error, Form, Query, Selection};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyString, PyTuple};
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// An open table, which any number of threads can probe at once. It can be pickled.
#[pyclass(frozen, module = "backsolve")]
pub struct Table {
    shared: Py<Shared>,
    places: Vec<PathBuf>,
    cache_bytes: u64,
    /// Whether random probes would unpack a block each. Those of the `wdl` form never do.
    outgrows_cache: bool,
    /// `None` for a built-in game.
    game: Option<Arc<Py<PyAny>>>,
    /// Identifies this table in its pickles.
    pickle_token: PyOnceLock<String>,
    boards: OnceLock<Arc<Boards>>,
    has_loaded_actions: AtomicBool,
    /// Finding what play reaches takes seconds, and a learner draws many samples.
    latest: Mutex<Option<(Query, Arc<Selection>)>>,
}

impl Table {
    pub fn open(
        py: Python<'_>,
        source: Source,
        places: Vec<PathBuf>,
        cache_bytes: u64,
        progress: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        let Source { name, catalogue, game } = source;
        let storage = at_each(&places).map_err(raise)?;
        let is_remote = places.iter().any(is_url);
        if places.iter().any(has_credentials) {
            py.import("backsolve._pickling")?.call_method0("allow_credentials_in_workers")?;
        }
        let progress = match progress {
            Some(progress) => progress.clone(),
            None => {
                py.import("backsolve._progress")?.call_method1("VerificationPrinter", (&name,))?
            }
        };
        let table = run_task(py, Some(&progress), Cancellation::Detach, move |on_progress| {
            catalogue.open_with_progress(&name, storage, Cache::new(cache_bytes), on_progress)
        })?;
        let Coverage { positions, forms, .. } = table.coverage();
        let outgrows_cache = positions > cache_bytes && forms != [Form::Wdl];
        let shared = Py::new(py, Shared { table, is_remote, is_built_in_game: game.is_none() })?;
        Ok(Self {
            shared,
            places,
            cache_bytes,
            outgrows_cache,
            game,
            pickle_token: PyOnceLock::new(),
            boards: OnceLock::new(),
            has_loaded_actions: AtomicBool::new(false),
            latest: Mutex::default(),
        })
    }

    pub fn table(&self) -> &backsolve::Table {
        &self.shared.get().table
    }

    fn boards(&self) -> PyResult<&Arc<Boards>> {
        if let Some(boards) = self.boards.get() {
            return Ok(boards);
        }
        let boards = Boards::of(self.table()).map_err(raise)?;
        Ok(self.boards.get_or_init(|| Arc::new(boards)))
    }

    fn select(&self, py: Python<'_>, query: Query) -> PyResult<Arc<Selection>> {
        let latest = || self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, selection)) = latest().as_ref().filter(|(asked, _)| *asked == query) {
            return Ok(selection.clone());
        }
        let table = self.table().clone();
        let requested = query.clone();
        let selection = run_interruptibly(py, move |watch| table.select(&requested, watch))?;
        let selection = Arc::new(selection);
        *latest() = Some((query, selection.clone()));
        Ok(selection)
    }

    fn prepare_batch(
        &self,
        argument: &'static str,
        threads: Option<NonZero<usize>>,
        sorts: bool,
    ) -> BatchExecutor {
        let max_inline_items = match self.shared.get() {
            shared if shared.is_remote => 0,
            _ if self.outgrows_cache => 1 << 8,
            _ => 1 << 11,
        };
        BatchExecutor::new(argument, threads, sorts, max_inline_items)
    }

    fn create_rows(&self, selection: Arc<Selection>, boards: Option<Arc<Boards>>) -> Rows {
        Rows::new(selection, boards, self.game.is_some())
    }

    fn text_or_start<'py>(
        &self,
        py: Python<'py>,
        position: Option<Bound<'py, PyString>>,
    ) -> Bound<'py, PyString> {
        position.unwrap_or_else(|| PyString::new(py, &self.table().start()))
    }
}

#[pymethods]
impl Table {
    /// The table's name, in its one spelling.
    #[getter]
    fn name(&self) -> &str {
        self.table().name()
    }

    /// The position that play begins from.
    #[getter]
    fn start(&self) -> String {
        self.table().start()
    }

    /// The rules in a few sentences.
    #[getter]
    fn rules(&self) -> String {
        self.table().rules()
    }

    /// The value and the moves of a position, by default the start.
    #[pyo3(signature = (position=None))]
    fn probe<'py>(
        &self,
        py: Python<'py>,
        position: Option<Bound<'py, PyString>>,
    ) -> PyResult<Report> {
        let text = self.text_or_start(py, position);
        let position = text.to_string_lossy();
        let value = self.shared.get().ask(py, &position, |table, text| table.value(text))?;
        Ok(Report::new(self.shared.clone_ref(py), text.unbind(), value))
    }

    /// Best play from a position, by default the start, until the game ends or a position repeats.
    ///
    /// None for a win or a loss in a table without depths.
    #[pyo3(signature = (position=None))]
    fn line<'py>(
        &self,
        py: Python<'py>,
        position: Option<Bound<'py, PyString>>,
    ) -> PyResult<Option<Vec<Move>>> {
        let text = self.text_or_start(py, position);
        let text = text.to_string_lossy();
        let shared = self.shared.get();
        let line = if shared.is_remote {
            shared.ask(py, &text, |table, text| table.line(text))?
        } else {
            py.detach(|| shared.table.line(&text)).map_err(raise)?
        };
        Ok(line.map(|line| line.into_iter().map(Move).collect()))
    }

    /// The position after some moves, such as play(table.start, "a3-b3", report.best_move).
    #[pyo3(signature = (position, *moves))]
    fn play(
        &self,
        position: &Bound<'_, PyString>,
        moves: Vec<Bound<'_, PyAny>>,
    ) -> PyResult<String> {
        let name = |played: &Bound<'_, PyAny>| match played.cast::<Move>() {
            Ok(step) => Ok(step.get().0.name.clone()),
            Err(_) => played.extract().map_err(|_| {
                PyTypeError::new_err("give each move as a string or a Move; put * before a list")
            }),
        };
        let moves = moves.iter().map(name).collect::<PyResult<Vec<String>>>()?.join(" ");
        let play = move |table: &_, text: &str| Record::end_of(table, text, &moves);
        self.shared.get().ask(position.py(), &position.to_string_lossy(), play)
    }

    /// The outcomes and depths of many positions, as NumPy arrays.
    ///
    /// It probes without the GIL. A large batch uses up to `threads` threads, by default one for
    /// each processor.
    #[pyo3(signature = (positions, *, threads=None))]
    fn probe_batch<'py>(
        &self,
        positions: &Bound<'py, PyAny>,
        threads: Option<NonZero<usize>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        batch::probe(
            self.table(),
            positions,
            self.prepare_batch("positions", threads, self.outgrows_cache),
        )
    }

    /// probe_batch for an integer array of shape (n, rows, columns), with the top row first.
    ///
    /// A cell is 1 for White or a shared counter, -1 for Black and 0 if it is empty. `white_to_move`
    /// is one truth value, or one for each board. With `moves`, the result also has the best moves
    /// and two masks, over `actions`.
    #[pyo3(signature = (boards, white_to_move=None, moves=false, *, threads=None))]
    fn probe_boards<'py>(
        &self,
        boards: &Bound<'py, PyAny>,
        white_to_move: Option<&Bound<'py, PyAny>>,
        moves: bool,
        threads: Option<NonZero<usize>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        // With its moves a board reads many values, so a table need only outgrow the processor's cache.
        let sorts = self.outgrows_cache || moves && self.table().coverage().positions > 1 << 25;
        let executor = self.prepare_batch("boards", threads, sorts);
        let action_count = moves.then(|| self.actions(boards.py()).map(<[_]>::len)).transpose()?;
        boards::probe(self.table(), self.boards()?, boards, white_to_move, action_count, executor)
    }

    /// The names of all the moves of a game on a grid, in the order of the masks.
    #[getter]
    fn actions(&self, py: Python<'_>) -> PyResult<&[String]> {
        let boards = self.boards()?;
        if !self.has_loaded_actions.load(Relaxed) {
            let boards = boards.clone();
            run_interruptibly(py, move |_| boards.actions().map(drop))?;
            self.has_loaded_actions.store(true, Relaxed);
        }
        boards.actions().map_err(raise)
    }

    /// `count` distinct positions with their values, drawn uniformly, in random order.
    ///
    /// A seed always gives the same sample. If fewer positions qualify, all are given. The filters
    /// are `outcome` ("win", "loss", "draw" or several), `min_depth`, `max_depth`, `reachable`,
    /// `group`, `only_move` and `zugzwang`. With `boards`, the positions also come as arrays.
    #[pyo3(signature = (count, seed=0, *, boards=false, **filters))]
    fn sample<'py>(
        &self,
        py: Python<'py>,
        count: u64,
        seed: u64,
        boards: bool,
        filters: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let boards = boards.then(|| self.boards().cloned()).transpose()?;
        let selection = self.select(py, filters::query(py, filters)?)?;
        let sampled = selection.clone();
        let draw = move |watch: backsolve::OnProgress<'_>| sampled.sample(count, seed, watch);
        self.create_rows(selection, boards).of_sample(py, draw)
    }

    /// Every position that the filters of `sample` admit, in the table's order, `size` at a time.
    #[pyo3(signature = (size=65536, *, boards=false, **filters))]
    fn chunks(
        &self,
        py: Python<'_>,
        size: usize,
        boards: bool,
        filters: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Chunks> {
        if size == 0 {
            return Err(raise(Error::BadArgument("a chunk has at least 1 position".into())));
        }
        let boards = boards.then(|| self.boards().cloned()).transpose()?;
        Ok(Chunks::new(
            self.create_rows(self.select(py, filters::query(py, filters)?)?, boards),
            size,
        ))
    }

    /// The JSON of `stats --json`, as a dict. With any filter of `sample`, such as `reachable=True`,
    /// it counts the positions that are admitted.
    #[pyo3(signature = (**filters))]
    fn stats<'py>(
        &self,
        py: Python<'py>,
        filters: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let query = filters::query(py, filters)?;
        let stats = if query == Query::default() {
            let table = self.table().clone();
            run_interruptibly(py, move |_| table.stats())?
        } else {
            let selection = self.select(py, query)?;
            run_interruptibly(py, move |watch| selection.stats(watch))?
        };
        py.import("json")?.call_method1("loads", (stats.to_json(self.name()),))
    }

    /// How much of the table is at hand.
    #[getter]
    fn coverage<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let it = self.table().coverage();
        let forms = Vec::from_iter(it.forms.iter().map(|form| form.as_str()));
        let fields =
            (it.is_complete(), it.positions, it.of_positions, it.max_counters, it.has_gaps, forms);
        results(py)?.call_method1("Coverage", fields)
    }

    /// Check every checksum, and raise DamagedTableError or MissingTableError if the table is unsound.
    ///
    /// `full` also checks every position against its moves, and `sample` so many random ones.
    /// `progress` is as for `generate`.
    #[pyo3(signature = (*, full=false, sample=None, seed=0, progress=None))]
    fn verify<'py>(
        &self,
        py: Python<'py>,
        full: bool,
        sample: Option<NonZero<u64>>,
        seed: u64,
        progress: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let check = match sample {
            _ if full => Check::Full,
            Some(positions) => Check::Sample { positions: positions.get(), seed },
            None => Check::Checksums,
        };
        let pool = pool_of(0)?;
        let table = self.table().clone();
        let it = run_task(py, progress, Cancellation::Detach, move |watch| {
            pool.install(|| table.verify(check, watch))
        })?;
        results(py)?.call_method1("Verified", (it.files, it.bytes, it.positions, it.has_manifest))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        if self.places.iter().any(has_credentials) {
            return Err(PyTypeError::new_err(
                "a table whose URL has a login or a query can be sent to a multiprocessing worker, \
                 but cannot be pickled; call backsolve.open where the table is needed",
            ));
        }
        self._reduce_with_credentials(py)
    }

    fn _reduce_with_credentials<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let restore_table = py.import("backsolve._pickling")?.getattr("restore_table")?;
        let token = self.pickle_token.get_or_try_init(py, || {
            py.import("os")?.call_method1("urandom", (16,))?.call_method0("hex")?.extract()
        })?;
        let name = PyString::new(py, self.name()).into_any();
        let source = self.game.as_ref().map_or(&name, |game| game.bind(py));
        // As strings, since `pathlib` would drop a slash of a URL.
        let locations = Vec::from_iter(self.places.iter().map(|location| location.as_os_str()));
        (restore_table, (token, source, locations, self.cache_bytes)).into_pyobject(py)
    }

    /// A table is immutable, so it is its own copy.
    fn __copy__(this: Py<Self>) -> Py<Self> {
        this
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(this: Py<Self>, _memo: &Bound<'_, PyAny>) -> Py<Self> {
        this
    }

    fn __repr__(&self) -> String {
        format!("<Table {}>", self.name())
    }
}
