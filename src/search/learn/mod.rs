//! Conflict-driven search: every conflict leaves a clause that keeps it from happening again.
//!
//! Cells and houses are native groups, and every other constraint keeps its ordinary propagator.
//! Restarts take turns between branching on activity and on belief, and share their clauses.
//! A conflict is analysed in [`analysis`].

mod activity;
mod analysis;
mod clauses;
mod groups;
mod path;
mod propagate;
mod propagators;
mod schedule;
mod symmetry;
mod trail;

use std::sync::Arc;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::belief::Beliefs;
use super::interface::{Search, Step};
use super::residual::Residual;
use super::{End, Method, Stats, Strategy};
use crate::engine::{Literal, Var};
use crate::error::Result;
use crate::stop::Timer;
use activity::Activity;
use analysis::Analysis;
use path::GuidingPath;
use propagate::Propagation;
use propagators::NetworkPropagators;
pub(super) use schedule::BeliefShare;
use schedule::{Mode, Schedule};
pub(super) use symmetry::{Precedence, precedences};
use trail::{Conflict, Lit, Reason};

const WORK_PER_MESSAGE: u64 = 2;

pub(super) struct Learner {
    residual: Arc<Residual>,
    propagation: Propagation,
    analysis: Analysis,
    activity: Activity,
    beliefs: Beliefs,
    /// Candidates have come back since the last sweep of beliefs.
    has_backtracked: bool,
    schedule: Schedule,
    path: GuidingPath,
    random: Pcg64Mcg,
    /// The trail holds a solution that has been reported.
    is_at_solution: bool,
    /// No solution is left below the guiding path.
    is_exhausted: bool,
    decisions: u64,
    belief_work: u64,
}

impl Learner {
    /// With any `precedences`, it finds only some of the solutions.
    pub fn new(
        strategy: &Strategy,
        residual: Arc<Residual>,
        belief_share: BeliefShare,
        seed: u64,
        precedences: &[Precedence],
    ) -> Self {
        let tuning = &strategy.settings.tuning.learner;
        let propagators = NetworkPropagators::new(strategy, &residual);
        let mut random = Pcg64Mcg::seed_from_u64(seed);
        let ties = (0..residual.len()).map(|_| random.random_range(0.001..0.002)).collect();
        Self {
            propagation: Propagation::new(&residual, propagators, precedences),
            analysis: Analysis::new(residual.len()),
            activity: Activity::new(ties, tuning.activity_decay),
            beliefs: Beliefs::new(&residual),
            has_backtracked: false,
            schedule: Schedule::new(tuning.clone(), belief_share),
            path: GuidingPath::default(),
            random,
            is_at_solution: false,
            is_exhausted: false,
            decisions: 0,
            belief_work: 0,
            residual,
        }
    }

    /// Where it has the choice, it will try the values that are hinted first.
    pub fn set_phases(&mut self, is_hinted: impl Fn(Var, i64) -> bool) {
        for (phase, &(var, value)) in self.activity.phases.iter_mut().zip(&self.residual.pairs) {
            *phase = is_hinted(var, value);
        }
    }

    /// Starts again, on the solutions in which the assumption holds. That is a first decision, so
    /// no learnt clause depends on it.
    pub fn assume(&mut self, assumption: Option<Literal>) {
        self.undo_to(0);
        self.path = GuidingPath::assuming(assumption.and_then(|literal| self.lit(literal)));
        (self.is_at_solution, self.is_exhausted) = (false, false);
    }

    /// Makes a literal hold from here on. Every clause stays valid, since solutions only get fewer.
    pub fn establish(&mut self, literal: Literal) {
        self.undo_to(0);
        if let Some(lit) = self.lit(literal) {
            self.propagation.add_unit(lit);
        }
    }

    /// `None` if it was settled before the learner began, in which case it must be true.
    fn lit(&self, literal: Literal) -> Option<Lit> {
        match literal {
            Literal::Is(var, value) => self.residual.find(var, value).map(Lit::placed),
            Literal::IsNot(var, value) => self.residual.find(var, value).map(Lit::removed),
            Literal::AtLeast(..) | Literal::AtMost(..) => unreachable!("no search assumes a bound"),
        }
    }

    fn undo_to(&mut self, level: usize) {
        self.propagation.undo_to(level, |lit| self.activity.on_undo(lit));
        self.has_backtracked = true;
    }

    fn learn_from(&mut self, conflict: Conflict) {
        let backjump = self.analysis.analyze(conflict, &mut self.propagation, &mut self.activity);
        self.schedule.on_conflict();
        let Some(backjump) = backjump else { return self.propagation.is_refuted = true };
        self.undo_to(backjump.level);
        let clause = &self.analysis.clause;
        let reason = match clause.len() {
            1 => Reason::Decision,
            _ => Reason::Clause(self.propagation.clauses.add(clause, backjump.glue)),
        };
        self.propagation.trail.assign(clause[0], reason);
    }

