//! Depth-first search: the reference engine, for any propagator and any policy.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Instant;

use super::policy::SmallestDomain;
use super::{Decision, End, Goal, Policy, PolicyMaker, Puzzles, Report, Search, Tally};
use crate::error::{Error, Result};
use crate::network::{Network, Role, Var};
use crate::propagate::{Culprit, Fixpoint, Halt};
use crate::stop::{Stop, Watch};
use crate::store::{Conflict, Domains};

pub(crate) struct Dfs {
    network: Arc<Network>,
    fixpoint: Fixpoint,
    make_policy: PolicyMaker,
    /// The shown variables, then the helpers.
    order: Vec<Var>,
    /// The fixpoint of the network without givens, once it is known.
    root: Option<Result<usize, Culprit>>,
    path: Vec<Fork>,
    assignment: Vec<i64>,
}

/// A decision whose other side is still to be tried.
struct Fork {
    mark: usize,
    decision: Decision,
    /// The variables before this place in `order` were fixed.
    first_open: usize,
}

impl Dfs {
    pub fn new(network: Arc<Network>, fixpoint: Fixpoint, make_policy: PolicyMaker) -> Self {
        let helpers = network.vars().filter(|&var| network.declared(var).role == Role::Helper);
        let order = network.variables().iter().copied().chain(helpers).collect();
        let assignment = vec![0; network.len()];
        Self { network, fixpoint, make_policy, order, root: None, path: Vec::new(), assignment }
    }

    /// Propagates one puzzle without guessing at any shown variable, and returns the domains.
    pub fn deduce(
        &mut self,
        puzzles: Puzzles,
        puzzle: usize,
        stop: &Stop,
        report: &mut dyn Report,
    ) -> Result<&Domains> {
        self.search(puzzles, puzzle, None, stop, report).map(|()| &self.fixpoint.domains)
    }

    /// With no goal, it ends where it would have to guess.
    fn search(
        &mut self,
        puzzles: Puzzles,
        puzzle: usize,
        goal: Option<Goal>,
        stop: &Stop,
        report: &mut dyn Report,
    ) -> Result<()> {
        let (started, before) = (Instant::now(), self.fixpoint.propagations);
        let (mut watch, mut tally) = (stop.start(), Tally::default());
        let outcome = self.pose(puzzles, puzzle, &mut watch);
        let is_settled = || {
            outcome.is_err()
                || self.network.variables().iter().all(|&var| self.fixpoint.domains.is_fixed(var))
        };
        match goal.or_else(|| is_settled().then_some(Goal::ALL)) {
            Some(goal) => {
                tally.end = self.explore(outcome, goal, &mut watch, report, &mut tally)?
            }
            None => (tally.nodes, tally.end) = (1, End::Stuck),
        }
        tally.propagations = self.fixpoint.propagations - before;
        tally.seconds = started.elapsed().as_secs_f64();
        report.finish(&tally);
        Ok(())
    }

    /// Goes back to the root, and propagates the puzzle's givens.
    fn pose(&mut self, puzzles: Puzzles, puzzle: usize, watch: &mut Watch) -> Result<(), Halt> {
        let root = match self.root {
            Some(root) => root,
            None => *self.root.insert(match self.fixpoint.run(watch) {
                Ok(()) => Ok(self.fixpoint.mark()),
                Err(Halt::Conflict(culprit)) => Err(culprit),
                Err(Halt::Stopped) => return Err(Halt::Stopped),
            }),
        };
        self.fixpoint.restart_at(root.map_err(Halt::Conflict)?);
        for (&var, &code) in
            self.order.iter().zip(puzzles.codes(puzzle)).filter(|given| *given.1 != 0)
        {
            let given = self.fixpoint.domains.assign(var, puzzles.value(code));
            given.map_err(|Conflict| Halt::Conflict(Culprit::Pair([var, var])))?;
        }
        self.fixpoint.run(watch)
    }

    /// Searches below a node whose propagation ended in `outcome`.
    fn explore(
        &mut self,
        mut outcome: Result<(), Halt>,
        goal: Goal,
        watch: &mut Watch,
        report: &mut dyn Report,
        tally: &mut Tally,
    ) -> Result<End> {
        let mut policy = (self.make_policy)();
        let shown = self.network.variables().len();
        let mut first_open = 0;
        self.path.clear();
        loop {
            tally.nodes += 1;
            let decision = match outcome {
                Ok(()) => self.decide(&mut *policy, &mut first_open)?,
                Err(Halt::Conflict(culprit)) => {
                    tally.failures += 1;
                    policy.on_conflict(self.fixpoint.scope_of(&culprit));
                    None
                }
                Err(Halt::Stopped) => return Ok(End::Stopped),
            };
            if outcome.is_ok() && decision.is_none() {
                let flow = self.show(goal, report);
                if let ControlFlow::Break(end) = tally.count_solution(goal) {
                    return Ok(end);
                } else if flow.is_break() {
                    return Ok(End::Stopped);
                }
                // Other values of the helpers would be the same solution again.
                while self.path.pop_if(|fork| fork.first_open >= shown).is_some() {}
            }

            let narrowed = if let Some(decision) = decision {
                self.path.push(Fork { mark: self.fixpoint.mark(), decision, first_open });
                decision.apply(&mut self.fixpoint.domains)
            } else {
                let Some(fork) = self.path.pop() else { return Ok(End::Exhausted) };
                self.fixpoint.undo_to(fork.mark);
                first_open = fork.first_open;
                fork.decision.refute(&mut self.fixpoint.domains)
            };
            narrowed.expect("`decide` lets through only decisions with two sides");
            outcome = self.fixpoint.run(watch);
        }
    }

    /// The next decision, or `None` if every variable is fixed.
    fn decide(&self, policy: &mut dyn Policy, first_open: &mut usize) -> Result<Option<Decision>> {
        let domains = &self.fixpoint.domains;
        *first_open +=
            self.order[*first_open..].iter().take_while(|&&var| domains.is_fixed(var)).count();
        let shown = self.network.variables().len();
        if *first_open >= shown {
            let helpers = &self.order[*first_open..];
            return Ok((!helpers.is_empty()).then(|| SmallestDomain.decide(domains, helpers)));
        }
        let decision = policy.decide(domains, &self.order[*first_open..shown]);
        let var = decision.var();
        let is_offered =
            var.index() < self.network.len() && self.network.declared(var).role == Role::Shown;
        if is_offered && decision.has_two_sides(domains) {
            return Ok(Some(decision));
        }
        Err(Error::new(format!(
            "the policy made {decision:?}, which splits no domain that it was offered"
        )))
    }

    fn show(&mut self, goal: Goal, report: &mut dyn Report) -> ControlFlow<()> {
        if !goal.shows_solutions {
            return ControlFlow::Continue(());
        }
        for (value, var) in self.assignment.iter_mut().zip(self.network.vars()) {
            *value = self.fixpoint.domains.min(var);
        }
        report.solution(&self.assignment)
    }
}

impl Search for Dfs {
    fn run(
        &mut self,
        puzzles: Puzzles,
        goal: Goal,
        stop: &Stop,
        report: &mut dyn Report,
    ) -> Result<()> {
        let mut begun = (0..puzzles.len()).take_while(|_| !stop.is_interrupted());
        begun.try_for_each(|puzzle| self.search(puzzles, puzzle, Some(goal), stop, report))
    }
}
