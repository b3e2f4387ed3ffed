//! Assembles lines into puzzles, and says what is wrong with those that do not add up.
//!
//! `classify` sorts each line by itself, and `lookahead` holds those in view. `framing` settles
//! what only the neighbours can, `blocks`, `marks` and `empty_cells` try their forms, and `decode`
//! finds the symbols. Once a line has been read so, `fast_path` takes those like it.

mod blocks;
mod cell;
mod classify;
mod columns;
mod decode;
mod empty_cells;
mod fast_path;
mod framing;
mod lone_words;
mod lookahead;
mod marks;
mod non_grids;
mod notes;
mod one_line;
mod row;
mod saved_games;
mod spreadsheet;

use std::io;

use super::lines::Lines;
use super::parsed::Parsed;
use super::rules::maps::{RegionMap, is_map};
use super::rules::{Claim, Rules};
use super::{Format, LineError, MAX_SIDE, MIN_SIDE, Notation, square_side};
use cell::Cell;
use classify::LineKind;
use decode::{Decoder, Style};
use fast_path::FastPath;
use lone_words::LoneWords;
use lookahead::{LineEntry, Lookahead};
use non_grids::{are_lists, too_wide};
use row::{Row, join};
pub(super) use saved_games::opensudoku;

/// What a text is made of.
pub(super) enum Event {
    Puzzle(Parsed),
    /// An empty line, or a border.
    Gap,
    /// Any other line, and what it says of the rules.
    Note(String, Rules),
}

#[derive(Default)]
pub(super) struct GridParser {
    pub input: Lookahead,
    /// How the last grid was written.
    style: Option<Style>,
    /// The fast path, if the last puzzle was one line.
    fast_path: Option<FastPath>,
    /// A width that could be a row's, but has proved to be a whole puzzle's in this input.
    whole_width: Option<usize>,
    /// What the last `order` line said.
    latin_order: Option<usize>,
    pub lone_words: LoneWords,
}

impl GridParser {
    pub fn new(lines: Lines, notation: Notation, format: Option<Format>) -> Self {
        Self { input: Lookahead::new(lines, notation, format), ..Self::default() }
    }

    /// A batch in it has only one puzzle.
    pub fn next(&mut self) -> io::Result<Option<Event>> {
        while self.input.is_empty() && self.input.read_line()? {}
        let first = self.input.entries.front().map_or(usize::MAX, |entry| entry.line);
        if self.input.comments.front().is_some_and(|comment| comment.0 <= first)
            && let Some((line, text)) = self.input.comments.pop_front()
        {
            let rules = Rules::of_comment(line, &text);
            return Ok(Some(Event::Note(text, rules)));
        } else if self.input.entries.is_empty() {
            return Ok(None);
        } else if matches!(self.input.entries[0].kind, LineKind::Border(Some(_))) {
            self.restore_row()?;
        }
        let event = match self.input.entries[0].kind {
            LineKind::Row(_) => self.starting_with_row()?,
            LineKind::Empty => self.with_empty_cells()?,
            _ => None,
        };
        Ok(event.or_else(|| self.take_other()))
    }

    /// Appends the codes of up to `most` lines like the last. Returns whether there were any.
    pub fn take_clean_lines(&mut self, most: usize, codes: &mut Vec<u8>) -> io::Result<bool> {
        let Some(fast_path) = self.fast_path.as_ref().filter(|_| self.input.is_empty()) else {
            return Ok(false);
        };
        let lines = &mut self.input.lines;
        lines.top_up(fast_path.pair_bytes())?;
        let (taken, bytes) = fast_path.take(lines.buffered(), most, codes);
        lines.skip(taken, bytes);
        Ok(taken > 0)
    }

    /// Whether the next line is like the last, so that no clue can come between.
    pub fn has_clean_line(&self) -> bool {
        let fast_path = self.fast_path.as_ref().filter(|_| self.input.is_empty());
        fast_path.is_some_and(|fast_path| fast_path.first(self.input.lines.buffered()).is_some())
    }

    /// The puzzle in a text from `line` of the file, if it is one line like the last.
    pub fn clean_line(&self, line: usize, text: &str) -> Option<Parsed> {
        let codes =
            self.fast_path.as_ref()?.first(text.as_bytes()).filter(|it| it.len() == text.len())?;
        Some(Parsed::givens(line, self.style?.shape, codes, Rules::default()))
    }

    /// Takes a line that is no row of a grid.
    fn take_other(&mut self) -> Option<Event> {
        let LineEntry { line, text, kind, .. } =
            self.input.entries.pop_front().inspect(|it| self.lone_words.see(it))?;
        Some(match kind {
            LineKind::Whole(found) => Event::Puzzle(*found),
            LineKind::Clues(rules) => Event::Note(text, rules),
            LineKind::Note | LineKind::Row(_) => {
                let rules = Rules::of_line(line, &text);
                Event::Note(text, rules)
            }
            LineKind::Order(order) => {
                self.latin_order = Some(order);
                Event::Gap
            }
            LineKind::Gap | LineKind::Empty | LineKind::Border(_) => Event::Gap,
        })
    }

    /// The line of dashes or the like at the front may be an empty puzzle, or an empty row.
    fn restore_row(&mut self) -> io::Result<()> {
        let kind = &mut self.input.entries[0].kind;
        if let (LineKind::Border(Some(row)), Some(Style { shape, blank })) = (&*kind, self.style)
            && self.fast_path.is_some()
            && row.cells == vec![Cell::Symbol(blank); shape.side * shape.side]
        {
            *kind = LineKind::Row(row.clone());
            return Ok(());
        }
        self.input.restore_blank_rows()
    }

