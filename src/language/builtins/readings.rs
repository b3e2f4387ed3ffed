//! Functions by which a layer changes what clues read in a cell, and by which they read it.
//!
//! With no layer, both readings give back what they were given, so rules pay next to nothing for them.

use super::{Builtin, Call, builtin};
use crate::language::context::{Reading, Readings};
use crate::language::diagnostic::{Result, fail};
use crate::language::value::Value;

pub(super) const ALL: &[Builtin] = &[
    builtin("value", "cells", 1..=1, value),
    builtin("digits", "cells", 1..=1, digits),
    builtin("revalue", "cells, values", 2..=2, |call| set(call, |all| &mut all.values)),
    builtin("second_digits", "cells, digits", 2..=2, |call| {
        set(call, |all| &mut all.second_digits)
    }),
];

fn value(Call { context, args, .. }: Call) -> Result<Value> {
    fn of(cells: &Value, read: impl Fn(&Value) -> Option<Value> + Copy) -> Result<Value> {
        match cells.stored() {
            Some(list) => Value::try_list(list.items.iter().map(|item| of(item, read))),
            None => Ok(read(cells).unwrap_or_else(|| cells.clone())),
        }
    }
    let read = context.readings.values.read(context.network.constraints().len());
    read.map_or_else(|| Ok(args[0].clone()), |read| of(&args[0], read))
}

fn digits(Call { context, args, .. }: Call) -> Result<Value> {
    let read = context.readings.second_digits.read(context.network.constraints().len());
    let Some(read) = read else { return Ok(args[0].clone()) };
    let cells = args[0].leaves(|cell| Ok(cell.clone()))?;
    Value::list(cells.iter().cloned().chain(cells.iter().filter_map(read)))
}

fn set(Call { context, args, .. }: Call, pick: fn(&mut Readings) -> &mut Reading) -> Result<Value> {
    let var = |cell: &Value| cell.term()?.var().ok_or_else(|| cell.expected("a cell"));
    let (cells, terms) = (args[0].leaves(var)?, args[1].leaves(Value::term)?);
    if cells.len() != terms.len() {
        fail!("there are {} cells, but {} numbers for them", cells.len(), terms.len());
    }
    let posted = context.network.constraints().len();
    pick(&mut context.readings)
        .set(cells.into_iter().zip(terms), posted)
        .map(|()| Value::Bool(true))
}
