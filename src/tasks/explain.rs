//! The library's way to ask for steps and ratings.

use super::Solver;
use crate::error::Result;
use crate::explain::{Explainer, Explanation, Extent, Rating, Verdict};
use crate::search::Givens;

/// # Explaining
impl Solver {
    /// The deductions that solve the puzzle, easiest first. Running out of time is an error.
    ///
    /// The engine, rules and order that were chosen only serve to count the solutions.
    ///
    /// ```
    /// use pencilmark::{Model, Solver};
    ///
    /// let text = "use sudoku(size = 4)\ngivens(\"12.. ..1. .1.3 43.1\")";
    /// let solver = Solver::new(Model::from_text(text)?.load()?);
    ///
    /// let explanation = solver.explain()?;
    /// let placed = explanation.steps().iter().flat_map(|step| step.placed());
    /// assert_eq!(placed.count(), 8);
    /// assert_eq!(explanation.rating(), solver.rate()?);
    /// # Ok::<(), pencilmark::Error>(())
    /// ```
    pub fn explain(&self) -> Result<Explanation> {
        self.explain_to(Extent::Whole)
    }

    /// As [`explain`](Self::explain), but only the next placement and the steps that it needs.
    pub fn hint(&self) -> Result<Explanation> {
        self.explain_to(Extent::Hint)
    }

    /// How hard the puzzle is, or `None` unless it has exactly one solution and, under fog, needs no
    /// guess. Running out of time is an error.
    pub fn rate(&self) -> Result<Option<Rating>> {
        self.rate_with(&mut Explainer::new(&self.strategy()?)?, self.puzzle.givens())
    }

    pub(super) fn rate_with(
        &self,
        explainer: &mut Explainer,
        puzzle: Givens,
    ) -> Result<Option<Rating>> {
        match explainer.rate(puzzle, Rating::HIGHEST)? {
            Verdict::Unique(rating) => Ok(Some(rating)),
            Verdict::Stopped => Err(self.stopped()),
            Verdict::Unsolvable | Verdict::Several(..) | Verdict::Fogbound => Ok(None),
        }
    }

    pub(crate) fn explain_to(&self, extent: Extent) -> Result<Explanation> {
        let spell = |var, value| self.puzzle.base.spell(var, value);
        let explanation =
            Explainer::new(&self.strategy()?)?.explain(self.puzzle.givens(), extent, &spell)?;
        if explanation.verdict == Verdict::Stopped { Err(self.stopped()) } else { Ok(explanation) }
    }
}
