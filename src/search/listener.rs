//! Hears the search of one puzzle through a closure.

use std::ops::ControlFlow;

use super::{End, Report, Tally};

pub(crate) struct Listener<F> {
    visit: F,
    pub tally: Tally,
}

impl<F: FnMut(&[i64]) -> ControlFlow<()>> Listener<F> {
    pub fn new(visit: F) -> Self {
        // After an interrupt nothing may be reported, which must not pass for a refutation.
        Self { visit, tally: Tally { end: End::Stopped, ..Tally::default() } }
    }
}

impl<F: FnMut(&[i64]) -> ControlFlow<()>> Report for Listener<F> {
    fn solution(&mut self, assignment: &[i64]) -> ControlFlow<()> {
        (self.visit)(assignment)
    }

    fn finish(&mut self, tally: &Tally) {
        self.tally = *tally;
    }
}
