//! Native "exactly one" and "at most one" constraints. No clause is spelled out.
//!
//! A placement removes its peers. Each exact group tallies the members that it has left, and
//! places the last. The work goes in waves that do not branch on a member's state: with groups this
//! small, mispredictions would cost more than all the rest.

use std::hint::select_unpredictable;
use std::sync::Arc;

use super::trail::{Cause, Conflict, Lit, Trail};
use crate::lists::Lists;
use crate::search::residual::Residual;

/// Listing every candidate's peers takes the square of a group's size. Past this many in all,
/// they are reached through the groups instead.
const MAX_LISTED_PEERS: u64 = 1 << 22;
/// The exact groups of a candidate that are updated without a loop: a cell and three houses.
pub(super) const INLINE: usize = 4;

/// How many members of a group are not removed, and above that their sum, which names the last.
#[derive(Clone, Copy)]
struct Tally(u64);

impl Tally {
    /// A placement adds it to the count, so that the group never runs low.
    const SATISFIED: u64 = 1 << 26;
    /// For the groups that stand for nothing. Placements only add multiples of `SATISFIED`, and
    /// there are too few atoms to remove the rest.
    const ENDLESS: Self = Self(Self::SATISFIED - 1);

    #[inline(always)]
    fn of(member: usize) -> u64 {
        1 | (member as u64) << 32
    }

    /// What a literal adds to the tallies of its atom's groups.
    #[inline(always)]
    fn change(lit: Lit) -> u64 {
        select_unpredictable(
            lit.is_positive(),
            Self::SATISFIED,
            Self::of(lit.atom()).wrapping_neg(),
        )
    }

    #[inline(always)]
    fn count(self) -> u32 {
        self.0 as u32
    }

    #[inline(always)]
    fn sum(self) -> usize {
        (self.0 >> 32) as usize
    }
}

pub(super) struct Groups {
    pub residual: Arc<Residual>,
    /// By candidate: its peers, each once. Empty if there are too many.
    peers: Lists<u32>,
    /// By candidate.
    groups_of: Lists<u32>,
    /// By candidate: its first exact groups, padded with groups that stand for nothing.
    counted_in: Vec<[u32; INLINE]>,
    /// By candidate: its other exact groups. Empty if no candidate has any.
    also_counted_in: Lists<u32>,
    /// By exact group, and then the padding.
    tallies: Vec<Tally>,
    /// The first `low_len` have fallen below three members in this wave.
    low: Vec<u32>,
    low_len: usize,
    /// The first `pairs_len` have fallen to two since they were last taken, or anything was undone.
    pairs: Vec<u32>,
    pairs_len: usize,
    /// How much of the trail has had its peers removed, and how much the tallies have taken in.
    spread: usize,
    counted: usize,
    pub work: u64,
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

