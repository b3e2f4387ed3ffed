//! Samurai Sudoku: as rows of text, or as its five grids.

use super::{Import, heading};
use crate::formats::model_text;

pub const SIDE: usize = 21;
/// The first row and column of the middle grid, and then of each corner in reading order.
const ORIGINS: [(usize, usize); 5] = [(6, 6), (0, 0), (0, 12), (12, 0), (12, 12)];

/// Whether a place in the square is in one of the five grids.
pub fn is_cell(index: usize) -> bool {
    let is_in = |at: usize, first: usize| (first..first + 9).contains(&at);
    ORIGINS.iter().any(|&(top, left)| is_in(index / SIDE, top) && is_in(index % SIDE, left))
}

/// The square that five 9x9 grids make, and how many givens they share. Only their overlaps can
/// tell their order, so they must agree in just one. The corners are first tried in reading order.
pub fn join(grids: [&[u8]; 5]) -> Option<(Vec<u8>, usize)> {
    // Each corner of the middle grid is the opposite corner of another.
    let corner = |grid: usize, corner: usize| {
        (0..9).map(move |at| grids[grid][(corner / 2 * 6 + at / 3) * 9 + corner % 2 * 6 + at % 3])
    };
    let fits = |middle: usize, place: usize, grid: usize| {
        corner(middle, place).eq(corner(grid, 3 - place))
    };
    let mut orders: Vec<Vec<usize>> = (0..5).map(|middle| vec![middle]).collect();
    for place in 0..4 {
        let longer = |order: &Vec<usize>| {
            let next = (0..5).filter(|&grid| !order.contains(&grid) && fits(order[0], place, grid));
            next.map(|grid| [order, &[grid][..]].concat()).collect::<Vec<_>>()
        };
        orders = orders.iter().flat_map(longer).collect();
    }
    let is_usual = |order: &Vec<usize>| order[0].is_multiple_of(2) && order[1..].is_sorted();
    if orders.iter().any(is_usual) {
        orders.retain(is_usual);
    }
    let square = |order: &Vec<usize>| {
        let mut codes = vec![0; SIDE * SIDE];
        for (&grid, (top, left)) in order.iter().zip(ORIGINS) {
            for (row, cells) in grids[grid].chunks(9).enumerate() {
                codes[(top + row) * SIDE + left..][..9].copy_from_slice(cells);
            }
        }
        codes
    };
    let (first, codes) = orders.first().map(|order| (order[0], square(order)))?;
    let shared = (0..4).flat_map(|place| corner(first, place)).filter(|&code| code > 0).count();
    orders.iter().all(|order| square(order) == codes).then_some((codes, shared))
}

pub fn import(codes: &[u8]) -> Import {
    let word = |(index, &code): (usize, &u8)| match code {
        0 if is_cell(index) => '.',
        0 => ' ',
        _ => char::from(b'0' + code),
    };
    let givens = model_text::map("givens", codes.iter().enumerate().map(word), SIDE, 1);
    let givens: Vec<&str> = givens.lines().map(str::trim_end).collect();
    let text = format!("{}use samurai\n\n{}\n", heading(&[]), givens.join("\n"));
    Import { text, ..Import::default() }
}
