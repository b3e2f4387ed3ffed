//! Assembles lines into puzzles, and says what is wrong with those that do not add up.
//!
//! `kind` sorts each line by itself, and `ahead` holds those in view. `framing` settles what only
//! the neighbours can, `blocks`, `marks` and `unwritten` try their forms, and `decode` finds the symbols.

mod ahead;
mod blocks;
mod cell;
mod clean;
mod columns;
mod decode;
mod faults;
mod framing;
mod kind;
mod marks;
mod notes;
mod row;
mod saved;
pub(super) mod solo;
mod strays;
mod table;
mod unwritten;

use std::io;

use super::import::Foreign;
use super::item::{Batch, Format, Grid, Notation};
use super::lines::Lines;
use super::rules::maps::{Map, is_map};
use super::rules::{Claim, Content, Found, Rules};
use super::{Flaw, MAX_SIDE};
use ahead::{Ahead, Entry};
use cell::Cell;
use clean::CleanLines;
use decode::{Decoder, Habit};
use faults::{are_lists, too_wide};
use kind::Kind;
pub(super) use kind::is_comment;
use row::{Row, join};
pub(super) use saved::opensudoku;
use strays::Strays;

/// What a text is made of.
pub(super) enum Piece {
    Puzzle(Found),
    /// An empty line, or a border.
    Gap,
    /// Any other line, and what it says of the rules.
    Note(String, Rules),
}

pub(super) struct Grids {
    ahead: Ahead,
    pub notation: Notation,
    format: Option<Format>,
    /// How the last grid was written.
    habit: Option<Habit>,
    /// The fast path, if the last puzzle was one line.
    clean: Option<CleanLines>,
    /// A width that could be a row's, but has proved to be a whole puzzle's in this input.
    whole_width: Option<usize>,
    /// What the last `order` line said.
    latin_order: Option<usize>,
    pub strays: Strays,
}

impl Grids {
    pub fn new(lines: Lines, notation: Notation, format: Option<Format>) -> Self {
        let ahead = Ahead::new(lines, notation.clone(), format);
        Self {
            ahead,
            notation,
            format,
            habit: None,
            clean: None,
            whole_width: None,
            latin_order: None,
            strays: Strays::default(),
        }
    }

    /// Goes on with texts that are parts of a file. Each comes with its line there.
    pub fn restart(&mut self, texts: &[(usize, &str)]) {
        let (mut bytes, mut origins) = (Vec::new(), Vec::new());
        for &(origin, text) in texts {
            for line in text.replace("\r\n", "\n").split(['\n', '\r']) {
                bytes.extend(line.bytes().chain([b'\n']));
                origins.push(origin as u32);
            }
        }
        self.ahead = Ahead::new(Lines::of_text(bytes), self.notation.clone(), self.format);
        self.ahead.origins = origins;
    }

    /// A batch in it has only one puzzle.
    pub fn next(&mut self) -> io::Result<Option<Piece>> {
        while self.ahead.entries.is_empty()
            && self.ahead.comments.is_empty()
            && self.ahead.read_line()?
        {}
        let first = self.ahead.entries.front().map_or(usize::MAX, |entry| entry.line);
        if self.ahead.comments.front().is_some_and(|comment| comment.0 <= first)
            && let Some((line, text)) = self.ahead.comments.pop_front()
        {
            let rules = Rules::of_comment(line, &text);
            return Ok(Some(Piece::Note(text, rules)));
        } else if self.ahead.entries.is_empty() {
            return Ok(None);
        } else if matches!(self.ahead.entries[0].kind, Kind::Border(Some(_))) {
            self.restore_row()?;
        }
        let piece = match self.ahead.entries[0].kind {
            Kind::Row(_) => self.starting_with_row()?,
            Kind::Empty => self.unwritten()?,
            _ => None,
        };
        Ok(piece.or_else(|| self.take_other()))
    }

    /// Appends the codes of up to `most` lines like the last. Returns whether there were any.
    pub fn take_clean_lines(&mut self, most: usize, codes: &mut Vec<u8>) -> io::Result<bool> {
        let Some(clean) = self.clean.as_ref().filter(|_| self.ahead.is_empty()) else {
            return Ok(false);
        };
        let lines = &mut self.ahead.lines;
        lines.top_up(clean.pair_bytes())?;
        let (taken, bytes) = clean.take(lines.buffered(), most, codes);
        lines.skip(taken, bytes);
        Ok(taken > 0)
    }

    /// Whether the next line is like the last, so that no clue can come between.
    pub fn has_clean_line(&self) -> bool {
        let clean = self.clean.as_ref().filter(|_| self.ahead.is_empty());
        clean.is_some_and(|clean| clean.first(self.ahead.lines.buffered()).is_some())
    }

