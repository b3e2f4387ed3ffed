//! The items of a file: declarations, constraints and the goal.

use std::rc::Rc;

use super::program::{Body, Output, Program, Statement};
use super::syntax::{Expr, Operand, Parser};
use super::{Fault, conditions};
use crate::engine::Values;
use crate::error::{Error, Result};
use crate::network::{MAX_FLAT_VARIABLES, MAX_MAGNITUDE, Sense};
use crate::stop::Timer;

enum Type {
    Bool,
    Int(Option<Values>),
    Float,
    Set,
}

struct Reader<'a> {
    parser: Parser<'a>,
    program: Program<'a>,
    /// The variables that the model's author declared.
    unmarked: Vec<Output<'a>>,
}

pub(super) fn read<'a>(text: &'a str, timer: &mut Timer) -> Result<Program<'a>, Fault> {
    let mut reader =
        Reader { parser: Parser::new(text), program: Program::default(), unmarked: Vec::new() };
    loop {
        let line = reader.parser.line;
        reader.program.last_line = line;
        let item = timer.step().map_err(Error::from).and_then(|()| reader.item(line));
        if item.map_err(|error| Fault(line, error))? {
            break;
        }
    }
    if !reader.parser.is_at_end() {
        return Err(Fault(
            reader.parser.line,
            reader.parser.expected("nothing after the `solve` item"),
        ));
    } else if reader.program.outputs.is_empty() {
        reader.program.outputs = reader.unmarked;
    }
    Ok(reader.program)
}

impl<'a> Reader<'a> {
    /// Says whether it was the last.
    fn item(&mut self, line: usize) -> Result<bool> {
        if self.parser.is_at_end() {
            return Err(self.parser.expected("a `solve` item"));
        } else if self.parser.accept("solve") {
            return self.goal().map(|()| true);
        } else if self.parser.accept("predicate") {
            self.parser.skip_item()?;
        } else if self.parser.accept("constraint") {
            self.constraint(line)?;
        } else {
            self.declaration()?;
        }
        Ok(false)
    }

    fn goal(&mut self) -> Result<()> {
        self.program.annotations = self.parser.annotations()?;
        match Sense::ALL.into_iter().find(|sense| self.parser.accept(sense.name())) {
            Some(sense) => self.program.objective = Some((sense, self.parser.expr()?.operand()?)),
            None => self.parser.expect("satisfy")?,
        }
        // The specification's own examples leave it out.
        self.parser.accept(";");
        Ok(())
    }

    fn constraint(&mut self, line: usize) -> Result<()> {
        let name = self.parser.name()?;
        self.parser.expect("(")?;
        let arguments = self.parser.arguments()?;
        self.parser.annotations()?;
        self.parser.expect(";")?;
        let reified = conditions::read(name, &arguments, &mut self.program, line);
        let reified = reified.map_err(|error| error.within(format_args!("`{name}`")))?;
        let body = reified.map_or(Body::Call(arguments), Body::Reified);
        self.program.statements.push(Statement { name, line, body });
        Ok(())
    }

    fn declaration(&mut self) -> Result<()> {
        let len = self.parser.accept("array").then(|| self.length()).transpose()?;
        let (is_variable, kind) = (self.parser.accept("var"), self.kind()?);
        self.parser.expect(":")?;
        let (name, annotations) = (self.parser.name()?, self.parser.annotations()?);
        let value = self.parser.accept("=").then(|| self.parser.expr()).transpose()?;
        self.parser.expect(";")?;
        let value = match (is_variable, value) {
            (true, value) => self.variables(name, &kind, len, value, &annotations),
            (false, value) => value.ok_or_else(|| Error::input("a parameter needs a value")),
        };
        let value = value.map_err(|error| error.within(format_args!("`{name}`")))?;
        match self.parser.names.insert(name, value) {
            Some(_) => Err(Error::input(format!("`{name}` is declared twice"))),
            None => Ok(()),
        }
    }

    fn length(&mut self) -> Result<usize> {
        self.parser.expect("[")?;
        let Expr::Range(1, last @ 0..) = self.parser.expr()? else {
            return Err(Error::input("the indexes of an array begin at 1"));
        };
        self.parser.expect("]")?;
        self.parser.expect("of").map(|()| usize::try_from(last).unwrap_or(usize::MAX))
    }

