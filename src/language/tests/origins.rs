//! Every constraint remembers the clue that it came from.

use super::load;

/// The line and the text of each clue, in the order of its first constraint.
fn clues(text: &str) -> Vec<String> {
    let network = load(text);
    let clues =
        network.constraints().iter().filter_map(|constraint| constraint.origin.clue.as_ref());
    let mut clues: Vec<String> =
        clues.map(|clue| format!("{}: {}", clue.line, clue.text)).collect();
    clues.dedup();
    clues
}

#[test]
fn each_statement_and_each_given_is_a_clue() {
    let text = r#"use qwh(size = 2)
rule rising(a, b) { a < b; a != b }

rising(r1c1, R1C2)  # not part of the clue
givens("""
  1 .
  . 1
""")"#;
    assert_eq!(clues(text), ["4: rising(r1c1, R1C2)", "6: r1c1 == 1", "7: r2c2 == 1"]);
}

#[test]
fn each_clue_is_found_in_the_text_and_knows_whether_others_read_its_notes() {
    let text = r#"use sudoku(size = 4)
use variants
let map = "1... .... .... ...."
givens(map)
givens(".2.. .... .... ...3")
white_dot(r1c1, r1c2)
jigsaw("aabb aabb ccdd ccdd")"#;
    let script = load(text).script.unwrap();
    let found = script.passages.iter().map(|it| (&text[it.spans[0].clone()], it.is_linked));
    let expected = [
        ("givens(map)", false),
        ("2", false),
        ("3", false),
        ("white_dot(r1c1, r1c2)", false),
        (r#"jigsaw("aabb aabb ccdd ccdd")"#, true),
    ];
    assert_eq!(found.collect::<Vec<_>>(), expected);
}

#[test]
fn the_definitions_of_helpers_belong_to_their_clue() {
    let network = load("var a[6] in 1..9\nmax(a) - min(a) == 3");
    assert!(network.len() > 6);
    for constraint in network.constraints() {
        assert_eq!(constraint.origin.clue.as_ref().map(|clue| clue.line), Some(2));
    }
}

#[test]
fn what_use_brings_is_named_but_is_no_clue() {
    let network = load("use qwh(size = 2)");
    let origins: Vec<String> = network.constraints().iter().map(|c| c.origin.to_string()).collect();
    assert_eq!(origins, ["row 1", "row 2", "column 1", "column 2"]);
}
