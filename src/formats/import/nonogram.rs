//! Nonograms in the `.non` format: a key on each line, and the runs under `rows` and `columns`.

use super::{Import, heading};
use crate::formats::Flaw;
use crate::formats::borders::excerpt;
use crate::formats::rules::Role;

/// Between the puzzles of a bundle.
pub(in crate::formats) const DIVIDER: &str = "====";

fn key_of(line: &str) -> (&str, &str) {
    let (key, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (key, value.trim().trim_matches('"'))
}

pub(in crate::formats) fn recognises(sample: &str) -> bool {
    let has = |keys: &[&str], is_value: fn(&str) -> bool| {
        sample
            .lines()
            .map(|line| key_of(line.trim()))
            .any(|(key, value)| keys.contains(&key) && is_value(value))
    };
    let is_number = |value: &str| value.parse::<usize>().is_ok();
    has(&["width", "height"], is_number) && has(&["rows", "columns"], str::is_empty)
}

/// One puzzle, whose text begins on line `first` of its file.
pub(super) fn read(text: &str, first: usize, skips_unknown: bool) -> Result<Import, Flaw> {
    let mut lines = (first..).zip(text.lines().map(str::trim));
    let (mut width, mut height, mut across, mut down) = (None, None, None, None);
    let (mut about, mut import) = (Vec::new(), Import::new(String::new()));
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
            "goal" => {
                import.solution =
                    Some(value.chars().map(|cell| Some(i64::from(cell != '0'))).collect())
            }
            "title" => about.push(("Title", value)),
            "by" => about.push(("Author", value)),
            // A colour that any run uses is refused there.
            "" | "color" => {}
            _ if key.starts_with('#')
                || matches!(Role::of(key), Role::Harmless | Role::Title | Role::Answer)
                    && !key.starts_with(char::is_numeric) => {}
            _ if skips_unknown => {
                import.warnings.push(format!("line {line}: left out `{}`", excerpt(text)))
            }
            _ => {
                let cause = "is no known key, nor a row or a column of this size; --skip-unknown goes on without it";
                return Err((line, format!("`{}` {cause}", excerpt(text))));
            }
        }
    }
    if import
        .solution
        .as_ref()
        .is_some_and(|goal| Some(goal.len()) != width.zip(height).map(|(w, h)| w.saturating_mul(h)))
    {
        return Err((first, "the `goal` does not have a symbol for each cell".to_owned()));
    }
    let (across, down) =
        across.zip(down).ok_or((first, "a nonogram needs `rows` and `columns`".to_owned()))?;
    import.text = format!(
        "{}use nonogram(\n  across = [\n{across}  ],\n  down = [\n{down}  ],\n)\n",
        heading(&about)
    );
    Ok(import)
}

/// A list on each line. `key` is what they stand under, with its line.
fn runs<'a>(
    lines: impl Iterator<Item = (usize, &'a str)>,
    key: (usize, &str),
    len: usize,
) -> Result<String, Flaw> {
    let mut lists = Vec::new();
    for (line, text) in lines {
        let length = |word: &str| {
            word.parse::<u32>().map_err(|_| match word.starts_with(char::is_numeric) {
                true => (
                    line,
                    format!("the run `{}` has a colour, and only black is read", excerpt(word)),
                ),
                false => (
                    line,
                    format!("`{}` is no list of runs, and `{}` needs {len}", excerpt(text), key.1),
                ),
            })
        };
        let lengths = text.split([',', ' ', '\t']).filter(|word| !word.is_empty()).map(length);
        let mut lengths = lengths.collect::<Result<Vec<_>, _>>()?;
        lengths.retain(|&length| length > 0);
        lists.push(format!("    {lengths:?},\n"));
    }
    match lists.len() == len {
        true => Ok(lists.concat()),
        false => Err((key.0, format!("`{}` has {} lines, but needs {len}", key.1, lists.len()))),
    }
}
