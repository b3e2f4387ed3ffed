//! Sorts houses into families that do not overlap, such as the rows of a grid.

use super::{Clique, Compiled};

/// Past this many houses, runs of them are too many to look through.
const MAX_HOUSES: usize = 400;

impl Compiled {
    /// Each family's houses hold exactly the same values, and are in order of declaration.
    pub(super) fn families(&self) -> Vec<Vec<&Clique>> {
        let mut families: Vec<(Vec<&Clique>, Vec<bool>)> = Vec::new();
        let full =
            self.cliques.iter().filter(|house| house.values.len() == house.members.len() as u64);
        for house in full.take(MAX_HOUSES) {
            let welcomes = |(houses, is_taken): &(Vec<&Clique>, Vec<bool>)| {
                houses[0].values == house.values
                    && !house.members.iter().any(|var| is_taken[var.index()])
            };
            let place = families.iter().position(welcomes).unwrap_or_else(|| {
                families.push((Vec::new(), vec![false; self.network.len()]));
                families.len() - 1
            });
            let (houses, is_taken) = &mut families[place];
            houses.push(house);
            house.members.iter().for_each(|var| is_taken[var.index()] = true);
        }
        families.into_iter().map(|family| family.0).collect()
    }
}
