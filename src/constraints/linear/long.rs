//! A long sum, which follows its totals from event to event.
//!
//! A pass over the terms finds nothing while the slack covers the spread of each, so it waits until
//! then. A sum of bits makes a few passes on the way to a solution, and not one for each bit.

use super::Comparison;
use super::sum::{Group, Sum};
use crate::engine::{Conflict, Domains, Event, Propagator, Reason, State, Var};

/// A pass over fewer terms than this is as quick as keeping count.
pub(super) const MIN_TERMS: usize = 32;

pub struct LongSum {
    sum: Sum,
    /// `None` where it hears no events, as inside another propagator. It then makes every pass.
    tally: Option<Tally>,
}

struct Tally {
    /// By position in the scope.
    group_of: Vec<u32>,
    /// By group: the least and the greatest that it adds.
    ranges: Vec<[State; 2]>,
    totals: [State; 2],
    /// The groups whose least is not their greatest.
    open: State,
    /// No group's range is wider.
    widest: State,
}

impl LongSum {
    pub fn new(sum: Sum) -> Self {
        Self { sum, tally: None }
    }
}

fn add(domains: &mut Domains, state: State, change: i64) {
    if change != 0 {
        domains.set_state(state, domains.state(state) + change);
    }
}

impl Propagator for LongSum {
    fn scope(&self) -> Vec<Var> {
        self.sum.scope()
    }

    fn subscribe(&mut self, domains: &mut Domains) -> bool {
        let groups = &self.sum.groups;
        let range = |group| self.sum.range(group, domains);
        let Ok(ranges) = groups.iter().map(range).collect::<Result<Vec<_>, _>>() else {
            return false;
        };
        let places = |(at, group): (u32, &Group)| group.members.clone().map(move |_| at);
        let open = ranges.iter().filter(|[low, high]| low < high).count();
        self.tally = Some(Tally {
            group_of: (0..).zip(groups).flat_map(places).collect(),
            ranges: ranges.iter().map(|range| range.map(|end| domains.new_state(end))).collect(),
            totals: [0, 1].map(|end| domains.new_state(ranges.iter().map(|it| it[end]).sum())),
            open: domains.new_state(open as i64),
            widest: domains.new_state(i64::MAX),
        });
        true
    }

    fn on_event(&mut self, position: usize, _: Event, domains: &mut Domains) -> bool {
        let Self { sum, tally: Some(tally) } = self else { return true };
        let group = tally.group_of[position] as usize;
        let Ok(now) = sum.range(&sum.groups[group], domains) else { return true };
        let before = tally.ranges[group].map(|state| domains.state(state));
        for end in [0, 1] {
            add(domains, tally.ranges[group][end], now[end] - before[end]);
            add(domains, tally.totals[end], now[end] - before[end]);
        }
        add(domains, tally.open, i64::from(now[0] < now[1]) - i64::from(before[0] < before[1]));

        let [least, greatest] = tally.totals.map(|state| domains.state(state));
        let (open, widest) = (domains.state(tally.open), domains.state(tally.widest));
        match sum.comparison {
            Comparison::AtMost => sum.bound - least < widest,
            Comparison::Equal => {
                open <= 2 || (sum.bound - least).min(greatest - sum.bound) < widest
            }
            Comparison::Unequal => open <= 1,
        }
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        domains.spend(self.sum.vars.len())?;
        if let Some(Tally { ranges, widest, .. }) = &self.tally {
            let spreads =
                ranges.iter().map(|&[low, high]| domains.state(high) - domains.state(low));
            domains.set_state(*widest, spreads.max().unwrap_or(0));
        }
        self.sum.propagate(domains)
    }

    fn explain(&mut self, domains: &mut Domains, reason: &mut Reason) -> bool {
        self.sum.explain(domains, reason)
    }

    fn cost(&self) -> u8 {
        self.sum.cost()
    }
}
