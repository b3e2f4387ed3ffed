//! Hall sets of one or two groups that have two members left.
//!
//! If both members lie in another group, that group can have no others: locked candidates. If the
//! members of two such groups lie in the same two others, nor can those: naked pairs, hidden pairs
//! and X-wings alike. Together they nearly halve the conflicts on a hard 25x25. Larger sets cost
//! more to find than they save.

use super::groups::{Groups, INLINE};
use super::trail::{Cause, Lit, Trail};

const WORK_PER_GROUP: u64 = 30;

/// The `groups` need a member each, and have only these `members` left, which lie in the `covers`.
/// A set of one has each of them twice.
#[derive(Clone, Copy)]
struct HallSet {
    groups: [u32; 2],
    members: [[usize; 2]; 2],
    covers: [u32; 2],
}

impl HallSet {
    fn len(&self) -> usize {
        1 + usize::from(self.groups[0] != self.groups[1])
    }

    #[inline(always)]
    fn has(&self, candidate: usize) -> bool {
        self.members.as_flattened().iter().fold(false, |has, &own| has | (own == candidate))
    }
}

pub(super) struct HallSets {
    /// By exact group, from when it last had two members: the sum of their first groups. Few groups
    /// have the same, so it passes over nearly all that are no partner.
    signatures: Vec<[u32; INLINE]>,
    /// Those that have removals on the trail, each with the position of its first.
    found: Vec<(HallSet, usize)>,
    pending: Vec<u32>,
    pub work: u64,
}

impl HallSets {
    pub fn new(exact_groups: usize) -> Self {
        let signatures = vec![[0; INLINE]; exact_groups + INLINE];
        Self { signatures, found: Vec::new(), pending: Vec::new(), work: 0 }
    }

    /// Looks at the groups that have come down to two members, and says whether it removed any
    /// candidate. Groups must be at their fixpoint.
    #[inline(never)]
    pub fn propagate(&mut self, groups: &mut Groups, trail: &mut Trail) -> bool {
        groups.take_pairs(&mut self.pending);
        let (before, exact) = (trail.len(), groups.residual.exact as u32);
        self.work += WORK_PER_GROUP * self.pending.len() as u64;
        for at in 0..self.pending.len() {
            let group = self.pending[at];
            let Some(own) = groups.last_two(group, trail) else { continue };
            let (first, second) = (groups.first_groups(own[0]), groups.first_groups(own[1]));
            let Some(family) = first.iter().position(|&it| it == group) else { continue };
            self.signatures[group as usize] = [0; INLINE];
            for across in (1..INLINE).map(|step| (family + step) % INLINE) {
                let covers = [first[across], second[across]];
                let set = HallSet { groups: [group; 2], members: [own; 2], covers };
                if covers[0].max(covers[1]) >= exact {
                    continue;
                } else if covers[0] != covers[1] {
                    self.seek_partner(set, [family, across], groups, trail);
                } else if groups.count(covers[0]) > 2 {
                    self.clear(set, groups, trail);
                }
            }
            self.signatures[group as usize] = std::array::from_fn(|at| first[at] + second[at]);
        }
        trail.len() > before
    }

    /// Looks for a second group with a member in each cover. It is the `family`th group of those
    /// members, as the covers are their `across`th.
    #[inline(always)]
    fn seek_partner(
        &mut self,
        set: HallSet,
        [family, across]: [usize; 2],
        groups: &Groups,
        trail: &mut Trail,
    ) {
        for one in groups.members(set.covers[0]).map(Lit::atom) {
            let partner = groups.first_groups(one)[family];
            if self.signatures[partner as usize][across] == set.covers[0] + set.covers[1]
                && groups.count(partner) == 2
                && trail.is_open(one)
                && let other = groups.other_member(partner, one)
                && groups.first_groups(other)[across] == set.covers[1]
                && !(set.has(one) || set.has(other))
            {
                let members = [set.members[0], [one, other]];
                return self.clear(
                    HallSet { groups: [set.groups[0], partner], members, ..set },
                    groups,
                    trail,
                );
            }
        }
    }

    /// Removes what the covers hold beside the members of the set.
    fn clear(&mut self, set: HallSet, groups: &Groups, trail: &mut Trail) {
        let (position, cause) = (trail.len(), Cause::Hall(self.found.len() as u32));
        for &cover in set.covers[..set.len()].iter().filter(|&&cover| groups.count(cover) > 2) {
            for member in groups.members(cover) {
                if trail.is_open(member.atom()) & !set.has(member.atom()) {
                    trail.assign(!member, cause);
                }
            }
        }
        if trail.len() > position {
            self.found.push((set, position));
        }
    }

    /// Appends the members that could have kept a set out of its covers, which are all false.
    #[inline]
    pub fn explain(&self, set: u32, groups: &Groups, into: &mut Vec<Lit>) {
        let set = &self.found[set as usize].0;
        if set.len() == 1 {
            let is_outside =
                |member: Lit| !groups.first_groups(member.atom()).contains(&set.covers[0]);
            groups.append_members(set.groups[0], is_outside, into);
        } else {
            set.groups
                .iter()
                .for_each(|&it| groups.append_members(it, |one| !set.has(one.atom()), into));
        }
    }

    pub fn undo_to(&mut self, len: usize) {
        while self.found.pop_if(|found| found.1 >= len).is_some() {}
    }
}
