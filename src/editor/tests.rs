use rand::RngExt;
use rand::seq::IndexedRandom;

use super::{Brush, Cell, Document, Edit, Gesture, Scenes};
use crate::catalog::Topic;
use crate::testing::for_each_seed;

const SMALL: &str = "use sudoku(size = 4)\nuse variants\n";

fn draw(rule: &str, cells: &[Cell]) -> Edit {
    Edit::Draw { brush: Brush::Rule(rule.into()), strokes: vec![cells.to_vec()] }
}

fn paint(brush: Brush, cells: &[Cell]) -> Edit {
    Edit::Draw { brush, strokes: vec![cells.to_vec()] }
}

fn write(cell: Cell, word: &str) -> Edit {
    Edit::Write { cells: vec![cell], word: word.into() }
}

fn edited(text: &str, edits: &[Edit]) -> String {
    let apply = |document: Document, edit| document.apply(edit).unwrap().0;
    edits.iter().fold(Document::new(text), apply).text
}

/// What an edit of the first clue makes of the text after [`SMALL`].
fn changed(clues: &str, edit: impl Fn(usize) -> Edit) -> String {
    let text = format!("{SMALL}{clues}");
    let id = Document::new(&text).outline().clues[0].id;
    edited(&text, &[edit(id)])[SMALL.len()..].to_owned()
}

#[test]
fn a_stroke_becomes_the_call_that_a_setter_would_write() {
    for (rule, cells, call) in [
        ("arrow", &[[1, 1], [2, 2], [2, 3]][..], "arrow(r1c1, r2c2, r2c3)"),
        ("cage", &[[1, 1], [1, 2]], "cage(none, r1c1, r1c2)"),
        ("greater_than", &[[1, 2], [1, 1]], "greater_than(r1c2, r1c1)"),
        ("quadruple", &[[2, 2]], "quadruple(r2c2, 1)"),
        ("sandwich", &[[5, 2], [4, 2]], "sandwich(5, reverse(columns[2]))"),
        ("x_sum", &[[3, 0], [3, 1]], "x_sum(5, rows[3])"),
        ("little_killer", &[[0, 4], [1, 3]], "little_killer(5, r1c3, [1, -1])"),
        ("look_and_say", &[[1, 1]], "look_and_say(\"2305\", r1c1)"),
        ("value_indexer", &[[1, 1], [1, 2], [2, 3]], "value_indexer(r1c1, r1c2, r2c3)"),
    ] {
        let (document, id) = Document::new(SMALL).apply(&draw(rule, cells)).unwrap();
        assert_eq!(&document.text[id.unwrap()..], format!("{call}\n"));
    }
    let strokes = vec![vec![[1, 1], [1, 2]], vec![[1, 2], [2, 2], [3, 2]]];
    let pill = edited(SMALL, &[Edit::Draw { brush: Brush::Rule("pill_arrow".into()), strokes }]);
    assert!(pill.ends_with("pill_arrow([r1c1, r1c2], r2c2, r3c2)\n"));
    let strokes = vec![vec![[1, 1], [1, 2]], vec![[3, 3], [3, 4]]];
    let clone = edited(SMALL, &[Edit::Draw { brush: Brush::Rule("clone".into()), strokes }]);
    assert!(clone.ends_with("clone([r1c1, r1c2], [r3c3, r3c4])\n"));
}

#[test]
fn every_tool_of_the_library_draws_a_clue_that_loads() {
    let blank = Document::new("use sudoku");
    let tools = blank.palette();
    assert!(tools.len() > 70);
    for tool in tools.iter().filter(|it| !it.name.starts_with("chaos")) {
        let stroke = |at: i32| match tool.gesture {
            Gesture::Line | Gesture::Area => Vec::from_iter((1..=4).map(|it| [at, it])),
            Gesture::Outside => vec![[0, 3], [1, 3]],
            Gesture::Diagonal => vec![[0, 3], [1, 4]],
            Gesture::Side => vec![[4, 4], [5, 4]],
            _ => vec![[5, 5]],
        };
        let strokes = (1..=tool.parts.len() as i32).map(stroke).collect();
        let drawn = blank.apply(&Edit::Draw { brush: tool.brush.clone(), strokes });
        let (drawn, _) = drawn.unwrap_or_else(|error| panic!("{}: {error}", tool.name));
        assert_eq!(drawn.outline().clues.len(), 1, "{}", tool.name);
    }
    let gesture = |name| tools.iter().find(|it| it.name == name).map(|it| it.gesture);
    assert_eq!(gesture("thermo"), Some(Gesture::Line));
    assert_eq!(gesture("cage"), Some(Gesture::Area));
    assert_eq!(gesture("anti knight"), Some(Gesture::Switch));
    assert_eq!(["mark pair", "modifiers", "schrodinger"].map(gesture), [None; 3]);
}

