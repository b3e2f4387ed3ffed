//! Constructive disjunction: each branch is tried in the store and undone, and a value goes if no
//! branch that survives has kept it.

use crate::engine::{Block, Conflict, Domains, Propagator, Var, cost};

/// Passes over the propagators of one branch. A trial need not reach its fixpoint to be sound.
const MAX_PASSES: usize = 4;
/// On the high side, since a part may be a long sum.
const WORK_PER_PART: usize = 1 << 10;

type Branch = Vec<Box<dyn Propagator>>;

pub struct Constructive {
    branches: Vec<Branch>,
    scope: Vec<Var>,
    /// Scratch: the blocks that every surviving branch so far has narrowed, and what they left.
    narrowed: Vec<(Var, usize, Block)>,
}

impl Constructive {
    pub fn new(mut branches: Vec<Branch>, scope: Vec<Var>, domains: &Domains) -> Self {
        branches.iter_mut().for_each(|branch| branch.sort_by_key(|propagator| propagator.cost()));
        let narrowed = Vec::with_capacity(scope.iter().map(|&var| domains.blocks(var)).sum());
        Self { branches, scope, narrowed }
    }
}

fn attempt(branch: &mut Branch, domains: &mut Domains) -> Result<(), Conflict> {
    for _ in 0..MAX_PASSES {
        let before = domains.trail().len();
        branch.iter_mut().try_for_each(|propagator| propagator.propagate(domains))?;
        if domains.trail().len() == before || matches!(&branch[..], [only] if only.is_idempotent())
        {
            break;
        }
    }
    Ok(())
}

impl Propagator for Constructive {
    fn scope(&self) -> Vec<Var> {
        self.scope.clone()
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let mark = domains.trail().len();
        let mut has_survivor = false;
        self.narrowed.clear();
        for branch in &mut self.branches {
            if attempt(branch, domains).is_ok() {
                if !std::mem::replace(&mut has_survivor, true) {
                    let changes = domains.trail()[mark..].iter();
                    self.narrowed.extend(changes.map(|it| (it.var, it.block.into(), 0)));
                }
                self.narrowed.iter_mut().for_each(|it| it.2 |= domains.block(it.0, it.1));
            }
            domains.undo_to(mark);
            // It comes before any conclusion, since a branch that was stopped has not failed.
            domains.spend(WORK_PER_PART * branch.len())?;
            self.narrowed.retain(|&(var, block, kept)| kept != domains.block(var, block));
            if has_survivor && self.narrowed.is_empty() {
                return Ok(());
            }
        }
        if !has_survivor {
            return Err(Conflict);
        }
        self.narrowed.iter().try_for_each(|&(var, block, kept)| domains.keep(var, block, kept))
    }

    fn cost(&self) -> u8 {
        cost::TRIALS
    }
}
