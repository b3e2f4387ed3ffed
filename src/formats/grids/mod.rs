//! Assembles lines into puzzles, and says what is wrong with those that do not add up.
//!
//! `kind` sorts each line by itself, and `ahead` holds those in view. `framing` settles what only
//! the neighbours can, `marks` and `unwritten` try their forms, and `decode` finds the symbols.

mod ahead;
mod cell;
mod clean;
mod columns;
mod decode;
mod framing;
mod kind;
mod marks;
mod notes;
mod row;
mod saved;
mod strays;
mod table;
mod unwritten;

use std::io;

use super::item::{Batch, Format, Item, Notation};
use super::lines::Lines;
use super::{Flaw, MAX_SIDE};
use ahead::{Ahead, Entry};
use cell::Cell;
use clean::CleanLines;
use decode::{Decoder, Habit};
use kind::Kind;
pub(super) use kind::is_comment;
use row::{Row, join};
use strays::Strays;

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

    pub fn lines(&mut self) -> &mut Lines {
        &mut self.ahead.lines
    }

    /// For lines that are not those of the file: the number that each goes by.
    pub fn renumber(&mut self, origins: Vec<u32>) {
        self.ahead.origins = origins;
    }

    /// The next puzzle. A batch has only that one.
    pub fn next(&mut self) -> io::Result<Option<Item>> {
        while self.ahead.peek(0)?.is_some() {
            if matches!(self.ahead.entries[0].kind, Kind::Border(Some(_))) {
                self.restore_row()?;
            }
            let found = match self.ahead.entries[0].kind {
                Kind::Row(_) => self.starting_with_row()?,
                Kind::Empty => self.unwritten()?.or_else(|| self.take_other()),
                _ => self.take_other(),
            };
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }

    /// Appends the codes of up to `most` lines like the last. Returns whether there were any.
    pub fn take_clean_lines(
        &mut self,
        most: usize,
        codes: &mut Vec<u8>,
        may_block: bool,
    ) -> io::Result<bool> {
        let (Some(clean), true) = (&self.clean, self.ahead.entries.is_empty()) else {
            return Ok(false);
        };
        let lines = &mut self.ahead.lines;
        let (taken, bytes) = clean.take(lines.buffered(), most, codes);
        lines.skip(taken, bytes);
        if taken > 0 && !may_block && !lines.is_ready() {
            lines.fill()?;
        }
        Ok(taken > 0)
    }

    /// Whether a line that matters has arrived. Gaps and notes before it are passed over.
    pub fn is_ready(&mut self) -> io::Result<bool> {
        loop {
            let can_read = self.ahead.lines.is_ready() && !self.ahead.lines.is_finished();
            match self.ahead.entries.front().map(|entry| &entry.kind) {
                Some(Kind::Gap | Kind::Note | Kind::Border(None)) => drop(self.pass_over()),
                Some(_) => return Ok(true),
                None if can_read => drop(self.ahead.read_line()?),
                None => return Ok(false),
            }
        }
    }

    pub fn is_finished(&mut self, may_block: bool) -> io::Result<bool> {
        if !may_block && !self.ahead.lines.is_ready() {
            self.ahead.lines.fill()?;
        }
        Ok(!self.is_ready()? && self.ahead.lines.is_finished())
    }

    fn pass_over(&mut self) -> Option<Entry> {
        self.ahead.entries.pop_front().inspect(|entry| self.strays.see(entry))
    }

    /// Takes a line that is no row.
    fn take_other(&mut self) -> Option<Item> {
        let Entry { line, kind, .. } = self.pass_over()?;
        match kind {
            Kind::Link(link) => Some(Item::imported(line, link.read(self.notation.skips_unknown))),
            Kind::Refused(cause) => Some(Item::Malformed(line, cause)),
            Kind::Order(order) => {
                self.latin_order = Some(order);
                None
            }
            _ => None,
        }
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

    /// `None` if the row was only a note.
    fn starting_with_row(&mut self) -> io::Result<Option<Item>> {
        if let Some(marks) = self.ahead.take_marks(&self.notation, self.habit.is_none())? {
            self.clean = None;
            return Ok(Some(Item::Marks(marks)));
        }
        let first = self.ahead.row(0);
        if self.ahead.is_whole(first) || (self.format == Some(Format::Line) && !first.is_doubtful) {
            return Ok(Some(self.take_line()));
        } else if self.whole_width != Some(first.width())
            && !self.ahead.is_regular()?
            && let Some(item) = self.unwritten()?
        {
            return Ok(Some(item));
        } else if self.format == Some(Format::Line) {
            let width = self.ahead.row(0).width();
            if width >= 4 && width.isqrt().pow(2) == width {
                return Ok(Some(self.take_line()));
            }
            self.pass_over();
            return Ok(None);
        } else if self.notation.side != Some(1) && self.ahead.starts_with_note()? {
            self.pass_over();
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

    fn unwritten(&mut self) -> io::Result<Option<Item>> {
        let Some((cells, entries)) = self.ahead.unwritten_grid()? else { return Ok(None) };
        let line = self.ahead.entries[0].line;
        self.ahead.take(entries);
        let checked = cells.and_then(|cells| match (cells.len().isqrt(), self.notation.side) {
            (side, Some(known)) if side != known => {
                Err(format!("the grid is {side} wide, not {known}"))
            }
            (side, _) if side > MAX_SIDE => Err(too_many(cells.len())),
            _ => Ok(cells),
        });
        Ok(Some(self.finish(checked.map_err(|cause| (line, cause)), &[line], false)))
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

    fn take_line(&mut self) -> Item {
        let (line, width) = (self.ahead.entries[0].line, self.ahead.row(0).width());
        let side = self.notation.side.unwrap_or((width as f64).sqrt().round() as usize);
        let cells = match self.ahead.entries.pop_front().map(|entry| entry.kind) {
            _ if side > MAX_SIDE => Err(too_many(width)),
            Some(Kind::Row(row)) if side * side == width => Ok(row.cells),
            _ => Err(format!(
                "the puzzle has {width} cells, but a {side}x{side} one has {}",
                side * side
            )),
        };
        self.finish(cells.map_err(|cause| (line, cause)), &[line], true)
    }

    fn take_grid(&mut self) -> io::Result<Item> {
        let (side, places) = self.ahead.measure_grid(self.notation.side)?;
        let lines: Vec<usize> = places.iter().map(|&at| self.ahead.entries[at].line).collect();
        let rows: Vec<&Row> = places.iter().map(|&at| self.ahead.row(at)).collect();
        let cells = join(&rows, side).map_err(|(row, cause)| (lines[row], cause));
        self.ahead.take(places[places.len() - 1] + 1);
        Ok(self.finish(cells, &lines, false))
    }

    /// `lines` has the line of each row, or one for them all.
    fn finish(
        &mut self,
        cells: Result<Vec<Cell>, Flaw>,
        lines: &[usize],
        is_one_line: bool,
    ) -> Item {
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
        match decoded {
            Ok((habit, codes)) => {
                if !is_one_line || self.habit != Some(habit) || self.clean.is_none() {
                    self.clean =
                        is_one_line.then(|| CleanLines::new(habit, &self.notation)).flatten();
                }
                self.habit = Some(habit);
                Item::Grids(Batch { shape: habit.shape, codes, line: lines[0] })
            }
            Err((line, cause)) => Item::Malformed(line, cause),
        }
    }
}

fn too_many(cells: usize) -> String {
    format!("{cells} cells are past the limit of {MAX_SIDE}x{MAX_SIDE}")
}
