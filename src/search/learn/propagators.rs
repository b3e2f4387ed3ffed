//! Runs the network's ordinary propagators under the learner, and has them explain what they did.
//!
//! Literals are written to a store, and each write of a propagator comes back as literals that
//! point to it. When a conflict asks for one's reason, the propagator's scope is recalled as it was
//! just before that write. Debug builds replay every reason as soon as there is one.

use std::sync::Arc;

use super::bounds::Bounds;
use super::rests::Rest;
use super::trail::{Cause, Lit, Trail};
use crate::engine::{Domains, History, Literal, Reason, Var};
use crate::search::Strategy;
use crate::search::propagation::{Fixpoint, Halt, Kind, Reasons, Rule};
use crate::search::residual::Residual;
use crate::stop::Timer;

/// What a propagator has shown by one write to the store.
#[derive(Clone, Copy)]
struct Inference {
    propagator: u32,
    write: u32,
    literal: Literal,
    /// Its reason is in `reasons`.
    is_explained: bool,
}

pub(super) struct NetworkPropagators {
    pub fixpoint: Fixpoint,
    residual: Arc<Residual>,
    /// A variable with fewer candidates gets no bound literals from propagators.
    min_values_for_bounds: usize,
    /// By propagator.
    rests: Vec<Rest>,
    /// By variable: whether the store must be told of it.
    is_read: Vec<bool>,
    /// How much of the trail the store has been told of.
    told: usize,
    /// By level: the store's mark and the number of inferences when the next began.
    marks: Vec<(usize, usize)>,
    inferences: Vec<Inference>,
    /// By inference. They outlast it, to be used again.
    reasons: Vec<Vec<Lit>>,
    history: History,
    /// Scratch: a store that scopes are recalled into.
    past: Domains,
    reason: Reason,
    chosen_reasons: Reasons,
    /// The variables that have been recalled and the premises that have been spelt.
    pub work: u64,
}

impl NetworkPropagators {
    /// `None` if the learner's own groups cover everything. A relation that `is_encoded` gets none.
    pub fn new(strategy: &Strategy, residual: &Arc<Residual>, is_encoded: &[bool]) -> Option<Self> {
        let Strategy { compiled, settings, .. } = strategy;
        let is_beyond = |rule: &Rule| !matches!(rule, Rule::NakedSingles | Rule::HiddenSingles);
        let rules: Vec<Rule> = settings.rules.iter().flatten().copied().filter(is_beyond).collect();
        // The model's branching reads the store too.
        let is_needed = strategy.consults_branching() || !settings.propagators.is_empty();
        if rules.is_empty() && !is_needed && compiled.has_only_all_different {
            return None;
        }
        let mut fixpoint = strategy.fixpoint_without(rules, is_encoded);
        if fixpoint.propagators.is_empty() && !is_needed && !fixpoint.is_incomplete() {
            return None;
        }
        for var in compiled.network.vars() {
            let (domains, (least, greatest)) = (&mut fixpoint.domains, residual.bounds(var));
            let narrowed = match residual.of(var).is_empty() {
                true => domains.restrict(var, least, greatest),
                false => domains.retain(var, |value| residual.lit(var, value).is_some()),
            };
            narrowed.expect("the store holds the candidates");
        }
        let root = fixpoint.domains.clone();
        fixpoint.domains.keep_reasons();
        fixpoint.begin_run();
        let rest = |(kind, scope): (&Kind, &[Var])| match kind {
            Kind::Connected => {
                Rest::up_to(scope.len() / settings.tuning.learner.variables_per_rest)
            }
            _ => Rest::default(),
        };
        // The premises that a user's propagator states may be about any variable.
        let mut is_read = vec![!settings.propagators.is_empty(); compiled.network.len()];
        is_read.resize(residual.fixed.len(), false);
        let targets = fixpoint.propagators.iter().flat_map(|propagator| propagator.targets());
        let read = fixpoint
            .scopes
            .iter()
            .flatten()
            .copied()
            .chain(targets)
            .chain(compiled.network.branching.vars());
        read.for_each(|var| is_read[var.index()] = true);
        Some(Self {
            is_read,
            rests: fixpoint.kinds.iter().zip(fixpoint.scopes.iter()).map(rest).collect(),
            fixpoint,
            residual: Arc::clone(residual),
            min_values_for_bounds: settings.tuning.learner.min_values_for_bounds,
            told: 0,
            marks: Vec::new(),
            inferences: Vec::new(),
            reasons: Vec::new(),
            history: History::new(&root),
            past: root.clone(),
            reason: Reason::new(root),
            chosen_reasons: settings.reasons.unwrap_or(Reasons::Own),
            work: 0,
        })
    }

