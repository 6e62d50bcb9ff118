//! A part's header, which says what the part holds and how its blocks are coded.

use super::layout::{PartId, TableId, unseal};
use super::{Form, phrases};
use crate::{Error, Result};
use std::ops::Range;
use std::path::Path;
use zerocopy::little_endian::{U16, U32, U64};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

const MAGIC: [u8; 8] = *b"BKSOLVE\x1a";
const LATEST_VERSION: u32 = 3;
pub(super) const LONGEST_HEADER: u64 = 4096;

/// By their numbers in a file.
const FORMS: [Form; 4] = [Form::Full, Form::Compact, Form::Outcome, Form::Wdl];
const CODINGS: [Coding; 7] = [
    Coding::Records,
    Coding::Steps,
    Coding::Bits,
    Coding::Phrases,
    Coding::Keys,
    Coding::Nibbles,
    Coding::Texts,
];

/// How a block's values become bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Coding {
    /// zstd of the codes, and of an offset and a depth for each deep one.
    Records,
    /// zstd of the codes, and of each deep depth less the one before it.
    Steps,
    /// zstd of one bit for each position.
    Bits,
    Phrases,
    /// zstd of the steps between rising keys. The file is an index, and holds no values.
    Keys,
    /// The same for an index of strings.
    Texts,
    /// As `Steps`, but with two positions to a byte in each block that allows it.
    Nibbles,
}

/// Every version begins so, and ends with its checksum, which tells a newer file from a damaged one.
#[derive(FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
struct Preamble {
    magic: [u8; 8],
    version: U32,
    header_bytes: U32,
}

#[derive(FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
struct Contents {
    positions: U64,
    first: U64,
    end: U64,
    form: u8,
}

/// From version 2 on. Any [`Provenance`] follows, then the dictionary, and then the table's name.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
struct Blocks {
    coding: u8,
    block_bits: u8,
    fingerprint: U64,
    dictionary_bytes: U16,
}

/// From version 3 on.
#[derive(Default, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
struct Provenance {
    code_hash: U64,
    index_digest: U64,
}

pub(crate) struct Header {
    pub table: TableId,
    pub id: PartId,
    pub(super) version: u32,
    pub(super) coding: Coding,
    /// A block holds the indices that agree above this many low bits.
    pub(super) block_bits: u32,
    pub(super) dictionary: Vec<u8>,
}

impl Header {
    /// The header at the start of `file`, and its bytes without their checksum.
    pub(super) fn read<'a>(file: &'a [u8], path: &Path) -> Result<(Self, &'a [u8])> {
        let damaged = |reason| Error::damaged(path, reason);
        let preamble = match Preamble::ref_from_prefix(file) {
            Ok((preamble, _)) if preamble.magic == MAGIC => preamble,
            _ if file.is_empty() => return Err(damaged("it is empty")),
            _ => return Err(damaged("it does not begin as a table does")),
        };
        let bytes =
            file.get(..preamble.header_bytes.get() as usize).and_then(|sealed| unseal(0, sealed));
        let bytes = bytes.ok_or_else(|| damaged("its header fails its checksum"))?;
        let version = preamble.version.get();
        if !(1..=LATEST_VERSION).contains(&version) {
            let reason = format!(
                "is of format version {version}, and this backsolve reads up to {LATEST_VERSION}; use a newer one"
            );
            return Err(Error::Foreign { file: path.into(), reason });
        }
        let header = Self::parse(version, bytes).filter(Self::is_valid);
        Ok((header.ok_or_else(|| damaged("its header is invalid"))?, bytes))
    }

    fn parse(version: u32, bytes: &[u8]) -> Option<Self> {
        let (contents, rest) =
            Contents::ref_from_prefix(bytes.get(size_of::<Preamble>()..)?).ok()?;
        let (blocks, rest) = match version {
            // The form fixed the coding and the size of a block.
            1 => {
                let &(coding, block_bits) =
                    [(0, 14), (0, 16), (2, 17)].get(usize::from(contents.form))?;
                (
                    Blocks {
                        coding,
                        block_bits,
                        fingerprint: 0.into(),
                        dictionary_bytes: 0.into(),
                    },
                    rest,
                )
            }
            _ => Blocks::read_from_prefix(rest).ok()?,
        };
        let (provenance, rest) = match version {
            1 | 2 => (Provenance::default(), rest),
            _ => Provenance::read_from_prefix(rest).ok()?,
        };
        let (dictionary, name) = rest.split_at_checked(blocks.dictionary_bytes.get().into())?;
        let (name, positions) = (str::from_utf8(name).ok()?.into(), contents.positions.get());
        let (form, range) =
            (*FORMS.get(usize::from(contents.form))?, contents.first.get()..contents.end.get());
        Some(Self {
            table: TableId {
                name,
                positions,
                fingerprint: blocks.fingerprint.get(),
                code_hash: provenance.code_hash.get(),
                index_digest: provenance.index_digest.get(),
            },
            id: PartId { form, range },
            version,
            coding: *CODINGS.get(usize::from(blocks.coding))?,
            block_bits: blocks.block_bits.into(),
            dictionary: dictionary.into(),
        })
    }

    fn is_valid(&self) -> bool {
        let Self { id: PartId { form, range }, coding, block_bits, .. } = self;
        let is_whole = *form == Form::Full && range.start == 0 && range.end < 1 << 32;
        let (suits_form, most_bits) = match coding {
            Coding::Records | Coding::Steps => (form.has_depths(), 18),
            Coding::Nibbles => (*form == Form::Full, 18),
            Coding::Bits => (*form == Form::Outcome, 20),
            Coding::Phrases => (*form == Form::Wdl, phrases::MAX_BLOCK_POSITIONS.ilog2()),
            Coding::Keys => (is_whole, 16),
            Coding::Texts => (is_whole, 10),
        };
        suits_form
            && (8..=most_bits).contains(block_bits)
            && !range.is_empty()
            && range.end <= self.table.positions
    }

    pub fn is_index(&self) -> bool {
        matches!(self.coding, Coding::Keys | Coding::Texts)
            && self.id.range.end == self.table.positions
    }

    pub fn blocks(&self) -> u64 {
        self.block_of(self.id.range.end - 1) + 1
    }

    /// The number, within the file, of the block that holds `index`.
    #[inline]
    pub(super) fn block_of(&self, index: u64) -> u64 {
        (index >> self.block_bits) - (self.id.range.start >> self.block_bits)
    }

    #[inline]
    pub(super) fn block_range(&self, block: u64) -> Range<u64> {
        let Range { start, end } = self.id.range;
        let first = ((start >> self.block_bits) + block) << self.block_bits;
        first.max(start)..first.saturating_add(1 << self.block_bits).min(end)
    }
}

