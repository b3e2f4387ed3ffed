//! Cages, as lines of text or as lists, and the many ways in which they give their cells.

use crate::formats::lex::words;
use crate::formats::model_text::{CellName, listed};
use crate::formats::node::{Node, NodeValue};
use crate::formats::vocabulary::is_key;

const TOTALS: &str = "sum total target value result clue cagesum targetsum";
const CELLS: &str = "cell indices indexes coord coordinate position square member value";
const HARMLESS: &str = "id cageid name color colour size";
pub const ROWS: &str = "row r y rowindex";
pub const COLUMNS: &str = "column col c x columnindex colindex";

/// A cell, before it is known how large the grid is.
#[derive(Clone, Copy, Debug)]
pub enum Place {
    /// `r1c2`, which counts from 1.
    Named(usize, usize),
    /// A row and a column, from 0 or from 1.
    Pair(usize, usize),
    /// Row by row, from 0 or from 1.
    Index(usize),
}

#[derive(Clone, Debug)]
pub struct Cage {
    pub total: usize,
    pub cells: Vec<Place>,
}

/// The cells of a word such as `r1c2` or `R1C2R1C3`.
pub fn named_cells(word: &str) -> Option<Vec<Place>> {
    let cell = |name| CellName::numbers(name).map(|(row, column)| Place::Named(row, column));
    word.strip_prefix(['r', 'R'])?.split(['r', 'R']).map(cell).collect()
}

/// One total and its cells, such as `15: r1c1 r1c2`.
pub(super) fn of_line(text: &str) -> Option<Cage> {
    let (mut totals, mut cells) = (Vec::new(), Vec::new());
    let is_label =
        |word: &str| ["cage", "sum", "total"].iter().any(|it| word.eq_ignore_ascii_case(it));
    for word in words(text).filter(|word| !is_label(word)) {
        match word.parse() {
            Ok(total) => totals.push(total),
            Err(_) => cells.extend(named_cells(word)?),
        }
    }
    // The terms of a plain sum may repeat, and `r1c1 = r1c2` is no sum at all.
    let is_cage = !cells.is_empty() && !text.contains(['+', '!']) && text.matches('=').count() < 2;
    if let [total] = totals[..] { is_cage.then_some(Cage { total, cells }) } else { None }
}

pub fn of_node(node: &Node) -> Option<Vec<Cage>> {
    let cages: Vec<Cage> = match node.unwrapped().text() {
        Some(text) => {
            text.split([';', '\n']).filter(|it| !it.trim().is_empty()).map(of_line).collect()
        }
        None => node.unwrapped().items().iter().map(cage).collect::<Option<_>>(),
    }?;
    Some(cages).filter(|cages| !cages.is_empty())
}

fn cage(node: &Node) -> Option<Cage> {
    let (total, cells) = match &node.value {
        NodeValue::Text(text) => return of_line(text),
        NodeValue::List(items) => match &items[..] {
            [total, cells] | [cells, total] if total.number().is_some() => (total, cells),
            _ => return None,
        },
        _ => {
            let says_something = |field: &&(String, Node)| !is_key(&field.0, HARMLESS);
            let fields: Vec<_> = node.fields().iter().filter(says_something).collect();
            match fields[..] {
                [a, b] | [b, a]
                    if is_key(&a.0, TOTALS) && is_key(&b.0, CELLS) && a.1.number().is_some() =>
                {
                    (&a.1, &b.1)
                }
                _ => return None,
            }
        }
    };
    Some(Cage { total: total.number()?, cells: places(cells.unwrapped())? })
}

/// A list of cells.
pub(super) fn places(node: &Node) -> Option<Vec<Place>> {
    let word =
        |word: &str| named_cells(word).or_else(|| Some(vec![Place::Index(word.parse().ok()?)]));
    let item = |item: &Node| {
        let Some(text) = item.text() else {
            let fields = Some(item.fields()).filter(|fields| fields.len() == 2)?;
            let number = |keys| fields.iter().find(|it| is_key(&it.0, keys))?.1.number();
            return Some(vec![Place::Pair(number(ROWS)?, number(COLUMNS)?)]);
        };
        match words(text).collect::<Vec<_>>()[..] {
            [row, column] => Some(vec![Place::Pair(row.parse().ok()?, column.parse().ok()?)]),
            [name] => named_cells(name),
            _ => None,
        }
    };
    let all: Option<Vec<_>> = match node.text() {
        Some(text) => words(text).map(word).collect(),
        None => node.items().iter().map(item).collect(),
    };
    all.map(|all| all.concat()).filter(|all| !all.is_empty())
}

/// The index of each place. Only a first or a last row or column shows where they count from.
pub fn locate(places: &[Place], side: usize) -> Result<Vec<usize>, String> {
    let reaches = |line: usize, index: usize| {
        places.iter().any(|&place| match place {
            Place::Named(..) => false,
            Place::Pair(row, column) => row == line || column == line,
            Place::Index(at) => at == index,
        })
    };
    let are_named = || places.iter().all(|place| matches!(place, Place::Named(..)));
    let first = usize::from(!reaches(0, 0));
    if first == 1 && !reaches(side, side * side) && !are_named() {
        return Err("does not show whether its cells count from 0 or from 1".to_owned());
    }
    let index = |row: usize, column: usize, first| {
        let within = |at: usize| at.checked_sub(first).filter(|&at| at < side);
        Some(within(row)? * side + within(column)?)
    };
    let located = places.iter().map(|&place| match place {
        Place::Named(row, column) => index(row, column, 1),
        Place::Pair(row, column) => index(row, column, first),
        Place::Index(at) => at.checked_sub(first).filter(|&at| at < side * side),
    });
    let outside = || format!("has a cell outside the {side}x{side} grid");
    located.collect::<Option<_>>().ok_or_else(outside)
}

/// A call for each cage. Cells that overlap or lie apart were probably meant as something else.
pub(super) fn calls(cages: &[Cage], side: usize) -> Result<String, String> {
    let places: Vec<Place> = cages.iter().flat_map(|cage| &cage.cells).copied().collect();
    let (mut indices, mut calls) = (locate(&places, side)?.into_iter(), String::new());
    let mut is_caged = vec![false; side * side];
    let name = |&at: &usize| CellName::at(at, side);
    for cage in cages {
        let cells: Vec<usize> = indices.by_ref().take(cage.cells.len()).collect();
        if let Some(twice) = cells.iter().find(|&&at| std::mem::replace(&mut is_caged[at], true)) {
            return Err(format!("puts {} in two cages", name(twice)));
        } else if cells.len() > side || !is_one_piece(&cells, side) {
            return Err(format!("has cells from {} on that make no cage", name(&cells[0])));
        }
        calls += &format!("cage({}, {})\n", cage.total, listed(cells.iter().map(name)));
    }
    Ok(calls)
}

fn is_one_piece(cells: &[usize], side: usize) -> bool {
    let touch =
        |a: usize, b: usize| (a / side).abs_diff(b / side) < 2 && (a % side).abs_diff(b % side) < 2;
    let mut apart = cells.to_vec();
    let mut frontier = Vec::from_iter(apart.pop());
    while let Some(cell) = frontier.pop() {
        frontier.extend(apart.extract_if(.., |&mut other| touch(cell, other)));
    }
    apart.is_empty()
}