    fn kind(&mut self) -> Result<Type> {
        let is_set = self.parser.accept("set");
        if is_set {
            self.parser.expect("of")?;
        }
        let kind = match self.parser.expr()? {
            Expr::Call("bool", _) => Type::Bool,
            Expr::Call("int", _) => Type::Int(None),
            Expr::Call("float", _) | Expr::Float(_) => Type::Float,
            Expr::Call(other, _) => {
                return Err(Error::input(format!(
                    "expected a type, but found `{other}`; a MiniZinc model must be flattened first"
                )));
            }
            values => Type::Int(Some(values.set()?)),
        };
        Ok(if is_set { Type::Set } else { kind })
    }

    /// One variable, or an array of `len`.
    fn variables(
        &mut self,
        name: &'a str,
        kind: &Type,
        len: Option<usize>,
        value: Option<Expr<'a>>,
        annotations: &[Expr],
    ) -> Result<Expr<'a>> {
        let values = match kind {
            Type::Bool => Some(Values::between(0, 1)),
            Type::Int(values) => values.clone(),
            Type::Float => return Err(Error::input("float variables are not supported")),
            Type::Set => {
                return Err(Error::input(
                    "set variables are not supported; flatten the model with `minizinc -c --solver pencilmark`, which turns them into Booleans",
                ));
            }
        };
        let is_new = value.is_none();
        let operands = match (value, len) {
            (None, _) => self.declare(name, len.unwrap_or(1), values.as_ref())?,
            (Some(value), None) => Rc::from([value.operand()?]),
            (Some(value), Some(_)) => Rc::clone(value.array()?),
        };
        if let Some(len) = len.filter(|&len| len != operands.len()) {
            return Err(Error::input(format!("it has {} items, not {len}", operands.len())));
        } else if let Some(values) = values.filter(|_| !is_new) {
            operands.iter().for_each(|&operand| self.program.narrow(operand, &values));
        }

        let find = |wanted: &str| {
            annotations.iter().find_map(|it| match it {
                Expr::Call(name, arguments) if *name == wanted => Some(&arguments[..]),
                _ => None,
            })
        };
        let output = |dimensions, is_marked| {
            let (is_boolean, operands) = (matches!(kind, Type::Bool), Rc::clone(&operands));
            Output { name, dimensions, is_boolean, operands, is_marked }
        };
        let own_dimensions = Vec::from_iter(len.map(|len| (1, len as i64)));
        if let Some(arguments) = find("output_array") {
            self.program.outputs.push(output(dimensions(arguments, operands.len())?, true));
        } else if find("output_var").is_some() {
            self.program.outputs.push(output(own_dimensions, true));
        } else if is_new && self.program.outputs.is_empty() && find("var_is_introduced").is_none() {
            self.unmarked.push(output(own_dimensions, false));
        }
        Ok(if len.is_some() { Expr::Array(operands) } else { Expr::Operand(operands[0]) })
    }

    fn declare(
        &mut self,
        name: &'a str,
        len: usize,
        values: Option<&Values>,
    ) -> Result<Rc<[Operand]>> {
        if self.program.variables.len().saturating_add(len) > MAX_FLAT_VARIABLES {
            return Err(Error::limit(format!("past the limit of {MAX_FLAT_VARIABLES} variables")));
        }
        let own =
            || values.cloned().unwrap_or_else(|| Values::between(-MAX_MAGNITUDE, MAX_MAGNITUDE));
        Ok((0..len).map(|_| self.program.declare(name, own())).collect())
    }
}

/// From the arguments of `output_array`.
fn dimensions(arguments: &[Expr], len: usize) -> Result<Vec<(i64, i64)>> {
    let range = |expr: &Expr| match expr {
        &Expr::Range(first, last) => Some((first, last)),
        other => other
            .set()
            .ok()
            .filter(|it| it.runs().len() < 2)
            .map(|it| it.bounds().unwrap_or((1, 0))),
    };
    let ranges: Option<Vec<_>> = if let [Expr::List(ranges)] = arguments {
        ranges.iter().map(range).collect()
    } else {
        None
    };
    let size = |&(first, last): &(i64, i64)| Values::between(first, last).len();
    let fits = |ranges: &Vec<_>| ranges.iter().map(size).fold(1, u64::saturating_mul) == len as u64;
    ranges
        .filter(fits)
        .ok_or_else(|| Error::input(format!("`output_array` needs ranges that index {len} items")))
}
