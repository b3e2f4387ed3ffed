//! The library's way to ask for solutions.

use std::ops::{ControlFlow, Index};
use std::sync::Arc;
use std::time::Duration;

use crate::engine::{Propagator, Var};
use crate::error::{Error, Result};
use crate::named::Named;
use crate::network::Network;
use crate::search::propagation::Rule;
use crate::search::{
    End, Engine, Givens, Goal, Listener, Order, Policy, Settings, Strategy, Tally,
};

/// A network, and the choices of how to search it.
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
    pub(super) network: Arc<Network>,
    pub(super) settings: Settings,
    pub(super) limit: u64,
}

impl Solver {
    /// With no further choices, it picks the fastest search for the network.
    pub fn new(network: Network) -> Self {
        Self { network: Arc::new(network), settings: Settings::default(), limit: u64::MAX }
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

    /// One solution, or `None` if there is none. Running out of time is an error.
    pub fn solve(&self) -> Result<Option<Solution>> {
        let mut found = None;
        let outcome = self.run(Goal { limit: 1, shows_solutions: true }, |solution| {
            found = Some(solution.clone());
            ControlFlow::Continue(())
        })?;
        if outcome.tally.end == End::Stopped {
            Err(Error::stopped("the search ran out of time"))
        } else {
            Ok(found)
        }
    }

    /// Counts the solutions.
    pub fn count(&self) -> Result<Outcome> {
        self.run(Goal { limit: self.limit, shows_solutions: false }, |_| ControlFlow::Continue(()))
    }

    /// Hands over each solution, until there are no more or `visit` breaks.
    pub fn for_each(&self, visit: impl FnMut(&Solution) -> ControlFlow<()>) -> Result<Outcome> {
        self.run(Goal { limit: self.limit, shows_solutions: true }, visit)
    }

    fn run(
        &self,
        goal: Goal,
        mut visit: impl FnMut(&Solution) -> ControlFlow<()>,
    ) -> Result<Outcome> {
        if goal.limit == 0 {
            return Err(Error::usage("the limit must be at least 1"));
        }
        for propagator in &self.settings.propagators {
            self.network.check_owns(propagator().scope())?;
        }
        let mut solution = Solution { network: Arc::clone(&self.network), assignment: Vec::new() };
        let mut visited = 0;
        let mut listener = Listener::new(|assignment| {
            assignment.clone_into(&mut solution.assignment);
            visited += 1;
            visit(&solution)
        });
        Strategy::new(Arc::clone(&self.network), self.settings.pinned())?.runner().run(
            Givens::BARE,
            goal,
            &mut listener,
        )?;
        let mut tally = listener.tally;
        // Lanes may have found more than `visit` stayed to see.
        if (1..tally.solutions).contains(&visited) {
            (tally.solutions, tally.end) = (visited, End::Stopped);
        }
        Ok(Outcome { tally })
    }
}

/// A value for every variable. Index it by [`Var`].
#[derive(Clone)]
pub struct Solution {
    pub(super) network: Arc<Network>,
    pub(crate) assignment: Vec<i64>,
}

impl Solution {
    /// The values of the grid, row by row, and then of the other variables as they were declared.
    /// Helpers are left out.
    pub fn values(&self) -> impl Iterator<Item = i64> + '_ {
        self.network.variables().iter().map(|&var| self[var])
    }
}

impl Index<Var> for Solution {
    type Output = i64;

    fn index(&self, var: Var) -> &i64 {
        &self.assignment[var.index()]
    }
}

impl std::fmt::Debug for Solution {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.values()).finish()
    }
}

/// How a search went.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub(super) tally: Tally,
}

impl Outcome {
    /// The number of solutions found.
    pub fn count(&self) -> u64 {
        self.tally.solutions
    }

    /// Whether those are all the solutions. It is false on reaching the limit.
    pub fn is_exact(&self) -> bool {
        self.tally.end == End::Exhausted
    }

    /// The root, and each side of a guess that was entered.
    pub fn nodes(&self) -> u64 {
        self.tally.nodes
    }

    /// The nodes that ended in a conflict.
    pub fn failures(&self) -> u64 {
        self.tally.failures
    }
}
