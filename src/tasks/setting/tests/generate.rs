use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::solver;
use crate::engine::Var;
use crate::language::Model;
use crate::platform::Threads;
use crate::tasks::Solver;
use crate::tasks::setting::{Design, Draft, Generated, Generator};

/// Lanes with and without interchangeable values, sums, other variables, and no grid.
const MODELS: [&str; 6] = [
    "use sudoku(size = 6)",
    "use qwh(size = 5)\nr1c1 > 3",
    "use sudoku(size = 4)\nuse variants\ncage(7, r1c1, r1c2, r2c2)",
    "use qwh(size = 3)\nvar extra[2, 2] in -1..1\nextra[1, 1] < r1c1 - 2",
    "use queens(size = 7)",
    "use binairo(size = 4)",
];

fn count(base: &Solver, givens: impl Iterator<Item = (Var, i64)>) -> u64 {
    let mut network = base.puzzle.to_network();
    givens.for_each(|(var, value)| network.fix(var, value).unwrap());
    Solver::new(network).engine("dfs").unwrap().limit(2).count().unwrap().count()
}

fn texts(drafts: &[Draft]) -> Vec<String> {
    drafts.iter().map(|draft| draft.text().unwrap()).collect()
}

fn is_unique(text: &str) -> bool {
    solver(text).limit(2).count().unwrap().count() == 1
}

#[test]
fn puzzles_keep_their_model_and_are_unique_and_minimal() {
    for model in MODELS {
        let base = solver(model);
        let drafts = base.generate(&Design::new(), 5).unwrap();
        assert_eq!(drafts.len(), 5);
        for (draft, text) in drafts.iter().zip(texts(&drafts)) {
            assert!(text.starts_with(model) && is_unique(&text) && draft.is_minimal(), "{text}");
            for dropped in draft.givens() {
                let others = draft.givens().iter().copied().filter(|given| given != dropped);
                assert_eq!(count(&base, others), 2, "{text}");
            }
        }
    }
}

#[test]
fn a_grid_of_many_values_is_emptied_evenly_until_it_is_minimal() {
    let base = Solver::new(Model::named("sudoku").unwrap().set("size", "18").load().unwrap());
    let draft = base.generate(&Design::new(), 1).unwrap().remove(0);
    let count_without = |dropped: Option<usize>| {
        let mut network = base.puzzle.to_network();
        let kept = draft.givens().iter().enumerate().filter(|given| Some(given.0) != dropped);
        kept.for_each(|(_, &(var, value))| network.fix(var, value).unwrap());
        Solver::new(network).limit(2).count().unwrap().count()
    };
    assert!(draft.is_minimal() && count_without(None) == 1);
    assert!((0..draft.givens().len()).step_by(8).all(|at| count_without(Some(at)) == 2));

    let mut by_quarter = [0; 4];
    for (var, _) in draft.givens() {
        by_quarter[var.index() / 162 * 2 + var.index() % 18 / 9] += 1;
    }
    by_quarter.sort_unstable();
    assert!(3 * by_quarter[0] > 2 * by_quarter[3], "{by_quarter:?}");
}

#[test]
fn givens_have_the_symmetry_and_no_orbit_is_spare() {
    type Motion = fn(usize, usize) -> (usize, usize);
    let symmetries: [(&str, Motion); 7] = [
        ("rotate180", |row, column| (5 - row, 5 - column)),
        ("rotate90", |row, column| (column, 5 - row)),
        ("mirror", |row, column| (row, 5 - column)),
        ("flip", |row, column| (5 - row, column)),
        ("diagonal", |row, column| (column, row)),
        ("anti-diagonal", |row, column| (5 - column, 5 - row)),
        ("full", |row, column| (column, 5 - row)),
    ];
    for base in ["use sudoku(size = 6)", "use sudoku(size = 6)\nr1c1 < r1c2 + r1c3"].map(solver) {
        for (name, motion) in symmetries {
            let image = |var: Var| {
                let (row, column) = motion(var.index() / 6, var.index() % 6);
                Var::new(row * 6 + column)
            };
            let draft = base.generate(&Design::new().symmetry(name).unwrap(), 1).unwrap().remove(0);
            let givens = || draft.givens().iter().copied();
            assert_eq!(count(&base, givens()), 1);
            for (var, _) in givens() {
                assert!(givens().any(|given| given.0 == image(var)), "{name}");
                let orbit: Vec<_> =
                    std::iter::successors(Some(var), |&it| Some(image(it))).take(4).collect();
                let others = givens().filter(|given| !orbit.contains(&given.0));
                assert!(name == "full" || count(&base, others) == 2, "{name}");
            }
        }
    }
}

