//! Cancels a search from another thread. The count so far is still a true lower bound.
//!
//!     cargo run --example cancel

use std::thread;
use std::time::Duration;

use pencilmark::{CancelToken, Error, Model, Outcome, Solver};

/// An empty Sudoku has 6.7e21 solutions, so this would never end by itself.
fn count_for(time: Duration) -> Result<Outcome, Error> {
    let token = CancelToken::new();
    let solver = Solver::new(Model::named("sudoku")?.load()?).cancel_on(&token);
    thread::scope(|scope| {
        scope.spawn(|| {
            thread::sleep(time);
            token.cancel();
        });
        solver.count()
    })
}

fn main() -> Result<(), Error> {
    println!("at least {} solutions", count_for(Duration::from_millis(300))?.count());
    Ok(())
}

#[test]
fn the_search_ends_and_does_not_claim_to_be_exact() {
    match count_for(Duration::from_millis(100)) {
        Ok(outcome) => assert!(!outcome.is_exact()),
        // On a busy machine it may still have been compiling.
        Err(error) => assert_eq!(error.kind(), pencilmark::ErrorKind::Stopped),
    }
}
