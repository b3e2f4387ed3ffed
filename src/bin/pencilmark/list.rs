//! The `list` command.

use clap::ValueEnum;
use pencilmark::Ending;
use pencilmark::catalog::{Entry, Topic};

use crate::Result;

/// A longer name pushes only its own help text to the right.
const MAX_NAME_WIDTH: usize = 34;
/// On a terminal so narrow that less is left for the help, lines are not wrapped.
const MIN_HELP_WIDTH: usize = 20;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Listing {
    Models,
    /// The variant library
    Variants,
    Rules,
    Orders,
    Engines,
    Reasons,
    Formats,
    Symmetries,
    Techniques,
}

pub fn run(listing: Option<Listing>) -> Result<Ending> {
    const RULES: (Topic, &str) = (Topic::Rules, "Propagation rules, for --rules");
    const VARIANTS: (Topic, &str) =
        (Topic::Variants, "Variant rules, for model files that `use variants`");
    let sections = |chosen: &Listing| -> &[(Topic, &str)] {
        match chosen {
            Listing::Models => &[(Topic::Models, "Models, for --model and `use`")],
            Listing::Variants => &[VARIANTS],
            // Setters call their clues rules too.
            Listing::Rules if listing.is_some() => &[RULES, VARIANTS],
            Listing::Rules => &[RULES],
            Listing::Orders => &[(Topic::Orders, "Ordering policies, for --order")],
            Listing::Engines => &[(Topic::Engines, "Engines, for --engine")],
            Listing::Reasons => &[(Topic::Reasons, "Reasons for learning, for --reasons")],
            Listing::Symmetries => &[(Topic::Symmetries, "Symmetries, for --symmetry")],
            Listing::Techniques => &[(Topic::Techniques, "Techniques, for generate --difficulty")],
            Listing::Formats => &[
                (Topic::InputFormats, "Input formats, for --from"),
                (Topic::OutputFormats, "Output formats, for --format"),
                (Topic::ReportFormats, "Output formats, for compare --format"),
                (Topic::Forms, "Forms, for convert --to"),
            ],
        }
    };
    let chosen =
        Listing::value_variants().iter().filter(|&&it| listing.is_none_or(|one| one == it));
    let texts = chosen.flat_map(sections).map(|(topic, title)| section(title, &topic.entries()));
    crate::console::print(texts.collect::<Vec<_>>().join("\n").as_bytes())
}

fn section(title: &str, rows: &[Entry]) -> String {
    let width = rows
        .iter()
        .map(|row| row.usage.len())
        .filter(|&len| len <= MAX_NAME_WIDTH)
        .max()
        .unwrap_or(0);
    // Only a terminal has a width, so a script always finds a whole entry on each line.
    let columns = console::Term::stdout().size_checked().map(|(_, columns)| columns.into());
    let entries = rows.iter().map(|row| entry(&row.usage, width, &row.help, columns));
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
