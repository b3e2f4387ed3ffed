//! Ratings against published ones, and steps against known solutions.
//!
//! Each test takes a sample. With `PENCILMARK_SOAK` set it takes every puzzle.

use std::io::Write;
use std::process::Command;

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;
use serde_json::Value;

use crate::{is_soak, sample};

use super::isomorph;
use super::variants::MISCOUNTED;

fn read(path: &str) -> String {
    std::fs::read_to_string(format!("../shared/data/{path}")).unwrap()
}

fn answers(command: &str, input: &str) -> Vec<Value> {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(input.as_bytes()).unwrap();
    let mut program = Command::new(env!("CARGO_BIN_EXE_pencilmark"));
    let output = program.args([command, "--format", "json"]).arg(file.path()).output().unwrap();
    let lines = String::from_utf8(output.stdout).unwrap();
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The even lines of the rated set. Only the odd ones were looked at in matching the scale.
fn held_out(one_in: usize) -> (String, Vec<f64>) {
    let text = read("classic/rated.tsv");
    let records = sample(text.lines().skip(1).step_by(2), one_in);
    let records = records.into_iter().map(|line| line.split_once('\t').unwrap());
    records.map(|(cells, rating)| (format!("{cells}\n"), rating.parse::<f64>().unwrap())).unzip()
}

/// Spearman's, with ties at their middle rank.
fn rank_correlation(a: &[f64], b: &[f64]) -> f64 {
    let centred_ranks = |values: &[f64]| -> Vec<f64> {
        let sign = |a: f64, b: f64| f64::from(a.total_cmp(&b) as i8);
        values.iter().map(|&value| values.iter().map(|&other| sign(value, other)).sum()).collect()
    };
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let (a, b) = (centred_ranks(a), centred_ranks(b));
    dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt()
}

/// No step removes a true value, and each cell is given or placed as in the solution.
fn assert_leads_to(answer: &Value, solution: &Value, name: &str) {
    assert_eq!(answer["status"], "solved", "{name}: {}", answer["message"]);
    let solution = solution.as_array().unwrap();
    let marks = |field: &'static str| {
        let steps = answer["steps"].as_array().unwrap().iter();
        let marks = steps.flat_map(move |step| step[field].as_array().unwrap());
        let marks = marks.map(|mark| (mark[0].as_u64().unwrap() as usize, &mark[1]));
        marks.filter(|mark| mark.0 < solution.len())
    };
    assert!(marks("removed").all(|(cell, value)| solution[cell] != *value), "{name}");
    let given = |cell: usize| match &answer["candidates"][cell].as_array().unwrap()[..] {
        [only] => only,
        _ => &Value::Null,
    };
    let mut grid: Vec<&Value> = (0..solution.len()).map(given).collect();
    marks("placed").for_each(|(cell, value)| grid[cell] = value);
    assert!(grid.into_iter().eq(solution), "{name}");
}

#[test]
#[ignore = "needs ../shared"]
fn ratings_rank_puzzles_as_the_published_ones_do() {
    let (puzzles, published) = held_out(4);
    let ours: Vec<f64> =
        answers("rate", &puzzles).iter().map(|answer| answer["rating"].as_f64().unwrap()).collect();
    assert_eq!(ours.len(), published.len());
    let correlation = rank_correlation(&ours, &published);
    assert!(correlation >= 0.98, "{correlation}");
}

#[test]
#[ignore = "needs ../shared"]
fn isomorphs_get_the_same_rating_and_technique() {
    let (puzzles, random) = (held_out(8).0, &mut Pcg64Mcg::seed_from_u64(0));
    let shuffled: String = puzzles.lines().map(|it| isomorph(it, random) + "\n").collect();
    let ratings = answers("rate", &puzzles);
    assert_eq!(ratings.len(), puzzles.lines().count());
    assert_eq!(answers("rate", &shuffled), ratings);
}

#[test]
#[ignore = "needs ../shared"]
fn steps_lead_to_the_solution_and_agree_with_the_rating() {
    let hardest = sample(read("classic/hardest-1106.txt").lines().map(|it| format!("{it}\n")), 200);
    let puzzles = held_out(12).0 + &hardest.concat();
    let [explained, solved, rated] = ["explain", "solve", "rate"].map(|it| answers(it, &puzzles));
    for (index, puzzle) in puzzles.lines().enumerate() {
        assert_leads_to(&explained[index], &solved[index]["solutions"][0], puzzle);
        assert_eq!(explained[index]["rating"], rated[index]["rating"], "{puzzle}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn steps_lead_to_the_solution_of_variants() {
    let text = read("variants/iss.jsonl") + &read("variants/fpuzzles.jsonl");
    let records = text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let slowest = if is_soak() { 100.0 } else { 1.0 };
    let quick = records.filter(|record| {
        (record["solutions"] == 1 || record["iss_solutions"] == 1)
            && record["id"] != MISCOUNTED
            && record["answer"] != "conflict"
            && record["solution"].is_array()
            && record["iss_ms"].as_f64().is_some_and(|milliseconds| milliseconds < slowest)
    });
    let records = sample(quick, 8);
    assert!(records.len() > 15);
    for record in records {
        let answer = &answers("explain", record["input"].as_str().unwrap())[0];
        assert_leads_to(answer, &record["solution"], record["id"].as_str().unwrap());
    }
}
