//! Premises about bounds, which several primitives give.

use crate::engine::{Domains, Literal, Reason, Var};

/// The bounds of `var` that cost no premise: those at the root, and what is assumed.
pub(crate) fn free_bounds(reason: &Reason, var: Var) -> (i64, i64) {
    let (low, high) = (reason.root().min(var), reason.root().max(var));
    match reason.assumed().filter(|literal| literal.var() == var) {
        Some(Literal::Is(_, value)) => (value, value),
        Some(Literal::AtLeast(_, bound)) => (low.max(bound), high),
        Some(Literal::AtMost(_, bound)) => (low, high.min(bound)),
        Some(Literal::IsNot(..)) | None => (low, high),
    }
}

/// Adds that `var` lies from `low` to `high`, as far as that is not free.
pub(crate) fn add_bounds(reason: &mut Reason, var: Var, low: i64, high: i64) {
    let (least, greatest) = free_bounds(reason, var);
    if low > least {
        reason.push(Literal::AtLeast(var, low));
    }
    if high < greatest {
        reason.push(Literal::AtMost(var, high));
    }
}

/// Adds why `a + gap <= b`, which their bounds must show. The line between them is drawn where
/// one side is free, if there is such a place.
pub(crate) fn add_order(reason: &mut Reason, domains: &Domains, a: Var, gap: i64, b: Var) {
    let (lowest, highest) = (domains.max(a), domains.min(b) - gap);
    let line = match free_bounds(reason, a).1 {
        free if free <= highest => free,
        _ => (free_bounds(reason, b).0 - gap).max(lowest),
    };
    add_bounds(reason, a, i64::MIN, line);
    add_bounds(reason, b, line + gap, i64::MAX);
}
