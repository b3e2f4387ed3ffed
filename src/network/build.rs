//! The public way to build a network in Rust.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{MAX_MAGNITUDE, Network, Origin, Role};
use crate::constraints::{Linear, Predicate, Relation, Sign, Table};
use crate::engine::{Values, Var};
use crate::error::{Error, Result};

impl Network {
    /// A network with no variables.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a variable that takes one of `values`.
    pub fn variable(&mut self, name: &str, values: RangeInclusive<i64>) -> Result<Var> {
        self.declare(name.to_owned(), values.into(), Role::Shown)
    }

    /// The variable of this name, such as `r1c2` or `queen[3]`. Helpers cannot be found.
    pub fn find(&self, name: &str) -> Option<Var> {
        self.shown.iter().copied().find(|&var| self.declared(var).name == name)
    }

    /// The variables of a solution: the grid row by row, then the others as they were declared.
    pub fn variables(&self) -> &[Var] {
        &self.shown
    }

    /// Gives `var` a value.
    pub fn fix(&mut self, var: Var, value: i64) -> Result<()> {
        self.add(Relation::Member(var, Values::single(value)))
    }

    /// No two of `vars` are equal.
    pub fn distinct(&mut self, vars: &[Var]) -> Result<()> {
        self.add(Relation::Distinct(vars.to_vec()))
    }

    /// The sum of each weight times its variable lies in `totals`.
    pub fn sum(&mut self, terms: &[(i64, Var)], totals: RangeInclusive<i64>) -> Result<()> {
        self.check_owns(terms.iter().map(|term| term.1))?;
        let reach = |&(weight, var): &(i64, Var)| {
            let (low, high) = self.bounds(var);
            weight.saturating_abs().saturating_mul(low.abs().max(high.abs()).max(1))
        };
        let reach = terms.iter().map(reach).fold(0, i64::saturating_add);
        if reach >= MAX_MAGNITUDE {
            return Err(Error::limit("overflow: this sum may reach past the limit of ±2^60"));
        }
        let (low, high) = ((*totals.start()).max(-reach), (*totals.end()).min(reach));
        let terms = Linear::merged(terms.to_vec());
        if low > high {
            return self.add(Relation::FALSE);
        } else if low == high {
            return self.add(Relation::Linear(Linear { terms, sign: Sign::Equal, bound: low }));
        }
        let negated = terms.iter().map(|&(weight, var)| (-weight, var)).collect();
        self.add(Relation::Linear(Linear { terms, sign: Sign::AtMost, bound: high }))?;
        self.add(Relation::Linear(Linear { terms: negated, sign: Sign::AtMost, bound: -low }))
    }

    /// `vars` take the values of one of `rows`.
    pub fn table<Row: AsRef<[i64]>>(
        &mut self,
        vars: &[Var],
        rows: impl IntoIterator<Item = Row>,
    ) -> Result<()> {
        let mut entries = Vec::new();
        for row in rows {
            if row.as_ref().len() != vars.len() {
                return Err(Error::usage(format!(
                    "a row has {} values for {} variables",
                    row.as_ref().len(),
                    vars.len()
                )));
            }
            entries.extend_from_slice(row.as_ref());
        }
        if vars.is_empty() {
            return Err(Error::usage("a table needs at least one variable"));
        }
        self.add(Relation::Table(vars.to_vec(), Arc::new(Table { arity: vars.len(), entries })))
    }

    /// `check` accepts the values of `vars`, which it gets in that order.
    ///
    /// It prunes only when one of them is left open. To prune sooner, give the
    /// [`Solver`](crate::Solver) a [`Propagator`](crate::Propagator) for the same rule.
    pub fn require(
        &mut self,
        vars: &[Var],
        check: impl Fn(&[i64]) -> bool + Send + Sync + 'static,
    ) -> Result<()> {
        self.add(Relation::Predicate(vars.to_vec(), Predicate(Arc::new(check))))
    }

    fn add(&mut self, relation: Relation) -> Result<()> {
        self.check_owns(relation.scope())?;
        self.post(relation, Origin::default());
        Ok(())
    }

    pub(crate) fn check_owns(&self, vars: impl IntoIterator<Item = Var>) -> Result<()> {
        match vars.into_iter().find(|var| var.index() >= self.len()) {
            Some(var) => Err(Error::usage(format!("{var:?} belongs to another network"))),
            None => Ok(()),
        }
    }
}
