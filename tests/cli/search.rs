//! Engines, orders, instruction sets and timeouts.

use crate::program::{Run, command, run};
use crate::puzzles::*;

/// The names that `list` prints under its first heading.
fn listed(topic: &str) -> Vec<String> {
    let list = run(&format!("list {topic}"), "").stdout;
    let entries = list.lines().skip(1).take_while(|line| !line.is_empty());
    entries.map(|line| line.split_whitespace().next().unwrap().to_owned()).collect()
}

#[test]
fn every_listed_choice_runs_and_counts_the_same() {
    let input = lines(&[CLASHING, UNIQUE, TWOFOLD, &empty(4)]);
    for (topic, option) in
        [("engines", "engine"), ("orders", "order"), ("rules", "rules"), ("reasons", "reasons")]
    {
        let names = listed(topic);
        assert!(names.len() >= 3);
        for name in names {
            run(&format!("count --{option} {name}"), &input)
                .exits(0)
                .prints(&["0", "1", "2", "288"]);
        }
    }
}

#[test]
fn input_order_lists_solutions_in_rising_order() {
    let all = run("solve --all --format line --engine dfs --order input", &empty(4));
    assert!(all.lines().len() == 288 && all.lines().is_sorted_by(|a, b| a < b));
}

#[test]
fn auto_takes_lanes_only_where_they_apply() {
    let engine = |options: &str, input: &str| {
        run(&format!("count --stats --format json {options}"), input).json()[0]["stats"]["engine"]
            .clone()
    };
    assert_eq!(engine("", UNIQUE), "lanes");
    assert_ne!(engine("--rules domain", UNIQUE), "lanes");
    assert_ne!(engine("", "var x, y in 1..3\nx < y"), "lanes");
}

#[test]
fn the_environment_caps_the_instruction_set() {
    let capped = |cap: &str| {
        let mut command = command("solve --limit 3 --engine lanes --stats --format json");
        Run::of(command.env("PENCILMARK_SIMD", cap), &empty(9))
    };
    let levels = ["portable", "avx2", "avx512"];
    let answers = levels.map(|cap| capped(cap).exits(0).json().remove(0));
    for (cap, answer) in answers.iter().enumerate() {
        assert!(levels[..=cap].contains(&answer["stats"]["simd"].as_str().unwrap()));
        assert_eq!(answer["solutions"], answers[0]["solutions"]);
    }
    capped("sse9").exits(2).remarks("must be avx512, avx2 or portable");
}

#[test]
fn a_timeout_ends_one_puzzle_and_not_the_batch() {
    let solved = without_diagonal(&finished(3, 3));
    for engine in listed("engines") {
        let counted =
            run(&format!("count --timeout 0.3 --engine {engine}"), &lines(&[&empty(9), &solved]))
                .exits(3);
        assert!(matches!(counted.lines()[..], [open, "1"] if open.ends_with('+')), "{counted:?}");
    }
}

#[test]
fn a_timeout_before_any_solution_leaves_the_answer_unknown() {
    run("solve --timeout 0.05 --format line", ENDLESS).exits(3).prints(&["unknown"]);
    run("count --timeout 0.05", ENDLESS).exits(3).prints(&["0+"]);
    let answer = &run("solve --timeout 0.05 --format json", ENDLESS).json()[0];
    assert!(answer["status"] == "unknown" && answer["exact"] == false);
}

#[test]
fn bad_input_outranks_a_timeout_which_outranks_no_solution() {
    let (arguments, empty) = ("solve --all --quiet --timeout 0.05", empty(9));
    run(arguments, &lines(&[&empty, CLASHING])).exits(3);
    run(arguments, &lines(&[&empty[1..], &empty, CLASHING])).exits(2);
}
