//! Lets several searches of one puzzle take turns, by counted work.
//!
//! In a round each member is given its share of the work, and takes a turn. Threads only take each
//! member's next step ahead of time. The steps are still read in a fixed order, so the result is the
//! same with any number of threads.

use std::ops::{ControlFlow, RangeInclusive};

use crate::error::Result;
use crate::platform::threads;
use crate::search::interface::{Search, Step};
use crate::search::{End, Tally};
use crate::stop::Watch;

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

    /// Has `take_turn` drive each member that has a share, up to that member's `until`. The round
    /// ends as [`End::Stuck`] if every turn does, and otherwise as the first turn that does not.
    pub fn round<'m, 's: 'm>(
        &mut self,
        members: impl Iterator<Item = &'m mut AnyMember<'s>>,
        is_parallel: bool,
        watch: &mut Watch,
        mut take_turn: impl FnMut(&mut AnyMember<'s>, &mut Watch) -> Result<End>,
    ) -> Result<End> {
        let elapsed = self.elapsed;
        let length = (elapsed / 4).clamp(*self.rounds.start(), *self.rounds.end());
        self.elapsed += length;
        let mut members = members.filter_map(|member| {
            let share = member.share.at(elapsed);
            member.until += (share * length as f64) as u64;
            (share > 0.0).then_some(member)
        });
        let step_ahead = |member: &'m mut AnyMember<'s>| {
            member.ahead = Some(member.search.next(member.until, &mut watch.clone()));
            member
        };
        let ahead = if is_parallel { threads::map(&mut members, step_ahead) } else { Vec::new() };
        for member in ahead.into_iter().chain(members) {
            let end = take_turn(member, watch)?;
            if end != End::Stuck {
                return Ok(end);
            }
        }
        Ok(if watch.look().is_ok() { End::Stuck } else { End::Stopped })
    }
}

/// A member's share of each round, which may change once.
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

/// What a member's solutions are used for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    /// It finds every solution.
    Enumerate,
    /// It cannot find them all, and leaves with its first.
    FindFirst,
    /// It runs only on a spare thread, so it may not decide which solutions are shown. It is heard
    /// only if it finds that there is at most one.
    ProveUnique,
    /// Likewise, but only if it finds that there is none.
    ProveUnsolvable,
}

/// A search, with its place in the schedule.
pub(super) struct Member<S: ?Sized> {
    pub purpose: Purpose,
    pub share: Share,
    /// The work at which its turn ends.
    pub until: u64,
    /// The solutions that it has found.
    pub found: u64,
    /// The one solution of a member that is to prove it unique.
    pub held: Option<Vec<i64>>,
    /// The step that a thread has taken for it.
    ahead: Option<Result<Step>>,
    pub search: S,
}

pub(super) type AnyMember<'a> = Member<dyn Search + Send + 'a>;

impl<S: Search> Member<S> {
    pub fn new(search: S, purpose: Purpose, share: Share) -> Self {
        Self { purpose, share, until: 0, found: 0, held: None, ahead: None, search }
    }

    /// A member that finds every solution, and has yet to be given a share.
    pub fn complete(search: S) -> Self {
        Self::new(search, Purpose::Enumerate, Share::NONE)
    }

    /// Call once the search has started again, on another puzzle or assumption.
    pub fn reset(&mut self) {
        (self.until, self.found, self.ahead) = (self.search.work(), 0, None);
    }
}

impl<S: Search + ?Sized> Member<S> {
    /// Shows `visit` each solution, until that breaks or the search ends. One whose work reaches
    /// `until` ends as [`End::Stuck`], and can be driven further.
    #[inline]
    pub fn drive(
        &mut self,
        until: u64,
        watch: &mut Watch,
        mut visit: impl FnMut(&mut Self) -> ControlFlow<End>,
    ) -> Result<End> {
        loop {
            let step = self.ahead.take().unwrap_or_else(|| self.search.next(until, watch))?;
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

/// A search that is set up at its first turn, since that can take longer than another member needs
/// to finish.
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
    fn next(&mut self, until: u64, watch: &mut Watch) -> Result<Step> {
        self.search.get_or_insert_with(&self.make).next(until, watch)
    }

    fn solution(&self, into: &mut Vec<i64>) {
        self.search.iter().for_each(|search| search.solution(into));
    }

    fn work(&self) -> u64 {
        self.search.as_ref().map_or(0, S::work)
    }

    fn tally(&self) -> Tally {
        self.search.as_ref().map(S::tally).unwrap_or_default()
    }
}
