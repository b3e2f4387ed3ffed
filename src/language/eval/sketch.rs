//! Gathers what `draw` statements draw, and keeps track of the clues that they do not show.

use std::ops::Range;
use std::sync::Arc;

use super::Evaluator;
use super::names::LIBRARY;
use crate::language::diagnostic::{Result, Span};
use crate::language::syntax::{Argument, Clause, Expr, ExprKind, Name};
use crate::language::term::Term;
use crate::network::{Clue, Constraint, Drawing};

/// There is one only while a picture is asked for. Otherwise `draw` is passed over.
#[derive(Default)]
pub(super) struct Sketch {
    pub drawing: Drawing,
    /// The condition that the innermost statement states.
    stated: Option<Span>,
    /// What is being evaluated need not hold, as under `or` or `not`, so a shape would mislead.
    is_muted: bool,
    /// A shipped rule could not draw its arguments, such as variables off the grid.
    has_failed: bool,
    /// The current top-level statement has a condition that drew nothing.
    has_gap: bool,
    /// The length of the key before the current top-level statement.
    keyed: usize,
}

impl Evaluator<'_> {
    pub(super) fn draw(&mut self, name: &Name, given: &[Argument], each: &[Clause]) -> Result<()> {
        if self.sketch.as_ref().is_none_or(|it| it.is_muted) || self.frame.states.is_some() {
            return Ok(());
        }
        let mut shapes = Vec::new();
        let outcome =
            self.for_each(each, &mut |this| this.shape(name, given).map(|it| shapes.push(it)));
        let sketch = self.sketch.as_mut().expect("it was there above");
        sketch.drawing.shapes.append(&mut shapes);
        sketch.has_failed |= outcome.is_err();
        if self.frame.scope == LIBRARY { Ok(()) } else { outcome }
    }

    /// Whether a picture is being made, and the call at `span` is only part of a condition.
    #[inline]
    pub(super) fn is_aside(&self, span: Span) -> bool {
        let is_scanning = self.frame.states.is_some();
        self.sketch.as_ref().is_some_and(|sketch| is_scanning || sketch.stated != Some(span))
    }

    #[inline]
    pub(super) fn muted_if<T>(&mut self, mutes: bool, inner: impl FnOnce(&mut Self) -> T) -> T {
        let sketch = self.sketch.as_mut().filter(|_| mutes);
        let before = sketch.map(|sketch| std::mem::replace(&mut sketch.is_muted, true));
        let outcome = inner(self);
        if let (Some(before), Some(sketch)) = (before, &mut self.sketch) {
            sketch.is_muted = before;
        }
        outcome
    }

    /// Evaluates a condition that stands as a statement.
    #[inline]
    pub(super) fn state(&mut self, condition: &Expr) -> Result<Term> {
        let Some(sketch) = &mut self.sketch else { return self.evaluate_condition(condition) };
        sketch.stated = Some(condition.span);
        let first = sketch.drawing.shapes.len();
        let term = self.evaluate_condition(condition)?;
        if let Some(sketch) = self.sketch.as_mut().filter(|_| self.calls.is_empty()) {
            let Drawing { shapes, key, .. } = &mut sketch.drawing;
            if std::mem::take(&mut sketch.has_failed) {
                shapes.truncate(first);
            }
            if shapes.len() == first {
                sketch.has_gap |= term.constant() != Some(1);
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

    /// Accounts for a top-level statement. Those of a shipped model go without saying.
    #[inline]
    pub(super) fn sketch_statement(
        &mut self,
        span: Span,
        clue: Option<&Arc<Clue>>,
        posted: Range<usize>,
        is_shipped: bool,
    ) {
        let Some(sketch) = &mut self.sketch else { return };
        let has_gap = std::mem::take(&mut sketch.has_gap);
        if is_shipped {
            sketch.drawing.key.truncate(sketch.keyed);
        }
        sketch.keyed = sketch.drawing.key.len();
        let is_cell = |var| self.geometry.as_ref().is_some_and(|geometry| geometry.holds(var));
        let mut is_shown = true;
        for Constraint { relation, origin } in &self.network.constraints()[posted] {
            // A digit of `givens` is a clue of its own.
            let is_given = origin.clue.as_ref().is_some_and(|own| Some(own) != clue);
            match relation.as_member() {
                Some((var, values)) if (has_gap || is_given) && is_cell(var) => {
                    sketch.drawing.limits.push((var, values.clone()));
                }
                _ => is_shown &= !has_gap,
            }
        }
        if !is_shown && !is_shipped {
            let source = &self.sources[span.source as usize];
            let text = if source.is_private { &source.name } else { &source.text[span.range()] };
            sketch.drawing.undrawn.push(text.to_owned());
        }
    }
}
