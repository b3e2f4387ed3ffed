//! Links and the files of other tools.

mod fpuzzles;
mod sudokumaker;
mod sudokupad;

use crate::program::run;

/// A 4x4 puzzle with one thermometer along its first row.
const JSON: &str = r#"{"size":4,"grid":[[{},{},{},{}],[{},{},{},{}],[{},{},{},{}],[{},{},{},{}]],"thermometer":[{"lines":[["R1C1","R1C2","R1C3","R1C4"]]}]}"#;
const DATA: &str = "N4IgzglgXgpiBcAWANCA5gJwgEwQbT2AF9ljSTiBdZQiu86285qms9uy6kAFwAsYGALYB7ITB6D8oADYQAdjDD48IAEoBGAMIaQqTVoBMe9doDMJg4hBcilIkA==";
const ISS: &str = ".Shape~4x4.Thermo~R1C1~R1C2~R1C3~R1C4";

fn model_of(source: &str) -> String {
    run("convert --to puzzle", source).exits(0).stdout
}

fn links() -> [String; 7] {
    let escaped = DATA.replace('+', "%2B").replace('/', "%2F").replace('=', "%3D");
    [
        DATA.to_owned(),
        format!("https://www.f-puzzles.com/?load={DATA}"),
        format!("f-puzzles.com/?load={escaped}"),
        format!("https://sudokupad.app/fpuzzles{escaped}?setting-nogrid=1"),
        format!("https://sudokupad.svencodes.com/puzzle/fpuz{DATA}"),
        format!("https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuzzles{escaped}"),
        format!("https://sigh.github.io/Interactive-Sudoku-Solver/?q={}", ISS.replace('~', "%7E")),
    ]
}

#[test]
fn a_link_is_read_in_place_of_a_file_and_in_a_batch() {
    for link in links().into_iter().chain([ISS.to_owned()]) {
        run(&format!("count {link}"), "").exits(0).prints(&["12"]);
    }
    let batch = format!("My favourites\n{}\n12..3....14.....", links().join("\n\n"));
    run("count", &batch).exits(0).prints(&["12", "12", "12", "12", "12", "12", "12", "2"]);
}

#[test]
fn json_holds_one_puzzle_or_several() {
    run("count", &JSON.replace(',', ",\r\n")).exits(0).prints(&["12"]);
    run("count", &format!("{JSON}\n{JSON}")).prints(&["12"; 2]);
    run("count --from fpuzzles", &format!("[{JSON}, {JSON}]")).prints(&["12"; 2]);
    let in_text = serde_json::to_string(JSON).unwrap();
    for wrapped in [
        format!(r#"{{"id": 7, "data": {{"puzzle": {JSON}}}}}"#),
        format!(r#"{{"title": "Thermo Sudoku", "data": {in_text}}}"#),
    ] {
        run("count", &wrapped).exits(0).prints(&["12"]);
    }
    run("count", &format!(r#"{{"antiknight": true, "data": {JSON}}}"#))
        .exits(2)
        .remarks("antiknight");
    run("count", &JSON[..90]).exits(2).remarks("not valid JSON");
}

#[test]
fn iss_lines_are_one_puzzle_unless_each_has_a_shape() {
    run("count", &ISS.replace(".T", "\n.T")).exits(0).prints(&["12"]);
    run("count", &format!("{ISS}\n.Shape~4x4")).exits(0).prints(&["12", "288"]);
    run("count", "1...............\n\n.Thermo~R1C2~R1C3~R1C4").exits(0).prints(&["12"]);
    run("count --limit 2 --from line", ".~R1C1_1\n.~R1C1_2").exits(0).prints(&["2+"; 2]);
}

#[test]
fn a_link_without_a_puzzle_says_how_to_get_one() {
    for (link, advice) in [
        ("https://sudokupad.app/sclt7hq2", "short link"),
        ("https://f-puzzles.com/?id=y4abc", "short link"),
        (&format!("https://sudokupad.app/scl{DATA}"), "key `grid` is unknown"),
        (&format!("https://f-puzzles.com/?load={}", &DATA[..60]), "cut short"),
    ] {
        run(&format!("count {link}"), "").exits(2).prints(&["error"]).remarks(advice);
    }
}

#[test]
fn an_unknown_rule_is_an_error_until_it_is_skipped() {
    let json = JSON.replace("thermometer", "fastthermo");
    for (text, name) in [(&*json, "fastthermo"), (".Shape~4x4.Warp~R1C1", "Warp")] {
        run("count", text).exits(2).prints(&["error"]).remarks(name).remarks("--skip-unknown");
        run("count --skip-unknown", text)
            .exits(0)
            .prints(&["288"])
            .remarks("warning")
            .remarks(name);
    }
}

#[test]
fn an_import_is_written_as_a_model_with_the_same_solutions() {
    for source in [DATA, ISS] {
        let model = model_of(source);
        assert!(model.contains("thermo(r1c1, r1c2, r1c3, r1c4)"), "{model}");
        run("count", &model).prints(&["12"]);
        assert_eq!(run("convert --to puzzle", &model).stdout, model);
    }
}
