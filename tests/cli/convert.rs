//! `convert`, as far as it can be judged without a SAT solver.

mod exports;
mod pictures;

use crate::graphs::PENTAGON;
use crate::program::run;

const GRID: &str = "12..3....14.....\n";

#[test]
fn a_grid_gets_the_full_encoding_and_its_givens_as_units() {
    let cnf = run("convert --to cnf --model qwh", GRID).exits(0);
    // Cells, rows and columns: 48 groups of four, each with six pairs and one long clause.
    for line in ["c var 6 r1c2 = 2", &format!("p cnf 64 {}", 48 * 7 + 5), "6 0", "1 5 9 13 0"] {
        assert!(cnf.lines().contains(&line), "no `{line}`");
    }
}

#[test]
fn several_puzzles_need_a_range() {
    run("convert --to cnf", &GRID.repeat(2)).exits(2).prints(&[]).remarks("--range");
    run("convert --to cnf --range 2", &GRID.repeat(2)).exits(0);
    run("convert --to cnf --range 2", GRID).exits(2).remarks("has only 1");
}

#[test]
fn options_that_would_have_no_effect_are_refused() {
    for option in ["--engine auto", "--format text", "--stats", "--threads 1"] {
        run(&format!("convert --to dot {option}"), GRID).exits(2).remarks("unexpected argument");
    }
    run("convert --to dot --timeout 1", GRID).exits(2).remarks("applies only to --show");
}

#[test]
fn a_drawing_has_an_edge_for_each_pair_that_must_differ() {
    let dot = run("convert --to dot --set colors=3", PENTAGON).exits(0).stdout;
    assert_eq!((dot.matches(" -- ").count(), dot.matches("1..3").count()), (5, 5), "{dot}");
}

#[test]
fn text_in_a_drawing_stays_text() {
    let dot = run("convert --to dot", "var x, y in 1..3\nx < y as \"a &lt; b\"").exits(0).stdout;
    assert!(dot.contains(r#"line 2: x < y as \"a &amp;lt; b\""#), "{dot}");
}
