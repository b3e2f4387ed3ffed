//! `explain`, `rate` and `generate --difficulty`.

use crate::program::run;

const SMALL: &str = "12....1..1.343.1";
const FINISHED: &str = "1234341221434321";
const CLASHING: &str = "11..............";
const EMPTY: &str = "................";

#[test]
fn replaying_the_steps_over_the_first_marks_leaves_the_solution() {
    let answer = run("explain --format json examples/killer.puzzle", "").exits(0).json().remove(0);
    let mut marks: Vec<Vec<i64>> = serde_json::from_value(answer["candidates"].clone()).unwrap();
    let mut placed = vec![0; 81];
    for step in answer["steps"].as_array().unwrap() {
        let list = |field: &str| -> Vec<(usize, i64)> {
            serde_json::from_value(step[field].clone()).unwrap()
        };
        list("removed").into_iter().for_each(|(cell, value)| marks[cell].retain(|&it| it != value));
        list("placed").into_iter().for_each(|(cell, value)| placed[cell] = value);
    }
    let solved = run("solve --format json examples/killer.puzzle", "").json().remove(0);
    assert_eq!(solved["solutions"][0], serde_json::json!(placed));
    assert_eq!(marks.concat(), placed);
}

#[test]
fn a_step_names_its_clue_and_does_the_sum() {
    let steps =
        run("explain", "use sudoku\nuse variants\ncage(6, r1c1, r1c2, r1c3)\nr5c1 == 1\nr8c2 == 1");
    let sum = "by `cage(6, r1c1, r1c2, r1c3)`, r1c1+r1c2+r1c3 is 6, which can only be 1+2+3, so ";
    assert!(steps.stdout.contains(sum), "{}", steps.stdout);
    let killer = run("explain examples/killer.puzzle", "").exits(0).stdout;
    assert!(killer.contains(" is 9, which can only be 1+8, 3+6 or 4+5, so "), "{killer}");
}

#[test]
fn each_outcome_has_its_line_and_its_exit_code() {
    let batch = [FINISHED, CLASHING, EMPTY].join("\n");
    run("rate --set size=4", &batch).exits(1).prints(&["1.0 easy none", "unsolvable", "several"]);
    run("rate --set size=4 --format line", FINISHED).exits(0).prints(&["1.0"]);
    let answers = run("explain --set size=4 --format json", &batch).exits(1).json();
    let field = |name: &str| answers.iter().map(|it| it[name].to_string()).collect::<Vec<_>>();
    assert_eq!(field("status"), [r#""solved""#, r#""unsolvable""#, r#""stuck""#]);
    assert_eq!(field("count"), ["1", "0", "2"]);
    let clash = "1. contradiction: r1c1 is 1 and r1c2 is 1, which clash in row 1";
    run("explain --set size=4", CLASHING).exits(1).prints(&[clash, "unsolvable"]);
    assert!(run("explain --set size=4", EMPTY).exits(1).stdout.contains("several solutions: "));
}

#[test]
fn a_hint_is_in_the_symbols_of_the_puzzle() {
    let lettered = "AB....A..A.CDC.A";
    let hint = run("explain --hint --digits ABCD", lettered).exits(0);
    assert_eq!(hint.lines(), ["1. last-value: the only place for D in column 2 is r2c2"]);
}

#[test]
fn wide_domains_and_helpers_are_explained() {
    let model = "var x in 1..100000\nvar y in 1..100000\nx + y == 70000\nx == 69999 * y";
    let answer = run("explain --format json", model).exits(0).json().remove(0);
    let steps = answer["steps"].as_array().unwrap().iter();
    let placed: Vec<_> =
        steps.flat_map(|step| step["placed"].as_array().unwrap().clone()).collect();
    assert_eq!(serde_json::json!(placed), serde_json::json!([[0, 69999], [1, 1]]));
}

#[test]
fn generated_puzzles_have_the_difficulty_that_was_asked_for() {
    let rated = |difficulty: &str| {
        let made = run(&format!("generate -n 2 --format line --difficulty {difficulty}"), "");
        run("rate --format json", &made.exits(0).stdout).exits(0).json()
    };
    let both = |difficulty, holds: &dyn Fn(&serde_json::Value) -> bool| {
        assert_eq!(rated(difficulty).iter().filter(|it| holds(it)).count(), 2, "{difficulty}");
    };
    both("medium", &|answer| answer["difficulty"] == "medium");
    both("2.6-3.4", &|answer| (2.6..=3.4).contains(&answer["rating"].as_f64().unwrap()));
    both("xy-wing", &|answer| answer["technique"] == "xy-wing");
}

#[test]
fn killers_are_made_as_easy_as_was_asked_for() {
    for word in ["easy", "medium"] {
        let command = format!("generate --killer --set size=6 --attempts 3 --difficulty {word}");
        let killer = run(&command, "").exits(0).stdout;
        assert!(killer.lines().any(|line| line.matches(", r").count() > 1), "{killer}");
        assert_eq!(run("rate --format json", &killer).exits(0).json()[0]["difficulty"], word);
    }
}

#[test]
fn a_long_proof_is_outlined_in_the_text_and_whole_in_the_links() {
    let pigeons = "var few in 0..1\nvar pigeons[6] in 1..7\ndistinct(pigeons)
        for pigeon in pigeons { few == 0 or pigeon <= 5 }
        for i, pigeon in enumerate(pigeons) { few == 1 or pigeon == i }";
    let answer = run("explain --format json", pigeons).exits(0).json().remove(0);
    let links = |step: &&serde_json::Value| step["chain"].as_array().unwrap().len();
    let longest = answer["steps"].as_array().unwrap().iter().max_by_key(links).unwrap();
    let text = longest["text"].as_str().unwrap();
    assert!(links(&longest) > 100 && text.lines().count() < 5, "{text}");
    assert!(text.contains(" deductions "), "{text}");
}

#[test]
fn what_cannot_be_done_is_refused() {
    run("explain --format line", SMALL).exits(2).remarks("the choices are text, json, html");
    run("rate --engine dfs", SMALL).exits(2).remarks("--engine");
    run("generate --difficulty x-wng", "").exits(2).remarks("did you mean `x-wing`?");
    run("generate --holes 9 --difficulty easy", "").exits(2).remarks("no difficulty");
    for range in ["4-3", "0.5", "3.25", "2-13", "1e999"] {
        run(&format!("generate --difficulty {range}"), "").exits(2).remarks("from 1.0 to 12.0");
    }
    let impossible = "generate --set size=4 --difficulty diabolical --attempts 5";
    run(impossible, "").exits(1).remarks("gave up");
}
