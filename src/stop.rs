//! Ends work early, on a deadline or on request.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::error::Error;
use crate::platform::Instant;

/// The most steps of work between two looks at the clock.
const MAX_STRIDE: u32 = 128;
const FIRST_STRIDE: u32 = 2;
/// A step on a domain of a million values takes milliseconds, and then each is followed by a look.
const SLOW_STRIDE: Duration = Duration::from_millis(10);
/// Words or edges visited: about a millisecond.
const WORK_PER_LOOK: usize = 1 << 20;

/// Ends work from another thread. Its clones are the same token.
#[derive(Clone, Debug, Default)]
pub struct CancelToken(Arc<AtomicBool>);

impl CancelToken {
    /// A token that has not been cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Ends, as a timeout would, all work that was given this token, now or later.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// When work on a puzzle must end.
#[derive(Clone, Debug)]
pub(crate) struct Stop {
    /// For each puzzle.
    pub timeout: Option<Duration>,
    /// Once the clock of a puzzle has been [`pinned`](Self::pinned).
    pub deadline: Option<Instant>,
    pub cancel: Option<CancelToken>,
    /// Setting up is not stopped in this time, so an ordinary model compiles under any timeout.
    pub setup_grace: Duration,
}

impl Default for Stop {
    fn default() -> Self {
        Self {
            timeout: None,
            deadline: None,
            cancel: None,
            setup_grace: Duration::from_millis(100),
        }
    }
}

impl Stop {
    pub fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(CancelToken::is_cancelled)
    }

    /// Starts the clock for one puzzle, unless it is pinned.
    pub fn start(&self) -> Timer<'_> {
        let paced = self.timeout.map(|_| Instant::now());
        let deadline = paced.zip(self.time_left()).and_then(|(now, left)| now.checked_add(left));
        Timer { stop: self, deadline, stride: FIRST_STRIDE, steps_left: FIRST_STRIDE, paced }
    }

    /// Starts one clock for all the phases of a puzzle.
    pub fn pinned(&self) -> Self {
        Self { deadline: self.start().deadline, ..self.clone() }
    }

    /// For a part of the work, which also ends after so long. It keeps a deadline that is pinned.
    pub fn after(&self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self.clone() }
    }

    /// For work that starts now.
    pub fn time_left(&self) -> Option<Duration> {
        let left = |deadline: Instant| deadline.saturating_duration_since(Instant::now());
        self.timeout.map(|timeout| self.deadline.map_or(timeout, left).min(timeout))
    }

    pub fn start_setup(&self) -> Setup<'_> {
        Setup { timer: self.start(), started: Instant::now() }
    }
}

/// Watches over the building of what a search needs. Loops are cut short rather than left with an
/// error, so whoever started it must [`look`](Self::look) before using what they built.
pub(crate) struct Setup<'a> {
    timer: Timer<'a>,
    started: Instant,
}

impl Setup<'_> {
    pub fn finish(&self) -> Result<(), Error> {
        self.look().map_err(|Stopped| Error::stopped("the model was stopped while compiling"))
    }

    pub fn look(&self) -> Result<(), Stopped> {
        let is_in_grace = || self.started.elapsed() < self.timer.stop.setup_grace;
        self.timer.verdict(Instant::now).or_else(|it| is_in_grace().then_some(()).ok_or(it))
    }

    /// The items, for as long as there is time.
    pub fn cut<T>(&self, items: impl IntoIterator<Item = T>) -> impl Iterator<Item = T> {
        items.into_iter().take_while(|_| self.look().is_ok())
    }
}

/// The work was ended before it had an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stopped;

impl From<Stopped> for Error {
    fn from(_: Stopped) -> Self {
        Self::stopped("the search was stopped")
    }
}

/// `None` for work that was stopped, and an error only for work that failed.
pub(crate) fn unless_stopped<T>(outcome: Result<T, Error>) -> Result<Option<T>, Error> {
    outcome.map(Some).or_else(|error| if error.is_stop() { Ok(None) } else { Err(error) })
}

