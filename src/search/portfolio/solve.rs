//! Solves or counts puzzles, by carrying out what [`auto`](super::auto) decides.

use std::ops::ControlFlow;
use std::time::Duration;

use super::auto::Selector;
use super::collector::Collector;
use super::scheduler::{AnyMember, Member, Scheduler};
use crate::error::{Error, Result};
use crate::platform::Instant;
use crate::search::interface::Search;
use crate::search::lanes::{BatchLanes, SubtreeLanes};
use crate::search::residual::{MAX_CANDIDATES, Residual};
use crate::search::{Dfs, End, Engine, Givens, Listener, Method, Report, Request, Strategy, Tally};
use crate::stop::Watch;

pub(super) struct Portfolio {
    pub strategy: Strategy,
    /// Made when they are first wanted, and then `None` inside if they do not suit.
    batch_lanes: Option<Option<BatchLanes>>,
    /// Made for the first puzzle that needs it. Whatever the engine, it propagates the givens.
    dfs: Option<Member<Dfs>>,
}

impl Portfolio {
    pub fn new(strategy: Strategy) -> Self {
        Self { strategy, batch_lanes: None, dfs: None }
    }

    /// For one puzzle, whose solutions are not shown.
    pub fn count(&mut self, request: Request) -> Result<Tally> {
        let mut listener = Listener::new(|_| ControlFlow::Continue(()));
        self.run(request, &mut listener)?;
        Ok(listener.tally)
    }

    pub fn run(&mut self, request: Request, report: &mut dyn Report) -> Result<()> {
        let Request { givens, goal, stop } = request;
        let Self { strategy, batch_lanes, dfs } = self;
        let mut solve = |puzzle: usize, earlier: &Tally, report: &mut dyn Report| {
            let spent = Duration::from_secs_f64(earlier.seconds);
            let (started, watch) = (Instant::now(), stop.start().brought_forward(spent));
            let dfs = dfs.get_or_insert_with(|| Member::complete(strategy.dfs()));
            let (shown, engine) = (strategy.compiled.network.variables(), strategy.engine);
            let collector = Collector::new(goal, shown, engine != Engine::Dfs, report);
            let mut run = Run { strategy, dfs, collector, watch };
            let mut tally = run.search(givens.only(puzzle))?;
            tally.method = match engine {
                Engine::Learn => Method::Learn,
                Engine::Lanes => Method::Lanes,
                Engine::Auto | Engine::Dfs => tally.method,
            };
            tally.add_counters(earlier);
            tally.seconds = earlier.seconds + started.elapsed().as_secs_f64();
            run.collector.finish(&tally);
            Ok(())
        };

        // Setting up lanes counts towards the first puzzle.
        let mut setup_seconds = 0.0;
        let set_up = || {
            let (started, lanes) = (Instant::now(), strategy.batch_lanes());
            setup_seconds = started.elapsed().as_secs_f64();
            lanes
        };
        let is_wanted = strategy.wants_batch_lanes(request);
        let Some(Some(lanes)) = is_wanted.then(|| batch_lanes.get_or_insert_with(set_up)) else {
            let mut begun = (0..givens.len()).take_while(|_| !stop.is_cancelled());
            return begun.try_for_each(|puzzle| solve(puzzle, &Tally::default(), report));
        };
        lanes.run_with(request, report, &mut |puzzle, tally, report| {
            let seconds = tally.seconds + std::mem::take(&mut setup_seconds);
            let tally = Tally { seconds, ..*tally };
            if tally.end == End::Stuck {
                return solve(puzzle, &tally, report);
            }
            report.finish(&tally);
            Ok(())
        })
    }
}

/// The search of one puzzle.
struct Run<'a> {
    strategy: &'a Strategy,
    dfs: &'a mut Member<Dfs>,
    collector: Collector<'a>,
    watch: Watch<'a>,
}

impl Run<'_> {
    /// Depth-first for a while, and then with whatever else suits it.
    fn search(&mut self, puzzle: Givens) -> Result<Tally> {
        let Self { strategy, dfs, collector, watch } = self;
        dfs.search.begin(puzzle, watch);
        dfs.reset();
        let head_start = if dfs.search.is_open() { strategy.head_start() } else { u64::MAX };
        let mut until = head_start.saturating_add(dfs.search.work());
        let mut tally = collector.run_alone(dfs, until, watch)?;
        if tally.end == End::Stuck && strategy.extends_head_start(&dfs.search) {
            until += strategy.settings.tuning.portfolio.extension;
            tally = collector.run_alone(dfs, until, watch)?;
        }
        let root = (tally.end == End::Stuck).then(|| dfs.search.posed_domains());
        let Some(root) = root.flatten() else { return Ok(tally) };

        let is_auto = strategy.engine == Engine::Auto;
        let uses_houses = strategy.settings.has_hidden_singles();
        let Some(residual) = Residual::new(&strategy.compiled, &root, uses_houses) else {
            let excess = format!("past the limit of {MAX_CANDIDATES} candidates for learning");
            return match watch.look() {
                Err(_) => Ok(Tally { end: End::Stopped, ..tally }),
                Ok(()) if is_auto => collector.run_alone(dfs, u64::MAX, watch),
                Ok(()) => Err(Error::limit(excess)),
            };
        };
        let selector = Selector::new(strategy, residual);
        let lanes = selector.lanes((&root, puzzle), collector.spots_every_repeat())?;
        if strategy.engine != Engine::Lanes && !collector.is_full() {
            return self.take_turns(&selector, lanes);
        }
        match lanes {
            Some(lanes) => collector.run_alone(&mut Member::complete(lanes), u64::MAX, watch),
            None if is_auto => collector.run_alone(dfs, u64::MAX, watch),
            None => Err(Error::limit("lanes cannot search this puzzle: it is too large")),
        }
    }

    /// The tally has the counters of all members, and the method of the one that settled it.
    fn take_turns(&mut self, selector: &Selector, lanes: Option<SubtreeLanes>) -> Result<Tally> {
        let Self { strategy, dfs, collector, watch } = self;
        let mut dfs = selector.dfs_share(lanes.is_some(), dfs.found).map(|share| {
            (dfs.share, dfs.until) = (share, dfs.search.work());
            &mut **dfs as &mut AnyMember
        });
        let (mut members, mut extras) = (selector.members(lanes, collector.goal), Vec::new());
        let mut scheduler = Scheduler::new(&strategy.settings.tuning.portfolio.rounds);
        let mut tally = Tally { end: End::Stuck, ..Tally::default() };
        while tally.end == End::Stuck {
            let spare = selector.spare_threads(scheduler.elapsed);
            extras.extend((extras.len()..spare).map_while(|number| selector.extra_learner(number)));
            let all = (members.iter_mut().map(Box::as_mut))
                .chain(dfs.as_deref_mut())
                .chain(extras.iter_mut().filter(|_| spare > 0).map(Box::as_mut));
            tally.end = scheduler.round(all, spare > 0, watch, |member, watch| {
                let end = collector.take_turn(member, watch);
                tally.method = member.search.tally().method;
                end
            })?;
        }
        if tally.end == End::Stopped && !collector.is_full() {
            tally.method = members[0].search.tally().method;
        }
        let all = members.iter().chain(&extras).map(Box::as_ref).chain(dfs.as_deref());
        all.for_each(|member| tally.add_counters(&member.search.tally()));
        Ok(tally)
    }
}
