//! What is taken from a link in SudokuPad's own formats.

use serde_json::{Value, json};

use super::model_of;
use crate::program::{run, run_among};

fn link(text: &str) -> String {
    format!("https://sudokupad.app/scl{}", lz_str::compress_to_base64(text))
}

/// A 4x4 Sudoku with a 1 in its first cell, with these keys, and `margin` cells all round it.
fn padded(mut keys: Value, margin: usize) -> String {
    let side = 4 + 2 * margin;
    let region = |at: usize| {
        [0, 1, 2, 3].map(|it| [at / 2 * 2 + it / 2 + margin, at % 2 * 2 + it % 2 + margin])
    };
    keys["cells"] = json!(vec![vec![json!({}); side]; side]);
    keys["cells"][margin][margin] = json!({"value": 1});
    keys["regions"] = json!([3, 1, 2, 0].map(region));
    link(&keys.to_string())
}

fn with(keys: Value) -> String {
    padded(keys, 0)
}

#[test]
fn givens_regions_and_words_are_read_in_both_spellings() {
    let zipped = "{id:'a',ce:[[{v:1},,,],[,,,],[,,,],[,,,]],ca:[{v:'title: Ann\\'s'},{v:'rules: One.'},\
        {v:'rules: Two.'}],re:[[[0,0],[0,1],[1,0],[1,1]],[[0,2],[0,3],[1,2],[1,3]],\
        [[2,0],[2,1],[3,0],[3,1]],[[2,2],[2,3],[3,2],[3,3]]]}";
    let plain = with(json!({"metadata": {"title": "Ann's", "rules": ["One.", "Two."]}}));
    let model = model_of(&plain);
    assert!(
        model.contains("# Title: Ann's\n# Rules: One.\n#   Two.\n\nuse sudoku(size = 4)"),
        "{model}"
    );
    let data = lz_str::compress_to_base64(zipped);
    for link in [link(zipped), format!("sudokupad.app/?puzzleid=ctc{data}"), format!("scl{data}")] {
        assert_eq!(model_of(&link), model);
    }
    run("count", &plain).prints(&["72"]).remarks("written rules");
}

#[test]
fn cages_and_switches_have_their_meanings() {
    let cage = |fields: Value| {
        let mut cage = json!({"cells": [[0, 1], [1, 2]]});
        cage.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        json!({"cages": [cage]})
    };
    for (keys, conditions) in [
        (cage(json!({"unique": true, "value": "6"})), "r1c2 + r2c3 == 6; r1c2 != r2c3"),
        (cage(json!({"value": 6})), "r1c2 + r2c3 == 6; r1c2 != r2c3"),
        (cage(json!({"unique": true, "hidden": true})), "r1c2 != r2c3"),
        (json!({"metadata": {"antiknight": true}}), "use variants; anti_knight()"),
    ] {
        let meant = run("count", &format!("use sudoku(size = 4); r1c1 == 1; {conditions}"));
        run("count", &with(keys)).exits(0).prints(&meant.lines());
    }
}

#[test]
fn a_drawing_that_may_be_a_rule_is_refused_until_it_is_skipped() {
    let cage = json!([{"cells": [[0, 1]], "value": "4"}]);
    for (keys, cause) in [
        (
            json!({"lines": [{"wayPoints": [[0.5, 0.5], [1.5, 1.5]], "color": "#CFCFCF"}]}),
            "lines (1)",
        ),
        (json!({"overlays": [{"center": [1, 0.5], "text": "X"}]}), "overlays (1)"),
        (json!({"cages": [{"cells": [[0, 1]], "value": "<9", "unique": true}]}), "no killer cages"),
        (json!({"cages": cage, "id": "sxsm_cosmetic"}), "no killer cages"),
        (json!({"global": ["antixv"]}), "\"antixv\""),
        (json!({"metadata": {"bgimage": "a.png"}}), "background image"),
        (json!({"thermos": [1]}), "`thermos`"),
    ] {
        run("count", &with(keys.clone())).exits(2).remarks(cause).remarks("--skip-unknown");
        run("count --skip-unknown", &with(keys)).exits(0).prints(&["72"]).remarks(cause);
    }
    let blank = json!({"underlays": [{"center": [0, 0], "width": 9, "height": 9, "backgroundColor": "#FFFFFF00"}]});
    assert_eq!(run("count", &with(blank)).prints(&["72"]).stderr, "");
}

