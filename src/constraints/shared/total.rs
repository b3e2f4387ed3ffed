//! What counts of all kinds have in common when they explain themselves.

use crate::engine::{Domains, Literal, Reason, Var};

/// If `total` has no value from `least` to `most`, adds the gap in its domain that they fall in.
/// Returns that gap: it is enough to show that the count lies within it.
pub(crate) fn explain_gap(
    total: Var,
    (least, most): (i64, i64),
    domains: &Domains,
    reason: &mut Reason,
) -> Option<(i64, i64)> {
    let (low, high) = (domains.min(total), domains.max(total));
    if high < least {
        reason.push(Literal::AtMost(total, high));
        return Some((high + 1, i64::MAX));
    } else if low > most {
        reason.push(Literal::AtLeast(total, low));
        return Some((i64::MIN, low - 1));
    } else if domains.is_interval(total) {
        return None;
    }
    let below = domains.values(total).take_while(|&value| value < least).last()?;
    let above = domains.values(total).find(|&value| value > below).filter(|&it| it > most)?;
    reason.lacks_between(domains, total, below + 1, above - 1);
    Some((below + 1, above - 1))
}
