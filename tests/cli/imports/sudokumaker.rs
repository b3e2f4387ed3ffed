//! What of a SudokuMaker document is read, drawn, passed over or refused. `tests/models` has its rules.

use serde_json::{Value, json};

use super::model_of;
use crate::program::run;

/// A 4x4 Latin square, with these fields of the puzzle changed.
fn document(version: &str, fields: Value) -> String {
    let mut puzzle = json!({"size": 4, "cells": vec![json!({}); 16], "constraints": []});
    puzzle.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    json!({"formatVersion": version, "puzzle": puzzle}).to_string()
}

fn with(constraints: Value) -> String {
    document("1.5.0", json!({"constraints": constraints}))
}

fn first_cell(cell: Value) -> Value {
    [vec![cell], vec![json!({}); 15]].concat().into()
}

#[test]
fn it_is_read_as_a_link_as_bare_data_and_as_json() {
    let json = with(json!([{"type": 300, "thermometers": [[0, 1, 2, 3]]}]));
    let data = lz_str::compress_to_encoded_uri_component(&json);
    let link = format!("https://sudokumaker.app/?puzzle={}", data.replace('+', "%2B"));
    run(&format!("count {link}"), "").exits(0).prints(&["24"]);
    run("count", &format!("{link}\n{data}\nsudokumaker.app/?puzzle={data}#x")).prints(&["24"; 3]);
    run("count", &format!("[{json}, {}]", json.replace("\"puzzle\"", "\"sudoku\"")))
        .prints(&["24"; 2]);
    run("count", &link[..80]).exits(2).remarks("cut short");
    run("count", "https://sudokumaker.app/p/abc").exits(2).remarks("short link");
}

#[test]
fn only_givens_and_constraints_in_use_count() {
    let count =
        |version, cell| run("count", &document(version, json!({"cells": first_cell(cell)})));
    count("1.5.0", json!({"value": 2, "given": true})).prints(&["144"]);
    assert_eq!(count("1.5.0", json!({"value": 2, "colors": 2})).prints(&["576"]).stderr, "");
    count("1.5.0", json!({"candidates": 6})).prints(&["576"]);
    count("1.5.0", json!({"value": 0, "given": true})).exits(2).remarks("r1c1: 0 is no digit");
    count("1.0.0", json!({"value": 0, "given": true})).prints(&["576"]);
    let off = json!([{"type": 10, "disabled": true}, {"type": 1000, "disabled": true}]);
    assert_eq!(run("count", &with(off)).prints(&["576"]).stderr, "");
    let ignored = with(json!([{"type": 10, "solverIgnored": true}]));
    run("count", &ignored)
        .prints(&["576"])
        .remarks("\"Negative diagonal\" is disabled for the solver");
}

#[test]
fn what_may_be_a_rule_is_refused_by_name_until_it_is_skipped() {
    fn custom(name: &str) -> Value {
        json!({"type": 1000, "definition": {"name": name, "backend": {"code": "for(;;);"}}})
    }
    for (text, cause) in [
        (with(json!([custom("Knapp daneben"), custom("Rooms")])), "\"Knapp daneben\", \"Rooms\""),
        (with(json!([{"type": 777}])), "type 777"),
        (with(json!([{"type": 2003, "areas": [{"x": 0}]}])), "`areas`"),
        (with(json!([{"type": 301, "cages": [{"cells": [], "repeats": true}]}])), "`repeats`"),
        (with(json!([{"type": 14}])), "needs regions"),
        (with(json!([{"type": 16, "groups": [6, 12]}])), "shares a digit"),
        (with(json!([{"type": 304, "cages": [{"cells": [0], "value": "123"}]}])), "\"123\""),
        (document("1.5.0", json!({"wraps": true})), "`wraps`"),
    ] {
        run("count", &text).exits(2).remarks(cause).remarks("--skip-unknown");
        run("count --skip-unknown", &text).exits(0).prints(&["576"]).remarks(cause);
    }
}

#[test]
fn a_faulty_document_is_an_error_that_names_the_fault() {
    for (text, cause) in [
        (with(json!([{"type": 100, "name": "Boxes", "cells": [16]}])), "\"Boxes\": 16 is no cell"),
        (with(json!([{"type": 200, "clues": [{"edge": 0}]}])), "on the rim"),
        (with(json!([{"type": 1, "regions": [0]}])), "a number for each cell"),
        (document("1.5.0", json!({"size": 5})), "`cells` lists 16"),
        (document("1.5.0", json!({"type": "custom", "width": 1_000_000})), "1 to 100"),
        (document("2.0.0", json!({})), "version \"2.0.0\""),
    ] {
        run("count --skip-unknown", &text).exits(2).remarks(cause);
    }
}