#[test]
fn a_rule_of_ones_own_is_a_tool_and_hides_that_of_the_library() {
    let text = "use sudoku(size = 4)\n## A sum.\nrule thermo(total, x, y) { x + y == total }\n";
    let document = Document::new(text);
    let tools = Vec::from_iter(document.palette().into_iter().filter(|it| it.name == "thermo"));
    assert!(matches!(&tools[..], [it] if it.gesture == Gesture::Side && it.help == "A sum."));
    let drawn = edited(text, &[draw("thermo", &[[1, 1], [1, 2]])]);
    assert_eq!(drawn, format!("{text}\nthermo(5, r1c1, r1c2)\n"));
    assert_ne!(document.outline().palette_key, Document::new(SMALL).outline().palette_key);
    assert_eq!(document.outline().palette_key, Document::new(&drawn).outline().palette_key);
}

#[test]
fn a_mark_that_is_drawn_again_goes_or_is_picked() {
    let dots = [draw("white_dot", &[[1, 1], [1, 2]]), draw("white_dot", &[[1, 2], [1, 1]])];
    assert_eq!(edited(SMALL, &dots).trim_end(), SMALL.trim_end());
    let text = format!("{SMALL}sandwich(0, rows[1])\n");
    let (again, id) = Document::new(&text).apply(&draw("sandwich", &[[1, 0], [1, 1]])).unwrap();
    assert_eq!((again.text, id), (text, Some(SMALL.len())));
}

#[test]
fn an_edit_that_would_not_load_is_refused_with_the_cause() {
    let refusal = |edit| Document::new(SMALL).apply(&edit).err().unwrap().to_string();
    assert!(refusal(draw("thermo", &[[1, 1]])).contains("at least two cells"));
    assert!(refusal(write([1, 1], "7")).contains("`7` is not a value"));
    assert!(refusal(write([1, 1], "\"\"\")")).contains("one word"));
    assert!(refusal(write([i32::MIN, 1], "1")).contains("off the grid"));
    assert!(refusal(Edit::Remove { clue: 3 }).contains("no longer there"));
    assert!(refusal(Edit::Resize { height: 4, width: 6 }).contains("square"));
    for value in ["2x2) # ", "2x2)\nr1c1 == (1"] {
        let parameter = Edit::Parameter { name: "box".into(), value: value.into() };
        assert!(refusal(parameter).contains("is no value"));
    }
}

#[test]
fn arguments_are_set_and_cleared_in_place() {
    for (before, name, value, after) in [
        ("cage(none, r1c1) # a", "total", "3", "cage(3, r1c1) # a"),
        ("cage(3, r1c1)", "total", "", "cage(none, r1c1)"),
        ("whisper(r1c1, r1c2 # a\n)", "gap", "3", "whisper(r1c1, r1c2, gap = 3 # a\n)"),
        ("whisper(r1c1, r1c2, gap = 3)", "gap", "", "whisper(r1c1, r1c2)"),
        ("white_dot(r1c1, r1c2, 3)", "difference", "2", "white_dot(r1c1, r1c2, 2)"),
        ("windoku(box = 2x2)", "box", "", "windoku()"),
        ("quadruple(r1c1, 1)", "digits", "124", "quadruple(r1c1, 1, 2, 4)"),
        ("contains_exactly([1], r1c1)", "digits", "1 2", "contains_exactly([1, 2], r1c1)"),
    ] {
        let edit = |clue| Edit::Argument { clue, name: name.into(), value: value.into() };
        assert_eq!(changed(before, edit), after);
    }
    let cells = |clue| Edit::Cells { clue, cells: vec![[1, 2], [2, 1]] };
    assert_eq!(changed("cage(3, r1c1, # a\n r1c2)", cells), "cage(3, r1c1, r2c1 # a\n)");
}

