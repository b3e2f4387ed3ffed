//! Engines, rule sets and set-up, through the public API and on puzzles made here from a seed.
//!
//! A [`Solver`] compiles its network for each question, so every figure includes that, and the
//! `set-up` group shows how much it is. Batches share one compile; time those on the command line.

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use pencilmark::{Model, Network, Solver, Var};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;

fn load(model: &str, size: usize) -> Network {
    Model::named(model).unwrap().set("size", &size.to_string()).load().unwrap()
}

fn with_givens(blank: &Network, givens: &[(Var, i64)]) -> Network {
    let mut network = blank.clone();
    givens.iter().for_each(|&(cell, value)| network.fix(cell, value).unwrap());
    network
}

fn count_to(limit: u64, network: Network) -> u64 {
    Solver::new(network).limit(limit).count().unwrap().count()
}

/// The cells of a solution in random order. Scattering each value once makes it a random one.
fn random_solution(blank: &Network, random: &mut Pcg64Mcg) -> Vec<(Var, i64)> {
    let mut cells = blank.variables().to_vec();
    cells.shuffle(random);
    let scattered: Vec<_> = cells.iter().copied().zip(1..).take(cells.len().isqrt()).collect();
    let solution = Solver::new(with_givens(blank, &scattered)).solve().unwrap().unwrap();
    cells.into_iter().map(|cell| (cell, solution[cell])).collect()
}

/// A puzzle with one solution and no given to spare.
fn minimal_puzzle(blank: &Network, random: &mut Pcg64Mcg) -> Network {
    let mut givens = random_solution(blank, random);
    for index in (0..givens.len()).rev() {
        let given = givens.remove(index);
        if count_to(2, with_givens(blank, &givens)) > 1 {
            givens.push(given);
        }
    }
    with_givens(blank, &givens)
}

/// Thousands of solutions of one puzzle, which is enough search to fill the lanes.
fn engines(criterion: &mut Criterion) {
    let mut random = Pcg64Mcg::seed_from_u64(1);
    for (model, size, givens) in [("sudoku", 9, 18), ("sudoku", 16, 90), ("qwh", 12, 45)] {
        let blank = load(model, size);
        let puzzle = with_givens(&blank, &random_solution(&blank, &mut random)[..givens]);
        let mut group = criterion.benchmark_group(format!("count to 5000/{model} {size}"));
        for engine in ["dfs", "lanes"] {
            let solver = Solver::new(puzzle.clone()).engine(engine).unwrap().limit(5000);
            group.bench_function(engine, |bencher| bencher.iter(|| solver.count().unwrap()));
        }
    }
}

fn rule_sets(criterion: &mut Criterion) {
    let (blank, mut random) = (load("sudoku", 9), Pcg64Mcg::seed_from_u64(2));
    let puzzles: Vec<Network> = (0..20).map(|_| minimal_puzzle(&blank, &mut random)).collect();
    let mut group = criterion.benchmark_group("prove 20 minimal puzzles unique");
    for rules in [
        &["naked-singles"][..],
        &["hidden-singles"],
        &["hidden-singles", "intersections"],
        &["hidden-singles", "naked-pairs", "hidden-pairs"],
        &["domain", "intersections"],
    ] {
        let solver = |puzzle: &Network| Solver::new(puzzle.clone()).engine("dfs")?.rules(rules);
        let solvers: Vec<Solver> = puzzles.iter().map(|puzzle| solver(puzzle).unwrap()).collect();
        group.bench_function(rules.join(","), |bencher| {
            bencher.iter(|| solvers.iter().map(|s| s.count().unwrap().nodes()).sum::<u64>())
        });
    }
}

/// A finished grid needs no search, so counting it takes only the compiler and one fixpoint.
fn set_up(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("set-up");
    for side in [3, 5, 10] {
        let size = side * side;
        group
            .bench_function(format!("load {size}"), |b| b.iter(|| load("sudoku", black_box(size))));

        let blank = load("sudoku", size);
        let value = |at: usize| ((at / size * side + at / size / side + at) % size + 1) as i64;
        let cells: Vec<_> =
            blank.variables().iter().map(|&cell| (cell, value(cell.index()))).collect();
        let solver = Solver::new(with_givens(&blank, &cells));
        group.bench_function(format!("compile {size}"), |b| b.iter(|| solver.count().unwrap()));
    }
}

criterion_group!(benches, engines, rule_sets, set_up);
criterion_main!(benches);
