//! What the compiler derives never changes the solutions.

use std::sync::Arc;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::constraints::{Comparison, Linear, Relation, Table, TableConstraint};
use crate::engine::Var;
use crate::network::{Network, Origin};
use crate::presolve::Compiled;
use crate::search::{Engine, Settings, Strategy};
use crate::testing::{Random, Square, brute_force, for_each_seed, listed, pick};

const SEEDS: u64 = 60;

/// A boxed square of side 4 or 6, with its pattern's values renamed.
fn random_square(random: &mut Random) -> Square {
    let mut square = Square::boxed(2, pick(random, &[2, 3]));
    let mut names: Vec<i64> = (1..=square.side as i64).collect();
    names.shuffle(random);
    square.pattern.iter_mut().for_each(|value| *value = names[*value as usize - 1]);
    square
}

/// Boxes trade cells of equal value, so the pattern still fits.
fn random_jigsaw(random: &mut Random) -> Square {
    let mut square = random_square(random);
    let (side, cells) = (square.side, square.pattern.len());
    for _ in 0..random.random_range(1..=side) {
        let a = random.random_range(0..cells);
        let twins = (0..cells).filter(|&b| b != a && square.pattern[b] == square.pattern[a]);
        let b = pick(random, &twins.collect::<Vec<_>>());
        let traded = square.groups[2 * side..].iter_mut().flatten();
        traded.filter(|cell| [a, b].contains(cell)).for_each(|cell| *cell = a + b - *cell);
    }
    square
}

/// Cuts the square into paths of up to four cells.
fn random_paths(random: &mut Random, side: usize) -> Vec<Vec<usize>> {
    let touch =
        |a: usize, b: usize| (a / side).abs_diff(b / side) + (a % side).abs_diff(b % side) == 1;
    let (mut free, mut paths): (Vec<usize>, _) = ((0..side * side).collect(), Vec::new());
    free.shuffle(random);
    while let Some(first) = free.pop() {
        let mut path = vec![first];
        for _ in 0..random.random_range(1..=3) {
            let next = free.iter().position(|&cell| touch(cell, path[path.len() - 1]));
            path.extend(next.map(|place| free.remove(place)));
        }
        paths.push(path);
    }
    paths
}

/// Enough givens that the solutions can be listed.
fn with_givens(random: &mut Random, square: &Square) -> Network {
    let (mut network, cells) = (square.network(), Vec::from_iter(0..square.pattern.len()));
    for &cell in cells.sample(random, if square.side == 4 { 2 } else { 10 }) {
        let value = square.pattern[cell];
        network.post(Relation::member(Var::new(cell), (value..=value).into()), Origin::default());
    }
    network
}

/// Says that the cells differ, if they do in the pattern.
fn post_distinct(network: &mut Network, square: &Square, cells: &[usize]) -> bool {
    let is_new =
        |b: usize| cells[..b].iter().all(|&a| square.pattern[a] != square.pattern[cells[b]]);
    let differ = (1..cells.len()).all(is_new);
    if differ {
        network.distinct(&cells.iter().map(|&cell| Var::new(cell)).collect::<Vec<_>>()).unwrap();
    }
    differ
}

/// Holds every two of the cells, the earlier first, to one table.
fn post_pairs(
    network: &mut Network,
    side: usize,
    cells: &[usize],
    allows: impl Fn(i64, i64) -> bool,
) {
    let rows = (1..=side as i64).flat_map(|a| (1..=side as i64).map(move |b| [a, b]));
    let entries = rows.filter(|&[a, b]| allows(a, b)).flatten().collect();
    let table = Arc::new(Table::new(2, entries));
    for (a, b) in (0..cells.len()).flat_map(|b| (0..b).map(move |a| (a, b))) {
        let vars = vec![Var::new(cells[a]), Var::new(cells[b])];
        network.post(TableConstraint { vars, table: Arc::clone(&table) }.into(), Origin::default());
    }
}

