//! Gathers what `draw` statements draw, and keeps track of the clues that they do not show.

use std::ops::Range;
use std::sync::Arc;

use super::names::LIBRARY;
use super::telling::{Teller, Told};
use super::{Evaluator, fog};
use crate::drawing::{Answer, Drawing, Figure, Shape};
use crate::error::Error;
use crate::language::diagnostic::{Result, Span};
use crate::language::file::File;
use crate::language::syntax::{Argument, Clause, Expr, ExprKind, Name};
use crate::language::term::Term;
use crate::network::{Clue, Constraint, Place};

const WORD_SIZE: u8 = 56;

/// `number` is a label that depends on the solution.
fn add(drawing: &mut Drawing, shape: Shape, test: Term, number: Option<Term>) {
    let mut vars = Vec::from_iter(number.iter().chain([&test]).flat_map(Term::scope));
    vars.sort_unstable();
    vars.dedup();
    if vars.is_empty() {
        return drawing.shapes.push(shape);
    }
    let (scope, known) = (vars.clone(), shape.label.clone());
    let label = move |values: &[i64]| {
        let found = number.as_ref().map(|it| it.evaluate_in(&scope, values).to_string());
        (test.evaluate_in(&scope, values) != 0).then(|| found.unwrap_or_else(|| known.clone()))
    };
    drawing.answers.push(Answer { shape, vars, label: Arc::new(label) });
}

#[derive(Default)]
pub(super) struct Canvas {
    pub drawing: Drawing,
    pub teller: Teller,
    /// The condition that the innermost statement states.
    stated: Option<Span>,
    /// What is being evaluated need not hold, as under `or` or `not`, so a shape would mislead.
    is_hidden: bool,
    /// A shipped rule could not draw its arguments, such as variables off the grid.
    has_failed: bool,
    /// The current top-level statement has a condition that drew nothing.
    has_undrawn: bool,
    /// Nor does the rules text state that condition.
    has_untold: bool,
    /// A `draw` statement has read the board, or a declared clue has drawn something.
    draws_board: bool,
    /// The length of the key before the current top-level statement.
    key_len: usize,
}

