//! The shape of the crate: imports run one way, the engine knows no puzzle by name, and the system
//! is reached through `platform` alone.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// Each may import only those before it.
const LAYERS: [&str; 22] = [
    "error",
    "lists",
    "splice",
    "named",
    "platform",
    "stop",
    "engine",
    "constraints",
    "drawing",
    "network",
    "presolve",
    "search",
    "flatzinc",
    "formats",
    "language",
    "puzzle",
    "explain",
    "tasks",
    "render",
    "editor",
    "batch",
    "catalog",
];
const ENGINE: [&str; 5] = ["engine", "constraints", "network", "presolve", "search"];
const UNLAYERED: [&str; 4] = ["lib", "bin", "testing", "fuzzing"];

/// The names from the crate's root down to a module or an item.
type Name = Vec<String>;

struct Source {
    path: PathBuf,
    module: Name,
    text: String,
}

impl Source {
    fn is_test(&self) -> bool {
        self.module.iter().any(|part| part == "tests" || part == "testing")
    }

    /// Without its comments and its tests.
    fn code(&self) -> String {
        let code = self.text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let lines = code.lines().filter(|line| !line.trim_start().starts_with("//"));
        lines.collect::<Vec<_>>().join("\n")
    }

    /// What it names by a path that begins with `crate` or `super`.
    fn imports(&self) -> Vec<Name> {
        let code = self.code();
        let starts = code.match_indices("crate::").chain(code.match_indices("super::"));
        let whole = starts.filter(|(at, _)| !code[..*at].ends_with("::"));
        whole.flat_map(|(at, _)| paths(&mut &code[at..], &self.module)).collect()
    }

    /// What it passes on from the modules below it.
    fn exports(&self) -> Vec<Name> {
        let code = self.code();
        let uses = code.split("\npub").filter_map(|rest| rest.split_once(" use "));
        let exports = uses.filter(|(reach, _)| reach.is_empty() || reach.ends_with(')'));
        let exports = exports.filter(|(reach, _)| !reach.contains('\n'));
        exports.flat_map(|(_, mut rest)| paths(&mut rest, &self.module)).collect()
    }
}

/// Reads one path or tree of paths, such as `super::a::{b, c::D}`, as seen from `base`.
fn paths(text: &mut &str, base: &[String]) -> Vec<Name> {
    let mut name = base.to_vec();
    loop {
        *text = text.trim_start();
        if let Some(rest) = text.strip_prefix('{') {
            let mut all = Vec::new();
            *text = rest;
            while !text.trim_start().starts_with('}') {
                all.extend(paths(text, &name));
                *text =
                    text.trim_start_matches(|it| it != ',' && it != '}').trim_start_matches(',');
            }
            *text = &text.trim_start()[1..];
            return all;
        }
        let end = text.find(|it: char| !it.is_alphanumeric() && it != '_').unwrap_or(text.len());
        match &text[..end] {
            "crate" => name.clear(),
            "super" => drop(name.pop()),
            "self" | "" => {}
            word => name.push(word.to_owned()),
        }
        *text = &text[end..];
        let Some(rest) = text.strip_prefix("::") else { return vec![name] };
        *text = rest;
    }
}

fn files_under(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files_under(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}

fn sources() -> Vec<Source> {
    let source = |path: PathBuf| {
        let stem = path.with_extension("");
        let parts = stem.iter().skip(1).map(|part| part.to_str().unwrap().to_owned());
        let module = parts.filter(|part| part != "mod").collect();
        Source { text: fs::read_to_string(&path).unwrap(), module, path }
    };
    let files = files_under(Path::new("src")).into_iter();
    files.filter(|path| path.extension().is_some_and(|it| it == "rs")).map(source).collect()
}

fn library() -> Vec<Source> {
    let mut all = sources();
    all.retain(|source| !source.is_test() && !UNLAYERED.contains(&&*source.module[0]));
    all
}

#[test]
fn the_engine_never_says_sudoku() {
    let mut engine = sources();
    engine.retain(|source| ENGINE.contains(&&*source.module[0]));
    assert!(engine.len() > ENGINE.len());
    for Source { path, text, .. } in engine {
        let everything = format!("{} {text}", path.display()).to_lowercase();
        assert!(!everything.contains("sudoku"), "{} does", path.display());
    }
}

#[test]
fn folders_import_only_the_layers_below_them() {
    let layer = |name: &Name| LAYERS.iter().position(|layer| *layer == name[0]);
    let mut upward = Vec::new();
    for source in library() {
        let own = layer(&source.module).unwrap_or_else(|| panic!("{:?}", source.path));
        let is_upward = |used: &Name| layer(used).is_none_or(|used| used > own);
        for used in source.imports().into_iter().filter(is_upward) {
            upward.push(format!("{} uses {}", source.path.display(), used.join("::")));
        }
    }
    assert!(upward.is_empty(), "{}", upward.join("\n"));
}

/// A module may use what its parent defines. Siblings, be they files or folders, form no cycle.
#[test]
fn no_modules_import_each_other() {
    let sources = library();
    let mut definitions = BTreeMap::new();
    for source in &sources {
        for export in source.exports() {
            let name = [&source.module[..], &export[export.len() - 1..]].concat();
            definitions.insert(name, export);
        }
    }
    let modules: BTreeSet<_> = sources.iter().map(|source| &source.module[..]).collect();
    let mut edges: BTreeMap<Name, BTreeSet<Name>> = BTreeMap::new();
    for source in &sources {
        for mut used in source.imports() {
            while let Some(defined) = definitions.get(&used).filter(|&it| *it != used) {
                used = defined.clone();
            }
            let fork = source.module.iter().zip(&used).position(|(own, other)| own != other);
            if let Some(fork) = fork.filter(|&fork| modules.contains(&used[..=fork])) {
                let sibling = used[..=fork].to_vec();
                edges.entry(source.module[..=fork].to_vec()).or_default().insert(sibling);
            }
        }
    }
    assert!(edges.len() > LAYERS.len());

    let reaches = |from: &Name, goal: &Name| {
        let (mut seen, mut open) = (BTreeSet::new(), vec![from]);
        while let Some(next) = open.pop() {
            open.extend(edges.get(next).into_iter().flatten().filter(|&it| seen.insert(it)));
        }
        seen.contains(goal)
    };
    let pairs = edges.iter().flat_map(|(from, all)| all.iter().map(move |to| (from, to)));
    let cyclic = pairs.filter(|(from, to)| reaches(to, from));
    let cyclic: Vec<_> =
        cyclic.map(|(a, b)| format!("{} -> {}", a.join("::"), b.join("::"))).collect();
    assert!(cyclic.is_empty(), "{}", cyclic.join("\n"));
}

#[test]
fn only_platform_reaches_the_system() {
    let ways = ["std::thread", "std::fs", "time::Instant", "Instant}", "cpu_time", "std::process"];
    for source in library().iter().filter(|source| source.module[0] != "platform") {
        let code = source.code();
        let lines = code.lines().filter(|line| !line.contains("platform::"));
        let found = lines.flat_map(|line| ways.iter().find(|&way| line.contains(way))).next();
        assert_eq!(found, None, "{}", source.path.display());
    }
}

/// Tests choose other tuning as values, and otherwise run the program that users run.
#[test]
fn no_code_depends_on_being_tested() {
    for source in library() {
        assert!(!source.code().contains("cfg!(test)"), "{}", source.path.display());
    }
}
