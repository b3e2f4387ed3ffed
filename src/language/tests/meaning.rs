//! What statements mean, shown by counts that can be checked by hand.

use super::{Model, count, load};

#[track_caller]
fn assert_counts(cases: &[(&str, u64)]) {
    for &(text, expected) in cases {
        assert_eq!(count(load(text)), expected, "{text}");
    }
}

#[test]
fn known_expressions_are_worked_out() {
    for truth in [
        "1 + 2 * 3 - -4 == 11 and 10 - 3 - 2 == 5 and 12 / 2 / 3 == 2",
        "-7 / 2 == -4 and -7 % 2 == 1 and 7 % -2 == -1",
        "1 < 2 <= 2 != 3 and not 3 < 2 < 5",
        "true or false and false",
        "false and 1 / 0 == 0 or true",
        "[10, 20, 30][1] == 10 and len(2..4) == 3 and len(4..2) == 0",
        "[a * b for a in 1..2 for b in 1..3 if a != b] == [2, 3, 2, 6]",
        "3x5 == [3, 5] and 1_000 == 1000",
        r#""{1 + 1} \{x}" == """2 {x}""""#,
    ] {
        assert_eq!(count(load(&format!("var x in 1..1\n{truth}"))), 1, "{truth}");
    }
}

#[test]
fn a_line_end_closes_a_statement_unless_it_is_left_open() {
    assert_counts(&[
        ("var x in 1..9\nx > 2 +\n  5", 2),
        ("var x in 1..9\nx in [1,  # one\n  2\n]", 2),
        ("var x in 1..9\nx > 2\n-x > -5", 2),
        ("\u{feff}var x in 1..9\r\nx > 2; x < 5\r\n", 2),
    ]);
}

#[test]
fn helpers_must_fit_but_are_not_counted() {
    assert_counts(&[
        ("var x in 1..4; helper h in 1..4; x < h", 3),
        ("var x in 1..4; helper h[3] in 1..2; distinct(h)", 0),
        ("var x in 1..9; rule even(n) { helper k in 0..9; n == 2 * k }; even(x) or x == 1", 5),
    ]);
}

#[test]
fn an_undefined_value_makes_the_nearest_comparison_false() {
    assert_counts(&[
        ("var x in 0..3; 6 / x != 99", 3),
        ("var x in 0..3; not 6 / x == 99", 4),
        ("var i in 0..4; 0 * [5, 6][i] == 0", 2),
    ]);
}

#[test]
fn wide_domains_and_large_values_are_exact() {
    assert_counts(&[
        ("var x, y in 1..1000; x * y == 360", 24),
        ("var x, y in 1..100000; x + y == 199990", 11),
        ("var x in 1..2; var y in [1_000_000_000_000, 1_000_000_000_001]; x != y", 4),
        ("var x, y in 1..3; 100_000_000_000_000_000 * (x - y) == 0", 3),
    ]);
}

#[test]
fn rules_take_named_default_and_gathered_arguments() {
    let rule = "var a[3] in 1..5; rule rising(line..., gap = 1) { for x, y in windows(line, 2) { x + gap <= y } }";
    for (call, expected) in
        [("rising(a)", 10), ("rising(a[1], a[2], a[3])", 10), ("rising(a, gap = 2)", 1)]
    {
        assert_eq!(count(load(&format!("{rule}; {call}"))), expected, "{call}");
    }
}

#[test]
fn a_setting_wins_over_what_use_passes() {
    let model = Model::from_text("use qwh(size = 2)").unwrap();
    assert_eq!(count(model.load().unwrap()), 2);
    assert_eq!(count(model.set("size", "3").load().unwrap()), 12);
}

#[test]
fn notes_are_complete_wherever_they_are_read() {
    let statements = [r#"note("low", a)"#, r#"note("low", b)"#, r#"sum(notes("low")) == 3"#];
    for order in [[0, 1, 2], [0, 2, 1], [2, 1, 0]] {
        let text = order.map(|at| statements[at]).join("\n");
        assert_eq!(count(load(&format!("var a, b in 1..3\n{text}"))), 2, "{text}");
    }
}

#[test]
fn a_note_may_hold_an_expression() {
    assert_counts(&[
        (r#"var a, b in 1..3; note("n", a * b + 1); sum(notes("n")) == 7"#, 2),
        (r#"var a, b in 1..3; all(notes("n")); note("n", a < b)"#, 3),
    ]);
}

#[test]
fn a_clue_may_need_a_note_that_comes_after_it() {
    assert_counts(&[
        (r#"var a in 1..3; max(notes("n")) == 2; note("n", a)"#, 1),
        (r#"var a in 1..3; let first = notes("n")[1]; first > 1; note("n", a)"#, 2),
    ]);
}
