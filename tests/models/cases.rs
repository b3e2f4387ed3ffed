//! Model files with known answers, which must run as they are written.

use std::path::Path;

use pencilmark::{Model, Solver};

#[test]
fn each_case_gives_its_expected_answer() {
    let directory = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/models/cases");
    for line in include_str!("cases/expected.tsv").lines().skip(1) {
        let (file, expected) = line.split_once('\t').unwrap();
        let loaded = Model::from_file(directory.join(file)).unwrap().load();
        match (loaded, expected.strip_prefix("error ")) {
            (Ok(network), None) => {
                let count = Solver::new(network).count().unwrap().count();
                assert_eq!(count.to_string(), expected, "{file}");
            }
            (Err(error), Some(word)) => assert!(error.to_string().contains(word), "{error}"),
            (Ok(_), Some(_)) => panic!("{file} loads"),
            (Err(error), None) => panic!("{error}"),
        }
    }
}

/// Their cages take values from cells outside them, which the learner's reasons must allow for.
#[cfg(feature = "cli")]
#[test]
fn the_learning_cases_have_their_counts_under_every_engine() {
    let cases = include_str!("cases/expected.tsv").lines().filter(|it| it.starts_with("learning-"));
    let cases: Vec<_> = cases.map(|line| line.split_once('\t').unwrap()).collect();
    assert_eq!(cases.len(), 3);
    for (file, expected) in cases {
        for engine in ["auto", "dfs", "lanes", "learn"] {
            for threads in ["1", "2"] {
                let output = std::process::Command::new(env!("CARGO_BIN_EXE_pencilmark"))
                    .current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/models/cases"))
                    .args(["count", file, "--engine", engine, "--threads", threads])
                    .output();
                let count = String::from_utf8(output.unwrap().stdout).unwrap();
                assert_eq!(count.trim(), expected, "{file}, {engine}, {threads}");
            }
        }
    }
}
