//! The model files that are embedded in the binary.
//!
//! A variant rule is found by searching the text for its heading, and only that rule is parsed,
//! so using the library costs only what is used.

use std::ops::Range;

use super::docs::Doc;

macro_rules! embed {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../models/", $name, ".puzzle")))),*]
    };
}

const MODELS: &[(&str, &str)] = embed![
    "sudoku",
    "qwh",
    "custom_sudoku",
    "samurai",
    "futoshiki",
    "kenken",
    "kakuro",
    "skyscrapers",
    "star_battle",
    "binairo",
    "nonogram",
    "hitori",
    "slitherlink",
    "masyu",
    "yajilin",
    "country_road",
    "simple_loop",
    "numberlink",
    "hashi",
    "nurikabe",
    "heyawake",
    "lits",
    "tapa",
    "norinori",
    "nurimisaki",
    "nurimaze",
    "kurodoko",
    "cave",
    "yin_yang",
    "akari",
    "shakashaka",
    "shikaku",
    "fillomino",
    "spiral_galaxies",
    "sashigane",
    "hotaru_beam",
    "coloring",
    "queens",
    "magic_square",
    "cryptarithm",
    "golomb",
    "domination",
    "still_life",
    "job_shop"
];

pub(crate) const VARIANTS: &[(&str, &str)] = embed![
    "variants/layout",
    "variants/sums",
    "variants/lines",
    "variants/marks",
    "variants/counts",
    "variants/outside",
    "variants/regions",
    "variants/fog"
];

/// They add variables to a grid, so they are used as models are, and listed with the variants.
const LAYERS: &[(&str, &str)] = embed![
    "layers/doublers",
    "layers/negators",
    "layers/hot_and_cold",
    "layers/modifiers",
    "layers/schrodinger",
    "layers/shading",
    "layers/route"
];

/// What a model file calls the variant library.
pub(crate) const VARIANTS_NAME: &str = "variants";

pub(super) fn model(name: &str) -> Option<&'static str> {
    MODELS.iter().find(|model| model.0 == name).map(|model| model.1)
}

pub(super) fn model_names() -> impl Iterator<Item = &'static str> + Clone {
    MODELS.iter().map(|model| model.0)
}

/// The path and the text of what `use` knows by this name.
pub(crate) fn usable(name: &str) -> Option<(&'static str, &'static str)> {
    MODELS.iter().chain(LAYERS).copied().find(|file| stem(file.0) == name)
}

pub(super) fn usable_names() -> impl Iterator<Item = &'static str> + Clone {
    MODELS.iter().chain(LAYERS).map(|file| stem(file.0)).chain([VARIANTS_NAME])
}

fn stem(path: &str) -> &str {
    path.split_once('/').map_or(path, |(_, name)| name)
}

/// Something shipped, with what its doc comment has for setters.
#[derive(Debug)]
pub(crate) struct Entry {
    pub name: &'static str,
    /// How it is used: its name with its parameters.
    pub usage: String,
    pub doc: String,
}

impl Entry {
    fn of_file(&(path, text): &(&'static str, &'static str)) -> Self {
        let parameters =
            text.lines().filter_map(|line| line.strip_prefix("param ")?.split(' ').next());
        let name = stem(path);
        let usage = format!("{name}({})", parameters.collect::<Vec<_>>().join(", "));
        Self { name, usage, doc: Doc::of_file(text).for_setters() }
    }
}

pub(crate) fn models() -> impl Iterator<Item = Entry> {
    MODELS.iter().map(Entry::of_file)
}

pub(crate) fn layers() -> impl Iterator<Item = Entry> {
    LAYERS.iter().map(Entry::of_file).map(|it| Entry { usage: format!("use {}", it.usage), ..it })
}

/// The definitions of the library that users may call: those with a doc comment.
pub(crate) fn variants() -> impl Iterator<Item = Entry> {
    VARIANTS.iter().flat_map(|&(_, text)| {
        text.split("\n\n").filter_map(move |paragraph| {
            let heading = paragraph.lines().find(|line| !line.starts_with('#'))?;
            let usage = match heading.strip_prefix("rule ") {
                Some(rule) => rule.split(" {").next()?,
                None => heading
                    .strip_prefix("define ")?
                    .split_inclusive(") =")
                    .next()?
                    .trim_end_matches(" ="),
            };
            let doc = Doc::above(paragraph, usage.as_ptr().addr() - paragraph.as_ptr().addr());
            let name = usage.split('(').next().filter(|_| !doc.is_empty())?;
            Some(Entry { name, usage: usage.to_owned(), doc: doc.for_setters() })
        })
    })
}

/// Where a definition of the library is.
pub(super) struct Located {
    /// Its place in [`VARIANTS`].
    pub file: usize,
    pub range: Range<usize>,
    pub is_public: bool,
}

/// Each definition is a paragraph of its own, which a test checks.
pub(super) fn locate(name: &str) -> Option<Located> {
    let heading = format!(" {name}(");
    let finder = memchr::memmem::Finder::new(&heading);
    VARIANTS.iter().enumerate().find_map(|(file, &(_, text))| {
        let before = finder.find_iter(text.as_bytes()).find_map(|at| {
            text[..at].strip_suffix("\nrule").or_else(|| text[..at].strip_suffix("\ndefine"))
        })?;
        let start = before.len() + 1;
        let end = text[start..].find("\n\n").map_or(text.len(), |len| start + len);
        let is_public = before.rsplit('\n').next().is_some_and(|line| line.starts_with("##"));
        Some(Located { file, range: start..end, is_public })
    })
}
