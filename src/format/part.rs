//! Reading one part file. No byte is used before its checksum is.

use super::block::Block;
use super::cache::{Cache, Reserved};
use super::header::{Coding, Header, LONGEST_HEADER};
use super::layout::{self, CHECKSUM_BYTES, INDEX_FILE, PartId, TableId, Trailer, unseal};
use super::phrases::Dictionary;
use super::summary::{LONGEST_COUNTS, Summary};
use super::unpack::{longest_block, unpack};
use crate::storage::{Access, RandomAccess, Storage};
use crate::text::quoted;
use crate::{Error, Result, Value};
use std::cell::Cell;
use std::io::ErrorKind;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use zerocopy::little_endian::U64;
use zerocopy::{FromBytes, IntoBytes};

const CUT_SHORT: &str = "it is cut short, or its end is corrupt";
const BAD_COUNTS: &str = "its counts are corrupt";
const TRAILER_BYTES: u64 = (size_of::<Trailer>() + CHECKSUM_BYTES) as u64;

/// Each read may be a system call, so this many neighbouring blocks are read together.
const TOGETHER: usize = 32;

/// A part whose header and trailer are sound.
pub(crate) struct Part {
    pub path: PathBuf,
    pub header: Header,
    phrases: Dictionary,
    file: Box<dyn RandomAccess>,
    /// The header's checksum, which seeds all the others.
    identity: u64,
    /// Where the blocks lie. The directory follows them.
    blocks: Range<u64>,
    trailer: Trailer,
    /// A copy of the directory, which spares a busy part one read in two.
    directory: OnceLock<(Box<[u32]>, Reserved)>,
}

impl Part {
    pub fn open(storage: &dyn Storage, name: &str, access: Access) -> Result<Self> {
        let path = storage.path(name);
        let damaged = |reason| Error::damaged(&path, reason);
        let file = storage.open(name, access).map_err(|cause| match cause.kind() {
            ErrorKind::IsADirectory => damaged("it is not a file"),
            _ => Error::io("read", &path)(cause),
        })?;
        let mut start = vec![0; file.size().min(LONGEST_HEADER) as usize];
        let mut end = vec![0; file.size().min(TRAILER_BYTES) as usize];
        let trailer_at = file.size() - end.len() as u64;
        // A storage that cannot block is told of both ends at once.
        let reads = [read(&*file, &path, 0, &mut start), read(&*file, &path, trailer_at, &mut end)];
        reads.into_iter().collect::<Result<()>>()?;

        let (mut header, bytes) = Header::read(&start, &path)?;
        let phrases = Dictionary::read(&std::mem::take(&mut header.dictionary));
        let phrases = phrases.ok_or_else(|| damaged("its header is invalid"))?;
        let (identity, blocks_at) =
            (layout::checksum(0, bytes), (bytes.len() + CHECKSUM_BYTES) as u64);
        let is_sound = |trailer: &Trailer| {
            let (directory_at, counts_at) = (trailer.directory_at.get(), trailer.counts_at.get());
            directory_at >= blocks_at
                && counts_at.checked_sub(directory_at) == Some(8 * (header.blocks() + 1))
                && counts_at <= trailer_at
        };
        let trailer = unseal(identity, &end).and_then(|bytes| Trailer::read_from_bytes(bytes).ok());
        let trailer = trailer.filter(is_sound).ok_or_else(|| damaged(CUT_SHORT))?;
        let (blocks, directory) = (blocks_at..trailer.directory_at.get(), OnceLock::new());
        Ok(Self { path, header, phrases, file, identity, blocks, trailer, directory })
    }

    /// Opens a part, and checks that it is the one that its place says it is.
    pub fn open_as(
        storage: &dyn Storage,
        table: &TableId,
        id: &PartId,
        access: Access,
    ) -> Result<Self> {
        let part = Self::open(storage, &table.file(id), access)?;
        part.expect(table)?;
        if matches!(part.header.coding, Coding::Keys | Coding::Texts) {
            return Err(Error::damaged(&part.path, "it holds an index"));
        }
        if part.header.id != *id {
            let reason =
                format!("it holds the part that belongs in {}", part.header.id.file_name());
            return Err(Error::damaged(&part.path, reason));
        }
        Ok(part)
    }

