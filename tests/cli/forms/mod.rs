//! Puzzles as people and programs save them. Each reads as the clean one does, or is refused.

mod documents;
mod grids;
mod marks;
mod neighbours;
mod other_kinds;
mod readings;
mod symbols;
mod variants;

use crate::program::run;

const PUZZLE: &str =
    "..8....45....8.9....24.....5....176..1..7..8..795....1.....74....7.6....65....3..";
const SOLUTION: &str =
    "938712645145683927762495813524831769316279584879546231283157496497368152651924378";
/// Its first and fifth rows and its first column are empty.
const SPARSE: &str =
    ".............8.9....24..........176...........795....1.....74....7.6.....5....3..";
/// It has 12 solutions, and fewer under any other rule.
const SMALL: &str = "1234............";
const SMALL_MODEL: &str = "use sudoku(size = 4)\nuse variants\nrows[1] == [1, 2, 3, 4]\n";

/// Each text must read as these puzzles, with no remark.
#[track_caller]
fn assert_all_read_as(texts: impl IntoIterator<Item = String>, puzzles: &[&str]) {
    let misread = |text: String| {
        let read = run("convert --to line", &text);
        let is_right = read.lines() == puzzles && read.stderr.is_empty();
        (!is_right).then(|| format!("{text}\n=> {}{}\n", read.stdout, read.stderr))
    };
    let failures: String = texts.into_iter().filter_map(misread).collect();
    assert!(failures.is_empty(), "{failures}");
}

/// Each text must have exactly the solutions of this model, with no remark.
#[track_caller]
fn assert_all_mean(texts: impl IntoIterator<Item = String>, model: &str) {
    let solutions = |text: &str| {
        let solved = run("solve --all --format line", text);
        let mut lines = solved.lines();
        lines.sort_unstable();
        lines.join("\n") + &solved.stderr
    };
    let meant = solutions(model);
    assert!(meant.starts_with(|first: char| first.is_ascii_digit()), "{meant}");
    let misread = |text: String| {
        let read = solutions(&text);
        (read != meant).then(|| format!("{text}\n=> {read:.300}\n"))
    };
    let failures: String = texts.into_iter().filter_map(misread).collect();
    assert!(failures.is_empty(), "{failures}");
}

/// Each text must get no answer, and an error with these words.
#[track_caller]
fn assert_all_refused<'a>(cases: impl IntoIterator<Item = (String, &'a str)>) {
    let misread = |(text, cause): (String, &str)| {
        let read = run("count --limit 2", &text);
        let is_right =
            read.code == Some(2) && read.stdout == "error\n" && read.stderr.contains(cause);
        (!is_right).then(|| format!("{text}\n=> {}{}\n", read.stdout, read.stderr))
    };
    let failures: String = cases.into_iter().filter_map(misread).collect();
    assert!(failures.is_empty(), "{failures}");
}

/// Each row of a classic puzzle, written with `blank` and with `gap` between its cells.
fn rows(puzzle: &str, blank: &str, gap: &str) -> Vec<String> {
    let cells: Vec<String> =
        puzzle.chars().map(|cell| cell.to_string().replace('.', blank)).collect();
    cells.chunks(cells.len().isqrt()).map(|row| row.join(gap)).collect()
}

fn text(rows: &[String]) -> String {
    rows.iter().map(|row| format!("{row}\n")).collect()
}

#[test]
fn each_saved_file_gives_its_listed_result() {
    let listed = include_str!("../inputs/expected.tsv").lines().skip(1);
    for (file, result) in listed.map(|line| line.split_once('\t').unwrap()) {
        let solved = run(&format!("solve --format line tests/cli/inputs/{file}"), "");
        match result.strip_prefix("error ") {
            Some(cause) => solved.exits(2).prints(&["error"]).remarks(cause),
            None => solved.exits(i32::from(result == "unsolvable")).prints(&[result]),
        };
    }
}

#[test]
fn each_saved_file_is_converted_to_what_has_the_same_answer() {
    let listed = include_str!("../inputs/expected.tsv").lines().skip(1);
    let readable =
        listed.filter_map(|line| line.split_once('\t').filter(|row| !row.1.contains(' ')));
    for (file, result) in readable {
        for form in ["line", "grid"] {
            let converted =
                run(&format!("convert --to {form} tests/cli/inputs/{file}"), "").exits(0);
            run("solve --format line", &converted.stdout).prints(&[result]);
        }
    }
}