/// `gains` says whether the first compilation has what the test is about, and the second has not.
fn assert_harmless(
    make: impl Fn(&mut Random) -> Network,
    gains: impl Fn(&Compiled, &Compiled) -> bool,
) {
    let (mut with_gains, mut with_several) = (0, 0);
    for_each_seed(SEEDS, |random| {
        let network = Arc::new(make(random));
        let strategy = |engine, skips_derived| {
            let settings = Settings { engine, skips_derived, ..Settings::default() };
            Strategy::new(Arc::clone(&network), settings).unwrap()
        };
        let as_written = strategy(Engine::Dfs, true);
        let expected = listed(&as_written);
        if network.len() <= 16 {
            assert_eq!(expected, brute_force::solutions(&network));
        }
        for engine in [Engine::Dfs, Engine::Lanes, Engine::Learn] {
            assert_eq!(listed(&strategy(engine, false)), expected, "{engine:?}");
        }
        let has_gains = gains(&strategy(Engine::Dfs, false).compiled, &as_written.compiled);
        with_gains += u64::from(has_gains);
        with_several += u64::from(has_gains && expected.len() > 1);
    });
    assert!(with_gains > SEEDS / 2, "only {with_gains} had anything derived");
    assert!(with_several > SEEDS / 10, "only {with_several} of those had several solutions");
}

#[test]
fn innies_and_outies_keep_the_solutions() {
    let cages = |random: &mut Random| {
        let square = pick(random, &[random_square, random_jigsaw])(random);
        let (mut network, odds) = (with_givens(random, &square), pick(random, &[0.3, 0.5, 1.0]));
        // Cages from a second cutting overlap those from the first.
        let cuttings =
            (0..random.random_range(1..=2)).flat_map(|_| random_paths(random, square.side));
        for cage in cuttings.collect::<Vec<_>>() {
            if !random.random_bool(odds) {
                continue;
            }
            if random.random_bool(0.7) {
                post_distinct(&mut network, &square, &cage);
            }
            let (weight, slip) = (pick(random, &[1, 1, -1]), i64::from(random.random_bool(0.03)));
            let bound = weight * cage.iter().map(|&cell| square.pattern[cell]).sum::<i64>() + slip;
            let terms = Linear::merged(cage.iter().map(|&cell| (weight, Var::new(cell))).collect());
            if cage.len() == 2 && random.random_bool(0.5) {
                post_pairs(&mut network, square.side, &cage, |a, b| weight * (a + b) == bound);
            } else {
                let sum = Linear { terms, comparison: Comparison::Equal, bound };
                network.post(Relation::Linear(sum), Origin::default());
            }
        }
        network
    };
    assert_harmless(cages, |new, plain| new.derived.len() > plain.derived.len());
}

#[test]
fn leftovers_keep_the_solutions() {
    let jigsaw = |random: &mut Random| {
        let square = random_jigsaw(random);
        with_givens(random, &square)
    };
    assert_harmless(jigsaw, |new, plain| new.leftovers.len() > plain.leftovers.len());
}

#[test]
fn combinations_of_pairs_keep_the_solutions() {
    let lines = |random: &mut Random| {
        let square = random_square(random);
        let mut network = with_givens(random, &square);
        for line in random_paths(random, square.side).iter().filter(|line| line.len() > 2).take(3) {
            let values = line.iter().map(|&cell| square.pattern[cell]);
            let span = values.clone().max().unwrap() - values.min().unwrap();
            if post_distinct(&mut network, &square, line) {
                post_pairs(&mut network, square.side, line, |a, b| (a - b).abs() <= span);
            }
        }
        network
    };
    assert_harmless(lines, |new, plain| new.combinations.len() > plain.combinations.len());
}

#[test]
fn implied_edges_keep_the_solutions() {
    let rising = |random: &mut Random| {
        let square = random_square(random);
        let mut network = with_givens(random, &square);
        for _ in 0..2 {
            let mut cells = Vec::from_iter(0..square.pattern.len());
            cells.shuffle(random);
            cells.truncate(random.random_range(2..=4));
            cells.sort_by_key(|&cell| square.pattern[cell]);
            // Where two are equal the table allows that, and so must imply no edge.
            let rises = cells.is_sorted_by(|&a, &b| square.pattern[a] < square.pattern[b]);
            post_pairs(&mut network, square.side, &cells, |a, b| a < b || (a == b && !rises));
        }
        network
    };
    assert_harmless(rising, |new, plain| new.cliques.len() > plain.cliques.len());
}
