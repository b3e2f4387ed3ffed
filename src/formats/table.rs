//! Files of CSV whose columns have headings, with a puzzle in one of them.

use std::collections::VecDeque;
use std::io;

use super::csv::{DELIMITERS, Splitter, split};
use super::document::DocumentParser;
use super::lex::{digits_and_dots, is_comment, is_mostly_cells};
use super::lines::{Lines, MAX_LINE_BYTES, UNNAMED};
use super::node::{Node, NodeValue};
use super::parsed::Parsed;
use super::rules::Rules;
use super::vocabulary::{Role, is_key};
use super::{MIN_PUZZLE_BYTES, Notation};
use crate::error::Error;

/// The most lines of titles above the headings.
const MAX_TITLES: usize = 8;

pub(super) struct CsvTable {
    pub lines: Lines,
    delimiter: u8,
    splitter: Splitter,
    headings: Vec<String>,
    documents: DocumentParser,
    /// What the last title said.
    title: Rules,
}

impl CsvTable {
    /// Takes the lines, if they are such a table.
    pub fn open(lines: &mut Lines, notation: &Notation) -> io::Result<Option<Self>> {
        let mut above = Vec::new();
        let first_row = lines.peek_past(|line| {
            let (letters, cells) =
                (line.matches(char::is_alphabetic).count(), digits_and_dots(line));
            let is_text = letters > cells && cells < MIN_PUZZLE_BYTES;
            let is_empty = cells == 0 && !line.contains(char::is_alphanumeric);
            above.extend(is_text.then(|| line.to_owned()));
            (is_text && above.len() <= MAX_TITLES) || (is_empty && line.len() < MIN_PUZZLE_BYTES)
        })?;
        let columns = above.last().zip(first_row).and_then(|(first, row)| columns(first, &row));
        let Some((delimiter, headings)) = columns else { return Ok(None) };

        let (mut title, mut left) = (Rules::default(), above.len());
        while left > 0
            && let (line, Some(bytes)) = (lines.number(), lines.next()?)
        {
            let text = String::from_utf8_lossy(bytes);
            left -= usize::from(text.contains(char::is_alphabetic));
            if left > 0 {
                title.extend(&rules_in(line, &text));
            }
        }
        let (lines, splitter) = (std::mem::take(lines), Splitter::new(delimiter));
        let documents = DocumentParser::new(notation.clone());
        Ok(Some(Self { lines, delimiter, splitter, headings, documents, title }))
    }

    /// Appends the puzzles of the next row, which may be none. Returns false at the end.
    pub fn read(&mut self, found: &mut VecDeque<Parsed>) -> io::Result<bool> {
        let Some(row) = self.next_row()? else { return Ok(false) };
        if let Some(text) = row.text().filter(|text| !is_mostly_cells(text))
            && let title = rules_in(row.line, text)
            && !title.is_empty()
        {
            self.title = title;
            return Ok(true);
        }
        let mut puzzles = self.documents.read(std::slice::from_ref(&row));
        puzzles.iter_mut().for_each(|puzzle| puzzle.rules.inherit(&self.title));
        found.extend(puzzles);
        Ok(true)
    }

    /// As a record. A line with one field, such as a title, is only its text.
    fn next_row(&mut self) -> io::Result<Option<Node>> {
        let (line, mut len) = (self.lines.number(), 0);
        let fail = |error: Error| {
            Err(io::Error::other(error.within(format_args!("line {line}")).at(UNNAMED, line, None)))
        };
        let unclosed = || fail(Error::input("a quote is not closed"));
        let text = |text: &str| Ok(Some(Node::of_text(line, text)));
        let fields = loop {
            let Some(bytes) = self.lines.next()? else {
                return if len == 0 { Ok(None) } else { unclosed() };
            };
            if len == 0 && bytes.is_empty() {
                return text("");
            }
            len += bytes.len() + 1;
            if len > MAX_LINE_BYTES {
                let cause = format!("the row is past the limit of {MAX_LINE_BYTES} bytes");
                return fail(Error::limit(cause));
            } else if let Some(fields) = self.splitter.feed(bytes) {
                break fields;
            }
        };
        let is_row = |line: &str| {
            line.bytes().filter(|&it| it == self.delimiter).count() + 1 == self.headings.len()
                && is_mostly_cells(line)
        };
        if fields.iter().any(|field| field.lines().skip(1).any(is_row)) {
            return unclosed();
        } else if fields.iter().map(|it| it.trim()).eq(&self.headings) || is_summary(&fields) {
            return text("");
        } else if fields[0].starts_with("# ") || fields[1..].iter().all(String::is_empty) {
            return text(&fields[0]);
        }
        let field = |(at, text): (usize, String)| {
            let heading = self.headings.get(at).cloned();
            (heading.unwrap_or_else(|| format!("column {}", at + 1)), Node::of_text(line, text))
        };
        let value = NodeValue::Map(fields.into_iter().enumerate().map(field).collect());
        Ok(Some(Node { line, value }))
    }
}

fn rules_in(line: usize, text: &str) -> Rules {
    if is_comment(text) { Rules::of_comment(line, text) } else { Rules::of_line(line, text) }
}

/// The delimiter and the headings, if `first` has headings and `second` is a row under them.
fn columns(first: &str, second: &str) -> Option<(u8, Vec<String>)> {
    DELIMITERS[..3].iter().find_map(|&delimiter| {
        let headings = headings(first, delimiter)?;
        let is_row = |fields: Vec<String>| {
            (2..=headings.len() + 2).contains(&fields.len())
                && fields.iter().any(|field| field.len() >= MIN_PUZZLE_BYTES)
        };
        // A quote that is still open holds a puzzle in rows.
        split(second, delimiter).is_none_or(is_row).then_some((delimiter, headings))
    })
}

/// The last row of a spreadsheet may add up its columns.
fn is_summary(fields: &[String]) -> bool {
    let is_label =
        |it: &String| it.len() < MIN_PUZZLE_BYTES && is_key(it, "total sum average mean");
    !fields.iter().any(|field| is_mostly_cells(field)) && fields.iter().take(2).any(is_label)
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
    let is_known = |field: &String| Role::of(field) != Role::Unknown;
    (filled > 1 && fields.iter().all(is_name) && fields.iter().any(is_known)).then_some(fields)
}
