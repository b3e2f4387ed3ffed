//! Keeps a learner from finding a solution twice, in memory that does not grow with their number.
//!
//! The guiding path is a stack of decisions that every restart makes first. After a solution it
//! takes on the decisions that led there and negates the last, so the solutions are visited like
//! the leaves of a tree. Learnt clauses follow from the model alone, and stay valid throughout.

use super::trail::Lit;

#[derive(Default)]
pub(super) struct GuidingPath {
    /// Each decision, with whether its opposite has been searched.
    decisions: Vec<(Lit, bool)>,
}

impl GuidingPath {
    /// One that is never left for the other side of an assumption.
    pub fn assuming(assumptions: impl IntoIterator<Item = Lit>) -> Self {
        Self { decisions: assumptions.into_iter().map(|lit| (lit, true)).collect() }
    }

    pub fn lits_mut(&mut self) -> impl Iterator<Item = &mut Lit> {
        self.decisions.iter_mut().map(|decision| &mut decision.0)
    }

    pub fn len(&self) -> usize {
        self.decisions.len()
    }

    /// The decision that follows `level`, if the path has one.
    pub fn after(&self, level: usize) -> Option<Lit> {
        self.decisions.get(level).map(|decision| decision.0)
    }

    pub fn extend(&mut self, decisions: impl Iterator<Item = Lit>) {
        self.decisions.extend(decisions.map(|lit| (lit, false)));
    }

    /// Leaves the subtree of the first `depth` decisions for the next one. Returns the level to go
    /// back to, or `None` if that was the last.
    pub fn leave(&mut self, depth: usize) -> Option<usize> {
        self.decisions.truncate(depth);
        while self.decisions.pop_if(|decision| decision.1).is_some() {}
        let last = self.decisions.last_mut()?;
        *last = (!last.0, true);
        Some(self.decisions.len() - 1)
    }
}
