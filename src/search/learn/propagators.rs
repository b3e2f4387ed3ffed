//! Runs the network's ordinary propagators under the learner, and explains what they did.
//!
//! Removals are written to a store, and what a propagator removes from it comes back as
//! literals. An explanation is made only when a conflict needs it: the earlier removals in the
//! propagator's scope, less those that it says played no part. A write that is refused also
//! depends on what its variable had lost, in the scope or not. Debug builds replay every
//! explanation as soon as there is something to explain.

use std::sync::Arc;

use super::trail::{Lit, Reason, Trail};
use crate::engine::{Domains, Literal, Var};
use crate::search::Strategy;
use crate::search::propagation::{Fixpoint, Halt, Rule};
use crate::search::residual::Residual;
use crate::stop::Timer;

pub(super) struct NetworkPropagators {
    pub fixpoint: Fixpoint,
    residual: Arc<Residual>,
    /// How much of the trail the store has been told of.
    told: usize,
    /// By level: the store's mark when the next began.
    marks: Vec<usize>,
    /// In a debug build: a store of all the candidates, on which reasons are replayed.
    root: Option<Domains>,
}

impl NetworkPropagators {
    /// `None` if the learner's own groups cover everything.
    pub fn new(strategy: &Strategy, residual: &Arc<Residual>) -> Option<Self> {
        let Strategy { compiled, settings, .. } = strategy;
        let is_beyond = |rule: &Rule| !matches!(rule, Rule::NakedSingles | Rule::HiddenSingles);
        let rules: Vec<Rule> = settings.rules.iter().flatten().copied().filter(is_beyond).collect();
        if rules.is_empty() && settings.propagators.is_empty() && compiled.has_only_all_different {
            return None;
        }
        let mut fixpoint = strategy.fixpoint(rules);
        for (var, &fixed) in (0..).map(Var::new).zip(&residual.fixed) {
            let is_kept = |value| value == fixed || residual.find(var, value).is_some();
            fixpoint.domains.retain(var, is_kept).expect("the store holds the candidates");
        }
        let root = cfg!(debug_assertions).then(|| fixpoint.domains.clone());
        let residual = Arc::clone(residual);
        Some(Self { fixpoint, residual, told: 0, marks: Vec::new(), root })
    }

    pub fn open_level(&mut self) {
        self.marks.push(self.fixpoint.mark());
    }

    /// Call after the trail has gone back.
    pub fn undo_to(&mut self, trail: &Trail) {
        self.fixpoint.undo_to(self.marks[trail.level()]);
        self.marks.truncate(trail.level());
        self.told = trail.len();
    }

    /// Runs propagators until one removes something, and says whether one did. Groups must be at
    /// their fixpoint, which covers naked singles. A conflict names its propagator.
    pub fn propagate(&mut self, trail: &mut Trail, timer: &mut Timer) -> Result<bool, Halt> {
        if self.fixpoint.is_incomplete() {
            return Err(Halt::Stopped);
        }
        for &lit in trail.lits()[self.told..].iter().filter(|lit| !lit.is_placement()) {
            let (var, value) = self.residual.pairs[lit.candidate()];
            self.fixpoint.domains.remove(var, value).expect("its group keeps a candidate");
        }
        self.told = trail.len();
        self.fixpoint.domains.alarm.set(timer);
        let mark = self.fixpoint.mark();
        while let Some((propagator, outcome)) = self.fixpoint.step() {
            let propagator = propagator as u32;
            if let Err(halt) = outcome {
                if cfg!(debug_assertions) && halt != Halt::Stopped {
                    self.replay(propagator, None, trail);
                }
                return Err(halt);
            }
            // In the order of the writes, since a removal may depend on one of the same call.
            self.fixpoint.domains.for_each_inference(
                mark,
                |_| false,
                |_, literal| {
                    let Literal::IsNot(var, value) = literal else { return };
                    let found = self.residual.find(var, value);
                    if let Some(candidate) = found.filter(|&candidate| trail.is_open(candidate)) {
                        trail.assign(Lit::removed(candidate), Reason::Propagator(propagator));
                    }
                },
            );
            if trail.len() > self.told {
                for &lit in trail.lits()[self.told..].iter().filter(|_| cfg!(debug_assertions)) {
                    self.replay(propagator, Some(lit), trail);
                }
                self.told = trail.len();
                return Ok(true);
            }
            timer.step()?;
        }
        Ok(false)
    }

    /// Appends false literals, of which one must be true unless `removal` is. With no removal,
    /// they explain the propagator's conflict.
    pub fn explain(
        &self,
        propagator: u32,
        removal: Option<Lit>,
        trail: &Trail,
        into: &mut Vec<Lit>,
    ) {
        let scope = &self.fixpoint.scopes[propagator as usize];
        let propagator = &self.fixpoint.propagators[propagator as usize];
        let before = removal.map_or(u32::MAX, |lit| trail.record(lit).position);
        let held_earlier = |lit: Lit| trail.is_true(lit) && trail.record(lit).position < before;
        let removed = removal.map(|lit| self.residual.pairs[lit.candidate()]);
        let refused =
            self.fixpoint.domains.refused().filter(|var| removal.is_none() && !scope.contains(var));
        for var in scope.iter().copied().chain(refused) {
            let lits = self.residual.of(var).map(Lit::placed);
            let matters = |lit: Lit| {
                removed.is_none_or(|removed| {
                    propagator.may_depend(removed, self.residual.pairs[lit.candidate()])
                })
            };
            let start = into.len();
            into.extend(lits.clone().filter(|&lit| held_earlier(!lit) && matters(lit)));
            // "It has this value" says in one literal that it lost all the others.
            if into.len() - start + 1 == lits.len()
                && let Some(value) = lits.clone().find(|&lit| held_earlier(lit))
            {
                into.truncate(start);
                into.push(!value);
            }
        }
    }

    /// Panics unless the propagator that has just run makes the removal, or finds a conflict, at
    /// the root with nothing but its explanation assumed.
    fn replay(&mut self, propagator: u32, removal: Option<Lit>, trail: &Trail) {
        let mut reason = Vec::new();
        self.explain(propagator, removal, trail, &mut reason);
        let Self { fixpoint, residual, told, root: Some(root), .. } = self else { return };
        let mark = root.trail().len();
        // First as the call found things, since its own removals could hide a pattern from it.
        let repeats = [*told, trail.len()].into_iter().any(|end| {
            for &lit in reason.iter().filter(|&&lit| (trail.record(lit).position as usize) < end) {
                let (var, value) = residual.pairs[lit.candidate()];
                let assume = if lit.is_placement() { Domains::remove } else { Domains::assign };
                assume(root, var, value).expect("the premises hold together");
            }
            let follows = fixpoint.propagators[propagator as usize].propagate(root).is_err()
                || removal.is_some_and(|lit| {
                    let (var, value) = residual.pairs[lit.candidate()];
                    !root.contains(var, value)
                });
            root.undo_to(mark);
            follows
        });
        let scope = &fixpoint.scopes[propagator as usize];
        assert!(
            repeats,
            "the propagator on {scope:?} does not repeat a deduction from its reason alone"
        );
    }
}
