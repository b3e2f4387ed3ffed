//! Any open variable and any of its values: the baseline that other policies must beat.

use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_pcg::Pcg64Mcg;

use super::{Decision, Policy};
use crate::engine::{Domains, Var};

pub(super) struct Random(Pcg64Mcg);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64Mcg::seed_from_u64(seed))
    }
}

impl Policy for Random {
    fn decide(&mut self, domains: &Domains, vars: &[Var]) -> Decision {
        let open = vars.iter().copied().filter(|&var| !domains.is_fixed(var));
        let var = open.choose(&mut self.0).expect("the first variable is open");
        let value = domains.values(var).choose(&mut self.0).expect("no domain is empty");
        Decision::assign(var, value)
    }
}
