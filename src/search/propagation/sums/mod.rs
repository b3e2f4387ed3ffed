//! Linear sums at exactly the two textbook strengths, for comparing them.
//!
//! Unlike the propagators that sums get by default, these do not know which terms must differ.

mod bounds;
mod domain;

use crate::constraints::{Linear, Sign};
use crate::engine::Propagator;
use crate::network::Network;
use bounds::SumBounds;
use domain::SumDomain;
pub(super) use domain::check_size;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Strength {
    Bounds,
    Domain,
}

impl Strength {
    pub(super) fn propagator(self, linear: &Linear, network: &Network) -> Box<dyn Propagator> {
        // The two strengths differ only on equations.
        match (self, linear.sign) {
            (Self::Domain, Sign::Equal) => Box::new(SumDomain::new(linear, network)),
            _ => Box::new(SumBounds(linear.clone())),
        }
    }
}
