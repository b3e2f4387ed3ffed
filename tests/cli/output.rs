//! What `solve`, `count` and `list` print in each format, and their exit codes.

use serde_json::json;

use crate::program::run;
use crate::puzzles::*;

#[test]
fn text_is_a_board_with_its_boxes_ruled_off() {
    let board = ["1 2 | 3 4", "3 4 | 1 2", "----+----", "2 1 | 4 3", "4 3 | 2 1"];
    let first = run("solve", UNIQUE).exits(0).prints(&board);
    assert_eq!(first.stderr, "");
    run("solve --format line", &first.stdout).prints(&[UNIQUE_SOLVED]);
    run("solve", &lines(&[UNIQUE, CLASHING]))
        .exits(1)
        .prints(&[&board[..], &["", "unsolvable"]].concat());
}

#[test]
fn several_solutions_have_a_rule_between_them() {
    let all = run("solve --all", TWOFOLD).exits(0);
    assert_eq!((all.lines().len(), all.lines()[5]), (11, "---"));
}

#[test]
fn all_and_limit_print_a_line_for_each_solution() {
    let all = run("solve --all --format line", TWOFOLD).exits(0);
    let mut found = all.lines();
    found.sort_unstable();
    assert_eq!(found, TWOFOLD_SOLVED);
    assert_eq!(run("solve --limit 5 --format line", TWOFOLD), all);
    assert_eq!(run("solve --limit 20 --format line", &empty(4)).lines().len(), 20);
}

#[test]
fn lines_stay_paired_with_the_input() {
    let input = lines(&[UNIQUE, CLASHING, &empty(9)[1..], UNIQUE]);
    run("solve --format line", &input)
        .exits(2)
        .prints(&[UNIQUE_SOLVED, "unsolvable", "error", UNIQUE_SOLVED])
        .remarks("<stdin>: line 3: the puzzle has 80 cells");
    run("count", &input).exits(2).prints(&["1", "0", "error", "1"]);
}

#[test]
fn a_count_is_an_answer_even_if_it_is_zero_or_capped() {
    let input = lines(&[CLASHING, UNIQUE, TWOFOLD, &empty(4)]);
    run("count", &input).exits(0).prints(&["0", "1", "2", "288"]);
    run("count --limit 2", &input).exits(0).prints(&["0", "1", "2+", "2+"]);
}

#[test]
fn json_has_an_object_for_each_puzzle() {
    let input = lines(&[UNIQUE, CLASHING, &empty(9)[1..]]);
    let grid = [1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1];
    let objects = run("solve --limit 2 --format json", &input).exits(2).json();
    assert_eq!(
        objects[0],
        json!({"index": 1, "status": "solved", "count": 1, "exact": true, "solutions": [grid]})
    );
    assert_eq!(
        objects[1],
        json!({"index": 2, "status": "unsolvable", "count": 0, "exact": true, "solutions": []})
    );
    assert_eq!((&objects[2]["index"], &objects[2]["status"]), (&json!(3), &json!("error")));
    assert!(objects[2]["message"].as_str().unwrap().contains("80 cells"));

    let counted = run("count --limit 2 --format json", TWOFOLD).json();
    assert_eq!(counted, [json!({"index": 1, "status": "solved", "count": 2, "exact": false})]);
}

#[test]
fn a_solution_is_the_grid_and_then_the_other_variables() {
    let model = "var n in -5..-5\nhelper h in 1..3\ngrid 1 by 2 of 1..2\nr1c1 > r1c2";
    run("solve", model).prints(&["2 1", "n = -5"]);
    run("solve --all --format line", model).prints(&["21 -5"]);
    assert_eq!(run("solve --format json", model).json()[0]["solutions"], json!([[2, 1, -5]]));
}

#[test]
fn stats_go_to_standard_error_or_into_the_json() {
    run("solve --stats --engine dfs --format line", UNIQUE)
        .prints(&[UNIQUE_SOLVED])
        .remarks("puzzle 1: solved, dfs")
        .remarks("1 nodes");
    let stats = &run("count --stats --engine dfs --format json", TWOFOLD).json()[0]["stats"];
    assert_eq!(
        [&stats["engine"], &stats["nodes"], &stats["failures"]],
        [&json!("dfs"), &json!(3), &json!(0)]
    );
    assert!(stats["seconds"].is_f64() && stats["propagations"].as_u64() > Some(0));
}

#[test]
fn quiet_leaves_out_only_the_solutions() {
    run("solve --quiet", &lines(&[UNIQUE, CLASHING])).exits(1).prints(&[]);
    run("count --quiet", UNIQUE).prints(&["1"]);
    let objects = run("solve --all --quiet --format json", TWOFOLD).json();
    assert_eq!(objects, [json!({"index": 1, "status": "solved", "count": 2, "exact": true})]);
}

#[test]
fn list_gives_each_name_a_line_of_help() {
    let everything = run("list", "").exits(0);
    for (topic, name) in [
        ("models", "qwh"),
        ("rules", "hidden-pairs"),
        ("orders", "dom-wdeg"),
        ("engines", "lanes"),
        ("formats", "json"),
    ] {
        let listed = run(&format!("list {topic}"), "").exits(0);
        let line = listed.stdout.lines().find(|line| line.trim().starts_with(name)).unwrap();
        assert!(line.split_whitespace().count() > 3 && everything.stdout.contains(line));
    }
}

#[test]
fn help_and_version_succeed() {
    assert!(run("--help", "").exits(0).stdout.contains("solve"));
    run("--version", "").exits(0).prints(&[concat!("pencilmark ", env!("CARGO_PKG_VERSION"))]);
}
