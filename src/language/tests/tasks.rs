//! `cumulative` and `disjunctive` against a count of what runs at each time.

use rand::RngExt;

use super::{Model, assert_refused, count};
use crate::tasks::Solver;
use crate::testing::{for_each_seed, pick};

#[test]
fn they_limit_what_runs_at_once_wherever_a_condition_may_stand() {
    for_each_seed(60, |random| {
        let [durations, needs] = [3, 2].map(|most| [(); 3].map(|()| random.random_range(0..=most)));
        let (call, needs, capacity) = match random.random_bool(0.5) {
            true => (format!("cumulative(start, {durations:?}, {needs:?}, 2)"), needs, 2),
            false => (format!("disjunctive(start, {durations:?})"), [1; 3], 1),
        };
        let fits = |rank: &i64| {
            let runs = |task: &usize, time| {
                (0..durations[*task]).contains(&(time - rank / 4i64.pow(*task as u32) % 4))
            };
            (0..7).all(|time| {
                (0..3).filter(|task| runs(task, time)).map(|task| needs[task]).sum::<i64>()
                    <= capacity
            })
        };
        let fitting = (0..64).filter(fits).count() as u64;
        let (word, expected) = pick(random, &[("", fitting), ("not ", 64 - fitting)]);
        let text = format!("var start[3] in 0..3\n{word}{call}");
        let network = Model::from_text(&text).unwrap().with_table_limit(0).load().unwrap();
        assert_eq!(count(network), expected, "{text}");
    });
}

#[test]
fn many_tasks_fill_a_long_span() {
    let text = "var start[12] in 0..1000000000\nlet length = [1000 * i for i in 1..12]
        cumulative(start, length, [1 for i in 1..12], 1)\nfor s, l in zip(start, length) { s + l <= 78000 }";
    let solution = Solver::new(super::load(text)).solve().unwrap().unwrap();
    assert_eq!(solution.values().zip(1..).map(|(start, i)| start + 1000 * i).max(), Some(78_000));
}

#[test]
fn lists_of_different_lengths_are_refused() {
    let model = Model::from_text("var start[3] in 0..3\ndisjunctive(start, [1, 2])").unwrap();
    assert_refused(&model, &["3 starts", "one has 2"]);
}
