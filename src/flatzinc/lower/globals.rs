//! Elements, and the global constraints that the solver library in `minizinc/` keeps whole.

use std::sync::Arc;

use super::Lowering;
use super::logic::{Formula, Test};
use super::tables::Dfa;
use crate::constraints::Comparison::{AtMost, Equal};
use crate::constraints::all_different::{self, Shifted};
use crate::constraints::shared::Graph;
use crate::constraints::{
    Circuit, Connected, Cumulative, Disjunctive, Lex, Member, NValue, Primitive,
};
use crate::engine::Values;
use crate::error::{Error, Result};
use crate::flatzinc::syntax::Expr;
use crate::flatzinc::views::{FAR, Sum, Term};

impl Lowering {
    /// Says whether it is one.
    pub(super) fn global(&mut self, name: &str, arguments: &[Expr]) -> Result<bool> {
        match (name.strip_prefix("pencilmark_").unwrap_or(name), arguments) {
            (
                "array_int_element"
                | "array_bool_element"
                | "array_var_int_element"
                | "array_var_bool_element"
                | "array_var_int_element_nonshifted"
                | "array_var_bool_element_nonshifted",
                [index, items, result],
            ) => {
                let (index, result) = (self.term(index.operand()?), self.term(result.operand()?));
                self.element(index, items.array()?, result)
            }
            ("all_different" | "fzn_all_different_int", [items]) => {
                self.terms(items).and_then(|it| self.distinct(it))
            }
            ("table", [items, rows]) => {
                self.terms(items).and_then(|it| self.given_table(&it, rows))
            }
            ("regular", [items, letters, next, start, accepting]) => {
                let dfa = Dfa {
                    letters: letters.constant()?,
                    next: next.constants()?,
                    start: start.constant()?,
                    accepting: accepting.set()?,
                };
                if dfa.letters < 1
                    || dfa.next.is_empty()
                    || dfa.next.len() as i64 % dfa.letters != 0
                {
                    return Err(Error::input("each state needs a transition for each letter"));
                }
                self.terms(items).and_then(|it| self.regular(&it, &dfa))
            }
            ("among", [items, values, total]) => {
                let (items, values, total) =
                    (self.terms(items)?, values.set()?, self.term(total.operand()?));
                self.count(items.iter().map(|&item| self.test(item, &values)).collect(), total)
            }
            ("count", [items, value, total]) => {
                let (value, total) = (self.term(value.operand()?), self.term(total.operand()?));
                let tests = self.terms(items)?.into_iter().map(|item| self.are_equal(item, value));
                let tests = tests.collect::<Result<_>>()?;
                self.count(tests, total)
            }
            ("global_cardinality", [items, cover, totals]) => {
                let (items, [cover, totals]) = (self.terms(items)?, self.columns([cover, totals])?);
                self.cardinality(&items, &cover, &totals)
            }
            ("inverse", [these, first, those, other_first]) => {
                let sides = [
                    (self.terms(these)?, first.constant()?),
                    (self.terms(those)?, other_first.constant()?),
                ];
                self.inverse(sides)
            }
            ("lex", [a, b, is_strict]) => {
                let [a, b] = [self.terms(a)?, self.terms(b)?];
                let lex = Lex::new(
                    &self.variables(&a)?,
                    &self.variables(&b)?,
                    is_strict.constant()? == 1,
                );
                self.post(lex)
            }
            ("subcircuit", [next, first]) => {
                let (terms, first) = (self.terms(next)?, first.constant()?);
                self.permutation(&terms, first, terms.len())?;
                let next =
                    terms.into_iter().map(|term| self.valued(term)).collect::<Result<_>>()?;
                self.post(Circuit { next, first })
            }
            ("connected", [from, to, nodes, edges]) => {
                let (nodes, columns) = (self.terms(nodes)?, self.columns([from, to, edges])?);
                self.connected(&nodes, columns)
            }
            ("nvalue", [items, total]) => {
                let vars = self
                    .terms(items)?
                    .into_iter()
                    .map(|item| self.valued(item))
                    .collect::<Result<_>>()?;
                let total = self.term(total.operand()?);
                let nvalue = NValue { vars, total: self.valued(total)? };
                nvalue.check_size(&self.network).and_then(|()| self.post(nvalue))
            }
            ("disjunctive", [starts, durations]) => {
                let [starts, durations] = self.columns([starts, durations])?;
                let tasks = Disjunctive {
                    starts: self.variables(&starts)?,
                    durations: self.variables(&durations)?,
                };
                self.post(tasks)
            }
            ("cumulative", [starts, durations, needs, capacity]) => {
                let [starts, durations, needs] =
                    self.columns([starts, durations, needs])?.map(|it| self.variables(&it));
                let capacity = self.term(capacity.operand()?);
                let capacity = self.variable(capacity)?;
                self.post(Cumulative {
                    starts: starts?,
                    durations: durations?,
                    needs: needs?,
                    capacity,
                })
            }
            _ => return Ok(false),
        }?;
        Ok(true)
    }

