//! Runs a sieve on the store, as one lane.

use crate::engine::{Conflict, Domains, Propagator, Var, cost};
use crate::search::propagation::sieve::Sieve;

pub struct Sifter {
    sieve: Sieve,
    /// Scratch.
    memory: Vec<u64>,
}

impl Sifter {
    pub fn new(sieve: Sieve) -> Self {
        Self { memory: vec![0; sieve.memory()], sieve }
    }
}

impl Propagator for Sifter {
    fn scope(&self) -> Vec<Var> {
        self.sieve.rows().map(|row| row.0).collect()
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        domains.spend(self.memory.len())?;
        let mut rest = &mut self.memory[..];
        for (var, values) in self.sieve.rows() {
            for (entry, &value) in rest.iter_mut().zip(values) {
                *entry = domains.contains(var, value).into();
            }
            rest = &mut rest[values.len()..];
        }
        if self.sieve.run(&mut self.memory, 1) == 0 {
            return Err(Conflict);
        }
        let mut rest = &self.memory[..];
        for (var, values) in self.sieve.rows() {
            let row = rest.split_off(..values.len()).expect("the matrix has a row for each");
            if row.iter().map(|entry| entry & 1).sum::<u64>() < domains.size(var) as u64 {
                domains.retain(var, |value| {
                    values.binary_search(&value).is_ok_and(|at| row[at] & 1 == 1)
                })?;
            }
        }
        Ok(())
    }

    fn cost(&self) -> u8 {
        if self.memory.len() < 512 { cost::QUADRATIC } else { cost::TRIALS }
    }
}
