//! The grid, its regions and the groups of extra cells: all that a clue needs to know.

use std::fmt::Write;
use std::ops::RangeInclusive;

use super::encodings::label;
use super::items::IssItem;
use super::{MAX_SIDE, Result};
use crate::formats::model_text::CellName;

pub(crate) const MAX_VALUES: usize = 16;
pub(crate) const MAX_CELLS: usize = 1000;
/// The prefix of the labels of chaos regions.
pub(crate) const LABELS: &str = "CC";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct CellId {
    /// 0 is the grid.
    pub group: usize,
    /// Row by row, from 0.
    pub index: usize,
}

/// The grid, or some extra cells.
pub(super) struct Group {
    /// What the ids of its cells begin with.
    pub prefix: String,
    /// What the model calls it.
    pub name: String,
    pub label: String,
    pub len: usize,
    pub width: usize,
    /// It is declared as rows, rather than as one list.
    pub has_rows: bool,
    pub values: RangeInclusive<usize>,
}

pub(super) struct IssBoard {
    pub height: usize,
    pub width: usize,
    pub values: RangeInclusive<usize>,
    /// Rows and columns may repeat digits.
    pub is_raw: bool,
    /// Of a box, a piece or a chaos region.
    pub area: usize,
    /// Of a window of `Windoku`. Unless `RegionSize` sets both, it is the number of values.
    pub window_area: usize,
    /// Their height and width.
    pub boxes: Option<(usize, usize)>,
    /// For each jigsaw, the piece of each cell.
    pub jigsaws: Vec<Vec<Option<usize>>>,
    /// The grid, and then the extra cells in order of their prefixes.
    pub groups: Vec<Group>,
    pub allows_rank_ties: bool,
}

impl IssBoard {
    /// `side` is what a short form implies.
    pub fn new(items: &[IssItem], side: Option<usize>, warnings: &mut Vec<String>) -> Result<Self> {
        let named = |name| items.iter().filter(move |item| item.name == name);
        let mut board = match only(named("Shape"))? {
            Some(item) => Self::of_shape(item).map_err(|error| item.about(error))?,
            None => Self::sized(side.unwrap_or(9), side.unwrap_or(9)),
        };
        if let Some(side) = side.filter(|&side| (side, side) != (board.height, board.width)) {
            return Err(format!("a section is for a {side}x{side} grid, but the shape is not"));
        }
        board.window_area = board.digits();
        if let Some(item) = only(named("RegionSize"))? {
            let sizes = 1..=board.digits();
            let area = item.arg(0).parse().ok().filter(|area| sizes.contains(area));
            board.area =
                area.ok_or_else(|| item.about("it must be from 1 to the digits' count"))?;
            board.window_area = board.area;
        }
        let has_boxes = !board.is_raw && named("NoBoxes").next().is_none();
        board.boxes = squarest_box(board.height, board.width, board.area).filter(|_| has_boxes);
        board.allows_rank_ties = only(named("FullRankTies"))?.is_some_and(|it| it.arg(0) == "any");

        let (cells, width) = (board.height * board.width, board.width);
        board.add_group("", "cells", cells, width).has_rows = true;
        for item in items {
            let declared = match item.name {
                "Jigsaw" => board.add_jigsaw(item),
                "Var" => board.add_variables(item, warnings),
                "ChaosConstruction" if board.group(LABELS).is_none() => board.add_labels(),
                "Doppelganger" if board.group("DGZ").is_none() => board.add_lacks(),
                _ => Ok(()),
            };
            declared.map_err(|error| item.about(error))?;
            if board.groups.iter().map(|group| group.len).sum::<usize>() > MAX_CELLS {
                return Err(item.about(format!("past the limit of {MAX_CELLS} cells in all")));
            }
        }
        board.groups.sort_by(|a, b| a.prefix.cmp(&b.prefix));
        Ok(board)
    }

    fn sized(height: usize, width: usize) -> Self {
        Self {
            height,
            width,
            values: 1..=height.max(width),
            is_raw: false,
            area: height.max(width),
            window_area: height.max(width),
            boxes: None,
            jigsaws: Vec::new(),
            groups: Vec::new(),
            allows_rank_ties: false,
        }
    }

