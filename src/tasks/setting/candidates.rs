//! The values that each variable takes in some solution.
//!
//! Every solution settles all its values at once, and the values that none has shown yet are
//! the hints. First comes one search of the whole tree, cut off wherever no such value is left,
//! which costs a tight puzzle no more than proving it unique. A loose puzzle wastes that search on
//! solutions with nothing new, and then each value that is left gets a question of its own.

use std::cell::Cell;
use std::sync::Arc;

use hashbrown::HashSet;

use super::Setter;
use crate::engine::{Literal, Var};
use crate::error::Result;
use crate::search::Prober;
use crate::stop::unless_stopped;

/// For counts, solutions are listed only while they hold at most this many values.
const MAX_LISTED_VALUES: u64 = 1 << 22;

/// The true candidates of a puzzle. Helpers have none.
#[derive(Clone, Debug)]
pub struct Candidates {
    /// By variable: its position in the lists below.
    positions: Vec<Option<usize>>,
    pub(crate) values: Vec<Vec<i64>>,
    pub(crate) undecided: Vec<Vec<i64>>,
    /// Beside each of `values`, if they were counted.
    pub(crate) counts: Option<Vec<Vec<Option<u64>>>>,
    /// What they were counted up to.
    pub(crate) cap: Option<u64>,
}

impl Candidates {
    /// The values that `var` takes in some solution, in rising order.
    pub fn values(&self, var: Var) -> &[i64] {
        self.position(var).map_or(&[], |position| &self.values[position])
    }

    /// The values that were neither found nor ruled out when time ran out.
    pub fn undecided(&self, var: Var) -> &[i64] {
        self.position(var).map_or(&[], |position| &self.undecided[position])
    }

    /// How many solutions give `var` one of its [`values`](Self::values), up to the cap, if they
    /// were counted. A count of 1 means that giving the value makes the puzzle unique.
    pub fn count(&self, var: Var, value: i64) -> Option<u64> {
        let place = self.values(var).binary_search(&value).ok()?;
        self.counts.as_ref()?[self.position(var)?][place]
    }

    /// Whether all was decided and counted in time.
    pub fn is_complete(&self) -> bool {
        self.undecided.iter().all(Vec::is_empty)
            && self.counts.iter().flatten().flatten().all(Option::is_some)
    }

    fn position(&self, var: Var) -> Option<usize> {
        *self.positions.get(var.index())?
    }
}

