//! Ends the loading of a model that takes too many steps, or too long.

use super::diagnostic::{Diagnostic, Result};
use crate::stop::Timer;

/// Expressions evaluated, items walked and variables declared, in one pass over a model.
const MAX_STEPS: u64 = 20_000_000;
/// A few milliseconds. Most models are done sooner, and so load under any timeout.
const STEPS_PER_CHECK: u64 = 1 << 16;

pub(super) struct StepBudget<'a> {
    steps: u64,
    /// Up to this many steps, there is nothing to check.
    unchecked: u64,
    timer: Timer<'a>,
    pub is_stopped: bool,
}

impl<'a> StepBudget<'a> {
    pub fn new(timer: Timer<'a>) -> Self {
        Self { steps: 0, unchecked: STEPS_PER_CHECK, timer, is_stopped: false }
    }

    #[inline]
    pub fn pay(&mut self, steps: impl TryInto<u64>) -> Result<()> {
        self.steps = self.steps.saturating_add(steps.try_into().unwrap_or(u64::MAX));
        if self.steps > self.unchecked { self.check() } else { Ok(()) }
    }

    /// One step, which is checked with the next payment.
    #[inline]
    pub fn pay_one_unchecked(&mut self) {
        self.steps = self.steps.saturating_add(1);
    }

    /// For work that has a limit of its own, but took as long as this many steps.
    #[inline]
    pub fn pass_time(&mut self, steps: u64) -> Result<()> {
        self.unchecked = self.unchecked.saturating_sub(steps);
        if self.steps >= self.unchecked { self.check() } else { Ok(()) }
    }

    #[cold]
    fn check(&mut self) -> Result<()> {
        if self.steps > MAX_STEPS {
            return Err(Diagnostic::past_limit(MAX_STEPS, "evaluation steps"));
        } else if self.timer.look().is_err() {
            self.is_stopped = true;
            return Err(Diagnostic::new("stopped"));
        }
        self.unchecked = MAX_STEPS.min(self.steps + STEPS_PER_CHECK);
        Ok(())
    }
}
