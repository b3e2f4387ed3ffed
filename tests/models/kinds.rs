//! The other kinds of puzzle, against known counts and brute force.

use std::fs;

use pencilmark::{Model, Solver};

use crate::boards::Board::{Free, Latin};
use crate::boards::{Board, Grid};
use crate::count;

fn brute_force(board: Board, holds: impl Fn(&Grid) -> bool) -> u64 {
    board.fillings().into_iter().filter(holds).count() as u64
}

#[test]
fn every_model_is_shipped_and_can_be_solved_with_its_defaults() {
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/models")).unwrap() {
        let path = entry.unwrap().path();
        if path.is_file() {
            let name = path.file_stem().unwrap().to_str().unwrap();
            let network = Model::named(name).unwrap().load().unwrap();
            // On a blank board, their regions have no clue to grow from.
            let is_solvable = !["nurikabe", "shikaku", "spiral_galaxies"].contains(&name);
            assert_eq!(Solver::new(network).solve().unwrap().is_some(), is_solvable, "{name}");
        }
    }
}

#[test]
fn counts_are_the_known_ones() {
    for (model, expected) in [
        ("use queens(size = 3)", 0),
        ("use queens(size = 8)", 92),
        ("use magic_square(size = 3)", 8),
        ("use binairo(size = 4)", 72),
        ("use binairo(size = 6)", 4140),
        // A cycle of n has (k - 1)^n + (-1)^n (k - 1) colourings.
        ("use coloring(vertices = 7, colors = 3)", 126),
        ("use coloring(vertices = 2, edges = [[1, 1]])", 0),
        ("use coloring(vertices = 3, edges = [], colors = 2)", 8),
        // One star a line, with rows as regions: kings that do not attack (Hertzsprung's problem).
        (r#"use star_battle(board = "AAAAA\nBBBBB\nCCCCC\nDDDDD\nEEEEE")"#, 14),
        // The permutation matrices.
        ("use nonogram(across = [[1], [1], [1], [1]], down = [[1], [1], [1], [1]])", 24),
        ("use nonogram(across = [[], [2]], down = [[1], [1]])", 1),
        ("use nonogram(across = [[1], [0], [1]], down = [[1], [0, 1]])", 2),
        ("use skyscrapers(size = 3, top = [], left = [3, 0, 0])", 2),
        (r#"use kakuro(board = """0\3 . .""")"#, 2),
        ("use cryptarithm", 1),
        (r#"use cryptarithm(equation = "A + A + A = B")"#, 3),
    ] {
        assert_eq!(count(model), expected, "{model}");
    }
}

#[test]
fn optima_are_the_known_ones() {
    for (model, optimum, optimal_solutions) in [
        ("use golomb(marks = 4)", 6, 1),
        ("use golomb(marks = 6)", 17, 4),
        ("use domination(size = 4)", 2, 12),
        ("use domination(size = 5)", 3, 186),
        ("use still_life(size = 3)", 6, 2),
        ("use still_life(size = 5)", 16, 1),
        // Johnson's rule puts the second job first, and its second step may wait for 1.
        ("use job_shop(jobs = [[[1, 3], [2, 1]], [[1, 1], [2, 2]]])", 5, 2),
    ] {
        let network = Model::from_text(model).unwrap().load().unwrap();
        let outcome = Solver::new(network).count().unwrap();
        assert_eq!(
            (outcome.objective(), outcome.count()),
            (Some(optimum), optimal_solutions),
            "{model}"
        );
    }
}

#[test]
fn kenken_agrees_with_brute_force() {
    let model = "use kenken(size = 4)
        times(12, r1c1, r1c2, r2c1); plus(7, r3c3, r3c4, r4c4)
        minus(1, r4c1, r4c2); divide(2, r2c3, r2c4)";
    let holds = |g: &Grid| {
        g.at(11) * g.at(12) * g.at(21) == 12
            && g.sum(&[33, 34, 44]) == 7
            && (g.at(41) - g.at(42)).abs() == 1
            && g.at(23).max(g.at(24)) == 2 * g.at(23).min(g.at(24))
    };
    assert_eq!(count(model), brute_force(Latin(4), holds));
}

#[test]
fn kakuro_agrees_with_brute_force() {
    let model = r#"use kakuro(board = """
        #    10\  #
        \12  .    .
        \8   .    .
    """)"#;
    let runs = [(12, [11, 12]), (8, [21, 22]), (10, [11, 21])];
    let holds = |g: &Grid| {
        runs.iter().all(|(total, run)| g.sum(run) == *total && g.differ(run)) && g.differ(&[12, 22])
    };
    assert_eq!(count(model), brute_force(Free(2, 2, 1..=9), holds));
}

#[test]
fn hitori_agrees_with_brute_force() {
    let numbers = [1, 1, 2, 3, 2, 3, 4, 1, 3, 4, 3, 2];
    let holds = |g: &Grid| {
        let white: Vec<usize> = (0..12).filter(|&cell| g.cells[cell] == 0).collect();
        let offset = |a: usize, b: usize| ((a / 4).abs_diff(b / 4), (a % 4).abs_diff(b % 4));
        let repeats = |a: usize, b: usize| {
            a != b && numbers[a] == numbers[b] && matches!(offset(a, b), (0, _) | (_, 0))
        };
        let mut reached: Vec<usize> = white.iter().copied().take(1).collect();
        while let Some(&next) = white.iter().find(|&&a| {
            !reached.contains(&a)
                && reached.iter().any(|&b| matches!(offset(a, b), (0, 1) | (1, 0)))
        }) {
            reached.push(next);
        }
        g.apart(1, &[], |a, b| a + b < 2)
            && reached.len() == white.len()
            && !white.iter().any(|&a| white.iter().any(|&b| repeats(a, b)))
    };
    let model = r#"use hitori(board = "1 1 2 3\n2 3 4 1\n3 4 3 2")"#;
    assert_eq!(count(model), brute_force(Free(3, 4, 0..=1), holds));
}
