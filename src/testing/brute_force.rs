//! Answers by trying everything. It knows only the plain checks, and no propagator.

use crate::constraints::Relation;
use crate::engine::{Domains, Var};
use crate::network::Network;

/// By variable: some values, in rising order.
pub type Candidates = Vec<Vec<i64>>;

pub fn declared(network: &Network) -> Candidates {
    network.vars().map(|var| network.values(var).iter().collect()).collect()
}

pub fn remaining(network: &Network, domains: &Domains) -> Candidates {
    network.vars().map(|var| domains.values(var).collect()).collect()
}

/// Every way to pick one candidate for each variable so that all the relations hold, sorted.
pub fn satisfying<'a>(
    candidates: &[Vec<i64>],
    relations: impl IntoIterator<Item = &'a Relation>,
) -> Vec<Vec<i64>> {
    // A relation is checked as soon as its last variable has a value.
    let mut due = vec![Vec::new(); candidates.len() + 1];
    for relation in relations {
        due[relation.scope().last().map_or(0, |var| var.index() + 1)].push(relation);
    }
    let mut prefixes = vec![Vec::new()];
    for (index, relations) in due.iter().enumerate() {
        prefixes.retain(|prefix| relations.iter().all(|relation| relation.holds(prefix)));
        if let Some(values) = candidates.get(index) {
            let longer = prefixes.iter().flat_map(|prefix: &Vec<i64>| {
                values.iter().map(move |&value| [prefix, &[value][..]].concat())
            });
            prefixes = longer.collect();
        }
    }
    prefixes
}

/// The full assignments, helpers included, that solve a network within `candidates`.
pub fn assignments(network: &Network, candidates: &[Vec<i64>]) -> Vec<Vec<i64>> {
    satisfying(candidates, network.constraints().iter().map(|constraint| &constraint.relation))
}

/// The shown values of every solution, sorted.
pub fn solutions(network: &Network) -> Vec<Vec<i64>> {
    let all = assignments(network, &declared(network));
    let mut solutions: Vec<_> = all.iter().map(|values| shown(network, values)).collect();
    solutions.sort_unstable();
    solutions.dedup();
    solutions
}

pub fn shown(network: &Network, assignment: &[i64]) -> Vec<i64> {
    network.variables().iter().map(|var| assignment[var.index()]).collect()
}

/// A solution that the domains no longer allow.
pub fn lost<'a>(solutions: &'a [Vec<i64>], domains: &Domains) -> Option<&'a Vec<i64>> {
    let is_gone = |(index, &value): (usize, &i64)| !domains.contains(Var::new(index), value);
    solutions.iter().find(|solution| solution.iter().enumerate().any(is_gone))
}

/// A candidate of the relation's scope that is in none of its solutions.
pub fn unsupported(relation: &Relation, candidates: &[Vec<i64>]) -> Option<(Var, i64)> {
    let scope = relation.scope();
    let mut relevant = candidates.to_vec();
    for (index, values) in relevant.iter_mut().enumerate() {
        if !scope.contains(&Var::new(index)) {
            values.truncate(1);
        }
    }
    let supports = satisfying(&relevant, [relation]);
    let mut offered =
        scope.iter().flat_map(|&var| candidates[var.index()].iter().map(move |&v| (var, v)));
    offered.find(|(var, value)| supports.iter().all(|row| row[var.index()] != *value))
}
