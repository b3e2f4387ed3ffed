//! A variable takes one of some values.

mod propagator;

use super::shared::{Builder, Declared, Encoder, Literal, Slicer};
use super::{Cases, Primitive, Stage};
use crate::engine::{Propagator, Values, Var};
use crate::error::Result;
pub(crate) use propagator::MemberMask;

/// It is also the test that a count counts, and that turns a node of a graph on.
#[derive(Clone, Debug)]
pub(crate) struct Member {
    pub var: Var,
    pub values: Values,
}

impl Member {
    /// The test that holds exactly when it does not.
    pub fn opposite(&self, declared: &dyn Declared) -> Self {
        let (low, high) = declared.bounds(self.var);
        Self { var: self.var, values: self.values.complement(low, high) }
    }

    /// A literal that holds exactly when it does.
    pub fn literal(&self, cnf: &mut Encoder) -> Result<Literal> {
        let holds = cnf.formula.fresh();
        self.encode(cnf, holds)?;
        let candidates = cnf.candidates[self.var.index()].iter();
        for &(_, literal) in candidates.filter(|candidate| self.values.contains(candidate.0)) {
            cnf.formula.require(literal, [holds])?;
        }
        Ok(holds)
    }
}

impl Primitive for Member {
    fn name(&self) -> String {
        format!("in {}", self.values)
    }

    fn vars(&self) -> Vec<Var> {
        vec![self.var]
    }

    fn holds(&self, assignment: &[i64]) -> bool {
        self.values.contains(assignment[self.var.index()])
    }

    fn propagator(&self, builder: &mut Builder) -> Box<dyn Propagator> {
        Box::new(MemberMask::new(self, builder.domains))
    }

    fn needs_bits(&self) -> Vec<Var> {
        Vec::new()
    }

    fn encode(&self, cnf: &mut Encoder, guard: Literal) -> Result<()> {
        let Self { var, values } = self;
        if let Some((given, _)) = values.bounds().filter(|(low, high)| low == high) {
            return cnf.formula.require(guard, [cnf.takes(*var, given)]);
        }
        let mut barred = cnf.candidates[var.index()].iter().filter(|it| !values.contains(it.0));
        barred.try_for_each(|&(_, literal)| cnf.formula.require(guard, [-literal]))
    }

    fn stages(&self, slicer: &Slicer) -> Option<Vec<Stage>> {
        Some(vec![slicer.unary(self.var, |value| self.values.contains(value))])
    }

    fn negation(&self, declared: &dyn Declared) -> Option<Cases> {
        Some(vec![vec![self.opposite(declared).into()]])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::constraints::tests::{Arbitrary, Maker, Promise};

    impl Arbitrary for Member {
        const PROMISE: Promise = Promise::Domain;

        fn random(maker: &mut Maker, vars: Vec<Var>) -> Self {
            maker.member(vars[0])
        }
    }
}
