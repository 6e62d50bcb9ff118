//! Chosen positions with their values: a sample, or all of them a chunk at a time.

use crate::arrays::{Columns, results};
use crate::watch::run_interruptibly;
use backsolve::{Boards, Error, OnProgress, Selection, Value};
use numpy::{IntoPyArray, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyList;
use std::collections::VecDeque;
use std::iter::Peekable;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

/// Enough to share among threads, and few enough that the first chunk comes at once.
const NUMBERS_AT_ONCE: u64 = 1 << 16;

/// The numbers of a Python game that are read between two checks for cancellation.
const PYTHON_GAME_BATCH_SIZE: usize = 1 << 9;

/// The rows that are converted between two checks for signals.
const SIGNAL_CHECK_ROWS: usize = 1 << 16;

/// Positions that have been read, and not yet handed over.
pub struct Rows {
    selection: Arc<Selection>,
    /// Given if the positions are wanted as boards too.
    boards: Option<Arc<Boards>>,
    batch_size: usize,
    texts: String,
    /// Where the first of them begins in `texts`.
    start: usize,
    /// The length of each text, and its value.
    waiting: VecDeque<(usize, Value)>,
}

impl Rows {
    pub fn new(
        selection: Arc<Selection>,
        boards: Option<Arc<Boards>>,
        is_python_game: bool,
    ) -> Self {
        let batch_size = if is_python_game { PYTHON_GAME_BATCH_SIZE } else { Selection::BATCH };
        Self {
            selection,
            boards,
            batch_size,
            texts: String::new(),
            start: 0,
            waiting: VecDeque::new(),
        }
    }

    /// Appends the rows of the numbers that `list_numbers` returns. A failure appends none.
    fn read(
        &mut self,
        py: Python<'_>,
        list_numbers: impl FnOnce(OnProgress<'_>) -> backsolve::Result<Vec<u64>> + Send + 'static,
    ) -> PyResult<()> {
        let selection = self.selection.clone();
        let batch_size = self.batch_size;
        let (texts, rows) = run_interruptibly(py, move |on_progress| {
            let mut texts = String::new();
            let mut rows = VecDeque::new();
            for batch in list_numbers(on_progress)?.chunks(batch_size) {
                on_progress(0, 0).continue_value().ok_or(Error::Interrupted)?;
                selection.read(batch, |position, value| {
                    texts.push_str(position);
                    rows.push_back((position.len(), value));
                })?;
            }
            Ok((texts, rows))
        })?;
        self.texts.drain(..std::mem::take(&mut self.start));
        if self.waiting.is_empty() {
            self.texts = texts;
            self.waiting = rows;
        } else {
            self.texts.push_str(&texts);
            self.waiting.extend(rows);
        }
        Ok(())
    }

    pub fn of_sample<'py>(
        mut self,
        py: Python<'py>,
        draw: impl FnOnce(OnProgress<'_>) -> backsolve::Result<Vec<u64>> + Send + 'static,
    ) -> PyResult<Bound<'py, PyAny>> {
        self.read(py, draw)?;
        self.take(py, usize::MAX)
    }

    /// Hands over the first so many.
    fn take<'py>(&mut self, py: Python<'py>, most: usize) -> PyResult<Bound<'py, PyAny>> {
        let count = most.min(self.waiting.len());
        let (positions, mut columns) = (PyList::empty(py), Columns::default());
        let [height, width] = self.boards.as_ref().map_or([0, 0], |boards| boards.shape());
        let mut offset = self.start;
        let (mut cells, mut sides) = (vec![0; count * height * width], Vec::new());
        for (at, (length, value)) in self.waiting.iter().take(count).copied().enumerate() {
            if at % SIGNAL_CHECK_ROWS == 0 {
                py.check_signals()?;
            }
            let position = &self.texts[offset..][..length];
            positions.append(position)?;
            columns.push(value);
            let board = &mut cells[at * height * width..][..height * width];
            sides.extend(self.boards.iter().map(|boards| boards.read(position, board)));
            offset += length;
        }
        self.start = offset;
        self.waiting.drain(..count);
        let (outcomes, depths) = columns.into_arrays(py);
        if self.boards.is_none() {
            return results(py)?.call_method1("Sample", (positions, outcomes, depths));
        }
        let boards = cells.into_pyarray(py).reshape([count, height, width])?;
        let fields = (positions, outcomes, depths, boards, sides.into_pyarray(py));
        results(py)?.call_method1("BoardSample", fields)
    }
}

/// What Table.chunks gives.
#[pyclass(module = "backsolve")]
pub struct Chunks {
    rows: Rows,
    size: usize,
    /// The lock is only for Python, which asks that a class can be shared.
    unread: Mutex<Peekable<Box<dyn Iterator<Item = Range<u64>> + Send>>>,
}

impl Chunks {
    pub fn new(rows: Rows, size: usize) -> Self {
        let unread: Box<dyn Iterator<Item = _> + Send> =
            Box::new(rows.selection.chunks(NUMBERS_AT_ONCE));
        Self { rows, size, unread: Mutex::new(unread.peekable()) }
    }
}

#[pymethods]
impl Chunks {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let unread = self.unread.get_mut().unwrap_or_else(PoisonError::into_inner);
        while self.rows.waiting.len() < self.size
            && let Some(numbers) = unread.peek().cloned()
        {
            self.rows.read(py, |_| Ok(numbers.collect()))?;
            // Only now, so that an interrupted call skips no position.
            unread.next();
        }
        (!self.rows.waiting.is_empty()).then(|| self.rows.take(py, self.size)).transpose()
    }
}