impl Evaluator<'_> {
    /// Whether a picture is being made, and what is being evaluated belongs in it.
    #[inline]
    pub(super) fn is_drawing(&self) -> bool {
        self.canvas.as_ref().is_some_and(|it| !it.is_hidden) && self.frame.states.is_none()
    }

    pub(super) fn draw(&mut self, name: &Name, given: &[Argument], each: &[Clause]) -> Result<()> {
        let is_own = !self.sources[name.span.source as usize].is_shipped;
        self.has_met_draw = true;
        self.has_met_shipped_draw |= !is_own;
        if !self.is_drawing() {
            return Ok(());
        }
        // The last test may depend on the solution.
        let (each, test) = match each.split_last() {
            Some((Clause::If(test), rest)) => (rest, Some(test)),
            _ => (each, None),
        };
        let (mut drawn, readings) = (Drawing::default(), self.board_readings());
        let outcome = self.for_each(each, &mut |this| match test
            .map_or(Ok(Term::TRUE), |test| this.evaluate_condition(test))?
        {
            Term::Const(0) => Ok(()),
            test => {
                this.shape(name, given).map(|(shape, number)| add(&mut drawn, shape, test, number))
            }
        });
        self.note_board_drawn(self.board_readings() > readings);
        if let Some(scribe) = self.scribe.as_mut().filter(|_| is_own) {
            scribe.own_shapes.extend_from_slice(&drawn.shapes);
        }
        let canvas = self.canvas.as_mut().expect("it was there above");
        canvas.drawing.shapes.append(&mut drawn.shapes);
        canvas.drawing.answers.append(&mut drawn.answers);
        canvas.has_failed |= outcome.is_err();
        if self.frame.scope == LIBRARY { Ok(()) } else { outcome }
    }

    fn board_readings(&self) -> usize {
        self.context.board.as_ref().map_or(0, |board| board.readings)
    }

    pub(super) fn shapes_drawn(&self) -> usize {
        self.canvas.as_ref().map_or(0, |canvas| canvas.drawing.shapes.len())
    }

    pub(super) fn note_board_drawn(&mut self, is_drawn: bool) {
        self.canvas.iter_mut().for_each(|canvas| canvas.draws_board |= is_drawn);
    }

    /// Unless the model draws its board, each word is written in its cell.
    pub(super) fn into_drawing(self) -> Result<Drawing, Error> {
        let Canvas { mut drawing, teller, draws_board, .. } = self.canvas.unwrap_or_default();
        drawing.fog = fog::read(&self.context).map_err(|error| error.render(&self.sources))?;
        drawing.rules = teller.into_paragraphs();
        drawing.unexplained.retain(|rule| drawing.key.iter().any(|it| it.0 == *rule));
        if let (Some(board), Some(grid), false) =
            (&self.context.board, self.context.network.grid(), draws_board)
        {
            for (at, (word, _)) in board.words.iter().enumerate().filter(|it| &*it.1.0 != ".") {
                let text = Shape::new(Figure::Text, vec![Place::of_cell(grid.position(at)).into()]);
                drawing.shapes.push(Shape {
                    size: Some(WORD_SIZE),
                    label: word.to_string(),
                    ..text
                });
            }
        }
        Ok(drawing)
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
        let (first, said) = (canvas.drawing.shapes.len(), canvas.teller.sentences.len());
        let term = self.evaluate_condition(condition)?;
        if let Some(canvas) = self.canvas.as_mut().filter(|_| self.calls.is_empty()) {
            let Drawing { shapes, key, unexplained, .. } = &mut canvas.drawing;
            let mut told = std::mem::take(&mut canvas.teller.told);
            if std::mem::take(&mut canvas.has_failed) {
                shapes.truncate(first);
                canvas.teller.sentences.truncate(said);
                told = Told::Nothing;
            }
            if shapes.len() == first {
                canvas.has_undrawn |= term.constant() != Some(1);
                canvas.has_untold |= term.constant() != Some(1) && told != Told::All;
            } else if let ExprKind::Call(rule, _) = &condition.kind {
                if told == Told::Nothing && !unexplained.iter().any(|it| **it == *rule.text) {
                    unexplained.push(rule.text.to_string());
                }
                let color = |at: usize| shapes[at].color;
                if !key.iter().any(|(name, at)| **name == *rule.text && color(*at) == color(first))
                {
                    key.push((rule.text.to_string(), first));
                }
            }
        }
        Ok(term)
    }

    /// Notes which shapes show the constraints of a top-level statement.
    #[inline]
    pub(super) fn note_drawn(&mut self, posted: Range<usize>, first_shape: usize) {
        let Some(Canvas { drawing, .. }) = &mut self.canvas else { return };
        let (mut start, constraints) = (posted.start, &self.context.network.constraints()[posted]);
        let all: Arc<[Shape]> = drawing.shapes[first_shape..].into();
        for run in constraints.chunk_by(|a, b| a.origin.is_of_one_instance_with(&b.origin)) {
            let own = run[0].origin.instance.as_ref().map(|it| it.shapes[..].into());
            drawing.clues.push((start..start + run.len(), own.unwrap_or_else(|| Arc::clone(&all))));
            start += run.len();
        }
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
        let has_untold = std::mem::take(&mut canvas.has_untold);
        // The rules of a kind go without saying, as do those of a shipped model.
        let is_kind = file.is_shipped || clue.is_none() && self.modules.with_clues.is_some();
        if is_kind {
            canvas.drawing.key.truncate(canvas.key_len);
        }
        canvas.key_len = canvas.drawing.key.len();
        let is_cell =
            |var| self.context.geometry.as_ref().and_then(|it| it.position_of(var)).is_some();
        let mut is_shown = true;
        for Constraint { relation, origin } in &self.context.network.constraints()[posted] {
            // A digit of `givens` is a clue of its own.
            let is_given = origin.clue.as_ref().is_some_and(|own| Some(own) != clue);
            let has_undrawn = has_undrawn && !(is_kind && self.context.board.is_some());
            let is_given = is_given && origin.name.is_none();
            match relation.as_member() {
                Some((var, values)) if (has_undrawn || is_given) && is_cell(var) => {
                    canvas.drawing.limits.push((var, values.clone()));
                }
                _ => is_shown &= !has_undrawn,
            }
        }
        if !is_shown && !is_kind {
            let text = if file.is_private { &file.name } else { &file.text[span.range()] };
            canvas.drawing.undrawn.push(text.to_owned());
            canvas.drawing.untold.extend(has_untold.then(|| text.to_owned()));
        }
    }
}
