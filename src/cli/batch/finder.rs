//! Finding the position in each record, past headings and comments.

use super::cells::{Cells, SEPARATORS};
use super::lines::LONGEST_LINE;
use super::records::MultilineRecord;
use super::rows::{Question, echo};
use crate::Table;
use crate::cli::cell::unmarked;
use crate::cli::shell::note;
use serde_json::{Map, Value as Json};

/// A file that opens with more rows of words than this is not a list of positions.
const MOST_HEADINGS: u32 = 10;

/// The errors of spreadsheets that have no mark to tell them from a comment.
const PLAIN_ERRORS: [&str; 3] = ["GETTING_DATA", "NV", "YOK"];

pub struct Finder<'a> {
    table: &'a Table,
    /// The heading of the positions' column, if the user gave one.
    name: Option<&'a str>,
    /// The column that a header gave the positions. Without one, they come first.
    column: Option<usize>,
    cells: Cells,
    /// One for each separator.
    splitters: Vec<Cells>,
    /// The first line of the current record.
    line: u64,
    line_count: u64,
    headings: u32,
    may_header_be_comment: bool,
    /// Whether a line has got a row, after which there are no headings.
    has_begun: bool,
    /// The record whose closing quote has not arrived.
    open_record: Option<MultilineRecord>,
    unclosed_quote_line: Option<u64>,
}

impl<'a> Finder<'a> {
    pub fn new(table: &'a Table, name: Option<&'a str>) -> Self {
        let cells = Cells::new(SEPARATORS);
        Self {
            table,
            name,
            column: None,
            cells,
            splitters: SEPARATORS.chunks(1).map(Cells::new).collect(),
            line: 0,
            line_count: 0,
            headings: 0,
            may_header_be_comment: false,
            has_begun: false,
            open_record: None,
            unclosed_quote_line: None,
        }
    }

    /// Takes the next line, and appends the questions that it completes.
    pub fn read(&mut self, line: &str, questions: &mut Vec<Question>) {
        self.line_count += 1;
        let count_before = questions.len();
        if let Some(mut record) = self.open_record.take() {
            let is_closed = record.push_line(line, &mut self.cells);
            if is_closed || record.text.len() > LONGEST_LINE {
                self.read_multiline_record(&record, is_closed, questions);
            } else {
                self.open_record = Some(record);
            }
        } else {
            self.line = self.line_count;
            questions.extend(self.read_first_line(line));
        }
        self.has_begun |= questions.len() > count_before;
    }

    /// Returns the questions of a record whose quote is still open when the input ends.
    pub fn finish(&mut self) -> Vec<Question> {
        let mut questions = Vec::new();
        if let Some(record) = self.open_record.take() {
            self.read_multiline_record(&record, false, &mut questions);
        }
        questions
    }

    /// Takes the next line as one that cannot be read.
    pub fn refuse(&mut self, line: &str, fault: String) -> Question {
        self.line = self.line_count + 1;
        self.has_begun = true;
        self.question(line, Some(fault))
    }

    /// What is wrong with the input as a whole, once it has ended.
    pub fn fault_at_end(&self) -> Option<String> {
        match self.unclosed_quote_line {
            Some(line) => Some(format!("line {line} opens a quote that never closes")),
            None => (self.headings > 0 && !self.has_begun).then(|| "no line has a position".into()),
        }
    }

    fn read_first_line(&mut self, line: &str) -> Option<Question> {
        if self.may_header_be_comment && !self.has_begun {
            self.discard_contradicted_header(line);
        }
        if self.column.is_none() && self.is_exact_position(line) {
            return Some(self.question(line, None));
        }
        let is_json = self.column.is_none() && line.trim_start().starts_with('{');
        if !is_json && self.opens_record(line) {
            self.open_record = Some(MultilineRecord::new(self.line, line));
            return None;
        }
        match self.find_exact_cell(line) {
            Some(position) => Some(self.question(&position, None)),
            None if is_json => Some(self.read_json(line)),
            None => self.read_row(line),
        }
    }

    /// A header that begins with `#` was a comment if the first row has its position elsewhere.
    fn discard_contradicted_header(&mut self, line: &str) {
        self.cells.split(line);
        let cell = self.cells.iter().nth(self.column.unwrap_or(0)).unwrap_or_default();
        if !self.is_position(&cell) && self.column_of_position() == Some(0) {
            *self = Self {
                line: self.line,
                line_count: self.line_count,
                ..Self::new(self.table, self.name)
            };
        }
    }

    /// Whether the line ends inside a quoted cell. A quote in a comment opens none.
    fn opens_record(&mut self, line: &str) -> bool {
        if !line.contains('"') {
            return false;
        }
        let is_first_column = self.column.unwrap_or(0) == 0;
        let text = if is_first_column { line.trim_start() } else { line };
        !(is_first_column && text.starts_with('#')) && self.cells.split(text).has_open_quote()
    }

