//! Names the parts of a partition in the order that the search meets them.
//!
//! Labels that no guess has used yet are interchangeable, so a guess tries only the first of them.

use crate::constraints::Partition;
use crate::engine::{Domains, Var};
use crate::presolve::Compiled;
use crate::search::Givens;
use crate::search::residual::Residual;

pub(super) struct Naming {
    pub labels: Vec<Var>,
    pub parts: usize,
}

impl Naming {
    /// With it come candidates in which the labels have all their values back. What the order of
    /// labels took from other variables is in no solution under any order.
    ///
    /// `None` if a label is given, since the labels are then not interchangeable.
    pub fn new(compiled: &Compiled, root: &Domains, givens: Givens) -> Option<(Self, Residual)> {
        let Partition { labels, parts, .. } =
            compiled.freely_numbered().filter(|it| it.parts > 1)?;
        if givens.values().any(|(at, _)| labels.contains(&compiled.network.variables()[at])) {
            return None;
        }
        let mut domains = Domains::new(&compiled.frames);
        for var in compiled.network.vars() {
            let narrowed = match labels.contains(&var) {
                true => domains.intersect(var, compiled.network.values(var)),
                false => domains.retain(var, |value| root.contains(var, value)),
            };
            narrowed.ok()?;
        }
        let widened = Residual::new(compiled, &domains, true)?;
        Some((Self { labels: labels.clone(), parts: *parts }, widened))
    }

    pub fn put_in_order(&self, assignment: &mut [i64]) {
        let mut met = Vec::with_capacity(self.parts);
        for var in &self.labels {
            let label = &mut assignment[var.index()];
            if !met.contains(label) {
                met.push(*label);
            }
            *label = 1 + met.iter().take_while(|&earlier| earlier != label).count() as i64;
        }
    }
}
