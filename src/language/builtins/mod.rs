//! The functions that every model can call. A user's definition of the same name wins.
//!
//! To add one, write its function in the file of its family, and list it in that file's `ALL`.

mod board;
mod constraints;
mod edges;
mod geometry;
mod graphs;
mod lists;
mod machines;
mod maps;
mod numbers;
mod pieces;
mod readings;
mod regions;

use std::ops::RangeInclusive;

use super::context::Context;
use super::diagnostic::{Diagnostic, Result, Span};
use super::value::Value;

const FAMILIES: [&[Builtin]; 12] = [
    constraints::ALL,
    graphs::ALL,
    regions::ALL,
    machines::ALL,
    numbers::ALL,
    lists::ALL,
    geometry::ALL,
    edges::ALL,
    pieces::ALL,
    maps::ALL,
    board::ALL,
    readings::ALL,
];

pub(super) struct Call<'c, 'a> {
    pub context: &'c mut Context<'a>,
    pub args: &'c [Value],
    /// The whole text of the file that the call is written in, and its place there.
    pub source: &'c str,
    pub span: Span,
    /// That of the file that is being solved.
    pub puzzle: &'c str,
}

impl Call<'_, '_> {
    /// A list that the builtin has made, which it pays for.
    fn made(self, list: Result<Value>) -> Result<Value> {
        list.and_then(|list| self.context.pay(list.weight()).map(|()| list))
    }

    /// Converts every argument, and every item of those that are lists.
    fn leaves<T>(&self, convert: impl Fn(&Value) -> Result<T> + Copy) -> Result<Vec<T>> {
        match self.args {
            [only] => only.leaves(convert),
            args => Value::list(args.iter().cloned())?.leaves(convert),
        }
    }
}

pub(super) struct Builtin {
    name: &'static str,
    /// As the reference shows them.
    parameters: &'static str,
    arity: RangeInclusive<usize>,
    run: fn(Call) -> Result<Value>,
}

const MANY: usize = usize::MAX;

const fn builtin(
    name: &'static str,
    parameters: &'static str,
    arity: RangeInclusive<usize>,
    run: fn(Call) -> Result<Value>,
) -> Builtin {
    Builtin { name, parameters, arity, run }
}

impl Builtin {
    pub fn call(&self, call: Call) -> Result<Value> {
        let (Self { name, parameters, .. }, count) = (self, call.args.len());
        if !self.arity.contains(&count) {
            let error = Diagnostic::new(format!("`{name}` cannot take {count} arguments"));
            return Err(error.help(format!("it is called as `{name}({parameters})`")));
        }
        // The arguments that it may walk. What `count` looks for is paid for as it is used.
        let walked = match *name {
            "len" => &[],
            "count" => &call.args[..1],
            _ => call.args,
        };
        walked.iter().try_for_each(|arg| call.context.pay(arg.weight()))?;
        call.args.iter().for_each(|arg| call.context.note_argument(arg));
        (self.run)(call)
    }
}

pub(super) fn find(name: &str) -> Option<&'static Builtin> {
    FAMILIES.into_iter().flatten().find(|builtin| builtin.name == name)
}

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    FAMILIES.into_iter().flatten().map(|builtin| builtin.name)
}

/// Each name, with its parameters.
pub(crate) fn usages() -> impl Iterator<Item = (&'static str, &'static str)> {
    FAMILIES.into_iter().flatten().map(|builtin| (builtin.name, builtin.parameters))
}