/// A running [`Stop`], cheap enough to ask at every step.
#[derive(Clone)]
pub(crate) struct Timer<'a> {
    stop: &'a Stop,
    deadline: Option<Instant>,
    stride: u32,
    steps_left: u32,
    /// When the last stride ended.
    paced: Option<Instant>,
}

impl Timer<'_> {
    /// For a puzzle that has already had some of its time.
    pub fn brought_forward(self, spent: Duration) -> Self {
        let earlier = |deadline: Instant| deadline.checked_sub(spent).unwrap_or(deadline);
        Self { deadline: self.deadline.map(earlier), ..self }
    }

    #[inline]
    pub fn step(&mut self) -> Result<(), Stopped> {
        self.steps_left -= 1;
        if self.steps_left == 0 { self.pace() } else { Ok(()) }
    }

    /// Fits the next stride to how long the last one took, and looks.
    #[cold]
    fn pace(&mut self) -> Result<(), Stopped> {
        let now = Instant::now();
        let was_slow = self.paced.replace(now).is_some_and(|last| now - last > SLOW_STRIDE);
        self.stride = if was_slow { 1 } else { MAX_STRIDE.min(2 * self.stride) };
        self.steps_left = self.stride;
        // While strides are short and quick there is no hurry, so a tiny puzzle beats any timeout.
        if was_slow || self.stride == MAX_STRIDE { self.verdict(|| now) } else { Ok(()) }
    }

    #[cold]
    pub fn look(&mut self) -> Result<(), Stopped> {
        self.verdict(Instant::now)
    }

    fn verdict(&self, now: impl FnOnce() -> Instant) -> Result<(), Stopped> {
        let is_late = self.deadline.is_some_and(|deadline| now() >= deadline);
        if is_late || self.stop.is_cancelled() { Err(Stopped) } else { Ok(()) }
    }
}

/// A copy of a [`Timer`] that a store can carry, for work that sees nothing but the store.
#[derive(Clone, Debug, Default)]
pub(crate) struct Alarm {
    deadline: Option<Instant>,
    cancel: Option<CancelToken>,
    /// Since the last look.
    work: usize,
    pub has_rung: bool,
}

impl Alarm {
    #[inline]
    pub fn set(&mut self, timer: &Timer) {
        (self.deadline, self.has_rung) = (timer.deadline, false);
        let address = |token: &CancelToken| Arc::as_ptr(&token.0);
        if self.cancel.as_ref().map(address) != timer.stop.cancel.as_ref().map(address) {
            self.cancel.clone_from(&timer.stop.cancel);
        }
    }

    #[inline]
    pub fn spend(&mut self, work: usize) -> Result<(), Stopped> {
        self.work += work;
        if self.work >= WORK_PER_LOOK {
            self.look();
        }
        if self.has_rung { Err(Stopped) } else { Ok(()) }
    }

    #[cold]
    fn look(&mut self) {
        self.work = 0;
        self.has_rung = self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
            || self.cancel.as_ref().is_some_and(CancelToken::is_cancelled);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pinned_clock_does_not_start_again() {
        let stop = Stop { timeout: Some(Duration::from_secs(3600)), ..Stop::default() };
        assert_eq!(stop.pinned().start().look(), Ok(()));
        let spent = Stop { deadline: Some(Instant::now()), ..stop };
        assert_eq!(spent.pinned().start().look(), Err(Stopped));
    }

    #[test]
    fn after_a_slow_stride_every_step_is_looked_at() {
        let token = CancelToken::new();
        let stop = Stop { cancel: Some(token.clone()), ..Stop::default() };
        let long_ago = Instant::now() - 2 * SLOW_STRIDE;
        let mut timer = Timer { steps_left: 1, paced: Some(long_ago), ..stop.start() };
        assert_eq!(timer.step(), Ok(()));
        timer.paced = Some(long_ago);
        token.cancel();
        assert_eq!(timer.step(), Err(Stopped));
    }
}
