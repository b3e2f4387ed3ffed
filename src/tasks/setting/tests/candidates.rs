use std::collections::BTreeMap;
use std::time::Duration;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::{solutions, solver, solver_of};
use crate::network::Network;
use crate::testing::{Square, brute_force, for_each_seed, random_colouring, random_network};

#[track_caller]
fn agree(network: Network, solutions: &[Vec<i64>], cap: u64) {
    let shown = network.variables().to_vec();
    let found = solver_of(network).count_candidates(cap).unwrap();
    assert!(found.is_complete());
    for (position, &var) in shown.iter().enumerate() {
        let mut expected = BTreeMap::new();
        solutions.iter().for_each(|row| *expected.entry(row[position]).or_insert(0) += 1);
        let expected: Vec<_> = expected.into_iter().map(|(v, n)| (v, Some(cap.min(n)))).collect();
        let counted = found.values(var).iter().map(|&value| (value, found.count(var, value)));
        assert_eq!(counted.collect::<Vec<_>>(), expected);
    }
}

#[test]
fn they_are_the_union_of_all_solutions_of_any_network() {
    for_each_seed(400, |random| {
        let network =
            if random.random() { random_network(random) } else { random_colouring(random) };
        let all = brute_force::solutions(&network);
        agree(network, &all, random.random_range(2..6));
    });
}

/// These are loose enough that the search of the whole tree is given up for single questions.
#[test]
fn they_are_the_union_of_all_solutions_of_a_loose_grid() {
    let square = Square::boxed(2, 3);
    for_each_seed(12, |random| {
        let cells: Vec<usize> = (0..36).collect();
        let given = |&cell: &usize| {
            format!("r{}c{} == {}\n", cell / 6 + 1, cell % 6 + 1, square.pattern[cell])
        };
        let givens: String = cells.sample(random, 7).map(given).collect();
        let text = format!("use sudoku(size = 6)\nr1c1 + r4c4 != r6c2\nr2c5 < r3c1 + 2\n{givens}");
        agree(solver(&text).puzzle.to_network(), &solutions(&text).unwrap(), 3);
    });
}

#[test]
fn after_a_timeout_no_value_is_lost_or_claimed() {
    let solver = solver("use sudoku(size = 16)").timeout(Duration::from_nanos(1));
    let found = solver.candidates().unwrap();
    assert!(!found.is_complete());
    for &var in solver.network().variables() {
        assert_eq!(found.values(var).len() + found.undecided(var).len(), 16);
    }
}
