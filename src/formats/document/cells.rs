//! Grids that have an object or an element for each cell, or for each given.

use crate::formats::Flaw;
use crate::formats::node::{Node, Value};
use crate::formats::rules::cages::{COLUMNS, Place, ROWS, locate, named_cells};
use crate::formats::rules::maps::Map;
use crate::formats::rules::{Claim, Role, Rules, is_key};
use crate::formats::symbols::MAX_SIDE;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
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

const PARTS: [(Part, &str); 10] = [
    (Part::Value, "value val v digit number num"),
    (
        Part::Given,
        "given isgiven fixed isfixed locked islocked readonly isreadonly initial isinitial original isoriginal clue isclue prefilled isprefilled preset",
    ),
    (Part::Editable, "editable iseditable mutable"),
    (Part::Row, ROWS),
    (Part::Column, COLUMNS),
    (Part::Name, "cell name ref"),
    (Part::Kind, "type kind"),
    (Part::Index, "index idx i pos position"),
    (Part::Region, "box block region boxindex blockindex regionid group groupid boxid"),
    (
        Part::Harmless,
        "note candidate pencilmark mark scribble selected isselected correct iscorrect conflict highlighted ishighlighted",
    ),
];

#[derive(Default)]
struct Cell<'a> {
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
    let is_row = |item: &Node| item.fields().is_empty();
    let mut cells = items
        .iter()
        .map(bare_row)
        .flat_map(|item| if is_row(item) { item.items() } else { std::slice::from_ref(item) });
    let has_value = |cell: &Node| {
        cell.fields().iter().any(|(key, value)| value.cell().is_some() && is_key(key, PARTS[0].1))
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
pub(super) fn read(list: &Node, size: Option<usize>) -> Result<(Vec<String>, Rules), Flaw> {
    let mut reader = Reader::default();
    for (number, item) in list.items().iter().map(bare_row).enumerate() {
        let start = reader.cells.len();
        match &item.value {
            Value::Map(_) => reader.cell(item)?,
            _ => item.items().iter().try_for_each(|cell| reader.cell(cell))?,
        }
        if item.fields().is_empty() {
            reader.rows.extend((start..reader.cells.len()).map(|_| number));
        }
    }
    let Reader { cells, rows, mut rules, .. } = reader;
    let flaw = |cause: String| (list.line, format!("the list of cells {cause}"));
    let (side, indices) = arrange(&cells, &rows, size).map_err(flaw)?;
    let (mut values, mut regions) = (vec![None; side * side], vec![None; side * side]);
    for (cell, index) in cells.iter().zip(indices) {
        let value = if cell.is_entry || cell.value.is_empty() { "." } else { cell.value };
        regions[index] = cell.region;
        if values[index].replace(value).is_some() {
            return Err(flaw(format!("has r{}c{} twice", index / side + 1, index % side + 1)));
        }
    }
    if !regions.contains(&None) {
        rules.add(list.line, "region", Claim::Map(Map::new(regions)));
    } else if regions.iter().any(Option::is_some) {
        rules.add(list.line, "region", Claim::Unread("is given for only some of the cells"));
    }
    let blank = if values.contains(&Some("0")) && side <= 9 { "0" } else { "." };
    let word = |value: &Option<&str>| value.filter(|&it| it != ".").unwrap_or(blank).to_owned();
    Ok((
        values.chunks(side).map(|row| row.iter().map(word).collect::<Vec<_>>().join(" ")).collect(),
        rules,
    ))
}

#[derive(Default)]
struct Reader<'a> {
    cells: Vec<Cell<'a>>,
    /// For each cell, which list it is in, if they come in lists.
    rows: Vec<usize>,
    rules: Rules,
    /// The keys met so far, and whether each has been held against the puzzle.
    keys: Vec<(&'a str, Part, bool)>,
}

impl<'a> Reader<'a> {
    fn cell(&mut self, node: &'a Node) -> Result<(), Flaw> {
        if let Some(text) = node.text() {
            let values = text.trim().split(' ');
            self.cells.extend(values.map(|value| Cell { value, ..Cell::default() }));
            return Ok(());
        }
        let mut cell = Cell::default();
        for (key, value) in node.fields() {
            let flaw = || {
                (value.line, format!("the `{}` of this cell cannot be read", key.escape_debug()))
            };
            let number = || value.number().ok_or_else(flaw).map(Some);
            let known = self.known(key);
            match self.keys[known].1 {
                Part::Value => {
                    cell.value = value.cell().or(value.is_void().then_some("")).ok_or_else(flaw)?
                }
                Part::Given => cell.is_entry |= !value.flag().ok_or_else(flaw)?,
                Part::Editable => cell.is_entry |= value.flag().ok_or_else(flaw)?,
                Part::Row => cell.row = number()?,
                Part::Column => cell.column = number()?,
                Part::Index => cell.index = number()?,
                Part::Name => match value.text().and_then(named_cells).as_deref() {
                    Some(&[name]) => cell.name = Some(name),
                    _ => return Err(flaw()),
                },
                Part::Kind => match value.text().unwrap_or_default() {
                    kind if is_key(kind, "given fixed clue preset initial") => {}
                    kind if is_key(kind, "empty blank user guess input editable") => {
                        cell.is_entry = true
                    }
                    _ => return Err(flaw()),
                },
                Part::Region => cell.region = value.text(),
                Part::Harmless | Part::Other(Role::Harmless | Role::Answer) => {}
                Part::Other(_) if value.is_void() || self.keys[known].2 => {}
                Part::Other(_) => {
                    self.keys[known].2 = true;
                    self.rules.add(
                        value.line,
                        key,
                        Claim::Unread("is not known as a part of a cell"),
                    );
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
            let part = PARTS.iter().find(|part| is_key(key, part.1));
            self.keys.truncate(KEPT);
            self.keys.push((
                key,
                part.map_or_else(|| Part::Other(Role::of(key)), |part| part.0),
                false,
            ));
            self.keys.len() - 1
        })
    }
}

/// The side of the grid, and the index of each cell in it.
fn arrange(
    cells: &[Cell],
    rows: &[usize],
    size: Option<usize>,
) -> Result<(usize, Vec<usize>), String> {
    let from = usize::from(cells.iter().all(|cell| cell.column.or(cell.index) != Some(0)));
    let place =
        |(at, cell): (usize, &Cell)| match (cell.row, rows.get(at), cell.column.or(cell.index)) {
            (Some(row), _, Some(column)) => Some(Place::Pair(row, column)),
            (None, Some(row), Some(column)) if column <= rows[rows.len() - 1] + 1 => {
                Some(Place::Pair(row + from, column))
            }
            _ => cell.name.or(cell.index.map(Place::Index)),
        };
    let places: Vec<Place> = cells.iter().enumerate().filter_map(place).collect();
    let root = Some(cells.len().isqrt()).filter(|root| root * root == cells.len());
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
