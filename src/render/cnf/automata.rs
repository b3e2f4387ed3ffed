//! Sums, counts and predicates as layered automata, so that one encoding serves them all.

use std::cmp::Reverse;
use std::hash::Hash;

use hashbrown::HashMap;

use crate::constraints::{Automaton, Linear, Predicate, Sign, Test, Transition};
use crate::engine::Var;
use crate::error::{Error, Result};
use crate::network::Network;

/// The most values that are tried for one constraint.
const MAX_STEPS: u64 = 1 << 23;

fn too_many_steps() -> Error {
    Error::limit(format!("{MAX_STEPS} steps for one constraint"))
}

/// A state is the sum so far, or `None` once the relation holds whatever follows.
pub(super) fn of_sum(network: &Network, linear: &Linear) -> Result<(Vec<Var>, Automaton)> {
    // With the heavy terms first, most partial sums are soon out of reach of the bound.
    let mut terms = linear.terms.clone();
    terms.sort_by_key(|term| Reverse(term.0.abs()));
    let mut rests = vec![(0, 0); terms.len() + 1];
    for (at, &(weight, var)) in terms.iter().enumerate().rev() {
        let (low, high) = network.bounds(var);
        let (a, b) = (weight * low, weight * high);
        rests[at] = (rests[at + 1].0 + a.min(b), rests[at + 1].1 + a.max(b));
    }
    let vars: Vec<Var> = terms.iter().map(|term| term.1).collect();
    let automaton = unroll(network, &vars, Some(0), |at, sum: Option<i64>, value| {
        let Some(sum) = sum.map(|sum| sum + terms[at].0 * value) else { return Some(None) };
        let (least, most) = (sum + rests[at + 1].0, sum + rests[at + 1].1);
        let can_equal = (least..=most).contains(&linear.bound);
        let (is_lost, is_won) = match linear.sign {
            Sign::Equal => (!can_equal, false),
            Sign::Unequal => (can_equal && least == most, !can_equal),
            Sign::AtMost => (least > linear.bound, most <= linear.bound),
        };
        (!is_lost).then_some((!is_won).then_some(sum))
    })?;
    Ok((vars, automaton))
}

/// It reads the total last. A state is the number of tests that have held.
pub(super) fn of_count(
    network: &Network,
    tests: &[Test],
    total: Var,
) -> Result<(Vec<Var>, Automaton)> {
    let vars: Vec<Var> = tests.iter().map(|test| test.var).chain([total]).collect();
    let most = network.bounds(total).1;
    let automaton = unroll(network, &vars, 0, |at, held: i64, value| match tests.get(at) {
        Some(test) => {
            Some(held + i64::from(test.values.contains(value))).filter(|&held| held <= most)
        }
        None => (value == held).then_some(held),
    })?;
    Ok((vars, automaton))
}

/// Nothing is known of a predicate, so every assignment is tried.
pub(super) fn of_predicate(
    network: &Network,
    vars: &[Var],
    predicate: &Predicate,
) -> Result<Automaton> {
    let sizes = vars.iter().map(|&var| network.values(var).len());
    let assignments = sizes.fold(1, u64::saturating_mul);
    if assignments.saturating_mul(vars.len() as u64) > MAX_STEPS {
        return Err(too_many_steps());
    }
    let domains: Vec<Vec<i64>> =
        vars.iter().map(|&var| network.values(var).iter().collect()).collect();
    let mut rows = Vec::new();
    for mut rank in 0..assignments as usize {
        let start = rows.len();
        for values in &domains {
            rows.push(values[rank % values.len()]);
            rank /= values.len();
        }
        if !(predicate.0)(&rows[start..]) {
            rows.truncate(start);
        }
    }
    Ok(Automaton::of_rows(vars.len(), rows.chunks_exact(vars.len())))
}

/// `step` takes a position, a state and a value to the next state, or rejects the word.
fn unroll<State: Copy + Eq + Hash>(
    network: &Network,
    vars: &[Var],
    start: State,
    step: impl Fn(usize, State, i64) -> Option<State>,
) -> Result<Automaton> {
    let (mut states, mut layers, mut steps) = (vec![start], Vec::new(), 0);
    for (at, &var) in vars.iter().enumerate() {
        let values = network.values(var);
        steps += states.len() as u64 * values.len();
        if steps > MAX_STEPS {
            return Err(too_many_steps());
        }
        let (mut layer, mut numbers) = (Vec::new(), HashMap::new());
        for (from, state) in (0..).zip(std::mem::take(&mut states)) {
            for value in values.iter() {
                let Some(next) = step(at, state, value) else { continue };
                let to = *numbers.entry(next).or_insert_with(|| {
                    states.push(next);
                    states.len() as u32 - 1
                });
                layer.push(Transition { from, value, to });
            }
        }
        layers.push(layer);
    }
    Ok(Automaton::new(layers))
}
