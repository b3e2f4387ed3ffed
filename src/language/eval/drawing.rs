//! Gathers what `draw` statements draw, and keeps track of the clues that they do not show.

use std::ops::Range;
use std::sync::Arc;

use super::Evaluator;
use super::names::LIBRARY;
use crate::drawing::Drawing;
use crate::language::diagnostic::{Result, Span};
use crate::language::file::File;
use crate::language::syntax::{Argument, Clause, Expr, ExprKind, Name};
use crate::language::term::Term;
use crate::network::{Clue, Constraint};

#[derive(Default)]
pub(super) struct Canvas {
    pub drawing: Drawing,
    /// The condition that the innermost statement states.
    stated: Option<Span>,
    /// What is being evaluated need not hold, as under `or` or `not`, so a shape would mislead.
    is_hidden: bool,
    /// A shipped rule could not draw its arguments, such as variables off the grid.
    has_failed: bool,
    /// The current top-level statement has a condition that drew nothing.
    has_undrawn: bool,
    /// The length of the key before the current top-level statement.
    key_len: usize,
}

impl Evaluator<'_> {
    pub(super) fn draw(&mut self, name: &Name, given: &[Argument], each: &[Clause]) -> Result<()> {
        if self.canvas.as_ref().is_none_or(|it| it.is_hidden) || self.frame.states.is_some() {
            return Ok(());
        }
        let mut shapes = Vec::new();
        let outcome =
            self.for_each(each, &mut |this| this.shape(name, given).map(|it| shapes.push(it)));
        let canvas = self.canvas.as_mut().expect("it was there above");
        canvas.drawing.shapes.append(&mut shapes);
        canvas.has_failed |= outcome.is_err();
        if self.frame.scope == LIBRARY { Ok(()) } else { outcome }
    }

    /// Whether a picture is being made, and the call at `span` is only part of a condition.
    #[inline]
    pub(super) fn is_subexpression(&self, span: Span) -> bool {
        let is_scanning = self.frame.states.is_some();
        self.canvas.as_ref().is_some_and(|canvas| is_scanning || canvas.stated != Some(span))
    }

    #[inline]
    pub(super) fn hidden_if<T>(&mut self, hides: bool, inner: impl FnOnce(&mut Self) -> T) -> T {
        let canvas = self.canvas.as_mut().filter(|_| hides);
        let before = canvas.map(|canvas| std::mem::replace(&mut canvas.is_hidden, true));
        let outcome = inner(self);
        if let (Some(before), Some(canvas)) = (before, &mut self.canvas) {
            canvas.is_hidden = before;
        }
        outcome
    }

    /// Evaluates a condition that stands as a statement.
    #[inline]
    pub(super) fn evaluate_and_draw(&mut self, condition: &Expr) -> Result<Term> {
        let Some(canvas) = &mut self.canvas else { return self.evaluate_condition(condition) };
        canvas.stated = Some(condition.span);
        let first = canvas.drawing.shapes.len();
        let term = self.evaluate_condition(condition)?;
        if let Some(canvas) = self.canvas.as_mut().filter(|_| self.calls.is_empty()) {
            let Drawing { shapes, key, .. } = &mut canvas.drawing;
            if std::mem::take(&mut canvas.has_failed) {
                shapes.truncate(first);
            }
            if shapes.len() == first {
                canvas.has_undrawn |= term.constant() != Some(1);
            } else if let ExprKind::Call(rule, _) = &condition.kind {
                let color = |at: usize| shapes[at].color;
                if !key.iter().any(|(name, at)| **name == *rule.text && color(*at) == color(first))
                {
                    key.push((rule.text.to_string(), first));
                }
            }
        }
        Ok(term)
    }

    /// Notes what the picture lacks of a top-level statement. Those of a shipped model go without
    /// saying.
    #[inline]
    pub(super) fn note_undrawn(
        &mut self,
        span: Span,
        clue: Option<&Arc<Clue>>,
        posted: Range<usize>,
        file: &File,
    ) {
        let Some(canvas) = &mut self.canvas else { return };
        let has_undrawn = std::mem::take(&mut canvas.has_undrawn);
        if file.is_shipped {
            canvas.drawing.key.truncate(canvas.key_len);
        }
        canvas.key_len = canvas.drawing.key.len();
        let is_cell =
            |var| self.context.geometry.as_ref().and_then(|it| it.place_of(var)).is_some();
        let mut is_shown = true;
        for Constraint { relation, origin } in &self.context.network.constraints()[posted] {
            // A digit of `givens` is a clue of its own.
            let is_given = origin.clue.as_ref().is_some_and(|own| Some(own) != clue);
            match relation.as_member() {
                Some((var, values)) if (has_undrawn || is_given) && is_cell(var) => {
                    canvas.drawing.limits.push((var, values.clone()));
                }
                _ => is_shown &= !has_undrawn,
            }
        }
        if !is_shown && !file.is_shipped {
            let text = if file.is_private { &file.name } else { &file.text[span.range()] };
            canvas.drawing.undrawn.push(text.to_owned());
        }
    }
}
