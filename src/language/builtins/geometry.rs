//! The names and functions that find cells of the grid.

use super::{Builtin, Call, builtin};
use crate::engine::Var;
use crate::language::diagnostic::{Diagnostic, Result, fail};
use crate::language::term::Term;
use crate::language::value::Value;
use crate::network::Grid;

pub(in crate::language) const GRID_NAMES: [&str; 4] = ["cells", "rows", "columns", "values"];

const SIDES: [(i64, i64); 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];

pub(super) const ALL: &[Builtin] = &[
    builtin("cell", "row, column", 2..=2, |call| {
        call.geometry()?.cell(call.args[0].known()?, call.args[1].known()?)
    }),
    builtin("on_grid", "row, column", 2..=2, |call| {
        Ok(Value::Bool(
            call.geometry()?.grid.cell(call.args[0].known()?, call.args[1].known()?).is_some(),
        ))
    }),
    builtin("is_cell", "value", 1..=1, |call| {
        let geometry = call.evaluator.geometry.as_ref();
        Ok(Value::Bool(geometry.is_some_and(|geometry| geometry.find(&call.args[0]).is_some())))
    }),
    builtin("row", "cell", 1..=1, |call| {
        Ok(Value::number(call.geometry()?.place(&call.args[0])?.0))
    }),
    builtin("column", "cell", 1..=1, |call| {
        Ok(Value::number(call.geometry()?.place(&call.args[0])?.1))
    }),
    builtin("neighbours", "cell", 1..=1, |call| call.geometry()?.moves(&call.args[0], &SIDES)),
    builtin("moves", "cell, steps", 2..=2, |call| {
        call.geometry()?.moves(&call.args[0], &steps(&call.args[1])?)
    }),
    builtin("pairs_apart", "steps", 1..=1, pairs_apart),
    builtin("ray", "cell, step", 2..=2, ray),
    builtin("blocks", "height, width", 2..=2, blocks),
];

pub(in crate::language) struct Geometry {
    pub(super) grid: Grid,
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
        let values = match grid.values.runs() {
            &[(low, high)] => Value::Range(low, high),
            _ => Value::list(grid.values.iter().map(Value::number))?,
        };
        let column =
            |first: usize| this.list(grid.cells[first..].iter().step_by(grid.width).copied());
        geometry.named = [
            this.list(grid.cells.iter().copied())?,
            Value::try_list(grid.rows().map(|row| this.list(row.iter().copied())))?,
            Value::try_list((0..grid.width).map(column))?,
            values,
        ];
        Ok(geometry)
    }

    pub(super) fn value(&self, cell: Var) -> Value {
        Value::Term(Term::Var(cell, self.grid.bounds()))
    }

    /// Holes are left out.
    pub(super) fn list(&self, cells: impl Iterator<Item = Option<Var>>) -> Result<Value> {
        let mut items = Vec::with_capacity(cells.size_hint().0);
        cells.flatten().for_each(|cell| items.push(self.value(cell)));
        Value::list(items)
    }

    fn cell(&self, row: i64, column: i64) -> Result<Value> {
        let Grid { height, width, .. } = self.grid;
        match self.grid.cell(row, column) {
            Some(cell) => Ok(self.value(cell)),
            None => fail!("r{row}c{column} is not a cell of this {height}x{width} grid"),
        }
    }

    pub fn holds(&self, var: Var) -> bool {
        (self.first..self.first + self.places.len()).contains(&var.index())
    }

    /// The row and the column of a cell.
    pub fn find(&self, cell: &Value) -> Option<(i64, i64)> {
        let Value::Term(Term::Var(var, _)) = cell else { return None };
        self.places.get(var.index().checked_sub(self.first)?).copied()
    }

    fn place_of(&self, cell: Var) -> (i64, i64) {
        self.places[cell.index() - self.first]
    }

    fn place(&self, cell: &Value) -> Result<(i64, i64)> {
        self.find(cell).ok_or_else(|| cell.expected("a cell of the grid"))
    }

    fn moved(&self, (row, column): (i64, i64), (down, right): (i64, i64)) -> Option<Var> {
        self.grid.cell(row.checked_add(down)?, column.checked_add(right)?)
    }

    fn moves(&self, from: &Value, steps: &[(i64, i64)]) -> Result<Value> {
        let from = self.place(from)?;
        self.list(steps.iter().map(|&step| self.moved(from, step)))
    }
}

