//! The layers, and how every rule of the library reads a cell under them, against brute force.

use std::ops::ControlFlow;

use pencilmark::{Model, Solution};

use crate::boards::Board::{self, Free, Sudoku};
use crate::boards::{Grid, all_pairs};
use crate::catalogue::{FILES, definitions};
use crate::meanings::{self, BOXES};
use crate::solver;

mod routes;
mod schrodinger;
mod shadings;

/// The rules that read values, as `docs/layers.md` lists them.
const VALUES: &str = "little_killer arrow double_arrow region_sum_line zipper equal_sums sum_line \
    thermo slow_thermo whisper renban nabner palindrome between lockout modular sequence white_dot \
    black_dot all_dots_given all_black_dots_given x_mark v_mark all_xv_given no_difference no_ratio \
    no_sum non_consecutive greater_than all_greater_than_given odd even minimum maximum";
/// They read digits for one thing and values for another, or have variables of their own.
const MIXED: &str = "cage sandwich skyscraper chaos_arrow chaos_count";
const REFUSED: &str = "pill_arrow lunchbox anti_cage x_sum hidden_skyscraper";

fn calls_any(clues: &str, rules: &str) -> bool {
    rules.split(' ').any(|rule| crate::rules::calls(clues, rule))
}

/// The first `len` values of each solution, in order.
fn solutions(model: &str, len: usize) -> Vec<Vec<i64>> {
    let mut found = Vec::new();
    let keep = |solution: &Solution| {
        found.push(Vec::from_iter(solution.values().take(len)));
        ControlFlow::Continue(())
    };
    solver(model).for_each(keep).unwrap();
    found.sort_unstable();
    found
}

#[track_caller]
fn assert_solutions(model: &str, expected: impl Iterator<Item = Vec<i64>>) {
    let mut expected = Vec::from_iter(expected);
    expected.sort_unstable();
    let found = solutions(model, expected.first().expect("it has some solution").len());
    assert!(found == expected, "{model}: {} solutions, not {}", found.len(), expected.len());
}

fn error(model: &str) -> String {
    Model::from_text(model).and_then(|model| model.load()).expect_err(model).to_string()
}

/// Every filling of a board with every filling of a layer, for which `holds`.
#[track_caller]
fn means(board: Board, layer: Board, text: &str, holds: impl Fn(&Grid, &Grid) -> bool) {
    let (grids, layers) = (board.fillings(), layer.fillings());
    let both = grids.iter().flat_map(|grid| layers.iter().map(move |layer| (grid, layer)));
    let right = both.filter(|(grid, layer)| holds(grid, layer));
    let model = format!("{}\n{text}", board.declaration());
    assert_solutions(&model, right.map(|(grid, layer)| [&grid.cells[..], &layer.cells].concat()));
}

fn valued(digits: &Grid, value: impl Fn(usize, i64) -> i64) -> Grid {
    let cells = digits.cells.iter().enumerate().map(|(at, &digit)| value(at, digit)).collect();
    Grid { cells, ..*digits }
}

