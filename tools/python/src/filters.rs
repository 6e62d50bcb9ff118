//! The keyword arguments that choose among a table's positions.

use crate::failure::raise;
use backsolve::{Error, Filter, Outcome, Query};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

pub fn query(py: Python<'_>, filters: Option<&Bound<'_, PyDict>>) -> PyResult<Query> {
    Ok(py.get_type::<Filters>().call((), filters)?.cast::<Filters>()?.get().0.clone())
}

/// As a class, it has Python check the names and the types.
#[pyclass(frozen, module = "backsolve")]
struct Filters(Query);

#[pymethods]
impl Filters {
    #[new]
    #[pyo3(signature = (
        *, outcome=None, min_depth=None, max_depth=None, reachable=false, group=None, only_move=false,
        zugzwang=false
    ))]
    fn new(
        outcome: Option<&Bound<'_, PyAny>>,
        min_depth: Option<u32>,
        max_depth: Option<u32>,
        reachable: bool,
        group: Option<String>,
        only_move: bool,
        zugzwang: bool,
    ) -> PyResult<Self> {
        let outcomes = outcome.map_or(Ok(Vec::new()), outcomes)?;
        let values = Filter { outcomes, min_depth, max_depth };
        Ok(Self(Query { values, reachable, group, only_move, zugzwang }))
    }
}

/// Reads one outcome's name, or several.
fn outcomes(names: &Bound<'_, PyAny>) -> PyResult<Vec<Outcome>> {
    let read = |name: &Bound<'_, PyAny>| {
        let name = name.cast::<PyString>()?.to_string_lossy();
        let all = [Outcome::Win, Outcome::Loss, Outcome::Draw];
        let found = all.into_iter().find(|known| known.as_str().eq_ignore_ascii_case(name.trim()));
        let cause = || format!(r#"an outcome is "win", "loss" or "draw", not "{name:.40}""#);
        found.ok_or_else(|| raise(Error::BadArgument(cause())))
    };
    if names.is_instance_of::<PyString>() {
        return Ok(vec![read(names)?]);
    }
    let outcomes = names.try_iter()?.map(|name| read(&name?)).collect::<PyResult<Vec<_>>>()?;
    if outcomes.is_empty() {
        let message = "`outcome` is empty, so no position would match; pass None for all outcomes";
        return Err(raise(Error::BadArgument(message.into())));
    }
    Ok(outcomes)
}
