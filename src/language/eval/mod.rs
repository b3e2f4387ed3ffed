//! Runs a model file, and posts each condition that it states.

mod attachments;
mod calls;
mod clues;
mod declarations;
mod declared;
mod drawing;
mod expressions;
mod fog;
mod modules;
mod names;
mod objective;
mod scan;
mod shapes;
mod statements;
mod survey;
mod telling;
mod transcribing;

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
use crate::network::transcript::Transcript;
use crate::network::{Erasure, Network, Opening, Passage, Survey};
use crate::stop::Stop;
use drawing::Canvas;
use modules::Modules;
use names::{Names, ScopeId};
use scan::ScanCache;
use transcribing::Scribe;

/// Expressions and blocks being evaluated at once, through all calls.
const MAX_DEPTH: usize = 256;
/// Passes that notes may take to settle.
const MAX_PASSES: usize = 4;

/// What a model is evaluated for, beside its network.
#[derive(Clone, Copy)]
enum Purpose<'a> {
    Loading,
    Drawing,
    Transcript,
    Survey(Option<(&'a [i64], usize)>),
}

pub(super) struct Loaded {
    pub network: Network,
    pub passages: Vec<Passage>,
    pub declares_clues: bool,
    pub has_fog: bool,
}

pub(super) fn evaluate(model: &Model, stop: &Stop) -> Result<Loaded, Error> {
    let Evaluator { context, passages, modules, .. } = run_passes(model, Purpose::Loading, stop)?;
    let link = |(mut passage, topics): (Passage, Vec<String>)| {
        passage.is_linked |= topics.iter().any(|topic| context.notes.was_read(topic));
        if let (Erasure::Declared { blank, cell: Some(cell) }, Some(board)) =
            (&passage.erasure, &context.board)
        {
            passage.is_linked |= board.would_notice(*cell, blank);
        }
        passage
    };
    let passages = passages.into_iter().map(link).collect();
    let (declares_clues, has_fog) = (modules.with_clues.is_some(), fog::is_noted(&context));
    Ok(Loaded { network: context.network, passages, declares_clues, has_fog })
}

pub(super) fn draw(model: &Model) -> Result<Drawing, Error> {
    run_passes(model, Purpose::Drawing, &Stop::default())?.into_drawing()
}

pub(super) fn transcribe(model: &Model) -> Result<Transcript, Error> {
    Ok(run_passes(model, Purpose::Transcript, &Stop::default())?.into_transcript())
}

/// The files that a model uses, as statements that can follow it.
pub(super) fn attachments(model: &Model) -> Result<String, Error> {
    let stop = Stop::default();
    run_passes(model, Purpose::Loading, &stop)?
        .modules
        .attachments
        .statements(model.file.directory())
}

pub(super) fn survey(model: &Model, solution: Option<(&[i64], usize)>) -> Result<Survey, Error> {
    Ok(run_passes(model, Purpose::Survey(solution), &Stop::default())?.into_survey())
}

pub(super) fn parameters(model: &Model, rule: &str) -> Result<Vec<(String, bool)>, Error> {
    run_passes(model, Purpose::Loading, &Stop::default())?.required_parameters(rule)
}

/// Evaluates a model. If it read notes before they were all made, it is evaluated again with the
/// full notes in hand, so that the order of clues never matters.
fn run_passes<'a>(
    model: &Model,
    purpose: Purpose<'a>,
    stop: &'a Stop,
) -> Result<Evaluator<'a>, Error> {
    let (name, mut notes, timer) = (&model.file.name, Notes::default(), stop.start());
    for _ in 0..MAX_PASSES {
        let context = Context::new(notes, StepBudget::new(timer.clone()));
        let mut evaluator = Evaluator::new(context, Lowering::new(model.table_limit));
        evaluator.is_lenient = model.is_lenient;
        match purpose {
            Purpose::Loading => {}
            Purpose::Drawing => evaluator.canvas = Some(Canvas::default()),
            Purpose::Transcript => {
                (evaluator.canvas, evaluator.scribe) =
                    (Some(Canvas::default()), Some(Scribe::default()))
            }
            Purpose::Survey(solution) => {
                (evaluator.openings, evaluator.solution) = (Some(Vec::new()), solution)
            }
        }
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
    /// There is one only for a transcript. It then takes the place of the `lowering`.
    scribe: Option<Scribe>,
    /// The current top-level statement has come to a `draw`, with or without a canvas.
    has_met_draw: bool,
    /// That was in a shipped rule, and so shows a clue even if it rules nothing out.
    has_met_shipped_draw: bool,
    /// There are some only in a survey, which may have a solution and a turn to choose clues by.
    openings: Option<Vec<Opening>>,
    solution: Option<(&'a [i64], usize)>,
    /// In a survey: words that the first `clue` on the board takes.
    board_words: Option<Vec<String>>,
    is_lenient: bool,
    /// Where the last declared clue began, and the line ends before it.
    last_clue: (u32, usize),
    /// What is being stated need not hold, or is part of a declared clue.
    is_conditional: bool,
    /// The file that is being solved declares variables or an objective.
    has_own_variables: bool,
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
            scribe: None,
            has_met_draw: false,
            has_met_shipped_draw: false,
            openings: None,
            solution: None,
            board_words: None,
            is_lenient: false,
            last_clue: (0, 0),
            is_conditional: false,
            has_own_variables: false,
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
