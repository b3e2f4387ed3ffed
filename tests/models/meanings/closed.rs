//! Lines that return to their first cell.

use super::counts::{splits, splits_as_a_loop};
use super::{Meaning, is_run, on, row};
use crate::boards::Board::{Free, Sudoku};
use crate::boards::{Grid, all_pairs};

/// Whether every `len` cells in a row pass the test, all the way round.
fn round(g: &Grid, len: usize, test: impl Fn(&[i64]) -> bool) -> bool {
    g.cells.repeat(2).windows(len).all(test)
}

pub fn lines() -> Vec<Meaning> {
    vec![
        on(row(3), "renban(cells + [r1c1])", is_run),
        on(row(3), "renban(r1c1, r1c2, r1c3, r1c2)", is_run),
        on(row(3), "nabner(cells + [r1c1])", |g| all_pairs(&g.cells, |a, b| (a - b).abs() > 1)),
        on(row(3), "pair_group([[1, 2], [2, 4], [1, 4]], cells + [r1c1])", |g| {
            g.cells == [1, 2, 4]
        }),
        on(row(4), "whisper(cells + [r1c1])", |g| round(g, 2, |run| (run[0] - run[1]).abs() >= 5)),
        on(Free(1, 6, 1..=4), "modular(cells + [r1c1])", |g| {
            round(g, 3, |run| all_pairs(run, |a, b| a % 3 != b % 3))
        }),
        on(row(3), "entropic(cells + [r1c1])", |g| {
            round(g, 3, |run| all_pairs(run, |a, b| (a - 1) / 3 != (b - 1) / 3))
        }),
        on(row(3), "double_arrow(cells + [r1c1])", |g| 2 * g.at(11) == g.sum(&[12, 13])),
        on(row(4), "sum_line(10, cells + [r1c1])", |g| splits_as_a_loop(&g.cells, 10)),
        on(row(3), "sum_line(10, cells + [r1c1], as_listed = true)", |g| {
            splits(&g.pick(&[11, 12, 13, 11]), 10)
        }),
        on(Sudoku, "region_sum_line(r1c2, r1c3, r2c3, r2c2, r1c2)", |g| {
            g.sum(&[12, 22]) == g.sum(&[13, 23])
        }),
        on(Sudoku, "region_sum_line(r1c2, r2c3, r3c3, r3c4, r1c2, as_listed = true)", |g| {
            g.at(12) == g.at(23) && g.at(23) == g.sum(&[33, 34])
        }),
        on(
            row(2),
            "pair_group([[1, 1], [1, 2], [2, 1], [2, 3]], cells + [r1c1], as_listed = true)",
            |g| g.at(11) == 1 && g.at(12) <= 2,
        ),
    ]
}
