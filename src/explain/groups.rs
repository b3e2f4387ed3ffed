//! The groups in which no value repeats, and which of them people see as lines.

use crate::constraints::all_different::Shifted;
use crate::engine::{BLOCK_BITS, Block, Var};
use crate::lists::Lists;
use crate::network::Network;
use crate::presolve::Compiled;

/// Fish are sought between every two families, so a dense graph must not have many.
const MAX_FAMILIES: usize = 8;

#[derive(Default)]
pub(super) struct Group {
    pub terms: Vec<Shifted>,
    /// Its members share a frame and have no offsets.
    pub is_clique: bool,
    /// It is a clique whose cells, and whose values, fit in one block. Subsets need that.
    pub is_narrow: bool,
    pub is_house: bool,
    /// It lies on a grid, and not along a straight line.
    pub is_region: bool,
    pub family: Option<usize>,
    /// Of a narrow house: the cliques that share several of its cells, and the positions of those.
    pub overlaps: Vec<(usize, Block)>,
    /// Of a house: whether some cell outside may see cells of it that no one overlap holds.
    pub has_odd_peers: bool,
}

impl Group {
    #[inline]
    pub fn vars(&self) -> impl Iterator<Item = Var> + Clone {
        self.terms.iter().map(|term| term.var)
    }
}

/// Parallel houses that share no cell, such as the rows.
pub(super) struct Family {
    pub houses: Vec<usize>,
    /// By variable: the position in `houses` of the one that holds it.
    pub position_of: Vec<Option<usize>>,
    direction: Direction,
}

/// Rows down and columns right, each as a sign. Without a grid all houses have `(0, 0)`.
type Direction = (isize, isize);

/// The groups, those of each variable, and the families.
pub(super) fn find(
    compiled: &Compiled,
    is_cell: impl Fn(Var) -> bool,
) -> (Vec<Group>, Lists<usize>, Vec<Family>) {
    let network = &compiled.network;
    let coordinates = coordinates(network);
    let (mut groups, mut families) = (Vec::new(), Vec::new());
    for clique in &compiled.cliques {
        let members: Vec<Var> = clique.members.iter().copied().filter(|&v| is_cell(v)).collect();
        let is_house = clique.is_house() && members.len() == clique.members.len();
        let direction = direction(&members, &coordinates);
        let family = direction
            .filter(|_| is_house)
            .and_then(|it| join_family(&mut families, it, groups.len(), &members, network.len()));
        let terms = members.iter().map(|&var| Shifted { var, offset: 0 }).collect();
        let is_region = direction.is_none();
        let width = compiled.frames[clique.members[0].index()].width;
        let is_narrow = width.max(members.len()) <= BLOCK_BITS;
        let group = Group { terms, is_clique: true, is_narrow, is_house, ..Group::default() };
        groups.push(Group { is_region, family, ..group });
    }
    groups.extend(compiled.peers.shifted.iter().map(|terms| Group {
        terms: terms.iter().copied().filter(|term| is_cell(term.var)).collect(),
        ..Group::default()
    }));
    let memberships = (groups.iter().enumerate())
        .flat_map(|(index, group)| group.vars().map(move |var| (var.index(), index)));
    let groups_of = Lists::grouped(network.len(), memberships);
    let mut shared = vec![0; groups.len()];
    for house in 0..groups.len() {
        (groups[house].overlaps, groups[house].has_odd_peers) = match groups[house].is_house {
            true if groups[house].is_narrow => overlaps(house, &groups, &groups_of, &mut shared),
            is_house => (Vec::new(), is_house),
        };
    }
    (groups, groups_of, families)
}

/// Those of a house, and whether it has odd peers. `shared` is zero for each group, between calls.
fn overlaps(
    house: usize,
    groups: &[Group],
    groups_of: &Lists<usize>,
    shared: &mut [Block],
) -> (Vec<(usize, Block)>, bool) {
    let mut met = Vec::new();
    for (position, var) in groups[house].vars().enumerate() {
        for &other in &groups_of[var.index()] {
            met.extend((shared[other] == 0).then_some(other));
            shared[other] |= 1 << position;
        }
    }
    let is_odd = |var: Var| {
        let masks = groups_of[var.index()].iter().map(|&group| shared[group]);
        let seen = masks.clone().fold(0, |seen, mask| seen | mask);
        masks.clone().all(|mask| mask != seen)
    };
    let has_odd_peers =
        met.iter().any(|&it| !groups[it].is_clique || groups[it].vars().any(is_odd));
    let overlaps = met.into_iter().map(|other| (other, std::mem::take(&mut shared[other])));
    let is_wanted = |&(other, mask): &(usize, Block)| {
        other != house && groups[other].is_clique && !mask.is_power_of_two()
    };
    (overlaps.filter(is_wanted).collect(), has_odd_peers)
}

/// By variable: its row and column.
fn coordinates(network: &Network) -> Vec<Option<(isize, isize)>> {
    let mut coordinates = vec![None; network.len()];
    for (row, cells) in (0..).zip(network.grid().iter().flat_map(|grid| grid.rows())) {
        for (column, cell) in (0..).zip(cells) {
            cell.inspect(|var| coordinates[var.index()] = Some((row, column)));
        }
    }
    coordinates
}

/// `None` if the cells lie on the grid and no straight line passes through them all.
fn direction(members: &[Var], coordinates: &[Option<(isize, isize)>]) -> Option<Direction> {
    let coordinates: Option<Vec<_>> = members.iter().map(|var| coordinates[var.index()]).collect();
    let Some([first, second, rest @ ..]) = coordinates.as_deref() else { return Some((0, 0)) };
    let (down, right) = (second.0 - first.0, second.1 - first.1);
    let is_in_line = |at: &(isize, isize)| (at.0 - first.0) * right == (at.1 - first.1) * down;
    rest.iter().all(is_in_line).then_some((down.signum(), right.signum()))
}

/// Puts a house in the first family that has room for it.
fn join_family(
    families: &mut Vec<Family>,
    direction: Direction,
    house: usize,
    members: &[Var],
    variables: usize,
) -> Option<usize> {
    let has_room = |family: &Family| {
        family.direction == direction
            && members.iter().all(|var| family.position_of[var.index()].is_none())
    };
    let index = families.iter().position(has_room).unwrap_or(families.len());
    if index == families.len() && index < MAX_FAMILIES {
        families.push(Family { houses: Vec::new(), position_of: vec![None; variables], direction });
    }
    let family = families.get_mut(index)?;
    members.iter().for_each(|var| family.position_of[var.index()] = Some(family.houses.len()));
    family.houses.push(house);
    Some(index)
}
