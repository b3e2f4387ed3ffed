//! Lists, for each variable, the variables that lose a value when it is fixed.

use super::Compiled;
use crate::constraints::all_different::{Peers, Shifted};
use crate::constraints::{Distinct, Relation};
use crate::lists::Lists;

/// Members of a larger clique are reached through the clique, since listing them for each
/// variable would take quadratic memory.
const MAX_LISTED_CLIQUE: usize = 36;

impl Compiled {
    pub(super) fn find_peers(&self) -> Peers {
        let Self { network, cliques, cliques_of, .. } = self;
        let is_small = |clique: usize| cliques[clique].members.len() <= MAX_LISTED_CLIQUE;
        let (mut near, mut large) = (Lists::default(), Lists::default());
        let mut listed_for = vec![None; network.len()];
        for var in network.vars() {
            let mine = cliques_of[var.index()].iter().copied();
            large.push(mine.clone().filter(|&clique| !is_small(clique)));
            listed_for[var.index()] = Some(var);
            let members = mine.filter(|&clique| is_small(clique)).flat_map(|c| &cliques[c].members);
            near.push(members.copied().filter(|m| listed_for[m.index()].replace(var) != Some(var)));
        }

        let mut shifted = Lists::default();
        for constraint in network.constraints() {
            match &constraint.relation {
                Relation::DistinctShifted(terms) => shifted.push(terms.0.iter().copied()),
                Relation::Distinct(Distinct(vars)) if !self.share_a_frame(vars) => {
                    shifted.push(vars.iter().copied().map(Shifted::from));
                }
                _ => {}
            }
        }
        let places = shifted.iter().enumerate().flat_map(|(group, terms)| {
            terms.iter().enumerate().map(move |(at, term)| (term.var.index(), (group, at)))
        });
        let shifted_of = Lists::grouped(network.len(), places);
        Peers { near, large, shifted, shifted_of }
    }
}
