//! Runs propagators, cheapest first, until none can narrow a domain.

use std::iter::repeat;
use std::sync::Arc;

use super::meter::{Meter, Source, Usage, Usages};
use super::{Kind, Rule};
use crate::constraints::cycles::Cycles;
use crate::constraints::shared::Builder;
use crate::engine::{Change, Conflict, Domains, Propagator, Queue, Var, audited, cost};
use crate::lists::Lists;
use crate::presolve::Compiled;
use crate::stop::{Stop, Stopped, Timer};

/// Bounds can creep towards each other for a billion steps. So a run looks for [`Cycles`] every so
/// many writes for each variable and propagator.
const WRITES_PER_LOOK: usize = 4;
/// Not all that creeps is such a cycle. After this many writes in one run, and some for each
/// variable, an interval wakes no propagator until it is fixed. The search then splits it, and the
/// trail stays short.
const MAX_WRITES: usize = 1 << 16;
const MAX_WRITES_PER_VARIABLE: usize = 64;

/// A constraint on more counts as several calls.
const VARIABLES_PER_CALL: usize = 32;

/// Why propagation ended short of a fixpoint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    Conflict(Culprit),
    Stopped,
}

impl From<Stopped> for Halt {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

/// What found a conflict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Culprit {
    /// Two variables that must differ cannot, or one clashes with a given or a decision.
    Pair([Var; 2]),
    Propagator(usize),
    /// The constraints on single variables leave one of them nothing.
    Model,
}

/// The store of one search with the propagators that watch it.
pub(crate) struct Fixpoint {
    pub(super) compiled: Arc<Compiled>,
    pub domains: Domains,
    pub propagators: Vec<Box<dyn Propagator>>,
    /// By propagator.
    pub(super) sources: Vec<Source>,
    pub kinds: Vec<Kind>,
    pub scopes: Lists<Var>,
    surcharges: Vec<u32>,
    queue: Queue,
    /// By variable: the propagators that hear its events, each with its position in their scope.
    /// Empty if there are none.
    subscribers: Lists<(u32, u32)>,
    /// The propagator for cycles, and the length of the trail at which it is next run.
    cycles: Option<usize>,
    next_look: usize,
    /// The length of the trail at which this run stops following intervals.
    patience: usize,
    /// How much of the trail has been acted on.
    seen: usize,
    /// How every run ends, if the model contradicts itself or there was no time to build it all.
    foregone: Option<Halt>,
    pub(super) rules: Vec<Rule>,
    meter: Option<Box<Meter>>,
    /// Calls of propagators so far. Each fixed variable is one call of naked singles, and each
    /// trial one of shaving.
    pub propagations: u64,
    /// The calls to add to those, for propagators that are slow.
    pub surcharge: u64,
}

impl Fixpoint {
    #[cfg(test)]
    pub fn new(compiled: Arc<Compiled>, rules: &[Rule], custom: Vec<Box<dyn Propagator>>) -> Self {
        Self::within(compiled, rules, custom, &[], &Stop::default())
    }

