//! Works a sum out as people do: by the sets of values that each group of peer cells can hold.
//!
//! The search's propagators stop short of this, as guessing is cheaper for them. Here it is worth
//! its cost, since whatever a clue misses must be shown by a contradiction.

use super::sets::{MAX_VALUES, Sets};
use crate::constraints::shared::Presolved;
use crate::constraints::{Comparison, Linear};
use crate::engine::{BLOCK_BITS, Block, Conflict, Var, ones, ones_u64};
use crate::presolve::Compiled;

/// A bit for each partial sum, counted from the least.
type Sums = u128;
/// A bit for each total of one group. They reach 36, which is past a [`Block`] of 32 bits.
type Totals = u64;
const MAX_WEIGHT: i64 = Sums::BITS as i64;

pub struct Combinations {
    groups: Vec<Addend>,
    target: u32,
    /// What any group may hold, whatever its total.
    allowed: Sets,
    /// Scratch, by cell: the sets that those before it in its group can hold.
    earlier: Vec<Sets>,
}

/// A group of cells that all differ and have one weight. Its values and totals are counted from
/// its frame's base.
struct Addend {
    /// Positions among the clue's cells.
    members: Vec<usize>,
    weight: i64,
    /// The least that its weighted total can be.
    least: i64,
    /// Scratch: the sets and the totals that it can hold, and the sums of the groups before it.
    sets: Sets,
    totals: Totals,
    earlier: Sums,
}

impl Combinations {
    /// One for each way to group its cells. `None` unless it is an equation with small values.
    pub fn of_sum(sum: &Linear, cells: &[Var], compiled: &Compiled) -> Option<Vec<Self>> {
        (sum.comparison == Comparison::Equal).then_some(())?;
        // Its sign is an accident of order, and only one side of its range may be in reach.
        let either_way = |grouping: &Vec<_>| {
            [1, -1].into_iter().find_map(|it| Self::new(grouping, it, sum.bound, cells, compiled))
        };
        compiled.groupings(&sum.terms).iter().map(either_way).collect()
    }

    fn new(
        grouping: &[(i64, Vec<Var>)],
        sign: i64,
        bound: i64,
        cells: &[Var],
        compiled: &Compiled,
    ) -> Option<Self> {
        let (mut groups, mut target) = (Vec::new(), i128::from(sign) * i128::from(bound));
        for (weight, vars) in grouping {
            let weight = weight.checked_mul(sign)?;
            let frame = compiled.frames[vars[0].index()];
            let widest = if vars.len() == 1 { BLOCK_BITS } else { MAX_VALUES };
            (frame.width <= widest && vars.len() <= frame.width).then_some(())?;
            (weight.abs() <= MAX_WEIGHT).then_some(())?;
            let least = (weight * (vars.len() * (frame.width - 1)) as i64).min(0);
            target -= i128::from(weight * vars.len() as i64) * i128::from(frame.base);
            target -= i128::from(least);
            let members = vars.iter().map(|var| cells.partition_point(|it| it < var)).collect();
            groups.push(Addend { members, weight, least, sets: Sets::NONE, totals: 0, earlier: 0 });
        }
        let target = u32::try_from(target).ok().filter(|&it| it < Sums::BITS)?;
        Some(Self { groups, target, allowed: Sets::ALL, earlier: vec![Sets::NONE; cells.len()] })
    }

    /// Cells that all differ and may hold any set. `None` unless they are such, with small values.
    pub fn of_group(cells: &[Var], compiled: &Compiled) -> Option<Self> {
        (cells.len() > 1 && compiled.all_differ(cells)).then_some(())?;
        Self::new(&[(0, cells.to_vec())], 1, 0, cells, compiled)
    }

    pub fn allowing(self, allowed: Sets) -> Self {
        Self { allowed, ..self }
    }

    /// The positions of the cells of each group.
    pub fn groups(&self) -> impl Iterator<Item = &[usize]> {
        self.groups.iter().map(|group| &group.members[..])
    }

    pub fn sets(&self) -> impl Iterator<Item = (&[usize], Vec<Block>)> {
        self.groups.iter().filter(|group| group.members.len() > 1).map(|group| {
            let mut sets = Vec::new();
            group.sets.for_each(|set| sets.push(set as Block));
            (&group.members[..], sets)
        })
    }

    /// Keeps the values that some combination uses. At the first cell of each group of several,
    /// `needed` gains the values that its open cells hold in every combination.
    pub fn narrow(&mut self, masks: &mut [Block], needed: &mut [Block]) -> Result<(), Conflict> {
        let mut sums: Sums = 1;
        for group in &mut self.groups {
            group.list(masks, self.allowed, &mut self.earlier);
            group.earlier = sums;
            sums =
                ones_u64(group.totals).fold(0, |all, it| all | sums.unbounded_shl(group.step(it)));
        }
        let mut wanted = Some(sums & 1 << self.target).filter(|&it| it != 0).ok_or(Conflict)?;
        for group in self.groups.iter_mut().rev() {
            let (mut totals, mut before) = (0, 0);
            for total in ones_u64(group.totals) {
                let starts = wanted.unbounded_shr(group.step(total)) & group.earlier;
                (totals, before) = (totals | Totals::from(starts != 0) << total, before | starts);
            }
            needed[group.members[0]] |= group.keep(totals, masks, &self.earlier);
            wanted = before;
        }
        Ok(())
    }
}

impl Addend {
    /// What a total adds to a partial sum.
    #[inline]
    fn step(&self, total: usize) -> u32 {
        (self.weight * total as i64 - self.least) as u32
    }

    fn list(&mut self, masks: &[Block], allowed: Sets, earlier: &mut [Sets]) {
        if let [only] = self.members[..] {
            self.totals = masks[only] as Totals;
            return;
        }
        let mut sets = Sets::NONE.plus(0);
        for &member in &self.members {
            earlier[member] = sets;
            sets = ones(masks[member]).fold(Sets::NONE, |all, value| all | sets.with(value));
        }
        self.sets = sets & allowed;
        let len = self.members.len();
        let lowest = len * (len - 1) / 2;
        let is_made = |&total: &usize| !(self.sets & Sets::adding_up_to(total)).is_empty();
        let totals = (lowest..=lowest + len * (MAX_VALUES - len)).filter(is_made);
        self.totals = totals.fold(0, |all, total| all | 1 << total);
    }

    /// Returns the values that all its sets with those totals have, and that no cell is fixed to.
    fn keep(&mut self, totals: Totals, masks: &mut [Block], earlier: &[Sets]) -> Block {
        if let [only] = self.members[..] {
            masks[only] = totals as Block;
            return 0;
        }
        self.sets =
            self.sets & ones_u64(totals).fold(Sets::NONE, |all, it| all | Sets::adding_up_to(it));
        let mut sets = self.sets;
        let mut needed =
            (0..MAX_VALUES).fold(0, |all, it| all | Block::from(sets.all_have(it)) << it);
        for &member in self.members.iter().rev() {
            let mut before = Sets::NONE;
            for value in ones(masks[member]) {
                let rests = sets.without(value) & earlier[member];
                masks[member] ^= Block::from(rests.is_empty()) << value;
                before = before | rests;
            }
            needed &= if masks[member].is_power_of_two() { !masks[member] } else { !0 };
            sets = before;
        }
        needed
    }
}
