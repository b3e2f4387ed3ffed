//! Finds where a house overlaps another clique.

use super::Clique;
use crate::engine::Var;
use crate::lists::Lists;
use crate::stop::Setup;

/// The most intersections that are kept. Dense graphs have a quadratic number of them.
const MAX_INTERSECTIONS: usize = 100_000;

/// Two cliques that share at least two variables. A value that the house can place only among
/// those variables cannot go anywhere else in the other clique.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Intersection {
    pub house: usize,
    /// If this is a house too, it is the later one, and the rule works both ways.
    pub other: usize,
    pub shared: usize,
}

impl Intersection {
    /// The members of only the house, and those of only the other clique.
    pub fn remainders(&self, cliques: &[Clique]) -> [Vec<Var>; 2] {
        let (house, other) = (&cliques[self.house].members, &cliques[self.other].members);
        let mut sides = [house, other].map(|all| Vec::with_capacity(all.len() - self.shared));
        let mut rest = &other[..];
        for &var in house {
            while let Some(&earlier) = rest.first().filter(|&&next| next < var) {
                sides[1].push(earlier);
                rest = &rest[1..];
            }
            match rest.strip_prefix(&[var]) {
                Some(later) => rest = later,
                None => sides[0].push(var),
            }
        }
        sides[1].extend_from_slice(rest);
        sides
    }
}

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