    /// Every propagator starts out waiting, so the first [`run`](Self::run) reaches the root.
    pub fn within(
        compiled: Arc<Compiled>,
        rules: &[Rule],
        custom: Vec<Box<dyn Propagator>>,
        is_left_out: &[bool],
        stop: &Stop,
    ) -> Self {
        let (network, setup) = (&compiled.network, stop.start_setup());
        let mut domains = Domains::new(&compiled.frames);
        let narrowed =
            network.restrictions().try_for_each(|(var, values)| domains.intersect(var, values));
        domains.restart_trail();

        let mut all: Vec<_> = repeat((Source::Custom, Kind::Custom)).zip(custom).collect();
        for &rule in rules {
            let origin = (Source::Rule(rule), Kind::Distinct);
            all.extend(repeat(origin).zip(rule.propagators(&compiled, &domains)));
        }
        // The model's own, and what was derived, run whatever the rules.
        let mut builder = Builder::new(&*compiled, &domains);
        (builder.sums, builder.narrows_peers) = (Rule::for_sums(rules), true);
        let mut add = |kind, propagator| all.push(((Source::Constraints, kind), propagator));
        let wanted =
            compiled.relations().zip(0..).filter(|it| is_left_out.get(it.1) != Some(&true));
        setup.cut(wanted).for_each(|(it, _)| add(Kind::of(it), it.propagator(&mut builder)));
        compiled
            .combinations
            .iter()
            .for_each(|it| add(Kind::Table, it.clone().into_propagator(&builder)));
        compiled.leftovers.iter().for_each(|it| add(Kind::Distinct, Box::new(it.clone())));
        let of_pairs = compiled.pairs.iter().flat_map(|pairs| pairs.propagators(&domains));
        of_pairs.for_each(|propagator| add(Kind::Partition, propagator));
        if compiled.has_intervals()
            && let Some(cycles) = Cycles::new(compiled.relations(), &domains)
        {
            add(Kind::Cycles, Box::new(cycles));
        }
        all.sort_by_key(|(_, propagator)| propagator.cost());
        let ((sources, kinds), mut propagators): ((Vec<_>, Vec<_>), Vec<_>) =
            all.into_iter().map(|(origin, propagator)| (origin, audited(propagator))).unzip();
        let costs: Vec<u8> = propagators.iter().map(|propagator| propagator.cost()).collect();
        let scopes: Lists<Var> = propagators.iter().map(|propagator| propagator.scope()).collect();
        let hears: Vec<_> = propagators.iter_mut().map(|it| it.subscribe(&mut domains)).collect();
        let cycles = kinds.iter().position(|&kind| kind == Kind::Cycles);
        let watched = |at: usize| if hears[at] || cycles == Some(at) { &[] } else { &scopes[at] };
        let queue = Queue::new(network.len(), &costs, (0..costs.len()).map(watched));
        let heard = (0..).zip(scopes.iter()).filter(|&(at, _)| hears[at as usize]);
        let heard = heard.flat_map(|(at, scope)| {
            scope.iter().zip(0..).map(move |(var, position)| (var.index(), (at, position)))
        });
        let subscribers =
            Lists::grouped(if hears.contains(&true) { network.len() } else { 0 }, heard);
        let surcharge = |at: usize| {
            let is_whole_pass = sources[at] == Source::Constraints && !hears[at];
            let lengths = if is_whole_pass { scopes[at].len() / VARIABLES_PER_CALL } else { 0 };
            u32::from(cost::in_calls(costs[at])) * lengths.max(1) as u32 - 1
        };
        let surcharges = (0..costs.len()).map(surcharge).collect();
        let contradiction = narrowed.err().map(|Conflict| Halt::Conflict(Culprit::Model));
        let foregone = setup.look().err().map(Halt::from).or(contradiction);
        Self {
            compiled,
            domains,
            propagators,
            sources,
            kinds,
            scopes,
            surcharges,
            queue,
            subscribers,
            cycles,
            next_look: 0,
            patience: 0,
            seen: 0,
            foregone,
            rules: rules.to_vec(),
            meter: None,
            propagations: 0,
            surcharge: 0,
        }
    }

    /// Acts on every write since the last call. After a [`Halt`] the caller must undo them.
    #[inline]
    pub fn run(&mut self, timer: &mut Timer) -> Result<(), Halt> {
        if self.meter.is_none() { self.drain::<false>(timer) } else { self.drain::<true>(timer) }
    }

    /// Gives `var` a value, and says whether that survives. The caller undoes it. What runs within
    /// a trial is not counted, since in lanes it could not be.
    pub(super) fn trial(&mut self, var: Var, value: i64, timer: &mut Timer) -> Result<bool, Halt> {
        self.domains.assign(var, value).expect("only values that are left are tried");
        let counted = self.propagations;
        let outcome = self.drain::<false>(timer);
        self.propagations = counted;
        if outcome == Err(Halt::Stopped) { Err(Halt::Stopped) } else { Ok(outcome.is_ok()) }
    }

    pub(super) fn count_trials(&mut self, trials: usize) {
        self.propagations += trials as u64;
        let shaves = self.rules.contains(&Rule::Shaving);
        let source = if shaves { Source::Rule(Rule::Shaving) } else { Source::Lookahead };
        self.record(source, trials as u64, self.mark());
    }

    #[inline(never)]
    fn drain<const METERED: bool>(&mut self, timer: &mut Timer) -> Result<(), Halt> {
        if let Some(halt) = self.foregone {
            return Err(halt);
        }
        self.domains.alarm.set(timer);
        self.begin_run();
        loop {
            while self.seen < self.domains.trail().len() {
                self.react::<METERED>()?;
            }
            timer.step()?;
            let Some(next) = self.queue.pop() else { return Ok(()) };
            self.charge_for(next);
            let outcome = self.propagators[next].propagate(&mut self.domains);
            if METERED {
                self.record(self.sources[next], 1, self.seen);
            }
            if let Err(Conflict) = outcome {
                return Err(self.halt_after(next));
            }
            let own_writes_end = self.domains.trail().len();
            if self.seen < own_writes_end && self.propagators[next].is_idempotent() {
                while self.seen < own_writes_end {
                    self.react::<METERED>()?;
                }
                self.queue.cancel(next);
            }
        }
    }

    /// Why a propagator failed. One that was stopped must run again.
    fn halt_after(&mut self, propagator: usize) -> Halt {
        if !self.domains.alarm.has_rung {
            return Halt::Conflict(Culprit::Propagator(propagator));
        }
        self.queue.push(propagator);
        Halt::Stopped
    }

    #[inline(always)]
    fn react<const METERED: bool>(&mut self) -> Result<(), Halt> {
        let change = self.domains.trail()[self.seen];
        self.seen += 1;
        self.wake(change);
        if change.fixed {
            self.propagations += 1;
            let mark = self.mark();
            let Compiled { peers, cliques, .. } = &*self.compiled;
            let outcome = peers.on_fixed(change.var, cliques, &mut self.domains);
            if METERED {
                self.record(Source::Rule(Rule::NakedSingles), 1, mark);
            }
            outcome.map_err(|peer| Halt::Conflict(Culprit::Pair([change.var, peer])))?;
        }
        Ok(())
    }

