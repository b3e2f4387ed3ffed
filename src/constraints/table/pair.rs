//! A table on two narrow variables, at domain strength in one pass.

use std::sync::Arc;

use crate::engine::{BLOCK_BITS, Block, Conflict, Domains, Propagator, Var, cost, ones};

pub struct Pair {
    vars: [Var; 2],
    bases: [i64; 2],
    /// By bit of the first variable: the bits of the second that go with it.
    supports: Arc<[Block]>,
}

impl Pair {
    pub fn new(vars: [Var; 2], supports: Arc<[Block]>, domains: &Domains) -> Self {
        Self { vars, bases: vars.map(|var| domains.base(var)), supports }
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

    /// A value goes only when the values that go with it have.
    fn may_depend(&self, removed: (Var, i64), already_gone: (Var, i64)) -> bool {
        let go_together = |(a, a_value): (Var, i64), (b, b_value): (Var, i64)| {
            [a, b] == self.vars
                && self.supports[(a_value - self.bases[0]) as usize] >> (b_value - self.bases[1])
                    & 1
                    == 1
        };
        go_together(removed, already_gone) || go_together(already_gone, removed)
    }
}
