//! A bounded list of clauses.

use std::io::{self, Write};

use crate::error::{Error, Result};
use crate::render::push_number;

/// As in DIMACS: a variable from 1, or its negative.
pub(super) type Literal = i32;

/// The constants are folded away as a clause is added, so no encoding needs a case for them.
pub(super) const TRUE: Literal = Literal::MAX;
pub(super) const FALSE: Literal = -TRUE;

/// The most literals and clause ends together: 256 MB, and room for a Latin square of order 100.
const MAX_NUMBERS: usize = 1 << 26;
/// Pairs need no new variables, which solvers prefer until their square count tells.
pub(super) const MAX_PAIRWISE: usize = 36;

#[derive(Default)]
pub(super) struct Formula {
    variables: Literal,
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

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let clauses = self.numbers.split_inclusive(|&number| number == 0);
        writeln!(out, "p cnf {} {}", self.variables, clauses.clone().count())?;
        let mut line = Vec::new();
        for clause in clauses {
            line.clear();
            for &number in clause {
                push_number(&mut line, number);
                line.push(if number == 0 { b'\n' } else { b' ' });
            }
            out.write_all(&line)?;
        }
        Ok(())
    }
}
