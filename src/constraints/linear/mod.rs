//! A weighted sum against a constant.
//!
//! By default an equation on peers is filtered by its [`Combinations`], and any other sum by
//! [`Sum`]; both know which terms must differ. [`Sum::on_bounds`] and [`SumDomain`] do not, and
//! have exactly the two textbook strengths, for comparing them.

mod domain;
mod long;
mod reason;
mod sliced;
mod sum;

use std::cmp::Reverse;

use super::combinations::Combinations;
use super::shared::{Builder, Declared, Encoder, Labels, Literal, Presolved, Slicer, Strength};
use super::{Cases, Primitive, Regular, Relation, Stage};
use crate::engine::{Propagator, Var};
use crate::error::Result;
pub(crate) use domain::SumDomain;
use long::LongSum;
pub(crate) use sliced::add_up;
use sum::Sum;
pub(crate) use sum::is_in_reach;

/// How a sum compares with its bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Comparison {
    Equal,
    Unequal,
    AtMost,
}

/// Each variable occurs once, and no weight is zero. The magnitudes of the terms and of the bound
/// add up to at most 2^62, so nothing overflows.
#[derive(Clone, Debug)]
pub(crate) struct Linear {
    pub terms: Vec<(i64, Var)>,
    pub comparison: Comparison,
    pub bound: i64,
}

impl Linear {
    /// Adds up the weights of each variable, and drops those that cancel.
    pub fn merged(mut terms: Vec<(i64, Var)>) -> Vec<(i64, Var)> {
        terms.sort_by_key(|term| term.1);
        let totals = terms
            .chunk_by(|a, b| a.1 == b.1)
            .map(|run| (run.iter().map(|term| term.0).sum(), run[0].1));
        totals.filter(|term| term.0 != 0).collect()
    }

    /// The sum that holds exactly when it does not.
    pub fn opposite(&self) -> Self {
        let Self { terms, comparison, bound } = self.clone();
        match comparison {
            Comparison::Equal => Self { terms, comparison: Comparison::Unequal, bound },
            Comparison::Unequal => Self { terms, comparison: Comparison::Equal, bound },
            Comparison::AtMost => {
                let terms = terms.into_iter().map(|(weight, var)| (-weight, var)).collect();
                Self { terms, comparison, bound: -bound - 1 }
            }
        }
    }

    /// `None` unless it is an equation on peers of one weight, with few enough sets of values.
    fn combinations(&self, presolved: &dyn Presolved) -> Option<Combinations> {
        let &(weight, first) = self.terms.first()?;
        let is_plain = self.comparison == Comparison::Equal
            && !presolved.frame(first).is_interval()
            && self.terms.iter().all(|term| term.0 == weight)
            && self.bound % weight == 0;
        is_plain.then(|| Combinations::with_total(self.vars(), self.bound / weight, presolved))?
    }

    /// A state is the sum so far, or `None` once the relation holds whatever follows.
    fn unroll(&self, declared: &dyn Declared) -> Result<Regular> {
        // With the heavy terms first, most partial sums are soon out of reach of the bound.
        let mut terms = self.terms.clone();
        terms.sort_by_key(|term| Reverse(term.0.abs()));
        let mut rests = vec![(0, 0); terms.len() + 1];
        for (at, &(weight, var)) in terms.iter().enumerate().rev() {
            let (low, high) = declared.bounds(var);
            let (a, b) = (weight * low, weight * high);
            rests[at] = (rests[at + 1].0 + a.min(b), rests[at + 1].1 + a.max(b));
        }
        let vars = terms.iter().map(|term| term.1).collect();
        Regular::unroll(declared, vars, Some(0), |at, sum: Option<i64>, value| {
            let Some(sum) = sum.map(|sum| sum + terms[at].0 * value) else { return Some(None) };
            let (least, most) = (sum + rests[at + 1].0, sum + rests[at + 1].1);
            let can_equal = (least..=most).contains(&self.bound);
            let (is_lost, is_won) = match self.comparison {
                Comparison::Equal => (!can_equal, false),
                Comparison::Unequal => (can_equal && least == most, !can_equal),
                Comparison::AtMost => (least > self.bound, most <= self.bound),
            };
            (!is_lost).then_some((!is_won).then_some(sum))
        })
    }
}

impl Primitive for Linear {
    fn name(&self) -> String {
        "sum".into()
    }

    fn vars(&self) -> Vec<Var> {
        self.terms.iter().map(|term| term.1).collect()
    }

    fn holds(&self, assignment: &[i64]) -> bool {
        let term =
            |&(weight, var): &(i64, Var)| i128::from(weight) * i128::from(assignment[var.index()]);
        let (sum, bound) = (self.terms.iter().map(term).sum::<i128>(), i128::from(self.bound));
        match self.comparison {
            Comparison::Equal => sum == bound,
            Comparison::Unequal => sum != bound,
            Comparison::AtMost => sum <= bound,
        }
    }

