//! Keeps the values of the sets that still fit, and places those that all of them need.

use smallvec::SmallVec;

use super::CommonPeers;
use crate::engine::{
    Block, Conflict, Domains, Literal, Propagator, Reason, Var, cost, ones, without_lowest,
};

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

    /// Rules out each set in turn, by the fewest removals beyond those that are already premises.
    fn explain(&mut self, domains: &mut Domains, reason: &mut Reason) -> bool {
        // By member: what it has, and what the premises so far leave it.
        let own = |&var: &Var| (domains.block(var, 0), reason.root().block(var, 0));
        let mut members: SmallVec<[(Block, Block); 16]> = self.vars.iter().map(own).collect();
        if let Some(Literal::Is(assumed, value)) = reason.assumed() {
            let group = self.peers.iter().find(|group| group.vars.contains(&assumed));
            let bit = domains.locate(self.vars[0], value).map_or(0, |place| place.1);
            for (&var, (has, left)) in self.vars.iter().zip(&mut members) {
                let sees =
                    group.map_or(self.vars.contains(&assumed), |it| !it.unseen.contains(&var));
                let kept = if var == assumed {
                    bit
                } else if sees {
                    !bit
                } else {
                    !0
                };
                (*has, *left) = (*has & kept, *left & kept);
            }
        }
        let free: SmallVec<[Block; 16]> = members.iter().map(|member| member.1).collect();
        let offered = members.iter().fold(0, |all, member| all | member.0);
        for &set in &self.sets {
            // A set fails if a member has none of its values, or if no member has one of them.
            let starved = members.iter().enumerate().filter(|(_, member)| member.0 & set == 0);
            let by_member = starved.map(|(at, it)| ((it.1 & set).count_ones(), at..at + 1, set));
            let by_value = ones(set & !offered).map(|bit| {
                let places = members.iter().filter(|member| member.1 >> bit & 1 == 1).count();
                (places as u32, 0..members.len(), 1 << bit)
            });
            let Some((_, losers, lost)) = by_member.chain(by_value).min_by_key(|way| way.0) else {
                return false;
            };
            members[losers].iter_mut().for_each(|member| member.1 &= !lost);
        }
        for ((&var, member), free) in self.vars.iter().zip(members).zip(free) {
            reason.lacks(domains, var, 0, free & !member.1);
        }
        true
    }

    fn cost(&self) -> u8 {
        cost::TWO_PASSES
    }
}
