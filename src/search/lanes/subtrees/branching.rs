//! Where each lane guesses: in the group with the fewest candidates for its recent conflicts.
//!
//! A group is a variable's values, or a value's places in a house. The weights are shared by all
//! lanes, so one ranking of each group at each size serves them all.

use super::program::{Kind, Program};
use crate::engine::{Planes, Vector};
use crate::search::tuning::SubtreeLanesTuning;

/// Larger groups count as this size.
const MAX_SIZE: usize = 8;
/// A value with more places than this is no place to guess, since some variable is always better.
const MAX_PLACES: usize = 3;
/// Each group needs a plane for each size.
const MAX_GROUPS: usize = 1 << 12;
const CEILING: f32 = 1e12;
/// A constraint on more variables than this says nothing about where the trouble is.
const MAX_BLAMED: usize = 40;

pub(super) struct Brancher {
    /// By group.
    weights: Vec<f32>,
    bump: f32,
    /// Best first: a merit, a group and a size.
    ranking: Vec<(f32, u16, u8)>,
    /// So many of the leading groups may be in it.
    ranked: usize,
    rounds: u64,
}

impl Brancher {
    pub fn new(program: &Program) -> Self {
        let mut weights = vec![1.0; program.groups.members.len()];
        for scope in program.scopes.iter() {
            scope.iter().for_each(|&group| weights[group as usize] += 4.0 / scope.len() as f32);
        }
        let ranked = program.groups.exact.min(MAX_GROUPS);
        let groups = (0..ranked).filter(|&group| program.kinds[group] != Kind::Never);
        let sizes = |group: usize| {
            let most = if program.kinds[group] == Kind::Places { MAX_PLACES } else { MAX_SIZE };
            let largest = program.groups.members[group].len().min(most) as u8;
            (2 - u8::from(program.kinds[group] == Kind::Labels)..=largest)
                .map(move |size| (0.0, group as u16, size))
        };
        Self { weights, bump: 1.0, ranking: groups.flat_map(sizes).collect(), ranked, rounds: 0 }
    }

    /// A constraint on these groups failed in so many lanes.
    #[inline(always)]
    pub fn blame(&mut self, groups: &[u32], lanes: u32) {
        let share = self.bump * lanes as f32 * (MAX_SIZE as f32 / groups.len() as f32).min(1.0);
        if groups.len() <= MAX_BLAMED {
            groups.iter().for_each(|&group| self.weights[group as usize] += share);
        }
    }

    /// A lane failed after a guess in this group.
    pub fn blame_guess(&mut self, group: u16) {
        self.weights[usize::from(group)] += self.bump;
    }

    pub fn begin_round(&mut self, program: &Program, tuning: &SubtreeLanesTuning) {
        self.bump *= tuning.bump_growth;
        if self.bump > CEILING {
            self.weights.iter_mut().for_each(|weight| *weight = (*weight / CEILING).max(1e-10));
            self.bump /= CEILING;
        }
        if self.rounds.is_multiple_of(tuning.rounds_per_ranking) {
            for (merit, group, size) in &mut self.ranking {
                let plain = self.weights[usize::from(*group)] / f32::from(*size * *size);
                *merit = match program.kinds[usize::from(*group)] {
                    // Only a new label is left, so there is nothing to guess.
                    Kind::Labels if *size == 1 => plain * CEILING.sqrt(),
                    Kind::Values => plain,
                    Kind::Labels => plain * tuning.labels_merit,
                    Kind::Places => plain * tuning.places_merit,
                    Kind::Helper if !program.helpers_wait => plain * tuning.helper_merit,
                    Kind::Helper | Kind::Never => -1.0 / plain,
                };
            }
            self.ranking.sort_by(|a, b| b.0.total_cmp(&a.0));
        }
        self.rounds += 1;
    }

    /// Names a group for each of the `searching` lanes that has anything open.
    #[inline(always)]
    pub fn choose<V: Vector>(
        &self,
        planes: &mut Planes<V>,
        program: &Program,
        mut searching: V,
        mut guess: impl FnMut(usize, u16),
    ) {
        let offered = usize::from(program.scratch);
        let first = offered + program.parts;
        let place = |group: usize, size: usize| first + group * MAX_SIZE + size - 1;
        mark_offered_labels(planes, program, offered);
        for (group, members) in program.groups.members.iter().take(self.ranked).enumerate() {
            if program.kinds[group] == Kind::Places {
                let mut more_than = [V::none(); MAX_PLACES + 1];
                for &member in members {
                    count_in(&mut more_than, planes[usize::from(member)]);
                }
                for size in 2..=MAX_PLACES {
                    planes[place(group, size)] = more_than[size - 1].without(more_than[size]);
                }
                continue;
            }
            let is_labels = program.kinds[group] == Kind::Labels;
            let mut more_than = [V::none(); MAX_SIZE + 1];
            let (mut once, mut is_open) = (V::none(), V::none());
            for (label, &member) in members.iter().enumerate() {
                let mut live = planes[usize::from(member)];
                if is_labels {
                    (once, is_open) = (once | live, is_open | once & live);
                    live = live & planes[offered + label];
                }
                count_in(&mut more_than[..MAX_SIZE], live);
            }
            planes[place(group, 1)] = is_open.without(more_than[1]);
            for size in 2..=MAX_SIZE {
                planes[place(group, size)] = more_than[size - 1].without(more_than[size]);
            }
        }
        for &(_, group, size) in &self.ranking {
            let taken = searching & planes[place(group.into(), size.into())];
            if !taken.is_empty() {
                taken.for_each(|lane| guess(lane, group));
                searching = searching ^ taken;
                if searching.is_empty() {
                    break;
                }
            }
        }
    }
}

/// Adds one in some lanes. The counter holds the lanes past none, those past one, and so on.
#[inline(always)]
fn count_in<V: Vector>(more_than: &mut [V], mut lanes: V) {
    for past in more_than {
        (*past, lanes) = (*past | lanes, *past & lanes);
    }
}

/// Of the labels that are not in use, only the first counts towards a size.
#[inline(always)]
fn mark_offered_labels<V: Vector>(planes: &mut Planes<V>, program: &Program, offered: usize) {
    planes[offered..=offered + program.parts].fill(V::none());
    planes[offered] = V::all();
    let groups = program.groups.members.iter().zip(&program.kinds);
    for (members, _) in groups.filter(|group| *group.1 == Kind::Labels) {
        for (next, &member) in (offered + 1..).zip(members) {
            planes[next] = planes[next] | planes[program.groups.placed(member)];
        }
    }
}
