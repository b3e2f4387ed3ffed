//! Sorts houses into families that do not overlap, such as the rows or the columns of a grid.
//!
//! Derivations run on every compilation and need each house once, so they take the first fit. Fish
//! must not depend on the order of declaration, and pay for a slower search.

use std::cmp::Reverse;

use super::Compiled;
use crate::constraints::all_different::Clique;

/// Past this many houses, runs of them are too many to look through.
const MAX_HOUSES: usize = 400;
/// Fish are sought for each pair of families, and a dense graph would have thousands.
const MAX_FAMILIES: usize = 32;

/// Houses that hold exactly the same values, in order of declaration.
pub(super) type Family<'a> = Vec<&'a Clique>;

impl Compiled {
    pub(super) fn families(&self) -> Vec<Family<'_>> {
        let mut families: Vec<(Family, Vec<bool>)> = Vec::new();
        let full =
            self.cliques.iter().filter(|house| house.values.len() == house.members.len() as u64);
        for house in full.take(MAX_HOUSES) {
            let accepts = |(houses, is_taken): &(Family, Vec<bool>)| {
                houses[0].values == house.values
                    && !house.members.iter().any(|var| is_taken[var.index()])
            };
            let place = families.iter().position(accepts).unwrap_or_else(|| {
                families.push((Vec::new(), vec![false; self.network.len()]));
                families.len() - 1
            });
            let (houses, is_taken) = &mut families[place];
            houses.push(house);
            house.members.iter().for_each(|var| is_taken[var.index()] = true);
        }
        families.into_iter().map(|family| family.0).collect()
    }

    /// Each family lists cliques in rising order, and starts from a house that has none. Houses
    /// join in order of how much they lie like that one, which keeps a row from joining a family of
    /// boxes that happens to have room for it.
    pub fn parallel_families(&self) -> Vec<Vec<usize>> {
        let cliques = &self.cliques;
        let houses: Vec<usize> = (0..cliques.len()).filter(|&at| cliques[at].is_house()).collect();
        let mut has_family = vec![false; cliques.len()];
        let mut families = Vec::new();
        for &first in &houses {
            if has_family[first] || families.len() == MAX_FAMILIES {
                continue;
            }
            let mut likeness = vec![0usize; cliques.len()];
            for crossing in self.overlaps(first) {
                let alike = self.overlaps(crossing.0).into_iter().filter(|at| at.1 == crossing.1);
                alike.for_each(|(house, _)| likeness[house] += 1);
            }
            let mut family = houses.clone();
            family.sort_by_key(|&house| (house != first, Reverse(likeness[house])));

            let mut is_taken = vec![false; self.network.len()];
            family.retain(|&house| {
                let members = &cliques[house].members;
                let fits = members.iter().all(|var| !is_taken[var.index()]);
                members.iter().for_each(|var| is_taken[var.index()] |= fits);
                has_family[house] |= fits;
                fits
            });
            family.sort_unstable();
            families.push(family);
        }
        families
    }

    /// The other houses that a house meets, each with the number of variables that they share.
    fn overlaps(&self, house: usize) -> Vec<(usize, usize)> {
        let members = self.cliques[house].members.iter();
        let met = members.flat_map(|var| self.cliques_of[var.index()].iter().copied());
        let mut met: Vec<usize> =
            met.filter(|&other| other != house && self.cliques[other].is_house()).collect();
        met.sort_unstable();
        met.chunk_by(|a, b| a == b).map(|run| (run[0], run.len())).collect()
    }
}
