//! Native "exactly one" and "at most one" constraints. No clause is spelled out.
//!
//! A placement removes its peers. Each exact group counts the members that it has left, and
//! places the last. Neither step branches on a member's state: with groups this small,
//! mispredictions would cost more than all the rest.

use std::sync::Arc;

use super::trail::{Cause, Conflict, Lit, Trail};
use crate::lists::Lists;
use crate::search::residual::Residual;

/// Listing every candidate's peers takes the square of a group's size. Past this many in all,
/// they are reached through the groups instead.
const MAX_LISTED_PEERS: u64 = 1 << 22;
/// The exact groups of a candidate that are updated without a loop: a cell and three houses.
const INLINE: usize = 4;
/// Added to the count of a group that has a placed member, which then never looks urgent.
const SATISFIED: u64 = 1 << 32;

pub(super) struct Groups {
    residual: Arc<Residual>,
    /// By candidate: its peers, each once. Empty if there are too many.
    peers: Lists<u32>,
    /// By candidate.
    groups_of: Lists<u32>,
    /// By candidate: its first exact groups, padded with groups that stand for nothing.
    counted_in: Vec<[u32; INLINE]>,
    /// By candidate: its other exact groups. Empty if no candidate has any.
    also_counted_in: Lists<u32>,
    /// By exact group, and then the padding: the members that are not removed.
    counts: Vec<u64>,
    /// A queue of the groups whose count has fallen below two.
    urgent: Vec<u32>,
    queued: std::ops::Range<usize>,
    /// How much of the trail the counts have taken in.
    seen: usize,
    pub work: u64,
}

/// What a literal adds to the counts of its candidate's groups.
#[inline(always)]
fn change(lit: Lit) -> u64 {
    if lit.is_positive() { SATISFIED } else { 1u64.wrapping_neg() }
}

impl Groups {
    pub fn new(residual: Arc<Residual>) -> Self {
        let (groups, exact, groups_of) = (&residual.groups, residual.exact, residual.memberships());
        let exact_groups_of = groups_of
            .iter()
            .map(|own| &own[..own.partition_point(|&group| (group as usize) < exact)]);
        let padded = |own: &[u32]| {
            std::array::from_fn(|at| own.get(at).copied().unwrap_or((exact + at) as u32))
        };
        let counted_in = exact_groups_of.clone().map(padded).collect();
        let overflows = exact_groups_of.clone().any(|own| own.len() > INLINE);
        let others = exact_groups_of.filter(|_| overflows);
        let also_counted_in = others.map(|own| own.iter().copied().skip(INLINE)).collect();

        let mut peers = Lists::default();
        if groups.iter().map(|group| (group.len() as u64).pow(2)).sum::<u64>() <= MAX_LISTED_PEERS {
            let mut listed_for = vec![u32::MAX; residual.len()];
            for (candidate, own) in (0..).zip(groups_of.iter()) {
                listed_for[candidate as usize] = candidate;
                let all = own.iter().flat_map(|&group| &groups[group as usize]).copied();
                peers.push(all.filter(|&peer| {
                    std::mem::replace(&mut listed_for[peer as usize], candidate) != candidate
                }));
            }
        }

        let sizes = groups.iter().take(exact).map(|group| group.len() as u64);
        let counts = sizes.chain([SATISFIED; INLINE]).collect();
        // All groups begin in the queue, and each can join it twice more.
        let urgent = (0..exact as u32).chain(std::iter::repeat_n(0, 2 * exact + 1)).collect();
        Self {
            residual,
            peers,
            groups_of,
            counted_in,
            also_counted_in,
            counts,
            urgent,
            queued: 0..exact,
            seen: 0,
            work: 0,
        }
    }

    /// Makes room for atoms that are in no group.
    pub fn grow(&mut self, atoms: usize) {
        while self.counted_in.len() < atoms {
            self.counted_in.push(std::array::from_fn(|at| (self.residual.exact + at) as u32));
            self.groups_of.push([]);
            for lists in [&mut self.peers, &mut self.also_counted_in] {
                if !lists.is_empty() {
                    lists.push([]);
                }
            }
        }
    }

