//! Conflict-driven search: every conflict leaves a clause that keeps it from happening again.
//!
//! Cells and houses are native groups, and every other constraint keeps its ordinary propagator.
//! Restarts take turns between branching on activity and on belief, and share their clauses.
//! A conflict is analysed in [`analysis`].

mod activity;
mod analysis;
mod annotated;
mod assume;
mod bounds;
mod clauses;
mod decide;
mod encoding;
mod groups;
mod hall;
mod pairwise;
mod path;
mod propagate;
mod propagators;
mod rests;
mod schedule;
mod symmetry;
mod target;
mod taut;
mod team;
mod trail;

use std::sync::Arc;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::belief::Beliefs;
use super::interface::{Search, Step};
use super::residual::{Residual, too_many_candidates};
use super::{End, Givens, Method, Stats, Strategy};
use crate::engine::Literal;
use crate::error::Result;
use crate::stop::{Stopped, Timer};
use activity::Activity;
use analysis::Analysis;
use annotated::Annotated;
use encoding::Encoding;
pub(super) use pairwise::PairwiseLearner;
use path::GuidingPath;
use propagate::Propagation;
pub(super) use schedule::BeliefShare;
use schedule::{Guidance, Mode, Schedule};
pub(super) use symmetry::{Precedence, precedences};
use target::Target;
pub(super) use taut::TautLearner;
use team::Outbox;
pub(super) use team::Team;
use trail::{Cause, Conflict, Lit};