        let tally = |group: &[u32]| {
            Tally(group.iter().fold(0, |all, &at| all.wrapping_add(Tally::of(at as usize))))
        };
        let tallies =
            groups.iter().take(exact).map(tally).chain([Tally::ENDLESS; INLINE]).collect();
        Self {
            // All groups begin there, and each can join three times more.
            low: (0..exact as u32).chain(std::iter::repeat_n(0, 3 * exact + 1)).collect(),
            low_len: exact,
            pairs: vec![0; 2 * exact + 1],
            pairs_len: 0,
            residual,
            peers,
            groups_of,
            counted_in,
            also_counted_in,
            tallies,
            spread: 0,
            counted: 0,
            work: 0,
        }
    }

    /// Makes room for atoms that are in no group.
    pub fn grow(&mut self, atoms: usize) {
        while self.groups_of.len() < atoms {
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
    #[inline]
    pub fn members(&self, group: u32) -> impl Iterator<Item = Lit> {
        self.residual.groups[group as usize].iter().map(|&member| Lit::placed(member as usize))
    }

    /// Appends the placements of the members that pass a test, which need not be predictable.
    #[inline(always)]
    pub fn append_members(&self, group: u32, test: impl Fn(Lit) -> bool, into: &mut Vec<Lit>) {
        let start = into.len();
        into.extend(self.members(group));
        let (members, mut kept) = (&mut into[start..], 0);
        for at in 0..members.len() {
            let member = members[at];
            members[kept] = member;
            kept += usize::from(test(member));
        }
        into.truncate(start + kept);
    }

    /// Its first exact groups. Numbers from `residual.exact` on are padding.
    #[inline]
    pub fn first_groups(&self, candidate: usize) -> [u32; INLINE] {
        self.counted_in[candidate]
    }

    /// The members that an exact group had left in the last wave. It is large if one is placed.
    #[inline]
    pub fn count(&self, group: u32) -> u32 {
        self.tallies[group as usize].count()
    }

    /// The members of an exact group that had two left in the last wave, if it still has.
    #[inline(always)]
    pub fn last_two(&self, group: u32, trail: &Trail) -> Option<[usize; 2]> {
        let members = self.residual.groups[group as usize].iter().map(|&member| member as usize);
        let last =
            members.fold(usize::MAX, |last, at| select_unpredictable(trail.is_open(at), at, last));
        let first =
            Some(last).filter(|&it| it != usize::MAX).map(|it| self.other_member(group, it))?;
        trail.is_open(first).then_some([first, last])
    }

    /// The other member of an exact group that had two left in the last wave.
    #[inline]
    pub fn other_member(&self, group: u32, member: usize) -> usize {
        self.tallies[group as usize].sum().wrapping_sub(member)
    }

    /// The fewest members left in an exact group of an open candidate.
    #[inline]
    pub fn fewest_alternatives(&self, candidate: usize) -> u32 {
        self.first_groups(candidate).iter().fold(u32::MAX, |fewest, &it| fewest.min(self.count(it)))
    }

    /// Moves the groups that have fallen to two members since the last call.
    #[inline]
    pub fn take_pairs(&mut self, into: &mut Vec<u32>) {
        into.clear();
        into.extend_from_slice(&self.pairs[..std::mem::take(&mut self.pairs_len)]);
        let mut kept = 0;
        for at in 0..into.len() {
            into[kept] = into[at];
            kept += usize::from(self.count(into[at]) == 2);
        }
        into.truncate(kept);
    }

    /// Whether the last wave has left nothing for another.
    #[inline]
    pub fn has_seen(&self, trail: &Trail) -> bool {
        self.counted == trail.len()
    }

    /// Takes in the literals that are new on the trail, and places the last member of each group
    /// that they leave with one.
    #[inline(never)]
    pub fn wave(&mut self, trail: &mut Trail) -> Result<(), Conflict> {
        for at in self.spread..trail.len() {
            if trail.lits()[at].is_positive() {
                self.remove_peers(trail.lits()[at], trail)?;
            }
        }
        let low = self.count_in(&trail.lits()[self.counted..]);
        for at in 0..self.find_singles(low)? {
            let group = self.low[at];
            let last = Lit::placed(self.tallies[group as usize].sum());
            if trail.is_open(last.atom()) {
                trail.assign(last, Cause::Group(group));
                self.remove_peers(last, trail)?;
            } else if trail.is_false(last) {
                return Err(Conflict::Group(group));
            }
        }
        self.spread = trail.len();
        Ok(())
    }

    /// Returns the number of `low` groups.
    #[inline(always)]
    fn count_in(&mut self, lits: &[Lit]) -> usize {
        let (tallies, low) = (&mut self.tallies[..], &mut self.low[..]);
        let mut len = std::mem::take(&mut self.low_len);
        for_each_change(lits, &self.counted_in, &self.also_counted_in, |group, change| {
            let tally = &mut tallies[group as usize];
            tally.0 = tally.0.wrapping_add(change);
            low[len] = group;
            len += usize::from(tally.count() < 3);
        });
        self.counted += lits.len();
        self.work += 3 * lits.len() as u64;
        len
    }

    /// Of so many `low` groups, keeps those with one member left, and returns their number.
    #[inline(always)]
    fn find_singles(&mut self, low: usize) -> Result<usize, Conflict> {
        let (low, pairs) = (&mut self.low[..low], &mut self.pairs[..]);
        let (mut singles, mut pairs_len) = (0, self.pairs_len);
        for at in 0..low.len() {
            let (group, tally) = (low[at], self.tallies[low[at] as usize]);
            if tally.count() == 0 {
                return Err(Conflict::Group(group));
            }
            (low[singles], pairs[pairs_len]) = (group, group);
            singles += usize::from(tally.count() == 1);
            pairs_len += usize::from(tally.count() == 2);
        }
        self.pairs_len = pairs_len;
        Ok(singles)
    }

    #[inline(always)]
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
        let (tallies, lits) = (&mut self.tallies[..], &trail.lits()[len..self.counted]);
        for_each_change(lits, &self.counted_in, &self.also_counted_in, |group, change| {
            tallies[group as usize].0 = tallies[group as usize].0.wrapping_sub(change);
        });
        (self.spread, self.counted, self.pairs_len) = (len, len, 0);
    }
}

/// Visits each exact group of each literal, with what that adds to its tally.
#[inline(always)]
fn for_each_change(
    lits: &[Lit],
    counted_in: &[[u32; INLINE]],
    also_counted_in: &Lists<u32>,
    mut visit: impl FnMut(u32, u64),
) {
    for &lit in lits {
        counted_in[lit.atom()].into_iter().for_each(|group| visit(group, Tally::change(lit)));
    }
    for &lit in lits.iter().take(if also_counted_in.is_empty() { 0 } else { lits.len() }) {
        also_counted_in[lit.atom()].iter().for_each(|&group| visit(group, Tally::change(lit)));
    }
}
