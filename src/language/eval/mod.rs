//! Runs a model file, and posts each condition that it states.

mod calls;
mod declarations;
mod expressions;
mod modules;
mod names;
mod notes;
mod operators;
mod scan;
mod shapes;
mod sketch;
mod statements;
mod transcript;

use std::rc::Rc;

use super::allowance::{Allowance, past_limit};
use super::builtins::{Geometry, Machines};
use super::diagnostic::{Diagnostic, Result};
use super::lower::Lowering;
use super::syntax::{Definition, Word, Words};
use super::value::Value;
use super::{File, Model};
use crate::error::Error;
use crate::network::{Drawing, Network, Passage};
use crate::stop::Stop;
use modules::Modules;
use names::{Names, ScopeId};
use notes::Notes;
use operators::KnownTables;
use scan::KnownScans;
use sketch::Sketch;
use transcript::Transcript;

/// Expressions and blocks being evaluated at once, through all calls.
const MAX_DEPTH: usize = 256;
/// Passes that notes may take to settle.
const MAX_PASSES: usize = 4;

pub(super) fn evaluate(
    model: &Model,
    stop: &Stop,
) -> crate::error::Result<(Network, Vec<Passage>)> {
    let Evaluator { network, transcript, notes, .. } = settle(model, false, stop)?;
    Ok((network, transcript.into_passages(&notes)))
}

pub(super) fn draw(model: &Model) -> crate::error::Result<Drawing> {
    Ok(settle(model, true, &Stop::default())?.sketch.unwrap_or_default().drawing)
}

/// Evaluates a model. If it read notes before they were all made, it is evaluated again with the
/// full notes in hand, so that the order of clues never matters.
fn settle<'a>(
    model: &'a Model,
    is_drawn: bool,
    stop: &'a Stop,
) -> crate::error::Result<Evaluator<'a>> {
    let (mut notes, watch) = (Notes::default(), stop.start());
    for _ in 0..MAX_PASSES {
        let mut evaluator = Evaluator::new(model, notes, Allowance::new(watch.clone()));
        evaluator.sketch = is_drawn.then(Sketch::default);
        let outcome = evaluator.run_model();
        if evaluator.allowance.is_stopped {
            return Err(Error::stopped(format!("{} was stopped while loading", model.file.name)));
        } else if outcome.is_ok() && !evaluator.notes.are_settled() {
            notes = evaluator.notes.for_next_pass();
            continue;
        }
        return match evaluator.unmet.take().map_or(outcome, Err) {
            Ok(()) => Ok(evaluator),
            Err(diagnostic) => Err(diagnostic.render(&evaluator.sources)),
        };
    }
    Err(Error::model(format!(
        "{}: the notes of this model depend on each other and never settle",
        model.file.name
    )))
}

pub(super) struct Evaluator<'a> {
    model: &'a Model,
    sources: Vec<Rc<File>>,
    words: Words,
    modules: Modules,
    names: Names,
    frame: Frame,
    /// The names bound inside blocks and calls, innermost last.
    locals: Vec<(Word, Value)>,
    /// The definitions being evaluated, outermost first.
    calls: Vec<Rc<Definition>>,
    pub network: Network,
    pub geometry: Option<Geometry>,
    pub notes: Notes,
    pub transcript: Transcript,
    pub machines: Machines,
    sketch: Option<Sketch>,
    tables: KnownTables,
    scans: KnownScans,
    lowering: Lowering,
    /// The first `require` or clue that failed after notes were read. It stands only if they were
    /// complete.
    unmet: Option<Diagnostic>,
    helpers_declared: usize,
    allowance: Allowance<'a>,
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
    fn new(model: &'a Model, notes: Notes, allowance: Allowance<'a>) -> Self {
        Self {
            model,
            sources: Vec::new(),
            words: Words::new(),
            modules: Modules::default(),
            names: Names::new(),
            frame: Frame::default(),
            locals: Vec::new(),
            calls: Vec::new(),
            network: Network::default(),
            geometry: None,
            notes,
            transcript: Transcript::default(),
            machines: Machines::default(),
            sketch: None,
            tables: KnownTables::new(),
            scans: KnownScans::new(),
            lowering: Lowering::new(model.table_limit),
            unmet: None,
            helpers_declared: 0,
            allowance,
            depth: 0,
        }
    }

    /// Spends from the budget that stops a model that would run for ever.
    #[inline]
    pub fn pay(&mut self, steps: impl TryInto<u64>) -> Result<()> {
        self.allowance.pay(steps.try_into().unwrap_or(u64::MAX))
    }

    /// Runs `inner` one level deeper, and forgets the names that it binds.
    #[inline]
    fn scoped<T>(&mut self, inner: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == MAX_DEPTH {
            return Err(past_limit(MAX_DEPTH as u64, "nested expressions and calls"));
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
