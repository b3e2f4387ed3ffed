//! Clauses over one SAT variable for each value of each variable.

use super::Declared;
use crate::constraints::Relation;
use crate::engine::Var;
use crate::error::{Error, Result};

/// As in DIMACS: a variable from 1, or its negative.
pub(crate) type Literal = i32;

/// The constants are folded away as a clause is added, so no encoding needs a case for them.
pub(crate) const TRUE: Literal = Literal::MAX;
pub(crate) const FALSE: Literal = -TRUE;

/// The most literals and clause ends together: 256 MB, and room for a Latin square of order 100.
const MAX_NUMBERS: usize = 1 << 26;
/// Pairs need no new variables, which solvers prefer until their square count tells.
pub(crate) const MAX_PAIRWISE: usize = 36;

pub(crate) struct Encoder<'a> {
    pub declared: &'a dyn Declared,
    pub formula: Formula,
    /// By variable: its values in rising order, each with the literal that it is taken. Those
    /// literals are consecutive.
    pub candidates: Vec<Vec<(i64, Literal)>>,
}

impl Encoder<'_> {
    /// The relation must hold if `guard` does.
    pub fn post(&mut self, guard: Literal, relation: &Relation) -> Result<()> {
        match relation.vars()[..] {
            [] if relation.holds(&[]) => Ok(()),
            [] => self.formula.require(guard, []),
            _ => relation.encode(self, guard),
        }
    }

    pub fn takes(&self, var: Var, value: i64) -> Literal {
        let candidates = &self.candidates[var.index()];
        let found = candidates.binary_search_by_key(&value, |candidate| candidate.0);
        found.map_or(FALSE, |at| candidates[at].1)
    }
}

/// A bounded list of clauses.
#[derive(Default)]
pub(crate) struct Formula {
    pub variables: Literal,
    /// Each clause ends with 0.
    numbers: Vec<Literal>,
}

impl Formula {
    pub fn fresh(&mut self) -> Literal {
        self.variables += 1;
        self.variables
    }

    /// If `guard` holds, one of the literals must. An error names the limit that was passed.
    pub fn require(
        &mut self,
        guard: Literal,
        literals: impl IntoIterator<Item = Literal>,
    ) -> Result<()> {
        let start = self.numbers.len();
        self.numbers.extend([-guard].into_iter().chain(literals).filter(|&each| each != FALSE));
        if self.numbers[start..].contains(&TRUE) {
            self.numbers.truncate(start);
        } else {
            self.numbers.push(0);
        }
        if self.numbers.len().max(self.variables as usize) > MAX_NUMBERS {
            return Err(Error::limit(format!("{MAX_NUMBERS} literals and clauses")));
        }
        Ok(())
    }

    pub fn at_most_one(&mut self, guard: Literal, literals: &[Literal]) -> Result<()> {
        if literals.len() <= MAX_PAIRWISE {
            for (at, &first) in literals.iter().enumerate() {
                for &second in &literals[at + 1..] {
                    self.require(guard, [-first, -second])?;
                }
            }
            return Ok(());
        }
        // A ladder: each rung holds if some literal up to it does.
        let mut below = FALSE;
        for &literal in literals {
            let rung = self.fresh();
            self.require(guard, [-below, -literal])?;
            self.require(below, [rung])?;
            self.require(literal, [rung])?;
            below = rung;
        }
        Ok(())
    }

    /// For each count from 0, a literal that implies that exactly so many of the literals hold.
    pub fn tally(&mut self, literals: &[Literal]) -> Result<Vec<Literal>> {
        let mut exactly = vec![TRUE];
        for &literal in literals {
            let next: Vec<Literal> = (0..=exactly.len()).map(|_| self.fresh()).collect();
            for (count, &holds) in next.iter().enumerate() {
                let one_fewer = count.checked_sub(1).map_or(FALSE, |fewer| exactly[fewer]);
                self.require(holds, [-literal, one_fewer])?;
                self.require(holds, [literal, exactly.get(count).copied().unwrap_or(FALSE)])?;
            }
            exactly = next;
        }
        Ok(exactly)
    }

    /// Each with the 0 that ends it.
    pub fn clauses(&self) -> impl Iterator<Item = &[Literal]> + Clone {
        self.numbers.split_inclusive(|&number| number == 0)
    }
}

/// Each key with its literals, sorted.
pub(crate) fn grouped<K: Ord + Copy>(
    pairs: impl IntoIterator<Item = (K, Literal)>,
) -> Vec<(K, Vec<Literal>)> {
    let mut pairs: Vec<_> = pairs.into_iter().collect();
    pairs.sort_unstable();
    let runs = pairs.chunk_by(|a, b| a.0 == b.0);
    runs.map(|run| (run[0].0, run.iter().map(|pair| pair.1).collect())).collect()
}
