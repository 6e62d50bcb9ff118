//! Where tables' bytes lie. Everything above is the same for a disk, memory or a web host.

#[cfg(unix)]
mod descriptor;
#[cfg(any(feature = "solve", feature = "probe-cli"))]
mod draft;
mod folder;
#[cfg(feature = "remote")]
mod host;
#[cfg(feature = "http")]
mod http;
mod layered;
#[cfg(feature = "remote")]
mod manifest;
mod memory;
#[cfg(any(feature = "solve", feature = "probe-cli"))]
mod permissions;
mod place;
#[cfg(feature = "http")]
mod proxy;
#[cfg(feature = "remote")]
mod remote;
mod traits;
#[cfg(feature = "http")]
mod url;

#[cfg(any(feature = "solve", feature = "probe-cli"))]
pub(crate) use draft::Draft;
pub use folder::Folder;
#[cfg(feature = "http")]
pub use http::Http;
pub use layered::Layered;
pub(crate) use memory::Memory;
pub(crate) use place::expand_home;
pub use place::{at, at_each, first_folder, has_credentials, is_url};
pub use traits::{Access, RandomAccess, Storage};
#[cfg(feature = "solve")]
pub(crate) use {draft::sync, host::changed, manifest::is_word, permissions::open_replacement};
#[cfg(feature = "remote")]
pub use {
    host::{Host, Reply},
    manifest::{Contents, ListedFile, Listing, Manifest},
    remote::Remote,
};