    /// The puzzle in a text from `line` of the file, if it is one line like the last.
    pub fn clean_line(&self, line: usize, text: &str) -> Option<Found> {
        let codes =
            self.clean.as_ref()?.first(text.as_bytes()).filter(|it| it.len() == text.len())?;
        let batch = Batch { shape: self.habit?.shape, codes, line };
        Some(Found::new(line, Content::Grid(Grid::Givens(batch))))
    }

    /// Whether the next piece has begun to arrive. A line that only its neighbours can explain has
    /// not, until a row follows it.
    pub fn is_ready(&mut self) -> io::Result<bool> {
        for index in 0.. {
            while self.ahead.entries.len() == index && self.ahead.comments.is_empty() {
                if !self.ahead.lines.is_ready() {
                    return Ok(false);
                } else if !self.ahead.read_line()? {
                    return Ok(true);
                }
            }
            match self.ahead.entries.get(index).map(|entry| &entry.kind) {
                Some(Kind::Empty | Kind::Border(Some(_))) if index < MAX_SIDE => {}
                Some(Kind::Row(row))
                    if row.is_doubtful
                        && index < MAX_SIDE
                        && Rules::of_line(0, &self.ahead.entries[index].text).is_empty() => {}
                Some(Kind::Gap | Kind::Border(None)) if (1..MAX_SIDE).contains(&index) => {}
                _ => break,
            }
        }
        Ok(true)
    }

    pub fn is_drained(&self) -> bool {
        self.ahead.is_empty() && self.ahead.lines.is_finished()
    }

    /// Takes a line that is no row of a grid.
    fn take_other(&mut self) -> Option<Piece> {
        let Entry { line, text, kind, .. } =
            self.ahead.entries.pop_front().inspect(|it| self.strays.see(it))?;
        Some(match kind {
            Kind::Link(link) => {
                Piece::Puzzle(Found::new(line, Content::Foreign(Foreign::Link(link))))
            }
            Kind::Whole(found) => Piece::Puzzle(*found),
            Kind::Refused(cause) => Piece::Puzzle(Found::malformed((line, cause))),
            Kind::Clues(rules) => Piece::Note(text, rules),
            Kind::Note | Kind::Row(_) => {
                let rules = Rules::of_line(line, &text);
                Piece::Note(text, rules)
            }
            Kind::Order(order) => {
                self.latin_order = Some(order);
                Piece::Gap
            }
            Kind::Gap | Kind::Empty | Kind::Border(_) => Piece::Gap,
        })
    }

    /// The line of dashes or the like at the front may be an empty puzzle, or an empty row.
    fn restore_row(&mut self) -> io::Result<()> {
        let kind = &mut self.ahead.entries[0].kind;
        if let (Kind::Border(Some(row)), Some(Habit { shape, blank })) = (&*kind, self.habit)
            && self.clean.is_some()
            && row.cells == vec![Cell::Symbol(blank); shape.side * shape.side]
        {
            *kind = Kind::Row(row.clone());
            return Ok(());
        }
        self.ahead.restore_blank_rows()
    }

    /// `None` if the row is only a note.
    fn starting_with_row(&mut self) -> io::Result<Option<Piece>> {
        if let Some((marks, rules)) = self.ahead.take_marks(&self.notation, self.habit.is_none())? {
            self.clean = None;
            let (line, content) = (marks.line, Content::Grid(Grid::Marks(marks)));
            return Ok(Some(Piece::Puzzle(Found { line, content, rules })));
        } else if let Some(oversize) = self.ahead.take_oversize()? {
            return Ok(Some(Piece::Puzzle(Found::malformed(oversize))));
        }
        let first = self.ahead.row(0);
        if self.ahead.is_whole(first) || (self.format == Some(Format::Line) && !first.is_doubtful) {
            return Ok(Some(self.take_line()));
        } else if self.whole_width != Some(first.width())
            && !self.ahead.is_regular()?
            && let Some(piece) = self.unwritten()?
        {
            return Ok(Some(piece));
        } else if self.format == Some(Format::Line) {
            let width = self.ahead.row(0).width();
            return Ok((width >= 4 && width.isqrt().pow(2) == width).then(|| self.take_line()));
        } else if self.notation.side != Some(1) && self.ahead.starts_with_note()? {
            return Ok(None);
        }
        self.ahead.drop_labels()?;
        if self.whole_width != Some(self.ahead.row(0).width()) {
            self.ahead.restore_blank_rows()?;
        }
        Ok(Some(if self.starts_with_small_puzzle()? {
            self.take_line()
        } else {
            self.take_grid()?
        }))
    }

