//! `lex_less` and `lex_lesseq` against Rust's own order on vectors.

use std::sync::Arc;
use std::time::Duration;

use rand::RngExt;

use super::{Model, assert_refused, count, load};
use crate::puzzle::Puzzle;
use crate::search::{Settings, Strategy};
use crate::tasks::Solver;
use crate::testing::{Random, brute_force, for_each_seed, listed, pick};

/// As it is written, and its value for given `x`.
type Item = (&'static str, fn(&[i64]) -> i64);

const ITEMS: [Item; 8] = [
    ("x[1]", |x| x[0]),
    ("x[2]", |x| x[1]),
    ("x[3]", |x| x[2]),
    ("x[4]", |x| x[3]),
    ("0", |_| 0),
    ("1", |_| 1),
    ("x[1] - x[2]", |x| x[0] - x[1]),
    ("x[3] < x[4]", |x| (x[2] < x[3]).into()),
];

/// A statement around the condition `@`, and whether it holds for given `x`.
type Statement = (&'static str, fn(bool, &[i64]) -> bool);

const STATEMENTS: [Statement; 5] = [
    ("@", |holds, _| holds),
    ("not @", |holds, _| !holds),
    ("@ or x[1] == 0", |holds, x| holds || x[0] == 0),
    ("if @ { x[1] == 0 } else { x[2] == 0 }", |holds, x| x[usize::from(!holds)] == 0),
    ("count([@, x[1] == 0]) == 1", |holds, x| holds != (x[0] == 0)),
];

fn random_list(random: &mut Random) -> Vec<Item> {
    (0..pick(random, &[0, 1, 2, 3, 3, 3])).map(|_| pick(random, &ITEMS)).collect()
}

#[test]
fn they_order_lists_as_rust_does_wherever_a_condition_may_stand() {
    for_each_seed(500, |random| {
        let (lists, is_strict) = ([(); 2].map(|()| random_list(random)), random.random_bool(0.5));
        let (statement, is_met) = pick(random, &STATEMENTS);
        let name = if is_strict { "lex_less" } else { "lex_lesseq" };
        let [a, b] = lists.each_ref().map(|list| Vec::from_iter(list.iter().map(|item| item.0)));
        let call = format!("{name}([{}], [{}])", a.join(", "), b.join(", "));
        let text = format!("var x[4] in -1..1\n{}", statement.replace('@', &call));

        let mut expected = brute_force::satisfying(&vec![vec![-1, 0, 1]; 4], []);
        expected.retain(|x| {
            let [a, b] = lists.each_ref().map(|list| Vec::from_iter(list.iter().map(|it| it.1(x))));
            is_met(if is_strict { a < b } else { a <= b }, x)
        });
        // Conditions this small would mostly become tables.
        let model = Model::from_text(&text).unwrap();
        for model in [model.clone(), model.with_table_limit(0)] {
            let network = Arc::new(model.load().unwrap());
            let strategy = Strategy::new(network, Settings::default()).unwrap();
            assert_eq!(listed(&strategy), expected, "{text}");
        }
    });
}

#[test]
fn long_lists_suit_every_engine_and_cnf_even_if_negated() {
    // `a` has 100 at every place but the last, where it has 98, 99 or 100.
    for condition in ["lex_less(b, a)", "not lex_lesseq(a, b)", "count([lex_lesseq(a, b)]) == 0"] {
        let text =
            format!("var a[200] in 1..100\nlet b = [100 for i in 1..199] + [97]\n{condition}");
        for engine in ["auto", "dfs", "lanes", "learn"] {
            let solver = Solver::new(load(&text)).engine(engine).unwrap();
            let solver = solver.timeout(Duration::from_secs(60));
            assert_eq!(solver.count().unwrap().count(), 3, "{condition} under {engine}");
        }
        let lines = Puzzle::from(load(&text)).convert("cnf").unwrap().lines().count();
        assert!(lines < 10 * 200 * 100, "{condition}: {lines} is not a few for each value");
    }
}

#[test]
fn inner_lists_are_flattened_and_an_undefined_item_makes_it_false() {
    assert_eq!(count(load("var m[2, 2] in 0..1; lex_less(m, [0, 1, 1, 0])")), 6);
    assert_eq!(count(load("var x in 0..3; lex_less([0], [1, 6 / x])")), 3);
}

#[test]
fn a_model_may_have_its_own_rule_of_either_name() {
    let own = "rule lex_less(a, b) { a > b }; define lex_lesseq(a) = a == 3";
    assert_eq!(count(load(&format!("var x, y in 1..3; {own}; lex_less(x, y); lex_lesseq(x)"))), 2);
}

#[test]
fn bad_arguments_are_refused() {
    for (call, cause) in [
        ("lex_less(x)", "it is called as `lex_less(a, b)`"),
        ("lex_lesseq(x[1], x)", "expected a list, found a variable"),
        ("lex_less(x, 3)", "expected a list, found a number"),
        (r#"lex_less(x, [1, "two"])"#, "expected a number, found text"),
    ] {
        let model = Model::from_text(&format!("var x[2] in 1..2\n{call}")).unwrap();
        assert_refused(&model, &[cause, "<text>:2"]);
    }
}
