//! Runs propagators, cheapest first, until none can narrow a domain.

use std::sync::Arc;

use super::different::naked_singles;
use super::queue::Queue;
use super::{Propagator, Rule, primitives};
use crate::compile::Compiled;
use crate::lists::Lists;
use crate::network::Var;
use crate::stop::{Stopped, Watch};
use crate::store::{Conflict, Domains};

/// Why propagation ended short of a fixpoint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    Conflict(Culprit),
    Stopped,
}

impl From<Stopped> for Halt {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

/// What found a conflict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Culprit {
    /// Two variables that must differ cannot, or one clashes with a given or a decision.
    Pair([Var; 2]),
    Propagator(usize),
    /// The constraints on single variables leave one of them nothing.
    Model,
}

/// The store of one search with the propagators that watch it.
pub(crate) struct Fixpoint {
    compiled: Arc<Compiled>,
    pub domains: Domains,
    propagators: Vec<Box<dyn Propagator>>,
    scopes: Lists<Var>,
    queue: Queue,
    /// How much of the trail has been acted on.
    seen: usize,
    is_contradictory: bool,
    /// Calls of propagators so far. Each fixed variable is one call of naked singles.
    pub propagations: u64,
}

impl Fixpoint {
    /// Every propagator starts out waiting, so the first [`run`](Self::run) reaches the root.
    pub fn new(
        compiled: Arc<Compiled>,
        rules: &[Rule],
        mut propagators: Vec<Box<dyn Propagator>>,
    ) -> Self {
        let network = &compiled.network;
        let mut domains = Domains::new(&compiled.frames);
        let narrowed =
            network.restrictions().try_for_each(|(var, values)| domains.intersect(var, values));
        domains.restart_trail();

        rules.iter().for_each(|rule| rule.install(&compiled, &domains, &mut propagators));
        primitives::install(&compiled, &domains, &mut propagators);
        propagators.sort_by_key(|propagator| propagator.cost());
        let costs: Vec<u8> = propagators.iter().map(|propagator| propagator.cost()).collect();
        let scopes = propagators.iter().map(|propagator| propagator.scope()).collect();
        let queue = Queue::new(network.len(), &costs, &scopes);
        let is_contradictory = narrowed.is_err();
        Self {
            compiled,
            domains,
            propagators,
            scopes,
            queue,
            seen: 0,
            is_contradictory,
            propagations: 0,
        }
    }

    /// Acts on every write since the last call. After a [`Halt`] the caller must undo them.
    pub fn run(&mut self, watch: &mut Watch) -> Result<(), Halt> {
        if self.is_contradictory {
            return Err(Halt::Conflict(Culprit::Model));
        }
        loop {
            while self.seen < self.domains.trail().len() {
                self.react()?;
            }
            watch.step()?;
            let Some(next) = self.queue.pop() else { return Ok(()) };
            self.propagations += 1;
            let propagator = &mut self.propagators[next];
            if let Err(Conflict) = propagator.propagate(&mut self.domains) {
                return Err(Halt::Conflict(Culprit::Propagator(next)));
            }
            let own_writes_end = self.domains.trail().len();
            if self.seen < own_writes_end && propagator.is_idempotent() {
                while self.seen < own_writes_end {
                    self.react()?;
                }
                self.queue.cancel(next);
            }
        }
    }

    #[inline(always)]
    fn react(&mut self) -> Result<(), Halt> {
        let change = self.domains.trail()[self.seen];
        self.seen += 1;
        self.queue.wake(change.var);
        if change.fixed {
            self.propagations += 1;
            naked_singles::propagate(&self.compiled, &mut self.domains, change.var)
                .map_err(|rival| Halt::Conflict(Culprit::Pair([change.var, rival])))?;
        }
        Ok(())
    }

    /// Runs the cheapest waiting propagator, for a search that finds naked singles by itself.
    pub fn step(&mut self) -> Option<(usize, Result<(), Conflict>)> {
        self.wake_watchers();
        let next = self.queue.pop()?;
        self.propagations += 1;
        let outcome = self.propagators[next].propagate(&mut self.domains);
        if self.propagators[next].is_idempotent() {
            self.wake_watchers();
            self.queue.cancel(next);
        }
        Some((next, outcome))
    }

    fn wake_watchers(&mut self) {
        self.domains.trail()[self.seen..].iter().for_each(|change| self.queue.wake(change.var));
        self.seen = self.domains.trail().len();
    }

    /// A propagator that [`step`](Self::step) named, and its scope.
    pub fn propagator(&self, index: usize) -> (&dyn Propagator, &[Var]) {
        (&*self.propagators[index], &self.scopes[index])
    }

    /// A point to come back to. The domains must be at a fixpoint.
    #[inline]
    pub fn mark(&self) -> usize {
        self.domains.trail().len()
    }

    #[inline]
    pub fn undo_to(&mut self, mark: usize) {
        self.domains.undo_to(mark);
        self.seen = mark;
        self.queue.clear();
    }

    /// Goes back to `mark` as if nothing had happened since.
    pub fn restart_at(&mut self, mark: usize) {
        self.undo_to(mark);
        self.queue.reset_turns();
    }

    /// The variables of whatever found a conflict.
    pub fn scope_of<'a>(&'a self, culprit: &'a Culprit) -> &'a [Var] {
        match culprit {
            Culprit::Pair(pair) => pair,
            Culprit::Propagator(index) => &self.scopes[*index],
            Culprit::Model => &[],
        }
    }
}