#[cfg(feature = "solve")]
impl Header {
    /// A table without a fingerprint has no provenance either, and is written as version 2.
    pub fn new(table: TableId, id: PartId) -> Self {
        // Smaller blocks are quicker to probe, and larger ones pack better and sooner.
        let (coding, block_bits) = match id.form {
            Form::Full => (Coding::Steps, 14),
            Form::Compact => (Coding::Steps, 15),
            Form::Wdl => (Coding::Phrases, 15),
            Form::Outcome => (Coding::Bits, 16),
        };
        let version = if table.fingerprint == 0 { 2 } else { LATEST_VERSION };
        Self { table, id, version, coding, block_bits, dictionary: Vec::new() }
    }

    /// An index records no provenance: each part names it by its digest.
    pub(super) fn of_index(TableId { name, positions, .. }: TableId, is_text: bool) -> Self {
        let table = TableId { name, positions, ..TableId::default() };
        let id = PartId { form: Form::Full, range: 0..table.positions };
        let (coding, block_bits) = if is_text { (Coding::Texts, 10) } else { (Coding::Keys, 12) };
        Self { coding, block_bits, ..Self::new(table, id) }
    }

    /// For the full form of a game whose values mostly fit four bits.
    pub fn in_nibbles(self) -> Self {
        Self { coding: Coding::Nibbles, block_bits: 16, ..self }
    }

    /// With blocks a quarter the size, unless a look-up unpacks none.
    pub fn with_small_blocks(self) -> Self {
        let fewer_bits = if self.coding == Coding::Phrases { 0 } else { 2 };
        Self { block_bits: self.block_bits - fewer_bits, ..self }
    }

    /// Fits the dictionary, if the coding has one, to some blocks whose codes `read` gives.
    pub fn train(&mut self, read: impl Fn(u64, &mut [i8]) -> Result<()> + Sync) -> Result<()> {
        use rayon::prelude::*;
        if self.coding != Coding::Phrases {
            return Ok(());
        }
        let count = self.blocks().min(phrases::SAMPLE_BLOCKS as u64);
        let block = |nth| {
            let range = self.block_range(nth * self.blocks() / count);
            let mut codes = vec![0; (range.end - range.start) as usize];
            read(range.start, &mut codes).map(|()| codes)
        };
        let sample: Vec<Vec<i8>> = (0..count).into_par_iter().map(block).collect::<Result<_>>()?;
        self.dictionary =
            phrases::train(&Vec::from_iter(sample.iter().map(Vec::as_slice)), self.id.positions());
        Ok(())
    }

    /// Without the checksum.
    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let Self { table, id, .. } = self;
        let number = |at: Option<usize>| at.expect("all are listed") as u8;
        let contents = Contents {
            positions: table.positions.into(),
            first: id.range.start.into(),
            end: id.range.end.into(),
            form: number(FORMS.iter().position(|&form| form == id.form)),
        };
        let blocks = Blocks {
            coding: number(CODINGS.iter().position(|&coding| coding == self.coding)),
            block_bits: self.block_bits as u8,
            fingerprint: table.fingerprint.into(),
            dictionary_bytes: (self.dictionary.len() as u16).into(),
        };
        let provenance = Provenance {
            code_hash: table.code_hash.into(),
            index_digest: table.index_digest.into(),
        };
        let provenance = if self.version >= 3 { provenance.as_bytes() } else { &[] };
        let name = table.name.as_bytes();
        let rest =
            [contents.as_bytes(), blocks.as_bytes(), provenance, &self.dictionary, name].concat();
        let header_bytes =
            (size_of::<Preamble>() + rest.len() + super::layout::CHECKSUM_BYTES) as u32;
        let preamble = Preamble {
            magic: MAGIC,
            version: self.version.into(),
            header_bytes: header_bytes.into(),
        };
        [preamble.as_bytes(), &rest].concat()
    }
}
