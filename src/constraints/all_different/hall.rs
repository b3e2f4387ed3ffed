//! Hall sets in a matrix of bits, where each row must take a column of its own: `k` rows that
//! have only `k` columns between them take those from all other rows.
//!
//! Naked subsets, hidden subsets and fish are this one deduction on three matrices. The search
//! grows a set of columns by one overlapping row at a time, since a Hall set that falls apart into
//! pieces says no more than they do.

use crate::engine::{BLOCK_BITS, Block, Conflict, Domains, without_lowest};

/// Marks a row that the search may still add.
const FREE: usize = usize::MAX;

pub(super) struct BitMatrix {
    /// Blocks in a row.
    blocks: usize,
    bits: Vec<Block>,
    /// By row: whether it must take a column. The others only lose columns.
    is_bound: Vec<bool>,
    /// Scratch: the rows that may be in a set, each with the depth at which it was ruled out.
    small: Vec<(usize, usize)>,
    /// Scratch: by depth of the search, its set of columns.
    unions: Vec<Block>,
    cap: usize,
    has_changed: bool,
}

impl BitMatrix {
    /// Room for so many rows and columns, and for sets of up to `cap`.
    pub fn new(rows: usize, columns: usize, cap: usize) -> Self {
        let blocks = columns.div_ceil(BLOCK_BITS).max(1);
        Self {
            blocks,
            bits: Vec::with_capacity(rows * blocks),
            is_bound: Vec::with_capacity(rows),
            small: Vec::with_capacity(rows),
            unions: vec![0; (cap + 2) * blocks],
            cap,
            has_changed: false,
        }
    }

    /// Starts again with so many empty rows, all bound.
    pub fn reset(&mut self, rows: usize) {
        self.bits.clear();
        self.bits.resize(rows * self.blocks, 0);
        self.is_bound.clear();
        self.is_bound.resize(rows, true);
    }

    pub fn release(&mut self, row: usize) {
        self.is_bound[row] = false;
    }

    pub fn row(&mut self, row: usize) -> &mut [Block] {
        &mut self.bits[row * self.blocks..][..self.blocks]
    }

    #[inline]
    pub fn insert(&mut self, row: usize, column: usize) {
        self.bits[row * self.blocks + column / BLOCK_BITS] |= 1 << (column % BLOCK_BITS);
    }

    #[inline]
    pub fn contains(&self, row: usize, column: usize) -> bool {
        self.bits[row * self.blocks + column / BLOCK_BITS] >> (column % BLOCK_BITS) & 1 == 1
    }

    /// Acts on Hall sets of up to `cap` rows, and says whether a row lost a column. If none did,
    /// no such set has anything left to take.
    pub fn prune(&mut self, cap: usize, domains: &mut Domains) -> Result<bool, Conflict> {
        (self.cap, self.has_changed) = (cap, false);
        self.small.clear();
        for (row, bits) in self.bits.chunks(self.blocks).enumerate() {
            match count(bits.iter().copied(), cap) {
                0 if self.is_bound[row] => return Err(Conflict),
                size if self.is_bound[row] && size <= cap => self.small.push((row, FREE)),
                _ => {}
            }
        }
        if self.blocks == 1 {
            self.grow::<false>(0, 0, domains)
        } else {
            self.grow::<true>(0, 0, domains)
        }?;
        Ok(self.has_changed)
    }

    /// Visits each larger set that can be reached from the one at `depth`, which has `size`
    /// columns.
    fn grow<const WIDE: bool>(
        &mut self,
        depth: usize,
        size: usize,
        domains: &mut Domains,
    ) -> Result<(), Conflict> {
        let blocks = if WIDE { self.blocks } else { 1 };
        for index in 0..self.small.len() {
            let (row, FREE) = self.small[index] else { continue };
            let (union, grown) = self.unions[depth * blocks..].split_at_mut(blocks);
            let pairs = self.bits[row * blocks..][..blocks].iter().zip(&*union);
            if depth > 0 && pairs.clone().all(|(row, union)| row & union == 0) {
                continue;
            }
            let added = count(pairs.clone().map(|(row, union)| row & !union), self.cap - size);
            if added == 0 || size + added > self.cap {
                continue;
            }
            grown.iter_mut().zip(pairs).for_each(|(grown, (row, union))| *grown = row | union);
            self.visit::<WIDE>(depth + 1, size + added, domains)?;
            self.small[index].1 = depth;
        }
        self.small.iter_mut().filter(|row| row.1 == depth).for_each(|row| row.1 = FREE);
        Ok(())
    }

    fn visit<const WIDE: bool>(
        &mut self,
        depth: usize,
        size: usize,
        domains: &mut Domains,
    ) -> Result<(), Conflict> {
        let blocks = if WIDE { self.blocks } else { 1 };
        domains.spend(self.small.len() * blocks)?;
        let union = &self.unions[depth * blocks..][..blocks];
        let is_inside = |row: &[Block]| row.iter().zip(union).all(|(row, union)| row & !union == 0);
        let mut inside = 0;
        for &(row, ruled_out) in &self.small {
            if is_inside(&self.bits[row * blocks..][..blocks]) {
                if ruled_out != FREE {
                    // This set was met when that row was added.
                    return Ok(());
                }
                inside += 1;
            }
        }
        if inside > size {
            return Err(Conflict);
        } else if inside < size {
            return if size < self.cap { self.grow::<WIDE>(depth, size, domains) } else { Ok(()) };
        }
        for (row, &is_bound) in self.bits.chunks_mut(blocks).zip(&self.is_bound) {
            if !(is_bound && is_inside(row)) {
                for (row, union) in row.iter_mut().zip(union) {
                    self.has_changed |= *row & union != 0;
                    *row &= !union;
                }
            }
        }
        Ok(())
    }
}

/// The number of set bits, or any number above `most` if there are more.
#[inline]
fn count(blocks: impl Iterator<Item = Block>, most: usize) -> usize {
    let mut total = 0;
    for mut block in blocks {
        while block != 0 && total <= most {
            (block, total) = (without_lowest(block), total + 1);
        }
    }
    total
}
