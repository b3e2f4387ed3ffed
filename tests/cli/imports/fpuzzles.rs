//! What each key of f-puzzles means, on 4x4 grids.

use serde_json::{Value, json};

use crate::program::{Run, run};

/// A puzzle with these keys, and these fields in the cells at these places.
fn puzzle(mut keys: Value, cells: &[(usize, Value)]) -> String {
    let mut grid = vec![json!({}); 16];
    cells.iter().for_each(|(place, fields)| grid[*place] = fields.clone());
    keys["grid"] = json!(grid.chunks(4).collect::<Vec<_>>());
    keys.to_string()
}

fn solutions(text: &str) -> Run {
    let mut solved = run("solve --all --format line", text);
    let mut lines = solved.lines();
    lines.sort_unstable();
    solved.stdout = lines.join("\n");
    solved
}

/// The puzzle must have the solutions of `model`, which is written without the library's rules.
#[track_caller]
fn assert_means(puzzle: &str, model: &str) -> Run {
    let (read, meant) = (solutions(puzzle), solutions(model).exits(0));
    assert_eq!(read.stdout, meant.stdout, "{puzzle}\n{}", read.stderr);
    read
}

fn sudoku(conditions: &str) -> String {
    format!("use sudoku(size = 4)\n{conditions}")
}

#[test]
fn each_rule_has_its_meaning() {
    let line = json!([{"lines": [["R1C2", "R2C3", "R3C4"], ["R4C1"]]}]);
    let pair = |value: Value| json!([{"cells": ["R1C1", "R1C2"], "value": value}]);
    let outside = |cell: &str, value: &str| json!([{"cell": cell, "value": value}]);
    let (a, b, c) = ("r1c2", "r2c3", "r3c4");
    let others = "for a, b in pairs_apart([[0, 1], [1, 0]]) if not has([[r1c1, r1c2]], [a, b])";
    for (keys, conditions) in [
        (
            json!({"diagonal+": true, "diagonal-": false}),
            "distinct(r4c1, r3c2, r2c3, r1c4)".to_owned(),
        ),
        (json!({"diagonal-": true}), "distinct(r1c1, r2c2, r3c3, r4c4)".to_owned()),
        (
            json!({"odd": [{"cell": "R1C1"}], "even": [{"cell": "R4C4"}]}),
            "r1c1 % 2 > r4c4 % 2".to_owned(),
        ),
        (
            json!({"minimum": [{"cell": "R1C1"}, {"cell": "R1C2"}]}),
            "r1c1 < r2c1; r1c2 < min(r2c2, r1c3)".to_owned(),
        ),
        (json!({"difference": pair(json!("2"))}), "abs(r1c1 - r1c2) == 2".to_owned()),
        (json!({"ratio": pair(json!(3))}), "r1c1 * r1c2 == 3".to_owned()),
        (json!({"xv": pair(json!("v"))}), "r1c1 + r1c2 == 5".to_owned()),
        (
            json!({"negative": ["xv"]}),
            "for a, b in pairs_apart([[0, 1], [1, 0]]) { a + b != 5 }".to_owned(),
        ),
        (
            json!({"difference": pair(json!("")), "negative": ["ratio"]}),
            format!("abs(r1c1 - r1c2) == 1\n{others} {{ a != 2 * b and b != 2 * a }}"),
        ),
        (json!({"killercage": pair(json!("4"))}), "r1c1 + r1c2 == 4".to_owned()),
        (json!({"cage": pair(json!("DR3"))}), "r1c1 + r1c2 == 3".to_owned()),
        (
            json!({"littlekillersum": [{"cell": "R5C1", "direction": "UR", "value": "6"}]}),
            "r4c2 + r3c3 + r2c4 == 6".to_owned(),
        ),
        (
            json!({"arrow": [{"cells": ["R1C2"], "lines": [["R1C2", "R2C3", "R3C4"], ["R1C2"]]}]}),
            format!("{a} == {b} + {c}"),
        ),
        (json!({"thermometer": line}), format!("{a} < {b} < {c}")),
        (json!({"slowthermometer": line}), format!("{a} <= {b} <= {c}")),
        (json!({"palindrome": line}), format!("{a} == {c}")),
        (json!({"doublearrow": line}), format!("{a} + {c} == {b}")),
        (json!({"whispers": line}), format!("abs({a} - {b}) >= 2; abs({b} - {c}) >= 2")),
        (
            json!({"whispers": [{"lines": [["R1C1", "R3C3"]], "value": "3"}]}),
            "abs(r1c1 - r3c3) == 3".to_owned(),
        ),
        (
            json!({"renban": [{"lines": [["R1C1", "R3C3", "R1C1"]]}]}),
            "abs(r1c1 - r3c3) == 1".to_owned(),
        ),
        (
            json!({"regionsumline": [{"lines": [["R2C2", "R3C3", "R3C4", "R2C2"]]}]}),
            "r2c2 == r3c3 + r3c4".to_owned(),
        ),
        (json!({"regionsumline": line}), format!("{a} == {b} == {c}")),
        (
            json!({"clone": [{"cells": ["R1C1"], "cloneCells": ["R4C4"]}]}),
            "r1c1 == r4c4".to_owned(),
        ),
        (
            json!({"quadruple": [{"cells": ["R3C3", "R2C2", "R2C3", "R3C2"], "values": [1, 1]}]}),
            "count([r2c2, r2c3, r3c2, r3c3], 1) == 2".to_owned(),
        ),
        (json!({"sandwichsum": outside("R2C0", "5")}), "r2c1 * r2c4 == 4".to_owned()),
        (json!({"xsum": outside("R5C2", "3")}), "r4c2 == 2; r3c2 == 1".to_owned()),
        (json!({"skyscraper": outside("R3C5", "1")}), "r3c4 == 4".to_owned()),
        (json!({"rowindexer": [{"cells": ["R1C2"]}]}), "columns[2][r1c2] == 1".to_owned()),
    ] {
        let (read, meant) =
            (solutions(&puzzle(keys.clone(), &[])), solutions(&sudoku(&conditions)));
        assert_eq!((read.stdout, read.stderr), (meant.stdout, meant.stderr), "{keys}");
    }
}

