//! The setter's commands.

use std::fs;
use std::process::{Command, Stdio};

use serde_json::json;

use crate::program::{Live, Run, run, run_among};

const CASES: &str = "tests/models/cases";
const UNIQUE: &str = "12..3..2.14...21";
const SEVERAL: &str = "12..34..21..43..";
const CLASHING: &str = "12....3.......4.";

#[test]
fn check_names_a_minimal_conflict_and_the_spare_clues() {
    let lines = |clues: &serde_json::Value| -> Vec<u64> {
        clues.as_array().unwrap().iter().map(|clue| clue["line"].as_u64().unwrap()).collect()
    };
    let broken = run(&format!("check --format json {CASES}/broken-killer.puzzle"), "").exits(1);
    let minimal: [&[u64]; 4] = [&[5, 7], &[3, 5, 10], &[4, 5, 10], &[5, 8, 10]];
    assert!(minimal.contains(&&*lines(&broken.json()[0]["conflict"])));
    let loose = run(&format!("check --redundant --format json {CASES}/loose-killer.puzzle"), "");
    assert_eq!(
        loose.exits(1).json()[0]["redundant"],
        json!([{"text": "cage(3, r1c1, r1c2)", "line": 3}])
    );
}

#[test]
fn check_answers_each_grid_of_a_batch() {
    let input = [UNIQUE, SEVERAL, CLASHING].join("\n");
    run("check --format line", &input).exits(1).prints(&["unique", "several", "unsolvable"]);
    assert!(run("check", UNIQUE).exits(0).stdout.starts_with("1 2 | . .\n3 . | . 2\n"));
    let answers = run("check --format json", &input).json();
    assert_eq!((&answers[0]["count"], &answers[0]["exact"]), (&json!(1), &json!(true)));
    let [first, second] = [0, 1].map(|which| &answers[1]["solutions"][which]);
    let differing: Vec<usize> = (0..16).filter(|&at| first[at] != second[at]).collect();
    assert_eq!(answers[1]["differences"], json!(differing));
    assert_eq!(answers[2]["conflict"][0], json!({"text": "r1c1 == 1"}));
    assert!(run("check", "use queens(size = 3)").exits(1).stdout.contains("the rules alone"));
}

#[test]
fn candidates_are_counted_and_shown_as_undecided_after_a_timeout() {
    let text = "var x, y in 1..3\nx <= y\n";
    run("candidates --format line", text).exits(0).prints(&["1/2/3 1/2/3"]);
    run("candidates --format line --counts 3", text).prints(&["1:3+,2:2,3:1* 1:1*,2:2,3:3+"]);
    assert_eq!(
        run("candidates --format json --counts 2", text).json()[0]["counts"][0],
        json!([2, 2, 1])
    );
    run("candidates", CLASHING).exits(0).prints(&["unsolvable"]);
    let late =
        run("candidates --timeout 1e-9", "use sudoku(size = 16)").exits(3).remarks("undecided");
    assert!(late.stdout.contains("?123456789ABCDEFG"));
}

#[test]
fn an_estimate_is_never_exact() {
    let answer = run("count --estimate --samples 300 --format json", "use sudoku").exits(0).json();
    let [low, high] = ["low", "high"].map(|end| answer[0][end].as_f64().unwrap());
    assert!((low..high).contains(&6.671e21) && high < 2.0 * low, "{answer:?}");
    assert_eq!(answer[0]["exact"], false);
    assert!(run("count --estimate --samples 50", UNIQUE).stdout.starts_with("about 1.00 "));
    run("count --estimate --samples 50", CLASHING).exits(0).remarks("too few samples");
    run("count --estimate --limit 2", UNIQUE).exits(2);
    run("count --samples 9", UNIQUE).exits(2);
}

#[test]
fn a_count_that_threads_share_is_the_same() {
    let squares = "use qwh(size = 5)";
    run("count --threads 3", squares).exits(0).prints(&["161280"]);
    run("count --threads 3 --limit 100000", squares).exits(0).prints(&["100000+"]);
    run("count --threads 3", "var x[5] in -3..4\nx[1] < x[2] + 1").prints(&["18432"]);
    let late = run("count --threads 3 --timeout 0.1", "use sudoku").exits(3);
    assert!(late.stdout.ends_with("+\n"));
}

