//! An error says what kind it is, and where.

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
    assert_eq!(fault(Puzzle::open("var x in 1..9999999")).0, ErrorKind::Limit);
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
