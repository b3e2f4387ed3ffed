//! Gives bits to intervals that the constraints leave few values.
//!
//! A variable is often declared far wider than it can be. With bits it has holes, cliques and lanes.

use std::sync::Arc;

use crate::engine::Var;
use crate::presolve::MAX_CHEAP_VALUES;
use crate::search::{Givens, Strategy};
use crate::stop::Stop;

impl Strategy {
    /// The same for the network within the bounds at its root. `None` if that would gain no bits.
    /// It has the same solutions, but its constraints can no longer be left out.
    pub(super) fn tightened(&self, stop: &Stop) -> Option<Self> {
        let network = &self.compiled.network;
        let wants_bits =
            |&var: &Var| self.compiled.is_interval(var) && !network.declared(var).is_quantity;
        let intervals = || network.vars().filter(wants_bits);
        intervals().next().filter(|_| !self.settings.skips_derived)?;
        let mut dfs = self.dfs();
        dfs.begin(Givens::BARE, &mut stop.start());
        let root = dfs.posed_domains()?;
        intervals().find(|&var| (2..=MAX_CHEAP_VALUES).contains(&(root.size(var) as u64)))?;
        let network = network.within(intervals().map(|var| (var, root.min(var), root.max(var))));
        Self::new(Arc::new(network), self.settings.clone()).ok()
    }
}
