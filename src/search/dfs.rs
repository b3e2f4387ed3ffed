//! Depth-first search: the reference engine, for any propagator and any policy.

mod deduce;
mod follow;

use std::sync::Arc;

use super::policy::{Lookahead, SmallestDomain};
use super::propagation::{Culprit, Fixpoint, Halt};
use super::walk::{Effort, Step, Walk};
use super::{Decision, Givens, Method, Policy, PolicyMaker};
use crate::engine::{Conflict, Domains, Values, Var};
use crate::error::{Error, Result};
use crate::network::{Network, Role};
use crate::stop::{Stopped, Watch};
pub(crate) use follow::{Follower, Move};

const WORK_PER_PROPAGATION: u64 = 14;

pub(crate) struct Dfs {
    network: Arc<Network>,
    fixpoint: Fixpoint,
    make_policy: PolicyMaker,
    lookahead: Option<Lookahead>,
    /// Made at a puzzle's first decision.
    policy: Option<Box<dyn Policy>>,
    /// The shown variables, then the helpers.
    order: Vec<Var>,
    /// The fixpoint of the network without givens, once it is known.
    root: Option<Result<usize, Culprit>>,
    /// The length of the trail after the puzzle's givens were propagated.
    posed: usize,
    path: Vec<Fork>,
    node: Node,
    /// The decisions above that node.
    depth: i32,
    /// The variables before this place in `order` are fixed.
    first_open: usize,
    nodes: u64,
    failures: u64,
    /// Variables that policies were offered.
    offered: u64,
}

/// Where the search stands.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Node {
    /// At a fixpoint.
    Open,
    Failed,
    Solved,
    Stopped,
}

/// A decision whose other side is still to be tried.
struct Fork {
    mark: usize,
    decision: Decision,
    /// That of its two sides.
    depth: i32,
    /// The variables before this place in `order` were fixed.
    first_open: usize,
}

impl Dfs {
    pub(super) fn new(
        network: Arc<Network>,
        mut fixpoint: Fixpoint,
        make_policy: PolicyMaker,
        lookahead: Option<Lookahead>,
    ) -> Self {
        if lookahead.is_some() {
            fixpoint.keep_estimates();
        }
        let helpers = network.vars().filter(|&var| network.declared(var).role == Role::Helper);
        let order = network.variables().iter().copied().chain(helpers).collect();
        Self {
            network,
            fixpoint,
            make_policy,
            lookahead,
            policy: None,
            order,
            root: None,
            posed: 0,
            path: Vec::new(),
            node: Node::Stopped,
            depth: 0,
            first_open: 0,
            nodes: 0,
            failures: 0,
            offered: 0,
        }
    }

    /// Starts on a puzzle. Says whether it reaches a fixpoint with something left to guess.
    pub(super) fn begin(&mut self, puzzles: Givens, puzzle: usize, watch: &mut Watch) -> bool {
        (self.policy, self.first_open, self.depth) = (None, 0, 0);
        (self.nodes, self.failures, self.offered) = (0, 0, 0);
        (self.fixpoint.propagations, self.fixpoint.surcharge) = (0, 0);
        self.path.clear();
        let outcome = self.pose(puzzles, puzzle, watch);
        self.enter(outcome);
        self.posed = self.fixpoint.mark();
        outcome.is_ok()
            && !self.network.variables().iter().all(|&var| self.fixpoint.domains.is_fixed(var))
    }

