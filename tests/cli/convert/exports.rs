//! `convert --to sudokupad`, `fpuzzles`, `iss` and `png`.

use serde_json::{Value, json};

use crate::program::{command, run, run_among};

const GRID: &str = "12..3....14....1\n";
const GIVENS: &str = "givens(\"12..3....14....1\")";

fn variant(clues: &str) -> String {
    format!("use sudoku(size = 4)\nuse variants\n{clues}\n")
}

fn unpacked(link: &str) -> Value {
    let data = link.trim().replace("%2F", "/").replace("%2B", "+");
    let units = lz_str::decompress_from_base64(&data[data.find("N4I").unwrap()..]).unwrap();
    serde_json::from_str(&String::from_utf16(&units).unwrap()).unwrap()
}

fn exported(form: &str, clues: &str) -> Value {
    unpacked(&run(&format!("convert --to {form}"), &variant(clues)).exits(0).stdout)
}

#[test]
fn a_link_has_the_solution_only_if_it_is_the_only_one() {
    let links = run("convert --to sudokupad", &GRID.repeat(2)).exits(0);
    assert_eq!((links.lines().len(), &*links.stderr), (2, ""));
    let puzzle = unpacked(links.lines()[0]);
    assert_eq!(puzzle["metadata"]["solution"], "1234341221434321");
    assert_eq!(puzzle["cells"][1], json!([{"value": "3"}, {}, {}, {}]));
    assert_eq!(puzzle["regions"][1], json!([[0, 2], [0, 3], [1, 2], [1, 3]]));

    let hard = std::fs::read_to_string("examples/minimal_25x25.txt").unwrap();
    for (options, input, why) in [
        ("", variant(""), "several solutions"),
        ("", variant("r1c1 == r1c2"), "no solution"),
        ("--timeout 0.000001", hard, "ran out of time"),
        ("", "use slitherlink(size = 2)".to_owned(), "a character for each cell"),
    ] {
        let link = run(&format!("convert --to sudokupad {options}"), &input).exits(0).remarks(why);
        assert_eq!(unpacked(&link.stdout)["metadata"]["solution"], Value::Null);
    }
}

#[test]
fn values_past_nine_are_letters() {
    let model = "grid 1 by 2 of 9..10\ngivens(\"A .\")\nr1c2 < r1c1";
    let link = run("convert --to sudokupad", model).exits(0).stdout;
    let (data, settings) = link.split_once('?').unwrap();
    let puzzle = unpacked(data);
    assert_eq!([&puzzle["cells"][0][0]["value"], &puzzle["metadata"]["solution"]], ["A", "a9"]);
    assert_eq!(settings, "setting-toolletter=1\n");
    run("count", &link).exits(0).prints(&["1"]);
}

#[test]
fn a_users_rule_goes_by_its_drawing() {
    let rule = "rule twice(a, b) { a == 2 * b; draw line(a, b, color = \"#123456\", size = 25) }";
    let model = variant(&format!("{rule}\ntwice(r1c1, r2c2)\nr3c3 > r4c4\ncage(3, r4c1, r4c2)"));
    let link = run("convert --to sudokupad", &model).exits(0);
    let link = link.remarks("to explain them: twice").remarks("as they are written: r3c3 > r4c4");
    let puzzle = unpacked(&link.stdout);
    let line =
        json!({"target": "arrows", "d": "M32 32L96 96", "color": "#123456", "stroke-width": 16.0});
    assert!(puzzle["lines"].as_array().unwrap().contains(&line));
    let cage = json!({"cells": [[3, 0], [3, 1]], "unique": true, "value": "3"});
    assert!(puzzle["cages"].as_array().unwrap().contains(&cage));
}

#[test]
fn rules_have_no_markup_that_sudokupad_would_follow() {
    let rules = "[a](https://sudokupad.app/b) <https://sudokucon.com/c> d\\n";
    let puzzle = exported("sudokupad", &format!("# Rules: {rules}"));
    let shown = puzzle["metadata"]["rules"].as_str().unwrap();
    assert!(["](", "<https", "\\n"].iter().all(|markup| !shown.contains(markup)), "{shown}");
    assert_eq!(shown.replace('\u{2060}', ""), rules);
}

#[test]
fn fog_is_lit_and_triggered() {
    let plain = exported("sudokupad", "fog(r1c2)");
    assert_eq!([&plain["foglight"], &plain["triggereffect"]], [&json!([[0, 1]]), &Value::Null]);
    let both = exported("fpuzzles", &format!("{GIVENS}\nfog([]); fog_trigger([r2c2], rows[4])"));
    let cleared = |at: usize| &both["triggereffect"][at]["effect"]["cells"];
    assert_eq!(
        [cleared(0), cleared(1), cleared(4)],
        ["r4c1r4c2r4c3r4c4", "r1c1", "r1c3r1c4r2c3r2c4"]
    );
    run("convert --to iss", &variant("fog(r1c1)")).exits(0).remarks("fog is left out");
    let has_fog = |view| {
        let svg = run(&format!("convert --to svg --show {view}"), &variant("fog(r1c1)")).stdout;
        svg.contains(">fog at the start<")
    };
    assert_eq!(["puzzle", "solution"].map(has_fog), [true, false]);
}

