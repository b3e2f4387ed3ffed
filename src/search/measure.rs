//! A depth-first search of one puzzle, observed closely enough to compare it with another.

use super::propagation::Usages;
use super::walk::{Step, Walk};
use super::{Dfs, End, Givens, Report, Tally};
use crate::engine::Domains;
use crate::error::Result;
use crate::platform::ThreadTime;
use crate::stop::{Stop, Stopped};

/// What propagation made of a puzzle before any guess.
pub(crate) enum Root {
    /// The search was stopped first.
    Unknown,
    Refuted,
    Reached(Domains),
}

pub(crate) struct Measurement {
    pub tally: Tally,
    pub root: Root,
    /// Empty unless they were asked for.
    pub usages: Usages,
}

impl Dfs {
    /// Searches for up to `limit` solutions, or with no limit never guesses. Only the first
    /// solution is reported, once the clock has stopped.
    ///
    /// What follows from the network alone is no puzzle's cost, unless the puzzle has no givens.
    pub fn measure(
        &mut self,
        puzzle: Givens,
        limit: Option<u64>,
        is_metered: bool,
        stop: &Stop,
        report: &mut dyn Report,
    ) -> Result<Measurement> {
        if !puzzle.codes(0).is_empty() {
            let _ = self.return_to_root(&mut stop.start());
        }
        if is_metered {
            self.fixpoint().attach_meter();
        }
        let (started, mut watch) = (ThreadTime::now(), stop.start());
        let is_open = self.begin(puzzle, 0, &mut watch);
        let standing = self.standing();
        let (mut solutions, mut first) = (0, Vec::new());
        let end = loop {
            if is_open && limit.is_none() {
                break End::Stuck;
            }
            match self.next(u64::MAX, &mut watch)? {
                Step::Solution => solutions += 1,
                Step::Exhausted => break End::Exhausted,
                Step::Paused | Step::Stopped => break End::Stopped,
            }
            if solutions == 1 {
                self.solution(&mut first);
            }
            if solutions == limit.unwrap_or(1) {
                break End::Limit;
            }
        };
        let seconds = started.elapsed().as_secs_f64();
        if solutions > 0 {
            let _ = report.solution(&first);
        }
        Ok(Measurement {
            tally: Tally { solutions, end, seconds, ..self.effort().into() },
            root: match standing {
                Err(Stopped) => Root::Unknown,
                Ok(None) => Root::Refuted,
                Ok(Some(_)) => Root::Reached(self.first_domains()),
            },
            usages: self.fixpoint().detach_meter(),
        })
    }
}
