//! Random paths down the search tree (Knuth, Mathematics of Computation, 1975).
//!
//! A path weighs the product of the choices that it had. Each leaf is reached with the inverse of
//! its weight as its probability, so the mean weight is the number of leaves. If dead ends weigh
//! nothing, it is the number of solutions.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::Dfs;
use crate::engine::Literal;
use crate::error::Result;
use crate::search::interface::{Search, Step};
use crate::search::{Decision, End, Monitor};
use crate::stop::{Stopped, Timer};

/// With this many values or fewer, each is tried before one is drawn, which spares most dead ends.
const MAX_TRIED_VALUES: usize = 3;

/// A path from a fixpoint to a leaf.
pub(in crate::search) struct Path {
    /// The natural logarithm of the product of its choices.
    pub weight: f64,
    is_dead_end: bool,
}

impl Dfs {
    /// The natural logarithm of the weight of one path below the puzzle that was posed, or `None`
    /// at a dead end.
    pub fn sample(&mut self, random: &mut impl Rng, monitor: &mut Monitor) -> Result<Option<f64>> {
        let (before, weight) = (self.stats(), self.weigh_solution(random, &mut monitor.timer));
        monitor.stats.add_between(before, self.stats());
        weight
    }

    fn weigh_solution(&mut self, random: &mut impl Rng, timer: &mut Timer) -> Result<Option<f64>> {
        timer.step()?;
        let path = self.posed.map(|mark| self.descend(mark, random, timer)).transpose()?;
        let Some(Path { weight, is_dead_end: false }) = path else { return Ok(None) };
        // Only helpers are left, and any values that fit will do.
        match self.next(u64::MAX, timer)? {
            Step::End(End::Stopped) => Err(Stopped.into()),
            step => Ok((step == Step::Solution).then_some(weight)),
        }
    }

    pub(in crate::search) fn descend(
        &mut self,
        mut mark: usize,
        random: &mut impl Rng,
        timer: &mut Timer,
    ) -> Result<Path, Stopped> {
        self.begin_at(mark, |_| Ok(()), timer);
        self.standing()?;
        let (mut weight, mut choices) = (0.0, Vec::new());
        while let Some(var) = self.tightest().map(|at| self.order[at]) {
            choices.clear();
            if self.domains().is_interval(var) {
                let Decision(half) = Decision::lower_half(self.domains(), var);
                choices.extend([half, !half]);
            } else {
                choices.extend(self.domains().values(var).map(|value| Literal::Is(var, value)));
            }
            let mut enter = |choice| {
                self.begin_at(mark, |it| it.impose(choice), timer);
                self.standing()
            };
            if choices.len() <= MAX_TRIED_VALUES {
                for place in (0..choices.len()).rev() {
                    if enter(choices[place])?.is_none() {
                        choices.swap_remove(place);
                    }
                }
            }
            let entered = choices.choose(random).map(|&choice| enter(choice)).transpose()?;
            weight += (choices.len().max(1) as f64).ln();
            let Some(deeper) = entered.flatten() else {
                return Ok(Path { weight, is_dead_end: true });
            };
            mark = deeper;
        }
        Ok(Path { weight, is_dead_end: false })
    }

    /// The position of the open shown variable with the fewest values.
    pub(in crate::search) fn tightest(&self) -> Option<usize> {
        let (domains, shown) = (self.domains(), self.network.variables());
        let open = (0..shown.len()).filter(|&at| !domains.is_fixed(shown[at]));
        open.min_by_key(|&at| domains.size(shown[at]))
    }
}
