//! Titles, maps and cages in plain text are used or refused, and other notes stay harmless.

use super::*;
use crate::program::Live;

const MAP: &str = "AAAB\nABBB\nCCDD\nCCDD\n";

fn small() -> String {
    text(&rows(SMALL, ".", ""))
}

#[test]
fn a_title_adds_the_rules_that_it_names() {
    let grid = small();
    let titled = [
        format!("Sudoku X\n{grid}"),
        format!("X-Sudoku no. 3 (hard)\nBy Ann\n\n{grid}"),
        format!("Level 3: Sudoku X\n{grid}"),
        format!("By Ann - Sudoku X\n{grid}"),
        format!("# Diagonal Sudoku\n{grid}"),
        format!("#DSudoku X\n{grid}"),
        format!("Variant: diagonal\n{grid}"),
        format!("{grid}\nSudoku X\n"),
        format!("{SMALL} # Sudoku X"),
        format!("https://example.org/sudokux.htm?bd={}", SMALL.replace('.', "0")),
    ];
    assert_all_mean(titled, &format!("{SMALL_MODEL}diagonals()"));
    assert_all_mean([format!("Anti-Knight\n{grid}")], &format!("{SMALL_MODEL}anti_knight()"));
    assert_all_mean([format!("Latin square\n{grid}")], &SMALL_MODEL.replace("sudoku", "qwh"));
    let marks = format!("Sudoku X\n1....2....3....4{}", "1234".repeat(12));
    assert_all_mean([marks], &format!("{SMALL_MODEL}diagonals()"));
}

#[test]
fn a_title_holds_until_another_may_have_ended_it() {
    let grid = small();
    for (text, counts) in [
        (format!("Sudoku X\n{grid}\n{grid}"), ["2", "2"]),
        (format!("Sudoku X\n\nGrid 01\n{grid}Grid 02\n{grid}"), ["2", "2"]),
        (format!("Sudoku X\n{grid}\nClassic\n{grid}"), ["2", "12"]),
        (format!("{grid}\nSudoku X\n{grid}"), ["12", "2"]),
        (format!("Sudoku X\n{grid}\nTuesday\n{grid}"), ["2", "error"]),
        (format!("{grid}Sudoku X\n\n{grid}"), ["error", "error"]),
    ] {
        run("count", &text).prints(&counts);
    }
    let lines = format!("{PUZZLE}\n").repeat(3);
    run("count", &format!("{lines}\nSudoku X\n{lines}")).prints(&["1", "1", "1", "0", "0", "0"]);
}

#[test]
fn a_map_makes_a_jigsaw_of_the_grid_beside_it() {
    let grid = small();
    let digits = MAP.replace('A', "0 ").replace('B', "1 ").replace('C', "2 ").replace('D', "3 ");
    let texts = [
        format!("{grid}\n{MAP}"),
        format!("{grid}{MAP}"),
        format!("Puzzle: {SMALL}\nRegions: 1112122233443344"),
        format!("{MAP}\n{grid}"),
        format!("4\n{}\n{digits}", text(&rows(SMALL, "0", " "))),
        format!("Jigsaw Sudoku\n{grid}\nRegions:\n{digits}"),
    ];
    assert_all_mean(texts, &format!("{SMALL_MODEL}jigsaw(\"{}\")", MAP.replace('\n', "")));
    let count = run("count", &format!("{grid}\n{MAP}")).stdout;
    for pair in [format!("{grid}\n{MAP}\n"), format!("{MAP}\n{grid}\n")] {
        assert_eq!(run("count", &pair.repeat(3)).exits(0).stdout, count.repeat(3));
    }
    run("count", &format!("{MAP}\n{grid}\n{grid}")).exits(2).remarks("no clues of its own");
}

#[test]
fn a_map_is_not_lost_in_a_batch() {
    let map: String = (0..81).map(|cell| char::from(b'1' + cell / 9)).collect();
    let lines = format!("{PUZZLE}\n").repeat(6);
    let labelled =
        |(row, label): (&String, char)| format!("{row} {}\n", label.to_string().repeat(9));
    let beside = rows(PUZZLE, ".", "").iter().zip('k'..).map(labelled).collect();
    for jigsaw in [format!("{PUZZLE}\n{map}\n\n"), format!("{PUZZLE} {map}\n"), beside] {
        let counts = [&["1"; 6][..], &["2+"], &["1"; 6]].concat();
        run("count --limit 2", &format!("{lines}{jigsaw}{lines}")).exits(0).prints(&counts);
    }
}

#[test]
fn lines_of_cages_make_a_killer() {
    let grid = small();
    let texts = [
        format!("{grid}\n7: r2c1 r2c2\n6: r3c1 r4c1\n"),
        format!("Killer\n{grid}Cages:\nR2C1,R2C2 = 7\ncage 6 r3c1r4c1\n"),
        format!("7 r2c1 r2c2\n6 r3c1 r4c1\n\n{grid}"),
    ];
    assert_all_mean(texts, &format!("{SMALL_MODEL}cage(7, r2c1, r2c2)\ncage(6, r3c1, r4c1)"));
}

