//! What the unit tests of several folders share: seeded generators, and answers by brute force.

pub mod brute_force;
mod collected;
pub mod enumeration;
mod isomorph;
mod models;
mod networks;
mod puzzles;
mod relations;
mod squares;

use rand::SeedableRng;

pub use collected::{Collected, listed};
pub use isomorph::isomorph;
pub use models::RandomModel;
pub use networks::{random_colouring, random_network, random_variables};
pub use puzzles::RandomPuzzle;
pub use relations::{Primitive, random_partition};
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

pub fn pick<T: Clone>(random: &mut Random, choices: &[T]) -> T {
    rand::seq::IndexedRandom::choose(choices, random).expect("there is a choice").clone()
}
