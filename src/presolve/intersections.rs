//! Finds where a house overlaps another clique.

use crate::constraints::all_different::{Clique, Intersection};
use crate::lists::Lists;
use crate::stop::Setup;

/// The most intersections that are kept. Dense graphs have a quadratic number of them.
const MAX_INTERSECTIONS: usize = 100_000;

pub(super) fn find(
    cliques: &[Clique],
    cliques_of: &Lists<usize>,
    setup: &Setup,
) -> Vec<Intersection> {
    let is_house: Vec<bool> = cliques.iter().map(Clique::is_house).collect();
    let mut found = Vec::new();
    let mut met = Vec::new();
    for house in setup.cut((0..cliques.len()).filter(|&clique| is_house[clique])) {
        met.clear();
        for member in &cliques[house].members {
            let others = cliques_of[member.index()].iter().copied();
            met.extend(others.filter(|&other| other > house || !is_house[other]));
        }
        met.sort_unstable();
        let overlaps = met.chunk_by(|a, b| a == b).filter(|run| run.len() > 1);
        found.extend(overlaps.map(|run| Intersection { house, other: run[0], shared: run.len() }));
        if found.len() >= MAX_INTERSECTIONS {
            break;
        }
    }
    found
}
