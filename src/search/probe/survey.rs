//! Finds the values that each variable takes in some solution.
//!
//! Every solution settles all its values at once, and searches lean towards the values that none
//! has shown yet. First comes one walk of the whole tree, cut off wherever no such value is left,
//! which costs a tight puzzle no more than proving it unique. A loose puzzle wastes that walk on
//! solutions with nothing new, and then each value that is left gets a question of its own.

use std::cell::Cell;
use std::sync::Arc;

use hashbrown::HashSet;

use super::wishes::{SomeWish, Wishes};
use super::{Abort, Fact, Ledger, Limit, Prober};
use crate::engine::Var;
use crate::search::Recipe;

/// The work that a question gets at first. It grows until all are answered.
const FIRST_BUDGET: u64 = 200_000;
/// For counts, this many solutions for each one of the cap are listed before any question is asked.
const LISTED_PER_CAP: u64 = 32;
const MAX_LISTED_VALUES: u64 = 1 << 22;

/// By shown variable, in rising order.
pub(crate) struct Survey {
    /// The values of the solutions that were found.
    pub seen: Vec<Vec<i64>>,
    /// The values that are neither seen nor refuted.
    pub undecided: Vec<Vec<i64>>,
}

impl Survey {
    /// It ends early, with values undecided, if it is stopped. `progress` hears how many values
    /// are decided, and of how many.
    pub fn new(
        mut recipe: Recipe,
        limits: &[Limit],
        progress: &dyn Fn(u64, u64),
        ledger: &mut Ledger,
    ) -> crate::error::Result<Self> {
        let network = Arc::clone(&recipe.compiled.network);
        let (shown, wishes) = (network.variables(), Arc::new(Wishes::new(&recipe.compiled)));
        wishes.set_all(true);
        let (shared, vars) = (Arc::clone(&wishes), shown.to_vec());
        recipe.propagators.push(Arc::new(move || {
            Box::new(SomeWish { wishes: Arc::clone(&shared), vars: vars.clone() })
        }));
        let mut prober = Prober::with_wishes(recipe, Arc::clone(&wishes));

        let is_posed = prober.pose(limits, ledger).is_ok();
        let possible = |&var: &Var| match (is_posed, prober.base) {
            (false, _) => network.values(var).iter().collect(),
            (true, None) => Vec::new(),
            (true, Some(_)) => prober.dfs.domains().values(var).collect(),
        };
        let mut survey = Self {
            seen: vec![Vec::new(); shown.len()],
            undecided: shown.iter().map(possible).collect(),
        };
        if is_posed {
            Abort::unless_stopped(survey.decide(&mut prober, progress, ledger))?;
        }
        survey.seen.iter_mut().for_each(|values| values.sort_unstable());
        for (values, &var) in survey.undecided.iter_mut().zip(shown) {
            values.retain(|&value| wishes.has(var, value));
        }
        Ok(survey)
    }

    /// A value is decided once it is no longer wished for.
    fn decide(
        &mut self,
        prober: &mut Prober,
        progress: &dyn Fn(u64, u64),
        ledger: &mut Ledger,
    ) -> Result<(), Abort> {
        let (network, wishes) = (Arc::clone(prober.network()), Arc::clone(&prober.wishes));
        let shown = network.variables();
        let total = self.undecided.iter().map(Vec::len).sum::<usize>() as u64;
        let (left, repeats) = (Cell::new(total), Cell::new(0));
        let mut record = |solution: &[i64]| {
            let before = left.get();
            for (seen, &var) in self.seen.iter_mut().zip(shown) {
                let value = solution[var.index()];
                if wishes.has(var, value) {
                    wishes.set(var, value, false);
                    seen.push(value);
                    left.set(left.get() - 1);
                }
            }
            repeats.set(repeats.get() + u64::from(left.get() == before));
        };

        // A question costs about as much as a solution, so this is when asking becomes cheaper.
        let is_wasteful = |_| {
            progress(total - left.get(), total);
            wishes.cuts() + repeats.get() > left.get()
        };
        if prober.count(None, u64::MAX, is_wasteful, &mut record, ledger)?.is_some() {
            wishes.set_all(false);
            return Ok(());
        }

        let mut open: Vec<(Var, &[i64])> =
            shown.iter().copied().zip(self.undecided.iter().map(Vec::as_slice)).collect();
        // Refuting a value of a small domain is the likeliest to fix a variable.
        open.sort_by_key(|(_, values)| values.len());
        let mut budget = FIRST_BUDGET;
        while left.get() > 0 {
            let pairs =
                open.iter().flat_map(|&(var, values)| values.iter().map(move |&v| (var, v)));
            for (var, value) in pairs.filter(|&(var, value)| wishes.has(var, value)) {
                let fact = Some(Fact::is(var, value));
                if prober.count(fact, 1, |work| work > budget, &mut record, ledger)? == Some(0) {
                    wishes.set(var, value, false);
                    left.set(left.get() - 1);
                    prober.establish(Fact::is_not(var, value), ledger)?;
                }
                progress(total - left.get(), total);
            }
            budget = budget.saturating_mul(4);
        }
        Ok(())
    }

    /// For each value that was seen, the number of its solutions up to `cap`. A count that was
    /// stopped is `None`.
    pub fn counts(
        &self,
        recipe: Recipe,
        limits: &[Limit],
        cap: u64,
        progress: &dyn Fn(u64, u64),
        ledger: &mut Ledger,
    ) -> crate::error::Result<Vec<Vec<Option<u64>>>> {
        let mut counts: Vec<_> = self.seen.iter().map(|seen| vec![None; seen.len()]).collect();
        let mut prober = Prober::new(recipe);
        let network = Arc::clone(prober.network());
        let shown = network.variables();
        let mut count_all = || {
            prober.pose(limits, ledger)?;
            let room = MAX_LISTED_VALUES / shown.len().max(1) as u64;
            let most = cap.saturating_mul(LISTED_PER_CAP).min(room).max(1);
            let mut listed = HashSet::<Vec<i64>>::new();
            let list = |solution: &[i64]| {
                listed.insert(shown.iter().map(|var| solution[var.index()]).collect());
            };
            let are_all = prober.count(None, most, |_| false, list, ledger)? < Some(most);

            let total = self.seen.iter().map(Vec::len).sum::<usize>() as u64;
            let mut done = 0;
            for (position, (seen, counts)) in self.seen.iter().zip(&mut counts).enumerate() {
                for (&value, count) in seen.iter().zip(counts) {
                    let known = listed.iter().filter(|row| row[position] == value).count() as u64;
                    *count = if are_all || known >= cap {
                        Some(known.min(cap))
                    } else {
                        let fact = Some(Fact::is(shown[position], value));
                        prober.count(fact, cap, |_| false, |_| {}, ledger)?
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
