//! Whether a puzzle, as it was read, bears out what its source says of it.

use super::portfolio::Portfolio;
use super::{End, Givens, Goal, Request, Stats, Strategy};
use crate::error::Result;
use crate::network::Constraint;

impl Strategy {
    /// What rules out a solution with these values in its first variables, if anything does.
    pub fn objection_to(&self, cells: &[Option<i64>]) -> Result<Option<String>> {
        let network = &self.compiled.network;
        let mut known = vec![None; network.len()];
        network.variables().iter().zip(cells).for_each(|(var, &cell)| known[var.index()] = cell);
        let assignment: Vec<i64> = known.iter().map(|value| value.unwrap_or(0)).collect();
        if !known.contains(&None) {
            return Ok(network.fault(&assignment));
        }
        let is_broken = |Constraint { relation, .. }: &&Constraint| {
            relation.scope().iter().all(|var| known[var.index()].is_some())
                && !relation.holds(&assignment)
        };
        if let Some(broken) = network.constraints().iter().find(is_broken) {
            return Ok(Some(broken.origin.to_string()));
        }
        // Helpers and open cells take a search.
        let lowest = network.grid().map_or(1, |grid| grid.bounds().0);
        let code = |cell: &Option<i64>| cell.map_or(0, |value| (value - lowest + 1) as u8);
        let codes: Vec<u8> = cells.iter().map(code).collect();
        let stats = self.count(Givens::new(&codes, codes.len(), lowest), 1)?;
        Ok((stats.solutions == 0 && stats.end == End::Exhausted).then(|| "its rules".to_owned()))
    }

    /// Whether it is shown to have exactly one solution, in the time that it has left.
    pub fn is_unique(&self) -> bool {
        let stats = self.count(Givens::BARE, 2);
        stats.is_ok_and(|stats| stats.solutions == 1 && stats.end == End::Exhausted)
    }

    fn count(&self, puzzle: Givens, limit: u64) -> Result<Stats> {
        let goal = Goal { limit, shows_solutions: false };
        Portfolio::new(self.clone()).count(Request { givens: puzzle, goal, stop: self.stop() })
    }
}
