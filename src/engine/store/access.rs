//! What the running propagator may do with each variable. Only debug builds have it.

use crate::engine::Var;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Right {
    None,
    Narrow,
    Read,
}

#[derive(Clone, Debug)]
pub(crate) struct Access {
    /// By variable.
    rights: Vec<Right>,
    /// False between propagators, when the search may do anything.
    is_limited: bool,
}

impl Access {
    pub(super) fn new(variables: usize) -> Self {
        Self { rights: vec![Right::None; variables], is_limited: false }
    }

    pub fn limit(&mut self, scope: &[Var], targets: &[Var]) {
        self.grant(targets, Right::Narrow);
        self.grant(scope, Right::Read);
        self.is_limited = true;
    }

    /// Undoes [`limit`](Self::limit) on the same variables.
    pub fn lift(&mut self, scope: &[Var], targets: &[Var]) {
        self.grant(targets, Right::None);
        self.grant(scope, Right::None);
        self.is_limited = false;
    }

    fn grant(&mut self, vars: &[Var], right: Right) {
        vars.iter().for_each(|var| self.rights[var.index()] = right);
    }

    #[inline]
    pub(super) fn check_read(&self, var: Var) {
        assert!(self.allows(var, Right::Read), "a propagator read {var:?}, outside its scope");
    }

    #[inline]
    pub(super) fn check_write(&self, var: Var) {
        assert!(self.allows(var, Right::Narrow), "a propagator wrote {var:?}, outside its scope");
    }

    #[inline]
    fn allows(&self, var: Var, right: Right) -> bool {
        !self.is_limited || self.rights[var.index()] >= right
    }
}
