//! The sample puzzles: each prints its file in `solved/`, and has one solution or a known number.

use std::fs;
use std::path::Path;
use std::process::Command;

/// The examples that are not unique. The Petersen graph has 120 colourings in three colours.
const COUNTS: [(&str, u64); 1] = [("coloring", 120)];
/// They are too slow for a build without optimisation. `kinds.rs` solves smaller ones.
const SLOW: [&str; 4] = ["domination", "golomb", "job_shop", "still_life"];

fn run(command: &str, puzzle: &Path) -> String {
    let output = Command::new(env!("CARGO_BIN_EXE_pencilmark"))
        .args(command.split(' '))
        .arg(puzzle)
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn each_example_has_its_count_and_prints_its_solution() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let paths = fs::read_dir(root.join("examples")).unwrap().map(|entry| entry.unwrap().path());
    for path in paths.filter(|path| path.extension().is_some_and(|end| end == "puzzle")) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        if SLOW.contains(&name) {
            assert!(run("convert --to dot", &path).contains("objective"), "{name}");
            continue;
        }
        let count = COUNTS.iter().find(|known| known.0 == name).map_or(1, |known| known.1);
        assert_eq!(run("count", &path), format!("{count}\n"), "{name}");
        // Which of several solutions comes first is up to the search.
        if count == 1 {
            let solved = root.join(format!("tests/models/solved/{name}.txt"));
            let expected = fs::read_to_string(&solved)
                .unwrap_or_else(|error| panic!("{}: {error}", solved.display()));
            assert_eq!(run("solve", &path), expected, "{name}");
        }
    }
}
