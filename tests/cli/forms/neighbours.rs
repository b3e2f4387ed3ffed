//! What stands beside or around a puzzle neither hides it nor becomes one.

use super::{PUZZLE, SOLUTION, SPARSE, assert_all_read_as, rows, text};
use crate::program::run;

fn fields(puzzle: &str, blank: &str, gap: &str) -> String {
    rows(puzzle, blank, gap).join(gap)
}

#[test]
fn a_puzzle_in_any_form_is_preferred_to_the_solution_beside_it() {
    let beside = [
        format!("puzzle,solution\n{},{SOLUTION}\n", PUZZLE.replace('.', " ")),
        format!("\"{}\",{SOLUTION}\n", fields(PUZZLE, ".", ",")),
        format!("\"{}\",{SOLUTION}\n", fields(PUZZLE, "", ",")),
        format!("17 {} {SOLUTION}\n", fields(PUZZLE, ".", " ")),
        format!("{PUZZLE} {}\n", fields(SOLUTION, ".", " ")),
    ];
    assert_all_read_as(beside, &[PUZZLE]);
    assert_all_read_as([format!("{}\t{SPARSE}\n", fields(PUZZLE, ".", " "))], &[PUZZLE, SPARSE]);
    let marks = format!("{} {SOLUTION}\n", fields(SPARSE, "123456789", " "));
    run("count --limit 2", &marks).exits(0).prints(&["2+"]);
}

#[test]
fn headings_identifiers_and_trailers_are_notes() {
    let grid = text(&rows(PUZZLE, ".", ""));
    let names: Vec<_> = (0..81).map(|at| format!("r{}c{}", at / 9 + 1, at % 9 + 1)).collect();
    let numbers: Vec<_> = (0..81).map(|at| at.to_string()).collect();
    let line = fields(PUZZLE, "0", ",");
    let noted = [
        format!("{grid}\n9f86d081884c7d659a2feaa0c55ad015\n"),
        format!("{grid}\nI024\nE070001\n"),
        format!("sudoku 1 solved in 0.0649263858795166\n\n{grid}"),
        grid.replacen('\n', "   30 clues\n", 1),
        format!("{}\n{line}\n", names.join(",")),
        format!("{}\n{line}\n", numbers.join(",")),
        format!("8,{line}\n"),
        format!("{line},57\n"),
    ];
    assert_all_read_as(noted, &[PUZZLE]);
    let table = text(&rows(PUZZLE, "", ","));
    assert_all_read_as([format!("1,,,,,,,,\n{table}2,,,,,,,,\n{table}")], &[PUZZLE; 2]);
}

#[test]
fn spaces_are_blanks_under_labels_between_double_bars_and_alone() {
    let spaced = rows(PUZZLE, " ", " ");
    let labelled: Vec<_> =
        spaced.iter().zip('A'..).map(|(row, at)| format!("{at} {row}")).collect();
    let barred =
        spaced.iter().map(|row| format!(" {} || {} || {} ", &row[..5], &row[6..11], &row[12..]));
    let labelled = format!("  1 2 3 4 5 6 7 8 9\n{}", text(&labelled));
    assert_all_read_as([labelled, text(&barred.collect::<Vec<_>>())], &[PUZZLE]);
    let nearly_done = SOLUTION.replacen('9', ".", 1);
    assert_all_read_as([text(&rows(&nearly_done, " ", ""))], &[&nearly_done]);
}

#[test]
fn a_large_grid_of_letters_may_have_empty_cells() {
    for alphabet in ["ABCDEFGHIJKLMNOP", "123456789ABCDEFG"] {
        let symbol = |at: usize| alphabet.as_bytes()[(at / 16 * 4 + at / 64 + at) % 16] as char;
        let puzzle: String =
            (0..256).map(|at| if at * 7 % 11 < 4 { symbol(at) } else { '.' }).collect();
        let framed: Vec<_> =
            rows(&puzzle, " ", " | ").iter().map(|row| format!("| {row} |")).collect();
        let in_boxes = |row: &String| {
            format!("| {} | {} | {} | {} |", &row[..7], &row[8..15], &row[16..23], &row[24..])
        };
        let corners = format!("\n{}+", "+   ".repeat(10));
        let cornered = rows(&puzzle, " ", " ").iter().map(|row| in_boxes(row) + &corners).collect();
        let grids = [
            rows(&puzzle, "", ","),
            rows(&puzzle, "", "\t"),
            rows(&puzzle, " ", " "),
            framed,
            cornered,
        ];
        assert_all_read_as(
            grids.map(|grid| format!("{PUZZLE}\n\n{}", text(&grid))),
            &[PUZZLE, &puzzle],
        );
    }
}

#[test]
fn json_keys_tell_puzzles_from_answers_and_masks() {
    let both = format!(
        r#"{{"unsolved": "{PUZZLE}", "solved": "{SOLUTION}", "many_solutions": "{SPARSE}"}}"#
    );
    assert_all_read_as([both], &[PUZZLE, SPARSE]);
    let mask = PUZZLE.replace(char::is_numeric, "1");
    let [grid, mask] = [PUZZLE, &mask].map(|cells| rows(cells, "0", ",").join("],["));
    assert_all_read_as([format!(r#"{{"grid": [[{grid}]], "fixed": [[{mask}]]}}"#)], &[PUZZLE]);
}

#[test]
fn saved_games_give_their_puzzles() {
    let cell = |(given, solved)| {
        if given == '.' { format!("{solved}|-|1|") } else { format!("{given}|-|0|") }
    };
    let cells: String = PUZZLE.chars().zip(SOLUTION.chars()).map(cell).collect();
    let games = [
        format!("<opensudoku>\n<game data=\"version: 1&#10;{cells}\" />\n</opensudoku>\n"),
        format!(":0100:5:{}:::\n", PUZZLE.replace('7', "+7")),
    ];
    assert_all_read_as(games, &[PUZZLE]);
    run("count", &format!(":0000:x:{PUZZLE}:111::\n:0000:x:{PUZZLE}:111 911::\n"))
        .prints(&["1", "0"]);
}

#[test]
fn a_starred_cell_keeps_its_candidates() {
    let marks = text(&rows(PUZZLE, "123456789", " ")).replacen("123456789", "*19", 1);
    run("solve --format line", &marks).exits(0).prints(&[SOLUTION]);
}

#[test]
fn a_heading_that_may_give_the_boxes_needs_them_set() {
    let grid = "1 0 0 0 0 0\n".to_owned() + &"0 0 0 0 0 0\n".repeat(5);
    for heading in ["6 3 2", "3 2", "3 2 6", "Sudoku 3x2", "Boxes: 3x2"] {
        let text = format!("{heading}\n{grid}");
        run("count --limit 1", &text).exits(2).prints(&["error"]).remarks("--set box=3x2");
        assert_eq!(run("count --limit 1 --set box=3x2", &text).exits(0).stderr, "");
    }
    assert_eq!(run("count --limit 1", &format!("6 2 3\n{grid}")).exits(0).stderr, "");
}

#[test]
fn a_line_of_separators_is_never_a_row_without_cells() {
    let lines = ["order 4 | \"", ",,,,,,,,,,,,#x"];
    assert_all_read_as(lines.map(|line| format!("{line}\n\n{PUZZLE}\n")), &[PUZZLE]);
}
