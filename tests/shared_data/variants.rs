//! Real variant puzzles: each import has the stored answer, as does the model that it converts to.

use std::io::Write;
use std::process::{Command, Output};

use serde_json::Value;

use crate::sample;

const FOLDER: &str = "../shared/data/variants";
/// Seconds for each search, so that the whole set stays quick. One that is stopped must have found
/// nothing wrong, and every model must accept its stored solution.
const PATIENCE: f64 = 0.1;
/// ISS misses solutions of this one, though it accepts each of them when it is given.
pub const MISCOUNTED: &str = "0-indexed-sums-and-indexing";

fn output(arguments: &str, text: &str) -> Output {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(text.as_bytes()).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_pencilmark"));
    command.args(arguments.split_whitespace()).arg(file.path()).output().unwrap()
}

fn run(arguments: &str, text: &str) -> String {
    let output = output(arguments, text);
    assert!(!output.stdout.is_empty(), "{}\n{text}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn answer(arguments: &str, text: &str) -> Value {
    serde_json::from_str(&run(&format!("{arguments} --threads 1 --format json"), text)).unwrap()
}

/// Each record, with the model that its input converts to.
fn records(name: &str) -> impl Iterator<Item = (Value, String)> {
    let text = std::fs::read_to_string(format!("{FOLDER}/{name}")).unwrap();
    let records: Vec<Value> =
        sample(text.lines().map(|line| serde_json::from_str(line).unwrap()), 4);
    // A link whose own solution breaks its rules is refused.
    records.into_iter().filter(|record| record["answer"] != "conflict").map(|record| {
        let model = run("convert --to puzzle", record["input"].as_str().unwrap());
        (record, model)
    })
}

fn check(record: &Value, model: &str) {
    let (id, input) = (&record["id"], record["input"].as_str().unwrap());
    let ways = [("", input), ("", model), ("--no-derived", model)];
    if !record["count"].is_null() {
        for (options, text) in ways {
            assert_eq!(answer(&format!("count {options}"), text)["count"], record["count"], "{id}");
        }
        return;
    }
    let count = record["solutions"].as_u64().or(record["iss_solutions"].as_u64());
    let stored = record["solution"].as_array();
    let begins_right = |solution: &Value| {
        stored.is_none_or(|stored| solution.as_array().is_some_and(|all| all.starts_with(stored)))
    };
    if stored.is_some() {
        let fixed = format!("{model}\ncells == {}\n", record["solution"]);
        let found = answer(&format!("solve --timeout {PATIENCE}"), &fixed);
        assert!(found["status"] == "unknown" || begins_right(&found["solutions"][0]), "{id}");
    }
    for (options, text) in ways {
        let found = answer(&format!("solve --limit 2 --timeout {PATIENCE} {options}"), text);
        let solutions = found["solutions"].as_array().unwrap();
        if count == Some(1) && id != MISCOUNTED {
            assert!(solutions.iter().all(begins_right), "{id} {options}");
        }
        if found["exact"] != true && solutions.len() < 2 {
            return;
        } else if let Some(count) = count.filter(|_| id != MISCOUNTED) {
            assert_eq!(solutions.len() as u64, count, "{id} {options}");
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn iss_puzzles_have_their_answers() {
    for (record, model) in records("iss.jsonl") {
        check(&record, &model);
        if let Some(original) = record["original"].as_str() {
            assert_eq!(run("convert --from iss --to puzzle", original), model, "{}", record["id"]);
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn fpuzzles_have_their_answers_in_both_formats() {
    for (mut record, model) in records("fpuzzles.jsonl") {
        check(&record, &model);
        record["input"] = record["iss_input"].take();
        check(&record, &run("convert --to puzzle", record["input"].as_str().unwrap()));
    }
}

#[test]
#[ignore = "needs ../shared"]
fn a_link_that_rules_out_its_own_solution_is_refused() {
    let text = std::fs::read_to_string(format!("{FOLDER}/fpuzzles.jsonl")).unwrap();
    let mut records = text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let record = records.find(|record| record["answer"] == "conflict").unwrap();
    let input = record["input"].as_str().unwrap();
    assert_eq!(output("solve", input).status.code(), Some(2));
    assert_eq!(answer("solve --skip-unknown", input)["solutions"][0], record["solution"]);
}

#[test]
#[ignore = "needs ../shared"]
fn sudokumaker_links_admit_their_solutions_and_reject_near_misses() {
    let text = std::fs::read_to_string(format!("{FOLDER}/sudokumaker.jsonl")).unwrap();
    let mut checked = [0; 2];
    for record in text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let (id, link) = (&record["id"], record["input"].as_str().unwrap());
        if record["custom_code"] == true {
            let refusal = String::from_utf8(output("count", link).stderr).unwrap();
            assert!(refusal.contains("a custom constraint is JavaScript"), "{id}: {refusal}");
            continue;
        }
        let model = run("convert --to puzzle", link);
        assert!(run("convert --to svg", link).contains("</svg>"), "{id}");
        for (count, key) in ["near_miss", "solution"].into_iter().enumerate() {
            if !record[key].is_null() {
                let fixed = format!("{model}\ncells == {}\n", record[key]);
                assert_eq!(answer("count", &fixed)["count"], count, "{id}: {key}");
                checked[count] += 1;
            }
        }
    }
    assert!(checked.iter().all(|&records| records > 0));
}
