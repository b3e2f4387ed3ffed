//! The deductions of a partition, on sets of nodes.
//!
//! They are those of the search's filter. That has an entry for each candidate, which suits many
//! lanes, and is ten times too slow for trials that run one at a time.

use super::bits::{Bits, total};
use crate::constraints::Partition;
use crate::engine::{BLOCK_BITS, Block, Conflict, Values, Var};
use crate::presolve::Compiled;

type Nodes = Bits<4>;

pub struct PartitionFilter {
    /// Whether the parts are numbered in the order of their first nodes.
    pub is_ordered: bool,
    /// By node. The first two are positions among the clue's cells.
    labels: Vec<usize>,
    contents: Vec<usize>,
    neighbours: Vec<Nodes>,
    size: usize,
    /// The values that every part must hold.
    needed: Block,
    /// Scratch: the nodes that may take each label, and each value.
    by_label: Vec<Nodes>,
    by_value: Vec<Nodes>,
}

impl PartitionFilter {
    /// `None` unless it is small, and each of its variables is one of the `cells`.
    pub fn new(partition: &Partition, cells: &[Var], compiled: &Compiled) -> Option<Self> {
        let Partition { parts, links, labels, contents } = partition;
        let frame = |var: &Var| compiled.frames[var.index()];
        let (base, width) = contents.first().map_or((0, 0), |it| (frame(it).base, frame(it).width));
        let is_plain = labels.len() + contents.len() == cells.len()
            && (1..=Nodes::CAPACITY).contains(&labels.len())
            && width.max(*parts) <= BLOCK_BITS
            && labels.iter().all(|it| (frame(it).base, frame(it).width) == (1, *parts))
            && contents.iter().all(|it| (frame(it).base, frame(it).width) == (base, width));
        is_plain.then_some(())?;
        let positions = |vars: &[Var]| -> Option<Vec<usize>> {
            vars.iter().map(|var| cells.binary_search(var).ok()).collect()
        };
        let size = labels.len() / parts;
        let values = Values::union(contents.iter().map(|&var| compiled.network.values(var)));
        let needed = values.iter().filter(|_| values.len() <= size as u64);
        Some(Self {
            is_ordered: true,
            labels: positions(labels)?,
            contents: positions(contents)?,
            neighbours: links
                .iter()
                .map(|all| all.iter().copied().fold(Nodes::NONE, Nodes::plus))
                .collect(),
            size,
            needed: needed.fold(0, |mask, value| mask | 1 << (value - base)),
            by_label: vec![Nodes::NONE; *parts],
            by_value: vec![Nodes::NONE; width],
        })
    }

    pub fn narrow(&mut self, masks: &mut [Block]) -> Result<(), Conflict> {
        loop {
            // A label needs the one before it on an earlier node.
            let mut seen: Block = 0;
            for &label in self.labels.iter().filter(|_| self.is_ordered) {
                masks[label] &= seen << 1 | 1;
                seen |= masks[label];
            }
            let before = total(masks);
            let labelled = transpose(masks, &self.labels, &mut self.by_label)?;
            let filled = transpose(masks, &self.contents, &mut self.by_value)?;
            for (label, &offered) in self.by_label.iter().enumerate() {
                let (mut may, mut must) = (offered, offered & labelled);
                self.grow(&mut may, &mut must);
                self.apply_singles(&mut may, &mut must, filled, masks)?;
                if !(must & !may).is_empty() || may.len() < self.size || must.len() > self.size {
                    return Err(Conflict);
                }
                let must = if may.len() == self.size { may } else { must };
                (offered & !may).for_each(|node| masks[self.labels[node]] &= !(1 << label));
                (must & !labelled).for_each(|node| masks[self.labels[node]] &= 1 << label);
            }
            if total(masks) == before {
                return Ok(());
            }
        }
    }

    /// A part reaches from its first sure node for as many others as it has places left.
    fn grow(&self, may: &mut Nodes, must: &mut Nodes) {
        let Some(first) = must.first() else { return };
        let (sure, mut new) = (*must, Nodes::NONE.plus(first));
        let (mut reached, mut beside) = (Nodes::NONE, Nodes::NONE);
        for step in 0..=self.size.saturating_sub(sure.len()) {
            // A part that must still grow, and has one way to, takes it.
            if step == 1 && new.len() == 1 {
                *must = *must | new;
            }
            while !new.is_empty() {
                reached = reached | new;
                new.for_each(|node| beside = beside | self.neighbours[node]);
                new = beside & sure & !reached;
            }
            new = beside & *may & !reached;
        }
        *may = reached;
    }

    /// Naked singles among a part's contents, and hidden ones if it needs every value.
    fn apply_singles(
        &self,
        may: &mut Nodes,
        must: &mut Nodes,
        filled: Nodes,
        masks: &mut [Block],
    ) -> Result<(), Conflict> {
        let (sure, offered) = (*must, *may);
        let mut fitting = if self.contents.is_empty() { offered } else { Nodes::NONE };
        for (value, &takers) in self.by_value.iter().enumerate() {
            let (placed, mut places) = (takers & sure & filled, takers & offered);
            if let Some(node) = placed.first() {
                places = Nodes::NONE.plus(node);
                (takers & sure & !places).for_each(|it| masks[self.contents[it]] &= !(1 << value));
            } else if self.needed >> value & 1 == 1 && places.len() < 2 {
                masks[self.contents[places.first().ok_or(Conflict)?]] &= 1 << value;
                *must = *must | places;
            }
            fitting = fitting | places;
        }
        *may = fitting;
        Ok(())
    }
}

/// Lists the nodes of each bit, and returns those that have only one.
fn transpose(masks: &[Block], cells: &[usize], by_bit: &mut [Nodes]) -> Result<Nodes, Conflict> {
    let mut fixed = Nodes::NONE;
    by_bit.fill(fixed);
    for (node, mask) in cells.iter().map(|&cell| masks[cell]).enumerate() {
        let (word, bit) = (node / BLOCK_BITS, node % BLOCK_BITS);
        (mask != 0).then_some(()).ok_or(Conflict)?;
        fixed.0[word] |= Block::from(mask.is_power_of_two()) << bit;
        by_bit.iter_mut().zip(0..).for_each(|(it, at)| it.0[word] |= (mask >> at & 1) << bit);
    }
    Ok(fixed)
}
