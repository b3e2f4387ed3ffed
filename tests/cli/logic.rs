//! `solve --logic`.

use serde_json::json;

use crate::program::run;
use crate::puzzles::*;

/// The puzzles are the worked examples of Tommy McGuire, Jay McCarthy and Colin Mitchell.
const CASES: &str = include_str!("logic.tsv");

#[test]
fn each_set_of_rules_stops_at_the_known_grid() {
    for case in CASES.lines().skip(1) {
        let [puzzle, rules, stops_at, solution] = case.split('\t').collect::<Vec<_>>()[..] else {
            panic!("a case has four fields: {case}");
        };
        let options = format!("--format line --rules {rules}");
        run(&format!("solve --logic {options}"), puzzle)
            .exits((stops_at != solution).into())
            .prints(&[stops_at]);
        run(&format!("solve --all {options}"), puzzle).exits(0).prints(&[solution]);
    }
}

#[test]
fn candidates_are_the_pencil_marks_that_are_left() {
    run("solve --logic --candidates --format line", TWOFOLD)
        .exits(1)
        .prints(&["12 12 3 4 3 4 1 2 12 12 4 3 4 3 2 1"]);
    assert_eq!(run("solve --logic --candidates", TWOFOLD).lines()[0], "12 12 | 3 4");
    assert_eq!(run("solve --logic", TWOFOLD).lines()[0], ". . | 3 4");
}

#[test]
fn json_tells_solved_from_stuck_from_unsolvable() {
    let objects =
        run("solve --logic --format json", &lines(&[UNIQUE, TWOFOLD, CLASHING])).exits(1).json();
    let statuses: Vec<_> = objects.iter().map(|object| &object["status"]).collect();
    assert_eq!(statuses, ["solved", "stuck", "unsolvable"]);
    assert_eq!(
        objects[1]["candidates"].as_array().unwrap()[..3],
        [json!([1, 2]), json!([1, 2]), json!([3])]
    );
}