#[test]
fn its_solution_is_held_against_the_reading() {
    let solved = |solution: &str| run("count", &with(json!({"metadata": {"solution": solution}})));
    solved("1234341221434321").exits(0).prints(&["72"]);
    solved("1234214334124321").exits(2).remarks("carries a solution that breaks box");
}

#[test]
fn the_digits_are_those_of_its_solution() {
    let square = |first: Value, solution: &str| {
        let puzzle = json!({"cells": [[{"value": first}, {}], [{}, {}]], "metadata": {"solution": solution}});
        run("count", &link(&puzzle.to_string()))
    };
    assert_eq!(square(json!(1), "").prints(&["1"]).stderr, "");
    square(json!(0), "").prints(&["1"]).remarks("0 to 1");
    square(json!(1), "1321").prints(&["6"]).remarks("1 to 3");
    square(json!(45), "").exits(2).remarks("\"45\" in r1c1 is no digit");
}

#[test]
fn a_margin_around_the_regions_is_cut_off() {
    let trigger =
        json!({"trigger": {"cell": "r2c2"}, "effect": {"type": "foglight", "cells": "r1c1-r2c3"}});
    let cage = json!({"cells": [[1, 2], [1, 3]], "value": 5, "unique": true});
    let keys =
        json!({"cages": [cage], "foglight": [[4, 4], [0, 0], []], "triggereffect": [trigger]});
    let model = model_of(&padded(keys, 1));
    let calls =
        "cage(5, r1c2, r1c3)\n\nfog(r4c4, around = false)\nfog_trigger([r1c1], [r1c1, r1c2])";
    assert!(model.contains("use sudoku(size = 4)") && model.contains(calls), "{model}");
}

#[test]
fn a_link_of_our_own_is_its_model_unless_it_was_changed() {
    let carrying = |model: &str| {
        with(json!({"metadata": {"pencilmark": model}, "lines": [{"color": "#f00"}]}))
    };
    let model =
        "# Title: Mine\nuse sudoku(size = 4)\ngivens(\"1... .... .... ....\")\nr4c4 > r3c3\n";
    assert_eq!(model_of(&carrying(model)).trim(), model.trim());
    for (model, cause) in [
        ("use sudoku(size = 4); r1c1 == 2", "r1c1 has \"1\", but in the model \"2\""),
        ("use sudoku(size = 4); r1c1 == 1; r2c2 == 3", "r2c2 has \"\""),
        ("use qwh(size = 3)", "the link is 4x4, but the model 3x3"),
    ] {
        run("count", &carrying(model)).exits(2).remarks(cause);
        run("count --skip-unknown", &carrying(model)).exits(0).remarks(cause);
    }
    let files = [("own.puzzle", "use sudoku(size = 4); r1c1 == 1")];
    let nosy = carrying("use \"own.puzzle\"");
    run_among(&files, "count --skip-unknown", &nosy).exits(2).remarks("cannot use files");
}

#[test]
fn packed_givens_are_read_with_their_options() {
    // A symbol is a digit and up to five empty cells: `p` is 1 and five, `o` is six, and `K` three.
    let givens = format!("p{}K", "o".repeat(12));
    let model = model_of(&format!("https://sudokupad.app/scf{givens}xtA**B*aAnn*"));
    assert!(model.contains("# Title: A*B\n# Author: Ann\n"), "{model}");
    assert!(model.contains("  1 . . . . . . . .\n") && model.contains("diagonals()"), "{model}");
    run("count", &format!("https://sudokupad.app/scf{givens}q")).exits(2).remarks("option 'q'");
}
