//! What was released keeps working.
//!
//! Each release has a folder. Nothing in one is ever edited, unless it records a wrong result.

#[path = "0.1/program.rs"]
mod program_0_1;

use std::fs;
use std::path::{Path, PathBuf};

use pencilmark::{Model, Solver};

/// The files of this name, from every release that has one.
fn frozen(name: &str) -> Vec<PathBuf> {
    let releases = fs::read_dir("tests/compatibility").unwrap();
    let paths = releases.map(|release| release.unwrap().path().join(name));
    let paths: Vec<_> = paths.filter(|path| path.exists()).collect();
    assert!(!paths.is_empty(), "no release has {name}");
    paths
}

/// A model ends with a comment that gives its count, and then its solution if that is 1.
#[track_caller]
fn assert_answer(name: &Path, text: &str, model: Model) {
    let stated = text.lines().last().and_then(|line| line.strip_prefix("# answer: ")).unwrap();
    let solver = Solver::new(model.load().unwrap_or_else(|error| panic!("{error}")));
    let mut found = vec![solver.count().unwrap().count() as i64];
    if found == [1] {
        found.extend(solver.solve().unwrap().unwrap().values());
    }
    let found: Vec<_> = found.iter().map(i64::to_string).collect();
    assert_eq!(found.join(" "), stated, "{}:\n{text}", name.display());
}

#[test]
fn saved_files_have_their_answers() {
    for folder in frozen("models") {
        for path in fs::read_dir(folder).unwrap().map(|file| file.unwrap().path()) {
            let text = fs::read_to_string(&path).unwrap();
            assert_answer(&path, &text, Model::from_file(&path).unwrap());
        }
    }
}

#[test]
fn every_rule_and_builtin_keeps_its_meaning() {
    for path in frozen("meanings.txt") {
        for text in fs::read_to_string(&path).unwrap().split("\n=====\n") {
            assert_answer(&path, text, Model::from_text(text).unwrap());
        }
    }
}

/// A paragraph has the arguments of a run, and then on each line something that it prints.
#[cfg(feature = "cli")]
#[test]
fn commands_flags_fields_and_names_are_still_there() {
    for path in frozen("names.txt") {
        for paragraph in fs::read_to_string(&path).unwrap().split("\n\n") {
            let (arguments, names) = paragraph.split_once('\n').unwrap();
            let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_pencilmark"));
            let run = command.args(arguments.split(' ')).current_dir(path.parent().unwrap());
            let printed = String::from_utf8(run.output().unwrap().stdout).unwrap();
            let printed = printed.split_whitespace().collect::<Vec<_>>().join(" ");
            let goes_on = |next: char| next.is_alphanumeric() || "-_".contains(next);
            for name in names.lines() {
                let is_whole = |(at, _): (usize, _)| {
                    !printed[..at].ends_with(goes_on)
                        && !printed[at + name.len()..].starts_with(goes_on)
                };
                assert!(printed.match_indices(name).any(is_whole), "`{arguments}` lacks `{name}`");
            }
        }
    }
}