    /// Opens a table's stored index. If `table` has 0 positions, it may have any number.
    pub fn open_index(storage: &dyn Storage, table: &TableId, access: Access) -> Result<Self> {
        let part = Self::open(storage, &table.index_file(), access)?;
        let positions =
            if table.positions == 0 { part.header.table.positions } else { table.positions };
        part.expect(&TableId { positions, ..table.clone() })?;
        let is_index = part.header.is_index();
        if is_index { Ok(part) } else { Err(Error::damaged(&part.path, "it holds no index")) }
    }

    pub fn expect(&self, table: &TableId) -> Result<()> {
        let (file, own, name) = (self.path.clone(), &self.header.table, &table.name);
        let reason = if own.name != *name {
            let reason =
                format!("holds {}, not {name}; move it out of the folder", quoted(&own.name));
            return Err(Error::Foreign { file, reason });
        } else if own.positions != table.positions {
            format!("it was made with another index of {name}")
        } else if self.has_other_fingerprint(table) {
            format!("the rules or the index of {name} have changed since it was made")
        } else if self.has_other_index(table) {
            format!("{INDEX_FILE} and the values of {name} were written by different runs")
        } else {
            return Ok(());
        };
        Err(Error::Outdated { file, reason })
    }

    /// A version 2 fingerprint has another definition, so it shows only that the game is a user's.
    fn has_other_fingerprint(&self, table: &TableId) -> bool {
        match (self.header.table.fingerprint, table.fingerprint) {
            (0, _) => false,
            (_, 0) => true,
            (stored, expected) => self.header.version >= 3 && stored != expected,
        }
    }

    fn has_other_index(&self, table: &TableId) -> bool {
        let is_index = self.header.is_index();
        let stored = if is_index { self.digest() } else { self.header.table.index_digest };
        stored != 0 && table.index_digest != 0 && stored != table.index_digest
    }

    /// Whether the header records the code, the fingerprint and the index of `table`.
    pub fn is_from_code_of(&self, table: &TableId) -> bool {
        table.code_hash != 0 && self.header.table == *table
    }

    /// The file's size.
    pub fn bytes(&self) -> u64 {
        self.file.size()
    }

    #[inline]
    pub(super) fn read_at(&self, offset: u64, buffer: &mut [u8]) -> Result<()> {
        read(&*self.file, &self.path, offset, buffer)
    }

    /// Fills `offsets` from the directory's entry for `block` on. A wrong entry is caught by its
    /// block's checksum.
    #[inline]
    fn offsets(&self, block: u64, offsets: &mut [U64]) -> Result<()> {
        let Some((directory, _)) = self.directory.get() else {
            return self.read_at(self.blocks.end + 8 * block, offsets.as_mut_bytes());
        };
        offsets
            .iter_mut()
            .zip(&directory[block as usize..])
            .for_each(|(to, &at)| to.set(at.into()));
        Ok(())
    }

    /// Copies the directory into memory, if the cache has room and the file can be read.
    pub(super) fn keep_directory(&self, cache: &Cache) -> Option<()> {
        let entries = usize::try_from(self.header.blocks() + 1).ok()?;
        let room = cache.reserve(4 * entries as u64)?;
        let mut offsets = vec![U64::ZERO; entries];
        self.offsets(0, &mut offsets).ok()?;
        let directory = offsets.iter().map(|at| at.get().try_into().ok()).collect::<Option<_>>()?;
        self.directory.set((directory, room)).ok()
    }

    /// Visits the bytes of each block once they have matched their checksum.
    #[inline]
    pub(super) fn each_block(
        &self,
        blocks: Range<u64>,
        mut visit: impl FnMut(u64, &[u8]) -> Option<()>,
    ) -> Result<()> {
        thread_local!(static BYTES: Cell<Vec<u8>> = const { Cell::new(Vec::new()) });
        let fault = |block, fault| Error::damaged(&self.path, format!("block {block} {fault}"));
        let longest = (longest_block(&self.header) + CHECKSUM_BYTES) as u64;
        let (mut bytes, mut offsets) = (BYTES.take(), [U64::ZERO; TOGETHER + 1]);
        for first in blocks.clone().step_by(TOGETHER) {
            let offsets = &mut offsets[..=(blocks.end - first).min(TOGETHER as u64) as usize];
            self.offsets(first, offsets)?;
            let extents =
                || (first..).zip(offsets.array_windows().map(|[from, to]| from.get()..to.get()));
            if let Some((block, _)) =
                extents().find(|(_, at)| at.start > at.end || at.end - at.start > longest)
            {
                return Err(fault(block, "fails its checksum"));
            }
            let start = offsets[0].get();
            let size = (offsets[offsets.len() - 1].get() - start) as usize;
            // Room for any block of the `wdl` form, so that probing one never allocates again.
            bytes.resize(bytes.len().max(size).max(1 << 15), 0);
            self.read_at(start, &mut bytes[..size])?;
            for (block, at) in extents() {
                let sealed = &bytes[(at.start - start) as usize..(at.end - start) as usize];
                let checked = unseal(layout::block_seed(self.identity, block), sealed);
                let checked = checked.ok_or_else(|| fault(block, "fails its checksum"))?;
                visit(block, checked).ok_or_else(|| fault(block, "is invalid"))?;
            }
        }
        BYTES.set(bytes);
        Ok(())
    }

