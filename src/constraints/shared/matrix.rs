//! Filters that are written once, as `and` and `or` on a matrix of candidates.
//!
//! An entry is a vector with a bit for each lane, so the same code serves as a bit-sliced stage
//! and, with one lane, as a propagator.

use super::{Declared, SCRATCH_PLANES, Slicer};
use crate::constraints::Stage;
use crate::engine::{At, Conflict, Domains, Planes, Propagator, Reason, Values, Var, Vector, cost};
use crate::error::{Error, Result};

const MAX_ENTRIES: u64 = 1 << 23;

pub(crate) trait MatrixFilter: Send + Sized + 'static {
    /// About how many times a run reads each entry.
    fn passes(&self) -> usize;

    /// Narrows two blocks, whose rows have these `widths`, in the lanes that are alive. Returns
    /// those that still are. The caller looks for rows that are left empty.
    fn run<V: Vector>(
        &self,
        blocks: [&mut [V]; 2],
        widths: [usize; 2],
        scratch: &mut [V],
        alive: V,
    ) -> V;

    /// [`Propagator::explain`], given the variables of the two blocks.
    fn explain(&self, vars: [&[Var]; 2], domains: &Domains, reason: &mut Reason) -> bool;
}

pub(crate) struct Matrix<F> {
    /// Variables with the values that each has an entry for. They can take no others.
    blocks: [(Vec<Var>, Vec<i64>); 2],
    filter: F,
}

impl<F: MatrixFilter> Matrix<F> {
    pub fn new(blocks: [(&[Var], Values); 2], filter: F) -> Self {
        Self {
            blocks: blocks.map(|(vars, values)| (vars.to_vec(), values.iter().collect())),
            filter,
        }
    }

    /// Refuses variables that a matrix would be too large for.
    pub fn check_size(vars: &[Var], declared: &dyn Declared) -> Result<()> {
        let (rows, columns) = (vars.len() as u64, declared.union(vars).len());
        if columns.max(rows).saturating_mul(rows) > MAX_ENTRIES {
            return Err(Error::limit(format!(
                "{rows} variables over {columns} values are past the limit of {MAX_ENTRIES} pairs"
            )));
        }
        Ok(())
    }

    pub fn into_propagator(self) -> Box<dyn Propagator> {
        Box::new(OneLane { memory: vec![0; self.memory()], matrix: self })
    }

    /// `wrap` is the filter's line in the list of stages.
    pub fn into_stages(
        self,
        slicer: &Slicer,
        wrap: fn(Box<MatrixStage<F>>) -> Stage,
    ) -> Option<Vec<Stage>> {
        (self.memory() <= SCRATCH_PLANES).then_some(())?;
        let (mut stages, mut entries) = (Vec::new(), Vec::new());
        for (var, values) in self.rows() {
            entries.extend(values.iter().map(|&value| slicer.plane(var, value)));
            if slicer.of(var).iter().any(|candidate| !values.contains(&candidate.0)) {
                stages.push(slicer.unary(var, |value| values.contains(&value)));
            }
        }
        stages.push(wrap(Box::new(MatrixStage { matrix: self, entries, scratch: slicer.scratch })));
        Some(stages)
    }

    /// The rows of the matrix, in order.
    fn rows(&self) -> impl Iterator<Item = (Var, &[i64])> {
        self.blocks.iter().flat_map(|(vars, values)| vars.iter().map(|&var| (var, &values[..])))
    }

    fn entries(&self) -> usize {
        self.blocks.iter().map(|(vars, values)| vars.len() * values.len()).sum()
    }

    /// The length of the memory that a run needs. It begins with the matrix.
    fn memory(&self) -> usize {
        let [(vars, values), (_, others)] = &self.blocks;
        self.entries() + 6 * (vars.len() + values.len() + others.len() + 1)
    }

    #[inline(always)]
    fn run<V: Vector>(&self, memory: &mut [V], alive: V) -> V {
        let [(vars, values), (_, others)] = &self.blocks;
        let (matrix, scratch) = memory.split_at_mut(self.entries());
        let (first, second) = matrix.split_at_mut(vars.len() * values.len());
        let mut alive =
            self.filter.run([first, second], [values.len(), others.len()], scratch, alive);
        for (block, width) in [(first, values.len()), (second, others.len())] {
            for row in block.chunks_exact(width.max(1)) {
                alive = alive & once_and_twice(row).0;
            }
        }
        alive
    }
}

