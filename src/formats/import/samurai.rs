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

/// The square that five 9x9 grids make, and how many givens they share. Only their overlaps can tell
/// their order, so they must agree in just one. The corners are first tried in reading order.
pub(in crate::formats) fn join(grids: [&[u8]; 5]) -> Option<(Vec<u8>, usize)> {
    let in_order = |order: [usize; 5]| {
        let (mut codes, mut shared) = (vec![None; SIDE * SIDE], 0);
        for (grid, (top, left)) in order.map(|at| grids[at]).into_iter().zip(ORIGINS) {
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
    let usual = [[1, 2, 3, 4, 0], [0, 1, 3, 4, 2], [0, 1, 2, 3, 4]];
    let mut readings: Vec<_> = usual.into_iter().filter_map(in_order).collect();
    if readings.is_empty() {
        let orders =
            (0..5_usize.pow(5)).map(|code| [1, 5, 25, 125, 625].map(|unit| code / unit % 5));
        readings.extend(
            orders.filter(|order| (0..5).all(|at| order.contains(&at))).filter_map(in_order),
        );
    }
    readings.dedup();
    readings.pop().filter(|_| readings.is_empty())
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
