//! The shape of the crate: folders import one way, and the engine knows no puzzle by name.

use std::fs;
use std::path::{Path, PathBuf};

/// Each may import only those before it.
const LAYERS: [&str; 14] = [
    "error",
    "lists",
    "named",
    "stop",
    "network",
    "compile",
    "store",
    "propagate",
    "search",
    "formats",
    "language",
    "tasks",
    "render",
    "cli",
];
const ENGINE: [&str; 5] = ["network", "compile", "store", "propagate", "search"];
const UNLAYERED: [&str; 5] = ["lib", "main", "heap", "testing", "fuzzing"];

fn files_under(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files_under(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}

/// Each file of `src`, with the top-level module that it belongs to and its text.
fn sources() -> impl Iterator<Item = (PathBuf, String, String)> {
    files_under(Path::new("src")).into_iter().map(|path| {
        let top = Path::new(path.iter().nth(1).unwrap()).file_stem().unwrap();
        (path.clone(), top.to_str().unwrap().to_owned(), fs::read_to_string(&path).unwrap())
    })
}

#[test]
fn the_engine_never_says_sudoku() {
    let engine: Vec<_> = sources().filter(|(_, module, _)| ENGINE.contains(&&**module)).collect();
    assert!(engine.len() > ENGINE.len());
    for (path, _, text) in engine {
        let everything = format!("{} {text}", path.display()).to_lowercase();
        assert!(!everything.contains("sudoku"), "{} does", path.display());
    }
}

#[test]
fn folders_import_one_way() {
    for (path, module, text) in sources() {
        let is_test = path.with_extension("").iter().any(|part| part == "tests");
        if is_test || UNLAYERED.contains(&&*module) {
            continue;
        }
        let layer = LAYERS.iter().position(|&layer| layer == module);
        let allowed = &LAYERS[..=layer.unwrap_or_else(|| panic!("`{module}` is in no layer"))];
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let lines = code.lines().filter(|line| !line.trim_start().starts_with("//"));
        for path_tail in lines.flat_map(|line| line.split("crate::").skip(1)) {
            let used = path_tail.split(|symbol: char| !symbol.is_alphanumeric()).next().unwrap();
            assert!(allowed.contains(&used), "{} uses crate::{path_tail}", path.display());
        }
    }
}