    fn of_shape(item: &IssItem) -> Result<Self> {
        let sides = dimensions(item.arg(0)).filter(|sides| sides.0.max(sides.1) <= MAX_SIDE);
        let (height, width) = sides.ok_or("a shape is rows by columns, from 1x1 to 16x16")?;
        let mut board = Self::sized(height, width);
        let (range, kind) =
            if item.arg(1) == "Raw" { ("", "Raw") } else { (item.arg(1), item.arg(2)) };
        if !range.is_empty() {
            let (low, high) = range.split_once('-').unwrap_or(("1", range));
            let ends = low.parse::<usize>().ok().zip(high.parse::<usize>().ok());
            let fits = |&(low, high): &_| low <= 1 && (low..low + MAX_VALUES).contains(&high);
            let (low, high) = ends.filter(fits).ok_or("there are 1 to 16 values, from 0 or 1")?;
            board.values = low..=high;
        }
        board.is_raw = kind == "Raw";
        if !matches!(kind, "" | "Raw" | "Sudoku") {
            return Err(format!("`{kind}` is no kind of grid"));
        } else if !board.is_raw && board.digits() < board.area {
            return Err("only a `Raw` grid may have fewer values than its side".to_owned());
        }
        item.takes_at_most(3).map(|()| board)
    }

    fn add_jigsaw(&mut self, item: &IssItem) -> Result<()> {
        item.takes_at_most(2)?;
        let layout: Vec<char> = item.args.last().unwrap_or(&"").chars().collect();
        if layout.len() != self.height * self.width {
            return Err(format!("the layout needs {} cells", self.height * self.width));
        }
        let (mut pieces, mut spare, mut count) = (vec![None; layout.len()], None, 0);
        for (first, &symbol) in layout.iter().enumerate() {
            let members = (first..layout.len()).filter(|&at| layout[at] == symbol);
            if pieces[first].is_some() || spare == Some(symbol) {
                continue;
            } else if members.clone().count() == self.area {
                members.for_each(|at| pieces[at] = Some(count));
                count += 1;
            } else if spare.replace(symbol).is_some() {
                return Err(format!("more than one piece does not have {} cells", self.area));
            }
        }
        self.jigsaws.extend((count > 0).then_some(pieces));
        Ok(())
    }

    fn add_group(&mut self, prefix: &str, name: &str, len: usize, width: usize) -> &mut Group {
        let (prefix, name, values) = (prefix.to_owned(), name.to_owned(), self.values.clone());
        let label = String::new();
        self.groups.push(Group { prefix, name, label, len, width, has_rows: false, values });
        self.groups.last_mut().expect("one was just added")
    }

    fn add_variables(&mut self, item: &IssItem, warnings: &mut Vec<String>) -> Result<()> {
        item.takes_at_most(3)?;
        if item.arg(0).is_empty() || !item.arg(0).bytes().all(|byte| byte.is_ascii_uppercase()) {
            return Err("a prefix is one or more capitals".to_owned());
        }
        let (prefix, rectangle) = (format!("V{}", item.arg(0)), dimensions(item.arg(2)));
        let (len, width) = match (rectangle, item.arg(2)) {
            (Some((height, width)), _) => (height * width, width),
            (None, "") => (1, self.width),
            (None, count) => (count.parse::<u16>().unwrap_or(0).into(), self.width),
        };
        if len == 0 {
            return Err(format!("a size is a count up to {MAX_CELLS}, or rows by columns"));
        } else if let Some(earlier) = self.group(&prefix) {
            self.groups.remove(earlier);
            warnings.push(item.about("it replaces an earlier group with this prefix"));
        }
        let group = self.add_group(&prefix, &prefix, len, width);
        (group.has_rows, group.label) = (rectangle.is_some() && len > 1, label(item.arg(1)));
        Ok(())
    }

    fn add_labels(&mut self) -> Result<()> {
        let (cells, area, low) = (self.height * self.width, self.area, *self.values.start());
        if !cells.is_multiple_of(area) {
            return Err(format!("{cells} cells do not split into regions of {area}"));
        }
        let group = self.add_group(LABELS, "region", cells, self.width);
        (group.has_rows, group.values) = (true, low..=low + cells / area - 1);
        Ok(())
    }

    fn add_lacks(&mut self) -> Result<()> {
        let side = self.width;
        if self.height != side || self.values != (0..=side) || self.area != side {
            return Err("it needs a square grid of side N, with the values 0-N".to_owned());
        }
        if let Some((_, box_width)) = self.boxes {
            self.add_group("DGB", "box_lacks", side, side / box_width);
        }
        self.add_group("DGC", "row_lacks", side, 1);
        self.add_group("DGR", "column_lacks", side, side);
        self.add_group("DGZ", "zero", 1, 1).values = 0..=0;
        Ok(())
    }

