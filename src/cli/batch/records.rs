//! Joins lines into CSV records, whose quoted cells may contain line breaks.

use super::cells::Cells;

/// A record that spans several lines.
pub struct MultilineRecord {
    pub first_line: u64,
    /// The lines so far, joined by LF.
    pub text: String,
}

impl MultilineRecord {
    pub fn new(first_line: u64, line: &str) -> Self {
        Self { first_line, text: line.into() }
    }

    /// Appends a line that begins inside a quoted cell. Returns whether it ends the record.
    pub fn push_line(&mut self, line: &str, cells: &mut Cells) -> bool {
        self.text.push('\n');
        self.text.push_str(line);
        !cells.split(&format!("\"{line}")).has_open_quote()
    }

    /// The lines with their numbers.
    pub fn lines(&self) -> impl Iterator<Item = (u64, &str)> {
        (self.first_line..).zip(self.text.split('\n'))
    }
}
