//! Finds a partition whose parts could be numbered in any order without changing anything else.
//!
//! A search may then name the parts as it meets them, wherever it starts, and put the numbers in
//! order at the end. Under the fixed order it would try each new part under several names.

use super::Compiled;
use crate::constraints::Partition;
use crate::constraints::shared::Labels;
use crate::engine::Values;

impl Compiled {
    pub fn freely_numbered(&self) -> Option<&Partition> {
        let relations = self.network.constraints().iter().map(|constraint| &constraint.relation);
        let mut places = relations.clone().enumerate();
        let (place, partition) = places.find_map(|(at, it)| Some((at, it.as_partition()?)))?;
        let vars = partition.labels.iter().copied().collect();
        let labels = Labels { vars, last: partition.parts as i64 };
        let all = Values::between(1, labels.last);
        // Cells may be given values from outside the network.
        let mut cells = self.network.grid().into_iter().flat_map(|grid| grid.vars());
        let is_free = labels.vars.len() == partition.labels.len()
            && partition.labels.iter().all(|&var| *self.network.values(var) == all)
            && partition.labels.iter().all(|var| self.network.variables().contains(var))
            && !self
                .network
                .objective()
                .is_some_and(|it| it.vars().iter().any(|&var| labels.has(var)))
            && !cells.any(|cell| labels.has(cell))
            && !partition.contents.iter().any(|&var| labels.has(var))
            && relations.enumerate().all(|(at, it)| at == place || labels.are_symmetric_in(it));
        is_free.then_some(partition)
    }
}
