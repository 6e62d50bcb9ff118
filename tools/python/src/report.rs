//! A position's report.

use crate::failure::{catalogue, raise};
use crate::moves::{
    Move, Pickled, PickledMove, outcome_name, pickled, pickled_move, unpickled, unpickled_move,
};
use crate::watch::run_interruptibly;
use backsolve::game::{Picture, Side};
use backsolve::storage::Layered;
use backsolve::{Cache, Table, Value, diagram};
use pyo3::prelude::*;
use pyo3::types::PyString;

/// What a table shares with its reports. Python counts the references, which is quicker than `Arc`.
#[pyclass(frozen, module = "backsolve")]
pub struct Shared {
    pub table: Table,
    pub is_remote: bool,
    pub is_built_in_game: bool,
}

impl Shared {
    /// Runs a query about one position. Only a remote one releases the GIL and can be interrupted,
    /// since that costs more than a local probe.
    #[inline]
    pub fn ask<T: Send + 'static>(
        &self,
        py: Python<'_>,
        position: &str,
        query: impl FnOnce(&Table, &str) -> backsolve::Result<T> + Send + 'static,
    ) -> PyResult<T> {
        if !self.is_remote {
            return query(&self.table, position).map_err(raise);
        }
        let table = self.table.clone();
        let position = position.to_owned();
        run_interruptibly(py, move |_| query(&table, &position))
    }
}

/// A position's value for the side to move. Its moves are probed when they are asked for.
///
/// It prints as a board, draws itself in a notebook, and can be pickled.
#[pyclass(frozen, module = "backsolve")]
pub struct Report {
    value: Value,
    origin: Origin,
}

enum Origin {
    Table {
        table: Py<Shared>,
        text: Py<PyString>,
    },
    /// It has all that it needs, so that no files are opened where it is unpickled.
    Pickle(Box<Whole>),
}

#[derive(Clone)]
struct Whole {
    table: String,
    is_built_in_game: bool,
    report: backsolve::Report,
}

/// The table, whether its game is built in, the position, whether White moves, the value and the moves.
type State = (String, bool, String, Option<bool>, Pickled, Vec<PickledMove>);

impl Report {
    pub fn new(table: Py<Shared>, text: Py<PyString>, value: Value) -> Self {
        Self { value, origin: Origin::Table { table, text } }
    }

    fn ask<T: Send + 'static>(
        &self,
        py: Python<'_>,
        of_table: impl FnOnce(&Table, &str) -> backsolve::Result<T> + Send + 'static,
        of_pickle: impl FnOnce(&Whole) -> backsolve::Result<T>,
    ) -> PyResult<T> {
        match &self.origin {
            Origin::Table { table, text } => table.get().ask(py, text.to_str(py)?, of_table),
            Origin::Pickle(whole) => of_pickle(whole).map_err(raise),
        }
    }

    fn whole(&self, py: Python<'_>) -> PyResult<Whole> {
        let is_built_in_game =
            matches!(&self.origin, Origin::Table { table, .. } if table.get().is_built_in_game);
        let probe = move |table: &Table, text: &str| {
            Ok(Whole { table: table.name().into(), is_built_in_game, report: table.probe(text)? })
        };
        self.ask(py, probe, |whole| Ok(whole.clone()))
    }

    fn picture(&self, py: Python<'_>) -> PyResult<Picture> {
        // Once it is unpickled, a report of a game in Python has no game to draw it.
        self.ask(
            py,
            |table, text| table.picture(text),
            |whole| match whole.is_built_in_game {
                true => catalogue()
                    .open_if_any(&whole.table, Layered::new(Vec::new()), Cache::new(0))?
                    .picture(&whole.report.position),
                false => Ok(Picture::default()),
            },
        )
    }
}

#[pymethods]
impl Report {
    /// "win", "loss" or "draw".
    #[getter]
    fn outcome<'py>(&self, py: Python<'py>) -> Bound<'py, PyString> {
        outcome_name(py, self.value)
    }

    /// The plies to the end. None for a draw, and in a form without depths.
    #[getter]
    fn depth(&self) -> Option<u32> {
        self.value.depth()
    }

    /// The position, in the one form that is printed.
    #[getter]
    fn position(&self, py: Python<'_>) -> PyResult<String> {
        self.ask(py, |table, text| table.play(text, &[]), |whole| Ok(whole.report.position.clone()))
    }

    /// Every move, best first. Empty if the game is over.
    #[getter]
    fn moves(&self, py: Python<'_>) -> PyResult<Vec<Move>> {
        let report =
            self.ask(py, |table, text| table.probe(text), |whole| Ok(whole.report.clone()))?;
        Ok(report.moves.into_iter().map(Move).collect())
    }

    /// The first of the moves, found with fewer probes.
    ///
    /// None if the game is over, or is won or lost in a table without depths.
    #[getter]
    fn best_move(&self, py: Python<'_>) -> PyResult<Option<Move>> {
        let first = |whole: &Whole| {
            Ok(whole.report.moves.first().filter(|it| !it.value.lacks_depth()).cloned())
        };
        Ok(self.ask(py, |table, text| table.best_move(text), first)?.map(Move))
    }

    /// A diagram of the position, as `probe --svg` draws it.
    #[pyo3(signature = (*, values=true))]
    fn svg(&self, py: Python<'_>, values: bool) -> PyResult<String> {
        let moves = if values { self.moves(py)? } else { Vec::new() };
        let moves = Vec::from_iter(moves.into_iter().map(|step| step.0.into()));
        diagram::svg(&self.picture(py)?, &moves).map_err(raise)
    }

    fn _repr_svg_(&self, py: Python<'_>) -> PyResult<Option<String>> {
        (!self.picture(py)?.shapes.is_empty()).then(|| self.svg(py, true)).transpose()
    }

    #[staticmethod]
    fn _unpickle(state: State) -> Self {
        let (table, is_built_in_game, position, is_white, value, moves) = state;
        let side_to_move =
            is_white.map(|is_white| if is_white { Side::White } else { Side::Black });
        let (value, moves) = (unpickled(value), moves.into_iter().map(unpickled_move).collect());
        let report = backsolve::Report { position, side_to_move, value, moves };
        Self { value, origin: Origin::Pickle(Box::new(Whole { table, is_built_in_game, report })) }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (State,))> {
        let Whole { table, is_built_in_game, report } = self.whole(py)?;
        let is_white = report.side_to_move.map(|side| side == Side::White);
        let moves = report.moves.into_iter().map(pickled_move);
        let state = (
            table,
            is_built_in_game,
            report.position,
            is_white,
            pickled(self.value),
            moves.collect(),
        );
        Ok((py.get_type::<Self>().getattr("_unpickle")?, (state,)))
    }

    fn __eq__(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        let (own, other) = (self.whole(py)?, other.whole(py)?);
        Ok(own.table == other.table && own.report == other.report)
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        PyString::new(py, &self.position(py)?).hash()
    }

    fn __str__(&self, py: Python<'_>) -> PyResult<String> {
        let Whole { table, report, .. } = self.whole(py)?;
        Ok(backsolve::cli::describe(&table, &self.picture(py)?, &report.into()).trim_end().into())
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("<Report '{}': {}>", self.position(py)?, self.value))
    }
}
