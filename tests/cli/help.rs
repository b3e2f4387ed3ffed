//! `--help` and its examples, and the completions.

use crate::program::{run, run_among};
use crate::puzzles::*;

const KILLER: &str =
    "use sudoku(size = 4)\nuse variants\ngivens(\".2.43.1..1.34.2.\")\ncage(3, r1c1, r1c2)";

fn commands() -> Vec<String> {
    let help = run("--help", "").exits(0).stdout;
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let names = listed.map_while(|line| line.split_whitespace().next());
    names.filter(|&name| name != "help").map(str::to_owned).collect()
}

#[test]
fn every_command_has_examples_that_run() {
    let puzzles = lines(&[UNIQUE, UNIQUE]);
    let files = [
        ("puzzle.txt", UNIQUE),
        ("square.txt", UNIQUE),
        ("puzzles.txt", &puzzles),
        ("killer.puzzle", KILLER),
        ("sketch.puzzle", "use sudoku(size = 4)\nuse variants\ncage(3, r1c1, r1c2)"),
        ("model.fzn", crate::minizinc::PAIRS),
        ("graph.col", "p edge 3 2\ne 1 2\ne 2 3\n"),
    ];
    let commands = commands();
    assert!(commands.len() > 10, "{commands:?}");
    for command in commands.iter().map(String::as_str).chain([""]) {
        let help = run(&format!("{command} --help"), "").exits(0).stdout;
        let (_, examples) = help.split_once("Examples:\n").expect(command);
        for line in examples.lines() {
            let example = line.strip_prefix("  pencilmark ").unwrap();
            assert!(example.starts_with(command), "{example}");
            let words = example.split("  ").next().unwrap().split(" > ").next().unwrap();
            // `--watch` never ends, and has a test of its own.
            let done = run_among(&files, &words.replace("--watch", ""), "");
            assert!(done.code == Some(0) && !done.stdout.is_empty(), "{words}: {done:?}");
        }
    }
}

#[test]
fn completions_know_commands_options_and_names() {
    for shell in ["bash", "zsh", "fish"] {
        let script = run(&format!("completions {shell}"), "").exits(0).stdout;
        for word in ["minimize", "timeout", "hidden-singles", "dom-wdeg", "csv"] {
            assert!(script.contains(word), "no `{word}` for {shell}");
        }
    }
    run("completions dos", "").exits(2).remarks("powershell");
}
