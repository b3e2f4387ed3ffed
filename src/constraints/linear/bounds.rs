//! A sum at bounds strength: each term's ends fit, if the others may be any reals between theirs.

use super::{Comparison, Linear};
use crate::engine::{Conflict, Domains, Propagator, Var, cost};

/// For `==` and `<=`.
pub struct SumBounds(pub Linear);

/// The least and the greatest that a term can be.
fn ends(domains: &Domains, (weight, var): (i64, Var)) -> (i64, i64) {
    let (a, b) = (weight * domains.min(var), weight * domains.max(var));
    (a.min(b), a.max(b))
}

impl Propagator for SumBounds {
    fn scope(&self) -> Vec<Var> {
        self.0.terms.iter().map(|term| term.1).collect()
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let Linear { terms, comparison, bound } = &self.0;
        let all_ends = terms.iter().map(|&term| ends(domains, term));
        let (least, greatest) = all_ends.fold((0, 0), |sum, end| (sum.0 + end.0, sum.1 + end.1));
        // How far the sum may rise from its least, and fall from its greatest.
        let rise = bound - least;
        let fall =
            if *comparison == Comparison::Equal { greatest - bound } else { greatest - least };
        if rise < 0 || fall < 0 {
            return Err(Conflict);
        }
        terms.iter().try_for_each(|&(weight, var)| {
            let (up, down) = if weight > 0 { (rise, fall) } else { (fall, rise) };
            let (low, high) = (domains.min(var), domains.max(var));
            domains.restrict(var, high - down / weight.abs(), low + up / weight.abs())
        })
    }

    fn cost(&self) -> u8 {
        cost::TWO_PASSES
    }
}
