//! Random Latin squares with holes: the instances of "quasigroup with holes" (QWH).

use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use crate::error::{Error, Result};

/// A cell's value must fit in a byte.
const MAX_ORDER: usize = u8::MAX as usize;
/// Small squares get this many moves at least, since the square of their order is too few.
const MIN_MOVES: usize = 100;

/// How holes are spread over a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spread {
    /// In any cells.
    Plain,
    /// The same number in every row and column, give or take one.
    Balanced,
}

/// A uniformly random Latin square with `holes` cells emptied: row by row, a value from 1 for each
/// cell, or 0 for a hole. It has a solution, and may have many.
pub(crate) fn square_with_holes(
    order: usize,
    holes: usize,
    spread: Spread,
    random: &mut impl Rng,
) -> Result<Vec<u8>> {
    if !(1..=MAX_ORDER).contains(&order) {
        return Err(Error::usage(format!(
            "the order of a square is 1 to {MAX_ORDER}, not {order}"
        )));
    }
    let cells = order * order;
    if holes > cells {
        return Err(Error::usage(format!(
            "a square of order {order} has {cells} cells, too few for {holes} holes"
        )));
    }
    let mut square = latin_square(order, random);
    let mut places: Vec<usize> = (0..cells).collect();
    places.shuffle(random);
    if spread == Spread::Balanced {
        // Each value of a second square marks one cell in every row and column.
        let stencil = latin_square(order, random);
        places.sort_by_key(|&cell| stencil[cell]);
    }
    places[..holes].iter().for_each(|&cell| square[cell] = 0);
    Ok(square)
}

/// The Markov chain of Jacobson and Matthews (J. Combinatorial Designs, 1996). Only its visits to
/// proper squares are counted: stopping at the first one after a set time would favour some.
fn latin_square(order: usize, random: &mut impl Rng) -> Vec<u8> {
    let mut cube = Cube::cyclic(order);
    for _ in 0..(order * order).max(MIN_MOVES) {
        let mut corner = [(); 3].map(|()| random.random_range(0..order));
        let mut opposite = cube.marks_in_line_with(corner);
        if opposite == corner {
            continue;
        }
        loop {
            let marks = cube.marks_in_line_with(opposite);
            cube.turn(corner, opposite);
            if marks == opposite {
                break;
            }
            // `opposite` is now -1, and each line through it has two marks: the old and the new.
            let next = [0, 1, 2].map(|axis| if random.random() { marks } else { corner }[axis]);
            (corner, opposite) = (opposite, next);
        }
    }
    cube.lines[2].iter().map(|&value| value as u8 + 1).collect()
}

/// A row, a column and a value.
type Point = [usize; 3];

/// A square as a cube with a mark wherever a cell holds a value, so every line has one mark.
struct Cube {
    order: usize,
    /// By axis, and by line along it: the sum of each point's place times its number of marks.
    lines: [Vec<isize>; 3],
}

impl Cube {
    fn cyclic(order: usize) -> Self {
        let mut cube = Self { order, lines: [(); 3].map(|()| vec![0; order * order]) };
        for cell in 0..order * order {
            let (row, column) = (cell / order, cell % order);
            cube.add([row, column, (row + column) % order], 1);
        }
        cube
    }

    fn line(&self, axis: usize, point: Point) -> usize {
        point[(axis + 1) % 3] * self.order + point[(axis + 2) % 3]
    }

    /// By axis: where the line through `point` has its mark.
    fn marks_in_line_with(&self, point: Point) -> Point {
        [0, 1, 2].map(|axis| self.lines[axis][self.line(axis, point)] as usize)
    }

    fn add(&mut self, point: Point, marks: isize) {
        for axis in 0..3 {
            let line = self.line(axis, point);
            self.lines[axis][line] += marks * point[axis] as isize;
        }
    }

    /// Adds and takes a mark in turn around a box, which keeps the total of every line.
    fn turn(&mut self, corner: Point, opposite: Point) {
        for sides in 0..8u32 {
            let point = [0, 1, 2].map(|axis| [corner, opposite][sides as usize >> axis & 1][axis]);
            self.add(point, if sides.count_ones() % 2 == 0 { 1 } else { -1 });
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use rand::SeedableRng;

    use super::*;
    use crate::testing::{self, Random, for_each_seed};

    #[test]
    fn every_square_is_latin() {
        for_each_seed(40, |random| {
            let order = random.random_range(1..=12);
            let values: Vec<i64> = latin_square(order, random).into_iter().map(i64::from).collect();
            assert_eq!(testing::latin_square(order).fault(&values), None);
        });
    }

    /// The 576 squares of order 4 are of two kinds, which no permutation turns into each other.
    #[test]
    fn all_squares_of_order_four_are_equally_likely() {
        let (mut random, mut seen) = (Random::seed_from_u64(1), BTreeMap::new());
        (0..576 * 8).for_each(|_| *seen.entry(latin_square(4, &mut random)).or_insert(0.0) += 1.0);
        let unseen = (576 - seen.len()) as f64;
        let deviations: f64 = seen.values().map(|count: &f64| (count - 8.0).powi(2)).sum();
        let chi_squared = (deviations + unseen * 64.0) / 8.0;
        assert!(chi_squared < 700.0, "{chi_squared} on 575 degrees of freedom");
    }

    #[test]
    fn balanced_holes_are_even_over_rows_and_columns() {
        for_each_seed(40, |random| {
            let holes = random.random_range(0..=49);
            let square = square_with_holes(7, holes, Spread::Balanced, random).unwrap();
            assert_eq!(square.iter().filter(|&&value| value == 0).count(), holes);
            for line in testing::Square::latin(7).groups {
                let here = line.iter().filter(|&&cell| square[cell] == 0).count();
                assert!((holes / 7..=holes.div_ceil(7)).contains(&here));
            }
        });
    }

    #[test]
    fn impossible_sizes_are_refused() {
        let mut random = Random::seed_from_u64(1);
        for (order, holes) in [(0, 0), (256, 0), (3, 10)] {
            assert!(square_with_holes(order, holes, Spread::Plain, &mut random).is_err());
        }
    }
}