    pub fn open_level(&mut self) {
        self.marks.push((self.fixpoint.mark(), self.inferences.len()));
        self.fixpoint.begin_run();
    }

    /// Call after the trail has gone back.
    pub fn undo_to(&mut self, trail: &Trail) {
        let (mark, inferences) = self.marks[trail.level()];
        self.history.undo_to(&self.fixpoint.domains, mark);
        self.fixpoint.undo_to(mark);
        self.fixpoint.begin_run();
        self.inferences.truncate(inferences);
        self.marks.truncate(trail.level());
        self.told = trail.len();
    }

    /// Runs propagators until one narrows a domain, and says whether one did. Groups and bounds
    /// must be at their fixpoint, which covers naked singles. A conflict names its propagator.
    pub fn propagate(
        &mut self,
        trail: &mut Trail,
        bounds: &mut Bounds,
        timer: &mut Timer,
    ) -> Result<bool, Halt> {
        if self.fixpoint.is_incomplete() {
            return Err(Halt::Stopped);
        }
        for &lit in &trail.lits()[self.told..] {
            let (domains, literal) = (&mut self.fixpoint.domains, bounds.meaning(lit));
            // Bits follow from the removals alone, but a Boolean that is true has none.
            if self.is_read[literal.var().index()]
                && (matches!(literal, Literal::IsNot(..))
                    || self.residual.of(literal.var()).len() < 2)
            {
                domains.impose(literal).expect("the trail leaves it a value");
            }
        }
        self.told = trail.len();
        self.fixpoint.domains.alarm.set(timer);
        let mut mark = self.fixpoint.mark();
        while let Some((propagator, outcome)) = self.fixpoint.step(|at| self.rests[at].skips_call())
        {
            if self.fixpoint.mark() > mark {
                self.take_writes(propagator as u32, mark, trail, bounds);
                mark = self.fixpoint.mark();
            }
            let has_inferred = std::mem::replace(&mut self.told, trail.len()) < trail.len();
            self.rests[propagator].after_call(has_inferred, outcome.is_err());
            if cfg!(debug_assertions) && matches!(outcome, Err(Halt::Conflict(_))) {
                self.replay(propagator as u32, None);
            }
            outcome?;
            if has_inferred {
                return Ok(true);
            }
            timer.step()?;
        }
        Ok(false)
    }

    /// Says whether any propagator has missed a call, and is now waiting for one.
    pub fn end_rests(&mut self) -> bool {
        let behind =
            self.rests.iter_mut().enumerate().filter_map(|(at, rest)| rest.end().then_some(at));
        behind.map(|at| self.fixpoint.schedule(at)).count() > 0
    }

    /// Puts on the trail what a propagator has written since `mark`. That is done in order, since a
    /// write may depend on one of the same call.
    fn take_writes(
        &mut self,
        propagator: u32,
        mark: usize,
        trail: &mut Trail,
        bounds: &mut Bounds,
    ) {
        let Self { fixpoint, residual, inferences, min_values_for_bounds, .. } = self;
        let first = inferences.len();
        let has_bounds = |var: Var| residual.of(var).len() >= *min_values_for_bounds;
        fixpoint.domains.for_each_inference(mark, has_bounds, |write, literal| {
            let lit = match literal {
                Literal::AtLeast(var, low) => bounds.at_most(var, low - 1, trail).map(|lit| !lit),
                Literal::AtMost(var, high) => bounds.at_most(var, high, trail),
                Literal::Is(var, value) | Literal::IsNot(var, value) => {
                    residual.lit(var, value).map(|lit| !lit).ok_or(true)
                }
            };
            let lit = lit.expect("what a write shows was open");
            trail.assign(lit, Cause::Propagator(inferences.len() as u32));
            let (write, is_explained) = (write as u32, false);
            inferences.push(Inference { propagator, write, literal, is_explained });
            if !matches!(literal, Literal::IsNot(..)) {
                bounds.take_in(trail).expect("the store has taken the same bound");
            }
        });
        for at in (first..self.inferences.len()).filter(|_| cfg!(debug_assertions)) {
            self.replay(propagator, Some(self.inferences[at]));
        }
    }

