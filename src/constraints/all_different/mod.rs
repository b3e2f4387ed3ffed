//! No two variables are equal, perhaps after a constant is added to each.
//!
//! At the top of a network these constraints have no propagator. Presolve covers their edges with
//! [`Clique`]s, and the named rules, one to a file here, run on those.

mod band;
mod bounds;
mod clique;
mod fish;
mod hall;
mod hidden_pairs;
mod hidden_singles;
mod intersections;
mod matching;
mod naked_pairs;
mod naked_singles;
mod offset;
mod subsets;
pub(crate) mod sweep;
pub(super) mod violator;

use std::collections::BTreeSet;

use smallvec::SmallVec;

use super::shared::{Builder, Declared, Encoder, Labels, Literal, Slicer, grouped};
use super::{Cases, Comparison, Linear, Primitive, Relation, Stage};
use crate::engine::{Conflict, Domains, Propagator, Reason, Var, cost};
use crate::error::Result;
pub(crate) use band::{BandIntersections, BandStage, MAX_RANK};
pub(crate) use bounds::Bounds;
pub(crate) use clique::{Band, Clique, Intersection};
pub(crate) use fish::Fish;
pub(crate) use hidden_pairs::HiddenPairs;
pub(crate) use hidden_singles::HiddenSingles;
pub(crate) use intersections::Intersections;
pub(crate) use matching::Matching;
pub(crate) use naked_pairs::NakedPairs;
pub(crate) use naked_singles::Peers;
pub(crate) use offset::Offset;
pub(crate) use subsets::Subsets;

/// Inside a disjunction every pair of terms has stages of its own.
const MAX_SLICED_TERMS: usize = 16;
/// So few terms make few holes in a wide domain, and comparing every two is cheap.
const MAX_TERMS_ON_BOUNDS: usize = 64;

/// No two variables are equal: a clique of must-differ edges.
#[derive(Clone, Debug)]
pub(crate) struct Distinct(pub Vec<Var>);

/// No two terms are equal.
#[derive(Clone, Debug)]
pub(crate) struct DistinctShifted(pub Vec<Shifted>);

/// A variable plus a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Shifted {
    pub var: Var,
    pub offset: i64,
}

impl From<Var> for Shifted {
    fn from(var: Var) -> Self {
        Self { var, offset: 0 }
    }
}

/// No two terms are equal. Without offsets to tell apart, presolve can make cliques of them.
pub(crate) fn of_terms(terms: Vec<Shifted>) -> Relation {
    if terms.iter().all(|term| term.offset == terms[0].offset) {
        Distinct(terms.iter().map(|term| term.var).collect()).into()
    } else {
        DistinctShifted(terms).into()
    }
}

/// For plain checks.
pub(super) fn all_differ(values: impl Iterator<Item = i64>) -> bool {
    let mut sorted: SmallVec<[i64; 16]> = values.collect();
    sorted.sort_unstable();
    sorted.windows(2).all(|pair| pair[0] != pair[1])
}

impl Distinct {
    fn shifted(&self) -> DistinctShifted {
        DistinctShifted(self.0.iter().copied().map(Shifted::from).collect())
    }
}

impl Primitive for Distinct {
    fn name(&self) -> String {
        "distinct".into()
    }

    fn vars(&self) -> Vec<Var> {
        self.0.clone()
    }

    fn holds(&self, assignment: &[i64]) -> bool {
        all_differ(self.0.iter().map(|var| assignment[var.index()]))
    }

    fn propagator(&self, builder: &mut Builder) -> Box<dyn Propagator> {
        self.shifted().propagator(builder)
    }

    fn needs_bits(&self) -> Vec<Var> {
        self.shifted().needs_bits()
    }

    fn encode(&self, cnf: &mut Encoder, guard: Literal) -> Result<()> {
        self.shifted().encode(cnf, guard)
    }

    fn stages(&self, slicer: &Slicer) -> Option<Vec<Stage>> {
        self.shifted().stages(slicer)
    }

