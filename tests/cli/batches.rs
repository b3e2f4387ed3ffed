//! Large batches keep their order, whatever the threads do.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use crate::program::{run, run_among};
use crate::puzzles::finished;

/// Relabelled grids of two sizes with some cells blanked, and now and then a line cut short.
fn mixed_batch() -> Vec<String> {
    let mut random = rand_pcg::Pcg64Mcg::seed_from_u64(1);
    let puzzle = |index: usize| {
        let height = if index % 500 < 20 { 2 } else { 3 };
        let mut digits: Vec<char> = ('1'..='9').take(height * 3).collect();
        digits.shuffle(&mut random);
        let cell = |value: usize| if random.random_bool(0.6) { '.' } else { digits[value - 1] };
        finished(height, 3).into_iter().map(cell).skip(usize::from(index % 700 == 699)).collect()
    };
    (0..3000).map(puzzle).collect()
}

#[test]
fn each_answer_is_on_the_line_of_its_puzzle() {
    let puzzles = mixed_batch();
    let solved = run("solve --format line --threads 4", &puzzles.join("\n")).exits(2);
    assert_eq!(solved.lines().len(), puzzles.len());
    for (puzzle, answer) in puzzles.iter().zip(solved.lines()) {
        let keeps_givens = puzzle.chars().zip(answer.chars()).all(|(a, b)| a == '.' || a == b);
        assert!(
            if puzzle.len() == 80 { answer == "error" } else { keeps_givens },
            "{puzzle} {answer}"
        );
    }
}

#[test]
fn the_output_is_the_same_at_any_thread_count_from_a_file_or_a_pipe() {
    let input = mixed_batch().join("\n");
    for task in [
        "solve --limit 3",
        "count --limit 9 --format json",
        "solve --engine dfs --range 650-1500",
        "solve --logic --range 1-800",
    ] {
        let alone = run(&format!("{task} --threads 1"), &input);
        assert!(run(&format!("{task} --threads 2"), &input) == alone, "{task}");
        let from_file = run_among(&[("batch", &input)], &format!("{task} --threads 7 batch"), "");
        let renamed = from_file.stdout.replace("batch:", "<stdin>:");
        assert!((from_file.code, renamed) == (alone.code, alone.stdout), "{task}");
    }
}
