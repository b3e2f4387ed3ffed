//! Variables that all differ, filtered by the sets of values that they may hold.

use crate::engine::{Block, Conflict, Domains, Propagator, Var, cost, without_lowest};
use crate::presolve::{Menu, Onlookers};

pub struct Cage {
    vars: Vec<Var>,
    sets: Vec<Block>,
    onlookers: Vec<Onlookers>,
}

impl Cage {
    pub fn new(Menu { members, sets }: Menu, onlookers: Vec<Onlookers>) -> Self {
        Self { vars: members, sets, onlookers }
    }
}

impl Propagator for Cage {
    fn scope(&self) -> Vec<Var> {
        self.vars.clone()
    }

    fn targets(&self) -> Vec<Var> {
        self.onlookers.iter().flat_map(|group| &group.vars).copied().collect()
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let (mut once, mut twice, mut placed) = (0, 0, 0);
        for values in self.vars.iter().map(|&var| domains.block(var, 0)) {
            twice |= once & values;
            once |= values;
            placed |= if without_lowest(values) == 0 { values } else { 0 };
        }
        let (mut usable, mut needed) = (0, !0);
        for &set in &self.sets {
            if set & !once == 0
                && placed & !set == 0
                && self.vars.iter().all(|&var| domains.block(var, 0) & set != 0)
            {
                usable |= set;
                needed &= set;
            }
        }
        let hidden = needed & once & !twice;
        for &var in &self.vars {
            let forced = domains.block(var, 0) & hidden;
            if without_lowest(forced) != 0 {
                return Err(Conflict);
            }
            domains.keep(var, 0, usable & if forced != 0 { forced } else { !0 })?;
        }
        if needed & !placed != 0 {
            for Onlookers { vars, unseen } in &self.onlookers {
                let confined = needed & !placed & !domains.union(unseen, 0);
                if confined != 0 {
                    domains.drop_from_all(vars, 0, confined).map_err(|_| Conflict)?;
                }
            }
        }
        Ok(())
    }

    fn cost(&self) -> u8 {
        cost::TWO_PASSES
    }
}
