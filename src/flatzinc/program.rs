//! A FlatZinc file as data.

use std::rc::Rc;

use super::syntax::{Expr, Operand};
use crate::constraints::Comparison;
use crate::engine::Values;
use crate::network::{MAX_MAGNITUDE, Sense};

#[derive(Default)]
pub(super) struct Program<'a> {
    pub variables: Vec<Variable<'a>>,
    pub statements: Vec<Statement<'a>>,
    pub outputs: Vec<Output<'a>>,
    pub objective: Option<(Sense, Operand)>,
    /// Those of the `solve` item, and its line.
    pub annotations: Vec<Expr<'a>>,
    pub last_line: usize,
    /// Some domain has been left empty.
    pub is_refuted: bool,
}

pub(super) struct Variable<'a> {
    pub name: &'a str,
    /// There is always one.
    pub values: Values,
    /// It was declared as `var int`, or with a bound past the limit.
    pub is_unbounded: bool,
}

pub(super) struct Output<'a> {
    pub name: &'a str,
    /// The first and the last index of each dimension. A lone variable has none.
    pub dimensions: Vec<(i64, i64)>,
    pub is_boolean: bool,
    pub operands: Rc<[Operand]>,
    /// False if it stands in, in a file that marks no output.
    pub is_marked: bool,
}

pub(super) struct Statement<'a> {
    pub name: &'a str,
    pub line: usize,
    pub body: Body<'a>,
}

pub(super) enum Body<'a> {
    Reified(Reified),
    /// The arguments of a function or of a global constraint.
    Call(Vec<Expr<'a>>),
}

/// If the control is 1 the condition holds, and unless it `is_half`, only then.
pub(super) struct Reified {
    pub control: Operand,
    pub is_half: bool,
    pub condition: Condition,
}

pub(super) enum Condition {
    Sum(Vec<(i64, Operand)>, Comparison, i64),
    In(Operand, Values),
    /// Each Boolean comes with the value that it is to have.
    Any(Vec<(Operand, bool)>),
    All(Vec<(Operand, bool)>),
}

impl<'a> Program<'a> {
    pub fn declare(&mut self, name: &'a str, values: Values) -> Operand {
        let is_unbounded = values.contains(MAX_MAGNITUDE) || values.contains(-MAX_MAGNITUDE);
        let is_empty = values.bounds().is_none();
        self.is_refuted |= is_empty;
        let values = if is_empty { Values::single(0) } else { values };
        self.variables.push(Variable { name, values, is_unbounded });
        Operand::Variable(self.variables.len() - 1)
    }

    pub fn narrow(&mut self, operand: Operand, values: &Values) {
        match operand {
            Operand::Constant(value) => self.is_refuted |= !values.contains(value),
            Operand::Variable(id) => match values.intersection(&self.variables[id].values) {
                none if none.bounds().is_none() => self.is_refuted = true,
                left => self.variables[id].values = left,
            },
        }
    }
}