    /// The placement of each member.
    pub fn members(&self, group: u32) -> impl Iterator<Item = Lit> {
        self.residual.groups[group as usize].iter().map(|&member| Lit::placed(member as usize))
    }

    /// The fewest members left in an exact group of an open candidate.
    #[inline]
    pub fn fewest_alternatives(&self, candidate: usize) -> u64 {
        self.counted_in[candidate]
            .iter()
            .fold(u64::MAX, |fewest, &group| fewest.min(self.counts[group as usize]))
    }

    /// Takes in the literals that are new on the trail, and removes the peers of placements.
    #[inline]
    pub fn take_in(&mut self, trail: &mut Trail) -> Result<(), Conflict> {
        while let Some(&first) = trail.lits().get(self.seen) {
            if first.is_positive() {
                self.remove_peers(first, trail)?;
            }
            let (counts, urgent, mut end) =
                (&mut self.counts[..], &mut self.urgent[..], self.queued.end);
            let removals =
                trail.lits()[self.seen + 1..].iter().take_while(|lit| !lit.is_positive()).count();
            for &lit in &trail.lits()[self.seen..][..1 + removals] {
                let mut count_in = |group: u32| {
                    let count = counts[group as usize].wrapping_add(change(lit));
                    counts[group as usize] = count;
                    urgent[end] = group;
                    end += usize::from(count < 2);
                };
                self.counted_in[lit.atom()].into_iter().for_each(&mut count_in);
                if !self.also_counted_in.is_empty() {
                    self.also_counted_in[lit.atom()].iter().copied().for_each(count_in);
                }
            }
            self.queued.end = end;
            self.seen += 1 + removals;
            self.work += 3 * (1 + removals as u64);
        }
        Ok(())
    }

    /// Places the last member of one group, and says whether there was such a group.
    #[inline]
    pub fn place_next(&mut self, trail: &mut Trail) -> Result<bool, Conflict> {
        for group in self.queued.by_ref().map(|at| self.urgent[at]) {
            match self.counts[group as usize] {
                0 => return Err(Conflict::Group(group)),
                1 => {
                    let members = self.residual.groups[group as usize].iter();
                    let last = members.fold(0, |last, &member| {
                        last | (member * u32::from(trail.is_open(member as usize)))
                    });
                    trail.assign(Lit::placed(last as usize), Cause::Group(group));
                    return Ok(true);
                }
                _ => {}
            }
        }
        self.queued = 0..0;
        Ok(false)
    }

    #[inline]
    fn remove_peers(&mut self, placement: Lit, trail: &mut Trail) -> Result<(), Conflict> {
        let candidate = placement.atom();
        let is_alone = if self.peers.is_empty() {
            let groups = self.groups_of[candidate]
                .iter()
                .map(|&group| &self.residual.groups[group as usize]);
            let mut parts =
                groups.flat_map(|members| members.split(|&member| member as usize == candidate));
            parts.all(|peers| {
                self.work += peers.len() as u64;
                trail.remove_peers(peers, placement)
            })
        } else {
            self.work += self.peers[candidate].len() as u64;
            trail.remove_peers(&self.peers[candidate], placement)
        };
        if is_alone {
            return Ok(());
        }
        let mut peers = self.groups_of[candidate].iter().flat_map(|&group| self.members(group));
        let placed = peers.find(|&peer| peer != placement && trail.is_true(peer));
        Err(Conflict::Peers(placement, placed.expect("one is placed")))
    }

    /// Call before the trail is cut to `len`.
    pub fn undo_to(&mut self, trail: &Trail, len: usize) {
        let counts = &mut self.counts[..];
        for &lit in &trail.lits()[len..self.seen] {
            let mut count_out = |group: u32| {
                counts[group as usize] = counts[group as usize].wrapping_sub(change(lit))
            };
            self.counted_in[lit.atom()].into_iter().for_each(&mut count_out);
            if !self.also_counted_in.is_empty() {
                self.also_counted_in[lit.atom()].iter().copied().for_each(count_out);
            }
        }
        (self.seen, self.queued) = (len, 0..0);
    }
}
