//! A compilation that breaks no tie by order of declaration.
//!
//! A search may take the first of two equally good cliques. A rating may not, or turning the grid
//! would change it. So here things that tie are all taken, or all left.

use std::cmp::Reverse;
use std::sync::Arc;

use super::Compiled;
use crate::constraints::all_different::Clique;
use crate::engine::Var;
use crate::stop::Setup;

/// Pairs that growing may look at. Past it, the greedy cliques are kept.
const GROWTH_BUDGET: usize = 3_000_000;

impl Compiled {
    /// It has the same must-differ edges, and nothing derived.
    pub fn impartial(&self, setup: &Setup) -> Self {
        let cliques = self.impartial_cover(setup).unwrap_or_else(|| self.cliques.clone());
        let (network, frames) = (Arc::clone(&self.network), self.frames.clone());
        Self { network, frames, is_impartial: true, ..Self::default() }.with_cliques(cliques, setup)
    }

    /// Grows every seed that no house holds, and keeps the cliques that no other holds.
    fn impartial_cover(&self, setup: &Setup) -> Option<Vec<Clique>> {
        let mut implied = self.implied_edges(setup);
        implied.retain(|&[a, b]| self.must_differ(a, b));
        let mut budget = GROWTH_BUDGET;
        let mut grown: Vec<(&[Var], Clique)> = Vec::new();
        let mut grown_of = vec![Vec::<usize>::new(); self.network.len()];
        for (seed, name) in setup.cut(self.seeds(&implied)) {
            let known = &grown_of[seed[0].index()];
            budget = budget.checked_sub(known.len())?;
            if known.iter().map(|&at| &grown[at].1).any(|it| it.is_house() && it.holds(seed)) {
                continue;
            }
            let mut clique = Clique::new(seed.to_vec(), name.cloned(), &*self.network);
            if !clique.is_house() {
                let joiners = self.joiners(seed, &mut budget)?;
                if !joiners.is_empty() {
                    clique = Clique::new([seed, &joiners].concat(), None, &*self.network);
                }
            }
            clique.members.iter().for_each(|var| grown_of[var.index()].push(grown.len()));
            grown.push((seed, clique));
        }
        let rank = |at: usize| (grown[at].1.members.len(), Reverse(at));
        let is_needless = |at: usize| {
            let (seed, clique) = &grown[at];
            grown_of[seed[0].index()].iter().any(|&index| {
                let other = &grown[index].1;
                let is_house_for_seed = other.is_house() && !clique.is_house() && other.holds(seed);
                is_house_for_seed || rank(index) > rank(at) && other.holds(&clique.members)
            })
        };
        let needed = setup.cut(0..grown.len()).filter(|&at| !is_needless(at));
        let mut cliques: Vec<Clique> = needed.map(|at| grown[at].1.clone()).collect();
        // Those without a name come from clues, which may be listed in any order.
        cliques.sort_by_cached_key(|it| it.name.is_none().then(|| it.members.clone()));
        Some(cliques)
    }

    /// Of the peers of a whole seed, drops all that see the fewest others until the rest differ.
    fn joiners(&self, seed: &[Var], budget: &mut usize) -> Option<Vec<Var>> {
        let cliques = self.cliques_of[seed[0].index()].iter();
        let mut left: Vec<Var> =
            cliques.flat_map(|&at| &self.cliques[at].members).copied().collect();
        *budget = budget.checked_sub(left.len())?;
        left.sort_unstable();
        left.dedup();
        left.retain(|&var| seed.iter().all(|&member| self.must_differ(var, member)));
        loop {
            *budget = budget.checked_sub(left.len().saturating_mul(left.len()))?;
            let degree = |&var: &Var| left.iter().filter(|&&it| self.must_differ(var, it)).count();
            let degrees: Vec<usize> = left.iter().map(degree).collect();
            let Some(&least) = degrees.iter().min().filter(|&&it| it + 1 < left.len()) else {
                return Some(left);
            };
            left = left.iter().zip(&degrees).filter(|it| *it.1 > least).map(|it| *it.0).collect();
        }
    }
}
