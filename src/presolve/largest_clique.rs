//! Looks for the largest clique of the must-differ graph, by branch and bound under a budget.
//!
//! The bound is a greedy colouring of the candidates (Tomita and Seki, DMTCS 2003).

use std::cmp::Reverse;

use fixedbitset::FixedBitSet;

use super::Compiled;
use crate::engine::Var;

/// Words of bit sets that the search may touch.
const BUDGET: usize = 4_000_000;
/// Only this many variables, those with the most peers, are looked at.
const MAX_VARIABLES: usize = 1024;

impl Compiled {
    /// It is at least as large as any of `cliques`, and empty only if there are none.
    pub fn largest_clique(&self) -> Vec<Var> {
        let known =
            self.cliques.iter().map(|clique| &clique.members).max_by_key(|members| members.len());
        if self.houses().next().is_some() {
            return known.cloned().unwrap_or_default();
        }
        let peers_of = |var: Var| {
            self.cliques_of[var.index()].iter().flat_map(|&clique| &self.cliques[clique].members)
        };
        let mut vars: Vec<Var> = self.network.vars().collect();
        vars.sort_by_cached_key(|&var| Reverse(peers_of(var).count()));
        vars.truncate(MAX_VARIABLES);
        let mut places = vec![None; self.network.len()];
        vars.iter().enumerate().for_each(|(place, var)| places[var.index()] = Some(place));

        let row = |&var: &Var| {
            let mut row = FixedBitSet::with_capacity(vars.len());
            let peers = peers_of(var).filter(|&&peer| peer != var);
            row.extend(peers.filter_map(|peer| places[peer.index()]));
            row
        };
        let (peers, to_beat) = (vars.iter().map(row).collect(), known.map_or(0, Vec::len));
        let mut search = CliqueSearch { peers, current: Vec::new(), best: None, to_beat, work: 0 };
        search.extend((0..vars.len()).collect());
        let found = search.best.map(|best| best.into_iter().map(|place| vars[place]).collect());
        found.or(known.cloned()).unwrap_or_default()
    }
}

struct CliqueSearch {
    peers: Vec<FixedBitSet>,
    current: Vec<usize>,
    best: Option<Vec<usize>>,
    to_beat: usize,
    work: usize,
}

impl CliqueSearch {
    fn extend(&mut self, mut candidates: FixedBitSet) {
        if self.current.len() > self.to_beat {
            (self.to_beat, self.best) = (self.current.len(), Some(self.current.clone()));
        }
        for (vertex, colours) in self.colour(&candidates).into_iter().rev() {
            if self.current.len() + colours <= self.to_beat || self.work > BUDGET {
                return;
            }
            candidates.remove(vertex);
            self.current.push(vertex);
            self.extend(&candidates & &self.peers[vertex]);
            self.current.pop();
        }
    }

    /// Each candidate, with the number of colours used up to it: no clique among those is larger.
    fn colour(&mut self, candidates: &FixedBitSet) -> Vec<(usize, usize)> {
        let (mut coloured, mut left, mut colours) = (Vec::new(), candidates.clone(), 0);
        while !left.is_clear() {
            colours += 1;
            let mut allowed = left.clone();
            while let Some(vertex) = allowed.minimum() {
                allowed.difference_with(&self.peers[vertex]);
                allowed.remove(vertex);
                left.remove(vertex);
                coloured.push((vertex, colours));
            }
        }
        self.work += (coloured.len() + 2 * colours + 4) * candidates.as_slice().len();
        coloured
    }
}
