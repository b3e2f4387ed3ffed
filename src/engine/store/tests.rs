//! The store against the obvious model: a sorted list of values for each variable.

use rand::RngExt;

use super::*;
use crate::engine::{Literal, Values};
use crate::testing::{Random, for_each_seed, pick};

fn random_frame(random: &mut Random) -> Frame {
    let width = pick(random, &[1, 2, 9, BLOCK_BITS - 1, BLOCK_BITS, BLOCK_BITS + 1, 200]);
    Frame::bits(pick(random, &[0, 1, -70, -(1 << 60), 1 << 59]), width, true)
}

/// Makes one random write. Returns its outcome, and the values that it should have left.
fn write(
    random: &mut Random,
    domains: &mut Domains,
    var: Var,
    mut values: Vec<i64>,
) -> (Result<(), Conflict>, Vec<i64>) {
    let near = pick(random, &values) + pick(random, &[0, 0, 0, 1, -64]);
    let low = pick(random, &[near, near - 70, i64::MIN]);
    let high = pick(random, &[near, near + 70, near - 1, i64::MAX]);
    let outcome = match random.random_range(0..6) {
        0 => {
            values.retain(|&value| value == near);
            domains.assign(var, near)
        }
        1 => {
            values.retain(|value| (low..=high).contains(value));
            domains.restrict(var, low, high)
        }
        2 => {
            values.retain(|value| (value - near) % 3 != 1);
            domains.retain(var, |value| (value - near) % 3 != 1)
        }
        3 => {
            values.retain(|&value| value <= near || value >= near + 9);
            domains.intersect(var, &Values::from_runs([(i64::MIN, near), (near + 9, i64::MAX)]))
        }
        _ => {
            values.retain(|&value| value != low);
            domains.remove(var, low)
        }
    };
    (outcome, values)
}

fn assert_holds(domains: &Domains, var: Var, values: &[i64]) {
    let (least, greatest) = (values[0], values[values.len() - 1]);
    assert_eq!(domains.values(var).collect::<Vec<_>>(), values);
    assert_eq!((domains.min(var), domains.max(var)), (least, greatest));
    assert_eq!(domains.size(var), values.len());
    assert_eq!(domains.value(var), (least == greatest).then_some(least));
    for value in [i64::MIN, least - 1, least + 1, greatest, greatest + 1, i64::MAX] {
        assert_eq!(domains.contains(var, value), values.contains(&value));
    }
    for first in [least - 200, least - 3, least, greatest - 1] {
        let seen = ones(domains.window(var, first)).map(|bit| first + bit as i64);
        let window = first..first + BLOCK_BITS as i64;
        assert!(seen.eq(values.iter().copied().filter(|value| window.contains(value))));
    }
}

#[test]
fn writes_and_undoing_match_plain_sets() {
    for_each_seed(300, |random| {
        let frames = [(); 3].map(|()| random_frame(random));
        let mut domains = Domains::new(&frames);
        let mut sets = frames.map(|frame| (frame.base..).take(frame.width).collect::<Vec<_>>());
        let mut history = Vec::new();
        for _ in 0..40 {
            let (index, mark) = (random.random_range(0..sets.len()), domains.trail().len());
            history.push((mark, sets.clone()));
            let (outcome, left) = write(random, &mut domains, Var::new(index), sets[index].clone());
            assert_eq!(outcome.is_err(), left.is_empty());
            if outcome.is_ok() {
                let announced = domains.trail()[mark..].iter().filter(|change| change.fixed);
                assert_eq!(
                    announced.count(),
                    usize::from(left.len() == 1 && sets[index].len() > 1)
                );
                sets[index] = left;
            }
            if outcome.is_err() || random.random_bool(0.2) {
                let back = history.drain(random.random_range(0..history.len())..).next().unwrap();
                domains.undo_to(back.0);
                sets = back.1;
            }
            (0..).zip(&sets).for_each(|(index, set)| assert_holds(&domains, Var::new(index), set));
        }
    });
}

