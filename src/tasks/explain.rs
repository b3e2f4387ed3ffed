//! The library's way to ask for steps and ratings.

use std::sync::Arc;

use super::Solver;
use crate::error::{Error, Result};
use crate::explain::{Explainer, Explanation, Extent, Rating, Verdict};
use crate::search::{Givens, Strategy};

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

    /// How hard the puzzle is, or `None` unless it has exactly one solution. Running out of time
    /// is an error.
    pub fn rate(&self) -> Result<Option<Rating>> {
        match self.explainer()?.rate(Givens::BARE, Rating::HIGHEST)? {
            Verdict::Unique(rating) => Ok(Some(rating)),
            Verdict::Stopped => Err(out_of_time()),
            Verdict::Unsolvable | Verdict::Several(..) => Ok(None),
        }
    }

    fn explain_to(&self, extent: Extent) -> Result<Explanation> {
        let spell = |_, value: i64| value.to_string();
        let explanation = self.explainer()?.explain(Givens::BARE, extent, &spell)?;
        if explanation.verdict == Verdict::Stopped { Err(out_of_time()) } else { Ok(explanation) }
    }

    fn explainer(&self) -> Result<Explainer> {
        for propagator in &self.settings.propagators {
            self.network.check_owns(propagator().scope())?;
        }
        Explainer::new(&Strategy::new(Arc::clone(&self.network), self.settings.pinned())?)
    }
}

fn out_of_time() -> Error {
    Error::stopped("the explanation ran out of time")
}
