//! When the learner restarts, how it branches until the next restart, and when it forgets.

use crate::network::branching::Restarts;
use crate::search::tuning::LearnerTuning;

/// How decisions are made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    /// Place the likeliest candidate.
    Believe,
    /// Keep what belief placed, and go on as `Resume` does. Belief is good at the early decisions,
    /// and activity at the tight corner that they leave.
    Finish,
    /// Ignore how the most active candidate last stood, which refutes soonest. On houses alone it
    /// follows the target, so that a solution is not left for last.
    Refute,
    /// Put the most active candidate as it last stood, which builds on partial solutions.
    Resume,
    /// Decide as the model asks, and then go on as `Resume` does.
    Annotated,
}

/// When it follows the model's own branching.
#[derive(Clone, Copy)]
pub(super) enum Guidance {
    Never,
    /// For a share of the work.
    InTurn,
    /// It then restarts only as the model asks.
    Always(Restarts),
}

/// How much of the work goes to belief.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::search) enum BeliefShare {
    /// The user asked for it.
    Requested,
    Major,
    /// A major share for a short while, and then a minor one.
    Trial,
    Minor,
    None,
}

pub(super) struct Schedule {
    pub tuning: LearnerTuning,
    belief_share: BeliefShare,
    guidance: Guidance,
    pub mode: Mode,
    pub conflicts: u64,
    /// When the mode ends.
    switch_at: u64,
    reduce_at: u64,
    reductions: u64,
    belief: Spent,
    activity: Spent,
    annotated: Spent,
}

#[derive(Default)]
struct Spent {
    restarts: u64,
    /// Up to the last restart.
    work: u64,
}

impl Schedule {
    pub fn new(tuning: LearnerTuning, belief_share: BeliefShare, guidance: Guidance) -> Self {
        let (belief, activity, annotated) = Default::default();
        let (mode, switch_at) = match (guidance, belief_share) {
            (Guidance::Always(restarts), _) => (Mode::Annotated, interval(restarts, 1)),
            (Guidance::InTurn, _) => (Mode::Annotated, tuning.activity_interval),
            (_, BeliefShare::Minor | BeliefShare::None) => (Mode::Resume, tuning.activity_interval),
            _ => (Mode::Believe, tuning.belief_interval),
        };
        Self {
            belief_share,
            guidance,
            mode,
            conflicts: 0,
            switch_at,
            reduce_at: tuning.reduction_interval,
            reductions: 0,
            belief,
            activity,
            annotated,
            tuning,
        }
    }

    pub fn on_conflict(&mut self) {
        self.conflicts += 1;
        if self.mode == Mode::Believe && self.conflicts >= self.switch_at {
            self.belief.restarts += 1;
            self.mode = Mode::Finish;
            self.switch_at += self.tuning.finish_interval * luby(self.belief.restarts);
        }
    }

    pub fn is_time_to_restart(&self) -> bool {
        self.conflicts >= self.switch_at
    }

    /// A reduction goes back to the root, so it waits rather than undo what belief has placed.
    pub fn is_time_to_reduce(&self, level: usize, learnt_words: usize) -> bool {
        let is_due = self.conflicts >= self.reduce_at && (level == 0 || !self.is_on_belief());
        is_due || learnt_words > self.tuning.max_learnt_words
    }

    pub fn on_reduction(&mut self) {
        self.reductions += 1;
        self.reduce_at =
            self.conflicts + self.tuning.reduction_interval * (self.reductions + 1).isqrt();
    }

    /// `work` is all that the learner has done.
    pub fn on_restart(&mut self, work: u64) {
        let since = work - self.belief.work - self.activity.work - self.annotated.work;
        let spent = match self.mode {
            Mode::Believe | Mode::Finish => &mut self.belief,
            Mode::Refute | Mode::Resume => &mut self.activity,
            Mode::Annotated => &mut self.annotated,
        };
        spent.work += since;
        let restarts = match self.guidance {
            Guidance::Always(restarts) => Some(restarts),
            Guidance::InTurn
                if (self.annotated.work as f64) < self.tuning.annotated_share * work as f64 =>
            {
                Some(Restarts::Luby(self.tuning.activity_interval))
            }
            _ => None,
        };
        if let Some(restarts) = restarts {
            self.annotated.restarts += 1;
            self.mode = Mode::Annotated;
            self.switch_at =
                self.conflicts.saturating_add(interval(restarts, self.annotated.restarts + 1));
            return;
        }
        let share = match self.belief_share {
            BeliefShare::Requested => self.tuning.requested_belief_share,
            BeliefShare::Major => self.tuning.major_belief_share,
            BeliefShare::Trial if self.belief.work < self.tuning.belief_trial_work => {
                self.tuning.major_belief_share
            }
            BeliefShare::Trial | BeliefShare::Minor => self.tuning.minor_belief_share,
            BeliefShare::None => 0.0,
        };
        if (self.belief.work as f64) < share * work as f64 {
            (self.mode, self.switch_at) =
                (Mode::Believe, self.conflicts + self.tuning.belief_interval);
        } else {
            self.activity.restarts += 1;
            let resumes = self.activity.restarts.is_multiple_of(self.tuning.restarts_per_resume);
            self.mode = if resumes { Mode::Resume } else { Mode::Refute };
            self.switch_at =
                self.conflicts + self.tuning.activity_interval * luby(self.activity.restarts);
        }
    }

    pub fn is_on_belief(&self) -> bool {
        matches!(self.mode, Mode::Believe | Mode::Finish)
    }
}

/// The conflicts before the restart of this number, from 1.
fn interval(restarts: Restarts, number: u64) -> u64 {
    match restarts {
        Restarts::Never => u64::MAX,
        Restarts::Linear(scale) => scale.saturating_mul(number),
        Restarts::Luby(scale) => scale.saturating_mul(luby(number)),
        Restarts::Geometric(scale, base) => (scale as f64 * base.powf(number as f64 - 1.0)) as u64,
    }
}

/// 1, 1, 2, 1, 1, 2, 4, and so on, from position 1.
fn luby(mut position: u64) -> u64 {
    while !(position + 1).is_power_of_two() {
        position -= (1 << position.ilog2()) - 1;
    }
    position.div_ceil(2)
}
