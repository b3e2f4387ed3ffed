//! Refutes a house whose total cannot be made, because its members are tied in sets.
//!
//! If they come in pairs that are a fixed gap apart, the total is twice something plus the gaps.
//! No search finds such an argument from parity in less than exponential time.

use hashbrown::HashMap;

use super::Compiled;
use crate::constraints::all_different::Clique;
use crate::constraints::linear::is_in_reach;
use crate::constraints::{Comparison, Linear, Relation};
use crate::engine::Var;
use crate::network::{Constraint, Origin};

impl Compiled {
    pub(super) fn find_indivisible_house(&self) -> Option<Constraint> {
        let ties = Some(self.ties()).filter(|ties| !ties.is_empty())?;
        let is_indivisible = |house: &&Clique| {
            let mut total: i128 = house.values.iter().map(i128::from).sum();
            let mut sets = HashMap::<Var, i64>::new();
            for &member in &house.members {
                let (leader, gap) = ties.get(&member).copied().unwrap_or((member, 0));
                *sets.entry(leader).or_default() += 1;
                total -= gap;
            }
            let is_full = house.values.len() == house.members.len() as u64;
            is_full
                && i64::try_from(total).is_ok_and(|total| !is_in_reach(total, sets.into_values()))
        };
        let origin = || Origin::named("the total of a house");
        self.houses()
            .find(is_indivisible)
            .map(|_| Constraint { relation: Relation::never(), origin: origin() })
    }

    /// For each variable that an equation ties to another: the leader of its set, and how far it is
    /// above that.
    fn ties(&self) -> HashMap<Var, (Var, i128)> {
        let (mut gaps, mut tied) = (HashMap::<Var, Vec<_>>::new(), Vec::new());
        for constraint in self.network.constraints() {
            if let Relation::Linear(Linear { terms, comparison: Comparison::Equal, bound }) =
                &constraint.relation
                && let [(1, a), (-1, b)] | [(-1, b), (1, a)] = terms[..]
            {
                gaps.entry(b).or_default().push((a, i128::from(*bound)));
                gaps.entry(a).or_default().push((b, -i128::from(*bound)));
                tied.push(a);
            }
        }
        let mut ties = HashMap::new();
        for leader in tied {
            let mut waiting = vec![(leader, 0)];
            while let Some((var, gap)) = waiting.pop() {
                if ties.try_insert(var, (leader, gap)).is_ok() {
                    waiting.extend(gaps[&var].iter().map(|&(next, step)| (next, gap + step)));
                }
            }
        }
        ties
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::network::Network;

    /// Two of each number from 1 to `n` in a row, with as many others between them.
    fn is_refuted(n: i64) -> bool {
        let mut network = Network::new();
        let places =
            Vec::from_iter((0..2 * n).map(|_| network.variable("place", 1..=2 * n).unwrap()));
        network.distinct(&places).unwrap();
        for (pair, gap) in places.chunks(2).zip(2..) {
            network.sum(&[(1, pair[1]), (-1, pair[0])], gap..=gap).unwrap();
        }
        Compiled::new(Arc::new(network)).unwrap().find_indivisible_house().is_some()
    }

    #[test]
    fn just_the_pairings_that_cannot_exist_are_refuted() {
        assert_eq!(
            Vec::from_iter((1..=14).filter(|&n| is_refuted(n))),
            [1, 2, 5, 6, 9, 10, 13, 14]
        );
    }
}
