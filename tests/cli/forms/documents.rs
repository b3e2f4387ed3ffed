//! Each field of JSON, YAML, XML or CSV is used, harmless or refused.

use super::*;

fn nested(puzzle: &str) -> String {
    format!("[[{}]]", rows(puzzle, "0", ",").join("],["))
}

/// [`SMALL`] in JSON, with these fields beside it.
fn small_with(fields: &str) -> String {
    format!(r#"{{"grid": {}, {fields}}}"#, nested(SMALL))
}

/// What `write` makes of each cell of [`PUZZLE`]: its row and column from 0, and its digit or 0.
fn cells(write: impl Fn(usize, usize, u32) -> String) -> Vec<String> {
    let digits = PUZZLE.chars().map(|cell| cell.to_digit(10).unwrap_or(0));
    digits.enumerate().map(|(at, digit)| write(at / 9, at % 9, digit)).collect()
}

fn in_rows(cells: &[String], gap: &str, write: impl Fn(usize, String) -> String) -> Vec<String> {
    cells.chunks(9).enumerate().map(|(at, row)| write(at, row.join(gap))).collect()
}

#[test]
fn a_field_names_the_variant_in_every_format() {
    let texts = [
        small_with(r#""variant": "diagonal""#),
        small_with(r#""type": "X""#),
        small_with(r#""isDiagonal": true, "antiKnight": false"#),
        small_with(r#""constraints": ["classic", "diagonals"]"#),
        small_with(r#""rules": {"diagonal": true}"#),
        small_with(r#""meta": {"author": "Ann", "title": "Sudoku X"}"#),
        format!(r#"{{"variant": "x", "puzzles": [{{"id": 1, "grid": "{SMALL}"}}]}}"#),
        format!(r#"{{"diagonal": ["{SMALL}"]}}"#),
        format!("variant: diagonal\ngrid: \"{SMALL}\"\n"),
        format!(r#"<sudoku type="diagonal"><grid>{SMALL}</grid></sudoku>"#),
        format!("<sudoku><diagonal/><arrows/><grid>{SMALL}</grid></sudoku>"),
        format!("<!-- Sudoku X -->\n<grid>{SMALL}</grid>"),
        format!("# Sudoku X\ngrid: \"{SMALL}\"\n"),
        format!("{{\"variant\": \"x\"}}\n{}", nested(SMALL)),
        format!("{{\n  'diagonal': True,\n  'grid': '{SMALL}',\n}}"),
        format!("<sudoku_x>{SMALL}</sudoku_x>"),
        format!("id,puzzle,variant\n1,{},\"Sudoku X\"\n", SMALL.replace('.', "0")),
        format!("puzzle;diagonal\n{SMALL};1\n"),
        format!("Sudoku X\n\nid\tpuzzle\n1\t{SMALL}\n"),
    ];
    assert_all_mean(texts, &format!("{SMALL_MODEL}diagonals()"));
}

#[test]
fn each_record_has_its_own_fields() {
    let json =
        format!("[{}, {}]", small_with(r#""type": "x""#), small_with(r#""type": "classic""#));
    let csv = format!("puzzle,note,variant\n{SMALL},\"one,\ntwo\",x\n{SMALL},,\n");
    for text in [json, csv] {
        run("count", &text).exits(0).prints(&["2", "12"]);
    }
}

#[test]
fn cages_regions_and_boxes_are_read() {
    let cages = [
        r#"[{"sum": 7, "cells": [[1, 0], [1, 1]]}, {"id": 2, "sum": 6, "cells": [[2, 0], [3, 0]]}]"#,
        r#"[{"total": 7, "cells": [[2, 1], [2, 2]]}, {"total": 6, "cells": [[3, 1], [4, 1]]}]"#,
        r#"[[7, ["r2c1", "r2c2"]], [6, [{"row": 2, "col": 0}, {"row": 3, "col": 0}]]]"#,
        r#""7: r2c1 r2c2; 6: r3c1 r4c1""#,
    ];
    let others = [
        format!("puzzle,cages\n{SMALL},\"{}\"\n", cages[0].replace('"', "\"\"")),
        format!(
            r#"<killer><grid>{SMALL}</grid><cage sum="7">r2c1 r2c2</cage><cage sum="6" cells="r3c1,r4c1"/></killer>"#
        ),
    ];
    let killers = cages.map(|cages| small_with(&format!(r#""cages": {cages}"#)));
    assert_all_mean(
        killers.into_iter().chain(others),
        &format!("{SMALL_MODEL}cage(7, r2c1, r2c2)\ncage(6, r3c1, r4c1)"),
    );

    let regions = [
        nested("0001011122332233"),
        r#""AAABABBBCCDDCCDD""#.to_owned(),
        "[[0, 1, 2, 4], [3, 5, 6, 7], [8, 9, 12, 13], [10, 11, 14, 15]]".to_owned(),
    ];
    let jigsaws = regions.map(|regions| small_with(&format!(r#""regions": {regions}"#)));
    assert_all_mean(jigsaws, &format!("{SMALL_MODEL}jigsaw(\"AAABABBBCCDDCCDD\")"));

    let six = format!("123456456123{:.<24}", "2345615");
    let boxed = format!(r#"{{"box_height": 3, "boxWidth": 2, "puzzle": "{six}"}}"#);
    assert_eq!(run("count", &boxed).stdout, run("count --set box=3x2", &six).stdout);
    assert_ne!(run("count", &boxed).stdout, run("count", &six).stdout);
}

#[test]
fn cages_that_cover_a_square_need_no_grid() {
    let cage = |at: usize| {
        format!(r#"{{"sum": {}, "cells": [{}, {}]}}"#, [3, 7, 7, 3][at % 4], 2 * at, 2 * at + 1)
    };
    let cages = format!("[{}]", (0..8).map(cage).collect::<Vec<_>>().join(","));
    run("count", &format!(r#"[{{"cages": {cages}}}, {{"cages": {cages}}}]"#))
        .exits(0)
        .prints(&["16"; 2]);
    run("count", &cages).exits(0).prints(&["16"]);
    run("count", &format!(r#"{{"cages": {cages}, "solution": "1234342112433412"}}"#))
        .prints(&["16"]);
}

#[test]
fn a_field_that_may_state_a_rule_is_refused_by_name() {
    let fields = [
        (r#""thermos": [[[0, 0], [0, 1]]]"#, "thermos"),
        (r#""antiQueen": true"#, "antiQueen"),
        (r#""sparkle": true"#, "sparkle"),
        (r#""twist": "wraparound""#, "twist"),
        (r#""variant": "wraparound""#, "variant"),
        (r#""variant": "killer""#, "calls for cages"),
        (r#""rules": "No 1 in a corner.""#, "rules"),
        (r#""settings": {"wobble": [1, 2]}"#, "wobble"),
        (r#""shading": [[1,0,0,0],[0,1,0,0],[0,0,1,0],[0,0,0,1]]"#, "shading"),
        (r#""overlay": [[1,2,3,4],[0,0,0,0],[0,0,0,0],[4,0,0,0]]"#, "overlay"),
        (r#""size": 9"#, "does not fit a 4x4 grid"),
        (r#""cages": [{"sum": 6, "op": "*", "cells": [[0, 1], [0, 2]]}]"#, "cages"),
        (r#""cages": [{"sum": "<5", "cells": [[0, 0], [0, 1]]}]"#, "cages"),
        (r#""cages": [{"sum": 5, "cells": [[1, 1], [1, 2]]}]"#, "from 0 or from 1"),
        (r#""type": "classic", "type": "thermo""#, "thermo"),
    ];
    assert_all_refused(fields.map(|(fields, cause)| (small_with(fields), cause)));
    assert_all_refused([
        (format!(r#"{{"columns": {}}}"#, nested(PUZZLE)), "another order"),
        (format!(r#"let game = {{"grid": "{PUZZLE}", "cages": [[3, [0, 1]]]}};"#), "cages"),
        (format!("puzzle,thermos\n{PUZZLE},r1c1-r1c2\n"), "thermos"),
        (format!(r#"<game data="{PUZZLE}" wraps="true"/>"#), "wraps"),
        (format!("<game data=\"{PUZZLE}\">\n<arrow/ >"), "not valid XML"),
        (format!("grid: \"{PUZZLE}\"\ndots:\n  - [1, 2]\n"), "line 3: `dots`"),
        (format!("a: &a \"{PUZZLE}\"\nb:\n  - *a\nc: [1]"), "alias"),
        (format!("puzzle,note\n{PUZZLE},\"open\n{PUZZLE},closed\"\n"), "quote is not closed"),
        (
            format!(
                "[{}]",
                cells(|_, _, digit| format!(r#"{{"val": {digit}, "odd": true}}"#)).join(",")
            ),
            "`odd`",
        ),
    ]);
}

#[test]
fn names_dates_ratings_and_notes_are_harmless() {
    let fields = r#""id": "123e4567-e89b-12d3-a456-426614174000", "author": "Sam Killer",
        "created_at": "2024-05-01T10:30:00Z", "difficulty": "killer", "rating": 7.2, "er": 9,
        "size": 9, "box_size": 3, "clues": 27, "unique": true, "tags": ["daily", "x-wing"],
        "note": "A killer, this one", "symmetry": "diagonal", "type": "classic", "cages": [],
        "stats": {"times": [1, 2, 3, 4, 5]}, "meta": {"source": "The paper"}, "tier": "hard", "paper": "The Times""#;
    let texts = [
        format!(r#"{{{fields}, "board": {}, "solution": "{SOLUTION}"}}"#, nested(PUZZLE)),
        format!(
            "Saved in May\n\nname,quiz,answer,comment\n\"Smith, Jo\",{PUZZLE},{SOLUTION},\"a \"\"hard\"\" one\"\n,,,\nTotal,,,\nMean,none,,3\n"
        ),
        format!("id,grid\n1,\"{}\"\n", text(&rows(PUZZLE, ".", ""))),
    ];
    assert_all_read_as(texts, &[PUZZLE]);
}

#[test]
fn a_harmless_key_hides_neither_clues_nor_puzzles() {
    let map = nested("0001011122332233");
    assert_all_mean(
        [small_with(&format!(r#""group_ids": {map}"#)), format!("[{}, {map}]", nested(SMALL))],
        &format!("{SMALL_MODEL}jigsaw(\"AAABABBBCCDDCCDD\")"),
    );
    assert_all_refused([
        (small_with(r#""hints": [{"sum": 3, "cells": [0, 1]}]"#), "hints"),
        (small_with(r#""row_totals": [3, 4, 5, 6]"#), "row_totals"),
        (small_with(r#""variant_id": 2"#), "variant_id"),
        (small_with(&format!(r#""source": {map}"#)), "source"),
    ]);
    let weeks =
        format!(r#"{{"puzzles": ["{PUZZLE}"], "last_week": ["{SPARSE}"], "puzzle2": "{PUZZLE}"}}"#);
    assert_all_read_as([weeks], &[PUZZLE, SPARSE, PUZZLE]);
}

#[test]
fn a_damaged_record_keeps_its_place() {
    for (damaged, cause) in
        [("8.00005E+77", "spreadsheet"), ("#VALUE!", "is no puzzle"), ("", "is no puzzle")]
    {
        let table =
            format!("id,puzzle,solution\n1,{PUZZLE},\n2,{damaged},{SOLUTION}\n3,{PUZZLE},\n");
        run("count", &table).exits(2).prints(&["1", "error", "1"]).remarks("line 3").remarks(cause);
    }
}

#[test]
fn each_level_of_a_document_is_read_once() {
    let deep = format!("{}1{}", r#"{"type": "#.repeat(31), "}".repeat(31));
    run("count", &deep).exits(2).remarks("no grid");
}

#[test]
fn cells_may_be_objects() {
    let plain = cells(|_, _, digit| format!(r#"{{"value": {digit}}}"#));
    let played = cells(|row, column, digit| {
        format!(r#"{{"digit": {}, "isGiven": {}}}"#, &SOLUTION[9 * row + column..][..1], digit > 0)
    });
    let mut placed = cells(|row, column, digit| {
        format!(r#"{{"row": {row}, "col": {column}, "value": {digit}}}"#)
    });
    placed.reverse();
    let mut givens = cells(|row, column, digit| {
        format!(r#"{{"r": {}, "c": {}, "v": {digit}}}"#, row + 1, column + 1)
    });
    givens.retain(|cell| !cell.contains("\"v\": 0"));
    let lists = [
        plain.join(","),
        in_rows(&plain, ",", |_, row| format!("[{row}]")).join(","),
        in_rows(&played, ",", |_, row| format!(r#"{{"cells": [{row}]}}"#)).join(","),
        placed.join(","),
        givens.join(","),
    ];
    let texts = lists
        .iter()
        .flat_map(|list| [format!("[{list}]"), format!(r#"{{"size": 9, "grid": [{list}]}}"#)]);
    assert_all_read_as(texts, &[PUZZLE]);
}

#[test]
fn xml_holds_lines_rows_or_cells() {
    let element =
        |digit| if digit == 0 { "<cell/>".to_owned() } else { format!("<cell>{digit}</cell>") };
    let bare = cells(|_, _, digit| element(digit));
    let valued = cells(|_, _, digit| format!(r#"<cell value="{digit}"/>"#));
    let given = |text: String, digit| if digit == 0 { String::new() } else { text };
    let sparse = cells(|_, column, digit| {
        given(format!(r#"<cell col="{}">{digit}</cell>"#, column + 1), digit)
    });
    let bodies = [
        text(&rows(PUZZLE, ".", "")),
        rows(PUZZLE, "0", "").iter().map(|row| format!("<row>{row}</row>\n")).collect(),
        in_rows(
            &rows(PUZZLE, "0", " ").join(" ").split(' ').map(str::to_owned).collect::<Vec<_>>(),
            " ",
            |at, row| format!(r#"<row n="{at}">{row}</row>"#),
        )
        .concat(),
        bare.concat(),
        in_rows(&bare, "", |_, row| format!("<row>{row}</row>")).concat(),
        in_rows(&valued, "", |at, row| format!(r#"<row index="{}">{row}</row>"#, at + 1)).concat(),
        in_rows(&sparse, "", |_, row| format!("<row>{row}</row>")).concat(),
        cells(|row, column, digit| {
            given(format!(r#"<cell row="{row}" column="{column}" value="{digit}"/>"#), digit)
        })
        .concat(),
    ];
    let documents = bodies.map(|body| {
        format!(
            "<?xml version=\"1.0\"?>\n<!-- a -->\n<sudoku size=\"9\"><grid>{body}</grid></sudoku>"
        )
    });
    assert_all_read_as(documents, &[PUZZLE]);
}

#[test]
fn yaml_holds_lines_rows_or_blocks() {
    let each = |rows: Vec<String>, write: fn(&str) -> String| {
        rows.iter().map(|row| write(row) + "\n").collect::<String>()
    };
    let texts = [
        format!("grid:\n{}", each(rows(PUZZLE, "0", ""), |row| format!("  - {row}"))),
        format!(
            "---\nname: One\nrows:\n{}",
            each(rows(PUZZLE, "~", ", "), |row| format!("- [{row}]"))
        ),
        format!("puzzle: |\n{}level: 3\n", each(rows(PUZZLE, ".", " "), |row| format!("  {row}"))),
        each(rows(PUZZLE, "0", "\n  - "), |row| format!("- - {row}")),
        format!("puzzles:\n  - id: 1\n    data: {}\n", PUZZLE.replace('.', "0")),
    ];
    assert_all_read_as(texts, &[PUZZLE]);
}
