//! Lanes at every vector width, against depth-first search.

use std::sync::Arc;

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use crate::constraints::all_different::sweep::Plan;
use crate::engine::Simd;
use crate::language::Model;
use crate::network::Network;
use crate::presolve::Compiled;
use crate::search::{
    BatchLanes, Collected, End, Engine, Givens, Goal, Request, Settings, Strategy,
};
use crate::stop::Stop;
use crate::testing::{Random, Square, brute_force, for_each_seed, random_colouring};

/// More puzzles than the widest vector has lanes.
const OVERFULL: usize = 540;
const FEW: Goal = Goal { limit: 4, shows_solutions: true };

/// By puzzle: its solutions in the order of their report, their count, and why the search ended.
type Answers = Vec<(Vec<Vec<i64>>, u64, End)>;

fn answers(collected: Collected) -> Answers {
    collected
        .puzzles
        .into_iter()
        .map(|(found, stats)| (found, stats.solutions, stats.end))
        .collect()
}

/// Puzzles on one network, with a code for every shown variable.
struct Batch {
    network: Arc<Network>,
    codes: Vec<u8>,
}

impl Batch {
    /// Relabels a solution and blanks cells with odds of up to `holes`. One puzzle in four then
    /// gets a stray given, which may clash at once, fail deep in the search, or do no harm.
    fn of_square(square: &Square, len: usize, holes: f64) -> Self {
        let mut batch =
            Self { network: Arc::new(square.network()), codes: vec![0; square.pattern.len()] };
        let solution = match batch.network.fault(&square.pattern) {
            None => square.pattern.clone(),
            Some(_) => batch.by_dfs(Goal { limit: 1, ..FEW }).remove(0).0.remove(0),
        };
        let mut random = Random::seed_from_u64(len as u64);
        let mut labels: Vec<u8> = (1..=square.side as u8).collect();
        batch.codes.clear();
        for _ in 0..len {
            labels.shuffle(&mut random);
            let odds = holes * random.random_range(0.7..1.0);
            let given = |&value: &i64| {
                if random.random_bool(odds) { 0 } else { labels[value as usize - 1] }
            };
            let mut puzzle: Vec<u8> = solution.iter().map(given).collect();
            if random.random_ratio(1, 4) {
                puzzle[random.random_range(0..solution.len())] = labels[0];
            }
            batch.codes.extend(puzzle);
        }
        batch
    }

    fn cells(&self) -> usize {
        self.network.variables().len()
    }

    fn by_dfs(&self, goal: Goal) -> Answers {
        let settings = Settings { engine: Engine::Dfs, ..Settings::default() };
        let mut runner = Strategy::new(Arc::clone(&self.network), settings).unwrap().runner();
        let mut collected = Collected::default();
        runner.run(Givens::new(&self.codes, self.cells(), 1), goal, &mut collected).unwrap();
        answers(collected)
    }

    fn by_lanes(&self, simd: Simd, goal: Goal, at_once: usize) -> Answers {
        let compiled = Compiled::new(Arc::clone(&self.network)).unwrap();
        let mut lanes = BatchLanes::new(&compiled, Arc::new(Plan::new(&compiled).unwrap()), simd);
        let mut collected = Collected::default();
        for codes in self.codes.chunks(at_once * self.cells()) {
            let (givens, stop) = (Givens::new(codes, self.cells(), 1), &Stop::default());
            lanes.run(Request { givens, goal, stop }, &mut collected).unwrap();
        }
        answers(collected)
    }

    /// Returns the counts, so that a test can make sure that they are not all alike.
    fn assert_agreement(&self, goal: Goal) -> Vec<u64> {
        let expected = self.by_dfs(goal);
        let reference = self.by_lanes(Simd::every().next().unwrap(), goal, OVERFULL);
        assert_eq!(reference.len(), expected.len());
        for (puzzle, (mut lanes, mut dfs)) in reference.iter().cloned().zip(expected).enumerate() {
            assert_eq!(
                (lanes.0.len(), lanes.1, lanes.2),
                (dfs.0.len(), dfs.1, dfs.2),
                "puzzle {puzzle}"
            );
            assert_eq!(lanes.0.iter().find_map(|solution| self.network.fault(solution)), None);
            lanes.0.sort();
            dfs.0.sort();
            assert!(dfs.2 == End::Limit || lanes.0 == dfs.0, "puzzle {puzzle}");
        }

        let counts: Vec<u64> = reference.iter().map(|answer| answer.1).collect();
        for simd in Simd::every() {
            assert!(self.by_lanes(simd, goal, OVERFULL) == reference, "{simd:?} lists otherwise");
            let counted = self.by_lanes(simd, Goal { shows_solutions: false, ..goal }, OVERFULL);
            assert_eq!(
                counted.iter().map(|answer| answer.1).collect::<Vec<_>>(),
                counts,
                "{simd:?}"
            );
        }
        counts
    }
}

#[track_caller]
fn assert_agreement_on(square: &Square, holes: f64) {
    let counts = Batch::of_square(square, OVERFULL, holes).assert_agreement(FEW);
    assert!(
        [0, 1, FEW.limit].iter().all(|count| counts.contains(count)),
        "a dull batch: {counts:?}"
    );
}

