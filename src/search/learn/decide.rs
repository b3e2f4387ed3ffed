//! The learner's decisions: by belief or by activity, and last of all in intervals.

use rand::RngExt;

use super::Learner;
use super::groups::Groups;
use super::propagate::Propagation;
use super::schedule::Mode;
use super::target::Target;
use super::trail::Lit;
use crate::engine::{Literal, Var};

impl Learner {
    /// Where it has the choice, it will try the values that are hinted first.
    pub fn set_phases(&mut self, is_hinted: impl Fn(Var, i64) -> bool) {
        for (phase, &(var, value)) in self.activity.phases.iter_mut().zip(&self.residual.pairs) {
            *phase = var.index() < self.residual.network.len() && is_hinted(var, value);
        }
        self.target = Target::fixed(self.activity.phases.clone());
    }

    /// From now on it decides as a solution has it, except when it is out to refute.
    pub fn stay_near(&mut self, solution: &[i64]) {
        solution.clone_into(&mut self.incumbent);
    }

    /// `None` if every variable is fixed.
    pub(super) fn decision(&mut self) -> Option<Lit> {
        self.as_annotated().or_else(|| self.choose()).or_else(|| self.split())
    }

    fn as_annotated(&mut self) -> Option<Lit> {
        let annotated =
            self.annotated.as_mut().filter(|_| self.schedule.mode == Mode::Annotated)?;
        let domains = &self.propagation.propagators.as_ref()?.fixpoint.domains;
        let literal = annotated.decide(domains, &mut self.random);
        self.other_work += std::mem::take(&mut annotated.work);
        self.propagation.lit(literal?).ok()
    }

    fn choose(&mut self) -> Option<Lit> {
        let Propagation { trail, groups, .. } = &self.propagation;
        self.activity.grow(trail.atoms());
        let is_open = |candidate| trail.is_open(candidate);
        if self.schedule.mode == Mode::Believe {
            let tuning = &self.schedule.tuning;
            if std::mem::take(&mut self.has_backtracked) {
                self.beliefs.revive();
            }
            let is_hasty = self.schedule.conflicts == 0;
            let sweeps = match trail.level() {
                0 => tuning.belief_sweeps_at_root,
                level => usize::from(!is_hasty || level % tuning.hasty_decisions_per_sweep == 0),
            };
            for _ in 0..sweeps {
                self.other_work += self.beliefs.sweep(is_open);
            }
            let random = || self.random.random();
            return self.beliefs.likeliest(is_open, tuning.belief_noise, random).map(Lit::placed);
        }
        if let Some(side) = self.side.filter(|side| trail.level() == 0 && is_open(side.atom())) {
            return Some(side);
        }
        // Other constraints gain most from a placement, however many values its variable has.
        let is_bound = |atom: usize| atom >= self.residual.len();
        let is_boolean = |atom: usize| self.residual.boolean(self.residual.pairs[atom].0).is_some();
        let atom = match self.is_mixed {
            true => self.activity.top(trail)?,
            false => self.activity.best(trail, |atom| strength(groups, atom))?,
        };
        let keeps_phase = self.schedule.mode != Mode::Refute || is_bound(atom) || is_boolean(atom);
        let literal = self.propagation.bounds.meaning(Lit::placed(atom));
        let near = self
            .incumbent
            .get(literal.var().index())
            .filter(|_| self.schedule.mode != Mode::Refute);
        let is_true = if let Some(&value) = near {
            literal.allows(value)
        } else if keeps_phase {
            self.activity.phases[atom]
        } else {
            self.is_mixed || self.target.is_placed(atom)
        };
        Some(if is_true { Lit::placed(atom) } else { Lit::removed(atom) })
    }

    /// So many of the open candidates that would be decided first.
    pub(super) fn most_active(&self, count: usize) -> Vec<usize> {
        let Propagation { trail, groups, .. } = &self.propagation;
        let open = (0..self.residual.len()).filter(|&atom| trail.is_open(atom));
        let mut merits =
            Vec::from_iter(open.map(|it| (self.activity.score(it) * strength(groups, it), it)));
        if merits.len() > count {
            merits.select_nth_unstable_by(count, |a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        }
        merits.into_iter().take(count).map(|merit| merit.1).collect()
    }

    /// A new bound on the first interval that is not fixed. The least value is often a solution,
    /// and halving is quick where it is not, so they take turns.
    fn split(&mut self) -> Option<Lit> {
        let Propagation { trail, bounds, .. } = &self.propagation;
        loop {
            let var = *self.residual.intervals.get(self.first_open)?;
            let (low, high) = bounds.range(var, trail);
            if low < high {
                let halves = self.schedule.conflicts % 2 == 1;
                let middle = low + (high - low) / 2;
                let literal = match self.incumbent.get(var.index()) {
                    Some(&near) if !halves && low < near && near <= high => {
                        Literal::AtLeast(var, near)
                    }
                    // It has no bound of its own, and whoever reads the solution may have only 32 bits.
                    _ if low < i32::MIN.into() && self.residual.network.is_flat => {
                        Literal::AtLeast(
                            var,
                            if high >= 0 { 0 } else { (2 * high).max(middle + 1) },
                        )
                    }
                    _ => Literal::AtMost(var, if halves { middle } else { low }),
                };
                return self.propagation.lit(literal).ok();
            }
            self.first_open += 1;
        }
    }
}

/// On groups, one of two makes a strong decision either way, and one of many a weak one.
#[inline]
fn strength(groups: &Groups, candidate: usize) -> f64 {
    (2.0 / f64::from(groups.fewest_alternatives(candidate))).powi(2)
}
