//! The borders of regions that the solver must find, as in a chaos construction.

use super::pen::{CELL, Xy, through};
use crate::engine::Var;
use crate::network::Network;

/// The side between two cells. It is a border if their labels differ.
pub(crate) struct Wall {
    pub labels: [Var; 2],
    /// Path data.
    pub path: String,
}

/// By variable: the label of its part, in the first partition that holds it.
pub(crate) fn labels(network: &Network) -> Vec<Option<Var>> {
    let mut labels = vec![None; network.len()];
    for constraint in network.constraints() {
        if let Some(partition) = constraint.relation.as_partition() {
            let has_contents = !partition.contents.is_empty();
            let cells = if has_contents { &partition.contents } else { &partition.labels };
            for (cell, &label) in cells.iter().zip(&partition.labels) {
                labels[cell.index()].get_or_insert(label);
            }
        }
    }
    labels
}

/// `centres` has each cell, row by row.
pub(super) fn walls(network: &Network, centres: &[(Var, [f32; 2])]) -> Vec<Wall> {
    let labels = labels(network);
    let labelled =
        centres.iter().filter_map(|&(var, [x, y])| Some((labels[var.index()]?, Xy(x, y))));
    let labelled: Vec<(Var, Xy)> = labelled.collect();
    let mut walls = Vec::new();
    for (index, &(label, at)) in labelled.iter().enumerate() {
        let corner = at + Xy(CELL, CELL) * 0.5;
        for (step, side) in [(Xy(CELL, 0.0), Xy(0.0, CELL)), (Xy(0.0, CELL), Xy(CELL, 0.0))] {
            if let Some(next) = labelled[index..].iter().find(|next| next.1 == at + step) {
                walls.push(Wall {
                    labels: [label, next.0],
                    path: through(&[corner - side, corner]),
                });
            }
        }
    }
    walls
}
