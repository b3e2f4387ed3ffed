//! What a primitive may know of the network around it.
//!
//! Two variables are *peers* if a must-differ edge joins them.

use hashbrown::HashSet;

use crate::constraints::Relation;
use crate::engine::{Frame, Values, Var};

/// A network as it was written.
pub(crate) trait Declared {
    /// There is at least one.
    fn values(&self, var: Var) -> &Values;

    /// It may visit a peer more than once.
    fn visit_peers(&self, var: Var, visit: &mut dyn FnMut(Var));

    /// The least and the greatest value.
    fn bounds(&self, var: Var) -> (i64, i64) {
        self.values(var).bounds().expect("no domain is empty")
    }

    /// The values that any of `vars` has.
    fn union(&self, vars: &[Var]) -> Values {
        Values::union(vars.iter().map(|&var| self.values(var)))
    }
}

/// A network with the structure that presolve found in it.
pub(crate) trait Presolved {
    fn declared(&self) -> &dyn Declared;

    fn frame(&self, var: Var) -> Frame;

    /// Whether two variables are peers. If so, they share a frame.
    fn must_differ(&self, a: Var, b: Var) -> bool;

    /// The peers of a variable in small cliques, each once.
    fn near_peers(&self, var: Var) -> &[Var];

    /// Groups the terms of a sum so that those of a group have one weight and are all peers.
    fn peer_terms(&self, terms: &[(i64, Var)]) -> Vec<(i64, Vec<Var>)>;

    /// At least one way to cover different variables with cliques, to count `value` among them.
    fn covers(&self, vars: &[Var], value: i64) -> Vec<Vec<PeerGroup>>;

    fn all_differ(&self, vars: &[Var]) -> bool {
        (1..vars.len()).all(|b| vars[..b].iter().all(|&a| self.must_differ(a, vars[b])))
    }
}

/// Variables of which at most one can take a value.
pub(crate) struct PeerGroup {
    /// Among the variables that were covered.
    pub positions: Vec<usize>,
    /// They are a whole house, so one does take it.
    pub is_certain: bool,
}

impl PeerGroup {
    pub fn alone(position: usize) -> Self {
        Self { positions: vec![position], is_certain: false }
    }
}

/// Variables whose values, from 1 to `last`, may be no more than names.
pub(crate) struct Labels {
    pub vars: HashSet<Var>,
    pub last: i64,
}

impl Labels {
    pub fn has(&self, var: Var) -> bool {
        self.vars.contains(&var)
    }

    pub fn has_all(&self, vars: &[Var]) -> bool {
        vars.iter().all(|&var| self.has(var))
    }

    /// Whether permuting their values never changes whether a relation holds. In doubt, no.
    pub fn are_symmetric_in(&self, relation: &Relation) -> bool {
        !relation.vars().into_iter().any(|var| self.has(var)) || relation.is_symmetric_in(self)
    }
}
