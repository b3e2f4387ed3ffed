//! The library's way to ask for solutions.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use super::progress::{Progress, ProgressHook};
use super::solution::{Outcome, Solution};
use crate::engine::Propagator;
use crate::error::{Error, Result};
use crate::named::Named;
use crate::network::Network;
use crate::platform::Threads;
use crate::puzzle::{Input, Puzzle, Puzzles};
use crate::search::propagation::Rule;
use crate::search::{End, Engine, Goal, Listener, Order, Policy, Settings, Strategy};
use crate::stop::CancelToken;

/// Each has a search of its own, so this bounds the memory.
const MAX_THREADS: usize = 1024;

/// A puzzle, and the choices of how to search it.
///
/// The network is compiled for the first task, and then shared by all clones.
///
/// ```
/// use pencilmark::{Network, Solver};
///
/// let mut network = Network::new();
/// let x = network.variable("x", 1..=5)?;
/// let y = network.variable("y", 1..=5)?;
/// network.sum(&[(2, x), (3, y)], 7..=7)?;
///
/// let solution = Solver::new(network).solve()?.expect("there is one");
/// assert_eq!((solution[x], solution[y]), (2, 1));
/// # Ok::<(), pencilmark::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Solver {
    pub(crate) puzzle: Puzzle,
    pub(crate) settings: Settings,
    pub(crate) limit: u64,
    pub(crate) progress: ProgressHook,
}

/// It has no puzzle yet, and holds choices for [`on`](Solver::on), [`solve_all`](Solver::solve_all)
/// or a [`Batch`](crate::Batch). A task on its own puzzle is an error.
impl Default for Solver {
    fn default() -> Self {
        Puzzle::absent().solver()
    }
}

impl Puzzle {
    /// A solver that picks the fastest search, unless it is told otherwise.
    pub fn solver(&self) -> Solver {
        let (settings, progress) = Default::default();
        Solver { puzzle: self.clone(), settings, limit: u64::MAX, progress }
    }
}

/// # Choices
impl Solver {
    /// With no further choices, it picks the fastest search for the network.
    pub fn new(network: Network) -> Self {
        Puzzle::from(network).solver()
    }

    /// The same choices, for another puzzle.
    pub fn on(&self, puzzle: &Puzzle) -> Self {
        Self { puzzle: puzzle.clone(), ..self.clone() }
    }

    /// Chooses an engine by its name on the command line, such as `dfs`.
    pub fn engine(mut self, name: &str) -> Result<Self> {
        self.settings.engine = Engine::named(name)?;
        Ok(self)
    }

    /// Runs exactly these rules on variables that must differ, such as `hidden-singles`.
    pub fn rules(mut self, names: &[&str]) -> Result<Self> {
        self.settings.rules =
            Some(names.iter().map(|name| Rule::named(name)).collect::<Result<_>>()?);
        Ok(self)
    }

    /// Chooses an ordering policy by name, such as `smallest-domain`, in place of any earlier one.
    pub fn order(mut self, name: &str) -> Result<Self> {
        (self.settings.order, self.settings.policy) = (Some(Order::named(name)?), None);
        Ok(self)
    }

    /// Lets a policy of your own choose the guesses, in place of any earlier one. Each search
    /// starts with a fresh clone.
    pub fn policy(mut self, policy: impl Policy + Clone + Sync + 'static) -> Self {
        self.settings.policy = Some(Arc::new(move || Box::new(policy.clone())));
        self
    }

    /// Adds a propagator of your own to the rules. Each search starts with a fresh clone.
    ///
    /// It is there for speed. What a solution is, is said by the network; see [`Network::require`].
    pub fn propagator(mut self, propagator: impl Propagator + Clone + Sync + 'static) -> Self {
        self.settings.propagators.push(Arc::new(move || Box::new(propagator.clone())));
        self
    }

    /// Ends [`count`](Self::count) and [`for_each`](Self::for_each) at this many solutions.
    pub fn limit(self, solutions: u64) -> Self {
        Self { limit: solutions, ..self }
    }

    /// Ends each search after this long.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.settings.stop.timeout = Some(timeout);
        self
    }

    /// Varies the searches that use chance. One seed always gives the same solutions.
    pub fn seed(mut self, seed: u64) -> Self {
        self.settings.seed = seed;
        self
    }

    /// Whether to add the constraints that follow from the others, such as sums from houses. They
    /// change only the time, and are on by default.
    pub fn derived(mut self, are_added: bool) -> Self {
        self.settings.skips_derived = !are_added;
        self
    }

    /// Uses up to 1,024 threads in place of one, or with 0 one for each core. No answer depends on
    /// it.
    pub fn threads(mut self, threads: usize) -> Result<Self> {
        if threads > MAX_THREADS {
            return Err(Error::limit(format!("past the limit of {MAX_THREADS} threads")));
        }
        self.settings.threads = Arc::new(Threads::new(NonZeroUsize::new(threads)));
        Ok(self)
    }

    /// Ends each task when the token is cancelled, as if its time had run out.
    pub fn cancel_on(mut self, token: &CancelToken) -> Self {
        self.settings.stop.cancel = Some(token.clone());
        self
    }

    /// Hears, on any thread and often, how far a setter's tool or a run over many puzzles has got.
    pub fn on_progress(self, hear: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { progress: ProgressHook(Some(Arc::new(hear))), ..self }
    }
}

