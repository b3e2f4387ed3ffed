//! Runs the network's ordinary propagators under the learner, and explains what they did.
//!
//! Removals are written to a store, and what a propagator removes from it comes back as
//! literals. An explanation is made only when a conflict needs it: the earlier removals in the
//! propagator's scope, less those that it says played no part.

use std::sync::Arc;

use super::trail::{Lit, Reason, Trail};
use crate::network::Var;
use crate::propagate::Fixpoint;
use crate::search::candidates::Candidates;
use crate::store::ones;

pub(super) struct Bridge {
    fixpoint: Fixpoint,
    candidates: Arc<Candidates>,
    /// How much of the trail the store has been told of.
    told: usize,
    /// By level: the store's mark when the next began.
    marks: Vec<usize>,
}

impl Bridge {
    /// The store must hold at least the candidates.
    pub fn new(mut fixpoint: Fixpoint, candidates: Arc<Candidates>) -> Self {
        for (var, &fixed) in (0..).map(Var::new).zip(&candidates.fixed) {
            let is_kept = |value| value == fixed || candidates.find(var, value).is_some();
            fixpoint.domains.retain(var, is_kept).expect("the store holds the candidates");
        }
        Self { fixpoint, candidates, told: 0, marks: Vec::new() }
    }

    pub fn propagations(&self) -> u64 {
        self.fixpoint.propagations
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
    /// their fixpoint, which covers naked singles. Returns the propagator that finds a conflict.
    pub fn propagate(&mut self, trail: &mut Trail) -> Result<bool, u32> {
        for &lit in trail.lits()[self.told..].iter().filter(|lit| !lit.is_placement()) {
            let (var, value) = self.candidates.pairs[lit.candidate()];
            self.fixpoint
                .domains
                .remove(var, value)
                .expect("a variable's group keeps one of its candidates");
        }
        self.told = trail.len();
        let mark = self.fixpoint.mark();
        while let Some((propagator, outcome)) = self.fixpoint.step() {
            outcome.map_err(|_| propagator as u32)?;
            let domains = &self.fixpoint.domains;
            for change in &domains.trail()[mark..] {
                let (var, block) = (change.var, usize::from(change.block));
                for bit in ones(change.before & !domains.block(var, block)) {
                    let found = self.candidates.find(var, domains.value_of(var, block, bit));
                    if let Some(candidate) = found.filter(|&candidate| trail.is_open(candidate)) {
                        trail
                            .assign(Lit::removed(candidate), Reason::Propagator(propagator as u32));
                    }
                }
            }
            if trail.len() > self.told {
                self.told = trail.len();
                return Ok(true);
            }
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
        let (propagator, scope) = self.fixpoint.propagator(propagator as usize);
        let before = removal.map_or(u32::MAX, |lit| trail.record(lit).position);
        let held_earlier = |lit: Lit| trail.is_true(lit) && trail.record(lit).position < before;
        let removed = removal.map(|lit| self.candidates.pairs[lit.candidate()]);
        for &var in scope {
            let lits = self.candidates.of(var).map(Lit::placed);
            let matters = |lit: Lit| {
                removed.is_none_or(|removed| {
                    propagator.may_depend(removed, self.candidates.pairs[lit.candidate()])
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
}
