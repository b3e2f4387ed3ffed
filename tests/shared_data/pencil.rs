//! The pencil puzzles of puzz.link and of the Jankos' collection.

use std::time::Duration;

use pencilmark::Puzzle;

/// A build without optimisation takes too long on longer links.
const MAX_SAMPLED_BYTES: usize = 150;
/// No model reads the first, and the others are Numberlink past 15x15.
const LEFT_OUT: [&str; 2] = ["?dbchoco/", "?numlin/30/"];

fn records() -> impl Iterator<Item = (String, Option<String>)> {
    let read =
        |name| std::fs::read_to_string(format!("../shared/data/pencil/{name}.jsonl")).unwrap();
    let record = |line: &str| {
        let fields: serde_json::Value = serde_json::from_str(line).unwrap();
        (
            fields["input"].as_str().unwrap().to_owned(),
            fields["solution"].as_str().map(str::to_owned),
        )
    };
    let all = Vec::from_iter((read("janko") + &read("posted")).lines().map(record));
    all.into_iter().filter(|it| !LEFT_OUT.iter().any(|part| it.0.contains(part)))
}

#[test]
#[ignore = "needs ../shared"]
fn links_survive_a_round_trip() {
    for (link, _) in records() {
        let puzzle = Puzzle::open(&link).unwrap_or_else(|error| panic!("{link}: {error}"));
        let again = Puzzle::open(&puzzle.convert("puzzlink").unwrap()).unwrap();
        assert_eq!(again.convert("puzzle"), puzzle.convert("puzzle"), "{link}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn each_is_unique_with_the_stored_solution() {
    let words = |file: &str| Vec::from_iter(file.split_whitespace().map(str::to_owned));
    for (link, stored) in records().filter(|it| {
        super::is_soak()
            || it.0.len() <= MAX_SAMPLED_BYTES && !it.0.contains("numlin/1")
            || it.0.contains("numlin/10/")
    }) {
        let solver = Puzzle::open(&link).unwrap().solver().timeout(Duration::from_secs(600));
        let outcome = solver.clone().limit(2).count().unwrap();
        assert_eq!((outcome.count(), outcome.is_exact()), (1, true), "{link}");
        if let Some(stored) = stored {
            assert_eq!(words(&solver.pzprv3().unwrap())[2..], words(&stored)[2..], "{link}");
        }
    }
}
