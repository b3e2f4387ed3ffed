//! The first open variable, lowest value first.

use super::{Decision, Policy};
use crate::engine::{Domains, Var};

pub(super) struct Input;

impl Policy for Input {
    fn decide(&mut self, domains: &Domains, vars: &[Var]) -> Decision {
        Decision::lowest_value(domains, vars[0])
    }
}
