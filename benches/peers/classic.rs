//! Batches of 9x9 Sudoku, in microseconds a puzzle.

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use crate::grid::Grid;
use crate::{Options, Result, geometric_mean, heading, median};

/// Each with the size of its batch, and the answer for each of its puzzles.
const SETS: [(&str, usize, &str); 6] = [
    ("kaggle", 300_000, "1"),
    ("17-clue", 100_000, "1"),
    ("serg", 100_000, "2+"),
    ("top1465", 30_000, "1"),
    ("hardest-11plus", 10_000, "1"),
    ("hardest-1106", 4_000, "1"),
];

pub fn table(options: &Options) -> Result {
    let count = options.ours("count --limit 2 --threads 1 {}");
    let solve = options.ours("solve --format line --threads 1 {}");
    let programs = Vec::from_iter([&count, &solve].into_iter().chain(&options.classic));
    let peers = Vec::from_iter(options.classic.iter().map(|peer| peer.name()));
    heading(&[&["Set", "`count`", "`solve`"], &peers[..], &["Times faster"]].concat());

    let (mut random, mut ratios) = (Pcg64Mcg::seed_from_u64(options.seed), Vec::new());
    for (name, size, answer) in SETS {
        let grids = options
            .half_of(options.read(&format!("classic/{name}.txt"))?.lines().map(Grid::of_line));
        let isomorphs = grids.iter().cycle().take(size).map(|grid| grid.isomorph(&mut random));
        let batch = String::from_iter(isomorphs.map(|grid| grid.line()));
        if count.run(&batch)?.output != format!("{answer}\n").repeat(size) {
            return Err(format!("wrong counts on {name}").into());
        }
        let mut times = vec![Vec::new(); programs.len()];
        for _ in 0..options.repeats {
            for (program, times) in programs.iter().zip(&mut times) {
                let run = program.run_unheard(&batch)?;
                if run.exit_code != Some(0) {
                    return Err(format!("{} failed on {name}", program.name()).into());
                }
                times.push(run.cpu * 1e6 / size as f64);
            }
        }
        let times = Vec::from_iter(times.into_iter().map(median));
        let ratio = times[2..].iter().copied().fold(f64::NAN, f64::min) / times[0];
        let times = String::from_iter(times.iter().map(|time| format!(" {time:.3} |")));
        println!("| {name} |{times} {ratio:.2} |");
        ratios.push(ratio);
    }
    let run = options.ours("count --stats --format json {}").run(&".".repeat(16))?;
    let simd = &serde_json::from_str::<serde_json::Value>(&run.output)?["stats"]["simd"];
    println!("\nThe geometric mean is {:.2}, with {simd}.", geometric_mean(&ratios));
    Ok(())
}
