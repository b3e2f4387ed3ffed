//! Constructive disjunction: each branch is tried in the store and undone, and a value goes if no
//! branch that survives has kept it.

use crate::constraints::shared::Conjunction;
use crate::engine::{Block, Conflict, Domains, Propagator, Reason, Var, cost};

/// On the high side, since a part may be a long sum.
const WORK_PER_PART: usize = 1 << 10;

pub struct Constructive {
    branches: Vec<Conjunction>,
    scope: Vec<Var>,
    /// Scratch: the blocks that every surviving branch so far has narrowed, and what they left.
    blocks: Vec<(Var, usize, Block)>,
    /// Scratch: the same for intervals.
    intervals: Vec<(Var, i64, i64)>,
}

impl Constructive {
    pub fn new(branches: Vec<Conjunction>, scope: Vec<Var>) -> Self {
        Self { branches, scope, blocks: Vec::new(), intervals: Vec::new() }
    }
}

impl Propagator for Constructive {
    fn scope(&self) -> Vec<Var> {
        self.scope.clone()
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let Self { branches, blocks, intervals, .. } = self;
        let (mark, mut has_survivor) = (domains.trail().len(), false);
        blocks.clear();
        intervals.clear();
        for branch in branches {
            if branch.propagate(domains).is_ok() {
                if !std::mem::replace(&mut has_survivor, true) {
                    for change in domains.changes_since(mark) {
                        match change.is_to_bits() {
                            true => blocks.push((change.var, change.block.into(), 0)),
                            false => intervals.push((change.var, i64::MAX, i64::MIN)),
                        }
                    }
                }
                blocks.iter_mut().for_each(|(var, at, kept)| *kept |= domains.block(*var, *at));
                for (var, low, high) in &mut *intervals {
                    (*low, *high) = (domains.min(*var).min(*low), domains.max(*var).max(*high));
                }
            }
            domains.undo_to(mark);
            // It comes before any conclusion, since a branch that was stopped has not failed.
            domains.spend(WORK_PER_PART * branch.len())?;
            blocks.retain(|&(var, at, kept)| kept != domains.block(var, at));
            if has_survivor && blocks.is_empty() && intervals.is_empty() {
                return Ok(());
            }
        }
        if !has_survivor {
            return Err(Conflict);
        }
        blocks.iter().try_for_each(|&(var, at, kept)| domains.keep(var, at, kept))?;
        intervals.iter().try_for_each(|&(var, low, high)| domains.restrict(var, low, high))
    }

    fn explain(&mut self, domains: &mut Domains, reason: &mut Reason) -> bool {
        self.branches.iter_mut().all(|branch| reason.add_own(branch, domains))
    }

    fn cost(&self) -> u8 {
        cost::TRIALS
    }
}
