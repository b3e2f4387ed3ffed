//! Adds up sums that meet in a house, such as two arrows whose shafts share a box.
//!
//! Their cells there all differ, so together they have a higher least total, and a lower greatest,
//! than each knows. And if they fill most of the house, its own total leaves a short sum.

use hashbrown::HashSet;

use super::clue::{Clue, ClueKind};
use crate::constraints::all_different::Clique;
use crate::constraints::shared::{Declared, Presolved};
use crate::constraints::{Comparison, Linear};
use crate::engine::Var;
use crate::explain::quoting::statement_names;
use crate::network::{Constraint, Origin};
use crate::presolve::Compiled;
use crate::stop::Setup;

/// The most sums that are added, and the most ways to choose them in a house.
const MAX_ADDED: usize = 4;
const MAX_CHOICES: usize = 2_000;
/// A total is kept if it has so few terms, or else is so near to its least or its greatest.
const MAX_SHORT: usize = 5;
const MAX_SLACK: i64 = 8;
const MAX_TERMS: usize = 14;
/// With more than this, those with the most slack are left out.
const MAX_TOTALS: usize = 200;
/// Beyond it a total might overflow.
const MAX_MAGNITUDE: i64 = 1 << 20;

/// An equation, turned so that some cells of a house are added in it.
struct Addend<'a> {
    clue: &'a Clue,
    sum: Linear,
    inside: Vec<Var>,
    /// What its other terms leave for those cells, at the least and at the most.
    range: [i64; 2],
}

struct Total {
    sum: Linear,
    name: String,
    slack: i64,
}

/// Those that are not among the `known` clues.
pub fn find(known: &[Clue], compiled: &Compiled, setup: &Setup) -> Vec<Clue> {
    let network = &*compiled.network;
    let is_small = |number: i64| number.abs() < MAX_MAGNITUDE;
    let is_modest = |&(weight, var): &(i64, Var)| {
        is_small(weight) && <[i64; 2]>::from(network.bounds(var)).into_iter().all(is_small)
    };
    let is_equation = |sum: &Linear| {
        sum.comparison == Comparison::Equal
            && is_small(sum.bound)
            && sum.terms.iter().all(is_modest)
    };
    let sums = known.iter().filter_map(|it| Some((it, it.sum(network).filter(is_equation)?)));
    let (written, derived): (Vec<_>, Vec<_>) = sums.partition(|it| it.0.is_written());
    let mut totals = Vec::new();
    let has_digits = |house: &&Clique| house.members.len() > 2 && !written.is_empty();
    for house in setup.cut(compiled.houses().filter(has_digits)) {
        let turns = written.iter().flat_map(|(clue, sum)| [1, -1].map(|sign| (*clue, sum, sign)));
        let addends = Vec::from_iter(turns.filter_map(|it| Addend::new(it, house, compiled)));
        totals.extend(choices(&addends).iter().filter_map(|chosen| add_up(chosen, house)));
    }
    totals.sort_by_cached_key(|it| (it.slack, it.name.len()));
    let key = |sum: &Linear| turned(sum, sum.terms[0].0.signum());
    let mut seen = HashSet::<_>::from_iter(written.iter().chain(&derived).map(|it| key(&it.1).0));
    totals.retain(|it| seen.insert(key(&it.sum).0));
    let too_slack = totals.get(MAX_TOTALS).map_or(i64::MAX, |it| it.slack);
    let clue = |Total { sum, name, .. }| {
        let constraint = Constraint { relation: sum.into(), origin: Origin::named(name) };
        Clue::new(&[&constraint], ClueKind::Totals, network)
    };
    totals.into_iter().filter(|it| it.slack < too_slack).map(clue).collect()
}

fn turned(sum: &Linear, sign: i64) -> (Vec<(i64, Var)>, i64) {
    (sum.terms.iter().map(|&(weight, var)| (sign * weight, var)).collect(), sign * sum.bound)
}

