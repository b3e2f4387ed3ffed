//! The sets of houses whose innies and outies are sought, where no order may be favoured.

use std::collections::BTreeSet;

use crate::constraints::all_different::Clique;
use crate::engine::Var;
use crate::network::Network;

/// The most houses in a cluster, and the most clusters of one size.
const MAX_HOUSES: usize = 4;
const MAX_CLUSTERS: usize = 400;

/// Whether the order of a family survives turning the grid, as that of rows does and that of boxes
/// does not. Without a grid there is nothing to turn.
pub(super) fn is_ordered(family: &[&Clique], network: &Network) -> bool {
    let Some(grid) = network.grid() else { return true };
    let is_line = |house: &&Clique| {
        let spots = grid.rows().enumerate().flat_map(|(row, cells)| {
            let is_member = |cell: Option<Var>| cell.is_some_and(|var| house.holds(&[var]));
            (0..cells.len()).filter(move |&at| is_member(cells[at])).map(move |at| (row, at))
        });
        let (down, across): (BTreeSet<_>, BTreeSet<_>) = spots.unzip();
        down.len() <= 1 || across.len() <= 1
    };
    family.iter().all(is_line)
}

/// The small connected sets of the numbers below `len`, smallest first.
pub(super) fn clusters(len: usize, are_joined: impl Fn(usize, usize) -> bool) -> Vec<Vec<usize>> {
    let neighbours: Vec<Vec<usize>> =
        (0..len).map(|a| (0..len).filter(|&b| a != b && are_joined(a, b)).collect()).collect();
    let mut all: Vec<Vec<usize>> = (0..len).map(|only| vec![only]).collect();
    let mut start = 0;
    for _ in 1..MAX_HOUSES {
        let mut larger = BTreeSet::new();
        for cluster in &all[start..] {
            for &next in cluster.iter().flat_map(|&member| &neighbours[member]) {
                if let Err(at) = cluster.binary_search(&next) {
                    larger.insert([&cluster[..at], &[next], &cluster[at..]].concat());
                }
            }
        }
        if larger.len() > MAX_CLUSTERS {
            break;
        }
        start = all.len();
        all.extend(larger);
    }
    all
}
