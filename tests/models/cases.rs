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
