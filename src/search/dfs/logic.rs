//! Solves as far as propagation goes, and never guesses.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::Dfs;
use crate::engine::{Domains, Values, Var};
use crate::error::{Error, Result};
use crate::network::{Checker, Network, Role};
use crate::platform::Instant;
use crate::search::checked::check;
use crate::search::interface::Search;
use crate::search::propagation::Rule;
use crate::search::{End, Givens, Stats, Strategy};
use crate::stop::Stop;

const MAX_LISTED_VALUES: usize = 1 << 20;

pub(crate) struct Deducer {
    checker: Checker,
    dfs: Dfs,
    stop: Stop,
}

/// How far logic got.
pub(crate) struct Deduction<'a> {
    pub stats: Stats,
    /// `None` if the puzzle has no solution, or time ran out.
    pub domains: Option<&'a Domains>,
}

impl Strategy {
    pub fn deducer(&self) -> Result<Deducer> {
        self.compiled.network.refuse_objective("--logic")?;
        Ok(Deducer {
            checker: Checker::new(Arc::clone(&self.compiled.network)),
            dfs: Dfs::new(&self.in_bits()?, Rule::FOR_LOGIC),
            stop: self.stop().clone(),
        })
    }
}

impl Deduction<'_> {
    /// Refuses to list the values that are left, if a shown variable has too many, or is an
    /// interval that spans some which it was denied.
    pub fn check_listable(&self, network: &Network) -> Result<()> {
        let spans_hole = |&(var, values): &(Var, &Values)| {
            let domains = self.domains.filter(|domains| domains.is_interval(var));
            domains.is_some_and(|it| values.within(it.min(var), it.max(var)).runs().len() > 1)
        };
        let mut shown =
            network.restrictions().filter(|it| network.declared(it.0).role == Role::Shown);
        if let Some((var, _)) = shown.find(spans_hole) {
            let name = &network.declared(var).name;
            return Err(Error::limit(format!("`{name}` is too wide for logic to list its holes")));
        }
        let is_long =
            |&&var: &&Var| self.domains.is_some_and(|it| it.size(var) > MAX_LISTED_VALUES);
        network.variables().iter().find(is_long).map_or(Ok(()), |&var| {
            let name = &network.declared(var).name;
            Err(Error::limit(format!(
                "logic leaves `{name}` more values than the limit of {MAX_LISTED_VALUES} for a list"
            )))
        })
    }
}

impl Deducer {
    /// Once every shown variable is fixed, it does search for values of the helpers.
    pub fn deduce(&mut self, puzzles: Givens, puzzle: usize) -> Result<Deduction<'_>> {
        let (puzzle, started, mut timer) =
            (puzzles.only(puzzle), Instant::now(), self.stop.start());
        self.dfs.begin(puzzle, &mut timer);
        let mut stats = self.dfs.run(None, &mut timer, &mut (), |_| ControlFlow::Continue(()))?;
        if stats.solutions > 0 {
            let mut solution = Vec::new();
            self.dfs.solution(&mut solution);
            check(&mut self.checker, puzzle, &solution)?;
            stats.end = End::Exhausted;
        }
        stats.seconds = started.elapsed().as_secs_f64();
        let has_domains = stats.solutions > 0 || stats.end == End::Paused;
        Ok(Deduction { stats, domains: has_domains.then(|| self.dfs.domains()) })
    }
}
