//! `convert --to svg`.

use std::fs;

use crate::program::run;

const GRID: &str = "12..3....14....1\n";
const GIVEN: &str = r##"font-size="40" fill="#1b1b1f""##;
const FOUND: &str = r##"font-size="40" fill="#1d5fbf""##;
const MARK: &str = r##"fill="#45506b""##;

fn draw(options: &str, input: &str) -> String {
    run(format!("convert --to svg {options}").trim(), input).exits(0).stdout
}

fn variant(clues: &str) -> String {
    format!("use sudoku(size = 4)\nuse variants\n{clues}\n")
}

/// The text of each element that has these attributes.
fn texts(svg: &str, attributes: &str) -> String {
    let elements =
        svg.lines().filter(|line| line.starts_with("<text") && line.contains(attributes));
    elements
        .filter_map(|line| line.strip_suffix("</text>")?.split_once('>'))
        .map(|it| it.1)
        .collect()
}

#[test]
fn the_example_is_current() {
    let svg = draw("", &fs::read_to_string("docs/pictures/example.puzzle").unwrap());
    assert!(
        svg == fs::read_to_string("docs/pictures/example.svg").unwrap(),
        "docs/pictures.md has the command that draws it again"
    );
}

#[test]
fn each_view_fills_the_cells_in_its_own_way() {
    let puzzle = draw("", GRID);
    assert_eq!([GIVEN, FOUND, MARK].map(|kind| texts(&puzzle, kind)), ["123141", "", ""]);
    assert_eq!(texts(&draw("--show solution", GRID), FOUND), "3441223432");
    assert_eq!(texts(&draw("--show candidates", GRID), MARK), "3441223432");
    assert!(texts(&draw("--show marks", GRID), MARK).starts_with("3344"));
    assert_eq!(texts(&draw("", &variant("r1c1 in [2, 4]\nodd(r2c2)")), MARK), "24");
}

#[test]
fn a_solution_is_drawn_only_with_the_truth_about_it() {
    let solve = |input: &str| run("convert --to svg --show solution", input);
    solve(&variant("")).exits(0).remarks("several solutions");
    solve(&variant("cage(2, r1c1, r1c2)")).exits(1).prints(&[]).remarks("no solution");
}

#[test]
fn a_search_for_a_picture_can_be_timed_out() {
    let hard = fs::read_to_string("examples/minimal_25x25.txt").unwrap();
    for view in ["solution", "candidates"] {
        let command = format!("convert --to svg --show {view} --timeout 0.000001");
        run(&command, &hard).exits(3).prints(&[]).remarks("ran out of time");
    }
    run("convert --to svg --timeout 1", GRID).exits(2).remarks("--timeout applies only");
}

