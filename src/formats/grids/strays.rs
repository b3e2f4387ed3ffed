//! Notices lines that are passed over, but may matter. A lone word among puzzles that have a line
//! each may be what is left of one, and three numbers above a grid may be the shape of its boxes.

use super::ahead::Entry;
use super::kind::Kind;
use super::row::excerpt;
use crate::formats::Flaw;

/// A longer word is an identifier, such as a hash.
const MAX_WORD_BYTES: usize = 31;

#[derive(Default)]
pub(in crate::formats) struct Strays {
    /// Whether the last puzzle was on one line.
    pub(super) follows_line: bool,
    /// A word after an empty line is a heading.
    last_gap: usize,
    /// A file may have a title for each puzzle, so only the first is told.
    has_found: bool,
    warning: Option<Flaw>,
}

impl Strays {
    /// Looks at a line that is passed over.
    pub(super) fn see(&mut self, Entry { line, text, kind }: &Entry) {
        let word = text.trim();
        let is_word = word.len() <= MAX_WORD_BYTES
            && word.contains(char::is_alphanumeric)
            && word.chars().all(|symbol| symbol.is_alphanumeric() || symbol == '.');
        if matches!(kind, Kind::Gap | Kind::Empty) {
            self.last_gap = *line;
        } else if let Some(shape) = unusual_box(word).filter(|_| !self.has_found) {
            let cause =
                format!("`{word}` is passed over; if it gives the boxes, use --set box={shape}");
            (self.has_found, self.warning) = (true, Some((*line, cause)));
        } else if is_word && self.follows_line && *line != self.last_gap + 1 && !self.has_found {
            let cause = format!(
                "`{}` is no puzzle, so it gets no answer, nor do later lines like it; \
                 a `#` before it makes it a comment",
                excerpt(word)
            );
            (self.has_found, self.warning) = (true, Some((*line, cause)));
        }
    }

    pub fn take_warning(&mut self) -> Option<Flaw> {
        self.warning.take()
    }
}

/// A side, then the rows and the columns of a box that is not the squarest, or is higher than wide.
fn unusual_box(line: &str) -> Option<String> {
    let numbers = line.split(' ').take(4).map(|word| word.parse::<u8>().ok().map(u32::from));
    let [side, rows, columns] = numbers.collect::<Option<Vec<_>>>()?[..] else { return None };
    let usual = (1..=side.isqrt()).rfind(|&rows| side.is_multiple_of(rows))?;
    (rows * columns == side && rows != usual && rows.min(columns) > 1)
        .then(|| format!("{rows}x{columns}"))
}
