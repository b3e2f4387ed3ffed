//! Solves or counts puzzles, by carrying out what [`auto`](super::auto) decides.

use std::ops::ControlFlow;
use std::time::Duration;

use super::auto::Selector;
use super::collector::Collector;
use super::scheduler::{AnyCompetitor, Competitor, Purpose, Scheduler};
use crate::engine::Literal;
use crate::error::{Error, Result};
use crate::platform::Instant;
use crate::search::interface::Search;
use crate::search::lanes::{BatchLanes, SubtreeLanes};
use crate::search::residual::{Residual, too_many_candidates};
use crate::search::{Dfs, End, Engine, Givens, Listener, Request, SolutionSink, Stats, Strategy};
use crate::stop::Timer;

pub(in crate::search) struct Portfolio {
    pub strategy: Strategy,
    /// Made when they are first wanted, and then `None` inside if they do not suit.
    batch_lanes: Option<Option<BatchLanes>>,
    /// Made for the first puzzle that needs it. Whatever the engine, it propagates the givens.
    dfs: Option<Competitor<Dfs>>,
}

impl Portfolio {
    pub fn new(strategy: Strategy) -> Self {
        Self { strategy, batch_lanes: None, dfs: None }
    }

    pub(super) fn dfs(&mut self) -> &mut Competitor<Dfs> {
        self.dfs.get_or_insert_with(|| Competitor::complete(self.strategy.dfs()))
    }

    /// For one puzzle, whose solutions are not shown.
    pub fn count(&mut self, request: Request) -> Result<Stats> {
        let mut listener = Listener::new(|_| ControlFlow::Continue(()));
        self.run(request, &mut listener)?;
        Ok(listener.stats)
    }

    pub fn run(&mut self, request: Request, sink: &mut dyn SolutionSink) -> Result<()> {
        self.run_within(&[], request, sink)
    }

    /// For the solutions in which some literals hold.
    pub(super) fn run_within(
        &mut self,
        bound: &[Literal],
        request: Request,
        sink: &mut dyn SolutionSink,
    ) -> Result<()> {
        let Request { givens, goal, stop } = request;
        let Self { strategy, batch_lanes, dfs } = self;
        let mut solve = |puzzle: usize, earlier: &Stats, sink: &mut dyn SolutionSink| {
            let spent = Duration::from_secs_f64(earlier.seconds);
            let (started, timer) = (Instant::now(), stop.start().brought_forward(spent));
            let dfs = dfs.get_or_insert_with(|| Competitor::complete(strategy.dfs()));
            let (shown, engine) = (strategy.compiled.network.variables(), strategy.engine);
            let collector = Collector::new(goal, shown, engine != Engine::Dfs, sink);
            let mut run = Run { strategy, dfs, collector, timer };
            let mut stats = run.search(givens.only(puzzle), bound)?;
            stats.method = strategy.method(stats.method);
            stats.add_counters(earlier);
            stats.seconds = earlier.seconds + started.elapsed().as_secs_f64();
            run.collector.finish(&stats);
            Ok(())
        };

        // Setting up lanes counts towards the first puzzle.
        let mut setup_seconds = 0.0;
        let set_up = || {
            let (started, lanes) = (Instant::now(), strategy.batch_lanes());
            setup_seconds = started.elapsed().as_secs_f64();
            lanes
        };
        let is_wanted = bound.is_empty() && strategy.wants_batch_lanes(request);
        let Some(Some(lanes)) = is_wanted.then(|| batch_lanes.get_or_insert_with(set_up)) else {
            let mut begun = (0..givens.puzzles()).take_while(|_| !stop.is_cancelled());
            return begun.try_for_each(|puzzle| solve(puzzle, &Stats::default(), sink));
        };
        lanes.run_with(request, sink, &mut |puzzle, stats, sink| {
            let seconds = stats.seconds + std::mem::take(&mut setup_seconds);
            let stats = Stats { seconds, ..*stats };
            if stats.end == End::Paused {
                return solve(puzzle, &stats, sink);
            }
            sink.finish(&stats);
            Ok(())
        })
    }
}

/// The search of one puzzle.
struct Run<'a> {
    strategy: &'a Strategy,
    dfs: &'a mut Competitor<Dfs>,
    collector: Collector<'a>,
    timer: Timer<'a>,
}

