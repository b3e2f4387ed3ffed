//! Variables that all differ, and the sets of values that they may hold in some order.
//!
//! They are derived from a sum of peers, or by presolve from tables and counts on a whole group.

mod propagator;
mod sliced;

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::shared::{Builder, Presolved};
use crate::engine::{BLOCK_BITS, Block, Propagator, Var};
use propagator::SetFilter;

/// With more sets than this, bounds are cheaper and nearly as strong.
const MAX_SETS: usize = 600;
/// Steps that listing the sets may take.
const MAX_LISTING_STEPS: usize = 50_000;

#[derive(Clone, Debug)]
pub(crate) struct Combinations {
    pub members: Vec<Var>,
    /// As bits of the members' frame, which fits one block.
    pub sets: Vec<Block>,
}

impl Combinations {
    /// The sets that add up to `total`. `None` unless the members, of which there must be one, are
    /// narrow peers with few enough sets.
    pub fn with_total(members: Vec<Var>, total: i64, presolved: &dyn Presolved) -> Option<Self> {
        let frame = presolved.frame(members[0]);
        (frame.width <= BLOCK_BITS && presolved.all_differ(&members)).then_some(())?;
        let (mut listing, total_of_bits) =
            (Listing::default(), total - frame.base * members.len() as i64);
        listing.with_total(0, values_of(&members, presolved), members.len(), total_of_bits)?;
        Some(Self { members, sets: listing.sets })
    }

    /// The sets in which every two values are `partners`, which go by bit. `None` if there are too
    /// many. The members must be narrow peers.
    pub fn of_partners(
        members: Vec<Var>,
        partners: &[Block],
        presolved: &dyn Presolved,
    ) -> Option<Self> {
        let mut listing = Listing::default();
        listing.of_partners(0, values_of(&members, presolved), members.len(), partners)?;
        Some(Self { members, sets: listing.sets })
    }

    pub fn into_propagator(self, builder: &Builder) -> Box<dyn Propagator> {
        let peers = builder.narrows_peers.then(|| common_peers(&self.members, builder.presolved));
        Box::new(SetFilter {
            vars: self.members,
            sets: self.sets,
            peers: peers.unwrap_or_default(),
        })
    }
}

/// Variables outside a group that must differ from the same members. They lose a value that every
/// set has, once only those members can take it.
pub(crate) struct CommonPeers {
    pub vars: SmallVec<[Var; 8]>,
    /// The members that they need not differ from.
    pub unseen: SmallVec<[Var; 8]>,
}

/// Leaves out those that see only one member, which naked singles serve.
pub(crate) fn common_peers(members: &[Var], presolved: &dyn Presolved) -> Vec<CommonPeers> {
    let mut seen: HashMap<Var, Block> = HashMap::with_capacity(16 * members.len());
    for (place, member) in members.iter().enumerate().take(BLOCK_BITS) {
        let peers = presolved.near_peers(*member).iter();
        peers.for_each(|&var| *seen.entry(var).or_default() |= 1 << place);
    }
    let outside = seen.iter().filter(|(var, set)| !set.is_power_of_two() && !members.contains(var));
    let mut views: Vec<(Block, Var)> = outside.map(|(&var, &set)| (set, var)).collect();
    views.sort_unstable();
    let group = |alike: &[(Block, Var)]| {
        let unseen =
            members.iter().zip(0..).filter(|(_, at)| alike[0].0.unbounded_shr(*at) & 1 == 0);
        CommonPeers {
            vars: alike.iter().map(|view| view.1).collect(),
            unseen: unseen.map(|(&member, _)| member).collect(),
        }
    };
    views.chunk_by(|a, b| a.0 == b.0).map(group).collect()
}

fn values_of(members: &[Var], presolved: &dyn Presolved) -> Block {
    let base = presolved.frame(members[0]).base;
    let runs = members.iter().flat_map(|&var| presolved.declared().values(var).runs());
    runs.fold(0, |all, &(low, high)| {
        all | Block::MAX << (low - base)
            & Block::MAX >> (i64::from(Block::BITS) - 1 - (high - base))
    })
}

/// Each method lists the ways to add `count` of the `free` bits to `chosen`.
#[derive(Default)]
struct Listing {
    sets: Vec<Block>,
    steps: usize,
}

impl Listing {
    /// The positions of the added bits must total `left`.
    fn with_total(
        &mut self,
        chosen: Block,
        mut free: Block,
        count: usize,
        left: i64,
    ) -> Option<()> {
        self.step(Some(chosen).filter(|_| count == 0 && left == 0))?;
        let triangle = (count * count.saturating_sub(1) / 2) as i64;
        while count > 0 && free != 0 {
            let (bit, top) = (i64::from(free.trailing_zeros()), i64::from(free.ilog2()));
            if count as i64 * bit + triangle > left || count as i64 * top - triangle < left {
                break;
            }
            free &= free - 1;
            self.with_total(chosen | 1 << bit, free, count - 1, left - bit)?;
        }
        Some(())
    }

    /// Every two bits must be partners.
    fn of_partners(
        &mut self,
        chosen: Block,
        mut free: Block,
        count: usize,
        partners: &[Block],
    ) -> Option<()> {
        self.step(Some(chosen).filter(|_| count == 0))?;
        while count > 0 && free.count_ones() as usize >= count {
            let bit = free.trailing_zeros() as usize;
            free &= free - 1;
            self.of_partners(chosen | 1 << bit, free & partners[bit], count - 1, partners)?;
        }
        Some(())
    }

    fn step(&mut self, found: Option<Block>) -> Option<()> {
        self.steps += 1;
        self.sets.extend(found);
        (self.steps < MAX_LISTING_STEPS && self.sets.len() <= MAX_SETS).then_some(())
    }
}
