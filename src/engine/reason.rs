//! The premises of an inference or of a conflict.

use super::{Block, Domains, Literal, Var, ones};

/// Collects premises: literals that are true, and that together rule something out.
pub struct Reason {
    pub(super) root: Domains,
    pub(crate) premises: Vec<Literal>,
    pub(super) assumed: Option<Literal>,
    /// The propagator is blamed on its whole scope, whatever it could say.
    pub(crate) is_default: bool,
}

impl Reason {
    /// Adds a premise, which must be true in the domains that are being explained.
    #[inline]
    pub fn push(&mut self, premise: Literal) {
        self.premises.push(premise);
    }

    /// Adds all that is known of `var`.
    pub fn domain(&mut self, domains: &Domains, var: Var) {
        match domains.value(var) {
            Some(value) => self.push(Literal::Is(var, value)),
            None => {
                let (low, high) = (domains.min(var), domains.max(var));
                self.premises.extend([Literal::AtLeast(var, low), Literal::AtMost(var, high)]);
                self.lacks_between(domains, var, low, high);
            }
        }
    }

    /// The domains before any decision. What is true in them costs nothing as a premise.
    #[inline]
    pub fn root(&self) -> &Domains {
        &self.root
    }

    pub(crate) fn new(root: Domains) -> Self {
        Self { root, premises: Vec::new(), assumed: None, is_default: false }
    }

    /// The opposite of the write that is being explained. It costs nothing either.
    #[inline]
    pub(crate) fn assumed(&self) -> Option<Literal> {
        self.assumed
    }

    /// Adds that `var` has none of the values in `mask` that it has lost.
    #[inline]
    pub(crate) fn lacks(&mut self, domains: &Domains, var: Var, block: usize, mask: Block) {
        let (had, has) = (self.root.block(var, block), domains.block(var, block));
        let lost = had & !has & mask;
        if lost == had & !has && domains.blocks(var) == 1 && has.is_power_of_two() && lost != 0 {
            // One literal says that it lost all the others.
            return self.push(Literal::Is(var, domains.min(var)));
        }
        let lost = ones(lost).map(|bit| Literal::IsNot(var, domains.value_of(var, block, bit)));
        self.premises.extend(lost);
    }

    /// Adds the holes that `var` has from `low` to `high`.
    pub(crate) fn lacks_between(&mut self, domains: &Domains, var: Var, low: i64, high: i64) {
        for block in 0..domains.blocks(var) {
            self.lacks(domains, var, block, domains.span(var, block, low, high));
        }
    }
}
