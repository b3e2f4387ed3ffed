//! The words around a board: its title, its author, a key, and the clues that are not drawn.

use super::pen::width_of;
use crate::drawing::Drawing;

/// More undrawn clues of one kind than this are only counted.
const MAX_QUOTED: usize = 3;
const MAX_QUOTE_CHARS: usize = 60;

/// The text of a comment such as `# Title: Fog`, above the first clue.
pub(super) fn heading<'a>(source: &'a str, label: &str) -> Option<&'a str> {
    let is_preamble = |line: &&str| {
        line.is_empty() || ["#", "pencilmark ", "use "].iter().any(|start| line.starts_with(start))
    };
    let comments = source.lines().map(str::trim).take_while(is_preamble);
    comments
        .filter_map(|line| line.strip_prefix('#')?.split_once(':'))
        .find(|(name, text)| name.trim().eq_ignore_ascii_case(label) && !text.trim().is_empty())
        .map(|(_, text)| text.trim())
}

/// A sentence that accounts for every clue that has no drawing.
pub(super) fn undrawn(drawing: &Drawing) -> Option<String> {
    let mut kinds: Vec<(&str, Vec<&str>)> = Vec::new();
    for clue in &drawing.undrawn {
        let name = clue.split(|it: char| !it.is_alphanumeric() && it != '_').next().unwrap_or("");
        let kind =
            if !name.is_empty() && clue[name.len()..].starts_with('(') { name } else { "other" };
        match kinds.iter_mut().find(|known| known.0 == kind) {
            Some((_, clues)) => clues.push(clue),
            None => kinds.push((kind, vec![clue])),
        }
    }
    let phrases = kinds.iter().flat_map(|(kind, clues)| match clues.len() {
        ..=MAX_QUOTED => clues.iter().map(|clue| quote(clue)).collect(),
        count => vec![format!("{count} {} clues", kind.replace('_', " "))],
    });
    let phrases: Vec<String> = phrases.collect();
    (!phrases.is_empty()).then(|| format!("Also: {}", phrases.join("; ")))
}

fn quote(clue: &str) -> String {
    if let Some(rule) = clue.strip_suffix("()").filter(|rule| !rule.contains(['(', ' '])) {
        return rule.replace('_', " ");
    }
    let clue = clue.split_whitespace().collect::<Vec<_>>().join(" ");
    match clue.char_indices().nth(MAX_QUOTE_CHARS) {
        Some((end, _)) => format!("{}…", clue[..end].trim_end()),
        None => clue,
    }
}

/// Breaks text into lines of at most `width`, and inside a word only if it must.
pub(super) fn wrap(text: &str, size: f32, width: f32) -> Vec<String> {
    let mut lines = vec![String::new()];
    for word in text.split_inclusive(' ') {
        let is_too_long = width_of(word, size) > width;
        for piece in word.split_inclusive(|_| is_too_long) {
            let last = lines.last_mut().expect("there is a first line");
            if width_of(last, size) + width_of(piece.trim_end(), size) > width {
                lines.push(piece.to_owned());
            } else {
                *last += piece;
            }
        }
    }
    lines
}