    /// Takes the next step from a fixpoint. False if every candidate is settled.
    fn advance(&mut self) -> bool {
        let level = self.propagation.trail.level();
        if self.schedule.is_time_to_reduce(level, self.propagation.clauses.learnt_words) {
            // At the root no clause is a reason, so any of them can go.
            self.undo_to(0);
            let Propagation { clauses, trail, .. } = &mut self.propagation;
            clauses.reduce(trail, self.schedule.tuning.max_learnt_words / 2);
            self.schedule.on_reduction();
        } else if self.schedule.is_time_to_restart() {
            self.undo_to(self.path.len());
            self.schedule.on_restart(self.work());
            if self.schedule.mode == Mode::Believe {
                self.beliefs
                    .reset(self.random.random_range(self.schedule.tuning.belief_dampings.clone()));
            }
        } else if let Some(decision) = self.path.after(level) {
            if self.propagation.trail.is_false(decision) {
                self.leave_subtree(level + 1)
            } else {
                self.propagation.decide(decision)
            }
        } else {
            let Some(decision) = self.choose() else { return false };
            self.decisions += 1;
            self.propagation.decide(decision);
        }
        true
    }

    fn choose(&mut self) -> Option<Lit> {
        let Propagation { trail, groups, .. } = &self.propagation;
        let is_open = |candidate| trail.is_open(candidate);
        if self.schedule.mode == Mode::Believe {
            if std::mem::take(&mut self.has_backtracked) {
                self.beliefs.revive();
            }
            let tuning = &self.schedule.tuning;
            for _ in 0..if trail.level() == 0 { tuning.belief_sweeps_at_root } else { 1 } {
                self.belief_work += WORK_PER_MESSAGE * self.beliefs.sweep(is_open);
            }
            self.belief_work += self.residual.len() as u64 / 2;
            let jitter = || 1.0 + tuning.belief_noise * self.random.random::<f32>();
            return self.beliefs.likeliest(is_open, jitter).map(Lit::placed);
        }
        // One of two makes a strong decision either way; one of many, a weak one.
        let candidate = self.activity.best(trail, |candidate| {
            (2.0 / groups.fewest_alternatives(candidate) as f64).powi(3)
        })?;
        let is_placed = self.schedule.mode != Mode::Refute && self.activity.phases[candidate];
        Some(if is_placed { Lit::placed(candidate) } else { Lit::removed(candidate) })
    }

    fn leave_subtree(&mut self, depth: usize) {
        match self.path.leave(depth) {
            Some(level) => self.undo_to(level),
            None => self.is_exhausted = true,
        }
    }

    fn leave_solution(&mut self) {
        let (trail, depth) = (&self.propagation.trail, self.path.len());
        if self.residual.network.variables().len() == self.residual.network.len() {
            self.path.extend((depth..trail.level()).map(|level| trail.lits()[trail.end_of(level)]));
        } else {
            // The other side of a decision on a helper could hold the same solution again.
            let placed =
                trail.lits()[trail.end_of(depth)..].iter().filter(|lit| lit.is_placement());
            self.path.extend(placed.filter(|lit| self.residual.is_shown(lit.candidate())).copied());
            self.undo_to(depth);
        }
        self.leave_subtree(self.path.len());
    }
}

impl Search for Learner {
    fn next(&mut self, until: u64, timer: &mut Timer) -> Result<Step> {
        if std::mem::take(&mut self.is_at_solution) {
            self.leave_solution();
        }
        while !self.propagation.is_refuted && !self.is_exhausted {
            match self.propagation.propagate(timer) {
                Err(_) => return Ok(Step::End(End::Stopped)),
                Ok(Some(conflict)) => self.learn_from(conflict),
                Ok(None) if self.work() >= until => return Ok(Step::End(End::Paused)),
                Ok(None) if self.advance() => {}
                Ok(None) => {
                    self.is_at_solution = true;
                    return Ok(Step::Solution);
                }
            }
        }
        Ok(Step::End(End::Exhausted))
    }

    fn solution(&self, into: &mut Vec<i64>) {
        let placements = self.propagation.trail.lits().iter().filter(|lit| lit.is_placement());
        self.residual.assignment(placements.map(|lit| lit.candidate()), into);
    }

    fn work(&self) -> u64 {
        self.propagation.work() + self.analysis.work + self.belief_work
    }

    fn stats(&self) -> Stats {
        let (failures, propagations) = (self.schedule.conflicts, self.propagation.propagations);
        let nodes = 1 + self.decisions + failures;
        Stats { method: Method::Learn, nodes, failures, propagations, ..Stats::default() }
    }
}

#[cfg(test)]
mod tests;
