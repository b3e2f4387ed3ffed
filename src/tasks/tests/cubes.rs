//! Cubes have each solution once between them, however they are split and counted.

use std::ops::ControlFlow;
use std::time::Duration;

use rand::RngExt;

use super::assert_refused;
use crate::testing::{RandomPuzzle, for_each_seed, small_tuning};
use crate::{CancelToken, Cube, ErrorKind, Puzzle, Solver};

fn solutions(solver: Solver) -> Vec<Vec<i64>> {
    let mut all = Vec::new();
    let visit = solver.for_each(|solution| {
        all.push(Vec::from_iter(solution.values()));
        ControlFlow::Continue(())
    });
    visit.unwrap();
    all.sort_unstable();
    all
}

/// With the number of calls that it took.
fn count_in_turns(solver: &Solver, time: Duration) -> (u64, usize) {
    let (mut open, mut total, mut calls) = (vec![Cube::default()], 0, 0);
    while let Some(cube) = open.pop() {
        let cube: Cube = serde_json::from_value(serde_json::to_value(cube).unwrap()).unwrap();
        let (counted, rest) = solver.count_for(&cube, time).unwrap();
        assert_eq!(counted.is_exact(), rest.is_empty());
        assert!(rest.iter().map(Cube::share).sum::<f64>() <= cube.share() * 1.000_001);
        (total, calls) = (total + counted.count(), calls + 1);
        open.extend(rest);
    }
    (total, calls)
}

/// Returns the number of cubes.
fn assert_covers(puzzle: &Puzzle, whole: &[Vec<i64>], parts: usize) -> usize {
    let mut solver = puzzle.solver();
    solver.settings.tuning = small_tuning();
    let cubes = solver.split(&Cube::default(), parts).unwrap();
    let within = |cube| solutions(solver.on(&puzzle.within(cube).unwrap()));
    let mut joined = Vec::from_iter(cubes.iter().flat_map(within));
    joined.sort_unstable();
    assert_eq!(joined, whole);
    for time in [Duration::ZERO, Duration::MAX] {
        assert_eq!(count_in_turns(&solver, time).0, whole.len() as u64);
    }
    cubes.len()
}

#[test]
fn cubes_of_random_puzzles_cover_them() {
    let mut cubes = 0;
    for_each_seed(24, |random| {
        let plain = RandomPuzzle::new(random.random());
        let optimised = plain.with_objective(random).filter(|_| random.random_bool(0.3));
        let RandomPuzzle { text, solutions } = optimised.unwrap_or(plain);
        cubes +=
            assert_covers(&Puzzle::open(&text).unwrap(), &solutions, random.random_range(1..12));
    });
    assert!(cubes > 24, "{cubes}");
}

#[test]
fn values_that_no_given_can_hold_are_split_too() {
    for text in [
        "var x, y in -1000000..1000000\nx + 3 * y == 7\nabs(x) < 200",
        "var x in [0, 1000, 2000]\nvar y in 250..290\n(x + y) % 3 == 1",
        "var x in 1..40\nhelper h in 1..9\nx % h == 0\nh > 1",
        "var x, y in 0..500\nx + y <= 70\nmaximize x + y",
        "1...............",
    ] {
        let puzzle = Puzzle::open(text).unwrap();
        assert!(assert_covers(&puzzle, &solutions(puzzle.solver()), 6) >= 6, "{text}");
    }
}

#[test]
fn weights_follow_the_work() {
    // Half of the values of the first variable hold nearly all of the solutions.
    let text = "var a in 0..1\nvar x[8] in 1..3\nif a == 0 { sum(x) == 9 }";
    let puzzle = Puzzle::open(text).unwrap();
    let cubes = puzzle.solver().split(&Cube::default(), 27).unwrap();
    let count = |cube| puzzle.within(cube).unwrap().solver().count().unwrap().count();
    let total = 3u64.pow(8) + 8;
    assert_eq!(cubes.iter().map(count).sum::<u64>(), total);
    for cube in &cubes {
        assert!(count(cube) <= total / 27, "{cube:?}");
        assert!((cube.share() - count(cube) as f64 / total as f64).abs() < 0.005, "{cube:?}");
    }
}

#[test]
fn a_cube_that_runs_out_of_time_is_split_again() {
    let solver = Puzzle::open("use queens(size = 7)").unwrap().solver();
    let (total, calls) = count_in_turns(&solver, Duration::ZERO);
    assert!(total == 40 && calls > 8, "{total} in {calls}");
    assert_eq!(count_in_turns(&solver, Duration::MAX), (40, 1));
    let (counted, rest) = solver.limit(30).count_for(&Cube::default(), Duration::MAX).unwrap();
    assert_eq!((counted.count(), counted.is_exact(), rest.len()), (30, false, 0));
}

#[test]
fn what_cannot_be_split_is_refused() {
    let puzzle = Puzzle::open("var x in 1..3").unwrap();
    let (solver, whole) = (puzzle.solver(), Cube::default());
    for json in [
        r#"{"bounds": [[1, 1, 1]], "share": 1}"#,
        r#"{"bounds": [[0, 4, 9]], "share": 1}"#,
        r#"{"bounds": [[0, 3, 1]], "share": 1}"#,
        r#"{"bounds": [], "share": 1, "optimum": 2}"#,
    ] {
        let cube = serde_json::from_str(json).unwrap();
        assert_refused(puzzle.within(&cube), "another puzzle");
        assert_refused(solver.count_for(&cube, Duration::MAX), "another puzzle");
    }
    assert_refused(solver.split(&whole, 0), "1 to");

    let unbounded = Puzzle::open("var int: x :: output_var;\nsolve satisfy;").unwrap();
    assert_refused(unbounded.solver().split(&whole, 2), "no bounds");

    let token = CancelToken::new();
    token.cancel();
    let cancelled = solver.cancel_on(&token).count_for(&whole, Duration::MAX);
    assert_eq!(cancelled.unwrap_err().kind(), ErrorKind::Stopped);
}
