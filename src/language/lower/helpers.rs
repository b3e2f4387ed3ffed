//! Gives inner expressions helper variables.
//!
//! A helper is a total function of the variables in its expression. Its definition therefore
//! rules nothing out, and is posted on its own even when the expression sits inside an `or`.

use std::sync::Arc;

use super::{Attempt, Lowerer};
use crate::constraints::all_different::Shifted;
use crate::constraints::{
    Arithmetic, Comparison, Count, Element, Linear, Member, Operation, Prefix, Relation,
    TableConstraint,
};
use crate::engine::{Values, Var};
use crate::language::term::{Node, Op, Term};
use crate::network::{Role, Variable};

/// Fewer tests than this in a sum are not worth a count.
const MIN_COUNTED: usize = 2;

impl Lowerer<'_, '_> {
    pub(super) fn variables(&mut self, terms: &[Term]) -> Attempt<Vec<Var>> {
        terms.iter().map(|term| self.variable(term)).collect()
    }

    /// A variable that always equals `term`.
    pub(super) fn variable(&mut self, term: &Term) -> Attempt<Var> {
        let node = match term {
            Term::Var(var, _) => return Ok(*var),
            Term::Const(value) => return self.helper(Values::single(*value)),
            Term::Node(node) => node,
        };
        if let (Op::In(values), &[Term::Var(bit, (0, 1))]) = (&node.op, &node.args[..])
            && values.contains(1)
        {
            return Ok(bit);
        }
        let address = Arc::as_ptr(node).addr();
        if let Some(&(_, var)) = self.shared.helpers.get(&address) {
            return Ok(var);
        }
        let var = self.define(term, node)?;
        self.shared.helpers.insert(address, (term.clone(), var));
        Ok(var)
    }

    pub(super) fn shifted(&mut self, term: &Term) -> Attempt<Shifted> {
        let (inner, offset) = match term.as_shifted() {
            Some((1, inner, offset)) => (inner, offset),
            _ => (term, 0),
        };
        Ok(Shifted { var: self.variable(inner)?, offset })
    }

    pub(super) fn test(&mut self, condition: &Term) -> Attempt<Member> {
        match as_test(condition) {
            Some(test) => Ok(test),
            None => Ok(Member { var: self.variable(condition)?, values: Values::single(1) }),
        }
    }

    /// `term` as a weighted sum of distinct variables, and a constant. Tests of equal weight are
    /// counted by one helper.
    pub(super) fn weighted(&mut self, term: &Term) -> Attempt<(Vec<(i64, Var)>, i64)> {
        let Some(Node { op: Op::Sum(weights, constant), args, .. }) = term.node() else {
            return Ok((vec![(1, self.variable(term)?)], 0));
        };
        let parts = weights.iter().copied().zip(args).filter(|part| part.0 != 0);
        let (mut tests, mut others): (Vec<_>, Vec<_>) =
            parts.partition(|part| as_test(part.1).is_some());
        tests.sort_by_key(|part| part.0);
        let mut terms = Vec::new();
        for equals in tests.chunk_by(|a, b| a.0 == b.0) {
            if equals.len() < MIN_COUNTED {
                others.extend(equals);
                continue;
            }
            let total = self.helper(Values::between(0, equals.len() as i64))?;
            self.post(Count {
                tests: equals.iter().filter_map(|part| as_test(part.1)).collect(),
                total,
            });
            terms.push((equals[0].0, total));
        }
        for (weight, part) in others {
            terms.push((weight, self.variable(part)?));
        }
        Ok((Linear::merged(terms), *constant))
    }

