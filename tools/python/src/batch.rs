//! Probing many positions that are given as text.

use crate::arrays::{Columns, results};
use crate::executor::BatchExecutor;
use backsolve::{LONGEST_POSITION, Table};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyString;

/// A batch is cut short at this much text, which only bad positions would come to.
const MOST_BYTES: usize = 1 << 27;

pub fn probe<'py>(
    table: &Table,
    positions: &Bound<'py, PyAny>,
    mut executor: BatchExecutor,
) -> PyResult<Bound<'py, PyAny>> {
    if positions.is_instance_of::<PyString>() {
        return Err(PyTypeError::new_err("give a list of positions, or use probe() for one"));
    }
    let (py, mut positions) = (positions.py(), positions.try_iter()?.fuse());
    let mut columns = Columns::default();
    loop {
        let mut texts = String::new();
        let mut spans = Vec::new();
        while spans.len() < executor.batch()
            && texts.len() < MOST_BYTES
            && let Some(position) = positions.next()
        {
            let position = position?.cast_into::<PyString>().map_err(|cause| {
                PyTypeError::new_err(format!("positions[{}]: {cause}", columns.len() + spans.len()))
            })?;
            let (text, start) = (position.to_string_lossy(), texts.len());
            // One character past the limit is enough to be refused.
            texts.push_str(&text[..text.ceil_char_boundary(LONGEST_POSITION + 1)]);
            spans.push(start..texts.len());
        }
        if spans.is_empty() {
            return results(py)?.call_method1("Values", columns.into_arrays(py));
        }
        let table = table.clone();
        let values;
        (executor, values) = executor.run(py, spans.len(), move |executor, on_progress| {
            let batch = Vec::from_iter(spans.into_iter().map(|span| &texts[span]));
            executor.answer(
                on_progress,
                batch,
                |_, text| table.index(text),
                |_, text| table.value(text),
            )
        })?;
        values.into_iter().for_each(|value| columns.push(value));
    }
}
