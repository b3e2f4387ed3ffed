//! The learner under assumptions. They are its first decisions, so no learnt clause depends on them.

use super::Learner;
use super::path::GuidingPath;
use super::trail::Lit;
use crate::engine::Literal;

impl Learner {
    /// Starts again, on the solutions in which the assumptions hold. None may be an `IsNot` of an
    /// interval.
    pub fn assume(&mut self, assumptions: &[Literal]) {
        self.undo_to(0);
        (self.assumed, self.failed) = (Vec::new(), None);
        for &assumption in assumptions {
            match self.conjunction(assumption) {
                Some(lits) => self.assumed.extend(lits.into_iter().map(|lit| (lit, assumption))),
                None => self.failed = Some(assumption),
            }
        }
        self.is_exhausted = self.failed.is_some();
        self.assumed.retain(|_| !self.is_exhausted);
        self.path = GuidingPath::assuming(self.assumed.iter().map(|assumed| assumed.0));
        self.is_at_solution = false;
    }

    /// After a search that ended with no solution: assumptions that are enough to leave none.
    pub fn core(&mut self) -> Vec<Literal> {
        let Some(failed) = self.failed.filter(|_| !self.propagation.is_refuted) else {
            return Vec::new();
        };
        let mut core = vec![failed];
        if let Some(&(lit, _)) = self.assumed.get(self.propagation.trail.level()) {
            for decision in self.analysis.decisions_behind(!lit, &mut self.propagation) {
                core.push(
                    self.assumed[self.propagation.trail.record(decision).level as usize - 1].1,
                );
            }
        }
        core.sort_unstable();
        core.dedup();
        core
    }

    /// Makes a literal hold from here on. Every clause stays valid, since solutions only get fewer.
    pub fn establish(&mut self, literal: Literal) {
        self.undo_to(0);
        let own = self.residual.of(literal.var());
        let removals = own.clone().filter(|&at| !literal.allows(self.residual.pairs[at].1));
        let lits = match literal {
            Literal::AtLeast(..) | Literal::AtMost(..) if own.len() > 1 => {
                Some(removals.map(Lit::removed).collect())
            }
            _ => self.conjunction(literal),
        };
        self.propagation.is_refuted |= lits.is_none();
        lits.into_iter().flatten().for_each(|lit| self.propagation.add_unit(lit));
    }

    /// The literals that together say the same. `None` if it was false before the learner began.
    fn conjunction(&mut self, literal: Literal) -> Option<Vec<Lit>> {
        let parts = match literal {
            Literal::Is(var, value) if self.residual.is_interval(var) => {
                &[Literal::AtLeast(var, value), Literal::AtMost(var, value)][..]
            }
            _ => &[literal],
        };
        let lits: Vec<_> = parts.iter().map(|&part| self.propagation.lit(part)).collect();
        (!lits.contains(&Err(false))).then(|| lits.into_iter().flatten().collect())
    }
}
