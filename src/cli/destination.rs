//! Where output goes: a stream, or a file that appears only once it is whole.

use crate::storage::{Draft, expand_home};
use anyhow::Context;
use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

pub enum Destination {
    /// What a rename must not replace: a device, a pipe, or a file that the shell has opened.
    Stream {
        out: Box<dyn Write>,
        name: String,
        is_terminal: bool,
    },
    File(Draft),
}

impl Destination {
    /// Opens `file`, or standard output if there is none or it is `-`. `check` is asked first about
    /// a place on a disk.
    pub fn open(
        file: Option<&Path>,
        check: impl FnOnce(&Path) -> crate::Result<()>,
    ) -> anyhow::Result<Self> {
        let file = file.filter(|&file| file != "-");
        let name = file.map_or("standard output".into(), |file| file.display().to_string());
        let cannot_write = || format!("cannot write {name}");
        let file = match file {
            Some(file) => behind_links(&expand_home(file)).with_context(cannot_write)?,
            None => "/dev/fd/1".into(),
        };
        if file.is_file() || !file.exists() && descriptor(&file).is_none() {
            check(&file)?;
        }
        let (is_terminal, out): (_, Box<dyn Write>) = match descriptor(&file) {
            Some(1) => (io::stdout().is_terminal(), Box::new(io::stdout())),
            #[cfg(unix)]
            Some(number) => {
                let stream = duplicate(number).with_context(cannot_write)?;
                (stream.is_terminal(), Box::new(stream))
            }
            None if file.is_file() || !file.exists() => {
                return Ok(Self::File(Draft::create(file)?));
            }
            _ => {
                let stream = File::options().append(true).open(&file).with_context(cannot_write)?;
                (stream.is_terminal(), Box::new(stream))
            }
        };
        Ok(Self::Stream { out, name, is_terminal })
    }

    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub fn is_terminal(&self) -> bool {
        matches!(self, Self::Stream { is_terminal: true, .. })
    }

    pub fn write(&mut self, bytes: &[u8]) -> anyhow::Result<()> {
        match self {
            Self::Stream { out, name, .. } => (out.write_all(bytes).and_then(|()| out.flush()))
                .with_context(|| format!("cannot write {name}")),
            Self::File(draft) => Ok(draft.write(bytes)?),
        }
    }

    pub fn finish(self) -> anyhow::Result<()> {
        match self {
            Self::Stream { .. } => Ok(()),
            Self::File(draft) => Ok(draft.publish()?),
        }
    }
}

/// Shares the descriptor's offset, as opening its file again would not.
#[cfg(unix)]
#[allow(unsafe_code)]
fn duplicate(number: u32) -> io::Result<File> {
    let number = number.try_into().map_err(io::Error::other)?;
    // SAFETY: it is only handed to the system, which refuses one that is not open.
    let open = unsafe { std::os::fd::BorrowedFd::borrow_raw(number) };
    open.try_clone_to_owned().map(File::from)
}

/// What a path names once its symbolic links are followed, though that may not exist yet.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        match path.read_link() {
            Ok(target) if descriptor(&path).is_none() => path.set_file_name(target),
            _ => return Ok(path),
        }
    }
    Err(io::Error::other("its symbolic links go round in a circle"))
}

/// The number of the open file that a path such as `/dev/fd/1` stands for.
fn descriptor(path: &Path) -> Option<u32> {
    let folder = path.parent()?;
    let is_list = folder == "/dev/fd"
        || folder
            .canonicalize()
            .is_ok_and(|real| real.starts_with("/proc") && real.ends_with("fd"));
    path.file_name()?.to_str()?.parse().ok().filter(|_| is_list)
}
