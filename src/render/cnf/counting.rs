//! The clauses of partitions and of counts of different values.

use super::Cnf;
use super::formula::{FALSE, Literal, TRUE};
use super::relations::grouped;
use crate::constraints::{Partition, Test};
use crate::engine::{Values, Var};
use crate::error::Result;

impl Cnf<'_> {
    pub(super) fn partition(&mut self, guard: Literal, partition: &Partition) -> Result<()> {
        let Partition { parts, links, labels, contents } = partition;
        for &label in labels {
            self.member(guard, label, &Values::between(1, *parts as i64))?;
        }
        for part in 1..=*parts as i64 {
            let inside: Vec<Literal> = labels.iter().map(|&var| self.takes(var, part)).collect();
            let is_size = self.tally(&inside)?[labels.len() / parts];
            self.formula.require(guard, [is_size])?;
            let nodes: Vec<Test> =
                labels.iter().map(|&var| Test { var, values: Values::single(part) }).collect();
            self.connected(guard, &nodes, links)?;
            for (node, &is_inside) in inside.iter().enumerate().filter(|_| part > 1) {
                let earlier = labels[..node].iter().map(|&var| self.takes(var, part - 1));
                self.formula.require(guard, earlier.chain([-is_inside]).collect::<Vec<_>>())?;
            }
            let mut held = Vec::new();
            for (var, &is_inside) in contents.iter().zip(&inside) {
                for &(value, takes) in &self.candidates[var.index()] {
                    held.push((value, self.formula.fresh()));
                    self.formula.require(is_inside, [-takes, held[held.len() - 1].1])?;
                }
            }
            for (_, peers) in grouped(held.into_iter()) {
                self.formula.at_most_one(guard, &peers)?;
            }
        }
        Ok(())
    }

    pub(super) fn variety(&mut self, guard: Literal, vars: &[Var], total: Var) -> Result<()> {
        let candidates = vars.iter().flat_map(|var| &self.candidates[var.index()]);
        let mut used = Vec::new();
        for (_, takers) in grouped(candidates.copied()) {
            let is_used = self.formula.fresh();
            takers.iter().try_for_each(|&takes| self.formula.require(takes, [is_used]))?;
            self.formula.require(is_used, takers)?;
            used.push(is_used);
        }
        let exactly = self.tally(&used)?;
        for &(count, takes) in &self.candidates[total.index()] {
            let holds = usize::try_from(count).ok().and_then(|count| exactly.get(count));
            self.formula.require(guard, [-takes, holds.copied().unwrap_or(FALSE)])?;
        }
        Ok(())
    }

    /// For each count from 0, a literal that implies that exactly so many of the literals hold.
    fn tally(&mut self, literals: &[Literal]) -> Result<Vec<Literal>> {
        let mut exactly = vec![TRUE];
        for &literal in literals {
            let next: Vec<Literal> = (0..=exactly.len()).map(|_| self.formula.fresh()).collect();
            for (count, &holds) in next.iter().enumerate() {
                let one_fewer = count.checked_sub(1).map_or(FALSE, |fewer| exactly[fewer]);
                self.formula.require(holds, [-literal, one_fewer])?;
                self.formula
                    .require(holds, [literal, exactly.get(count).copied().unwrap_or(FALSE)])?;
            }
            exactly = next;
        }
        Ok(exactly)
    }
}