    /// What `read` finds in the bytes of the block that holds `index`.
    #[inline]
    pub(super) fn in_block<T>(
        &self,
        index: u64,
        read: impl Fn(u64, &[u8]) -> Option<T>,
    ) -> Result<T> {
        let (block, mut found) = (self.header.block_of(index), None);
        self.each_block(block..block + 1, |_, bytes| {
            read(block, bytes).map(|it| found = Some(it))
        })?;
        Ok(found.expect("the one block is visited"))
    }

    /// The block that holds `index`, unpacked.
    pub fn block(&self, index: u64) -> Result<Block> {
        self.in_block(index, |block, bytes| self.unpack(block, bytes))
    }

    pub(super) fn unpack(&self, block: u64, bytes: &[u8]) -> Option<Block> {
        unpack(&self.header, &self.phrases, block, bytes)
    }

    /// The outcome at `index` in a part of the `wdl` form.
    pub(super) fn outcome(&self, index: u64) -> Result<Value> {
        self.in_block(index, |block, bytes| self.outcome_in(block, bytes, index))
    }

    #[inline]
    pub(super) fn outcome_in(&self, block: u64, bytes: &[u8], index: u64) -> Option<Value> {
        let Range { start, end } = self.header.block_range(block);
        let sign = self.phrases.get(bytes, (end - start) as usize, (index - start) as usize)?;
        Some(crate::value::code::decode(sign))
    }

    /// The bytes of the blocks, with their checksums.
    pub(super) fn block_bytes(&self) -> u64 {
        self.blocks.end - self.blocks.start
    }

    pub fn summary(&self) -> Result<Summary> {
        let summary = Summary::read(&self.header, &self.counts()?, &self.trailer);
        summary.ok_or_else(|| Error::damaged(&self.path, BAD_COUNTS))
    }

    /// The bytes between the directory and the trailer, once they have matched their checksum.
    pub(super) fn counts(&self) -> Result<Vec<u8>> {
        let corrupt = || Error::damaged(&self.path, BAD_COUNTS);
        let size = self.bytes() - TRAILER_BYTES - self.trailer.counts_at.get();
        let mut sealed =
            vec![0; if size <= LONGEST_COUNTS { size as usize } else { return Err(corrupt()) }];
        self.read_at(self.trailer.counts_at.get(), &mut sealed)?;
        unseal(self.identity, &sealed).map(Vec::from).ok_or_else(corrupt)
    }

    /// Checks every checksum, and that no byte lies outside them.
    #[cfg(feature = "solve")]
    pub fn check(&self) -> Result<()> {
        let (mut first, mut last) = ([U64::ZERO], [U64::ZERO]);
        self.offsets(0, &mut first)?;
        self.offsets(self.header.blocks(), &mut last)?;
        if (first[0].get()..last[0].get()) != self.blocks {
            return Err(Error::damaged(&self.path, "its directory is corrupt"));
        }
        self.each_block(0..self.header.blocks(), |_, _| Some(()))?;
        let counts = self.counts()?;
        let is_sound = self.header.is_index()
            || Summary::each_record(&self.header, &counts, &self.trailer, |_, _| {}).is_some();
        if is_sound { Ok(()) } else { Err(Error::damaged(&self.path, BAD_COUNTS)) }
    }

    /// A hash of the values or the keys, however they are compressed.
    pub fn digest(&self) -> u64 {
        self.trailer.digest.get()
    }
}

#[inline]
fn read(file: &dyn RandomAccess, path: &Path, offset: u64, buffer: &mut [u8]) -> Result<()> {
    if offset.saturating_add(buffer.len() as u64) > file.size() {
        return Err(Error::damaged(path, CUT_SHORT));
    }
    file.read_at(offset, buffer).map_err(|cause| match cause.kind() {
        ErrorKind::UnexpectedEof => Error::damaged(path, CUT_SHORT),
        _ => Error::io("read", path)(cause),
    })
}