#[test]
fn cells_have_givens_candidates_and_regions() {
    let cells = [(0, json!({"value": 2, "given": true})), (5, json!({"givenPencilMarks": [1, 4]}))];
    assert_means(&puzzle(json!({}), &cells), &sudoku("r1c1 == 2; r2c2 in [1, 4]"));

    let no_box = [0, 1, 4, 5].map(|place| (place, json!({"region": null})));
    let other_boxes = "use qwh(size = 4)\nfor box in blocks(2, 2)[2..4] { distinct(box) }";
    assert_means(&puzzle(json!({}), &no_box), other_boxes);
    let swapped = [(5, json!({"region": 1})), (2, json!({"region": 0}))];
    let jigsaw =
        "use qwh(size = 4)\nfor piece in regions(\"AAAB ABBB CCDD CCDD\") { distinct(piece) }";
    assert_means(&puzzle(json!({}), &swapped), jigsaw);
    run("count", r#"{"grid": [[{},{},{}], [{},{},{}], [{},{},{}]]}"#).prints(&["12"]);
}

#[test]
fn what_may_be_a_rule_is_refused_until_it_is_skipped() {
    let row = ["R1C1", "R1C2", "R1C3", "R1C4"];
    for (keys, cell, cause) in [
        (json!({"antiking": false}), json!({"sparkle": 1}), "`sparkle`"),
        (json!({"antiqueen": true}), json!({}), "`antiqueen`"),
        (json!({"negative": ["fog"]}), json!({}), "\"fog\""),
        (json!({"size": 9}), json!({}), "`size` is 9"),
        (json!({"killercage": [{"cells": row, "value": "9"}]}), json!({}), "cannot be 9"),
        (json!({"killercage": [{"cells": row, "value": "<9"}]}), json!({}), "not a number"),
        (json!({"killercage": [{"cells": row, "unique": false}]}), json!({}), "`unique`"),
        (json!({"sandwichsum": [{"cell": "R0C1", "value": "?"}]}), json!({}), "`sandwichsum` 1"),
    ] {
        let text = puzzle(keys, &[(0, cell)]);
        run("count", &text).exits(2).prints(&["error"]).remarks(cause);
        run("count --skip-unknown", &text).exits(0).prints(&["288"]).remarks(cause);
    }
}

#[test]
fn notes_fog_and_dates_are_harmless() {
    let keys = json!({"fogofwar": ["R1C1"], "date": "2024-05-01", "antiqueen": false, "xsum": [{"cell": "R0C1"}]});
    let counted = run("count", &puzzle(keys, &[(0, json!({"centerPencilMarks": [1]}))]));
    assert_eq!(counted.exits(0).prints(&["288"]).stderr, "");
}

#[test]
fn fog_becomes_calls() {
    let effect = json!({"type": "foglight", "cells": "r3c1-r4c2"});
    let trigger = json!({"trigger": {"type": "cellvalue", "cell": "r1c1r1c2"}, "effect": effect});
    for (keys, calls) in [
        (json!({"fogofwar": ["R1C1"], "foglight": ["R4C4"]}), "fog(r1c1, r1c2, r2c1, r2c2, r4c4)"),
        (json!({"cage": [{"cells": ["R4C4"], "value": "FOW"}]}), "fog(r3c3, r3c4, r4c3, r4c4)"),
        (
            json!({"killercage": [{"cells": ["R1C1", "R2C3"], "value": "FOGLIGHT"}]}),
            "fog(r1c1, r2c3)",
        ),
        (json!({"negative": ["foglight"]}), "fog([])"),
        (
            json!({"triggereffect": [trigger]}),
            "fog([], around = false)\nfog_trigger([r1c1, r1c2], [r3c1, r3c2, r4c1, r4c2])",
        ),
    ] {
        let model = super::model_of(&puzzle(keys, &[]));
        assert!(model.trim_end().ends_with(&format!("variants\n\n{calls}")), "{model}");
        run("count", &model).prints(&["288"]);
    }
}

/// The cells of a puzzle with one solution, which is `1234341221434321`.
fn unique() -> Vec<(usize, Value)> {
    let givens = crate::puzzles::UNIQUE.chars().enumerate().filter(|cell| cell.1 != '.');
    givens
        .map(|(place, digit)| (place, json!({"value": digit.to_digit(10), "given": true})))
        .collect()
}

#[test]
fn the_result_names_the_unread_parts_unless_it_is_unique() {
    for (keys, cell, part) in [
        (json!({"ruleset": "No 1 in a corner."}), json!({}), "written rules"),
        (json!({"cage": [{"value": "rules: DR1 is a root."}]}), json!({}), "written rules"),
        (json!({"circle": [{"cells": ["R1C1"]}]}), json!({}), "decoration"),
        (json!({}), json!({"c": "#ff0000"}), "colours"),
        (json!({}), json!({"value": 3}), "digits that are not givens"),
    ] {
        let with = |others: &[(usize, Value)]| {
            puzzle(keys.clone(), &[&[(0, cell.clone())], others].concat())
        };
        let one = json!({"value": 1, "given": true});
        let (several, none, unique) =
            (with(&[]), with(&[(1, one.clone()), (2, one)]), with(&unique()));
        for command in ["solve", "solve --logic", "count", "check", "candidates", "explain", "rate"]
        {
            for text in [&several, &none] {
                let answer = run(&format!("{command} --format json"), text).json().remove(0);
                assert_eq!(answer["unread"], json!([part]), "{command}");
                let told = run(command, text);
                assert!(
                    [&told.stdout, &told.stderr][usize::from(command == "count")].contains(part),
                    "{told:?}"
                );
            }
            let told = run(command, &unique).exits(0);
            assert!(told.stderr.is_empty() && !told.stdout.contains(part), "{told:?}");
        }
        let first = run("solve --format json", &several).json().remove(0);
        assert_eq!((first["solutions"].as_array().unwrap().len(), &first["count"]), (1, &json!(1)));
    }
}

#[test]
fn a_solution_that_the_reading_rules_out_is_an_error() {
    let solution = [1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1];
    let line = |cells: [&str; 3]| json!([{"lines": [cells]}]);
    let (rising, falling) = (["R1C1", "R1C2", "R1C3"], ["R1C3", "R1C2", "R1C1"]);
    for cells in [json!(solution), json!(solution.map(|digit| digit % 4))] {
        let with = |line| puzzle(json!({"solution": cells, "thermometer": line}), &[]);
        run("count", &with(line(rising))).exits(0).prints(&["48"]);
        run("count", &with(line(falling)))
            .exits(2)
            .prints(&["error"])
            .remarks("breaks `thermo(r1c3");
        run("count --skip-unknown", &with(line(falling)))
            .exits(0)
            .prints(&["48"])
            .remarks("warning");
    }
    // Only a search shows that the open cell has no value left.
    let mut open = solution.map(Some);
    open[0] = None;
    let text = puzzle(json!({"solution": open, "even": [{"cell": "R1C1"}]}), &[]);
    run("count", &text).exits(2).remarks("carries a solution");
}

#[test]
fn a_faulty_clue_is_an_error_that_names_it() {
    for (keys, cell, cause) in [
        (json!({"odd": [{"cell": "R5C1"}]}), json!({}), "`odd` 1: r5c1 is not on the grid"),
        (json!({"xv": [{"cells": ["R1C1", "R1C2"], "value": "XV"}]}), json!({}), "neither"),
        (json!({"antiking": "no"}), json!({}), "not true or false"),
        (json!({}), json!({"value": 5, "given": true}), "r1c1: 5 is not among 1 to 4"),
        (json!({}), json!({"region": 3}), "`region` 0 number 3, not 4"),
    ] {
        run("count", &puzzle(keys, &[(0, cell)])).exits(2).prints(&["error"]).remarks(cause);
    }
}

#[test]
fn a_title_stays_a_comment() {
    let keys = json!({"title": "One\rfalse\n\nfalse\u{85}false", "author": "\"\"\"{"});
    let model = run("convert --to puzzle", &puzzle(keys, &[])).exits(0).stdout;
    assert!(model.starts_with("pencilmark 1\n\n# Title: One\n#   false\n"), "{model}");
    run("count", &model).exits(0).prints(&["288"]);
}
