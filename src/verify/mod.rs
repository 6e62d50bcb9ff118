//! Checks a table by its checksums and by forward moves. It shares no code with the solvers.

mod blame;
mod cycles;
#[cfg(feature = "solve")]
mod listed;
mod moves;
mod provenance;
mod reachable;
#[cfg(feature = "solve")]
mod table;
mod unpacked;
mod unstored;
mod values;

#[cfg(feature = "solve")]
pub use table::{Check, Verified};
#[cfg(feature = "solve")]
pub(crate) use {
    blame::check_numbering,
    listed::{Listed, PARTIAL},
    provenance::{is_verified, record_verification},
    reachable::{MOVES_CHECKED, each_reachable},
    table::verify,
};