    fn define(&mut self, term: &Term, node: &Node) -> Attempt<Var> {
        let (low, high) = term.bounds();
        let scope = term.scope();
        let has_own_primitive = (scope.len() > 2
            && (term.is_linear() || matches!(node.op, Op::Element)))
            || node.op == Op::Leading
            || self.orders_quantities(term);
        if !has_own_primitive && let Some(var) = self.tabulate(term, scope)? {
            return Ok(var);
        }
        let args = &node.args;
        match &node.op {
            Op::Sum(..) => {
                let (mut terms, constant) = self.weighted(term)?;
                if let ([(1, var)], 0) = (&terms[..], constant) {
                    return Ok(*var);
                }
                let result = self.helper(Values::between(low, high))?;
                terms.push((-1, result));
                self.post(Linear { terms, comparison: Comparison::Equal, bound: -constant });
                Ok(result)
            }
            Op::Element => {
                let last = Term::Const(args.len() as i64 - 1);
                let is_within = args[0].bounds().0 >= 1 && args[0].bounds().1 <= last.bounds().0;
                let clamped = || {
                    Term::extreme(
                        Op::Min,
                        &[Term::extreme(Op::Max, &[args[0].clone(), Term::Const(1)])?, last],
                    )
                };
                self.element(
                    &if is_within { args[0].clone() } else { clamped()? },
                    1,
                    &args[1..],
                    term,
                )
            }
            Op::Choose => self.element(&args[0], 0, &[args[2].clone(), args[1].clone()], term),
            Op::Leading => {
                let tests = args.iter().map(|arg| self.test(arg)).collect::<Attempt<_>>()?;
                let length = self.helper(Values::between(low, high))?;
                self.post(Prefix { tests, length });
                Ok(length)
            }
            _ if term.is_condition() => self.reify(term),
            _ => self.define_from_operands(term, node),
        }
    }

    /// For a product, a quotient, a remainder, `abs`, `min` or `max`.
    fn define_from_operands(&mut self, term: &Term, node: &Node) -> Attempt<Var> {
        let mut operands = Vec::new();
        for arg in &node.args {
            operands.push(if arg.node().is_some() {
                Term::of(self.variable(arg)?, self.network)
            } else {
                arg.clone()
            });
        }
        let simple = term.with_args(operands.clone())?;
        if let Some(var) = self.tabulate(&simple, simple.scope())? {
            return Ok(var);
        }
        let operation = match node.op {
            Op::Multiply => Operation::Product,
            Op::Divide => Operation::Quotient,
            Op::Remainder => Operation::Remainder,
            Op::Abs => Operation::Abs,
            Op::Min => Operation::Min,
            Op::Max => Operation::Max,
            _ => unreachable!("`define` has taken every other operation"),
        };
        let vars = self.variables(&operands)?;
        let result = self.helper(Values::between(term.bounds().0, term.bounds().1))?;
        self.post(Arithmetic { operation, operands: [vars[0], vars[vars.len() - 1]], result });
        Ok(result)
    }

    fn element(&mut self, index: &Term, first: i64, items: &[Term], whole: &Term) -> Attempt<Var> {
        let Shifted { var: index, offset } = self.shifted(index)?;
        let items = self.variables(items)?;
        let result = self.helper(Values::between(whole.bounds().0, whole.bounds().1))?;
        self.post(Element { index, first: first - offset, items, result });
        Ok(result)
    }

    fn tabulate(&mut self, term: &Term, mut scope: Vec<Var>) -> Attempt<Option<Var>> {
        let Some(table) =
            self.shared.tables.of_function(self.network, term, &scope, self.budget)?
        else {
            return Ok(None);
        };
        let result = self.helper(table.rows().map(|row| row[scope.len()]).collect())?;
        scope.push(result);
        self.post(TableConstraint { vars: scope, table });
        Ok(Some(result))
    }

    pub(super) fn helper(&mut self, values: Values) -> Attempt<Var> {
        Ok(self.network.declare(Variable::UNNAMED.to_owned(), values, Role::Helper)?)
    }

    pub(super) fn post(&mut self, definition: impl Into<Relation>) {
        self.network.post(definition.into(), self.origin.clone());
    }
}

pub(super) fn as_test(condition: &Term) -> Option<Member> {
    match condition.node()? {
        Node { op: Op::In(values), args, .. } => {
            Some(Member { var: args[0].var()?, values: values.clone() })
        }
        _ => None,
    }
}
