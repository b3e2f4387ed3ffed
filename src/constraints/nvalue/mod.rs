//! Some variables take `total` different values.

mod filter;

use std::collections::BTreeSet;

use super::shared::{Builder, Declared, Encoder, FALSE, Labels, Literal, Matrix, Slicer, grouped};
use super::{Primitive, Stage};
use crate::engine::{Propagator, Values, Var};
use crate::error::Result;
pub(crate) use filter::Filter;

#[derive(Clone, Debug)]
pub(crate) struct NValue {
    pub vars: Vec<Var>,
    pub total: Var,
}

impl NValue {
    fn matrix(&self, declared: &dyn Declared) -> Matrix<Filter> {
        let totals = Values::between(0, self.vars.len() as i64);
        Matrix::new([(&self.vars, declared.union(&self.vars)), (&[self.total], totals)], Filter)
    }
}

impl Primitive for NValue {
    fn name(&self) -> String {
        "variety".into()
    }

    fn vars(&self) -> Vec<Var> {
        [&self.vars[..], &[self.total]].concat()
    }

    fn holds(&self, assignment: &[i64]) -> bool {
        let values: BTreeSet<i64> = self.vars.iter().map(|var| assignment[var.index()]).collect();
        values.len() as i64 == assignment[self.total.index()]
    }

    fn propagator(&self, builder: &mut Builder) -> Box<dyn Propagator> {
        self.matrix(builder.presolved.declared()).into_propagator()
    }

    fn check_size(&self, declared: &dyn Declared) -> Result<()> {
        Matrix::<Filter>::check_size(&self.vars, declared)
    }

    fn encode(&self, cnf: &mut Encoder, guard: Literal) -> Result<()> {
        let candidates = self.vars.iter().flat_map(|var| &cnf.candidates[var.index()]);
        let mut used = Vec::new();
        for (_, takers) in grouped(candidates.copied()) {
            let is_used = cnf.formula.fresh();
            takers.iter().try_for_each(|&takes| cnf.formula.require(takes, [is_used]))?;
            cnf.formula.require(is_used, takers)?;
            used.push(is_used);
        }
        let exactly = cnf.formula.tally(&used)?;
        for &(count, takes) in &cnf.candidates[self.total.index()] {
            let holds = usize::try_from(count).ok().and_then(|count| exactly.get(count));
            cnf.formula.require(guard, [-takes, holds.copied().unwrap_or(FALSE)])?;
        }
        Ok(())
    }

    fn stages(&self, slicer: &Slicer) -> Option<Vec<Stage>> {
        self.matrix(slicer.presolved.declared()).into_stages(slicer, Stage::NValue)
    }

    fn is_symmetric_in(&self, labels: &Labels) -> bool {
        labels.has_all(&self.vars) && !labels.has(self.total)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::constraints::tests::{Arbitrary, Maker};

    impl Arbitrary for NValue {
        fn random(_: &mut Maker, vars: Vec<Var>) -> Self {
            Self { vars: vars[1..].to_vec(), total: vars[0] }
        }
    }
}
