//! The lines that have been looked at, and not yet taken.

use std::collections::VecDeque;
use std::io;

use super::kind::{Kind, is_comment, kinds};
use super::row::Row;
use super::{blocks, solo};
use crate::formats::borders::{is_border, words};
use crate::formats::import::Link;
use crate::formats::item::{Format, Notation};
use crate::formats::lines::{Lines, MAX_LINE_BYTES};
use crate::formats::rules::maps::Map;
use crate::formats::rules::{Claim, Content, Found, Rules};
use crate::formats::symbols::MAX_CHARACTERS;

/// No puzzle takes more lines: it allows a border and a gap after each of 100 rows.
const MAX_LINES: usize = 400;
/// Nor does any have more comments among its rows.
const MAX_COMMENTS: usize = 1 << 16;
/// The parts of a `.sdk` file that hold a player's progress.
const PLAYERS_SECTIONS: [&str; 3] = ["[State]", "[PencilMarks]", "[Colours]"];

pub(super) struct Entry {
    pub line: usize,
    /// As it stands, for forms in which spaces count. It is empty for a whole puzzle.
    pub text: String,
    pub kind: Kind,
    /// What shares the line with its cells.
    pub margin: String,
}

pub(super) struct Ahead {
    pub lines: Lines,
    pub entries: VecDeque<Entry>,
    /// Each with its line. They are apart, as a grid goes on past them.
    pub comments: VecDeque<(usize, String)>,
    /// If the lines are not those of the file: the number that each goes by.
    pub origins: Vec<u32>,
    notation: Notation,
    format: Option<Format>,
    /// How many rows the last grid has, by the width of its last.
    height: usize,
    follows_row: bool,
    /// The lines left of a player's section, which has one for each row.
    players_lines: usize,
}

impl Ahead {
    pub fn new(lines: Lines, notation: Notation, format: Option<Format>) -> Self {
        Self {
            lines,
            entries: VecDeque::new(),
            comments: VecDeque::new(),
            origins: Vec::new(),
            notation,
            format,
            height: 9,
            follows_row: false,
            players_lines: 0,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty() && self.comments.is_empty()
    }

    pub fn peek(&mut self, index: usize) -> io::Result<Option<&Entry>> {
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
                vec![Kind::Refused(format!("the line is past the limit of {MAX_LINE_BYTES} bytes"))]
            }
            Some(Format::Fpuzzles) if !trimmed.is_empty() => {
                vec![Kind::Link(Link::parse(trimmed).unwrap_or(Link::Fpuzzles(trimmed.into())))]
            }
            Some(Format::Line) if trimmed.starts_with('.') && trimmed.contains('~') => {
                vec![Kind::Link(Link::Iss(trimmed.into()))]
            }
            _ => self
                .block(line, &text)?
                .map_or_else(|| kinds(&text, &self.notation.symbols), |it| vec![it]),
        };
        let margin = margin(&text, &kinds);
        for kind in kinds {
            let is_narrow = matches!(&kind, Kind::Row(row) if !self.is_whole(row));
            if let Kind::Row(row) = &kind {
                self.height = if is_narrow { row.width() } else { 1 };
            }
            self.follows_row = (is_narrow && !matches!(&kind, Kind::Row(row) if row.is_doubtful))
                || (self.follows_row && matches!(kind, Kind::Border(_)));
            let is_needed = match &kind {
                Kind::Row(row) => !row.is_too_wide(&self.notation.symbols),
                other => matches!(other, Kind::Empty | Kind::Gap | Kind::Note),
            };
            let text = if is_needed { text.clone() } else { String::new() };
            self.entries.push_back(Entry { line, text, kind, margin: margin.clone() });
        }
        Ok(true)
    }

    /// What begins with this line and is no grid of values, with the lines that it takes.
    fn block(&mut self, line: usize, text: &str) -> io::Result<Option<Kind>> {
        let is_line_by_line = self.format == Some(Format::Line)
            || self.notation.side.is_some_and(|side| side * side == text.len());
        if let Some(found) = solo::read(line, text, &self.notation) {
            return Ok(Some(Kind::Whole(Box::new(found))));
        } else if (text.len() <= MAX_CHARACTERS && is_line_by_line)
            || is_border(text) && !text.contains("..")
        {
            return Ok(None);
        } else if !self.follows_row
            && let Some(codes) = blocks::take_samurai(text, &mut self.lines)?
        {
            return Ok(Some(Kind::Whole(Box::new(Found::new(line, Content::Samurai(codes))))));
        }
        let map = blocks::take_map(text, self.follows_row, &mut self.lines)?;
        Ok(map.map(|map| Kind::Clues(Rules::of(line, text, Claim::Map(map)))))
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

    /// Returns what the margins of those lines say.
    pub fn take(&mut self, entries: usize) -> Rules {
        let (mut rules, mut all, line) = (Rules::default(), String::new(), self.entries[0].line);
        for entry in self.entries.drain(..entries).filter(|entry| !entry.margin.is_empty()) {
            rules.extend(&Rules::of_margin(entry.line, &entry.margin));
            all.extend([&entry.margin, "\n"]);
        }
        if let Some(map) =
            Map::of_text(&all).filter(|_| entries > 1 && all.lines().all(is_row_of_map))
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
fn margin(line: &str, kinds: &[Kind]) -> String {
    let mut rows = kinds
        .iter()
        .filter_map(|kind| if let Kind::Row(row) = kind { Some(&row.text) } else { None })
        .peekable();
    if rows.peek().is_none_or(|first| first.len() == line.len()) || line.starts_with(':') {
        return String::new();
    }
    rows.fold(line.to_owned(), |rest, cells| rest.replacen(cells, "", 1))
}
