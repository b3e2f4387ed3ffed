//! A setter's tools: what is still possible, what clashes, what is spare, and new puzzles.

mod batch;
mod blank;
mod cages;
mod candidates;
mod check;
mod clues;
mod design;
mod draft;
mod editing;
mod equivalence;
mod estimate;
mod fairness;
mod generate;
mod jigsaw;
mod library;
mod minimize;
mod openings;
mod placements;
mod redundant;
mod relaxations;
mod resample;
mod suggest;
mod switches;
mod symmetry;
#[cfg(test)]
mod tests;
mod worker;

use std::sync::Arc;

use crate::engine::Var;
use crate::error::Result;
use crate::network::Network;
use crate::search::{Givens, Monitor, Stats, Strategy};
pub use candidates::Candidates;
pub use check::Diagnosis;
pub use clues::Clue;
use clues::Clues;
pub use design::Design;
pub use draft::Draft;
pub(crate) use editing::{check_whole, erased};
pub use estimate::Estimate;
pub(crate) use generate::{Generated, Generator};
pub(crate) use library::check_cap;
pub(crate) use minimize::Removal;
use openings::has_openings;
pub(crate) use placements::Role;
pub(crate) use redundant::Redundancy;
pub use suggest::Suggestion;
pub(crate) use suggest::{MAX_COUNTED, Remainder, Suggestions};
pub(crate) use symmetry::Symmetry;

/// One puzzle for the tools, which share one timeout.
pub(crate) struct Setter<'a> {
    strategy: &'a Strategy,
    givens: Givens<'a>,
    /// Hears how much of a tool's work is done, and how much there is.
    progress: &'a dyn Fn(u64, u64),
    monitor: Monitor<'a>,
}

impl<'a> Setter<'a> {
    /// If the puzzle has `givens` they are its only clues, and the whole network is its rules.
    pub fn new(strategy: &'a Strategy, givens: Givens<'a>, progress: &'a dyn Fn(u64, u64)) -> Self {
        Self { strategy, givens, progress, monitor: Monitor::start(strategy.stop()) }
    }

    /// The counters of all its searches so far.
    pub fn stats(&self) -> Stats {
        self.monitor.stats
    }

    fn network(&self) -> &'a Arc<Network> {
        &self.strategy.compiled.network
    }

    /// The values that are given, whether by codes or by the network.
    pub fn given_values(&self) -> Vec<(Var, i64)> {
        let network = self.network();
        let stated = network.constraints().iter().filter_map(|it| {
            it.relation.as_member().filter(|member| network.is_printed(member.0, &it.origin))
        });
        let all = network.vars().map(|var| (var, network.values(var))).chain(stated);
        let single = all.filter(|(_, values)| values.len() == 1);
        let fixed = single.filter_map(|(var, values)| Some((var, values.bounds()?.0)));
        let coded = self.givens.values().map(|(at, value)| (network.variables()[at], value));
        fixed.chain(coded).collect()
    }

    fn clues(&self) -> Result<Clues<'a>> {
        match self.givens.codes(0) {
            [] => Clues::of_network(self.network()),
            _ => Ok(Clues::of_givens(self.network(), self.givens.restrictions())),
        }
    }
}
