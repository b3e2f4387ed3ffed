//! Boards of loops, shading and regions: typed, linked, checked and generated.

use crate::program::{run, run_among};

const SLITHERLINK: &str = "https://puzz.link/p?slither/4/3/8cbg6d";

#[test]
fn a_board_may_be_typed_in_several_ways() {
    for board in ["3.2.\n.1..\n.1.3", "\u{feff}3 . 2 .\r\n. 1 . .\r\n.\t1\t.\t3\r\n\r\n"] {
        run("convert --to puzzlink --model slitherlink", board).exits(0).prints(&[SLITHERLINK]);
    }
    run("count --model slitherlink", "3.\n..\n---\n4").exits(0).prints(&["4", "1"]);
    run("count --model heyawake", "AAB\nAAB\nCCC\n\n2..\n...\n0..").exits(0).prints(&["1"]);
    run("count --model slitherlink", "3..\n..").exits(2).remarks("row 2 of this board has 2 cells");
    run("count --model masyu", "w.\n.x").exits(2).remarks("`x` is no clue here");
}

#[test]
fn a_file_of_links_is_a_batch() {
    let links =
        format!("{SLITHERLINK}\nhttp://pzv.jp/p.html?lohkous/2/2/j\npuzz.link/p?akari/2/1/h\n");
    run("count", &links).exits(2).prints(&["3", "error", "2"]).remarks("genre `lohkous`");
}

#[test]
fn a_link_is_not_written_without_a_clue() {
    for (clue, cause) in
        [("side(r1c1, up) == 1", "the clue on line 2"), ("var x in 1..2", "rules of its own")]
    {
        run("convert --to puzzlink", &format!("use slitherlink(size = 2)\n{clue}"))
            .exits(2)
            .remarks(cause);
    }
    run("convert --to puzzlink --model simple_loop", "?.\n..").exits(2).remarks("the clue `?`");
}

#[test]
fn the_older_kinds_survive_a_link() {
    for kind in ["kakuro", "nonogram", "skyscrapers", "star_battle", "hitori"] {
        let text = std::fs::read_to_string(format!("examples/{kind}.puzzle")).unwrap();
        let link = run("convert --to puzzlink", &text).exits(0).stdout;
        assert_eq!(run("solve", &link).exits(0).stdout, run("solve", &text).stdout, "{link}");
    }
    let link = run("convert --to puzzlink", "12..3....14....1").exits(0).stdout;
    run("solve --format line", &link).exits(0).prints(&["1234341221434321"]);
}

#[test]
fn a_file_for_pzprjs_has_the_answer() {
    let file =
        run("convert --to pzprv3 --show solution --model shikaku", "2.\n.2\n2.").exits(0).stdout;
    assert_eq!(file, "pzprv3\nshikaku\n3\n2\n2 . \n. 2 \n2 . \n0 \n0 \n0 \n1 1 \n1 1 \n");
}

#[test]
fn each_word_is_a_clue_of_its_own() {
    let clash = "unsolvable: these clues clash, and without any one the rest do not";
    run("check --quiet --model slitherlink", "30.\n.3.\n1.3").exits(1).prints(&[
        clash,
        "  the 3 at r1c1",
        "  the 0 at r1c2",
    ]);
    run("check --quiet", "use skyscrapers(size = 3, top = [3, 0, 2], bottom = [2, 0, 0])")
        .exits(1)
        .prints(&[clash, "  line 1: clue 1 at the top", "  line 1: clue 1 at the bottom"]);
    run("check --redundant --format line --model akari", ".2\n#.")
        .exits(0)
        .prints(&["unique\tthe 2 at r1c2"]);
}

#[test]
fn candidates_are_what_all_solutions_share() {
    let shared = run("candidates --model slitherlink", "3..\n...\n..3").exits(0).stdout;
    assert!(
        shared.starts_with("+----   .   .\n| 3\n") && shared.ends_with("3 |\n.   .   ----+\n"),
        "{shared}"
    );
}

#[test]
fn generated_boards_are_unique_and_have_only_clues() {
    for model in ["slitherlink", "masyu", "akari", "nurikabe", "skyscrapers"] {
        let made = run(&format!("generate --model {model} --set size=5 -n 2"), "").exits(0).stdout;
        assert!(!made.contains("givens") && !made.contains("==") && !made.contains('?'), "{made}");
        run("count", &made).exits(0).prints(&["1", "1"]);
        if model != "nurikabe" {
            run("check --redundant --format line", &made).exits(0).prints(&["unique", "unique"]);
        }
    }
    run("generate --model lits", "").exits(2).remarks("no room for new clues");
}

#[test]
fn generating_keeps_the_clues_that_a_board_has() {
    let files = [("start.puzzle", "use slitherlink(board = \"\"\"\n0...\n....\n...3\n\"\"\")")];
    let made = run_among(&files, "generate start.puzzle", "").exits(0).stdout;
    assert!(made.contains("\"\n  0 ") && made.contains(" 3\n\"\"\""), "{made}");
    run("count", &made).exits(0).prints(&["1"]);
}

#[test]
fn a_wall_is_the_same_from_either_side() {
    let count =
        |wall| run("count", &format!("use heyawake(rooms = \"AAAB\\nAAAB\", walls = [{wall}])"));
    count("[1, 1, 1, 2]").exits(0).prints(&["13"]);
    count("[1, 2, 1, 1]").exits(0).prints(&["13"]);
    count("[1, 1, 2, 3]").exits(2).remarks("share no side");
}

#[test]
fn a_faulty_layout_is_not_blamed_on_the_rules() {
    let report = run("check --model nurikabe", "2..\n...\n.33").exits(1).stdout;
    assert!(report.contains("the layout breaks the rules") && report.contains('3'), "{report}");
}

#[test]
fn a_model_of_ones_own_is_generated() {
    let mines = "param board = blank(4)\ngrid like board of 0..1\nfor c in marked() { not c }\n\
        for c in cells { clue n = mark(c) of 0..4 { sum(neighbours(c)) == n } }";
    let short = "param board = blank(3)\nuse slitherlink(board = board)\nsum(edges) == 8";
    for model in [mines, short] {
        let files = [("own.puzzle", model)];
        let made = run_among(&files, "generate --model own.puzzle", "").exits(0).stdout;
        run_among(&files, "check --redundant --format line", &made).exits(0).prints(&["unique"]);
    }
}
