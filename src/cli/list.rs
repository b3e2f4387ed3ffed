//! The `list` command.

use clap::ValueEnum;

use super::convert::Target;
use super::{Exit, output};
use crate::error::Result;
use crate::explain::Technique;
use crate::formats::Format;
use crate::language::library::{self, Entry};
use crate::named::Named;
use crate::render::Style;
use crate::render::compare::Medium;
use crate::search::propagation::Rule;
use crate::search::{Engine, Order};
use crate::tasks::setting::Symmetry;

/// A longer name pushes only its own help text to the right.
const MAX_NAME_WIDTH: usize = 34;
/// On a terminal so narrow that less is left for the help, lines are not wrapped.
const MIN_HELP_WIDTH: usize = 20;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Topic {
    Models,
    /// The variant library
    Variants,
    Rules,
    Orders,
    Engines,
    Formats,
    Symmetries,
    Techniques,
}

pub(super) fn run(topic: Option<Topic>) -> Result<Exit> {
    let variants = || {
        section("Variant rules, for model files that `use variants`", entries(library::variants()))
    };
    let sections = |chosen: Topic| match chosen {
        Topic::Models => vec![section("Models, for --model and `use`", entries(library::models()))],
        Topic::Variants => vec![variants()],
        // Setters call their clues rules too.
        Topic::Rules => [named::<Rule>("Propagation rules, for --rules")]
            .into_iter()
            .chain(topic.map(|_| variants()))
            .collect(),
        Topic::Orders => vec![named::<Order>("Ordering policies, for --order")],
        Topic::Engines => vec![named::<Engine>("Engines, for --engine")],
        Topic::Symmetries => vec![named::<Symmetry>("Symmetries, for --symmetry")],
        Topic::Techniques => vec![named::<Technique>("Techniques, for generate --difficulty")],
        Topic::Formats => vec![
            named::<Format>("Input formats, for --from"),
            named::<Style>("Output formats, for --format"),
            named::<Medium>("Output formats, for compare --format"),
            named::<Target>("Forms, for convert --to"),
        ],
    };
    let topics =
        Topic::value_variants().iter().filter(|&&each| topic.is_none_or(|topic| topic == each));
    let text = topics.flat_map(|&topic| sections(topic)).collect::<Vec<_>>().join("\n");
    output::print(text.as_bytes()).map(|_| Exit::Done)
}

fn entries(entries: impl Iterator<Item = Entry>) -> Vec<(String, String)> {
    entries.map(|entry| (entry.usage, entry.doc)).collect()
}

fn named<T: Named>(title: &str) -> String {
    section(
        title,
        T::ALL.iter().map(|&(_, name, help)| (name.to_owned(), help.to_owned())).collect(),
    )
}

fn section(title: &str, rows: Vec<(String, String)>) -> String {
    let width =
        rows.iter().map(|row| row.0.len()).filter(|&len| len <= MAX_NAME_WIDTH).max().unwrap_or(0);
    // Only a terminal has a width, so a script always finds a whole entry on each line.
    let columns = console::Term::stdout().size_checked().map(|(_, columns)| columns.into());
    let entries = rows.iter().map(|(name, help)| entry(name, width, help, columns));
    format!("{title}:\n{}", entries.collect::<String>())
}

fn entry(name: &str, width: usize, help: &str, columns: Option<usize>) -> String {
    let (mut text, indent) = (format!("  {name:width$} "), width + "   ".len());
    let Some(columns) = columns.filter(|&columns| columns >= indent + MIN_HELP_WIDTH) else {
        return format!("{text} {help}\n");
    };
    let mut column = text.len();
    for word in help.split_whitespace() {
        let len = 1 + word.chars().count();
        if column + len > columns {
            text = format!("{}\n{:indent$}", text.trim_end(), "");
            column = indent;
        }
        text.extend([" ", word]);
        column += len;
    }
    text + "\n"
}

#[cfg(test)]
mod tests {
    use super::entry;

    #[test]
    fn help_is_wrapped_under_itself_on_a_terminal() {
        let help = "one two three four five six seven";
        assert_eq!(entry("a", 3, help, None), format!("  a    {help}\n"));
        let wrapped = "  a    one two three four\n       five six seven\n";
        assert_eq!(entry("a", 3, help, Some(28)), wrapped);
    }
}
