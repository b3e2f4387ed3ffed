//! Depth-first search: the reference engine, for any propagator and any policy.

mod assume;
mod logic;
mod measure;
mod observe;
mod sample;

use std::ops::ControlFlow;
use std::sync::Arc;

use super::interface::{Search, Step};
use super::policy::{Decision, Order, Policy, PolicyFactory, SmallestDomain};
use super::propagation::{Culprit, Fixpoint, Halt, Rule, Shaver};
use super::{End, Givens, Method, Stats, Strategy};
use crate::engine::{Conflict, Domains, Var};
use crate::error::{Error, Result};
use crate::network::{Network, Role};
use crate::stop::{Stopped, Timer};
pub(crate) use logic::{Deducer, Deduction};
pub(crate) use measure::{Measurement, Root};
pub(crate) use observe::{Move, Observer};

const WORK_PER_PROPAGATION: u64 = 14;
/// Past this many variables, to look at them all for each decision takes longer than all else.
const MANY_VARIABLES: usize = 1 << 10;

pub(crate) struct Dfs {
    network: Arc<Network>,
    fixpoint: Fixpoint,
    pub(super) make_policy: PolicyFactory,
    shaver: Option<Shaver>,
    /// The order, if it chooses by trials.
    lookahead: Option<Order>,
    /// Whether the user chose neither an order nor a policy.
    is_order_free: bool,
    /// Made at a puzzle's first decision.
    policy: Option<Box<dyn Policy>>,
    /// The shown variables, then the helpers.
    order: Vec<Var>,
    /// The fixpoint of the network without givens, once it is known.
    root: Option<Result<usize, Culprit>>,
    /// The length of the trail after the puzzle's givens were propagated, unless that failed.
    pub(super) posed: Option<usize>,
    path: Vec<ChoicePoint>,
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
struct ChoicePoint {
    mark: usize,
    decision: Decision,
    /// That of its two sides.
    depth: i32,
    /// The variables before this place in `order` were fixed.
    first_open: usize,
}

impl Strategy {
    pub fn dfs(&self) -> Dfs {
        Dfs::new(self, Rule::FOR_SEARCH)
    }
}

impl Dfs {
    /// `default_rules` are for when the user chose none.
    fn new(strategy: &Strategy, default_rules: &[Rule]) -> Self {
        let Strategy { compiled, settings, .. } = strategy;
        let network = Arc::clone(&compiled.network);
        let fixpoint =
            strategy.fixpoint(settings.rules.as_deref().unwrap_or(default_rules).to_vec());
        let named = settings.named_order().unwrap_or(Order::DomWdeg);
        let make_policy =
            settings.policy.clone().unwrap_or_else(|| named.factory(compiled, settings.seed));
        let lookahead = Some(named).filter(|order| order.needs_trials());
        let helpers = network.vars().filter(|&var| network.declared(var).role == Role::Helper);
        let order = network.variables().iter().copied().chain(helpers).collect();
        Self {
            shaver: Shaver::new(&fixpoint, lookahead.is_some()),
            network,
            fixpoint,
            make_policy,
            lookahead,
            is_order_free: settings.order.is_none() && settings.policy.is_none(),
            policy: None,
            order,
            root: None,
            posed: None,
            path: Vec::new(),
            node: Node::Stopped,
            depth: 0,
            first_open: 0,
            nodes: 0,
            failures: 0,
            offered: 0,
        }
    }

    /// Starts on a puzzle, and propagates its givens.
    pub(super) fn begin(&mut self, puzzle: Givens, timer: &mut Timer) {
        (self.policy, self.first_open, self.depth) = (None, 0, 0);
        (self.nodes, self.failures, self.offered) = (0, 0, 0);
        (self.fixpoint.propagations, self.fixpoint.surcharge) = (0, 0);
        self.path.clear();
        let outcome = self.pose(puzzle, timer);
        self.enter(outcome);
        self.posed = outcome.is_ok().then(|| self.fixpoint.mark());
    }

    /// Whether it is at a fixpoint with a shown variable left to guess.
    pub(super) fn is_open(&self) -> bool {
        self.node == Node::Open
            && !self.network.variables().iter().all(|&var| self.fixpoint.domains.is_fixed(var))
    }

