//! Checks solved rows a vector at a time, and passes them on.
//!
//! The check is made from the network's own constraints, and shares nothing with presolve or with
//! a sweep. A row that it does not clear is left to the plain checks, which name the fault.

use std::ops::ControlFlow;

use super::rows;
use crate::constraints::all_different::sweep::Plan;
use crate::engine::{At, Kernel, LANES, LaneDomains, Var, Vector, union};
use crate::lists::Lists;
use crate::network::Network;
use crate::search::{Givens, Offsets, SolutionSink};

#[derive(Clone)]
pub(super) struct Solutions {
    /// The planes of the values that the network leaves to no solution.
    forbidden: Vec<At>,
    /// The cells of each all-different constraint.
    distinct: Lists<At>,
    /// Whether cells and variables are in the same order, as they nearly always are.
    is_in_order: bool,
    /// Scratch, for the row that is being passed on.
    offsets: Vec<u8>,
    assignment: Vec<i64>,
}

impl Solutions {
    pub fn new(network: &Network, plan: &Plan) -> Self {
        let cell = |var: &Var| plan.cells[plan.cell_of[var.index()]];
        let mut forbidden = Vec::new();
        for (var, values) in network.restrictions() {
            let absent =
                (0..plan.values as At).filter(|&at| !values.contains(plan.base + i64::from(at)));
            forbidden.extend(absent.map(|value| cell(&var) + value));
        }
        let distinct = network.constraints().iter().filter_map(|it| it.relation.as_distinct());
        let distinct = distinct.map(|vars| vars.iter().map(cell)).collect();
        let (is_in_order, offsets) = (plan.cell_of.is_sorted(), vec![0; plan.cells.len()]);
        Self { forbidden, distinct, is_in_order, offsets, assignment: Vec::new() }
    }

    /// By row: whether it satisfies the network. The store is overwritten.
    pub fn check(&self, plan: &Plan, rows: &[u64], store: &mut LaneDomains) -> Vec<bool> {
        let mut holds = vec![true; rows.len() / plan.words];
        for (rows, holds) in rows.chunks(LANES * plan.words).zip(holds.chunks_mut(LANES)) {
            for (lane, row) in rows.chunks_exact(plan.words).enumerate() {
                store.set_row(lane, row.iter().copied());
            }
            store.transpose();
            store.simd().run(Check { solutions: self, plan, store, holds });
        }
        holds
    }

    /// Passes on a row. It comes with its puzzle if it has passed the [`check`](Self::check).
    #[inline]
    pub fn show(
        &mut self,
        plan: &Plan,
        (row, checked): (&[u64], Option<Givens>),
        sink: &mut dyn SolutionSink,
    ) -> ControlFlow<()> {
        rows::unpack(plan, row, &mut self.offsets);
        let solution = Offsets { lowest: plan.base, offsets: &self.offsets };
        if self.is_in_order && checked.is_some_and(|puzzle| puzzle.are_kept_by(solution)) {
            return sink.checked_solution(solution);
        }
        self.assignment.clear();
        self.assignment.extend(plan.cell_of.iter().map(|&cell| solution.value(cell)));
        sink.solution(&self.assignment)
    }
}

struct Check<'a> {
    solutions: &'a Solutions,
    plan: &'a Plan,
    store: &'a mut LaneDomains,
    holds: &'a mut [bool],
}

impl Kernel for Check<'_> {
    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { solutions, plan, store, holds } = self;
        let planes = store.planes::<V>();
        let mut wrong = union(planes, &solutions.forbidden);
        for &cell in &plan.cells {
            let mut seen = V::none();
            for &plane in &planes[usize::from(cell)..][..plan.values] {
                (wrong, seen) = (wrong | seen & plane, seen | plane);
            }
            wrong = wrong | V::all().without(seen);
        }
        for cells in solutions.distinct.iter() {
            for value in 0..plan.values {
                let mut seen = V::none();
                for &cell in cells {
                    let plane = planes[usize::from(cell) + value];
                    (wrong, seen) = (wrong | seen & plane, seen | plane);
                }
            }
        }
        (wrong & V::first(holds.len())).for_each(|lane| holds[lane] = false);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::engine::Simd;
    use crate::network::Checker;
    use crate::presolve::Compiled;
    use crate::search::{Checked, Collected};
    use crate::testing::latin_square;

    /// A square of order 2, with two bits for each cell.
    fn row(cells: [u64; 4]) -> u64 {
        cells.iter().rev().fold(0, |row, cell| row << 2 | cell)
    }

    fn solutions_of(network: Network) -> (Solutions, Plan) {
        let compiled = Compiled::new(Arc::new(network)).unwrap();
        let plan = Plan::new(&compiled).unwrap();
        (Solutions::new(&compiled.network, &plan), plan)
    }

    #[test]
    fn only_true_solutions_pass_the_check() {
        let mut network = latin_square(2);
        network.fix(network.variables()[0], 1).unwrap();
        let (solutions, plan) = solutions_of(network);
        // After the solution: one that the network forbids, a repeat, an empty cell and an open one.
        let rows = [[1, 2, 2, 1], [2, 1, 1, 2], [1, 2, 1, 2], [1, 2, 0, 1], [1, 0, 0, 3]].map(row);
        for simd in Simd::every() {
            let holds = solutions.check(&plan, &rows.repeat(60), &mut LaneDomains::new(simd, 1));
            assert_eq!(holds, [true, false, false, false, false].repeat(60));
        }
    }

    #[test]
    fn a_solution_that_changes_a_given_is_an_error() {
        let (mut solutions, plan) = solutions_of(latin_square(2));
        for (codes, is_kept) in [([1, 0, 0, 0], true), ([0, 0, 0, 2], false)] {
            let (givens, mut collected) = (Givens::new(&codes, 4, 1), Collected::default());
            let mut checker = Checker::new(latin_square(2).into());
            let mut checked = Checked::new(&mut checker, givens, &mut collected);
            let _ = solutions.show(&plan, (&[row([1, 2, 2, 1])], Some(givens)), &mut checked);
            assert_eq!(checked.into_result().is_ok(), is_kept);
            assert_eq!(collected.pending.len(), usize::from(is_kept));
        }
    }
}
