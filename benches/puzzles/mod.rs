//! Puzzles for the benchmarks, made from a seed.

use pencilmark::{Model, Network, Solver, Var};
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;

pub fn load(model: &str, size: usize) -> Network {
    Model::named(model).unwrap().set("size", &size.to_string()).load().unwrap()
}

pub fn with_givens(blank: &Network, givens: &[(Var, i64)]) -> Network {
    let mut network = blank.clone();
    givens.iter().for_each(|&(cell, value)| network.fix(cell, value).unwrap());
    network
}

/// The cells of a solution in random order. Scattering each value once makes it a random one.
pub fn random_solution(blank: &Network, random: &mut Pcg64Mcg) -> Vec<(Var, i64)> {
    let mut cells = blank.variables().to_vec();
    loop {
        cells.shuffle(random);
        let scattered: Vec<_> = cells.iter().copied().zip(1..).take(cells.len().isqrt()).collect();
        // On a small grid even so few givens may clash.
        if let Some(solution) = Solver::new(with_givens(blank, &scattered)).solve().unwrap() {
            return cells.into_iter().map(|cell| (cell, solution[cell])).collect();
        }
    }
}
