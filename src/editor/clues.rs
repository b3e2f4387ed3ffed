//! Adds a whole statement, takes one out, or switches it off.

use super::document::{Document, OFF};
use crate::error::Result;
use crate::language::library::VARIANTS_NAME;
use crate::language::outline::{Form, Statement};
use crate::network::Erasure;
use crate::splice::{Splice, span_of, spliced};
use crate::tasks::setting::erased;

/// A text, and the first byte of the statement that was written.
pub(super) type Written = (String, Option<usize>);

impl Document {
    /// It goes under the last call of the same `rule`, or else at the end. A rule of the library
    /// brings `use variants` with it.
    pub(super) fn with_statement(&self, rule: &str, statement: &str) -> Written {
        let alike = self.calls().filter(|(_, call)| call.name == rule).last();
        let (place, gap) = match alike.and_then(|(last, _)| self.line_after(last)) {
            Some(place) => (place, ""),
            None if self.text.ends_with("\n\n") => (self.text.len(), ""),
            None => (self.text.len(), if self.text.ends_with('\n') { "\n" } else { "\n\n" }),
        };
        let is_own = self.own_definitions().iter().any(|it| it.name == rule);
        let needs_library = !is_own
            && self.definitions().iter().any(|it| it.name == rule)
            && self.uses().all(|(_, name)| name != VARIANTS_NAME);
        let import = needs_library.then(|| self.import(VARIANTS_NAME, place));
        let start = place + gap.len() + import.as_ref().map_or(0, |it| it.1.len());
        let added = (place..place, format!("{gap}{statement}\n"));
        (spliced(&self.text, import.into_iter().chain([added])), Some(start))
    }

    pub(super) fn with_layer(&self, layer: &str) -> Written {
        let import = self.import(layer, self.text.len());
        let start = import.0.start + import.1.len() - import.1.trim_start().len();
        (spliced(&self.text, [import]), Some(start))
    }

    /// A `use` under those that open the file, and no later than the `latest` byte.
    fn import(&self, name: &str, latest: usize) -> Splice {
        let is_clue = |it: &&Statement| matches!(it.form, Form::Call(_) | Form::Condition);
        let first_clue = self.statements.iter().find(is_clue).map_or(latest, |it| it.span.start);
        let opening = self.uses().take_while(|(it, _)| it.span.start < first_clue).last();
        let place =
            opening.and_then(|(last, _)| self.line_after(last)).unwrap_or(latest).min(latest);
        let gap = if place == 0 || self.text[..place].ends_with('\n') { "" } else { "\n" };
        (place..place, format!("{gap}use {name}\n"))
    }

    /// Where the next line begins, unless another statement shares this one's.
    fn line_after(&self, statement: &Statement) -> Option<usize> {
        let end = self.line_at(statement.span.end).end;
        let rest = self.text[statement.span.end..end].trim_start_matches([' ', '\t', ';']);
        ((rest.starts_with('#') || rest == "\n") && rest.ends_with('\n')).then_some(end)
    }

    pub(super) fn without(&self, id: usize) -> Result<String> {
        let (text, start) = self.switched(id, true)?;
        let Statement { span, .. } = self.statement(id)?;
        let start = start.expect("it was switched on");
        let len = span.len() + (id - start) - (self.text.len() - text.len());
        Ok(erased(&text, vec![(&(start..start + len), &Erasure::Statement)]))
    }

    /// A clue that is off has lines of its own, each of which begins with [`OFF`].
    pub(super) fn switched(&self, id: usize, is_on: bool) -> Result<Written> {
        let statement @ Statement { span, .. } = self.statement(id)?;
        let (text, first) = (&self.text, self.line_at(span.start));
        if is_on == self.is_on(statement) {
            return Ok((text.clone(), Some(id)));
        } else if is_on {
            let lines =
                text[first.start..span.end].lines().filter_map(|line| line.get(..OFF.len()));
            let marks = lines.filter(|it| *it == OFF).map(|it| (span_of(text, it), String::new()));
            return Ok((spliced(text, marks), Some(id - OFF.len())));
        }
        // Only a line that follows a line end is read again.
        let is_first = first.start > 0 && text[first.start..span.start].trim().is_empty();
        let (start, before) = if is_first { (first.start, "") } else { (span.start, "\n") };
        let rest = &text[span.end..self.line_at(span.end).end];
        let is_last = rest
            .trim_start_matches([' ', '\t', ';', '\n'])
            .chars()
            .next()
            .is_none_or(|it| it == '#');
        let lines = text[start..span.end].replace('\n', &format!("\n{OFF}"));
        let off = format!("{before}{OFF}{lines}{}", if is_last { "" } else { "\n" });
        Ok((spliced(text, [(start..span.end, off)]), Some(id + before.len() + OFF.len())))
    }
}
