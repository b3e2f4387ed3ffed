//! Ends work early, on a deadline or on request.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// Steps of work between two looks at the clock.
const STEPS_PER_LOOK: u32 = 128;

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
        let deadline = self.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        Watch { stop: self, deadline, steps_left: STEPS_PER_LOOK }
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
    steps_left: u32,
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
        if self.steps_left == 0 { self.look() } else { Ok(()) }
    }

    #[cold]
    pub fn look(&mut self) -> Result<(), Stopped> {
        self.steps_left = STEPS_PER_LOOK;
        let is_late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if is_late || self.stop.is_interrupted() { Err(Stopped) } else { Ok(()) }
    }
}
