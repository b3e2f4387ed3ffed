//! Each propagator alone, and each strength on each family of puzzles.
//!
//! The times are those of a [`Comparison`], so they hold propagation and search but no set-up.

mod puzzles;

use std::time::Duration;

use criterion::{Criterion, criterion_group, criterion_main};
use pencilmark::compare::Comparison;
use pencilmark::{Model, Network, Solver};
use puzzles::{load, random_solution, with_givens};
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

/// Of each family.
const PUZZLES: usize = 10;

/// Models whose constraints are nearly all of one kind.
const PRIMITIVES: [(&str, &str); 8] = [
    ("pair", "var x[12] in 1..9\nfor a, b in windows(x, 2) { abs(a - b) >= 5 }"),
    ("table", "var x[12] in 1..9\nfor a, b, c in windows(x, 3) { a * b % 7 == c % 7 }"),
    ("sum", "var x[8] in 1..9\nsum(i * x[i] for i in 1..8) == 150"),
    ("automaton", "var x[20] in 1..4\nscan v in x with s = 0 { s = (3 * s + v) % 11 } ends s == 5"),
    ("count", "var x[20] in 1..3\nfor run in windows(x, 12) { count(run, 1) == 4 }"),
    ("element", "var x[9] in 1..9\nfor i in 1..9 { x[x[i]] == i }"),
    ("disjunction", "var x[6] in 1..200\nfor a, b in pairs(x) { a + 38 <= b or b + 38 <= a }"),
    ("connected", "grid 6 by 6 of 0..1\nconnected([[c == 1 for c in line] for line in rows])"),
];

fn count_to(limit: u64, network: Network) -> u64 {
    Solver::new(network).limit(limit).count().unwrap().count()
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

fn minimal_puzzles() -> Vec<Network> {
    let (blank, mut random) = (load("sudoku", 9), Pcg64Mcg::seed_from_u64(2));
    (0..PUZZLES).map(|_| minimal_puzzle(&blank, &mut random)).collect()
}

fn with_holes(model: &str, size: usize, percent: usize) -> Vec<Network> {
    let (blank, mut random) = (load(model, size), Pcg64Mcg::seed_from_u64(3));
    let holes = size * size * percent / 100;
    (0..PUZZLES)
        .map(|_| with_givens(&blank, &random_solution(&blank, &mut random)[holes..]))
        .collect()
}

/// Six by six, with no givens, and a sum on each run of three cells in a random order.
fn scattered_sums() -> Vec<Network> {
    let (blank, mut random) = (load("sudoku", 6), Pcg64Mcg::seed_from_u64(4));
    let puzzle = |_| {
        let (solution, mut network) = (random_solution(&blank, &mut random), blank.clone());
        for cage in solution.windows(3).step_by(2) {
            let total = cage.iter().map(|cell| cell.1).sum();
            let terms: Vec<_> = cage.iter().map(|cell| (1, cell.0)).collect();
            network.sum(&terms, total..=total).unwrap();
        }
        network
    };
    (0..PUZZLES).map(puzzle).collect()
}

fn from_text(text: &str) -> Vec<Network> {
    vec![Model::from_text(text).unwrap().load().unwrap()]
}

/// Times the search of all `puzzles` for up to `limit` solutions, under each set of rules.
fn bench(criterion: &mut Criterion, name: &str, puzzles: &[Network], limit: u64, sets: &[&str]) {
    let mut group = criterion.benchmark_group(name);
    for &set in sets {
        let rules: Vec<&str> = set.split(',').collect();
        let solver =
            |puzzle: &Network| Solver::new(puzzle.clone()).rules(&rules)?.order("smallest-domain");
        let solvers: Vec<_> = puzzles.iter().map(|it| [solver(it).unwrap().limit(limit)]).collect();
        group.bench_function(set, |bencher| {
            bencher.iter_custom(|rounds| {
                let mut comparison = Comparison::new(1);
                (0..rounds).flat_map(|_| &solvers).for_each(|it| comparison.add(it).unwrap());
                Duration::from_secs_f64(comparison.score(0).seconds())
            })
        });
    }
}

/// With nothing beside it but naked singles, which cannot be turned off.
fn each_rule_alone(criterion: &mut Criterion) {
    let rules = [
        "naked-singles",
        "hidden-singles",
        "naked-pairs",
        "hidden-pairs",
        "subsets:3",
        "subsets",
        "intersections",
        "fish",
        "bounds",
        "domain",
        "shaving",
    ];
    bench(criterion, "alone/minimal 9x9", &minimal_puzzles(), 2, &rules);
    bench(criterion, "alone/sums", &scattered_sums(), 2, &["sum-bounds", "sum-domain"]);
}

/// Each model has constraints of one kind.
fn each_primitive_alone(criterion: &mut Criterion) {
    for (name, model) in PRIMITIVES {
        bench(criterion, &format!("alone/{name}"), &from_text(model), 2000, &["naked-singles"]);
    }
}

fn strength_by_family(criterion: &mut Criterion) {
    let sets = [
        "hidden-singles",
        "hidden-singles,intersections",
        "hidden-singles,naked-pairs,hidden-pairs",
        "hidden-singles,bounds",
        "domain",
        "domain,intersections,fish",
        "hidden-singles,shaving",
        "domain,shaving",
    ];
    bench(criterion, "strength/minimal 9x9", &minimal_puzzles(), 2, &sets);
    bench(criterion, "strength/16x16", &with_holes("sudoku", 16, 55), 1, &sets);
    bench(criterion, "strength/QWH 18", &with_holes("qwh", 18, 44), 1, &sets);
    let sums = ["hidden-singles", "hidden-singles,sum-bounds", "hidden-singles,sum-domain"];
    bench(criterion, "strength/sums", &scattered_sums(), 2, &sums);
    let groups = ["naked-singles", "bounds", "domain", "shaving"];
    bench(criterion, "strength/queens", &[load("queens", 8)], 92, &groups);
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(20).measurement_time(Duration::from_secs(2));
    targets = each_rule_alone, each_primitive_alone, strength_by_family
}
criterion_main!(benches);
