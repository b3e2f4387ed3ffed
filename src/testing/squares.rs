//! Latin squares, with or without boxes and further groups.

use crate::engine::Var;
use crate::network::Network;

pub fn latin_square(order: usize) -> Network {
    Square::latin(order).network()
}

/// A square of cells, numbered row by row, and the groups in which no value repeats.
#[derive(Clone)]
pub struct Square {
    pub side: usize,
    pub groups: Vec<Vec<usize>>,
    /// A way to fill the rows, columns and boxes.
    pub pattern: Vec<i64>,
}

impl Square {
    pub fn latin(side: usize) -> Self {
        let pattern = (0..side * side).map(|cell| ((cell / side + cell) % side + 1) as i64);
        Self { side, groups: Vec::new(), pattern: pattern.collect() }
            .divided_by(|row, _| row)
            .divided_by(|_, column| column)
    }

    pub fn boxed(height: usize, width: usize) -> Self {
        let side = height * width;
        let shift = |row: usize| row * width + row / height;
        let pattern = (0..side * side).map(|cell| ((shift(cell / side) + cell) % side + 1) as i64);
        Self { pattern: pattern.collect(), ..Self::latin(side) }
            .divided_by(|row, column| row / height * height + column / width)
    }

    /// Adds a group for each number that `part` gives to a row and a column.
    pub fn divided_by(mut self, part: impl Fn(usize, usize) -> usize) -> Self {
        let (side, first) = (self.side, self.groups.len());
        self.groups.resize(first + side, Vec::new());
        for cell in 0..side * side {
            self.groups[first + part(cell / side, cell % side)].push(cell);
        }
        self
    }

    pub fn with(mut self, groups: impl IntoIterator<Item = Vec<usize>>) -> Self {
        self.groups.extend(groups);
        self
    }

    /// The same rules as bare `!=` pairs, with no trace of the groups.
    pub fn as_pairs(&self) -> Self {
        let cells = self.side * self.side;
        let pairs = (0..cells).flat_map(|a| (a + 1..cells).map(move |b| vec![a, b]));
        let is_edge = |pair: &Vec<usize>| {
            self.groups.iter().any(|group| pair.iter().all(|cell| group.contains(cell)))
        };
        Self { groups: pairs.filter(is_edge).collect(), ..self.clone() }
    }

    pub fn network(&self) -> Network {
        let mut network = Network::new();
        for cell in 0..self.side * self.side {
            network.variable(&format!("cell {cell}"), 1..=self.side as i64).unwrap();
        }
        for group in &self.groups {
            network
                .distinct(&group.iter().map(|&cell| Var::new(cell)).collect::<Vec<_>>())
                .unwrap();
        }
        network
    }
}
