//! Grids that have an object or an element for each cell, or for each given.

use crate::formats::model_text::CellName;
use crate::formats::node::{Node, NodeValue};
use crate::formats::rules::cages::{COLUMNS, Place, ROWS, locate, named_cells};
use crate::formats::rules::maps::RegionMap;
use crate::formats::rules::{Claim, Rules};
use crate::formats::vocabulary::{Role, is_key};
use crate::formats::{LineError, MAX_SIDE, square_side};

/// What a key of a cell holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Field {
    Value,
    Given,
    Editable,
    Row,
    Column,
    Index,
    Name,
    Kind,
    Region,
    Harmless,
    Other(Role),
}

#[rustfmt::skip]
const FIELDS: [(Field, &str); 10] = [
    (Field::Value, "value val v digit number num"),
    (Field::Given, "given isgiven fixed isfixed locked islocked readonly isreadonly initial \
        isinitial original isoriginal clue isclue prefilled isprefilled preset"),
    (Field::Editable, "editable iseditable mutable"),
    (Field::Row, ROWS),
    (Field::Column, COLUMNS),
    (Field::Name, "cell name ref"),
    (Field::Kind, "type kind"),
    (Field::Index, "index idx i pos position"),
    (Field::Region, "box block region boxindex blockindex regionid group groupid boxid"),
    (Field::Harmless, "note candidate pencilmark mark scribble selected isselected correct \
        iscorrect conflict highlighted ishighlighted"),
];

#[derive(Default)]
struct CellRecord<'a> {
    value: &'a str,
    /// It is marked as a player's.
    is_entry: bool,
    row: Option<usize>,
    column: Option<usize>,
    index: Option<usize>,
    name: Option<Place>,
    region: Option<&'a str>,
}

/// The rows inside `{"cells": [...]}` or `<row>`, and anything else as it is.
pub(super) fn bare_row(node: &Node) -> &Node {
    match node.fields() {
        [(key, inner)]
            if inner.cell().is_none() && is_key(key, "row cell value col column c td digit") =>
        {
            inner
        }
        _ => node,
    }
}

/// Whether the items of a list, or of its rows, are cells with fields.
pub(super) fn are_cells(items: &[Node]) -> bool {
    // A map has no list of items, so it is its own only cell.
    let mut cells = items.iter().map(bare_row).flat_map(Node::items);
    let has_value = |cell: &Node| {
        cell.fields().iter().any(|(key, value)| value.cell().is_some() && is_key(key, FIELDS[0].1))
    };
    // A record of a puzzle may have a `number` too.
    let is_small = |cell: &Node| {
        cell.fields().iter().all(|(_, value)| {
            value.fields().is_empty() && value.leaves().is_some_and(|it| it.concat().len() < 36)
        })
    };
    cells.clone().all(is_small) && cells.any(has_value)
}

/// The cells, row by row, and what else their fields say. `size` is what the file gives as such.
pub(super) fn read(list: &Node, size: Option<usize>) -> Result<(Vec<String>, Rules), LineError> {
    let mut all = CellList::default();
    for (number, item) in list.items().iter().map(bare_row).enumerate() {
        let start = all.cells.len();
        match &item.value {
            NodeValue::Map(_) => all.cell(item)?,
            _ => item.items().iter().try_for_each(|cell| all.cell(cell))?,
        }
        if item.fields().is_empty() {
            all.rows.extend((start..all.cells.len()).map(|_| number));
        }
    }
    let CellList { cells, rows, mut rules, .. } = all;
    let error = |cause: String| (list.line, format!("the list of cells {cause}"));
    let (side, indices) = arrange(&cells, &rows, size).map_err(error)?;
    let (mut values, mut regions) = (vec![None; side * side], vec![None; side * side]);
    for (cell, index) in cells.iter().zip(indices) {
        let value = if cell.is_entry || cell.value.is_empty() { "." } else { cell.value };
        regions[index] = cell.region;
        if values[index].replace(value).is_some() {
            return Err(error(format!("has {} twice", CellName::at(index, side))));
        }
    }
    if !regions.contains(&None) {
        rules.add(list.line, "region", Claim::Map(RegionMap::new(regions)));
    } else if regions.iter().any(Option::is_some) {
        rules.add(list.line, "region", Claim::Unread("is given for only some of the cells"));
    }
    let blank = if values.contains(&Some("0")) && side <= 9 { "0" } else { "." };
    let word = |value: &Option<&str>| value.filter(|&it| it != ".").unwrap_or(blank).to_owned();
    let row = |row: &[Option<&str>]| row.iter().map(word).collect::<Vec<_>>().join(" ");
    Ok((values.chunks(side).map(row).collect(), rules))
}