#[test]
fn a_clue_is_switched_off_and_on_whatever_lines_it_has() {
    for (on, off) in [
        ("odd(r1c1) # a\n", "#off odd(r1c1) # a\n"),
        ("for c in [r1c1] {\n  c == 1 # a\n}", "#off for c in [r1c1] {\n#off   c == 1 # a\n#off }"),
    ] {
        assert_eq!(changed(on, |clue| Edit::Switch { clue, is_on: false }), off);
        assert_eq!(changed(off, |clue| Edit::Switch { clue, is_on: true }), on);
        assert_eq!(changed(off, |clue| Edit::Remove { clue }), "# a\n");
    }
    let both = changed("odd(r1c1); odd(r1c2)", |clue| Edit::Switch { clue, is_on: false });
    let clues = Document::new(&format!("{SMALL}{both}")).outline().clues;
    assert_eq!(Vec::from_iter(clues.iter().map(|it| it.is_on)), [false, true]);
}

#[test]
fn a_given_keeps_the_layout_of_its_map_and_replaces_any_other() {
    let map = |rows| format!("{SMALL}givens(\"\"\"\n{rows}\n--+--\n..|..\n..|..\n\"\"\")\n");
    let text = map("1.|..\n..|..") + "r2c3 == 1\n";
    assert_eq!(edited(&text, &[write([2, 3], "2"), write([1, 1], "")]), map("..|..\n..|2."));
    assert_eq!(edited(&text, &[write([2, 3], ""), write([1, 1], "")]), SMALL);
    let wide = edited("use sudoku(size = 12)", &[write([1, 1], "1"), write([12, 12], "11")]);
    let words = Document::new(&wide).outline().grid.unwrap().words;
    assert_eq!([&words[0], &words[1], &words[143]], ["1", ".", "11"]);
}

#[test]
fn regions_can_be_drawn_before_they_are_right() {
    let grow = |cells| paint(Brush::GrowRegion(Some("jigsaw".into())), cells);
    let half = Document::new(&edited(SMALL, &[grow(&[[1, 2], [1, 3]])]));
    assert!(half.puzzle().is_err() && Scenes::of_puzzle(half.sketch().unwrap()).is_ok());
    assert_eq!(half.outline().mistake, Some((4, 1)));
    let whole = edited(&half.text, &[grow(&[[2, 3], [2, 2]])]);
    assert!(whole.contains("A A A B\n  A B B B\n") && Document::new(&whole).puzzle().is_ok());

    let larger = Document::new(&edited(&whole, &[Edit::Resize { height: 5, width: 5 }]));
    assert!(larger.text.contains("A B B B .\n") && larger.sketch().is_ok());

    let rooms = "use norinori(rooms = \"AAA\\nAAA\")";
    let cut = edited(rooms, &[paint(Brush::NewRegion(None), &[[1, 2], [2, 2]])]);
    assert!(cut.contains("A B C\n  A B C\n"), "{cut}");
}

#[test]
fn every_kind_starts_empty_and_its_tools_work() {
    for kind in Topic::Models.entries() {
        let blank = Document::blank(kind.name).unwrap();
        assert!(Scenes::of_puzzle(blank.sketch().unwrap()).is_ok(), "{}", kind.name);
        if let Some(grid) = blank.outline().grid.filter(|it| !it.keys.is_empty()) {
            let words =
                ["1", "2", "3", "o", "1>", "1\\1"].map(|word| blank.apply(&write([2, 2], word)));
            assert!(words.iter().any(Result::is_ok), "{} with {:?}", kind.name, grid.keys);
        }
        for tool in blank.palette().iter().filter(|it| it.family == "Board") {
            let drawn = blank.apply(&paint(tool.brush.clone(), &[[2, 2]]));
            assert!(drawn.is_ok(), "{} of {}: {}", tool.name, kind.name, drawn.err().unwrap());
        }
    }
    let ends = edited("use numberlink(size = 3)", &[write([1, 1], "1"), write([3, 3], "1")]);
    assert!(Document::new(&ends).puzzle().is_ok());
    let names = |kind| Document::blank(kind).unwrap().palette().into_iter().map(|it| it.name);
    let keys = |kind| Document::blank(kind).unwrap().outline().grid.unwrap().keys.concat();
    assert_eq!(["kakuro", "hotaru_beam"].map(keys), ["0123456789#\\", "0123456789<>^v"]);
    assert!(names("nurimaze").any(|it| it == "S") && names("spiral_galaxies").any(|it| it == "+"));
    assert_eq!(Vec::from_iter(names("masyu")), ["w", "b"]);
    assert_eq!(Vec::from_iter(names("lits")), ["new room", "extend room", "unshaded", "shaded"]);
    assert_eq!(
        Document::blank("slitherlink").unwrap().outline().grid.unwrap().keys.concat(),
        "01234"
    );
}

