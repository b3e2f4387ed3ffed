//! Runs propagators, cheapest first, until none can narrow a domain.

use std::iter::repeat;
use std::sync::Arc;

use super::Rule;
use super::halt::{Culprit, Halt};
use super::meter::{Meter, Source, Usage, Usages};
use super::shaving::{Shaver, TrialStore};
use crate::constraints::all_different::naked_singles;
use crate::constraints::shared::Builder;
use crate::engine::{Block, Conflict, Domains, Propagator, Queue, Var, audited, cost};
use crate::lists::Lists;
use crate::presolve::Compiled;
use crate::stop::{Setup, Stop, Stopped, Watch};

/// The store of one search with the propagators that watch it.
pub(crate) struct Fixpoint {
    compiled: Arc<Compiled>,
    pub domains: Domains,
    propagators: Vec<Box<dyn Propagator>>,
    /// By propagator.
    sources: Vec<Source>,
    scopes: Lists<Var>,
    surcharges: Vec<u8>,
    queue: Queue,
    /// How much of the trail has been acted on.
    seen: usize,
    /// How every run ends, if the model contradicts itself or there was no time to build it all.
    foregone: Option<Halt>,
    rules: Vec<Rule>,
    /// Whether shaving is among them.
    shaves: bool,
    /// Made for the first trial.
    shaver: Option<Box<Shaver>>,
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
        Self::within(compiled, rules, custom, &Stop::default())
    }

    /// Every propagator starts out waiting, so the first [`run`](Self::run) reaches the root.
    pub fn within(
        compiled: Arc<Compiled>,
        rules: &[Rule],
        custom: Vec<Box<dyn Propagator>>,
        stop: &Stop,
    ) -> Self {
        let (network, setup) = (&compiled.network, stop.start_setup());
        let mut domains = Domains::new(&compiled.frames);
        let narrowed =
            network.restrictions().try_for_each(|(var, values)| domains.intersect(var, values));
        domains.restart_trail();

        let mut all: Vec<_> = repeat(Source::Custom).zip(custom).collect();
        for &rule in rules {
            all.extend(repeat(Source::Rule(rule)).zip(rule.propagators(&compiled, &domains)));
        }
        let constraints = of_constraints(&compiled, &domains, rules, &setup);
        all.extend(repeat(Source::Constraints).zip(constraints));
        all.sort_by_key(|(_, propagator)| propagator.cost());
        let (sources, propagators): (_, Vec<_>) =
            all.into_iter().map(|(source, propagator)| (source, audited(propagator))).unzip();
        let costs: Vec<u8> = propagators.iter().map(|propagator| propagator.cost()).collect();
        let scopes = propagators.iter().map(|propagator| propagator.scope()).collect();
        let queue = Queue::new(network.len(), &costs, &scopes);
        let contradiction = narrowed.err().map(|Conflict| Halt::Conflict(Culprit::Model));
        let foregone = setup.look().err().map(Halt::from).or(contradiction);
        Self {
            compiled,
            domains,
            propagators,
            sources,
            scopes,
            surcharges: costs.iter().map(|&cost| cost::in_calls(cost) - 1).collect(),
            queue,
            seen: 0,
            foregone,
            rules: rules.to_vec(),
            shaves: rules.contains(&Rule::Shaving),
            shaver: None,
            meter: None,
            propagations: 0,
            surcharge: 0,
        }
    }

    /// Acts on every write since the last call. After a [`Halt`] the caller must undo them.
    #[inline]
    pub fn run(&mut self, watch: &mut Watch) -> Result<(), Halt> {
        self.settle(watch)?;
        if self.shaves {
            self.with_shaver(|shaver, store| shaver.shave(store, watch))
        } else {
            Ok(())
        }
    }

    /// Like [`run`](Self::run), but without shaving.
    #[inline]
    pub fn settle(&mut self, watch: &mut Watch) -> Result<(), Halt> {
        if self.meter.is_none() { self.drain::<false>(watch) } else { self.drain::<true>(watch) }
    }

    #[inline(never)]
    fn drain<const METERED: bool>(&mut self, watch: &mut Watch) -> Result<(), Halt> {
        if let Some(halt) = self.foregone {
            return Err(halt);
        }
        self.domains.alarm.set(watch);
        loop {
            while self.seen < self.domains.trail().len() {
                self.react::<METERED>()?;
            }
            watch.step()?;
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
        self.scopes[propagator].iter().take(1).for_each(|&var| self.queue.wake(var));
        Halt::Stopped
    }

    #[inline(always)]
    fn react<const METERED: bool>(&mut self) -> Result<(), Halt> {
        let change = self.domains.trail()[self.seen];
        self.seen += 1;
        self.queue.wake(change.var);
        if change.fixed {
            self.propagations += 1;
            let mark = self.mark();
            let Compiled { peers, cliques, .. } = &*self.compiled;
            let outcome = naked_singles::propagate(peers, cliques, &mut self.domains, change.var);
            if METERED {
                self.record(Source::Rule(Rule::NakedSingles), 1, mark);
            }
            outcome.map_err(|peer| Halt::Conflict(Culprit::Pair([change.var, peer])))?;
        }
        Ok(())
    }

    #[inline(always)]
    fn charge_for(&mut self, propagator: usize) {
        self.propagations += 1;
        self.surcharge += u64::from(self.surcharges[propagator]);
    }

    fn record(&mut self, source: Source, calls: u64, mark: usize) {
        self.meter.iter_mut().for_each(|meter| meter.record(source, calls, &self.domains, mark));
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

    /// Call this once, before any run whose [`estimates`](Self::estimates) are wanted.
    pub fn keep_estimates(&mut self) {
        self.with_shaver(|shaver, it| shaver.estimates = vec![0.0; it.compiled.network.len()]);
    }

    /// By open variable: the work that guessing at it would leave. Call it straight after a run.
    pub fn estimates(&mut self, watch: &mut Watch) -> Result<(&Domains, &[f64]), Stopped> {
        if !self.shaves {
            self.with_shaver(|shaver, store| shaver.survey(store, watch))?;
        }
        Ok((&self.domains, self.shaver.as_ref().map_or(&[], |shaver| &shaver.estimates)))
    }

    #[inline(never)]
    fn with_shaver<T>(&mut self, work: impl FnOnce(&mut Shaver, &mut Self) -> T) -> T {
        let mut shaver = self.shaver.take().unwrap_or_else(|| {
            let has_only_rules = self.sources.iter().all(|it| matches!(it, Source::Rule(_)));
            Box::new(Shaver::new(&self.compiled, has_only_rules.then_some(&self.rules)))
        });
        let outcome = work(&mut shaver, self);
        self.shaver = Some(shaver);
        outcome
    }

    /// Whether it was stopped before it had all its propagators.
    pub fn is_incomplete(&self) -> bool {
        self.foregone == Some(Halt::Stopped)
    }

    /// Runs the cheapest waiting propagator, for a search that finds naked singles by itself.
    pub fn step(&mut self) -> Option<(usize, Result<(), Halt>)> {
        self.wake_watchers();
        let next = self.queue.pop()?;
        self.charge_for(next);
        let outcome = self.propagators[next].propagate(&mut self.domains);
        if self.propagators[next].is_idempotent() {
            self.wake_watchers();
            self.queue.cancel(next);
        }
        Some((next, outcome.map_err(|Conflict| self.halt_after(next))))
    }

    fn wake_watchers(&mut self) {
        self.domains.trail()[self.seen..].iter().for_each(|change| self.queue.wake(change.var));
        self.seen = self.domains.trail().len();
    }

    /// A propagator that [`step`](Self::step) named, and its scope.
    pub fn propagator(&self, index: usize) -> (&dyn Propagator, &[Var]) {
        (&*self.propagators[index], &self.scopes[index])
    }

    /// Calls a propagator on other domains than its own, without counting the call.
    pub fn call_on(&mut self, index: usize, domains: &mut Domains) -> Result<(), Conflict> {
        self.propagators[index].propagate(domains)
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

/// The propagators that run whatever rules are chosen: the model's own, and what was derived.
fn of_constraints(
    compiled: &Compiled,
    domains: &Domains,
    rules: &[Rule],
    setup: &Setup,
) -> Vec<Box<dyn Propagator>> {
    let mut builder = Builder::new(compiled, domains);
    (builder.sums, builder.narrows_peers) = (Rule::for_sums(rules), true);
    let mut all: Vec<_> =
        setup.cut(compiled.relations()).map(|it| it.propagator(&mut builder)).collect();
    all.extend(compiled.combinations.iter().map(|it| it.clone().into_propagator(&builder)));
    all.extend(compiled.leftovers.iter().map(|it| Box::new(it.clone()) as _));
    all
}

impl TrialStore for Fixpoint {
    fn domains(&self) -> &Domains {
        &self.domains
    }

    fn count_trials(&mut self, trials: usize) {
        self.propagations += trials as u64;
        let source = if self.shaves { Source::Rule(Rule::Shaving) } else { Source::Lookahead };
        self.record(source, trials as u64, self.mark());
    }

    /// What runs within a trial is not counted, since in lanes it could not be.
    fn begin_trial(&mut self, var: Var, value: i64, watch: &mut Watch) -> Result<bool, Stopped> {
        self.domains.assign(var, value).expect("only values that are left are tried");
        let counted = self.propagations;
        let outcome = self.drain::<false>(watch);
        self.propagations = counted;
        if outcome == Err(Halt::Stopped) { Err(Stopped) } else { Ok(outcome.is_ok()) }
    }

    fn end_trial(&mut self, mark: usize) {
        self.undo_to(mark);
    }

    fn narrow(&mut self, kept: &[(Var, usize, Block)], watch: &mut Watch) -> Result<(), Halt> {
        let mark = self.mark();
        let emptied = kept.iter().find(|it| self.domains.keep(it.0, it.1, it.2).is_err());
        self.record(Source::Rule(Rule::Shaving), 0, mark);
        match emptied {
            Some(&(var, ..)) => Err(Halt::Conflict(Culprit::Pair([var, var]))),
            None => self.settle(watch),
        }
    }
}
