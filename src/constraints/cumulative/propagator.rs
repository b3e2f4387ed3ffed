//! Time-tabling, with pointwise reasons (Schutt, Feydy, Stuckey and Wallace, Constraints 2011).
//!
//! From its latest start to its earliest end a task is sure to run. Those *compulsory parts* add up
//! to a profile, and no task may start where it would raise that past the capacity.

use super::Cumulative;
use crate::constraints::Primitive;
use crate::constraints::shared::add_bounds;
use crate::engine::{Conflict, Domains, Literal, Propagator, Reason, Var, cost};

/// A start moves by its duration at a time, so that one moment explains each move. If it has more
/// than so many to make, it jumps, and gets the default reason.
const MAX_STEPS: i64 = 256;

/// What is used from one time up to another.
#[derive(Clone, Copy)]
struct Usage {
    from: i64,
    to: i64,
    height: i128,
}

impl Usage {
    fn covers(self, time: i64) -> bool {
        (self.from..self.to).contains(&time)
    }
}

pub struct TimeTable {
    tasks: Cumulative,
    /// Scratch, by task: its least duration, and its compulsory part, which may be empty.
    parts: Vec<(i64, Usage)>,
    /// Scratch: when the height changes and by how much, and what it is in between, unless 0.
    changes: Vec<(i64, i64)>,
    profile: Vec<Usage>,
}

impl TimeTable {
    pub fn new(tasks: Cumulative) -> Self {
        Self { tasks, parts: Vec::new(), changes: Vec::new(), profile: Vec::new() }
    }

    fn add_up(&mut self, domains: &Domains) {
        let Self { tasks, parts, changes, profile } = self;
        parts.clear();
        changes.clear();
        profile.clear();
        for ((&start, &duration), &need) in
            tasks.starts.iter().zip(&tasks.durations).zip(&tasks.needs)
        {
            let (duration, need) = (domains.min(duration).max(0), domains.min(need).max(0));
            let (from, to) = (domains.max(start), domains.min(start) + duration);
            parts.push((duration, Usage { from, to, height: need.into() }));
            if from < to && need > 0 {
                changes.extend([(from, need), (to, -need)]);
            }
        }
        changes.sort_unstable_by_key(|change| change.0);
        let mut height = 0;
        for pair in changes.windows(2) {
            let (from, to) = (pair[0].0, pair[1].0);
            height += i128::from(pair[0].1);
            profile.extend((from < to && height > 0).then_some(Usage { from, to, height }));
        }
    }

    /// Moves the bounds of a start past the times that have no room for its task.
    fn fit(&self, task: usize, capacity: i128, domains: &mut Domains) -> Result<(), Conflict> {
        let (start, (duration, own)) = (self.tasks.starts[task], self.parts[task]);
        let is_full = |it: &Usage| it.height + own.height > capacity && !own.covers(it.from);
        let step = |left: i64| if left / MAX_STEPS > duration { left } else { left.min(duration) };
        let (from, to) = (domains.min(start), domains.max(start) + duration);
        let near = &self.profile[self.profile.partition_point(|it| it.to <= from)..];
        let near = &near[..near.partition_point(|it| it.from < to)];
        for usage in near {
            if usage.from >= domains.min(start) + duration {
                break;
            }
            while let earliest = domains.min(start)
                && earliest < usage.to
                && is_full(usage)
            {
                domains.restrict(start, earliest + step(usage.to - earliest), i64::MAX)?;
            }
        }
        for usage in near.iter().rev() {
            if usage.to <= domains.max(start) {
                break;
            }
            while let latest = domains.max(start)
                && latest + duration > usage.from
                && is_full(usage)
            {
                domains.restrict(start, i64::MIN, latest - step(latest + duration - usage.from))?;
            }
        }
        Ok(())
    }

    /// Adds the tasks that need too much at one time, less those that the excess can spare.
    fn add_overload(&self, overload: Usage, capacity: i64, reason: &mut Reason) {
        let (tasks, time) = (&self.tasks, overload.from.midpoint(overload.to - 1));
        let mut running =
            Vec::from_iter((0..self.parts.len()).filter(|&it| self.parts[it].1.covers(time)));
        let assumed = reason.assumed().map(Literal::var);
        running.sort_by_key(|&it| (Some(tasks.starts[it]) == assumed, self.parts[it].1.height));
        let mut slack = overload.height - i128::from(capacity) - 1;
        for task in running {
            let (duration, Usage { height, .. }) = self.parts[task];
            if height <= slack {
                slack -= height;
                continue;
            }
            add_bounds(reason, tasks.starts[task], time + 1 - duration, time);
            add_bounds(reason, tasks.durations[task], duration, i64::MAX);
            add_bounds(reason, tasks.needs[task], height as i64, i64::MAX);
        }
        add_bounds(reason, tasks.capacity, i64::MIN, capacity + slack as i64);
    }
}

impl Propagator for TimeTable {
    fn scope(&self) -> Vec<Var> {
        self.tasks.vars()
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        for amount in self.tasks.amounts() {
            if domains.min(amount) < 0 {
                domains.restrict(amount, 0, i64::MAX)?;
            }
        }
        self.add_up(domains);
        domains.spend(self.parts.len() * self.profile.len())?;
        let peak = self.profile.iter().map(|it| it.height).max().unwrap_or(0);
        domains.restrict(self.tasks.capacity, peak.try_into().unwrap_or(i64::MAX), i64::MAX)?;
        let capacity = i128::from(domains.max(self.tasks.capacity));
        for (task, &(duration, own)) in self.parts.iter().enumerate() {
            let need = self.tasks.needs[task];
            if duration == 0 || peak + i128::from(domains.max(need)) <= capacity {
                continue;
            }
            if own.height > capacity || !domains.is_fixed(need) {
                let beside = self.profile.iter().filter(|it| own.covers(it.from));
                let others = beside.map(|it| it.height - own.height).max().unwrap_or(0);
                domains.restrict(need, 0, (capacity - others) as i64)?;
            }
            if own.height > 0 && own.to - own.from < duration {
                self.fit(task, capacity, domains)?;
            }
        }
        Ok(())
    }

    fn explain(&mut self, domains: &mut Domains, reason: &mut Reason) -> bool {
        if let Some(negative) = self.tasks.amounts().find(|&it| domains.max(it) < 0) {
            reason.push(Literal::AtMost(negative, -1));
            return true;
        }
        self.add_up(domains);
        let capacity = domains.max(self.tasks.capacity);
        let exceeds = |usage: &Usage| usage.height > capacity.into();
        if let Some(task) = self.parts.iter().position(|it| it.0 > 0 && exceeds(&it.1)) {
            add_bounds(reason, self.tasks.durations[task], 1, i64::MAX);
            add_bounds(reason, self.tasks.needs[task], capacity + 1, i64::MAX);
            add_bounds(reason, self.tasks.capacity, i64::MIN, capacity);
            return true;
        }
        let overload = self.profile.iter().copied().find(exceeds);
        overload.map(|overload| self.add_overload(overload, capacity, reason)).is_some()
    }

    fn cost(&self) -> u8 {
        cost::QUADRATIC
    }
}
