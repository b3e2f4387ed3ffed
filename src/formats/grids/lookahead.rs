//! The lines that have been looked at, and not yet taken.

use std::collections::VecDeque;
use std::io;

use super::blocks;
use super::classify::{LineKind, classify};
use super::row::Row;
use crate::formats::import::ImportSource;
use crate::formats::lex::{is_border, is_border_without_cells, is_comment, with_line_feeds, words};
use crate::formats::lines::{Lines, MAX_LINE_BYTES};
use crate::formats::parsed::Content;
use crate::formats::rules::maps::RegionMap;
use crate::formats::rules::{Claim, Rules};
use crate::formats::{Format, MAX_CHARACTERS, MAX_SIDE, Notation, links, solo};

/// No puzzle takes more lines: it allows a border and a gap after each of 100 rows.
const MAX_LINES: usize = 400;
/// Nor does any have more comments among its rows.
const MAX_COMMENTS: usize = 1 << 16;
/// The parts of a `.sdk` file that hold a player's progress.
const PLAYERS_SECTIONS: [&str; 3] = ["[State]", "[PencilMarks]", "[Colours]"];

/// A line, or one of several puzzles on it.
pub struct LineEntry {
    pub line: usize,
    /// As it stands, for forms in which spaces count. It is empty for a whole puzzle.
    pub text: String,
    pub kind: LineKind,
    /// What shares the line with its cells.
    pub margin: String,
}

#[derive(Default)]
pub struct Lookahead {
    pub lines: Lines,
    pub entries: VecDeque<LineEntry>,
    /// Each with its line. They are apart, as a grid goes on past them.
    pub comments: VecDeque<(usize, String)>,
    /// If the lines are not those of the file: the number that each goes by.
    origins: Vec<u32>,
    pub notation: Notation,
    pub format: Option<Format>,
    /// How many rows the last grid has, by the width of its last.
    height: usize,
    follows_row: bool,
    /// The lines left of a player's section, which has one for each row.
    players_lines: usize,
}

impl Lookahead {
    pub fn new(lines: Lines, notation: Notation, format: Option<Format>) -> Self {
        Self { lines, notation, format, height: 9, ..Self::default() }
    }

    /// Goes on with texts that are parts of a file. Each comes with its line there.
    pub fn restart(&mut self, texts: &[(usize, &str)]) {
        let (mut bytes, mut origins) = (Vec::new(), Vec::new());
        for &(origin, text) in texts {
            for line in with_line_feeds(text).split('\n') {
                bytes.extend(line.bytes().chain([b'\n']));
                origins.push(origin as u32);
            }
        }
        let (lines, notation) = (Lines::of_text(bytes), std::mem::take(&mut self.notation));
        *self = Self { origins, ..Self::new(lines, notation, self.format) };
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty() && self.comments.is_empty()
    }

    /// Whether the next line has begun to arrive. A line that only its neighbours can explain has
    /// not, until a row follows it.
    pub fn is_ready(&mut self) -> io::Result<bool> {
        for index in 0.. {
            while self.entries.len() == index && self.comments.is_empty() {
                if !self.lines.is_ready() {
                    return Ok(false);
                } else if !self.read_line()? {
                    return Ok(true);
                }
            }
            match self.entries.get(index).map(|entry| &entry.kind) {
                Some(LineKind::Empty | LineKind::Border(Some(_))) if index < MAX_SIDE => {}
                Some(LineKind::Row(row))
                    if row.is_doubtful
                        && index < MAX_SIDE
                        && Rules::of_line(0, &self.entries[index].text).is_empty() => {}
                Some(LineKind::Gap | LineKind::Border(None)) if (1..MAX_SIDE).contains(&index) => {}
                _ => break,
            }
        }
        Ok(true)
    }

    pub fn is_at_end(&self) -> bool {
        self.is_empty() && self.lines.is_finished()
    }

    pub fn peek(&mut self, index: usize) -> io::Result<Option<&LineEntry>> {
        while self.entries.len() <= index
            && index < MAX_LINES
            && self.comments.len() < MAX_COMMENTS
            && self.read_line()?
        {}
        Ok(self.entries.get(index))
    }

