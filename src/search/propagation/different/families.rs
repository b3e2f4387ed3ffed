//! Sorts houses into families that do not overlap, such as the rows or the columns of a grid.
//!
//! A family starts from a house that has none. Houses join in order of how much they lie like the
//! first one, which keeps a row from joining a family of boxes that happens to have room for it.

use std::cmp::Reverse;

use crate::presolve::Compiled;

/// Fish are sought for each pair of families, and a dense graph would have thousands.
const MAX_FAMILIES: usize = 32;

/// Each family is a list of cliques, in rising order.
pub(super) fn find(compiled: &Compiled) -> Vec<Vec<usize>> {
    let cliques = &compiled.cliques;
    let houses: Vec<usize> = (0..cliques.len()).filter(|&at| cliques[at].is_house()).collect();
    let mut has_family = vec![false; cliques.len()];
    let mut families = Vec::new();
    for &first in &houses {
        if has_family[first] || families.len() == MAX_FAMILIES {
            continue;
        }
        let mut likeness = vec![0usize; cliques.len()];
        for crossing in overlaps(compiled, first) {
            let alike = overlaps(compiled, crossing.0).into_iter().filter(|at| at.1 == crossing.1);
            alike.for_each(|(house, _)| likeness[house] += 1);
        }
        let mut applicants = houses.clone();
        applicants.sort_by_key(|&house| (house != first, Reverse(likeness[house])));

        let mut is_taken = vec![false; compiled.network.len()];
        applicants.retain(|&house| {
            let members = &cliques[house].members;
            let fits = members.iter().all(|var| !is_taken[var.index()]);
            members.iter().for_each(|var| is_taken[var.index()] |= fits);
            has_family[house] |= fits;
            fits
        });
        applicants.sort_unstable();
        families.push(applicants);
    }
    families
}

/// The other houses that a house meets, each with the number of variables that they share.
fn overlaps(compiled: &Compiled, house: usize) -> Vec<(usize, usize)> {
    let members = compiled.cliques[house].members.iter();
    let met = members.flat_map(|var| compiled.cliques_of[var.index()].iter().copied());
    let mut met: Vec<usize> =
        met.filter(|&other| other != house && compiled.cliques[other].is_house()).collect();
    met.sort_unstable();
    met.chunk_by(|a, b| a == b).map(|run| (run[0], run.len())).collect()
}
