//! A SAT solver finds in the exported clauses what `solve` finds in the puzzle.

use std::collections::HashSet;
use std::fs;
use std::process::{Command, Stdio};

use serde_json::json;

use crate::graphs::PENTAGON;
use crate::program::{Run, run};

/// The shown values in the solver's model, if there is one.
fn solved_by_cadical(cnf: &str) -> Option<Vec<i64>> {
    let mut cadical = Command::new("cadical");
    cadical.arg("-q").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let answer = Run::of(&mut cadical, cnf);
    if answer.code == Some(20) {
        return None;
    }
    let answer = answer.exits(10);
    let rows = answer.stdout.lines().filter_map(|line| line.strip_prefix("v "));
    let model: HashSet<&str> = rows.flat_map(str::split_whitespace).collect();
    let meanings = cnf.lines().filter_map(|line| line.strip_prefix("c var ")?.split_once(' '));
    let held = meanings.filter(|(literal, _)| model.contains(literal));
    Some(held.map(|(_, meaning)| meaning.rsplit(' ').next().unwrap().parse().unwrap()).collect())
}

/// Returns whether the puzzle has a solution.
#[track_caller]
fn agree(options: &str, input: &str) -> bool {
    let cnf = run(&format!("convert --to cnf {options}"), input).exits(0).stdout;
    let answer = run(&format!("solve --all --format json {options}"), input).json().remove(0);
    let solutions = answer["solutions"].as_array().unwrap();
    match solved_by_cadical(&cnf) {
        Some(values) => assert!(solutions.contains(&json!(values)), "{options} {input}"),
        None => assert!(solutions.is_empty(), "{options} {input}"),
    }
    !solutions.is_empty()
}

/// Loops, paths, acyclicity and region sizes have only the clauses of a table, which these outgrow.
const WITHOUT_CLAUSES: [&str; 9] = [
    "country_road",
    "fillomino",
    "loop_sudoku",
    "masyu",
    "numberlink",
    "nurimaze",
    "simple_loop",
    "slitherlink",
    "yajilin",
];

#[test]
#[ignore = "needs the program `cadical`"]
fn it_solves_every_example() {
    let paths = fs::read_dir("examples").unwrap().map(|entry| entry.unwrap().path());
    for path in paths.filter(|path| path.extension().is_some_and(|end| end == "puzzle")) {
        let (name, path) = (path.file_stem().unwrap().to_str().unwrap(), path.to_str().unwrap());
        if WITHOUT_CLAUSES.contains(&name) {
            run(&format!("convert --to cnf {path}"), "").exits(2).remarks("too large for CNF");
            continue;
        }
        // Clauses cannot state an objective.
        let has_objective =
            run(&format!("convert --to dot {path}"), "").stdout.contains("objective");
        assert!(has_objective || agree(path, ""));
    }
    assert!(agree("--range 1 examples/sudoku.txt", ""));
    assert!(agree("--range 1 --model qwh examples/qwh.txt", ""));
    assert!(agree("--set colors=3", PENTAGON));
}

#[test]
#[ignore = "needs the program `cadical`"]
fn it_refutes_what_has_no_solution() {
    assert!(!agree("--set colors=2", PENTAGON));
    assert!(!agree("", "12....3.......4."));
    assert!(!agree("", "use queens(size = 3)"));
    assert!(!agree("tests/models/cases/broken-killer.puzzle", ""));
}
