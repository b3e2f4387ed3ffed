//! Many puzzles at once.

use std::sync::{Arc, Mutex};

use pencilmark::{Error, ErrorKind, Puzzle};

use crate::*;

fn mixed() -> Result<Vec<Puzzle>, Error> {
    let grids = [UNIQUE, SEVERAL, UNSOLVABLE].map(|grid| format!("{grid}\n")).concat().repeat(20);
    let input = Input::new().text(&grids).text("var x in 1..3\nx > 1").text(&".".repeat(81));
    input.text(&grids).puzzles()?.collect()
}

#[test]
fn together_or_alone_the_answers_are_the_same() -> Result<(), Error> {
    let puzzles = mixed()?;
    for (threads, engine) in [(1, "auto"), (3, "auto"), (2, "dfs")] {
        let solver = Solver::default().limit(30).engine(engine)?.threads(threads)?;
        let (solutions, counts) = (solver.solve_all(&puzzles), solver.count_all(&puzzles));
        assert_eq!((solutions.len(), counts.len()), (122, 122));
        for ((puzzle, solution), count) in puzzles.iter().zip(solutions).zip(counts) {
            let alone = solver.on(puzzle);
            assert_eq!(format!("{:?}", solution?), format!("{:?}", alone.solve()?));
            assert_eq!(count?.count(), alone.count()?.count());
        }
    }
    Ok(())
}

#[test]
fn progress_is_heard() -> Result<(), Error> {
    let heard = Arc::new(Mutex::new(Vec::new()));
    let log = Arc::clone(&heard);
    let solver = Solver::default()
        .on_progress(move |it| log.lock().unwrap().push((it.done, it.total, it.unit)));
    let last = || heard.lock().unwrap().pop();
    assert!(solver.solve_all(&mixed()?).iter().all(Result::is_ok));
    assert_eq!(last(), Some((122, Some(122), "puzzles")));
    solver.on(&Puzzle::open(SEVERAL)?).estimate(10)?;
    assert_eq!(last(), Some((9, Some(10), "samples")));
    Ok(())
}

#[test]
fn a_bad_puzzle_keeps_its_place_among_the_answers() -> Result<(), Error> {
    let text = format!("{UNIQUE}\n{}\n\n{UNSOLVABLE}\n", &UNIQUE[1..]);
    let (ending, answers, remarks) =
        written(&text, &Solver::default(), |it| it.format("line").solve())?;
    assert_eq!((ending, answers), (Ending::BadInput, format!("{SOLVED}\nerror\nunsolvable\n")));
    assert!(remarks.starts_with("error: <text>: line 2: "), "{remarks}");
    Ok(())
}

#[test]
fn an_option_that_a_task_has_no_use_for_is_refused() -> Result<(), Error> {
    let (plain, steered) = (Solver::default(), Solver::default().engine("dfs")?);
    for refused in [
        written(UNIQUE, &plain, |batch| batch.stats(true).rate()),
        written(UNIQUE, &plain, |batch| batch.quiet(true).candidates(None)),
        written(UNIQUE, &plain, |batch| batch.format("json").convert("line")),
        written(UNIQUE, &plain, |batch| batch.format("html").count()),
        written(UNIQUE, &steered, |batch| batch.check(false)),
    ] {
        assert_eq!(refused.unwrap_err().kind(), ErrorKind::Usage);
    }
    Ok(())
}

#[test]
fn a_png_is_not_written_to_a_terminal() {
    let (mut answers, solver) = (Vec::new(), Solver::default());
    let batch =
        pencilmark::Batch::new(Input::new().text(UNIQUE), &solver, &mut answers, std::io::sink());
    assert_eq!(batch.terminal(false).convert("png").unwrap_err().kind(), ErrorKind::Usage);
    assert!(answers.is_empty());
}
