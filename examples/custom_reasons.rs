//! A propagator that gives reasons, set against the default ones, on closed tours of a knight.
//!
//! The default reason for a removal is all that is known of the board. This one is a single path,
//! so what is learnt from it holds whatever the rest of the board is like.
//!
//!     cargo run --example custom_reasons

use pencilmark::compare::Comparison;
use pencilmark::{Conflict, Domains, Error, Literal, Network, Propagator, Solver, Var};

const WIDTH: i64 = 6;
const SQUARES: i64 = 5 * WIDTH;

/// A path may not return to its start until it has been everywhere.
#[derive(Clone)]
struct NoShortCycle {
    /// By square: the one that follows it.
    next: Vec<Var>,
}

impl Propagator for NoShortCycle {
    fn scope(&self) -> Vec<Var> {
        self.next.clone()
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let mut path = Vec::new();
        for start in 0..SQUARES {
            path.clear();
            let mut exit = self.next[start as usize];
            while path.len() + 1 < self.next.len() {
                // If the path does return, this is the conflict, and it has the same reason.
                domains.infer(Literal::IsNot(exit, start), &path)?;
                let Some(square) = domains.value(exit) else { break };
                path.push(Literal::Is(exit, square));
                exit = self.next[square as usize];
            }
        }
        Ok(())
    }
}

fn tours() -> Result<Solver, Error> {
    let mut network = Network::new();
    for from in 0..SQUARES {
        let is_move =
            |to: &i64| ((from / WIDTH - to / WIDTH) * (from % WIDTH - to % WIDTH)).abs() == 2;
        let next = network.variable(&format!("after {from}"), 0..=SQUARES - 1)?;
        network.table(&[next], (0..SQUARES).filter(is_move).map(|to| [to]))?;
    }
    let next = network.variables().to_vec();
    network.distinct(&next)?;
    network.require(&next, |next| {
        let visits = std::iter::successors(Some(next[0]), |&square| Some(next[square as usize]));
        visits.take(next.len() - 1).all(|square| square != 0)
    })?;
    Ok(Solver::new(network).propagator(NoShortCycle { next }))
}

/// Counts the tours: with default reasons, then with its own.
fn compare() -> Result<Comparison, Error> {
    let (solver, mut comparison) = (tours()?, Comparison::new(2));
    comparison.add(&[solver.clone().reasons("default:custom")?, solver.reasons("own")?])?;
    Ok(comparison)
}

fn main() -> Result<(), Error> {
    let comparison = compare()?;
    for (solver, name) in ["default", "own"].iter().enumerate() {
        let score = comparison.score(solver);
        let (conflicts, length) = (score.failures(), score.clause_length().unwrap_or(0.0));
        println!("{name} reasons: {conflicts} conflicts, and clauses of {length:.1} literals");
    }
    Ok(())
}

#[test]
fn its_reasons_shorten_the_clauses_and_lose_no_tour() -> Result<(), Error> {
    assert_eq!(tours()?.engine("learn")?.count()?.count(), 16);
    let comparison = compare()?;
    assert!(comparison.score(1).clause_length() < comparison.score(0).clause_length());
    main()
}
