//! Why a propagator narrowed a domain, worked out when a conflict asks.
//!
//! A propagator has one thing to explain: why some domains hold no solution. To explain a write,
//! it is shown the domains of that time with the opposite assumed, and what it says of the
//! assumption is then left out. One that has nothing to say is blamed on its whole scope.

use super::{Block, Domains, Literal, Propagator, Var, ones};

/// A failure that is not explained whole is explained value by value, if there are no more.
const MAX_CASES: usize = 64;

/// Collects premises: literals that are true, and that together rule something out.
pub struct Reason {
    root: Domains,
    pub(crate) premises: Vec<Literal>,
    assumed: Option<Literal>,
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
        emptied.inspect(|&var| self.domain(domains, var));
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
