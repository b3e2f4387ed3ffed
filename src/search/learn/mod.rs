//! Conflict-driven search: every conflict leaves a clause that keeps it from happening again.
//!
//! Cells and houses are native groups, and every other constraint keeps its ordinary propagator.
//! Restarts take turns between branching on activity and on belief, and share their clauses.

mod activity;
mod analysis;
mod bridge;
mod clauses;
mod fence;
mod groups;
mod reasoner;
mod schedule;
mod trail;

use std::sync::Arc;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::belief::Beliefs;
use super::candidates::Candidates;
use super::symmetry::Precedence;
use super::walk::{Effort, Step, Walk};
use super::{Method, Recipe};
use crate::engine::Var;
use crate::error::Result;
use crate::network::{Network, Role};
use crate::stop::Watch;
use activity::Activity;
use analysis::Analysis;
use bridge::Bridge;
use fence::Fence;
use groups::Groups;
use reasoner::Reasoner;
pub(super) use schedule::{Faith, Pace};
use schedule::{Mode, Schedule};
use trail::{Clash, Lit, Reason};

/// Each belief is raised by up to this share before the best is taken, so that restarts differ.
const BELIEF_NOISE: f32 = 0.03;
/// Each restart draws its own damping, since the best differs from one puzzle to the next.
const DAMPINGS: std::ops::Range<f32> = 0.68..0.86;
const SWEEPS_AT_ROOT: usize = 20;
const WORK_PER_MESSAGE: u64 = 2;

/// How one learner differs from another on the same puzzle.
#[derive(Clone, Copy)]
pub(super) struct Temper<'a> {
    pub faith: Faith,
    pub pace: Pace,
    pub seed: u64,
    /// With any, it finds only some of the solutions.
    pub precedences: &'a [Precedence],
}

pub(super) struct Learner {
    network: Arc<Network>,
    candidates: Arc<Candidates>,
    reasoner: Reasoner,
    analysis: Analysis,
    activity: Activity,
    beliefs: Beliefs,
    /// Candidates have come back since the last sweep of beliefs.
    has_backtracked: bool,
    schedule: Schedule,
    fence: Fence,
    random: Pcg64Mcg,
    /// The trail holds a solution that has been reported.
    is_at_solution: bool,
    /// No solution is left inside the fence.
    is_spent: bool,
    /// It was stopped while its propagators were built, so it cannot be trusted.
    is_incomplete: bool,
    decisions: u64,
    belief_work: u64,
}

impl Learner {
    pub fn new(recipe: &Recipe, candidates: Arc<Candidates>, temper: Temper) -> Self {
        let clause = |Precedence { unless, any }: &Precedence| {
            unless
                .map(Lit::removed)
                .into_iter()
                .chain(any.iter().copied().map(Lit::placed))
                .collect()
        };
        let clauses: Vec<Vec<Lit>> = temper.precedences.iter().map(clause).collect();
        let fixpoint = recipe.beyond_groups();
        let is_incomplete = fixpoint.as_ref().is_some_and(|fixpoint| fixpoint.is_incomplete());
        let bridge = fixpoint.map(|fixpoint| Bridge::new(fixpoint, Arc::clone(&candidates)));
        let mut random = Pcg64Mcg::seed_from_u64(temper.seed);
        let ties = (0..candidates.len()).map(|_| random.random_range(0.001..0.002)).collect();
        Self {
            network: Arc::clone(&recipe.compiled.network),
            reasoner: Reasoner::new(
                candidates.len(),
                Groups::new(Arc::clone(&candidates)),
                bridge,
                &clauses,
            ),
            analysis: Analysis::new(candidates.len()),
            activity: Activity::new(ties),
            beliefs: Beliefs::new(&candidates),
            has_backtracked: false,
            schedule: Schedule::new(temper.pace, temper.faith),
            fence: Fence::default(),
            random,
            is_at_solution: false,
            is_spent: false,
            is_incomplete,
            decisions: 0,
            belief_work: 0,
            candidates,
        }
    }

    /// Turns to the solutions in which a variable has a value, or with `false` has another. Where
    /// it has the choice, it tries the values that `is_wished` first.
    pub fn assume(&mut self, fact: Option<(Var, i64, bool)>, is_wished: impl Fn(Var, i64) -> bool) {
        self.undo_to(0);
        self.fence = Fence::around(fact.and_then(|fact| self.literal(fact)));
        (self.is_at_solution, self.is_spent) = (false, false);
        for (phase, &(var, value)) in self.activity.phases.iter_mut().zip(&self.candidates.pairs) {
            *phase = is_wished(var, value);
        }
    }

    /// Makes a fact hold from now on. Every clause stays valid, since solutions only get fewer.
    pub fn establish(&mut self, fact: (Var, i64, bool)) {
        self.undo_to(0);
        let (lit, reasoner) = (self.literal(fact), &mut self.reasoner);
        match lit {
            Some(lit) if reasoner.trail.is_open(lit.candidate()) => {
                reasoner.trail.assign(lit, Reason::Decision);
            }
            _ => reasoner.is_refuted |= lit.is_some_and(|lit| reasoner.trail.is_false(lit)),
        }
    }

    /// `None` if the fact was settled before the learner began, in which case it must be true.
    fn literal(&self, (var, value, holds): (Var, i64, bool)) -> Option<Lit> {
        self.candidates.find(var, value).map(if holds { Lit::placed } else { Lit::removed })
    }