#[derive(Default)]
struct CellList<'a> {
    cells: Vec<CellRecord<'a>>,
    /// For each cell, which list it is in, if they come in lists.
    rows: Vec<usize>,
    rules: Rules,
    /// The keys met so far, and whether each has been held against the puzzle.
    keys: Vec<(&'a str, Field, bool)>,
}

impl<'a> CellList<'a> {
    fn cell(&mut self, node: &'a Node) -> Result<(), LineError> {
        if let Some(text) = node.text() {
            let values = text.trim().split(' ');
            self.cells.extend(values.map(|value| CellRecord { value, ..CellRecord::default() }));
            return Ok(());
        }
        let mut cell = CellRecord::default();
        for (key, value) in node.fields() {
            let error = || {
                (value.line, format!("the `{}` of this cell cannot be read", key.escape_debug()))
            };
            let number = || value.number().ok_or_else(error).map(Some);
            let known = self.known(key);
            match self.keys[known].1 {
                Field::Value => {
                    cell.value = value.cell().or(value.is_void().then_some("")).ok_or_else(error)?
                }
                Field::Given => cell.is_entry |= !value.flag().ok_or_else(error)?,
                Field::Editable => cell.is_entry |= value.flag().ok_or_else(error)?,
                Field::Row => cell.row = number()?,
                Field::Column => cell.column = number()?,
                Field::Index => cell.index = number()?,
                Field::Name => match value.text().and_then(named_cells).as_deref() {
                    Some(&[name]) => cell.name = Some(name),
                    _ => return Err(error()),
                },
                Field::Kind => match value.text().unwrap_or_default() {
                    kind if is_key(kind, "given fixed clue preset initial") => {}
                    kind if is_key(kind, "empty blank user guess input editable") => {
                        cell.is_entry = true
                    }
                    _ => return Err(error()),
                },
                Field::Region => cell.region = value.text(),
                Field::Harmless | Field::Other(Role::Harmless | Role::Answer) => {}
                Field::Other(_) if value.is_void() || self.keys[known].2 => {}
                Field::Other(_) => {
                    self.keys[known].2 = true;
                    let claim = Claim::Unread("is not known as a part of a cell");
                    self.rules.add(value.line, key, claim);
                }
            }
        }
        self.cells.push(cell);
        Ok(())
    }

    /// Its place in `keys`.
    fn known(&mut self, key: &'a str) -> usize {
        const KEPT: usize = 64;
        self.keys.iter().position(|known| known.0 == key).unwrap_or_else(|| {
            let field = FIELDS.iter().find(|field| is_key(key, field.1));
            let field = field.map_or_else(|| Field::Other(Role::of(key)), |field| field.0);
            self.keys.truncate(KEPT);
            self.keys.push((key, field, false));
            self.keys.len() - 1
        })
    }
}

/// The side of the grid, and the index of each cell in it.
fn arrange(
    cells: &[CellRecord],
    rows: &[usize],
    size: Option<usize>,
) -> Result<(usize, Vec<usize>), String> {
    let from = usize::from(cells.iter().all(|cell| cell.column.or(cell.index) != Some(0)));
    let place = |(at, cell): (usize, &CellRecord)| match (
        cell.row,
        rows.get(at),
        cell.column.or(cell.index),
    ) {
        (Some(row), _, Some(column)) => Some(Place::Pair(row, column)),
        (None, Some(row), Some(column)) if column <= rows[rows.len() - 1] + 1 => {
            Some(Place::Pair(row + from, column))
        }
        _ => cell.name.or(cell.index.map(Place::Index)),
    };
    let places: Vec<Place> = cells.iter().enumerate().filter_map(place).collect();
    let root = square_side(cells.len());
    let side = if places.is_empty() {
        let is_ragged = |side| rows.iter().enumerate().any(|(at, &row)| row != at / side);
        let has_places = cells.iter().any(|cell| cell.row.or(cell.column).is_some());
        root.filter(|&side| !is_ragged(side) && !has_places).ok_or("does not make a square")?
    } else if places.len() < cells.len() {
        return Err("gives the places of only some".to_owned());
    } else if let Some(side) = root.filter(|&side| locate(&places, side).is_ok()) {
        side
    } else {
        // Only the givens are listed. A value of 7 to 9 rules out the usual sides but one.
        let greatest = cells.iter().filter_map(|cell| cell.value.parse::<usize>().ok()).max();
        let side = size.or(greatest.filter(|it| (7..=9).contains(it)).map(|_| 9));
        side.ok_or("does not show the side of the grid; add a `size`")?
    };
    if !(1..=MAX_SIDE).contains(&side) {
        return Err(format!("is past the limit of {MAX_SIDE}x{MAX_SIDE}"));
    }
    Ok((side, if places.is_empty() { (0..cells.len()).collect() } else { locate(&places, side)? }))
}
