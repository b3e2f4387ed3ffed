//! Intersections (pointing and claiming): a value that a house can place only where it overlaps
//! another clique leaves the rest of that clique.

use super::{Clique, Intersection};
use crate::engine::{Block, Conflict, Domains, Propagator, Var, cost};

pub struct Intersections {
    /// The members of each clique that the other lacks.
    remainders: [Vec<Var>; 2],
    /// By block: the values that each clique must place. There are none unless it is a house.
    needed: Vec<[Block; 2]>,
}

impl Intersections {
    pub fn new(crossing: &Intersection, cliques: &[Clique], domains: &Domains) -> Self {
        let (house, other) = (&cliques[crossing.house], &cliques[crossing.other]);
        let var = house.members[0];
        let needs = |clique: &Clique, block| match clique.is_house() {
            true => domains.mask(var, block, &clique.values),
            false => 0,
        };
        let needed =
            (0..domains.blocks(var)).map(|at| [needs(house, at), needs(other, at)]).collect();
        Self { remainders: crossing.remainders(cliques), needed }
    }

    #[inline(always)]
    fn confine(&self, domains: &mut Domains, block: usize) -> Result<(), Conflict> {
        let [first, second] = &self.remainders;
        let (in_first, in_second) = (domains.union(first, block), domains.union(second, block));
        let [first_needs, second_needs] = self.needed[block];
        let from_second = first_needs & !in_first & in_second;
        let from_first = second_needs & !in_second & in_first;
        for (vars, values) in [(second, from_second), (first, from_first)] {
            if values != 0 {
                domains.drop_from_all(vars, block, values).map_err(|_| Conflict)?;
            }
        }
        Ok(())
    }
}

impl Propagator for Intersections {
    fn scope(&self) -> Vec<Var> {
        self.remainders.concat()
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        self.confine(domains, 0)?;
        (1..self.needed.len()).try_for_each(|block| self.confine(domains, block))
    }

    fn cost(&self) -> u8 {
        cost::TWO_PASSES
    }

    fn is_idempotent(&self) -> bool {
        true
    }

    /// A value leaves one remainder only when it has left the other.
    fn may_depend(&self, removed: (Var, i64), already_gone: (Var, i64)) -> bool {
        let is_in_first = |var: Var| self.remainders[0].binary_search(&var).is_ok();
        removed.1 == already_gone.1 && is_in_first(removed.0) != is_in_first(already_gone.0)
    }
}