    pub fn digits(&self) -> usize {
        self.values.end() + 1 - self.values.start()
    }

    pub fn group(&self, prefix: &str) -> Option<usize> {
        self.groups.iter().position(|group| group.prefix == prefix)
    }

    /// The cell with this id.
    pub fn cell(&self, id: &str) -> Result<CellId> {
        let coordinate = |digit: u8, len: usize| {
            (char::from(digit).to_digit(17)? as usize).checked_sub(1).filter(|&at| at < len)
        };
        let found = || {
            if let &[b'R' | b'r', row, b'C' | b'c', column] = id.as_bytes() {
                let (row, column) =
                    (coordinate(row, self.height)?, coordinate(column, self.width)?);
                return Some(CellId { group: 0, index: row * self.width + column });
            }
            let (prefix, number) = id.split_at(id.find(char::is_numeric).unwrap_or(id.len()));
            let is_meant = |group: &Group| group.prefix.eq_ignore_ascii_case(prefix);
            let group = self.groups.iter().position(is_meant).filter(|&group| group > 0)?;
            let len = self.groups[group].len;
            let number = if number.is_empty() && len == 1 { 1 } else { number.parse().ok()? };
            (1..=len).contains(&number).then(|| CellId { group, index: number - 1 })
        };
        found().ok_or_else(|| format!("`{}` is not a cell of this puzzle", id.escape_debug()))
    }

    /// Its row and column in its group, from 0.
    pub fn place(&self, cell: CellId) -> (isize, isize) {
        let width = self.groups[cell.group].width;
        ((cell.index / width) as isize, (cell.index % width) as isize)
    }

    /// `None` if that leaves its group.
    pub fn moved(&self, cell: CellId, (down, right): (isize, isize)) -> Option<CellId> {
        let (&Group { len, width, .. }, (row, column)) =
            (&self.groups[cell.group], self.place(cell));
        let (row, column) =
            (usize::try_from(row + down).ok()?, usize::try_from(column + right).ok()?);
        let index = row * width + column;
        (column < width && index < len).then_some(CellId { index, ..cell })
    }

    /// The cells as the model writes them, with commas between.
    pub fn names(&self, cells: &[CellId]) -> String {
        let mut text = String::with_capacity(8 * cells.len());
        for &cell in cells {
            let (Group { name, len, has_rows, .. }, (row, column)) =
                (&self.groups[cell.group], self.place(cell));
            text += if text.is_empty() { "" } else { ", " };
            let _ = match () {
                () if cell.group == 0 => write!(text, "{}", CellName::at(cell.index, self.width)),
                () if *has_rows => write!(text, "{name}[{}, {}]", row + 1, column + 1),
                () if *len == 1 => write!(text, "{name}"),
                () => write!(text, "{name}[{}]", cell.index + 1),
            };
        }
        text
    }

    pub fn name(&self, cell: CellId) -> String {
        self.names(&[cell])
    }
}

/// The height and width of the squarest box of that area that tiles a grid.
pub(crate) fn squarest_box(height: usize, width: usize, area: usize) -> Option<(usize, usize)> {
    let shorts = (2..=area.isqrt()).rev().filter(|&short| area.is_multiple_of(short));
    let mut shapes = shorts.flat_map(|short| [(short, area / short), (area / short, short)]);
    shapes.find(|shape| height.is_multiple_of(shape.0) && width.is_multiple_of(shape.1))
}

/// Such as `R2Ca`. `index` counts row by row, from 0.
pub(crate) fn cell_id(index: usize, width: usize) -> String {
    let digit = |at: usize| char::from(b"123456789abcdefg"[at]);
    format!("R{}C{}", digit(index / width), digit(index % width))
}

/// The first of some items that must all say the same.
fn only<'i, 'a>(
    mut items: impl Iterator<Item = &'i IssItem<'a>>,
) -> Result<Option<&'i IssItem<'a>>> {
    let Some(first) = items.next() else { return Ok(None) };
    match items.find(|other| other.args != first.args) {
        Some(other) => Err(other.about(format!("an earlier `{}` says otherwise", first.name))),
        None => Ok(Some(first)),
    }
}

/// Such as `3x5`.
fn dimensions(text: &str) -> Option<(usize, usize)> {
    let length = |text: &str| text.parse().ok().filter(|len| (1..=MAX_CELLS).contains(len));
    text.split_once('x').and_then(|(height, width)| length(height).zip(length(width)))
}
