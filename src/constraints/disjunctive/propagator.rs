//! Edge finding (Carlier and Pinson, 1989), in quadratic time.
//!
//! Some tasks must all run within a window. Another that starts no earlier than the window, and
//! does not fit in it too, comes after them. To deny that is to overload a window, so an overload
//! is the only reason there is.

use super::Disjunctive;
use crate::constraints::Primitive;
use crate::constraints::shared::add_bounds;
use crate::engine::{Conflict, Domains, Literal, Propagator, Reason, Var, cost};

/// When a task may run, if it takes its least duration.
#[derive(Clone, Copy)]
struct Window {
    earliest_start: i64,
    latest_end: i64,
    duration: i64,
    task: usize,
}

pub struct EdgeFinder {
    tasks: Disjunctive,
    /// Scratch, by earliest start.
    windows: Vec<Window>,
    /// Scratch, by window: how soon it and the later ones that are due can all be done.
    ends: Vec<i64>,
}

impl EdgeFinder {
    pub fn new(tasks: Disjunctive) -> Self {
        Self { ends: vec![0; tasks.starts.len()], windows: Vec::new(), tasks }
    }

    /// With time running backwards if they are `mirrored`.
    fn read_windows(&mut self, domains: &Domains, is_mirrored: bool) {
        let tasks = self.tasks.starts.iter().zip(&self.tasks.durations).enumerate();
        self.windows.clear();
        self.windows.extend(tasks.filter_map(|(task, (&start, &duration))| {
            let duration = Some(domains.min(duration)).filter(|&it| it > 0)?;
            let (from, to) = (domains.min(start), domains.max(start) + duration);
            let (earliest_start, latest_end) = if is_mirrored { (-to, -from) } else { (from, to) };
            Some(Window { earliest_start, latest_end, duration, task })
        }));
        self.windows.sort_unstable_by_key(|window| window.earliest_start);
    }

    /// Fills `ends` for the tasks that are due by a deadline. An error is the last window from
    /// which they cannot meet it.
    fn schedule(&mut self, deadline: i64) -> Result<(), usize> {
        let mut work = 0;
        for (at, window) in self.windows.iter().enumerate().rev() {
            work += if window.latest_end <= deadline { window.duration } else { 0 };
            self.ends[at] = if work > 0 { window.earliest_start + work } else { i64::MIN };
            if self.ends[at] > deadline {
                return Err(at);
            }
        }
        Ok(())
    }
}

impl Propagator for EdgeFinder {
    fn scope(&self) -> Vec<Var> {
        self.tasks.vars()
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        self.tasks.durations.iter().try_for_each(|&it| domains.restrict(it, 0, i64::MAX))?;
        for is_mirrored in [false, true] {
            self.read_windows(domains, is_mirrored);
            for due in 0..self.windows.len() {
                domains.spend(self.windows.len())?;
                let (deadline, mut done) = (self.windows[due].latest_end, i64::MIN);
                self.schedule(deadline).map_err(|_| Conflict)?;
                for (window, &end) in self.windows.iter().zip(&self.ends) {
                    done = done.max(end);
                    if done > window.earliest_start
                        && window.latest_end.min(done + window.duration) > deadline
                    {
                        let (low, high) = if is_mirrored {
                            (i64::MIN, -done - window.duration)
                        } else {
                            (done, i64::MAX)
                        };
                        domains.restrict(self.tasks.starts[window.task], low, high)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Of the windows that are overloaded, the one with the fewest tasks, made as wide as it can be.
    fn explain(&mut self, domains: &mut Domains, reason: &mut Reason) -> bool {
        if let Some(&negative) = self.tasks.durations.iter().find(|&&it| domains.max(it) < 0) {
            reason.push(Literal::AtMost(negative, -1));
            return true;
        }
        self.read_windows(domains, false);
        let overloads = (0..self.windows.len()).filter_map(|due| {
            let deadline = self.windows[due].latest_end;
            let first = self.schedule(deadline).err()?;
            let len = self.windows[first..].iter().filter(|it| it.latest_end <= deadline).count();
            Some((len, first, deadline, self.ends[first]))
        });
        let Some((_, first, deadline, end)) = overloads.min() else { return false };
        let from = self.windows[first].earliest_start;
        for window in self.windows[first..].iter().filter(|it| it.latest_end <= deadline) {
            add_bounds(reason, self.tasks.starts[window.task], from, end - 1 - window.duration);
            add_bounds(reason, self.tasks.durations[window.task], window.duration, i64::MAX);
        }
        true
    }

    fn cost(&self) -> u8 {
        cost::GRAPH
    }
}
