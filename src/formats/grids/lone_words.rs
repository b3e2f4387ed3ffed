//! Notices a lone word among puzzles that have a line each, since it may be what is left of one.

use super::lookahead::LineEntry;
use crate::formats::LineError;
use crate::formats::lex::excerpt;

/// A longer word is an identifier, such as a hash.
const MAX_WORD_BYTES: usize = 31;

#[derive(Default)]
pub struct LoneWords {
    /// Whether the last puzzle was on one line.
    pub(super) follows_line: bool,
    /// A word after an empty line is a heading.
    last_gap: usize,
    /// A file may have a title for each puzzle, so only the first is told.
    has_found: bool,
    pub warning: Option<LineError>,
}

impl LoneWords {
    /// Looks at a line that is passed over.
    pub(super) fn see(&mut self, LineEntry { line, text, kind, .. }: &LineEntry) {
        let word = text.trim();
        let is_word = word.len() <= MAX_WORD_BYTES
            && word.contains(char::is_alphanumeric)
            && word.chars().all(|symbol| symbol.is_alphanumeric() || symbol == '.');
        if kind.is_gap() {
            self.last_gap = *line;
        } else if is_word && self.follows_line && *line != self.last_gap + 1 && !self.has_found {
            let cause = format!(
                "`{}` is no puzzle, so it gets no answer, nor do later lines like it; \
                 a `#` before it makes it a comment",
                excerpt(word)
            );
            (self.has_found, self.warning) = (true, Some((*line, cause)));
        }
    }
}
