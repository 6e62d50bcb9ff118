//! Splitting a record into its cells.

use crate::text::unquoted;
use csv::{Position, Reader, ReaderBuilder, StringRecord};
use std::borrow::Cow;
use std::io::{Cursor, SeekFrom};

pub const SEPARATORS: &[u8] = b",;\t";

/// The cells of one record. The reader is given one record at a time, because the separator is
/// known only after the header, and because a program may wait for each answer.
pub struct Cells {
    /// Each of these parts cells.
    separators: &'static [u8],
    reader: Reader<Cursor<Vec<u8>>>,
    record: StringRecord,
}

impl Cells {
    pub fn new(separators: &'static [u8]) -> Self {
        let reader = (ReaderBuilder::new().delimiter(separators[0]).has_headers(false))
            .flexible(true)
            .from_reader(Cursor::default());
        Self { separators, reader, record: StringRecord::new() }
    }

    pub fn split(&mut self, line: &str) -> &Self {
        let (first, input) = (self.separators[0], self.reader.get_mut().get_mut());
        input.clear();
        input.extend(line.as_bytes());
        for &other in &self.separators[1..] {
            input.iter_mut().for_each(|byte| *byte = if *byte == other { first } else { *byte });
        }
        input.push(b'\n');
        (self.reader.seek_raw(SeekFrom::Start(0), Position::new()))
            .and_then(|()| self.reader.read_record(&mut self.record))
            .expect("any text in memory is a record");
        self
    }

    /// The cells, without the spaces and quotes around them.
    pub fn iter(&self) -> impl Iterator<Item = Cow<'_, str>> {
        let mut fields = self.record.iter();
        std::iter::from_fn(move || {
            let first = unquoted(fields.next()?);
            let mut cell = Cow::from(first);
            // People paste the keys of `dodgem-game` without quotes around their commas.
            let mut open = if first.starts_with('[') { brackets_opened(first) } else { 0 };
            while open > 0
                && let Some(more) = fields.next()
            {
                cell.to_mut().extend([",", unquoted(more)]);
                open += brackets_opened(more);
            }
            Some(cell)
        })
    }

    /// A cell, letter for letter.
    pub fn exact(&self, column: usize) -> Option<&str> {
        self.record.get(column)
    }

    /// Whether the text, which must be a single line, ends inside a quoted cell.
    pub fn has_open_quote(&self) -> bool {
        self.record.as_slice().ends_with('\n')
    }

    /// The line breaks in the cells before `column`.
    pub fn count_line_breaks_before(&self, column: usize) -> u64 {
        self.record.iter().take(column).map(|cell| cell.matches('\n').count() as u64).sum()
    }
}

fn brackets_opened(text: &str) -> i32 {
    text.bytes().map(|byte| i32::from(byte == b'[') - i32::from(byte == b']')).sum()
}
