//! Objectives from Rust.

use pencilmark::{
    Decision, Domains, Error, ErrorKind, Model, Network, Policy, Puzzle, Solver, Var,
};

#[derive(Clone)]
struct Highest;

impl Policy for Highest {
    fn decide(&mut self, domains: &Domains, vars: &[Var]) -> Decision {
        Decision::assign(vars[0], domains.max(vars[0]))
    }
}

#[test]
fn a_network_takes_one_objective_of_its_own_variables() -> Result<(), Error> {
    let mut network = Model::from_text("var x in 1..3")?.load()?;
    let x = network.variables()[0];
    assert_eq!(Network::new().minimize(x).unwrap_err().kind(), ErrorKind::Usage);
    assert_eq!(network.when(x, &[1], |it| it.minimize(x)).unwrap_err().kind(), ErrorKind::Usage);
    network.maximize(x)?;
    assert_eq!(network.minimize(x).unwrap_err().kind(), ErrorKind::Usage);
    // The text of its model no longer says it all.
    assert!(Puzzle::from(network).convert("puzzle").is_err());
    Ok(())
}

#[test]
fn a_wide_objective_takes_few_steps_from_the_worst_solution() -> Result<(), Error> {
    let mut network = Network::new();
    let x = network.variable("x", 0..=1_000_000_000)?;
    network.minimize(x)?;
    let outcome = Solver::new(network).policy(Highest).count()?;
    assert_eq!((outcome.objective(), outcome.is_optimal(), outcome.count()), (Some(0), true, 1));
    assert!(outcome.nodes() < 1000, "{outcome:?}");
    Ok(())
}

#[test]
fn each_of_many_puzzles_has_its_own_optimum() -> Result<(), Error> {
    let pair = Puzzle::open("var x, y in 1..4\nx != y\nmaximize x + y")?;
    let given = |value| pair.with_givens(&[(pair.variables()[0], value)]);
    let puzzles = [1, 2, 3, 4].repeat(4).into_iter().map(given).collect::<Result<Vec<_>, _>>()?;
    let (solver, optima) = (Solver::default(), [5, 6, 7, 7].repeat(4));
    for (solved, &optimum) in solver.solve_all(&puzzles).into_iter().zip(&optima) {
        assert_eq!(solved?.and_then(|solution| solution.objective()), Some(optimum));
    }
    for (counted, &optimum) in solver.count_all(&puzzles).into_iter().zip(&optima) {
        assert_eq!(counted.map(|it| (it.objective(), it.count()))?, (Some(optimum), 1));
    }
    Ok(())
}
