//! Ends work early, on a deadline or on request.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// The most steps of work between two looks at the clock.
const MAX_STRIDE: u32 = 128;
const FIRST_STRIDE: u32 = 2;
/// A step on a domain of a million values takes milliseconds, and then each is followed by a look.
const SLOW_STRIDE: Duration = Duration::from_millis(10);

/// When work on a puzzle must end.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stop {
    /// For each puzzle.
    pub timeout: Option<Duration>,
    pub interrupt: Option<Arc<AtomicBool>>,
}

impl Stop {
    pub fn is_interrupted(&self) -> bool {
        self.interrupt.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed))
    }

    /// Starts the clock for one puzzle.
    pub fn start(&self) -> Watch<'_> {
        let paced = self.timeout.map(|_| Instant::now());
        let deadline = paced.zip(self.timeout).and_then(|(now, timeout)| now.checked_add(timeout));
        Watch { stop: self, deadline, stride: FIRST_STRIDE, steps_left: FIRST_STRIDE, paced }
    }

    /// For a puzzle that has already had some of its time.
    pub fn after(&self, spent: Duration) -> Self {
        Self { timeout: self.timeout.map(|timeout| timeout.saturating_sub(spent)), ..self.clone() }
    }
}

/// The work was ended before it had an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stopped;

/// A running [`Stop`], cheap enough to ask at every step.
#[derive(Clone)]
pub(crate) struct Watch<'a> {
    stop: &'a Stop,
    deadline: Option<Instant>,
    stride: u32,
    steps_left: u32,
    /// When the last stride ended.
    paced: Option<Instant>,
}

impl Watch<'_> {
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
        if is_late || self.stop.is_interrupted() { Err(Stopped) } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn after_a_slow_stride_every_step_is_looked_at() {
        let flag = Arc::new(AtomicBool::new(false));
        let stop = Stop { timeout: None, interrupt: Some(Arc::clone(&flag)) };
        let long_ago = Instant::now() - 2 * SLOW_STRIDE;
        let mut watch = Watch { steps_left: 1, paced: Some(long_ago), ..stop.start() };
        assert_eq!(watch.step(), Ok(()));
        watch.paced = Some(long_ago);
        flag.store(true, Ordering::Relaxed);
        assert_eq!(watch.step(), Err(Stopped));
    }
}
