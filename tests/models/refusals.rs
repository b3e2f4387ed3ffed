//! A clue that makes no sense is an error that says why.

use pencilmark::Model;

fn assert_refused(model: &str, reason: &str) {
    let Err(error) = Model::from_text(model).unwrap().load() else { panic!("{model} loads") };
    // The rest of the message quotes the source, which holds the reason whatever went wrong.
    let headline = error.to_string().lines().next().unwrap().to_owned();
    assert!(headline.contains(reason), "{model}:\n{error}");
}

#[test]
fn nonsense_clues_are_refused() {
    for (clue, reason) in [
        (r#"jigsaw("AAAA ABBB CCCC DDDD")"#, "the region at r1c1 has 5 cells, but needs 4"),
        (r#"jigsaw(".... .... .... ....")"#, "no regions"),
        ("extra_region(r1c1, r1c1)", "lists a cell twice"),
        ("whisper(r1c1, r1c2, 1)", "and 1 is none"),
        ("thermo(11, 12)", "and 11 is none"),
        ("white_dot(r1c1, r1c2, r1c3)", "joins two cells"),
        ("black_dot(r1c1, r1c2, r1c3)", "joins two cells"),
        ("cage(r1c1, r1c2)", "begins with its total"),
        ("cage(4, r1c1, r1c1)", "lists a cell twice"),
        ("little_killer(5, r1c1, [0, 1])", "must be diagonal"),
        ("little_killer(5, r2c2, [1, 1])", "does not enter the grid at r2c2"),
        ("arrow(r1c1, r1c1, r1c2)", "not part of its own shaft"),
        ("pill_arrow([r1c1, r1c2], r1c2, r1c3)", "not part of its own shaft"),
        ("double_arrow(r1c1, r1c2)", "a cell between them"),
        ("equal_sums([[r1c1, r1c2]])", "at least two groups"),
        ("thermo(r1c1)", "at least two cells"),
        ("thermo(r1c1, r1c2, r1c1)", "lists a cell twice"),
        ("whisper(r1c1, r1c2, gap = 0)", "at least 1"),
        ("whisper(2, r1c1, r1c2)", "takes cells such as"),
        ("between(r1c1, r1c2)", "a cell between them"),
        ("modular(rows[1], modulus = 1)", "at least 2"),
        ("white_dot(r1c1, r2c2)", "r1c1 and r2c2 do not"),
        ("black_dot(r1c1, r1c2, ratio = 1)", "at least 2"),
        ("quadruple(r4c1, 1)", "r4c1 is not the top left cell"),
        ("quadruple(r1c1, 5)", "digits of the grid"),
        ("quadruple(r1c1, 1, 2, 3, 4, 1)", "one to four digits"),
        ("clone(rows[1], [r2c1])", "a clone of 4 cells cannot have 1"),
        ("sandwich(2, [r1c1, r1c2, r1c3])", "a whole row or column"),
    ] {
        assert_refused(&format!("use sudoku(size = 4); use variants; {clue}"), reason);
    }
}

#[test]
fn nonsense_puzzles_are_refused() {
    for (model, reason) in [
        ("use qwh; use variants; windoku()", "this grid has none"),
        ("use qwh; use variants; disjoint_groups()", "no regions"),
        ("use qwh; use variants; box_indexer(r1c1)", "no regions"),
        ("use qwh; use variants; region_sum_line(rows[1])", "no regions"),
        ("grid 2 by 3 of 1..3; use variants; diagonals()", "only a square grid"),
        ("use coloring(vertices = 2, edges = [[1, 3]])", "vertices from 1 to 2"),
        ("use kenken; times(r1c1, r1c2)", "begins with its target"),
        (r#"use kakuro(board = "7 . .")"#, "`7` at r1c1 is not"),
        (r#"use kakuro(board = """3\ . .""")"#, "has no white cells"),
        ("use skyscrapers(top = [1, 2])", "`top` needs 5 clues"),
        (r#"use star_battle(board = "AA\nAA")"#, "needs 2 regions, not 1"),
        ("use binairo(size = 5)", "an even size"),
        ("use nonogram(across = [[-1]], down = [[]])", "a negative length"),
        (r#"use cryptarithm(equation = "AB × C = DE")"#, "words added together"),
        (
            r#"use qwh(size = 2); use variants; jigsaw("AA.."); box_indexer(r2c1)"#,
            "r2c1 is in no region",
        ),
        (
            "use qwh; use variants; var x in 1..2; pill_arrow([x], r1c1, reading_order = true)",
            "a reading order",
        ),
        (r#"use hitori(board = "1 2\n1")"#, "rows of one length"),
        (r#"use cryptarithm(equation = "A + B")"#, "needs one `=`"),
        (r#"use cryptarithm(equation = "AB - C = D")"#, "words added together"),
    ] {
        assert_refused(model, reason);
    }
}
