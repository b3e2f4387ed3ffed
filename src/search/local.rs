//! Local search for a first solution. It can never tell that there is none.
//!
//! It keeps a set of candidates of which no two share a group. Each step takes a group that needs
//! a member and lacks one, and puts in the member that gains the most, evicting its peers,
//! unless that is a loss. A group gains weight while it stays empty, which pushes the search out
//! of local optima.

use std::sync::Arc;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::interface::{Search, Step};
use super::residual::Residual;
use super::tuning::LocalTuning;
use super::{End, Method, Stats};
use crate::error::Result;
use crate::lists::Lists;
use crate::stop::Timer;

const NOBODY: u32 = u32::MAX;
/// With more groups than this, a candidate's peers are not checked for repeats.
const FEW_GROUPS: usize = 8;

#[derive(Clone, Copy)]
struct Group {
    owner: u32,
    /// 0 for a group that may stay empty.
    weight: i32,
    /// The weight of all the groups that the owner fills.
    owner_worth: i32,
    /// Its place in `empty`.
    place: u32,
}

pub(super) struct LocalSearch {
    residual: Arc<Residual>,
    /// By candidate.
    groups_of: Lists<u32>,
    groups: Vec<Group>,
    /// The groups that need a member and have none.
    empty: Vec<u32>,
    /// By candidate: the step at which it was last evicted.
    evicted_at: Vec<u64>,
    random: Pcg64Mcg,
    tuning: LocalTuning,
    steps: u64,
    fade_at: u64,
    work: u64,
}

impl LocalSearch {
    pub fn new(residual: Arc<Residual>, seed: u64, tuning: LocalTuning) -> Self {
        let group = |index: usize| Group {
            owner: NOBODY,
            weight: tuning.base_weight * i32::from(index < residual.exact),
            owner_worth: 0,
            place: index as u32,
        };
        Self {
            groups_of: residual.memberships(),
            groups: (0..residual.groups.len()).map(group).collect(),
            empty: (0..residual.exact as u32).collect(),
            evicted_at: vec![0; residual.len()],
            random: Pcg64Mcg::seed_from_u64(seed),
            steps: 1,
            fade_at: tuning.steps_per_fade,
            work: 0,
            tuning,
            residual,
        }
    }

    /// The weight that putting a candidate in would newly fill, less what it would empty.
    #[inline]
    fn gain(&self, candidate: u32) -> i32 {
        let own = &self.groups_of[candidate as usize];
        let mut gain = 0;
        for (index, &group) in own.iter().enumerate() {
            let Group { owner, weight, owner_worth, .. } = self.groups[group as usize];
            // One peer can own two of the groups, such as a row and a box.
            let is_counted = own.len() <= FEW_GROUPS
                && own[..index].iter().any(|&earlier| self.groups[earlier as usize].owner == owner);
            gain += weight - if is_counted { 0 } else { owner_worth };
        }
        gain
    }

    fn step(&mut self) {
        self.steps += 1;
        let target =
            self.empty[self.random.random_range(0..self.empty.len() as u32) as usize] as usize;
        // Ties go to whichever has been out the longest.
        let mut best = (i32::MIN, 0, NOBODY);
        for &candidate in &self.residual.groups[target] {
            let age = self.steps - self.evicted_at[candidate as usize];
            if age > 1 {
                best = best.max((self.gain(candidate), age, candidate));
            }
            self.work += self.groups_of[candidate as usize].len() as u64;
        }
        if best.0 <= 0 {
            self.groups[target].weight += 1;
        }
        if best.0 >= 0 {
            self.put_in(best.2);
        }
        if self.steps >= self.fade_at {
            self.fade_weights();
        }
        self.work += 8;
    }

    fn fade_weights(&mut self) {
        self.fade_at += self.tuning.steps_per_fade;
        let Self { groups, groups_of, residual, tuning, .. } = self;
        groups[..residual.exact]
            .iter_mut()
            .for_each(|group| group.weight -= (group.weight - tuning.base_weight + 3) / 4);
        for group in 0..groups.len() {
            if groups[group].owner != NOBODY {
                groups[group].owner_worth = worth(groups, &groups_of[groups[group].owner as usize]);
            }
        }
        self.work += 2 * groups.len() as u64;
    }

    fn put_in(&mut self, candidate: u32) {
        let Self { groups_of, groups, empty, evicted_at, .. } = self;
        let own = &groups_of[candidate as usize];
        let owner_worth = worth(groups, own);
        for &group in own {
            let peer = groups[group as usize].owner;
            if peer != NOBODY {
                evicted_at[peer as usize] = self.steps;
                for &left in &groups_of[peer as usize] {
                    let state = &mut groups[left as usize];
                    (state.owner, state.owner_worth, state.place) = (NOBODY, 0, empty.len() as u32);
                    empty.extend((state.weight > 0).then_some(left));
                }
            }
            let state = &mut groups[group as usize];
            (state.owner, state.owner_worth) = (candidate, owner_worth);
            if state.weight > 0 {
                let place = state.place;
                empty.swap_remove(place as usize);
                empty.get(place as usize).inspect(|&&moved| groups[moved as usize].place = place);
            }
        }
        self.work += 8 * own.len() as u64;
    }
}

fn worth(groups: &[Group], own: &[u32]) -> i32 {
    own.iter().map(|&group| groups[group as usize].weight).sum()
}

impl Search for LocalSearch {
    fn next(&mut self, until: u64, timer: &mut Timer) -> Result<Step> {
        while !self.empty.is_empty() {
            if self.work >= until {
                return Ok(Step::End(End::Paused));
            } else if timer.step().is_err() {
                return Ok(Step::End(End::Stopped));
            }
            self.step();
        }
        Ok(Step::Solution)
    }

    fn solution(&self, into: &mut Vec<i64>) {
        let owners = self.groups[..self.residual.open].iter().map(|group| group.owner as usize);
        self.residual.assignment(owners, into);
    }

    fn work(&self) -> u64 {
        self.work
    }

    fn stats(&self) -> Stats {
        Stats { method: Method::Local, nodes: self.steps, ..Stats::default() }
    }
}