/// The value of a name that the grid brings, such as `rows` or `r1c2`. `None` for any other name.
pub(in crate::language) fn grid_name(
    geometry: Option<&Geometry>,
    name: &str,
) -> Option<Result<Value>> {
    let geometry = || geometry.ok_or_else(no_grid);
    if let Some(at) = GRID_NAMES.iter().position(|&known| known == name) {
        return Some(geometry().map(|geometry| geometry.named[at].clone()));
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
    Some(geometry().and_then(|geometry| geometry.cell(row, column)))
}

fn no_grid() -> Diagnostic {
    Diagnostic::new("there is no grid yet")
        .help("declare one with `grid`, or begin with `use sudoku`")
}

impl Call<'_, '_> {
    pub(super) fn geometry(&self) -> Result<&Geometry> {
        self.evaluator.geometry.as_ref().ok_or_else(no_grid)
    }

    /// Pays for walking the whole grid so many times.
    pub(super) fn pay_for_grid(&mut self, times: usize) -> Result<()> {
        self.evaluator.pay(self.geometry()?.grid.cells.len().saturating_mul(times))
    }
}

fn step(value: &Value) -> Result<(i64, i64)> {
    match value.len() {
        Ok(2) => Ok((value.item(0).known()?, value.item(1).known()?)),
        _ => Err(value.expected("a step: a list of rows down and columns right")),
    }
}

fn steps(list: &Value) -> Result<Vec<(i64, i64)>> {
    list.items()?.map(|item| step(&item)).collect()
}

fn pairs_apart(mut call: Call) -> Result<Value> {
    let steps = steps(&call.args[0])?;
    call.pay_for_grid(3 * steps.len())?;
    let geometry = call.geometry()?;
    let starts = geometry.grid.cells.iter().flatten();
    let pairs = starts.flat_map(|&from| {
        steps.iter().map(move |&step| [Some(from), geometry.moved(geometry.place_of(from), step)])
    });
    Value::try_list(
        pairs.filter_map(|[a, b]| Some(Value::list([geometry.value(a?), geometry.value(b?)]))),
    )
}

/// The cell, and those after it up to an edge or a hole.
fn ray(call: Call) -> Result<Value> {
    let geometry = call.geometry()?;
    let (from, step) = (geometry.place(&call.args[0])?, step(&call.args[1])?);
    if step == (0, 0) {
        fail!("a ray needs a step that moves");
    }
    let cells = std::iter::successors(geometry.grid.cell(from.0, from.1), |cell| {
        geometry.moved(geometry.place_of(*cell), step)
    });
    let ray = geometry.list(cells.map(Some))?;
    call.evaluator.pay(ray.weight()).map(|()| ray)
}

/// The rectangles that tile the grid, row by row. Those that are all hole are left out.
fn blocks(mut call: Call) -> Result<Value> {
    call.pay_for_grid(1)?;
    let geometry = call.geometry()?;
    let (grid, height, width) = (&geometry.grid, call.args[0].known()?, call.args[1].known()?);
    if height < 1 || width < 1 || grid.height as i64 % height != 0 || grid.width as i64 % width != 0
    {
        fail!("blocks of {height}x{width} do not tile a grid of {}x{}", grid.height, grid.width);
    }
    let block = |(top, left): (i64, i64)| {
        geometry.list(
            (1..=height)
                .flat_map(|row| (1..=width).map(move |column| grid.cell(top + row, left + column))),
        )
    };
    let tops = (0..grid.height as i64).step_by(height as usize);
    let corners = tops.flat_map(|top| {
        (0..grid.width as i64).step_by(width as usize).map(move |left| (top, left))
    });
    Value::try_list(
        corners.map(block).filter(|block| !block.as_ref().is_ok_and(|block| block.weight() == 1)),
    )
}
