//! A table on two narrow variables, at domain strength in one pass.

use std::sync::Arc;

use crate::engine::{
    BLOCK_BITS, Block, Conflict, Domains, Literal, Propagator, Reason, Var, cost, ones,
};

pub struct Pair {
    vars: [Var; 2],
    /// By bit of the first variable: the bits of the second that go with it.
    supports: Arc<[Block]>,
}

impl Pair {
    pub fn new(vars: [Var; 2], supports: Arc<[Block]>) -> Self {
        Self { vars, supports }
    }

    /// The bits of the second variable that go with some of the first.
    fn partners(&self, bits: Block) -> Block {
        ones(bits).fold(0, |all, bit| all | self.supports[bit])
    }

    /// Those `among` the bits of the first variable that go with some of the second.
    fn supported(&self, among: Block, bits: Block) -> Block {
        ones(among).fold(0, |all, bit| all | Block::from(self.supports[bit] & bits != 0) << bit)
    }

    pub fn supports<'a>(
        [a, b]: [Var; 2],
        rows: impl Iterator<Item = &'a [i64]>,
        domains: &Domains,
    ) -> [Block; BLOCK_BITS] {
        let mut supports = [0; BLOCK_BITS];
        for row in rows {
            if let (Some((_, a_bit)), Some((_, b_bit))) =
                (domains.locate(a, row[0]), domains.locate(b, row[1]))
            {
                supports[a_bit.trailing_zeros() as usize] |= b_bit;
            }
        }
        supports
    }
}

impl Propagator for Pair {
    fn scope(&self) -> Vec<Var> {
        self.vars.into()
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let [a, b] = self.vars;
        let b_values = domains.block(b, 0);
        let (mut a_kept, mut b_kept) = (0, 0);
        for bit in ones(domains.block(a, 0)) {
            let support = self.supports[bit] & b_values;
            a_kept |= Block::from(support != 0) << bit;
            b_kept |= support;
        }
        domains.keep(a, 0, a_kept)?;
        domains.keep(b, 0, b_kept)
    }

    fn cost(&self) -> u8 {
        cost::PAIR
    }

    fn is_idempotent(&self) -> bool {
        true
    }

    /// One variable has lost all that goes with the values of the other, which has lost whatever
    /// goes with the rest. The other is the one that is assumed, or has fewer values.
    fn explain(&mut self, domains: &mut Domains, reason: &mut Reason) -> bool {
        let [a, b] = self.vars;
        let [a_values, b_values] = self.vars.map(|var| domains.block(var, 0));
        let [a_root, b_root] = self.vars.map(|var| reason.root().block(var, 0));
        let starts_at_a = match reason.assumed().map(Literal::var) {
            Some(var) if var == a || var == b => var == a,
            _ => a_values.count_ones() <= b_values.count_ones(),
        };
        let (a_lacks, b_lacks) = if starts_at_a {
            let partners = self.partners(a_values);
            (self.supported(a_root, b_root & !partners), partners)
        } else {
            let partners = self.supported(a_root, b_values);
            (partners, self.partners(a_root & !partners))
        };
        reason.lacks(domains, a, 0, a_lacks);
        reason.lacks(domains, b, 0, b_lacks);
        a_lacks & a_values | b_lacks & b_values == 0
    }
}