    /// A stray quote or two ditto marks also make one cell of several rows. So each other line that
    /// looks like a row gets an error.
    fn read_multiline_record(
        &mut self,
        record: &MultilineRecord,
        is_closed: bool,
        questions: &mut Vec<Question>,
    ) {
        if !is_closed {
            self.unclosed_quote_line.get_or_insert(record.first_line);
        }
        let mut question = match self.find_exact_cell(&record.text) {
            Some(position) => Some(self.question(&position, None)),
            None => self.read_row(&record.text),
        };
        let column = self.column.unwrap_or(0);
        let position_line =
            record.first_line + self.cells.split(&record.text).count_line_breaks_before(column);
        // A lone position on a line of a closed cell is part of a note.
        let min_cell_count = if is_closed { self.cells.iter().count().min(2) } else { 1 };
        for (line, text) in record.lines() {
            if line == position_line {
                questions.extend(question.take());
            } else if self.resembles_row(text, line > record.first_line, min_cell_count) {
                let fault = format!(
                    "it is inside the quote that line {} opens; remove or close that quote",
                    record.first_line
                );
                questions.push(Question { line, text: text.into(), fault: Some(fault) });
            }
        }
    }

    fn resembles_row(&mut self, line: &str, is_continuation: bool, min_cell_count: usize) -> bool {
        let has_ditto = line.split([',', ';', '\t']).skip(1).any(|cell| cell.trim() == "\"");
        self.cells.split(&line.replace('"', ""));
        let cell = self.cells.iter().nth(self.column.unwrap_or(0)).unwrap_or_default();
        is_continuation && has_ditto
            || self.is_position(&cell) && self.cells.iter().count() >= min_cell_count
    }

    /// In a user's game any character may be part of a position, so text is first taken literally.
    fn is_exact_position(&self, text: &str) -> bool {
        self.table.has_free_text()
            && self.table.play(text, &[]).is_ok_and(|written| written == text)
    }

    /// The position's cell, taken literally. Of the separators, the one that leaves the most is meant.
    fn find_exact_cell(&mut self, record: &str) -> Option<String> {
        if !self.table.has_free_text() {
            return None;
        }
        for cells in &mut self.splitters {
            cells.split(record);
        }
        let column = self.column.unwrap_or(0);
        let cells = self.splitters.iter().filter_map(|cells| cells.exact(column)).map(unmarked);
        let positions = cells.filter(|cell| self.is_exact_position(cell));
        positions.max_by_key(|cell| cell.len()).map(String::from)
    }

    fn read_row(&mut self, record: &str) -> Option<Question> {
        let is_header = !self.has_begun && self.column.is_none() && self.adopt_header(record);
        let column = self.column.unwrap_or(0);
        let cells = self.cells.split(if column == 0 { record.trim_start() } else { record });
        let cell = cells.iter().nth(column).unwrap_or_default().into_owned();
        let first = cells.iter().find(|cell| !cell.is_empty())?.into_owned();
        let has_position_cell = column > 0 && cells.iter().count() > column;
        let shown = if cell.is_empty() { &first } else { &cell };
        if !is_header && is_spreadsheet_error(shown) {
            let fault = format!("{} is a spreadsheet's error; mend its formula", echo(shown));
            return Some(self.question(shown, Some(fault)));
        }
        if !is_header
            && first.starts_with('#')
            && (!has_position_cell || self.is_comment(&first, &cell))
        {
            return None;
        }
        let mut question = Question { line: self.line, text: cell, fault: None };
        question.text.truncate(question.text.find('#').unwrap_or(usize::MAX));
        if is_header || !self.has_begun && self.is_heading(&question.text) {
            self.headings += 1;
            note(format_args!("line {}: skipped the heading {}", self.line, echo(record.trim())));
            return None;
        }
        question.fault = self.wrong_column(&question.text);
        Some(question)
    }

    /// Whether a row that begins with `#` is a comment, given its cell in the positions' column.
    /// If that cell is a position or a mistyped one, or if no space follows the `#`, it is data.
    fn is_comment(&self, first_cell: &str, cell: &str) -> bool {
        let is_prose = !self.is_position(cell) && reads_as_words(cell, &self.table.start());
        first_cell.starts_with("# ") && (cell.is_empty() || is_prose)
    }

    fn read_json(&self, line: &str) -> Question {
        let field = serde_json::from_str::<Map<String, Json>>(line)
            .map(|object| object.into_iter().find(|(name, _)| self.is_name(name)));
        let fault = match field {
            Ok(Some((_, Json::String(position)))) => return self.question(&position, None),
            Ok(Some((_, key))) => return self.question(&key.to_string(), None),
            Ok(None) => format!("it has no field {:?}; name another with --column", self.name()),
            Err(cause) => format!("it is not one whole JSON object (column {})", cause.column()),
        };
        self.question(line, Some(fault))
    }