#[test]
fn a_short_document_cannot_ask_for_a_huge_model() {
    let looks = json!([{"type": "text", "text": "x".repeat(100_000), "size": 0.5}]);
    let symbols = with(json!([{"type": 2002, "params": looks, "symbols": vec![[1, 1]; 100_000]}]));
    run("count", &symbols).exits(2).remarks("size limit");
}

#[test]
fn cosmetics_are_drawn_and_named_as_unread() {
    let point = |x: f64, y: f64| json!({"x": x, "y": y});
    let line = [point(0.5, 0.5), point(1.0, 0.5), point(1.5, 0.5), point(2.0, 1.0)];
    let looks = json!([
        {"type": "ellipse", "rx": 0.2, "ry": 0.2, "fill": "#00000080", "stroke": "#ff0000", "strokeWidth": 0},
        {"type": "text", "text": "\"){r1c1}\\\nfalse", "size": 0.3, "fill": "#123456"},
        {"type": "rectangle", "width": 2, "height": 1, "fill": "#ffffff00", "stroke": "#000", "strokeWidth": 0.1},
    ]);
    let text = with(json!([
        {"type": 2000, "lines": [line], "style": {"color": "#ff6666", "thickness": 0.1}},
        {"type": 2001, "cages": [{"cells": [0, 1], "value": "<9"}]},
        {"type": 2002, "params": looks, "symbols": [[-0.5, 0.5], [1.5, 1.5, 1], [1, 0.5, 2], [900, 0]]},
    ]));
    let model = model_of(&text);
    for statement in [
        "draw line(r1c1, r1c2, [r1c2, r2c3], color = \"#ff6666\", size = 10)",
        "draw cage(r1c1, r1c2, color = \"black\", label = \"<9\")",
        "draw circle([1, 0], fill = \"#7f7f7f\", size = 40)",
        r#"label = "\")\{r1c1\}\\ false")"#,
        "draw line([[0, 0], r1c1], [[0, 2], r1c3], [r1c2, r2c3], [[1, 0], r2c1], [[0, 0], r1c1],",
    ] {
        assert!(model.contains(statement), "{statement} is not in\n{model}");
    }
    assert!(run("convert --to svg", &text).exits(0).stdout.contains("){r1c1}\\ false"));
    run("count", &text).prints(&["576"]).remarks("decoration");
}

#[test]
fn its_words_stay_comments() {
    let words = json!({"name": "A\nfalse", "author": "B\u{2028}false", "comment": "One.\r\nfalse"});
    let model = model_of(&document("1.5.0", words));
    assert!(
        model.contains("# Title: A\n#   false\n# Author: B\n#   false\n# Rules: One.\n#   false\n")
    );
    run("count", &model).prints(&["576"]);
}

#[test]
fn fog_becomes_calls() {
    let labelled = |cells: &[u32]| json!([{"label": "A", "cells": cells}]);
    let trigger = json!({"type": 4001, "triggers": labelled(&[0, 1]), "effects": labelled(&[15])});
    let old = json!({"constraints": [{"type": 4000, "cells": [1], "triggers": {"0": [5]}, "useDefaults": true}]});
    for (text, calls) in [
        (with(json!([{"type": 4000, "cells": [5, 0]}])), "fog(r1c1, r2c2)"),
        (
            with(json!([{"type": 2001, "cages": [{"cells": [3], "value": "FOGLIGHT"}]}])),
            "fog(r1c4)",
        ),
        (with(json!([trigger])), "fog([], around = false)\nfog_trigger([r1c1, r1c2], [r4c4])"),
        (
            with(json!([trigger, {"type": 4001, "patterns": [2, 0, 1]}])),
            "fog([])\nfog_trigger([r1c1, r1c2], [r4c4])",
        ),
        (
            with(json!([{"type": 4001, "patterns": [4, 5], "overrides": [0]}])),
            "for c in except(cells, [r1c1]) { fog_trigger([c], rows[row(c)] + columns[column(c)]) }",
        ),
        (
            document("1.4.0", old),
            "fog(r1c2, around = false)\nfog_trigger([r1c1], [r2c2])\nfor c in except(",
        ),
    ] {
        let model = model_of(&text);
        assert!(model.contains(calls), "{model}");
        assert_eq!(run("count", &text).prints(&["576"]).stderr, "");
    }
}
