//! Comparison, membership, indexing and joining, on numbers, variables and lists.

use std::sync::Arc;

use super::Context;
use crate::constraints::{Comparison, Table};
use crate::engine::Values;
use crate::language::diagnostic::{Result, fail};
use crate::language::syntax::Comparator;
use crate::language::term::{Op, Term};
use crate::language::value::{DynamicText, Value};

impl Context<'_> {
    pub fn compare(&mut self, left: &Value, comparator: Comparator, right: &Value) -> Result<Term> {
        let at_most = |a: &Value, gap: i64, b: &Value| {
            Term::relate(a.term()?, gap, Comparison::AtMost, b.term()?)
        };
        let size = |side: &Value| if let Value::Term(term) = side { term.size() } else { 0 };
        self.pay(size(left) + size(right))?;
        match comparator {
            Comparator::Equal => self.equate(left, Comparison::Equal, right),
            Comparator::Unequal => self.equate(left, Comparison::Unequal, right),
            Comparator::Less => at_most(left, 1, right),
            Comparator::AtMost => at_most(left, 0, right),
            Comparator::Greater => at_most(right, 1, left),
            Comparator::AtLeast => at_most(right, 0, left),
            Comparator::In => self.membership(left, right),
            Comparator::NotIn => self.membership(left, right)?.not(),
        }
    }

    /// Lists are equal if they have one length and equal items.
    pub fn equate(&mut self, left: &Value, comparison: Comparison, right: &Value) -> Result<Term> {
        let known = |are_equal: bool| {
            Ok(Term::Const((are_equal == (comparison == Comparison::Equal)).into()))
        };
        self.pay(1)?;
        match (left, right) {
            (Value::None, _)
            | (_, Value::None)
            | (Value::Text(_), Value::Text(_))
            | (Value::Place(_), Value::Place(_)) => known(left.is(right)),
            _ if left.is_list() && right.is_list() => {
                if left.len()? != right.len()? {
                    return known(false);
                }
                let pairs = left.items()?.zip(right.items()?);
                let parts =
                    pairs.map(|(a, b)| self.equate(&a, comparison, &b)).collect::<Result<_>>()?;
                if comparison == Comparison::Equal { Term::all(parts) } else { Term::any(parts) }
            }
            _ => match (left.term(), right.term()) {
                (Ok(a), Ok(b)) => a.compare(comparison, b),
                _ => fail!("cannot compare {} with {}", left.describe(), right.describe()),
            },
        }
    }

    pub fn membership(&mut self, item: &Value, list: &Value) -> Result<Term> {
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
        let equalities = list.items()?.map(|other| self.equate(item, Comparison::Equal, &other));
        Term::any(equalities.collect::<Result<_>>()?)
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

    pub fn set_of(&mut self, list: &Value) -> Result<Values> {
        if let Some(list) = list.stored() {
            // A range is taken whole, so it is not walked.
            let cost = |item: &Value| if item.stored().is_some() { item.weight() } else { 1 };
            self.pay(list.items.iter().map(cost).map(u64::from).sum::<u64>())?;
        }
        list.set()
    }

    pub fn select(&mut self, list: &Value, index: &Value) -> Result<Value> {
        let len = list.exact_len()?;
        if let Value::Keyed(keyed) = list {
            self.pay(index.weight())?;
            match keyed.get(index)? {
                Some(item) => return Ok(item),
                None if !index.is_list() => fail!("this is not among the keys of the list"),
                None => {}
            }
        }
        if index.is_list() {
            self.pay(index.weight())?;
            return Value::try_list(index.items()?.map(|index| self.select(list, &index)));
        }
        match index.term()? {
            Term::Const(at) if (1..=len).contains(&at) => Ok(match list {
                Value::Range(low, _) => Value::number(low + (at - 1)),
                _ => list.item(at as usize - 1),
            }),
            Term::Const(at) => {
                fail!("there is no item {at} in a list of {len}; indexes start at 1")
            }
            index => {
                self.pay(list.weight())?;
                select_by_variable(&index, list.items()?.collect())
            }
        }
    }

    /// Puts values one after another as text.
    pub fn join(&mut self, parts: &[Value], separator: &str) -> Result<Value> {
        let cost = |part: &Value| u64::from(part.weight()) + separator.len() as u64;
        parts.iter().try_for_each(|part| self.pay(cost(part)))?;
        let mut text =
            String::with_capacity(parts.iter().map(|part| part.weight() as usize + 2).sum());
        if Value::write_all(parts, separator, &mut text).is_some() {
            return Ok(Value::Text(text.into()));
        }
        let texts: Arc<[DynamicText]> =
            parts.iter().map(Value::dynamic_text).collect::<Result<_>>()?;
        let (parts, separator) = (Arc::clone(&texts), separator.to_owned());
        let format = move |values: &[i64]| {
            parts.iter().map(|part| (part.format)(values)).collect::<Vec<_>>().join(&separator)
        };
        DynamicText::new(&texts, format).map(Value::DynamicText)
    }
}

/// Selecting among lists gives a list of selections, so that `matrix[x][y]` works.
fn select_by_variable(index: &Term, items: Vec<Value>) -> Result<Value> {
    let Some(Ok(width)) = items.first().map(Value::len) else {
        let terms = items.iter().map(Value::term).collect::<Result<_>>()?;
        return Term::element(index.clone(), terms).map(Value::Term);
    };
    if items.iter().any(|item| item.len().ok() != Some(width)) {
        fail!("a variable can only select among lists of one length");
    }
    Value::try_list((0..width).map(|column| {
        select_by_variable(index, items.iter().map(|row| row.item(column)).collect())
    }))
}

fn has_lists_of_lists(list: &Value) -> bool {
    list.stored().is_some_and(|list| list.items.iter().any(|item| item.stored().is_some()))
}

fn as_table(arity: usize, rows: &Value) -> Option<Table> {
    let mut entries = Vec::new();
    for row in rows.items().ok()? {
        for entry in row.items().ok().filter(|entries| entries.len() == arity)? {
            entries.push(entry.known().ok()?);
        }
    }
    Some(Table::new(arity, entries))
}
