//! Solves a file of grids. They share one compiled network, and are searched side by side.
//!
//!     cargo run --release --example solve_batch [FILE]

use pencilmark::{Error, Input, Puzzle, Solver};

/// The values of each solution, or `None` for a puzzle that has none.
fn solve(input: Input) -> Result<Vec<Option<Vec<i64>>>, Error> {
    let puzzles: Vec<Puzzle> = input.puzzles()?.collect::<Result<_, _>>()?;
    let every_core = Solver::default().threads(0)?;
    let solutions = every_core.solve_all(&puzzles).into_iter();
    solutions.map(|found| Ok(found?.map(|solution| solution.values().collect()))).collect()
}

fn main() -> Result<(), Error> {
    let file = std::env::args().nth(1).unwrap_or("examples/sudoku.txt".into());
    for solution in solve(Input::new().file(file))? {
        match solution {
            Some(values) => println!("{}", String::from_iter(values.iter().map(i64::to_string))),
            None => println!("no solution"),
        }
    }
    Ok(())
}

#[test]
fn each_grid_gets_its_own_answer() -> Result<(), Error> {
    let solutions = solve(Input::new().text("12....1..1.343.1\n11..............\n"))?;
    assert_eq!(solutions, [Some(vec![1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1]), None]);
    Ok(())
}
