//! The setter's tools as methods of [`Solver`].

use std::ops::{ControlFlow, Range};
use std::sync::Arc;

use super::{
    Candidates, Clue, Design, Diagnosis, Draft, Estimate, Generated, Generator, Setter, Suggestion,
    Symmetry,
};
use crate::engine::Var;
use crate::error::{Error, Result};
use crate::explain::Difficulty;
use crate::named::Named;
use crate::puzzle::Kind;
use crate::search::{Engine, Strategy};
use crate::tasks::Solver;

/// What a tool's progress is counted in.
type Unit = &'static str;

const MAX_ATTEMPTS_AT_ONCE: u64 = 1 << 20;

/// # A setter's tools
///
/// The clues of a puzzle are the statements and givens of its model file, and any values given with
/// [`Network::fix`](crate::Network::fix); or the givens of a bare grid. All else is its rules.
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
        self.with_setter("candidates", |setter| setter.candidates(None))
    }

    /// The [`candidates`](Self::candidates), with the solutions of each counted up to `cap`.
    pub fn count_candidates(&self, cap: u64) -> Result<Candidates> {
        check_cap(cap)?;
        self.with_setter("candidates", |setter| setter.candidates(Some(cap)))
    }

    /// Whether there is one solution, several or none; and for none, the clues that clash.
    pub fn check(&self) -> Result<Diagnosis> {
        self.with_setter("clues", |setter| setter.check())
    }

    /// Each clue whose removal alone leaves the solutions as they are. Running out of time is an
    /// error.
    pub fn redundant(&self) -> Result<Vec<Clue>> {
        let found = self.with_setter("clues", |setter| {
            let diagnosis = setter.check_uniqueness()?;
            setter.redundant(&diagnosis)
        })?;
        if found.undecided.is_empty() { Ok(found.redundant) } else { Err(self.stopped()) }
    }

    /// Estimates the number of solutions from so many random samples. It alone takes
    /// [rules](Self::rules), which prune each sample.
    pub fn estimate(&self, samples: u64) -> Result<Estimate> {
        self.check_sampling()?;
        self.apply("samples", |setter| setter.estimate(samples))
    }

    /// Drops clues, in an order that the seed decides, until none can go. `symmetry` is `none`, or
    /// a name such as `rotate180`. A puzzle that is not unique is an error.
    pub fn minimize(&self, symmetry: &str) -> Result<Draft> {
        self.minimize_to(symmetry, None)
    }

    /// As [`minimize`](Self::minimize), but a clue stays if the puzzle would be harder without it
    /// than a [`difficulty`](Design::difficulty) allows. One that is so already is an error.
    pub fn minimize_within(&self, symmetry: &str, difficulty: &str) -> Result<Draft> {
        self.minimize_to(symmetry, Some(&Difficulty::parse(difficulty)?))
    }

    fn minimize_to(&self, symmetry: &str, difficulty: Option<&Difficulty>) -> Result<Draft> {
        let symmetry = Symmetry::named(symmetry)?;
        let draft = self.with_setter("clues", |it| it.minimize(symmetry, difficulty, None))?;
        Ok(self.on_grid(draft.ok_or_else(|| self.stopped())?, &[]))
    }

    /// For a puzzle with several solutions: up to `number` clues of each kind, those that leave the
    /// fewest first. A kind is `given` or the name of a rule. With none, they are the kinds in use.
    /// Running out of time is an error.
    pub fn suggest(&self, kinds: &[&str], number: usize) -> Result<Vec<Suggestion>> {
        let found = self.with_setter("kinds", |setter| setter.suggest(kinds, number))?;
        if found.is_complete { Ok(found.offers) } else { Err(self.stopped()) }
    }

    /// Makes `count` different puzzles that keep all of this one's clues, or fewer if the design's
    /// attempts run out. The timeout is for each, and running out of it is an error.
    pub fn generate(&self, design: &Design, count: u64) -> Result<Vec<Draft>> {
        let mut all = Vec::new();
        let ending = self.generate_each(design, count, |drafts| {
            all.extend(drafts.into_iter().map(|draft| self.generated(draft, design)));
            ControlFlow::Continue(())
        })?;
        if ending == Generated::Stopped { Err(self.stopped()) } else { Ok(all) }
    }

    /// The attempts with these numbers, each with its puzzle if it made one that suits the design.
    ///
    /// An attempt depends only on its number and the seed, so machines can share them.
    /// [`generate`](Self::generate) gives the different puzzles in their order, from attempt 0. The
    /// timeout is for each, and running out of it is an error.
    pub fn attempt(&self, design: &Design, attempts: Range<u64>) -> Result<Vec<Option<Draft>>> {
        if attempts.end.saturating_sub(attempts.start) > MAX_ATTEMPTS_AT_ONCE {
            return Err(Error::limit(format!("past the limit of {MAX_ATTEMPTS_AT_ONCE} attempts")));
        }
        let made = self.with_generator(design, |generator| generator.attempt(attempts))?;
        Ok(made.into_iter().map(|draft| Some(self.generated(draft?, design))).collect())
    }

    /// Hands the puzzles over a few at a time.
    pub(crate) fn generate_each(
        &self,
        design: &Design,
        count: u64,
        deliver: impl FnMut(Vec<Draft>) -> ControlFlow<()>,
    ) -> Result<Generated> {
        self.with_generator(design, |generator| generator.run(count, deliver))
    }

    fn generated(&self, draft: Draft, design: &Design) -> Draft {
        match design.only_adds_givens() {
            true => self.on_grid(draft, &self.puzzle.given_values()),
            false => draft,
        }
    }

    /// Gives the draft of a bare grid its own, with the givens that it has `kept`.
    fn on_grid(&self, draft: Draft, kept: &[(Var, i64)]) -> Draft {
        let is_grid = matches!(self.puzzle.base.kind, Kind::Grid(..));
        let grid = is_grid.then(|| self.puzzle.with_givens(&[kept, draft.givens()].concat()));
        Draft { grid: grid.and_then(Result::ok), ..draft }
    }

    fn with_generator<T>(
        &self,
        design: &Design,
        tool: impl FnOnce(Generator) -> Result<T>,
    ) -> Result<T> {
        self.check_unsteered()?;
        if self.network().has_fog() {
            return Err(Error::unsuitable(
                "new clues might need a guess under its fog: leave the fog out, or use `suggest` and `minimize`",
            ));
        }
        let (givens, settings) = (self.puzzle.given_values(), self.settings.clone());
        let strategy = if givens.is_empty() {
            self.puzzle.base.strategy(settings)?
        } else {
            let mut network = self.network().as_ref().clone();
            givens.iter().try_for_each(|&(var, value)| network.fix(var, value))?;
            Strategy::new(Arc::new(network), settings)?
        };
        let strategy = &strategy.in_bits()?;
        strategy
            .compiled
            .require_bits("new puzzles", self.network().variables().iter().copied())?;
        let progress = &|attempts| self.progress.tell(attempts, None, "attempts");
        tool(Generator { strategy, design, progress })
    }

    fn with_setter<T>(&self, unit: Unit, tool: impl FnOnce(&mut Setter) -> Result<T>) -> Result<T> {
        self.check_unsteered()?;
        self.apply(unit, tool)
    }

    fn apply<T>(&self, unit: Unit, tool: impl FnOnce(&mut Setter) -> Result<T>) -> Result<T> {
        let progress = |done, total| self.progress.tell(done, Some(total), unit);
        tool(&mut Setter::new(&self.strategy()?, self.puzzle.givens(), &progress))
    }

    pub(crate) fn check_sampling(&self) -> Result<()> {
        let mut unruled = self.clone();
        unruled.settings.rules = None;
        unruled.check_unsteered()
    }

    pub(crate) fn check_unsteered(&self) -> Result<()> {
        if self.settings.engine != Engine::Auto || self.settings.steers_the_search() {
            return Err(Error::usage("a setter's tools choose their own engine, rules and order"));
        }
        Ok(())
    }
}

pub(crate) fn check_cap(cap: u64) -> Result<()> {
    if cap < 2 { Err(Error::usage("the cap must be at least 2")) } else { Ok(()) }
}
