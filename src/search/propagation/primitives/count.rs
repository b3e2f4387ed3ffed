//! How many of some tests hold. Tests for one value in cells that must differ count at most once.

use super::Probe;
use crate::engine::{Conflict, Domains, Propagator, Var, cost};
use crate::lists::Lists;
use crate::presolve::PeerTests;

pub struct Count {
    /// In each group, at most one holds.
    groups: Lists<Probe>,
    /// Groups in which one is known to hold. They are left out of the others.
    certain: i64,
    total: Var,
}

impl Count {
    pub fn new(groups: &[PeerTests], total: Var, domains: &Domains) -> Self {
        let open = groups.iter().filter(|group| !group.is_certain);
        let open: Lists<Probe> = open
            .map(|group| group.tests.iter().map(|test| Probe::of_test(test, domains)))
            .collect();
        Self { certain: (groups.len() - open.len()) as i64, groups: open, total }
    }
}

/// How many of a group may hold, and whether one does.
fn outlook(group: &[Probe], domains: &Domains) -> (usize, bool) {
    let outlooks = group.iter().map(|probe| probe.outlook(domains));
    outlooks.fold((0, false), |all, (may_hold, may_fail)| {
        (all.0 + usize::from(may_hold), all.1 | !may_fail)
    })
}

impl Propagator for Count {
    fn scope(&self) -> Vec<Var> {
        self.groups.iter().flatten().map(|probe| probe.var).chain([self.total]).collect()
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let (mut certain, mut possible) = (self.certain, self.certain);
        for (places, holds) in self.groups.iter().map(|group| outlook(group, domains)) {
            certain += i64::from(holds);
            possible += i64::from(places > 0);
        }
        domains.restrict(self.total, certain, possible)?;
        let needs_all = domains.min(self.total) == possible;
        if certain < possible && (needs_all || domains.max(self.total) == certain) {
            for group in self.groups.iter() {
                let (places, holds) = outlook(group, domains);
                if holds || (needs_all && places > 1) {
                    continue;
                }
                for probe in group {
                    if probe.outlook(domains).0 {
                        probe.force(domains, needs_all)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn cost(&self) -> u8 {
        cost::ONE_PASS
    }
}
