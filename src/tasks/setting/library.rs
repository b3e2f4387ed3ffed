//! The setter's tools as methods of [`Solver`].

use std::ops::ControlFlow;
use std::sync::Arc;

use super::{
    Candidates, Clue, Design, Diagnosis, Draft, Ending, Estimate, Generator, Setter, Symmetry,
};
use crate::error::{Error, Result};
use crate::named::Named;
use crate::search::{Engine, Givens, Settings, Strategy};
use crate::tasks::Solver;

/// # A setter's tools
///
/// The clues of a puzzle are the statements and givens of its model file, and any values given with
/// [`Network::fix`](crate::Network::fix). All else is its rules.
///
/// The tools choose their own searches, and refuse a solver with an engine, rules, an order or a
/// propagator. The timeout is for a whole call.
///
/// ```
/// use pencilmark::{Model, Solver};
///
/// let network = Model::from_text("use qwh(size = 3)\nr1c1 == 1\nr2c2 == 2\nr1c3 < 2")?.load()?;
/// let diagnosis = Solver::new(network).check()?;
/// let conflict = diagnosis.conflict().expect("there is no solution");
/// assert_eq!(conflict[0].to_string(), "line 2: r1c1 == 1");
/// assert_eq!(conflict[1].to_string(), "line 4: r1c3 < 2");
/// # Ok::<(), pencilmark::Error>(())
/// ```
impl Solver {
    /// The values that each variable takes in some solution.
    pub fn candidates(&self) -> Result<Candidates> {
        self.with_setter(|setter| setter.candidates(None))
    }

    /// The [`candidates`](Self::candidates), with the solutions of each counted up to `cap`.
    pub fn count_candidates(&self, cap: u64) -> Result<Candidates> {
        if cap < 2 {
            return Err(Error::usage("the cap must be at least 2"));
        }
        self.with_setter(|setter| setter.candidates(Some(cap)))
    }

    /// Whether there is one solution, several or none; and for none, the clues that clash.
    pub fn check(&self) -> Result<Diagnosis> {
        self.with_setter(|setter| setter.check())
    }

    /// Each clue whose removal alone leaves the solutions as they are. Running out of time is an
    /// error.
    pub fn redundant(&self) -> Result<Vec<Clue>> {
        let found = self.with_setter(|setter| {
            let diagnosis = setter.check_uniqueness()?;
            setter.redundant(&diagnosis)
        })?;
        if found.undecided.is_empty() { Ok(found.redundant) } else { Err(out_of_time()) }
    }

    /// Estimates the number of solutions from so many random samples.
    pub fn estimate(&self, samples: u64) -> Result<Estimate> {
        self.with_setter(|setter| setter.estimate(samples))
    }

    /// Drops clues, in an order that the seed decides, until none can go. `symmetry` is `none`, or a
    /// name such as `rotate180`. A puzzle that is not unique is an error.
    pub fn minimize(&self, symmetry: &str) -> Result<Draft> {
        let symmetry = Symmetry::named(symmetry)?;
        self.with_setter(|setter| setter.minimize(symmetry, None))?.ok_or_else(out_of_time)
    }

    /// Makes `count` different puzzles that keep all of this one's clues, or fewer if the design's
    /// attempts run out. The timeout is for each, and running out of it is an error.
    pub fn generate(&self, design: &Design, count: u64) -> Result<Vec<Draft>> {
        let (strategy, mut all) = (&self.setting_strategy(self.settings.clone())?, Vec::new());
        let generator = Generator { strategy, design, progress: &|_| {} };
        let ending = generator.run(count, |drafts| {
            all.extend(drafts);
            ControlFlow::Continue(())
        })?;
        if ending == Ending::Stopped { Err(out_of_time()) } else { Ok(all) }
    }

    fn with_setter<T>(&self, tool: impl FnOnce(&mut Setter) -> Result<T>) -> Result<T> {
        tool(&mut Setter::new(
            &self.setting_strategy(self.settings.pinned())?,
            Givens::BARE,
            &|_, _| {},
        ))
    }

    fn setting_strategy(&self, settings: Settings) -> Result<Strategy> {
        if settings.engine != Engine::Auto || settings.steers_the_search() {
            return Err(Error::usage("a setter's tools choose their own engine, rules and order"));
        }
        Strategy::new(Arc::clone(&self.network), settings)
    }
}

fn out_of_time() -> Error {
    Error::stopped("the search ran out of time")
}
