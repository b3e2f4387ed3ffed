//! Breaks the symmetry of a network whose values are interchangeable, such as a colouring.
//!
//! Any solution can be relabelled so that, along a fixed order of the variables, each value first
//! appears after the one below it. Asking for that keeps one solution of each kind, so it serves
//! to find a solution or to show that there is none, but never to count.

use super::trail::Lit;
use crate::engine::Var;
use crate::presolve::Compiled;
use crate::search::residual::Residual;

/// How many variables the order goes on for after the clique. By then every value has appeared.
const ORDERED_AFTER_CLIQUE: usize = 24;

/// A clause: a variable does not take a value, or else an earlier one takes the value below.
pub(in crate::search) type Precedence = Vec<Lit>;

/// `None` if the values are not interchangeable.
pub(in crate::search) fn precedences(
    compiled: &Compiled,
    residual: &Residual,
) -> Option<Vec<Precedence>> {
    let network = &compiled.network;
    let values = |var: Var| residual.pairs[residual.of(var)].iter().map(|pair| pair.1);
    let first = network.vars().next()?;
    let is_symmetric = compiled.has_only_all_different
        && compiled.peers.shifted.is_empty()
        && network.vars().all(|var| values(var).len() > 0 && values(var).eq(values(first)));
    is_symmetric.then_some(())?;

    let mut order = compiled.largest_clique();
    let (clique, width) = (order.len(), values(first).len());
    let takes = |var: Var, rank: usize| residual.of(var).nth(rank).map(Lit::placed);
    let in_clique = order.iter().zip(0..).map(|(&var, rank)| Vec::from_iter(takes(var, rank)));
    let mut precedences: Vec<Precedence> = in_clique.collect();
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
            let below = order[clique..].iter().filter_map(|&earlier| takes(earlier, rank - 1));
            precedences.push(takes(next, rank).map(|lit| !lit).into_iter().chain(below).collect());
        }
        order.push(next);
    }
    Some(precedences)
}
