//! The cells, sides and corners of the grid as values, and the names that they go by.

use hashbrown::HashMap;

use super::Context;
use crate::engine::Var;
use crate::language::diagnostic::{Diagnostic, Result, fail};
use crate::language::term::Term;
use crate::language::value::Value;
use crate::network::{EdgeKind, Edges, Grid, Place, SIDES};

pub const GRID_NAMES: [&str; 4] = ["cells", "rows", "columns", "values"];

/// A cell is handled by its index in the grid.
pub struct Geometry {
    pub grid: Grid,
    /// The cells are declared one after another, from the variable with this index.
    first: usize,
    positions: Vec<(i64, i64)>,
    /// The value of each of [`GRID_NAMES`].
    named: [Value; 4],
    /// The list of the grid's edges, and by place the variable of each. Both are empty if it has none.
    edges: Value,
    by_place: Vec<Option<Value>>,
    /// The variables that were declared `on` places.
    pub placed: HashMap<Var, Place>,
}

impl Geometry {
    pub fn new(grid: Grid) -> Result<Self> {
        let with_variables = (0..grid.cells.len()).filter(|&at| grid.cells[at].is_some());
        let positions = with_variables.map(|at| grid.position(at)).collect();
        let (first, named) = (grid.vars().next().map_or(0, Var::index), [const { Value::None }; 4]);
        let (edges, by_place, placed) = (Value::Range(1, 0), Vec::new(), HashMap::new());
        let mut geometry = Self { grid, first, positions, named, edges, by_place, placed };
        let (Grid { width, cells, values, .. }, this) = (&geometry.grid, &geometry);
        let row = |first: usize| this.list(first..first + width);
        let column = |first: usize| this.list((first..cells.len()).step_by(*width));
        geometry.named = [
            this.list(0..cells.len())?,
            Value::try_list((0..cells.len()).step_by(*width).map(row))?,
            Value::try_list((0..*width).map(column))?,
            Value::of_set(values)?,
        ];
        Ok(geometry)
    }

    pub fn set_edges(&mut self, edges: Edges, bounds: (i64, i64)) -> Result<()> {
        let value = |var: Var| Value::Term(Term::Var(var, bounds));
        self.by_place = self.grid.places().map(|place| edges.at(place).map(value)).collect();
        self.edges = Value::list(edges.all.iter().map(|edge| value(edge.0)))?;
        self.grid.edges = Some(edges);
        Ok(())
    }

    /// The cell must be no hole.
    pub fn value(&self, at: usize) -> Value {
        match self.grid.cells[at] {
            Some(var) => Value::Term(Term::Var(var, self.grid.bounds())),
            None => Value::Place(Place::of_cell(self.grid.position(at))),
        }
    }

    /// Holes are left out.
    pub fn list(&self, cells: impl Iterator<Item = usize>) -> Result<Value> {
        let mut items = Vec::with_capacity(cells.size_hint().1.unwrap_or(0));
        cells.filter(|&at| self.grid.has(at)).for_each(|at| items.push(self.value(at)));
        Value::list(items)
    }

    pub fn cell(&self, row: i64, column: i64) -> Result<Value> {
        let Grid { height, width, .. } = self.grid;
        match self.grid.index(row, column) {
            Some(at) => Ok(self.value(at)),
            None => fail!("r{row}c{column} is not a cell of this {height}x{width} grid"),
        }
    }

    /// The row and the column of a variable, if it is a cell.
    pub fn position_of(&self, var: Var) -> Option<(i64, i64)> {
        self.positions.get(var.index().checked_sub(self.first)?).copied()
    }

    pub fn find(&self, cell: &Value) -> Option<(i64, i64)> {
        match cell {
            Value::Term(Term::Var(var, _)) => self.position_of(*var),
            Value::Place(place) => place.as_cell(),
            _ => None,
        }
    }

    pub fn position(&self, cell: &Value) -> Result<(i64, i64)> {
        self.find(cell).ok_or_else(|| cell.expected("a cell of the grid"))
    }

