//! Models that use the files beside them.

use tempfile::TempDir;

use super::{Model, assert_refused, count, position};
use crate::error::ErrorKind;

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
    let (model, _folder) =
        open(&[("a.puzzle", "use \"b.puzzle\""), ("b.puzzle", "use \"a.puzzle\"")]);
    assert_refused(&model, &["uses itself"]);
}

#[test]
fn an_error_in_a_used_file_shows_both_files() {
    let (model, _folder) =
        open(&[("main", "\nuse \"rules.puzzle\""), ("rules.puzzle", "\n\nvar x in y")]);
    assert_refused(
        &model,
        &["unknown name `y`", "rules.puzzle:3:10", "main:2", "in the file used here"],
    );
    assert!(position(&model.load().unwrap_err()).unwrap().ends_with("rules.puzzle:3:10"));

    let (model, _folder) = open(&[("main", "use \"lost\"")]);
    assert_refused(&model, &["cannot read", "lost", "main:1:5"]);
    assert_eq!(model.load().unwrap_err().kind(), ErrorKind::Io);
}

#[track_caller]
fn assert_secret_is_kept(model: &Model, place: &str) {
    let error = model.load().unwrap_err();
    assert!(
        error.to_string().contains(place) && !format!("{error:?}").contains("secret"),
        "{error}"
    );
    assert!(position(&error).unwrap().ends_with(place), "{error:?}");
    assert_eq!(error.kind(), ErrorKind::Model);
}

#[test]
fn no_error_quotes_a_used_file_that_is_not_named_as_a_model() {
    for (notes, rest, position) in [
        ("\na secret", "", "notes.txt:2:3"),
        ("secret: 1", "", "notes.txt:1:7"),
        ("var secret[2_000_000] in 1..2", "", "notes.txt:1:1"),
        ("secret", "", "notes.txt:1:1"),
        ("use \"secret\"", "", "notes.txt:1:5"),
        ("use \"secret.puzzle\"", "", "notes.txt:1:5"),
        ("require false, \"secret\"", "", "notes.txt:1:1"),
        ("use sudoku(box = [\"secret\"])", "", "notes.txt:1:5"),
        ("rule f() { secret() }\nrule secret() { 1 / 0 }", "f()", "notes.txt:1:12"),
        ("rule f(secret) { true }", "f()", "main:2:1"),
        ("let secret = 1", "secrat", "main:2:1"),
        ("let word = \"secret\"", "require false, word", "main:2:1"),
    ] {
        let main = format!("use \"notes.txt\"\n{rest}");
        let files = [("main", &*main), ("notes.txt", notes), ("secret.puzzle", "?")];
        assert_secret_is_kept(&open(&files).0, position);
    }
}

#[test]
fn nor_do_its_constraints_or_the_caption_of_a_picture() {
    let notes = "grid 2 by 2 of 1..2\nr1c1 < r2c2 as \"secret\"";
    let (model, _folder) = open(&[("main", "use \"notes.txt\""), ("notes.txt", notes)]);
    let network = model.load().unwrap();
    assert_eq!(network.constraints()[0].origin.name, None);
    assert!(network.drawing().unwrap().undrawn[0].ends_with("notes.txt"));
}

#[cfg(unix)]
#[test]
fn a_link_is_judged_by_the_file_that_it_leads_to() {
    let (model, folder) = open(&[("main", "use \"link.puzzle\""), ("notes.txt", "a secret")]);
    std::os::unix::fs::symlink("notes.txt", folder.path().join("link.puzzle")).unwrap();
    assert_secret_is_kept(&model, "link.puzzle:1:3");
}

#[cfg(unix)]
#[test]
fn only_a_regular_file_can_be_used() {
    for name in ["pipe.puzzle", "/dev/null", "."] {
        let (model, folder) = open(&[("main", &format!("use {name:?}"))]);
        let made =
            std::process::Command::new("mkfifo").arg(folder.path().join("pipe.puzzle")).status();
        assert!(made.unwrap().success());
        assert_refused(&model, &["not a regular file"]);
    }
}

#[test]
fn a_byte_order_mark_tells_the_encoding() {
    let text = "\u{feff}var é in 1..2\r\n";
    let little = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [text.into(), little, big] {
        assert_eq!(Model::from_bytes("main", None, bytes).unwrap().text(), "var é in 1..2\n");
    }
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
    assert_eq!(error.position().map(|at| (&*at.source, at.line)), Some(("main", 2)));
}
