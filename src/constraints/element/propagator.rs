//! At domain strength, as far as intervals allow. It keeps no state, so the constraint is its own
//! propagator.

use super::Element;
use crate::constraints::shared::add_order;
use crate::engine::{Block, Conflict, Domains, Literal, Propagator, Reason, Var, cost};

/// The values of `other`, lined up with a block of `var`.
#[inline]
fn beside(domains: &Domains, var: Var, block: usize, other: Var) -> Block {
    domains.window(other, domains.value_of(var, block, 0))
}

#[inline]
fn can_be_equal(domains: &Domains, a: Var, b: Var) -> bool {
    let (a, b) = if domains.is_interval(a) { (b, a) } else { (a, b) };
    match domains.blocks(a) {
        0 => domains.min(a).max(domains.min(b)) <= domains.max(a).min(domains.max(b)),
        blocks => (0..blocks).any(|at| domains.block(a, at) & beside(domains, a, at, b) != 0),
    }
}

/// Adds why two variables that cannot be equal are not. If both lack a value, `a` is blamed.
fn add_difference(reason: &mut Reason, domains: &Domains, a: Var, b: Var) {
    let is_narrow = |var: Var| domains.blocks(var) == 1;
    let (low, high) = if domains.min(a) < domains.min(b) { (a, b) } else { (b, a) };
    if !(is_narrow(a) && is_narrow(b)) && domains.max(low) < domains.min(high) {
        return add_order(reason, domains, low, 1, high);
    } else if domains.is_interval(high) {
        // It lies in a gap of the other.
        reason.domain(domains, high);
        return reason.lacks_between(domains, low, domains.min(high), domains.max(high));
    }
    for block in 0..domains.blocks(a) {
        reason.lacks(domains, a, block, beside(reason.root(), a, block, b));
    }
    for block in 0..domains.blocks(b) {
        reason.lacks(domains, b, block, beside(domains, b, block, a));
    }
}

impl Element {
    #[inline]
    fn item(&self, at: i64) -> Var {
        self.items[(at - self.first) as usize]
    }

    fn last(&self) -> i64 {
        self.first + self.items.len() as i64 - 1
    }

    #[inline]
    fn can_select(&self, at: i64, domains: &Domains) -> bool {
        // An item that is the index itself has the value that selects it.
        match self.item(at) {
            item if item == self.index => domains.contains(self.result, at),
            item => can_be_equal(domains, self.result, item),
        }
    }
}

impl Propagator for Element {
    fn scope(&self) -> Vec<Var> {
        [&self.items[..], &[self.index, self.result]].concat()
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let Self { index, result, .. } = *self;
        domains.restrict(index, self.first, self.last())?;
        domains.retain_where(index, |domains, at| self.can_select(at, domains))?;
        if domains.blocks(result) != 1 {
            let items = domains.values(index).map(|at| self.item(at));
            let (low, high) = items.fold((i64::MAX, i64::MIN), |(low, high), item| {
                (low.min(domains.min(item)), high.max(domains.max(item)))
            });
            domains.restrict(result, low, high)?;
        }
        for block in 0..domains.blocks(result) {
            let offers =
                domains.values(index).map(|at| beside(domains, result, block, self.item(at)));
            domains.keep(result, block, offers.fold(0, |all, offer| all | offer))?;
        }
        if let Some(selected) = domains.value(index).map(|at| self.item(at)) {
            if domains.blocks(selected) != 1 {
                domains.restrict(selected, domains.min(result), domains.max(result))?;
            }
            for block in 0..domains.blocks(selected) {
                domains.keep(selected, block, beside(domains, selected, block, result))?;
            }
        }
        Ok(())
    }

    /// Each item is out of the index's reach, or differs from the result.
    fn explain(&mut self, domains: &mut Domains, reason: &mut Reason) -> bool {
        let Self { index, result, .. } = *self;
        let (assumed, mut lost) = (reason.assumed(), Vec::new());
        for at in self.first..=self.last() {
            let item = self.item(at);
            let is_moot = |reason: &Reason| match assumed {
                Some(Literal::Is(var, value)) if var == result => {
                    !reason.root().contains(item, value)
                }
                _ => !reason.root().contains(index, at) || !self.can_select(at, reason.root()),
            };
            if !domains.contains(index, at) {
                lost.extend((!is_moot(reason)).then_some(Literal::IsNot(index, at)));
            } else if self.can_select(at, domains) {
                return false;
            } else if item == index {
                reason.domain(domains, result);
            } else if assumed.is_some_and(|literal| literal.var() == item) {
                add_difference(reason, domains, item, result);
            } else {
                add_difference(reason, domains, result, item);
            }
        }
        if domains.is_interval(index) || lost.len() > 1 && domains.is_fixed(index) {
            reason.domain(domains, index);
        } else {
            lost.into_iter().for_each(|premise| reason.push(premise));
        }
        true
    }

    fn cost(&self) -> u8 {
        cost::TWO_PASSES
    }
}
