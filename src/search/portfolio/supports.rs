//! Finds the values that each variable takes in some solution.
//!
//! Every solution settles all its values at once, and the values that none has shown yet are
//! the hints. First comes one search of the whole tree, cut off wherever no such value is left,
//! which costs a tight puzzle no more than proving it unique. A loose puzzle wastes that search on
//! solutions with nothing new, and then each value that is left gets a question of its own.

use std::cell::Cell;
use std::sync::Arc;

use hashbrown::HashSet;

use super::Prober;
use crate::engine::Var;
use crate::error::Result;
use crate::search::policy::{Hints, SomeHint};
use crate::search::{Abort, Literal, Monitor, Restriction, Strategy};

/// For counts, solutions are listed only while they hold at most this many values.
const MAX_LISTED_VALUES: u64 = 1 << 22;

/// By shown variable, in rising order.
pub(crate) struct Supports {
    /// The values of the solutions that were found.
    pub supported: Vec<Vec<i64>>,
    /// The values that are neither supported nor refuted.
    pub undecided: Vec<Vec<i64>>,
}

impl Supports {
    /// It ends early, with values undecided, if it is stopped. `progress` hears how many values
    /// are decided, and of how many.
    pub fn new(
        strategy: &Strategy,
        restrictions: &[Restriction],
        progress: &dyn Fn(u64, u64),
        monitor: &mut Monitor,
    ) -> Result<Self> {
        let network = &strategy.compiled.network;
        let (shown, hints) = (network.variables(), Arc::new(Hints::new(&strategy.compiled)));
        hints.set_all(true);
        let (shared, vars) = (Arc::clone(&hints), shown.to_vec());
        let mut pruning = strategy.clone();
        pruning.settings.propagators.push(Arc::new(move || {
            Box::new(SomeHint { hints: Arc::clone(&shared), vars: vars.clone() })
        }));
        let mut prober = Prober::with_hints(pruning, Arc::clone(&hints));

        let is_posed = prober.pose(restrictions, monitor).is_ok();
        let domains = prober.domains();
        let possible = |&var: &Var| match (is_posed, &domains) {
            (false, _) => network.values(var).iter().collect(),
            (true, None) => Vec::new(),
            (true, Some(domains)) => domains.values(var).collect(),
        };
        let mut supports = Self {
            supported: vec![Vec::new(); shown.len()],
            undecided: shown.iter().map(possible).collect(),
        };
        if is_posed {
            let first_budget = strategy.settings.tuning.prober.first_budget;
            Abort::unless_stopped(supports.decide(&mut prober, first_budget, progress, monitor))?;
        }
        supports.supported.iter_mut().for_each(|values| values.sort_unstable());
        for (values, &var) in supports.undecided.iter_mut().zip(shown) {
            values.retain(|&value| hints.has(var, value));
        }
        Ok(supports)
    }

    /// A value is decided once it is no longer hinted.
    fn decide(
        &mut self,
        prober: &mut Prober,
        mut budget: u64,
        progress: &dyn Fn(u64, u64),
        monitor: &mut Monitor,
    ) -> Result<(), Abort> {
        let (network, hints) = (Arc::clone(prober.network()), Arc::clone(&prober.hints));
        let shown = network.variables();
        let total = self.undecided.iter().map(Vec::len).sum::<usize>() as u64;
        let (left, repeats) = (Cell::new(total), Cell::new(0));
        let mut record = |solution: &[i64]| {
            let before = left.get();
            for (supported, &var) in self.supported.iter_mut().zip(shown) {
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

        let mut open: Vec<(Var, &[i64])> =
            shown.iter().copied().zip(self.undecided.iter().map(Vec::as_slice)).collect();
        // Refuting a value of a small domain is the likeliest to fix a variable.
        open.sort_by_key(|(_, values)| values.len());
        while left.get() > 0 {
            let pairs =
                open.iter().flat_map(|&(var, values)| values.iter().map(move |&v| (var, v)));
            for (var, value) in pairs.filter(|&(var, value)| hints.has(var, value)) {
                let literal = Some(Literal::is(var, value));
                if prober.count(literal, 1, |work| work > budget, &mut record, monitor)? == Some(0)
                {
                    hints.set(var, value, false);
                    left.set(left.get() - 1);
                    prober.establish(Literal::is_not(var, value), monitor)?;
                }
                progress(total - left.get(), total);
            }
            budget = budget.saturating_mul(4);
        }
        Ok(())
    }

    /// For each value that is supported, the number of its solutions up to `cap`. A count that was
    /// stopped is `None`.
    pub fn counts(
        &self,
        strategy: &Strategy,
        restrictions: &[Restriction],
        cap: u64,
        progress: &dyn Fn(u64, u64),
        monitor: &mut Monitor,
    ) -> Result<Vec<Vec<Option<u64>>>> {
        let mut counts: Vec<_> =
            self.supported.iter().map(|supported| vec![None; supported.len()]).collect();
        let mut prober = Prober::new(strategy);
        let shown = strategy.compiled.network.variables();
        let mut count_all = || {
            prober.pose(restrictions, monitor)?;
            let room = MAX_LISTED_VALUES / shown.len().max(1) as u64;
            let most =
                cap.saturating_mul(strategy.settings.tuning.prober.listed_per_cap).min(room).max(1);
            let mut listed = HashSet::<Vec<i64>>::new();
            let list = |solution: &[i64]| {
                listed.insert(shown.iter().map(|var| solution[var.index()]).collect());
            };
            let are_all = prober.count(None, most, |_| false, list, monitor)? < Some(most);

            let total = self.supported.iter().map(Vec::len).sum::<usize>() as u64;
            let mut done = 0;
            for (position, (supported, counts)) in
                self.supported.iter().zip(&mut counts).enumerate()
            {
                for (&value, count) in supported.iter().zip(counts) {
                    let known = listed.iter().filter(|row| row[position] == value).count() as u64;
                    *count = if are_all || known >= cap {
                        Some(known.min(cap))
                    } else {
                        let literal = Some(Literal::is(shown[position], value));
                        prober.count(literal, cap, |_| false, |_| {}, monitor)?
                    };
                    done += 1;
                    progress(done, total);
                }
            }
            Ok(())
        };
        Abort::unless_stopped(count_all())?;
        Ok(counts)
    }
}
