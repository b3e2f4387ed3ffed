//! Lists the solutions of a network that is too large for brute force, by forward checking.
//!
//! Like brute force, it knows only the plain checks: no store, no compiler and no propagator.

use std::collections::BTreeSet;

use super::brute_force::{Candidates, declared, shown};
use crate::constraints::{Comparison, Linear, Relation};
use crate::engine::Var;
use crate::network::Network;

/// The shown values of every optimal solution, sorted, unless that takes more than `budget` nodes.
pub fn all(network: &Network, budget: usize) -> Option<Vec<Vec<i64>>> {
    Enumeration::run(network, declared(network), usize::MAX, budget).map(Enumeration::into_found)
}

/// `None` if there is no objective or no solution.
pub fn optimum(network: &Network) -> Option<i64> {
    let sense = network.objective()?.sense;
    let cost = Enumeration::run(network, declared(network), usize::MAX, usize::MAX)?.cost?;
    Some(sense.signed(cost))
}

/// As [`all`], but it ends at the first solution, and tries values in the order of `candidates`.
pub fn first(network: &Network, candidates: Candidates, budget: usize) -> Option<Vec<Vec<i64>>> {
    Enumeration::run(network, candidates, 1, budget).map(Enumeration::into_found)
}

struct Check {
    relation: Relation,
    /// The variables of its scope that have no value yet.
    open: Vec<Var>,
}

struct Enumeration<'a> {
    network: &'a Network,
    checks: Vec<Check>,
    /// By variable, as are the next four.
    checks_of: Vec<Vec<usize>>,
    candidates: Candidates,
    assignment: Vec<i64>,
    is_open: Vec<bool>,
    /// One more than the times that it was left no value, or left another none.
    weights: Vec<usize>,
    /// Candidates as they were before a check narrowed them.
    trail: Vec<(usize, Vec<i64>)>,
    found: BTreeSet<Vec<i64>>,
    /// That of the solutions in `found`.
    cost: Option<i64>,
    limit: usize,
    budget: usize,
}

/// An all-different constraint is checked pair by pair, since it would otherwise wait for them all.
fn parts(relation: &Relation) -> Vec<Relation> {
    let Some(vars) = relation.as_distinct() else { return vec![relation.clone()] };
    let pairs = (0..vars.len()).flat_map(|b| (0..b).map(move |a| [(1, vars[a]), (-1, vars[b])]));
    let differ =
        |terms: [_; 2]| Linear { terms: terms.into(), comparison: Comparison::Unequal, bound: 0 };
    pairs.map(differ).map(Relation::Linear).collect()
}

impl<'a> Enumeration<'a> {
    fn run(
        network: &'a Network,
        candidates: Candidates,
        limit: usize,
        budget: usize,
    ) -> Option<Self> {
        let relations = network.constraints().iter().flat_map(|it| parts(&it.relation));
        let checks: Vec<_> =
            relations.map(|relation| Check { open: relation.scope(), relation }).collect();
        let mut checks_of = vec![Vec::new(); network.len()];
        for (index, check) in checks.iter().enumerate() {
            check.open.iter().for_each(|var| checks_of[var.index()].push(index));
        }
        let mut it = Self {
            network,
            checks,
            checks_of,
            candidates,
            assignment: vec![0; network.len()],
            is_open: vec![true; network.len()],
            weights: vec![1; network.len()],
            trail: Vec::new(),
            found: BTreeSet::new(),
            cost: None,
            limit,
            budget,
        };
        if (0..it.checks.len()).all(|check| it.narrow(check)) {
            it.search()?;
        }
        Some(it)
    }

    fn into_found(self) -> Vec<Vec<i64>> {
        self.found.into_iter().collect()
    }

    fn record(&mut self) {
        let cost = self.network.objective().map(|it| it.cost(|var| self.assignment[var.index()]));
        if self.found.is_empty() || cost < self.cost {
            (self.found, self.cost) = (BTreeSet::new(), cost);
        }
        self.found.extend((cost == self.cost).then(|| shown(self.network, &self.assignment)));
    }

    fn search(&mut self) -> Option<()> {
        let open = (0..self.is_open.len()).filter(|&var| self.is_open[var]);
        let ratio = |&var: &usize| ((self.candidates[var].len() - 1) << 16) / self.weights[var];
        let Some(var) = open.min_by_key(ratio) else {
            self.record();
            return Some(());
        };
        let (own, mark) = (std::mem::take(&mut self.checks_of[var]), self.trail.len());
        self.is_open[var] = false;
        own.iter().for_each(|&check| self.checks[check].open.retain(|it| it.index() != var));
        for value in self.candidates[var].clone() {
            if self.found.len() == self.limit {
                break;
            }
            self.budget = self.budget.checked_sub(1)?;
            self.assignment[var] = value;
            if own.iter().all(|&check| self.checks[check].open.is_empty() || self.narrow(check)) {
                self.search()?;
            } else {
                self.weights[var] += 1;
            }
            self.trail.drain(mark..).rev().for_each(|(var, old)| self.candidates[var] = old);
        }
        own.iter().for_each(|&check| self.checks[check].open.push(Var::new(var)));
        (self.is_open[var], self.checks_of[var]) = (true, own);
        Some(())
    }

    /// Leaves a check's last open variable the values that pass. Says whether it can still hold.
    fn narrow(&mut self, check: usize) -> bool {
        let Check { relation, open } = &self.checks[check];
        let &[last] = &open[..] else { return !open.is_empty() || relation.holds(&[]) };
        let (var, assignment) = (last.index(), &mut self.assignment);
        let mut passes = |value: &i64| {
            assignment[var] = *value;
            relation.holds(assignment)
        };
        if !self.candidates[var].iter().all(&mut passes) {
            self.trail.push((var, self.candidates[var].clone()));
            self.candidates[var].retain(passes);
        }
        self.weights[var] += usize::from(self.candidates[var].is_empty());
        !self.candidates[var].is_empty()
    }
}

#[test]
fn it_lists_what_brute_force_does() {
    super::for_each_seed(500, |random| {
        let network = super::random_network(random);
        assert_eq!(all(&network, usize::MAX), Some(super::brute_force::solutions(&network)));
    });
}
