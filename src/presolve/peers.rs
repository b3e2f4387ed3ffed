//! Lists, for each variable, the variables that lose a value when it is fixed.

use super::Clique;
use crate::constraints::{Relation, Shifted};
use crate::engine::{Frame, Var};
use crate::lists::Lists;
use crate::network::Network;

/// Members of a larger clique are reached through the clique, since listing them for each
/// variable would take quadratic memory.
const MAX_LISTED_CLIQUE: usize = 36;

#[derive(Debug)]
pub(crate) struct Peers {
    /// By variable: its peers in small cliques, each once.
    pub near: Lists<Var>,
    /// By variable: its large cliques.
    pub crowds: Lists<usize>,
    /// All-different groups whose members cannot be compared bit for bit.
    pub shifted: Lists<Shifted>,
    /// By variable: its places in `shifted`, as a group and a position.
    pub shifted_of: Lists<(usize, usize)>,
}

impl Peers {
    pub(super) fn new(
        network: &Network,
        frames: &[Frame],
        cliques: &[Clique],
        cliques_of: &Lists<usize>,
    ) -> Self {
        let is_small = |clique: usize| cliques[clique].members.len() <= MAX_LISTED_CLIQUE;
        let (mut near, mut crowds) = (Lists::default(), Lists::default());
        let mut listed_for = vec![None; network.len()];
        for var in network.vars() {
            let mine = cliques_of[var.index()].iter().copied();
            crowds.push(mine.clone().filter(|&clique| !is_small(clique)));
            listed_for[var.index()] = Some(var);
            let members = mine.filter(|&clique| is_small(clique)).flat_map(|c| &cliques[c].members);
            near.push(members.copied().filter(|m| listed_for[m.index()].replace(var) != Some(var)));
        }

        let mut shifted = Lists::default();
        for constraint in network.constraints() {
            match &constraint.relation {
                Relation::DistinctShifted(terms) => shifted.push(terms.iter().copied()),
                Relation::Distinct(vars) if vars.iter().any(|v| !frames[v.index()].aligned) => {
                    shifted.push(vars.iter().map(|&var| Shifted { var, offset: 0 }));
                }
                _ => {}
            }
        }
        let places = shifted.iter().enumerate().flat_map(|(group, terms)| {
            terms.iter().enumerate().map(move |(at, term)| (term.var.index(), (group, at)))
        });
        let shifted_of = Lists::grouped(network.len(), places);
        Self { near, crowds, shifted, shifted_of }
    }
}
