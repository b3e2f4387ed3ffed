//! Lends a rule for cliques to a group of offset terms, such as the diagonals of queens.
//!
//! The terms' values are copied into a small store in which equal values are equal bits. The rule
//! runs there, and what it leaves is copied back.

use super::{Clique, Shifted, violator};
use crate::constraints::shared::Declared;
use crate::engine::{Conflict, Domains, Frame, Propagator, Reason, Values, Var};

/// The most bits that the small store may take.
const MAX_BITS: u64 = 1 << 20;

pub struct Offset {
    terms: Vec<Shifted>,
    /// A variable for each term.
    aligned: Domains,
    rule: Box<dyn Propagator>,
}

impl Offset {
    /// `None` if the terms lie too far apart.
    pub fn new(
        terms: &[Shifted],
        declared: &dyn Declared,
        rule: impl FnOnce(&Clique, &Domains) -> Box<dyn Propagator>,
    ) -> Option<Self> {
        let runs = terms.iter().flat_map(|&Shifted { var, offset }| {
            declared.values(var).runs().iter().map(move |run| (run.0 + offset, run.1 + offset))
        });
        let values = Values::from_runs(runs);
        let (base, top) = values.bounds()?;
        let width = top.abs_diff(base) + 1;
        (width.saturating_mul(terms.len() as u64) <= MAX_BITS).then_some(())?;
        let frame = Frame::bits(base, width as usize, true);
        let aligned = Domains::new(&vec![frame; terms.len()]);
        let clique =
            Clique { members: (0..terms.len()).map(Var::new).collect(), values, name: None };
        Some(Self { terms: terms.to_vec(), rule: rule(&clique, &aligned), aligned })
    }
}

/// Narrows a variable to the values of another, in another store, plus `offset`.
fn copy(from: (&Domains, Var), offset: i64, to: &mut Domains, var: Var) -> Result<(), Conflict> {
    (0..to.blocks(var)).try_for_each(|block| {
        to.keep(var, block, from.0.window(from.1, to.value_of(var, block, 0) - offset))
    })
}

impl Propagator for Offset {
    fn scope(&self) -> Vec<Var> {
        self.terms.iter().map(|term| term.var).collect()
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let mut pairs = self.terms.iter().zip((0..).map(Var::new));
        self.aligned.undo_to(0);
        for (term, twin) in pairs.clone() {
            copy((domains, term.var), term.offset, &mut self.aligned, twin)?;
        }
        self.rule.propagate(&mut self.aligned)?;
        pairs.try_for_each(|(term, twin)| {
            copy((&self.aligned, twin), -term.offset, domains, term.var)
        })
    }

    fn explain(&mut self, domains: &mut Domains, reason: &mut Reason) -> bool {
        violator::explain_terms(&self.terms, domains, reason)
    }

    fn cost(&self) -> u8 {
        self.rule.cost()
    }
}
