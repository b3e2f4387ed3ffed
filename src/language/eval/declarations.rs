//! Declares grids, variables and pictures.

use std::rc::Rc;
use std::sync::Arc;

use super::Evaluator;
use super::statements::Binder;
use crate::engine::{Values, Var};
use crate::formats::map;
use crate::language::context::{Board, Geometry};
use crate::language::diagnostic::{Diagnostic, Result, fail};
use crate::language::syntax::{Expr, Extent, GridDeclaration, Variables};
use crate::language::term::Term;
use crate::language::value::{DynamicText, Value};
use crate::network::{EdgeKind, Edges, Grid, Layer, MAX_VARIABLES, Picture, Place, Role};

/// An array is built by recursion over its dimensions.
const MAX_DIMENSIONS: usize = 8;

impl Evaluator<'_> {
    pub(super) fn declare_grid(&mut self, declaration: &GridDeclaration) -> Result<()> {
        if self.context.geometry.is_some() {
            fail!("a model has only one grid");
        }
        let (height, width) = match &declaration.extent {
            Extent::Like(board) => self.declare_board(board).map_err(|it| it.at(board.span))?,
            Extent::Sides(sides) => self.lengths(sides, 1).map(|it| (it[0], it[1]))?,
        };
        let values = declaration.values.as_ref().map(|it| self.named_domain(it)).transpose()?;
        let present = match &declaration.present {
            Some(mask) => self.evaluate_as(mask, |mask| {
                let is_row = |row: Value| {
                    row.len().ok() == Some(width)
                        && row.items().is_ok_and(|mut it| !it.any(|it| it.is_list()))
                };
                if mask.len()? != height || !mask.items()?.all(is_row) {
                    fail!("expected {height} rows of {width} conditions");
                }
                mask.leaves(Value::decided)
            })?,
            None => vec![true; height * width],
        };
        if !present.contains(&true) {
            fail!("the grid has no cells");
        }

        let (has_values, (values, value_names)) = (values.is_some(), values.unwrap_or_default());
        let mut cells = Vec::with_capacity(present.len());
        for (index, is_present) in present.into_iter().enumerate() {
            let declare = || {
                let (mut row, mut column) = (itoa::Buffer::new(), itoa::Buffer::new());
                let name =
                    ["r", row.format(index / width + 1), "c", column.format(index % width + 1)];
                self.context.network.declare(name.concat(), values.clone(), Role::Shown)
            };
            cells.push((is_present && has_values).then(declare).transpose()?);
        }
        self.pay(cells.len())?;
        let is_marked =
            self.context.board.iter().flat_map(|it| &it.words).map(|it| &*it.0 != ".").collect();
        let grid = Grid { height, width, cells, values, value_names, is_marked, ..Grid::default() };
        self.context.geometry = Some(Geometry::new(grid.clone())?);
        self.context.network.set_grid(grid);
        Ok(())
    }

    /// Returns its height and width.
    fn declare_board(&mut self, board: &Expr) -> Result<(usize, usize)> {
        let text = self.evaluate(board)?;
        self.pay(text.weight())?;
        let puzzle = self.modules.puzzle.map_or("", |at| &self.sources[at as usize].text);
        let (rows, locate) = (map::rows(text.text()?), self.context.written.slices(&text, puzzle));
        let Some(width) = rows.first().map(Vec::len) else { fail!("the board has no cells") };
        if let Some((row, at)) = rows.iter().zip(1..).find(|(row, _)| row.len() != width) {
            let cause =
                format!("row {at} of the board has {} cells, but row 1 has {width}", row.len());
            return Err(locate(row[0]).into_iter().fold(Diagnostic::new(cause), Diagnostic::at));
        } else if rows.len() * width > MAX_VARIABLES {
            fail!(limit: "this is past the limit of {MAX_VARIABLES} cells");
        }
        self.check_size([rows.len(), width])?;
        let dot = Rc::<str>::from(".");
        let word =
            |&word: &&str| (if word == "." { Rc::clone(&dot) } else { word.into() }, locate(word));
        let words = Vec::from_iter(rows.iter().flatten().map(word));
        let (is_read, selections, text) = (vec![false; words.len()], Vec::new(), text.clone());
        self.context.board = Some(Board { text, words, is_read, selections, readings: 0 });
        self.declares_clues();
        Ok((rows.len(), width))
    }

    pub(super) fn declare_edges(&mut self, kind: EdgeKind, values: &Expr) -> Result<()> {
        let (values, mut value_names) = self.named_domain(values)?;
        if value_names.is_empty() && values == Values::between(0, 1) {
            value_names = ["blank", "drawn"].map(String::from).into();
        }
        self.context.pay_for_grid(4)?;
        let grid = self.context.geometry()?.grid.clone();
        if let Some(edges) = &grid.edges {
            fail!(
                "the grid has its `{}` already; declare more variables `on` them",
                edges.kind.name()
            );
        }
        let needed = if kind == EdgeKind::Edges { 1 } else { 2 };
        let mut all = Vec::new();
        for place in grid.places().filter(|&it| it.is_side() && grid.around(it).count() >= needed) {
            let name = name_of_side(&grid, place);
            all.push((self.context.network.declare(name, values.clone(), Role::Shown)?, place));
        }
        let (edges, bounds) = (Edges { kind, value_names, all: all.into() }, values.bounds());
        self.context.network.set_edges(edges.clone());
        let geometry = self.context.geometry.as_mut().expect("it was there above");
        geometry.set_edges(edges, bounds.unwrap_or_default())
    }

    pub(super) fn declare_variables(
        &mut self,
        Variables { is_helper, arrays, keys, values }: &Variables,
        bind: Binder<Self>,
    ) -> Result<()> {
        let (span, (values, value_names)) = (values.span, self.named_domain(values)?);
        let role = if *is_helper { Role::Helper } else { Role::Shown };
        self.helpers_declared += usize::from(*is_helper);
        let keys =
            keys.as_ref().map(|keys| self.evaluate_as(keys, |it| it.len().map(|_| it.clone())));
        let keys = keys.transpose()?;
        let is_layer = !value_names.is_empty();
        if is_layer
            && (*is_helper
                || !self.are_cells(keys.as_ref())
                || arrays.iter().any(|it| !it.1.is_empty()))
        {
            fail!(at span, "only a grid, its edges and a `var` `on cells` can name their values");
        }
        for (name, lengths) in arrays {
            let first = self.context.network.len();
            if lengths.len() > MAX_DIMENSIONS {
                fail!(limit: "an array has at most {MAX_DIMENSIONS} dimensions");
            }
            let lengths = self.lengths(lengths, 0)?;
            let array = match &keys {
                Some(keys) => self.keyed_array(&name.text, keys, (&lengths, &values, role))?,
                None => self.array(name.text.to_string(), &lengths, &values, role)?,
            };
            if is_layer {
                let (vars, value_names) =
                    (first..self.context.network.len(), Arc::clone(&value_names));
                self.context.network.add_layer(Layer {
                    name: name.text.to_string(),
                    vars,
                    value_names,
                });
            }
            bind(self, name, array)?;
        }
        Ok(())
    }

    fn are_cells(&mut self, keys: Option<&Value>) -> bool {
        let cells = self.context.grid_name("cells").and_then(Result::ok);
        keys.zip(cells).is_some_and(|(keys, cells)| keys.is(&cells))
    }

    fn keyed_array(
        &mut self,
        name: &str,
        keys: &Value,
        (lengths, values, role): (&[usize], &Values, Role),
    ) -> Result<Value> {
        self.pay(keys.weight())?;
        let mut pairs = Vec::new();
        for key in keys.items()? {
            let (first, name) =
                (self.context.network.len(), format!("{name}[{}]", self.spell(&key)?));
            let item = self.array(name, lengths, values, role)?;
            if let Some(geometry) = &mut self.context.geometry
                && let Some(place) = geometry.locate(&key)
            {
                geometry
                    .placed
                    .extend((first..self.context.network.len()).map(|at| (Var::new(at), place)));
            }
            pairs.push((key, item));
        }
        Value::keyed(pairs, None)
    }

    /// A key as a model would write it.
    pub(super) fn spell(&self, key: &Value) -> Result<String> {
        Ok(match key {
            Value::Term(Term::Var(var, _)) => self.context.network.declared(*var).name.clone(),
            Value::Text(text) => format!("{text:?}"),
            _ if key.is_list() => {
                let items: Vec<_> =
                    key.items()?.map(|it| self.spell(&it)).collect::<Result<_>>()?;
                format!("[{}]", items.join(", "))
            }
            _ => (key.key().and_then(|_| key.dynamic_text())?.format)(&[]),
        })
    }

    fn array(
        &mut self,
        name: String,
        lengths: &[usize],
        values: &Values,
        role: Role,
    ) -> Result<Value> {
        self.pay(values.runs().len())?;
        let Some((&len, inner)) = lengths.split_first() else {
            let var = self.context.network.declare(name, values.clone(), role)?;
            return Ok(Value::Term(Term::of(var, &self.context.network)));
        };
        let name_at = |at: usize| [&name, "[", itoa::Buffer::new().format(at), "]"].concat();
        Value::try_list((1..=len).map(|at| self.array(name_at(at), inner, values, role)))
    }

    /// The sides of a grid or an array, refused before anything of that size is built.
    fn lengths<'e>(
        &mut self,
        lengths: impl IntoIterator<Item = &'e Expr>,
        least: i64,
    ) -> Result<Vec<usize>> {
        let mut total = 1i64;
        let mut checked = Vec::new();
        for length in lengths {
            let len = self.evaluate_as(length, Value::known)?;
            total = total.saturating_mul(len.max(1));
            if len < least {
                fail!(at length.span, "a length must be at least {least}, not {len}");
            } else if total > MAX_VARIABLES as i64 {
                fail!(limit: "this is past the limit of {MAX_VARIABLES} variables");
            }
            checked.push(len as usize);
        }
        Ok(checked)
    }

    /// A list of words stands for the numbers from 0, and names them.
    fn named_domain(&mut self, values: &Expr) -> Result<(Values, Arc<[String]>)> {
        let list = self.evaluate(values)?;
        let at_list = |error: Diagnostic| error.at(values.span);
        let Some([Value::Text(_), ..]) = list.stored().map(|list| &list.items[..]) else {
            return Ok((self.context.set_of(&list).map_err(at_list)?, Arc::default()));
        };
        let names = list.items()?.map(|name| name.text().map(String::from).map_err(at_list));
        let names: Arc<[String]> = names.collect::<Result<_>>()?;
        Ok((Values::between(0, names.len() as i64 - 1), names))
    }

    /// A picture is a list of rows, and a row is a word or a list of words.
    pub(super) fn declare_picture(&mut self, picture: &Expr) -> Result<()> {
        let value = self.evaluate(picture)?;
        self.pay(value.weight())?;
        let rows: Vec<Vec<DynamicText>> = match value.items() {
            Ok(rows) => rows.map(|row| row.leaves(Value::dynamic_text)).collect::<Result<_>>()?,
            Err(_) => vec![vec![value.dynamic_text()?]],
        };
        let format = |row: &Vec<DynamicText>, values: &[i64]| {
            row.iter().map(|word| (word.format)(values)).collect()
        };
        self.context.network.add_picture(Picture(Arc::new(move |values| {
            rows.iter().map(|row| format(row, values)).collect()
        })));
        Ok(())
    }
}

/// The call that finds it.
fn name_of_side(grid: &Grid, place: Place) -> String {
    let (cell, step) = grid.side(place).expect("it is a side of some cell");
    let (mut row, mut column) = (itoa::Buffer::new(), itoa::Buffer::new());
    ["side(r", row.format(cell.row / 2), "c", column.format(cell.column / 2), ", ", step, ")"]
        .concat()
}
