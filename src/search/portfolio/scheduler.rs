//! Lets several searches of one puzzle take turns, by counted work.
//!
//! In a round each competitor is given its share of the work, and takes a turn. Threads only take
//! each competitor's next step ahead of time. The steps are still read in a fixed order, so the
//! result is the same with any number of threads.

use std::ops::{ControlFlow, RangeInclusive};

use crate::error::Result;
use crate::platform::threads;
use crate::search::interface::{Search, Step};
use crate::search::{End, Stats};
use crate::stop::Timer;

pub(super) struct Scheduler {
    /// The work of a whole share in one round, at the least and at the most.
    rounds: RangeInclusive<u64>,
    /// The work of a whole share in all the rounds so far.
    pub elapsed: u64,
}

impl Scheduler {
    pub fn new(rounds: &RangeInclusive<u64>) -> Self {
        Self { rounds: rounds.clone(), elapsed: 0 }
    }

    /// Has `take_turn` drive each competitor that has a share, up to that competitor's `until`. The
    /// round ends as [`End::Paused`] if every turn does, and otherwise as the first turn that does
    /// not.
    pub fn round<'m, 's: 'm>(
        &mut self,
        competitors: impl Iterator<Item = &'m mut AnyCompetitor<'s>>,
        is_parallel: bool,
        timer: &mut Timer,
        mut take_turn: impl FnMut(&mut AnyCompetitor<'s>, &mut Timer) -> Result<End>,
    ) -> Result<End> {
        let elapsed = self.elapsed;
        let length = (elapsed / 4).clamp(*self.rounds.start(), *self.rounds.end());
        self.elapsed += length;
        let mut competitors = competitors.filter_map(|competitor| {
            let share = competitor.share.at(elapsed);
            competitor.until += (share * length as f64) as u64;
            (share > 0.0).then_some(competitor)
        });
        let step_ahead = |competitor: &'m mut AnyCompetitor<'s>| {
            competitor.ahead = Some(competitor.search.next(competitor.until, &mut timer.clone()));
            competitor
        };
        let ahead =
            if is_parallel { threads::map(&mut competitors, step_ahead) } else { Vec::new() };
        for competitor in ahead.into_iter().chain(competitors) {
            let end = take_turn(competitor, timer)?;
            if end != End::Paused {
                return Ok(end);
            }
        }
        Ok(if timer.look().is_ok() { End::Paused } else { End::Stopped })
    }
}

/// A competitor's share of each round, which may change once.
#[derive(Clone, Copy)]
pub(super) struct Share {
    pub early: f64,
    /// The elapsed work at which it changes.
    pub change_at: u64,
    pub late: f64,
}

impl Share {
    pub const NONE: Self = Self::steady(0.0);

    pub const fn steady(share: f64) -> Self {
        Self { early: share, change_at: 0, late: share }
    }

    fn at(self, elapsed: u64) -> f64 {
        if elapsed < self.change_at { self.early } else { self.late }
    }
}

/// What a competitor's solutions are used for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    /// It finds every solution.
    Enumerate,
    /// Another lists many solutions faster, so it leaves rather than be the one that goes on alone.
    FindFew,
    /// It cannot find them all, and leaves with its first.
    FindFirst,
    /// It runs only on a spare thread, so it may not decide which solutions are shown. It is heard
    /// only if it finds that there is at most one.
    ProveUnique,
    /// Likewise, but only if it finds that there is none.
    ProveUnsolvable,
}

/// A search, with its place in the schedule.
pub(super) struct Competitor<S: ?Sized> {
    pub purpose: Purpose,
    pub share: Share,
    /// The work at which its turn ends.
    pub until: u64,
    /// The solutions that it has found.
    pub found: u64,
    /// The one solution of a competitor that is to prove it unique.
    pub held: Option<Vec<i64>>,
    /// The step that a thread has taken for it.
    ahead: Option<Result<Step>>,
    pub search: S,
}

pub(super) type AnyCompetitor<'a> = Competitor<dyn Search + Send + 'a>;

impl<S: Search> Competitor<S> {
    pub fn new(search: S, purpose: Purpose, share: Share) -> Self {
        Self { purpose, share, until: 0, found: 0, held: None, ahead: None, search }
    }

    /// A competitor that finds every solution, and has yet to be given a share.
    pub fn complete(search: S) -> Self {
        Self::new(search, Purpose::Enumerate, Share::NONE)
    }

    /// Call once the search has started again, on another puzzle or assumption.
    pub fn reset(&mut self) {
        (self.until, self.found, self.ahead) = (self.search.work(), 0, None);
    }
}

impl<S: Search + ?Sized> Competitor<S> {
    /// Shows `visit` each solution, until that breaks or the search ends. One whose work reaches
    /// `until` ends as [`End::Paused`], and can be driven further.
    #[inline]
    pub fn drive(
        &mut self,
        until: u64,
        timer: &mut Timer,
        mut visit: impl FnMut(&mut Self) -> ControlFlow<End>,
    ) -> Result<End> {
        loop {
            let step = self.ahead.take().unwrap_or_else(|| self.search.next(until, timer))?;
            if let Step::End(end) = step {
                return Ok(end);
            }
            self.found += 1;
            if let ControlFlow::Break(end) = visit(self) {
                return Ok(end);
            }
        }
    }
}

/// A search that is set up at its first turn, since that can take longer than another competitor
/// needs to finish.
pub(super) struct Lazy<S, F> {
    search: Option<S>,
    make: F,
}

impl<S, F: Fn() -> S> Lazy<S, F> {
    pub fn new(make: F) -> Self {
        Self { search: None, make }
    }
}

impl<S: Search, F: Fn() -> S> Search for Lazy<S, F> {
    fn next(&mut self, until: u64, timer: &mut Timer) -> Result<Step> {
        self.search.get_or_insert_with(&self.make).next(until, timer)
    }

    fn solution(&self, into: &mut Vec<i64>) {
        self.search.iter().for_each(|search| search.solution(into));
    }

    fn work(&self) -> u64 {
        self.search.as_ref().map_or(0, S::work)
    }

    fn stats(&self) -> Stats {
        self.search.as_ref().map(S::stats).unwrap_or_default()
    }
}
