//! Covers the must-differ edges with cliques.
//!
//! Each all-different constraint and each edge is a seed. Largest first, a seed that no clique
//! holds yet grows greedily, in order of declaration, until it is maximal or the budget is spent.
//! So a grid written as bare `!=` pairs yields the same houses as one written with `distinct`.

use std::cmp::Reverse;
use std::sync::Arc;

use hashbrown::HashSet;

use crate::constraints::Relation;
use crate::engine::{Frame, Values, Var};
use crate::lists::Lists;
use crate::network::Network;
use crate::stop::Setup;

/// Graph edges that growing may look at. Past it, seeds are taken as they are.
const GROWTH_BUDGET: usize = 3_000_000;

/// Variables that all differ.
#[derive(Clone, Debug)]
pub(crate) struct Clique {
    /// In order of declaration.
    pub members: Vec<Var>,
    /// Every value that some member may take.
    pub values: Values,
    /// That of the constraint that it is, unless it has grown.
    pub name: Option<Arc<str>>,
}

impl Clique {
    pub(super) fn new(mut members: Vec<Var>, name: Option<Arc<str>>, network: &Network) -> Self {
        members.sort_unstable();
        let values = Values::union(members.iter().map(|&var| network.values(var)));
        Self { members, values, name }
    }

    pub(super) fn holds(&self, vars: &[Var]) -> bool {
        vars.iter().all(|var| self.members.binary_search(var).is_ok())
    }

    /// A house has no value to spare, so each must be used.
    pub fn is_house(&self) -> bool {
        self.values.len() <= self.members.len() as u64
    }
}

/// Pairs whose table has no row with one value twice, such as neighbours on a thermometer.
pub(super) fn implied_edges(network: &Network, setup: &Setup) -> Vec<[Var; 2]> {
    let edges =
        setup.cut(network.constraints()).filter_map(|constraint| match &constraint.relation {
            Relation::Table(vars, table) => <[Var; 2]>::try_from(&vars[..])
                .ok()
                .filter(|[a, b]| a != b && table.rows().all(|row| row[0] != row[1])),
            _ => None,
        });
    edges.collect()
}

/// Variables that all differ, and the name of the constraint that says so.
type Seed<'a> = (&'a [Var], Option<&'a Arc<str>>);

/// Largest first.
pub(super) fn seeds<'a>(
    network: &'a Network,
    frames: &[Frame],
    implied: &'a [[Var; 2]],
) -> Vec<Seed<'a>> {
    let is_aligned = |vars: &[Var]| vars.len() > 1 && frames[vars[0].index()].aligned;
    let mut seeds: Vec<Seed> = Vec::new();
    for constraint in network.constraints() {
        match &constraint.relation {
            Relation::Distinct(vars) if is_aligned(vars) => {
                seeds.push((vars, constraint.origin.name.as_ref()))
            }
            _ => {}
        }
    }
    seeds.extend(aligned(implied, frames).map(|edge| (&edge[..], None)));
    seeds.sort_by_key(|seed| Reverse(seed.0.len()));
    seeds
}

fn aligned<'a>(
    edges: &'a [[Var; 2]],
    frames: &[Frame],
) -> impl Iterator<Item = &'a [Var; 2]> + Clone {
    edges
        .iter()
        .filter(|[a, b]| frames[a.index()].aligned && frames[a.index()] == frames[b.index()])
}

pub(super) fn cover(
    network: &Network,
    frames: &[Frame],
    implied: &[[Var; 2]],
    setup: &Setup,
) -> Vec<Clique> {
    let seeds = seeds(network, frames, implied);
    let both_ways = aligned(implied, frames).flat_map(|&[a, b]| [(a.index(), b), (b.index(), a)]);
    let implied = Lists::grouped(network.len(), both_ways);
    let mut grower = Grower { network, implied, seen_at: vec![0; network.len()], work: 0 };
    let mut cliques: Vec<Clique> = Vec::new();
    // Past the budget each edge is a clique, so those are not in the lists that every seed scans.
    let (mut cliques_of, mut pairs) = (vec![Vec::<usize>::new(); network.len()], HashSet::new());
    for (vars, name) in setup.cut(seeds) {
        let holds_seed = |&clique: &usize| cliques[clique].holds(vars);
        let rarest = vars.iter().map(|var| &cliques_of[var.index()]).min_by_key(|list| list.len());
        if rarest.is_some_and(|list| list.iter().any(holds_seed))
            || matches!(*vars, [a, b] if pairs.contains(&[a.min(b), a.max(b)]))
        {
            continue;
        }
        let values_of = |vars: &[Var]| Values::union(vars.iter().map(|&var| network.values(var)));
        let mut clique = Clique { members: vars.to_vec(), values: values_of(vars), name: None };
        if !clique.is_house() && grower.work < GROWTH_BUDGET {
            grower.grow(&mut clique.members, setup);
            clique.values = values_of(&clique.members);
        }
        clique.name = name.filter(|_| clique.members.len() == vars.len()).cloned();
        clique.members.sort_unstable();
        match clique.members[..] {
            [a, b] => drop(pairs.insert([a, b])),
            _ => clique.members.iter().for_each(|var| cliques_of[var.index()].push(cliques.len())),
        }
        cliques.push(clique);
    }
    cliques
}

struct Grower<'a> {
    network: &'a Network,
    /// By variable: its peers that are not in the graph.
    implied: Lists<Var>,
    /// For each variable, the amount of work done when it was last seen as a peer.
    seen_at: Vec<usize>,
    work: usize,
}

impl Grower<'_> {
    fn grow(&mut self, members: &mut Vec<Var>, setup: &Setup) {
        let mut candidates = Vec::new();
        self.network.for_each_peer(members[0], |peer| candidates.push(peer));
        candidates.extend(&self.implied[members[0].index()]);
        self.work += candidates.len();
        candidates.sort_unstable_by_key(|&var| Reverse(var));
        candidates.dedup();

        for asked in setup.cut(1..) {
            if asked == members.len() {
                let Some(next) = candidates.pop() else { return };
                members.push(next);
            }
            if candidates.is_empty() {
                return;
            }
            self.keep_peers_of(members[asked], &mut candidates);
        }
    }

    fn keep_peers_of(&mut self, member: Var, candidates: &mut Vec<Var>) {
        self.work += 1;
        let stamp = self.work;
        self.network.for_each_peer(member, |peer| {
            self.seen_at[peer.index()] = stamp;
            self.work += 1;
        });
        self.implied[member.index()].iter().for_each(|peer| self.seen_at[peer.index()] = stamp);
        candidates.retain(|var| self.seen_at[var.index()] == stamp);
    }
}
