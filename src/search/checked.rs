//! Tests every solution against the plain meaning of the network before anyone sees it.

use std::ops::ControlFlow;

use super::{Givens, Offsets, SolutionSink, Stats};
use crate::error::{Error, Result};
use crate::network::Checker;

pub(crate) struct Checked<'a> {
    checker: &'a mut Checker,
    givens: Givens<'a>,
    puzzle: usize,
    sink: &'a mut dyn SolutionSink,
    /// After a wrong solution, nothing more is passed on.
    outcome: Result<()>,
}

impl<'a> Checked<'a> {
    pub fn new(
        checker: &'a mut Checker,
        givens: Givens<'a>,
        sink: &'a mut dyn SolutionSink,
    ) -> Self {
        Self { checker, givens, puzzle: 0, sink, outcome: Ok(()) }
    }

    pub fn into_result(self) -> Result<()> {
        self.outcome
    }
}

impl SolutionSink for Checked<'_> {
    fn solution(&mut self, assignment: &[i64]) -> ControlFlow<()> {
        if self.outcome.is_ok() {
            self.outcome = check(self.checker, self.givens.only(self.puzzle), assignment);
        }
        if self.outcome.is_ok() { self.sink.solution(assignment) } else { ControlFlow::Break(()) }
    }

    fn checked_solution(&mut self, solution: Offsets) -> ControlFlow<()> {
        if self.outcome.is_ok() {
            self.sink.checked_solution(solution)
        } else {
            ControlFlow::Break(())
        }
    }

    fn finish(&mut self, stats: &Stats) {
        self.puzzle += 1;
        if self.outcome.is_ok() {
            self.sink.finish(stats);
        }
    }
}

#[inline]
pub(super) fn check(checker: &mut Checker, puzzle: Givens, assignment: &[i64]) -> Result<()> {
    let givens = checker.network().variables().iter().zip(puzzle.codes(0));
    // No early exit: which cells are given is unpredictable, and branching on it is slow.
    let keeps_givens = givens.fold(true, |kept, (var, &code)| {
        kept & ((code == 0) | (assignment[var.index()] == puzzle.value(code)))
    });
    let fault = if keeps_givens { checker.fault(assignment) } else { Some("a given".to_owned()) };
    let Some(fault) = fault else { return Ok(()) };
    Err(Error::internal(format!("internal error: the search found a solution that breaks {fault}")))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Collected;
    use crate::testing::latin_square;

    fn passes(codes: &[u8], assignment: &[i64]) -> bool {
        let mut checker = Checker::new(latin_square(2).into());
        let mut collected = Collected::default();
        let mut checked = Checked::new(&mut checker, Givens::new(codes, 4, 1), &mut collected);
        let went_on = checked.solution(assignment).is_continue();
        assert_eq!(checked.into_result().is_ok(), went_on);
        assert_eq!(collected.pending.len(), usize::from(went_on));
        went_on
    }

    #[test]
    fn only_true_solutions_are_passed_on() {
        assert!(passes(&[1, 0, 0, 0], &[1, 2, 2, 1]));
        assert!(!passes(&[2, 0, 0, 0], &[1, 2, 2, 1]), "a given is changed");
        assert!(!passes(&[0, 0, 0, 0], &[1, 2, 1, 2]), "a column repeats");
        assert!(!passes(&[0, 0, 0, 0], &[1, 2, 2, 3]), "a value is out of range");
    }
}
