//! When the learner restarts, how it branches until the next restart, and when it forgets.

/// Every third restart on activity resumes; the others refute.
const RESTARTS_PER_RESUME: u64 = 3;
/// The share of the work that belief gets when it is asked for, trusted, and doubted.
const CHOSEN_SHARE: f64 = 0.9;
const TRUSTED_SHARE: f64 = 0.75;
const DOUBTED_SHARE: f64 = 0.02;
/// The work that belief gets, about 10 ms of it, before it is doubted.
const TRIAL_WORK: u64 = 2_000_000;

/// How decisions are made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    /// Place the likeliest candidate.
    Believe,
    /// Keep what belief placed, and go on as `Resume` does. Belief is good at the early decisions,
    /// and activity at the tight corner that they leave.
    Finish,
    /// Remove the most active candidate. This refutes soonest, but leaves a solution for last.
    Refute,
    /// Put the most active candidate as it last stood, which builds on partial solutions.
    Resume,
}

/// Intervals in conflicts. Tests shrink them, so that tiny networks restart and forget too.
#[derive(Clone, Copy, Debug)]
pub(in crate::search) struct Pace {
    pub believe: u64,
    /// These two are multiplied by the Luby sequence.
    pub finish: u64,
    pub activity: u64,
    /// This is multiplied by the root of the number of reductions.
    pub reduction: u64,
    /// Past this many words of learnt clauses, a reduction is due at once.
    pub max_learnt_words: usize,
}

impl Pace {
    pub const USUAL: Self =
        Self { believe: 10, finish: 600, activity: 300, reduction: 500, max_learnt_words: 1 << 22 };
}

/// How much of the work goes to belief.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::search) enum Faith {
    Chosen,
    Trusted,
    /// It gets a short trial, and little after that.
    OnTrial,
    Doubted,
}

pub(super) struct Schedule {
    pub pace: Pace,
    faith: Faith,
    pub mode: Mode,
    pub conflicts: u64,
    /// When the mode ends.
    switch_at: u64,
    reduce_at: u64,
    reductions: u64,
    belief: Account,
    activity: Account,
}

#[derive(Default)]
struct Account {
    restarts: u64,
    /// Up to the last restart.
    work: u64,
}

impl Schedule {
    pub fn new(pace: Pace, faith: Faith) -> Self {
        let (belief, activity) = Default::default();
        let (mode, switch_at) = if faith == Faith::Doubted {
            (Mode::Resume, pace.activity)
        } else {
            (Mode::Believe, pace.believe)
        };
        Self {
            pace,
            faith,
            mode,
            conflicts: 0,
            switch_at,
            reduce_at: pace.reduction,
            reductions: 0,
            belief,
            activity,
        }
    }

    pub fn on_conflict(&mut self) {
        self.conflicts += 1;
        if self.mode == Mode::Believe && self.conflicts >= self.switch_at {
            self.belief.restarts += 1;
            self.mode = Mode::Finish;
            self.switch_at += self.pace.finish * luby(self.belief.restarts);
        }
    }

    pub fn is_time_to_restart(&self) -> bool {
        self.conflicts >= self.switch_at
    }

    /// A reduction goes back to the root, so it waits rather than undo what belief has placed.
    pub fn is_time_to_reduce(&self, level: usize, learnt_words: usize) -> bool {
        let is_due = self.conflicts >= self.reduce_at && (level == 0 || !self.is_on_belief());
        is_due || learnt_words > self.pace.max_learnt_words
    }

    pub fn on_reduction(&mut self) {
        self.reductions += 1;
        self.reduce_at = self.conflicts + self.pace.reduction * (self.reductions + 1).isqrt();
    }

    /// `work` is all that the learner has done.
    pub fn on_restart(&mut self, work: u64) {
        let since = work - self.belief.work - self.activity.work;
        if self.is_on_belief() {
            self.belief.work += since
        } else {
            self.activity.work += since
        }
        let share = match self.faith {
            Faith::Chosen => CHOSEN_SHARE,
            Faith::Trusted => TRUSTED_SHARE,
            Faith::OnTrial if self.belief.work < TRIAL_WORK => TRUSTED_SHARE,
            Faith::OnTrial | Faith::Doubted => DOUBTED_SHARE,
        };
        if (self.belief.work as f64) < share * work as f64 {
            (self.mode, self.switch_at) = (Mode::Believe, self.conflicts + self.pace.believe);
        } else {
            self.activity.restarts += 1;
            self.mode = if self.activity.restarts.is_multiple_of(RESTARTS_PER_RESUME) {
                Mode::Resume
            } else {
                Mode::Refute
            };
            self.switch_at = self.conflicts + self.pace.activity * luby(self.activity.restarts);
        }
    }

    fn is_on_belief(&self) -> bool {
        matches!(self.mode, Mode::Believe | Mode::Finish)
    }
}

/// 1, 1, 2, 1, 1, 2, 4, and so on, from position 1.
fn luby(mut position: u64) -> u64 {
    while !(position + 1).is_power_of_two() {
        position -= (1 << position.ilog2()) - 1;
    }
    position.div_ceil(2)
}