    /// The mark of the fixpoint that it is at, or `None` at a conflict.
    pub(super) fn standing(&self) -> Result<Option<usize>, Stopped> {
        match self.node {
            Node::Stopped => Err(Stopped),
            node => Ok((node != Node::Failed).then(|| self.fixpoint.mark())),
        }
    }

    pub(super) fn domains(&self) -> &Domains {
        &self.fixpoint.domains
    }

    /// Whether it seldom fails, or has closed a tenth of a tree in which both sides of each
    /// decision are taken to be alike.
    pub(super) fn is_making_headway(&self) -> bool {
        let open = self.path.iter().map(|choice| choice.depth).chain([self.depth]);
        4 * self.failures < self.nodes || open.map(|depth| 0.5f64.powi(depth)).sum::<f64>() <= 0.9
    }

    /// The domains as they were at a mark.
    pub(super) fn domains_at(&self, mark: usize) -> Domains {
        let mut domains = self.fixpoint.domains.clone();
        domains.undo_to(mark);
        domains
    }

    /// The domains of the puzzle before any assumption or decision, if it reached a fixpoint.
    pub(super) fn posed_domains(&self) -> Option<Domains> {
        self.posed.map(|mark| self.domains_at(mark))
    }

    /// Goes back to the network without givens. Shaving that would take long and seldom help, so
    /// it waits for the givens.
    fn return_to_root(&mut self, timer: &mut Timer) -> Result<(), Halt> {
        let root = match self.root {
            Some(root) => root,
            None => *self.root.insert(match self.fixpoint.run(timer) {
                Ok(()) => Ok(self.fixpoint.mark()),
                Err(Halt::Conflict(culprit)) => Err(culprit),
                Err(Halt::Stopped) => return Err(Halt::Stopped),
            }),
        };
        self.fixpoint.restart_at(root.map_err(Halt::Conflict)?);
        Ok(())
    }

    fn pose(&mut self, puzzle: Givens, timer: &mut Timer) -> Result<(), Halt> {
        self.return_to_root(timer)?;
        for (var, value) in puzzle.values().map(|(at, value)| (self.order[at], value)) {
            let given = self.fixpoint.domains.assign(var, value);
            given.map_err(|Conflict| Halt::Conflict(Culprit::Pair([var, var])))?;
        }
        self.propagate(timer)
    }

    #[inline]
    fn propagate(&mut self, timer: &mut Timer) -> Result<(), Halt> {
        self.fixpoint.run(timer)?;
        self.shaver.as_mut().map_or(Ok(()), |shaver| shaver.shave(&mut self.fixpoint, timer))
    }

    fn enter(&mut self, outcome: Result<(), Halt>) {
        self.nodes += 1;
        self.node = match outcome {
            Ok(()) => Node::Open,
            Err(Halt::Stopped) => Node::Stopped,
            Err(Halt::Conflict(culprit)) => {
                self.failures += 1;
                if let Some(policy) = &mut self.policy {
                    policy.on_conflict(self.fixpoint.scope_of(&culprit));
                }
                Node::Failed
            }
        };
    }

    /// The next decision, or `None` if every variable is fixed or the search was stopped.
    fn decide(&mut self, timer: &mut Timer) -> Result<Option<Decision>> {
        let domains = &self.fixpoint.domains;
        self.first_open +=
            self.order[self.first_open..].iter().take_while(|&&var| domains.is_fixed(var)).count();
        let shown = self.network.variables().len();
        if self.first_open >= shown {
            let helpers = &self.order[self.first_open..];
            return Ok((!helpers.is_empty()).then(|| SmallestDomain.decide(domains, helpers)));
        }
        let chosen;
        let mut vars = &self.order[self.first_open..shown];
        // Until something fails, no variable promises more than one that has two values.
        let is_any_good = self.is_order_free && self.failures == 0 && vars.len() > MANY_VARIABLES;
        if is_any_good && domains.size(vars[0]) == 2 {
            vars = &vars[..1];
        }
        self.offered += vars.len() as u64;
        if let (Some(order), Some(shaver)) = (self.lookahead, &mut self.shaver) {
            let Some(estimates) = shaver.estimates(&mut self.fixpoint, timer) else {
                self.node = Node::Stopped;
                return Ok(None);
            };
            chosen = [order.least_work(&self.fixpoint.domains, vars, estimates)];
            vars = &chosen;
        }
        let domains = &self.fixpoint.domains;
        let decision = self.policy.get_or_insert_with(&*self.make_policy).decide(domains, vars);
        let var = decision.var();
        let is_offered =
            var.index() < self.network.len() && self.network.declared(var).role == Role::Shown;
        if is_offered && let Some(decision) = decision.two_sided(domains) {
            return Ok(Some(decision));
        }
        Err(Error::usage(format!(
            "the policy made {decision:?}, which splits no domain that it was offered"
        )))
    }

