//! Finds where houses overlap other cliques, and groups those intersections into bands, which are
//! much cheaper to sweep than one pair at a time.

use super::Compiled;
use crate::constraints::all_different::{Band, Clique, Intersection, MAX_RANK};
use crate::engine::BLOCK_BITS;
use crate::lists::Lists;
use crate::stop::Setup;

/// The most intersections that are kept. Dense graphs have a quadratic number of them.
const MAX_INTERSECTIONS: usize = 100_000;
/// Past this many, the search for bands is too slow to be worth it. Order 100 with boxes has 2,000.
const MAX_FOR_BANDS: usize = 1 << 12;

impl Compiled {
    pub(super) fn find_intersections(&self, setup: &Setup) -> Vec<Intersection> {
        let is_house: Vec<bool> = self.cliques.iter().map(Clique::is_house).collect();
        let (mut found, mut met) = (Vec::new(), Vec::new());
        for house in setup.cut((0..is_house.len()).filter(|&clique| is_house[clique])) {
            met.clear();
            for member in &self.cliques[house].members {
                let others = self.cliques_of[member.index()].iter().copied();
                met.extend(others.filter(|&other| other > house || !is_house[other]));
            }
            met.sort_unstable();
            let runs = met.chunk_by(|a, b| a == b).filter(|run| run.len() > 1);
            found.extend(runs.map(|run| Intersection { house, other: run[0], shared: run.len() }));
            if found.len() >= MAX_INTERSECTIONS {
                break;
            }
        }
        found
    }

    /// The intersections of two houses. They come as bands where each band has at most
    /// [`MAX_RANK`] houses a side, and those must all place the same values, which fit in a word.
    pub fn house_intersections(&self) -> (Vec<Band>, Vec<Intersection>) {
        let Some(first) = self.intersections.first() else { return Default::default() };
        let Clique { members, values, .. } = &self.cliques[first.house];
        let is_plain = |Band { sides }: &Band| {
            let frame = self.frames[self.cliques[sides[0][0]].members[0].index()];
            sides[0].len() <= MAX_RANK
                && frame.width <= BLOCK_BITS
                && sides.iter().flatten().all(|&house| self.cliques[house].values == *values)
        };
        let (bands, mut loose) = match self.bands(members.len()) {
            (bands, loose) if bands.iter().all(is_plain) => (bands, loose),
            _ => (Vec::new(), self.intersections.clone()),
        };
        loose.retain(|at| self.cliques[at.other].is_house());
        (bands, loose)
    }

    /// The bands among houses of `size` variables, and the intersections that lie in no band.
    pub fn bands(&self, size: usize) -> (Vec<Band>, Vec<Intersection>) {
        if self.intersections.len() > MAX_FOR_BANDS {
            return (Vec::new(), self.intersections.clone());
        }
        let qualifies = |clique: usize| {
            let clique = &self.cliques[clique];
            clique.members.len() == size && clique.is_house()
        };
        let pairs =
            self.intersections.iter().filter(|at| qualifies(at.house) && qualifies(at.other));
        let both_ways = pairs
            .flat_map(|at| [(at.house, (at.other, at.shared)), (at.other, (at.house, at.shared))]);
        let met = Lists::grouped(self.cliques.len(), both_ways);
        let overlaps = Overlaps { cliques: &self.cliques, met };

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
    /// By house: the others that it meets, each with the number of variables that they share.
    met: Lists<(usize, usize)>,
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
        let mut family = vec![first];
        for &(house, _) in &self.met[across[0]] {
            let is_apart =
                |&kin: &usize| self.cliques[kin].common(&self.cliques[house]).next().is_none();
            if across.iter().all(|&other| self.met[other].contains(&(house, shared)))
                && family.iter().all(is_apart)
            {
                family.push(house);
            }
        }
        family
    }
}
