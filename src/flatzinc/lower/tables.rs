//! Tables, automata and elements.

use std::rc::Rc;
use std::sync::Arc;

use hashbrown::HashMap;

use super::Lowering;
use super::logic::{FEW_VALUES, Test};
use crate::constraints::Comparison::Equal;
use crate::constraints::{Element, Regular, Table, TableConstraint};
use crate::engine::Values;
use crate::error::{Error, Result};
use crate::flatzinc::syntax::{Expr, Operand};
use crate::flatzinc::views::Term;
use crate::presolve::MAX_CHEAP_VALUES;

/// The result of an element has bits if it spans fewer values than this.
const MAX_RESULT_SPAN: u64 = 4 * FEW_VALUES;

/// A column: its scale and offset, and the bounds of its root.
type Column = (i64, i64, (i64, i64));

/// An array, and whether it holds the items of an element, rather than rows.
type Source<'a> = (&'a Rc<[Operand]>, bool);
type Key = (usize, bool, Vec<Column>);

/// Constraints that have one source and alike columns share a table. Holding the array keeps its
/// address its own.
#[derive(Default)]
pub(super) struct Shared(HashMap<Key, (Rc<[Operand]>, Rc<Rows>)>);

impl Shared {
    fn known(&self, key: &Key) -> Option<Rc<Rows>> {
        self.0.get(key).map(|known| Rc::clone(&known.1))
    }
}

/// A table over the roots of the terms that are open, and the values in each of its columns.
struct Rows {
    table: Option<Arc<Table>>,
    values: Vec<Values>,
    is_empty: bool,
}

/// The arguments of `regular`. State 0 rejects.
pub(super) struct Dfa {
    pub letters: i64,
    /// By state and then by letter, each from 1.
    pub next: Vec<i64>,
    pub start: i64,
    pub accepting: Values,
}

impl Dfa {
    fn step(&self, state: i64, letter: i64) -> Option<i64> {
        (1..=self.letters).contains(&letter).then_some(())?;
        let at = (state - 1).checked_mul(self.letters)? + letter - 1;
        self.next.get(usize::try_from(at).ok()?).copied().filter(|&next| next > 0)
    }
}

impl Lowering {
    fn column(&self, term: Term) -> Column {
        (term.scale, term.offset, self.root_values(term).bounds().expect("no domain is empty"))
    }

    fn rows<Row: AsRef<[i64]>>(&self, terms: &[Term], rows: impl Iterator<Item = Row>) -> Rows {
        let (columns, mut entries, mut is_empty) =
            (Vec::from_iter(terms.iter().map(|&it| self.column(it))), Vec::new(), true);
        let arity = terms.iter().filter(|term| term.scale != 0).count();
        for row in rows {
            let start = entries.len();
            let fits = row.as_ref().iter().zip(terms).zip(&columns).all(
                |((&value, term), &(.., (low, high)))| {
                    let Some(constant) = term.as_constant() else {
                        let own = term.root_at(value).filter(|own| (low..=high).contains(own));
                        return own.map(|own| entries.push(own)).is_some();
                    };
                    constant == value
                },
            );
            entries.truncate(if fits { start + arity } else { start });
            is_empty &= !fits;
        }
        let values = (0..arity)
            .map(|at| entries.iter().skip(at).step_by(arity).copied().collect())
            .collect();
        Rows { table: (arity > 1).then(|| Arc::new(Table::new(arity, entries))), values, is_empty }
    }

    fn post_rows(&mut self, terms: &[Term], rows: &Rows) -> Result<()> {
        self.is_refuted |= rows.is_empty;
        let roots = Vec::from_iter(
            terms.iter().filter(|term| term.scale != 0).map(|term| Term::of(term.root)),
        );
        roots.iter().zip(&rows.values).try_for_each(|(&root, values)| self.narrow(root, values))?;
        let Some(table) = rows.table.clone() else { return Ok(()) };
        let vars = roots.into_iter().map(|root| self.valued(root)).collect::<Result<_>>()?;
        self.post(TableConstraint { vars, table })
    }

    /// There is at least one term, and the entries are row by row.
    pub(super) fn table(&mut self, terms: &[Term], entries: &[i64]) -> Result<()> {
        let rows = self.rows(terms, entries.chunks_exact(terms.len()));
        self.post_rows(terms, &rows)
    }

    fn key(&self, terms: &[Term], (array, has_items): Source) -> Key {
        (Rc::as_ptr(array).addr(), has_items, terms.iter().map(|&term| self.column(term)).collect())
    }

