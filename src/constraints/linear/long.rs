//! A long sum, which follows its totals from event to event.
//!
//! A pass over the terms finds nothing while the slack covers the spread of each, so it waits until
//! then. A sum of bits makes a few passes on the way to a solution, and not one for each bit. The
//! widest few terms are narrowed without a pass, since a total moves at every step.

use std::cmp::Reverse;

use super::Comparison;
use super::sum::{Group, Sum, extreme_totals};
use crate::engine::{Conflict, Domains, Event, Propagator, Reason, State, Var};

/// A pass over fewer terms than this is as quick as keeping count.
pub(super) const MIN_TERMS: usize = 32;
const LEADERS: usize = 3;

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
    /// The groups that were widest at first.
    leaders: [usize; LEADERS],
    /// No other group's range is wider.
    widest: State,
}

impl Tally {
    fn spread(&self, group: usize, domains: &Domains) -> i64 {
        let [low, high] = self.ranges[group].map(|state| domains.state(state));
        high - low
    }

    fn slack(&self, sum: &Sum, domains: &Domains) -> [i64; 2] {
        sum.slack(self.totals.map(|state| domains.state(state)))
    }

    /// Whether a pass could narrow a group that is no leader.
    fn needs_pass(&self, sum: &Sum, domains: &Domains) -> bool {
        let ([rise, fall], open) = (self.slack(sum, domains), domains.state(self.open));
        match sum.comparison {
            Comparison::Unequal => open <= 1,
            Comparison::Equal if open <= 2 => true,
            _ => rise.min(fall) < domains.state(self.widest),
        }
    }

    /// The leaders that are wider than the slack.
    fn pressed(&self, sum: &Sum, domains: &Domains) -> [Option<usize>; LEADERS] {
        let ([rise, fall], binds) =
            (self.slack(sum, domains), sum.comparison != Comparison::Unequal);
        self.leaders.map(|at| (binds && rise.min(fall) < self.spread(at, domains)).then_some(at))
    }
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
        let mut by_spread = Vec::from_iter(0..groups.len());
        by_spread.sort_by_key(|&at| Reverse(ranges[at][1] - ranges[at][0]));
        let Some(&leaders) = by_spread.first_chunk() else { return false };
        self.tally = Some(Tally {
            leaders,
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
        tally.needs_pass(sum, domains) || tally.pressed(sum, domains) != [None; LEADERS]
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let Self { sum, tally } = self;
        match tally {
            Some(tally) if !tally.needs_pass(sum, domains) => {
                for at in tally.pressed(sum, domains).into_iter().flatten() {
                    let totals = extreme_totals(domains, sum.members(&sum.groups[at]))?;
                    sum.narrow(&sum.groups[at], totals, tally.slack(sum, domains), domains)?;
                }
                return Ok(());
            }
            Some(tally) => {
                let others = (0..sum.groups.len()).filter(|at| !tally.leaders.contains(at));
                let widest = others.map(|at| tally.spread(at, domains)).max();
                domains.set_state(tally.widest, widest.unwrap_or(0));
            }
            None => {}
        }
        domains.spend(sum.vars.len())?;
        sum.propagate(domains)
    }

    fn explain(&mut self, domains: &mut Domains, reason: &mut Reason) -> bool {
        self.sum.explain(domains, reason)
    }

    fn cost(&self) -> u8 {
        self.sum.cost()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use rand::RngExt;

    use super::*;
    use crate::constraints::shared::Presolved;
    use crate::constraints::{Linear, Relation};
    use crate::network::{Network, Origin};
    use crate::presolve::Compiled;
    use crate::search::propagation::Fixpoint;
    use crate::stop::Stop;
    use crate::testing::{brute_force, for_each_seed, pick};

    #[test]
    fn it_removes_what_a_pass_after_every_write_does() {
        let mut conflicts = 0;
        for_each_seed(100, |random| {
            let mut network = Network::new();
            let term = |_| (pick(random, &[-3, 1, 1, 1, 2]), network.variable("v", 0..=3).unwrap());
            let mut terms: Vec<_> = (0..MIN_TERMS).map(term).collect();
            let total = network.variable("total", -20..=pick(random, &[-20, 20])).unwrap();
            terms.push((pick(random, &[-1, 2]), total));
            network.distinct(&Vec::from_iter(terms[..3].iter().map(|term| term.1))).unwrap();
            let comparison =
                pick(random, &[Comparison::Equal, Comparison::AtMost, Comparison::Unequal]);
            let linear = Linear { terms, comparison, bound: random.random_range(0..40) };
            let bare = Arc::new(Compiled::new(Arc::new(network.clone())).unwrap());
            let plain = Box::new(Sum::new(&linear, bare.peer_terms(&linear.terms)));
            network.post(Relation::from(linear), Origin::default());
            let whole = Arc::new(Compiled::new(Arc::new(network.clone())).unwrap());

            let mut both =
                [Fixpoint::new(bare, &[], vec![plain]), Fixpoint::new(whole, &[], Vec::new())];
            let mut path = Vec::<[usize; 2]>::new();
            for _ in 0..100 {
                let [plain, long] = both.each_mut().map(|it| {
                    let outcome = it.run(&mut Stop::default().start());
                    outcome.ok().map(|()| brute_force::remaining(&network, &it.domains))
                });
                assert_eq!(plain, long);
                conflicts += usize::from(plain.is_none());
                let is_open = |var: &Var| !both[0].domains.is_fixed(*var);
                if plain.is_none() || !network.vars().any(|var| is_open(&var)) {
                    let depth = path.len().saturating_sub(random.random_range(1..5));
                    let Some(marks) = path.drain(depth..).next() else { return };
                    both.iter_mut().zip(marks).for_each(|(it, mark)| it.undo_to(mark));
                }
                let domains = &both[0].domains;
                let var = pick(
                    random,
                    &Vec::from_iter(network.vars().filter(|&it| !domains.is_fixed(it))),
                );
                let value = pick(random, &Vec::from_iter(domains.values(var)));
                let other = pick(random, network.variables());
                path.push(both.each_ref().map(Fixpoint::mark));
                for Fixpoint { domains, .. } in &mut both {
                    domains.assign(var, value).unwrap();
                    domains.assign(other, domains.max(other)).unwrap();
                }
            }
        });
        assert!(conflicts > 100, "only {conflicts} conflicts");
    }
}