    fn negation(&self, declared: &dyn Declared) -> Option<Cases> {
        self.shifted().negation(declared)
    }

    fn is_symmetric_in(&self, labels: &Labels) -> bool {
        labels.has_all(&self.0)
    }
}

impl Primitive for DistinctShifted {
    fn name(&self) -> String {
        "distinct".into()
    }

    fn vars(&self) -> Vec<Var> {
        self.0.iter().map(|term| term.var).collect()
    }

    fn holds(&self, assignment: &[i64]) -> bool {
        all_differ(self.0.iter().map(|term| assignment[term.var.index()] + term.offset))
    }

    fn propagator(&self, _: &mut Builder) -> Box<dyn Propagator> {
        Box::new(self.clone())
    }

    fn needs_bits(&self) -> Vec<Var> {
        if self.0.len() > MAX_TERMS_ON_BOUNDS { self.vars() } else { Vec::new() }
    }

    fn encode(&self, cnf: &mut Encoder, guard: Literal) -> Result<()> {
        let places = self.0.iter().flat_map(|&Shifted { var, offset }| {
            cnf.candidates[var.index()].iter().map(move |&(value, is)| (value + offset, is))
        });
        grouped(places).iter().try_for_each(|(_, peers)| cnf.formula.at_most_one(guard, peers))
    }

    fn stages(&self, slicer: &Slicer) -> Option<Vec<Stage>> {
        (self.0.len() <= MAX_SLICED_TERMS).then_some(())?;
        let mut stages = Vec::new();
        for (index, b) in self.0.iter().enumerate() {
            for a in &self.0[..index] {
                stages.extend(slicer.binary([a.var, b.var], |x, y| x + a.offset != y + b.offset)?);
            }
        }
        Some(stages)
    }

    /// Some two terms are equal, which peers of one offset cannot be.
    fn negation(&self, declared: &dyn Declared) -> Option<Cases> {
        let mut cases = Vec::new();
        for (index, a) in self.0.iter().enumerate() {
            let mut peers = BTreeSet::new();
            declared.visit_peers(a.var, &mut |peer| _ = peers.insert(peer));
            let may_equal = |b: &&Shifted| a.offset != b.offset || !peers.contains(&b.var);
            for b in self.0[..index].iter().filter(may_equal) {
                let terms = Linear::merged(vec![(1, a.var), (-1, b.var)]);
                cases.push(vec![match (&terms[..], b.offset - a.offset) {
                    ([], 0) => Relation::always(),
                    ([], _) => continue,
                    (_, bound) => Linear { terms, comparison: Comparison::Equal, bound }.into(),
                }]);
            }
        }
        Some(cases)
    }
}

/// Naked singles, for inside a disjunction, where it is no part of the must-differ graph.
impl Propagator for DistinctShifted {
    fn scope(&self) -> Vec<Var> {
        self.vars()
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        for (index, term) in self.0.iter().enumerate() {
            if let Some(value) = domains.value(term.var) {
                let mut others = self.0[..index].iter().chain(&self.0[index + 1..]);
                others.try_for_each(|other| {
                    domains.remove(other.var, value + term.offset - other.offset)
                })?;
            }
        }
        Ok(())
    }

    fn explain(&mut self, domains: &mut Domains, reason: &mut Reason) -> bool {
        violator::explain_terms(&self.0, domains, reason)
    }

    fn cost(&self) -> u8 {
        cost::TWO_PASSES
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::constraints::tests::{Arbitrary, Maker};

    impl Arbitrary for Distinct {
        fn random(_: &mut Maker, vars: Vec<Var>) -> Self {
            Self(vars)
        }
    }

    impl Arbitrary for DistinctShifted {
        fn random(maker: &mut Maker, vars: Vec<Var>) -> Self {
            let shift = |var| Shifted { var, offset: maker.random.random_range(-2..=2) };
            Self(vars.into_iter().map(shift).collect())
        }
    }
}
