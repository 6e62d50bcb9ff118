//! What a table is asked for by: a built-in game's name, or a game of the user's.

use crate::failure::catalogue;
use crate::game::PythonGame;
use backsolve::game::TextGame;
use backsolve::{Catalogue, Maker};
use pyo3::prelude::*;
use pyo3::types::PyString;
use std::sync::Arc;

#[derive(Clone)]
pub struct Source {
    pub name: String,
    pub catalogue: Catalogue,
    pub game: Option<Arc<Py<PyAny>>>,
}

impl Source {
    pub fn new(name_or_game: &Bound<'_, PyAny>) -> PyResult<Self> {
        if let Ok(name) = name_or_game.cast::<PyString>() {
            let name = name.to_string_lossy().into();
            return Ok(Self { name, catalogue: catalogue(), game: None });
        }
        let game = PythonGame::new(name_or_game)?;
        let name = game.name().into();
        let catalogue = Catalogue::of_text(game).made_by(Maker::PythonGame);
        Ok(Self { name, catalogue, game: Some(Arc::new(name_or_game.clone().unbind())) })
    }
}
