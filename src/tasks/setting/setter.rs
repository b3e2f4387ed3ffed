//! One puzzle in the hands of the setter's tools.

use std::sync::Arc;

use super::clues::Clues;
use crate::engine::Var;
use crate::error::Result;
use crate::network::Network;
use crate::search::{Givens, Monitor, Strategy, Tally};

/// Its tools share one timeout.
pub(crate) struct Setter<'a> {
    pub(super) strategy: &'a Strategy,
    pub(super) givens: Givens<'a>,
    /// Hears how much of a tool's work is done, and how much there is.
    pub(super) progress: &'a dyn Fn(u64, u64),
    pub(super) monitor: Monitor<'a>,
}

impl<'a> Setter<'a> {
    /// If the puzzle has `givens` they are its only clues, and the whole network is its rules.
    pub fn new(strategy: &'a Strategy, givens: Givens<'a>, progress: &'a dyn Fn(u64, u64)) -> Self {
        Self { strategy, givens, progress, monitor: Monitor::start(strategy.stop()) }
    }

    /// The counters of all its searches so far.
    pub fn tally(&self) -> Tally {
        self.monitor.tally
    }

    pub(super) fn network(&self) -> &'a Arc<Network> {
        &self.strategy.compiled.network
    }

    /// The values that are given, whether by codes or by the network.
    pub fn given_values(&self) -> Vec<(Var, i64)> {
        let network = self.network();
        let single = network.restrictions().filter(|(_, values)| values.len() == 1);
        let fixed = single.filter_map(|(var, values)| Some((var, values.bounds()?.0)));
        let coded = self.givens.values().map(|(at, value)| (network.variables()[at], value));
        fixed.chain(coded).collect()
    }

    pub(super) fn clues(&self) -> Result<Clues<'a>> {
        match self.givens.codes(0) {
            [] => Clues::of_network(self.network()),
            _ => Ok(Clues::of_givens(self.network(), self.givens.restrictions())),
        }
    }
}
