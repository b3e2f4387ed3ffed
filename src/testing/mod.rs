//! What the unit tests of several folders share: seeded generators, and answers by brute force.

pub mod brute_force;
pub mod enumeration;
mod isomorph;
mod listed;
mod models;
mod networks;
mod puzzles;
mod relations;
mod squares;

use std::time::Duration;

use rand::SeedableRng;

use crate::search::tuning::Tuning;
pub use isomorph::isomorph;
pub use listed::listed;
pub use models::RandomModel;
pub use networks::{random_colouring, random_network, random_variables, random_wide_network};
pub use puzzles::RandomPuzzle;
pub use relations::random_partition;
pub use squares::{Square, latin_square};

/// Its stream is the same in every version and on every platform.
pub type Random = rand_pcg::Pcg64Mcg;

/// Runs `case` on the seeds `0..seeds`, and names the one that fails. For a longer hunt,
/// `PENCILMARK_SOAK=20 cargo test --lib` runs twenty times as many.
pub fn for_each_seed(seeds: u64, mut case: impl FnMut(&mut Random)) {
    struct Witness(u64);

    impl Drop for Witness {
        fn drop(&mut self) {
            if std::thread::panicking() {
                eprintln!("failed on seed {}", self.0);
            }
        }
    }

    let soak = std::env::var("PENCILMARK_SOAK").map_or(1, |factor| factor.parse().unwrap());
    for seed in 0..seeds * soak {
        let _witness = Witness(seed);
        case(&mut Random::seed_from_u64(seed));
    }
}

/// Under this, even a tiny puzzle reaches every member of the portfolio, threads, cubes, restarts
/// and the deletion of clauses.
pub fn small_tuning() -> Tuning {
    let mut tuning = Tuning::default();
    let Tuning { portfolio, prober, optimizer, cubes, learner, .. } = &mut tuning;
    (portfolio.head_start, portfolio.extension, portfolio.lanes_head_start) = (500, 2_000, 0);
    portfolio.extension_per_variable = 0;
    (portfolio.rounds, portfolio.work_before_threads) = (2_000..=2_000_000, 2_000);
    (prober.head_start, prober.head_start_on_groups) = (100, 100);
    (prober.rounds, prober.share_beside_lanes) = (100..=2_000_000, 1.0);
    (prober.clash_budget, prober.uniqueness_budget) = (10_000, 10_000);
    (optimizer.head_start, optimizer.rounds) = (100, 100..=2_000_000);
    (optimizer.max_cautious_gap, optimizer.lanes_wait) = (1, 1_000);
    optimizer.neighbourhood_work = 200;
    (cubes.time_alone, cubes.cubes_per_thread, cubes.leaves_per_piece) = (Duration::ZERO, 4, 1.0);
    (learner.belief_interval, learner.finish_interval, learner.activity_interval) = (2, 10, 10);
    (learner.reduction_interval, learner.max_learnt_words) = (20, 1 << 16);
    (learner.conflicts_alone, learner.meeting_interval) = (3, 5);
    tuning
}

pub fn pick<T: Clone>(random: &mut Random, choices: &[T]) -> T {
    rand::seq::IndexedRandom::choose(choices, random).expect("there is a choice").clone()
}
