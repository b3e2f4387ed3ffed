//! Which form a choice takes, and that each has the solutions of plain Rust.

use super::Model;
use crate::tasks::Solver;
use crate::testing::brute_force;

/// The names of the constraints of a condition. `a` and `b` have so many `values`, and `c` four.
/// Tables would take all that is narrow, so there it gets none.
#[track_caller]
fn lowered(values: i64, condition: &str, holds: impl Fn(i64, i64, i64) -> bool) -> Vec<String> {
    let text = format!("var a, b in 1..{values}\nvar c in 1..4\n{condition}");
    let limit = if values > 32 { 10_000 } else { 0 };
    let network = Model::from_text(&text).unwrap().with_table_limit(limit).load().unwrap();
    let domains = [values, values, 4].map(|last| Vec::from_iter(1..=last));
    let all = brute_force::satisfying(&domains, []);
    let expected = all.iter().filter(|it| holds(it[0], it[1], it[2])).count() as u64;
    for engine in ["dfs", "learn", "lanes"] {
        let solver = Solver::new(network.clone()).engine(engine).unwrap();
        assert_eq!(solver.count().unwrap().count(), expected, "{engine} on {condition}");
    }
    network.constraints().iter().map(|constraint| constraint.relation.name()).collect()
}

#[test]
fn tests_make_a_clause() {
    let condition = "a == 1 or b > 2 or c != 3 or a == 4";
    assert_eq!(lowered(5, condition, |a, b, c| a == 1 || a == 4 || b > 2 || c != 3), ["clause"]);
}

#[test]
fn a_test_guards_a_block_that_does_not_mention_it() {
    assert_eq!(lowered(5, "if c > 2 { a + b == 6 }", |a, b, c| c <= 2 || a + b == 6), ["if"]);
    assert_eq!(lowered(5, "if c > 2 { a + b == c }", |a, b, c| c <= 2 || a + b == c), ["any"]);
}

#[test]
fn inequalities_get_a_selector_even_where_a_table_would_fit() {
    let names = lowered(33, "a + 23 <= b or b + 25 <= a", |a, b, _| a + 23 <= b || b + 25 <= a);
    assert_eq!(names, ["if", "if", "in 1..2"]);
}

#[test]
fn a_solution_counts_once_however_many_branches_hold() {
    let names = lowered(5, "c == 1 or a < b or a + b < 7", |a, b, c| c == 1 || a < b || a + b < 7);
    assert_eq!(names, ["if", "if", "clause"]);
}

#[test]
fn a_counted_condition_guards_itself_and_its_opposite() {
    let holds = |a, b, c| i64::from(a < b) + i64::from(a + b == 5) + 1 == c;
    let names = lowered(5, "count([a < b, a + b == 5]) + 1 == c", holds);
    assert_eq!(names, ["if", "if", "if", "if", "sum"]);
}

#[test]
fn negated_globals_are_no_predicates() {
    assert_eq!(lowered(5, "not distinct(a, b, c)", |a, b, c| a == b || a == c || b == c), ["any"]);
    let holds = |a, b, c| ![[1, 2, 3], [2, 2, 4]].contains(&[a, b, c]);
    assert_eq!(lowered(5, "not ([a, b, c] in [[1, 2, 3], [2, 2, 4]])", holds).len(), 1);
}