    fn work(&self) -> u64 {
        self.reasoner.work() + self.analysis.work + self.belief_work
    }

    fn undo_to(&mut self, level: usize) {
        self.reasoner.undo_to(level, |lit| self.activity.on_undo(lit));
        self.has_backtracked = true;
    }

    fn learn_from(&mut self, clash: Clash) {
        let lesson = self.analysis.analyze(clash, &mut self.reasoner, &mut self.activity);
        self.schedule.on_conflict();
        let Some(lesson) = lesson else { return self.reasoner.is_refuted = true };
        self.undo_to(lesson.level);
        let clause = &self.analysis.clause;
        let reason = match clause.len() {
            1 => Reason::Decision,
            _ => Reason::Clause(self.reasoner.clauses.add(clause, lesson.glue)),
        };
        self.reasoner.trail.assign(clause[0], reason);
    }

    /// Takes the next step from a fixpoint. False if every candidate is settled.
    fn advance(&mut self) -> bool {
        let level = self.reasoner.trail.level();
        if self.schedule.is_time_to_reduce(level, self.reasoner.clauses.learnt_words()) {
            // At the root no clause is a reason, so any of them can go.
            self.undo_to(0);
            self.reasoner
                .clauses
                .reduce(&self.reasoner.trail, self.schedule.pace.max_learnt_words / 2);
            self.schedule.on_reduction();
        } else if self.schedule.is_time_to_restart() {
            self.undo_to(self.fence.len());
            self.schedule.on_restart(self.work());
            if self.schedule.mode == Mode::Believe {
                self.beliefs.reset(self.random.random_range(DAMPINGS));
            }
        } else if let Some(post) = self.fence.after(level) {
            if self.reasoner.trail.is_false(post) {
                self.leave_subtree(level + 1)
            } else {
                self.reasoner.decide(post)
            }
        } else {
            let Some(decision) = self.choose() else { return false };
            self.decisions += 1;
            self.reasoner.decide(decision);
        }
        true
    }

    fn choose(&mut self) -> Option<Lit> {
        let Reasoner { trail, groups, .. } = &self.reasoner;
        let is_open = |candidate| trail.is_open(candidate);
        if self.schedule.mode == Mode::Believe {
            if std::mem::take(&mut self.has_backtracked) {
                self.beliefs.revive();
            }
            // A decision is only as good as the beliefs behind it, and the first ones count most.
            for _ in 0..if trail.level() == 0 { SWEEPS_AT_ROOT } else { 1 } {
                self.belief_work += WORK_PER_MESSAGE * self.beliefs.sweep(is_open);
            }
            self.belief_work += self.candidates.len() as u64 / 2;
            return self
                .beliefs
                .likeliest(is_open, || 1.0 + BELIEF_NOISE * self.random.random::<f32>())
                .map(Lit::placed);
        }
        // One of two makes a strong decision either way; one of many, a weak one.
        let candidate = self.activity.best(trail, |candidate| {
            (2.0 / groups.fewest_alternatives(candidate) as f64).powi(3)
        })?;
        let is_placed = self.schedule.mode != Mode::Refute && self.activity.phases[candidate];
        Some(if is_placed { Lit::placed(candidate) } else { Lit::removed(candidate) })
    }

    fn leave_subtree(&mut self, depth: usize) {
        match self.fence.leave(depth) {
            Some(level) => self.undo_to(level),
            None => self.is_spent = true,
        }
    }

    fn leave_solution(&mut self) {
        let (trail, depth) = (&self.reasoner.trail, self.fence.len());
        if self.network.variables().len() == self.network.len() {
            self.fence
                .extend((depth..trail.level()).map(|level| trail.lits()[trail.end_of(level)]));
        } else {
            // The other side of a decision on a helper could hold the same solution again.
            let is_shown = |lit: &Lit| {
                self.network.declared(self.candidates.pairs[lit.candidate()].0).role == Role::Shown
            };
            self.fence.extend(
                trail.lits()[trail.end_of(depth)..]
                    .iter()
                    .copied()
                    .filter(|lit| lit.is_placement() && is_shown(lit)),
            );
            self.undo_to(depth);
        }
        self.leave_subtree(self.fence.len());
    }
}

impl Walk for Learner {
    fn next(&mut self, until: u64, watch: &mut Watch) -> Result<Step> {
        if self.is_incomplete {
            return Ok(Step::Stopped);
        } else if std::mem::take(&mut self.is_at_solution) {
            self.leave_solution();
        }
        while !self.reasoner.is_refuted && !self.is_spent {
            match self.reasoner.propagate(watch) {
                Err(_) => return Ok(Step::Stopped),
                Ok(Some(clash)) => self.learn_from(clash),
                Ok(None) if self.work() >= until => return Ok(Step::Paused),
                Ok(None) if self.advance() => {}
                Ok(None) => {
                    self.is_at_solution = true;
                    return Ok(Step::Solution);
                }
            }
        }
        Ok(Step::Exhausted)
    }

    fn solution(&self, into: &mut Vec<i64>) {
        let placements = self.reasoner.trail.lits().iter().filter(|lit| lit.is_placement());
        self.candidates.assignment(placements.map(|lit| lit.candidate()), into);
    }

    fn effort(&self) -> Effort {
        let (failures, propagations) = (self.schedule.conflicts, self.reasoner.propagations);
        Effort {
            method: Method::Learn,
            nodes: 1 + self.decisions + failures,
            failures,
            propagations,
            work: self.work(),
        }
    }
}

#[cfg(test)]
mod tests;
