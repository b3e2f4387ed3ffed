//! Text that is laid out like a grid, as model files have it.
//!
//! What a model file means must stay the same, so this follows none of the guesses of the grid readers.

fn is_gap(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, '|' | '│' | '┃' | '║')
}

/// Whether a line is drawn between rows.
fn is_border(line: &str) -> bool {
    let is_drawn = |symbol: char| match symbol {
        '.' | '-' | '–' | '—' | '=' | '*' | '+' | '|' | '!' | '¦' | '\u{2500}'..='\u{257f}' => {
            true
        }
        _ => symbol.is_whitespace() || ",;:()[]{}\"'`“”‘’\u{feff}".contains(symbol),
    };
    let strokes = ["--", "==", "-+", "- +", "─", "━", "═", "–", "—"];
    // Most lines are rows, which the first two tests rule out at once.
    !line.bytes().any(|byte| byte.is_ascii_alphanumeric())
        && line.bytes().any(|byte| !b". ".contains(&byte))
        && line.chars().all(is_drawn)
        && strokes.iter().any(|stroke| line.contains(stroke))
}

pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| !line.chars().all(is_gap) && !is_border(line))
}

pub(crate) fn words(line: &str) -> Vec<&str> {
    let mut words = Vec::with_capacity(line.len().div_ceil(2));
    words.extend(line.split(is_gap).filter(|word| !word.is_empty()));
    words
}

pub(crate) fn letters(line: &str) -> Vec<&str> {
    line.matches(|symbol| !is_gap(symbol)).collect()
}

/// The cells of a board that gives its own shape: its words, or its letters if no line has a space.
pub(crate) fn rows(text: &str) -> Vec<Vec<&str>> {
    let has_spaces = lines(text).any(|line| line.trim().contains(char::is_whitespace));
    lines(text).map(if has_spaces { words } else { letters }).collect()
}

/// Raw text that has these [`rows`], in columns of one width.
pub(crate) fn quoted<Word: AsRef<str>>(rows: &[impl AsRef<[Word]>]) -> String {
    let words = rows.iter().flat_map(|row| row.as_ref());
    let width = words.map(|word| word.as_ref().chars().count()).max().unwrap_or(0);
    let line = |row: &[Word]| {
        let words: String = row.iter().map(|word| format!(" {:>width$}", word.as_ref())).collect();
        // With no space, one word would be read as letters.
        format!(" {words}{}\n", if row.len() == 1 && width > 1 { " |" } else { "" })
    };
    format!("\"\"\"\n{}\"\"\"", rows.iter().map(|row| line(row.as_ref())).collect::<String>())
}
