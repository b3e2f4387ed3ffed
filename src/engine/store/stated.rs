//! Writes that state their reason at once.

use std::ops::Range;

use super::{Conflict, Domains};
use crate::engine::Literal;

/// Stands for the write that a conflict takes the place of.
const CONFLICT: Range<usize> = usize::MAX - 1..usize::MAX;

#[derive(Clone, Debug, Default)]
pub(super) struct Stated {
    /// Some writes, and where their premises begin.
    reasons: Vec<(Range<usize>, usize)>,
    premises: Vec<Literal>,
}

impl Stated {
    #[inline]
    pub fn undo_to(&mut self, len: usize) {
        while let Some((_, start)) = self.reasons.pop_if(|(writes, _)| writes.start >= len) {
            self.premises.truncate(start);
        }
    }
}

impl Domains {
    /// Makes `literal` true, because the `premises` are.
    ///
    /// In every solution of the network they must imply it. The learning engine blames the write on
    /// them alone, so the fewer and weaker they are, the more it learns.
    #[inline]
    pub fn infer(&mut self, literal: Literal, premises: &[Literal]) -> Result<(), Conflict> {
        if self.stated.is_none() {
            return self.impose(literal);
        } else if self.entails(!literal) {
            self.state_reason(CONFLICT, premises, Some(!literal));
            return Err(Conflict);
        }
        // An interval loses a value only at an end, so that bound takes part.
        let bound = match literal {
            Literal::IsNot(var, value) if self.is_interval(var) => Some(match self.min(var) {
                least if least == value => Literal::AtLeast(var, value),
                _ => Literal::AtMost(var, value),
            }),
            _ => None,
        };
        let start = self.trail.len();
        self.impose(literal)?;
        self.state_reason(start..self.trail.len(), premises, bound);
        Ok(())
    }

    /// The conflict that the `premises`, which are true, hold together in no solution.
    pub fn fail(&mut self, premises: &[Literal]) -> Conflict {
        self.state_reason(CONFLICT, premises, None);
        Conflict
    }

    fn state_reason(&mut self, writes: Range<usize>, premises: &[Literal], more: Option<Literal>) {
        if let Some(stated) = self.stated.as_mut().filter(|_| !writes.is_empty()) {
            stated.reasons.push((writes, stated.premises.len()));
            stated.premises.extend(premises.iter().copied().chain(more));
        }
    }

    /// From now on, keeps the reasons that writes state.
    pub(crate) fn keep_reasons(&mut self) {
        self.stated = Some(Box::default());
    }

    /// Runs a propagator whose reasons would be incomplete, since it is part of another.
    #[inline]
    pub(crate) fn without_reasons<T>(&mut self, run: impl FnOnce(&mut Self) -> T) -> T {
        let stated = self.stated.take();
        let result = run(self);
        self.stated = stated;
        result
    }

    /// The premises that were stated for a write, or else for the conflict.
    pub(crate) fn stated_reason(&self, write: Option<usize>) -> Option<&[Literal]> {
        let (Stated { reasons, premises }, write) =
            (&**self.stated.as_ref()?, write.unwrap_or(CONFLICT.start));
        let at = reasons.partition_point(|(writes, _)| writes.end <= write);
        let (writes, start) = reasons.get(at)?;
        let end = reasons.get(at + 1).map_or(premises.len(), |next| next.1);
        writes.contains(&write).then(|| &premises[*start..end])
    }
}