    /// Call before acting on a decision.
    pub fn begin_run(&mut self) {
        let variables = self.compiled.frames.len();
        self.patience = self.mark() + MAX_WRITES + MAX_WRITES_PER_VARIABLE * variables;
        self.postpone_look();
    }

    fn postpone_look(&mut self) {
        let size = self.compiled.frames.len() + self.propagators.len();
        self.next_look = self.mark() + WRITES_PER_LOOK * size;
    }

    #[inline(always)]
    fn wake(&mut self, change: Change) {
        if change.is_to_bits() && self.subscribers.is_empty() {
            self.queue.wake(change.var);
        } else if !change.is_to_state() {
            self.notify(change);
        }
    }

    #[inline(never)]
    fn notify(&mut self, change: Change) {
        let wakes = change.is_to_bits() || change.fixed || self.seen < self.patience;
        if wakes {
            self.queue.wake(change.var);
        }
        if let Some(cycles) = self.cycles.filter(|_| self.seen >= self.next_look) {
            self.queue.push(cycles);
            self.postpone_look();
        }
        if self.subscribers.is_empty() || self.subscribers[change.var.index()].is_empty() {
            return;
        }
        let event = self.domains.event(change);
        for &(at, position) in &self.subscribers[change.var.index()] {
            let propagator = &mut self.propagators[at as usize];
            let should_run = propagator.on_event(position as usize, event, &mut self.domains);
            // It may have asked to run at an earlier write to this interval, and been passed over.
            if wakes && (should_run || change.fixed && !change.is_to_bits()) {
                self.queue.push(at as usize);
            }
        }
    }

    #[inline(always)]
    fn charge_for(&mut self, propagator: usize) {
        self.propagations += 1;
        self.surcharge += u64::from(self.surcharges[propagator]);
    }

    pub(super) fn record(&mut self, source: Source, calls: u64, mark: usize) {
        if let Some(meter) = &mut self.meter {
            meter.record(source, calls, &self.domains, mark);
        }
    }

    /// From now on, counts what each rule does. One that finds nothing to run on is still listed.
    pub fn attach_meter(&mut self) {
        let usages = &mut self.meter.insert(Box::default()).usages;
        for &rule in self.rules.iter().filter(|&&rule| Rule::for_sums(&[rule]).is_none()) {
            usages.add(Usage { source: Source::Rule(rule), calls: 0, removals: 0 });
        }
    }

    pub fn detach_meter(&mut self) -> Usages {
        self.meter.take().unwrap_or_default().usages
    }

    /// Whether a propagator is the user's, and can be run on another store since it hears no events.
    pub fn is_replayable(&self, propagator: usize) -> bool {
        let mut subscribers = self.subscribers.iter().flatten();
        self.sources[propagator] == Source::Custom
            && subscribers.all(|it| it.0 as usize != propagator)
    }

    /// Whether it was stopped before it had all its propagators.
    pub fn is_incomplete(&self) -> bool {
        self.foregone == Some(Halt::Stopped)
    }

    /// Runs the cheapest waiting propagator, for a search that finds naked singles by itself.
    /// Those that `rest` lose their turn.
    pub fn step(
        &mut self,
        mut rests: impl FnMut(usize) -> bool,
    ) -> Option<(usize, Result<(), Halt>)> {
        self.wake_watchers();
        let next = std::iter::from_fn(|| self.queue.pop()).find(|&next| !rests(next))?;
        self.charge_for(next);
        let outcome = self.propagators[next].propagate(&mut self.domains);
        if outcome.is_ok() && self.propagators[next].is_idempotent() {
            self.wake_watchers();
            self.queue.cancel(next);
        }
        Some((next, outcome.map_err(|Conflict| self.halt_after(next))))
    }

    pub fn schedule(&mut self, propagator: usize) {
        self.queue.push(propagator);
    }

    fn wake_watchers(&mut self) {
        while let Some(&change) = self.domains.trail().get(self.seen) {
            self.seen += 1;
            self.wake(change);
        }
    }

    /// A point to come back to. The domains must be at a fixpoint.
    #[inline]
    pub fn mark(&self) -> usize {
        self.domains.trail().len()
    }

    #[inline]
    pub fn undo_to(&mut self, mark: usize) {
        self.domains.undo_to(mark);
        self.seen = mark;
        self.queue.clear();
    }

    /// Goes back to `mark` as if nothing had happened since.
    pub fn restart_at(&mut self, mark: usize) {
        self.undo_to(mark);
        self.queue.reset_turns();
    }

    /// The variables of whatever found a conflict.
    pub fn scope_of<'a>(&'a self, culprit: &'a Culprit) -> &'a [Var] {
        match culprit {
            Culprit::Pair(pair) => pair,
            Culprit::Propagator(index) => &self.scopes[*index],
            Culprit::Model => &[],
        }
    }
}