#[test]
fn a_puzzle_comes_back_from_its_link_with_the_files_that_it_uses() {
    let main = variant("use \"mine.puzzle\"\nuse \"./base.puzzle\"\nrising(rows[1])");
    let files = [
        ("mine.puzzle", "use \"base.puzzle\"\nrule rising(c...) { low(c[1]); c[2] < c[3] } # }"),
        ("base.puzzle", "pencilmark 1\nvar spare in 1..2\nrule low(c) { c < 2 as \"{1}\" }"),
    ];
    let link = run_among(&files, "convert --to sudokupad", &main).exits(0).stdout;
    run_among(&files, "count", &main).prints(&["72"]);
    run("count", &link).exits(0).prints(&["72"]);
    assert!(run("convert --to puzzle", &link).stdout.starts_with(&main));
    assert_eq!(run("convert --to sudokupad", &link).stdout, link);

    let private =
        run_among(&[("notes.txt", "")], "convert --to sudokupad", &variant("use \"notes.txt\""));
    private.exits(2).prints(&[]).remarks("never written out");
    run("count", &variant("file \"a.puzzle\" { r1c1 == 1")).exits(2).remarks("expected `}`");
}

#[test]
fn calls_are_written_however_they_were_made() {
    let clues = "rule both(c...) { thermo(c); whisper(c, gap = len(c) - 1) }
        for r in 1..2 { both(rows[r][r..r + 1]) }\nlittle_killer(5, r2c4, [1, -1])";
    let iss = run("convert --to iss", &variant(clues)).exits(0);
    let items = Vec::from_iter(iss.lines().into_iter().filter(|line| !line.starts_with('#')));
    assert_eq!(
        items.concat(),
        ".Shape~4x4.Thermo~R1C1~R1C2.Whisper~1~R1C1~R1C2.Thermo~R2C2~R2C3.Whisper~1~R2C2~R2C3\
         .LittleKiller~5~R4C2"
    );
    let puzzle = exported("fpuzzles", clues);
    assert_eq!(puzzle["thermometer"][1], json!({"lines": [["R2C2", "R2C3"]]}));
    assert_eq!(puzzle["line"][0]["fromConstraint"], "whispers");
}

#[test]
fn drawings_go_to_fpuzzles_as_far_as_it_has_them() {
    let model = variant("draw circle(r1c1, r1c2, label = 7)\ndraw arrow(r1c1, r2c2)");
    let link = run("convert --to fpuzzles", &model).exits(0).remarks("cannot draw 1 of");
    let circle = &unpacked(&link.stdout)["circle"][0];
    assert_eq!([&circle["cells"], &circle["value"]], [&json!(["R1C1", "R1C2"]), &json!("7")]);
    run("convert --to iss", &model).exits(0).remarks("drawings are left out");
}

#[test]
fn a_clue_on_changed_values_is_not_taken_for_the_tools_own() {
    let model = variant("revalue(r1c1, 2 * r1c1)\ncage(5, r1c1, r1c2)\nwhite_dot(r1c1, r2c1)");
    let count = run("count", &model).exits(0).stdout;
    assert_ne!(count, run("count", &model.replace("2 * ", "")).stdout);
    assert_eq!(run("count", &run("convert --to iss", &model).exits(0).stdout).stdout, count);
    run("convert --to fpuzzles", &model).exits(2).remarks("`cage(5, r1c1, r1c2)`");
}

#[test]
fn a_cell_with_two_digits_is_not_checked() {
    let link = run("convert --to sudokupad examples/schrodinger.puzzle", "").exits(0).stdout;
    assert_eq!(unpacked(&link)["metadata"]["solution"].as_str().unwrap().matches('?').count(), 6);
}

#[test]
fn what_a_tool_cannot_hold_is_refused_by_name() {
    for (form, clues, named) in [
        ("fpuzzles", "odd(r1c1)\nlunchbox(3, rows[1])", "`lunchbox` on line 4"),
        ("fpuzzles", "odd(r1c1) or odd(r2c2)", "`odd(r1c1) or odd(r2c2)` on line 3"),
        ("fpuzzles", "mark_pair(\"xv\", r1c1, r1c2); all_xv_given()", "`all_xv_given`"),
        ("fpuzzles", "var x in 1..2", "variables off the grid"),
        ("iss", "helper h in 1..2\nr1c1 == 2 * h", "`r1c1 == 2 * h` on line 4"),
        ("iss", "var x in 1..5", "`x`, whose values"),
        ("iss", "minimize r1c1", "an objective"),
    ] {
        run(&format!("convert --to {form}"), &variant(clues)).exits(2).prints(&[]).remarks(named);
    }
    run("convert --to sudokupad", "use queens").exits(2).prints(&[]).remarks("no grid");
}

#[test]
fn a_png_is_the_picture_at_twice_its_size() {
    let folder = tempfile::tempdir().unwrap();
    let png = |view: &str, text: &str| {
        std::fs::write(folder.path().join("in.txt"), text).unwrap();
        let mut program = command(&format!("convert --to png --show {view} in.txt"));
        program.current_dir(&folder).output().unwrap().stdout
    };
    let width = |png: &[u8]| u32::from_be_bytes(png[16..20].try_into().unwrap());
    let puzzle = png("puzzle", GRID);
    assert!(puzzle.starts_with(b"\x89PNG"));
    assert_eq!([width(&puzzle), width(&png("puzzle", &GRID.repeat(2)))], [640, 1436]);
    // The two differ only in text.
    assert_ne!(puzzle, png("solution", GRID));
    run("convert --to png", &GRID.repeat(200)).exits(2).prints(&[]).remarks("at most");
}
