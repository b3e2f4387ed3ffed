//! The ways to break a constraint, in terms that propagate well.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::constraints::{Automaton, Linear, Predicate, Relation, Shifted, Sign, Transition};
use crate::engine::Var;
use crate::network::Network;

/// With more values than this in a domain, an automaton is not turned inside out.
const MAX_LETTERS: u64 = 1 << 10;
/// The state after a word has gone wrong. The others are numbered one higher than before.
const REJECTED: u32 = 0;

/// A solution of `network` breaks `relation` exactly if it satisfies all of one of these lists.
pub(super) fn negate(network: &Network, relation: &Relation) -> Vec<Vec<Relation>> {
    let is_narrow = |vars: &[Var]| {
        !vars.is_empty() && vars.iter().all(|&var| network.values(var).len() <= MAX_LETTERS)
    };
    let ways = match relation {
        Relation::Member(var, values) => {
            let (low, high) = network.bounds(*var);
            vec![Relation::Member(*var, values.complement(low, high))]
        }
        Relation::Distinct(vars) => {
            let terms: Vec<_> = vars.iter().map(|&var| Shifted { var, offset: 0 }).collect();
            equal_pairs(network, &terms)
        }
        Relation::DistinctShifted(terms) => equal_pairs(network, terms),
        Relation::Linear(linear) => other_totals(linear),
        Relation::Table(vars, table) if is_narrow(vars) => {
            other_words(network, vars, &Automaton::of_rows(vars.len(), table.rows()))
        }
        Relation::Automaton(vars, automaton) if is_narrow(vars) && is_deterministic(automaton) => {
            other_words(network, vars, automaton)
        }
        Relation::Any(branches) => {
            let broken = |branch: &Vec<Relation>| {
                Relation::Any(branch.iter().flat_map(|part| negate(network, part)).collect())
            };
            return vec![branches.iter().map(broken).collect()];
        }
        _ => vec![failed_check(relation)],
    };
    ways.into_iter().map(|way| vec![way]).collect()
}

fn equal_pairs(network: &Network, terms: &[Shifted]) -> Vec<Relation> {
    let mut ways = Vec::new();
    for (index, a) in terms.iter().enumerate() {
        let mut peers = BTreeSet::new();
        network.for_each_peer(a.var, |peer| _ = peers.insert(peer));
        for b in terms[..index].iter().filter(|b| a.offset != b.offset || !peers.contains(&b.var)) {
            let terms = Linear::merged(vec![(1, a.var), (-1, b.var)]);
            ways.push(match (&terms[..], b.offset - a.offset) {
                ([], 0) => Relation::Any(vec![Vec::new()]),
                ([], _) => continue,
                (_, bound) => Relation::Linear(Linear { terms, sign: Sign::Equal, bound }),
            });
        }
    }
    ways
}

fn other_totals(Linear { terms, sign, bound }: &Linear) -> Vec<Relation> {
    let negated = terms.iter().map(|&(weight, var)| (-weight, var)).collect();
    let above = Linear { terms: negated, sign: Sign::AtMost, bound: -bound - 1 };
    let ways = match sign {
        Sign::AtMost => vec![above],
        Sign::Equal => {
            vec![above, Linear { terms: terms.clone(), sign: Sign::AtMost, bound: bound - 1 }]
        }
        Sign::Unequal => vec![Linear { terms: terms.clone(), sign: Sign::Equal, bound: *bound }],
    };
    ways.into_iter().map(Relation::Linear).collect()
}

fn is_deterministic(automaton: &Automaton) -> bool {
    let rises = |a: &Transition, b: &Transition| (a.from, a.value) < (b.from, b.value);
    automaton.layers.iter().all(|layer| layer.is_sorted_by(rises))
}

/// The automaton of the words that `automaton` rejects, if there are any.
fn other_words(network: &Network, vars: &[Var], automaton: &Automaton) -> Vec<Relation> {
    let (mut layers, mut states) = (Vec::new(), BTreeSet::from([1]));
    for (&var, layer) in vars.iter().zip(&automaton.layers) {
        let step = |from, value| {
            let found = layer.binary_search_by_key(&(from, value), |it| (it.from + 1, it.value));
            Transition { from, value, to: found.map_or(REJECTED, |at| layer[at].to + 1) }
        };
        let values = network.values(var);
        let steps: Vec<Transition> =
            states.iter().flat_map(|&from| values.iter().map(move |it| step(from, it))).collect();
        states = steps.iter().map(|step| step.to).collect();
        layers.push(steps);
    }
    layers.last_mut().into_iter().for_each(|last| last.retain(|step| step.to == REJECTED));
    let rejecting = || Relation::Automaton(vars.to_vec(), Arc::new(Automaton::new(layers)));
    states.contains(&REJECTED).then(rejecting).into_iter().collect()
}

fn failed_check(relation: &Relation) -> Relation {
    let (relation, scope) = (relation.clone(), relation.scope());
    let vars = scope.clone();
    let fails = move |values: &[i64]| {
        let mut assignment = vec![0; scope.last().map_or(0, |var| var.index() + 1)];
        scope.iter().zip(values).for_each(|(var, &value)| assignment[var.index()] = value);
        !relation.holds(&assignment)
    };
    Relation::Predicate(vars, Predicate(Arc::new(fails)))
}
