//! Keeps the values of the sets that still fit, and places those that all of them need.

use super::CommonPeers;
use crate::engine::{Block, Conflict, Domains, Propagator, Var, cost, without_lowest};

pub(super) struct SetFilter {
    pub vars: Vec<Var>,
    pub sets: Vec<Block>,
    pub peers: Vec<CommonPeers>,
}

impl Propagator for SetFilter {
    fn scope(&self) -> Vec<Var> {
        self.vars.clone()
    }

    fn targets(&self) -> Vec<Var> {
        self.peers.iter().flat_map(|group| &group.vars).copied().collect()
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
            for CommonPeers { vars, unseen } in &self.peers {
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
