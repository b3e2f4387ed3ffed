//! How many of some tests hold before the first that fails.

mod propagator;

use super::shared::{Builder, Encoder, Literal};
use super::{Member, Primitive, Regular};
use crate::engine::{Propagator, Var};
use crate::error::Result;
use propagator::FirstFailure;

#[derive(Clone, Debug)]
pub(crate) struct Prefix {
    pub tests: Vec<Member>,
    pub length: Var,
}

impl Primitive for Prefix {
    fn name(&self) -> String {
        "leading".into()
    }

    fn vars(&self) -> Vec<Var> {
        self.tests.iter().map(|test| test.var).chain([self.length]).collect()
    }

    fn holds(&self, assignment: &[i64]) -> bool {
        let held = self.tests.iter().take_while(|test| test.holds(assignment));
        held.count() as i64 == assignment[self.length.index()]
    }

    fn propagator(&self, builder: &mut Builder) -> Box<dyn Propagator> {
        Box::new(FirstFailure::new(self, builder.domains))
    }

    /// An automaton that reads the length last. A state is the length so far.
    fn encode(&self, cnf: &mut Encoder, guard: Literal) -> Result<()> {
        let step = |at: usize, held: i64, value| match self.tests.get(at) {
            Some(test) => Some(held + i64::from(held == at as i64 && test.values.contains(value))),
            None => (value == held).then_some(held),
        };
        Regular::unroll(cnf.declared, self.vars(), 0, step)?.encode(cnf, guard)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::constraints::tests::{Arbitrary, Maker, Promise};

    impl Arbitrary for Prefix {
        const PROMISE: Promise = Promise::DomainWithoutRepeats;

        fn random(maker: &mut Maker, vars: Vec<Var>) -> Self {
            let tests = vars[1..].iter().map(|&var| maker.member(var)).collect();
            Self { tests, length: vars[0] }
        }
    }
}
