//! A result equals the item that an index selects.

mod propagator;

use std::sync::Arc;

use super::shared::{Builder, Encoder, Literal, Slicer};
use super::{Cases, Primitive, Relation, Table, TableConstraint};
use crate::engine::{Propagator, Values, Var};
use crate::error::Result;

#[derive(Clone, Debug)]
pub(crate) struct Element {
    pub index: Var,
    /// The index of the first item.
    pub first: i64,
    pub items: Vec<Var>,
    pub result: Var,
}

impl Element {
    fn selected(&self, index: i64) -> Option<Var> {
        self.items.get(usize::try_from(index - self.first).ok()?).copied()
    }
}

impl Primitive for Element {
    fn name(&self) -> String {
        "element".into()
    }

    fn vars(&self) -> Vec<Var> {
        [&self.items[..], &[self.index, self.result]].concat()
    }

    fn holds(&self, assignment: &[i64]) -> bool {
        let value = |var: Var| assignment[var.index()];
        self.selected(value(self.index)).is_some_and(|item| value(item) == value(self.result))
    }

    fn propagator(&self, _: &mut Builder) -> Box<dyn Propagator> {
        Box::new(self.clone())
    }

    fn needs_bits(&self) -> Vec<Var> {
        vec![self.index]
    }

    fn encode(&self, cnf: &mut Encoder, guard: Literal) -> Result<()> {
        for &(index, is_selected) in &cnf.candidates[self.index.index()] {
            let Some(item) = self.selected(index) else {
                cnf.formula.require(guard, [-is_selected])?;
                continue;
            };
            for (from, to) in [(item, self.result), (self.result, item)] {
                for &(value, literal) in &cnf.candidates[from.index()] {
                    cnf.formula.require(guard, [-is_selected, -literal, cnf.takes(to, value)])?;
                }
            }
        }
        Ok(())
    }

    fn cases(&self, slicer: &Slicer) -> Option<Cases> {
        let entries = slicer.of(self.result).iter().flat_map(|&(value, _)| [value; 2]).collect();
        let equal = Arc::new(Table::new(2, entries));
        let case = |(at, &item)| {
            let is_result =
                TableConstraint { vars: vec![item, self.result], table: Arc::clone(&equal) };
            vec![Relation::member(self.index, Values::single(at)), is_result.into()]
        };
        let items = (self.first..).zip(&self.items);
        Some(items.filter(|&(at, _)| slicer.plane(self.index, at).is_some()).map(case).collect())
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::constraints::tests::{Arbitrary, Maker, Promise};

    impl Arbitrary for Element {
        const PROMISE: Promise = Promise::DomainWithoutRepeats;

        fn random(maker: &mut Maker, vars: Vec<Var>) -> Self {
            let (index, result) = (vars[0], vars[vars.len() - 1]);
            let items =
                if vars.len() > 2 { vars[1..vars.len() - 1].to_vec() } else { maker.scope() };
            let first = maker.value(index) - maker.random.random_range(0..=1);
            Self { index, first, items, result }
        }
    }
}
