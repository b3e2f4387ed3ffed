//! Arithmetic, comparison and indexing, on numbers, variables and lists.

use std::sync::Arc;

use super::Evaluator;
use crate::language::diagnostic::{Result, fail};
use crate::language::syntax::{Arithmetic, Comparison, Expr};
use crate::language::term::{Op, Term};
use crate::language::value::Value;
use crate::network::{Sign, Table, Values};

impl Evaluator<'_> {
    pub(super) fn calculate(&mut self, first: &Expr, rest: &[(Arithmetic, Expr)]) -> Result<Value> {
        let start = self.evaluate(first)?;
        if start.is_list() && rest.iter().all(|(operator, _)| *operator == Arithmetic::Add) {
            return self.concatenate(start, rest);
        }
        let mut terms = vec![(1, start.term().map_err(|error| error.at(first.span))?)];
        for (operator, operand) in rest {
            let operand = self.evaluate_as(operand, Value::term)?;
            // A chain is all sums or all products, so a product has only the one term.
            let product = terms[0].1.clone();
            match operator {
                Arithmetic::Add => terms.push((1, operand)),
                Arithmetic::Subtract => terms.push((-1, operand)),
                Arithmetic::Multiply => terms[0].1 = product.times(operand)?,
                Arithmetic::Divide => terms[0].1 = product.divided(Op::Divide, operand)?,
                Arithmetic::Remainder => terms[0].1 = product.divided(Op::Remainder, operand)?,
            }
        }
        terms.iter().try_for_each(|(_, term)| self.pay(term.size()))?;
        Term::sum(terms).map(Value::Term)
    }

    fn concatenate(&mut self, first: Value, rest: &[(Arithmetic, Expr)]) -> Result<Value> {
        let mut lists = vec![first];
        for (_, operand) in rest {
            lists.push(self.evaluate_as(operand, |list| list.len().map(|_| list.clone()))?);
        }
        let mut items = Vec::new();
        for list in &lists {
            self.pay(list.len()?)?;
            items.extend(list.items()?);
        }
        Value::list(items)
    }

    /// `a < b < c` is `a < b and b < c`.
    pub(super) fn compare_chain(
        &mut self,
        first: &Expr,
        rest: &[(Comparison, Expr)],
    ) -> Result<Value> {
        let mut left = self.evaluate(first)?;
        let mut links = Vec::with_capacity(rest.len());
        for (comparison, operand) in rest {
            let right = self.evaluate(operand)?;
            links.push(self.compare(&left, *comparison, &right)?);
            left = right;
        }
        Term::all(links).map(Value::of_condition)
    }

    fn compare(&mut self, left: &Value, comparison: Comparison, right: &Value) -> Result<Term> {
        let at_most = |a: &Value, gap: i64, b: &Value| match (a.term()?, b.term()?) {
            (Term::Const(a), Term::Const(b)) => {
                Ok(Term::Const((i128::from(a) + i128::from(gap) <= b.into()).into()))
            }
            (a, b) => Term::condition(
                Op::Compare(Sign::AtMost),
                vec![Term::sum([(1, a), (-1, b), (gap, Term::TRUE)])?],
            ),
        };
        self.pay(
            [left, right]
                .iter()
                .filter_map(|side| side.term().ok())
                .map(|term| u64::from(term.size()))
                .sum::<u64>(),
        )?;
        match comparison {
            Comparison::Equal => self.equate(left, Sign::Equal, right),
            Comparison::Unequal => self.equate(left, Sign::Unequal, right),
            Comparison::Less => at_most(left, 1, right),
            Comparison::AtMost => at_most(left, 0, right),
            Comparison::Greater => at_most(right, 1, left),
            Comparison::AtLeast => at_most(right, 0, left),
            Comparison::In => self.membership(left, right),
            Comparison::NotIn => self.membership(left, right)?.not(),
        }
    }

    /// Lists are equal if they have one length and equal items.
    pub(in crate::language) fn equate(
        &mut self,
        left: &Value,
        sign: Sign,
        right: &Value,
    ) -> Result<Term> {
        let known = |are_equal: bool| Ok(Term::Const((are_equal == (sign == Sign::Equal)).into()));
        self.pay(1)?;
        match (left, right) {
            (Value::None, _) | (_, Value::None) | (Value::Text(_), Value::Text(_)) => {
                known(left.is(right))
            }
            _ if left.is_list() && right.is_list() => {
                if left.len()? != right.len()? {
                    return known(false);
                }
                let pairs = left.items()?.zip(right.items()?);
                let parts = pairs.map(|(a, b)| self.equate(&a, sign, &b)).collect::<Result<_>>()?;
                if sign == Sign::Equal { Term::all(parts) } else { Term::any(parts) }
            }
            _ => match (left.term(), right.term()) {
                (Ok(Term::Const(a)), Ok(Term::Const(b))) => known(a == b),
                (Ok(a), Ok(b)) => a.compare(sign, b),
                _ => fail!("cannot compare {} with {}", left.describe(), right.describe()),
            },
        }
    }

    pub(in crate::language) fn membership(&mut self, item: &Value, list: &Value) -> Result<Term> {
        list.len()?;
        if let Ok(term) = item.term()
            && !has_lists_of_lists(list)
            && let Ok(values) = self.set_of(list)
        {
            return Term::condition(Op::In(values), vec![term]);
        }
        self.pay(list.weight())?;
        if let Some(table) = as_table(item, list) {
            return Term::condition(Op::Table(Arc::new(table)), item.leaves(Value::term)?);
        }
        Term::any(
            list.items()?
                .map(|other| self.equate(item, Sign::Equal, &other))
                .collect::<Result<_>>()?,
        )
    }

    pub(super) fn set_of(&mut self, list: &Value) -> Result<Values> {
        if let Value::List(list) = list {
            let weights = list
                .items
                .iter()
                .map(|item| if matches!(item, Value::List(_)) { item.weight() } else { 1 });
            self.pay(weights.map(u64::from).sum::<u64>())?;
        }
        list.set()
    }

    pub(super) fn select(&mut self, list: Value, indexes: &[Expr]) -> Result<Value> {
        indexes.iter().try_fold(list, |list, index| {
            let at = self.evaluate(index)?;
            self.select_one(&list, &at).map_err(|error| error.at(index.span))
        })
    }

    fn select_one(&mut self, list: &Value, index: &Value) -> Result<Value> {
        let len = list.len()?;
        if index.is_list() {
            self.pay(index.weight())?;
            return Value::try_list(index.items()?.map(|index| self.select_one(list, &index)));
        }
        match index.term()? {
            Term::Const(at) if at >= 1 && at as u64 <= len as u64 => Ok(list.item(at as usize - 1)),
            Term::Const(at) => {
                fail!("there is no item {at} in a list of {len}; indexes start at 1")
            }
            index => {
                self.pay(list.weight())?;
                select_by_variable(&index, list.items()?.collect())
            }
        }
    }
}

