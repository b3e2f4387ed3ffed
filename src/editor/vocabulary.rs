//! The rules and other names that a text can use.

use std::sync::LazyLock;

use serde::Serialize;

use super::document::Document;
use crate::language::outline::{Definition, definitions};
use crate::language::{GRID_NAMES, KEYWORDS, builtins, library};

/// Each file of the variant library: its title, and what users may call.
pub(super) static LIBRARY: LazyLock<Vec<(&str, Vec<Definition>)>> = LazyLock::new(|| {
    let title = |text: &'static str| text.lines().next().unwrap_or(text).trim_start_matches("# ");
    library::VARIANTS.iter().map(|&(_, text)| (title(text), documented(text))).collect()
});

fn documented(text: &str) -> Vec<Definition> {
    definitions(text).into_iter().filter(|it| !it.doc.is_empty()).collect()
}

/// A name to complete.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Word {
    /// As it is typed.
    pub name: String,
    /// `keyword`, `model`, `rule`, `function` or `value`.
    pub kind: &'static str,
    /// The name with its parameters.
    pub usage: String,
    /// What its comment says.
    pub help: String,
}

impl Document {
    /// Those of the text, and then those of the shipped files that it names.
    pub(super) fn own_definitions(&self) -> Vec<Definition> {
        let used = self.uses().filter_map(|(_, name)| library::usable(name));
        definitions(&self.text).into_iter().chain(used.flat_map(|it| documented(it.1))).collect()
    }

    /// Its own first, and then those of the library.
    pub(super) fn definitions(&self) -> Vec<Definition> {
        let shipped = LIBRARY.iter().flat_map(|(_, all)| all).cloned();
        self.own_definitions().into_iter().chain(shipped).collect()
    }

    /// The keywords, models, rules and functions that its text can have.
    pub fn vocabulary(&self) -> Vec<Word> {
        let word = |kind, name: &str, usage: String, help: String| Word {
            name: name.to_owned(),
            kind,
            usage,
            help,
        };
        let plain = |kind| move |name| word(kind, name, name.to_owned(), String::new());
        let defined = self.definitions().into_iter().map(|it| {
            word(if it.is_rule { "rule" } else { "function" }, &it.name, it.usage(), it.doc)
        });
        let builtins = builtins().map(|(name, inside)| {
            word("function", name, format!("{name}({inside})"), String::new())
        });
        let models = library::models().chain(library::layers());
        (defined.chain(builtins))
            .chain(models.map(|it| word("model", it.name, it.usage, it.doc)))
            .chain([library::VARIANTS_NAME].map(plain("model")))
            .chain(KEYWORDS.map(plain("keyword")))
            .chain(GRID_NAMES.map(plain("value")))
            .collect()
    }
}