#[test]
fn the_regions_of_a_chaos_construction_are_drawn_once_solved() {
    let model = "use qwh(size = 2)\nuse variants\nvar part[2, 2] in 1..2\nchaos_regions(part)
        r1c1 == 1\npart[1, 2] == 1";
    let borders = |options: &str| {
        let svg = draw(options, model);
        let found = svg.lines().filter(|line| line.contains(r##"stroke="#1d5fbf""##));
        found.map(|line| line.split('"').nth(1).unwrap().to_owned()).collect::<String>()
    };
    assert_eq!([borders(""), borders("--show solution")], ["", "M0 64L64 64M64 64L128 64"]);
}

#[test]
fn a_users_rule_is_drawn() {
    let rule =
        "rule twice(a, b) {\n a == 2 * b\n draw line(a, b, color = \"#123456\", size = 25)\n}";
    let svg = draw("", &variant(&format!("{rule}\ntwice(r1c1, r2c2)")));
    assert!(
        svg.contains(r##"<path d="M32 32L96 96" fill="none" stroke="#123456" stroke-width="16""##)
    );
    assert!(svg.contains(">twice<") && !svg.contains("Also"));
}

#[test]
fn clues_that_are_neither_drawn_nor_told_end_the_rules() {
    for (clue, named) in [
        ("rule apart() { r1c1 != r4c4 }\napart()", "apart"),
        ("r1c1 + r2c2 == 5", "r1c1 + r2c2 == 5"),
        ("odd(r1c1) or odd(r2c2)", "odd(r1c1) or odd(r2c2)"),
        ("if r1c1 == 1 { odd(r2c2) }", "if r1c1 == 1 { odd(r2c2) }"),
        ("var x in 1..4\nthermo(r1c1, x)", "thermo(r1c1, x)"),
    ] {
        let svg = draw("", &variant(clue));
        assert!(svg.contains(&format!(">Also: {named}<")), "{clue}");
        assert!(!svg.contains("#cdced2"), "{clue} is drawn as if it held");
    }
}

#[test]
fn users_text_stays_text() {
    let clues =
        "# Title: <script>\n# Author: A & B\ndraw text(r1c1, label = \"</text>\")\nr1c1 < r1c2";
    let svg = draw("", &variant(clues));
    for text in ["&lt;script&gt;", "by A &amp; B", "&lt;/text&gt;", "Also: r1c1 &lt; r1c2"] {
        assert!(svg.contains(&format!(">{text}</text>")), "no {text}");
    }
    assert!(!svg.contains("<script"));
}

#[test]
fn several_puzzles_make_pages() {
    assert!(draw("", &GRID.repeat(6)).contains(r#"width="190mm" height="255mm""#));
    let svg = draw("", &GRID.repeat(7));
    assert!(svg.contains(r#"height="510mm""#) && svg.contains(">No. 7<"));
    assert_eq!(texts(&svg, GIVEN), "123141".repeat(7));
}

#[test]
fn a_faulty_drawing_is_an_error_only_in_a_picture() {
    for (shape, complaint) in [
        ("circel(r1c1)", "did you mean `circle`"),
        ("line(r1c1)", "two different places"),
        ("shade(r1c1, size = 3)", "unknown option `size`"),
        ("circle(r1c1, color = \"#12\")", "six hexadecimal digits"),
        ("circle([1, 999])", "off the grid"),
        ("text(r1c1, label = [r1c1, 1])", "known before solving"),
        ("outside(r2c2, r2c3, label = 1)", "begins at an edge"),
    ] {
        let model = variant(&format!("draw {shape}"));
        run("convert --to svg", &model).exits(2).prints(&[]).remarks(complaint);
        run("count", &model).exits(0).prints(&["288"]);
    }
}

#[test]
fn what_cannot_be_drawn_is_refused() {
    run("convert --to svg", "use queens\n").exits(2).remarks("no grid");
    run("convert --to line --show solution", GRID).exits(2).remarks("only to --to svg");
}

#[test]
fn shipped_rules_draw_themselves() {
    let lines = ["thermo", "slow_thermo", "whisper", "renban", "nabner", "palindrome", "between"];
    let more = ["lockout", "entropic", "modular", "region_sum_line"];
    let groups = ["zipper", "odd", "even", "minimum", "maximum", "extra_region", "equality_cage"];
    let counts = ["row_indexer", "column_indexer", "box_indexer", "counting_circles"];
    let plain = [&lines[..], &more, &groups, &counts];
    let mut clues: Vec<String> = plain.concat().iter().map(|it| format!("{it}(rows[1])")).collect();
    clues.extend(
        ["arrow", "double_arrow", "value_indexer", "count_distinct"]
            .map(|it| format!("{it}(r1c1, r1c2, r1c3)")),
    );
    let clued = ["cage", "anti_cage", "lunchbox", "sum_line", "sandwich", "x_sum", "skyscraper"];
    let clued = [&clued[..], &["numbered_room", "hidden_skyscraper", "full_rank"]].concat();
    clues.extend(clued.iter().map(|it| format!("{it}(2, rows[1])")));
    let marks = ["white_dot", "black_dot", "x_mark", "v_mark", "greater_than"];
    clues.extend(marks.map(|it| format!("{it}(r1c1, r1c2)")));
    let others = [
        "little_killer(5, r1c2, [1, 1])",
        "pill_arrow([r1c1, r1c2], r2c2, r3c3)",
        "quadruple(r1c1, 1, 2)",
        "clone([r1c1], [r3c3])",
        "contains_at_least([1], rows[1])",
        "contains_exactly([1], rows[1])",
        "look_and_say(\"12\", rows[1])",
        "diagonals()",
        "windoku()",
    ];
    clues.extend(others.map(String::from));
    let svg = draw("", &variant(&clues.join("\n")));
    for clue in &clues {
        let rule = clue.split('(').next().unwrap().replace('_', " ");
        assert!(svg.contains(&format!("\"start\">{rule}</text>")), "{clue} is not in the key");
    }
    assert!(!svg.contains("Also"));
}
