//! Everything that can be chosen by name, for a menu or a list of completions.
//!
//! ```
//! use pencilmark::catalog::Topic;
//!
//! assert!(Topic::Engines.entries().iter().any(|entry| entry.name == "dfs"));
//! assert!(Topic::Engines.check("dsf").unwrap_err().to_string().contains("did you mean `dfs`?"));
//! ```

use std::ops::RangeInclusive;

use serde::Serialize;

use crate::batch::ExplanationFormat;
use crate::error::Result;
use crate::explain::{Technique, WORDS};
use crate::formats::Format;
use crate::language::library;
use crate::named::{Named, unknown};
use crate::render::compare::ReportFormat;
use crate::render::{Form, Style, View};
use crate::search::propagation::{Reasons, Rule};
use crate::search::{Engine, Order};
use crate::tasks::compare::Axis;
use crate::tasks::setting::Symmetry;

/// One thing that can be chosen.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Entry {
    /// What it is chosen by.
    pub name: &'static str,
    /// The name with its parameters, if it has any.
    pub usage: String,
    /// What it means.
    pub help: String,
}

/// A set of choices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Topic {
    /// For [`Model::named`](crate::Model::named).
    Models,
    /// The rules that a model file can call once it has `use variants`, and the layers that it can `use`.
    Variants,
    /// For [`Solver::rules`](crate::Solver::rules).
    Rules,
    /// For [`Solver::order`](crate::Solver::order).
    Orders,
    /// For [`Solver::engine`](crate::Solver::engine).
    Engines,
    /// For [`Solver::minimize`](crate::Solver::minimize).
    Symmetries,
    /// For [`Design::difficulty`](crate::setting::Design::difficulty).
    Techniques,
    /// For [`Input::format`](crate::Input::format).
    InputFormats,
    /// For [`Batch::format`](crate::Batch::format).
    OutputFormats,
    /// For the same, before [`Batch::explain`](crate::Batch::explain).
    ExplanationFormats,
    /// For the same, before [`Batch::compare`](crate::Batch::compare).
    ReportFormats,
    /// For [`Puzzle::convert`](crate::Puzzle::convert).
    Forms,
    /// For [`Solver::svg`](crate::Solver::svg).
    Views,
    /// For [`Study::by`](crate::compare::Study::by).
    Measures,
    /// For [`Solver::reasons`](crate::Solver::reasons).
    Reasons,
    /// The words for [`Design::difficulty`](crate::setting::Design::difficulty).
    Difficulties,
}

/// Lists the entries of a topic, and checks a name.
type Choices = (fn() -> Vec<Entry>, fn(&str) -> Result<()>);

impl Topic {
    /// All of its choices.
    pub fn entries(self) -> Vec<Entry> {
        self.choices().0()
    }

    /// An error, with the likeliest meaning, unless the name is one of its choices.
    pub fn check(self, name: &str) -> Result<()> {
        self.choices().1(name)
    }

    fn choices(self) -> Choices {
        match self {
            Self::Models => (|| shipped(library::models()), |it| find("model", it, Self::Models)),
            Self::Variants => (
                || shipped(library::variants().chain(library::layers())),
                |it| find("rule", it, Self::Variants),
            ),
            Self::Rules => named::<Rule>(),
            Self::Orders => named::<Order>(),
            Self::Engines => named::<Engine>(),
            Self::Symmetries => named::<Symmetry>(),
            Self::Techniques => named::<Technique>(),
            Self::InputFormats => named::<Format>(),
            Self::OutputFormats => named::<Style>(),
            Self::ExplanationFormats => named::<ExplanationFormat>(),
            Self::ReportFormats => named::<ReportFormat>(),
            Self::Forms => named::<Form>(),
            Self::Views => named::<View>(),
            Self::Measures => named::<Axis>(),
            Self::Reasons => named::<Reasons>(),
            Self::Difficulties => (difficulties, |it| find("difficulty", it, Self::Difficulties)),
        }
    }
}

fn named<T: Named>() -> Choices {
    let entries = || {
        let entry = |&(_, name, help): &(T, &'static str, &str)| Entry {
            name,
            usage: name.into(),
            help: help.into(),
        };
        T::ALL.iter().map(entry).collect()
    };
    (entries, |name| T::named(name).map(drop))
}

fn difficulties() -> Vec<Entry> {
    let entry = |(name, tenths): (&'static str, RangeInclusive<u8>)| {
        let [low, high] = [tenths.start(), tenths.end()].map(|it| f64::from(*it) / 10.0);
        Entry { name, usage: name.into(), help: format!("Rated {low:.1} to {high:.1}") }
    };
    WORDS.map(entry).into()
}

fn shipped(entries: impl Iterator<Item = library::Entry>) -> Vec<Entry> {
    entries.map(|it| Entry { name: it.name, usage: it.usage, help: it.doc }).collect()
}

fn find(kind: &str, name: &str, topic: Topic) -> Result<()> {
    let entries = topic.entries();
    let names = entries.iter().map(|entry| entry.name);
    if names.clone().any(|known| known == name) { Ok(()) } else { Err(unknown(kind, name, names)) }
}