pub(super) struct Learner {
    strategy: Strategy,
    residual: Arc<Residual>,
    encoding: Encoding,
    /// Whether constraints other than groups are more than a few.
    is_mixed: bool,
    propagation: Propagation,
    analysis: Analysis,
    activity: Activity,
    beliefs: Beliefs,
    /// Candidates have come back since the last sweep of beliefs.
    has_backtracked: bool,
    schedule: Schedule,
    path: GuidingPath,
    target: Target,
    /// `None` unless it follows the model's own branching, at least at times.
    annotated: Option<Annotated>,
    /// By variable: the best solution so far, if it is to look near one.
    incumbent: Vec<i64>,
    /// In a [`Team`]: its first decision, and the clauses that it has yet to pass on.
    side: Option<Lit>,
    outbox: Option<Outbox>,
    random: Pcg64Mcg,
    /// The trail holds a solution that has been reported.
    is_at_solution: bool,
    /// No solution is left below the guiding path.
    is_exhausted: bool,
    /// Those of the path's first decisions, each with the assumption that it is part of.
    assumed: Vec<(Lit, Literal)>,
    /// The assumption that was found to be false.
    failed: Option<Literal>,
    /// The intervals before this one are fixed.
    first_open: usize,
    decisions: u64,
    learnt_literals: u64,
    /// That of belief, and of bound literals that it has forgotten.
    other_work: u64,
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
        let constrained: usize = strategy.compiled.relations().map(|it| it.vars().len()).sum();
        let is_mixed = 4 * constrained > residual.open || strategy.compiled.pairs.is_some();
        // Belief sees only groups, and precedences are written in the candidates as they are.
        let may_encode = is_mixed && belief_share == BeliefShare::Minor && precedences.is_empty();
        let (residual, encoding, belief_share) =
            match may_encode.then(|| Encoding::new(strategy, &residual)).flatten() {
                Some((residual, encoding)) => (Arc::new(residual), encoding, BeliefShare::None),
                None => {
                    let clauses = precedences.iter().cloned().collect();
                    (residual, Encoding { clauses, ..Encoding::default() }, belief_share)
                }
            };
        let mut random = Pcg64Mcg::seed_from_u64(seed);
        // Booleans that are declared together mostly lie together, so they are first tried in order.
        let order = if encoding.is_encoded.is_empty() { 0.0 } else { 0.1 / residual.len() as f64 };
        let tie =
            |at: usize| random.random_range(0.001..0.002) + order * (residual.len() - at) as f64;
        let mut activity =
            Activity::new((0..residual.len()).map(tie).collect(), tuning.activity_decay);
        let network = &residual.network;
        if network.is_flat {
            // Its Booleans mostly turn constraints on.
            let booleans = residual.pairs.iter().filter_map(|pair| residual.boolean(pair.0));
            booleans.for_each(|atom| activity.phases[atom] = false);
        }
        let guidance = match strategy.consults_branching() {
            true if strategy.settings.obeys_branching => {
                Guidance::Always(network.branching.restarts)
            }
            true => Guidance::InTurn,
            false => Guidance::Never,
        };
        Self {
            is_mixed,
            propagation: Propagation::new(strategy, &residual, &encoding),
            analysis: Analysis::new(is_mixed),
            activity,
            beliefs: Beliefs::new(&residual),
            has_backtracked: false,
            schedule: Schedule::new(tuning.clone(), belief_share, guidance),
            annotated: strategy.consults_branching().then(|| Annotated::new(network)),
            incumbent: Vec::new(),
            path: GuidingPath::default(),
            target: if !is_mixed && residual.has_houses() {
                Target::new(residual.len())
            } else {
                Target::default()
            },
            side: None,
            outbox: None,
            random,
            is_at_solution: false,
            is_exhausted: false,
            decisions: 0,
            learnt_literals: 0,
            other_work: 0,
            assumed: Vec::new(),
            failed: None,
            first_open: 0,
            strategy: strategy.clone(),
            encoding,
            residual,
        }
    }

    /// For a network that no other search has. `None` if its root is a conflict.
    fn at_root(strategy: &Strategy, seed: u64, timer: &mut Timer) -> Result<Option<Self>> {
        let mut dfs = strategy.dfs();
        dfs.begin(Givens::BARE, timer);
        let Some(root) = dfs.standing()?.map(|mark| dfs.domains_at(mark)) else { return Ok(None) };
        let uses_houses = strategy.settings.has_hidden_singles();
        let residual = Residual::new(&strategy.compiled, &root, uses_houses);
        let residual = residual.ok_or_else(|| too_many_candidates(&strategy.compiled.network))?;
        Ok(Some(Self::new(strategy, Arc::new(residual), BeliefShare::Minor, seed, &[])))
    }

    fn undo_to(&mut self, level: usize) {
        self.activity.grow(self.propagation.trail.atoms());
        self.propagation.undo_to(level, |lits| self.activity.on_undo(lits));
        (self.has_backtracked, self.first_open) = (true, 0);
        self.annotated.iter_mut().for_each(Annotated::on_backtrack);
    }

    fn learn_from(&mut self, conflict: Conflict) -> Result<(), Stopped> {
        self.activity.grow(self.propagation.trail.atoms());
        self.target.on_conflict(&self.propagation.trail);
        let backjump = self.analysis.analyze(conflict, &mut self.propagation, &mut self.activity);
        self.schedule.on_conflict();
        let Some(backjump) = backjump else {
            self.propagation.is_refuted = true;
            return Ok(());
        };
        if self.propagation.is_stopped() {
            self.undo_to(0);
            return Err(Stopped);
        }
        self.undo_to(backjump.level);
        let clause = &self.analysis.clause;
        self.learnt_literals += clause.len() as u64;
        if let Some(annotated) = &mut self.annotated {
            annotated
                .on_conflict(clause.iter().map(|&lit| self.propagation.bounds.meaning(lit).var()));
        }
        if let Some(outbox) = &mut self.outbox
            && backjump.glue <= self.schedule.tuning.max_shared_glue
        {
            outbox.push((backjump.glue, clause.clone()));
        }
        let cause = match clause.len() {
            1 => Cause::Decision,
            _ => Cause::Clause(self.propagation.clauses.add(clause, backjump.glue)),
        };
        self.propagation.trail.assign(clause[0], cause);
        Ok(())
    }

    /// Takes the next step from a fixpoint. False if every variable is fixed.
    fn advance(&mut self) -> bool {
        let level = self.propagation.trail.level();
        if self.propagation.bounds.len() > self.schedule.tuning.max_bounds {
            self.forget_bounds();
        } else if self.schedule.is_time_to_reduce(level, self.propagation.clauses.learnt_words) {
            // At the root no clause is a reason, so any of them can go.
            self.undo_to(0);
            let Propagation { clauses, trail, .. } = &mut self.propagation;
            clauses.reduce(trail, self.schedule.tuning.max_learnt_words / 2);
            self.schedule.on_reduction();
        } else if self.schedule.is_time_to_restart() {
            self.undo_to(self.path.len());
            self.schedule.on_restart(self.work());
            self.target.on_restart();
            if self.schedule.mode == Mode::Believe {
                self.beliefs
                    .reset(self.random.random_range(self.schedule.tuning.belief_dampings.clone()));
            }
        } else if let Some(decision) = self.path.after(level) {
            if self.propagation.trail.is_false(decision) {
                self.failed = self.assumed.get(level).map(|assumed| assumed.1);
                self.leave_subtree(level + 1)
            } else {
                self.propagation.decide(decision)
            }
        } else {
            let Some(decision) = self.decision() else { return false };
            self.decisions += 1;
            self.propagation.decide(decision);
        }
        true
    }

    /// Bound literals are never freed one by one. When there are too many it starts again, with
    /// nothing but its path and what it knows at the root.
    fn forget_bounds(&mut self) {
        self.undo_to(0);
        let fresh = Propagation::new(&self.strategy, &self.residual, &self.encoding);
        let old = std::mem::replace(&mut self.propagation, fresh);
        self.propagation.propagations = old.propagations;
        self.other_work += old.work() - old.propagations;
        self.activity = self.activity.reopened(self.residual.len());
        let mut renew = |lit: &mut Lit| {
            *lit = self.propagation.lit(old.bounds.meaning(*lit)).expect("it was open before")
        };
        self.path
            .lits_mut()
            .chain(self.assumed.iter_mut().map(|it| &mut it.0))
            .for_each(&mut renew);
        let known = old.trail.lits().iter().filter(|lit| lit.atom() < self.residual.len());
        known.for_each(|&lit| self.propagation.add_unit(lit));
        for var in self.residual.intervals.clone() {
            let (low, high) = old.bounds.range(var, &old.trail);
            self.establish(Literal::AtLeast(var, low));
            self.establish(Literal::AtMost(var, high));
        }
        // It rises a little each time, so that any search ends.
        let floor = 2 * self.propagation.bounds.len() + 2 * self.residual.intervals.len();
        self.schedule.tuning.max_bounds = self.schedule.tuning.max_bounds.max(floor) + 1;
    }

    fn leave_subtree(&mut self, depth: usize) {
        match self.path.leave(depth) {
            Some(level) => self.undo_to(level),
            None => self.is_exhausted = true,
        }
    }

    fn leave_solution(&mut self) {
        let (trail, depth) = (&self.propagation.trail, self.path.len());
        let decisions = (depth..trail.level()).map(|level| trail.lits()[trail.end_of(level)]);
        let (residual, bounds) = (&self.residual, &self.propagation.bounds);
        self.path
            .extend(decisions.take_while(|&lit| residual.is_shown_var(bounds.meaning(lit).var())));
        let depth = self.path.len();
        if depth < trail.level() {
            // The other side of a decision on a helper could hold the same solution again.
            let is_shown = |lit: &&Lit| match self.propagation.bounds.meaning(**lit) {
                Literal::Is(var, _) => self.residual.is_shown_var(var),
                other => {
                    let (residual, var) = (&self.residual, other.var());
                    (residual.is_interval(var) || residual.boolean(var).is_some())
                        && residual.is_shown_var(var)
                }
            };
            self.path.extend(trail.lits()[trail.end_of(depth)..].iter().filter(is_shown).copied());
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
                Ok(Some(conflict)) => {
                    if let Err(Stopped) = self.learn_from(conflict) {
                        return Ok(Step::End(End::Stopped));
                    }
                }
                Ok(None) if self.work() >= until => return Ok(Step::End(End::Paused)),
                Ok(None) if self.advance() => {}
                Ok(None)
                    if self.propagation.propagators.as_mut().is_some_and(|it| it.end_rests()) => {}
                Ok(None) => {
                    self.is_at_solution = true;
                    return Ok(Step::Solution);
                }
            }
        }
        Ok(Step::End(End::Exhausted))
    }

    fn solution(&self, into: &mut Vec<i64>) {
        let Propagation { trail, bounds, .. } = &self.propagation;
        let atoms = trail.lits().iter().filter(|lit| lit.is_positive()).map(|lit| lit.atom());
        self.residual.assignment(atoms.filter(|&atom| atom < self.residual.len()), into);
        for &var in &self.residual.intervals {
            into[var.index()] = bounds.range(var, trail).0;
        }
    }

    fn work(&self) -> u64 {
        self.propagation.work() + self.analysis.work + self.other_work
    }

    fn stats(&self) -> Stats {
        let (failures, propagations) = (self.schedule.conflicts, self.propagation.propagations);
        let nodes = 1 + self.decisions + failures;
        Stats {
            method: Method::Learn,
            nodes,
            failures,
            propagations,
            learnt_literals: self.learnt_literals,
            ..Stats::default()
        }
    }
}

#[cfg(test)]
mod tests;
