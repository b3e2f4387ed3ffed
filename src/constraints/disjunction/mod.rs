//! All the relations of at least one branch hold. With no branch it is false.

mod propagator;
mod sliced;

use super::shared::{Builder, Conjunction, Declared, Encoder, Labels, Literal, Slicer};
use super::{Cases, Primitive, Relation};
use crate::engine::{Propagator, Var};
use crate::error::Result;
use propagator::Constructive;
pub(crate) use sliced::{Branches, stages};

#[derive(Clone, Debug)]
pub(crate) struct Disjunction(pub Cases);

impl Primitive for Disjunction {
    fn name(&self) -> String {
        if self.0.is_empty() { "false" } else { "any" }.into()
    }

    fn vars(&self) -> Vec<Var> {
        self.0.iter().flatten().flat_map(|part| part.vars()).collect()
    }

    fn holds(&self, assignment: &[i64]) -> bool {
        self.0.iter().any(|all| all.iter().all(|part| part.holds(assignment)))
    }

    fn propagator(&self, builder: &mut Builder) -> Box<dyn Propagator> {
        let branches = self.0.iter().map(|all| Conjunction::of(all, builder)).collect();
        Box::new(Constructive::new(branches, self.scope()))
    }

    fn needs_bits(&self) -> Vec<Var> {
        self.0.iter().flatten().flat_map(|part| part.needs_bits()).collect()
    }

    fn encode(&self, cnf: &mut Encoder, guard: Literal) -> Result<()> {
        let chosen: Vec<Literal> = self.0.iter().map(|_| cnf.formula.fresh()).collect();
        cnf.formula.require(guard, chosen.iter().copied())?;
        self.0.iter().zip(chosen).try_for_each(|(branch, is_chosen)| {
            branch.iter().try_for_each(|part| cnf.post(is_chosen, part))
        })
    }

    fn cases(&self, _: &Slicer) -> Option<Cases> {
        Some(self.0.clone())
    }

    /// Every branch has a part that is broken.
    fn negation(&self, declared: &dyn Declared) -> Option<Cases> {
        let broken = |branch: &Vec<Relation>| {
            Self(branch.iter().flat_map(|part| part.negate(declared)).collect()).into()
        };
        Some(vec![self.0.iter().map(broken).collect()])
    }

    fn is_symmetric_in(&self, labels: &Labels) -> bool {
        self.0.iter().flatten().all(|part| labels.are_symmetric_in(part))
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::constraints::tests::{Arbitrary, Generator, Maker, propagated};
    use crate::network::Network;
    use crate::testing::pick;

    impl Arbitrary for Disjunction {
        fn random(maker: &mut Maker, _: Vec<Var>) -> Self {
            let mut branches = vec![Vec::new(); maker.random.random_range(0..=3)];
            for branch in &mut branches {
                for _ in 0..maker.random.random_range(1..=2) {
                    branch.push(
                        pick(maker.random, Generator::ALL).random(maker.random, maker.network),
                    );
                }
            }
            Self(branches)
        }
    }

    #[test]
    fn it_keeps_what_some_branch_keeps() {
        let mut network = Network::new();
        let x = network.variable("x", 1..=200).unwrap();
        let branch = |value| vec![Relation::member(x, (value..=value).into())];
        assert_eq!(
            propagated(network, Disjunction([3, 150, 900].map(branch).into())).unwrap(),
            [[3, 150]]
        );
    }
}
