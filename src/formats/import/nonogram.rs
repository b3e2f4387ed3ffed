//! Nonograms in the `.non` format: a key on each line, and the runs under `rows` and `columns`.

use super::{Import, ImportSource, heading};
use crate::formats::LineError;
use crate::formats::lex::excerpt;
use crate::formats::vocabulary::Role;

fn key_of(line: &str) -> (&str, &str) {
    let (key, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (key, value.trim().trim_matches('"'))
}

pub fn recognises(sample: &str) -> bool {
    let has = |keys: &[&str], is_value: fn(&str) -> bool| {
        let mut fields = sample.lines().map(str::trim).map(key_of);
        fields.any(|(key, value)| keys.contains(&key) && is_value(value))
    };
    let is_number = |value: &str| value.parse::<usize>().is_ok();
    has(&["width", "height"], is_number) && has(&["rows", "columns"], str::is_empty)
}

/// The puzzles of a bundle, each with its first line.
pub fn split(file: &str) -> impl Iterator<Item = (usize, ImportSource)> {
    let mut lines = (1..).zip(file.lines()).peekable();
    std::iter::from_fn(move || {
        while lines.next_if(|line| line.1.trim().is_empty()).is_some() {}
        let first = lines.peek()?.0;
        let own = lines.by_ref().take_while(|line| line.1.trim() != "====");
        Some((first, ImportSource::Nonogram(own.flat_map(|line| [line.1, "\n"]).collect())))
    })
}

/// One puzzle, whose text begins on line `first` of its file.
pub(super) fn read(text: &str, first: usize, skips_unknown: bool) -> Result<Import, LineError> {
    let mut lines = (first..).zip(text.lines().map(str::trim));
    let (mut width, mut height, mut across, mut down) = (None, None, None, None);
    let (mut about, mut warnings, mut goal) = (Vec::new(), Vec::new(), None);
    while let Some((line, text)) = lines.next() {
        let (key, value) = key_of(text);
        let number =
            || value.parse::<usize>().map_err(|_| (line, format!("`{key}` needs a number")));
        let mut section = |len: Option<usize>, is_new: bool| match len {
            Some(len) if is_new => runs(lines.by_ref().take(len), (line, key), len).map(Some),
            Some(_) => Err((line, format!("`{key}` comes twice"))),
            None => Err((line, format!("`width` and `height` must come before `{key}`"))),
        };
        match key {
            "width" => width = Some(number()?),
            "height" => height = Some(number()?),
            "rows" => across = section(height, across.is_none())?,
            "columns" => down = section(width, down.is_none())?,
            "goal" => goal = Some(value),
            "title" => about.push(("Title", value)),
            "by" => about.push(("Author", value)),
            // A colour that any run uses is refused there.
            "" | "color" => {}
            _ if key.starts_with('#')
                || matches!(Role::of(key), Role::Harmless | Role::Title | Role::Answer)
                    && !key.starts_with(char::is_numeric) => {}
            _ if skips_unknown => {
                warnings.push(format!("line {line}: left out `{}`", excerpt(text)))
            }
            _ => {
                let cause = "is no known key, nor a row or a column of this size; --skip-unknown goes on without it";
                return Err((line, format!("`{}` {cause}", excerpt(text))));
            }
        }
    }
    let cells = width.zip(height).map(|(width, height)| width.saturating_mul(height));
    if goal.is_some_and(|goal| Some(goal.chars().count()) != cells) {
        return Err((first, "the `goal` does not have a symbol for each cell".to_owned()));
    }
    let (across, down) =
        across.zip(down).ok_or((first, "a nonogram needs `rows` and `columns`".to_owned()))?;
    let call = format!("use nonogram(\n  across = [\n{across}  ],\n  down = [\n{down}  ],\n)\n");
    let solution = goal.map(|goal| goal.chars().map(|cell| Some((cell != '0').into())).collect());
    Ok(Import { text: heading(&about) + &call, warnings, solution, ..Import::default() })
}

/// A list on each line. `key` is what they stand under, with its line.
fn runs<'a>(
    lines: impl Iterator<Item = (usize, &'a str)>,
    (key_line, key): (usize, &str),
    len: usize,
) -> Result<String, LineError> {
    let mut lists = Vec::new();
    for (line, text) in lines {
        let cause = |word: &str| match word.starts_with(char::is_numeric) {
            true => format!("the run `{}` has a colour, and only black is read", excerpt(word)),
            false => format!("`{}` is no list of runs, and `{key}` needs {len}", excerpt(text)),
        };
        let length = |word: &str| word.parse::<u32>().map_err(|_| (line, cause(word)));
        let lengths = text.split([',', ' ', '\t']).filter(|word| !word.is_empty()).map(length);
        let mut lengths = lengths.collect::<Result<Vec<_>, _>>()?;
        lengths.retain(|&length| length > 0);
        lists.push(format!("    {lengths:?},\n"));
    }
    match lists.len() == len {
        true => Ok(lists.concat()),
        false => Err((key_line, format!("`{key}` has {} lines, but needs {len}", lists.len()))),
    }
}
