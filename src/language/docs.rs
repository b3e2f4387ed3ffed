//! Finds doc comments. The first paragraph of one is for solvers, and any others are for setters.

use crate::formats::heading::preamble;

/// The lines of a doc comment, without their marks. An empty one ends a paragraph.
#[derive(Default)]
pub(super) struct Doc<'t>(Vec<&'t str>);

impl<'t> Doc<'t> {
    /// That of the definition whose name begins at this byte.
    pub fn above(text: &'t str, name: usize) -> Self {
        let mut lines = text[..name].rsplit('\n');
        let is_first_on_line = matches!(lines.next().map(str::trim), Some("rule" | "define"));
        let mut doc = Vec::from_iter(lines.map_while(doc_line).take_while(|_| is_first_on_line));
        doc.reverse();
        Self(doc)
    }

    /// The first in the [`preamble`], unless it stands on a definition.
    pub fn of_file(text: &'t str) -> Self {
        let first = preamble(text).take_while(|line| doc_line(line).is_none()).count();
        let doc = Vec::from_iter(preamble(text).skip(first).map_while(doc_line));
        let next = text.lines().nth(first + doc.len()).unwrap_or_default();
        match next.split_whitespace().next() {
            Some("rule" | "define") => Self::default(),
            _ => Self(doc),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// It may have expressions in braces. It is empty if the comment begins with an empty line.
    pub fn for_solvers(&self) -> String {
        self.paragraphs().next().unwrap_or_default()
    }

    /// A comment of one paragraph serves both.
    pub fn for_setters(&self) -> String {
        let later = Vec::from_iter(self.paragraphs().skip(1));
        if later.is_empty() { self.for_solvers() } else { later.join(" ") }
    }

    fn paragraphs(&self) -> impl Iterator<Item = String> {
        self.0.split(|line| line.is_empty()).map(|lines| lines.join(" "))
    }
}

/// More marks than two make a ruled line.
fn doc_line(line: &str) -> Option<&str> {
    line.trim_start().strip_prefix("##").filter(|rest| !rest.starts_with('#')).map(str::trim)
}