    /// Returns false at the end of the input.
    pub fn read_line(&mut self) -> io::Result<bool> {
        let number = self.lines.number();
        let line = self.origins.get(number - 1).map_or(number, |&origin| origin as usize);
        let Some(bytes) = self.lines.next()? else { return Ok(false) };
        let (is_too_long, text) =
            (bytes.len() > MAX_LINE_BYTES, String::from_utf8_lossy(bytes).into_owned());
        let trimmed = text.trim();
        if trimmed.starts_with('[') && trimmed.ends_with(']') && !trimmed.contains(char::is_numeric)
        {
            self.players_lines =
                if PLAYERS_SECTIONS.contains(&trimmed) { self.height + 1 } else { 0 };
        }
        let whole = |content| vec![LineKind::whole(line, content)];
        let kinds = match self.format {
            _ if is_comment(trimmed) => {
                self.comments.push_back((line, text));
                return Ok(true);
            }
            _ if self.players_lines > 0 => {
                self.players_lines -= usize::from(!trimmed.is_empty() && !is_border(trimmed));
                return Ok(true);
            }
            _ if is_too_long => {
                let cause = format!("the line is past the limit of {MAX_LINE_BYTES} bytes");
                whole(Content::Malformed(cause))
            }
            Some(Format::Fpuzzles) if !trimmed.is_empty() => {
                let data = || ImportSource::PackedJson(trimmed.into());
                whole(Content::ImportSource(links::parse(trimmed).unwrap_or_else(data)))
            }
            Some(Format::Line) if trimmed.starts_with('.') && trimmed.contains('~') => {
                whole(Content::ImportSource(ImportSource::Iss(trimmed.into())))
            }
            _ => match self.block(line, &text)? {
                Some(block) => vec![block],
                None => classify(line, &text, &self.notation.symbols),
            },
        };
        let margin = margin(&text, &kinds);
        for kind in kinds {
            let narrow = kind.row().filter(|row| !self.is_whole(row));
            if kind.row().is_some() {
                self.height = narrow.map_or(1, Row::width);
            }
            self.follows_row = narrow.is_some_and(|row| !row.is_doubtful)
                || (self.follows_row && matches!(kind, LineKind::Border(_)));
            let is_needed = match &kind {
                LineKind::Row(row) => !row.is_too_wide(&self.notation.symbols),
                other => matches!(other, LineKind::Empty | LineKind::Gap | LineKind::Note),
            };
            let text = if is_needed { text.clone() } else { String::new() };
            self.entries.push_back(LineEntry { line, text, kind, margin: margin.clone() });
        }
        Ok(true)
    }

    /// What begins with this line and is no grid of values, with the lines that it takes.
    fn block(&mut self, line: usize, text: &str) -> io::Result<Option<LineKind>> {
        let is_line_by_line = self.format == Some(Format::Line)
            || self.notation.side.is_some_and(|side| side * side == text.len());
        if let Some(found) = solo::read(line, text, &self.notation) {
            return Ok(Some(LineKind::Whole(Box::new(found))));
        } else if (text.len() <= MAX_CHARACTERS && is_line_by_line) || is_border_without_cells(text)
        {
            return Ok(None);
        } else if !self.follows_row
            && let Some(codes) = blocks::take_samurai(text, &mut self.lines)?
        {
            return Ok(Some(LineKind::whole(line, Content::Samurai(codes))));
        }
        let map = blocks::take_map(text, self.follows_row, &mut self.lines)?;
        Ok(map.map(|map| LineKind::Clues(Rules::of(line, text, Claim::Map(map)))))
    }

    /// The row at a place that [`rows`](Self::rows) returned.
    pub fn row(&self, index: usize) -> &Row {
        self.entries[index].kind.row().expect("only the places of rows are handed out")
    }

    /// Whether a row is a whole puzzle by its width alone.
    pub fn is_whole(&self, row: &Row) -> bool {
        let fills = |side: usize| side > 1 && row.width() == side * side;
        row.is_too_wide(&self.notation.symbols) || self.notation.side.is_some_and(fills)
    }

    /// The places of the next rows of a grid from `start` on: `most` at the most.
    pub fn rows(&mut self, start: usize, most: usize) -> io::Result<Vec<usize>> {
        self.rows_while(start, most, |input, row| !input.is_whole(row))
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
                LineKind::Row(row) if belongs(self, row) => rows.push(index),
                LineKind::Gap | LineKind::Empty | LineKind::Border(_) => {}
                _ => break,
            }
            index += 1;
        }
        Ok(rows)
    }

    /// Whether an empty line comes between this row and the one before it.
    pub fn follows_gap(&self, index: usize) -> bool {
        self.between_rows(index).any(LineKind::is_gap)
    }

    pub fn follows_border(&self, index: usize) -> bool {
        self.between_rows(index).any(|kind| matches!(kind, LineKind::Border(_)))
    }

    fn between_rows(&self, index: usize) -> impl Iterator<Item = &LineKind> {
        let before = self.entries.range(..index).rev().map(|entry| &entry.kind);
        before.take_while(|kind| !matches!(kind, LineKind::Row(_)))
    }

    /// Returns what the margins of those lines say.
    pub fn take(&mut self, entries: usize) -> Rules {
        let (mut rules, mut all, line) = (Rules::default(), String::new(), self.entries[0].line);
        for entry in self.entries.drain(..entries).filter(|entry| !entry.margin.is_empty()) {
            rules.extend(&Rules::of_margin(entry.line, &entry.margin));
            all.extend([&entry.margin, "\n"]);
        }
        if let Some(map) =
            RegionMap::of_text(&all).filter(|_| entries > 1 && all.lines().all(is_row_of_map))
        {
            rules.add(line, &all, Claim::Map(map));
        }
        rules
    }
}

/// One word, or a short one for each cell. Notes that every row has may be as long by chance.
fn is_row_of_map(margin: &str) -> bool {
    words(margin).count() == 1 || words(margin).all(|word| word.len() <= 2)
}

/// The line without its cells. HoDoKu's fields are all known.
fn margin(line: &str, kinds: &[LineKind]) -> String {
    let mut rows = kinds.iter().filter_map(LineKind::row).map(|row| &row.text).peekable();
    if rows.peek().is_none_or(|first| first.len() == line.len()) || line.starts_with(':') {
        return String::new();
    }
    rows.fold(line.to_owned(), |rest, cells| rest.replacen(cells, "", 1))
}
