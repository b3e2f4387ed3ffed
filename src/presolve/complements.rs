//! Shortens a long sum that fills most of some houses, by taking their known totals away.

use super::families::Family;
use crate::constraints::{Linear, Primitive, Relation};
use crate::engine::Values;
use crate::network::{Constraint, Network, Origin};
use crate::stop::Setup;

/// Shorter sums are left to innies and outies.
const MIN_TERMS: usize = 9;
const MAX_WEIGHT: i64 = 1 << 10;
/// Houses and sums with larger values are left alone, so that no total overflows.
pub(super) const MAX_VALUE: i64 = 1 << 32;

pub(super) fn is_modest(values: &Values) -> bool {
    values.bounds().is_some_and(|(low, high)| -MAX_VALUE < low && high < MAX_VALUE)
}

/// A derived sum. One without terms is a contradiction.
pub(super) fn named(sum: Linear, name: String) -> Constraint {
    let relation = if sum.terms.is_empty() { Relation::never() } else { sum.into() };
    Constraint { relation, origin: Origin::named(name) }
}

pub(super) fn derive(network: &Network, families: &[Family], setup: &Setup) -> Vec<Constraint> {
    let mut derived = Vec::new();
    let is_small =
        |&(weight, var): &(i64, _)| weight.abs() <= MAX_WEIGHT && is_modest(network.values(var));
    for Constraint { relation, origin } in network.constraints() {
        if let Relation::Linear(linear) = relation
            && linear.terms.len() >= MIN_TERMS
            && linear.bound.abs() < MAX_VALUE
            && linear.terms.iter().all(is_small)
        {
            for new in setup.cut(families).map(|family| without_houses(linear, family)) {
                let is_trivial = new.terms.is_empty() && new.holds(&[]);
                if new.terms.len() < linear.terms.len() && !is_trivial {
                    derived.push(named(new, format!("what {origin} leaves of its houses")));
                }
            }
        }
    }
    derived
}

/// Takes away each house in which most members have one weight.
fn without_houses(linear: &Linear, family: &Family) -> Linear {
    let (mut terms, mut bound) = (linear.terms.clone(), linear.bound);
    for house in family {
        let inside =
            linear.terms.iter().filter(|term| house.members.binary_search(&term.1).is_ok());
        let mut weights: Vec<i64> = inside.map(|term| term.0).collect();
        weights.sort_unstable();
        let majority =
            weights.chunk_by(|a, b| a == b).find(|run| 2 * run.len() > house.members.len());
        if let Some(&[weight, ..]) = majority {
            terms.extend(house.members.iter().map(|&var| (-weight, var)));
            bound -= weight * house.values.iter().sum::<i64>();
        }
    }
    Linear { terms: Linear::merged(terms), comparison: linear.comparison, bound }
}
