//! Bounds the total by the groups in which a test does and may hold, and forces them at either end.

use crate::constraints::Member;
use crate::constraints::member::MemberMask;
use crate::constraints::shared::{PeerGroup, explain_gap};
use crate::engine::{Conflict, Domains, Propagator, Reason, Var, cost};
use crate::lists::Lists;

pub struct Counter {
    /// In each group, at most one holds.
    groups: Lists<MemberMask>,
    /// Groups in which one is known to hold. They are left out of the others.
    certain: i64,
    total: Var,
}

impl Counter {
    pub fn new(tests: &[Member], groups: &[PeerGroup], total: Var, domains: &Domains) -> Self {
        let open = groups.iter().filter(|group| !group.is_certain);
        let open: Lists<MemberMask> = open
            .map(|group| group.positions.iter().map(|&at| MemberMask::new(&tests[at], domains)))
            .collect();
        Self { certain: (groups.len() - open.len()) as i64, groups: open, total }
    }
}

/// How many of a group may hold, and whether one does.
fn stats(group: &[MemberMask], domains: &Domains) -> (usize, bool) {
    let tests = group.iter().map(|test| test.may_hold_and_fail(domains));
    tests.fold((0, false), |all, (may_hold, may_fail)| {
        (all.0 + usize::from(may_hold), all.1 | !may_fail)
    })
}

impl Propagator for Counter {
    fn scope(&self) -> Vec<Var> {
        self.groups.iter().flatten().map(|test| test.var).chain([self.total]).collect()
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let (mut certain, mut possible) = (self.certain, self.certain);
        for (places, holds) in self.groups.iter().map(|group| stats(group, domains)) {
            certain += i64::from(holds);
            possible += i64::from(places > 0);
        }
        domains.restrict(self.total, certain, possible)?;
        let needs_all = domains.min(self.total) == possible;
        if certain < possible && (needs_all || domains.max(self.total) == certain) {
            for group in self.groups.iter() {
                let (places, holds) = stats(group, domains);
                if holds || (needs_all && places > 1) {
                    continue;
                }
                for test in group {
                    if test.may_hold_and_fail(domains).0 {
                        test.force(domains, needs_all)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// As few groups that hold, and that cannot, as put the count where the total is not.
    fn explain(&mut self, domains: &mut Domains, reason: &mut Reason) -> bool {
        let (mut holding, mut failing) = (Vec::new(), Vec::new());
        for group in self.groups.iter() {
            match group.iter().find(|test| !test.may_hold_and_fail(domains).1) {
                Some(test) => holding.push(std::slice::from_ref(test)),
                None if stats(group, domains).0 == 0 => failing.push(group),
                None => {}
            }
        }
        let all = self.certain + self.groups.len() as i64;
        let range = (self.certain + holding.len() as i64, all - failing.len() as i64);
        let Some((least, most)) = explain_gap(self.total, range, domains, reason) else {
            return false;
        };
        let needed = [least.saturating_sub(self.certain), all.saturating_sub(most)];
        for ((mut groups, holds), needed) in
            [(holding, true), (failing, false)].into_iter().zip(needed)
        {
            let is_free = |test: &MemberMask| {
                test.may_hold_and_fail(reason.root()) != (true, true)
                    || reason.assumed().is_some_and(|assumed| assumed.var() == test.var)
            };
            groups.sort_by_cached_key(|group| group.iter().filter(|test| !is_free(test)).count());
            let tests = groups.into_iter().take(needed.max(0) as usize).flatten();
            tests.for_each(|test| test.add_premises(holds, domains, reason));
        }
        true
    }

    fn cost(&self) -> u8 {
        cost::ONE_PASS
    }
}
