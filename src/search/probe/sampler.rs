//! Random walks down the search tree (Knuth, Mathematics of Computation, 1975).
//!
//! A walk that ends in a solution weighs the product of the choices that it had, and any other
//! weighs nothing. Each solution is reached with the inverse of its weight as its probability, so
//! the mean weight is the number of solutions.

use std::sync::Arc;

use rand::Rng;
use rand::seq::IndexedRandom;

use super::{Abort, Ledger, Limit};
use crate::engine::Var;
use crate::network::Network;
use crate::search::propagation::Rule;
use crate::search::walk::{Step, Walk};
use crate::search::{Dfs, Recipe};
use crate::stop::{Stopped, Watch};

/// With this many values or fewer, each is tried before one is drawn, which spares most dead ends.
const MAX_TRIED_VALUES: usize = 3;

pub(crate) struct Sampler {
    network: Arc<Network>,
    dfs: Dfs,
    /// The mark of the puzzle's fixpoint, unless it has no solution.
    root: Option<usize>,
}

impl Sampler {
    pub fn new(recipe: &Recipe, limits: &[Limit], ledger: &mut Ledger) -> Result<Self, Stopped> {
        let mut dfs = recipe.dfs(Rule::FOR_SEARCH);
        let root = dfs.begin_within(limits, &mut ledger.watch)?;
        Ok(Self { network: Arc::clone(&recipe.compiled.network), dfs, root })
    }

    /// The natural logarithm of one walk's weight, or `None` at a dead end.
    pub fn walk(
        &mut self,
        random: &mut impl Rng,
        ledger: &mut Ledger,
    ) -> Result<Option<f64>, Abort> {
        let (before, weight) = (self.dfs.effort(), self.descend(random, &mut ledger.watch));
        ledger.add(before, self.dfs.effort());
        weight
    }

    fn descend(&mut self, random: &mut impl Rng, watch: &mut Watch) -> Result<Option<f64>, Abort> {
        watch.step()?;
        let Some(mut mark) = self.root else { return Ok(None) };
        self.dfs.begin_at(mark, |_| Ok(()), watch)?;
        let (mut weight, mut values) = (0.0, Vec::new());
        while let Some(var) = self.tightest() {
            values.clear();
            values.extend(self.dfs.domains().values(var));
            let mut enter = |value| self.dfs.begin_at(mark, |it| it.assign(var, value), watch);
            if values.len() <= MAX_TRIED_VALUES {
                for place in (0..values.len()).rev() {
                    if enter(values[place])?.is_none() {
                        values.swap_remove(place);
                    }
                }
            }
            let entered = values.choose(random).map(|&value| enter(value)).transpose()?;
            let Some(deeper) = entered.flatten() else { return Ok(None) };
            (mark, weight) = (deeper, weight + (values.len() as f64).ln());
        }
        // Only helpers are left, and any values that fit will do.
        match self.dfs.next(u64::MAX, watch)? {
            Step::Stopped => Err(Abort::Stopped),
            step => Ok((step == Step::Solution).then_some(weight)),
        }
    }

    fn tightest(&self) -> Option<Var> {
        let domains = self.dfs.domains();
        let open = self.network.variables().iter().copied().filter(|&var| !domains.is_fixed(var));
        open.min_by_key(|&var| domains.size(var))
    }
}
