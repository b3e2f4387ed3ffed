//! Groups intersections into bands, which are much cheaper to sweep than one pair at a time.

use hashbrown::HashMap;

use super::{Clique, Compiled, Intersection};
use crate::network::Var;

/// Two families of equally many houses that cover the same variables, where every house of one
/// meets every house of the other in a segment of the same length. Each value then picks one
/// segment in each house, like rooks on a square board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Band {
    pub sides: [Vec<usize>; 2],
}

impl Band {
    /// The variables, segment by segment, with the first side's houses outermost.
    pub fn members(&self, cliques: &[Clique]) -> Vec<Var> {
        let [first, second] = &self.sides;
        let pairs = first.iter().flat_map(|a| second.iter().map(move |b| (*a, *b)));
        pairs.flat_map(|(a, b)| common(&cliques[a], &cliques[b])).collect()
    }
}

fn common<'a>(a: &'a Clique, b: &'a Clique) -> impl Iterator<Item = Var> + 'a {
    a.members.iter().copied().filter(|var| b.members.binary_search(var).is_ok())
}

impl Compiled {
    /// The bands among houses of `size` variables, and the intersections that lie in no band.
    pub fn bands(&self, size: usize) -> (Vec<Band>, Vec<Intersection>) {
        let qualifies = |clique: usize| {
            let clique = &self.cliques[clique];
            clique.members.len() == size && clique.is_house()
        };
        let mut overlaps = Overlaps { cliques: &self.cliques, met: HashMap::new() };
        for &Intersection { house, other, shared } in &self.intersections {
            if qualifies(house) && qualifies(other) {
                overlaps.met.entry((house, shared)).or_default().push(other);
                overlaps.met.entry((other, shared)).or_default().push(house);
            }
        }

        let (mut bands, mut loose) = (Vec::<Band>::new(), Vec::new());
        for &crossing in &self.intersections {
            let holds = |Band { sides: [a, b] }: &Band| {
                let joins = |x, y| a.contains(&x) && b.contains(&y);
                joins(crossing.house, crossing.other) || joins(crossing.other, crossing.house)
            };
            if !bands.iter().any(holds) {
                let both_qualify = qualifies(crossing.house) && qualifies(crossing.other);
                match both_qualify.then(|| overlaps.band_through(crossing, size)).flatten() {
                    Some(band) => bands.push(band),
                    None => loose.push(crossing),
                }
            }
        }
        (bands, loose)
    }
}

struct Overlaps<'a> {
    cliques: &'a [Clique],
    /// The houses that share exactly so many variables with a house.
    met: HashMap<(usize, usize), Vec<usize>>,
}

impl Overlaps<'_> {
    fn band_through(&self, crossing: Intersection, size: usize) -> Option<Band> {
        let Intersection { house, other, shared } = crossing;
        let second = self.family(other, &[house], shared);
        let first = self.family(house, &second, shared);
        let covers = |family: &[usize]| family.len() * shared == size;
        (covers(&first) && covers(&second)).then_some(Band { sides: [first, second] })
    }

    /// Disjoint houses, starting with `first`, that each meet all of `across` in `shared` places.
    fn family(&self, first: usize, across: &[usize], shared: usize) -> Vec<usize> {
        let met = |house: usize| &self.met[&(house, shared)];
        let mut family = vec![first];
        for &house in met(across[0]) {
            let is_apart =
                |&kin: &usize| common(&self.cliques[kin], &self.cliques[house]).count() == 0;
            if across.iter().all(|&other| met(other).contains(&house))
                && family.iter().all(is_apart)
            {
                family.push(house);
            }
        }
        family
    }
}
