//! Models with an objective, under each command.

use serde_json::json;

use crate::program::{run, run_among};

const PAIR: &str = "var x, y in 1..4\nx != y\nmaximize x + y\n";
/// Its first solutions come at once, and a proof of the best is out of reach.
const ENDLESS: &str = "use still_life(size = 12)";

#[test]
fn the_optimum_is_said_in_each_format() {
    assert!(run("solve", PAIR).exits(0).stdout.ends_with("\nobjective 7, the greatest possible\n"));
    let all = run("solve --all --format line", PAIR).exits(0).remarks("objective 7, the greatest");
    assert!([["3 4", "4 3"], ["4 3", "3 4"]].iter().any(|lines| all.lines() == lines), "{all:?}");
    run("count", PAIR).exits(0).prints(&["2"]).remarks("objective 7");
    run("count --limit 1", PAIR).exits(0).prints(&["1+"]);
    for command in ["solve", "count", "check"] {
        let answer = run(&format!("{command} --format json"), PAIR).json().remove(0);
        assert_eq!((&answer["objective"], &answer["optimal"]), (&json!(7), &json!(true)));
        assert_eq!(answer.get("colors"), None);
    }
    let none = run("solve --format json", &format!("{PAIR}x > 4")).exits(1).json().remove(0);
    assert_eq!((&none["status"], none.get("objective")), (&json!("unsolvable"), None));
}

#[test]
fn a_timeout_gives_the_best_so_far_and_counts_nothing() {
    let solved = run("solve --all --timeout 2 --format json", ENDLESS).exits(3).json().remove(0);
    assert_eq!((&solved["optimal"], &solved["count"]), (&json!(false), &json!(1)));
    let alive = solved["solutions"][0].as_array().unwrap().iter().filter(|&cell| cell == 1);
    assert_eq!(solved["objective"], alive.count());
    run("count --timeout 2", ENDLESS).exits(3).prints(&["0+"]).remarks("may not be the greatest");
    run("check --timeout 0.5 --format line", ENDLESS).exits(3).prints(&["unknown"]);
    run("candidates --timeout 0.5", ENDLESS).exits(3).prints(&["unknown"]);
}

#[test]
fn check_and_candidates_range_over_the_optimal_solutions() {
    run("check --format line", PAIR).exits(1).prints(&["several"]);
    run("check --format line", &format!("{PAIR}x < y")).exits(0).prints(&["unique"]);
    let answer = run("candidates --format json", PAIR).exits(0).json().remove(0);
    assert_eq!(answer["candidates"], json!([[3, 4], [3, 4]]));
}

#[test]
fn every_engine_and_order_finds_the_optimum() {
    for options in [
        "--engine dfs",
        "--engine learn",
        "--engine lanes",
        "--order random",
        "--order belief",
        "--rules shaving --order lookahead",
        "--no-derived --threads 3",
    ] {
        let answer = run(&format!("solve --format line {options}"), "use golomb(marks = 4)");
        answer.exits(0).prints(&["0 1 4 6"]);
    }
}

#[test]
fn each_grid_of_a_batch_has_its_own_optimum() {
    let model = [("corners.puzzle", "use sudoku(size = 4)\nmaximize r1c1 + r4c4")];
    let grids = "................\n1...............\n11..............\n2..............1\n";
    let answers = run_among(&model, "count --model corners.puzzle --format json", grids).exits(0);
    let found: Vec<_> = answers.json().iter().map(|it| it["objective"].as_i64()).collect();
    assert_eq!(found, [Some(8), Some(5), None, Some(3)]);
}

#[test]
fn the_other_tasks_refuse_it() {
    let model = [("m.puzzle", "use sudoku(size = 4)\nminimize r1c1")];
    for command in [
        "solve --logic",
        "solve --trace page.html",
        "count --estimate",
        "check --redundant",
        "minimize",
        "generate",
        "explain",
        "explain --format html",
        "rate",
        "compare",
        "convert --to cnf",
    ] {
        run_among(&model, &format!("{command} m.puzzle"), "")
            .exits(2)
            .remarks("the model has an objective to minimize");
    }
}

#[test]
fn a_converted_model_keeps_it() {
    assert!(run("convert --to puzzle", PAIR).exits(0).stdout.contains("maximize x + y"));
    assert!(run("convert --to dot", PAIR).exits(0).stdout.contains("label=maximize"));
}
