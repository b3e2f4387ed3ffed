//! The titles that are in force for a puzzle of a text.

use super::between::Between;
use crate::formats::rules::Rules;

const MAX_NOTES: usize = 64;

#[derive(Default)]
pub(super) struct Heading {
    pub rules: Rules,
    /// Names that stood above another title, and so may be about the whole file.
    outer: Rules,
    /// The notes between the titles and their first puzzle. `Grid 02` goes on from `Grid 01`.
    notes: Vec<String>,
}

impl Heading {
    /// Looks at the lines above a puzzle. Returns whether they name its kind.
    pub fn update(&mut self, above: &Between) -> bool {
        let mut rules: Rules = above.titles().collect();
        let mut named = above.titles().filter(|title| title.has_names());
        if let Some(first) = named.next() {
            match named.next() {
                Some(_) => self.outer = first.only_names(),
                None => rules.inherit(&self.outer.doubted()),
            }
            (self.rules, self.notes) = (rules, above.notes().take(MAX_NOTES).cloned().collect());
            return true;
        } else if !rules.is_empty() {
            rules.extend(&self.rules.only_names());
            self.rules = rules;
        }
        let is_new = |note: &String| !note.is_empty() && !self.notes.contains(note);
        if !self.rules.is_empty() && above.notes().any(is_new) {
            self.rules = self.rules.doubted();
        }
        false
    }
}
