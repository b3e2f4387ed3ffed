//! The links of puzz.link and pzv.jp, and the files of their editor, pzprjs.
//!
//! A link is read into a [`Sheet`], which is written as a model file. The other way, a sheet is made
//! from a model's parameters. `genres` is the one place where a genre is named.

mod codes;
mod export;
mod file;
mod genres;
mod import;
#[cfg(test)]
mod tests;

use petgraph::unionfind::UnionFind;

use genres::Genre;
pub(super) use import::{HOSTS, read};

/// A puzzle as pzprjs holds it.
pub(crate) struct Sheet {
    genre: &'static Genre,
    height: usize,
    width: usize,
    /// Row by row, as in the model's board.
    words: Vec<String>,
    /// By cell: the number of its room, in the order of their first cells. It is empty if there are none.
    rooms: Vec<usize>,
    /// The two cells of each border that parts no rooms.
    walls: Vec<[usize; 2]>,
    /// What stands outside the grid, in the order of a link.
    outside: Vec<String>,
}

impl Sheet {
    fn blank(genre: &'static Genre, height: usize, width: usize) -> Self {
        let words = vec![codes::BLANK.to_owned(); height * width];
        Self {
            genre,
            height,
            width,
            words,
            rooms: Vec::new(),
            walls: Vec::new(),
            outside: Vec::new(),
        }
    }

    /// The two cells of each inner side: those that are side by side, and then those one above the other.
    fn sides(&self) -> [Vec<[usize; 2]>; 2] {
        let (len, width) = (self.height * self.width, self.width);
        let across = (1..len).filter(|at| at % width != 0).map(|at| [at - 1, at]);
        [across.collect(), (width..len).map(|at| [at - width, at]).collect()]
    }

    fn set_rooms(&mut self, joined: impl Iterator<Item = [usize; 2]>) {
        let mut rooms = UnionFind::<usize>::new(self.words.len());
        joined.for_each(|[a, b]| _ = rooms.union(a, b));
        let mut numbers = hashbrown::HashMap::new();
        let mut number = |leader| {
            let next = numbers.len();
            *numbers.entry(leader).or_insert(next)
        };
        self.rooms = rooms.into_labeling().into_iter().map(&mut number).collect();
    }

    /// By room: the cell that has its number, which is the top one of its first column.
    fn numbered_cells(&self) -> Vec<usize> {
        let mut cells = vec![0; self.rooms.iter().max().map_or(0, |last| last + 1)];
        let by_columns = (0..self.width)
            .flat_map(|first| (first..self.rooms.len()).step_by(self.width).collect::<Vec<_>>());
        by_columns.rev().for_each(|cell| cells[self.rooms[cell]] = cell);
        cells
    }

    /// How many numbers fit above a column, and before a row.
    fn list_lengths(&self) -> [usize; 2] {
        [self.height.div_ceil(2), self.width.div_ceil(2)]
    }

    /// The rows and columns of the board of cells, sides and corners.
    fn dot_board(&self) -> (usize, usize) {
        (2 * self.height - 1, 2 * self.width - 1)
    }
}

/// The signs for a dot in a cell, on its right side, on its bottom side, and between those.
const DOT_SIGNS: [&str; 4] = ["o", ">", "v", "+"];
