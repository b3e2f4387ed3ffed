//! Says that parts of a puzzle were not read, where that may be why it is not unique.

use std::fmt;
use std::io::Write;

use super::{Style, json};

/// The parts of an input that only a person can read, such as its written rules.
#[derive(Default)]
pub(crate) struct Unread(pub Vec<&'static str>);

impl Unread {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds it to the answer that `out` ends with. Returns false if the style has no room for it.
    pub fn add_to(&self, out: &mut Vec<u8>, style: Style) -> bool {
        match style {
            Style::Text => drop(writeln!(out, "note: {self}")),
            Style::Json => {
                json::reopen(out);
                json::list(json::key(out, "unread"), self.0.iter(), |out, part| {
                    json::text(out, part)
                });
                json::close(out);
            }
            Style::Line => return false,
        }
        true
    }
}

impl fmt::Display for Unread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "these parts were not read, and may state more rules: {}", self.0.join(", "))
    }
}
