//! Checks each rule of the library against its meaning.

use std::ops::ControlFlow;

use crate::catalogue::{FILES, definitions};
use crate::{count, meanings, solver};

pub fn calls(clues: &str, name: &str) -> bool {
    format!(" {clues}").contains(&format!(" {name}("))
}

#[test]
fn each_rule_has_the_solutions_that_brute_force_finds() {
    let mut failures = Vec::new();
    for meaning in meanings::all() {
        let fillings = meaning.board.fillings();
        let expected: Vec<&Vec<i64>> =
            fillings.iter().filter(|grid| (meaning.holds)(grid)).map(|grid| &grid.cells).collect();
        let mut found: Vec<Vec<i64>> = Vec::new();
        let keep = |solution: &pencilmark::Solution| {
            found.push(solution.values().collect());
            ControlFlow::Continue(())
        };
        solver(&meaning.model()).for_each(keep).unwrap();
        found.sort_unstable();

        let clues = meaning.clues;
        if !found.iter().eq(expected.iter().copied()) {
            failures.push(format!("{clues}: {} solutions, not {}", found.len(), expected.len()));
        } else if expected.is_empty() || expected.len() == fillings.len() {
            failures.push(format!("{clues}: allows everything or nothing, so it shows little"));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn every_rule_and_every_option_has_a_meaning() {
    for rule in FILES.into_iter().flat_map(definitions) {
        let uses: Vec<_> = meanings::all().filter(|case| calls(case.clues, rule.name())).collect();
        assert!(!uses.is_empty(), "`{}` has no test", rule.name());
        for (at, _) in rule.usage.match_indices(" = ") {
            let option = rule.usage[..at].rsplit([' ', '(']).next().unwrap();
            let is_set = uses.iter().any(|case| case.clues.contains(&format!("{option} = ")));
            assert!(is_set, "`{option}` of `{}` has no test", rule.name());
        }
    }
}

#[test]
fn a_pasted_rule_searches_exactly_like_the_shipped_one() {
    let search = |text: &str| {
        let outcome = solver(text).count().unwrap();
        (outcome.count(), outcome.nodes())
    };
    // Users cannot call what has no doc comment, so they paste that too.
    let paragraphs = FILES.iter().flat_map(|file| file.split("\n\n").skip(1));
    let private = paragraphs.filter(|text| !text.starts_with("##")).collect::<Vec<_>>().join("\n");
    for rule in FILES.into_iter().flat_map(definitions) {
        let rename =
            |text: &str| format!(" {text}").replace(&format!(" {}(", rule.name()), " my_own_rule(");
        for case in meanings::all().filter(|case| calls(case.clues, rule.name())) {
            let (board, clues, copy) =
                (case.board.declaration(), rename(case.clues), rename(rule.text));
            let pasted = format!("{board}\nuse variants\n{private}\n{copy}\n{clues}");
            assert_eq!(search(&pasted), search(&case.model()), "{pasted}");
        }
    }
}

#[test]
fn a_jigsaw_replaces_the_boxes_unless_it_keeps_them() {
    let by_rows = r#""AAAA BBBB CCCC DDDD""#;
    let sudoku = |clues: String| count(&format!("use sudoku(size = 4); use variants; {clues}"));
    assert_eq!(sudoku(format!("jigsaw({by_rows})")), 576);
    assert_eq!(sudoku(format!("jigsaw({by_rows}, keep_boxes = true)")), 288);
    // The places of these regions are the columns, which adds nothing.
    assert_eq!(sudoku(format!("disjoint_groups(); jigsaw({by_rows})")), 576);

    let groups_of_boxes = "for group in transpose(blocks(2, 2)) { distinct(group) }";
    assert_eq!(
        sudoku(format!("disjoint_groups(by_box = true); jigsaw({by_rows})")),
        count(&format!("use qwh(size = 4); {groups_of_boxes}")),
    );
}

#[test]
fn a_jigsaw_replaces_the_boxes_of_a_samurai() {
    let map = format!("{}{}", "A".repeat(9), ".".repeat(21 * 21 - 72 - 9));
    let model = format!("use samurai; use variants; jigsaw(\"{map}\", area = 9); r1c1 == r2c2");
    assert!(solver(&model).solve().unwrap().is_some());
}

#[test]
fn a_jigsaw_gives_regions_to_a_prime_size() {
    let model = r#"use sudoku(size = 3); use variants; disjoint_groups(); jigsaw("AAA BBB CCC")"#;
    assert_eq!(count(model), 12);
}

#[test]
fn a_9x9_windoku_has_four_windows() {
    let can_match = |a: &str, b: &str| {
        let model = format!("use sudoku; use variants; windoku(); {a} == {b}");
        solver(&model).solve().unwrap().is_some()
    };
    for (a, b) in [("r2c2", "r4c4"), ("r2c6", "r4c8"), ("r6c2", "r8c4"), ("r6c6", "r8c8")] {
        assert!(!can_match(a, b), "{a} and {b} share a window");
    }
    assert!(can_match("r3c3", "r5c5"));
}
