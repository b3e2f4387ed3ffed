//! The values that each variable takes in some solution.

use super::Setter;
use crate::engine::Var;
use crate::error::Result;
use crate::search::Supports;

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
        let Self { strategy, givens, progress, monitor } = self;
        let restrictions = givens.restrictions();
        let supports = Supports::new(strategy, &restrictions, progress, monitor)?;
        let count = |cap| supports.counts(strategy, &restrictions, cap, progress, monitor);
        let counts = cap.map(count).transpose()?;
        let Supports { supported: values, undecided } = supports;
        Ok(Candidates { positions: self.network().positions(), values, undecided, counts, cap })
    }
}