/// Selecting among lists gives a list of selections, so that `matrix[x][y]` works.
fn select_by_variable(index: &Term, items: Vec<Value>) -> Result<Value> {
    let Some(Ok(width)) = items.first().map(Value::len) else {
        return Term::element(index.clone(), items.iter().map(Value::term).collect::<Result<_>>()?)
            .map(Value::Term);
    };
    if items.iter().any(|item| item.len().ok() != Some(width)) {
        fail!("a variable can only select among lists of one length");
    }
    Value::try_list((0..width).map(|column| {
        select_by_variable(index, items.iter().map(|row| row.item(column)).collect())
    }))
}

fn has_lists_of_lists(list: &Value) -> bool {
    matches!(list, Value::List(list) if list.items.iter().any(|item| matches!(item, Value::List(_))))
}

/// `[a, b] in [[1, 2], [3, 4]]`
fn as_table(row: &Value, rows: &Value) -> Option<Table> {
    let arity = row.len().ok().filter(|&arity| {
        arity > 0 && !row.items().into_iter().flatten().any(|item| item.is_list())
    })?;
    let mut entries = Vec::new();
    for row in rows.items().ok()? {
        (row.len().ok()? == arity).then_some(())?;
        row.items()
            .ok()?
            .try_for_each(|entry| entry.known().ok().map(|entry| entries.push(entry)))?;
    }
    row.leaves(Value::term).is_ok().then_some(Table { arity, entries })
}