    pub fn index(&self, cell: &Value) -> Result<usize> {
        self.position(cell)
            .map(|(row, column)| (row - 1) as usize * self.grid.width + column as usize - 1)
    }

    /// Where a variable is: a cell, an edge, or one that was declared on a place.
    pub fn place_of(&self, var: Var) -> Option<Place> {
        let of_edge = || self.grid.edges.as_ref()?.place(var);
        let of_cell = self.position_of(var).map(Place::of_cell);
        of_cell.or_else(of_edge).or_else(|| self.placed.get(&var).copied())
    }

    pub fn locate(&self, value: &Value) -> Option<Place> {
        match value {
            Value::Term(Term::Var(var, _)) => self.place_of(*var),
            Value::Place(place) => Some(*place),
            _ => None,
        }
    }

    pub fn place(&self, value: &Value) -> Result<Place> {
        self.locate(value).ok_or_else(|| value.expected("a cell, an edge or a corner of the grid"))
    }

    pub fn edge_kind(&self) -> Result<EdgeKind> {
        self.grid.edges.as_ref().map(|edges| edges.kind).ok_or_else(|| {
            let error = Diagnostic::new("the grid has no variables on its sides");
            error.help("declare them with `edges of 0..1`, `links of 0..1` or `borders of 0..1`")
        })
    }

    /// The variable on a side, if it has one.
    #[inline]
    pub fn edge(&self, Place { row, column }: Place) -> Option<&Value> {
        let width = 2 * self.grid.width as i64 + 1;
        (row >= 1 && (1..=width).contains(&column)).then_some(())?;
        self.by_place.get(((row - 1) * width + column - 1) as usize)?.as_ref()
    }

    pub fn moved(&self, (row, column): (i64, i64), (down, right): (i64, i64)) -> Option<usize> {
        self.grid.index(row.checked_add(down)?, column.checked_add(right)?)
    }

    pub fn moves(&self, from: &Value, steps: &[(i64, i64)]) -> Result<Value> {
        let from = self.position(from)?;
        self.list(steps.iter().filter_map(|&step| self.moved(from, step)))
    }

    fn corners(&self) -> Result<Value> {
        let is_corner = |it: &Place| it.is_corner() && self.grid.around(*it).next().is_some();
        Value::list(self.grid.places().filter(is_corner).map(Value::Place))
    }
}

fn step((down, right): (i64, i64)) -> Result<Value> {
    Value::list([down, right].map(Value::number))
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
    pub fn grid_name(&mut self, name: &str) -> Option<Result<Value>> {
        if let Some(at) = GRID_NAMES.iter().position(|&known| known == name) {
            return Some(self.geometry().map(|geometry| geometry.named[at].clone()));
        }
        let (row, column) = match *name.as_bytes() {
            [b'r', row @ b'0'..=b'9', b'c', column @ b'0'..=b'9'] => {
                ((row - b'0').into(), (column - b'0').into())
            }
            [b'r' | b'R', b'0'..=b'9', ..] => {
                let (row, column) = name[1..].split_once(['c', 'C'])?;
                (row.parse().ok()?, column.parse().ok()?)
            }
            _ => return self.rarer_name(name),
        };
        Some(self.geometry().and_then(|geometry| geometry.cell(row, column)))
    }

    fn rarer_name(&mut self, name: &str) -> Option<Result<Value>> {
        let geometry = self.geometry.as_ref()?;
        match name {
            "corners" => Some(self.pay_for_grid(4).and_then(|()| self.geometry()?.corners())),
            "directions" => Some(Value::try_list(SIDES.map(|side| step(side.1)))),
            _ if geometry.grid.edges.as_ref().is_some_and(|edges| edges.kind.name() == name) => {
                Some(Ok(geometry.edges.clone()))
            }
            _ => SIDES.iter().find(|side| side.0 == name).map(|side| step(side.1)),
        }
    }
}
