//! At least one of some tests holds. With no test it is false.

mod propagator;

use super::shared::{Builder, Declared, Encoder, GateBuilder, Literal, Slicer};
use super::{Cases, Member, Primitive, Stage};
use crate::engine::{Propagator, Var};
use crate::error::Result;
use propagator::UnitRule;

#[derive(Clone, Debug)]
pub(crate) struct Clause(pub Vec<Member>);

impl Primitive for Clause {
    fn name(&self) -> String {
        "clause".into()
    }

    fn vars(&self) -> Vec<Var> {
        self.0.iter().map(|test| test.var).collect()
    }

    fn holds(&self, assignment: &[i64]) -> bool {
        self.0.iter().any(|test| test.holds(assignment))
    }

    fn propagator(&self, builder: &mut Builder) -> Box<dyn Propagator> {
        Box::new(UnitRule::new(&self.0, builder.presolved.declared(), builder.domains))
    }

    fn needs_bits(&self) -> Vec<Var> {
        Vec::new()
    }

    fn encode(&self, cnf: &mut Encoder, guard: Literal) -> Result<()> {
        let ways = self.0.iter().flat_map(|Member { var, values }| {
            cnf.candidates[var.index()].iter().filter(|candidate| values.contains(candidate.0))
        });
        cnf.formula.require(guard, ways.map(|candidate| candidate.1))
    }

    /// The state is whether some test has held.
    fn stages(&self, slicer: &Slicer) -> Option<Vec<Stage>> {
        slicer.gates(|gates| {
            let mut states = GateBuilder::start();
            for Member { var, values } in &self.0 {
                let next = |state, value| Some(state | i64::from(values.contains(value)));
                let candidates = gates.read(slicer.of(*var));
                states = gates.join(&states, &candidates, next)?;
            }
            states.retain(|state| state.0 == 1);
            Some(states)
        })
    }

    fn negation(&self, declared: &dyn Declared) -> Option<Cases> {
        Some(vec![self.0.iter().map(|test| test.opposite(declared).into()).collect()])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::constraints::tests::{Arbitrary, Maker, Promise};

    impl Arbitrary for Clause {
        const PROMISE: Promise = Promise::DomainWithoutRepeats;

        fn random(maker: &mut Maker, vars: Vec<Var>) -> Self {
            Self(vars.into_iter().take(3).map(|var| maker.member(var)).collect())
        }
    }
}