    /// Arrays that must be as long as each other.
    fn columns<const N: usize>(&mut self, arrays: [&Expr; N]) -> Result<[Vec<Term>; N]> {
        let mut columns = [const { Vec::new() }; N];
        for (column, array) in columns.iter_mut().zip(arrays) {
            *column = self.terms(array)?;
        }
        match columns.iter().all(|column| column.len() == columns[0].len()) {
            true => Ok(columns),
            false => Err(Error::input("its arrays differ in length")),
        }
    }

    pub(super) fn are_equal(&mut self, a: Term, b: Term) -> Result<Test> {
        match self.sum(Sum::new([(1, a), (-1, b)], Equal, 0))? {
            Formula::Any(mut only) if only.len() == 1 => Ok(only.remove(0)),
            formula => {
                let test = self.fresh_test()?;
                self.equivalent(test.clone(), formula).map(|()| test)
            }
        }
    }

    /// The constants leave the domains of the others. Those are then still a house, if all were.
    fn distinct(&mut self, mut terms: Vec<Term>) -> Result<()> {
        let constants = Vec::from_iter(terms.iter().filter_map(|term| term.as_constant()));
        let taken = Values::from_iter(constants.iter().copied());
        self.is_refuted |= taken.len() < constants.len() as u64;
        terms.retain(|term| term.scale != 0);
        let free = taken.complement(-FAR, FAR);
        terms.iter().try_for_each(|&term| self.narrow(term, &free))?;
        let Some(&Term { scale, offset, .. }) = terms.first().filter(|_| terms.len() > 1) else {
            return Ok(());
        };

        // Offsets cost no variables, but a house with offsets has no hidden singles.
        let is_house = || {
            Values::union(&Vec::from_iter(terms.iter().map(|&it| self.values(it)))).len()
                <= terms.len() as u64
        };
        let is_on_roots =
            terms.iter().all(|it| it.scale == scale && (it.offset - offset) % scale == 0)
                && (terms.iter().all(|it| it.offset == offset) || !is_house());
        let shifted = |term: Term| match is_on_roots {
            true => Ok(Shifted {
                var: self.valued(Term::of(term.root))?,
                offset: (term.offset - offset) / scale,
            }),
            false => self.valued(term).map(Shifted::from),
        };
        let shifted = terms.iter().copied().map(shifted).collect::<Result<_>>()?;
        self.post(all_different::of_terms(shifted))
    }

    /// They all differ, among `len` values from `first`.
    fn permutation(&mut self, terms: &[Term], first: i64, len: usize) -> Result<()> {
        terms.iter().try_for_each(|&term| {
            self.narrow(term, &Values::between(first, first + len as i64 - 1))
        })?;
        self.distinct(terms.to_vec())
    }

    /// Each side comes with its first index.
    fn inverse(
        &mut self,
        [(these, first), (those, other_first)]: [(Vec<Term>, i64); 2],
    ) -> Result<()> {
        self.permutation(&these, other_first, those.len())?;
        self.permutation(&those, first, these.len())?;
        for (i, &this) in (first..).zip(&these) {
            for (j, &that) in (other_first..).zip(&those) {
                self.equivalent(self.equals(this, j), Formula::Any(vec![self.equals(that, i)]))?;
            }
        }
        Ok(())
    }

    fn cardinality(&mut self, items: &[Term], cover: &[Term], totals: &[Term]) -> Result<()> {
        for &item in items.iter().filter(|item| item.scale != 0) {
            self.valued(Term::of(item.root))?;
        }
        let cover: Option<Vec<i64>> = cover.iter().map(|value| value.as_constant()).collect();
        let cover = cover.ok_or_else(|| Error::input("expected constants to count"))?;
        for (&value, &total) in cover.iter().zip(totals) {
            self.count(items.iter().map(|&item| self.equals(item, value)).collect(), total)?;
        }
        let covered = Values::from_iter(cover.iter().copied());
        if covered.len() < cover.len() as u64 {
            return Ok(());
        }
        let is_closed = items
            .iter()
            .all(|&item| matches!(self.settled(self.test(item, &covered)), Test::Known(true)));
        let sum = Sum::new(
            totals.iter().map(|&total| (1, total)),
            if is_closed { Equal } else { AtMost },
            items.len() as i64,
        );
        self.sum(sum).and_then(|formula| self.imply(Test::Known(true), formula))
    }

    /// Each edge becomes a node between its ends, which are counted from 1.
    fn connected(&mut self, nodes: &[Term], [from, to, edges]: [Vec<Term>; 3]) -> Result<()> {
        let node =
            |end: Term| usize::try_from(end.as_constant()? - 1).ok().filter(|&at| at < nodes.len());
        let mut links = Vec::new();
        for (at, &edge) in edges.iter().enumerate() {
            for end in [from[at], to[at]] {
                let end = node(end).ok_or_else(|| Error::input("an edge ends at no node"))?;
                self.clause([self.equals(edge, 0), self.equals(nodes[end], 1)])?;
                links.push([end, nodes.len() + at]);
            }
        }
        self.clause(Vec::from_iter(nodes.iter().map(|&node| self.equals(node, 1))))?;
        let vars = self.variables(&[nodes, &edges].concat())?;
        let links = Arc::new(Graph::new(vars.len(), links).links());
        let nodes = vars.into_iter().map(|var| Member { var, values: Values::single(1) }).collect();
        self.post(Connected { nodes, links })
    }
}
