//! The pages of `explain --format html` and `solve --trace`.

use std::fs;

use serde_json::Value;
use tempfile::TempDir;

use crate::program::{Run, command, run};

/// Singles alone leave a search much to guess at.
const HARD: &str =
    ".27...........6....4..1.8..9...5...4...8.9.1...16...8745....3.9......1....6924...";
const SMALL: &str = "12....1..1.343.1";

fn scenes(page: &str) -> Vec<Value> {
    let data = page.split_once("type=\"application/json\">").unwrap().1;
    let data: Value = serde_json::from_str(data.split_once("</script>").unwrap().0).unwrap();
    data["scenes"].as_array().unwrap().clone()
}

fn solve_in(folder: &TempDir, options: &str, input: &str) -> Run {
    Run::of(command(&format!("solve {options}")).current_dir(folder), input)
}

fn traced(options: &str, input: &str) -> (Run, String) {
    let folder = tempfile::tempdir().unwrap();
    let run = solve_in(&folder, &format!("--trace t.html {options}"), input);
    (run, fs::read_to_string(folder.path().join("t.html")).unwrap())
}

#[test]
fn a_trace_is_the_search_that_dfs_makes() {
    let mut lengths = Vec::new();
    for steering in ["--limit 2", "--order input", "--order input --rules naked-singles --all"] {
        let options = format!("{steering} --stats --format json");
        let (run, page) = traced(&options, HARD);
        let plain = self::run(&format!("solve --engine dfs {options}"), HARD);
        let [mut answer, mut plain] = [run, plain].map(|run| run.exits(0).json().remove(0));
        (answer["stats"]["seconds"], plain["stats"]["seconds"]) = (Value::Null, Value::Null);
        assert_eq!(answer, plain);

        let scenes = scenes(&page);
        let count = |heading: &str| scenes.iter().filter(|it| it["heading"] == heading).count();
        assert_eq!(answer["stats"]["nodes"], 1 + count("Guess") + count("Backtrack"));
        assert_eq!(answer["stats"]["failures"], count("Conflict"));
        assert_eq!(count("Solution"), 1);
        lengths.push(scenes.len());
    }
    assert!(lengths[1] < lengths[2], "weaker rules take more guesses");
}

#[test]
fn a_long_trace_is_cut_and_the_search_goes_on() {
    let (run, page) = traced("--limit 1500 --format line --set size=6", &".".repeat(36));
    assert_eq!(run.exits(0).remarks("cut after 5000 steps").lines().len(), 1500);
    assert!(
        page.contains("found 1500 solutions") && page.contains("cut after its first 5000 steps")
    );
    assert_eq!(scenes(&page).len(), 5002);
}

#[test]
fn a_page_says_how_its_puzzle_came_out() {
    let ending = |page: &str| scenes(page).pop().unwrap()["heading"].clone();
    for (grid, heading) in
        [("11..............", "No solution"), ("12..............", "Several solutions")]
    {
        assert_eq!(ending(&run("explain --format html", grid).exits(1).stdout), heading);
    }
    assert_eq!(
        ending(&run("explain --format html --hint", SMALL).exits(0).stdout),
        "End of the hint"
    );
    let (run, page) = traced("", "11..............");
    run.exits(1).prints(&["unsolvable"]);
    assert_eq!(ending(&page), "No solution");
}

#[test]
fn a_page_holds_one_puzzle() {
    let both = [SMALL, HARD].join("\n");
    run("explain --format html", &both).exits(2).remarks("--range").prints(&[]);
    assert!(run("explain --format html --range 1", &both).exits(0).stdout.ends_with("</html>\n"));
    let (run, _) = traced("--range 2 --format json", &both);
    assert_eq!(run.exits(0).json()[0]["index"], 2);
}

#[test]
fn a_trace_replaces_its_file_whole_or_not_at_all() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    for name in ["t.html", "grid.txt"] {
        fs::write(folder.path().join(name), SMALL).unwrap();
    }
    for (options, remark) in [
        ("--trace t.html --engine lanes", "`dfs` engine, not `lanes`"),
        ("--trace t.html --engine learn", "`dfs` engine, not `learn`"),
        ("--trace t.html --logic", "--logic"),
        ("--trace t.html grid.txt grid.txt", "--range"),
        ("--trace t.html absent.txt", "absent.txt"),
        ("--trace absent/t.html", "cannot write absent/t.html"),
        ("--trace grid.txt", "not an .html file"),
    ] {
        solve_in(&folder, options, SMALL).exits(2).remarks(remark).prints(&[]);
    }
    assert_eq!([read("t.html"), read("grid.txt")], [SMALL; 2]);
    solve_in(&folder, "--trace t.html", SMALL).exits(0);
    assert!(read("t.html").ends_with("</html>\n"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2, "no draft is left");
}