    /// Starts afresh on the network with shown variables, by position, confined to some values.
    /// Returns the mark of the fixpoint, unless there is a conflict.
    pub(super) fn begin_within<'a>(
        &mut self,
        limits: impl IntoIterator<Item = &'a (usize, Values)>,
        watch: &mut Watch,
    ) -> Result<Option<usize>, Stopped> {
        self.begin(Givens::BARE, 0, watch);
        let Some(root) = self.standing()? else { return Ok(None) };
        let network = Arc::clone(&self.network);
        let narrow = |domains: &mut Domains| {
            let mut limits = limits.into_iter();
            limits.try_for_each(|(at, values)| domains.intersect(network.variables()[*at], values))
        };
        self.begin_at(root, narrow, watch)
    }

    /// Starts again from an earlier fixpoint, narrowed, and keeps what the policy has learnt.
    pub(super) fn begin_at(
        &mut self,
        mark: usize,
        narrow: impl FnOnce(&mut Domains) -> Result<(), Conflict>,
        watch: &mut Watch,
    ) -> Result<Option<usize>, Stopped> {
        self.path.clear();
        (self.first_open, self.depth) = (0, 0);
        self.fixpoint.restart_at(mark);
        let outcome = match narrow(&mut self.fixpoint.domains) {
            Ok(()) => self.fixpoint.run(watch),
            Err(Conflict) => Err(Halt::Conflict(Culprit::Model)),
        };
        self.enter(outcome);
        self.standing()
    }

    pub(super) fn standing(&self) -> Result<Option<usize>, Stopped> {
        match self.node {
            Node::Stopped => Err(Stopped),
            node => Ok((node != Node::Failed).then(|| self.fixpoint.mark())),
        }
    }

    pub(super) fn domains(&self) -> &Domains {
        &self.fixpoint.domains
    }

    pub(super) fn fixpoint(&mut self) -> &mut Fixpoint {
        &mut self.fixpoint
    }

    /// Whether it seldom fails, or has closed a tenth of a tree in which both sides of each
    /// decision are taken to be alike.
    pub(super) fn is_making_headway(&self) -> bool {
        let open = self.path.iter().map(|fork| fork.depth).chain([self.depth]);
        4 * self.failures < self.nodes || open.map(|depth| 0.5f64.powi(depth)).sum::<f64>() <= 0.9
    }

    /// The domains as they were before the first decision.
    pub(super) fn first_domains(&self) -> Domains {
        let mut domains = self.fixpoint.domains.clone();
        domains.undo_to(self.posed);
        domains
    }

    /// Goes back to the network without givens. Shaving that would take long and seldom help, so
    /// it waits for the givens.
    pub(super) fn return_to_root(&mut self, watch: &mut Watch) -> Result<(), Halt> {
        let root = match self.root {
            Some(root) => root,
            None => *self.root.insert(match self.fixpoint.settle(watch) {
                Ok(()) => Ok(self.fixpoint.mark()),
                Err(Halt::Conflict(culprit)) => Err(culprit),
                Err(Halt::Stopped) => return Err(Halt::Stopped),
            }),
        };
        self.fixpoint.restart_at(root.map_err(Halt::Conflict)?);
        Ok(())
    }

    /// Propagates the puzzle's givens.
    fn pose(&mut self, puzzles: Givens, puzzle: usize, watch: &mut Watch) -> Result<(), Halt> {
        self.return_to_root(watch)?;
        for (&var, &code) in
            self.order.iter().zip(puzzles.codes(puzzle)).filter(|given| *given.1 != 0)
        {
            let given = self.fixpoint.domains.assign(var, puzzles.value(code));
            given.map_err(|Conflict| Halt::Conflict(Culprit::Pair([var, var])))?;
        }
        self.fixpoint.run(watch)
    }

    fn enter(&mut self, outcome: Result<(), Halt>) {
        self.nodes += 1;
        self.node = match outcome {
            Ok(()) => Node::Open,
            Err(Halt::Stopped) => Node::Stopped,
            Err(Halt::Conflict(culprit)) => {
                self.failures += 1;
                self.policy
                    .iter_mut()
                    .for_each(|policy| policy.on_conflict(self.fixpoint.scope_of(&culprit)));
                Node::Failed
            }
        };
    }

    /// The next decision, or `None` if every variable is fixed or the search was stopped.
    fn decide(&mut self, watch: &mut Watch) -> Result<Option<Decision>> {
        let domains = &self.fixpoint.domains;
        self.first_open +=
            self.order[self.first_open..].iter().take_while(|&&var| domains.is_fixed(var)).count();
        let shown = self.network.variables().len();
        if self.first_open >= shown {
            let helpers = &self.order[self.first_open..];
            return Ok((!helpers.is_empty()).then(|| SmallestDomain.decide(domains, helpers)));
        }
        self.offered += (shown - self.first_open) as u64;
        let chosen;
        let mut vars = &self.order[self.first_open..shown];
        if let Some(lookahead) = self.lookahead {
            let Ok((domains, estimates)) = self.fixpoint.estimates(watch) else {
                self.node = Node::Stopped;
                return Ok(None);
            };
            chosen = [lookahead.choose(domains, vars, estimates)];
            vars = &chosen;
        }
        let domains = &self.fixpoint.domains;
        let decision = self.policy.get_or_insert_with(&*self.make_policy).decide(domains, vars);
        let var = decision.var();
        let is_offered =
            var.index() < self.network.len() && self.network.declared(var).role == Role::Shown;
        if is_offered && decision.has_two_sides(domains) {
            return Ok(Some(decision));
        }
        Err(Error::usage(format!(
            "the policy made {decision:?}, which splits no domain that it was offered"
        )))
    }

    fn advance(
        &mut self,
        until: u64,
        watch: &mut Watch,
        follower: &mut impl Follower,
    ) -> Result<Step> {
        loop {
            let (narrowed, made) = match self.node {
                Node::Stopped => return Ok(Step::Stopped),
                Node::Open if self.effort().work >= until => return Ok(Step::Paused),
                Node::Open => {
                    let Some(decision) = self.decide(watch)? else {
                        if self.node == Node::Stopped {
                            continue;
                        }
                        // Other values of the helpers would be the same solution again.
                        let shown = self.network.variables().len();
                        while self.path.pop_if(|fork| fork.first_open >= shown).is_some() {}
                        self.node = Node::Solved;
                        return Ok(Step::Solution);
                    };
                    self.depth += 1;
                    self.path.push(Fork {
                        depth: self.depth,
                        mark: self.fixpoint.mark(),
                        decision,
                        first_open: self.first_open,
                    });
                    (decision.apply(&mut self.fixpoint.domains), Move::Guess(decision))
                }
                Node::Failed | Node::Solved => {
                    let Some(fork) = self.path.pop() else { return Ok(Step::Exhausted) };
                    self.fixpoint.undo_to(fork.mark);
                    (self.first_open, self.depth) = (fork.first_open, fork.depth);
                    (
                        fork.decision.refute(&mut self.fixpoint.domains),
                        Move::Backtrack(fork.decision),
                    )
                }
            };
            narrowed.expect("`decide` lets through only decisions with two sides");
            self.tell(follower, made);
            let outcome = self.fixpoint.run(watch);
            self.tell_outcome(follower, outcome);
            self.enter(outcome);
        }
    }
}

impl Walk for Dfs {
    fn next(&mut self, until: u64, watch: &mut Watch) -> Result<Step> {
        self.advance(until, watch, &mut ())
    }

    fn solution(&self, into: &mut Vec<i64>) {
        into.clear();
        into.extend(self.network.vars().map(|var| self.fixpoint.domains.min(var)));
    }

    fn effort(&self) -> Effort {
        let Self { nodes, failures, offered, .. } = *self;
        let propagations = self.fixpoint.propagations;
        Effort {
            method: Method::Dfs,
            nodes,
            failures,
            propagations,
            work: WORK_PER_PROPAGATION * (propagations + self.fixpoint.surcharge) + offered,
        }
    }
}
