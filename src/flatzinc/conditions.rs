//! The builtins that are conditions, rather than functions. With `_reif` or `_imp`, each takes one more Boolean.

use super::program::{Body, Condition, Program, Reified, Statement};
use super::syntax::{Expr, Operand};
use crate::constraints::Comparison::{self, AtMost, Equal, Unequal};
use crate::engine::Values;
use crate::error::{Error, Result};

/// The name without `_reif` or `_imp`, and whether it was the second.
pub(super) fn unreified(name: &str) -> Option<(&str, bool)> {
    name.strip_suffix("_imp")
        .map(|it| (it, true))
        .or_else(|| Some((name.strip_suffix("_reif")?, false)))
}

/// `None` for any other constraint. A parity adds helpers to the program, on its `line`.
pub(super) fn read(
    name: &str,
    arguments: &[Expr],
    program: &mut Program,
    line: usize,
) -> Result<Option<Reified>> {
    let (stem, is_half) = unreified(name).unzip();
    let is_half = is_half == Some(true);
    // These have a control with no suffix to say so.
    let has_control = stem.is_some()
        || matches!(
            (name, arguments.len()),
            ("bool_and" | "bool_or" | "bool_xor", 3) | ("array_bool_and" | "array_bool_or", 2)
        );
    let (control, arguments) = match arguments.split_last().filter(|_| has_control) {
        Some((control, others)) => (control.operand()?, others),
        None => (Operand::Constant(1), arguments),
    };
    let wanted = |array: &Expr, value| {
        array.array().map(|all| Vec::from_iter(all.iter().map(|&it| (it, value))))
    };
    let condition = match (stem.unwrap_or(name), arguments) {
        ("bool2int", [a, b]) => difference(a.operand()?, b.operand()?, Equal),
        ("bool_not" | "bool_xor", [a, b]) => {
            Condition::Sum(vec![(1, a.operand()?), (1, b.operand()?)], Equal, 1)
        }
        ("int_plus", [a, b, total]) => Condition::Sum(
            vec![(1, a.operand()?), (1, b.operand()?), (-1, total.operand()?)],
            Equal,
            0,
        ),
        ("set_in", [item, set]) => Condition::In(item.operand()?, set.set()?),
        ("bool_and", [a, b]) => Condition::All(vec![(a.operand()?, true), (b.operand()?, true)]),
        ("bool_or", [a, b]) => Condition::Any(vec![(a.operand()?, true), (b.operand()?, true)]),
        ("array_bool_and", [items]) => Condition::All(wanted(items, true)?),
        ("array_bool_or", [items]) => Condition::Any(wanted(items, true)?),
        ("bool_clause", [these, those]) => {
            Condition::Any([wanted(these, true)?, wanted(those, false)?].concat())
        }
        ("array_bool_xor", [items]) => {
            Condition::All(vec![(parity(items.array()?, program, line), true)])
        }
        (stem, _) => match comparison(stem, arguments)? {
            Some(condition) => condition,
            None => return Ok(None),
        },
    };
    let booleans =
        if let Condition::Any(all) | Condition::All(all) = &condition { &all[..] } else { &[] };
    let is_boolean = |operand| match operand {
        Operand::Constant(value) => matches!(value, 0 | 1),
        Operand::Variable(id) => {
            matches!(program.variables[id].values.bounds(), Some((0..=1, 0..=1)))
        }
    };
    if !booleans.iter().map(|it| it.0).chain([control]).all(is_boolean) {
        return Err(Error::input("expected a Boolean"));
    }
    Ok(Some(Reified { control, is_half, condition }))
}

/// Such as `int_le` and `bool_lin_eq`.
fn comparison(name: &str, arguments: &[Expr]) -> Result<Option<Condition>> {
    let Some(("int" | "bool", rest)) = name.split_once('_') else { return Ok(None) };
    let (comparison, sign, gap) = match rest.strip_prefix("lin_").unwrap_or(rest) {
        "eq" => (Equal, 1, 0),
        "ne" => (Unequal, 1, 0),
        "le" => (AtMost, 1, 0),
        "lt" => (AtMost, 1, 1),
        "ge" => (AtMost, -1, 0),
        "gt" => (AtMost, -1, 1),
        _ => return Ok(None),
    };
    let mut terms = match (rest.starts_with("lin_"), arguments) {
        (false, [a, b]) => vec![(1, a.operand()?), (-1, b.operand()?)],
        (true, [weights, items, total]) => {
            let (weights, items) = (weights.constants()?, items.array()?);
            if weights.len() != items.len() {
                return Err(Error::input(format!(
                    "there are {} weights for {} items",
                    weights.len(),
                    items.len()
                )));
            }
            weights.into_iter().zip(items.iter().copied()).chain([(-1, total.operand()?)]).collect()
        }
        _ => return Ok(None),
    };
    terms.iter_mut().for_each(|term| term.0 *= sign);
    Ok(Some(Condition::Sum(terms, comparison, -gap)))
}

fn difference(a: Operand, b: Operand, comparison: Comparison) -> Condition {
    Condition::Sum(vec![(1, a), (-1, b)], comparison, 0)
}

/// A Boolean that says whether an odd number of them hold.
fn parity(items: &[Operand], program: &mut Program, line: usize) -> Operand {
    let add = |so_far, item| {
        let control = program.declare("a parity", Values::between(0, 1));
        let condition = difference(so_far, item, Unequal);
        let body = Body::Reified(Reified { control, is_half: false, condition });
        program.statements.push(Statement { name: "array_bool_xor", line, body });
        control
    };
    items.iter().copied().reduce(add).unwrap_or(Operand::Constant(0))
}
