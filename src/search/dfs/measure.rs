//! A depth-first search of one puzzle, observed closely enough to compare it with another.

use std::ops::ControlFlow;

use super::Dfs;
use crate::engine::Domains;
use crate::error::Result;
use crate::platform::ThreadTime;
use crate::search::interface::Search;
use crate::search::propagation::Usages;
use crate::search::{Givens, SolutionSink, Stats};
use crate::stop::{Stop, Stopped};

/// What propagation made of a puzzle before any guess.
pub(crate) enum Root {
    /// The search was stopped first.
    Unknown,
    Refuted,
    Reached(Domains),
}

pub(crate) struct Measurement {
    pub stats: Stats,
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
        sink: &mut dyn SolutionSink,
    ) -> Result<Measurement> {
        if !puzzle.codes(0).is_empty() {
            let _ = self.return_to_root(&mut stop.start());
        }
        if is_metered {
            self.fixpoint.attach_meter();
        }
        let (started, mut timer) = (ThreadTime::now(), stop.start());
        self.begin(puzzle, &mut timer);
        let (standing, mut first) = (self.standing(), None);
        let stats = self.run(limit, &mut timer, &mut (), |dfs| {
            if first.is_none() {
                dfs.solution(first.insert(Vec::new()));
            }
            ControlFlow::Continue(())
        })?;
        let seconds = started.elapsed().as_secs_f64();
        let _ = first.map(|first| sink.solution(&first));
        Ok(Measurement {
            stats: Stats { seconds, ..stats },
            root: match standing {
                Err(Stopped) => Root::Unknown,
                Ok(None) => Root::Refuted,
                Ok(Some(mark)) => Root::Reached(self.domains_at(mark)),
            },
            usages: self.fixpoint.detach_meter(),
        })
    }
}
