//! Random puzzles of every rule go out to each tool, and come back through its importer.

use crate::error::ErrorKind;
use crate::puzzle::Puzzle;
use crate::testing::RandomPuzzle;

/// The digits of each solution. A tool may put the other variables in another order.
fn grids(puzzle: &Puzzle) -> Vec<Vec<i64>> {
    let cells = Vec::from_iter(puzzle.base.network.grid().unwrap().vars());
    let mut grids = Vec::new();
    let outcome = puzzle.solver().limit(u64::MAX).for_each(|solution| {
        grids.push(Vec::from_iter(cells.iter().map(|&cell| solution[cell])));
        std::ops::ControlFlow::Continue(())
    });
    assert!(outcome.unwrap().is_exact());
    grids.sort_unstable();
    grids
}

/// `check` gets each puzzle that the form holds, and what came back. It gives their share in percent.
fn round_trips(form: &str, check: impl Fn(&Puzzle, &Puzzle) -> bool) -> u64 {
    let mut held = 0;
    for seed in 0..RandomPuzzle::CYCLE {
        let text = RandomPuzzle::new(seed).text;
        let puzzle = Puzzle::open(&format!("# Title: \"T\" <b>\n# Author: é\n{text}")).unwrap();
        match puzzle.convert(form) {
            Ok(written) => {
                let back =
                    Puzzle::open(&written).unwrap_or_else(|it| panic!("{text}{written}{it}"));
                let words = |it: &Puzzle| (it.title(), it.author(), it.rules_text().unwrap());
                assert_eq!(words(&back), words(&puzzle));
                assert!(check(&puzzle, &back), "seed {seed}:\n{text}{written}");
                held += 1;
            }
            Err(error) => assert_eq!(error.kind(), ErrorKind::Unsuitable, "{text}{error}"),
        }
    }
    100 * held / RandomPuzzle::CYCLE
}

#[test]
fn iss_has_the_same_solutions() {
    let share = round_trips("iss", |puzzle, back| grids(puzzle) == grids(back));
    assert!(share >= 70, "it holds only {share}%");
}

#[test]
fn fpuzzles_has_the_same_solutions() {
    let share = round_trips("fpuzzles", |puzzle, back| grids(puzzle) == grids(back));
    assert!(share >= 20, "it holds only {share}%");
}

#[test]
fn sudokupad_has_the_whole_model() {
    let text = |puzzle: &Puzzle| puzzle.convert("puzzle").unwrap();
    let share = round_trips("sudokupad", |puzzle, back| text(puzzle) == text(back));
    assert!(share >= 90, "it holds only {share}%");
}
