//! Declares grids, variables and pictures.

use std::sync::Arc;

use super::Evaluator;
use super::statements::Binder;
use crate::engine::Values;
use crate::language::context::Geometry;
use crate::language::diagnostic::{Result, fail};
use crate::language::syntax::{Expr, GridDeclaration, Variables};
use crate::language::term::Term;
use crate::language::value::{DynamicText, Value};
use crate::network::{Grid, MAX_VARIABLES, Picture, Role};

/// An array is built by recursion over its dimensions.
const MAX_DIMENSIONS: usize = 8;

impl Evaluator<'_> {
    pub(super) fn declare_grid(&mut self, declaration: &GridDeclaration) -> Result<()> {
        if self.context.geometry.is_some() {
            fail!("a model has only one grid");
        }
        let sides = self.lengths([&declaration.height, &declaration.width], 1)?;
        let (height, width) = (sides[0], sides[1]);
        let values = self.domain(&declaration.values)?;
        let present = match &declaration.present {
            Some(mask) => self.evaluate_as(mask, |mask| {
                let is_row = |row: Value| {
                    row.len().ok() == Some(width) && row.weight() as usize == width + 1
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

        let mut cells = Vec::with_capacity(present.len());
        for (index, is_present) in present.into_iter().enumerate() {
            let declare = || {
                let (mut row, mut column) = (itoa::Buffer::new(), itoa::Buffer::new());
                let name =
                    ["r", row.format(index / width + 1), "c", column.format(index % width + 1)];
                self.context.network.declare(name.concat(), values.clone(), Role::Shown)
            };
            cells.push(is_present.then(declare).transpose()?);
        }
        self.pay(cells.len())?;
        let grid = Grid { height, width, cells, values };
        self.context.geometry = Some(Geometry::new(grid.clone())?);
        self.context.network.set_grid(grid);
        Ok(())
    }

    pub(super) fn declare_variables(
        &mut self,
        Variables { is_helper, arrays, values }: &Variables,
        bind: Binder<Self>,
    ) -> Result<()> {
        let values = self.domain(values)?;
        let role = if *is_helper { Role::Helper } else { Role::Shown };
        self.helpers_declared += usize::from(*is_helper);
        for (name, lengths) in arrays {
            if lengths.len() > MAX_DIMENSIONS {
                fail!(limit: "an array has at most {MAX_DIMENSIONS} dimensions");
            }
            let lengths = self.lengths(lengths, 0)?;
            let array = self.array(name.text.to_string(), &lengths, &values, role)?;
            bind(self, name, array)?;
        }
        Ok(())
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

    fn domain(&mut self, values: &Expr) -> Result<Values> {
        let list = self.evaluate(values)?;
        self.context.set_of(&list).map_err(|error| error.at(values.span))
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
