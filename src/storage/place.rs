//! Places as users name them: a folder, or a URL.

use super::{Folder, Layered, Storage};
use crate::text::without_secrets;
use crate::{Error, Result};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Whether a place is meant as a URL, be it well formed or not. `./` makes any name a folder's.
pub fn is_url(place: impl AsRef<Path>) -> bool {
    let text = place.as_ref().to_string_lossy().to_ascii_lowercase();
    // One letter is a drive on Windows.
    let parts = text.trim_start().split_once(':');
    let Some((head, rest)) = parts.filter(|(head, _)| head.len() > 1 && !head.starts_with("./"))
    else {
        return false;
    };
    let has_port = rest.split('/').next().is_some_and(|port| port.parse::<u16>().is_ok());
    let lacks_scheme = !head.contains(['/', '\\']) && (has_port || rest.contains('@'));
    matches!(head, "http" | "https")
        || text.contains("://")
        || lacks_scheme && !place.as_ref().exists()
}

/// Whether a location is a URL with a login or a query, either of which may be a secret.
pub fn has_credentials(location: impl AsRef<Path>) -> bool {
    let text = location.as_ref().to_string_lossy();
    is_url(&location) && without_secrets(&text) != text
}

/// Replaces a leading `~` with the home directory. A shell does not do that in `--tables=~/tables`
/// or in a quoted variable.
pub(crate) fn expand_home(path: impl AsRef<Path>) -> PathBuf {
    let path = path.as_ref();
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(relative), Some(home)) => home.join(relative),
        _ => path.into(),
    }
}

/// The tables in a folder, or at an `http://` or `https://` URL. Nothing is read yet.
///
/// # Errors
/// [`Error::BadArgument`] for a bad URL, and for any URL without the `http` feature.
pub fn at(place: impl AsRef<Path>) -> Result<Arc<dyn Storage>> {
    if !is_url(&place) {
        return Ok(Folder::new(place));
    }
    #[cfg(feature = "remote")]
    return Ok(super::Remote::at(&place.as_ref().to_string_lossy())?);
    #[cfg(not(feature = "remote"))]
    Err(no_client())
}

/// [`at`], for several places of which the first that has a part answers for it.
///
/// # Errors
/// As for [`at`].
pub fn at_each(places: &[impl AsRef<Path>]) -> Result<Arc<dyn Storage>> {
    match places {
        [only] => at(only),
        _ => Ok(Layered::new(places.iter().map(at).collect::<Result<_>>()?)),
    }
}

/// The first of the places that is a folder, which is where tables are written.
///
/// # Errors
/// [`Error::BadArgument`] if there is none.
pub fn first_folder(places: &[impl AsRef<Path>]) -> Result<&Path> {
    let places = || places.iter().map(AsRef::as_ref);
    places().find(|place| !is_url(place)).ok_or_else(|| {
        let given = if places().next().is_some() { "the place is a URL" } else { "none is given" };
        Error::BadArgument(format!(
            "tables are written to a folder, and {given}; name a folder too"
        ))
    })
}

#[cfg(feature = "solve")]
impl Folder {
    /// [`new`](Self::new), but a URL is refused, and does not become a folder named `http:`.
    pub(crate) fn for_writing(place: &Path) -> Result<Arc<Self>> {
        first_folder(&[place]).map(Self::new)
    }
}

#[cfg(feature = "remote")]
impl super::Remote {
    /// The tables at an `http://` or `https://` URL, through the library's own client.
    ///
    /// # Errors
    /// As for [`at`].
    #[cfg_attr(not(feature = "http"), expect(unused_variables))]
    pub fn at(url: &str) -> Result<Arc<Self>> {
        #[cfg(feature = "http")]
        return Ok(Self::new(super::Http::new(url, super::Http::PATIENCE)?));
        #[cfg(not(feature = "http"))]
        Err(no_client())
    }
}

#[cfg(not(feature = "http"))]
fn no_client() -> Error {
    let cause = "this program reads no URL, since it was built without backsolve's `http` feature";
    Error::BadArgument(cause.into())
}
