//! Files, sizes, symbols and models.

use serde_json::json;

use crate::program::{run, run_among};
use crate::puzzles::*;

#[track_caller]
fn assert_restores(options: &str, cells: &[usize]) {
    let solved = run(&format!("solve --all --format json {options}"), &without_diagonal(cells));
    assert_eq!(solved.exits(0).json()[0]["solutions"], json!([cells]));
}

#[test]
fn the_size_and_the_boxes_are_inferred() {
    for (height, width) in
        [(1, 1), (2, 2), (2, 3), (3, 3), (3, 4), (3, 5), (4, 4), (5, 5), (6, 6), (8, 8), (10, 10)]
    {
        assert_restores("", &finished(height, width));
    }
}

#[test]
fn a_box_is_rows_by_columns() {
    assert_restores("--set box=3x5", &finished(3, 5));
    assert_restores("--set box=5x3 --set size=15", &finished(5, 3));
    run("count --set box=3x5", &without_diagonal(&finished(5, 3))).prints(&["0"]);
}

#[test]
fn latin_squares_have_any_order() {
    for order in [1, 2, 3, 7, 17, 33, 65, 100] {
        assert_restores("--model qwh", &finished(1, order));
    }
    run("count --model qwh", &empty(4)).prints(&["576"]);
}

#[test]
fn a_line_has_letters_up_to_35_values_and_numbers_beyond() {
    let line = |height, width| {
        run("solve --format line", &without_diagonal(&finished(height, width))).stdout
    };
    assert!(line(5, 7).starts_with("123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ89A"));
    assert!(line(6, 6).contains(" 35 36 7 8 "));
}

#[test]
fn chosen_digits_are_read_and_written() {
    run("solve --format line --digits WORD", ".O.DR.W..W.RD.O.").prints(&["WORDRDWOOWDRDROW"]);
    run("solve --format line --digits 0123", ".1.32.0..0.23.1.").prints(&["0123230110323210"]);
}

#[test]
fn files_and_standard_input_are_numbered_as_one_input() {
    let (first, last) = (lines(&[UNIQUE, TWOFOLD]), "var x in 1..7");
    let files = [("first.txt", &*first), ("last.puzzle", last)];
    let count = |options: &str| {
        run_among(&files, &format!("count first.txt - last.puzzle {options}"), CLASHING)
    };
    count("").exits(0).prints(&["1", "2", "0", "7"]);
    count("--range 2-3").exits(0).prints(&["2", "0"]);
    count("--range 3-").prints(&["0", "7"]);
    assert_eq!(count("--range 4 --format json").json()[0]["index"], 4);
    count("--range 5-6").exits(2).remarks("has only 4");
}

#[test]
fn a_file_that_cannot_be_read_does_not_stop_the_others() {
    run_among(&[("empty.txt", "")], "count lost.txt empty.txt -", UNIQUE)
        .exits(2)
        .prints(&["error", "error", "1"])
        .remarks("cannot read lost.txt")
        .remarks("empty.txt: no puzzle");
}

#[test]
fn grids_are_poured_into_a_model_of_the_user() {
    let files = [("mine.puzzle", "param size = 9\nuse sudoku(size = size)\nr1c1 > r1c2")];
    run_among(&files, "solve --all --format line --model mine.puzzle", TWOFOLD)
        .prints(&[TWOFOLD_SOLVED[1]]);
}

#[test]
fn set_reaches_the_parameters_of_a_model_file() {
    run("count --set top=12", "param top = 3\nvar x in 1..top").prints(&["12"]);
}

#[test]
fn from_overrides_detection() {
    let rows = lines(&["1..."; 4]);
    run("count --from grid", &rows).prints(&["0"]);
    run("count --from line --model qwh", &rows).prints(&["1"; 4]);
    run("count --from puzzle", "true\nvar x in 1..3").prints(&["3"]);
}

#[test]
fn the_shipped_samples_have_one_solution_each() {
    for sample in ["examples/sudoku.txt", "--model qwh examples/qwh.txt"] {
        assert!(
            run(&format!("count {sample}"), "").exits(0).lines().iter().all(|&count| count == "1")
        );
    }
}

#[test]
fn an_error_in_json_has_the_line_of_its_value() {
    let json = format!(
        "{{\"z\": [\"{UNIQUE}\",\n\"{UNIQUE}\\n{UNIQUE}\"],\n\"a\": [\n[1,2,0,0],\n[3,0,0,0],\n[0,1,7,0],\n[0,0,0,1]]}}"
    );
    run("count", &json).exits(2).prints(&["1", "1", "1", "error"]).remarks("line 6:");
}

#[test]
fn a_lone_word_in_a_batch_is_warned_of_once() {
    for word in ["oops", "12345"] {
        let batch = run("count", &lines(&[UNIQUE, UNIQUE, word, UNIQUE, "again", UNIQUE]));
        let batch =
            batch.exits(0).prints(&["1"; 4]).remarks(&format!("line 3: `{word}` is no puzzle"));
        assert_eq!(batch.stderr.lines().count(), 1);
    }
    let titled = run("count", &lines(&["Easy", UNIQUE, "", "Hard", UNIQUE, "# End"]));
    assert_eq!(titled.prints(&["1"; 2]).stderr, "");
}

#[test]
fn a_puzzle_that_a_spreadsheet_rounded_is_an_error() {
    for number in ["1.23E+80", "1,23E+80", "\"1.23e+80\"", "1.23E80", "7;8E+077"] {
        let sheet = run("count", &lines(&["puzzle", number, UNIQUE])).exits(2);
        sheet.prints(&["error", "1"]).remarks("line 2:").remarks("rounded by a spreadsheet");
    }
}
