//! The gates of sums and counts.

use super::Wiring;
use super::gates::{Layer, Loom};
use crate::constraints::{Linear, Sign, Test};
use crate::engine::Var;
use crate::presolve::PeerTests;

/// Terms that must differ are followed as sets of values, while there are at most this many sets.
const MAX_SETS: u64 = 256;

impl Wiring<'_> {
    pub(super) fn sum(&self, linear: &Linear, loom: &mut Loom) -> Option<Layer> {
        let mut parts = Vec::new();
        for (weight, vars) in self.compiled.peer_terms(&linear.terms) {
            for peers in vars.chunks(self.most_in_a_set(&vars)) {
                let mut totals = self.totals(peers, loom)?;
                totals.iter_mut().for_each(|total| total.0 *= weight);
                parts.push(totals);
            }
        }
        let Linear { sign, bound, .. } = *linear;
        let mut totals = match sign {
            Sign::Equal => add_up(&parts, bound, bound, loom)?,
            Sign::AtMost => add_up(&parts, i64::MIN, bound, loom)?,
            Sign::Unequal => add_up(&parts, i64::MIN, i64::MAX, loom)?,
        };
        totals.retain(|total| sign != Sign::Unequal || total.0 != bound);
        Some(totals)
    }

    pub(super) fn count(&self, tests: &[Test], total: Var, loom: &mut Loom) -> Option<Layer> {
        let mut parts = Vec::new();
        for PeerTests { tests, is_certain } in self.compiled.peer_tests(tests) {
            let mut found = Loom::start();
            for Test { var, values } in tests.into_iter().filter(|_| !is_certain) {
                let read = loom.read(self.of(*var));
                let holds = loom
                    .join(&read, &Loom::start(), |value, _| Some(values.contains(value).into()))?;
                found = loom.join(&found, &holds, |a, b| Some(a + b).filter(|&both| both <= 1))?;
            }
            found.iter_mut().for_each(|state| state.0 += i64::from(is_certain));
            parts.push(found);
        }
        parts.push(loom.read(self.of(total)).iter().map(|&(total, node)| (-total, node)).collect());
        add_up(&parts, 0, 0, loom)
    }

    fn most_in_a_set(&self, peers: &[Var]) -> usize {
        let values = self.compiled.frames[peers[0].index()].width as u64;
        let mut sets = 1;
        let fits = |&size: &u64| {
            sets = sets * (values + 1).saturating_sub(size) / size;
            sets <= MAX_SETS && values < u64::from(i64::BITS)
        };
        (1..=peers.len() as u64).take_while(fits).count().max(1)
    }

    /// The totals of variables that all differ.
    fn totals(&self, peers: &[Var], loom: &mut Loom) -> Option<Layer> {
        let (&last, others) = peers.split_last()?;
        if others.is_empty() {
            return Some(loom.read(self.of(last)));
        }
        let base = self.compiled.frames[last.index()].base;
        let with = |set: i64, value: i64| Some(set | 1 << (value - base)).filter(|&new| new != set);
        let mut sets = Loom::start();
        for &var in others {
            let read = loom.read(self.of(var));
            sets = loom.join(&sets, &read, with)?;
        }
        let total = |mut set: i64| {
            let mut total = 0;
            while set != 0 {
                total += base + i64::from(set.trailing_zeros());
                set &= set - 1;
            }
            total
        };
        let read = loom.read(self.of(last));
        loom.join(&sets, &read, |set, value| with(set, value).map(total))
    }
}

/// The totals from `low` to `high` of one state from each part.
fn add_up(parts: &[Layer], low: i64, high: i64, loom: &mut Loom) -> Option<Layer> {
    let ends = |part: &Layer| {
        let states = part.iter().map(|state| state.0);
        (states.clone().min().unwrap_or(0), states.max().unwrap_or(0))
    };
    let (mut least, mut greatest) =
        parts.iter().map(ends).fold((0, 0), |all, part| (all.0 + part.0, all.1 + part.1));
    let mut totals = Loom::start();
    totals.retain(|_| least <= high && low <= greatest);
    for part in parts {
        (least, greatest) = (least - ends(part).0, greatest - ends(part).1);
        totals = loom.join(&totals, part, |so_far, term| {
            Some(so_far + term).filter(|total| total + least <= high && low <= total + greatest)
        })?;
    }
    Some(totals)
}
