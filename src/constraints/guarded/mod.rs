//! If a test on one variable holds, so do some relations.

mod propagator;

use super::shared::{Builder, Declared, Encoder, Labels, Literal, Slicer};
use super::{Cases, Member, Primitive, Relation};
use crate::engine::{Propagator, Var};
use crate::error::Result;
use propagator::HalfReified;

#[derive(Clone, Debug)]
pub(crate) struct Guarded {
    pub guard: Member,
    pub body: Vec<Relation>,
}

impl Primitive for Guarded {
    fn name(&self) -> String {
        "if".into()
    }

    fn vars(&self) -> Vec<Var> {
        self.body.iter().flat_map(|part| part.vars()).chain([self.guard.var]).collect()
    }

    fn holds(&self, assignment: &[i64]) -> bool {
        !self.guard.holds(assignment) || self.body.iter().all(|part| part.holds(assignment))
    }

    fn propagator(&self, builder: &mut Builder) -> Box<dyn Propagator> {
        Box::new(HalfReified::new(self, builder))
    }

    fn needs_bits(&self) -> Vec<Var> {
        self.body.iter().flat_map(|part| part.needs_bits()).collect()
    }

    fn encode(&self, cnf: &mut Encoder, guard: Literal) -> Result<()> {
        let (test, both) = (self.guard.literal(cnf)?, cnf.formula.fresh());
        cnf.formula.require(guard, [-test, both])?;
        self.body.iter().try_for_each(|part| cnf.post(both, part))
    }

    fn cases(&self, slicer: &Slicer) -> Option<Cases> {
        let excused = self.guard.opposite(slicer.presolved.declared());
        Some(vec![vec![excused.into()], self.body.clone()])
    }

    fn negation(&self, declared: &dyn Declared) -> Option<Cases> {
        let mut cases: Cases = self.body.iter().flat_map(|part| part.negate(declared)).collect();
        cases.iter_mut().for_each(|case| case.push(self.guard.clone().into()));
        Some(cases)
    }

    fn is_symmetric_in(&self, labels: &Labels) -> bool {
        !labels.has(self.guard.var) && self.body.iter().all(|part| labels.are_symmetric_in(part))
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::constraints::tests::{Arbitrary, Generator, Maker, propagated};
    use crate::constraints::{Comparison, Linear};
    use crate::engine::Values;
    use crate::network::Network;
    use crate::testing::pick;

    impl Arbitrary for Guarded {
        fn random(maker: &mut Maker, vars: Vec<Var>) -> Self {
            let direct = [Generator::of::<Member>(), Generator::of::<Linear>()];
            let kinds = pick(maker.random, &[Generator::ALL, &direct]);
            let parts = 0..maker.random.random_range(1..=2);
            let body = parts.map(|_| pick(maker.random, kinds).random(maker.random, maker.network));
            Self { body: body.collect(), guard: maker.member(vars[0]) }
        }
    }

    /// What is left of `on` and of `x`, if `on == 1` implies that `x + y` compares with a bound.
    fn left(on: &[i64], comparison: Comparison, bound: i64) -> Vec<Vec<i64>> {
        let mut network = Network::new();
        let var = network.variable("on", 0..=1).unwrap();
        let [x, y] = ["x", "y"].map(|name| network.variable(name, 1..=3).unwrap());
        network.restrict(var, on).unwrap();
        let body = vec![Linear { terms: vec![(1, x), (1, y)], comparison, bound }.into()];
        let guard = Member { var, values: Values::single(1) };
        propagated(network, Guarded { guard, body }).unwrap()[..2].to_vec()
    }

    #[test]
    fn only_a_true_guard_narrows_and_a_failure_makes_it_false() {
        for comparison in [Comparison::AtMost, Comparison::Equal] {
            assert_eq!(left(&[1], comparison, 3), [vec![1], vec![1, 2]]);
            assert_eq!(left(&[0, 1], comparison, 3), [vec![0, 1], vec![1, 2, 3]]);
            assert_eq!(left(&[0, 1], comparison, 1), [vec![0], vec![1, 2, 3]]);
            assert_eq!(left(&[0], comparison, 1), [vec![0], vec![1, 2, 3]]);
        }
    }
}