    /// Whether the line names the positions' column. That settles the separator too, where other
    /// cells come first.
    fn adopt_header(&mut self, line: &str) -> bool {
        let first = self.cells.split(line).iter().next().unwrap_or_default().into_owned();
        // A comment that mentions the column has a space after its comma, and a header has none.
        let has_unpadded_name = (line.split([',', ';', '\t']))
            .any(|cell| !cell.starts_with(' ') && self.is_name(cell.trim_matches('"')));
        let is_comment = first.starts_with('#') && first != "#" && !has_unpadded_name;
        if is_comment || self.is_position(&first) || !self.cells.iter().any(|c| self.is_name(&c)) {
            return false;
        }
        // Tabs go first, since the others would take one for the padding of a cell.
        for separator in SEPARATORS.chunks(1).rev() {
            let mut cells = Cells::new(separator);
            self.column = cells.split(line).iter().position(|cell| self.is_name(&cell));
            match self.column {
                None => continue,
                Some(0) => {}
                Some(_) => self.cells = cells,
            }
            self.splitters = vec![Cells::new(separator)];
            break;
        }
        self.may_header_be_comment = self.column.is_some() && first.starts_with('#');
        self.column.is_some()
    }

    /// Whether a row before the first position, with this in the positions' column, is no data.
    fn is_heading(&self, cell: &str) -> bool {
        let is_text = match self.column {
            None => cell.is_empty() || reads_as_words(cell, &self.table.start()),
            // A row of units, which has no figures.
            Some(_) => {
                cell.is_empty() && !self.cells.iter().any(|cell| cell.parse::<f64>().is_ok())
            }
        };
        is_text && self.headings < MOST_HEADINGS && self.column_of_position().is_none()
    }

    /// Why the first column will not do, in a file without a header.
    fn wrong_column(&self, cell: &str) -> Option<String> {
        if self.column.is_some() {
            None
        } else if let Some(name) = self.name {
            Some(format!("no line above it has the heading {name:?} that --column gives"))
        } else if self.has_begun || self.is_position(cell) {
            None
        } else {
            let column = self.column_of_position()? + 1;
            Some(format!(
                "the position is in column {column}; head that column `position`, or give its \
                 heading with --column"
            ))
        }
    }

    fn column_of_position(&self) -> Option<usize> {
        self.cells.iter().position(|cell| self.is_position(&cell))
    }

    fn is_position(&self, text: &str) -> bool {
        !text.is_empty() && self.table.play(text, &[]).is_ok()
    }

    fn name(&self) -> &str {
        self.name.unwrap_or("position").trim()
    }

    fn is_name(&self, text: &str) -> bool {
        text.trim().to_lowercase() == self.name().to_lowercase()
    }

    fn question(&self, text: &str, fault: Option<String>) -> Question {
        Question { line: self.line, text: text.into(), fault }
    }
}

/// Whether a cell is `#N/A`, `#REF!`, `#NAME?` or one of their kind, in any language.
fn is_spreadsheet_error(cell: &str) -> bool {
    let Some(name) = cell.strip_prefix('#') else { return false };
    let is_shouted = name.contains(char::is_uppercase)
        && !name.contains(|c: char| c.is_lowercase() || c.is_whitespace());
    let is_not_available = name.chars().count() == 3 && name.contains('/');
    is_shouted && (name.ends_with(['!', '?']) || is_not_available || PLAIN_ERRORS.contains(&name))
}

/// Whether text is words, and not moves or a slip in writing a position such as `example`: it does
/// not begin as a board, a key or a cell does, and most of its letters are foreign.
fn reads_as_words(text: &str, example: &str) -> bool {
    let text = text.to_lowercase();
    let first_word = text.split_whitespace().next().unwrap_or_default();
    // An `x` is a counter, which an empty board does not show, or is part of a size.
    let is_letter = |c: char| c.is_alphabetic() && c != 'x';
    let after_letter = text.split_once(is_letter).unwrap_or_default().1;
    if first_word.contains('/')
        || text.starts_with('[')
        || after_letter.starts_with(char::is_numeric)
    {
        return false;
    }
    let (foreign, own): (Vec<char>, Vec<char>) = (text.chars())
        .filter(|&c| c.is_alphabetic() || c == '.')
        .partition(|&c| is_letter(c) && !example.contains(c));
    // One foreign letter, however often it comes, is a wrong symbol for a counter.
    foreign.len() > own.len() && foreign.iter().any(|&letter| letter != foreign[0])
}
