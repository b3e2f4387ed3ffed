//! Narrows the cells of one clue, as a function of their bit masks alone.

use super::bits::total;
use super::cache::Packed;
use super::clue::{Clue, ClueKind};
use super::combinations::Combinations;
use super::house;
use super::partition::PartitionFilter;
use super::sets::Sets;
use crate::constraints::Relation;
use crate::constraints::combinations::common_peers;
use crate::constraints::same_values::SameValues;
use crate::engine::{BLOCK_BITS, Block, Conflict, Domains, Propagator, Var, without_lowest};
use crate::explain::units::{Candidate, Units};
use crate::network::Constraint;

/// Bounds can creep towards each other for as long as a domain is wide. The caller comes back.
const MAX_PASSES: usize = Packed::BITS as usize + 1;
/// For each candidate, as [`Propagator::cost`].
const LEAST_COST: usize = 30;

/// One block of one cell.
#[derive(Clone, Copy)]
pub struct Slot {
    pub var: Var,
    pub block: usize,
    pub first: Candidate,
    pub width: usize,
}

/// Cells outside a clue that see the same members of one of its groups.
pub struct PeerSlots {
    pub vars: Vec<Var>,
    /// Slots: the first of the group, and those of its members that they do not see.
    pub first: usize,
    pub unseen: Vec<usize>,
}

pub struct Filter {
    pub slots: Vec<Slot>,
    pub peers: Vec<PeerSlots>,
    /// Its masks can be [`Packed`].
    pub is_small: bool,
    /// A rough measure of the time that it takes.
    pub cost: usize,
    /// These three take the place of the propagators, or for allowed sets run beside them.
    is_house: bool,
    pub partition: Option<PartitionFilter>,
    combinations: Vec<Combinations>,
    propagators: Vec<Box<dyn Propagator>>,
}

impl Filter {
    /// `propagators` has one for each of the clue's constraints.
    pub fn new(
        clue: &Clue,
        mut propagators: Vec<Box<dyn Propagator>>,
        units: &Units,
        domains: &mut Domains,
    ) -> Self {
        let (compiled, cells) = (&*units.compiled, &clue.cells);
        let slots_of = |&var: &Var| {
            let blocks = units.members[var.index()].chunks(BLOCK_BITS).enumerate();
            blocks.map(move |(block, it)| Slot { var, block, first: it[0] as _, width: it.len() })
        };
        let slots: Vec<Slot> = cells.iter().flat_map(slots_of).collect();
        let sum = clue.sum(&compiled.network);
        let combinations = sum.and_then(|sum| Combinations::of_sum(&sum, cells, compiled));
        let is_house = matches!(clue.kind, ClueKind::House);
        let combinations = combinations.unwrap_or_default();
        let partition = match &clue.constraints[..] {
            [Constraint { relation: Relation::Partition(it), .. }] => {
                PartitionFilter::new(it, cells, compiled)
            }
            _ => None,
        };
        if let ClueKind::Leftovers(sides) = &clue.kind {
            propagators = vec![Box::new(SameValues(sides.clone()))];
        } else if !combinations.is_empty() || partition.is_some() || is_house {
            propagators.clear();
        }
        let width = |vars: &[Var]| vars.iter().map(|it| compiled.frames[it.index()].width).sum();
        let costs = propagators.iter().map(|it| usize::from(it.cost()) * width(&it.scope()));
        let candidates: usize = width(cells);
        let mut filter = Self {
            slots,
            peers: Vec::new(),
            is_small: candidates <= Packed::BITS as usize,
            cost: costs.sum::<usize>().max(LEAST_COST * candidates),
            is_house,
            partition,
            combinations,
            propagators,
        };
        if !filter.propagators.is_empty()
            && let Some(group) = Combinations::of_group(cells, compiled)
        {
            filter.combinations =
                Vec::from_iter(filter.allowed_sets(domains).map(|it| group.allowing(it)));
        }
        // A group's first cell holds what it needs, so only those of every grouping can be told
        // apart.
        let groupings = &filter.combinations;
        let is_common =
            |group: &&[usize]| groupings.iter().all(|one| one.groups().any(|it| it == *group));
        let all = Vec::from_iter(0..cells.len());
        let groups = groupings.iter().take(1).flat_map(Combinations::groups).filter(is_common);
        for group in groups.chain(is_house.then_some(&all[..])) {
            let members: Vec<Var> = group.iter().map(|&at| cells[at]).collect();
            for mut peers in common_peers(&members, compiled) {
                peers.vars.retain(|var| !cells.contains(var));
                let unseen = group.iter().copied().filter(|&at| peers.unseen.contains(&cells[at]));
                let (first, unseen) = (group[0], unseen.collect());
                filter.peers.push(PeerSlots { vars: peers.vars.into_vec(), first, unseen });
            }
        }
        filter
    }