    fn unwritten(&mut self) -> io::Result<Option<Piece>> {
        let Some((cells, entries)) = self.ahead.unwritten_grid()? else { return Ok(None) };
        let line = self.ahead.entries[0].line;
        let rules = self.ahead.take(entries);
        let checked = cells.and_then(|cells| match (cells.len().isqrt(), self.notation.side) {
            (side, Some(known)) if side != known => {
                Err(format!("the grid is {side} wide, not {known}"))
            }
            (side, _) if side > MAX_SIDE => Err(too_wide(side)),
            _ => Ok(cells),
        });
        Ok(Some(self.finish(checked.map_err(|cause| (line, cause)), &[line], rules, false)))
    }

    fn starts_with_small_puzzle(&mut self) -> io::Result<bool> {
        let first = self.ahead.row(0);
        let width = first.width();
        let is_settled = self.notation.side.is_some() || self.format == Some(Format::Grid);
        if self
            .latin_order
            .is_some_and(|order| order > 1 && order.checked_mul(order) == Some(width))
        {
            return Ok(true);
        } else if width.isqrt().pow(2) != width
            || first.has_bars()
            || is_settled
            || self.latin_order == Some(width)
        {
            return Ok(false);
        }
        let symbols = &self.notation.symbols;
        let is_large = |row: &Row, side: usize| {
            let is_large = |cell: &Cell| {
                !cell.is_letter() && cell.number().is_some_and(|number| number > side)
            };
            row.misfits(side, symbols) > 0
                || (symbols.chosen().is_none() && row.cells.iter().any(is_large))
        };
        let is_whole =
            self.ahead.starts_with_small_puzzle(self.whole_width == Some(width), is_large)?;
        self.whole_width = is_whole.then_some(width);
        Ok(is_whole)
    }

    fn take_line(&mut self) -> Piece {
        let (line, width) = (self.ahead.entries[0].line, self.ahead.row(0).width());
        let side = self.notation.side.unwrap_or((width as f64).sqrt().round() as usize);
        let cells = match &mut self.ahead.entries[0].kind {
            _ if side > MAX_SIDE => Err(too_wide(side)),
            Kind::Row(row) if side * side == width => Ok(std::mem::take(&mut row.cells)),
            _ => Err(format!(
                "the puzzle has {width} cells, but a {side}x{side} one has {}",
                side * side
            )),
        };
        let rules = self.ahead.take(1);
        self.finish(cells.map_err(|cause| (line, cause)), &[line], rules, true)
    }

    fn take_grid(&mut self) -> io::Result<Piece> {
        let (side, places) = self.ahead.measure_grid(self.notation.side)?;
        let lines: Vec<usize> = places.iter().map(|&at| self.ahead.entries[at].line).collect();
        let rows: Vec<&Row> = places.iter().map(|&at| self.ahead.row(at)).collect();
        let cells = join(&rows, side).map_err(|(row, cause)| (lines[row], cause));
        let is_list =
            cells.is_err() && self.habit.is_some_and(|last| are_lists(&rows, last.shape.side));
        let clue = is_list.then(|| rows[0].text.clone());
        let rules = self.ahead.take(places[places.len() - 1] + 1);
        Ok(match clue {
            Some(text) => Piece::Note(
                String::new(),
                Rules::of(
                    lines[0],
                    &text,
                    Claim::Unread("is no row of a grid, and looks like a rule"),
                ),
            ),
            None => self.finish(cells, &lines, rules, false),
        })
    }

    /// `lines` has the line of each row, or one for them all.
    fn finish(
        &mut self,
        cells: Result<Vec<Cell>, Flaw>,
        lines: &[usize],
        rules: Rules,
        is_one_line: bool,
    ) -> Piece {
        if let Some(labels) = cells.as_ref().ok().filter(|cells| is_map(cells)) {
            return Piece::Note(
                String::new(),
                Rules::of(lines[0], "the map", Claim::Map(Map::new(labels))),
            );
        }
        let order = self.latin_order.take();
        self.strays.follows_line = is_one_line;
        let decoded = cells.and_then(|cells| {
            let side = cells.len().isqrt();
            let decoder = Decoder {
                notation: &self.notation,
                side,
                is_latin: order == Some(side),
                previous: self.habit,
            };
            decoder
                .decode(&cells)
                .map_err(|(cell, cause)| (*lines.get(cell / side).unwrap_or(&lines[0]), cause))
        });
        // The lines after it do not share its margin.
        let is_one_line = is_one_line && rules.is_empty();
        Piece::Puzzle(match decoded {
            Ok((habit, codes)) => {
                if !is_one_line || self.habit != Some(habit) || self.clean.is_none() {
                    self.clean =
                        is_one_line.then(|| CleanLines::new(habit, &self.notation)).flatten();
                }
                self.habit = Some(habit);
                let batch = Batch { shape: habit.shape, codes, line: lines[0] };
                Found { line: lines[0], content: Content::Grid(Grid::Givens(batch)), rules }
            }
            Err(flaw) => Found::malformed(flaw),
        })
    }
}
