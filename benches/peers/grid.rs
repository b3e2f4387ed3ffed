//! A Sudoku or a Latin square, with its isomorphs and its clauses. No code of the solver is used.

use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

pub struct Grid {
    side: usize,
    /// The side of a box, or 1 if there are none.
    band: usize,
    /// 0 is a hole.
    cells: Vec<usize>,
}

impl Grid {
    pub fn of_line(line: &str) -> Self {
        let cells = line.chars().map(|cell| cell.to_digit(10).unwrap_or(0) as usize);
        Self { side: 9, band: 3, cells: cells.collect() }
    }

    pub fn of_numbers(text: &str, has_boxes: bool) -> Self {
        let cells = Vec::from_iter(text.split_whitespace().map(|cell| cell.parse().unwrap_or(0)));
        let side = cells.len().isqrt();
        Self { side, band: if has_boxes { side.isqrt() } else { 1 }, cells }
    }

    pub fn model(&self) -> &str {
        if self.band > 1 { "sudoku" } else { "qwh" }
    }

    pub fn line(&self) -> String {
        let cells = self.cells.iter().map(|&cell| b".123456789"[cell] as char);
        cells.chain(['\n']).collect()
    }

    pub fn numbers(&self) -> String {
        let row = |row: &[usize]| Vec::from_iter(row.iter().map(usize::to_string)).join(" ") + "\n";
        self.cells.chunks(self.side).map(row).collect()
    }

    /// With its bands, rows, columns and values shuffled, and perhaps transposed.
    pub fn isomorph(&self, random: &mut impl Rng) -> Self {
        let Self { side, band, .. } = *self;
        let mut shuffled = |band: usize| {
            let mut bands = Vec::from_iter((0..side / band).map(|at| at * band..(at + 1) * band));
            bands.shuffle(random);
            let mut lines = Vec::from_iter(bands.into_iter().flatten());
            lines.chunks_mut(band).for_each(|band| band.shuffle(random));
            lines
        };
        let (rows, columns, values) = (shuffled(band), shuffled(band), shuffled(1));
        let (down, across) = if random.random() { (side, 1) } else { (1, side) };
        let cell = |at: usize| self.cells[rows[at / side] * down + columns[at % side] * across];
        let relabelled = |at| cell(at).checked_sub(1).map_or(0, |value| values[value] + 1);
        Self { side, band, cells: (0..side * side).map(relabelled).collect() }
    }

    /// The full 3-D encoding: a cell has exactly one value, and a value exactly one place in each
    /// house. If it `is_reduced`, what the givens settle is left out, and need not be read.
    pub fn cnf(&self, is_reduced: bool) -> String {
        let Self { side, band, .. } = *self;
        let groups_of = |cell: usize, value: usize| {
            let (row, column) = (cell / side, cell % side);
            let boxed = (band > 1).then_some(3 * side + row / band * band + column / band);
            let houses = [side + row, 2 * side + column].into_iter().chain(boxed);
            houses.map(move |house| house * side + value - 1).chain([cell])
        };
        let mut groups = vec![Some(Vec::new()); (if band > 1 { 4 } else { 3 }) * side * side];
        let givens = self.cells.iter().enumerate().filter(|given| *given.1 > 0);
        for (cell, &value) in givens.filter(|_| is_reduced) {
            groups_of(cell, value).for_each(|group| groups[group] = None);
        }
        let (mut variables, mut clauses) = (0, Vec::new());
        for (cell, value) in (0..side.pow(3)).map(|at| (at / side, at % side + 1)) {
            if groups_of(cell, value).all(|group| groups[group].is_some()) {
                variables += 1;
                clauses.extend((self.cells[cell] == value).then(|| format!("{variables} ")));
                for group in groups_of(cell, value) {
                    groups[group].get_or_insert_default().push(variables);
                }
            }
        }
        for group in groups.iter().flatten() {
            clauses.push(String::from_iter(group.iter().map(|member| format!("{member} "))));
            for (at, member) in group.iter().enumerate() {
                clauses.extend(group[..at].iter().map(|other| format!("-{other} -{member} ")));
            }
        }
        format!("p cnf {variables} {}\n{}0\n", clauses.len(), clauses.join("0\n"))
    }
}
