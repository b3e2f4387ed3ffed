//! Bounds the total by the groups in which a test does and may hold, and forces them at either end.

use crate::constraints::Member;
use crate::constraints::member::MemberMask;
use crate::constraints::shared::{PeerGroup, explain_gap};
use crate::engine::{Conflict, Domains, Event, Propagator, Reason, State, Var, cost};
use crate::lists::Lists;

pub struct Counter {
    /// In each group, at most one holds.
    groups: Lists<MemberMask>,
    /// Groups in which one is known to hold. They are left out of the others.
    certain: i64,
    total: Var,
    /// `None` unless it hears events. It then counts again at each call.
    tally: Option<Tally>,
}

/// A pass over fewer groups than this is as quick as keeping count.
const MIN_TALLIED_GROUPS: usize = 32;

struct Tally {
    /// By position in the scope.
    group_of: Vec<u32>,
    /// By group: 1 once it is known to hold or to fail.
    is_counted: Vec<State>,
    /// The groups that hold, and those that fail.
    counts: [State; 2],
}

impl Counter {
    pub fn new(tests: &[Member], groups: &[PeerGroup], total: Var, domains: &Domains) -> Self {
        let open = groups.iter().filter(|group| !group.is_certain);
        let open: Lists<MemberMask> = open
            .map(|group| group.positions.iter().map(|&at| MemberMask::new(&tests[at], domains)))
            .collect();
        Self { certain: (groups.len() - open.len()) as i64, groups: open, total, tally: None }
    }

    /// The least and the greatest that the count can be.
    #[inline]
    fn range(&self, domains: &Domains) -> (i64, i64) {
        let [holding, failing] = match &self.tally {
            Some(tally) => tally.counts.map(|count| domains.state(count)),
            None => {
                self.groups.iter().map(|group| standing(group, domains)).fold([0; 2], |all, it| {
                    [all[0] + i64::from(it.1), all[1] + i64::from(it.0 == 0)]
                })
            }
        };
        (self.certain + holding, self.certain + self.groups.len() as i64 - failing)
    }
}

/// How many of a group may hold, and whether one does.
fn standing(group: &[MemberMask], domains: &Domains) -> (usize, bool) {
    let tests = group.iter().map(|test| test.may_hold_and_fail(domains));
    tests.fold((0, false), |all, (may_hold, may_fail)| {
        (all.0 + usize::from(may_hold), all.1 | !may_fail)
    })
}

impl Propagator for Counter {
    fn scope(&self) -> Vec<Var> {
        self.groups.iter().flatten().map(|test| test.var).chain([self.total]).collect()
    }

    fn subscribe(&mut self, domains: &mut Domains) -> bool {
        if self.groups.len() < MIN_TALLIED_GROUPS {
            return false;
        }
        let places =
            (0..).zip(self.groups.iter()).flat_map(|(at, group)| group.iter().map(move |_| at));
        self.tally = Some(Tally {
            group_of: places.collect(),
            is_counted: self.groups.iter().map(|_| domains.new_state(0)).collect(),
            counts: [0; 2].map(|count| domains.new_state(count)),
        });
        (0..self.groups.total())
            .for_each(|position| _ = self.on_event(position, Event::Removal, domains));
        true
    }

    fn on_event(&mut self, position: usize, _: Event, domains: &mut Domains) -> bool {
        if let Some(Tally { group_of, is_counted, counts }) = &self.tally
            && let Some(group) = group_of.get(position).map(|&group| group as usize)
        {
            let (places, holds) = standing(&self.groups[group], domains);
            if domains.state(is_counted[group]) == 1 {
                return false;
            } else if holds || places == 0 {
                let count = counts[usize::from(!holds)];
                domains.set_state(count, domains.state(count) + 1);
                domains.set_state(is_counted[group], 1);
            }
            return places <= 1 || holds;
        }
        true
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let (certain, possible) = self.range(domains);
        domains.restrict(self.total, certain, possible)?;
        let needs_all = domains.min(self.total) == possible;
        if certain < possible && (needs_all || domains.max(self.total) == certain) {
            for group in self.groups.iter() {
                let (places, holds) = standing(group, domains);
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
                None if standing(group, domains).0 == 0 => failing.push(group),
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
