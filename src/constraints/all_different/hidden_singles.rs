//! Hidden singles: a value with one place left in a house goes there.

use super::Clique;
use crate::engine::{Block, Conflict, Domains, Propagator, Var, cost, without_lowest};

pub struct HiddenSingles {
    members: Vec<Var>,
    /// By block: the values that the house must place.
    needed: Vec<Block>,
    /// There are more members than values.
    overfull: bool,
}

impl HiddenSingles {
    pub fn new(house: &Clique, domains: &Domains) -> Self {
        let overfull = house.values.len() < house.members.len() as u64;
        let needed = domains.masks(house.members[0], &house.values);
        Self { members: house.members.clone(), needed, overfull }
    }

    #[inline(always)]
    fn place(&self, domains: &mut Domains, block: usize) -> Result<(), Conflict> {
        let (mut once, mut twice, mut alone) = (0, 0, 0);
        for &var in &self.members {
            let values = domains.block(var, block);
            twice |= once & values;
            once |= values;
            alone |= if without_lowest(values) == 0 { values } else { 0 };
        }
        if once != self.needed[block] {
            return Err(Conflict);
        }
        // A value that is alone in one block of a wide domain need not be placed yet.
        let placed = if self.needed.len() == 1 { alone } else { 0 };
        let hidden = once & !twice & !placed;
        if hidden == 0 {
            return Ok(());
        }
        for &var in &self.members {
            let forced = domains.block(var, block) & hidden;
            if without_lowest(forced) != 0 {
                return Err(Conflict);
            } else if forced != 0 {
                let value = domains.value_of(var, block, forced.trailing_zeros() as usize);
                domains.assign(var, value)?;
            }
        }
        Ok(())
    }
}

impl Propagator for HiddenSingles {
    fn scope(&self) -> Vec<Var> {
        self.members.clone()
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        if self.overfull {
            return Err(Conflict);
        }
        self.place(domains, 0)?;
        (1..self.needed.len()).try_for_each(|block| self.place(domains, block))
    }

    fn cost(&self) -> u8 {
        cost::ONE_PASS
    }
}
