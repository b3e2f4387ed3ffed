//! Shading over digits.

use super::means;
use crate::boards::Board::Free;
use crate::boards::Grid;

/// Whether the cells of a 3x4 shading that are of this kind are one group, or there are none.
fn is_connected(shading: &Grid, kind: i64) -> bool {
    let own = Vec::from_iter((0..12_usize).filter(|&at| shading.cells[at] == kind));
    let touch = |a: usize, b: usize| (a / 4).abs_diff(b / 4) + (a % 4).abs_diff(b % 4) == 1;
    let mut group = Vec::from_iter(own.first().copied());
    while let Some(&next) =
        own.iter().find(|it| !group.contains(it) && group.iter().any(|&a| touch(a, **it)))
    {
        group.push(next);
    }
    group.len() == own.len()
}

fn has_square(shading: &Grid, kind: i64) -> bool {
    let is_square = |at: i64| shading.pick(&[at, at + 1, at + 10, at + 11]) == [kind; 4];
    [11, 12, 13, 21, 22, 23].into_iter().any(is_square)
}

#[test]
fn rules_about_the_shading_alone() {
    let shaded = |clues: &str, holds: fn(&Grid) -> bool| {
        means(Free(3, 4, 1..=1), Free(3, 4, 0..=1), &format!("use shading; {clues}"), |_, it| {
            holds(it)
        });
    };
    shaded("yin_yang()", |it| {
        [0, 1].iter().all(|&kind| is_connected(it, kind) && !has_square(it, kind))
    });
    shaded(r#"all_connected("unshaded")"#, |it| is_connected(it, 0));
    shaded(r#"no_square("shaded")"#, |it| !has_square(it, 1));
    shaded(r#"none_adjacent("shaded")"#, |it| it.apart(1, &[], |a, b| a + b < 2));
    shaded(r#"stone("shaded", r1c1, r2c2); stone("unshaded", r3c4)"#, |it| {
        it.pick(&[11, 22, 34]) == [1, 1, 0]
    });
}

#[test]
fn clues_that_join_digits_to_the_shading() {
    let shaded = |clues: &str, holds: fn(&Grid, &Grid) -> bool| {
        means(Free(2, 3, 1..=3), Free(2, 3, 0..=1), &format!("use shading; {clues}"), holds);
    };
    shaded("minesweeper(r1c1, r2c2)", |g, s| {
        g.at(11) == s.sum(&[12, 21, 22]) && g.at(22) == s.sum(&[11, 12, 13, 21, 23])
    });
    shaded("sight(r1c1)", |g, s| {
        let run = |arm: &[i64]| arm.iter().take_while(|&&at| s.at(at) == s.at(11)).count() as i64;
        g.at(11) == 1 + run(&[12, 13]) + run(&[21])
    });
    shaded("shaded_sum(3, rows[1])", |g, s| {
        g.differ(&[11, 12, 13]) && (11..=13).map(|at| g.at(at) * s.at(at)).sum::<i64>() == 3
    });
}