    /// False literals, of which one must be true unless `lit` is.
    pub fn explain(&mut self, lit: Lit, inference: u32, trail: &Trail, bounds: &Bounds) -> &[Lit] {
        let at = inference as usize;
        let inference = self.inferences[at];
        if !std::mem::replace(&mut self.inferences[at].is_explained, true) {
            self.reasons.resize_with(self.reasons.len().max(at + 1), Vec::new);
            self.reasons[at].clear();
            let (before, work) = (trail.record(lit).position as usize, self.work);
            self.find_premises(inference.propagator, Some(inference));
            let premises = self.reason.premises.iter();
            premises.for_each(|&it| bounds.spell(it, before, trail, &mut self.reasons[at]));
            let blocks = self.past.blocks(inference.literal.var());
            let recalled = (self.work - work) as usize * blocks.max(1);
            // The analysis hears of a stop from `is_stopped`.
            let _ = self.fixpoint.domains.spend(recalled + self.reasons[at].len());
        }
        &self.reasons[at]
    }

    /// Appends false literals, of which one must be true, for the conflict that was just found.
    pub fn explain_conflict(
        &mut self,
        propagator: u32,
        trail: &Trail,
        bounds: &Bounds,
        into: &mut Vec<Lit>,
    ) {
        self.find_premises(propagator, None);
        self.reason.premises.iter().for_each(|&it| bounds.spell(it, trail.len(), trail, into));
    }

    /// Leaves in `reason` the premises of an inference, or else of the conflict.
    fn find_premises(&mut self, propagator: u32, inference: Option<Inference>) {
        let Self { fixpoint, history, past, reason, .. } = self;
        let Fixpoint { domains, propagators, scopes, kinds, .. } = fixpoint;
        reason.is_default = self.chosen_reasons.are_default_for(kinds[propagator as usize]);
        let (scope, propagator) =
            (&scopes[propagator as usize], &mut *propagators[propagator as usize]);
        let write = inference.map(|inference| inference.write as usize);
        reason.premises.clear();
        if let Some(premises) = domains.stated_reason(write).filter(|_| !reason.is_default) {
            return reason.premises.extend_from_slice(premises);
        }
        let written = inference.map_or(domains.refused(), |it| Some(it.literal.var()));
        let len = write.unwrap_or(domains.trail().len());
        history.recall(domains, len, scope.iter().copied().chain(written), past);
        match inference {
            Some(inference) => reason.add_inference(propagator, scope, past, inference.literal),
            None => reason.add_failure(propagator, scope, past, written),
        }
        self.work += (scope.len() + reason.premises.len()) as u64;
    }

    /// Panics unless the premises held, and lead the propagator to the same result by themselves.
    fn replay(&mut self, propagator: u32, inference: Option<Inference>) {
        let work = self.work;
        self.find_premises(propagator, inference);
        self.work = work;
        let Self { fixpoint, history, past, reason, .. } = self;
        let (premises, at) = (std::mem::take(&mut reason.premises), propagator as usize);
        let len = inference.map_or(fixpoint.mark(), |inference| inference.write as usize);
        history.recall(&fixpoint.domains, len, premises.iter().map(|it| it.var()), past);
        let false_one = premises.iter().find(|&&premise| !past.entails(premise));
        let scope = &fixpoint.scopes[at];
        assert_eq!(false_one, None, "the propagator on {scope:?} gave a premise that was not true");

        // The library's own are held to their plain checks instead, in the tests of each.
        if fixpoint.is_replayable(at) {
            let mut domains = reason.root().clone();
            let opposite = inference.map(|inference| !inference.literal);
            let mut outcome =
                premises.iter().chain(&opposite).try_for_each(|&it| domains.impose(it));
            let mut mark = None;
            while outcome.is_ok() && mark.replace(domains.trail().len()) != mark {
                outcome = fixpoint.propagators[at].propagate(&mut domains);
            }
            assert!(
                outcome.is_err(),
                "the propagator on {:?} does not repeat a deduction from its reason alone",
                &fixpoint.scopes[at]
            );
        }
    }
}