    /// `None` if the row is only a note.
    fn starting_with_row(&mut self) -> io::Result<Option<Event>> {
        if let Some(marks) = self.input.take_marks(self.style.is_none())? {
            self.fast_path = None;
            return Ok(Some(Event::Puzzle(marks)));
        } else if let Some(oversize) = self.input.take_oversize()? {
            return Ok(Some(Event::Puzzle(Parsed::malformed(oversize))));
        }
        let (first, is_line_by_line) = (self.input.row(0), self.input.format == Some(Format::Line));
        if self.input.is_whole(first) || (is_line_by_line && !first.is_doubtful) {
            return Ok(Some(self.take_line()));
        } else if self.whole_width != Some(first.width())
            && !self.input.is_regular()?
            && let Some(event) = self.with_empty_cells()?
        {
            return Ok(Some(event));
        } else if is_line_by_line {
            let width = self.input.row(0).width();
            let is_whole = width >= MIN_SIDE && square_side(width).is_some();
            return Ok(is_whole.then(|| self.take_line()));
        } else if self.input.notation.side != Some(1) && self.input.starts_with_note()? {
            return Ok(None);
        }
        self.input.drop_labels()?;
        if self.whole_width != Some(self.input.row(0).width()) {
            self.input.restore_blank_rows()?;
        }
        let is_whole =
            self.input.starts_with_small_puzzle(self.latin_order, &mut self.whole_width)?;
        Ok(Some(if is_whole { self.take_line() } else { self.take_grid()? }))
    }

    fn with_empty_cells(&mut self) -> io::Result<Option<Event>> {
        let Some((cells, entries)) = self.input.grid_with_empty_cells()? else { return Ok(None) };
        let line = self.input.entries[0].line;
        let rules = self.input.take(entries);
        let checked =
            cells.and_then(|cells| match (cells.len().isqrt(), self.input.notation.side) {
                (side, Some(known)) if side != known => {
                    Err(format!("the grid is {side} wide, not {known}"))
                }
                (side, _) if side > MAX_SIDE => Err(too_wide(side)),
                _ => Ok(cells),
            });
        Ok(Some(self.finish(checked.map_err(|cause| (line, cause)), &[line], rules, false)))
    }

    fn take_line(&mut self) -> Event {
        let (line, width) = (self.input.entries[0].line, self.input.row(0).width());
        let side = self.input.notation.side.unwrap_or(self.input.row(0).side_of_whole());
        let needed = side.saturating_mul(side);
        let cells = match &mut self.input.entries[0].kind {
            _ if side > MAX_SIDE => Err(too_wide(side)),
            LineKind::Row(row) if width == needed => Ok(std::mem::take(&mut row.cells)),
            _ => Err(format!("the puzzle has {width} cells, but a {side}x{side} one has {needed}")),
        };
        let rules = self.input.take(1);
        self.finish(cells.map_err(|cause| (line, cause)), &[line], rules, true)
    }

    fn take_grid(&mut self) -> io::Result<Event> {
        let (side, places) = self.input.measure_grid(self.input.notation.side)?;
        let lines: Vec<usize> = places.iter().map(|&at| self.input.entries[at].line).collect();
        let rows: Vec<&Row> = places.iter().map(|&at| self.input.row(at)).collect();
        let cells = join(&rows, side).map_err(|(row, cause)| (lines[row], cause));
        let is_list =
            cells.is_err() && self.style.is_some_and(|last| are_lists(&rows, last.shape.side));
        let claim = Claim::Unread("is no row of a grid, and looks like a rule");
        let clue = is_list.then(|| Rules::of(lines[0], &rows[0].text, claim));
        let rules = self.input.take(places[places.len() - 1] + 1);
        Ok(match clue {
            Some(clue) => Event::Note(String::new(), clue),
            None => self.finish(cells, &lines, rules, false),
        })
    }

    /// `lines` has the line of each row, or one for them all.
    fn finish(
        &mut self,
        cells: Result<Vec<Cell>, LineError>,
        lines: &[usize],
        rules: Rules,
        is_one_line: bool,
    ) -> Event {
        if let Some(labels) = cells.as_ref().ok().filter(|cells| is_map(cells)) {
            let map = Rules::of(lines[0], "the map", Claim::Map(RegionMap::new(labels)));
            return Event::Note(String::new(), map);
        }
        let order = self.latin_order.take();
        self.lone_words.follows_line = is_one_line;
        let decoded = cells.and_then(|cells| {
            let side = cells.len().isqrt();
            let (notation, is_latin) = (&self.input.notation, order == Some(side));
            let decoded = Decoder { notation, side, is_latin, previous: self.style }.decode(&cells);
            decoded.map_err(|(cell, cause)| (*lines.get(cell / side).unwrap_or(&lines[0]), cause))
        });
        // The lines after it do not share its margin.
        let is_one_line = is_one_line && rules.is_empty();
        Event::Puzzle(match decoded {
            Ok((style, codes)) => {
                if !is_one_line || self.style != Some(style) || self.fast_path.is_none() {
                    let notation = &self.input.notation;
                    self.fast_path = is_one_line.then(|| FastPath::new(style, notation)).flatten();
                }
                self.style = Some(style);
                Parsed::givens(lines[0], style.shape, codes, rules)
            }
            Err(error) => Parsed::malformed(error),
        })
    }
}
