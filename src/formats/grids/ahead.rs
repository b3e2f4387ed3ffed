//! The lines that have been looked at, and not yet taken.

use std::collections::VecDeque;
use std::io;

use super::kind::{Kind, is_comment, kinds};
use super::row::Row;
use crate::formats::import::Link;
use crate::formats::item::{Format, Notation};
use crate::formats::lines::{Lines, MAX_LINE_BYTES};

/// No puzzle takes more lines: it allows a border and a gap after each of 100 rows.
const MAX_LINES: usize = 400;
/// The parts of a `.sdk` file that hold a player's progress.
const PLAYERS_SECTIONS: [&str; 3] = ["[State]", "[PencilMarks]", "[Colours]"];

pub(super) struct Entry {
    pub line: usize,
    /// As it stands, for forms in which spaces count. It is empty for a whole puzzle.
    pub text: String,
    pub kind: Kind,
}

pub(super) struct Ahead {
    pub lines: Lines,
    pub entries: VecDeque<Entry>,
    /// If the lines are not those of the file: the number that each goes by.
    pub origins: Vec<u32>,
    notation: Notation,
    format: Option<Format>,
    is_in_players_section: bool,
}

impl Ahead {
    pub fn new(lines: Lines, notation: Notation, format: Option<Format>) -> Self {
        Self {
            lines,
            entries: VecDeque::new(),
            origins: Vec::new(),
            notation,
            format,
            is_in_players_section: false,
        }
    }

    pub fn peek(&mut self, index: usize) -> io::Result<Option<&Entry>> {
        while self.entries.len() <= index && index < MAX_LINES && self.read_line()? {}
        Ok(self.entries.get(index))
    }

    /// Returns false at the end of the input.
    pub fn read_line(&mut self) -> io::Result<bool> {
        let number = self.lines.number();
        let line = self.origins.get(number - 1).map_or(number, |&origin| origin as usize);
        let Some(bytes) = self.lines.next()? else { return Ok(false) };
        let text = String::from_utf8_lossy(bytes);
        let trimmed = text.trim();
        if trimmed.starts_with('[') && trimmed.ends_with(']') {
            self.is_in_players_section = PLAYERS_SECTIONS.contains(&trimmed);
        }
        let kinds = match self.format {
            _ if is_comment(trimmed) || self.is_in_players_section => Vec::new(),
            _ if bytes.len() > MAX_LINE_BYTES => {
                vec![Kind::Refused(format!("the line is past the limit of {MAX_LINE_BYTES} bytes"))]
            }
            Some(Format::Fpuzzles) if !trimmed.is_empty() => {
                vec![Kind::Link(Link::parse(trimmed).unwrap_or(Link::Fpuzzles(trimmed.into())))]
            }
            Some(Format::Line) if trimmed.starts_with('.') && trimmed.contains('~') => {
                vec![Kind::Link(Link::Iss(trimmed.into()))]
            }
            _ => kinds(&text, &self.notation.symbols),
        };
        for kind in kinds {
            let is_needed = match &kind {
                Kind::Row(row) => !row.is_too_wide(&self.notation.symbols),
                other => matches!(other, Kind::Empty | Kind::Gap | Kind::Note),
            };
            let text = if is_needed { text.to_string() } else { String::new() };
            self.entries.push_back(Entry { line, text, kind });
        }
        Ok(true)
    }

    /// The row at a place that [`rows`](Self::rows) returned.
    pub fn row(&self, index: usize) -> &Row {
        match &self.entries[index].kind {
            Kind::Row(row) => row,
            _ => unreachable!("only the places of rows are handed out"),
        }
    }

    /// Whether a row is a whole puzzle by its width alone.
    pub fn is_whole(&self, row: &Row) -> bool {
        let fills = |side: usize| side > 1 && row.width() == side * side;
        row.is_too_wide(&self.notation.symbols) || self.notation.side.is_some_and(fills)
    }

    /// The places of the next rows of a grid from `start` on: `most` at the most.
    pub fn rows(&mut self, start: usize, most: usize) -> io::Result<Vec<usize>> {
        self.rows_while(start, most, |ahead, row| !ahead.is_whole(row))
    }

    /// The same, as long as they have this width.
    pub fn rows_of(&mut self, width: usize, start: usize, most: usize) -> io::Result<Vec<usize>> {
        self.rows_while(start, most, |_, row| row.width() == width)
    }

    /// Gaps and borders are passed over. Any other line ends the rows.
    pub fn rows_while(
        &mut self,
        start: usize,
        most: usize,
        belongs: impl Fn(&Self, &Row) -> bool,
    ) -> io::Result<Vec<usize>> {
        let (mut rows, mut index) = (Vec::new(), start);
        while rows.len() < most && self.peek(index)?.is_some() {
            match &self.entries[index].kind {
                Kind::Row(row) if belongs(self, row) => rows.push(index),
                Kind::Gap | Kind::Empty | Kind::Border(_) => {}
                _ => break,
            }
            index += 1;
        }
        Ok(rows)
    }

    /// Whether an empty line comes between this row and the one before it.
    pub fn follows_gap(&self, index: usize) -> bool {
        self.between_rows(index).any(|kind| matches!(kind, Kind::Gap | Kind::Empty))
    }

    pub fn follows_border(&self, index: usize) -> bool {
        self.between_rows(index).any(|kind| matches!(kind, Kind::Border(_)))
    }

    fn between_rows(&self, index: usize) -> impl Iterator<Item = &Kind> {
        let before = self.entries.range(..index).rev().map(|entry| &entry.kind);
        before.take_while(|kind| !matches!(kind, Kind::Row(_)))
    }

    pub fn take(&mut self, entries: usize) {
        self.entries.drain(..entries);
    }
}