impl<'a> Addend<'a> {
    fn new(
        (clue, sum, sign): (&'a Clue, &Linear, i64),
        house: &Clique,
        compiled: &Compiled,
    ) -> Option<Self> {
        let is_inside = |&(weight, var): &(i64, Var)| weight == 1 && house.holds(&[var]);
        sum.terms.iter().any(|&(weight, var)| is_inside(&(sign * weight, var))).then_some(())?;
        let (terms, bound) = turned(sum, sign);
        let (inside, others): (Vec<_>, Vec<_>) = terms.iter().partition(|term| is_inside(term));
        let mut range = [bound; 2];
        for (weight, peers) in compiled.peer_terms(&others) {
            let (low, high) = compiled.network.union(&peers).bounds()?;
            let [a, b] = extremes(low, high, peers.len()).map(|total| weight * total);
            range = [range[0] - a.max(b), range[1] - a.min(b)];
        }
        let inside = inside.into_iter().map(|(_, var)| var).collect();
        Some(Self { clue, sum: Linear { terms, bound, ..*sum }, inside, range })
    }
}

/// The least and the greatest total of so many different numbers from `low` to `high`.
fn extremes(low: i64, high: i64, len: usize) -> [i64; 2] {
    let (len, steps) = (len as i64, (len * (len - 1) / 2) as i64);
    [len * low + steps, len * high - steps]
}

/// The sets of addends that have no cell of the house in common, unless there are too many.
fn choices<'a, 'c>(addends: &'a [Addend<'c>]) -> Vec<Vec<&'a Addend<'c>>> {
    let mut all: Vec<(Vec<&Addend>, usize)> = vec![(Vec::new(), 0)];
    let mut start = 0;
    for _ in 0..MAX_ADDED {
        let mut larger = Vec::new();
        for (chosen, first) in &all[start..] {
            let clashes = |a: &Addend, b: &Addend| {
                std::ptr::eq(a.clue, b.clue) || a.inside.iter().any(|var| b.inside.contains(var))
            };
            let free = (*first..addends.len())
                .filter(|&next| !chosen.iter().any(|it| clashes(it, &addends[next])));
            larger.extend(free.map(|next| ([&chosen[..], &[&addends[next]]].concat(), next + 1)));
            if larger.len() > MAX_CHOICES {
                return all.into_iter().skip(1).map(|it| it.0).collect();
            }
        }
        start = all.len();
        all.extend(larger);
    }
    all.into_iter().skip(1).map(|it| it.0).collect()
}

/// `None` unless it is short, or tighter than one of the addends.
fn add_up(chosen: &[&Addend], house: &Clique) -> Option<Total> {
    let (low, high) = house.values.bounds()?;
    let slack_of = |addends: &[&Addend]| {
        let [least, most] = extremes(low, high, addends.iter().map(|it| it.inside.len()).sum());
        let [from, to] = [0, 1].map(|end| addends.iter().map(|it| it.range[end]).sum::<i64>());
        (to - least).min(most - from)
    };
    let mut terms = Vec::from_iter(chosen.iter().flat_map(|it| it.sum.terms.iter().copied()));
    let mut bound = chosen.iter().map(|it| it.sum.bound).sum();
    let fills_most =
        2 * chosen.iter().map(|it| it.inside.len()).sum::<usize>() > house.members.len();
    if fills_most {
        terms.extend(house.members.iter().map(|&var| (-1, var)));
        bound -= house.values.iter().sum::<i64>();
    }
    let (terms, slack) = (Linear::merged(terms), slack_of(chosen));
    let is_tight = slack <= MAX_SLACK && chosen.chunks(1).any(|alone| slack < slack_of(alone));
    let is_short = fills_most && terms.len() <= MAX_SHORT;
    ((is_tight || is_short) && (1..=MAX_TERMS).contains(&terms.len())).then(|| {
        let names = statement_names(chosen.iter().map(|it| it.clue.origin()));
        let house = house.name.as_deref().unwrap_or("a house");
        let name = match fills_most {
            true => format!("{names} against the total of {house}"),
            false => format!("{names} together in {house}"),
        };
        let sum = Linear { terms, comparison: Comparison::Equal, bound };
        Total { sum, name, slack: if is_short { slack.min(MAX_SLACK) } else { slack } }
    })
}
