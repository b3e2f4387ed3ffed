//! Conditions that are better listed whole than through their helpers.
//!
//! A product of a few small variables may have a helper with a billion values. That costs a search
//! nothing, but clauses take a literal for each value, and the condition's own table is far smaller.

use std::ops::Range;

use super::{Constraint, Network};
use crate::constraints::Relation;
use crate::constraints::table::can_tabulate;
use crate::engine::Values;

/// A helper with more values has too many for a sum to be encoded on it.
const MAX_LISTED_VALUES: u64 = 1 << 16;

/// A predicate that says the same as some constraints, which alone mention some helpers.
#[derive(Clone, Debug)]
pub(super) struct PlainForm {
    predicate: Relation,
    constraints: Range<usize>,
    helpers: Range<usize>,
}

impl Network {
    /// Says that all since it had so many variables and constraints comes to one predicate.
    pub(crate) fn offer_plain_form(
        &mut self,
        (variables, constraints): (usize, usize),
        predicate: impl FnOnce() -> Relation,
    ) {
        let (helpers, constraints) = (variables..self.len(), constraints..self.constraints.len());
        let is_arithmetic = |it: &Constraint| matches!(it.relation, Relation::Arithmetic(_));
        if (self.constraints[constraints.clone()].iter().any(is_arithmetic)
            || self.variables[helpers.clone()].iter().any(|it| it.values.len() > MAX_LISTED_VALUES))
            && let predicate = predicate()
            && can_tabulate(&predicate.scope(), self)
        {
            self.plain_forms.push(PlainForm { predicate, constraints, helpers });
        }
    }

    /// The same solutions, with those predicates in place of what they stand for.
    pub(crate) fn into_plain_forms(self) -> Self {
        if self.plain_forms.is_empty() {
            return self;
        }
        let mut is_kept = vec![true; self.constraints.len()];
        self.plain_forms.iter().for_each(|form| is_kept[form.constraints.clone()].fill(false));
        let mut network = self.filtered(|at| is_kept[at]);
        for PlainForm { predicate, constraints, helpers } in self.plain_forms {
            network.variables[helpers].iter_mut().for_each(|it| it.values = Values::single(0));
            network.post(predicate, self.constraints[constraints.start].origin.clone());
        }
        network
    }
}
