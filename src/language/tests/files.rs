//! Models that use the files beside them.

use tempfile::TempDir;

use super::{Model, assert_refused, count};

/// Writes the files, and opens the first. The folder lasts as long as its handle.
fn open(files: &[(&str, &str)]) -> (Model, TempDir) {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    (Model::from_file(folder.path().join(files[0].0)).unwrap(), folder)
}

#[test]
fn a_file_is_looked_for_beside_the_one_that_uses_it() {
    let (model, _folder) = open(&[
        ("main", "use \"lib/game\"(top = 5)\nrising(x, y)"),
        ("lib/game", "param top = 2\nuse \"rules\"\nvar x, y in 1..top"),
        ("lib/rules", "rule rising(a, b) { a < b }"),
    ]);
    assert_eq!(count(model.load().unwrap()), 10);
}

#[test]
fn a_file_that_is_used_twice_is_run_once() {
    let (model, _folder) = open(&[
        ("main", "use \"base\"\nuse \"lib/more\""),
        ("base", "var x in 1..3"),
        ("lib/more", "use \"../base\"\nx > 1"),
    ]);
    assert_eq!(count(model.load().unwrap()), 2);
}

#[test]
fn a_name_of_the_user_does_not_change_a_rule_that_is_used() {
    let (model, _folder) = open(&[
        ("main", "use \"rules\"\nlet least = 1\nvar x in 1..9\nhigh(x)"),
        ("rules", "let least = 8\nrule high(a) { a >= least }"),
    ]);
    assert_eq!(count(model.load().unwrap()), 2);
}

#[test]
fn a_file_cannot_use_itself() {
    assert_refused(&open(&[("main", "use \"./main\"")]).0, &["uses itself"]);
    assert_refused(&open(&[("a", "use \"b\""), ("b", "use \"a\"")]).0, &["uses itself"]);
}

#[test]
fn an_error_in_a_used_file_shows_both_files() {
    let (model, _folder) = open(&[("main", "\nuse \"rules\""), ("rules", "\n\nvar x in y")]);
    assert_refused(&model, &["unknown name `y`", "rules:3:10", "main:2", "in the file used here"]);
    assert_refused(&open(&[("main", "use \"lost\"")]).0, &["cannot read", "lost", "main:1:5"]);
}

#[test]
fn one_model_cannot_be_used_at_two_sizes() {
    let model = Model::from_text("use sudoku(size = 4)\nuse qwh(size = 5)").unwrap();
    assert_refused(&model, &["already in use with other parameters"]);
}

#[test]
fn bytes_that_are_not_text_are_refused_with_their_line() {
    let error = Model::from_bytes("main", None, b"var x in 1..2\n\xff".to_vec()).unwrap_err();
    assert_eq!(error.to_string(), "main:2: this is not UTF-8 text");
}
