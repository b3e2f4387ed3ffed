//! Fish: if `k` houses of one family can place a value only in `k` houses of another, the value
//! leaves the rest of those. Sizes 2, 3 and 4 are the X-wing, the swordfish and the jellyfish.

use super::Clique;
use super::hall::BitMatrix;
use crate::engine::{Conflict, Domains, Propagator, Values, Var, cost};
use crate::lists::Lists;

/// A variable, with its house in each family.
struct Place {
    var: Var,
    /// One past the last base, if it is in none.
    base: usize,
    cover: Option<usize>,
}

pub struct Fish {
    places: Vec<Place>,
    /// By base: the values that it must place.
    needed: Vec<Values>,
    values: Values,
    cap: usize,
    /// Scratch: for one value, the covers in which each base can place it.
    matrix: BitMatrix,
}

impl Fish {
    /// Each family lists cliques in rising order, and `cliques_of` those of each variable. `None`
    /// if the families do not meet.
    pub fn new(
        [bases, covers]: [&[usize]; 2],
        cap: usize,
        cliques: &[Clique],
        cliques_of: &Lists<usize>,
    ) -> Option<Self> {
        let house_of = |var: Var, family: &[usize]| {
            cliques_of[var.index()].iter().find_map(|at| family.binary_search(at).ok())
        };
        let members = |house: &usize| cliques[*house].members.iter().copied();
        // A house that is in both families has nothing to tell itself.
        let meeting = |these: &[usize], those: &[usize]| -> Vec<usize> {
            let meets = |house: &usize| {
                those.binary_search(house).is_err()
                    && members(house).any(|var| house_of(var, those).is_some())
            };
            these.iter().copied().filter(meets).collect()
        };
        let (bases, covers) = (meeting(bases, covers), meeting(covers, bases));
        let mut vars: Vec<Var> = bases.iter().chain(&covers).flat_map(members).collect();
        vars.sort_unstable();
        vars.dedup();
        let place = |var| Place {
            var,
            base: house_of(var, &bases).unwrap_or(bases.len()),
            cover: house_of(var, &covers),
        };
        let needed: Vec<_> = bases.iter().map(|&at| cliques[at].values.clone()).collect();
        (!bases.is_empty()).then(|| Self {
            places: vars.into_iter().map(place).collect(),
            values: Values::union(&needed),
            needed,
            cap,
            matrix: BitMatrix::new(bases.len() + 1, covers.len(), cap),
        })
    }
}

impl Propagator for Fish {
    fn scope(&self) -> Vec<Var> {
        self.places.iter().map(|place| place.var).collect()
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let Self { places, needed, values, cap, matrix } = self;
        for value in values.iter() {
            domains.spend(places.len())?;
            matrix.reset(needed.len() + 1);
            let is_free = |&base: &usize| needed.get(base).is_none_or(|set| !set.contains(value));
            (0..=needed.len()).filter(is_free).for_each(|base| matrix.release(base));
            for place in places.iter().filter(|place| domains.contains(place.var, value)) {
                match place.cover {
                    Some(cover) => matrix.insert(place.base, cover),
                    None => matrix.release(place.base),
                }
            }
            if matrix.prune(*cap, domains)? {
                let is_lost = |at: &&Place| at.cover.is_some_and(|c| !matrix.contains(at.base, c));
                places.iter().filter(is_lost).try_for_each(|at| domains.remove(at.var, value))?;
            }
        }
        Ok(())
    }

    fn cost(&self) -> u8 {
        cost::WHOLE_NETWORK
    }

    /// Each value has fish of its own.
    fn may_depend(&self, removed: (Var, i64), already_gone: (Var, i64)) -> bool {
        removed.1 == already_gone.1
    }
}
