//! How many of some tests hold.

use super::Probe;
use crate::network::Var;
use crate::propagate::{Propagator, cost};
use crate::store::{Conflict, Domains};

pub struct Count {
    probes: Vec<Probe>,
    total: Var,
}

impl Count {
    pub fn new(probes: Vec<Probe>, total: Var) -> Self {
        Self { probes, total }
    }
}

impl Propagator for Count {
    fn scope(&self) -> Vec<Var> {
        self.probes.iter().map(|probe| probe.var).chain([self.total]).collect()
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let (mut certain, mut possible) = (0, 0);
        for (may_hold, may_fail) in self.probes.iter().map(|probe| probe.outlook(domains)) {
            certain += i64::from(!may_fail);
            possible += i64::from(may_hold);
        }
        domains.restrict(self.total, certain, possible)?;
        let needs_all = domains.min(self.total) == possible;
        if certain < possible && (needs_all || domains.max(self.total) == certain) {
            for probe in &self.probes {
                if probe.outlook(domains) == (true, true) {
                    probe.force(domains, needs_all)?;
                }
            }
        }
        Ok(())
    }

    fn cost(&self) -> u8 {
        cost::ONE_PASS
    }
}
