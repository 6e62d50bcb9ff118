//! Printing, and what the commands take from the machine.

use crate::machine::free_memory;
use crate::text::without_secrets;
use crate::{Cache, Error};
use anyhow::Context;
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::ffi::OsString;
use std::io::Write;

/// Reads a command line. A complaint quotes what was typed, but no password in it.
pub fn parse(usage: &clap::Command, words: &[OsString]) -> Result<clap::ArgMatches, clap::Error> {
    usage.clone().try_get_matches_from(words).map_err(|complaint| {
        let words = words.iter().map(|word| without_secrets(&word.to_string_lossy()));
        usage.clone().try_get_matches_from(words).err().unwrap_or(complaint)
    })
}

/// Writes a line to standard error. If that is closed, there is nobody to tell.
pub fn note(line: impl std::fmt::Display) {
    writeln!(anstream::stderr(), "{line}").ok();
}

/// Reports the files that a command moved out of a table, by their new paths.
#[cfg(feature = "cli")]
pub fn report_outdated(files: &[std::path::PathBuf]) {
    for file in files {
        note(format_args!(
            "a part that other rules may have made has been moved to {}",
            file.display()
        ));
    }
}

/// Writes a result to standard output, with colour only on a terminal.
pub fn print(text: &str) -> anyhow::Result<()> {
    let mut out = anstream::stdout();
    out.write_all(text.as_bytes()).and_then(|()| out.flush()).context("cannot write the result")
}

/// A cache for work that will fill it, so it is smaller than `bytes` where memory is short.
pub fn cache_of_up_to(bytes: u64) -> Cache {
    Cache::new(bytes.min(free_memory() / 2))
}

/// Creates a command's thread pool. Rayon's global pool would have no threads after a fork.
pub fn create_thread_pool() -> Result<ThreadPool, Error> {
    ThreadPoolBuilder::new().build().map_err(|cause| {
        Error::Resources(format!("cannot start threads: {cause}; set a lower RAYON_NUM_THREADS"))
    })
}
