//! A variant that is turned, and whose clues are listed in another order, offers the same steps.

use std::collections::BTreeSet;

use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use super::marks_and_clues;
use crate::engine::Var;
use crate::testing::for_each_seed;

/// A row and a column, from 0.
type Cell = [usize; 2];
/// Each is its own inverse.
type Turn = fn(Cell) -> Cell;
/// Its cells, their total, and whether they all differ.
type Sum = (Vec<Cell>, usize, bool);
/// Cells, and the marks that a clue on them rules out. A group has none.
type Fact = (BTreeSet<Cell>, BTreeSet<(Cell, i64)>);

/// Cells that lie close together, with their total in one fixed solution.
fn random_sum(random: &mut impl Rng) -> Sum {
    let corner = [random.random_range(0..7), random.random_range(0..7)];
    let mut cells: Vec<Cell> = (0..9).map(|at| [corner[0] + at / 3, corner[1] + at % 3]).collect();
    cells.shuffle(random);
    cells.truncate(random.random_range(2..=6));
    let values = cells.iter().map(|[row, column]| (3 * row + row / 3 + column) % 9 + 1);
    let (total, distinct) = (values.clone().sum(), values.collect::<BTreeSet<_>>().len());
    let is_cage = distinct == cells.len() && random.random_bool(0.7);
    (cells, total, is_cage)
}

/// What the explainer knows of the turned puzzle, turned back.
fn facts(rule: &str, sums: &[Sum], turn: Turn) -> BTreeSet<Fact> {
    let mut text = format!("use sudoku\nuse variants\n{rule}\n");
    for (cells, total, is_cage) in sums {
        let name = |&cell: &Cell| format!("r{}c{}", turn(cell)[0] + 1, turn(cell)[1] + 1);
        let names: Vec<String> = cells.iter().map(name).collect();
        text += &match is_cage {
            true => format!("cage({total}, {})\n", names.join(", ")),
            false => format!("{} == {total}\n", names.join(" + ")),
        };
    }
    let (marks, mut clues) = marks_and_clues(&text);
    let units = &marks.units;
    let cell = |var: Var| turn([var.index() / 9, var.index() % 9]);
    let groups = units.groups.iter().map(|it| (it.vars().map(cell).collect(), BTreeSet::new()));
    let len = clues.all.len();
    let of_clue = |clue: usize| {
        clues.run(clue, &marks).unwrap();
        let removed = clues.removed.iter().map(|&it| (cell(units.var(it)), units.value(it)));
        (clues.all[clue].cells.iter().copied().map(cell).collect(), removed.collect())
    };
    groups.chain((0..len).map(of_clue)).collect()
}

#[test]
fn groups_and_clues_turn_with_the_grid() {
    let turns: [Turn; 2] = [|[row, column]| [column, row], |[row, column]| [row, 8 - column]];
    for_each_seed(12, |random| {
        let rule = if random.random_bool(0.3) { "anti_king()" } else { "" };
        let mut sums: Vec<Sum> = (0..16).map(|_| random_sum(random)).collect();
        let expected = facts(rule, &sums, |cell| cell);
        for turn in turns {
            sums.shuffle(random);
            let found = facts(rule, &sums, turn);
            assert_eq!(found.symmetric_difference(&expected).next(), None, "{rule} {sums:?}");
        }
    });
}
