//! Why a propagator narrowed a domain, worked out when a conflict asks.
//!
//! A propagator has one thing to explain: why some domains hold no solution. To explain a write,
//! it is shown the domains of that time with the opposite assumed, and what it says of the
//! assumption is then left out. One that has nothing to say is blamed on its whole scope.

use super::{Domains, Literal, Propagator, Reason, Var, ones};

/// A failure that is not explained whole is explained value by value, if there are no more.
const MAX_CASES: usize = 64;
/// A wider variable is blamed whole, since it may have lost too many values to ask about each.
const MAX_SIFTED_BLOCKS: usize = 16;

impl Reason {
    /// Adds premises from which `propagator` may infer `conclusion`, as it did in these domains.
    /// The conclusion must be open there, and no `Is`.
    pub(crate) fn add_inference(
        &mut self,
        propagator: &mut dyn Propagator,
        scope: &[Var],
        domains: &mut Domains,
        conclusion: Literal,
    ) {
        let (start, mark, var) = (self.premises.len(), domains.trail().len(), conclusion.var());
        let outer = self.assumed.replace(!conclusion);
        domains.impose(!conclusion).expect("the conclusion is open");
        if let Literal::IsNot(_, value) = conclusion {
            if !self.add_own(propagator, domains) {
                self.add_default(propagator, scope, domains, Some((var, value)));
            }
        } else {
            self.add_failure(propagator, scope, domains, Some(var));
        }
        domains.undo_to(mark);
        self.assumed = outer;
        self.discharge(start, domains, !conclusion);
    }

    /// Adds premises under which `propagator` fails, as it did in these domains. It may have been
    /// about to leave one variable `emptied`.
    pub(crate) fn add_failure(
        &mut self,
        propagator: &mut dyn Propagator,
        scope: &[Var],
        domains: &mut Domains,
        emptied: Option<Var>,
    ) {
        if self.add_own(propagator, domains) {
            return;
        }
        match emptied {
            Some(var) if !self.is_default && domains.size(var) <= MAX_CASES => {
                for value in domains.values(var).collect::<Vec<_>>() {
                    self.add_inference(propagator, scope, domains, Literal::IsNot(var, value));
                }
            }
            _ => self.add_default(propagator, scope, domains, None),
        }
        if let Some(var) = emptied {
            self.domain(domains, var);
        }
    }

    /// Says whether the propagator had a reason of its own.
    pub(crate) fn add_own(
        &mut self,
        propagator: &mut dyn Propagator,
        domains: &mut Domains,
    ) -> bool {
        let (start, mark) = (self.premises.len(), domains.trail().len());
        let has_reason = !self.is_default && propagator.explain(domains, self);
        domains.undo_to(mark);
        if !has_reason {
            self.premises.truncate(start);
        }
        has_reason
    }

    /// Adds the whole scope, less what the propagator says played no part in a removal.
    fn add_default(
        &mut self,
        propagator: &dyn Propagator,
        scope: &[Var],
        domains: &Domains,
        removed: Option<(Var, i64)>,
    ) {
        let removed = removed.filter(|_| !self.is_default);
        for &var in scope {
            let removed = removed.filter(|_| domains.blocks(var) <= MAX_SIFTED_BLOCKS);
            let lost =
                |block: usize| ones(self.root.block(var, block) & !domains.block(var, block));
            let matters = |block: usize, bit: usize| {
                let gone = (var, domains.value_of(var, block, bit));
                removed.is_none_or(|removed| propagator.may_depend(removed, gone))
            };
            let mut blocks = 0..domains.blocks(var);
            if removed.is_none() || blocks.all(|block| lost(block).all(|bit| matters(block, bit))) {
                self.domain(domains, var);
                continue;
            }
            for block in 0..domains.blocks(var) {
                let lost = ones(self.root.block(var, block) & !domains.block(var, block));
                let blamed = lost.filter(|&bit| matters(block, bit));
                self.lacks(domains, var, block, blamed.fold(0, |mask, bit| mask | 1 << bit));
            }
        }
    }

    /// Leaves out of the premises from `start` on whatever `assumption` says by itself.
    fn discharge(&mut self, start: usize, domains: &Domains, assumption: Literal) {
        let var = assumption.var();
        for at in (start..self.premises.len()).rev() {
            if self.premises[at].var() != var {
                continue;
            }
            let (low, high) = match self.premises.swap_remove(at) {
                Literal::IsNot(_, value) => {
                    let gone = Some(Literal::IsNot(var, value));
                    self.premises.extend(gone.filter(|_| assumption.allows(value)));
                    continue;
                }
                Literal::Is(_, value) => (value, value),
                Literal::AtLeast(_, low) => (low, i64::MAX),
                Literal::AtMost(_, high) => (i64::MIN, high),
            };
            // Holes may have taken the assumed bound further.
            match assumption {
                Literal::AtLeast(_, bound) => {
                    self.lacks_between(domains, var, bound, low.saturating_sub(1));
                    self.push(Literal::AtMost(var, high));
                }
                Literal::AtMost(_, bound) => {
                    self.lacks_between(domains, var, high.saturating_add(1), bound);
                    self.push(Literal::AtLeast(var, low));
                }
                Literal::Is(..) | Literal::IsNot(..) => {}
            }
        }
    }
}