#[test]
fn a_puzzle_on_a_line_may_have_anything_beside_it() {
    let zeros = PUZZLE.replace('.', "0");
    let hash = "9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08";
    let blanks = ["0", "_", "*", "x", "X", "-", "?", " "].map(|blank| PUZZLE.replace('.', blank));
    let others = [
        format!("49151\n{PUZZLE}\n"),
        format!("Puzzle #12: {PUZZLE}"),
        format!("#12 {PUZZLE}"),
        format!("# {SOLUTION}\n// {SOLUTION}\n12. {PUZZLE} # hard, 2024-05-01"),
        format!("{hash} {zeros} 2.5\n{hash}"),
        format!("123e4567-e89b-12d3-a456-426614174000,{zeros},{SOLUTION}"),
        format!("solution;quiz\n\"{SOLUTION}\";\"{zeros}\";\n;;\n"),
        format!("| id | puzzle |\n|----|---|\n| 1 | `{PUZZLE}` |"),
        format!(
            "Hard ones\n=========\n\nthis is a collection of hard sudoku puzzles\n{PUZZLE}\n1 in all"
        ),
        format!("{0}\n\n{PUZZLE}\n{0}\n\u{1a}", "=".repeat(17)),
        format!("{0}\n{PUZZLE}\n{0}", "-".repeat(81)),
        format!("https://example.org/daily/2024/05/01\nhttps://example.org/s.htm?bd={zeros}"),
        format!("<opensudoku><name>One</name><game data=\"{zeros}\"/></opensudoku>"),
        format!("[\"{PUZZLE}\"]"),
        format!("{{\"id\": 7, \"puzzle\": \"{zeros}\", \"solution\": \"{SOLUTION}\"}}"),
        format!("grid = [{}]", rows(PUZZLE, "0", ", ").join(", ")),
        rows(PUZZLE, "", ",").join(","),
        rows(PUZZLE, "0", "").join("/"),
        rows(PUZZLE, ".", "").join(" "),
        rows(PUZZLE, "0", " ").join(" ") + " easy",
        PUZZLE.replace("...", "…"),
    ];
    assert_all_read_as(blanks.into_iter().chain(others), &[PUZZLE]);
}

#[test]
fn several_puzzles_on_a_line_are_all_read() {
    let texts = [format!("{PUZZLE} {SPARSE}"), format!("[\"{PUZZLE}\",\n \"{SPARSE}\"]")];
    assert_all_read_as(texts, &[PUZZLE, SPARSE]);
    let small = "id,puzzle,solution\n7,1200300001400000,1234341221434321\n8,12..3....14.....,";
    assert_all_read_as([small.to_owned()], &["12..3....14....."; 2]);
}

#[test]
fn a_puzzle_may_be_given_in_place_of_a_file() {
    run(&format!("solve --format line {PUZZLE}"), "").exits(0).prints(&[SOLUTION]);
    run(&format!("solve --format line https://example.org/s?bd={PUZZLE}"), "").prints(&[SOLUTION]);
    run("solve https://example.org/sudoku.txt", "").exits(2).remarks("nothing is fetched");
}

#[test]
fn what_may_be_a_puzzle_is_never_passed_over() {
    let grid = rows(PUZZLE, "0", "");
    let beside: Vec<String> = grid.iter().map(|row| format!("{row} {row}")).collect();
    for (bad, cause) in [
        (format!("{PUZZLE} {}", "1".repeat(81)), "neither a solution"),
        (format!("{},{SOLUTION}", &PUZZLE[1..]), "80 cells"),
        ("7,8.00005E+77,9.38713E+80".to_owned(), "spreadsheet"),
        (PUZZLE.replace(['8', '4', '5'], "Q"), "--digits"),
        (PUZZLE.replace('9', "0"), "--digits"),
        (text(&grid[..4]), "only 4 rows"),
        (text(&grid).replacen("00", "", 1), "only 8 rows"),
        (text(&grid).replacen('8', "q", 1), "`q` at r1c3"),
        (text(&beside).repeat(2), "side by side"),
        (text(&rows(PUZZLE, "", ",")).replacen(",,,,8", ",,,8", 1), "row 2 has 8 fields"),
        (text(&rows(PUZZLE, "", ",")[1..]), "has 8 rows"),
        (text(&rows(SOLUTION, "", "")).replacen("5\n", "\n", 1), "row 1 has 8"),
    ] {
        let read = run("convert --to line", &format!("Title\n{PUZZLE}\n{bad}\n\n{PUZZLE}\n"));
        read.exits(2).remarks(cause).prints(&[PUZZLE, "error", PUZZLE]);
    }
}

#[test]
fn a_file_that_is_not_text_is_refused_as_a_whole() {
    run("count", "PK\u{3}\u{4}\u{14}\0\0\n12..3....14.....")
        .exits(2)
        .prints(&["error"])
        .remarks("not a text file");
}

#[test]
fn a_model_file_may_be_utf_16() {
    let model = "\u{feff}use sudoku(size = 4)\r\nr1c1 == 1\r\n".encode_utf16();
    let folder = tempfile::tempdir().unwrap();
    for (name, order) in
        [("little.txt", u16::to_le_bytes as fn(u16) -> [u8; 2]), ("big.puzzle", u16::to_be_bytes)]
    {
        let path = folder.path().join(name);
        std::fs::write(&path, model.clone().flat_map(order).collect::<Vec<u8>>()).unwrap();
        run(&format!("count {}", path.display()), "").exits(0).prints(&["72"]);
        run(&format!("count --model {}", path.display()), ".2..............").prints(&["24"]);
    }
}