#[test]
fn under_doublers_each_rule_reads_values_or_digits_or_is_refused() {
    let mut failures = Vec::new();
    for meaning in meanings::all().filter(|it| !calls_any(it.clues, MIXED)) {
        let (board, clues) = (meaning.board.declaration(), meaning.clues);
        let model = format!(
            "{board}\nuse doublers(in_each_house = false)\n\
             for i, c in enumerate(cells) {{ doubler[c] == (i % 3 == 2) }}\n{clues}"
        );
        if calls_any(clues, REFUSED) {
            assert!(error(&model).contains("cannot be used with a layer"), "{clues}");
            continue;
        } else if calls_any(clues, "mark_pair unmarked_pairs") || clues.contains("var ") {
            // They have conditions of their own beside the rule.
            continue;
        } else if calls_any(clues, "jigsaw") && calls_any(clues, VALUES) {
            // One reads digits and the other values, which the meaning cannot tell apart.
            continue;
        }
        let doubles = |at: usize| calls_any(clues, VALUES) && at % 3 == 1;
        let values = |grid: &Grid| valued(grid, |at, digit| digit << u8::from(doubles(at)));
        let fillings = meaning.board.fillings();
        let expected = fillings.iter().filter(|grid| (meaning.holds)(&values(grid)));
        if !solutions(&model, fillings[0].cells.len()).iter().eq(expected.map(|it| &it.cells)) {
            failures.push(clues);
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn the_manual_says_how_each_rule_reads_a_cell() {
    let page = include_str!("../../../docs/layers.md");
    let row = |label: &str| page.lines().find(|line| line.starts_with(label)).unwrap();
    let rules = FILES.into_iter().flat_map(definitions).map(|rule| rule.name());
    for rule in rules {
        let is_in = |label| row(label).contains(&format!("`{rule}`"));
        assert_eq!(is_in("| Values |"), VALUES.split(' ').any(|it| it == rule), "{rule}");
        assert_eq!(is_in("| Refused |"), REFUSED.split(' ').any(|it| it == rule), "{rule}");
    }
}

#[test]
fn digits_do_not_repeat_where_values_are_counted() {
    let doubled = |text: &str, len, highest, holds: fn(&[i64], &[i64]) -> bool| {
        let text = format!("use doublers(in_each_house = false); {text}");
        means(Free(1, len, 1..=highest), Free(1, len, 0..=1), &text, |digits, marks| {
            let values = valued(digits, |at, digit| digit << marks.cells[at]);
            all_pairs(&digits.cells, |a, b| a != b) && holds(&digits.cells, &values.cells)
        });
    };
    doubled("cage(12, cells)", 3, 6, |_, values| values.iter().sum::<i64>() == 12);
    doubled("skyscraper(2, cells)", 4, 4, |_, values| meanings::seen(values) == 2);
    doubled("sandwich(7, cells)", 5, 5, |digits, values| {
        let [a, b] = [1, 5].map(|crust| digits.iter().position(|&it| it == crust).unwrap());
        values[a.min(b) + 1..a.max(b)].iter().sum::<i64>() == 7
    });
}

#[test]
fn negators_and_heat_change_values_and_layers_build_on_each_other() {
    let (row, marks) = (|| Free(1, 3, 1..=5), |highest| Free(1, 3, 0..=highest));
    let arrow = |values: Grid| values.at(11) == values.sum(&[12, 13]);
    means(
        row(),
        marks(1),
        "use negators(in_each_house = false); arrow(r1c1, r1c2, r1c3)",
        |g, m| arrow(valued(g, |at, digit| [digit, -digit][m.cells[at] as usize])),
    );
    means(
        row(),
        marks(2),
        "use hot_and_cold(in_each_house = false, step = 2); arrow(r1c1, r1c2, r1c3)",
        |g, m| arrow(valued(g, |at, digit| digit + [0, 2, -2][m.cells[at] as usize])),
    );
    let both =
        "use doublers(factor = 3, in_each_house = false); use negators(in_each_house = false)
        arrow(r1c1, r1c2, r1c3)";
    means(row(), Free(2, 3, 0..=1), both, |g, m| {
        arrow(valued(g, |at, digit| digit * (1 + 2 * m.cells[at]) * (1 - 2 * m.cells[3 + at])))
    });
}

/// Each way to mark one cell in every row, column and box of a 4x4 grid.
fn scatterings() -> Vec<Grid> {
    let mut all = Vec::from_iter(
        Sudoku.fillings().iter().map(|it| valued(it, |_, digit| (digit == 1).into())),
    );
    all.sort_by(|a, b| a.cells.cmp(&b.cells));
    all.dedup_by(|a, b| a.cells == b.cells);
    assert!(all.iter().all(|marks| BOXES.iter().all(|cells| marks.sum(cells) == 1)));
    all
}

#[test]
fn there_is_one_modifier_in_each_house_and_their_digits_differ() {
    let (grids, scatterings) = (Sudoku.fillings(), scatterings());
    let differ = |grid: &Grid, marks: &Grid| {
        let marked = grid.cells.iter().zip(&marks.cells).filter(|it| *it.1 == 1).map(|it| *it.0);
        all_pairs(&Vec::from_iter(marked), |a, b| a != b)
    };
    let placed =
        || grids.iter().flat_map(|grid| scatterings.iter().map(move |marks| (grid, marks)));
    let joined = |(grid, marks): (&Grid, &Grid)| [&grid.cells[..], &marks.cells].concat();
    let different = || placed().filter(|it| differ(it.0, it.1));
    assert_solutions("use sudoku(size = 4); use doublers(different = false)", placed().map(joined));
    assert_solutions("use sudoku(size = 4); use doublers", different().map(joined));
    assert_solutions("use sudoku(size = 4); use negators", different().map(joined));
    let heated = different().flat_map(|(grid, hot)| {
        let colds = scatterings.iter().filter(move |cold| differ(grid, cold));
        let heat = colds.map(move |cold| valued(hot, |at, is_hot| is_hot + 2 * cold.cells[at]));
        heat.filter(|heat| !heat.cells.contains(&3)).map(move |heat| joined((grid, &heat)))
    });
    assert_solutions("use sudoku(size = 4); use hot_and_cold", heated);
}

#[test]
fn a_layer_that_would_be_misread_is_refused() {
    for (model, cause) in [
        ("use sudoku; use variants; cage(3, r1c1, r1c2); use doublers", "above the clues"),
        ("use sudoku; use variants; x_sum(3, rows[1]); use negators", "above the clues"),
        ("use sudoku; use negators; sum_line(5, rows[1])", "negative numbers"),
        ("use samurai; use doublers", "whole square"),
        ("use schrodinger; use doublers", "`different` must be false"),
        ("use sudoku; use shading; no_square(\"black\")", "\"shaded\" or \"unshaded\""),
        ("use sudoku; var a in [\"no\", \"yes\"]", "`on cells`"),
        ("use sudoku; revalue(cells, [1])", "81 cells, but 1"),
    ] {
        assert!(error(model).contains(cause), "{}", error(model));
    }
}
