//! This machine's memory, disk and threads.

#[cfg(feature = "solve")]
mod array;
#[cfg(feature = "solve")]
mod buffer;
#[cfg(feature = "solve")]
mod disk;
#[cfg(any(feature = "solve", feature = "probe-cli"))]
mod memory;
mod threads;

#[cfg(any(feature = "solve", feature = "probe-cli"))]
pub(crate) use memory::free_memory;
pub(crate) use threads::{processors, start_pool};
#[cfg(feature = "solve")]
pub(crate) use {array::Array, buffer::Buffer, disk::free_disk};
