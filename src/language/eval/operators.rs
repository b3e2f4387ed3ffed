//! Arithmetic, comparison and indexing, on numbers, variables and lists.

use std::sync::Arc;

use hashbrown::HashMap;

use super::Evaluator;
use crate::constraints::{Sign, Table};
use crate::engine::Values;
use crate::language::diagnostic::{Result, fail};
use crate::language::syntax::{Arithmetic, Comparison, Expr};
use crate::language::term::{Op, Term};
use crate::language::value::Value;

/// By the address of a list of rows, and their length. Holding the list keeps the address its own.
pub(super) type KnownTables = HashMap<(usize, usize), (Value, Arc<Table>)>;

impl Evaluator<'_> {
    pub(super) fn calculate(&mut self, first: &Expr, rest: &[(Arithmetic, Expr)]) -> Result<Value> {
        let start = self.evaluate(first)?;
        if start.is_list() && rest.iter().all(|(operator, _)| *operator == Arithmetic::Add) {
            return self.concatenate(start, rest);
        }
        let mut result = start.term().map_err(|error| error.at(first.span))?;
        // A chain is all sums or all products.
        let mut sum = Term::empty_sum();
        let is_sum = matches!(rest, [(Arithmetic::Add | Arithmetic::Subtract, _), ..]);
        if is_sum {
            sum.add(1, &result)?;
        }
        for (operator, operand) in rest {
            let operand = self.evaluate_as(operand, Value::term)?;
            self.pay(operand.size())?;
            match operator {
                Arithmetic::Add => sum.add(1, &operand)?,
                Arithmetic::Subtract => sum.add(-1, &operand)?,
                Arithmetic::Multiply => result = result.times(operand)?,
                Arithmetic::Divide => result = result.divided(Op::Divide, operand)?,
                Arithmetic::Remainder => result = result.divided(Op::Remainder, operand)?,
            }
        }
        self.pay(result.size())?;
        if is_sum { sum.finish() } else { Ok(result) }.map(Value::Term)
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
        let mut links = Vec::new();
        for (comparison, operand) in rest {
            let right = self.evaluate(operand)?;
            match self.compare(&left, *comparison, &right)? {
                only if rest.len() == 1 => return Ok(Value::of_condition(only)),
                Term::Const(1) => {}
                link => links.push(link),
            }
            left = right;
        }
        Term::all(links).map(Value::of_condition)
    }

    fn compare(&mut self, left: &Value, comparison: Comparison, right: &Value) -> Result<Term> {
        let at_most =
            |a: &Value, gap: i64, b: &Value| Term::relate(a.term()?, gap, Sign::AtMost, b.term()?);
        let size = |side: &Value| if let Value::Term(term) = side { term.size() } else { 0 };
        self.pay(size(left) + size(right))?;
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
                (Ok(a), Ok(b)) => a.compare(sign, b),
                _ => fail!("cannot compare {} with {}", left.describe(), right.describe()),
            },
        }
    }

    pub(in crate::language) fn membership(&mut self, item: &Value, list: &Value) -> Result<Term> {
        list.len()?;
        if !item.is_list()
            && let Ok(term) = item.term()
            && !has_lists_of_lists(list)
            && let Ok(values) = self.set_of(list)
        {
            return term.among(values);
        } else if let Some(table) = self.table_for(item, list)? {
            return Term::condition(Op::Table(table), item.leaves(Value::term)?);
        }
        self.pay(list.weight())?;
        Term::any(
            list.items()?
                .map(|other| self.equate(item, Sign::Equal, &other))
                .collect::<Result<_>>()?,
        )
    }

    /// `[a, b] in [[1, 2], [3, 4]]`. A list that is used again gives the same table.
    fn table_for(&mut self, row: &Value, rows: &Value) -> Result<Option<Arc<Table>>> {
        let (Value::List(row), Value::List(list)) = (row, rows) else { return Ok(None) };
        let is_number = |item: &Value| matches!(item, Value::Term(_) | Value::Bool(_));
        let key = (list.items.as_ptr().addr(), row.items.len());
        if row.items.is_empty() || !row.items.iter().all(is_number) {
            return Ok(None);
        } else if !self.tables.contains_key(&key) {
            self.pay(rows.weight())?;
            let Some(table) = as_table(row.items.len(), rows) else { return Ok(None) };
            self.tables.insert(key, (rows.clone(), Arc::new(table)));
        }
        Ok(Some(Arc::clone(&self.tables[&key].1)))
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

fn as_table(arity: usize, rows: &Value) -> Option<Table> {
    let mut entries = Vec::new();
    for row in rows.items().ok()? {
        (row.len().ok()? == arity).then_some(())?;
        row.items()
            .ok()?
            .try_for_each(|entry| entry.known().ok().map(|entry| entries.push(entry)))?;
    }
    Some(Table { arity, entries })
}
