//! Breaks the symmetry of a network whose values are interchangeable, such as a colouring.
//!
//! Any solution can be relabelled so that, along a fixed order of the variables, each value first
//! appears after the one below it. Asking for that keeps one solution of each kind, so it serves
//! to find a solution or to show that there is none, but never to count.

use crate::engine::Var;
use crate::presolve::Compiled;
use crate::search::residual::Residual;

/// How many variables the order goes on for after the clique. By then every value has appeared.
const ORDERED_AFTER_CLIQUE: usize = 24;

/// At least one of `any` is placed, or else `unless` is not.
pub(in crate::search) struct Precedence {
    pub unless: Option<usize>,
    pub any: Vec<usize>,
}

/// `None` if the values are not interchangeable.
pub(in crate::search) fn precedences(
    compiled: &Compiled,
    candidates: &Residual,
) -> Option<Vec<Precedence>> {
    let network = &compiled.network;
    let values = |var: Var| candidates.pairs[candidates.of(var)].iter().map(|pair| pair.1);
    let first = network.vars().next()?;
    let is_symmetric = compiled.has_only_groups
        && compiled.peers.shifted.is_empty()
        && network.vars().all(|var| values(var).len() > 0 && values(var).eq(values(first)));
    is_symmetric.then_some(())?;

    let mut order = compiled.largest_clique();
    let (clique, width) = (order.len(), values(first).len());
    let candidate = |var: Var, rank: usize| candidates.of(var).nth(rank);
    let mut precedences: Vec<Precedence> = order
        .iter()
        .enumerate()
        .map(|(rank, &var)| Precedence {
            unless: None,
            any: candidate(var, rank).into_iter().collect(),
        })
        .collect();
    while clique + 1 < width && order.len() < clique + ORDERED_AFTER_CLIQUE {
        let ties = |&var: &Var| {
            let to_earlier =
                order.iter().filter(|&&earlier| compiled.must_differ(var, earlier)).count();
            (to_earlier, compiled.peers.near[var.index()].len())
        };
        let Some(next) = network.vars().filter(|var| !order.contains(var)).max_by_key(ties) else {
            break;
        };
        for rank in clique + 1..width {
            let any = order[clique..]
                .iter()
                .filter_map(|&earlier| candidate(earlier, rank - 1))
                .collect();
            precedences.push(Precedence { unless: candidate(next, rank), any });
        }
        order.push(next);
    }
    Some(precedences)
}
