//! Text that is laid out like a grid, as model files have it.
//!
//! What a model file means must stay the same, so this follows none of the guesses of the grid readers.

use crate::network::Grid;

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

/// The part of a map that does not fit a grid, and why.
type Misfit<'a> = (Option<&'a str>, String);

/// The word for each cell. A map has a line for each row, or one line for the whole grid; a line has
/// a word or a letter for each cell, and may give one for each hole too.
pub(crate) fn on_grid<'a>(text: &'a str, grid: &Grid) -> Result<Vec<(usize, &'a str)>, Misfit<'a>> {
    let lines: Vec<&str> = lines(text).collect();
    if lines.len() != 1 && lines.len() != grid.height {
        let cause = format!("the map has {} rows, but the grid has {}", lines.len(), grid.height);
        return Err((None, cause));
    }
    let (mut read, len) = (Vec::with_capacity(grid.cells.len()), grid.cells.len() / lines.len());
    for (line, row) in lines.into_iter().zip((0..).map(|at| at * len..(at + 1) * len)) {
        let cells: Vec<usize> = row.clone().filter(|&at| grid.has(at)).collect();
        let fits = |split: &Vec<&str>| split.len() == row.len() || split.len() == cells.len();
        let Some(split) = [words, letters].into_iter().map(|split| split(line)).find(fits) else {
            let has_gaps = words(line).iter().any(|word| word.chars().count() == 1);
            let found = if has_gaps { words(line) } else { letters(line) }.len();
            let cause = format!("this line has {found} cells, but needs {}", cells.len());
            return Err((Some(line.trim()), cause));
        };
        if split.len() == cells.len() {
            read.extend(cells.into_iter().zip(split));
            continue;
        }
        for (cell, word) in row.zip(split) {
            if grid.has(cell) {
                read.push((cell, word));
            } else if word.contains(char::is_alphanumeric) && word != "0" {
                return Err((Some(word), format!("`{word}` is in a hole of the grid")));
            }
        }
    }
    Ok(read)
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