    fn propagator(&self, builder: &mut Builder) -> Box<dyn Propagator> {
        let presolved = builder.presolved;
        let has_interval = self.terms.iter().any(|term| builder.domains.is_interval(term.1));
        let weights = self.terms.iter().map(|term| term.0);
        if has_interval && self.comparison == Comparison::Equal && !is_in_reach(self.bound, weights)
        {
            // Bounds would find that out one value at a time.
            return Relation::never().propagator(builder);
        }
        let sum = match (builder.sums, self.comparison) {
            (None, _) => match self.combinations(presolved) {
                Some(combinations) => return combinations.into_propagator(builder),
                None => Sum::new(self, presolved.peer_terms(&self.terms)),
            },
            // The two strengths differ only on equations, and an interval has only its bounds.
            (Some(Strength::Domain), Comparison::Equal) if !has_interval => {
                return Box::new(SumDomain::new(self, presolved.declared()));
            }
            (Some(_), _) => Sum::on_bounds(self),
        };
        if self.terms.len() < long::MIN_TERMS { Box::new(sum) } else { Box::new(LongSum::new(sum)) }
    }

    fn needs_bits(&self) -> Vec<Var> {
        Vec::new()
    }

    fn encode(&self, cnf: &mut Encoder, guard: Literal) -> Result<()> {
        self.unroll(cnf.declared)?.encode(cnf, guard)
    }

    fn stages(&self, slicer: &Slicer) -> Option<Vec<Stage>> {
        let combinations = slicer.narrows_peers.then(|| self.combinations(slicer.presolved));
        let stages = combinations.flatten().and_then(|combinations| combinations.stages(slicer));
        stages.or_else(|| slicer.gates(|gates| sliced::sum(self, slicer, gates)))
    }

    fn negation(&self, _: &dyn Declared) -> Option<Cases> {
        let at_most = |bound| Self { comparison: Comparison::AtMost, bound, ..self.clone() };
        let cases = match self.comparison {
            Comparison::Equal => vec![at_most(self.bound).opposite(), at_most(self.bound - 1)],
            _ => vec![self.opposite()],
        };
        Some(cases.into_iter().map(|case| vec![case.into()]).collect())
    }

    /// Only that two labels are equal, or that they are not.
    fn is_symmetric_in(&self, labels: &Labels) -> bool {
        self.comparison != Comparison::AtMost
            && self.bound == 0
            && matches!(self.terms[..], [(a, x), (b, y)] if a == -b && labels.has_all(&[x, y]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::constraints::tests::{Arbitrary, Maker, Promise, propagated};
    use crate::network::Network;
    use crate::testing::pick;

    impl Arbitrary for Linear {
        const PROMISE: Promise = Promise::DomainWithoutEdges(2);

        /// Equal weights, with must-differ edges, make combinations and groups.
        fn random(maker: &mut Maker, vars: Vec<Var>) -> Self {
            let weights = pick(maker.random, &[&[1][..], &[-2], &[1, -1], &[-3, -1, 1, 2, 5]]);
            let terms = vars.iter().map(|&var| (pick(maker.random, weights), var)).collect();
            let terms = Linear::merged(terms);
            let reached: i64 = terms.iter().map(|&(weight, var)| weight * maker.value(var)).sum();
            let comparison = pick(
                maker.random,
                &[Comparison::Equal, Comparison::Equal, Comparison::Unequal, Comparison::AtMost],
            );
            Self { terms, comparison, bound: reached + pick(maker.random, &[0, 0, 0, 1]) }
        }
    }

    /// What a sum of `len` digits that all differ leaves to the first of them.
    fn digits_left(len: usize, comparison: Comparison, bound: i64) -> Vec<i64> {
        let mut network = Network::new();
        let vars: Vec<Var> = (0..len).map(|_| network.variable("digit", 1..=9).unwrap()).collect();
        network.distinct(&vars).unwrap();
        let terms = vars.iter().map(|&var| (1, var)).collect();
        propagated(network, Linear { terms, comparison, bound })
            .map_or(Vec::new(), |mut left| left.remove(0))
    }

    #[test]
    fn sums_know_which_variables_must_differ() {
        assert_eq!(digits_left(3, Comparison::Equal, 7), [1, 2, 4]);
        assert_eq!(digits_left(2, Comparison::Equal, 16), [7, 9]);
        assert_eq!(digits_left(3, Comparison::AtMost, 7), [1, 2, 3, 4]);
        assert!(digits_left(3, Comparison::AtMost, 5).is_empty());
    }
}
