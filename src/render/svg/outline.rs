//! The border of a set of cells.

use std::collections::{BTreeMap, BTreeSet};

use super::pen::{CELL, Xy, through};
use crate::drawing::Point;

/// Rows down and columns right: of a corner from the grid's top left, or of a step.
type Pair = (i32, i32);

/// Path data for closed loops, `inset` inside the border.
pub(crate) fn outline(cells: &[Point], inset: f32) -> String {
    let cells: BTreeSet<Pair> =
        cells.iter().map(|cell| (cell.row as i32 - 1, cell.column as i32 - 1)).collect();
    // From each corner, the steps along the border that have a cell on their right.
    let mut steps: BTreeMap<Pair, Vec<Pair>> = BTreeMap::new();
    for &(row, column) in &cells {
        let mut corner = (row, column);
        for step in [(0, 1), (1, 0), (0, -1), (-1, 0)] {
            if !cells.contains(&(row - step.1, column + step.0)) {
                steps.entry(corner).or_default().push(step);
            }
            corner = (corner.0 + step.0, corner.1 + step.1);
        }
    }
    let xy = |(down, right): Pair| Xy(right as f32, down as f32);
    let mut path = String::new();
    while let Some((&start, _)) = steps.first_key_value() {
        let (mut corner, mut border) = (start, Vec::<(Pair, Pair)>::new());
        while border.is_empty() || corner != start {
            let onward = steps.get_mut(&corner).expect("a border has no loose end");
            // Where two cells touch at a corner, turning right keeps to the same cell.
            let right = border.last().map(|&(_, (down, right))| (right, -down));
            let step = onward.remove(onward.iter().position(|&it| Some(it) == right).unwrap_or(0));
            if onward.is_empty() {
                steps.remove(&corner);
            }
            border.push((corner, step));
            corner = (corner.0 + step.0, corner.1 + step.1);
        }
        let steps_in = border.iter().cycle().skip(border.len() - 1).map(|&(_, step)| step);
        let turns = border.iter().zip(steps_in).filter(|((_, step), step_in)| step != step_in);
        let points = turns.map(|(&(corner, step), step_in)| {
            xy(corner) * CELL + (xy(step) + xy(step_in)).turned() * inset
        });
        path += &(through(&points.collect::<Vec<_>>()) + "Z");
    }
    path
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(cells: &[(u8, u8)], inset: f32) -> String {
        let point = |&(row, column): &(u8, u8)| Point { row: row.into(), column: column.into() };
        outline(&cells.iter().map(point).collect::<Vec<_>>(), inset)
    }

    #[test]
    fn a_border_is_inset_at_inner_corners_too() {
        assert_eq!(of(&[(1, 1), (1, 2), (2, 1)], 4.0), "M4 4L124 4L124 60L60 60L60 124L4 124Z");
    }

    #[test]
    fn holes_and_cells_that_touch_at_a_corner_have_loops_of_their_own() {
        let ring = [(1, 1), (1, 2), (1, 3), (2, 1), (2, 3), (3, 1), (3, 2), (3, 3)];
        assert_eq!(of(&ring, 0.0), "M0 0L192 0L192 192L0 192ZM64 64L64 128L128 128L128 64Z");
        assert_eq!(of(&[(1, 1), (2, 2)], 0.0).matches('Z').count(), 2);
    }
}