    /// The sets that cells which all differ may hold, such as the runs of a renban. A set is tried
    /// with its lowest value in each cell in turn. `None` if that rules none out.
    fn allowed_sets(&mut self, domains: &mut Domains) -> Option<Sets> {
        let len = self.slots.len();
        let (mut allowed, mut rules_any_out, mut masks) = (Sets::NONE, false, vec![0; len]);
        let sets = (0..1 << self.slots[0].width).filter(|it: &Block| it.count_ones() == len as u32);
        for set in sets {
            let fits = (0..len).any(|lowest| {
                masks.fill(without_lowest(set));
                masks[lowest] ^= set;
                self.propagate(&mut masks, domains).is_ok()
                    && masks.iter().fold(0, |all, mask| all | mask) == set
            });
            if fits { allowed = allowed.plus(set) } else { rules_any_out = true }
        }
        rules_any_out.then_some(allowed)
    }

    pub fn has_sets(&self) -> bool {
        !self.combinations.is_empty()
    }

    /// As the last [`narrow`](Self::narrow) left them: each group of several cells, and its sets.
    pub fn sets(&self) -> impl Iterator<Item = (&[usize], Vec<Block>)> {
        self.combinations.iter().flat_map(Combinations::sets)
    }

    /// `mask` is asked for each slot, with its index.
    #[inline]
    pub fn pack(&self, mask: impl Fn(usize, &Slot) -> Block) -> Packed {
        let slots = self.slots.iter().enumerate().rev();
        slots.fold(0, |packed, (at, slot)| packed << slot.width | mask(at, slot) as Packed)
    }

    pub fn unpack(&self, mut packed: Packed, masks: &mut Vec<Block>) {
        masks.clear();
        for slot in &self.slots {
            masks.push(packed as Block & slot.all());
            packed >>= slot.width;
        }
    }

    /// Both lists go by slot. `domains` are as declared, before and after.
    pub fn narrow(
        &mut self,
        masks: &mut [Block],
        needed: &mut Vec<Block>,
        domains: &mut Domains,
    ) -> Result<(), Conflict> {
        self.partition.iter_mut().try_for_each(|it| it.narrow(masks))?;
        loop {
            needed.clear();
            needed.resize(masks.len(), 0);
            if self.is_house {
                needed[0] = house::narrow(masks)?;
            }
            let mut has_changed = false;
            for (index, grouping) in self.combinations.iter_mut().enumerate() {
                let before = (index > 0).then(|| total(masks));
                grouping.narrow(masks, needed)?;
                has_changed |= before.is_some_and(|before| before != total(masks));
            }
            has_changed |= !self.propagators.is_empty() && self.propagate(masks, domains)?;
            if !has_changed || self.combinations.is_empty() {
                return Ok(());
            }
        }
    }

    /// Says whether any mask changed.
    fn propagate(&mut self, masks: &mut [Block], domains: &mut Domains) -> Result<bool, Conflict> {
        let (start, mut has_changed) = (domains.trail().len(), false);
        let outcome = self.run_propagators(masks, domains);
        for (slot, mask) in self.slots.iter().zip(masks) {
            let kept = domains.block(slot.var, slot.block);
            has_changed |= std::mem::replace(mask, kept) != kept;
        }
        domains.undo_to(start);
        outcome.map(|()| has_changed)
    }

    fn run_propagators(&mut self, masks: &[Block], domains: &mut Domains) -> Result<(), Conflict> {
        for (slot, &mask) in self.slots.iter().zip(masks) {
            domains.keep(slot.var, slot.block, mask)?;
        }
        for _ in 0..MAX_PASSES {
            let before = domains.trail().len();
            self.propagators.iter_mut().try_for_each(|it| it.propagate(domains))?;
            let is_done = matches!(&self.propagators[..], [only] if only.is_idempotent());
            if is_done || domains.trail().len() == before {
                break;
            }
        }
        Ok(())
    }
}

impl Slot {
    #[inline]
    pub fn all(self) -> Block {
        Block::MAX >> (BLOCK_BITS - self.width)
    }
}
