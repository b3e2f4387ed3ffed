//! What a puzzle says to its solvers.

use pencilmark::Puzzle;

fn open(clues: &str) -> Puzzle {
    Puzzle::open(&format!("use sudoku(size = 4)\nuse variants\n{clues}\n")).unwrap()
}

/// The paragraphs after that of the model.
fn told(clues: &str) -> Vec<String> {
    open(clues).rules_text().unwrap().lines().skip(1).map(String::from).collect()
}

#[test]
fn a_model_speaks_for_those_that_it_uses() {
    let text = Puzzle::open("12..3....14....1").unwrap().rules_text().unwrap();
    assert_eq!(text, "Place the digits 1 to 4 once each in every row, column and box.");
    let jigsaw = open("jigsaw(\"AAAB ABBB CCCD CDDD\")").rules_text().unwrap();
    assert!(!jigsaw.contains("box") && jigsaw.contains("thick border"), "{jigsaw}");
}

#[test]
fn each_option_in_use_is_told_once() {
    assert_eq!(
        told("for line in rows { whisper(line) }\nwhisper(columns[1], gap = 3)\ndiagonals()"),
        [
            "Neighbours on a green line differ by 2 or more.",
            "Neighbours on an orange line marked ≥3 differ by 3 or more.",
            "Digits do not repeat on either marked diagonal.",
        ]
    );
    assert!(told("non_consecutive()\nwhite_dot(r1c1, r1c2)")[0].ends_with("a dot joins them."));
    assert!(told("non_consecutive()")[0].ends_with("consecutive digits."));
}

#[test]
fn a_clue_that_is_not_drawn_is_placed_by_its_words_or_quoted() {
    let rule =
        |doc: &str| format!("## {doc}\nrule low(cells...) {{ sum(cells) < 5 }}\nlow(r1c1, r2c3)");
    assert_eq!(
        told(&rule("{cells} are low, as in {1, 2}.")),
        ["r1c1 and r2c3 are low, as in {1, 2}."]
    );
    assert_eq!(told(&rule("They are low.")), ["They are low.", "Also: low(r1c1, r2c3)"]);
    assert_eq!(told(&rule("{cells} are {lwo}."))[1], "Also: low(r1c1, r2c3)");
    assert_eq!(told("odd(r1c1) or odd(r2c2)"), ["Also: odd(r1c1) or odd(r2c2)"]);
    assert_eq!(told("var x in 3..4\ncage(x, r1c1, r1c2)")[1], "Also: cage(x, r1c1, r1c2)");
}

#[test]
fn the_setters_words_win() {
    let puzzle =
        open("# Title: One\n# Author: Ann\n# Rules: First.\n#   Title: second.\nanti_king()");
    assert_eq!([puzzle.title(), puzzle.author()], [Some("One".into()), Some("Ann".into())]);
    assert_eq!(puzzle.rules_text().unwrap(), "First.\nTitle: second.");
    assert!(puzzle.svg().unwrap().contains(">Also: anti king<"));
    assert_eq!(open("odd(r1c1)\n# Title: Late").title(), None);
}

#[test]
fn no_shipped_text_has_source_in_it() {
    let files = std::fs::read_dir("examples").unwrap().map(|entry| entry.unwrap().path());
    for path in files.filter(|path| path.extension().is_some_and(|it| it == "puzzle")) {
        let text = Puzzle::from_file(&path).unwrap().rules_text().unwrap();
        assert!(!text.is_empty() && !text.contains(['{', '`']), "{path:?}: {text}");
    }
}