    /// Goes on from [`begin`](Self::begin), for up to `limit` solutions, which `visit` sees.
    /// `None` asks for logic alone: it then guesses only in helpers, once all else is fixed.
    fn run(
        &mut self,
        limit: Option<u64>,
        timer: &mut Timer,
        observer: &mut impl Observer,
        mut visit: impl FnMut(&Self) -> ControlFlow<()>,
    ) -> Result<Stats> {
        let until = if limit.is_none() && self.is_open() { 0 } else { u64::MAX };
        let mut solutions = 0;
        let end = loop {
            if let Step::End(end) = self.advance(until, timer, observer)? {
                break end;
            }
            self.tell(observer, Move::Solution);
            solutions += 1;
            match visit(self) {
                _ if solutions >= limit.unwrap_or(1) => break End::Limit,
                ControlFlow::Break(()) => break End::Stopped,
                ControlFlow::Continue(()) => {}
            }
        };
        Ok(Stats { solutions, end, ..self.stats() })
    }

    fn advance(
        &mut self,
        until: u64,
        timer: &mut Timer,
        observer: &mut impl Observer,
    ) -> Result<Step> {
        loop {
            let (narrowed, made) = match self.node {
                Node::Stopped => return Ok(Step::End(End::Stopped)),
                Node::Open if self.work() >= until => return Ok(Step::End(End::Paused)),
                Node::Open => {
                    let Some(decision) = self.decide(timer)? else {
                        if self.node == Node::Stopped {
                            continue;
                        }
                        // Other values of the helpers would be the same solution again.
                        let shown = self.network.variables().len();
                        while self.path.pop_if(|choice| choice.first_open >= shown).is_some() {}
                        self.node = Node::Solved;
                        return Ok(Step::Solution);
                    };
                    self.depth += 1;
                    let Self { depth, first_open, .. } = *self;
                    let mark = self.fixpoint.mark();
                    self.path.push(ChoicePoint { mark, decision, depth, first_open });
                    (self.fixpoint.domains.impose(decision.0), Move::Guess(decision))
                }
                Node::Failed | Node::Solved => {
                    let Some(choice) = self.path.pop() else {
                        return Ok(Step::End(End::Exhausted));
                    };
                    self.fixpoint.undo_to(choice.mark);
                    (self.first_open, self.depth) = (choice.first_open, choice.depth);
                    let decision = choice.decision;
                    (self.fixpoint.domains.impose(!decision.0), Move::Backtrack(decision))
                }
            };
            narrowed.expect("`decide` lets through only decisions with two sides");
            self.tell(observer, made);
            let outcome = self.propagate(timer);
            self.tell_outcome(observer, outcome);
            self.enter(outcome);
        }
    }
}

impl Search for Dfs {
    fn next(&mut self, until: u64, timer: &mut Timer) -> Result<Step> {
        self.advance(until, timer, &mut ())
    }

    fn solution(&self, into: &mut Vec<i64>) {
        into.clear();
        into.extend(self.network.vars().map(|var| self.fixpoint.domains.min(var)));
    }

    fn work(&self) -> u64 {
        WORK_PER_PROPAGATION * (self.fixpoint.propagations + self.fixpoint.surcharge) + self.offered
    }

    fn stats(&self) -> Stats {
        let Self { nodes, failures, fixpoint: Fixpoint { propagations, .. }, .. } = *self;
        Stats { method: Method::Dfs, nodes, failures, propagations, ..Stats::default() }
    }
}
