//! The rules that count digits, or ask which of them add up.

use super::{Meaning, on, row};
use crate::boards::Board::Free;
use crate::boards::all_pairs;

fn times(digits: &[i64], digit: i64) -> i64 {
    digits.iter().filter(|&&other| other == digit).count() as i64
}

fn differ(digits: &[i64]) -> bool {
    all_pairs(digits, |a, b| a != b)
}

fn sorted(digits: &[i64]) -> Vec<i64> {
    let mut sorted = digits.to_vec();
    sorted.sort_unstable();
    sorted
}

pub fn splits(digits: &[i64], total: i64) -> bool {
    (1..=digits.len()).any(|len| {
        let (run, rest) = digits.split_at(len);
        run.iter().sum::<i64>() == total && (rest.is_empty() || splits(rest, total))
    })
}

pub fn splits_as_a_loop(digits: &[i64], total: i64) -> bool {
    (0..digits.len()).any(|at| splits(&[&digits[at..], &digits[..at]].concat(), total))
}

fn has_subset(digits: &[i64], total: i64) -> bool {
    let sum = |mask: usize| (0..digits.len()).map(move |at| digits[at] * (mask >> at & 1) as i64);
    (1..1 << digits.len()).any(|mask| sum(mask).sum::<i64>() == total)
}

pub fn cages() -> Vec<Meaning> {
    vec![
        on(Free(1, 5, 0..=4), "sum_line(5, cells)", |g| splits(&g.cells, 5)),
        on(Free(1, 3, 0..=2), "sum_line(0, cells)", |g| splits(&g.cells, 0)),
        on(Free(1, 5, 0..=4), "sum_line(5, cells, loop = true)", |g| splits_as_a_loop(&g.cells, 5)),
        on(row(4), "sum_line(10, cells, loop = true)", |g| splits_as_a_loop(&g.cells, 10)),
        on(Free(1, 5, 1..=7), "lunchbox(7, cells)", |g| super::filling(&g.cells) == Some(7)),
        on(Free(1, 4, 0..=5), "lunchbox(0, cells)", |g| super::filling(&g.cells) == Some(0)),
        on(row(4), "anti_cage(9, cells)", |g| differ(&g.cells) && !has_subset(&g.cells, 9)),
        on(Free(1, 2, 0..=3), "anti_cage(0, cells)", |g| {
            differ(&g.cells) && !has_subset(&g.cells, 0)
        }),
        on(row(4), "equality_cage(cells)", |g| {
            let half = |test: fn(i64) -> bool| g.cells.iter().filter(|&&d| test(d)).count() == 2;
            differ(&g.cells) && half(|d| d < 5) && half(|d| d > 5) && half(|d| d % 2 == 1)
        }),
    ]
}

pub fn counts() -> Vec<Meaning> {
    let five = || Free(1, 5, 0..=4);
    vec![
        on(five(), "contains_at_least([1, 3, 1], cells)", |g| {
            times(&g.cells, 1) >= 2 && times(&g.cells, 3) >= 1
        }),
        on(five(), "contains_exactly([1, 3, 1], cells)", |g| {
            times(&g.cells, 1) == 2 && times(&g.cells, 3) == 1
        }),
        on(five(), r#"look_and_say("2304", cells)"#, |g| {
            times(&g.cells, 3) == 2 && times(&g.cells, 4) == 0
        }),
        on(five(), "counting_circles(cells)", |g| {
            g.cells.iter().all(|&digit| times(&g.cells, digit) == digit)
        }),
        on(five(), "count_distinct(r1c1, cells[2..5])", |g| {
            (0..=4).filter(|digit| g.cells[1..].contains(digit)).count() as i64 == g.at(11)
        }),
        on(five(), "count_distinct(r1c1, cells)", |g| {
            (0..=4).filter(|digit| g.cells.contains(digit)).count() as i64 == g.at(11)
        }),
        on(five(), "same_digits(r1c1, r1c3, r1c4)", |g| {
            g.at(11) == g.at(13) && g.at(13) == g.at(14)
        }),
        on(Free(2, 3, 1..=4), "same_digits(rows)", |g| {
            sorted(&g.cells[..3]) == sorted(&g.cells[3..])
        }),
    ]
}