impl Run<'_> {
    /// Depth-first for a while, and then with whatever else suits it.
    fn search(&mut self, puzzle: Givens, bound: &[Literal]) -> Result<Stats> {
        let Self { strategy, dfs, collector, timer } = self;
        dfs.search.begin(puzzle, timer);
        if !bound.is_empty() {
            dfs.search.establish(bound, timer);
        }
        dfs.reset();
        // In a flat network the helpers may be the hard part.
        let network = &strategy.compiled.network;
        let is_open = dfs.search.is_open()
            || network.is_flat
                && dfs.search.posed.is_some()
                && !network.vars().all(|var| dfs.search.domains().is_fixed(var));
        let head_start = if is_open { strategy.head_start(collector.goal) } else { u64::MAX };
        let mut until = head_start.saturating_add(dfs.search.work());
        let mut stats = collector.run_alone(dfs, until, timer)?;
        if stats.end == End::Paused && strategy.extends_head_start(&dfs.search, collector.goal) {
            let (tuning, variables) =
                (&strategy.settings.tuning.portfolio, strategy.compiled.network.len());
            until += tuning.extension.max(tuning.extension_per_variable * variables as u64);
            stats = collector.run_alone(dfs, until, timer)?;
        }
        let root = (stats.end == End::Paused).then(|| dfs.search.posed_domains());
        let Some(root) = root.flatten() else { return Ok(stats) };

        let is_auto = strategy.engine == Engine::Auto;
        let uses_houses = strategy.settings.has_hidden_singles();
        let Some(residual) = Residual::new(&strategy.compiled, &root, uses_houses) else {
            return match timer.look() {
                Err(_) => Ok(Stats { end: End::Stopped, ..stats }),
                Ok(()) if is_auto => collector.run_alone(dfs, u64::MAX, timer),
                Ok(()) => Err(too_many_candidates(&strategy.compiled.network)),
            };
        };
        let selector = Selector::new(strategy, residual, (&root, puzzle), collector.goal);
        let lanes =
            selector.lanes((&root, puzzle), collector.spots_every_repeat(), collector.goal)?;
        if strategy.engine != Engine::Lanes && !collector.is_full() {
            return self.take_turns(&selector, lanes);
        }
        match lanes {
            Some(lanes) => collector.run_alone(&mut Competitor::complete(lanes), u64::MAX, timer),
            None if is_auto => collector.run_alone(dfs, u64::MAX, timer),
            None => Err(Error::limit("lanes cannot search this puzzle: it is too large")),
        }
    }

    /// The result has the counters of all competitors, and the method of the one that settled it.
    fn take_turns(&mut self, selector: &Selector, lanes: Option<SubtreeLanes>) -> Result<Stats> {
        let Self { strategy, dfs, collector, timer } = self;
        let mut dfs = selector.dfs_share(lanes.is_some(), dfs.found, collector.goal).map(|share| {
            (dfs.share, dfs.until) = (share, dfs.search.work());
            dfs.purpose = if lanes.is_some() { Purpose::FindFew } else { Purpose::Enumerate };
            &mut **dfs as &mut AnyCompetitor
        });
        let (mut competitors, mut extras) =
            (selector.competitors(lanes, collector.goal), Vec::new());
        let mut scheduler = Scheduler::new(&strategy.settings.tuning.portfolio.rounds);
        let (mut stats, mut progress) = (Stats { end: End::Paused, ..Stats::default() }, 0.0);
        while stats.end == End::Paused {
            selector.follow(&mut competitors, &mut progress, collector.goal);
            let spare = selector.spare_threads(scheduler.elapsed);
            let missing = extras.len()..selector.extra_learners(spare);
            extras.extend(missing.map(|number| selector.extra_learner(number)));
            let all = (competitors.iter_mut().map(Box::as_mut))
                .chain(dfs.as_deref_mut())
                .chain(extras.iter_mut().filter(|_| spare > 0).map(Box::as_mut));
            stats.end = scheduler.round(all, spare > 0, timer, |competitor, timer| {
                let end = collector.take_turn(competitor, timer);
                stats.method = competitor.search.stats().method;
                end
            })?;
        }
        if stats.end == End::Stopped && !collector.is_full() {
            stats.method = competitors[0].search.stats().method;
        }
        let all = competitors.iter().chain(&extras).map(Box::as_ref).chain(dfs.as_deref());
        all.for_each(|competitor| stats.add_counters(&competitor.search.stats()));
        Ok(stats)
    }
}
