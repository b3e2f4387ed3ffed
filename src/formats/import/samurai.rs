//! Samurai Sudoku: as rows of text, or as its five grids.

use super::{Import, heading};
use crate::formats::model_text;

pub(in crate::formats) const SIDE: usize = 21;
/// The first row and column of each corner grid, in reading order, and then of the middle one.
const ORIGINS: [(usize, usize); 5] = [(0, 0), (0, 12), (12, 0), (12, 12), (6, 6)];

/// Whether a place in the square is in one of the five grids.
pub(in crate::formats) fn is_cell(index: usize) -> bool {
    let is_in = |at: usize, first: usize| (first..first + 9).contains(&at);
    ORIGINS.iter().any(|&(top, left)| is_in(index / SIDE, top) && is_in(index % SIDE, left))
}

/// The square that five 9x9 grids make, and how many givens they share. The middle one may come
/// first, third or last: only their overlaps can tell, and they must agree.
pub(in crate::formats) fn join(grids: [&[u8]; 5]) -> Option<(Vec<u8>, usize)> {
    let with_middle = |middle: usize| {
        let in_order = (0..5).filter(|&at| at != middle).chain([middle]);
        let (mut codes, mut shared) = (vec![None; SIDE * SIDE], 0);
        for (grid, (top, left)) in in_order.map(|at| grids[at]).zip(ORIGINS) {
            for (at, &code) in grid.iter().enumerate() {
                match codes[(top + at / 9) * SIDE + left + at % 9].replace(code) {
                    Some(other) if other != code => return None,
                    other => shared += usize::from(other.is_some_and(|code| code > 0)),
                }
            }
        }
        Some((codes.into_iter().map(|code| code.unwrap_or(0)).collect(), shared))
    };
    grids.iter().all(|grid| grid.len() == 81).then_some(())?;
    let mut readings = [0, 2, 4].into_iter().filter_map(with_middle);
    let first = readings.next()?;
    readings.all(|other| other == first).then_some(first)
}

pub(in crate::formats) fn import(codes: &[u8]) -> Import {
    let word = |(index, &code): (usize, &u8)| match code {
        0 if is_cell(index) => '.',
        0 => ' ',
        _ => char::from(b'0' + code),
    };
    let givens = model_text::map("givens", codes.iter().enumerate().map(word), SIDE, 1);
    let givens: Vec<&str> = givens.lines().map(str::trim_end).collect();
    Import::new(format!("{}use samurai\n\n{}\n", heading(&[]), givens.join("\n")))
}
