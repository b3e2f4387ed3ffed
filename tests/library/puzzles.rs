//! Opening, converting and drawing.

use std::ops::ControlFlow;

use pencilmark::{Error, ErrorKind, Input, Model, Network, Puzzle, Solver};

use crate::*;

fn only_solution(puzzle: &Puzzle) -> Result<String, Error> {
    assert_eq!(puzzle.solver().count()?.count(), 1);
    Ok(puzzle.solver().solve()?.unwrap().values().map(|value| value.to_string()).collect())
}

#[test]
fn every_text_form_reads_back_as_the_same_puzzle() -> Result<(), Error> {
    let puzzle = Puzzle::open(UNIQUE)?;
    for form in ["line", "grid", "puzzle"] {
        assert_eq!(only_solution(&Puzzle::open(&puzzle.convert(form)?)?)?, SOLVED, "{form}");
    }
    assert_eq!(only_solution(&puzzle.to_network().into())?, SOLVED);
    assert!(puzzle.convert("cnf")?.contains("\np cnf ") && puzzle.convert("dot")?.contains("r1c2"));
    Ok(())
}

#[test]
fn a_form_that_would_lose_something_is_refused() -> Result<(), Error> {
    let variant = Puzzle::open("use sudoku(size = 4)\nr1c1 < r1c2")?;
    let mut extended = variant.to_network();
    extended.fix(variant.variables()[0], 1)?;
    for (puzzle, form) in [(&variant, "line"), (&variant, "grid"), (&extended.into(), "puzzle")] {
        assert_eq!(puzzle.convert(form).unwrap_err().kind(), ErrorKind::Unsuitable, "{form}");
    }
    Ok(())
}

#[test]
fn other_givens_reach_every_task() -> Result<(), Error> {
    let model = Puzzle::open("var x, y, z in -1..2\ndistinct(x, y, z)\nx + y == z + 1")?;
    let [x, y, z] = ["x", "y", "z"].map(|name| model.find(name).unwrap());
    let puzzle = model.with_givens(&[(x, 2), (z, 1)])?;
    for engine in ["auto", "dfs", "lanes", "learn"] {
        assert_eq!(puzzle.solver().engine(engine)?.solve()?.unwrap()[y], 0, "{engine}");
    }
    assert_eq!(only_solution(&Puzzle::open(&puzzle.convert("puzzle")?)?)?, "201");
    assert_eq!(only_solution(&puzzle.to_network().into())?, "201");
    assert_eq!(puzzle.solver().candidates()?.values(y), [0]);
    assert_eq!(puzzle.solver().explain()?.steps().last().unwrap().placed(), [(y, 0)]);
    assert_eq!(puzzle.solver().deduce()?, Some(vec![vec![2], vec![0], vec![1]]));
    assert_eq!(puzzle.solver().minimize("none")?.givens().len(), 2);

    for wrong in [&[(x, 3)][..], &[(x, 0), (x, 1)]] {
        assert_eq!(model.with_givens(wrong).unwrap_err().kind(), ErrorKind::Usage);
    }
    let mut wide = Network::new();
    let var = wide.variable("v", 0..=999)?;
    assert_eq!(Puzzle::from(wide).with_givens(&[(var, 999)]).unwrap_err().kind(), ErrorKind::Limit);
    Ok(())
}

#[test]
fn the_givens_of_a_grid_are_replaced() -> Result<(), Error> {
    let puzzle = Puzzle::open(UNIQUE)?;
    let other = puzzle.with_givens(&[(puzzle.variables()[1], 4)])?;
    assert_eq!(other.convert("line")?, ".4..............\n");
    assert_eq!(other.solver().count()?.count(), 72);
    Ok(())
}

#[test]
fn the_options_of_an_input_apply() -> Result<(), Error> {
    let count = |input: Input| Ok::<_, Error>(input.open()?.solver().count()?.count());
    assert_eq!(count(Input::new().text(SEVERAL))?, 24);
    assert_eq!(count(Input::new().text(SEVERAL).model("qwh"))?, 48);
    assert_eq!(count(Input::new().text(UNIQUE).text(SEVERAL).range(2..=2)?)?, 24);
    assert_eq!(count(Input::new().text(TRIANGLE).set("colors", "3"))?, 12);

    let lettered = Input::new().text("ab....a..a.cdc.a").digits("abcd")?.open()?;
    let board = lettered.board(&lettered.solver().solve()?.unwrap())?;
    assert!(board.starts_with("a b | c d\n"), "{board}");

    let looped = format!("{}e 4 4\n", TRIANGLE.replace("4 4", "4 5"));
    assert_eq!(Puzzle::open(&looped).unwrap_err().kind(), ErrorKind::Input);
    assert!(Input::new().text(&looped).skip_unknown().open()?.warnings()[0].contains("self-loop"));
    Ok(())
}

#[test]
fn a_graph_is_solved_in_the_fewest_colours() -> Result<(), Error> {
    let solver = Puzzle::open(TRIANGLE)?.solver();
    assert_eq!(solver.solve()?.unwrap().values().max(), Some(3));
    let outcome = solver.for_each(|_| ControlFlow::Continue(()))?;
    assert_eq!((outcome.count(), outcome.colors()), (12, Some((3, true))));
    assert_eq!(solver.deduce().unwrap_err().kind(), ErrorKind::Usage);
    Ok(())
}

#[test]
fn pictures_and_pages_show_what_was_found() -> Result<(), Error> {
    let solver = Puzzle::open(UNIQUE)?.solver();
    let count = |svg: String| (1..=4).map(|it| svg.matches(&format!(">{it}</text>")).count()).sum();
    let digits = |view| Ok::<usize, Error>(count(solver.svg(view)?));
    assert_eq!((digits("puzzle")?, digits("solution")?), (8, 16));
    assert!(solver.explanation_page()?.contains("Solved in 8 steps"));
    assert!(solver.search_page()?.contains("found 1 solution"));

    let no_solution = Puzzle::open(UNSOLVABLE)?.solver().svg("solution");
    assert_eq!(no_solution.unwrap_err().kind(), ErrorKind::Unsuitable);
    let no_grid = Solver::new(Model::named("queens")?.load()?).svg("puzzle");
    assert_eq!(no_grid.unwrap_err().kind(), ErrorKind::Unsuitable);
    Ok(())
}
