//! A membership as bit masks: asked by counts and connectivity, and enforced inside a disjunction.

use super::Member;
use crate::engine::{Block, Conflict, Domains, Propagator, Reason, Var};

pub struct MemberMask {
    pub var: Var,
    first_block: Block,
    later_blocks: Box<[Block]>,
}

impl MemberMask {
    pub fn new(&Member { var, ref values }: &Member, domains: &Domains) -> Self {
        let later_blocks =
            (1..domains.blocks(var)).map(|block| domains.mask(var, block, values)).collect();
        Self { var, first_block: domains.mask(var, 0, values), later_blocks }
    }

    /// Whether it may still hold, and whether it may still fail.
    #[inline]
    pub fn may_hold_and_fail(&self, domains: &Domains) -> (bool, bool) {
        let first = domains.block(self.var, 0);
        let (mut inside, mut outside) = (first & self.first_block, first & !self.first_block);
        for (block, mask) in (1..).zip(&self.later_blocks) {
            inside |= domains.block(self.var, block) & mask;
            outside |= domains.block(self.var, block) & !mask;
        }
        (inside != 0, outside != 0)
    }

    /// Adds why it holds, or why it fails.
    #[inline]
    pub fn add_premises(&self, holds: bool, domains: &Domains, reason: &mut Reason) {
        let masks = (0..).zip([&self.first_block].into_iter().chain(&self.later_blocks));
        masks.for_each(|(at, &mask)| {
            reason.lacks(domains, self.var, at, if holds { !mask } else { mask })
        });
    }

    #[inline]
    pub fn force(&self, domains: &mut Domains, holds: bool) -> Result<(), Conflict> {
        let flip = if holds { 0 } else { !0 };
        domains.keep(self.var, 0, self.first_block ^ flip)?;
        (1..)
            .zip(&self.later_blocks)
            .try_for_each(|(block, mask)| domains.keep(self.var, block, mask ^ flip))
    }
}

impl Propagator for MemberMask {
    fn scope(&self) -> Vec<Var> {
        vec![self.var]
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        self.force(domains, true)
    }

    fn cost(&self) -> u8 {
        0
    }

    fn is_idempotent(&self) -> bool {
        true
    }
}
