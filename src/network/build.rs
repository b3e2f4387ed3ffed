//! The public way to build a network in Rust.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{
    MAX_MAGNITUDE, MAX_TOTAL_MAGNITUDE, Network, Objective, Origin, Role, Sense, Variable,
};
use crate::constraints::all_different::{self, Shifted};
use crate::constraints::shared::Declared;
use crate::constraints::{
    Arithmetic, Comparison, Count, Cumulative, Disjunctive, Distinct, Element, Guarded, Lex,
    Linear, Member, NValue, Operation, Regular, Relation, Table, TableConstraint,
};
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

    /// Adds a variable that is no part of a solution. Some value of it must fit, but assignments
    /// that differ only in helpers are one solution.
    pub fn helper(&mut self, name: &str, values: RangeInclusive<i64>) -> Result<Var> {
        self.declare(name.to_owned(), values.into(), Role::Helper)
    }

    /// The variable of this name, such as `r1c2` or `queen[3]`, or the first if several have it.
    /// Helpers cannot be found.
    pub fn find(&self, name: &str) -> Option<Var> {
        self.shown.iter().copied().find(|&var| self.declared(var).name == name)
    }

    /// The variables of a solution: the grid row by row, then the others as they were declared.
    pub fn variables(&self) -> &[Var] {
        &self.shown
    }

    pub(crate) fn shown_names(&self) -> impl Iterator<Item = &str> {
        self.shown.iter().map(|&var| self.declared(var).name.as_str())
    }

    /// Gives a name to the constraints that `post` adds. Steps and errors call them by it.
    ///
    /// ```
    /// # let mut network = pencilmark::Network::new();
    /// let row = ["a", "b", "c"].map(|name| network.variable(name, 1..=3).unwrap());
    /// network.named("the top row", |network| network.distinct(&row))?;
    /// # Ok::<(), pencilmark::Error>(())
    /// ```
    pub fn named(&mut self, name: &str, post: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let (first, name) = (self.constraints.len(), Arc::<str>::from(name));
        let posted = post(self);
        for constraint in self.constraints.iter_mut().skip(first) {
            constraint.origin.name.get_or_insert_with(|| Arc::clone(&name));
        }
        posted
    }

    /// The constraints that `post` adds bind only while `var` takes one of `values`.
    ///
    /// ```
    /// # use pencilmark::{Network, Solver};
    /// let mut network = Network::new();
    /// let [a, b] = ["a", "b"].map(|name| network.variable(name, 0..=4).unwrap());
    /// // Two jobs, of lengths 3 and 5, in either order.
    /// let order = network.helper("order", 0..=1)?;
    /// network.when(order, &[0], |network| network.sum(&[(1, b), (-1, a)], 3..=i64::MAX))?;
    /// network.when(order, &[1], |network| network.sum(&[(1, a), (-1, b)], 5..=i64::MAX))?;
    /// assert_eq!(Solver::new(network).count()?.count(), 3);
    /// # Ok::<(), pencilmark::Error>(())
    /// ```
    pub fn when(
        &mut self,
        var: Var,
        values: &[i64],
        post: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        self.check_owns([var])?;
        self.guards.push(Member { var, values: values.iter().copied().collect() });
        let posted = post(self);
        self.guards.pop();
        posted
    }

    /// Gives `var` a value.
    pub fn fix(&mut self, var: Var, value: i64) -> Result<()> {
        self.restrict(var, &[value])
    }

    /// `var` takes one of `values`.
    pub fn restrict(&mut self, var: Var, values: &[i64]) -> Result<()> {
        self.add(Member { var, values: values.iter().copied().collect() })
    }

    /// No two of `vars` are equal.
    pub fn distinct(&mut self, vars: &[Var]) -> Result<()> {
        self.add(Distinct(vars.to_vec()))
    }

    /// No two variables are equal once each has its offset added, as on the diagonals of queens.
    pub fn distinct_offset(&mut self, terms: &[(Var, i64)]) -> Result<()> {
        if terms.iter().any(|term| !(-MAX_MAGNITUDE..=MAX_MAGNITUDE).contains(&term.1)) {
            return Err(Error::limit("overflow: an offset is past the limit of ±2^60"));
        }
        let terms = terms.iter().map(|&(var, offset)| Shifted { var, offset });
        self.add(all_different::of_terms(terms.collect()))
    }

    /// The sum of each weight times its variable lies in `totals`.
    pub fn sum(&mut self, terms: &[(i64, Var)], totals: RangeInclusive<i64>) -> Result<()> {
        self.check_owns(terms.iter().map(|term| term.1))?;
        let reach = |&(weight, var): &(i64, Var)| {
            let (low, high) = self.bounds(var);
            weight.saturating_abs().saturating_mul(low.abs().max(high.abs()).max(1))
        };
        let reach = terms.iter().map(reach).fold(0, i64::saturating_add);
        if reach > MAX_TOTAL_MAGNITUDE {
            return Err(Error::limit("overflow: this sum may reach past the limit of ±2^61"));
        }
        let (low, high) = ((*totals.start()).max(-reach), (*totals.end()).min(reach));
        let terms = Linear::merged(terms.to_vec());
        if low > high {
            return self.add(Relation::never());
        } else if low == high {
            return self.add(Linear { terms, comparison: Comparison::Equal, bound: low });
        }
        let negated = terms.iter().map(|&(weight, var)| (-weight, var)).collect();
        self.add(Linear { terms, comparison: Comparison::AtMost, bound: high })?;
        self.add(Linear { terms: negated, comparison: Comparison::AtMost, bound: -low })
    }

    /// `result` is `a` times `b`.
    pub fn product(&mut self, a: Var, b: Var, result: Var) -> Result<()> {
        self.add(Arithmetic { operation: Operation::Product, operands: [a, b], result })
    }

    /// `divisor` is not zero, and `result` is `dividend` over it, rounded down.
    pub fn quotient(&mut self, dividend: Var, divisor: Var, result: Var) -> Result<()> {
        self.divide(Operation::Quotient, [dividend, divisor], result)
    }

    /// `result` is what the [`quotient`](Self::quotient) leaves. It has the sign of the divisor.
    pub fn remainder(&mut self, dividend: Var, divisor: Var, result: Var) -> Result<()> {
        self.divide(Operation::Remainder, [dividend, divisor], result)
    }

    fn divide(&mut self, operation: Operation, operands: [Var; 2], result: Var) -> Result<()> {
        self.add(Arithmetic { operation, operands, result })?;
        let (low, high) = self.bounds(operands[1]);
        self.add(Member { var: operands[1], values: Values::single(0).complement(low, high) })
    }

    /// `result` is the absolute value of `var`.
    pub fn abs(&mut self, var: Var, result: Var) -> Result<()> {
        self.add(Arithmetic { operation: Operation::Abs, operands: [var; 2], result })
    }

    /// `result` is the least of `vars`.
    pub fn min(&mut self, vars: &[Var], result: Var) -> Result<()> {
        self.extreme(Operation::Min, vars, result)
    }

    /// `result` is the greatest of `vars`.
    pub fn max(&mut self, vars: &[Var], result: Var) -> Result<()> {
        self.extreme(Operation::Max, vars, result)
    }

    /// Many variables make a balanced tree of pairs.
    fn extreme(&mut self, operation: Operation, vars: &[Var], result: Var) -> Result<()> {
        self.check_owns(vars.iter().copied().chain([result]))?;
        let mut operand = |half: &[Var]| match *half {
            [] => Err(Error::usage("there is nothing to take the least or greatest of")),
            [only] => Ok(only),
            _ => {
                let values = Declared::union(self, half);
                let helper = self.declare(Variable::UNNAMED.to_owned(), values, Role::Helper)?;
                self.extreme(operation, half, helper).map(|()| helper)
            }
        };
        let halves = if vars.len() > 1 { vars.split_at(vars.len() / 2) } else { (vars, vars) };
        let operands = [operand(halves.0)?, operand(halves.1)?];
        self.add(Arithmetic { operation, operands, result })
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
        let table = Arc::new(Table::new(vars.len(), entries));
        self.add(TableConstraint { vars: vars.to_vec(), table })
    }

    /// The values of `vars`, read in order, lead an automaton from `start` to an `accepting` state.
    ///
    /// States are any numbers. A transition is a state, a value and the next state; there may be
    /// several for one state and value, or none.
    ///
    /// ```
    /// # use pencilmark::{Network, Solver};
    /// let mut network = Network::new();
    /// let bits = ["a", "b", "c"].map(|name| network.variable(name, 0..=1).unwrap());
    /// // No two ones in a row, and a one at the end.
    /// network.regular(&bits, 0, &[(0, 0, 0), (0, 1, 1), (1, 0, 0)], &[1])?;
    /// network.fix(bits[0], 1)?;
    /// let solution = Solver::new(network).solve()?.unwrap();
    /// assert_eq!(bits.map(|bit| solution[bit]), [1, 0, 1]);
    /// # Ok::<(), pencilmark::Error>(())
    /// ```
    pub fn regular(
        &mut self,
        vars: &[Var],
        start: usize,
        transitions: &[(usize, i64, usize)],
        accepting: &[usize],
    ) -> Result<()> {
        self.check_owns(vars.iter().copied())?;
        let accepting = BTreeSet::from_iter(accepting);
        if vars.is_empty() {
            return if accepting.contains(&start) { Ok(()) } else { self.add(Relation::never()) };
        }
        let (transitions, accepting) =
            (BTreeSet::from_iter(transitions.iter().copied()), &accepting);
        let step = |at: usize, from, value| {
            let next = transitions.range((from, value, 0)..=(from, value, usize::MAX));
            next.map(|step| step.2).filter(move |to| at + 1 < vars.len() || accepting.contains(to))
        };
        let regular = Regular::unroll(self, vars.to_vec(), start, step).map_err(|limit| {
            Error::limit(format!("this automaton goes past the limit of {limit}"))
        })?;
        self.add(regular)
    }

    /// `result` equals `items[index]`. The first item has index 0, and `index` must select one.
    pub fn element(&mut self, index: Var, items: &[Var], result: Var) -> Result<()> {
        if items.is_empty() {
            return Err(Error::usage("an element needs at least one item"));
        }
        self.add(Element { index, first: 0, items: items.to_vec(), result })
    }

    /// `total` of `vars` take one of `values`.
    pub fn count(&mut self, vars: &[Var], values: &[i64], total: Var) -> Result<()> {
        self.add(Count { tests: members(vars, values), total })
    }

    /// `vars` take `total` different values.
    pub fn nvalue(&mut self, vars: &[Var], total: Var) -> Result<()> {
        self.add(NValue { vars: vars.to_vec(), total })
    }

    /// `a` comes before `b` in lexicographic order. A list comes before any longer one that it
    /// begins.
    pub fn lex_less(&mut self, a: &[Var], b: &[Var]) -> Result<()> {
        self.add(Lex::new(a, b, true))
    }

    /// `a` equals `b`, or comes [before](Self::lex_less) it.
    pub fn lex_lesseq(&mut self, a: &[Var], b: &[Var]) -> Result<()> {
        self.add(Lex::new(a, b, false))
    }

    /// No two tasks run at once. A task is its start and its duration, which is not negative. One
    /// that takes no time may be anywhere.
    pub fn disjunctive(&mut self, tasks: &[[Var; 2]]) -> Result<()> {
        let [starts, durations] = [0, 1].map(|at| tasks.iter().map(|task| task[at]).collect());
        self.add(Disjunctive { starts, durations })
    }

    /// The tasks that run at any one time need at most `capacity` together. A task is its start,
    /// its duration and its need. Only a start may be negative.
    pub fn cumulative(&mut self, tasks: &[[Var; 3]], capacity: Var) -> Result<()> {
        let [starts, durations, needs] =
            [0, 1, 2].map(|at| tasks.iter().map(|task| task[at]).collect());
        self.add(Cumulative { starts, durations, needs, capacity })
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
        self.add(Relation::predicate(vars.to_vec(), check))
    }

    /// Makes the solutions those in which `var` is least. A network has at most one objective.
    ///
    /// ```
    /// # use pencilmark::{Network, Solver};
    /// let mut network = Network::new();
    /// let [threes, fives] = ["threes", "fives"].map(|it| network.variable(it, 0..=9).unwrap());
    /// let coins = network.helper("coins", 0..=18)?;
    /// network.sum(&[(3, threes), (5, fives)], 24..=24)?;
    /// network.sum(&[(1, threes), (1, fives), (-1, coins)], 0..=0)?;
    /// network.minimize(coins)?;
    /// assert_eq!(Solver::new(network).solve()?.unwrap().objective(), Some(6));
    /// # Ok::<(), pencilmark::Error>(())
    /// ```
    pub fn minimize(&mut self, var: Var) -> Result<()> {
        self.set_objective(Objective::new(Sense::Minimize, vec![var]))
    }

    /// As [`minimize`](Self::minimize), for those in which it is greatest.
    pub fn maximize(&mut self, var: Var) -> Result<()> {
        self.set_objective(Objective::new(Sense::Maximize, vec![var]))
    }

    pub(super) fn add(&mut self, relation: impl Into<Relation>) -> Result<()> {
        let relation = relation.into();
        self.check_owns(relation.scope())?;
        relation.check_size(self)?;
        if self.guards.is_empty() {
            return self.state(relation, &Origin::default());
        }
        let guarded = |relation, guard: &Member| {
            Guarded { guard: guard.clone(), body: vec![relation] }.into()
        };
        self.post(self.guards.iter().rfold(relation, guarded), Origin::default());
        Ok(())
    }

    pub(crate) fn check_owns(&self, vars: impl IntoIterator<Item = Var>) -> Result<()> {
        match vars.into_iter().find(|var| var.index() >= self.len()) {
            Some(var) => Err(Error::usage(format!("{var:?} belongs to another network"))),
            None => Ok(()),
        }
    }
}

pub(super) fn members(vars: &[Var], values: &[i64]) -> Vec<Member> {
    let values: Values = values.iter().copied().collect();
    vars.iter().map(|&var| Member { var, values: values.clone() }).collect()
}
