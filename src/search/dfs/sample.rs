//! Random paths down the search tree (Knuth, Mathematics of Computation, 1975).
//!
//! A path that ends in a solution weighs the product of the choices that it had, and any other
//! weighs nothing. Each solution is reached with the inverse of its weight as its probability, so
//! the mean weight is the number of solutions.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::Dfs;
use crate::engine::{Literal, Var};
use crate::error::Result;
use crate::search::interface::{Search, Step};
use crate::search::{Decision, End, Monitor};
use crate::stop::{Stopped, Timer};

/// With this many values or fewer, each is tried before one is drawn, which spares most dead ends.
const MAX_TRIED_VALUES: usize = 3;

impl Dfs {
    /// The natural logarithm of the weight of one path below the puzzle that was posed, or `None`
    /// at a dead end.
    pub fn sample(&mut self, random: &mut impl Rng, monitor: &mut Monitor) -> Result<Option<f64>> {
        let (before, weight) = (self.stats(), descend(self, random, &mut monitor.timer));
        monitor.stats.add_between(before, self.stats());
        weight
    }
}

fn descend(dfs: &mut Dfs, random: &mut impl Rng, timer: &mut Timer) -> Result<Option<f64>> {
    timer.step()?;
    let Some(mut mark) = dfs.posed else { return Ok(None) };
    dfs.begin_at(mark, |_| Ok(()), timer);
    dfs.standing()?;
    let (mut weight, mut choices) = (0.0, Vec::new());
    while let Some(var) = tightest(dfs) {
        choices.clear();
        if dfs.domains().is_interval(var) {
            let Decision(half) = Decision::lower_half(dfs.domains(), var);
            choices.extend([half, !half]);
        } else {
            choices.extend(dfs.domains().values(var).map(|value| Literal::Is(var, value)));
        }
        let mut enter = |choice| {
            dfs.begin_at(mark, |it| it.impose(choice), timer);
            dfs.standing()
        };
        if choices.len() <= MAX_TRIED_VALUES {
            for place in (0..choices.len()).rev() {
                if enter(choices[place])?.is_none() {
                    choices.swap_remove(place);
                }
            }
        }
        let entered = choices.choose(random).map(|&choice| enter(choice)).transpose()?;
        let Some(deeper) = entered.flatten() else { return Ok(None) };
        (mark, weight) = (deeper, weight + (choices.len() as f64).ln());
    }
    // Only helpers are left, and any values that fit will do.
    match dfs.next(u64::MAX, timer)? {
        Step::End(End::Stopped) => Err(Stopped.into()),
        step => Ok((step == Step::Solution).then_some(weight)),
    }
}

fn tightest(dfs: &Dfs) -> Option<Var> {
    let domains = dfs.domains();
    let open = dfs.network.variables().iter().copied().filter(|&var| !domains.is_fixed(var));
    open.min_by_key(|&var| domains.size(var))
}
