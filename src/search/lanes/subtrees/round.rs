//! What one round does to all the lanes.

use super::branching::Brancher;
use super::program::Program;
use crate::engine::{Kernel, LANES, LaneDomains, Planes, Vector};

/// More would mostly be spent on lanes that have failed.
pub(super) const SWEEPS: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum NodeState {
    Failed,
    Solved,
    /// The last sweep still fixed a variable, so it goes round again.
    Moving,
    /// In this group.
    Guess(u16),
}

/// Narrows the first `lanes` lanes of a store that holds planes, and says what becomes of each.
pub(super) struct Round<'a> {
    pub program: &'a Program,
    pub store: &'a mut LaneDomains,
    pub lanes: usize,
    pub brancher: &'a mut Brancher,
    /// It leaves alone those of the lanes that fail.
    pub states: &'a mut [NodeState; LANES],
}

impl Kernel for Round<'_> {
    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { program, store, lanes, brancher, states } = self;
        let (planes, to_placed) = (store.planes::<V>(), usize::from(program.groups.to_placed));
        planes[to_placed..2 * to_placed].fill(V::none());
        planes[usize::from(program.alive)] = V::first(lanes);
        let mut was_open = V::all();
        for sweeps_left in (0..=SWEEPS).rev() {
            if sweeps_left == 1 {
                was_open = program.groups.mark_open(planes).0;
            }
            let is_last = sweeps_left == 0;
            let end = if is_last { program.groups.variables } else { usize::MAX };
            sweep_groups(program, planes, end, brancher);
            if !is_last {
                run_stages(program, planes, brancher);
            }
        }
        // A lane that had nothing open has had every constraint checked since.
        let alive = planes[usize::from(program.alive)];
        alive.without(was_open).for_each(|lane| states[lane] = NodeState::Solved);
        (alive & was_open).for_each(|lane| states[lane] = NodeState::Moving);
        let stalled = (alive & was_open).without(program.groups.mark_open(planes).1);
        let guess = |lane: usize, group| states[lane] = NodeState::Guess(group);
        brancher.choose(planes, program, stalled, guess);
    }
}

#[inline(always)]
fn sweep_groups<V: Vector>(
    program: &Program,
    planes: &mut Planes<V>,
    end: usize,
    brancher: &mut Brancher,
) {
    let (groups, mut alive) = (&program.groups, planes[usize::from(program.alive)]);
    for (group, members) in groups.members.iter().take(end).enumerate() {
        let failed = alive & groups.sweep(planes, members, group < groups.exact);
        if !failed.is_empty() {
            brancher.blame(&[group as u32], failed.count());
            alive = alive ^ failed;
        }
    }
    planes[usize::from(program.alive)] = alive;
}

#[inline(always)]
fn run_stages<V: Vector>(program: &Program, planes: &mut Planes<V>, brancher: &mut Brancher) {
    for (stages, scope) in program.stages.iter().zip(program.scopes.iter()) {
        let was_alive = planes[usize::from(program.alive)];
        for stage in stages {
            stage.run(planes, program.alive);
        }
        let failed = was_alive.without(planes[usize::from(program.alive)]);
        if !failed.is_empty() {
            brancher.blame(scope, failed.count());
        }
    }
}
