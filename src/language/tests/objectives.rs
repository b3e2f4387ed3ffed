//! The statements `minimize` and `maximize`, and those words as names.

use super::{assert_refused, load};
use crate::language::Model;
use crate::tasks::Solver;

/// The optimum, and the number of solutions.
fn outcome(statements: &str) -> (Option<i64>, u64) {
    let outcome = Solver::new(load(&format!("var x, y in 0..3\n{statements}"))).count().unwrap();
    (outcome.objective(), outcome.count())
}

#[test]
fn an_objective_may_begin_with_anything() {
    for (statement, optimum, count) in [
        ("minimize x", 0, 4),
        ("maximize 2 * x - y", 6, 1),
        ("maximize(x + y)", 6, 1),
        ("maximize (x + y) * 2", 12, 1),
        ("minimize -x", -3, 4),
        ("minimize [4, 2, 7][x]", 2, 4),
        ("maximize x > y", 1, 6),
        ("minimize max(x, 3 - x, y)", 2, 6),
        ("maximize min(x, y, 2)", 2, 4),
        ("minimize 7", 7, 16),
        ("minimize not x in 1..3", 0, 12),
    ] {
        assert_eq!(outcome(statement), (Some(optimum), count), "{statement}");
    }
}

#[test]
fn it_is_defined_in_every_solution() {
    assert_eq!(outcome("minimize 6 / x"), (Some(2), 4));
    assert_eq!(outcome("x == 0; minimize 6 / x"), (None, 0));
}

#[test]
fn helpers_take_their_best_values_and_are_not_counted() {
    assert_eq!(outcome("helper h, k in 0..9; h <= x + y; maximize h"), (Some(6), 1));
}

#[test]
fn the_words_are_still_names() {
    for (statements, count) in [
        ("var minimize in 0..1; minimize", 16),
        ("var minimize in 0..3; minimize - x == 3", 4),
        ("var minimize in 0..3; minimize not in 1..3; minimize in [0]", 16),
        ("var maximize in 0..1; maximize or x == 0; maximize as \"on\"", 16),
        ("let maximize = [x, y]; maximize[1] == 2", 4),
        ("minimize(x); rule minimize(a) { a == 0 }", 4),
        ("define maximize(a) = a + 1; maximize (x) == 2", 4),
        ("for minimize in [x, y] { minimize - 1 == 0 }", 1),
        ("scan v in [x, y] with maximize = 0 { maximize = maximize + v } ends maximize == 6", 1),
    ] {
        assert_eq!(outcome(statements), (None, count), "{statements}");
    }
    assert_eq!(outcome("let minimize = x + 1; minimize minimize"), (Some(1), 4));
}

#[test]
fn a_misplaced_objective_is_refused() {
    for (statements, reason) in [
        ("minimize x; maximize y", "only one objective"),
        ("use golomb; minimize x", "only one objective"),
        ("for v in [x] { minimize v }", "top level"),
        ("for v in [x] { minimize -v }", "top level"),
        ("if true { maximize (x) }", "top level"),
        ("rule r() { minimize x }; r()", "top level"),
        ("minimize [x, y]", "expected a number"),
        ("minimize x / 0", "division by zero"),
        ("minimize", "expected a value"),
        ("minimise x", "`minimize`"),
    ] {
        let model = Model::from_text(&format!("var x, y in 0..3\n{statements}")).unwrap();
        assert_refused(&model, &[reason]);
    }
}
