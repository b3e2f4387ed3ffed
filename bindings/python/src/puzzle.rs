//! A puzzle that has been opened, and what it says of itself.

use std::collections::HashMap;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::errors::{Result, from_json};

#[pyclass(frozen, from_py_object)]
#[derive(Clone)]
pub struct Puzzle(pub pencilmark::Puzzle);

#[pymethods]
impl Puzzle {
    fn names(&self) -> Vec<&str> {
        self.0.variables().iter().map(|&var| self.0.name_of(var)).collect()
    }

    /// Each cell is its position in a solution.
    fn rows(&self) -> Vec<Vec<Option<usize>>> {
        let positions: HashMap<_, _> = self.0.variables().iter().zip(0..).collect();
        let position = |cell: &Option<_>| cell.as_ref().map(|var| positions[var]);
        self.0.rows().into_iter().map(|row| row.iter().map(position).collect()).collect()
    }

    fn warnings(&self) -> Vec<String> {
        self.0.warnings().to_vec()
    }

    fn unread(&self) -> Vec<&'static str> {
        self.0.unread().to_vec()
    }

    fn title(&self) -> Option<String> {
        self.0.title()
    }

    fn author(&self) -> Option<String> {
        self.0.author()
    }

    /// `None` unless it is a bare grid.
    fn line(&self) -> Option<String> {
        self.0.convert("line").ok()
    }

    fn within(&self, py: Python, cube: &str) -> Result<Self> {
        py.detach(|| Ok(Self(self.0.within(&from_json(cube)?)?)))
    }

    fn check_grids(&self, grids: &[u8]) -> Result<()> {
        Ok(self.0.check_grids(grids).map(drop)?)
    }

    fn with_grids(&self, py: Python, grids: PyBackedBytes) -> Result<Vec<Self>> {
        py.detach(|| Ok(self.0.with_grids(&grids)?.into_iter().map(Self).collect()))
    }
}
