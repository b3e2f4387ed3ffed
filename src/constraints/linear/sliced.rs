//! The gates of a sum, whose states are partial sums.

use super::{Comparison, Linear};
use crate::constraints::shared::{GateBuilder, Layer, Slicer};
use crate::engine::Var;

/// Terms that must differ are followed as sets of values, while there are at most this many sets.
const MAX_SETS: u64 = 256;

pub(super) fn sum(linear: &Linear, slicer: &Slicer, gates: &mut GateBuilder) -> Option<Layer> {
    let mut parts = Vec::new();
    for (weight, vars) in slicer.presolved.peer_terms(&linear.terms) {
        for peers in vars.chunks(most_in_a_set(&vars, slicer)) {
            let mut totals = totals(peers, slicer, gates)?;
            totals.iter_mut().for_each(|total| total.0 *= weight);
            parts.push(totals);
        }
    }
    let Linear { comparison, bound, .. } = *linear;
    let mut totals = match comparison {
        Comparison::Equal => add_up(&parts, bound, bound, gates)?,
        Comparison::AtMost => add_up(&parts, i64::MIN, bound, gates)?,
        Comparison::Unequal => add_up(&parts, i64::MIN, i64::MAX, gates)?,
    };
    totals.retain(|total| comparison != Comparison::Unequal || total.0 != bound);
    Some(totals)
}

fn most_in_a_set(peers: &[Var], slicer: &Slicer) -> usize {
    let values = slicer.presolved.frame(peers[0]).width as u64;
    let mut sets = 1;
    let fits = |&size: &u64| {
        sets = sets * (values + 1).saturating_sub(size) / size;
        sets <= MAX_SETS && values < u64::from(i64::BITS)
    };
    (1..=peers.len() as u64).take_while(fits).count().max(1)
}

/// The totals of variables that all differ.
fn totals(peers: &[Var], slicer: &Slicer, gates: &mut GateBuilder) -> Option<Layer> {
    let (&last, others) = peers.split_last()?;
    if others.is_empty() {
        return Some(gates.read(slicer.of(last)));
    }
    let base = slicer.presolved.frame(last).base;
    let with = |set: i64, value: i64| Some(set | 1 << (value - base)).filter(|&new| new != set);
    let mut sets = GateBuilder::start();
    for &var in others {
        let read = gates.read(slicer.of(var));
        sets = gates.join(&sets, &read, with)?;
    }
    let total = |mut set: i64| {
        let mut total = 0;
        while set != 0 {
            total += base + i64::from(set.trailing_zeros());
            set &= set - 1;
        }
        total
    };
    let read = gates.read(slicer.of(last));
    gates.join(&sets, &read, |set, value| with(set, value).map(total))
}

/// The totals from `low` to `high` of one state from each part.
pub(crate) fn add_up(
    parts: &[Layer],
    low: i64,
    high: i64,
    gates: &mut GateBuilder,
) -> Option<Layer> {
    let ends = |part: &Layer| {
        let states = part.iter().map(|state| state.0);
        (states.clone().min().unwrap_or(0), states.max().unwrap_or(0))
    };
    let (mut least, mut greatest) =
        parts.iter().map(ends).fold((0, 0), |all, part| (all.0 + part.0, all.1 + part.1));
    let mut totals = GateBuilder::start();
    totals.retain(|_| least <= high && low <= greatest);
    for part in parts {
        (least, greatest) = (least - ends(part).0, greatest - ends(part).1);
        totals = gates.join(&totals, part, |so_far, term| {
            Some(so_far + term).filter(|total| total + least <= high && low <= total + greatest)
        })?;
    }
    Some(totals)
}
