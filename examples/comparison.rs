//! A policy and a propagator of your own, set beside the built-in ones.
//!
//!     cargo run --example comparison

use pencilmark::compare::Comparison;
use pencilmark::{Conflict, Decision, Domains, Error, Model, Policy, Propagator, Solver, Var};

const NAMES: [&str; 4] = ["input", "smallest-domain", "halves", "input with the centre known"];

/// Splits the first open variable in the middle.
#[derive(Clone)]
struct Halves;

impl Policy for Halves {
    fn decide(&mut self, domains: &Domains, vars: &[Var]) -> Decision {
        let (low, high) = (domains.min(vars[0]), domains.max(vars[0]));
        Decision::at_most(vars[0], low + (high - low) / 2)
    }
}

/// The four lines through the centre of a 3x3 magic square force it to be 5.
#[derive(Clone)]
struct Centre(Var);

impl Propagator for Centre {
    fn scope(&self) -> Vec<Var> {
        vec![self.0]
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        domains.assign(self.0, 5)
    }
}

fn compare() -> Result<Comparison, Error> {
    let network = Model::named("magic_square")?.set("size", "3").load()?;
    let centre = Centre(network.find("r2c2").expect("the grid has it"));
    let solver = Solver::new(network).rules(&["sum-bounds"])?.order("input")?;

    let mut comparison = Comparison::new(NAMES.len());
    comparison.add(&[
        solver.clone(),
        solver.clone().order("smallest-domain")?,
        solver.clone().policy(Halves),
        solver.propagator(centre),
    ])?;
    Ok(comparison)
}

fn main() -> Result<(), Error> {
    let comparison = compare()?;
    for (solver, name) in NAMES.iter().enumerate() {
        let score = comparison.score(solver);
        println!("{name}: {} candidates, {} nodes", score.candidates(), score.nodes());
        for (rule, calls, removals) in score.rules() {
            println!("  {rule}: {removals} removals in {calls} calls");
        }
    }
    Ok(())
}

#[test]
fn the_propagator_is_credited_with_what_it_removes() -> Result<(), Error> {
    let comparison = compare()?;
    assert!(comparison.dominates(3, 0) && !comparison.dominates(2, 0));
    assert!(comparison.ratios(3, 0).is_some_and(|(nodes, _)| nodes < 1.0));
    assert!(
        comparison.score(3).rules().any(|(rule, _, removals)| rule == "custom" && removals > 0)
    );
    main()
}
