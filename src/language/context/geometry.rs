//! The cells of the grid as values, and the names that they go by.

use super::Context;
use crate::engine::Var;
use crate::language::diagnostic::{Diagnostic, Result, fail};
use crate::language::term::Term;
use crate::language::value::Value;
use crate::network::Grid;

pub const GRID_NAMES: [&str; 4] = ["cells", "rows", "columns", "values"];

pub struct Geometry {
    pub grid: Grid,
    /// The cells are declared one after another, from the variable with this index.
    first: usize,
    places: Vec<(i64, i64)>,
    /// The value of each of [`GRID_NAMES`].
    named: [Value; 4],
}

impl Geometry {
    pub fn new(grid: Grid) -> Result<Self> {
        let spots = (0..).zip(&grid.cells).filter(|(_, cell)| cell.is_some());
        let width = grid.width as i64;
        let places = spots.map(|(index, _)| (index / width + 1, index % width + 1)).collect();
        let first = grid.vars().next().map_or(0, Var::index);
        let mut geometry = Self { grid, first, places, named: [const { Value::None }; 4] };
        let (grid, this) = (&geometry.grid, &geometry);
        let column =
            |first: usize| this.list(grid.cells[first..].iter().step_by(grid.width).copied());
        geometry.named = [
            this.list(grid.cells.iter().copied())?,
            Value::try_list(grid.rows().map(|row| this.list(row.iter().copied())))?,
            Value::try_list((0..grid.width).map(column))?,
            Value::of_set(&grid.values)?,
        ];
        Ok(geometry)
    }

    pub fn value(&self, cell: Var) -> Value {
        Value::Term(Term::Var(cell, self.grid.bounds()))
    }

    /// Holes are left out.
    pub fn list(&self, cells: impl Iterator<Item = Option<Var>>) -> Result<Value> {
        let mut items = Vec::with_capacity(cells.size_hint().0);
        cells.flatten().for_each(|cell| items.push(self.value(cell)));
        Value::list(items)
    }

    pub fn cell(&self, row: i64, column: i64) -> Result<Value> {
        let Grid { height, width, .. } = self.grid;
        match self.grid.cell(row, column) {
            Some(cell) => Ok(self.value(cell)),
            None => fail!("r{row}c{column} is not a cell of this {height}x{width} grid"),
        }
    }

    /// The row and the column of a variable, if it is a cell.
    pub fn place_of(&self, var: Var) -> Option<(i64, i64)> {
        self.places.get(var.index().checked_sub(self.first)?).copied()
    }

    pub fn find(&self, cell: &Value) -> Option<(i64, i64)> {
        if let Value::Term(Term::Var(var, _)) = cell { self.place_of(*var) } else { None }
    }

    pub fn place(&self, cell: &Value) -> Result<(i64, i64)> {
        self.find(cell).ok_or_else(|| cell.expected("a cell of the grid"))
    }

    pub fn moved(&self, (row, column): (i64, i64), (down, right): (i64, i64)) -> Option<Var> {
        self.grid.cell(row.checked_add(down)?, column.checked_add(right)?)
    }

    pub fn moves(&self, from: &Value, steps: &[(i64, i64)]) -> Result<Value> {
        let from = self.place(from)?;
        self.list(steps.iter().map(|&step| self.moved(from, step)))
    }
}

impl Context<'_> {
    pub fn geometry(&self) -> Result<&Geometry> {
        self.geometry.as_ref().ok_or_else(|| {
            let error = Diagnostic::new("there is no grid yet");
            error.help("declare one with `grid`, or begin with `use sudoku`")
        })
    }

    /// Pays for walking the whole grid so many times.
    pub fn pay_for_grid(&mut self, times: usize) -> Result<()> {
        self.pay(self.geometry()?.grid.cells.len().saturating_mul(times))
    }

    /// The value of a name that the grid brings, such as `rows` or `r1c2`. `None` for any other
    /// name.
    pub fn grid_name(&self, name: &str) -> Option<Result<Value>> {
        if let Some(at) = GRID_NAMES.iter().position(|&known| known == name) {
            return Some(self.geometry().map(|geometry| geometry.named[at].clone()));
        }
        let (row, column) = match *name.as_bytes() {
            [b'r', row @ b'0'..=b'9', b'c', column @ b'0'..=b'9'] => {
                ((row - b'0').into(), (column - b'0').into())
            }
            _ => {
                let (row, column) = name.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
                (row.parse().ok()?, column.parse().ok()?)
            }
        };
        Some(self.geometry().and_then(|geometry| geometry.cell(row, column)))
    }
}
