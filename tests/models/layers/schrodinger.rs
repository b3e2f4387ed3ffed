//! Cells that hold two digits, on a 4x4 grid with the digits 0 to 4.

use super::{assert_solutions, error};
use crate::boards::Board::Free;
use crate::boards::all_pairs;

const MODEL: &str = "use schrodinger(size = 4); r1c1 == 2; r4c4 == 0";

/// The digits of each cell, the smaller first. A place such as 23 is r2c3.
#[derive(Clone)]
struct Filling(Vec<Vec<i64>>);

impl Filling {
    fn digits(&self, places: &[usize]) -> Vec<i64> {
        places
            .iter()
            .filter_map(|at| self.0.get(4 * (at / 10) + at % 10 - 5))
            .flatten()
            .copied()
            .collect()
    }

    fn value(&self, places: &[usize]) -> i64 {
        self.digits(places).iter().sum()
    }

    fn differ(&self, places: &[usize]) -> bool {
        all_pairs(&self.digits(places), |a, b| a != b)
    }

    fn solution(&self) -> Vec<i64> {
        let [firsts, doubles] = [|it: &Vec<i64>| it[0], |it: &Vec<i64>| it.len() as i64 - 1]
            .map(|of| self.0.iter().map(of));
        firsts.chain(doubles).chain(self.0.iter().filter_map(|it| it.get(1).copied())).collect()
    }
}

/// A column or box in which nothing repeats has at most one cell with two digits, and so just one.
fn fillings() -> Vec<Filling> {
    let mut rows = Vec::new();
    for order in
        Free(1, 5, 0..=4).fillings().iter().filter(|it| all_pairs(&it.cells, |a, b| a != b))
    {
        for double in (0..4).filter(|&at| order.cells[at] < order.cells[4]) {
            let mut row = Vec::from_iter(order.cells[..4].iter().map(|&digit| vec![digit]));
            row[double].push(order.cells[4]);
            rows.push(row);
        }
    }
    let columns = [1, 2, 3, 4].map(|it| [10 + it, 20 + it, 30 + it, 40 + it]);
    let boxes = [11, 13, 31, 33].map(|it| [it, it + 1, it + 10, it + 11]);
    (0..4).fold(vec![Filling(Vec::new())], |tops, _| {
        let longer =
            tops.iter().flat_map(|top| rows.iter().map(|row| Filling([&top.0[..], row].concat())));
        let is_given =
            |it: &Filling| it.0[0][0] == 2 && it.0.get(15).is_none_or(|last| last[0] == 0);
        longer
            .filter(|it| is_given(it) && columns.iter().chain(&boxes).all(|house| it.differ(house)))
            .collect()
    })
}

#[test]
fn clues_add_both_digits_and_neither_may_repeat() {
    let all = fillings();
    let means = |clues: &str, holds: fn(&Filling) -> bool| {
        let expected = all.iter().filter(|it| holds(it)).map(Filling::solution);
        assert_solutions(&format!("{MODEL}; {clues}"), expected);
    };
    means("", |_| true);
    means("cage(7, r2c2, r2c3, r3c3)", |it| {
        it.differ(&[22, 23, 33]) && it.value(&[22, 23, 33]) == 7
    });
    means("thermo(r2c1, r3c2)", |it| it.value(&[21]) < it.value(&[32]));
    means("falling_diagonal()", |it| it.differ(&[11, 22, 33, 44]));
    means("extra_region(r1c2, r3c3)", |it| it.differ(&[12, 33]));
    means("quadruple(r2c2, 4, 4)", |it| {
        it.digits(&[22, 23, 32, 33]).iter().filter(|&&it| it == 4).count() == 2
    });
    means("contains_exactly([3], r1c3, r2c1)", |it| {
        it.digits(&[13, 21]).iter().filter(|&&it| it == 3).count() == 1
    });
}

#[test]
fn a_move_keeps_both_digits_apart() {
    let model = "grid 2 by 2 of 1..5; use variants; var second in 1..5
        second_digits([r1c1], [second]); anti_king()";
    let fillings = Free(1, 5, 1..=5).fillings().into_iter().map(|it| it.cells);
    assert_solutions(model, fillings.filter(|it| all_pairs(it, |a, b| a != b)));
}

#[test]
fn a_rule_that_reads_one_digit_is_refused() {
    for clue in
        ["sandwich(3, rows[1])", "row_indexer(r1c1)", "entropic(rows[1])", "global_modular()"]
    {
        assert!(error(&format!("{MODEL}; {clue}")).contains("may hold two digits"), "{clue}");
    }
}
