//! Finds rows of a bit matrix that together touch few columns.

use crate::engine::{BLOCK_BITS, Block, ones, without_lowest};
use crate::explain::marks::Marks;
use crate::explain::units::Unit;

/// The most rows in a set.
const MAX_SIZE: usize = 5;

/// Units, each with the columns that its live candidates lie in. A set may touch `WIDTH` columns.
pub struct Matrix<const WIDTH: usize> {
    rows: [(Unit, Block); BLOCK_BITS],
    len: usize,
}

impl<const WIDTH: usize> Matrix<WIDTH> {
    pub fn new() -> Self {
        Self { rows: [(0, 0); BLOCK_BITS], len: 0 }
    }

    /// Calls `visit` with each set of `size` open units that is narrow enough, and its columns.
    /// There must be no more units than a block has bits.
    #[inline]
    pub fn for_each_set(
        &mut self,
        marks: &Marks,
        rows: impl Iterator<Item = (Unit, Block)>,
        size: usize,
        mut visit: impl FnMut(&[Unit], Block),
    ) {
        let mut len = 0;
        for row in rows {
            self.rows[len % BLOCK_BITS] = row;
            len += usize::from(marks.count(row.0).wrapping_sub(2) <= WIDTH - 2);
        }
        self.len = len;
        if len >= size {
            self.extend(&mut [0; MAX_SIZE][..size], 0, 0, 0, &mut visit);
        }
    }

    fn extend(
        &self,
        chosen: &mut [Unit],
        depth: usize,
        from: usize,
        columns: Block,
        visit: &mut impl FnMut(&[Unit], Block),
    ) {
        let rows = &self.rows[from..self.len + depth + 1 - chosen.len()];
        let fits =
            |row: &(Unit, Block)| (0..WIDTH).fold(columns | row.1, |it, _| without_lowest(it)) == 0;
        let fitting =
            rows.iter().rev().fold(0, |fitting, row| fitting << 1 | Block::from(fits(row)));
        for index in ones(fitting) {
            chosen[depth] = rows[index].0;
            if depth + 1 == chosen.len() {
                visit(chosen, columns | rows[index].1);
            } else {
                self.extend(chosen, depth + 1, from + index + 1, columns | rows[index].1, visit);
            }
        }
    }
}

/// Units as rows whose columns are the positions of their members.
#[inline]
pub fn as_rows(
    marks: &Marks,
    units: impl Iterator<Item = Unit>,
) -> impl Iterator<Item = (Unit, Block)> {
    units.map(|unit| (unit, marks.mask(unit)))
}
