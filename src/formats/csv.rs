//! The fields of a line of CSV, and files whose columns have headings.

use std::cell::RefCell;
use std::io;

use csv_core::{ReadRecordResult, ReaderBuilder};

use super::MIN_PUZZLE_BYTES;
use super::borders::is_mostly_cells;
use super::lines::{Lines, MAX_LINE_BYTES};
use super::node::{Node, Value};
use super::rules::{Role, is_key};

/// In the order in which they are tried. Bars are those of a drawn table.
pub(super) const DELIMITERS: [u8; 4] = *b";,\t|";

struct Parser {
    reader: csv_core::Reader,
    bytes: Vec<u8>,
    ends: Vec<usize>,
    /// How much of those the record has so far.
    filled: (usize, usize),
}

impl Parser {
    fn new(delimiter: u8) -> Self {
        let reader = ReaderBuilder::new().delimiter(delimiter).build();
        Self { reader, bytes: Vec::new(), ends: Vec::new(), filled: (0, 0) }
    }

    /// Takes a line, and gives the fields unless the line ends inside quotes.
    fn feed(&mut self, line: &[u8]) -> Option<Vec<String>> {
        let mut result = ReadRecordResult::InputEmpty;
        for part in [line, b"\n"].into_iter().filter(|part| !part.is_empty()) {
            let (bytes, ends) = self.filled;
            self.bytes.resize(self.bytes.len().max(bytes + part.len() + 1), 0);
            self.ends.resize(self.ends.len().max(ends + part.len() + 1), 0);
            let read =
                self.reader.read_record(part, &mut self.bytes[bytes..], &mut self.ends[ends..]);
            (result, self.filled) = (read.0, (bytes + read.2, ends + read.3));
        }
        (result == ReadRecordResult::Record).then(|| {
            let ends = &self.ends[..std::mem::take(&mut self.filled).1];
            let field = |(start, &end): (&usize, _)| {
                String::from_utf8_lossy(&self.bytes[*start..end]).into_owned()
            };
            [0].iter().chain(ends).zip(ends).map(field).collect()
        })
    }
}

/// The fields of one line. `None` if a quote is not closed.
pub(super) fn split(line: &str, delimiter: u8) -> Option<Vec<String>> {
    thread_local! {
        // A parser takes far longer to build than a line takes to split.
        static PARSERS: RefCell<[Option<Parser>; DELIMITERS.len()]> = RefCell::default();
    }
    if line.is_empty() {
        return Some(vec![String::new()]);
    }
    let place = DELIMITERS.iter().position(|&known| known == delimiter)?;
    PARSERS.with_borrow_mut(|parsers| {
        let parser = parsers[place].get_or_insert_with(|| Parser::new(delimiter));
        parser.reader.reset();
        parser.filled = (0, 0);
        parser.feed(line.as_bytes())
    })
}

/// Columns under headings, with a puzzle in one of them.
pub(super) struct Table {
    delimiter: u8,
    headings: Vec<String>,
    parser: Parser,
}

impl Table {
    /// If `first` has the headings, and `second` is a row under them.
    pub fn new(first: &str, second: &str) -> Option<Self> {
        DELIMITERS[..3].iter().find_map(|&delimiter| {
            let headings = headings(first, delimiter)?;
            let is_row = |fields: Vec<String>| {
                (2..=headings.len() + 2).contains(&fields.len())
                    && fields.iter().any(|field| field.len() >= MIN_PUZZLE_BYTES)
            };
            // A quote that is still open holds a puzzle in rows.
            split(second, delimiter).is_none_or(is_row).then(|| Self {
                delimiter,
                headings,
                parser: Parser::new(delimiter),
            })
        })
    }

    /// The next row as a record. A line with one field, such as a title, is only its text.
    pub fn next(&mut self, lines: &mut Lines) -> io::Result<Option<Node>> {
        let (line, mut len) = (lines.number(), 0);
        let fault = |cause: &str| io::Error::other(format!("line {line}: {cause}"));
        let unclosed = || fault("a quote is not closed");
        let fields = loop {
            let Some(bytes) = lines.next()? else {
                return if len == 0 { Ok(None) } else { Err(unclosed()) };
            };
            if len == 0 && bytes.is_empty() {
                return Ok(Some(Node::of_text(line, "")));
            }
            len += bytes.len() + 1;
            if len > MAX_LINE_BYTES {
                return Err(fault(&format!("the row is past the limit of {MAX_LINE_BYTES} bytes")));
            } else if let Some(fields) = self.parser.feed(bytes) {
                break fields;
            }
        };
        let is_row = |line: &str| {
            line.bytes().filter(|&it| it == self.delimiter).count() + 1 == self.headings.len()
                && is_mostly_cells(line)
        };
        if fields.iter().any(|field| field.lines().skip(1).any(is_row)) {
            return Err(unclosed());
        } else if fields.iter().map(|field| field.trim()).eq(&self.headings) || is_summary(&fields)
        {
            return Ok(Some(Node::of_text(line, "")));
        } else if fields[0].starts_with("# ") || fields[1..].iter().all(String::is_empty) {
            return Ok(Some(Node::of_text(
                line,
                fields.into_iter().find(|it| !it.is_empty()).unwrap_or_default(),
            )));
        }
        let heading = |at: usize| {
            self.headings.get(at).cloned().unwrap_or_else(|| format!("column {}", at + 1))
        };
        let fields = fields
            .into_iter()
            .enumerate()
            .map(|(at, text)| (heading(at), Node::of_text(line, text)));
        Ok(Some(Node { line, value: Value::Map(fields.collect()) }))
    }
}

/// The last row of a spreadsheet may add up its columns.
fn is_summary(fields: &[String]) -> bool {
    !fields.iter().any(|field| is_mostly_cells(field))
        && fields
            .iter()
            .take(2)
            .any(|field| field.len() < MIN_PUZZLE_BYTES && is_key(field, "total sum average mean"))
}

/// Words, of which one is known as the name of a column.
fn headings(line: &str, delimiter: u8) -> Option<Vec<String>> {
    line.as_bytes().contains(&delimiter).then_some(())?;
    let fields: Vec<_> = split(line, delimiter)?.iter().map(|it| it.trim().to_owned()).collect();
    let is_name = |field: &String| {
        field.is_empty()
            || field == "#"
            || field.chars().filter(|it| it.is_alphabetic()).count() * 2 >= field.len()
    };
    let filled = fields.iter().filter(|field| !field.is_empty()).count();
    (filled > 1
        && fields.iter().all(is_name)
        && fields.iter().any(|field| Role::of(field) != Role::Unknown))
    .then_some(fields)
}
