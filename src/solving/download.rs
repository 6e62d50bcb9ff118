//! Downloading one file of a table. It takes its name only once it has passed every check.

use crate::format::{Part, TableId};
use crate::progress::Progress;
use crate::storage::{self, Access, Folder, ListedFile, Remote, Storage, open_replacement};
use crate::verify::PARTIAL;
use crate::{Error, Result};
use sha2::{Digest, Sha256};
use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

/// Written at once, for the same reason as a draft's pieces.
const PIECE: u64 = 1 << 20;

/// Unlike a draft, such a file outlives its writer, so that the next can carry on with it.
/// It bears the sum, so that the start of another version is never carried on.
fn partial_name(file: &ListedFile) -> String {
    format!("{}.{}{PARTIAL}", file.name, &file.sha256[..16])
}

pub(super) fn bytes_to_come(folder: &Path, file: &ListedFile) -> u64 {
    let begun = folder.join(partial_name(file)).metadata().map_or(0, |it| it.len());
    file.size.saturating_sub(begun)
}

/// Removes the downloads that were begun and are no longer wanted. Nothing depends on that.
pub(super) fn clear_away(folder: &Path) {
    let names = Folder::new(folder).list("").unwrap_or_default();
    for name in names.iter().filter(|name| name.ends_with(PARTIAL)) {
        fs::remove_file(folder.join(name)).ok();
    }
}

pub(super) fn download(
    from: &Remote,
    table: &TableId,
    listed: &ListedFile,
    folder: &Path,
    progress: &Progress<'_>,
) -> Result<()> {
    let (url, path) =
        (from.path(&format!("{}/{}", table.name, listed.name)), folder.join(partial_name(listed)));
    let target_path = folder.join(&listed.name);
    let file = open_replacement(
        File::options().read(true).write(true).create(true).truncate(false),
        &path,
        &target_path,
    );
    let file = file.map_err(Error::io("write", &path))?;
    let (sum, length, furthest) = <_>::default();
    let mut partial =
        Partial { from, table, listed, progress, url, path, file, sum, length, furthest };
    partial.take_up()?;
    let is_resumed = partial.length > 0;
    partial.complete()?;
    if is_resumed && !partial.has_listed_sum() {
        partial.start_over()?;
        partial.complete()?;
    }
    let checked = partial.check(folder);
    let Partial { file, path, .. } = partial;
    checked.inspect_err(|_| _ = fs::remove_file(&path))?;
    storage::sync(&file)
        .and_then(|()| fs::rename(&path, &target_path))
        .map_err(Error::io("write", &target_path))
}

struct Partial<'a> {
    from: &'a Remote,
    table: &'a TableId,
    listed: &'a ListedFile,
    progress: &'a Progress<'a>,
    url: PathBuf,
    path: PathBuf,
    file: File,
    /// Of the file's first `length` bytes, after which the next are written.
    sum: Sha256,
    length: u64,
    /// The greatest length that it has had.
    furthest: u64,
}

impl Partial<'_> {
    /// Reads what an earlier run has left.
    fn take_up(&mut self) -> Result<()> {
        let mut piece = Vec::new();
        loop {
            self.next_piece(&self.file, &mut piece).map_err(Error::io("read", &self.path))?;
            if piece.is_empty() {
                return self.file.set_len(self.length).map_err(Error::io("write", &self.path));
            }
            self.count(&piece)?;
        }
    }

    /// Asks for the rest until it has come, for as long as each reply gets further.
    fn complete(&mut self) -> Result<()> {
        while self.length < self.listed.size {
            let reached = self.furthest;
            match self.receive() {
                Err(Error::Io { action: "fetch", .. }) if self.furthest > reached => {}
                received => received?,
            }
        }
        Ok(())
    }

    fn receive(&mut self) -> Result<()> {
        let (url, size) = (self.url.clone(), self.listed.size);
        let failed = Error::io("fetch", &url);
        let mut body = match self.from.get(&self.table.name, self.listed, self.length..size) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => {
                return Err(Error::Missing(crate::Missing::of_a_copy(url.display()).into()));
            }
            body => body.map_err(&failed)?,
        };
        if body.is_whole {
            self.start_over()?;
        }
        let mut piece = Vec::with_capacity(size.min(PIECE) as usize);
        while self.length < size {
            // What came before a failure is kept.
            let read = self.next_piece(&mut body, &mut piece);
            self.file.write_all(&piece).map_err(Error::io("write", &self.path))?;
            self.count(&piece)?;
            if read.map_err(&failed)? == 0 {
                return Err(failed(storage::changed()));
            }
        }
        // The start of a longer file would look like a damaged one.
        match body.read(&mut [0]) {
            Ok(1) => self.start_over().and(Err(failed(storage::changed()))),
            _ => Ok(()),
        }
    }

    fn next_piece(&self, from: impl Read, piece: &mut Vec<u8>) -> io::Result<usize> {
        piece.clear();
        from.take(PIECE.min(self.listed.size - self.length)).read_to_end(piece)
    }

    fn count(&mut self, piece: &[u8]) -> Result<()> {
        self.sum.update(piece);
        self.length += piece.len() as u64;
        let gained = self.length.saturating_sub(self.furthest);
        self.furthest += gained;
        self.progress.advance(gained)
    }

    fn start_over(&mut self) -> Result<()> {
        (self.sum, self.length) = <_>::default();
        let emptied = self.file.set_len(0).and_then(|()| self.file.rewind());
        emptied.map_err(Error::io("write", &self.path))
    }

    fn has_listed_sum(&self) -> bool {
        hex::encode(self.sum.clone().finalize()) == self.listed.sha256
    }

    /// A file that fails its own checksums is damaged on the host. An intact one with another
    /// SHA-256 has been replaced there.
    fn check(&self, folder: &Path) -> Result<()> {
        let part =
            Part::open(&*Folder::new(folder), &partial_name(self.listed), Access::Sequential);
        let mut checked = part.and_then(|part| part.check().and_then(|()| part.expect(self.table)));
        if let Err(
            Error::Damaged { file, .. }
            | Error::Foreign { file, .. }
            | Error::Outdated { file, .. },
        ) = &mut checked
        {
            file.clone_from(&self.url);
        }
        checked?;
        self.has_listed_sum()
            .then_some(())
            .ok_or_else(|| Error::io("fetch", &self.url)(storage::changed()))
    }
}
