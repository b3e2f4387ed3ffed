//! Keeps the README and the manual true.
//!
//! A `console` block is run from the root of the repository, or from `PAGE.in/` if that exists. A
//! `puzzle` block is loaded, and counted if its last line is such as `# 2 solutions`.
//!
//! `TRYCMD=overwrite cargo test --test docs` rewrites the output in `console` blocks, and
//! `docs/rules.md`.

#[path = "models/catalogue.rs"]
mod catalogue;

use std::path::{Path, PathBuf};
use std::{env, fs};

use pencilmark::{Model, Solver};

fn files(directory: impl AsRef<Path>, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(directory).into_iter().flatten().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|end| end == extension)).collect()
}

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap()
}

#[cfg(feature = "cli")]
#[test]
fn commands_print_what_the_docs_show() {
    trycmd::TestCases::new()
        .register_bin("pencilmark", Path::new(env!("CARGO_BIN_EXE_pencilmark")))
        .case("README.md")
        .case("docs/*.md");
}

#[test]
fn models_in_the_docs_load_and_have_the_counts_shown() {
    for page in files("docs", "md").into_iter().chain(["README.md".into()]) {
        let (text, name) = (read(&page), page.display());
        let blocks: Vec<&str> = text
            .split("```puzzle\n")
            .skip(1)
            .map(|rest| rest.split("```").next().unwrap())
            .collect();

        // These are run by the page's commands, so they need only be what the page shows.
        let saved: Vec<String> =
            files(page.with_extension("in"), "puzzle").iter().map(read).collect();
        for file in &saved {
            assert!(blocks.contains(&file.as_str()), "{name} does not show:\n{file}");
        }

        for block in blocks.into_iter().filter(|block| !saved.iter().any(|file| file == block)) {
            let network = Model::from_text(block).and_then(|model| model.load());
            let network = network.unwrap_or_else(|error| panic!("{name}: {error}"));
            if let Some(count) = stated_count(block) {
                assert_eq!(
                    Solver::new(network).count().unwrap().count(),
                    count,
                    "{name}:\n{block}"
                );
            }
        }
    }
}

fn stated_count(block: &str) -> Option<u64> {
    let comment = block.lines().last()?.strip_prefix("# ")?;
    comment.split_once(" solution")?.0.parse().ok()
}

#[test]
fn the_reference_has_every_builtin() {
    let reference = read("docs/language.md");
    let source: String = files("src/language/builtins", "rs").iter().map(read).collect();
    let mut checked = 0;
    for declaration in source.split(" builtin(\"").skip(1) {
        let quoted: Vec<&str> = declaration.splitn(4, '"').collect();
        let usage = format!("`{}({})`", quoted[0], quoted[2]);
        assert!(reference.contains(&usage), "docs/language.md lacks {usage}");
        checked += 1;
    }
    assert!(checked > 30, "builtins are no longer declared as this test expects");
}

#[test]
fn the_catalogue_is_made_from_the_doc_comments() {
    if env::var("TRYCMD").is_ok_and(|mode| mode == "overwrite") {
        fs::write("docs/rules.md", catalogue_page()).unwrap();
    }
    assert!(
        read("docs/rules.md") == catalogue_page(),
        "run `TRYCMD=overwrite cargo test --test docs`"
    );
}

const CATALOGUE_OPENING: &str = "\
<!-- Made from models/variants/ by `TRYCMD=overwrite cargo test --test docs`. -->
# Variant rules

A model file gets these rules with `use variants`, and `pencilmark list variants` prints them. They
work at any grid size. Where tools disagree on a meaning, the default is that of f-puzzles.

A parameter such as `cells...` takes cells one by one, or one list: `thermo(r1c1, r1c2)` or
`thermo(rows[1])`. A parameter with a default may be left out, and after `...` it is given by name:
`whisper(r1c1, r1c2, gap = 4)`. A number among the cells is an error.

Each rule is a few lines of the [model language](language.md) in
[models/variants](../models/variants). To change one, paste it into your file under a new name.
[Layers](layers.md) add doublers, shading, a loop and more, and say which rules then read values.
";

fn catalogue_page() -> String {
    let comment = |text: &'static str| {
        text.lines()
            .take_while(|line| line.starts_with('#'))
            .map(|line| line.trim_matches(['#', ' ']))
    };
    let mut page = CATALOGUE_OPENING.to_owned();
    for file in catalogue::FILES {
        let heading: Vec<&str> = comment(file).collect();
        page += &format!("\n## {}\n\n{}\n\n", heading[0], heading[1..].join("\n"));
        page += "| Rule | Meaning |\n|---|---|\n";
        for rule in catalogue::definitions(file) {
            let for_setters = rule.text.split_once("##\n").map_or(rule.text, |parts| parts.1);
            let doc = comment(for_setters).collect::<Vec<_>>().join(" ");
            page += &format!("| `{}` | {doc} |\n", rule.usage);
        }
    }
    page
}