#[test]
fn a_seed_gives_the_same_puzzles_at_any_thread_count_and_in_any_number() {
    for model in [MODELS[0], MODELS[2]] {
        let made = |threads, seed, count| {
            let mut solver = solver(model).seed(seed);
            solver.settings.threads = Arc::new(Threads::new(NonZeroUsize::new(threads)));
            texts(&solver.generate(&Design::new().clues(9), count).unwrap())
        };
        assert_eq!(made(1, 5, 12), made(3, 5, 12));
        assert_eq!(made(1, 5, 12)[..2], made(2, 5, 2));
        assert_ne!(made(1, 5, 2), made(1, 6, 2));
    }
}

#[test]
fn the_target_and_the_difficulty_are_met_or_the_cap_is_reported() {
    let base = solver("use sudoku(size = 4)");
    let drafts = base.generate(&Design::new().clues(4), 20).unwrap();
    assert!(drafts.len() == 20 && drafts.iter().all(|draft| draft.givens().len() == 4));

    let strategy = &base.strategy().unwrap();
    let run = |design: &Design| {
        let mut all = Vec::new();
        let ending = Generator { strategy, design, progress: &|_| {} }.run(3, |drafts| {
            all.extend(drafts.iter().map(|draft| draft.givens().len()));
            ControlFlow::Continue(())
        });
        (ending.unwrap(), all)
    };
    let rated = |difficulty| Design::new().clues(4).difficulty(difficulty).unwrap();
    assert_eq!(run(&rated("easy")), (Generated::Done, vec![4; 3]));
    assert_eq!(run(&rated("diabolical").attempts(50)), (Generated::OutOfAttempts, vec![]));
}

#[test]
fn no_puzzle_comes_twice() {
    let drafts = solver("var x in 1..3").generate(&Design::new().attempts(100), 5).unwrap();
    let mut texts = texts(&drafts);
    texts.sort_unstable();
    assert_eq!(texts, [1, 2, 3].map(|value| format!("var x in 1..3\n\nx == {value}\n")));
}

/// Whether cells of a 6x6 grid hang together side to side.
fn is_one_piece(cells: &[usize]) -> bool {
    let touch = |a: usize, b: usize| (a / 6).abs_diff(b / 6) + (a % 6).abs_diff(b % 6) <= 1;
    let grow = |piece: Vec<usize>, _| {
        cells.iter().copied().filter(|&cell| piece.iter().any(|&it| touch(it, cell))).collect()
    };
    cells.iter().fold(vec![cells[0]], grow).len() == cells.len()
}

#[test]
fn cages_and_regions_tile_the_grid_in_whole_pieces() {
    for design in [Design::new().cages(4), Design::new().jigsaw()] {
        for text in texts(&solver("use sudoku(size = 6)").generate(&design, 3).unwrap()) {
            assert!(is_unique(&text), "{text}");
            let network = solver(&text).puzzle.to_network();
            let mut pieces = Vec::<Vec<usize>>::new();
            for passage in network
                .script
                .iter()
                .flat_map(|it| &it.passages)
                .filter(|it| it.erasure.blank().is_none())
            {
                let scopes = network.constraints()[passage.constraints.clone()].iter();
                pieces.extend(
                    scopes.map(|it| it.relation.scope().iter().map(|var| var.index()).collect()),
                );
            }
            pieces.dedup();
            let sizes = if design.is_jigsaw { 6..=6 } else { 1..=4 };
            assert!(
                pieces.iter().all(|it| sizes.contains(&it.len()) && is_one_piece(it)),
                "{text}"
            );
            assert!(pieces.len() < 20, "{text}");
            let mut cells = pieces.concat();
            cells.sort_unstable();
            assert!(cells.into_iter().eq(0..36), "{text}");
        }
    }
}

#[test]
fn a_square_with_holes_can_be_solved() {
    let base = solver("use qwh(size = 7)");
    for draft in base.generate(&Design::new().holes(30, true), 3).unwrap() {
        assert_eq!((draft.givens().len(), draft.is_minimal()), (19, false));
        assert_ne!(count(&base, draft.givens().iter().copied()), 0);
    }
}

#[test]
fn designs_that_do_not_fit_are_refused() {
    let cases = [
        ("use sudoku(size = 4)", Design::new().holes(3, false), "plain Latin square"),
        ("use qwh(size = 4)", Design::new().holes(17, false), "too few"),
        ("use qwh(size = 4)", Design::new().holes(3, false).clues(5), "holes go with no"),
        ("use qwh(size = 4)", Design::new().cages(3).clues(5), "take the place"),
        ("use qwh(size = 4)", Design::new().cages(1), "at least 2"),
        ("use qwh(size = 4)", Design::new().attempts(0), "one attempt"),
        ("use queens", Design::new().cages(3), "cells of a grid"),
        ("grid 2 by 3 of 1..3", Design::new().jigsaw(), "square grid"),
        ("use queens(size = 3)", Design::new(), "no solution"),
        ("use qwh(size = 2)\ndistinct(r1c1, r2c2)", Design::new(), "no solution"),
    ];
    for (model, design, cause) in cases {
        let error = solver(model).generate(&design, 1).unwrap_err().to_string();
        assert!(error.contains(cause), "{model}: {error}");
    }
}
