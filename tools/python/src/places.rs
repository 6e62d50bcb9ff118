//! The `tables` argument: a folder, a URL, or a list of those.

use backsolve::storage::is_url;
use pyo3::prelude::*;
use std::path::PathBuf;

#[derive(FromPyObject)]
pub enum Places {
    #[pyo3(annotation = "str | PathLike")]
    One(PathBuf),
    #[pyo3(annotation = "Sequence[str | PathLike]")]
    Several(Vec<PathBuf>),
}

/// The places in order. A pickled table must outlast a change of working folder.
pub fn absolute(py: Python<'_>, given: Option<Places>) -> PyResult<Vec<PathBuf>> {
    let locations = match given {
        None => vec![backsolve::Table::default_folder()],
        Some(Places::One(location)) => vec![location],
        Some(Places::Several(locations)) => locations,
    };
    locations.into_iter().map(|location| resolve_location(py, location)).collect()
}

fn resolve_location(py: Python<'_>, location: PathBuf) -> PyResult<PathBuf> {
    if location.is_absolute() || is_url(&location) {
        return Ok(location);
    }
    let expanded = py.import("os.path")?.call_method1("expanduser", (location.as_os_str(),))?;
    Ok(std::env::current_dir()?.join(expanded.extract::<PathBuf>()?))
}
