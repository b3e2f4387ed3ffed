//! Covers the must-differ edges with cliques.
//!
//! Each all-different constraint and each edge is a seed. Largest first, a seed that no clique
//! holds yet grows greedily, in order of declaration, until it is maximal or the budget is spent.
//! So a grid written as bare `!=` pairs yields the same houses as one written with `distinct`.

use std::cmp::Reverse;

use super::Frame;
use crate::network::{Network, Relation, Values, Var};

/// Graph edges that growing may look at. Past it, seeds are taken as they are.
const GROWTH_BUDGET: usize = 3_000_000;

/// Variables that all differ.
#[derive(Clone, Debug)]
pub(crate) struct Clique {
    /// In order of declaration.
    pub members: Vec<Var>,
    /// Every value that some member may take.
    pub values: Values,
}

impl Clique {
    /// A house has no value to spare, so each must be used.
    pub fn is_house(&self) -> bool {
        self.values.len() <= self.members.len() as u64
    }
}

pub(super) fn cover(network: &Network, frames: &[Frame]) -> Vec<Clique> {
    let is_aligned = |vars: &[Var]| vars.len() > 1 && frames[vars[0].index()].aligned;
    let mut seeds: Vec<&[Var]> = Vec::new();
    for constraint in network.constraints() {
        match &constraint.relation {
            Relation::Distinct(vars) if is_aligned(vars) => seeds.push(vars),
            _ => {}
        }
    }
    seeds.sort_by_key(|vars| Reverse(vars.len()));

    let mut grower = Grower { network, seen_at: vec![0; network.len()], work: 0 };
    let mut cliques: Vec<Clique> = Vec::new();
    let mut cliques_of = vec![Vec::<usize>::new(); network.len()];
    for vars in seeds {
        let holds_seed = |&clique: &usize| {
            vars.iter().all(|var| cliques[clique].members.binary_search(var).is_ok())
        };
        let rarest = vars.iter().map(|var| &cliques_of[var.index()]).min_by_key(|list| list.len());
        if rarest.is_some_and(|list| list.iter().any(holds_seed)) {
            continue;
        }
        let values_of = |vars: &[Var]| Values::union(vars.iter().map(|&var| network.values(var)));
        let mut clique = Clique { members: vars.to_vec(), values: values_of(vars) };
        if !clique.is_house() && grower.work < GROWTH_BUDGET {
            grower.grow(&mut clique.members);
            clique.values = values_of(&clique.members);
        }
        clique.members.sort_unstable();
        clique.members.iter().for_each(|var| cliques_of[var.index()].push(cliques.len()));
        cliques.push(clique);
    }
    cliques
}

struct Grower<'a> {
    network: &'a Network,
    /// For each variable, the amount of work done when it was last seen as a rival.
    seen_at: Vec<usize>,
    work: usize,
}

impl Grower<'_> {
    fn grow(&mut self, members: &mut Vec<Var>) {
        let mut candidates = Vec::new();
        self.network.for_each_rival(members[0], |rival| candidates.push(rival));
        self.work += candidates.len();
        candidates.sort_unstable_by_key(|&var| Reverse(var));
        candidates.dedup();

        for asked in 1.. {
            if asked == members.len() {
                let Some(next) = candidates.pop() else { return };
                members.push(next);
            }
            if candidates.is_empty() {
                return;
            }
            self.keep_rivals_of(members[asked], &mut candidates);
        }
    }

    fn keep_rivals_of(&mut self, member: Var, candidates: &mut Vec<Var>) {
        self.work += 1;
        let stamp = self.work;
        self.network.for_each_rival(member, |rival| {
            self.seen_at[rival.index()] = stamp;
            self.work += 1;
        });
        candidates.retain(|var| self.seen_at[var.index()] == stamp);
    }
}
