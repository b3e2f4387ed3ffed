//! Trials one at a time in the store, for any network and any rules.

use super::store::TrialStore;
use crate::engine::{Block, Domains, Var};
use crate::search::propagation::halt::{Culprit, Halt};
use crate::stop::{Stopped, Watch};

pub(super) struct Serial {
    variables: usize,
    /// Scratch: the values being tried.
    values: Vec<i64>,
    /// Scratch: the blocks that every surviving trial so far has narrowed, and what they left.
    narrowed: Vec<(Var, usize, Block)>,
    /// Scratch: the variables that a trial narrowed, and by variable its size then, or else 0.
    touched: Vec<Var>,
    sizes: Vec<usize>,
}

impl Serial {
    pub fn new(variables: usize) -> Self {
        Self {
            variables,
            values: Vec::new(),
            narrowed: Vec::new(),
            touched: Vec::new(),
            sizes: vec![0; variables],
        }
    }

    /// Variables take turns until all have had one in which nothing was removed.
    pub fn shave(
        &mut self,
        store: &mut impl TrialStore,
        estimates: &mut [f64],
        watch: &mut Watch,
    ) -> Result<(), Halt> {
        let mut quiet_turns = 0;
        for var in (0..self.variables).map(Var::new).cycle() {
            if quiet_turns == self.variables {
                break;
            }
            quiet_turns += 1;
            if store.domains().is_fixed(var) {
                continue;
            } else if !self.try_values(store, var, estimates, watch)? {
                return Err(Halt::Conflict(Culprit::Pair([var, var])));
            } else if !self.narrowed.is_empty() {
                store.narrow(&self.narrowed, watch)?;
                quiet_turns = 0;
            }
        }
        Ok(())
    }

    pub fn survey(
        &mut self,
        store: &mut impl TrialStore,
        estimates: &mut [f64],
        watch: &mut Watch,
    ) -> Result<(), Stopped> {
        for var in (0..self.variables).map(Var::new) {
            if !store.domains().is_fixed(var) {
                self.try_values(store, var, estimates, watch)?;
            }
        }
        Ok(())
    }

    /// Says whether any value survives.
    fn try_values(
        &mut self,
        store: &mut impl TrialStore,
        var: Var,
        estimates: &mut [f64],
        watch: &mut Watch,
    ) -> Result<bool, Stopped> {
        let mark = store.domains().trail().len();
        self.values.clear();
        self.values.extend(store.domains().values(var));
        store.count_trials(self.values.len());
        self.narrowed.clear();
        let (mut has_survivor, mut estimate) = (false, 0.0);
        for index in 0..self.values.len() {
            let survives = store.begin_trial(var, self.values[index], watch);
            if survives == Ok(true) {
                self.note_survivor(store.domains(), mark, !has_survivor);
                if !estimates.is_empty() {
                    self.note_sizes(store.domains(), mark);
                }
            }
            store.end_trial(mark);
            if survives? {
                let domains = store.domains();
                self.narrowed.retain(|&(var, block, kept)| kept != domains.block(var, block));
                let shrinkage = |var: Var| {
                    std::mem::take(&mut self.sizes[var.index()]) as f64 / domains.size(var) as f64
                };
                estimate += self.touched.drain(..).map(shrinkage).product::<f64>();
                has_survivor = true;
            }
        }
        estimates.get_mut(var.index()).into_iter().for_each(|known| *known = estimate);
        Ok(has_survivor)
    }

    fn note_survivor(&mut self, domains: &Domains, mark: usize, is_first: bool) {
        let changes = &domains.trail()[mark..];
        if is_first {
            self.narrowed.extend(changes.iter().map(|c| (c.var, usize::from(c.block), 0)));
        }
        self.narrowed.iter_mut().for_each(|(var, at, kept)| *kept |= domains.block(*var, *at));
    }

    fn note_sizes(&mut self, domains: &Domains, mark: usize) {
        for var in domains.trail()[mark..].iter().map(|change| change.var) {
            if std::mem::replace(&mut self.sizes[var.index()], domains.size(var)) == 0 {
                self.touched.push(var);
            }
        }
    }
}
