//! Runs the top level of a file, and records where each clue is written and what it posted.

use std::ops::Range;
use std::sync::Arc;

use super::names::{Callee, LIBRARY};
use super::{Evaluator, fog};
use crate::language::diagnostic::{Result, Span};
use crate::language::file::{File, line_ends};
use crate::language::syntax::{Expr, ExprKind, Statement, StatementKind};
use crate::language::term::{Label, Term};
use crate::network::{Clue, Erasure, Instance, Origin, Passage};

/// An error is slow to make, so only so many are deferred.
const STEPS_PER_ERROR: u64 = 20_000;

impl Evaluator<'_> {
    /// Each statement is one clue if the file `holds_clues`, and otherwise a rule of the game.
    pub(super) fn run_top_level(
        &mut self,
        statements: &[Statement],
        file: &File,
        holds_clues: bool,
    ) -> Result<()> {
        use StatementKind::{Constrain, Edges, For, If, Objective, Use, Variables};
        let (mut line, mut counted) = (1, 0);
        for statement in statements {
            let objective = self.as_objective(statement, file)?;
            let statement @ Statement { kind, span } = objective.as_ref().unwrap_or(statement);
            let clue = holds_clues.then(|| {
                line += line_ends(&file.text[counted..span.start as usize]);
                counted = span.start as usize;
                Arc::new(Clue { text: file.text[span.range()].to_owned(), line })
            });
            let first = self.context.network.constraints().len();
            self.has_own_variables |=
                holds_clues && matches!(kind, Variables(_) | Edges(..) | Objective(..));
            self.context.notes.recent.clear();
            self.context.givens.clear();
            (self.has_met_draw, self.has_met_shipped_draw) = (false, false);
            let (readings, first_shape) = (self.context.notes.readings, self.shapes_drawn());
            let outcome =
                self.run_outermost(statement, Origin { clue: clue.clone(), ..Origin::default() });
            if matches!(kind, Constrain(..) | For(..) | If(..)) {
                let posted = first..self.context.network.constraints().len();
                self.note_undrawn(*span, clue.as_ref(), posted.clone(), file);
                if let Some(clue) = clue.filter(|_| !self.was_scenery(&posted)) {
                    self.note_drawn(posted.clone(), first_shape);
                    self.record_clue(clue, *span, posted, self.context.notes.readings > readings);
                }
            }
            if let Some(canvas) =
                self.canvas.as_mut().filter(|_| holds_clues && !matches!(kind, Use { .. }))
            {
                let shapes = first_shape..canvas.drawing.shapes.len();
                canvas.drawing.statements.push((span.start as usize, shapes));
            }
            match outcome.map_err(|error| error.at(*span)) {
                // It may only lack a note that a later clue makes.
                Err(error) if holds_clues && self.context.notes.were_read() => {
                    self.deferred.get_or_insert(error);
                    self.pay(STEPS_PER_ERROR)?;
                }
                outcome => outcome?,
            }
        }
        Ok(())
    }

    /// Evaluates a condition that stands as a statement. If it calls a rule from a loop, or one that
    /// draws from another rule, it is marked as the clue that it would be on a line of its own.
    #[inline]
    pub(super) fn evaluate_stated(&mut self, condition: &Expr, is_nested: bool) -> Result<Term> {
        let file = &self.sources[condition.span.source as usize];
        let is_marked =
            (is_nested || self.canvas.is_some()) && !file.is_shipped && !file.is_private;
        let (ExprKind::Call(rule, _), true) = (&condition.kind, is_marked) else {
            return self.evaluate_and_draw(condition);
        };
        let (had_met_draw, first) = (std::mem::take(&mut self.has_met_draw), self.shapes_drawn());
        let term = self.evaluate_and_draw(condition);
        let is_a_clue = self.has_met_draw || self.calls.is_empty();
        self.has_met_draw |= had_met_draw;
        let term = term?;
        let Callee::Defined(called, scope) = self.callee(rule)? else { return Ok(term) };
        if !is_a_clue || term.constant().is_some() {
            return Ok(term);
        }
        // What a rule such as `diagonals()` draws is in the rules text too.
        let is_global = scope == LIBRARY && called.parameters.iter().all(|it| it.default.is_some());
        let canvas = self.canvas.iter().filter(|_| !is_global);
        let shapes = canvas.flat_map(|it| &it.drawing.shapes[first..]).cloned().collect();
        let source = &self.sources[condition.span.source as usize].text;
        let text = source[condition.span.range()].to_owned();
        term.labelled(Label::Instance(Arc::new(Instance { text, shapes })))
    }

    /// Fog is no clue, nor is a statement that only draws, so no setter's tool takes them away.
    fn was_scenery(&self, posted: &Range<usize>) -> bool {
        let topics = &self.context.notes.recent;
        let only_draws = self.has_met_draw && !self.has_met_shipped_draw && posted.is_empty();
        topics.iter().any(|topic| fog::is_topic(topic)) || (only_draws && topics.is_empty())
    }

    /// A statement that posted nothing but givens from its own text is those givens. Any other is
    /// one clue, since no part of it can be taken out alone.
    fn record_clue(
        &mut self,
        clue: Arc<Clue>,
        span: Span,
        posted: Range<usize>,
        reads_notes: bool,
    ) {
        let givens = std::mem::take(&mut self.context.givens);
        let topics = std::mem::take(&mut self.context.notes.recent);
        let is_inside = |symbol: Span| {
            symbol.source == span.source && span.start <= symbol.start && symbol.end <= span.end
        };
        let constraints = &self.context.network.constraints()[posted.clone()];
        let is_given = !givens.is_empty()
            && topics.is_empty()
            && givens.len() == posted.len()
            && givens.is_sorted_by(|a, b| a.1.start < b.1.start)
            && givens.iter().zip(constraints).all(|((given, symbol), constraint)| {
                let origin = constraint.origin.clue.as_ref();
                is_inside(*symbol) && origin.is_some_and(|clue| Arc::ptr_eq(clue, given))
            });
        let mut record = |clue, span: Span, constraints, topics| {
            let erasure = if is_given { Erasure::Given } else { Erasure::Statement };
            let spans = vec![span.range()];
            let passage =
                Passage { clue, spans, constraints, erasure, is_linked: false, reads_notes };
            self.passages.push((passage, topics));
        };
        if is_given {
            for ((given, symbol), at) in givens.into_iter().zip(posted) {
                record(given, symbol, at..at + 1, Vec::new());
            }
        } else {
            record(clue, span, posted, topics);
        }
    }
}