impl Setter<'_> {
    /// With a `cap`, the solutions of each candidate are counted up to it.
    pub fn candidates(&mut self, cap: Option<u64>) -> Result<Candidates> {
        if let Some(strategy) = &self.strategy.at_optimum(self.givens, &mut self.monitor)? {
            let mut setter = Setter { strategy, monitor: self.monitor.clone(), ..*self };
            return setter.candidates(cap).inspect(|_| self.monitor.stats = setter.stats());
        }
        let (network, strategy) = (self.network(), self.strategy.in_bits()?);
        strategy.compiled.require_bits("candidates", network.variables().iter().copied())?;
        let mut prober = Prober::seeking_hints(&strategy);
        let is_posed = prober.pose(&self.givens.restrictions(), &mut self.monitor).is_ok();
        let (shown, domains) = (network.variables(), prober.domains());
        let possible = |&var: &Var| match (is_posed, &domains) {
            (false, _) => network.values(var).iter().collect(),
            (true, None) => Vec::new(),
            (true, Some(domains)) => domains.values(var).collect(),
        };
        let mut undecided: Vec<Vec<i64>> = shown.iter().map(possible).collect();
        let mut values = vec![Vec::new(); shown.len()];
        if is_posed {
            unless_stopped(self.find_supports(&mut prober, &undecided, &mut values))?;
        }
        values.iter_mut().for_each(|values| values.sort_unstable());
        for (values, &var) in undecided.iter_mut().zip(shown) {
            values.retain(|&value| prober.hints.has(var, value));
        }
        let counts = cap.map(|cap| self.count_supports(&values, cap)).transpose()?;
        Ok(Candidates { positions: network.positions(), values, undecided, counts, cap })
    }

    /// Adds to `supported` those of the `possible` values that some solution has. A value is
    /// decided once it is no longer hinted.
    fn find_supports(
        &mut self,
        prober: &mut Prober,
        possible: &[Vec<i64>],
        supported: &mut [Vec<i64>],
    ) -> Result<()> {
        let (shown, hints) = (self.network().variables(), Arc::clone(&prober.hints));
        let Self { strategy, progress, monitor, .. } = self;
        let total = possible.iter().map(Vec::len).sum::<usize>() as u64;
        let (left, repeats) = (Cell::new(total), Cell::new(0));
        let mut record = |solution: &[i64]| {
            let before = left.get();
            for (supported, &var) in supported.iter_mut().zip(shown) {
                let value = solution[var.index()];
                if hints.has(var, value) {
                    hints.set(var, value, false);
                    supported.push(value);
                    left.set(left.get() - 1);
                }
            }
            repeats.set(repeats.get() + u64::from(left.get() == before));
        };

        // A question costs about as much as a solution, so this is when asking becomes cheaper.
        let is_wasteful = |_| {
            progress(total - left.get(), total);
            hints.cuts() + repeats.get() > left.get()
        };
        if prober.count(None, u64::MAX, is_wasteful, &mut record, monitor)?.is_some() {
            hints.set_all(false);
            return Ok(());
        }

        let mut open: Vec<_> = shown.iter().copied().zip(possible).collect();
        // Refuting a value of a small domain is the likeliest to fix a variable.
        open.sort_by_key(|(_, values)| values.len());
        let mut budget = strategy.settings().tuning.prober.first_budget;
        while left.get() > 0 {
            let pairs = open.iter().flat_map(|&(var, all)| all.iter().map(move |&it| (var, it)));
            for (var, value) in pairs.filter(|&(var, value)| hints.has(var, value)) {
                let (literal, gives_up) = (Some(Literal::Is(var, value)), |work| work > budget);
                if prober.count(literal, 1, gives_up, &mut record, monitor)? == Some(0) {
                    hints.set(var, value, false);
                    left.set(left.get() - 1);
                    prober.establish(Literal::IsNot(var, value), monitor)?;
                }
                progress(total - left.get(), total);
            }
            budget = budget.saturating_mul(4);
        }
        Ok(())
    }

    /// For each value, the number of its solutions up to `cap`. A count that was stopped is `None`.
    fn count_supports(&mut self, values: &[Vec<i64>], cap: u64) -> Result<Vec<Vec<Option<u64>>>> {
        let mut counts: Vec<_> = values.iter().map(|values| vec![None; values.len()]).collect();
        let (shown, mut prober) = (self.network().variables(), Prober::new(self.strategy));
        let wanted = cap.saturating_mul(self.strategy.settings().tuning.prober.listed_per_cap);
        let most = wanted.min(MAX_LISTED_VALUES / shown.len().max(1) as u64).max(1);
        let mut count_all = || {
            prober.pose(&self.givens.restrictions(), &mut self.monitor)?;
            let mut listed = HashSet::<Vec<i64>>::new();
            let list = |solution: &[i64]| {
                listed.insert(shown.iter().map(|var| solution[var.index()]).collect());
            };
            let are_all =
                prober.count(None, most, |_| false, list, &mut self.monitor)? < Some(most);

            let (total, mut done) = (values.iter().map(Vec::len).sum::<usize>() as u64, 0);
            for (position, counts) in counts.iter_mut().enumerate() {
                for (&value, count) in values[position].iter().zip(counts) {
                    let known = listed.iter().filter(|row| row[position] == value).count() as u64;
                    *count = if are_all || known >= cap {
                        Some(known.min(cap))
                    } else {
                        let literal = Some(Literal::Is(shown[position], value));
                        prober.count(literal, cap, |_| false, |_| {}, &mut self.monitor)?
                    };
                    done += 1;
                    (self.progress)(done, total);
                }
            }
            Ok(())
        };
        unless_stopped(count_all())?;
        Ok(counts)
    }
}
