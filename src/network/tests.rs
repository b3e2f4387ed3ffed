//! Each public builder says what its documentation says, and refuses what it cannot.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{Constraint, Network};
use crate::constraints::Relation;
use crate::engine::Var;
use crate::error::{ErrorKind, Result};
use crate::search::{Engine, Settings, Strategy};
use crate::testing::{brute_force, listed};

fn four(values: RangeInclusive<i64>) -> (Network, [Var; 4]) {
    let mut network = Network::new();
    let vars = ["a", "b", "c", "d"].map(|name| network.variable(name, values.clone()).unwrap());
    (network, vars)
}

/// On four variables, each engine that applies finds exactly the assignments that `means` accepts.
#[track_caller]
fn assert_means(
    post: impl Fn(&mut Network, [Var; 4]) -> Result<()>,
    means: impl Fn([i64; 4]) -> bool,
) {
    let (mut network, vars) = four(-1..=3);
    let mut expected = brute_force::solutions(&network);
    expected.retain(|values| means(values[..].try_into().unwrap()));
    post(&mut network, vars).unwrap();
    let network = Arc::new(network);
    let has_offsets = |it: &Constraint| matches!(it.relation, Relation::DistinctShifted(_));
    let lanes = (!network.constraints().iter().any(has_offsets)).then_some(Engine::Lanes);
    for engine in [Engine::Dfs, Engine::Learn].into_iter().chain(lanes) {
        let strategy =
            Strategy::new(Arc::clone(&network), Settings { engine, ..Settings::default() });
        assert_eq!(listed(&strategy.unwrap()), expected, "{engine:?}");
    }
}

#[test]
fn restrictions_and_offsets() {
    let values = [i64::MIN, 3, 0, i64::MAX];
    assert_means(|it, [a, ..]| it.restrict(a, &values), |[a, ..]| a == 0 || a == 3);
    assert_means(|it, [a, ..]| it.restrict(a, &[]), |_| false);
    assert_means(
        |it, [a, b, c, _]| it.distinct_offset(&[(a, 0), (b, 1), (c, 1)]),
        |[a, b, c, _]| a != b + 1 && a != c + 1 && b != c,
    );
}

#[test]
fn assignments_that_differ_only_in_a_helper_are_one_solution() {
    let is_below_two = |it: &mut Network, [a, ..]: [Var; 4]| {
        let gap = it.helper("gap", 1..=9)?;
        assert_eq!(it.find("gap"), None);
        it.sum(&[(1, a), (1, gap)], -9..=2)
    };
    assert_means(is_below_two, |[a, ..]| a < 2);
}

#[test]
fn an_element_counts_from_zero() {
    assert_means(
        |it, [a, b, c, d]| it.element(a, &[b, c], d),
        |[a, b, c, d]| (a == 0 && b == d) || (a == 1 && c == d),
    );
}

#[test]
fn lists_in_order() {
    assert_means(|it, [a, b, c, d]| it.lex_less(&[a, b], &[c, d]), |[a, b, c, d]| [a, b] < [c, d]);
    assert_means(
        |it, [a, b, c, _]| it.lex_lesseq(&[a, b], &[c, a]),
        |[a, b, c, _]| [a, b] <= [c, a],
    );
}

#[test]
fn counts_of_variables_and_of_values() {
    assert_means(
        |it, [a, b, c, d]| it.count(&[a, b, c], &[0, 2], d),
        |[a, b, c, d]| [a, b, c].iter().filter(|it| [0, 2].contains(it)).count() as i64 == d,
    );
    assert_means(
        |it, [a, b, c, d]| it.nvalue(&[a, b, c], d),
        |[a, b, c, d]| 1 + i64::from(a != b) + i64::from(c != a && c != b) == d,
    );
    assert_means(|it, [a, ..]| it.count(&[], &[1], a), |[a, ..]| a == 0);
    assert_means(|it, [a, ..]| it.nvalue(&[], a), |[a, ..]| a == 0);
}

#[test]
fn what_is_connected_in_a_path_has_no_gap() {
    assert_means(
        |it, vars| it.connected(&vars[..3], &[1, 2], &[(1, 0), (1, 2), (2, 2)]),
        |[a, b, c, _]| [a, b, c].map(|value| value == 1 || value == 2) != [true, false, true],
    );
    assert_means(|it, _| it.connected(&[], &[1], &[]), |_| true);
}

#[test]
fn an_automaton_may_guess() {
    // A word of zeros and ones whose last but one is a one.
    let steps =
        [(7, 0, 7), (7, 1, 7), (7, 1, 0), (0, 0, usize::MAX), (0, 1, usize::MAX), (7, 9, 0)];
    assert_means(
        |it, vars| it.regular(&vars, 7, &steps, &[usize::MAX]),
        |word| word.iter().all(|bit| (0..=1).contains(bit)) && word[2] == 1,
    );
    assert_means(|it, vars| it.regular(&vars, 7, &steps, &[]), |_| false);
    assert_means(|it, _| it.regular(&[], 7, &steps, &[7]), |_| true);
    assert_means(|it, _| it.regular(&[], 7, &steps, &[0]), |_| false);
}

#[test]
fn a_refusal_has_its_kind_and_posts_nothing() {
    let ((mut it, [a, b, ..]), foreign) = (four(1..=1 << 20), Var::new(4));
    let misuses = [
        it.restrict(foreign, &[1]),
        it.distinct_offset(&[(a, 0), (foreign, 1)]),
        it.element(a, &[foreign], b),
        it.element(a, &[], b),
        it.count(&[a], &[1], foreign),
        it.nvalue(&[foreign], a),
        it.connected(&[foreign], &[1], &[]),
        it.connected(&[a, b], &[1], &[(0, 2)]),
        it.regular(&[foreign], 0, &[], &[0]),
        it.helper("empty", RangeInclusive::new(1, 0)).map(drop),
    ];
    let fan = Vec::from_iter((0..9).map(|to| (0, 1, to)));
    let excesses = [
        it.distinct_offset(&[(a, 0), (b, i64::MIN)]),
        it.nvalue(&[a; 9], b),
        it.regular(&[a, b], 0, &fan, &[0]),
        it.helper("wide", 0..=i64::MAX).map(drop),
    ];
    assert_eq!(misuses.map(|outcome| outcome.unwrap_err().kind()), [ErrorKind::Usage; 10]);
    assert_eq!(excesses.map(|outcome| outcome.unwrap_err().kind()), [ErrorKind::Limit; 4]);
    assert_eq!((it.len(), it.constraints().len()), (4, 0));
}
