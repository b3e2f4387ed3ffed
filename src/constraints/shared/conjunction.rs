//! Several propagators run as one, outside the queue.

use super::Builder;
use crate::constraints::Relation;
use crate::engine::{Conflict, Domains, Literal, Propagator, Reason, Var, cost};
use crate::lists::Lists;

/// It need not reach its fixpoint to be sound.
const MAX_PASSES: usize = 4;

pub(crate) struct Conjunction {
    /// Cheapest first.
    parts: Vec<Box<dyn Propagator>>,
    scopes: Lists<Var>,
}

impl Conjunction {
    pub fn new(mut parts: Vec<Box<dyn Propagator>>) -> Self {
        parts.sort_by_key(|part| part.cost());
        Self { scopes: parts.iter().map(|part| part.scope()).collect(), parts }
    }

    /// The relations need not hold in every solution, so each keeps to its scope.
    pub fn of(relations: &[Relation], builder: &mut Builder) -> Self {
        let narrows_peers = std::mem::replace(&mut builder.narrows_peers, false);
        let parts = relations.iter().map(|relation| relation.propagator(builder)).collect();
        builder.narrows_peers = narrows_peers;
        Self::new(parts)
    }

    pub fn len(&self) -> usize {
        self.parts.len()
    }

    /// `on_call` hears which part is next, and how long the trail is.
    #[inline]
    fn run(
        &mut self,
        domains: &mut Domains,
        mut on_call: impl FnMut(usize, usize),
    ) -> Result<(), Conflict> {
        domains.without_reasons(|domains| {
            for _ in 0..MAX_PASSES {
                let before = domains.trail().len();
                for (at, part) in self.parts.iter_mut().enumerate() {
                    on_call(at, domains.trail().len());
                    part.propagate(domains)?;
                }
                if domains.trail().len() == before || self.is_idempotent() {
                    break;
                }
            }
            Ok(())
        })
    }
}

impl Propagator for Conjunction {
    fn scope(&self) -> Vec<Var> {
        let mut scope: Vec<Var> = self.scopes.iter().flatten().copied().collect();
        scope.sort_unstable();
        scope.dedup();
        scope
    }

    #[inline]
    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        self.run(domains, |_, _| {})
    }

    /// Unless one part fails by itself, they are run until one does. Its premises are then resolved
    /// against the writes of that run, last first, which leaves only what held before it.
    fn explain(&mut self, domains: &mut Domains, reason: &mut Reason) -> bool {
        if self.parts.iter_mut().any(|part| reason.add_own(&mut **part, domains)) {
            return true;
        }
        let (start, mark, mut calls) = (reason.premises.len(), domains.trail().len(), Vec::new());
        if self.run(domains, |part, first_write| calls.push((part, first_write))).is_ok() {
            return false;
        }
        let (failed, emptied) = (calls[calls.len() - 1].0, domains.refused());
        reason.add_failure(&mut *self.parts[failed], &self.scopes[failed], domains, emptied);
        for write in (mark..domains.trail().len()).rev() {
            domains.undo_to(write);
            while calls.pop_if(|call| call.1 > write).is_some() {}
            let (part, mut premises) = (calls[calls.len() - 1].0, reason.premises.split_off(start));
            premises.sort_unstable();
            premises.dedup();
            while let Some(premise) = premises.pop() {
                match premise {
                    _ if domains.entails(premise) => reason.push(premise),
                    Literal::Is(var, value) => {
                        premises.extend([Literal::AtLeast(var, value), Literal::AtMost(var, value)])
                    }
                    _ => {
                        let (propagator, scope) = (&mut *self.parts[part], &self.scopes[part]);
                        reason.add_inference(propagator, scope, domains, premise);
                    }
                }
            }
        }
        true
    }

    fn cost(&self) -> u8 {
        self.parts.last().map_or(cost::PAIR, |part| part.cost())
    }

    fn is_idempotent(&self) -> bool {
        matches!(&self.parts[..], [only] if only.is_idempotent())
    }
}
