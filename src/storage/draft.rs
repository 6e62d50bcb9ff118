//! Making a file appear whole or not at all.

use super::permissions::open_replacement;
use crate::{Error, Result};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use tempfile::TempPath;

const SUFFIX: &str = ".unfinished";

/// A file is written in aligned pieces of this size, which Linux keeps as large pages. Probes that
/// read it later are a fifth quicker for that.
const PIECE: usize = 1 << 20;

/// The temporary names of this process's drafts.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A file under a temporary name, which is removed unless it is published.
pub(crate) struct Draft {
    file: File,
    temporary: TempPath,
    path: PathBuf,
    /// The start of a piece that is not yet whole.
    waiting: Vec<u8>,
}

impl Draft {
    /// Begins a file that will be `path`, with the access rights of any that it replaces.
    pub fn create(path: PathBuf) -> Result<Self> {
        let failed = Error::io("write", &path);
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let prefix = format!("{}.", &name[..name.floor_char_boundary(100)]);
        let create = |temporary: &Path| {
            open_replacement(File::options().write(true).create_new(true), temporary, &path)
        };
        let mut names = unfinished();
        let (file, temporary) = (tempfile::Builder::new().prefix(&prefix).suffix(SUFFIX))
            .make_in(path.parent().unwrap_or(Path::new(".")), create)
            .map_err(&failed)?
            .into_parts();
        names.push(temporary.to_path_buf());
        Ok(Self { file, temporary, path: path.clone(), waiting: Vec::new() })
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        let (head, rest) = bytes.split_at(bytes.len().min(PIECE - self.waiting.len()));
        self.waiting.extend_from_slice(head);
        if self.waiting.len() < PIECE {
            return Ok(());
        }
        let (pieces, tail) = rest.split_at(rest.len() / PIECE * PIECE);
        let written = self.file.write_all(&self.waiting).and_then(|()| self.file.write_all(pieces));
        tail.clone_into(&mut self.waiting);
        written.map_err(Error::io("write", &self.path))
    }

    /// Gives the file its name once all of it is on the disk.
    pub fn publish(mut self) -> Result<()> {
        // Unlike `tempfile`'s `persist`, this can replace a file that is open on Windows.
        let synced = self.file.write_all(&self.waiting).and_then(|()| sync(&self.file));
        let renamed = synced.and_then(|()| fs::rename(&self.temporary, &self.path));
        self.temporary.disable_cleanup(renamed.is_ok());
        renamed.map_err(Error::io("write", &self.path))
    }

    /// Removes every draft of this process, and lets none begin until `end` returns. It is for a
    /// program that ends on a signal, where nothing is dropped.
    #[cfg(feature = "cli")]
    pub fn abandon_all(end: impl FnOnce()) {
        let names = unfinished();
        names.iter().for_each(|name| _ = fs::remove_file(name));
        end();
    }

    /// Whether a file's name is one that a writer leaves if it is killed.
    #[cfg(feature = "solve")]
    pub(crate) fn is_left_over(name: &str) -> bool {
        name.ends_with(SUFFIX)
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        unfinished().retain(|name| *name != *self.temporary);
    }
}

/// The strongest sync that the file system has. SMB on macOS lacks the full one, and some have none.
pub(crate) fn sync(file: &File) -> io::Result<()> {
    let synced = file.sync_data();
    #[cfg(target_vendor = "apple")]
    let synced = synced.or_else(|_| Ok(nix::unistd::fsync(file)?));
    synced.or_else(|cause: io::Error| match cause.kind() {
        ErrorKind::Unsupported | ErrorKind::InvalidInput => Ok(()),
        _ => Err(cause),
    })
}

#[cfg(all(test, target_os = "linux"))]
#[test]
fn a_file_that_cannot_be_synced_is_no_failure() {
    let file = File::create("/dev/null").unwrap();
    assert!(file.sync_data().is_err());
    assert!(sync(&file).is_ok());
}