#[test]
fn minimize_gives_back_the_form_that_it_was_given() {
    let full = "1234341221434321";
    let minimal = run("minimize --format line", full).exits(0).remarks("dropped r").remarks("kept");
    run("solve --all --format line", &minimal.stdout).prints(&[full]);
    run("check --redundant --format line", &minimal.stdout).prints(&["unique"]);
    let board = run("minimize --quiet", full);
    assert_eq!((board.lines().len(), &*board.stderr), (5, ""));
    assert_ne!(run("minimize --quiet --seed 1", full), board);

    let file = [("own.puzzle", "use qwh(size = 2) # rules\nr1c1 < 9\nr1c1 == 2 # the way in\n")];
    let expected = ["use qwh(size = 2) # rules", "r1c1 == 2 # the way in"];
    run_among(&file, "minimize own.puzzle", "").exits(0).prints(&expected);
    run_among(&file, "minimize --format line own.puzzle", "").exits(2).remarks("model file");
    let import = run("minimize", ".Shape~2x2.~R1C1_1~R2C2_1").exits(0);
    run("count", &import.stdout).prints(&["1"]);
    run("minimize", SEVERAL).exits(2).remarks("several solutions");
}

#[test]
fn minimize_prints_a_valid_puzzle_when_it_is_stopped() {
    let full = run("generate --holes 0 --set size=60", "").exits(0).remarks("need not be unique");
    let stopped = run("minimize --quiet --model qwh --timeout 1", &full.stdout).exits(3);
    run("count --model qwh", &stopped.remarks("may not be minimal").stdout).prints(&["1"]);
}

#[test]
fn generate_reads_nothing_and_repeats_itself() {
    let puzzles =
        run("generate -n 20 --set size=6 --format line --threads 1", "not a puzzle").exits(0);
    assert_eq!(run("generate -n 20 --set size=6 --format line --threads 3", ""), puzzles);
    run("check --redundant --format line", &puzzles.stdout).prints(&["unique"; 20]);
    run("generate --set size=4 --clues 3 --attempts 40", "")
        .exits(1)
        .prints(&[])
        .remarks("40 attempts");
    run("generate --killer --format line", "").exits(2).remarks("model files");
    run("generate --range 2", "").exits(2).remarks("FILE");
}

#[test]
fn generate_keeps_the_clues_of_its_file() {
    let made = run("generate --format line -", SEVERAL).exits(0).stdout;
    assert!(made.chars().zip(SEVERAL.chars()).all(|(new, old)| old == '.' || new == old));
    run("check --format line", &made).prints(&["unique"]);
    let path = format!("{CASES}/loose-killer.puzzle");
    let made = run(&format!("generate {path}"), "").exits(0).stdout;
    assert!(made.starts_with(&fs::read_to_string(path).unwrap()));
    run("check --format line", &made).prints(&["unique"]);
    run("generate -", &[SEVERAL; 2].join("\n")).exits(2).remarks("one puzzle");
}

#[test]
#[cfg(unix)]
fn watch_answers_each_save_until_it_is_interrupted() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, SEVERAL).unwrap();
    let mut live = Live::start(&format!("check --watch --format line {}", file.path().display()));
    assert_eq!(live.receive().unwrap(), "several");
    for (text, answer) in [("use nothing\n", "error"), (UNIQUE, "unique")] {
        fs::write(&file, text).unwrap();
        assert_eq!(live.receive().unwrap(), answer);
    }
    live.interrupt();
    assert_eq!(live.finish().0, Some(130));
    run("candidates --watch", UNIQUE).exits(2).remarks("needs a FILE");
}

#[test]
#[cfg(unix)]
fn generate_stops_on_an_interrupt() {
    let mut live = Live::start("generate -n 1000000 --model queens --set size=16 --format json");
    assert!(live.receive().unwrap().contains("\"model\""));
    live.interrupt();
    while live.receive().is_some() {}
    assert_eq!(live.finish().0, Some(130));
}

