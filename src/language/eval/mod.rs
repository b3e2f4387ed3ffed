//! Runs a model file, and posts each condition that it states.

mod calls;
mod clues;
mod declarations;
mod drawing;
mod expressions;
mod modules;
mod names;
mod objective;
mod scan;
mod shapes;
mod statements;

use std::rc::Rc;

use super::Model;
use super::budget::StepBudget;
use super::context::{Context, Notes};
use super::diagnostic::{Diagnostic, Result};
use super::file::File;
use super::lower::Lowering;
use super::syntax::{Definition, Ident, Interner};
use super::value::Value;
use crate::drawing::Drawing;
use crate::error::Error;
use crate::network::{Network, Passage};
use crate::stop::Stop;
use drawing::Canvas;
use modules::Modules;
use names::{Names, ScopeId};
use scan::ScanCache;

/// Expressions and blocks being evaluated at once, through all calls.
const MAX_DEPTH: usize = 256;
/// Passes that notes may take to settle.
const MAX_PASSES: usize = 4;

pub(super) fn evaluate(model: &Model, stop: &Stop) -> Result<(Network, Vec<Passage>), Error> {
    let Evaluator { context, passages, .. } = run_passes(model, false, stop)?;
    let link = |(passage, topics): (Passage, Vec<String>)| Passage {
        is_linked: topics.iter().any(|topic| context.notes.was_read(topic)),
        ..passage
    };
    Ok((context.network, passages.into_iter().map(link).collect()))
}

pub(super) fn draw(model: &Model) -> Result<Drawing, Error> {
    Ok(run_passes(model, true, &Stop::default())?.canvas.unwrap_or_default().drawing)
}

/// Evaluates a model. If it read notes before they were all made, it is evaluated again with the
/// full notes in hand, so that the order of clues never matters.
fn run_passes<'a>(model: &Model, draws: bool, stop: &'a Stop) -> Result<Evaluator<'a>, Error> {
    let (name, mut notes, timer) = (&model.file.name, Notes::default(), stop.start());
    for _ in 0..MAX_PASSES {
        let context = Context::new(notes, StepBudget::new(timer.clone()));
        let mut evaluator = Evaluator::new(context, Lowering::new(model.table_limit));
        evaluator.canvas = draws.then(Canvas::default);
        let outcome = evaluator.run_model(model);
        if evaluator.context.budget.is_stopped {
            return Err(Error::stopped(format!("{name} was stopped while loading")));
        } else if outcome.is_ok() && !evaluator.context.notes.are_settled() {
            notes = evaluator.context.notes.for_next_pass();
            continue;
        }
        return match evaluator.deferred.take().map_or(outcome, Err) {
            Ok(()) => Ok(evaluator),
            Err(diagnostic) => Err(diagnostic.render(&evaluator.sources)),
        };
    }
    Err(Error::model("the notes of this model depend on each other and never settle").within(name))
}

struct Evaluator<'a> {
    context: Context<'a>,
    sources: Vec<Rc<File>>,
    interner: Interner,
    modules: Modules,
    names: Names,
    frame: Frame,
    /// The names bound inside blocks and calls, innermost last.
    locals: Vec<(Ident, Value)>,
    /// The definitions being evaluated, outermost first.
    calls: Vec<Rc<Definition>>,
    /// Where each clue is written, with the topics that it made notes on.
    passages: Vec<(Passage, Vec<String>)>,
    /// There is one only while a picture is asked for. Otherwise `draw` is passed over.
    canvas: Option<Canvas>,
    scans: ScanCache,
    lowering: Lowering,
    /// The first `require` or clue that failed after notes were read. It stands only if they were
    /// complete.
    deferred: Option<Diagnostic>,
    helpers_declared: usize,
    depth: usize,
}

/// What the code being evaluated can see.
#[derive(Clone, Debug, Default)]
struct Frame {
    scope: ScopeId,
    /// Locals before this one belong to callers.
    first_local: usize,
    /// Inside the step of a `scan`: the locals that are its states.
    states: Option<std::ops::Range<usize>>,
}

impl<'a> Evaluator<'a> {
    fn new(context: Context<'a>, lowering: Lowering) -> Self {
        Self {
            context,
            sources: Vec::new(),
            interner: Interner::new(),
            modules: Modules::default(),
            names: Names::new(),
            frame: Frame::default(),
            locals: Vec::new(),
            calls: Vec::new(),
            passages: Vec::new(),
            canvas: None,
            scans: ScanCache::new(),
            lowering,
            deferred: None,
            helpers_declared: 0,
            depth: 0,
        }
    }

    #[inline]
    fn pay(&mut self, steps: impl TryInto<u64>) -> Result<()> {
        self.context.pay(steps)
    }

    /// Runs `inner` one level deeper, and forgets the names that it binds.
    #[inline]
    fn scoped<T>(&mut self, inner: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == MAX_DEPTH {
            return Err(Diagnostic::past_limit(MAX_DEPTH, "nested expressions and calls"));
        }
        let bound = self.locals.len();
        self.depth += 1;
        let outcome = self.pay(1).and_then(|()| inner(self));
        self.depth -= 1;
        if self.locals.len() > bound {
            self.locals.truncate(bound);
        }
        outcome
    }

    fn in_frame<T>(
        &mut self,
        frame: Frame,
        inner: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let outer = std::mem::replace(&mut self.frame, frame);
        let outcome = self.scoped(inner);
        self.frame = outer;
        outcome
    }
}
