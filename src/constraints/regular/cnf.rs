//! The clauses of an automaton. Sums, counts and tables are encoded as automata too.

use super::{Regular, Transition};
use crate::constraints::shared::{Encoder, FALSE, Literal, grouped};
use crate::error::Result;
use crate::lists::Lists;

/// A literal for each state says that the word passes through it. The start is the guard.
pub(super) fn encode(regular: &Regular, cnf: &mut Encoder, guard: Literal) -> Result<()> {
    let Regular { vars, automaton } = regular;
    if automaton.layers.iter().any(Vec::is_empty) {
        return cnf.formula.require(guard, []);
    }
    let mut here = vec![guard];
    for (&var, layer) in vars.iter().zip(&automaton.layers) {
        let states = layer.iter().map(|step| step.to + 1).max().unwrap_or(0);
        let next: Vec<Literal> = (0..states).map(|_| cnf.formula.fresh()).collect();
        let literals = |&Transition { from, value, to }| {
            [here[from as usize], cnf.takes(var, value), next[to as usize]]
        };
        let steps: Vec<[Literal; 3]> = layer.iter().map(literals).collect();
        for choices in steps.chunk_by(|a, b| a[..2] == b[..2]) {
            let ([from, letter, _], targets) = (choices[0], choices.iter().map(|it| it[2]));
            cnf.formula.require(from, [-letter].into_iter().chain(targets))?;
        }
        // A state needs a letter to leave by. The other supports only help propagation.
        let [from, letter, to] = [0, 1, 2];
        for (state, support) in [(from, letter), (from, to), (to, letter), (to, from)] {
            for (state, mut supports) in grouped(steps.iter().map(|it| (it[state], it[support]))) {
                supports.dedup();
                cnf.formula.require(state, supports)?;
            }
        }
        // A letter needs a state to read it. The literals of a variable are consecutive.
        let letters = &cnf.candidates[var.index()];
        let read = steps.iter().filter(|step| step[letter] != FALSE);
        let read = read.map(|step| ((step[letter] - letters[0].1) as usize, step[from]));
        for (&(_, letter), readers) in
            letters.iter().zip(Lists::grouped(letters.len(), read).iter())
        {
            cnf.formula.require(guard, readers.iter().copied().chain([-letter]))?;
        }
        here = next;
    }
    Ok(())
}