#[test]
#[ignore = "needs the program `qqwing`"]
fn qqwing_confirms_that_puzzles_are_unique_and_minimal() {
    let unique = |puzzles: &str| {
        let mut qqwing = Command::new("qqwing");
        qqwing.args(["--solve", "--count-solutions", "--nosolution"]);
        qqwing.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let said = Run::of(&mut qqwing, puzzles).stdout;
        (said.matches("is unique").count(), said.matches("There are").count())
    };
    let puzzles = run("generate -n 1000 --format line", "").exits(0);
    assert_eq!(unique(&puzzles.stdout), (1000, 0));
    for puzzle in &puzzles.lines()[..10] {
        let givens = puzzle.match_indices(|symbol| symbol != '.');
        let fewer: String =
            givens.map(|(at, _)| format!("{}.{}\n", &puzzle[..at], &puzzle[at + 1..])).collect();
        assert_eq!(unique(&fewer), (0, fewer.lines().count()));
    }
}

#[test]
fn the_large_examples_are_unique() {
    for example in ["examples/minimal_25x25.txt", "--model qwh examples/minimal_qwh_30.txt"] {
        run(&format!("check --format line {example}"), "").exits(0).prints(&["unique"]);
    }
}

#[test]
fn a_batch_of_model_files_reads_back() {
    let killers = run("generate -n 3 --killer --set size=4", "").exits(0).stdout;
    run("count", &killers).exits(0).prints(&["1"; 3]);
    run("count", &run("minimize --quiet", &killers).exits(0).stdout).exits(0).prints(&["1"; 3]);
    let ruled = "use sudoku(size = 4)\ngivens(\"\"\"\n12..\n3..2\n---\n.14.\n..21\n\"\"\")\n";
    run("count", ruled).exits(0).prints(&["1"]);
}

#[test]
fn a_setting_is_not_lost_from_a_file_that_is_written_again() {
    let model = "param n = 3\nvar x in 1..n\nx > 1\n";
    for command in ["generate --set n=2 -", "minimize --set n=2"] {
        run(command, model).exits(2).prints(&[]).remarks("--set would be lost");
    }
}

const SKETCH: &str = "use sudoku(size = 4)\nuse variants
thermo(r1c1, r1c2, r1c3, r1c4)\nthermo(r2c1, r2c2)\nthermo(r2c3, r2c4)\n";

#[test]
fn a_suggestion_leaves_what_it_says_once_it_is_pasted_in() {
    let answer = run("suggest --format json --kinds given,cage,white_dot", SKETCH).exits(0).json();
    let suggestions = answer[0]["suggestions"].as_array().unwrap();
    assert!(suggestions.len() > 3 && suggestions.iter().any(|it| it["count"] == 1));
    for suggestion in suggestions {
        let puzzle = format!("{SKETCH}{}", suggestion["text"].as_str().unwrap());
        run("count", &puzzle).prints(&[&suggestion["count"].to_string()]);
        assert_eq!(run("rate --format json", &puzzle).json()[0]["rating"], suggestion["rating"]);
    }
    run("suggest", "use sudoku(size = 4)\nuse shading\nstone(\"shaded\", r1c1)").exits(0);
    run("suggest --kinds thremo", SKETCH).exits(2).remarks("thermo");
    run("suggest", UNIQUE).exits(2).remarks("one solution already");
}

#[test]
fn fog_that_needs_a_guess_is_told_from_fog_that_does_not() {
    let under = |lit: &str| format!("{SKETCH}r3c1 == 2\nr3c2 == 1\nfog({lit})");
    let needs_guess =
        |lit| run("check --format json", &under(lit)).json()[0]["needs_guess"].clone();
    assert_eq!([needs_guess("rows[1]"), needs_guess("r4c4")], [false, true]);
    run("rate", &under("r4c4")).exits(1).prints(&["needs-guess"]);
    run("generate -", &format!("{SKETCH}fog(r1c1)")).exits(2).remarks("under its fog");
    let steps = run("explain", &under("rows[1]")).exits(0).stdout;
    assert!(steps.contains("fog: it lifts from `thermo(r2c1, r2c2)`"), "{steps}");
}

#[test]
fn minimize_stays_within_a_difficulty() {
    let full = run("solve --format line --range 4 examples/sudoku.txt", "").stdout;
    let easy = run("minimize --quiet --format line --difficulty easy", &full).exits(0).stdout;
    assert!(easy.matches('.').count() > 40, "{easy}");
    assert!(run("rate", &easy).exits(0).stdout.contains(" easy "));
    run("minimize --difficulty easy --range 4 examples/sudoku.txt", "").exits(2).remarks("7.2");
}