#[test]
fn small_boxes() {
    assert_agreement_on(&Square::boxed(2, 2), 0.8);
    assert_agreement_on(&Square::boxed(2, 3), 0.7);
    assert_agreement_on(&Square::boxed(3, 3), 0.7);
}

#[test]
fn only_boxes_of_three_by_three_are_blocks() {
    let blocks = |square: Square| {
        Plan::new(&Compiled::new(Arc::new(square.network())).unwrap()).unwrap().blocks.len()
    };
    assert_eq!(blocks(Square::boxed(3, 3)), 9);
    assert_eq!(blocks(Square::boxed(3, 3).as_pairs()), 9);
    assert_eq!([Square::boxed(2, 3), Square::boxed(3, 4), Square::latin(9)].map(blocks), [0; 3]);
}

#[test]
fn large_boxes() {
    assert_agreement_on(&Square::boxed(3, 4), 0.55);
    assert_agreement_on(&Square::boxed(4, 4), 0.5);
}

#[test]
fn latin_squares() {
    assert_agreement_on(&Square::latin(5), 0.7);
    assert_agreement_on(&Square::latin(12), 0.45);
}

#[test]
fn jigsaws() {
    let mut square = Square::boxed(3, 3);
    // Two boxes trade cells of one value, so the pattern still solves it.
    for (a, b, value) in [(18, 19, 3), (19, 22, 7), (22, 23, 1), (18, 21, 5), (25, 26, 9)] {
        let place = |group: &[usize]| group.iter().position(|&cell| square.pattern[cell] == value);
        let (from, to) = (place(&square.groups[a]).unwrap(), place(&square.groups[b]).unwrap());
        (square.groups[a][from], square.groups[b][to]) =
            (square.groups[b][to], square.groups[a][from]);
    }
    assert_agreement_on(&square, 0.7);
}

#[test]
fn diagonals() {
    let diagonals =
        [(0..9).map(|step| step * 10).collect(), (1..=9).map(|step| step * 8).collect()];
    assert_agreement_on(&Square::boxed(3, 3).with(diagonals), 0.75);
}

#[test]
fn knight_moves() {
    let is_a_move = |pair: &Vec<usize>| {
        (pair[0] / 9).abs_diff(pair[1] / 9) * (pair[0] % 9).abs_diff(pair[1] % 9) == 2
    };
    let moves = (0..81).flat_map(|b| (0..b).map(move |a| vec![a, b])).filter(is_a_move);
    assert_agreement_on(&Square::boxed(3, 3).with(moves), 0.85);
}

#[test]
fn odd_sizes_up_to_the_widest() {
    let latin = [1, 2, 3, 7, 11, 13, 17, 21, 22, 31, 32].map(Square::latin);
    let boxed = [(2, 4), (2, 5), (5, 3), (2, 9), (5, 5), (4, 8)].map(|(h, w)| Square::boxed(h, w));
    for square in latin.iter().chain(&boxed) {
        let holes = (6.0 / square.side as f64).min(0.6);
        Batch::of_square(square, 12, holes).assert_agreement(FEW);
    }
}

#[test]
fn givens_that_clash_or_are_no_value() {
    let givens = |first: [u8; 6]| [&first[..], &[0; 10]].concat();
    let puzzles =
        [[1, 0, 0, 1, 0, 0], [2, 0, 0, 0, 0, 2], [5, 0, 0, 0, 0, 0], [255, 0, 0, 0, 0, 0], [0; 6]];
    let batch = Batch {
        network: Arc::new(Square::boxed(2, 2).network()),
        codes: puzzles.map(givens).concat(),
    };
    assert_eq!(batch.assert_agreement(Goal::ALL), [0, 0, 0, 0, 288]);
}

#[test]
fn a_grid_declared_after_a_variable() {
    let text = "var corner in 1..3; use qwh(size = 3); corner != r1c1; corner != r3c3";
    let network = Arc::new(Model::from_text(text).unwrap().load().unwrap());
    let codes = [[0; 10], [1, 0, 0, 0, 0, 0, 0, 0, 0, 0], [1, 0, 0, 0, 0, 0, 0, 0, 0, 1]].concat();
    assert_eq!(Batch { network, codes }.assert_agreement(Goal::ALL), [18, 6, 0]);
}

#[test]
fn irregular_colourings() {
    for_each_seed(150, |random| {
        let network = Arc::new(random_colouring(random));
        if Plan::new(&Compiled::new(Arc::clone(&network)).unwrap()).is_ok() {
            let count = brute_force::solutions(&network).len() as u64;
            let batch = Batch { codes: vec![0; network.len()], network };
            assert_eq!(batch.assert_agreement(Goal::ALL), [count]);
        }
    });
}

#[test]
fn the_order_of_solutions_does_not_depend_on_how_a_batch_is_split() {
    let batch = Batch::of_square(&Square::boxed(3, 3), 140, 0.75);
    let streamed = batch.by_lanes(Simd::every().next().unwrap(), Goal { limit: 40, ..FEW }, 1);
    for simd in Simd::every() {
        for at_once in [1, 7, 129] {
            for (held, all) in batch.by_lanes(simd, FEW, at_once).iter().zip(&streamed) {
                assert_eq!(held.0, all.0[..all.0.len().min(4)], "{simd:?}, {at_once} at once");
            }
        }
    }
}
