//! What a picture or a link shows in its cells, and whether that is what the link's model says.

use super::Spelling;
use crate::drawing::{Drawing, Figure};
use crate::engine::Values;
use crate::formats::{Shown, Symbols};
use crate::network::{Grid, Network, Place};

/// By variable: the values that givens and other clues leave it, if there are any such.
pub(crate) fn stated(network: &Network, grid: &Grid, drawing: &Drawing) -> Vec<Option<Values>> {
    let mut stated: Vec<Option<Values>> = vec![None; network.len()];
    for (var, values) in &drawing.limits {
        let own = stated[var.index()].as_ref().unwrap_or(&grid.values);
        stated[var.index()] = Some(own.intersection(values));
    }
    stated
}

/// The same by cell, for those that show it.
pub(crate) fn in_cells(network: &Network, grid: &Grid, drawing: &Drawing) -> Vec<Option<Values>> {
    let mut stated = stated(network, grid, drawing);
    let shows = |at| !grid.has_shapes_for_cells(drawing) && !has_text(grid, drawing, at);
    let cells = grid.cells.iter().enumerate();
    cells.map(|(at, &cell)| stated[cell?.index()].take().filter(|_| shows(at))).collect()
}

/// Whether a board has a word in this cell. A number there is its given.
pub(crate) fn has_text(grid: &Grid, drawing: &Drawing, at: usize) -> bool {
    let middle = Place::of_cell(grid.position(at)).into();
    let mut texts = drawing.shapes.iter().filter(|shape| shape.figure == Figure::Text);
    grid.is_board() && texts.any(|text| text.points[0] == middle)
}

/// A link has the usual symbols, as its model cannot name any others.
pub(crate) fn spelling(network: &Network) -> Spelling {
    Spelling::characters(network, &Symbols::default()).expect("only chosen symbols can be too few")
}

/// The first way in which they are not the same size, or have not the same givens.
pub(super) fn difference(shown: &Shown, network: &Network) -> Option<String> {
    let Some(grid) = network.grid() else { return Some("the model has no grid".to_owned()) };
    let Shown { height, width, ref words } = *shown;
    if (height, width) != (grid.height, grid.width) {
        let own = format!("{}x{}", grid.height, grid.width);
        return Some(format!("the link is {height}x{width}, but the model {own}"));
    }
    // A link is made from the drawing, so a model that has none was never in one.
    let Ok(drawing) = network.drawing() else { return Some("the model cannot be drawn".into()) };
    let (stated, spelling) = (in_cells(network, grid, &drawing), spelling(network));
    words.iter().enumerate().find_map(|(at, word)| {
        let given = stated[at].as_ref().filter(|values| values.len() == 1);
        let own = given.map(|it| spelling.word(it.iter().next())).unwrap_or_default();
        let (row, column) = grid.position(at);
        (*word != own).then(|| format!("r{row}c{column} has {word:?}, but in the model {own:?}"))
    })
}
