//! Samurai, nonograms and the ids of Solo.

use super::*;

const SAMURAI: &str = include_str!("../readings/samurai.txt");

/// Its five grids, with the middle one third.
fn five_grids() -> [String; 5] {
    [(0, 0), (0, 12), (6, 6), (12, 0), (12, 12)].map(|(top, left)| {
        SAMURAI.lines().skip(top).take(9).map(|row| &row[left..left + 9]).collect()
    })
}

#[test]
fn a_samurai_is_one_puzzle_in_any_layout() {
    let square: Vec<String> = SAMURAI.lines().map(|row| format!("{row:21}")).collect();
    let apart = |gap: &str| {
        square
            .iter()
            .map(|row| row.chars().map(String::from).collect::<Vec<_>>().join(gap) + "\n")
            .collect::<String>()
    };
    let [a, b, middle, c, d] = five_grids();
    let texts = [
        format!("Samurai Sudoku\n\n{}", SAMURAI.replace('.', "0").replace('\n', "\r\n")),
        apart(" "),
        apart(",").replace([' ', '.'], ""),
        text(&square).replace(' ', "#"),
        text(&square).replace(' ', "."),
        square.concat().replace(' ', "-"),
        format!("Samurai\n{middle}\n{a}\n{b}\n{c}\n{d}\n"),
        format!("{a}\n{b}\n{c}\n{d}\n{middle}\n"),
        format!("{c}\n{d}\n{middle}\n{a}\n{b}\n"),
        format!(r#"{{"grids": ["{a}", "{b}", "{middle}", "{c}", "{d}"]}}"#),
    ];
    assert_all_mean(texts, &format!("use samurai\ngivens(\"\"\"\n{SAMURAI}\"\"\")"));
    assert_all_refused([(format!("Killer Samurai Sudoku\n{SAMURAI}"), "Killer Samurai")]);
    run("count", &format!("Samurai\n{b}\n{b}\n{middle}\n{c}\n{d}\n"))
        .exits(2)
        .prints(&["error"; 5])
        .remarks("overlaps");
}

#[test]
fn an_id_of_solo_has_its_boxes_regions_cages_and_diagonals() {
    let link = "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/solo.html#2x2%3A1_2_3_4l";
    assert_all_mean([link.to_owned(), "Monday\n2x2r2db:1_2_3_4l".to_owned()], SMALL_MODEL);
    assert_all_mean(["2x2x:1_2_3_4l".to_owned()], &format!("{SMALL_MODEL}diagonals()"));
    let jigsaw = format!("{SMALL_MODEL}jigsaw(\"AAABABBBCCDDCCDD\")");
    assert_all_mean(["4j:1_2_3_4l,b_cbba_a_ba".to_owned()], &jigsaw);
    // Each cage is half a row.
    let killer = "for row, total in zip(rows, [3, 7, 5, 5]) { row[1] + row[2] == total }";
    assert_all_mean(
        ["2x2k:1_2_3_4l,abbba____________,3a7a7a3a5a5a5a5a".to_owned()],
        &format!("{SMALL_MODEL}{killer}"),
    );
    run("count 2x2:1_2_3_4l --model binairo", "").exits(2).remarks("not one of the 2 values");
    run("count 2x2:1_2_3_4l", "").exits(0).prints(&["12"]);
    let six = format!("123456456123{:.<24}", "2345615");
    assert_eq!(
        run("count 3x2:1_2_3_4_5_6_4_5_6_1_2_3_2_3_4_5_6_1_5q", "").stdout,
        run("count --set box=3x2", &six).stdout
    );
    assert_all_refused([
        ("3x3#12345".to_owned(), "random seed"),
        ("2x2:1_2k".to_owned(), "13 cells"),
        ("2x2k:p".to_owned(), "lacks its cages"),
    ]);
}

#[test]
fn a_nonogram_has_its_runs_and_is_held_to_its_goal() {
    let file = "title \"Steps\"\nby \"Ann\"\nwidth 4\nheight 3\n\nrows\n1,1\n\n3\n\ncolumns\n1 1\n1\n1,1\n0\n";
    let model = "use nonogram(across = [[1, 1], [], [3]], down = [[1, 1], [1], [1, 1], []])";
    assert_all_mean(
        [file.to_owned(), file.replace('\n', "\r"), format!("{file}\ngoal \"101000001110\"\n")],
        model,
    );
    run("count", &format!("{file}====\n{file}")).exits(0).prints(&["1"; 2]);
    assert_all_refused([
        (format!("{file}goal \"010100001110\""), "carries a solution"),
        (file.replace("\n3\n", "\n3b\n"), "line 9: the run `3b` has a colour"),
        (format!("{file}2\n"), "line 16: `2`"),
        (file.replace("width 4", "width 5"), "`columns` has 4 lines, but needs 5"),
    ]);
}
