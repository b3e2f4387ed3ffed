//! Singles in lanes, on groups of which at most one member is placed.

use crate::engine::{At, Planes, Vector};
use crate::lists::Lists;

pub(super) struct Groups {
    /// The planes of each group's members.
    pub members: Lists<At>,
    /// So many of the leading groups are those of variables, and so many need a placed member.
    pub variables: usize,
    pub exact: usize,
    /// From a candidate's plane to that of the lanes in which it is known to be placed.
    pub to_placed: At,
    /// The first of a plane for each variable.
    pub open: At,
}

impl Groups {
    #[inline(always)]
    pub fn placed(&self, member: At) -> usize {
        member.wrapping_add(self.to_placed).into()
    }

    /// Sweeps one group, and returns the lanes in which it cannot hold.
    #[inline(always)]
    pub fn sweep<V: Vector>(&self, planes: &mut Planes<V>, members: &[At], is_exact: bool) -> V {
        let [mut once, mut twice, mut placed_once, mut placed_twice] = [V::none(); 4];
        for &member in members {
            let (live, placed) = (planes[usize::from(member)], planes[self.placed(member)]);
            (once, twice) = (once | live, twice | once & live);
            (placed_once, placed_twice) =
                (placed_once | placed, placed_twice | placed_once & placed);
        }
        if !is_exact {
            (once, twice) = (V::all(), V::all());
        }
        for &member in members {
            let (live, placed) = (planes[usize::from(member)], planes[self.placed(member)]);
            let live = live.without(placed_once.without(placed));
            planes[usize::from(member)] = live;
            planes[self.placed(member)] = placed | live.without(twice);
        }
        placed_twice | V::all().without(once)
    }

    /// Notes, for each variable, the lanes in which it has two candidates. Returns the lanes in
    /// which any has, and those in which one has been fixed since the last time.
    #[inline(always)]
    pub fn mark_open<V: Vector>(&self, planes: &mut Planes<V>) -> (V, V) {
        let (mut any_open, mut any_fixed) = (V::none(), V::none());
        for (members, flag) in
            self.members.iter().take(self.variables).zip(usize::from(self.open)..)
        {
            let (mut once, mut twice) = (V::none(), V::none());
            for &member in members {
                twice = twice | once & planes[usize::from(member)];
                once = once | planes[usize::from(member)];
            }
            any_fixed = any_fixed | std::mem::replace(&mut planes[flag], twice).without(twice);
            any_open = any_open | twice;
        }
        (any_open, any_fixed)
    }
}
