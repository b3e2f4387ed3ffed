//! An ordering policy of your own: place queens from the middle of the board outwards, where each
//! one attacks the most squares.
//!
//!     cargo run --example custom_policy

use pencilmark::{Decision, Domains, Error, Model, Policy, Solver, Var};

const QUEENS: &str = "
    param n = 8
    var queen[n] in 1..n
    distinct(queen)
    distinct(queen[row] + row for row in 1..n)
    distinct(queen[row] - row for row in 1..n)
";

#[derive(Clone)]
struct MiddleFirst {
    middle: i64,
}

impl Policy for MiddleFirst {
    fn decide(&mut self, domains: &Domains, vars: &[Var]) -> Decision {
        let off_centre = |line: i64| line.abs_diff(self.middle);
        let open = vars.iter().copied().filter(|&queen| !domains.is_fixed(queen));
        let queen = open
            .min_by_key(|&queen| (domains.size(queen), off_centre(queen.index() as i64 + 1)))
            .expect("the first variable is always open");
        let column = domains.values(queen).min_by_key(|&column| off_centre(column));
        // If this fails, the search itself goes on to the queen's other columns.
        Decision::assign(queen, column.expect("no domain is empty"))
    }
}

/// Solvers for a board of side `n`: one that takes the rows in turn, and one with the policy.
fn solvers(n: i64) -> Result<[Solver; 2], Error> {
    let network = Model::from_text(QUEENS)?.set("n", &n.to_string()).load()?;
    let solver = Solver::new(network).engine("dfs")?;
    Ok([solver.clone().order("input")?, solver.policy(MiddleFirst { middle: n / 2 })])
}

fn main() -> Result<(), Error> {
    for (name, solver) in ["row by row", "middle first"].iter().zip(solvers(20)?) {
        println!("{name}: 20 queens in {} nodes", solver.limit(1).count()?.nodes());
    }
    Ok(())
}

#[test]
fn it_finds_a_first_solution_sooner_and_misses_none() -> Result<(), Error> {
    let [plain, steered] = solvers(20)?.map(|solver| solver.limit(1).count());
    assert!(steered?.nodes() * 10 < plain?.nodes());
    assert_eq!(solvers(8)?[1].count()?.count(), 92);
    main()
}
