//! The ways to break a constraint, in terms that propagate well.

use crate::constraints::{Cases, Relation};
use crate::network::Network;

pub(super) fn negate(network: &Network, relation: &Relation) -> Cases {
    relation.negate(network)
}
