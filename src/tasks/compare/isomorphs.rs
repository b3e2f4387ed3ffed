//! The same puzzle turned, mirrored and relabelled.

use std::collections::BTreeSet;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;

use crate::engine::Var;
use crate::error::{Error, Result};
use crate::network::Network;

pub(crate) struct Isomorphs {
    /// The rotations and reflections that keep the rules, each as where every cell goes. The
    /// first moves nothing.
    symmetries: Vec<Vec<usize>>,
    values: u8,
}

impl Isomorphs {
    pub fn new(network: &Network) -> Result<Self> {
        let refusal = || {
            Error::unsuitable(
                "--isomorphs needs bare grids, and a model with only all-different rules",
            )
        };
        let grid = network.grid().ok_or_else(refusal)?;
        let (side, cells) = (grid.width, network.variables());
        let is_plain = grid.height == side
            && network.len() == side * side
            && cells.iter().enumerate().all(|(cell, var)| var.index() == cell)
            && cells.iter().all(|&var| *network.values(var) == grid.values)
            && grid.values.runs().len() == 1;
        let values =
            u8::try_from(grid.values.len()).ok().filter(|_| is_plain).ok_or_else(refusal)?;
        let groups =
            network.constraints().iter().map(|it| it.relation.as_distinct().ok_or_else(refusal));
        let groups: Vec<&[Var]> = groups.collect::<Result<_>>()?;
        let moved = |to: &[usize]| -> BTreeSet<BTreeSet<usize>> {
            groups.iter().map(|vars| vars.iter().map(|var| to[var.index()]).collect()).collect()
        };
        let mut symmetries: Vec<Vec<usize>> = (0..8).map(|way| symmetry(side, way)).collect();
        let unmoved = moved(&symmetries[0]);
        symmetries.retain(|to| moved(to) == unmoved);
        Ok(Self { symmetries, values })
    }

    /// Form 0 is the puzzle itself. Once the symmetries run out they come round again, with the
    /// values relabelled at random.
    pub fn form(&self, codes: &[u8], form: u32, seed: u64) -> Vec<u8> {
        let mut labels: Vec<u8> = (0..=u8::MAX).collect();
        if form as usize >= self.symmetries.len() {
            let mut random = Pcg64Mcg::seed_from_u64(seed ^ u64::from(form) << 32);
            labels[1..=self.values.into()].shuffle(&mut random);
        }
        let mut moved = vec![0; codes.len()];
        let targets = &self.symmetries[form as usize % self.symmetries.len()];
        codes.iter().zip(targets).for_each(|(&code, &to)| moved[to] = labels[usize::from(code)]);
        moved
    }
}

/// Ways 0 to 3 are quarter turns, and 4 to 7 are those of the mirror image.
fn symmetry(side: usize, way: usize) -> Vec<usize> {
    let target = |cell: usize| {
        let start = if way < 4 { (cell / side, cell % side) } else { (cell % side, cell / side) };
        let (row, column) = (0..way % 4).fold(start, |(row, column), _| (column, side - 1 - row));
        row * side + column
    };
    (0..side * side).map(target).collect()
}