#[test]
fn a_board_keeps_its_clues_as_it_grows() {
    let edits = [write([2, 1], "3"), Edit::Resize { height: 2, width: 3 }];
    let text = edited("use slitherlink(size = 2, board = blank(2))", &edits);
    assert_eq!(text, "use slitherlink(size = 2x3, board = \"\"\"\n  . . .\n  3 . .\n\"\"\")");
    let larger = edited(SMALL, &[write([4, 4], "2"), Edit::Resize { height: 6, width: 6 }]);
    assert_eq!(Document::new(&larger).outline().grid.unwrap().words[21], "2");
}

#[test]
fn a_heading_stays_a_comment() {
    let heading =
        |label: &str, words: &str| Edit::Heading { label: label.into(), words: words.into() };
    let edits = [heading("Rules", "a\nr1c1 == 1"), heading("Title", "x"), heading("Author", "y")];
    let text = edited("pencilmark 1\n\nuse sudoku", &edits);
    assert_eq!(
        text,
        "pencilmark 1\n\n# Title: x\n# Author: y\n# Rules: a\n#   r1c1 == 1\nuse sudoku"
    );
    let cleared = edited(&text, &[heading("Rules", ""), heading("Title", "z")]);
    assert_eq!(cleared, "pencilmark 1\n\n# Title: z\n# Author: y\nuse sudoku");
}

#[test]
fn a_clash_is_found_on_the_board() {
    let text = format!("{SMALL}odd(r4c4)\nthermo(r1c1, r1c2)\ngivens(\"4... .... .... ....\")");
    let document = Document::new(&text);
    let diagnosis = document.puzzle().unwrap().solver().check().unwrap();
    let found = document.locate(diagnosis.conflict().unwrap());
    let found = Vec::from_iter(found.into_iter().map(|it| (it.id, it.cells)));
    assert_eq!(found, [(text.find("thermo"), vec![[1, 1], [1, 2]]), (None, vec![[1, 1]])]);
}

#[test]
fn no_run_of_edits_loses_a_comment_or_breaks_the_text() {
    let start = "# é0\nuse sudoku(size = 4) # é1\nuse variants; odd(r1c1) ; cage(3, r2c1, # é2\n r2c2) # é3";
    for_each_seed(20, |random| {
        let mut document = Document::new(start);
        for _ in 0..25 {
            let clue = document.outline().clues.choose(random).map_or(0, |it| it.id);
            let [row, column] = [(); 2].map(|()| random.random_range(1..=3));
            let cells = vec![[row, column], [row, column + 1]];
            let edit = match random.random_range(0..7) {
                0 => draw(["cage", "white_dot", "whisper"].choose(random).unwrap(), &cells),
                1 => write(cells[0], ["", "1", "4"].choose(random).unwrap()),
                2 => Edit::Remove { clue },
                3 => Edit::Argument { clue, name: "total".into(), value: row.to_string() },
                4 => Edit::Cells { clue, cells },
                _ => Edit::Switch { clue, is_on: random.random() },
            };
            let Ok((next, written)) = document.apply(&edit) else { continue };
            let (outline, before) = (next.outline(), document.outline().clues.len());
            let change = outline.clues.len().abs_diff(before);
            assert!(
                change <= usize::from(matches!(edit, Edit::Draw { .. } | Edit::Remove { .. })),
                "{}",
                next.text
            );
            assert!(
                written.is_none_or(|id| outline.clues.iter().any(|it| it.id == id)),
                "{}",
                next.text
            );
            assert!(
                outline.error.is_none() && next.text.matches("# é").count() == 4,
                "{}",
                next.text
            );
            document = next;
        }
    });
}

#[test]
fn a_model_that_cannot_be_drawn_is_still_solved() {
    let document = Document::new(&format!("{SMALL}draw shade(r1c1, color = 1 / 0)\n"));
    assert!(document.fault().is_some());
    let outline = document.outline();
    assert!(outline.error.is_some() && outline.mistake.is_some());
    assert_eq!(document.puzzle().unwrap().solver().count().unwrap().count(), 288);
}

#[test]
fn clearing_the_only_argument_keeps_a_comment_before_it() {
    let clear = |clue| Edit::Argument { clue, name: "box".into(), value: String::new() };
    assert!(changed("windoku( # mine\n box = 2x2)\n", clear).contains("# mine"));
}