    fn shared_table(
        &mut self,
        terms: &[Term],
        source: Source,
        make: impl FnOnce(&Self) -> Result<Rows>,
    ) -> Result<()> {
        let key = self.key(terms, source);
        let rows = self.tables.known(&key).map_or_else(|| make(self).map(Rc::new), Ok)?;
        self.tables.0.insert(key, (Rc::clone(source.0), Rc::clone(&rows)));
        self.post_rows(terms, &rows)
    }

    pub(super) fn given_table(&mut self, terms: &[Term], entries: &Expr) -> Result<()> {
        let array = entries.array()?;
        if terms.is_empty() || array.len() % terms.len() != 0 {
            return Err(Error::input(format!(
                "{} values do not make rows of {}",
                array.len(),
                terms.len()
            )));
        }
        self.shared_table(terms, (array, false), |it| {
            Ok(it.rows(terms, entries.constants()?.chunks_exact(terms.len())))
        })
    }

    pub(super) fn regular(&mut self, terms: &[Term], dfa: &Dfa) -> Result<()> {
        terms.iter().try_for_each(|&term| self.narrow(term, &Values::between(1, dfa.letters)))?;
        let root =
            |term: &Term| if term.scale == 0 { Term::constant(0) } else { Term::of(term.root) };
        let vars: Vec<_> =
            terms.iter().map(|term| self.valued(root(term))).collect::<Result<_>>()?;
        let step = |at: usize, state, value| {
            dfa.step(state, terms[at].at(value))
                .filter(|&next| at + 1 < terms.len() || dfa.accepting.contains(next))
        };
        let unrolled =
            (!terms.is_empty()).then(|| Regular::unroll(&self.network, vars, dfa.start, step).ok());
        if let Some(regular) = unrolled.flatten() {
            return self.post(regular);
        }
        // It is too large to unroll, so each step is a row of one table.
        let steps = (0..).zip(&dfa.next).filter(|step| *step.1 > 0);
        let entries = Vec::from_iter(
            steps.flat_map(|(at, &next)| [at / dfa.letters + 1, at % dfa.letters + 1, next]),
        );
        let array: Rc<[Operand]> = Rc::from([]);
        let mut state = Term::constant(dfa.start);
        for &term in terms {
            let step = [state, term, self.fresh(1, dfa.next.len() as i64 / dfa.letters)?];
            self.shared_table(&step, (&array, false), |it| {
                Ok(it.rows(&step, entries.chunks_exact(3)))
            })?;
            state = step[2];
        }
        self.narrow(state, &dfa.accepting)
    }

    /// The first item has the index 1.
    pub(super) fn element(
        &mut self,
        index: Term,
        array: &Rc<[Operand]>,
        result: Term,
    ) -> Result<()> {
        self.narrow(index, &Values::between(1, array.len() as i64))?;
        if self.is_refuted {
            return Ok(());
        }
        if let Some(rows) = self.tables.known(&self.key(&[index, result], (array, true))) {
            return self.post_rows(&[index, result], &rows);
        }
        let own = self.root_values(index);
        let (low, high) = own.bounds().expect("no domain is empty");
        // A test keeps both its values, though one may be out of range.
        let at = |root: i64| (index.at(root) - 1).clamp(0, array.len() as i64 - 1) as usize;
        let mut items = Vec::from_iter((low..=high).map(|root| self.term(array[at(root)])));
        if let [only] = items[..] {
            return self.compare(Test::Known(true), only, Equal, result);
        }
        let bounds = own.iter().map(|root| self.bounds(items[(root - low) as usize]));
        let (least, greatest) =
            bounds.fold((i64::MAX, i64::MIN), |all, it| (all.0.min(it.0), all.1.max(it.1)));
        self.narrow(result, &Values::between(least, greatest))?;
        let is_narrow = greatest.abs_diff(least) < MAX_RESULT_SPAN;
        let has_bits = result.scale == 0
            || self.var_at(result.root).is_some_and(|var| self.hold_by_value(var, 0));
        if (is_narrow || has_bits) && items.iter().all(|item| item.scale == 0) {
            let rows = (low..).zip(&items).map(|(root, item)| [index.at(root), item.offset]);
            return self.shared_table(&[index, result], (array, true), |it| {
                Ok(it.rows(&[index, result], rows))
            });
        }
        // What stands in a hole is never selected, and need not wake the propagator.
        own.complement(low, high).iter().for_each(|hole| items[(hole - low) as usize] = items[0]);
        let index = self.root_variable(index.root)?;
        self.hold_by_value(index, MAX_CHEAP_VALUES);
        let mut variable = |term| if is_narrow { self.valued(term) } else { self.variable(term) };
        let (items, result) =
            (items.into_iter().map(&mut variable).collect::<Result<_>>()?, variable(result)?);
        self.post(Element { index, first: low, items, result })
    }
}
