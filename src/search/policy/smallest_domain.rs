//! The open variable with the fewest values, lowest value first.

use super::{Decision, Policy};
use crate::engine::{Domains, Var};

pub(in crate::search) struct SmallestDomain;

impl Policy for SmallestDomain {
    fn decide(&mut self, domains: &Domains, vars: &[Var]) -> Decision {
        let (mut best, mut fewest) = (vars[0], usize::MAX);
        for &var in vars {
            let size = domains.size(var);
            if (2..fewest).contains(&size) {
                (best, fewest) = (var, size);
                if size == 2 {
                    break;
                }
            }
        }
        Decision::lowest_value(domains, best)
    }
}
