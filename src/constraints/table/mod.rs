//! Some variables take the values of one row of a table.
//!
//! On two narrow variables it is a [`Pair`]. Otherwise it is the automaton that accepts its rows.

mod pair;
pub(super) mod tabulate;

use std::cmp::Ordering;
use std::sync::Arc;

use hashbrown::HashSet;

use super::regular::{self, Automaton, Diagram, DiagramFilter};
use super::shared::{Builder, Declared, Encoder, Labels, Literal, Presolved, Slicer};
use super::{Cases, Primitive, Regular, Stage};
use crate::engine::{Propagator, Var};
use crate::error::Result;
use pair::Pair;
pub(crate) use tabulate::can_tabulate;

/// In a longer table, finding the pairs that must differ would take quadratic time.
const MAX_ARITY_TO_FILTER: usize = 64;

/// Rows of values. Many constraints may share them.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Table {
    /// At least 1.
    arity: usize,
    /// Row by row.
    entries: Vec<i64>,
}

impl Table {
    /// Sorts the rows, so that a check finds one quickly.
    pub fn new(arity: usize, mut entries: Vec<i64>) -> Self {
        if !entries.chunks_exact(arity).is_sorted() {
            let mut rows: Vec<&[i64]> = entries.chunks_exact(arity).collect();
            rows.sort_unstable();
            entries = rows.concat();
        }
        Self { arity, entries }
    }

    pub fn rows(&self) -> impl Iterator<Item = &[i64]> + Clone {
        self.entries.chunks_exact(self.arity)
    }

    fn has_row(&self, wanted: impl Iterator<Item = i64> + Clone) -> bool {
        let compare = |row: &[i64]| row.iter().copied().cmp(wanted.clone());
        let (mut low, mut high) = (0, self.entries.len() / self.arity);
        while low < high {
            let middle = low.midpoint(high);
            match compare(&self.entries[middle * self.arity..][..self.arity]) {
                Ordering::Less => low = middle + 1,
                Ordering::Equal => return true,
                Ordering::Greater => high = middle,
            }
        }
        false
    }
}

#[derive(Clone, Debug)]
pub(crate) struct TableConstraint {
    pub vars: Vec<Var>,
    pub table: Arc<Table>,
}

/// Two positions, and whether they hold one variable or else two that must differ.
type Tie = (usize, usize, bool);

impl TableConstraint {
    fn ties(&self, presolved: &dyn Presolved) -> Vec<Tie> {
        let vars = &self.vars;
        let positions =
            (0..vars.len().min(MAX_ARITY_TO_FILTER)).flat_map(|b| (0..b).map(move |a| (a, b)));
        let is_tied = |&(a, b): &(usize, usize)| {
            vars[a] == vars[b] || presolved.must_differ(vars[a], vars[b])
        };
        positions.filter(is_tied).map(|(a, b)| (a, b, vars[a] == vars[b])).collect()
    }

    /// Those that go against no tie.
    fn rows(&self, ties: &[Tie]) -> impl Iterator<Item = &[i64]> {
        let keeps = |row: &[i64], &(a, b, is_same): &Tie| (row[a] == row[b]) == is_same;
        self.table.rows().filter(move |row| ties.iter().all(|tie| keeps(row, tie)))
    }

    pub fn to_regular(&self, ties: &[Tie]) -> Regular {
        let automaton = Arc::new(Automaton::of_rows(self.vars.len(), self.rows(ties)));
        Regular { vars: self.vars.clone(), automaton }
    }
}

impl Primitive for TableConstraint {
    fn name(&self) -> String {
        "table".into()
    }

    fn vars(&self) -> Vec<Var> {
        self.vars.clone()
    }

    fn holds(&self, assignment: &[i64]) -> bool {
        self.table.has_row(self.vars.iter().map(|var| assignment[var.index()]))
    }

    fn propagator(&self, builder: &mut Builder) -> Box<dyn Propagator> {
        let (Self { vars, table }, domains) = (self, builder.domains);
        let ties = self.ties(builder.presolved);
        if vars.iter().any(|&var| domains.is_interval(var)) {
            return self.to_regular(&ties).propagator(builder);
        }
        let details = ties.iter().flat_map(|&(a, b, is_same)| [a, b, is_same.into()]).collect();
        if let [a, b] = vars[..]
            && domains.blocks(a) == 1
            && domains.blocks(b) == 1
        {
            let compile = || Pair::supports([a, b], self.rows(&ties), domains);
            let supports = builder.share(table, vars, details, compile);
            return Box::new(Pair::new([a, b], supports));
        }
        let compile = || Diagram::new(&self.to_regular(&ties).automaton, vars, domains);
        Box::new(DiagramFilter::new(vars, builder.share(table, vars, details, compile), domains))
    }

    fn encode(&self, cnf: &mut Encoder, guard: Literal) -> Result<()> {
        self.to_regular(&[]).encode(cnf, guard)
    }

    fn stages(&self, slicer: &Slicer) -> Option<Vec<Stage>> {
        let [a, b] = self.vars[..] else {
            return self.to_regular(&self.ties(slicer.presolved)).stages(slicer);
        };
        let rows: HashSet<_> = self.table.rows().map(|row| (row[0], row[1])).collect();
        slicer.binary([a, b], |x, y| rows.contains(&(x, y)))
    }

    fn negation(&self, declared: &dyn Declared) -> Option<Cases> {
        regular::has_few_letters(&self.vars, declared)
            .then(|| self.to_regular(&[]).negation(declared))?
    }

    fn is_symmetric_in(&self, labels: &Labels) -> bool {
        self.to_regular(&[]).is_symmetric_in(labels)
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::constraints::tests::{Arbitrary, Maker, Promise};

    impl Arbitrary for TableConstraint {
        const PROMISE: Promise = Promise::Domain;

        fn random(maker: &mut Maker, vars: Vec<Var>) -> Self {
            let rows = maker.random.random_range(0..=6 * vars.len());
            let places = vars.iter().cycle().take(rows * vars.len());
            let entries = places.map(|&var| maker.value_or_stray(var)).collect();
            Self { table: Arc::new(Table::new(vars.len(), entries)), vars }
        }
    }
}
