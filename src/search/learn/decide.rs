//! The learner's decisions: by belief or by activity, and last of all in intervals.

use rand::RngExt;

use super::Learner;
use super::propagate::Propagation;
use super::schedule::Mode;
use super::trail::Lit;
use crate::engine::{Literal, Var};

const WORK_PER_MESSAGE: u64 = 2;

impl Learner {
    /// Where it has the choice, it will try the values that are hinted first.
    pub fn set_phases(&mut self, is_hinted: impl Fn(Var, i64) -> bool) {
        for (phase, &(var, value)) in self.activity.phases.iter_mut().zip(&self.residual.pairs) {
            *phase = is_hinted(var, value);
        }
    }

    /// `None` if every variable is fixed.
    pub(super) fn decision(&mut self) -> Option<Lit> {
        self.choose().or_else(|| self.split())
    }

    fn choose(&mut self) -> Option<Lit> {
        let Propagation { trail, groups, .. } = &self.propagation;
        self.activity.grow(trail.atoms());
        let is_open = |candidate| trail.is_open(candidate);
        if self.schedule.mode == Mode::Believe {
            if std::mem::take(&mut self.has_backtracked) {
                self.beliefs.revive();
            }
            let tuning = &self.schedule.tuning;
            for _ in 0..if trail.level() == 0 { tuning.belief_sweeps_at_root } else { 1 } {
                self.other_work += WORK_PER_MESSAGE * self.beliefs.sweep(is_open);
            }
            self.other_work += self.residual.len() as u64 / 2;
            let jitter = || 1.0 + tuning.belief_noise * self.random.random::<f32>();
            return self.beliefs.likeliest(is_open, jitter).map(Lit::placed);
        }
        // On groups, one of two makes a strong decision either way, and one of many a weak one.
        // Other constraints gain most from a placement, however many values its variable has.
        let is_bound = |atom: usize| atom >= self.residual.len();
        let is_boolean = |atom: usize| self.residual.boolean(self.residual.pairs[atom].0).is_some();
        let atom = match self.is_mixed {
            true => self.activity.top(trail)?,
            false => self
                .activity
                .best(trail, |atom| (2.0 / groups.fewest_alternatives(atom) as f64).powi(3))?,
        };
        let keeps_phase = self.schedule.mode != Mode::Refute || is_bound(atom) || is_boolean(atom);
        let is_true = if keeps_phase { self.activity.phases[atom] } else { self.is_mixed };
        Some(if is_true { Lit::placed(atom) } else { Lit::removed(atom) })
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
                let bound = if halves { low + (high - low) / 2 } else { low };
                return self.propagation.lit(Literal::AtMost(var, bound)).ok();
            }
            self.first_open += 1;
        }
    }
}