#[test]
fn an_interval_keeps_the_ends_of_what_a_write_leaves() {
    let var = Var::new(1);
    for_each_seed(300, |random| {
        let Frame { base, top, .. } = random_frame(random);
        let mut domains = Domains::new(&[Frame::bits(0, 2, true), Frame::interval(base, top)]);
        let (mut values, mut history) = (Vec::from_iter(base..=top), Vec::new());
        for _ in 0..10 {
            let mark = domains.trail().len();
            history.push((mark, values.clone()));
            let (outcome, left) = write(random, &mut domains, var, values.clone());
            assert_eq!(outcome.is_err(), left.is_empty());
            if let Some((&low, &high)) = left.first().zip(left.last()) {
                let announced = domains.changes_since(mark).filter(|change| change.fixed);
                assert_eq!(announced.count(), usize::from(low == high && values.len() > 1));
                values = Vec::from_iter(low..=high);
            }
            assert_holds(&domains, var, &values);
        }
        for (mark, values) in history.into_iter().rev() {
            domains.undo_to(mark);
            assert_holds(&domains, var, &values);
        }
    });
}

#[test]
fn a_test_is_tried_only_near_the_ends_of_an_interval() {
    let (var, mut tried) = (Var::new(0), 0);
    let mut domains = Domains::new(&[Frame::interval(-1 << 60, 1 << 60)]);
    let only_zero = |value| {
        tried += 1;
        value == 0
    };
    domains.retain(var, only_zero).unwrap();
    assert_eq!(
        (domains.min(var), domains.max(var)),
        ((-1 << 60) + tried / 2, (1 << 60) - tried / 2)
    );
    assert!(tried > 0);
}

#[test]
fn a_state_is_restored_and_is_no_change_to_a_domain() {
    let mut domains = Domains::new(&[Frame::interval(0, 9)]);
    let state = domains.new_state(-7);
    domains.set_state(state, i64::MIN);
    domains.restrict(Var::new(0), 2, 9).unwrap();
    let mark = domains.trail().len();
    domains.set_state(state, 3);
    assert_eq!((domains.state(state), domains.changes_since(0).count()), (3, 1));

    domains.undo_to(mark);
    assert_eq!((domains.state(state), domains.min(Var::new(0))), (i64::MIN, 2));
    domains.undo_to(0);
    assert_eq!((domains.state(state), domains.min(Var::new(0))), (-7, 0));
}

#[test]
fn a_stated_reason_lasts_as_long_as_its_write() {
    let [x, y] = [0, 1].map(Var::new);
    let mut domains = Domains::new(&[Frame::bits(0, 9, true), Frame::interval(0, 1 << 40)]);
    domains.keep_reasons();
    let premise = Literal::IsNot(x, 4);
    domains.impose(premise).unwrap();
    domains.infer(Literal::AtMost(x, 6), &[premise]).unwrap();
    // An interval loses a value because it is an end.
    domains.infer(Literal::IsNot(y, 0), &[premise]).unwrap();
    let stated = [0, 1, 2].map(|write| domains.stated_reason(Some(write)));
    assert_eq!(stated, [None, Some(&[premise][..]), Some(&[premise, Literal::AtLeast(y, 0)])]);

    assert_eq!(domains.infer(Literal::Is(x, 8), &[premise]), Err(Conflict));
    assert_eq!(domains.stated_reason(None), Some(&[premise, Literal::IsNot(x, 8)][..]));
    domains.undo_to(1);
    domains.remove(x, 0).unwrap();
    assert_eq!([Some(1), None].map(|write| domains.stated_reason(write)), [None; 2]);
}

#[test]
fn dropping_from_many_names_the_variable_that_would_be_left_empty() {
    let vars: Vec<Var> = (0..BLOCK_BITS + 6).map(Var::new).collect();
    let mut domains = Domains::new(&vec![Frame::bits(1, 3, true); vars.len()]);
    assert_eq!(domains.drop_from_all(&vars, 0, 0b010), Ok(()));
    assert!(vars.iter().all(|&var| domains.values(var).eq([1, 3])));

    domains.assign(vars[BLOCK_BITS + 2], 3).unwrap();
    assert_eq!(domains.drop_from_all(&vars, 0, 0b100), Err(vars[BLOCK_BITS + 2]));
}

#[test]
fn a_restarted_trail_announces_only_the_fixed_variables() {
    let mut domains = Domains::new(&[Frame::bits(0, 100, true); 2]);
    domains.remove(Var::new(0), 5).unwrap();
    domains.assign(Var::new(1), 90).unwrap();
    domains.restart_trail();
    assert!(matches!(domains.trail(), [Change { var, fixed: true, .. }] if var.index() == 1));

    domains.undo_to(0);
    assert_eq!((domains.size(Var::new(0)), domains.value(Var::new(1))), (99, Some(90)));
}
