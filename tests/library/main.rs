//! The public API, as a program meets it.

mod batches;
mod errors;
mod objectives;
mod puzzles;
mod results;
mod rules_text;

use pencilmark::{Batch, Ending, Error, Input, Solver};

const UNIQUE: &str = "12....1..1.343.1";
const SOLVED: &str = "1234341221434321";
const SEVERAL: &str = "12..............";
const UNSOLVABLE: &str = "11..............";
const TRIANGLE: &str = "p edge 4 4\ne 1 2\ne 2 3\ne 1 3\ne 3 4\n";

/// What a task writes for a text: its answers, and its remarks.
fn written(
    text: &str,
    solver: &Solver,
    task: impl FnOnce(Batch) -> Result<Ending, Error>,
) -> Result<(Ending, String, String), Error> {
    let (mut answers, mut remarks) = (Vec::new(), Vec::new());
    let ending = task(Batch::new(Input::new().text(text), solver, &mut answers, &mut remarks))?;
    Ok((ending, String::from_utf8(answers).unwrap(), String::from_utf8(remarks).unwrap()))
}
