//! A faulty model is refused, with the place and the cause.

use super::{Model, assert_refused, load, position};
use crate::error::ErrorKind;

#[track_caller]
fn assert_error(text: &str, parts: &[&str]) {
    assert_refused(&Model::from_text(text).unwrap(), parts);
}

/// The error names the cause, and underlines exactly `culprit` in the second line.
#[track_caller]
fn assert_points_at(line: &str, culprit: &str, cause: &str) {
    let column = line.rfind(culprit).unwrap();
    let underline = format!("| {}{}", " ".repeat(column), "^".repeat(culprit.len()));
    let place = format!("<text>:2:{}", column + 1);
    let model = Model::from_text(&format!("use sudoku(size = 4)\n{line}")).unwrap();
    assert_refused(&model, &[cause, &place, line, &underline]);
    let error = model.load().unwrap_err();
    assert!(!error.to_string().contains(&(underline + "^")));
    assert_eq!((error.kind(), position(&error)), (ErrorKind::Model, Some(place)));
}

#[test]
fn an_error_underlines_what_is_at_fault() {
    assert_points_at("r1c1 < r1c5", "r1c5", "r1c5 is not a cell of this 4x4 grid");
    assert_points_at("rows[0][1] == 1", "0", "indexes start at 1");
    assert_points_at("r1c1 + rows == 3", "rows", "expected a number, found a list");
    assert_points_at("r1c1 + r1c2 = 3", "=", "write `==`");
    assert_points_at("r1c1 == 1 & r1c2 == 2", "&", "`and`, `or` and `not`");
    assert_points_at(r#"givens("1... .... ..7. ....")"#, "7", "`7` is not a value of the grid");
    assert_points_at("for a, b in cells { a < b }", "a, b", "a list of 2 to unpack");
}

#[test]
fn the_position_of_an_error_is_the_first_that_its_text_shows() {
    for (text, place) in [
        ("let é = \"é\"; lost", Some("<text>:1:14")),
        ("var x in 1..2\nx >", Some("<text>:2:4")),
        ("define f() = lost\nf()", Some("<text>:1:14")),
        ("rule r() { require false, \"no\" }\n  r()", Some("<text>:2:3")),
        ("# nothing", None),
    ] {
        let error = Model::from_text(text).unwrap().load().unwrap_err();
        let message = error.to_string();
        assert_eq!(position(&error).as_deref(), place, "{error}");
        assert_eq!(message.lines().find_map(|line| line.trim().strip_prefix("--> ")), place);
    }
}

#[test]
fn a_slip_gets_a_suggestion() {
    assert_points_at("distnct(r1c1, r2c3)", "distnct", "did you mean `distinct`?");
    assert_points_at("len(colums) == 4", "colums", "did you mean `columns`?");
    assert_error("use sudoko", &["did you mean `sudoku`?"]);
    assert_error("use sudoku(sise = 4)", &["did you mean `size`?"]);
    assert_error("var x in 1..2\nrequier x > 1", &["did you mean `require`?"]);
    assert_refused(&Model::named("sudoku").unwrap().set("bx", "2x2"), &["did you mean `box`?"]);
}

#[test]
fn an_error_inside_a_rule_shows_the_calls_that_led_there() {
    let text = "use sudoku(size = 4)
define right_of(c) = cell(row(c), column(c) + 1)
rule rises(c) { c < right_of(c) }
rises(r1c3)
rises(r2c4)";
    assert_error(
        text,
        &["r2c5", ":2:22", "call of `right_of`", "call of `rises`", "5 | rises(r2c4)"],
    );
}

#[test]
fn a_failed_requirement_speaks_in_its_own_words() {
    assert_error("use sudoku(size = 7)", &["size 7 has no boxes", "models/sudoku.puzzle"]);
    assert_error("use sudoku(size = 6, box = 2x2)", &["a box must hold 6 cells", "<text>:1"]);
}

#[test]
fn the_first_real_fault_is_reported_though_notes_come_after_it() {
    let text = "use sudoku(size = 5)\nr6c1 == 1\nr7c1 == 1\nnote(\"jigsaw\", rows[1])";
    assert_error(text, &["r6c1 is not a cell"]);
}

#[test]
fn a_later_version_is_refused_by_name() {
    load("# A comment may come first.\npencilmark 1\nvar x in 1..2");
    assert_error("pencilmark 2\nvar x in 1..2", &["version 2", "reads version 1"]);
}

#[test]
fn a_later_version_is_refused_before_its_new_syntax_is_met() {
    assert_error("pencilmark 2\nvar x in 1..2 @ 3", &["version 2"]);
}

#[test]
fn recursion_is_refused() {
    assert_error("define f(n) = f(n)\nf(1)", &["`f` calls itself"]);
    assert_error("rule a() { b() }\nrule b() { a() }\na()", &["`a` calls itself"]);
}

#[test]
fn overflow_is_an_error_and_never_an_answer() {
    for condition in [
        "x == 9223372036854775808",
        "x == 9223372036854775807 + 1",
        "x == 4294967296 * 4294967296",
        "x == (-9223372036854775807 - 1) / -1",
        "x == abs(-9223372036854775807 - 1)",
        "x * 4611686018427387904 == 0",
        "x * x * x * x * x * x * x > 0",
        "len(-9223372036854775807..9223372036854775807) > x",
    ] {
        assert_error(&format!("var x in 1..1000\n{condition}"), &["overflow", "<text>:2"]);
    }
}

#[test]
fn a_model_that_would_explode_meets_a_limit() {
    for text in [
        "var x in 1..2_000_000_000_000_000_000".to_owned(),
        "var x[100_000][100_000] in 1..2".to_owned(),
        "grid 1_000_000 by 1_000_000 of 1..2".to_owned(),
        "sum(1..1_000_000_000_000) > 0".to_owned(),
        "len(pairs(1..100_000)) > 0".to_owned(),
        "var x[2] in 1..2000; scan v in x with s = 0 { s = s + v }".to_owned(),
        format!("{}1{}", "(".repeat(10_000), ")".repeat(10_000)),
        format!("{}true", "not ".repeat(10_000)),
        format!("var {}[1_000_000] in 1..2", "x".repeat(256)),
        format!("define f({}) = 1", numbered("a#, ", 256)),
        format!("if true {{ {} }}", numbered("let a# = 1; ", 5000)),
    ] {
        assert_error(&text, &["limit", "<text>:1"]);
        assert_eq!(Model::from_text(&text).unwrap().load().unwrap_err().kind(), ErrorKind::Limit);
    }
}

fn numbered(text: &str, count: usize) -> String {
    (0..count).map(|number| text.replace('#', &number.to_string())).collect()
}

#[test]
fn a_long_chain_of_calls_shows_its_ends() {
    let chain: String = (1..50).map(|at| format!("define f{at}() = f{}()\n", at + 1)).collect();
    let model = Model::from_text(&format!("{chain}define f50() = lost\nf1()")).unwrap();
    let error = model.load().unwrap_err().to_string();
    assert!(error.contains("<text>:50:16") && error.contains("call of `f1`"), "{error}");
    assert!(error.contains("call of `f50`") && !error.contains("call of `f25`"), "{error}");
}

#[test]
fn misuse_of_variables_is_explained() {
    assert_error("# nothing", &["declares no variables"]);
    assert_error("var x in 2..1", &["`x` has no values"]);
    assert_error("var x in 1..2; var x in 1..2", &["`x` is already defined"]);
    assert_error("var x in 1..2; x = 1", &["write `==`"]);
    assert_error("var x in 1..2; for i in 1..x { true }", &["expected a known number"]);
    assert_error("var x, y in 1..2; scan v in [x] { v < y }", &["cannot depend on variables"]);
    assert_error("var x in 1..2; rule r() { helper h in 1..2; x < h }; not r()", &["not negated"]);
    assert_error(
        r#"var x in 1..2; note("n", len(notes("n")) + sum(notes("n")))"#,
        &["never settle"],
    );
}
