//! The store against the obvious model: a sorted list of values for each variable.

use rand::RngExt;

use super::*;
use crate::engine::Values;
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
