//! What a propagator is built from.

use std::any::Any;
use std::sync::Arc;

use hashbrown::HashMap;

use super::Presolved;
use crate::engine::{Domains, Var};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Strength {
    Bounds,
    Domain,
}

pub(crate) struct Builder<'a> {
    pub presolved: &'a dyn Presolved,
    /// The store that the propagators will run on, for its layout.
    pub domains: &'a Domains,
    /// The strength that the user named for sums, if any.
    pub sums: Option<Strength>,
    /// Whether a propagator may narrow the peers of its scope too. In a disjunction it may not.
    pub narrows_peers: bool,
    shared: HashMap<Key, Arc<dyn Any + Send + Sync>>,
}

/// The address of a source, each variable's base and number of blocks, and the details.
type Key = (usize, Vec<(i64, usize)>, Vec<usize>);

impl<'a> Builder<'a> {
    /// For propagators of the usual strength that keep to their scopes.
    pub fn new(presolved: &'a dyn Presolved, domains: &'a Domains) -> Self {
        Self { presolved, domains, sums: None, narrows_peers: false, shared: HashMap::new() }
    }

    /// The compiled form of `source` on `vars`. It is made once for all uses that have the same
    /// frames and the same `details`, which stand for whatever else decides it.
    pub fn share<S, T: Any + Send + Sync>(
        &mut self,
        source: &Arc<S>,
        vars: &[Var],
        details: Vec<usize>,
        compile: impl FnOnce() -> T,
    ) -> Arc<T> {
        let frame = |&var: &Var| (self.domains.base(var), self.domains.blocks(var));
        let key = (Arc::as_ptr(source).addr(), vars.iter().map(frame).collect(), details);
        let form = self.shared.entry(key).or_insert_with(|| Arc::new(compile()));
        Arc::clone(form).downcast().expect("one key has one form")
    }
}