/// # Solving
impl Solver {
    /// One solution, or `None` if there is none. Running out of time is an error.
    ///
    /// It is optimal if there is an objective, as there is for a graph that was given no number of
    /// colours. To have the best so far when time runs out, use [`for_each`](Self::for_each).
    pub fn solve(&self) -> Result<Option<Solution>> {
        let mut found = None;
        let outcome = self.run(Goal { limit: 1, shows_solutions: true }, |solution| {
            found = Some(solution.clone());
            ControlFlow::Continue(())
        })?;
        if outcome.is_stopped() { Err(self.stopped()) } else { Ok(found) }
    }

    /// Counts the solutions, or with an objective the optimal ones.
    pub fn count(&self) -> Result<Outcome> {
        self.run(self.goal(false)?, |_| ControlFlow::Continue(()))
    }

    /// Hands over each solution, until there are no more or `visit` breaks.
    ///
    /// With an objective they are the optimal ones, or else the best so far if time runs out first.
    /// [`Outcome::is_optimal`] says which.
    pub fn for_each(&self, visit: impl FnMut(&Solution) -> ControlFlow<()>) -> Result<Outcome> {
        self.run(self.goal(true)?, visit)
    }

    /// The values that the rules leave each variable of a solution, with no guess. `None` if they
    /// show that there is no solution. Running out of time is an error.
    pub fn deduce(&self) -> Result<Option<Vec<Vec<i64>>>> {
        self.check_depth_first("logic does not search")?;
        let mut deducer = self.strategy()?.deducer()?;
        let deduction = deducer.deduce(self.puzzle.givens(), 0)?;
        if deduction.stats.end == End::Stopped {
            return Err(self.stopped());
        }
        deduction.check_listable(&self.puzzle.base.network)?;
        let vars = self.puzzle.variables().iter();
        Ok(deduction
            .domains
            .map(|domains| vars.map(|&var| domains.values(var).collect()).collect()))
    }

    /// As [`Input::puzzles`], but loading each is under this solver's timeout and token.
    pub fn read(&self, input: Input) -> Result<Puzzles> {
        input.puzzles_under(self.settings.clone())
    }

    /// The one puzzle of each text, under the options of an `input` that has no sources. Bare grids
    /// share their network, as those of one file do.
    pub fn read_each(&self, input: Input, texts: &[&str]) -> Result<Vec<Result<Puzzle>>> {
        input.open_each(texts, &self.settings)
    }

    fn run(
        &self,
        goal: Goal,
        mut visit: impl FnMut(&Solution) -> ControlFlow<()>,
    ) -> Result<Outcome> {
        let mut solution = Solution { network: Arc::clone(self.network()), assignment: Vec::new() };
        let mut visited = 0;
        let mut listener = Listener::new(|assignment| {
            assignment.clone_into(&mut solution.assignment);
            visited += 1;
            visit(&solution)
        });
        self.strategy()?.runner().run(self.puzzle.givens(), goal, &mut listener)?;
        let mut stats = listener.stats;
        // Lanes may have found more than `visit` stayed to see.
        if (1..stats.solutions).contains(&visited) {
            (stats.solutions, stats.end) = (visited, End::Stopped);
        }
        Ok(Outcome { stats })
    }

    pub(crate) fn network(&self) -> &Arc<Network> {
        &self.puzzle.base.network
    }

    /// For one task, whose compiling is part of its time.
    pub(crate) fn strategy(&self) -> Result<Strategy> {
        self.puzzle.base.strategy(self.settings.pinned())
    }

    pub(crate) fn goal(&self, shows_solutions: bool) -> Result<Goal> {
        match self.limit {
            0 => Err(Error::usage("the limit must be at least 1")),
            limit => Ok(Goal { limit, shows_solutions }),
        }
    }

    pub(crate) fn check_depth_first(&self, why: &str) -> Result<()> {
        match self.settings.engine {
            _ if self.settings.reasons.is_some() => {
                Err(Error::usage(format!("{why}, so it takes no --reasons")))
            }
            Engine::Auto | Engine::Dfs => Ok(()),
            other => Err(Error::usage(format!(
                "{why}, so it runs only with the `dfs` engine, not `{}`",
                other.name()
            ))),
        }
    }

    /// The error of a task that has no partial answer.
    pub(crate) fn stopped(&self) -> Error {
        Error::stopped(match self.settings.stop.is_cancelled() {
            true => "the search was cancelled",
            false => "the search ran out of time",
        })
    }
}
