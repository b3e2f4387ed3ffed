//! Covers the must-differ edges with cliques.
//!
//! Each all-different constraint and each edge is a seed. Largest first, a seed that no clique
//! holds yet grows greedily, in order of declaration, until it is maximal or the budget is spent.
//! So a grid written as bare `!=` pairs yields the same houses as one written with `distinct`.

use std::cmp::Reverse;
use std::sync::Arc;

use hashbrown::HashSet;
use smallvec::SmallVec;

use super::Compiled;
use crate::constraints::all_different::Clique;
use crate::constraints::shared::Declared;
use crate::constraints::{Relation, TableConstraint};
use crate::engine::{Frame, Var};
use crate::lists::Lists;
use crate::network::{Constraint, Network};
use crate::stop::Setup;

/// Graph edges that growing may look at. Past it, seeds are taken as they are.
const GROWTH_BUDGET: usize = 3_000_000;

/// Variables that all differ, and the name of the constraint that says so.
type Seed<'a> = (&'a [Var], Option<&'a Arc<str>>);

impl Compiled {
    /// Pairs in one frame whose table has no row with one value twice, such as neighbours on a
    /// thermometer.
    pub(super) fn implied_edges(&self, setup: &Setup) -> Vec<[Var; 2]> {
        let edge = |Constraint { relation, .. }: &Constraint| {
            let Relation::TableConstraint(TableConstraint { vars, table }) = relation else {
                return None;
            };
            let [a, b] = vars[..].try_into().ok()?;
            let are_bits = self.network.bounds(a) == (0, 1);
            (a != b
                && !are_bits
                && self.share_a_frame(vars)
                && table.rows().all(|row| row[0] != row[1]))
            .then_some([a, b])
        };
        setup.cut(self.network.constraints()).filter_map(edge).collect()
    }

    /// Largest first.
    pub(super) fn seeds<'a>(&'a self, implied: &'a [[Var; 2]]) -> Vec<Seed<'a>> {
        let mut seeds: Vec<Seed> = Vec::new();
        for Constraint { relation, origin } in self.network.constraints() {
            let vars = relation.as_distinct().filter(|it| it.len() > 1 && self.share_a_frame(it));
            seeds.extend(vars.map(|vars| (vars, origin.name.as_ref())));
        }
        seeds.extend(implied.iter().map(|edge| (&edge[..], None)));
        seeds.sort_by_key(|seed| Reverse(seed.0.len()));
        seeds
    }

    pub(super) fn cover(&self, implied: &[[Var; 2]], setup: &Setup) -> Vec<Clique> {
        let (network, seeds) = (&*self.network, self.seeds(implied));
        let both_ways = implied.iter().flat_map(|&[a, b]| [(a.index(), b), (b.index(), a)]);
        let implied = Lists::grouped(network.len(), both_ways);
        let mut grower = Grower {
            network,
            frames: &self.frames,
            implied,
            seen_at: vec![0; network.len()],
            work: 0,
        };
        let mut cliques: Vec<Clique> = Vec::new();
        // Past the budget each edge is a clique, so those are not in the lists that seeds scan.
        let (mut cliques_of, mut pairs) =
            (vec![SmallVec::<[usize; 4]>::new(); network.len()], HashSet::new());
        for (vars, name) in setup.cut(seeds) {
            let holds_seed = |&clique: &usize| cliques[clique].holds(vars);
            let rarest =
                vars.iter().map(|var| &cliques_of[var.index()]).min_by_key(|list| list.len());
            if rarest.is_some_and(|list| list.iter().any(holds_seed))
                || matches!(*vars, [a, b] if pairs.contains(&[a.min(b), a.max(b)]))
            {
                continue;
            }
            let mut clique =
                Clique { members: vars.to_vec(), values: network.union(vars), name: None };
            if !clique.is_house() && grower.work < GROWTH_BUDGET {
                grower.grow(&mut clique.members, setup);
                clique.values = network.union(&clique.members);
            }
            clique.name = name.filter(|_| clique.members.len() == vars.len()).cloned();
            clique.members.sort_unstable();
            match clique.members[..] {
                [a, b] => drop(pairs.insert([a, b])),
                _ => clique
                    .members
                    .iter()
                    .for_each(|var| cliques_of[var.index()].push(cliques.len())),
            }
            cliques.push(clique);
        }
        cliques
    }
}

struct Grower<'a> {
    network: &'a Network,
    frames: &'a [Frame],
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
        candidates.retain(|var| self.frames[var.index()] == self.frames[members[0].index()]);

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
