//! How statements are quoted, and listed.

use std::collections::BTreeSet;

use crate::network::Origin;

/// A longer statement loses the middle of its arguments, and if that is not enough, its end.
const MAX_WHOLE_BYTES: usize = 36;
const MAX_QUOTED_CHARS: usize = 60;

/// "a, b and c"
pub fn list(items: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {conjunction} {last}", items.join(", ")) }
}

/// Each once.
pub fn statement_names<'a>(origins: impl Iterator<Item = &'a Origin>) -> String {
    let titles = origins.map(|it| title(it).unwrap_or_else(|| "a rule".to_owned()));
    list(BTreeSet::from_iter(titles), "and")
}

pub fn title(origin: &Origin) -> Option<String> {
    let text = origin.instance.as_ref().map(|call| &call.text);
    let quoted = || origin.clue.as_ref().map(|clue| quote(text.unwrap_or(&clue.text), clue.line));
    origin.name.as_deref().map(str::to_owned).or_else(quoted)
}

fn quote(statement: &str, line: usize) -> String {
    let words = statement.split_whitespace().collect::<Vec<_>>().join(" ");
    let arguments = Vec::from_iter(words.split(", "));
    // The last cell of a line tells more than the options after it do.
    let end = arguments.iter().rposition(|it| !it.contains(" = ")).unwrap_or_default();
    let words = match (&arguments[..end], arguments[end..].join(", ")) {
        ([first, second, _, _, ..], last) if words.len() > MAX_WHOLE_BYTES => {
            format!("{first}, {second} ... {last}")
        }
        _ => words.clone(),
    };
    match words.char_indices().nth(MAX_QUOTED_CHARS) {
        None => format!("`{words}`"),
        Some((end, _)) => {
            let end = words[..end].rfind(' ').unwrap_or(end);
            format!("`{} ...` (line {line})", &words[..end])
        }
    }
}
