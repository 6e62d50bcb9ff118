//! A game that is written in Python, as the library sees it.

use crate::failure::{Raised, raise};
use backsolve::game::{TextGame, Turn};
use backsolve::{Error, Outcome};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};

pub struct PythonGame {
    name: String,
    rules: String,
    symbols: String,
    /// The pinned version, or else a hash of the game's code.
    rules_version: String,
    start: String,
    moves: Py<PyAny>,
    ending: Py<PyAny>,
    after_pass: Py<PyAny>,
}

impl PythonGame {
    pub fn new(game: &Bound<'_, PyAny>) -> PyResult<Self> {
        let module = game.py().import("backsolve._game")?;
        let (name, rules, symbols) = module.call_method1("describe", (game,))?.extract()?;
        let rules_version = module.call_method1("identify_rules", (game,))?.extract()?;
        let start = game.call_method0("start")?;
        let refuse = || format!("`start` gives {}, and must give a string", shown(&start));
        let start = text(&start).ok_or_else(|| raise(Error::BadGame(refuse())))?.into();
        let (moves, ending) = (game.getattr("moves")?.unbind(), game.getattr("ending")?.unbind());
        let after_pass = game.getattr("after_pass")?.unbind();
        Ok(Self { name, rules, symbols, rules_version, start, moves, ending, after_pass })
    }

    fn ask(&self, py: Python<'_>, position: &str, turn: &mut Turn) -> backsolve::Result<()> {
        let arguments = PyTuple::new(py, [position]).expect("a string converts");
        let ending = Call { method: "ending", position };
        let result = self.ending.bind(py).call1(&arguments).map_err(|it| ending.raised(it))?;
        if !result.is_none() {
            let outcomes = [Outcome::Win, Outcome::Loss, Outcome::Draw];
            turn.ending = outcomes.into_iter().find(|it| text(&result) == Some(it.as_str()));
            let wanted = r#""win", "loss", "draw" or None"#;
            return turn.ending.map(drop).ok_or_else(|| ending.gave(&result, wanted));
        }
        let moves = Call { method: "moves", position };
        let result = self.moves.bind(py).call1(arguments).map_err(|it| moves.raised(it))?;
        let mut add = |pair: Bound<'_, PyAny>| {
            let mut add = |tuple: &Bound<'_, PyTuple>| {
                (tuple.len() == 2).then_some(())?;
                let (name, child) =
                    (tuple.get_borrowed_item(0).ok()?, tuple.get_borrowed_item(1).ok()?);
                Some(turn.add(position, text(&name)?, text(&child)?))
            };
            let added = match pair.cast_exact().or_else(|_| pair.cast()) {
                Ok(tuple) => add(tuple),
                Err(_) => pair.cast::<PyList>().ok().and_then(|list| add(&list.to_tuple())),
            };
            added.unwrap_or_else(|| Err(moves.gave(&pair, PAIRS)))
        };
        // A list needs no iterator object.
        if let Ok(list) = result.cast_exact::<PyList>() {
            return list.iter().try_for_each(add);
        }
        let mut pairs = result.try_iter().map_err(|_| moves.gave(&result, PAIRS))?;
        pairs.try_for_each(|pair| add(pair.map_err(|it| moves.raised(it))?))
    }
}

const PAIRS: &str = "pairs of strings: a move's name and the position after it";

impl TextGame for PythonGame {
    fn name(&self) -> &str {
        &self.name
    }

    fn rules(&self) -> &str {
        &self.rules
    }

    fn symbols(&self) -> &str {
        &self.symbols
    }

    fn rules_version(&self) -> Option<&str> {
        Some(&self.rules_version)
    }

    fn after_pass(&self, position: &str) -> backsolve::Result<Option<String>> {
        let call = Call { method: "after_pass", position };
        Python::attach(|py| {
            let result =
                self.after_pass.bind(py).call1((position,)).map_err(|it| call.raised(it))?;
            result.extract().map_err(|_| call.gave(&result, "a string or None"))
        })
    }

    fn start(&self) -> &str {
        &self.start
    }

    fn describe(&self, position: &str, turn: &mut Turn) -> backsolve::Result<()> {
        Python::attach(|py| self.ask(py, position, turn))
    }

    fn hold(&self, work: &mut dyn FnMut() -> backsolve::Result<()>) -> backsolve::Result<()> {
        Python::attach(|_| work())
    }
}

/// A call of one of the author's methods.
struct Call<'a> {
    method: &'static str,
    position: &'a str,
}

impl Call<'_> {
    #[cold]
    fn raised(&self, exception: PyErr) -> Error {
        Raised::error(exception, &format!("in `{}` of {:?}", self.method, self.position))
    }

    #[cold]
    fn gave(&self, result: &Bound<'_, PyAny>, wanted: &str) -> Error {
        let (Self { method, position }, result) = (self, shown(result));
        Error::BadGame(format!("`{method}` of {position:?} gives {result}, and must give {wanted}"))
    }
}

/// `None` unless it is a string, and one without lone surrogates.
#[inline]
fn text<'a>(object: &'a Bound<'_, PyAny>) -> Option<&'a str> {
    object.cast_exact::<PyString>().or_else(|_| object.cast()).ok()?.to_str().ok()
}

fn shown(object: &Bound<'_, PyAny>) -> String {
    format!("{:.100}", format!("{object:?}"))
}
