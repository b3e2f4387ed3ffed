//! Holds the model that a link carries against the grid that the link shows.

use crate::formats::Shown;
use crate::network::Network;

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
    let mut givens = vec![None; network.len()];
    for (var, values) in drawing.limits.iter().filter(|limit| limit.1.len() == 1) {
        givens[var.index()] = values.iter().next();
    }
    words.iter().enumerate().find_map(|(at, word)| {
        let given = grid.cells[at].and_then(|var| givens[var.index()]);
        let own = given.map(|digit| digit.to_string()).unwrap_or_default();
        let (row, column) = grid.position(at);
        (*word != own).then(|| format!("r{row}c{column} has {word:?}, but in the model {own:?}"))
    })
}
