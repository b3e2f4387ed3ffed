//! A sum at bounds strength: each term's ends fit, if the others may be any reals between theirs.

use crate::constraints::{Linear, Sign};
use crate::engine::{Conflict, Domains, Propagator, Var, cost};

pub struct SumBounds(pub Linear);

/// The least and the greatest that a term can be.
fn ends(domains: &Domains, (weight, var): (i64, Var)) -> (i64, i64) {
    let (a, b) = (weight * domains.min(var), weight * domains.max(var));
    (a.min(b), a.max(b))
}

impl SumBounds {
    /// Nothing follows from `!=` until at most one term is open.
    fn avoid_bound(&self, domains: &mut Domains) -> Result<(), Conflict> {
        let Linear { terms, bound, .. } = &self.0;
        let fixed = terms.iter().filter_map(|&(weight, var)| Some(weight * domains.value(var)?));
        let rest = bound - fixed.sum::<i64>();
        let mut open = terms.iter().filter(|term| !domains.is_fixed(term.1));
        match (open.next(), open.next()) {
            (None, _) if rest == 0 => Err(Conflict),
            (Some(&(weight, var)), None) if rest % weight == 0 => {
                domains.remove(var, rest / weight)
            }
            _ => Ok(()),
        }
    }
}

impl Propagator for SumBounds {
    fn scope(&self) -> Vec<Var> {
        self.0.terms.iter().map(|term| term.1).collect()
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let Linear { terms, sign, bound } = &self.0;
        if *sign == Sign::Unequal {
            return self.avoid_bound(domains);
        }
        let all_ends = terms.iter().map(|&term| ends(domains, term));
        let (least, greatest) = all_ends.fold((0, 0), |sum, end| (sum.0 + end.0, sum.1 + end.1));
        // How far the sum may rise from its least, and fall from its greatest.
        let rise = bound - least;
        let fall = if *sign == Sign::Equal { greatest - bound } else { greatest - least };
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
