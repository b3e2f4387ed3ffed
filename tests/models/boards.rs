//! Small boards, and every way to fill them, found without the engine.

use std::ops::RangeInclusive;

pub enum Board {
    /// A height, a width and values, with no rule at all.
    Free(usize, usize, RangeInclusive<i64>),
    Latin(usize),
    /// 4x4, with its boxes.
    Sudoku,
}

impl Board {
    /// The line of a model file that declares it.
    pub fn declaration(&self) -> String {
        match self {
            Self::Free(height, width, values) => {
                format!("grid {height} by {width} of {}..{}", values.start(), values.end())
            }
            Self::Latin(size) => format!("use qwh(size = {size})"),
            Self::Sudoku => "use sudoku(size = 4)".to_owned(),
        }
    }

    /// In ascending order.
    pub fn fillings(&self) -> Vec<Grid> {
        let (height, width, values) = match *self {
            Self::Free(height, width, ref values) => (height, width, values.clone()),
            Self::Latin(size) => (size, size, 1..=size as i64),
            Self::Sudoku => (4, 4, 1..=4),
        };
        let must_differ = |a: usize, b: usize| {
            let in_line = a / width == b / width || a % width == b % width;
            match self {
                Self::Free(..) => false,
                Self::Latin(_) => in_line,
                Self::Sudoku => in_line || (a / 8, a % 4 / 2) == (b / 8, b % 4 / 2),
            }
        };
        let mut prefixes = vec![Vec::new()];
        for next in 0..height * width {
            let peers: Vec<usize> = (0..next).filter(|&cell| must_differ(cell, next)).collect();
            let mut longer = Vec::new();
            for prefix in &prefixes {
                let free = values.clone().filter(|&v| peers.iter().all(|&peer| prefix[peer] != v));
                longer.extend(free.map(|value| [&prefix[..], &[value]].concat()));
            }
            prefixes = longer;
        }
        prefixes.into_iter().map(|cells| Grid { width, cells }).collect()
    }
}

/// A filled board. A place is a two-digit number: 23 is r2c3.
pub struct Grid {
    pub width: usize,
    /// Row by row.
    pub cells: Vec<i64>,
}

impl Grid {
    pub fn at(&self, place: i64) -> i64 {
        self.cells[(place / 10 - 1) as usize * self.width + (place % 10 - 1) as usize]
    }

    pub fn pick(&self, places: &[i64]) -> Vec<i64> {
        places.iter().map(|&place| self.at(place)).collect()
    }

    pub fn sum(&self, places: &[i64]) -> i64 {
        self.pick(places).iter().sum()
    }

    pub fn differ(&self, places: &[i64]) -> bool {
        all_pairs(&self.pick(places), |a, b| a != b)
    }

    /// Whether `holds` for all cells at this squared distance, the earlier first, bar some pairs.
    pub fn apart(&self, square: i64, bar: &[[i64; 2]], holds: impl Fn(i64, i64) -> bool) -> bool {
        let place = |index| (10 * (index / self.width + 1) + index % self.width + 1) as i64;
        let places: Vec<i64> = (0..self.cells.len()).map(place).collect();
        all_pairs(&places, |a, b| {
            (a / 10 - b / 10).pow(2) + (a % 10 - b % 10).pow(2) != square
                || bar.contains(&[a, b])
                || holds(self.at(a), self.at(b))
        })
    }
}

pub fn all_pairs(items: &[i64], holds: impl Fn(i64, i64) -> bool) -> bool {
    items.iter().enumerate().all(|(index, &a)| items[index + 1..].iter().all(|&b| holds(a, b)))
}
