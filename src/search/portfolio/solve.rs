//! Solves or counts puzzles, by carrying out what [`auto`](super::auto) decides.

use std::time::Duration;

use super::auto::Selector;
use super::collector::Collector;
use super::scheduler::{AnyMember, Member, Scheduler};
use crate::error::{Error, Result};
use crate::platform::Instant;
use crate::search::interface::Search;
use crate::search::lanes::{BatchLanes, SubtreeLanes};
use crate::search::residual::{MAX_CANDIDATES, Residual};
use crate::search::{Dfs, End, Engine, Givens, Goal, Method, Report, Strategy, Tally};
use crate::stop::{Stop, Watch};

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

    pub fn run(
        &mut self,
        puzzles: Givens,
        goal: Goal,
        stop: &Stop,
        report: &mut dyn Report,
    ) -> Result<()> {
        let Self { strategy, batch_lanes, dfs } = self;
        let mut solve = |puzzle: usize, earlier: &Tally, report: &mut dyn Report| {
            let spent = Duration::from_secs_f64(earlier.seconds);
            let (started, mut watch) = (Instant::now(), stop.start().brought_forward(spent));
            let dfs = dfs.get_or_insert_with(|| Member::complete(strategy.dfs()));
            let (shown, engine) = (strategy.compiled.network.variables(), strategy.engine);
            let mut collector = Collector::new(goal, shown, engine != Engine::Dfs, report);
            let mut tally =
                search(strategy, dfs, puzzles.only(puzzle), &mut collector, &mut watch)?;
            tally.method = match engine {
                Engine::Learn => Method::Learn,
                Engine::Lanes => Method::Lanes,
                Engine::Auto | Engine::Dfs => tally.method,
            };
            tally.add_counters(earlier);
            tally.seconds = earlier.seconds + started.elapsed().as_secs_f64();
            collector.finish(&tally);
            Ok(())
        };

        // Setting up lanes counts towards the first puzzle.
        let mut setup_seconds = 0.0;
        let set_up = || {
            let (started, lanes) = (Instant::now(), strategy.batch_lanes());
            setup_seconds = started.elapsed().as_secs_f64();
            lanes
        };
        let is_wanted = strategy.wants_batch_lanes(puzzles, goal);
        let Some(Some(lanes)) = is_wanted.then(|| batch_lanes.get_or_insert_with(set_up)) else {
            let mut begun = (0..puzzles.len()).take_while(|_| !stop.is_cancelled());
            return begun.try_for_each(|puzzle| solve(puzzle, &Tally::default(), report));
        };
        lanes.run_with(puzzles, goal, stop, report, &mut |puzzle, tally, report| {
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

/// Searches one puzzle: depth-first for a while, and then with whatever else suits it.
fn search(
    strategy: &Strategy,
    dfs: &mut Member<Dfs>,
    puzzle: Givens,
    collector: &mut Collector,
    watch: &mut Watch,
) -> Result<Tally> {
    let is_open = dfs.search.begin(puzzle, watch);
    dfs.reset();
    let until = if is_open { strategy.head_start().saturating_add(dfs.work()) } else { u64::MAX };
    let mut end = collector.run_alone(dfs, until, watch)?;
    if end == End::Stuck && strategy.extends_head_start(&dfs.search) {
        end = collector.run_alone(
            dfs,
            until + strategy.settings.tuning.portfolio.extension,
            watch,
        )?;
    }
    let Some(root) = (end == End::Stuck).then(|| dfs.search.posed_domains()).flatten() else {
        return Ok(Tally { end, ..dfs.tally() });
    };

    let is_auto = strategy.engine == Engine::Auto;
    let uses_houses = strategy.settings.has_hidden_singles();
    let Some(candidates) = Residual::new(&strategy.compiled, &root, uses_houses) else {
        return match watch.look() {
            Err(_) => Ok(Tally { end: End::Stopped, ..dfs.tally() }),
            Ok(()) if is_auto => finish_alone(dfs, collector, watch),
            Ok(()) => Err(Error::limit(format!(
                "past the limit of {MAX_CANDIDATES} candidates for learning"
            ))),
        };
    };
    let selector = Selector::new(strategy, candidates);
    let lanes = selector.lanes((&root, puzzle), collector.spots_every_repeat())?;
    if strategy.engine != Engine::Lanes && !collector.is_full() {
        return take_turns(strategy, &selector, dfs, lanes, collector, watch);
    }
    match lanes {
        Some(lanes) => finish_alone(&mut Member::complete(lanes), collector, watch),
        None if is_auto => finish_alone(dfs, collector, watch),
        None => Err(Error::limit("lanes cannot search this puzzle: it is too large")),
    }
}

fn finish_alone(
    member: &mut Member<impl Search>,
    collector: &mut Collector,
    watch: &mut Watch,
) -> Result<Tally> {
    let end = collector.run_alone(member, u64::MAX, watch)?;
    Ok(Tally { end, ..member.tally() })
}

/// The tally has the counters of all members, and the method of the one that settled the puzzle.
fn take_turns(
    strategy: &Strategy,
    selector: &Selector,
    dfs: &mut Member<Dfs>,
    lanes: Option<SubtreeLanes>,
    collector: &mut Collector,
    watch: &mut Watch,
) -> Result<Tally> {
    let mut dfs = selector.dfs_share(lanes.is_some(), dfs.found).map(|share| {
        (dfs.share, dfs.until) = (share, dfs.work());
        dfs as &mut AnyMember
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
            tally.method = member.tally().method;
            end
        })?;
    }
    if tally.end == End::Stopped && !collector.is_full() {
        tally.method = members[0].tally().method;
    }
    let all = members.iter().chain(&extras).map(Box::as_ref).chain(dfs.as_deref());
    all.for_each(|member| tally.add_counters(&member.tally()));
    Ok(tally)
}
