//! An error says what kind it is, and where.

use std::ops::ControlFlow;
use std::time::Duration;

use pencilmark::{CancelToken, Error, ErrorKind, Input, Model, Puzzle, Solver};

use crate::*;

#[track_caller]
fn fault<T>(outcome: Result<T, Error>) -> (ErrorKind, Option<(usize, Option<usize>)>) {
    let error = outcome.err().expect("it should fail");
    (error.kind(), error.position().map(|at| (at.line, at.column)))
}

#[test]
fn each_fault_has_its_kind_and_position() -> Result<(), Error> {
    let cut_short = format!("{UNIQUE}\n{}\n", &UNIQUE[1..]);
    let second = Input::new().text(&cut_short).puzzles()?.nth(1).unwrap();
    assert_eq!(fault(second), (ErrorKind::Input, Some((2, None))));
    assert_eq!(fault(Puzzle::open("var x in 1..3\nx < y")), (ErrorKind::Model, Some((2, Some(5)))));
    assert_eq!(fault(Puzzle::open("var x[9999999] in 1..2")).0, ErrorKind::Limit);
    assert_eq!(fault(Puzzle::from_file("no/such/file")), (ErrorKind::Io, None));
    assert_eq!(fault(Puzzle::open(&format!("{UNIQUE}\n{UNIQUE}"))), (ErrorKind::Usage, None));
    assert_eq!(fault(Solver::default().engine("fast")), (ErrorKind::Usage, None));
    assert_eq!(fault(Puzzle::open(SEVERAL)?.solver().minimize("none")).0, ErrorKind::Unsuitable);
    Ok(())
}

#[test]
fn a_cancelled_task_claims_no_answer() -> Result<(), Error> {
    let token = CancelToken::new();
    token.cancel();
    let solver = Solver::new(Model::named("sudoku")?.load()?).cancel_on(&token);
    assert_eq!(fault(solver.solve()).0, ErrorKind::Stopped);
    assert_eq!(fault(solver.rate()).0, ErrorKind::Stopped);
    assert!(solver.count().is_ok_and(|outcome| !outcome.is_exact()));
    assert!(solver.check().is_ok_and(|diagnosis| !diagnosis.is_complete()));

    let grids = Input::new().text(&format!("{}\n", ".".repeat(81)).repeat(9)).puzzles()?;
    for solution in solver.solve_all(&grids.collect::<Result<Vec<_>, _>>()?) {
        assert_eq!(fault(solution).0, ErrorKind::Stopped);
    }
    assert_eq!(written(UNIQUE, &solver, |batch| batch.solve())?.0, Ending::Cancelled);
    assert_eq!(
        fault(solver.read(Input::new().text(UNIQUE))?.next().unwrap()).0,
        ErrorKind::Stopped
    );
    Ok(())
}

#[test]
fn a_timeout_ends_loading() -> Result<(), Error> {
    let slow = Input::new().text("var x in 1..2\nfor i in 1..1000000000 { true }");
    let mut puzzles = Solver::default().timeout(Duration::from_millis(1)).read(slow)?;
    assert_eq!(fault(puzzles.next().unwrap()).0, ErrorKind::Stopped);
    Ok(())
}

#[test]
fn a_solver_with_no_puzzle_gives_no_answer() {
    let solver = Solver::default();
    assert_eq!(fault(solver.solve()).0, ErrorKind::Usage);
    assert_eq!(fault(solver.count()).0, ErrorKind::Usage);
    assert_eq!(fault(solver.check()).0, ErrorKind::Usage);
    assert_eq!(fault(solver.explain()).0, ErrorKind::Usage);
}

#[test]
fn a_board_is_only_of_a_solution_with_its_variables() -> Result<(), Error> {
    let (grid, other) = (Puzzle::open(UNIQUE)?, Puzzle::open("var q[16] in 1..4")?);
    assert_eq!(fault(grid.board(&other.solver().solve()?.unwrap())).0, ErrorKind::Usage);
    let board = |solver: Solver| grid.board(&solver.solve()?.unwrap());
    assert_eq!(board(Solver::new(grid.to_network()))?, board(grid.solver())?);
    Ok(())
}

#[test]
fn a_digit_too_great_for_a_line_is_named() {
    let message = Puzzle::open("12....1..1.343.5").unwrap_err().to_string();
    assert!(message.contains("a 4x4 grid has no `5`"), "{message}");
}

#[test]
fn an_outcome_tells_a_stop_from_a_limit() -> Result<(), Error> {
    let solver = Puzzle::open(SEVERAL)?.solver();
    assert!(solver.for_each(|_| ControlFlow::Break(()))?.is_stopped());
    assert!(!solver.limit(2).count()?.is_stopped());
    Ok(())
}