struct OneLane<F> {
    matrix: Matrix<F>,
    /// Scratch.
    memory: Vec<u64>,
}

impl<F: MatrixFilter> Propagator for OneLane<F> {
    fn scope(&self) -> Vec<Var> {
        self.matrix.rows().map(|row| row.0).collect()
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        domains.spend(self.memory.len())?;
        let mut rest = &mut self.memory[..];
        for (var, values) in self.matrix.rows() {
            for (entry, &value) in rest.iter_mut().zip(values) {
                *entry = domains.contains(var, value).into();
            }
            rest = &mut rest[values.len()..];
        }
        if self.matrix.run(&mut self.memory, 1) == 0 {
            return Err(Conflict);
        }
        let mut rest = &self.memory[..];
        for (var, values) in self.matrix.rows() {
            let row = rest.split_off(..values.len()).expect("the matrix has a row for each");
            if row.iter().map(|entry| entry & 1).sum::<u64>() < domains.size(var) as u64 {
                if domains.is_interval(var) {
                    let kept = values.iter().zip(row).filter(|(_, entry)| **entry & 1 == 1);
                    domains.intersect(var, &kept.map(|(&value, _)| value).collect())?;
                }
                domains.retain(var, |value| {
                    values.binary_search(&value).is_ok_and(|at| row[at] & 1 == 1)
                })?;
            }
        }
        Ok(())
    }

    fn explain(&mut self, domains: &mut Domains, reason: &mut Reason) -> bool {
        let [(first, _), (second, _)] = &self.matrix.blocks;
        self.matrix.filter.explain([first, second], domains, reason)
    }

    fn cost(&self) -> u8 {
        if self.memory.len() < 512 { cost::QUADRATIC } else { cost::TRIALS }
    }
}

pub(crate) struct MatrixStage<F> {
    matrix: Matrix<F>,
    /// The plane of each entry, if the variable has that value.
    entries: Vec<Option<At>>,
    scratch: At,
}

impl<F: MatrixFilter> MatrixStage<F> {
    pub fn cost(&self) -> usize {
        self.entries.len() * self.matrix.filter.passes()
    }

    #[inline(always)]
    pub fn run<V: Vector>(&self, planes: &mut Planes<V>, alive: At) {
        let (planes, memory) = planes.split_at_mut(self.scratch.into());
        for (entry, at) in memory.iter_mut().zip(&self.entries) {
            *entry = if let Some(at) = *at { planes[usize::from(at)] } else { V::none() };
        }
        planes[usize::from(alive)] = self.matrix.run(memory, planes[usize::from(alive)]);
        for (&entry, at) in memory.iter().zip(&self.entries) {
            if let Some(at) = *at {
                planes[usize::from(at)] = planes[usize::from(at)] & entry;
            }
        }
    }
}

/// The lanes in which at least one, and at least two, of the entries are set.
#[inline(always)]
pub(crate) fn once_and_twice<V: Vector>(entries: &[V]) -> (V, V) {
    let (mut once, mut twice) = (V::none(), V::none());
    for &entry in entries {
        (once, twice) = (once | entry, twice | once & entry);
    }
    (once, twice)
}

/// A number for each lane: entry `k` has the lanes in which it is at least `k`.
pub(crate) struct Unary<'a, V>(&'a mut [V]);

impl<'a, V: Vector> Unary<'a, V> {
    #[inline(always)]
    pub fn zero(at_least: &'a mut [V]) -> Self {
        at_least.fill(V::none());
        at_least[0] = V::all();
        Self(at_least)
    }

    #[inline(always)]
    pub fn add_one(&mut self, lanes: V) {
        for k in (1..self.0.len()).rev() {
            self.0[k] = self.0[k] | self.0[k - 1] & lanes;
        }
    }

    #[inline(always)]
    pub fn at_least(&self, k: usize) -> V {
        self.0[k]
    }
}

/// Takes the next `len` entries of some scratch.
#[inline(always)]
pub(crate) fn carve<'a, V>(scratch: &mut &'a mut [V], len: usize) -> &'a mut [V] {
    scratch.split_off_mut(..len).expect("`Matrix::memory` leaves room")
}