#[test]
fn a_grid_gets_no_answer_if_a_rule_beside_it_is_not_read() {
    let grid = text(&rows(PUZZLE, ".", ""));
    let cage_map = "aabbccdde\nafghhiide\njfggklmme\njjgnklopp\nqqgnooorr\nstuuvwwxx\nstuuvvwyz\nsAuuByyyz\nCADDBEEFF\n";
    let above = [
        ("Killer Sudoku", "calls for cages"),
        ("Jigsaw 12", "jigsaw's map"),
        ("Samurai", "five grids"),
        ("Thermo Sudoku", "`Thermo Sudoku`"),
        ("Diagonal", "`Diagonal` may or may not"),
        ("Type: wraparound", "wraparound"),
        ("Both diagonals must contain 1 to 9.", "Both diagonals"),
    ];
    let below = [
        ("anti_knight()", "looks like a rule"),
        ("r1c1 > r1c2", "looks like a rule"),
        ("r1c1 + r1c2 = 7", "looks like a rule"),
        ("thermo r1c1-r1c2-r1c3", "line 10"),
        ("Arrows:\n7: r1c1 r1c2", "`Arrows:`"),
        ("15: 0 1", "line 10"),
        ("r1c1 is greater than r1c2", "line 10"),
        ("12: A1 A2 B1", "line 10"),
        ("12: (0,0) (0,1)", "line 10"),
        ("15 0 0 0 1\n7 1 1 1 2 1 3\n9 4 4", "line 10"),
        ("Rows: 10 5 0 35 12 7 9 0 4", "line 10"),
        ("7: r1c1 r5c5", "make no cage"),
        ("7: r1c1 r1c2\n8: r1c2 r1c3", "r1c2 in two cages"),
        ("7: r9c9 r9c10", "outside the 9x9 grid"),
        (cage_map, "map of cages"),
    ];
    assert_all_refused(above.map(|(title, cause)| (format!("{title}\n{grid}"), cause)));
    assert_all_refused(below.map(|(clues, cause)| (format!("{grid}{clues}\n"), cause)));
    assert_all_refused([
        (format!("{PUZZLE},killer"), "cages"),
        (format!("Title\n{PUZZLE}\n.Thermo~R1C1~R1C2"), "--from iss"),
        (format!("https://example.org/s?bd={PUZZLE}&cages=abc"), "cages"),
    ]);
}

#[test]
fn an_option_goes_on_without_what_is_refused() {
    let titled = format!("Thermo Sudoku\n{PUZZLE}\n{PUZZLE}\n");
    for option in ["--skip-unknown", "--model sudoku"] {
        let counted = run(&format!("count {option}"), &titled).exits(0).prints(&["1"; 2]);
        assert_eq!(counted.remarks("`Thermo Sudoku`").stderr.lines().count(), 1);
    }
}

#[test]
fn names_dates_ratings_and_notes_are_harmless() {
    let notes = [
        "Author: Sam Killer",
        "#AJo Samurai",
        "Difficulty: killer",
        "Symmetry: diagonal",
        "Sudoku X-Wing practice",
        "Classic Sudoku 9x9",
        "Rules: normal sudoku rules apply",
        "Saved 2024 01 05 at 10:30:15",
        "Hint: start with r4c5",
        "The pair in r1c1 and r1c2 breaks it open",
        "# Each dot can be any digit",
        "# 7: r1c1 r1c2",
        "From https://example.org/killer-sudoku",
    ];
    let grid = text(&rows(PUZZLE, ".", ""));
    assert_all_read_as(notes.map(|note| format!("{note}\n{grid}{note}\n")), &[PUZZLE]);
}

#[test]
fn a_variant_is_written_as_a_model_and_never_as_a_bare_grid() {
    let titled = format!("Sudoku X\n{}", small());
    run("convert --to line", &titled).exits(2).remarks("--to puzzle");
    run("count", &run("convert --to puzzle", &titled).exits(0).stdout).prints(&["2"]);
}

#[test]
fn a_program_gets_its_answer_without_sending_more() {
    let mut live = Live::start("count --threads 1");
    let framed = format!("-----------\n{}-----------", text(&rows(PUZZLE, ".", "")));
    for puzzle in [text(&rows(PUZZLE, ".", "")) + "END", framed, text(&rows(PUZZLE, "0", " "))] {
        live.send(&puzzle);
        assert_eq!(live.receive().unwrap(), "1");
    }
    live.send("7: r1c1 r1c2");
    live.close_input();
    assert_eq!(live.receive().unwrap(), "error");
}
