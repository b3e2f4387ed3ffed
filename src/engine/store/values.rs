//! The store as sets of integers, for code that does not care about bits.

use crate::engine::{
    BLOCK_BITS, Block, Conflict, Domains, Literal, Values, Var, ones, without_lowest,
};

/// A test is tried on at most this many values at each end of an interval.
const MAX_TESTED: usize = 1 << 12;

impl Domains {
    /// The number of values that `var` may still take.
    #[inline]
    pub fn size(&self, var: Var) -> usize {
        if self.is_interval(var) {
            let (low, high) = self.ends(var);
            return usize::try_from(high - low + 1).unwrap_or(usize::MAX);
        }
        let rest = (1..self.blocks(var)).map(|block| self.block(var, block).count_ones());
        (self.block(var, 0).count_ones() + rest.sum::<u32>()) as usize
    }

    /// Whether `var` has one value left.
    #[inline]
    pub fn is_fixed(&self, var: Var) -> bool {
        match self.blocks(var) {
            1 => without_lowest(self.block(var, 0)) == 0,
            _ => self.min(var) == self.max(var),
        }
    }

    /// The value of `var`, if it has only one left.
    #[inline]
    pub fn value(&self, var: Var) -> Option<i64> {
        self.is_fixed(var).then(|| self.min(var))
    }

    /// The least value that `var` may take.
    #[inline]
    pub fn min(&self, var: Var) -> i64 {
        let mut block = 0;
        while self.block(var, block) == 0 {
            if self.is_interval(var) {
                return self.ends(var).0;
            }
            block += 1;
        }
        self.value_of(var, block, self.block(var, block).trailing_zeros() as usize)
    }

    /// The greatest value that `var` may take.
    #[inline]
    pub fn max(&self, var: Var) -> i64 {
        let Some(mut block) = self.blocks(var).checked_sub(1) else { return self.ends(var).1 };
        while self.block(var, block) == 0 {
            block -= 1;
        }
        self.value_of(var, block, self.block(var, block).ilog2() as usize)
    }

    /// Whether `var` may take `value`.
    #[inline]
    pub fn contains(&self, var: Var, value: i64) -> bool {
        match self.locate(var, value) {
            Some((block, bit)) => self.block(var, block) & bit != 0,
            None => self.is_interval(var) && (self.min(var)..=self.max(var)).contains(&value),
        }
    }

    /// Whether `literal` is true of every value that is left.
    #[inline]
    pub fn entails(&self, literal: Literal) -> bool {
        match literal {
            Literal::Is(var, value) => self.value(var) == Some(value),
            Literal::IsNot(var, value) => !self.contains(var, value),
            Literal::AtLeast(var, bound) => self.min(var) >= bound,
            Literal::AtMost(var, bound) => self.max(var) <= bound,
        }
    }

    /// Removes the values of which `literal` is false.
    #[inline]
    pub(crate) fn impose(&mut self, literal: Literal) -> Result<(), Conflict> {
        match literal {
            Literal::Is(var, value) => self.assign(var, value),
            Literal::IsNot(var, value) => self.remove(var, value),
            Literal::AtLeast(var, bound) => self.restrict(var, bound, i64::MAX),
            Literal::AtMost(var, bound) => self.restrict(var, i64::MIN, bound),
        }
    }

