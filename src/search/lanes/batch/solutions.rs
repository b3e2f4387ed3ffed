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