    /// The values that `var` may take, in rising order.
    #[inline]
    pub fn values(&self, var: Var) -> impl Iterator<Item = i64> + '_ {
        let (low, high) = if self.is_interval(var) { self.ends(var) } else { (0, -1) };
        let in_blocks = (0..self.blocks(var)).flat_map(move |block| {
            ones(self.block(var, block)).map(move |bit| self.value_of(var, block, bit))
        });
        in_blocks.chain(low..high + 1)
    }

    /// Removes `value` from the domain of `var`.
    #[inline]
    pub fn remove(&mut self, var: Var, value: i64) -> Result<(), Conflict> {
        match self.locate(var, value) {
            Some((block, bit)) => self.keep(var, block, !bit),
            None if self.is_interval(var) => self.trim(var, |_, other| other != value),
            None => Ok(()),
        }
    }

    /// Removes every value of `var` but `value`.
    #[inline]
    pub fn assign(&mut self, var: Var, value: i64) -> Result<(), Conflict> {
        self.restrict(var, value, value)
    }

    /// Removes the values of `var` that are below `low` or above `high`.
    #[inline]
    pub fn restrict(&mut self, var: Var, low: i64, high: i64) -> Result<(), Conflict> {
        match self.blocks(var) {
            1 => self.write(var, 0, self.span(var, 0, low, high), true),
            0 => self.write_ends(var, low, high),
            _ => self.restrict_blocks(var, low, high),
        }
    }

    /// From the outside in, so that each write moves a bound.
    #[inline(never)]
    fn restrict_blocks(&mut self, var: Var, low: i64, high: i64) -> Result<(), Conflict> {
        let last = self.blocks(var) - 1;
        let block_of = |value: i64| {
            let offset = value.saturating_sub(self.base(var)) / BLOCK_BITS as i64;
            offset.clamp(0, last as i64) as usize
        };
        let (below, above) = (0..=block_of(low), block_of(high)..=last);
        let cuts =
            below.map(|at| (at, low, i64::MAX)).chain(above.rev().map(|at| (at, i64::MIN, high)));
        for (block, low, high) in cuts {
            self.write(var, block, self.span(var, block, low, high), true)?;
        }
        Ok(())
    }

    /// Removes the values of `var` that `keep` rejects.
    #[inline]
    pub fn retain(&mut self, var: Var, mut keep: impl FnMut(i64) -> bool) -> Result<(), Conflict> {
        self.retain_where(var, |_, value| keep(value))
    }

    /// Like [`retain`](Self::retain), for a test that reads other domains.
    #[inline]
    pub(crate) fn retain_where(
        &mut self,
        var: Var,
        mut keep: impl FnMut(&Self, i64) -> bool,
    ) -> Result<(), Conflict> {
        if self.is_interval(var) {
            return self.trim(var, keep);
        }
        (0..self.blocks(var)).try_for_each(|block| {
            let kept = ones(self.block(var, block))
                .filter(|&bit| keep(self, self.value_of(var, block, bit)));
            let mask = kept.fold(0, |mask, bit| mask | 1 << bit);
            self.keep(var, block, mask)
        })
    }

    /// Moves the ends of an interval past the values that `keep` rejects.
    #[cold]
    fn trim(&mut self, var: Var, mut keep: impl FnMut(&Self, i64) -> bool) -> Result<(), Conflict> {
        let (least, greatest) = self.ends(var);
        let mut rejected = |values: &mut dyn Iterator<Item = i64>| {
            values.take(MAX_TESTED).take_while(|&value| !keep(self, value)).count() as i64
        };
        let low = least + rejected(&mut (least..=greatest));
        let high = greatest - rejected(&mut (low..=greatest).rev());
        self.write_ends(var, low, high)
    }

    /// Removes the values of `var` that are not in `values`.
    pub(crate) fn intersect(&mut self, var: Var, values: &Values) -> Result<(), Conflict> {
        if self.is_interval(var) {
            let (low, high) = values.bounds_within(self.min(var), self.max(var)).unwrap_or((1, 0));
            return self.write_ends(var, low, high);
        }
        (0..self.blocks(var))
            .try_for_each(|block| self.keep(var, block, self.mask(var, block, values)))
    }

    /// The bits that stand for `values` in one block of `var`.
    pub(crate) fn mask(&self, var: Var, block: usize, values: &Values) -> Block {
        let first = self.value_of(var, block, 0);
        let runs = &values.runs()[values.runs().partition_point(|&(_, high)| high < first)..];
        let near = runs.iter().take_while(|&&(low, _)| low < first + BLOCK_BITS as i64);
        near.fold(0, |mask, &(low, high)| mask | span(first, low, high))
    }

    /// The bits that stand for `low..=high` in one block of `var`.
    #[inline]
    pub(crate) fn span(&self, var: Var, block: usize, low: i64, high: i64) -> Block {
        span(self.value_of(var, block, 0), low, high)
    }

    /// The domain of `var` as a block whose first bit stands for `first`.
    #[inline]
    pub(crate) fn window(&self, var: Var, first: i64) -> Block {
        if self.is_interval(var) {
            return span(first, self.min(var), self.max(var));
        }
        let offset = first - self.base(var);
        let (block, shift) =
            (offset.div_euclid(BLOCK_BITS as i64), offset.rem_euclid(BLOCK_BITS as i64));
        let read = |block: i64| {
            if (0..self.blocks(var) as i64).contains(&block) {
                self.block(var, block as usize)
            } else {
                0
            }
        };
        read(block) >> shift | read(block + 1) << 1 << (BLOCK_BITS as i64 - 1 - shift)
    }

    /// By block: the bits that stand for `values` in `var`, and so in all that share its frame.
    pub(crate) fn masks(&self, var: Var, values: &Values) -> Vec<Block> {
        (0..self.blocks(var)).map(|block| self.mask(var, block, values)).collect()
    }

    #[inline]
    pub(crate) fn value_of(&self, var: Var, block: usize, bit: usize) -> i64 {
        self.base(var) + (block * BLOCK_BITS + bit) as i64
    }

    /// The block and the bit that stand for `value`, if the variable has room for it.
    #[inline]
    pub(crate) fn locate(&self, var: Var, value: i64) -> Option<(usize, Block)> {
        let offset = value.wrapping_sub(self.base(var)) as u64;
        let has_room = offset < (self.blocks(var) * BLOCK_BITS) as u64;
        has_room.then(|| (offset as usize / BLOCK_BITS, 1 << (offset as usize % BLOCK_BITS)))
    }
}

/// The bits for `low..=high` in a block whose first bit stands for `first`.
#[inline]
fn span(first: i64, low: i64, high: i64) -> Block {
    let last = first + (BLOCK_BITS as i64 - 1);
    if low > last || high < first {
        return 0;
    }
    Block::MAX << (low.max(first) - first) & Block::MAX >> (last - high.min(last))
}
